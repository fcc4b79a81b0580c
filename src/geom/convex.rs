//! Convex, anticlockwise rings. Clipping these needs no general boolean, so it is fast.

use super::{Point, ring};

/// The part of `shape` to the left of the line through `origin` along `direction`.
pub fn clip(shape: &[Point], origin: Point, direction: Point) -> Vec<Point> {
    keep_positive(shape, |point| direction.perp_dot(point - origin))
}

/// The part of `shape` where the linear function `value` is not negative.
pub fn keep_positive(shape: &[Point], value: impl Fn(Point) -> f64) -> Vec<Point> {
    let mut kept = Vec::with_capacity(shape.len() + 2);
    keep_into(shape, value, &mut kept);
    kept
}

fn keep_into(shape: &[Point], value: impl Fn(Point) -> f64, kept: &mut Vec<Point>) {
    kept.clear();
    let mut at_a = shape.first().map_or(0.0, |&first| value(first));
    for (a, b) in ring::edges(shape) {
        let at_b = value(b);
        if at_a >= 0.0 {
            kept.push(a);
        }
        if at_a * at_b < 0.0 {
            kept.push(a.lerp(b, at_a / (at_a - at_b)));
        }
        at_a = at_b;
    }
    kept.truncate(if kept.len() < 3 { 0 } else { kept.len() });
}

/// Moves each edge inwards by its own distance. Empty if nothing is left.
pub fn inset_by(shape: &[Point], distance: impl Fn(Point, Point) -> f64) -> Vec<Point> {
    inset_into(shape, shape, distance)
}

/// The part of `shape` within the edges of `frame`, once each has moved inwards.
fn inset_into(shape: &[Point], frame: &[Point], distance: impl Fn(Point, Point) -> f64) -> Vec<Point> {
    let [mut rest, mut spare] = [(); 2].map(|()| Vec::with_capacity(shape.len() + 2));
    rest.extend(shape);
    for (a, b, direction) in ring::edges(frame).filter_map(|(a, b)| Some((a, b, (b - a).try_normalize()?))) {
        let origin = a + direction.perp() * distance(a, b);
        keep_into(&rest, |point| direction.perp_dot(point - origin), &mut spare);
        std::mem::swap(&mut rest, &mut spare);
    }
    rest
}

pub fn inset(shape: &[Point], distance: f64) -> Vec<Point> {
    inset_by(shape, |_, _| distance)
}

/// Whether anything is left of an inset. Most shapes have room around their middle, which needs no clipping to see.
pub fn has_room(shape: &[Point], distance: f64) -> bool {
    let middle = shape.iter().sum::<Point>() / shape.len() as f64;
    let is_clear = |(a, b): (Point, Point)| (b - a).perp_dot(middle - a) > (distance + 0.01) * a.distance(b);
    !shape.is_empty() && ring::edges(shape).all(is_clear) || !inset(shape, distance).is_empty()
}

/// The part of `shape` that lies in `other`.
pub fn common(shape: &[Point], other: &[Point]) -> Vec<Point> {
    inset_into(shape, other, |_, _| 0.0)
}

/// For each edge, a point and a unit direction that have the whole shape on their left. Rounding can
/// tilt a short edge, so its own line will not do.
pub fn supports(shape: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    ring::edges(shape).filter_map(|(a, b)| {
        let side = (b - a).try_normalize()?;
        let (_, rightmost) = shape.iter().map(|&it| (side.perp_dot(it - a), it)).min_by(|p, q| p.0.total_cmp(&q.0))?;
        Some((rightmost, side))
    })
}

/// Whether two shapes, or a shape and a segment, overlap by more than `slack`.
pub fn overlap(ours: &[Point], theirs: &[Point], slack: f64) -> bool {
    let parts = |shape: &[Point], other: &[Point]| {
        supports(shape).any(|(origin, side)| other.iter().all(|&point| side.perp_dot(point - origin) < slack))
    };
    !parts(ours, theirs) && !parts(theirs, ours)
}

pub fn is_convex(shape: &[Point]) -> bool {
    let at = |i: usize| shape[i % shape.len()];
    (0..shape.len()).all(|i| (at(i + 1) - at(i)).perp_dot(at(i + 2) - at(i + 1)) >= 0.0)
}

/// Drops each vertex that is closer than `least` to the one before it. The shape can only shrink.
pub fn without_short_edges(shape: &[Point], least: f64) -> Vec<Point> {
    let mut kept = shape.to_vec();
    kept.dedup_by(|next, last| next.distance(*last) < least);
    while kept.len() > 1 && kept[0].distance(kept[kept.len() - 1]) < least {
        kept.pop();
    }
    if kept.len() < 3 { Vec::new() } else { kept }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_inset_shrinks_to_nothing() {
        let shape = ring::rectangle(Point::ZERO, Point::new(10.0, 4.0), Point::X);
        assert_eq!(ring::signed_area(&inset(&shape, 1.0)), 16.0);
        assert!(inset(&shape, 2.1).is_empty());
    }

    #[test]
    fn touching_is_not_overlapping() {
        let square = |x: f64| ring::rectangle(Point::new(x, 0.0), Point::splat(2.0), Point::X);
        assert!(!overlap(&square(0.0), &square(2.0), 0.001));
        assert!(overlap(&square(0.0), &square(1.9), 0.001));
    }
}
