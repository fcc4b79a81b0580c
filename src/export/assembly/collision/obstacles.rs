//! The walker's obstacles as closed prisms: a part for each class of them in each square.

use super::{PLAIN, collider};
use crate::construction::Obstacle;
use crate::export::assembly::convert::Sorter;
use crate::export::assembly::extent::{cell_name, square};
use crate::export::assembly::{Job, Layer, Part};
use crate::geom::{Point, heading};
use crate::mesh::{Class, MeshBuilder};
use crate::terrain::Tree;
use crate::world::{LOW_OBSTACLE_M, TRUNK_RADIUS_M, TRUNK_SHARE};
use std::collections::BTreeMap;
use std::f64::consts::PI;

/// How far a corner may stand out from the round shape that the walker meets.
const BULGE_M: f64 = 0.08;
/// No obstacle reaches farther beyond its square.
const OVERHANG_M: f64 = 48.0;

pub fn of_square(job: &Job, place: [i32; 2]) -> Vec<Part> {
    let (city, obstacles) = (job.world.city(), job.world.obstacles_of(place.into()));
    let (origin, mut meshes) = (city.cell_origin(place.into()), BTreeMap::<Class, MeshBuilder>::new());
    let add = |meshes: &mut BTreeMap<Class, MeshBuilder>, obstacle: &Obstacle| {
        let is_in_other_part = matches!(obstacle.class, Class::Building | Class::Ground);
        if !is_in_other_part && obstacle.heights[1] - obstacle.heights[0] > LOW_OBSTACLE_M {
            shape(meshes.entry(obstacle.class).or_insert_with(|| MeshBuilder::new(origin)), obstacle);
        }
    };
    obstacles.own.iter().chain(&obstacles.shared).for_each(|it| add(&mut meshes, it));
    city.structures.clear_headroom(square(place).grown(OVERHANG_M), meshes.values_mut());
    obstacles.structures.iter().for_each(|it| add(&mut meshes, it));
    let part = |(class, mesh): (Class, MeshBuilder)| {
        let sorter = Sorter::new(job.materials).cutting(job.options.region, square(place), origin);
        collider(sorter, &format!("{}-{}", class.name(), cell_name(place)), origin, &mesh.build())
    };
    meshes.into_iter().filter_map(part).collect()
}

/// Those of the trees on a square of smooth ground.
pub fn trunks(job: &Job, place: [i32; 2], trees: &[Tree]) -> Option<Part> {
    /// On a slope, the ground on one side is lower than the foot.
    const ROOTS_M: f64 = 1.0;
    if !job.wants(Layer::Collision) {
        return None;
    }
    let origin = square(place).min.extend(0.0);
    let mut mesh = MeshBuilder::new(origin);
    for tree in trees.iter().filter(|tree| job.owns(tree.foot.truncate())) {
        let heights = [tree.foot.z - ROOTS_M, tree.foot.z + TRUNK_SHARE * tree.height];
        shape(
            &mut mesh,
            &Obstacle { class: Class::Tree, ends: [tree.foot.truncate(); 2], radius: TRUNK_RADIUS_M, heights },
        );
    }
    collider(Sorter::new(job.materials), &format!("woods-{}", cell_name(place)), origin, &mesh.build())
}

/// Its sides touch the round shape, so nothing passes it that would not pass that.
fn shape(mesh: &mut MeshBuilder, &Obstacle { ends: [a, b], radius, heights: [bottom, top], .. }: &Obstacle) {
    if radius == 0.0 {
        return mesh.sheet(&[a.extend(bottom), b.extend(bottom), b.extend(top), a.extend(top)], PLAIN);
    }
    let reach = |sides: u32| radius / libm::cos(PI / f64::from(sides));
    let sides = [4, 8, 16].into_iter().find(|&sides| reach(sides) - radius < BULGE_M).unwrap_or(32);
    let along = (b - a).normalize_or(Point::X);
    let corner = |number: u32| {
        let spoke = heading(f64::from(2 * number + 1) * PI / f64::from(sides));
        let end = if spoke.x > 0.0 { b } else { a };
        end + along.rotate(spoke) * reach(sides)
    };
    mesh.solid(&Vec::from_iter((0..sides).map(corner)), [bottom, top], PLAIN);
}
