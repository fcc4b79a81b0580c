//! Disjoint sets, and the shortest links that make them one.

use super::{Bounds, BoxTree};
use petgraph::graph::DiGraph;

/// For each node of a directed graph, a number that it shares with those that it can both reach and be reached from.
pub fn strongly_connected_parts(nodes: usize, edges: impl IntoIterator<Item = [usize; 2]>) -> Vec<usize> {
    let mut graph = DiGraph::<(), ()>::new();
    (0..nodes).for_each(|_| _ = graph.add_node(()));
    graph.extend_with_edges(edges.into_iter().map(|[from, to]| (from as u32, to as u32)));
    let mut parts = vec![0; nodes];
    for (part, members) in petgraph::algo::kosaraju_scc(&graph).into_iter().enumerate() {
        members.into_iter().for_each(|node| parts[node.index()] = part);
    }
    parts
}

/// Disjoint sets of numbers, each known by its least member.
#[derive(Debug, Clone)]
pub struct Groups {
    parents: Vec<usize>,
}

impl Groups {
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count).collect() }
    }

    pub fn of(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }

    /// False if they were one group already.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.of(a), self.of(b));
        self.parents[a.max(b)] = a.min(b);
        a != b
    }

    /// Joins all the groups by a minimum spanning tree (Borůvka, 1926), and returns its pairs of members, closest
    /// first. Each member lies within its box. `gap` is given the lower number first, and counts to the millimetre.
    pub fn span(&mut self, boxes: &[Bounds], gap: impl Fn(usize, usize) -> f64) -> Vec<[usize; 2]> {
        let tree = BoxTree::new(boxes.iter().copied());
        let mut links: Vec<(u64, [usize; 2])> = Vec::new();
        loop {
            let group: Vec<usize> = (0..boxes.len()).map(|member| self.of(member)).collect();
            let in_order: Vec<usize> = tree.order().map(|member| group[member]).collect();
            // Where the run of one group that starts at each place ends.
            let mut run_ends = vec![boxes.len(); boxes.len()];
            for i in (1..boxes.len()).rev() {
                run_ends[i - 1] = if in_order[i - 1] == in_order[i] { run_ends[i] } else { i };
            }
            let mut shortest: Vec<Option<(u64, [usize; 2])>> = vec![None; boxes.len()];
            for (member, &own) in group.iter().enumerate() {
                let best = &mut shortest[own];
                let reach = |best: Option<(u64, _)>| best.map_or(f64::INFINITY, |(mm, _)| (mm + 1) as f64 / 1000.0);
                let is_ours =
                    |run: &std::ops::Range<usize>| in_order[run.start] == own && run_ends[run.start] >= run.end;
                tree.search(boxes[member], reach(*best), is_ours, |other| {
                    if group[other] != own {
                        let pair = [member.min(other), member.max(other)];
                        let link = ((gap(pair[0], pair[1]) * 1000.0) as u64, pair);
                        *best = Some(best.map_or(link, |known| known.min(link)));
                    }
                    reach(*best)
                });
            }
            let known = links.len();
            links.extend(shortest.into_iter().flatten().filter(|&(_, [a, b])| self.join(a, b)));
            if links.len() == known {
                links.sort();
                return links.into_iter().map(|(_, pair)| pair).collect();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::Point;
    use std::cell::Cell;

    #[test]
    fn two_far_crowds_get_one_link_from_few_measurements() {
        let place = |i: i32| Point::new(f64::from(i % 50 + i / 5000 * 9000), f64::from(i % 5000 / 50));
        let points: Vec<Point> = (0..10_000).map(place).collect();
        let boxes: Vec<Bounds> = points.iter().map(|&point| Bounds::around(point, 0.0)).collect();
        let count = Cell::new(0);
        let links = Groups::new(points.len()).span(&boxes, |a, b| {
            count.set(count.get() + 1);
            points[a].distance(points[b])
        });
        assert_eq!((links.len(), links[9998]), (9999, [49, 5000]));
        assert!(count.get() < 500_000, "{} of 50,000,000 pairs", count.get());
    }
}
