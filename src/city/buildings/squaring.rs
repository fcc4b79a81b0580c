//! The largest near-square footprint within a lot. What a wedge has left over is its yard.

use crate::geom::{Bounds, Point, Polygon, ring, turn};

/// As run over depth: a side wall may lean this far from square, which is about 15 degrees.
const MOST_LEAN: f64 = 0.27;
const NARROWEST_M: f64 = 4.2;
const SHALLOWEST_M: f64 = 5.5;
/// Standing back from the street costs this share of the area for each metre.
const SETBACK_COST: f64 = 0.12;

/// A four-sided part of a convex shape, whose front and back are square to `facing`, and no larger than `most`.
pub fn squared(shape: &[Point], facing: Point, most: Point) -> Option<Vec<Point>> {
    let (along, origin) = (facing.perp(), *shape.first()?);
    let local: Vec<Point> =
        shape.iter().map(|&it| Point::new((it - origin).dot(along), (origin - it).dot(facing))).collect();
    let Bounds { min, max } = Bounds::of(&local);
    let candidate = |setback: f64, share: f64| {
        let front = min.y + setback;
        let depth = share * most.y.min(max.y - 0.01 - front);
        let ([left, right], [back_left, back_right]) = (chord(&local, front)?, chord(&local, front + depth)?);
        let side = |a: f64, b: f64, inner: fn(f64, f64) -> f64| {
            if (a - b).abs() <= MOST_LEAN * depth { [a, b] } else { [inner(a, b); 2] }
        };
        let (mut lefts, mut rights) = (side(left, back_left, f64::max), side(right, back_right, f64::min));
        let spare = (rights[0].min(rights[1]) - lefts[0].max(lefts[1]) - most.x) / 2.0;
        if spare > 0.0 {
            (lefts, rights) = ([lefts[0].max(lefts[1]) + spare; 2], [rights[0].min(rights[1]) - spare; 2]);
        }
        let [narrowest, widest] = [f64::min, f64::max].map(|pick| pick(rights[0] - lefts[0], rights[1] - lefts[1]));
        let is_sound = depth >= SHALLOWEST_M && narrowest >= NARROWEST_M.max(0.55 * widest).max(0.28 * depth);
        let corners = [(lefts[0], front), (rights[0], front), (rights[1], front + depth), (lefts[1], front + depth)];
        is_sound.then_some(((narrowest + widest) * depth / (1.0 + SETBACK_COST * setback), corners))
    };
    let trials = [0.005, 0.25, 0.7, 1.5, 3.0, 6.0]
        .into_iter()
        .flat_map(|setback| [1.0, 0.8, 0.62, 0.45, 0.3].map(|share| (setback, share)));
    // Most lots are near-square already, and the first trial fills them.
    let full = 2.0 * (max.x - min.x).min(most.x) * (max.y - min.y).min(most.y);
    let first = candidate(0.005, 1.0).filter(|(score, _)| *score > 0.93 * full);
    let best = || trials.filter_map(|(setback, share)| candidate(setback, share)).max_by(|a, b| a.0.total_cmp(&b.0));
    let (_, corners) = first.or_else(best)?;
    Some(corners.map(|(x, y)| origin + along * x - facing * y).to_vec())
}

/// Where a level line enters and leaves a convex shape.
fn chord(shape: &[Point], y: f64) -> Option<[f64; 2]> {
    let crossed = ring::edges(shape).filter(|(a, b)| (a.y < y) != (b.y < y));
    let xs = crossed.map(|(a, b)| a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y));
    xs.map(|x| [x, x]).reduce(|[low, high], [x, _]| [low.min(x), high.max(x)])
}

pub fn has_sharp_corner(outline: &Polygon) -> bool {
    const SHARPEST_TURN_RADIANS: f64 = 1.92;
    let corners = ring::simplify(&outline.outer, 2.5);
    let side = |i: usize| corners[(i + 1) % corners.len()] - corners[i % corners.len()];
    (0..corners.len()).any(|i| turn(side(i), side(i + 1)) > SHARPEST_TURN_RADIANS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wedge_gets_a_square_building_and_a_rectangle_keeps_its_own() {
        let wedge = [Point::ZERO, Point::new(40.0, 0.0), Point::new(0.0, 14.0)];
        let inside = squared(&wedge, Point::NEG_Y, Point::splat(99.0)).unwrap();
        assert!(!has_sharp_corner(&inside.clone().into()) && has_sharp_corner(&wedge.to_vec().into()));
        assert!(
            ring::signed_area(&inside) > 130.0 && inside.iter().all(|&it| ring::signed_distance(&wedge, it) < 1e-9)
        );
        let lot = ring::rectangle(Point::ZERO, Point::new(10.0, 30.0), Point::X);
        assert!((ring::signed_area(&squared(&lot, Point::NEG_Y, Point::splat(12.0)).unwrap()) - 120.0).abs() < 1e-6);
    }
}
