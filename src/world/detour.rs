//! Finds a way on foot round whatever stops a straight walk.

use super::collision::Collider;
use super::{Intent, Walker};
use crate::geom::{Point, heading};
use foldhash::HashSet;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Each square of this size is walked on from once.
const SQUARE_M: f64 = 0.35;
const STRIDE_S: f64 = 1.0 / 16.0;
/// A coarse search has squares and strides this many times as long. It goes farther, but misses narrow gaps.
const COARSENESS: f64 = 3.0;

/// The walker at `goal`, by a best-first search in which every move is one that the walker has made.
pub(super) fn search(start: Walker, goal: Point, most_squares: usize, world: &mut Collider) -> Option<Walker> {
    search_at_scale(1.0, start, goal, most_squares, world)
}

/// The same, but to within a metre or so.
pub(super) fn search_coarsely(start: Walker, goal: Point, most_squares: usize, world: &mut Collider) -> Option<Walker> {
    search_at_scale(COARSENESS, start, goal, most_squares, world)
}

fn search_at_scale(
    scale: f64,
    start: Walker,
    goal: Point,
    most_squares: usize,
    world: &mut Collider,
) -> Option<Walker> {
    let distance = |walker: &Walker| walker.feet.truncate().distance(goal);
    let (mut walkers, mut seen) = (vec![start], HashSet::default());
    let mut queue = BinaryHeap::from([Reverse((0, 0))]);
    while let Some(Reverse((_, next))) = queue.pop().filter(|_| walkers.len() < most_squares) {
        let from = walkers[next];
        if distance(&from) < scale * SQUARE_M {
            return Some(from);
        }
        for yaw in (0..8).map(|i| f64::from(i) * std::f64::consts::FRAC_PI_4) {
            let square = |at: Point| (at / (scale * SQUARE_M)).floor().as_ivec2();
            if seen.contains(&square(from.feet.truncate() + heading(yaw) * 0.5 * scale)) {
                continue;
            }
            let mut walker = from;
            walker.yaw = yaw;
            walker.advance(Intent { movement: Point::Y, rise: 0.0, is_running: true }, scale * STRIDE_S, world);
            if seen.insert(square(walker.feet.truncate())) {
                queue.push(Reverse(((distance(&walker) * 100.0) as u64, walkers.len())));
                walkers.push(walker);
            }
        }
    }
    None
}
