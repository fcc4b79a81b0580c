//! Rectangles at any angle, and where they meet as one slides.

use crate::geom::{Bounds, Point};
use crate::roads::LEVELS_APART_M;

/// The least and the most that something's underside is above the ground, in metres.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Level([f32; 2]);

impl Level {
    pub const GROUND: Self = Self([0.0; 2]);
    pub const EVERY: Self = Self([f32::MIN, f32::MAX]);

    pub fn of(lifts: impl IntoIterator<Item = f64>) -> Self {
        let levels = lifts.into_iter().map(|lift| Self([lift as f32; 2]));
        levels.reduce(Self::with).unwrap_or(Self::GROUND)
    }

    pub fn with(self, other: Self) -> Self {
        Self([self.0[0].min(other.0[0]), self.0[1].max(other.0[1])])
    }

    /// Whether neither passes over the other.
    pub fn meets(self, other: Self) -> bool {
        self.0[0] - other.0[1] < LEVELS_APART_M as f32 && other.0[0] - self.0[1] < LEVELS_APART_M as f32
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Footprint {
    pub centre: Point,
    /// The unit direction of its length.
    pub heading: Point,
    /// Half its length and half its width.
    pub half: Point,
    pub level: Level,
}

impl Footprint {
    /// All the ground within `radius` of a line, with square ends.
    pub fn around([a, b]: [Point; 2], radius: f64) -> Self {
        let half = Point::new(a.distance(b) / 2.0, 0.0) + radius;
        Self { centre: a.midpoint(b), heading: (b - a).normalize_or(Point::X), half, level: Level::GROUND }
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { half: self.half + margin, ..self }
    }

    pub fn bounds(&self) -> Bounds {
        let reach = self.heading.abs() * self.half.x + self.heading.perp().abs() * self.half.y;
        Bounds { min: self.centre - reach, max: self.centre + reach }
    }

    /// The separating axes, each with how far apart the two centres must be along it.
    fn axes(&self, other: &Self) -> [(Point, f64); 4] {
        let (cosine, sine) = (self.heading.dot(other.heading).abs(), self.heading.perp_dot(other.heading).abs());
        let (along, across) = (Point::new(cosine, sine), Point::new(sine, cosine));
        [
            (self.heading.perp(), self.half.y + other.half.dot(across)),
            (self.heading, self.half.x + other.half.dot(along)),
            (other.heading.perp(), other.half.y + self.half.dot(across)),
            (other.heading, other.half.x + self.half.dot(along)),
        ]
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        let apart = other.centre - self.centre;
        self.level.meets(other.level) && self.axes(other).iter().all(|&(axis, reach)| apart.dot(axis).abs() < reach)
    }

    /// How far it has slid along its heading, within `travel`, when it first and last overlaps another.
    pub fn contact(&self, travel: [f64; 2], other: &Self) -> Option<[f64; 2]> {
        if !self.level.meets(other.level) {
            return None;
        }
        let (apart, [mut first, mut last]) = (other.centre - self.centre, travel);
        for (axis, reach) in self.axes(other) {
            let (offset, rate) = (apart.dot(axis), self.heading.dot(axis));
            if rate.abs() > 1e-9 {
                let [a, b] = [(offset - reach) / rate, (offset + reach) / rate];
                (first, last) = (first.max(a.min(b)), last.min(a.max(b)));
            } else if offset.abs() >= reach {
                return None;
            }
            if first > last {
                return None;
            }
        }
        Some([first, last])
    }
}

/// A footprint that slides straight ahead, over part of some line.
#[derive(Debug, Clone, Copy)]
pub(super) struct Slide {
    /// Half way.
    pub footprint: Footprint,
    /// Where along the line its centre starts and ends.
    pub span: [f64; 2],
}

impl Slide {
    /// All that it covers.
    pub fn swept(&self) -> Footprint {
        Footprint { half: self.footprint.half + Point::X * (self.span[1] - self.span[0]) / 2.0, ..self.footprint }
    }

    /// Where along the line, of the part `within`, it first and last overlaps something.
    pub fn contact(&self, within: [f64; 2], other: &Footprint) -> Option<[f64; 2]> {
        let middle = self.span[0].midpoint(self.span[1]);
        let travel = [self.span[0].max(within[0]) - middle, self.span[1].min(within[1]) - middle];
        self.footprint.contact(travel, other).map(|ends| ends.map(|end| end + middle))
    }
}

pub(super) const ANYWHERE: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];

/// The least span that holds both.
pub(super) fn hull(a: [f64; 2], b: [f64; 2]) -> [f64; 2] {
    [a[0].min(b[0]), a[1].max(b[1])]
}

/// In order, with those that are under `gap` apart made one.
pub(super) fn merged(mut spans: Vec<[f64; 2]>, gap: f64) -> Vec<[f64; 2]> {
    spans.sort_by(|a, b| a[0].total_cmp(&b[0]));
    spans.dedup_by(|next, last| {
        let is_joined = next[0] - last[1] < gap;
        *last = if is_joined { hull(*last, *next) } else { *last };
        is_joined
    });
    spans
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::heading;

    #[test]
    fn contact_is_where_a_sliding_footprint_overlaps() {
        let car =
            Footprint { centre: Point::ZERO, heading: heading(0.3), half: Point::new(2.0, 1.0), level: Level::GROUND };
        let wall = Footprint::around([Point::new(9.0, 3.5), Point::new(12.0, 9.0)], 0.2);
        let [first, last] = car.contact(ANYWHERE, &wall).unwrap();
        let overlaps = |slid: f64| Footprint { centre: car.heading * slid, ..car }.overlaps(&wall);
        assert!(!overlaps(first - 0.01) && overlaps(first + 0.01) && overlaps(last - 0.01) && !overlaps(last + 0.01));
        assert_eq!(car.contact([0.0, first - 0.01], &wall), None);
    }
}
