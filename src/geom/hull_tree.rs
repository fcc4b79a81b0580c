//! Finding a long line's farthest vertex from a segment, without measuring them all.

use super::Point;
use std::ops::Range;

const LEAF_POINTS: usize = 64;

/// The convex hulls of a line's halves, of their halves, and so on.
pub struct HullTree {
    span: Range<usize>,
    hull: Vec<usize>,
    halves: Vec<HullTree>,
}

impl HullTree {
    pub fn new(line: &[Point], span: Range<usize>) -> Self {
        if span.len() <= LEAF_POINTS {
            return Self { hull: hull(line, span.clone().collect()), span, halves: Vec::new() };
        }
        let middle = span.start + span.len() / 2;
        let halves = vec![Self::new(line, span.start..middle), Self::new(line, middle..span.end)];
        Self { hull: hull(line, [&halves[0].hull[..], &halves[1].hull].concat()), span, halves }
    }

    /// Raises `best` to the last vertex in `within` with the greatest `distance`, which must be a convex function of
    /// place. Such a function is greatest at a corner of the hull.
    pub fn farthest(&self, within: &Range<usize>, distance: &impl Fn(usize) -> f64, best: &mut (f64, usize)) {
        let shared = self.span.start.max(within.start)..self.span.end.min(within.end);
        if self.halves.is_empty() || shared.is_empty() {
            return shared
                .map(|i| (distance(i), i))
                .for_each(|found| *best = if found > *best { found } else { *best });
        }
        let bound = |half: &Self| (half.hull.iter().map(|&i| distance(i)).fold(0.0, f64::max), half.span.end - 1);
        let mut halves = [&self.halves[0], &self.halves[1]].map(|half| (bound(half), half));
        if halves[0].0 < halves[1].0 {
            halves.reverse();
        }
        for (bound, half) in halves {
            if bound > *best {
                half.farthest(within, distance, best);
            }
        }
    }
}

/// By the monotone chain (Andrew, 1979).
fn hull(line: &[Point], mut members: Vec<usize>) -> Vec<usize> {
    members.sort_by(|&a, &b| line[a].x.total_cmp(&line[b].x).then(line[a].y.total_cmp(&line[b].y)));
    let mut corners = Vec::new();
    for _ in 0..2 {
        let mut chain: Vec<usize> = Vec::new();
        for &next in &members {
            while let [.., a, b] = chain[..]
                && (line[b] - line[a]).perp_dot(line[next] - line[b]) <= 0.0
            {
                chain.pop();
            }
            chain.push(next);
        }
        corners.extend(&chain[1..]);
        members.reverse();
    }
    corners
}
