//! One-way streets must leave cars a way back.

use super::drawn::DrawnStreets;
use crate::city::plan::Street;
use crate::config::Problem;

/// A problem for each drawn street that leads cars to where they cannot return from.
pub fn traps(streets: &[Street], intersections: usize, drawn: &DrawnStreets) -> Vec<Problem> {
    if !streets.iter().any(|street| street.one_way) {
        return Vec::new();
    }
    let (mut onward, mut back) = (vec![Vec::new(); intersections], vec![Vec::new(); intersections]);
    for street in streets.iter().filter(|street| street.class.carries_cars()) {
        let ways = [(street.from, street.to), (street.to, street.from)];
        for (from, to) in ways.into_iter().take(if street.one_way { 1 } else { 2 }) {
            onward[from].push(to);
            back[to].push(from);
        }
    }
    let parts = strongly_connected_parts(&onward, &back);
    let mut problems: Vec<Problem> = Vec::new();
    for street in streets.iter().filter(|street| street.one_way && parts[street.from] != parts[street.to]) {
        let Some((drawn, _)) = drawn.along(&street.flat_points()) else { continue };
        let at = street.points[0].midpoint(street.points[street.points.len() - 1]);
        problems.push(drawn.site.problem_with(
            &format!("extra_streets[{}].one_way", drawn.number),
            format!(
                "leaves cars no way back around ({:.0}, {:.0}); join both its ends to other streets for cars",
                at.x, at.y
            ),
        ));
    }
    problems.sort_by(|a, b| a.path.cmp(&b.path));
    problems.dedup_by(|a, b| a.path == b.path);
    problems
}

/// For each node, a number that it shares with those that it can both reach and be reached from (Kosaraju).
fn strongly_connected_parts(onward: &[Vec<usize>], back: &[Vec<usize>]) -> Vec<Option<usize>> {
    let (mut finished, mut is_seen) = (Vec::new(), vec![false; onward.len()]);
    let mut stack: Vec<(usize, bool)> = (0..onward.len()).map(|node| (node, false)).collect();
    while let Some((node, is_leaving)) = stack.pop() {
        if is_leaving {
            finished.push(node);
        } else if !std::mem::replace(&mut is_seen[node], true) {
            stack.push((node, true));
            stack.extend(onward[node].iter().map(|&next| (next, false)));
        }
    }
    let mut parts = vec![None; onward.len()];
    for root in finished.into_iter().rev() {
        let mut open = vec![root];
        while let Some(node) = open.pop() {
            if parts[node].is_none() {
                parts[node] = Some(root);
                open.extend(&back[node]);
            }
        }
    }
    parts
}
