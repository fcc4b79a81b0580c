//! Draws all that has one material in one call, so that a GPU's calls do not grow with the number of cells.

use super::{Brush, Resources, model_of};
use crate::error::Result;
use crate::gpu::{Batch, Canvas, DrawState};
use crate::mesh::{Material, Stage};
use crate::scene::Draw;
use std::sync::Arc;

/// What the draws of a batch have in common.
#[derive(PartialEq)]
struct Likeness {
    material: *const Material,
    pages: [usize; 2],
    is_instanced: bool,
    state: DrawState,
}

impl Resources {
    /// Solids and cutouts may be drawn in another order. Paint, water and glass keep theirs.
    pub fn draw_all<'a>(
        &mut self,
        canvas: &mut Canvas,
        draws: impl IntoIterator<Item = &'a Draw<'a>>,
        brush: &Brush,
        state: impl Fn(&Draw) -> DrawState,
    ) -> Result<()> {
        if !self.gpu.can_batch() || brush.technique.geometry.is_some() {
            return draws.into_iter().try_for_each(|draw| self.draw(canvas, draw, brush, state(draw)));
        }
        let (mut groups, mut batches): (Vec<(Likeness, &Draw)>, _) = (Vec::new(), std::mem::take(&mut self.batches));
        for draw in draws.into_iter().filter(|draw| draw.triangles() > 0) {
            let (material, mesh) = (&draw.drawable.material, self.meshes.upload(&self.gpu, &draw.drawable.mesh)?);
            let likeness = Likeness {
                material: Arc::as_ptr(material),
                pages: Batch::pages(mesh.0, mesh.1),
                is_instanced: draw.drawable.instances.is_some(),
                state: state(draw),
            };
            let first_open = if material.stage <= Stage::Cutout { 0 } else { groups.len().saturating_sub(1) };
            let place = (first_open..groups.len()).find(|&i| groups[i].0 == likeness).unwrap_or(groups.len());
            if place == groups.len() {
                groups.push((likeness, draw));
                batches.resize_with(batches.len().max(groups.len()), Batch::default);
            }
            batches[place].add(mesh.1, model_of(draw, brush), draw.instances());
            self.stats.triangles += draw.triangles();
        }
        for ((likeness, first), batch) in groups.into_iter().zip(&mut batches) {
            self.draw_batch(canvas, first, batch, brush, likeness.state)?;
            batch.clear();
        }
        self.batches = batches;
        Ok(())
    }

    /// `first` is one of its draws.
    fn draw_batch(
        &mut self,
        canvas: &mut Canvas,
        first: &Draw,
        batch: &Batch,
        brush: &Brush,
        state: DrawState,
    ) -> Result<()> {
        let (gpu, drawable) = (&self.gpu, first.drawable);
        self.textures.upload(gpu, &drawable.material)?;
        let program = self.programs.get(gpu, drawable, brush.technique, true)?;
        let (call, table) = self.streams.batch(gpu, self.meshes.upload(gpu, &drawable.mesh)?, batch)?;
        let uniforms = self.textures.with_uniforms_of(&drawable.material, brush.technique, table.and(&brush.uniforms));
        self.stats.draw_calls += 1;
        canvas.draw(call, program, &uniforms, state)
    }
}

#[cfg(test)]
mod tests {
    use crate::geom::{Point, ring};
    use crate::mesh::{Colour, Finish, Instance, Material, MeshBuilder};
    use crate::render::{Gpu, Quality, Renderer, Settings};
    use crate::scene::{Camera, Drawable, Node, Scene};
    use glam::{DAffine3, DVec3};
    use std::sync::Arc;

    #[test]
    fn a_batch_draws_what_a_call_for_each_mesh_does() {
        let (mut scene, material) = (Scene::default(), Arc::new(Material::plain()));
        for step in 0..6 {
            let (mut pillar, east) = (MeshBuilder::default(), 2.0 * f64::from(step) - 5.0);
            let heights = [0.0, 1.0 + 0.3 * f64::from(step)];
            pillar.prism(&ring::rectangle(Point::ZERO, Point::ONE, Point::X), heights, Finish::plain(Colour::WHITE));
            let single = Drawable::new(pillar.build(), material.clone());
            let copy = |rise: f64| Instance::new(DVec3::Z * rise, Point::X, 0.5, Colour(0x30 << (4 * step)));
            let copies = single.clone().instanced(vec![copy(-2.0), copy(3.0 + 0.2 * east)]);
            let node = Node::new("pillar", DAffine3::from_translation(DVec3::new(east, 10.0, 0.0)));
            scene.add(None, node.with_drawable(single).with_drawable(copies));
        }
        let (camera, settings) =
            (Camera::looking_at(DVec3::ZERO, DVec3::Y), Settings::new((96, 64).into(), Quality::Low));
        let gpu = Gpu::headless().unwrap().as_hardware();
        let mut unbatched = gpu.clone();
        unbatched.tuning.culls_within_draws = true;
        let [(each, expected), (batches, picture)] = [&unbatched, &gpu].map(|gpu| {
            let mut renderer = Renderer::new(gpu).unwrap();
            (renderer.draw(&scene, &camera, &settings).unwrap().draw_calls, renderer.picture().unwrap())
        });
        assert_eq!([each, batches], [12, if gpu.can_batch() { 2 } else { 12 }]);
        assert!(picture == expected);
    }
}
