//! Where the walls of a building that can be seen into are really open.

use super::Meshes;
use crate::geom::Polygon;
use crate::geom::boolean::{self, rings};
use crate::mesh::Finish;
use crate::shell::Opening;
use crate::shell::exterior::{Edge, outward};
use glam::DVec3;

/// A hole goes through each wall that is this near its own.
const DEPTH_M: f64 = 0.15;
/// It is not in a wall that it only touches.
const TOUCH_M: f64 = 0.002;

pub struct Hole {
    pub edge: Edge,
    pub heights: [f64; 2],
    /// Convex, and anticlockwise from outside.
    pub corners: Vec<DVec3>,
}

impl Hole {
    /// `level` is that of the opening's floor.
    pub fn of(opening: &Opening, level: f64) -> Self {
        let [a, b] = opening.ends;
        let corners = opening.outline().into_iter().map(|at| (a + (b - a).normalize() * at.x).extend(level + at.y));
        Self { edge: (a, b), heights: opening.heights.map(|height| level + height), corners: corners.collect() }
    }

    pub fn rectangle(edge @ (a, b): Edge, heights @ [sill, head]: [f64; 2]) -> Self {
        Self { edge, heights, corners: vec![a.extend(sill), b.extend(sill), b.extend(head), a.extend(head)] }
    }

    /// Whether some of it is in a stretch of wall.
    pub fn is_in(&self, (a, b): Edge, [low, high]: [f64; 2]) -> bool {
        if self.heights[0] > high - TOUCH_M || self.heights[1] < low + TOUCH_M {
            return false;
        }
        let (out, ends) = (outward((a, b)), [self.edge.0 - a, self.edge.1 - a]);
        let [first, last] = ends.map(|end| out.perp().dot(end));
        first < last.min(a.distance(b) - TOUCH_M)
            && last > TOUCH_M
            && ends.iter().all(|end| end.dot(out).abs() < DEPTH_M)
    }
}

impl Meshes {
    pub(super) fn is_open(&self, edge: Edge, heights: [f64; 2]) -> bool {
        self.holes.iter().any(|hole| hole.is_in(edge, heights))
    }

    /// A flat roof, less the open rooms that stand on it.
    pub(super) fn deck(&mut self, outline: &Polygon, level: f64, finish: Finish) {
        let rooms: Vec<&Polygon> =
            self.floors.iter().filter(|it| (it.1 - level).abs() < DEPTH_M).map(|it| &it.0).collect();
        if rooms.is_empty() {
            return self.solid.cap(outline, level, finish);
        }
        boolean::difference(outline.rings(), rings(rooms)).iter().for_each(|part| self.solid.cap(part, level, finish));
    }
}
