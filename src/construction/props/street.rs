//! What stands on a sidewalk.

use super::post::post;
use super::{block, turned};
use crate::config::Pattern;
use crate::construction::pattern::glossy;
use crate::construction::stencil::Stencil;
use crate::geom::{Point, heading};
use crate::mesh::{Colour, Finish, MeshBuilder};
use glam::DVec3;

pub const IRON: Finish = glossy(0x383F41, 165, 0).untinted();
pub const STEEL: Finish = glossy(0x969A9C, 125, 0).with_metalness(10).untinted();
const TIMBER: Finish = Pattern::Grain.in_colour(Colour(0x75604A));

pub fn pole(path: &[(f64, f64, f64)], finish: Finish, mesh: &mut MeshBuilder) {
    let joint = |(out, up, radius): (f64, f64, f64)| (DVec3::new(out, 0.0, up), radius);
    path.windows(2).for_each(|pair| mesh.rod(joint(pair[0]), joint(pair[1]), 5, finish));
}

pub fn bollard(mesh: &mut MeshBuilder) {
    post(&[(0.1, -0.2), (0.075, 0.7), (0.1, 0.74), (0.055, 0.8), (0.085, 0.87), (0.0, 0.95)], IRON, mesh);
}

/// A bed of earth in a low rim of stone, round a trunk.
pub fn tree_pit(mesh: &mut MeshBuilder) {
    turned(
        4,
        &[(0.57, -0.2), (0.57, 0.07), (0.46, 0.07), (0.46, 0.05)],
        Pattern::Concrete.in_colour(Colour(0x88837A)),
        mesh,
    );
    turned(4, &[(0.46, 0.05), (0.0, 0.06)], Pattern::Gravel.in_colour(Colour(0x4A3D30)), mesh);
}

/// A stone trough.
pub fn planter(mesh: &mut MeshBuilder) {
    let stone = Pattern::Concrete.in_colour(Colour(0x989080)).untinted();
    block([-0.21, -0.65, -0.2], [0.21, 0.65, 0.4], stone, mesh);
    block([-0.25, -0.69, 0.4], [0.25, 0.69, 0.47], stone, mesh);
    block([-0.18, -0.62, 0.47], [0.18, 0.62, 0.56], Pattern::Lawn.in_colour(Colour(0x35562A)).untinted(), mesh);
}

/// The tint colours the blossoms among the leaves.
pub fn planter_flowers(mesh: &mut MeshBuilder) {
    let (leaves, blossoms) =
        (Stencil::Sprig.in_colour(Colour(0x4A7A34)).untinted(), Stencil::Leaves.in_colour(Colour::WHITE));
    for i in 0..20 {
        let (finish, size, height) = if i % 2 == 0 { (leaves, 0.75, 0.62) } else { (blossoms, 0.42, 0.78) };
        let way = heading(f64::from(i) * 2.4);
        let centre = (way * 0.1 + Point::Y * (f64::from(i) / 19.0 - 0.5) * 1.1).extend(height);
        let (across, up) = (way.perp().extend(0.0), (-way * 0.6).extend(0.8));
        let corner =
            |uv: Point| (centre + (across * (uv.x - 0.5) + up * (uv.y - 0.5)) * size, way.extend(1.5).normalize(), uv);
        mesh.fan([Point::ZERO, Point::X, Point::ONE, Point::Y].map(corner), finish);
    }
}

pub fn bench(mesh: &mut MeshBuilder) {
    [-0.2, -0.05, 0.1].into_iter().for_each(|back| block([back, -0.85, 0.42], [back + 0.13, 0.85, 0.46], TIMBER, mesh));
    [0.55, 0.72].into_iter().for_each(|up| block([-0.26, -0.85, up], [-0.22, 0.85, up + 0.13], TIMBER, mesh));
    for side in [-0.7, 0.65] {
        block([-0.3, side, -0.1], [-0.25, side + 0.05, 0.85], IRON, mesh);
        block([0.15, side, -0.1], [0.2, side + 0.05, 0.62], IRON, mesh);
        [0.38, 0.62].into_iter().for_each(|up| block([-0.25, side, up], [0.22, side + 0.05, up + 0.04], IRON, mesh));
    }
}

pub fn bin(mesh: &mut MeshBuilder) {
    let paint = glossy(0x37463F, 160, 0);
    post(&[(0.19, -0.1), (0.19, 0.07), (0.23, 0.09), (0.23, 0.7)], paint, mesh);
    turned(10, &[(0.2, 0.7), (0.24, 0.71), (0.24, 0.76), (0.19, 0.76), (0.0, 0.5)], STEEL, mesh);
    // A hood on two stays keeps the rain out.
    [-0.225, 0.205].into_iter().for_each(|y| block([-0.06, y, 0.76], [0.06, y + 0.02, 0.92], paint, mesh));
    turned(10, &[(0.0, 0.93), (0.25, 0.91), (0.17, 0.98), (0.0, 1.0)], paint, mesh);
}

pub fn hydrant(mesh: &mut MeshBuilder) {
    let paint = glossy(0x8E352C, 150, 0);
    let barrel = [(0.14, -0.1), (0.14, 0.07), (0.095, 0.08), (0.09, 0.55), (0.13, 0.56), (0.13, 0.59), (0.1, 0.6)];
    post(&[&barrel[..], &[(0.07, 0.7), (0.025, 0.73), (0.025, 0.78), (0.0, 0.78)]].concat(), paint, mesh);
    for way in [DVec3::Y, DVec3::NEG_Y, DVec3::X] {
        let at = |out: f64| way * out + DVec3::Z * 0.44;
        mesh.rod((at(0.07), 0.045), (at(0.16), 0.05), 6, paint);
        mesh.rod((at(0.16), 0.05), (at(0.185), 0.0), 6, STEEL);
    }
}

/// A café table with two stools, under a parasol that takes the tint.
pub fn table(mesh: &mut MeshBuilder) {
    pole(&[(0.0, -0.1, 0.03), (0.0, 2.5, 0.02)], STEEL, mesh);
    turned(8, &[(0.0, 0.7), (0.5, 0.71), (0.5, 0.75), (0.0, 0.75)], glossy(0xD8D4C8, 120, 0).untinted(), mesh);
    [-1.0, 0.65].into_iter().for_each(|x| block([x, -0.18, -0.1], [x + 0.35, 0.18, 0.45], TIMBER.untinted(), mesh));
    turned(6, &[(0.0, 2.5), (1.45, 2.08), (1.45, 2.18), (0.0, 2.62)], Pattern::Plaster.in_colour(Colour::WHITE), mesh);
}
