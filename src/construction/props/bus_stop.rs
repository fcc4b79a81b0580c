//! A bus stop's flag and its shelter. The street lies towards +x.

use super::block;
use super::street::{IRON, STEEL, pole};
use crate::construction::pattern::glossy;
use crate::mesh::{Finish, MeshBuilder};

const BLUE: Finish = glossy(0x1F56A8, 110, 0);
const WHITE: Finish = glossy(0xE8E8E4, 110, 0);
const FROSTED: Finish = glossy(0x9FB4B8, 230, 0);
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
}
