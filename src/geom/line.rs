//! Segments and open polylines.

use super::hull_tree::HullTree;
use super::{Point, heading, turn};

pub fn length(line: &[Point]) -> f64 {
    line.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}

/// The point `distance` along the line, and the unit direction there. Clamped to the ends.
pub fn walk(line: &[Point], distance: f64) -> (Point, Point) {
    let mut left = distance.max(0.0);
    for (i, pair) in line.windows(2).enumerate() {
        let span = pair[0].distance(pair[1]);
        if left <= span && span > 0.0 || i + 2 == line.len() {
            let direction = (pair[1] - pair[0]).normalize_or(Point::X);
            return (pair[0] + direction * left.min(span), direction);
        }
        left -= span;
    }
    (line[0], Point::X)
}

pub fn middle(line: &[Point]) -> Point {
    walk(line, length(line) / 2.0).0
}

/// The part between two distances along the line.
pub fn slice(line: &[Point], from: f64, to: f64) -> Vec<Point> {
    // A vertex this close to a cut would leave a segment with no trustworthy direction.
    const CRUMB_M: f64 = 0.05;
    let mut part = vec![walk(line, from).0];
    let mut along = 0.0;
    for pair in line.windows(2) {
        along += pair[0].distance(pair[1]);
        if along > from + CRUMB_M && along < to - CRUMB_M {
            part.push(pair[1]);
        }
    }
    part.push(walk(line, to).0);
    part
}

pub fn reversed(line: &[Point]) -> Vec<Point> {
    line.iter().rev().copied().collect()
}

#[inline]
pub fn closest_on_segment(a: Point, b: Point, point: Point) -> Point {
    let span = b - a;
    let squared = span.length_squared();
    if squared == 0.0 { a } else { a + span * ((point - a).dot(span) / squared).clamp(0.0, 1.0) }
}

/// The place on a line that is nearest to some point.
#[derive(Debug, Clone, Copy)]
pub struct Nearest {
    pub point: Point,
    pub distance: f64,
    pub along: f64,
    pub direction: Point,
}

pub fn nearest(line: &[Point], to: Point) -> Nearest {
    let mut best = Nearest { point: line[0], distance: f64::INFINITY, along: 0.0, direction: Point::X };
    let mut start = 0.0;
    for pair in line.windows(2) {
        let point = closest_on_segment(pair[0], pair[1], to);
        let distance = point.distance(to);
        if distance < best.distance {
            let direction = (pair[1] - pair[0]).normalize_or(Point::X);
            best = Nearest { point, distance, along: start + pair[0].distance(point), direction };
        }
        start += pair[0].distance(pair[1]);
    }
    best
}

/// How far along `a`–`b`, from 0 to 1, it crosses `c`–`d`. Parallel segments never cross.
pub fn crossing(a: Point, b: Point, c: Point, d: Point) -> Option<f64> {
    let denominator = (b - a).perp_dot(d - c);
    let t = (c - a).perp_dot(d - c) / denominator;
    let u = (c - a).perp_dot(b - a) / denominator;
    ((0.0..=1.0).contains(&t) && (0.0..=1.0).contains(&u)).then_some(t)
}

/// The closest pair of points, one on each segment.
pub fn closest_between(a: Point, b: Point, c: Point, d: Point) -> (Point, Point) {
    let ends = [
        (a, closest_on_segment(c, d, a)),
        (b, closest_on_segment(c, d, b)),
        (closest_on_segment(a, b, c), c),
        (closest_on_segment(a, b, d), d),
    ];
    // Rounding makes collinear segments cross anywhere, so the crossing is measured like the rest.
    let met = crossing(a, b, c, d).map(|t| (a.lerp(b, t), closest_on_segment(c, d, a.lerp(b, t))));
    let gap = |pair: &(Point, Point)| pair.0.distance_squared(pair.1);
    ends.into_iter().chain(met).min_by(|p, q| gap(p).total_cmp(&gap(q))).unwrap_or(ends[0])
}

pub fn segment_gap(a: Point, b: Point, c: Point, d: Point) -> f64 {
    let (ours, theirs) = closest_between(a, b, c, d);
    ours.distance(theirs)
}

/// Drops the vertices that lie within `tolerance` of the rest (Douglas and Peucker, 1973).
pub fn simplify(line: &[Point], tolerance: f64) -> Vec<Point> {
    // A zigzag is split one corner at a time, so measuring every vertex each time would take the square of its length.
    const LONGEST_MEASURED: usize = 2048;
    let hulls = (line.len() > LONGEST_MEASURED).then(|| HullTree::new(line, 0..line.len()));
    let mut kept = vec![line[0]];
    let mut spans = vec![(0, line.len() - 1)];
    while let Some((first, last)) = spans.pop() {
        let error = |i: usize| closest_on_segment(line[first], line[last], line[i]).distance(line[i]);
        let mut worst = (f64::NEG_INFINITY, first);
        match &hulls {
            Some(hulls) if last - first > LONGEST_MEASURED => hulls.farthest(&(first + 1..last), &error, &mut worst),
            _ => worst = (first + 1..last).map(|i| (error(i), i)).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or(worst),
        }
        if worst.0 > tolerance {
            spans.extend([(worst.1, last), (first, worst.1)]);
        } else {
            kept.push(line[last]);
        }
    }
    kept
}

/// Adds vertices until no segment is longer than `step`.
pub fn densify(line: &[Point], step: f64) -> Vec<Point> {
    let mut dense = vec![line[0]];
    for pair in line.windows(2) {
        let count = (pair[0].distance(pair[1]) / step).ceil().max(1.0);
        dense.extend((1..count as usize).map(|i| pair[0].lerp(pair[1], i as f64 / count)));
        dense.push(pair[1]);
    }
    dense
}

/// Rounds the corners by cutting each off, `passes` times over (Chaikin, 1974). The ends stay.
pub fn smooth(line: &[Point], passes: usize) -> Vec<Point> {
    (0..passes).fold(line.to_vec(), |line, _| {
        let corners = line.windows(3).flat_map(|p| [p[1].lerp(p[0], 0.25), p[1].lerp(p[2], 0.25)]);
        [line[0]].into_iter().chain(corners).chain([line[line.len() - 1]]).collect()
    })
}

/// Turns each corner into an arc of `radius`, or of less where its sides are short.
pub fn filleted(line: &[Point], radius: f64) -> Vec<Point> {
    const ARC_STEP_RADIANS: f64 = 0.45;
    filleted_by_bend(line, ARC_STEP_RADIANS, |_| radius)
}

/// The same, with a radius for each size of bend, and in steps of at most `arc_step`. Both angles are in radians.
pub fn filleted_by_bend(line: &[Point], arc_step: f64, radius: impl Fn(f64) -> f64) -> Vec<Point> {
    let mut rounded = vec![line[0]];
    for corner in line.windows(3) {
        let (before, after) = (corner[1] - corner[0], corner[2] - corner[1]);
        let bend = turn(before, after);
        let tangent = libm::tan(bend.abs() / 2.0);
        let reach = (radius(bend.abs()) * tangent).min(0.48 * before.length().min(after.length()));
        if reach < 0.3 {
            rounded.push(corner[1]);
            continue;
        }
        let start = corner[1] - before.normalize() * reach;
        let centre = start + before.normalize().perp() * bend.signum() * reach / tangent;
        let steps = (bend.abs() / arc_step).ceil();
        rounded.extend((0..=steps as usize).map(|i| centre + heading(bend * i as f64 / steps).rotate(start - centre)));
    }
    rounded.push(line[line.len() - 1]);
    rounded
}

/// The line moved `left` metres to its left, with mitred corners.
pub fn shifted(line: &[Point], left: f64) -> Vec<Point> {
    let normal = |i: usize| (line[i + 1] - line[i]).normalize_or_zero().perp();
    let shift = |i: usize| {
        let (before, after) = (normal(i.saturating_sub(1)), normal(i.min(line.len() - 2)));
        line[i] + (before + after) / (1.0 + before.dot(after)).max(0.5) * left
    };
    (0..line.len()).map(shift).collect()
}

/// The same, but rounded on the outside of each corner.
pub fn parallel(line: &[Point], left: f64) -> Vec<Point> {
    const ARC_STEP_RADIANS: f64 = 0.4;
    let mitred = shifted(line, left);
    let mut points = vec![mitred[0]];
    for (corner, &mitre) in line.windows(3).zip(&mitred[1..]) {
        let before = (corner[1] - corner[0]).normalize_or_zero();
        let bend = turn(before, corner[2] - corner[1]);
        let steps = (bend.abs() / ARC_STEP_RADIANS).ceil();
        if bend * left > 0.0 || steps < 2.0 {
            points.push(mitre);
        } else {
            let spoke = |i: usize| heading(bend * i as f64 / steps).rotate(before.perp() * left);
            points.extend((0..=steps as usize).map(|i| corner[1] + spoke(i)));
        }
    }
    points.push(mitred[mitred.len() - 1]);
    points
}

/// Convex, anticlockwise pieces that together cover a strip along the line, with square ends.
pub fn ribbon(line: &[Point], left: f64, right: f64) -> Vec<Vec<Point>> {
    const ARC_STEP_RADIANS: f64 = 0.3;
    let mut pieces = Vec::new();
    for pair in line.windows(2) {
        let (a, b) = (pair[0], pair[1]);
        let normal = (b - a).normalize_or_zero().perp();
        // `a` and `b` are vertices too, so that the fans below meet this piece exactly.
        pieces.push(vec![a, a - normal * right, b - normal * right, b, b + normal * left, a + normal * left]);
    }
    for corner in line.windows(3) {
        let (before, after) =
            ((corner[1] - corner[0]).normalize_or_zero(), (corner[2] - corner[1]).normalize_or_zero());
        let bend = turn(before, after);
        let (first, last) = if bend > 0.0 {
            (-before.perp() * right, -after.perp() * right)
        } else {
            (after.perp() * left, before.perp() * left)
        };
        let steps = (bend.abs() / ARC_STEP_RADIANS).ceil();
        let arc = (1..steps as usize).map(|i| heading(bend.abs() * i as f64 / steps).rotate(first));
        pieces.push([Point::ZERO, first].into_iter().chain(arc).chain([last]).map(|p| corner[1] + p).collect());
    }
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    const ELL: [Point; 3] = [Point::ZERO, Point::new(10.0, 0.0), Point::new(10.0, 10.0)];

    #[test]
    fn a_slice_keeps_the_corners_between_its_cuts() {
        assert_eq!(slice(&ELL, 5.0, 12.0), [Point::new(5.0, 0.0), ELL[1], Point::new(10.0, 2.0)]);
    }

    #[test]
    fn simplifying_undoes_densifying() {
        assert_eq!(densify(&ELL, 3.0).len(), 9);
        assert_eq!(simplify(&densify(&ELL, 3.0), 0.001), ELL);
    }

    #[test]
    fn a_long_zigzag_is_simplified_to_its_corners() {
        for axis in [Point::X, heading(0.4)] {
            let corners: Vec<Point> =
                (0..3000).map(|i| axis.rotate(Point::new(f64::from(i) * 20.0, f64::from(i % 2) * 90.0))).collect();
            assert_eq!(simplify(&densify(&corners, 15.0), 0.1), corners);
        }
    }

    #[test]
    fn collinear_segments_that_lie_apart_have_a_gap() {
        let along = |metres: f64| heading(0.3) * metres;
        assert!((segment_gap(along(0.0), along(10.0), along(14.0), along(30.0)) - 4.0).abs() < 1e-9);
    }
}
