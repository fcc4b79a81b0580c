//! A bus stop's flag and its shelter. The street lies towards +x.

use super::block;
use super::lamps::Bulb;
use super::street::{IRON, STEEL, pole};
use crate::construction::pattern::glossy;
use crate::mesh::{Finish, MeshBuilder};
use crate::scene::{Light, Optics};
use glam::{DVec2, DVec3};

const BLUE: Finish = glossy(0x1F56A8, 110, 0);
const WHITE: Finish = glossy(0xE8E8E4, 110, 0);
const FROSTED: Finish = glossy(0x9FB4B8, 230, 0);
const TUBE: Finish = glossy(0xF0F8FF, 200, 220);
const POSTER: [Finish; 3] = [glossy(0xECEAE2, 200, 95), glossy(0x2C86B4, 200, 110), glossy(0xE8923A, 200, 110)];
pub const SHELTER_HALF_LENGTH_M: f64 = 1.6;

/// A plate with a bus on both faces, over a timetable.
pub fn flag(mesh: &mut MeshBuilder) {
    pole(&[(0.0, -0.3, 0.035), (0.0, 3.05, 0.03)], STEEL, mesh);
    let mut layer = |[from, to]: [f64; 2], [low, high]: [f64; 2], depth: f64, finish: Finish| {
        block([-to, -depth, low], [-from, depth, high], finish, mesh);
    };
    layer([0.03, 0.55], [2.48, 3.0], 0.012, BLUE);
    layer([0.09, 0.49], [2.65, 2.86], 0.017, WHITE);
    [0.11, 0.235, 0.36].into_iter().for_each(|from| layer([from, from + 0.105], [2.76, 2.84], 0.022, BLUE));
    [0.14, 0.38].into_iter().for_each(|from| layer([from, from + 0.065], [2.6, 2.67], 0.022, WHITE));
    layer([-0.14, 0.14], [1.2, 1.75], 0.045, IRON);
    layer([-0.115, 0.115], [1.23, 1.72], 0.05, WHITE);
}

/// Its back is to the street, like that of the bench in it, so that it takes little of the sidewalk.
pub fn shelter(mesh: &mut MeshBuilder) {
    let half = SHELTER_HALF_LENGTH_M;
    for along in [-half, 0.0, half] {
        block([-0.04, along - 0.04, -0.3], [0.04, along + 0.04, 2.4], IRON, mesh);
        block([-1.3, along - 0.03, 2.32], [0.04, along + 0.03, 2.4], IRON, mesh);
    }
    block([-0.012, -half, 0.25], [0.012, half, 1.15], FROSTED, mesh);
    block([-0.025, -half, 1.15], [0.025, half, 1.2], IRON, mesh);
    block([-1.4, -half - 0.15, 2.4], [0.15, half + 0.15, 2.48], BLUE, mesh);
    block([-0.68, -half + 0.2, 2.37], [-0.62, half - 0.2, 2.4], TUBE, mesh);
    // A lit poster, which shows on both sides.
    block([-0.03, 0.5, 1.2], [0.03, half - 0.04, 2.32], IRON, mesh);
    block([-0.036, 0.55, 1.25], [0.036, half - 0.09, 2.27], POSTER[0], mesh);
    block([-0.042, 0.6, 1.55], [0.042, half - 0.14, 2.22], POSTER[1], mesh);
    block([-0.048, 0.8, 1.42], [0.048, 1.15, 1.9], POSTER[2], mesh);
}

pub fn shelter_light() -> Light {
    let light = Light::nightly(DVec3::new(-0.65, 0.0, 2.3), DVec3::NEG_Z, 170.0, 5.5, Bulb::Cool.light() * 0.09);
    Light { optics: Optics { spread: DVec2::Y * 0.5, bounce: 0.08, ..Optics::default() }, ..light }
}
