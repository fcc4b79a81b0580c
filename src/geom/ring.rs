//! Closed outlines. The first vertex is not repeated at the end.

use super::{Bounds, Point, heading, line, snap};
use std::f64::consts::TAU;

pub fn edges(ring: &[Point]) -> impl Iterator<Item = (Point, Point)> + Clone + '_ {
    (0..ring.len()).map(|i| (ring[i], ring[if i + 1 == ring.len() { 0 } else { i + 1 }]))
}

/// The ring as a polyline that returns to its start.
pub fn closed(ring: &[Point]) -> Vec<Point> {
    ring.iter().chain(ring.first()).copied().collect()
}

/// Positive for an anticlockwise ring.
pub fn signed_area(ring: &[Point]) -> f64 {
    edges(ring).map(|(a, b)| (a - ring[0]).perp_dot(b - ring[0])).sum::<f64>() / 2.0
}

pub fn perimeter(ring: &[Point]) -> f64 {
    edges(ring).map(|(a, b)| a.distance(b)).sum()
}

pub fn centroid(ring: &[Point]) -> Point {
    let moment: Point =
        edges(ring).map(|(a, b)| (a - ring[0], b - ring[0])).map(|(a, b)| (a + b) * a.perp_dot(b)).sum();
    let offset = moment / (6.0 * signed_area(ring));
    if offset.is_finite() { ring[0] + offset } else { ring[0] }
}

pub fn contains(ring: &[Point], point: Point) -> bool {
    encloses(edges(ring), point)
}

/// Whether a ray going east from the point crosses an odd number of the edges.
pub fn encloses(edges: impl Iterator<Item = (Point, Point)>, point: Point) -> bool {
    let passes_east = |&(a, b): &(Point, Point)| {
        (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    edges.filter(passes_east).count() % 2 == 1
}

/// The point of the outline that is nearest to `point`.
pub fn closest(ring: &[Point], point: Point) -> Point {
    crate::cancel::checkpoint();
    let candidates =
        edges(ring).map(|(a, b)| line::closest_on_segment(a, b, point)).map(|it| (it.distance_squared(point), it));
    candidates.fold((f64::INFINITY, point), |best, other| if other.0 < best.0 { other } else { best }).1
}

/// The distance to the outline: negative inside.
pub fn signed_distance(ring: &[Point], point: Point) -> f64 {
    closest(ring, point).distance(point) * if contains(ring, point) { -1.0 } else { 1.0 }
}

/// How far a ray travels before it meets the outline, if that is within `reach`.
pub fn ray(ring: &[Point], from: Point, direction: Point, reach: f64) -> Option<f64> {
    let hits = edges(ring).filter_map(|(a, b)| line::crossing(from, from + direction * reach, a, b));
    hits.min_by(f64::total_cmp).map(|t| t * reach)
}

pub fn circle(centre: Point, radius: f64, sides: usize) -> Vec<Point> {
    (0..sides).map(|i| centre + heading(TAU * i as f64 / sides as f64) * radius).collect()
}

/// A rectangle whose first side runs along the unit vector `axis`.
pub fn rectangle(centre: Point, size: Point, axis: Point) -> Vec<Point> {
    let corner = |(x, y): (f64, f64)| centre + axis.rotate(Point::new(x, y) * size);
    [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(corner).to_vec()
}

/// Each edge moved outwards by its own distance.
pub fn pushed_out(ring: &[Point], distances: &[f64]) -> Vec<Point> {
    let directions: Vec<Point> = edges(ring).map(|(a, b)| (b - a).normalize_or_zero()).collect();
    let corner = |i: usize| {
        let before = (i + ring.len() - 1) % ring.len();
        match directions[before].perp_dot(directions[i]) {
            sine if sine.abs() < 0.3 => ring[i] - directions[i].perp() * distances[i].min(distances[before]),
            sine => ring[i] + (directions[before] * distances[i] - directions[i] * distances[before]) / sine,
        }
    };
    (0..ring.len()).map(corner).collect()
}

/// The unit direction of the longest edge; the first of those that are equally long.
pub fn main_axis(ring: &[Point]) -> Point {
    let spans = edges(ring).map(|(a, b)| b - a);
    spans
        .fold(Point::ZERO, |best, span| if span.length() > best.length() + 0.01 { span } else { best })
        .normalize_or(Point::X)
}

/// One form for every way to write an outline: on millimetres, anticlockwise, from its westmost
/// vertex, with no repeats.
pub fn normalised(points: &[Point]) -> Vec<Point> {
    let mut ring: Vec<Point> = points.iter().copied().map(snap).collect();
    ring.dedup();
    if ring.len() > 1 && ring.first() == ring.last() {
        ring.pop();
    }
    if signed_area(&ring) < 0.0 {
        ring.reverse();
    }
    let first = (0..ring.len()).min_by(|&a, &b| ring[a].x.total_cmp(&ring[b].x).then(ring[a].y.total_cmp(&ring[b].y)));
    ring.rotate_left(first.unwrap_or(0));
    ring
}

/// Drops the vertices that lie within `tolerance` of the rest. A ring too thin for that stays as it is.
pub fn simplify(ring: &[Point], tolerance: f64) -> Vec<Point> {
    // The vertex farthest from another is a true corner, so it is a safe one to keep.
    let far = (0..ring.len()).max_by(|&a, &b| ring[a].distance(ring[0]).total_cmp(&ring[b].distance(ring[0])));
    let mut turned = ring.to_vec();
    turned.rotate_left(far.unwrap_or(0));
    let mut simple = line::simplify(&closed(&turned), tolerance);
    simple.pop();
    if simple.len() < 3 { turned } else { simple }
}

/// A ring that is the same within `window`, with few of the vertices that lie outside it.
pub fn abridged(ring: &[Point], window: Bounds) -> Vec<Point> {
    let sides = |point: Point| point.cmplt(window.min).bitmask() | point.cmpgt(window.max).bitmask() << 2;
    let mut kept: Vec<Point> = Vec::new();
    for &next in ring {
        // Cutting off a corner that lies wholly beyond one side of the window changes nothing inside.
        while let [.., a, b] = kept[..]
            && sides(a) & sides(b) & sides(next) != 0
        {
            kept.pop();
        }
        kept.push(next);
    }
    kept
}

/// A place where the outline crosses or touches itself.
pub fn self_crossing(ring: &[Point]) -> Option<Point> {
    const TOUCH_M: f64 = 0.0005;
    let sides: Vec<[Point; 2]> = edges(ring).map(|(a, b)| [a, b]).collect();
    let cell_size = (perimeter(ring) / sides.len() as f64).max(1.0);
    let index = super::SpatialIndex::of_lines(cell_size, sides.iter().map(|side| &side[..]));
    sides.iter().enumerate().find_map(|(i, &[a, b])| {
        index.near_line(&[a, b], TOUCH_M).into_iter().filter(|&j| j != i).find_map(|j| {
            let [c, d] = sides[j];
            // Neighbours share a corner, and cross only by doubling back.
            let (ours, theirs) = match ((i + 1) % sides.len() == j, (j + 1) % sides.len() == i) {
                (true, _) => (a, line::closest_on_segment(c, d, a)),
                (_, true) => (b, line::closest_on_segment(c, d, b)),
                _ => line::closest_between(a, b, c, d),
            };
            (ours.distance(theirs) < TOUCH_M).then_some(ours)
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn points(pairs: &[(f64, f64)]) -> Vec<Point> {
        pairs.iter().copied().map(Point::from).collect()
    }

    #[test]
    fn winding_start_and_closure_do_not_matter() {
        let clockwise = points(&[(4.0, 4.0), (4.0, 0.0), (4.0, 0.0), (0.0, 0.0), (4.0, 4.0)]);
        assert_eq!(normalised(&clockwise), points(&[(0.0, 0.0), (4.0, 0.0), (4.0, 4.0)]));
    }

    #[test]
    fn a_bow_tie_and_a_spike_cross_themselves() {
        let bow_tie = points(&[(0.0, 0.0), (4.0, 4.0), (4.0, 0.0), (0.0, 4.0)]);
        assert_eq!(self_crossing(&bow_tie), Some(Point::splat(2.0)));
        assert!(self_crossing(&points(&[(0.0, 0.0), (9.0, 0.0), (4.0, 0.0), (4.0, 4.0)])).is_some());
        assert_eq!(self_crossing(&circle(Point::ZERO, 50.0, 40)), None);
    }
}
