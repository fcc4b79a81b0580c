//! Joins a multipolygon's ways into rings.

use crate::geom::{Bounds, Point};
use std::collections::BTreeMap;

/// A way that is cut at a file's border ends within about this of it.
const BORDER_M: f64 = 60.0;
const MOST_CHAINS_CLOSED: usize = 100;

#[derive(Default)]
pub(super) struct Joined {
    pub rings: Vec<Vec<Point>>,
    /// What would not close.
    pub chains: Vec<Vec<Point>>,
}

/// Lines may come in any order and direction. Each has two points at least.
pub(super) fn join(mut lines: Vec<Vec<Point>>) -> Joined {
    let key = |point: Point| (point * 1000.0).round().as_i64vec2().to_array();
    let mut ends: BTreeMap<[i64; 2], Vec<usize>> = BTreeMap::new();
    for (i, line) in lines.iter().enumerate().filter(|(_, line)| !is_closed(line)) {
        for end in [line[0], line[line.len() - 1]] {
            ends.entry(key(end)).or_default().push(i);
        }
    }
    let mut joined = Joined::default();
    for first in 0..lines.len() {
        let mut chain = std::mem::take(&mut lines[first]);
        if chain.is_empty() {
            continue;
        }
        for _each_end in 0..2 {
            while !is_closed(&chain)
                && let Some(next) = ends.get_mut(&key(chain[chain.len() - 1])).and_then(Vec::pop)
            {
                let mut line = std::mem::take(&mut lines[next]);
                if line.first() != chain.last() {
                    line.reverse();
                }
                chain.extend(line.into_iter().skip(1));
            }
            chain.reverse();
        }
        joined.add(chain);
    }
    joined
}

fn is_closed(line: &[Point]) -> bool {
    line.first() == line.last()
}

impl Joined {
    fn add(&mut self, mut chain: Vec<Point>) {
        if is_closed(&chain) {
            chain.pop();
            self.rings.push(chain);
        } else {
            self.chains.push(chain);
        }
    }

    /// A river or a wood that runs out of a file is closed by straight lines, if they keep out of the area.
    pub fn close_outside(&mut self, area: Bounds) {
        if self.chains.len() > MOST_CHAINS_CLOSED {
            return;
        }
        let inside = area.grown(-BORDER_M.min(area.size().min_element() / 20.0));
        let mut waiting = std::mem::take(&mut self.chains);
        while let Some(mut chain) = waiting.pop() {
            let end = chain[chain.len() - 1];
            // Each start that could follow: the chain's own, or either end of another.
            let others = waiting.iter().enumerate().flat_map(|(i, it)| [(Some(i), it[0]), (Some(i), it[it.len() - 1])]);
            let allowed = others.chain([(None, chain[0])]).filter(|(_, start)| inside.span_of(end, *start).is_none());
            match allowed.min_by(|a, b| a.1.distance(end).total_cmp(&b.1.distance(end))) {
                Some((Some(other), start)) => {
                    let mut line = waiting.swap_remove(other);
                    if line[0] != start {
                        line.reverse();
                    }
                    chain.extend(line);
                    waiting.push(chain);
                }
                Some((None, _)) => self.rings.push(chain),
                None => self.chains.push(chain),
            }
        }
    }
}
