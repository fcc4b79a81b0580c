//! What carries the upper floors of a jettied house.

use super::trim::band;
use super::{Detail, Meshes};
use crate::city::Building;
use crate::geom::Point;
use crate::shell::exterior::{Look, OVERHANG_M, Wall};

const BRACKET_M: Point = Point::new(0.16, 0.55);

/// The undersides of one wall's overhangs, and the beams and brackets under them.
pub fn carry(building: &Building, look: &Look, wall: &Wall, detail: Detail, meshes: &mut Meshes) {
    for floor in 1..wall.floors.end {
        let ((a, b), (left, right), level) = (wall.edge_on(floor - 1), wall.edge_on(floor), building.level(floor));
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
