//! What stops a walker indoors, and the gaps that doorways make in it.

use super::STEP_M;
use crate::geom::{Bounds, Point, ring};
use crate::shell::Doorway;
use glam::DVec3;

/// How far a passage reaches into the floors on its two sides, so that no crack opens between them.
const OVERLAP_M: f64 = 0.05;

/// An upright box. A wall is one with no thickness.
#[derive(Debug, Clone, Copy)]
pub struct Barrier {
    pub centre: Point,
    /// A unit direction.
    pub along: Point,
    pub half_size: Point,
    /// Its bottom and top, at its centre.
    pub heights: [f64; 2],
    /// Of both, along it.
    pub slope: f64,
}

impl Barrier {
    pub fn wall([a, b]: [Point; 2], heights: [f64; 2]) -> Self {
        let half_size = Point::new(a.distance(b) / 2.0, 0.0);
        Self { centre: a.midpoint(b), along: (b - a).normalize_or(Point::X), half_size, heights, slope: 0.0 }
    }

    pub fn rail([a, b]: [DVec3; 2], height: f64) -> Self {
        let (foot, ends) = (a.z.midpoint(b.z), [a.truncate(), b.truncate()]);
        let slope = (b.z - a.z) / ends[0].distance(ends[1]).max(0.01);
        Self { slope, ..Self::wall(ends, [foot, foot + height]) }
    }

    /// The box that holds an outline.
    pub fn around(outline: &[Point], heights: [f64; 2]) -> Self {
        let along = ring::main_axis(outline);
        let extent = Bounds::in_frame(outline, along);
        Self { centre: along.rotate(extent.centre()), along, half_size: extent.size() / 2.0, heights, slope: 0.0 }
    }

    pub fn too_high_to_step_on(self) -> Self {
        let [bottom, top] = self.heights;
        Self { heights: [bottom, top.max(bottom + 1.25 * STEP_M)], ..self }
    }

    pub fn bounds(&self) -> Bounds {
        let half = self.along.abs() * self.half_size.x + self.along.perp().abs() * self.half_size.y;
        Bounds::of(&[self.centre - half, self.centre + half])
    }

    /// The way from its nearest part to a point.
    #[inline]
    pub fn way_to(&self, point: Point) -> Point {
        let offset = point - self.centre;
        let local = Point::new(offset.dot(self.along), self.along.perp_dot(offset));
        self.along.rotate(local - local.max(-self.half_size).min(self.half_size))
    }

    /// Its bottom and top where it is nearest to a point.
    pub fn heights_by(&self, point: Point) -> [f64; 2] {
        let rise = self.slope * (point - self.centre).dot(self.along).clamp(-self.half_size.x, self.half_size.x);
        [self.heights[0] + rise, self.heights[1] + rise]
    }
}

/// The floor of a doorway, through its wall.
#[derive(Debug, Clone, Copy)]
pub struct Passage {
    pub doorway: Doorway,
    pub level: f64,
    /// How far it goes to the right of its doorway's middle. An outer one may go beyond its wall.
    pub reach: f64,
}

impl Passage {
    pub fn new(doorway: Doorway, level: f64) -> Self {
        Self { doorway, level, reach: doorway.depth / 2.0 }
    }

    pub fn middle(&self) -> Point {
        self.doorway.ends[0].midpoint(self.doorway.ends[1])
    }

    /// So far out from the middle of its outer mouth.
    pub fn beyond(&self, distance: f64) -> Point {
        self.middle() - self.doorway.inward() * (self.reach + distance)
    }

    /// The ends of its two mouths, the inner first.
    pub fn mouths(&self) -> [[Point; 2]; 2] {
        [self.doorway.depth / 2.0, -self.reach]
            .map(|left| self.doorway.ends.map(|end| end + self.doorway.inward() * left))
    }

    pub fn outline(&self) -> Vec<Point> {
        let ([inner, outer], overlap) = (self.mouths(), self.doorway.inward() * OVERLAP_M);
        vec![outer[0] - overlap, outer[1] - overlap, inner[1] + overlap, inner[0] + overlap]
    }

    pub fn heights(&self) -> [f64; 2] {
        [self.level, self.level + self.doorway.height]
    }

    /// The shares of the way along a wall between which it passes through.
    pub fn span_of(&self, wall: [Point; 2]) -> Option<[f64; 2]> {
        const JAMB_M: f64 = 0.002;
        let ([first, second], inward) = (self.doorway.ends, self.doorway.inward());
        let [a, b] = wall.map(|end| Point::new((end - first).perp_dot(inward), (end - first).dot(inward)));
        let min = Point::new(JAMB_M, -self.reach - OVERLAP_M);
        let max = Point::new(first.distance(second) - JAMB_M, self.doorway.depth / 2.0 + OVERLAP_M);
        Bounds::of(&[min, max]).span_of(a, b)
    }
}

/// The parts of a wall that no passage goes through.
pub fn between<'a>(wall: [Point; 2], passages: impl IntoIterator<Item = &'a Passage>) -> Vec<[Point; 2]> {
    let mut gaps: Vec<[f64; 2]> = passages.into_iter().filter_map(|passage| passage.span_of(wall)).collect();
    gaps.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let (mut parts, mut from) = (Vec::new(), 0.0);
    for [start, end] in gaps.into_iter().chain([[1.0; 2]]) {
        if start > from {
            parts.push([from, start].map(|share| wall[0].lerp(wall[1], share)));
        }
        from = end.max(from);
    }
    parts
}
