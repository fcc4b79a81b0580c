//! The heights and colours of what stands around the eye, in view or not.
//!
//! Its texels keep their places in the world, so nothing swims. It is made again only when the eye leaves a cube, or
//! the scene changes.

use super::columns::{Columns, HEIGHT_RANGE_M};
use crate::error::Result;
use crate::gpu::{Gpu, Texture};
use crate::mesh::{Class, Instance, Mesh, Stage, TexelGrid, Vertices};
use crate::scene::{Draw, Frustum, Scene, Sight};
use glam::{Affine3A, DAffine3, DVec3, UVec3};
use std::sync::{Arc, Weak};

/// In metres and in texels. `shaders/sky_light.frag` has it too.
const SIDE: u32 = 384;
const CUBE_M: f64 = 32.0;
/// Everything has the level of detail that it has at this share of the detail distance.
const DETAIL: f64 = 0.6;
/// An instance that is narrower or lower than this is left to the occlusion pass, and so is all that moves.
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
}

impl HeightMap {
    /// It is the last one, if that still holds.
    pub fn around(eye: DVec3, scene: &Scene, gpu: &Gpu, last: Option<Self>) -> Result<Self> {
        let centre = (eye / CUBE_M).round() * CUBE_M;
        let half = 0.5 * DVec3::new(SIDE.into(), SIDE.into(), HEIGHT_RANGE_M.into());
        let (corner, draws) = (centre - half, draws_within(scene, centre, half.x));
        let sources: Vec<Source> = draws.iter().map(Source::of).collect();
        if let Some(last) = last.filter(|last| last.corner == corner && last.sources == sources) {
            return Ok(last);
        }
        let mut columns = Columns::new(SIDE);
        draws.iter().for_each(|draw| add(draw, corner, &mut columns));
        let grid = TexelGrid { size: UVec3::new(SIDE, SIDE, 1), texels: columns.texels() };
        Ok(Self { texture: Texture::grid(gpu, &grid)?, corner, sources })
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
    let Vertices::Standard(vertices) = drawable.mesh.vertices() else { return false };
    if drawable.is_enclosed() || drawable.room_light.is_some() || !drawable.casts_shadow {
        return false;
    }
    let Some(instances) = &drawable.instances else {
        return stage == Stage::Solid
            && vertices.first().is_some_and(|it| !matches!(Class::of(it.object).0, Class::Person | Class::Bicycle));
    };
    let size = drawable.mesh.bounds().max - drawable.mesh.bounds().min;
    let is_large = |it: &Instance| (size * it.transform().matrix3.z_axis.z).cmpge(LEAST_INSTANCE_M).all();
    stage <= Stage::Cutout && instances.iter().any(is_large)
}

fn add(draw: &Draw, corner: DVec3, columns: &mut Columns) {
    let mesh = &draw.drawable.mesh;
    let Vertices::Standard(vertices) = mesh.vertices() else { return };
    let to_square = DAffine3::from_translation(-corner) * draw.to_world;
    let placements: Vec<DAffine3> = match draw.chosen.as_ref().or(draw.drawable.instances.as_deref()) {
        Some(instances) => instances.iter().map(|instance| to_square * instance.transform()).collect(),
        None => vec![to_square],
    };
    for placement in placements {
        if draw.drawable.material.stage == Stage::Cutout {
            let (size, scale) = (mesh.bounds().max - mesh.bounds().min, placement.matrix3.z_axis.length());
            let (radius, height) = (0.5 * CROWN_WIDTH * size.x.min(size.y) * scale, mesh.bounds().max.z * scale);
            columns.add_crown(placement.translation.as_vec3(), radius as f32, height as f32);
        } else {
            let placement =
                Affine3A::from_mat3_translation(placement.matrix3.as_mat3(), placement.translation.as_vec3());
            columns.add_mesh(vertices, mesh.indices(), placement);
        }
    }
}
