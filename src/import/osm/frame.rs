//! Where a map lies: its projection, and how far around its area things are kept.

use super::coverage::metres_a_degree;
use super::element::unwrapped;
use super::selection::Windows;
use crate::geom::{Bounds, LocalProjection, Point, line, ring, snap};

/// What touches the area and this margin is kept.
const NEAR_M: f64 = 100.0;
/// Coasts are kept, and whatever is kept is cut off, this far from the area.
const WIDE_M: f64 = 2000.0;
/// Places are pulled in to this distance, where the projection and the plan's integers still hold.
const FARTHEST_M: f64 = 400_000.0;

pub(super) struct Frame {
    origin: Point,
    projection: LocalProjection,
    /// [`FARTHEST_M`] in degrees.
    reach: Point,
    /// These three are in metres.
    pub area: Bounds,
    pub near: Bounds,
    pub wide: Bounds,
}

impl Frame {
    pub fn new(origin: Point, outline: &[Point]) -> Self {
        let (area, reach) = (Bounds::of(outline), FARTHEST_M / metres_a_degree(origin.y));
        let projection = LocalProjection::about(origin);
        Self { origin, projection, reach, area, near: area.grown(NEAR_M), wide: area.grown(WIDE_M) }
    }

    pub fn project(&self, place: Point) -> Point {
        let place = unwrapped(place, self.origin.x).clamp(self.origin - self.reach, self.origin + self.reach);
        snap(self.projection.project(place))
    }

    pub fn windows(&self) -> Windows {
        const STEP_M: f64 = 500.0;
        let in_degrees = |window: Bounds| {
            let border = line::densify(&ring::closed(&window.grown(1.0).corners()), STEP_M);
            Bounds::of(&border.into_iter().map(|point| self.projection.unproject(point)).collect::<Vec<_>>())
        };
        Windows { near: in_degrees(self.near), wide: in_degrees(self.wide) }
    }
}
