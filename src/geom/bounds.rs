//! Axis-aligned boxes.

use super::Point;
use glam::{DAffine3, DVec3};

/// An axis-aligned rectangle.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bounds {
    pub min: Point,
    pub max: Point,
}

impl Bounds {
    pub(crate) const EMPTY: Self = Self { min: Point::INFINITY, max: Point::NEG_INFINITY };

    pub(crate) fn of(points: &[Point]) -> Self {
        points.iter().fold(Self::EMPTY, |bounds, &point| bounds.union(Self { min: point, max: point }))
    }

    /// In the frame whose x runs along the unit vector `axis`.
    pub(crate) fn in_frame(points: &[Point], axis: Point) -> Self {
        Self::of(&points.iter().map(|point| Point::new(point.dot(axis), point.dot(axis.perp()))).collect::<Vec<_>>())
    }

    pub(crate) fn around(centre: Point, reach: f64) -> Self {
        Self { min: centre - reach, max: centre + reach }
    }

    /// The square at `cell` in a lattice of squares with sides of `size`.
    pub(crate) fn of_cell(cell: glam::IVec2, size: f64) -> Self {
        Self { min: cell.as_dvec2() * size, max: (cell + 1).as_dvec2() * size }
    }

    /// The squares of such a lattice that this rectangle touches, row by row.
    pub(crate) fn cells(self, size: f64) -> impl Iterator<Item = glam::IVec2> {
        let (low, high) = ((self.min / size).floor().as_ivec2(), (self.max / size).floor().as_ivec2());
        (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| glam::IVec2::new(x, y)))
    }

    pub(crate) fn is_empty(self) -> bool {
        self.min.x > self.max.x
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub(crate) fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub(crate) fn meets(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    pub(crate) fn contains(self, point: Point) -> bool {
        self.min.cmple(point).all() && point.cmple(self.max).all()
    }

    /// Like `contains`, but a point between two lattice squares belongs to only one.
    pub(crate) fn owns(self, point: Point) -> bool {
        self.min.cmple(point).all() && point.cmplt(self.max).all()
    }

    pub(crate) fn centre(self) -> Point {
        (self.min + self.max) / 2.0
    }

    pub(crate) fn size(self) -> Point {
        self.max - self.min
    }

    pub(crate) fn distance_to(self, point: Point) -> f64 {
        (self.min - point).max(point - self.max).max(Point::ZERO).length()
    }

    /// Zero if they meet.
    pub(crate) fn gap(self, other: Self) -> f64 {
        (self.min - other.max).max(other.min - self.max).max(Point::ZERO).length()
    }

    /// The shares of the way from `a` to `b` between which that segment is inside (Liang and Barsky, 1984).
    pub(crate) fn span_of(self, a: Point, b: Point) -> Option<[f64; 2]> {
        let [mut enters, mut leaves] = [0.0, 1.0];
        for axis in (0..2).filter(|&axis| a[axis] != b[axis]) {
            let [low, high] = [self.min, self.max].map(|side| (side[axis] - a[axis]) / (b[axis] - a[axis]));
            (enters, leaves) = (low.min(high).max(enters), low.max(high).min(leaves));
        }
        (enters <= leaves && self.meets(Self::of(&[a, b]))).then_some([enters, leaves])
    }

    /// Anticlockwise from the south-west.
    pub(crate) fn corners(self) -> Vec<Point> {
        vec![self.min, Point::new(self.max.x, self.min.y), self.max, Point::new(self.min.x, self.max.y)]
    }
}

/// An axis-aligned box.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bounds3 {
    pub min: DVec3,
    pub max: DVec3,
}

impl Bounds3 {
    pub(crate) const EMPTY: Self = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };

    pub(crate) fn of(points: impl IntoIterator<Item = DVec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.union(Self { min: point, max: point }))
    }

    pub(crate) fn is_empty(self) -> bool {
        self.min.x > self.max.x
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub(crate) fn distance_to(self, point: DVec3) -> f64 {
        (self.min - point).max(point - self.max).max(DVec3::ZERO).length()
    }

    /// The smallest box around this one after `transform`.
    pub(crate) fn transformed(self, transform: &DAffine3) -> Self {
        if self.is_empty() {
            return self;
        }
        let centre = transform.transform_point3((self.min + self.max) / 2.0);
        let reach = transform.matrix3.abs() * ((self.max - self.min) / 2.0);
        Self { min: centre - reach, max: centre + reach }
    }
}
