//! The heights and colours of what stands around the eye, in view or not.
//!
//! Its texels keep their places in the world, so nothing swims. It is made again only when the eye leaves a cube, or
//! the scene changes, and then only the meshes that are new to it are flattened.

use super::columns::{Columns, Extent, HEIGHT_RANGE_M};
use crate::error::Result;
use crate::gpu::{Gpu, Texture};
use crate::mesh::{Instance, Mesh, Stage, TexelGrid, Vertices};
use crate::scene::{Draw, Frustum, Scene, Sight};
use glam::{DAffine3, DVec3, IVec2};
use std::sync::{Arc, Weak};

/// In metres and in texels. `shaders/sky_light.frag` has it too.
const SIDE: u32 = 384;
const CUBE_M: f64 = 32.0;
/// Everything has the level of detail that it has at this share of the detail distance, where trees are still meshes.
const DETAIL: f64 = 0.2;
/// An instance that is narrower or lower than this is left to the occlusion pass.
const LEAST_INSTANCE_M: DVec3 = DVec3::new(2.0, 2.0, 4.3);
/// The share of its bounds that a crown fills.
const CROWN_WIDTH: f64 = 0.85;

/// What tells one draw from another. A `Weak` keeps an address from being used again.
struct Source(Weak<Mesh>, Option<Weak<Vec<Instance>>>, DAffine3);

impl Source {
    fn of(draw: &Draw) -> Self {
        Self(Arc::downgrade(&draw.drawable.mesh), draw.drawable.instances.as_ref().map(Arc::downgrade), draw.to_world)
    }
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        let instances = |source: &Self| source.1.as_ref().map(Weak::as_ptr);
        self.0.ptr_eq(&other.0) && instances(self) == instances(other) && self.2 == other.2
    }
}

pub struct HeightMap {
    pub texture: Texture,
    /// In the world.
    pub corner: DVec3,
    sources: Vec<Source>,
    /// Each solid source's own columns.
    parts: Vec<(Source, Columns)>,
}

impl HeightMap {
    /// It is the last one, if that still holds.
    pub fn around(eye: DVec3, scene: &Scene, gpu: &Gpu, last: Option<Self>) -> Result<Self> {
        let centre = (eye / CUBE_M).round() * CUBE_M;
        let half = 0.5 * DVec3::new(SIDE.into(), SIDE.into(), HEIGHT_RANGE_M.into());
        let (corner, draws) = (centre - half, draws_within(scene, centre, half.x));
        let sources: Vec<Source> = draws.iter().map(Source::of).collect();
        let mut known = match last {
            Some(last) if last.corner == corner && last.sources == sources => return Ok(last),
            Some(last) => last.parts,
            None => Vec::new(),
        };

        let first = corner.truncate().as_ivec2();
        let square = Extent { first, end: first.saturating_add(IVec2::splat(SIDE as i32)) };
        let (mut columns, mut parts) = (Columns::new(square), Vec::new());
        for draw in &draws {
            if draw.drawable.material.stage == Stage::Cutout {
                add_crowns(draw, &mut columns);
                continue;
            }
            let (source, extent) = (Source::of(draw), extent_of(draw, square));
            let part = match known.iter().position(|part| part.0 == source && part.1.extent() == extent) {
                Some(place) => known.swap_remove(place).1,
                None => flattened(draw, extent),
            };
            columns.merge(&part);
            parts.push((source, part));
        }
        let grid = TexelGrid { size: square.size().as_uvec2().extend(1), texels: columns.texels(corner.z) };
        Ok(Self { texture: Texture::grid(gpu, &grid)?, corner, sources, parts })
    }
}

/// What is solid comes before the trees.
fn draws_within(scene: &Scene, centre: DVec3, reach: f64) -> Vec<Draw<'_>> {
    // From so far above, all is equally distant.
    const OVERHEAD_M: f64 = 1e6;
    let square = Frustum::everything().between(centre, DVec3::X, reach).between(centre, DVec3::Y, reach);
    let mut draws = scene.cull(&Sight::new(square, centre + DVec3::Z * OVERHEAD_M, OVERHEAD_M / DETAIL)).draws;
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
fn add_crowns(draw: &Draw, columns: &mut Columns) {
    let bounds = draw.drawable.mesh.bounds();
    let radius = 0.5 * CROWN_WIDTH * (bounds.max - bounds.min).truncate().min_element();
    for to_world in placements(draw) {
        let scale = to_world.matrix3.z_axis.length();
        columns.add_crown(to_world.translation, (radius * scale) as f32, (bounds.max.z * scale) as f32);
    }
}
