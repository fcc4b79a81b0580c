//! The heights and colours of what stands around the eye, in view or not.
//!
//! Its texels keep their places in the world, so nothing swims. It is made again only when the eye leaves a cube, or
//! the scene changes, and then only the meshes that are new to it are flattened.

use super::columns::{Columns, Extent, HEIGHT_RANGE_M};
use crate::mesh::{Instance, Stage, TexelGrid, Vertices};
use crate::render::identity::Identity;
use crate::scene::{Draw, Frustum, Scene, Sight};
use glam::{DAffine3, DVec3, IVec2};
use rayon::prelude::*;

/// In metres and in texels. `shaders/sky_light.frag` has it too.
const SIDE: u32 = 384;
/// One thread puts this many of its rows together.
const BAND: u32 = 32;
const CUBE_M: f64 = 32.0;
/// Everything has the level of detail that it has at this share of the detail distance, where trees are still meshes.
const DETAIL: f64 = 0.2;
/// An instance that is narrower or lower than this is left to the occlusion pass.
const LEAST_INSTANCE_M: DVec3 = DVec3::new(2.0, 2.0, 4.3);
/// The share of its bounds that a crown fills.
const CROWN_WIDTH: f64 = 0.85;

#[derive(Default)]
pub struct HeightMap {
    /// If they have changed since they were last taken.
    pub texels: Option<TexelGrid>,
    /// In the world.
    pub corner: DVec3,
    sources: Option<Vec<Identity>>,
    /// Each solid source's own columns.
    parts: Vec<(Identity, Columns)>,
}

impl HeightMap {
    pub fn move_to(&mut self, eye: DVec3, scene: &Scene) {
        let centre = (eye / CUBE_M).round() * CUBE_M;
        let half = 0.5 * DVec3::new(SIDE.into(), SIDE.into(), HEIGHT_RANGE_M.into());
        let (corner, draws) = (centre - half, draws_within(scene, centre, half.x));
        let sources = Some(draws.iter().map(Identity::of).collect());
        if self.corner == corner && self.sources == sources {
            return;
        }
        let first = corner.truncate().as_ivec2();
        let square = Extent { first, end: first.saturating_add(IVec2::splat(SIDE as i32)) };
        let (trees, solids): (Vec<&Draw>, Vec<&Draw>) =
            draws.iter().partition(|draw| draw.drawable.material.stage == Stage::Cutout);
        self.flatten(&solids, square);
        let crowns: Vec<Crown> = trees.into_iter().flat_map(crowns).collect();
        let band = |number: u32| {
            let first = first.saturating_add(IVec2::Y * (number * BAND) as i32);
            let mut columns =
                Columns::new(Extent { first, end: square.end.with_y(first.y.saturating_add(BAND as i32)) });
            self.parts.iter().for_each(|(_, part)| columns.merge(part));
            crowns.iter().for_each(|crown| columns.add_crown(crown.foot, crown.radius, crown.height));
            columns.texels(corner.z)
        };
        let texels = (0..SIDE / BAND).into_par_iter().map(band).collect::<Vec<_>>().concat();
        self.texels = Some(TexelGrid { size: square.size().as_uvec2().extend(1), texels });
        (self.corner, self.sources) = (corner, sources);
    }

    /// Makes the parts those of these draws.
    fn flatten(&mut self, solids: &[&Draw], square: Extent) {
        let mut with_known = Vec::new();
        for &draw in solids {
            let (source, extent) = (Identity::of(draw), extent_of(draw, square));
            let place = self.parts.iter().position(|part| part.0 == source && part.1.extent() == extent);
            with_known.push((draw, extent, place.map(|place| self.parts.swap_remove(place))));
        }
        let parts = with_known.into_par_iter();
        self.parts = parts
            .map(|(draw, extent, known)| known.unwrap_or_else(|| (Identity::of(draw), flattened(draw, extent))))
            .collect();
    }
}

struct Crown {
    foot: DVec3,
    radius: f32,
    height: f32,
}

fn draws_within(scene: &Scene, centre: DVec3, reach: f64) -> Vec<Draw<'_>> {
    // From so far above, all is equally distant.
    const OVERHEAD_M: f64 = 1e6;
    let square = Frustum::everything().between(centre, DVec3::X, reach).between(centre, DVec3::Y, reach);
    let mut draws = scene.draws(Sight::new(square, centre + DVec3::Z * OVERHEAD_M, OVERHEAD_M / DETAIL));
    draws.retain(is_mapped);
    draws
}

fn is_mapped(draw: &Draw) -> bool {
    let (drawable, stage) = (draw.drawable, draw.drawable.material.stage);
    let is_outdoors = !drawable.is_enclosed() && drawable.room_light.is_none();
    let is_voxels = matches!(drawable.mesh.vertices(), Vertices::Voxel(_));
    if !is_outdoors || is_voxels || drawable.is_moving || !drawable.casts_shadow {
        return false;
    }
    let Some(instances) = &drawable.instances else { return stage == Stage::Solid };
    let size = drawable.mesh.bounds().max - drawable.mesh.bounds().min;
    let is_large = |it: &Instance| (size * it.transform().matrix3.z_axis.z).cmpge(LEAST_INSTANCE_M).all();
    stage <= Stage::Cutout && instances.iter().any(is_large)
}

/// All of a draw, so that it serves wherever the square moves to, unless it is larger than the square.
fn extent_of(draw: &Draw, square: Extent) -> Extent {
    let [first, end] = [draw.bounds.min.floor(), draw.bounds.max.ceil()].map(|corner| corner.truncate().as_ivec2());
    let whole = Extent { first, end };
    if whole.size().max_element() > SIDE as i32 { whole.within(square) } else { whole }
}

/// From its mesh to the world, for each copy.
fn placements(draw: &Draw) -> Vec<DAffine3> {
    match &draw.drawable.instances {
        Some(instances) => instances.iter().map(|instance| draw.to_world * instance.transform()).collect(),
        None => vec![draw.to_world],
    }
}

fn flattened(draw: &Draw, extent: Extent) -> Columns {
    let (mesh, mut columns) = (&draw.drawable.mesh, Columns::new(extent));
    if let Vertices::Standard(vertices) = mesh.vertices() {
        placements(draw).into_iter().for_each(|to_world| columns.add_mesh(vertices, mesh.indices(), to_world));
    }
    columns
}

/// What is tall, cut out and instanced is taken for a tree.
fn crowns(draw: &Draw) -> Vec<Crown> {
    let bounds = draw.drawable.mesh.bounds();
    let radius = 0.5 * CROWN_WIDTH * (bounds.max - bounds.min).truncate().min_element();
    let crown = |to_world: DAffine3| {
        let scale = to_world.matrix3.z_axis.length();
        Crown { foot: to_world.translation, radius: (radius * scale) as f32, height: (bounds.max.z * scale) as f32 }
    };
    placements(draw).into_iter().map(crown).collect()
}
