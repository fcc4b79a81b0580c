//! Plane geometry in metres, with x east and y north.
//!
//! Results are the same on every system: trigonometry goes through `libm`, and polygon booleans run on
//! whole millimetres.

pub(crate) mod boolean;
mod bounds;
mod box_tree;
pub(crate) mod contour;
pub(crate) mod convex;
mod curve;
mod groups;
mod hull_tree;
mod index;
pub(crate) mod line;
mod polygon;
mod projection;
pub(crate) mod ring;
pub(crate) mod skeleton;
mod warp;

pub use bounds::{Bounds, Bounds3};
pub(crate) use box_tree::{BoxTree, shortest_line};
pub(crate) use curve::{Curve, Pose};
pub(crate) use groups::{Groups, strongly_connected_parts};
pub(crate) use index::SpatialIndex;
pub use polygon::Polygon;
pub(crate) use projection::{ECCENTRICITY_SQUARED, EQUATOR_RADIUS_M, LocalProjection};
pub(crate) use warp::Warp;

/// East and north, in metres.
pub type Point = glam::DVec2;

/// No city or map reaches farther from the origin, east or north.
pub(crate) const WORLD_REACH_M: f64 = 100_000.0;

/// Rounds to the plan's resolution of one millimetre.
pub(crate) fn snap(point: Point) -> Point {
    Point::new(snap_length(point.x), snap_length(point.y))
}

pub(crate) fn snap_length(metres: f64) -> f64 {
    // Adding zero turns −0 into 0.
    (metres * 1000.0).round() / 1000.0 + 0.0
}

/// The unit vector at `radians` anticlockwise from east.
pub(crate) fn heading(radians: f64) -> Point {
    Point::new(libm::cos(radians), libm::sin(radians))
}

/// Radians anticlockwise from east, from −π to π.
pub(crate) fn angle_of(direction: Point) -> f64 {
    libm::atan2(direction.y, direction.x)
}

/// Radians from one direction to the next: positive for a left turn.
pub(crate) fn turn(from: Point, to: Point) -> f64 {
    libm::atan2(from.perp_dot(to), from.dot(to))
}

/// Eases from 0 at `from` to 1 at `to`.
pub(crate) fn smoothstep(from: f64, to: f64, value: f64) -> f64 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// Every pair of an east and a north, row by row.
pub(crate) fn lattice<'a>(easts: &'a [f64], norths: &'a [f64]) -> impl Iterator<Item = Point> + 'a {
    norths.iter().flat_map(move |&north| easts.iter().map(move |&east| Point::new(east, north)))
}
