//! The ground, its trees and the water around the city. Where the user has dug or built, voxels are at their finest.

use super::convert::{ClipVertex, Sorter, linear, z_up};
use super::extent::cell_name;
use super::materials::Key;
use super::{Detail, Job, Layer, Part, Primitive};
use crate::mesh::{Colour, Material, Vertices, VoxelVertex};
use crate::world::LandPiece;
use glam::{DVec3, U8Vec4, Vec2, Vec3};
use rayon::prelude::*;

pub(super) fn tiles(job: &Job, squares: &[[i32; 2]], stride: usize) -> Vec<(Layer, Part)> {
    if !job.wants_any(&[Layer::Terrain, Layer::Water, Layer::Collision]) {
        return Vec::new();
    }
    squares.par_iter().step_by(stride).flat_map_iter(|&square| one_square(job, square)).collect()
}

fn one_square(job: &Job, square: [i32; 2]) -> Vec<(Layer, Part)> {
    let bounds = super::extent::square(square);
    let origin = bounds.min.extend(0.0);
    let [mut ground, mut water] =
        [(); 2].map(|()| Sorter::new(job.materials).cutting(job.options.region, bounds, origin));
    let surface = Material::water().into();
    let (mut trees, mut standing) = (Vec::new(), Vec::new());
    let pieces = Vec::from_iter(job.world.land_in(bounds, if job.options.detail == Detail::High { 0 } else { 2 }));
    for piece in &pieces {
        water.add_mesh(&piece.water, &surface, Colour::WHITE, |_| true);
        voxels(piece, origin, &job.materials.tinted_blocks, &mut ground);
        super::smooth_land::ground(job, piece, origin, &mut ground);
        trees.extend(super::smooth_land::trees(job, piece, origin));
        standing.extend_from_slice(&piece.trees);
    }
    let mut ground = ground.finish();
    if job.wants(Layer::Water) {
        darken_under_water(&mut ground, &pieces, origin);
    }
    let name = cell_name(square);
    for (number, tree) in trees.iter_mut().enumerate() {
        tree.name = format!("wild-tree-{name}-{number}");
    }
    let ground = Part::new(format!("terrain-{name}"), origin).with_mesh(ground);
    let parts = [
        (Layer::Collision, ground.clone().map(|it| Part { name: format!("terrain-{name}-colonly"), ..it })),
        (Layer::Collision, super::collision::trunks(job, square, &standing)),
        (Layer::Terrain, ground),
        (Layer::Terrain, Part::group(format!("woods-{name}"), trees)),
        (Layer::Water, Part::new(format!("water-{name}"), origin).with_mesh(water.finish())),
    ];
    parts.into_iter().filter(|&(layer, _)| job.wants(layer)).filter_map(|(layer, part)| Some((layer, part?))).collect()
}

/// A blended surface lets as much through at any depth, so the bed itself loses the light that its water would absorb.
fn darken_under_water(ground: &mut [Primitive], pieces: &[LandPiece], origin: DVec3) {
    /// For each metre of depth, down and up again: twice that of `shaders/water.frag`.
    const ABSORPTION: Vec3 = Vec3::new(1.0, 0.4, 0.34);
    for corner in ground.iter_mut().flat_map(|primitive| &mut primitive.corners) {
        let at = origin + z_up(Vec3::from(corner.position).into());
        if let Some(level) = pieces.iter().find_map(|piece| piece.water_level(at.truncate())) {
            let left = (-ABSORPTION * (level - at.z).max(0.0) as f32).map(libm::expf).extend(1.0);
            corner.colour = (U8Vec4::from(corner.colour).as_vec4() * left).round().as_u8vec4().into();
        }
    }
}

fn voxels(piece: &LandPiece, origin: DVec3, tinted: &[bool], sorter: &mut Sorter) {
    for (mesh, to_world) in &piece.chunks {
        let Vertices::Voxel(vertices) = mesh.vertices() else { continue };
        let vertex_at = |vertex: VoxelVertex| {
            let (normal, [layer, red, green, blue]) = (vertex.normal(), vertex.look);
            let position = (to_world.transform_point3(vertex.position().into()) - origin).as_vec3();
            let uv = Vec2::new(
                if normal.x == 0.0 { position.x } else { position.y },
                if normal.z == 0.0 { position.z } else { position.y },
            );
            let tint = if tinted[usize::from(layer)] { linear([red, green, blue]) } else { Vec3::ONE };
            ClipVertex { position, normal, uv, colour: tint * 0.8 }
        };
        for quad in mesh.indices().chunks_exact(6) {
            let corners: [ClipVertex; 6] = std::array::from_fn(|i| vertex_at(vertices[quad[i] as usize]));
            if !corners
                .iter()
                .all(|corner| piece.is_under_city(origin.truncate() + corner.position.truncate().as_dvec2()))
            {
                let key = Key::Voxel(vertices[quad[0] as usize].look[0]);
                [0, 3].into_iter().for_each(|first| sorter.add(&key, [0, 1, 2].map(|i| corners[first + i]), 1e-7));
            }
        }
    }
}
