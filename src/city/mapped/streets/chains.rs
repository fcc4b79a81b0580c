//! Joins links that follow each other with no junction between, and prunes those that lead nowhere worth going.

use super::bends;
use super::description::{Description, Structure};
use super::draft::{Draft, Link};
use crate::city::plan::mapped::Highway;
use crate::geom::Groups;

/// A shorter stretch takes on the lanes and sidewalks of the one that it continues.
const SHORTEST_OF_ITS_OWN_M: f64 = 25.0;
/// And one shorter than this even its name and class.
const CRUMB_M: f64 = 6.0;
const SHORTEST_STUB_M: f64 = 9.0;
/// A network of paths or driveways that meets no other street is at least this long.
const SHORTEST_ISLAND_M: f64 = 30.0;

pub fn join(draft: &mut Draft) {
    let arms = draft.arms();
    let mut links: Vec<Option<Link>> = std::mem::take(&mut draft.links).into_iter().map(Some).collect();
    let mut joined = Groups::new(links.len());
    for (node, arms) in arms.iter().enumerate().filter(|(node, _)| draft.nodes[*node].swallowed.is_empty()) {
        let [a, b] = arms[..] else { continue };
        let [a, b] = [a, b].map(|arm| joined.of(arm.edge));
        let (Some(first), Some(second)) = (&links[a], &links[b]) else { continue };
        if a != b
            && let Some(whole) = through(node, first, second)
        {
            joined.join(a, b);
            (links[a.min(b)], links[a.max(b)]) = (Some(whole), None);
        }
    }
    draft.links = links.into_iter().flatten().collect();
    draft.split_loops();
}

/// The two as one, in the direction of the longer.
fn through(node: usize, first: &Link, second: &Link) -> Option<Link> {
    let (long, short) = if first.length() >= second.length() { (first, second) } else { (second, first) };
    let (end, mut short) = (usize::from(long.ends[1].node == node), short.clone());
    if short.ends[end].node == node {
        short.reverse();
    }
    if long.is_written() || short.is_written() || !continues(&long.description, &short.description, short.length()) {
        return None;
    }
    let mut whole = long.clone();
    let [before, after] = if end == 1 { [long, &short] } else { [&short, long] };
    if long.carries_cars()
        && bends::is_sharp([before.points[before.points.len() - 2], after.points[0], after.points[1]])
    {
        return None;
    }
    whole.points = [&before.points[..], &after.points[1..]].concat();
    whole.ends[end] = short.ends[end].clone();
    whole.sources.extend(short.sources.iter().filter(|source| !long.sources.contains(source)));
    Some(whole)
}

fn continues(long: &Description, short: &Description, length: f64) -> bool {
    let is_alike = long.lanes.map(|count| count > 0) == short.lanes.map(|count| count > 0)
        && (long.structure, long.layer, long.is_circling) == (short.structure, short.layer, short.is_circling);
    let is_same_street = long.class == short.class && (short.name.is_none() || short.name == long.name);
    long == short || is_alike && (length < CRUMB_M || length < SHORTEST_OF_ITS_OWN_M && is_same_street)
}

/// Drops stubs, paths and driveways that meet nothing, and lesser tunnels that end in a lift or a garage.
pub fn prune(draft: &mut Draft) {
    let arms = draft.arms();
    let mut degrees: Vec<usize> = arms.iter().map(Vec::len).collect();
    let mut is_pruned = vec![false; draft.links.len()];
    let mut tips: Vec<usize> = (0..arms.len()).filter(|&node| degrees[node] == 1).collect();
    while let Some(node) = tips.pop() {
        let Some(arm) = arms[node].iter().find(|arm| !is_pruned[arm.edge]) else { continue };
        let link = &draft.links[arm.edge];
        let (other, description) = (link.ends[1 - arm.end].node, &link.description);
        let is_stub = degrees[other] > 2 && link.length() < SHORTEST_STUB_M && arms[node].len() == 1;
        let is_buried = description.structure == Structure::Tunnel && !link.ends[arm.end].is_cut;
        let is_aloft = description.structure == Structure::Bridge && arms[other].len() == 1;
        if description.highway <= Highway::Service && !link.is_written() && (is_stub || is_buried || is_aloft) {
            is_pruned[arm.edge] = true;
            degrees[other] -= 1;
            tips.extend((degrees[other] == 1).then_some(other));
        }
    }
    draft.remove(|link| is_pruned[link]);

    let mut networks = Groups::new(draft.nodes.len());
    draft.links.iter().for_each(|link| _ = networks.join(link.ends[0].node, link.ends[1].node));
    let networks: Vec<usize> = draft.links.iter().map(|link| networks.of(link.ends[0].node)).collect();
    let mut worths = vec![0.0; draft.nodes.len()];
    for (link, &network) in draft.links.iter().zip(&networks) {
        if link.description.highway > Highway::Service || link.is_written() {
            worths[network] += SHORTEST_ISLAND_M;
        } else if link.description.is_on_land() {
            worths[network] += link.length();
        }
    }
    draft.remove(|link| worths[networks[link]] < SHORTEST_ISLAND_M);
}
