//! The search for routes, which many short trips share so that none allocates or clears a table.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A search gives up after this many nodes, and makes do with the one that came nearest.
const MOST_VISITS: usize = 4000;

#[derive(Clone, Copy, Default)]
struct Visit {
    /// The number of the search that last reached it.
    search: u32,
    is_done: bool,
    cost: f32,
    /// The node before, and the edge from there.
    from: [u32; 2],
}

pub struct Edge {
    pub id: u32,
    pub to: u32,
    pub cost: f32,
}

#[derive(Default)]
pub struct Search {
    visits: Vec<Visit>,
    open: BinaryHeap<Reverse<(u32, u32)>>,
    count: u32,
}

impl Search {
    pub fn new(nodes: usize) -> Self {
        Self { visits: vec![Visit::default(); nodes], ..Self::default() }
    }

    /// A* (Hart, Nilsson and Raphael, 1968). Returns the node where it ended, which is the goal unless that is out of
    /// reach, and the edges to there, last first.
    pub fn route<Edges: Iterator<Item = Edge>>(
        &mut self,
        [start, goal]: [u32; 2],
        edges_from: impl Fn(u32) -> Edges,
        estimate: impl Fn(u32) -> f32,
    ) -> (u32, Vec<u32>) {
        self.count += 1;
        self.open.clear();
        self.visits[start as usize] = Visit { search: self.count, ..Visit::default() };
        self.open.push(Reverse((0, start)));
        let (mut nearest, mut visited) = ((f32::INFINITY, start), 0);
        while let Some(Reverse((_, node))) = self.open.pop() {
            let visit = &mut self.visits[node as usize];
            if std::mem::replace(&mut visit.is_done, true) {
                continue;
            }
            let (cost, left) = (visit.cost, estimate(node));
            if node == goal || node != start && left < nearest.0 {
                nearest = (left, node);
            }
            visited += 1;
            if node == goal || visited == MOST_VISITS {
                break;
            }
            for edge in edges_from(node) {
                let (next, cost) = (&mut self.visits[edge.to as usize], cost + edge.cost);
                if next.search != self.count || !next.is_done && cost < next.cost {
                    *next = Visit { search: self.count, is_done: false, cost, from: [node, edge.id] };
                    // The bits of positive floats sort as the floats do.
                    self.open.push(Reverse(((cost + estimate(edge.to)).to_bits(), edge.to)));
                }
            }
        }
        let (mut node, mut edges) = (nearest.1, Vec::new());
        while node != start {
            let [before, edge] = self.visits[node as usize].from;
            edges.push(edge);
            node = before;
        }
        (nearest.1, edges)
    }

    /// From the start of the last route to a node on it.
    pub fn cost_to(&self, node: u32) -> f32 {
        self.visits[node as usize].cost
    }
}
