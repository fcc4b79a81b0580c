//! What stands in squares and in the yards of works.

use super::{block, turned};
use crate::config::Pattern;
use crate::construction::pattern::glossy;
use crate::mesh::{Colour, Finish, MeshBuilder};

const STONE: Finish = Pattern::Plaster.in_colour(Colour(0xBDB5A4));

pub fn fountain(mesh: &mut MeshBuilder) {
    turned(16, &[(3.0, -0.5), (3.0, 0.55), (2.7, 0.55), (2.7, 0.3)], STONE, mesh);
    let stem = [(0.6, 0.3), (0.3, 1.5), (1.3, 1.95), (0.2, 1.9), (0.14, 2.9), (0.55, 3.15), (0.0, 3.2)];
    turned(12, &stem, STONE, mesh);
    turned(16, &[(2.72, 0.42), (0.0, 0.42)], glossy(0x2C5A62, 245, 40), mesh);
    turned(6, &[(0.06, 3.2), (0.14, 3.9), (0.0, 4.2)], glossy(0xE4EEF2, 200, 90), mesh);
}

/// An obelisk on a stepped pedestal.
pub fn monument(mesh: &mut MeshBuilder) {
    let steps = [(3.0, -0.5), (3.0, 0.2), (2.5, 0.2), (2.5, 0.4), (2.0, 0.4), (2.0, 0.6), (1.3, 0.6)];
    turned(4, &steps, Pattern::Ashlar.in_colour(Colour(0x8E8980)), mesh);
    turned(4, &[(1.3, 0.6), (1.1, 0.9), (1.1, 2.5), (1.35, 2.7), (1.35, 2.85), (0.8, 2.9), (0.48, 10.0)], STONE, mesh);
    turned(4, &[(0.48, 10.0), (0.0, 10.9)], glossy(0xD9B04A, 175, 80).with_metalness(12), mesh);
}

pub fn tank(mesh: &mut MeshBuilder) {
    turned(14, &[(4.0, -1.0), (4.0, 8.0), (0.0, 9.0)], glossy(0xFFFFFF, 120, 0), mesh);
    turned(14, &[(4.04, 6.3), (4.04, 7.0)], glossy(0x2F5E8E, 120, 0), mesh);
    block([3.9, -0.3, -0.5], [4.2, 0.3, 8.6], glossy(0x5A6064, 90, 0), mesh);
}

pub fn container(mesh: &mut MeshBuilder) {
    block([-3.03, -1.22, -0.4], [3.03, 1.22, 2.6], Pattern::Sheet.in_colour(Colour::WHITE), mesh);
}

pub fn crates(mesh: &mut MeshBuilder) {
    let timber = |colour: u32| Pattern::Boards.in_colour(Colour(colour));
    block([-1.2, -0.6, -0.2], [-0.05, 0.6, 1.0], timber(0xA98A5C), mesh);
    block([0.05, -0.5, -0.2], [1.15, 0.7, 0.8], timber(0x93744C), mesh);
    block([-1.0, -0.45, 1.0], [-0.15, 0.45, 1.7], timber(0xB89A6A), mesh);
}
