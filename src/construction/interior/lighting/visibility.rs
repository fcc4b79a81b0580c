//! What a place in a room can see, in plan.

use crate::geom::{Point, Polygon, line, ring};

/// A hole that is smaller is a column, and hides nothing.
const LEAST_BLOCKER_M2: f64 = 2.5;

/// From 0 to 1, with a soft edge at each jamb.
pub fn through_doorway([a, b]: [Point; 2], from: Point, to: Point) -> f64 {
    const PENUMBRA_M: f64 = 0.4;
    let (width, along) = (a.distance(b), (b - a).normalize());
    let [before, beyond] = [from, to].map(|point| along.perp_dot(point - a));
    if before * beyond >= 0.0 {
        return 0.0;
    }
    let crossing = (from.lerp(to, before / (before - beyond)) - a).dot(along);
    (0.7 + crossing.min(width - crossing) / PENUMBRA_M).clamp(0.0, 1.0)
}

/// The point itself, or the nearest one that is just inside.
pub fn pulled_into(outline: &Polygon, point: Point) -> Point {
    const INSET_M: f64 = 0.02;
    if outline.contains(point) && !outline.has_edge_within(point, INSET_M) {
        return point;
    }
    let feet = outline.edges().map(|(a, b)| {
        let along = (b - a).normalize_or_zero() * INSET_M;
        line::closest_on_segment(a + along, b - along, point) + along.perp()
    });
    feet.min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point))).unwrap_or(point)
}

/// The walls that have some of the room behind them.
pub fn blockers(outline: &Polygon) -> Vec<(Point, Point)> {
    const RECESS_M: f64 = 0.3;
    let large = outline.rings().filter(|ring| ring::signed_area(ring).abs() > LEAST_BLOCKER_M2);
    let hides_some = |&(a, b): &(Point, Point)| {
        outline.outer.iter().any(|&corner| (b - a).perp_dot(corner - a) < -RECESS_M * a.distance(b))
    };
    large.flat_map(|ring| ring::edges(ring)).filter(hides_some).collect()
}
