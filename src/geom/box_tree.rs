//! A bounding volume hierarchy, for finding the nearest thing where nothing says how far off it may be.

use super::{Bounds, Point, line};
use std::ops::Range;

const LEAF_ITEMS: usize = 8;
/// A box this much too far is searched all the same, so that rounding cannot lose a tie.
const SLACK_M: f64 = 1e-6;

#[derive(Debug, Clone)]
pub struct BoxTree {
    /// Each node holds a run of these.
    items: Vec<(usize, Bounds)>,
    /// The children of node `i` are `2i + 1` and `2i + 2`.
    nodes: Vec<Bounds>,
}

impl BoxTree {
    pub fn new(boxes: impl IntoIterator<Item = Bounds>) -> Self {
        let items: Vec<(usize, Bounds)> = boxes.into_iter().enumerate().collect();
        let mut tree =
            Self { nodes: vec![Bounds::EMPTY; 2 * items.len().div_ceil(LEAF_ITEMS).next_power_of_two()], items };
        tree.divide(0, 0..tree.items.len());
        tree
    }

    fn divide(&mut self, node: usize, run: Range<usize>) {
        let items = &mut self.items[run.clone()];
        self.nodes[node] = items.iter().fold(Bounds::EMPTY, |all, item| all.union(item.1));
        if run.len() > LEAF_ITEMS {
            let axis = self.nodes[node].size().max_position();
            items.select_nth_unstable_by(run.len() / 2, |a, b| a.1.centre()[axis].total_cmp(&b.1.centre()[axis]));
            children(node, run).into_iter().for_each(|(child, run)| self.divide(child, run));
        }
    }

    /// The items, in the order that runs count them.
    pub fn order(&self) -> impl Iterator<Item = usize> {
        self.items.iter().map(|item| item.0)
    }

    /// Visits the items whose boxes are within `reach` of `from`, roughly nearest first, but for the runs that are
    /// skipped. Each visit returns the reach from then on.
    pub fn search(
        &self,
        from: Bounds,
        mut reach: f64,
        is_skipped: impl Fn(&Range<usize>) -> bool,
        mut visit: impl FnMut(usize) -> f64,
    ) {
        let mut waiting = vec![(0, 0..self.items.len())];
        while let Some((node, run)) = waiting.pop() {
            if run.is_empty() || self.nodes[node].gap(from) > reach + SLACK_M || is_skipped(&run) {
                continue;
            }
            if run.len() > LEAF_ITEMS {
                let [a, b] = children(node, run);
                waiting.extend(if self.nodes[a.0].gap(from) < self.nodes[b.0].gap(from) { [b, a] } else { [a, b] });
                continue;
            }
            for &(item, bounds) in &self.items[run] {
                if bounds.gap(from) <= reach + SLACK_M {
                    reach = visit(item);
                }
            }
        }
    }

    /// The first of the items that are equally near. One with no `distance` does not count.
    pub fn nearest(&self, to: Point, distance: impl Fn(usize) -> Option<f64>) -> Option<usize> {
        let mut best = (f64::INFINITY, None);
        let visit = |item: usize| {
            if let Some(distance) = distance(item).filter(|&distance| (distance, Some(item)) < best) {
                best = (distance, Some(item));
            }
            best.0
        };
        self.search(Bounds::around(to, 0.0), f64::INFINITY, |_| false, visit);
        best.1
    }
}

fn children(node: usize, run: Range<usize>) -> [(usize, Range<usize>); 2] {
    let middle = run.start + run.len() / 2;
    [(2 * node + 1, run.start..middle), (2 * node + 2, middle..run.end)]
}

/// The shortest line from one of our segments to one of theirs, and the number of ours. `rank` is given the line and
/// both segments' numbers; it must grow with the line's length, and settles ties.
pub fn shortest_line<Rank: PartialOrd>(
    ours: &[[Point; 2]],
    theirs: &[[Point; 2]],
    rank: impl Fn([Point; 2], usize, usize) -> Rank,
) -> Option<([Point; 2], usize)> {
    let tree = BoxTree::new(theirs.iter().map(|segment| Bounds::of(segment)));
    let (mut best, mut reach) = (None, f64::INFINITY);
    for (i, &[a, b]) in ours.iter().enumerate() {
        let known = reach;
        let visit = |j: usize| {
            let link: [Point; 2] = line::closest_between(a, b, theirs[j][0], theirs[j][1]).into();
            let rank = rank(link, i, j);
            if best.as_ref().is_none_or(|(least, _)| rank < *least) {
                (best, reach) = (Some((rank, (link, i))), link[0].distance(link[1]));
            }
            reach
        };
        tree.search(Bounds::of(&[a, b]), known, |_| false, visit);
    }
    best.map(|(_, found)| found)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::ring;
    use std::cell::Cell;

    #[test]
    fn the_shortest_line_between_long_outlines_takes_few_trials() {
        let outline = |east: f64| {
            ring::edges(&ring::circle(Point::X * east, 500.0, 10_000)).map(Into::into).collect::<Vec<[Point; 2]>>()
        };
        let trials = Cell::new(0);
        let rank = |[a, b]: [Point; 2], _, _| {
            trials.set(trials.get() + 1);
            a.distance(b)
        };
        let ([from, to], _) = shortest_line(&outline(1500.0), &outline(0.0), rank).unwrap();
        assert!(from.distance(Point::X * 1000.0) < 0.2 && (from.distance(to) - 500.0).abs() < 1e-6);
        assert!(trials.get() < 500_000, "{} of 100,000,000 pairs", trials.get());
    }

    #[test]
    fn the_first_of_equals_is_nearest() {
        let points: Vec<Point> = (0..99).map(|i| Point::X * f64::from(i % 33)).collect();
        let tree = BoxTree::new(points.iter().map(|&point| Bounds::around(point, 0.0)));
        let to = Point::new(20.2, 5.0);
        assert_eq!(tree.nearest(to, |i| (i != 20).then(|| points[i].distance(to))), Some(53));
    }
}
