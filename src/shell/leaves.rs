//! Where the leaves of a doorway hang, and which way they swing.

use super::{Doorway, DoorwayKind, Floor};
use crate::geom::{Point, heading, ring};
use std::f64::consts::FRAC_PI_2;

/// A street door wider than this is a shutter for lorries.
pub const SHUTTER_M: f64 = 2.5;
/// A doorway wider than this has two leaves.
const WIDEST_LEAF_M: f64 = 1.3;
/// From a wall's outer face to the middle of an outer door's leaf.
const SET_BACK_M: f64 = 0.08;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct HingedLeaf {
    pub hinge: Point,
    /// The unit direction from its hinge to its other edge, when it is shut.
    pub shut: Point,
    pub width: f64,
    /// 1 if it opens anticlockwise, and −1 if clockwise.
    pub turn: f64,
}

impl HingedLeaf {
    /// Where its free edge is, from 0 for shut to 1 for a right angle.
    pub fn edge(self, openness: f64) -> Point {
        self.hinge + heading(self.turn * FRAC_PI_2 * openness).rotate(self.shut) * self.width
    }

    /// The floor that it sweeps: its hinge, and then the arc of its edge from shut to open.
    pub fn sector(self) -> Vec<Point> {
        const SEGMENTS: u32 = 10;
        let arc = (0..=SEGMENTS).map(|i| self.edge(f64::from(i) / f64::from(SEGMENTS)));
        [self.hinge].into_iter().chain(arc).collect()
    }
}

impl Doorway {
    /// From jamb to jamb.
    pub fn width(&self) -> f64 {
        self.ends[0].distance(self.ends[1])
    }

    /// The unit direction into `room`.
    pub(crate) fn inward(&self) -> Point {
        (self.ends[1] - self.ends[0]).normalize().perp()
    }

    /// What it takes out of its wall, in plan: a little more than the wall's thickness, so that rounding leaves no skin.
    pub(crate) fn gap(&self) -> Vec<Point> {
        const OVERCUT_M: f64 = 0.03;
        let size = Point::new(self.width(), self.depth + 2.0 * OVERCUT_M);
        ring::rectangle(self.ends[0].midpoint(self.ends[1]), size, -self.inward().perp())
    }

    /// Its jambs where its leaves stand when shut.
    pub(crate) fn leaf_ends(&self) -> [Point; 2] {
        let outwards = if self.other.is_none() { self.depth / 2.0 - SET_BACK_M } else { 0.0 };
        self.ends.map(|end| end - self.inward() * outwards)
    }
}

impl Floor {
    /// There are none in an open doorway, a lift's or one with a shutter. A lone leaf folds towards the nearer wall.
    pub(crate) fn hinged_leaves(&self, doorway: &Doorway) -> Vec<HingedLeaf> {
        const REACH_M: f64 = 20.0;
        let (width, [start, end]) = (doorway.width(), doorway.leaf_ends());
        let along = (end - start).normalize();
        let leaves = |width: f64| {
            [
                HingedLeaf { hinge: start, shut: along, width, turn: 1.0 },
                HingedLeaf { hinge: end, shut: -along, width, turn: -1.0 },
            ]
        };
        match doorway.kind {
            DoorwayKind::Open | DoorwayKind::Lift => Vec::new(),
            DoorwayKind::Street if width > SHUTTER_M => Vec::new(),
            _ if width > WIDEST_LEAF_M => leaves(width / 2.0).to_vec(),
            _ => {
                let inside =
                    doorway.ends[0].midpoint(doorway.ends[1]) + doorway.inward() * (doorway.depth + width) / 2.0;
                let walls = &self.rooms[doorway.room].outline.outer;
                let clear = |direction: Point| ring::ray(walls, inside, direction, REACH_M).unwrap_or(REACH_M);
                vec![leaves(width)[usize::from(clear(along) < clear(-along))]]
            }
        }
    }
}
