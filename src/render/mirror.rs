//! What level water reflects: the scene again, at half size, from an eye as far under the surface as ours is above.

use super::clusters::Clusters;
use super::culling::Sightlines;
use super::geometry::GBuffer;
use super::resources::Resources;
use super::shadow::Shadows;
use super::view::View;
use super::{Frame, geometry, room, shade};
use crate::error::Result;
use crate::gpu::{Format, Framebuffer, Texture};
use crate::scene::{Camera, Draw, Scene};
use std::collections::BTreeMap;

/// Ripples hide what is lost with this share of the detail distance.
const DETAIL: f64 = 0.25;

pub struct MirrorPass {
    gbuffer: GBuffer,
    lit: Framebuffer,
}

/// Upside down.
pub struct Reflection<'a> {
    pub picture: &'a Texture,
    pub level: f64,
}

impl MirrorPass {
    pub fn new() -> Self {
        Self { gbuffer: GBuffer::new(), lit: Framebuffer::single(Format::Hdr) }
    }

    pub fn draw(
        &mut self,
        frame: &Frame,
        level: f64,
        shadows: Option<Shadows>,
        scene: &Scene,
        resources: &mut Resources,
    ) -> Result<Reflection<'_>> {
        let Camera { eye, forward, fov } = frame.view.camera;
        let camera = Camera { eye: eye.with_z(2.0 * level - eye.z), forward: forward.with_z(-forward.z), fov };
        let view = View { camera, size: (frame.view.size + 1) / 2, floor: Some(level), ..frame.view };
        let mut list = scene.cull(&frame.sight(camera.frustum(view.aspect()).above(level), DETAIL));
        let indoor_lights = room::take_lights(&mut list.lights, &room::all_in(scene));
        let sightlines = Sightlines::of_camera(scene, &camera, view.aspect());
        let mirrored = Frame { view, list, indoor_lights, skyline: None, sightlines, is_developed: false, ..*frame };
        let draws = geometry::sift(&mirrored, resources).draws;
        self.gbuffer.draw(&mirrored, &draws, resources)?;
        let shading = self.gbuffer.shading(shadows, None);
        shade(&mirrored, &shading, &Clusters::new(&mirrored)?, &mut self.lit)?;
        Ok(Reflection { picture: self.lit.texture(0), level })
    }
}

/// The level of the water that fills most of the view.
pub fn chief_level(water: &[&Draw], eye_height: f64) -> Option<f64> {
    let mut sizes: BTreeMap<i64, f64> = BTreeMap::new();
    for draw in water.iter().filter(|draw| draw.bounds.max.z < eye_height) {
        let extent = draw.bounds.max - draw.bounds.min;
        *sizes.entry((draw.bounds.max.z * 100.0).round() as i64).or_default() +=
            extent.x * extent.y / (draw.distance + 20.0).powi(3);
    }
    sizes.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(centimetres, _)| centimetres as f64 / 100.0)
}
