//! Upper floors that each overhang the one below, on the street side.

use super::building::Edge;
use super::look::Look;
use super::trim::band;
use super::{Detail, Meshes};
use crate::city::Building;
use crate::geom::{Point, ring};

const OVERHANG_M: f64 = 0.34;
/// Floors above this one overhang no farther.
const HIGHEST_FLOOR: u32 = 3;
const BRACKET_M: Point = Point::new(0.16, 0.55);

impl Building {
    pub(super) fn is_jettied(&self) -> bool {
        let is_plain = self.tiers.len() == 1 && self.topping.is_none() && self.footprint.holes.is_empty();
        is_plain && self.mapped.is_none() && self.floors > 1 && self.has("jetty", self.style.jetties)
    }
}

/// Each floor's outline, given which of the footprint's edges overhang.
pub fn outlines(building: &Building, overhangs: &[bool]) -> Vec<Vec<Point>> {
    let outline = |floor: u32| {
        let reach = OVERHANG_M * f64::from(floor.min(HIGHEST_FLOOR));
        let reaches: Vec<f64> = overhangs.iter().map(|&it| if it { reach } else { 0.0 }).collect();
        ring::pushed_out(&building.footprint.outer, &reaches)
    };
    (0..building.floors).map(outline).collect()
}

/// The undersides of one wall's overhangs, and the beams and brackets that carry them. `edges` has each floor's wall.
pub fn carry(building: &Building, look: &Look, edges: &[Edge], detail: Detail, meshes: &mut Meshes) {
    for (floor, pair) in (1..).zip(edges.windows(2)) {
        let ((a, b), (left, right), level) = (pair[0], pair[1], building.level(floor));
        let (along, out) = ((b - a).normalize(), -(b - a).normalize().perp());
        meshes.solid.face(&[a, b, right, left].map(|corner| corner.extend(level)), look.trim);
        if detail != Detail::Near || (left - a).dot(out) < OVERHANG_M / 2.0 {
            continue;
        }
        band((left, right), 0.05, [level - 0.08, level + 0.16], look.trim, &mut meshes.solid);
        let (bays, length) = (building.bays((a, b)), a.distance(b) - BRACKET_M.x);
        for post in (0..=bays).map(|bay| a + along * length * f64::from(bay) / f64::from(bays)) {
            let [near, far] = [post, post + along * BRACKET_M.x]
                .map(|at| [at.extend(level - BRACKET_M.y), (at + out * OVERHANG_M).extend(level), at.extend(level)]);
            meshes.solid.face(&[near[0], far[0], far[1], near[1]], look.trim);
            meshes.solid.face(&near, look.trim);
            meshes.solid.face(&[far[2], far[1], far[0]], look.trim);
        }
    }
}
