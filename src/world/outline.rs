//! The room that a vehicle or a person takes up.

use crate::geom::{Point, line};
use crate::traffic::{Person, Vehicle};
use glam::DVec3;

/// An upright box with rounded corners.
#[derive(Debug, Clone, Copy)]
pub struct Outline {
    /// In the middle of its floor.
    pub foot: DVec3,
    heading: Point,
    /// Half its length and width, less the radius.
    core: Point,
    radius: f64,
    pub height: f64,
}

impl Outline {
    pub fn of_vehicle(vehicle: &Vehicle) -> Self {
        const CORNER_RADIUS_M: f64 = 0.2;
        let core = (vehicle.size.truncate() / 2.0 - CORNER_RADIUS_M).max(Point::ZERO);
        Self { foot: vehicle.position, heading: vehicle.heading, core, radius: CORNER_RADIUS_M, height: vehicle.size.z }
    }

    /// It is round, so that a walker slides past.
    pub fn of_person(person: &Person) -> Self {
        let radius = person.outline().y / 2.0;
        Self { foot: person.position, heading: person.heading, core: Point::ZERO, radius, height: person.stature }
    }

    /// From its middle to its farthest corner.
    pub fn reach(&self) -> f64 {
        self.core.length() + self.radius
    }

    /// Whether it shares any of the heights from `bottom` to `top`.
    pub fn spans(&self, bottom: f64, top: f64) -> bool {
        bottom < self.foot.z + self.height && top > self.foot.z
    }

    /// How far a point is outside it, which is negative inside, and the unit direction away from it.
    pub fn clearance(&self, point: Point) -> (f64, Point) {
        let offset = point - self.foot.truncate();
        let own = Point::new(offset.dot(self.heading), offset.dot(self.heading.perp()));
        let beyond = own.abs() - self.core;
        let (distance, away) = if beyond.max_element() > 0.0 {
            let beyond = beyond.max(Point::ZERO);
            (beyond.length(), beyond.normalize_or(Point::X))
        } else {
            (beyond.max_element(), Point::AXES[beyond.max_position()])
        };
        (distance - self.radius, self.heading.rotate(away * own.signum()))
    }

    /// The same distance, for the nearest point of a segment.
    pub fn gap_to_segment(&self, [a, b]: [Point; 2]) -> f64 {
        // Two convex shapes come nearest at a corner of one. The middle stands in where the segment cuts right through.
        let marks = self.corners().into_iter().chain([self.foot.truncate()]);
        let points = marks.map(|mark| line::closest_on_segment(a, b, mark)).chain([a, b]);
        points.map(|point| self.clearance(point).0).fold(f64::INFINITY, f64::min)
    }

    pub fn gap_to(&self, other: &Self) -> f64 {
        let one_way = |from: &Self, to: &Self| {
            let gaps = from.corners().map(|corner| to.clearance(corner).0 - from.radius);
            gaps.into_iter().fold(f64::INFINITY, f64::min)
        };
        one_way(self, other).min(one_way(other, self))
    }

    fn corners(&self) -> [Point; 4] {
        [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)]
            .map(|side| self.foot.truncate() + self.heading.rotate(self.core * Point::from(side)))
    }
}
