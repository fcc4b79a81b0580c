//! Places to put things.

use crate::geom::{Point, heading};

/// A place on the floor, and the way that something there faces. A piece has the middle of its back on its spot.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Spot {
    pub at: Point,
    pub facing: Point,
}

impl Spot {
    /// Of something whose middle is at `middle`.
    pub fn centred(middle: Point, facing: Point, depth: f64) -> Self {
        Self { at: middle - facing * depth / 2.0, facing }
    }

    pub fn right(self) -> Point {
        -self.facing.perp()
    }

    pub fn moved(self, right: f64, ahead: f64) -> Self {
        Self { at: self.at + self.right() * right + self.facing * ahead, ..self }
    }

    /// Anticlockwise.
    pub fn turned(self, degrees: f64) -> Self {
        Self { facing: heading(degrees.to_radians()).rotate(self.facing), ..self }
    }

    pub fn reversed(self) -> Self {
        Self { facing: -self.facing, ..self }
    }

    /// How far a point lies to its right, and ahead of it.
    pub fn offset_of(self, point: Point) -> Point {
        Point::new((point - self.at).dot(self.right()), (point - self.at).dot(self.facing))
    }
}
