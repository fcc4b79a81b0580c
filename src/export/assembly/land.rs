//! The ground, its trees and the water around the city. Where the user has dug or built, voxels are at their finest.

use super::convert::{Loose, Sorter, linear};
use super::extent::cell_name;
use super::materials::Key;
use super::{Detail, Job, Layer, Part, bake};
use crate::mesh::{Colour, Material, Vertices, VoxelVertex};
use crate::world::LandPiece;
use glam::{DVec3, Vec2, Vec3};
use rayon::prelude::*;

pub(super) fn tiles(job: &Job, squares: &[[i32; 2]], stride: usize) -> Vec<(Layer, Part)> {
    let wanted = [Layer::Terrain, Layer::Water, Layer::Collision].into_iter().any(|it| job.wants(it));
    squares.par_iter().step_by(stride).filter(|_| wanted).flat_map_iter(|&square| one_square(job, square)).collect()
}

fn one_square(job: &Job, square: [i32; 2]) -> Vec<(Layer, Part)> {
    let bounds = super::extent::square(square);
    let origin = bounds.min.extend(0.0);
    let [mut ground, mut water] =
        [(); 2].map(|()| Sorter::new(job.materials).cutting(job.options.region, bounds, origin));
    let tinted: Vec<bool> = (0..job.world.block_textures().layers.len())
        .map(|it| bake::is_tinted(job.world.block_textures(), it as u8))
        .collect();
    let surface = Material::water().into();
    let (mut trees, mut standing) = (Vec::new(), Vec::new());
    for piece in job.world.land_in(bounds, if job.options.detail == Detail::High { 0 } else { 2 }) {
        water.add_mesh(&piece.water, &surface, Colour::WHITE, |_| true);
        voxels(&piece, origin, &tinted, &mut ground);
        super::smooth_land::ground(job, &piece, origin, &mut ground);
        trees.extend(super::smooth_land::trees(job, &piece, origin));
        standing.extend(piece.trees);
    }
    let name = cell_name(square);
    for (number, tree) in trees.iter_mut().enumerate() {
        tree.name = format!("wild-tree-{name}-{number}");
    }
    let ground = Part::new(format!("terrain-{name}"), origin).with_mesh(ground.finish());
    let parts = [
        (Layer::Collision, ground.clone().map(|it| Part { name: format!("terrain-{name}-colonly"), ..it })),
        (Layer::Collision, super::collision::trunks(job, square, &standing)),
        (Layer::Terrain, ground),
        (Layer::Terrain, Part::group(format!("woods-{name}"), trees)),
        (Layer::Water, Part::new(format!("water-{name}"), origin).with_mesh(water.finish())),
    ];
    parts.into_iter().filter_map(|(layer, part)| Some((layer, part.filter(|_| job.wants(layer))?))).collect()
}

fn voxels(piece: &LandPiece, origin: DVec3, tinted: &[bool], sorter: &mut Sorter) {
    for (mesh, to_world) in &piece.chunks {
        let Vertices::Voxel(vertices) = mesh.vertices() else { continue };
        let loose = |vertex: VoxelVertex| {
            let (normal, [layer, red, green, blue]) = (vertex.normal(), vertex.look);
            let position = (to_world.transform_point3(vertex.position().into()) - origin).as_vec3();
            let uv = Vec2::new(
                if normal.x == 0.0 { position.x } else { position.y },
                if normal.z == 0.0 { position.z } else { position.y },
            );
            let tint = if tinted[usize::from(layer)] { linear([red, green, blue]) } else { Vec3::ONE };
            Loose { position, normal, uv, colour: tint * 0.8 }
        };
        for quad in mesh.indices().chunks_exact(6) {
            let corners: [Loose; 6] = std::array::from_fn(|i| loose(vertices[quad[i] as usize]));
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
