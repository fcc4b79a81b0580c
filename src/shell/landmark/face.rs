//! A wall as a plane to lay things out on.

use crate::city::landmark::Part;
use crate::geom::{Bounds, Point, ring};
use glam::DVec3;

/// An upright plane. A point on it is how far right of its middle it is, seen from outside, and how high.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Face {
    pub middle: Point,
    pub along: Point,
    pub length: f64,
}

impl Face {
    /// Its outside is to the right of the way from `a` to `b`.
    pub fn new((a, b): (Point, Point)) -> Self {
        Self { middle: a.midpoint(b), along: (b - a).normalize(), length: a.distance(b) }
    }

    pub fn around(outline: &[Point]) -> Vec<Self> {
        ring::edges(outline).map(Self::new).collect()
    }

    /// For a box: its front, right, back and left.
    pub fn of(part: &Part) -> Vec<Self> {
        Self::around(&part.outline(0.0))
    }

    pub fn outward(self) -> Point {
        -self.along.perp()
    }

    pub fn spot(self, right: f64, out: f64) -> Point {
        self.middle + self.along * right + self.outward() * out
    }

    pub fn at(self, point: Point, out: f64) -> DVec3 {
        self.spot(point.x, out).extend(point.y)
    }

    pub fn moved(self, right: f64, out: f64) -> Self {
        Self { middle: self.spot(right, out), ..self }
    }

    /// The face that looks the other way, this far behind it.
    pub fn opposite(self, depth: f64) -> Self {
        Self { along: -self.along, ..self.moved(0.0, -depth) }
    }

    /// From each of three doors in it to the next.
    pub fn third(self) -> f64 {
        (self.length - 1.4) / 3.0
    }

    /// The middles of an odd number of equal bays, about `spacing` wide, and their width.
    pub fn bays(self, spacing: f64) -> (Vec<f64>, f64) {
        let each_side = ((self.length / spacing - 1.0) / 2.0).round().max(0.0) as i32;
        let width = self.length / f64::from(2 * each_side + 1);
        ((-each_side..=each_side).map(|bay| f64::from(bay) * width).collect(), width)
    }

    /// Where two of those bays meet.
    pub fn bay_lines(self, spacing: f64) -> Vec<f64> {
        let (middles, width) = self.bays(spacing);
        middles.into_iter().skip(1).map(|middle| middle - width / 2.0).collect()
    }
}

/// An anticlockwise rectangle.
pub fn rectangle([left, right]: [f64; 2], [bottom, top]: [f64; 2]) -> Vec<Point> {
    Bounds::of(&[Point::new(left, bottom), Point::new(right, top)]).corners()
}

pub fn either_side(middle: f64, half: f64) -> [f64; 2] {
    [middle - half, middle + half]
}
