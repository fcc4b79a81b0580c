//! Upper floors that each overhang the one below, on the street side.

use super::Wall;
use crate::city::Building;
use crate::geom::ring;

pub const OVERHANG_M: f64 = 0.34;
/// Floors above this one overhang no farther.
const HIGHEST_FLOOR: u32 = 3;

impl Building {
    pub(crate) fn is_jettied(&self) -> bool {
        let is_plain = self.tiers.len() == 1 && self.topping.is_none() && self.footprint.holes.is_empty();
        is_plain && self.mapped.is_none() && self.floors > 1 && self.has("jetty", self.style.jetties)
    }
}

/// Carries out the open fronts among a footprint's walls, and lengthens those that meet them.
pub(super) fn overhang(building: &Building, walls: &mut [Wall]) {
    for floor in 1..building.floors.min(HIGHEST_FLOOR + 1) {
        let reach =
            |wall: &Wall| if wall.is_open_front() && !wall.is_party { OVERHANG_M * f64::from(floor) } else { 0.0 };
        let outline = ring::pushed_out(&building.footprint.outer, &walls.iter().map(reach).collect::<Vec<f64>>());
        walls.iter_mut().zip(ring::edges(&outline)).for_each(|(wall, edge)| wall.jetties.push(edge));
    }
}
