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

/// The walker at `goal`, by a best-first search in which every move is one that the walker has made.
pub(super) fn search(start: Walker, goal: Point, most_squares: usize, world: &mut Collider) -> Option<Walker> {
    let distance = |walker: &Walker| walker.feet.truncate().distance(goal);
    let (mut walkers, mut seen) = (vec![start], HashSet::default());
    let mut queue = BinaryHeap::from([Reverse((0, 0))]);
    while let Some(Reverse((_, next))) = queue.pop().filter(|_| walkers.len() < most_squares) {
        let from = walkers[next];
        if distance(&from) < SQUARE_M {
            return Some(from);
        }
        for yaw in (0..8).map(|i| f64::from(i) * std::f64::consts::FRAC_PI_4) {
            let square = |at: Point| (at / SQUARE_M).floor().as_ivec2();
            if seen.contains(&square(from.feet.truncate() + heading(yaw) * 0.5)) {
                continue;
            }
            let mut walker = from;
            walker.yaw = yaw;
            walker.advance(Intent { movement: Point::Y, rise: 0.0, is_running: true }, STRIDE_S, world);
            if seen.insert(square(walker.feet.truncate())) {
                queue.push(Reverse(((distance(&walker) * 100.0) as u64, walkers.len())));
                walkers.push(walker);
            }
        }
    }
    None
}
