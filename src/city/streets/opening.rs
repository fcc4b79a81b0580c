//! Takes the street off a district's open edge, but for what joins it to others and holds its own streets together.

use super::tidying;
use crate::city::plan::network::{Edge, Network};
use crate::city::plan::profile::{Profile, Role};
use crate::city::sites::Site;
use crate::geom::{Groups, Point, SpatialIndex, line};

/// Streets that are shorter than this together, and that only the edge joined to the rest, are left out.
const SHORTEST_KEPT_M: f64 = 600.0;

/// The edges that are no longer streets stay, as boundaries.
pub fn open(mut network: Network, site: &Site) -> Network {
    let boundary = Profile { role: Role::Boundary, width: 0.0, ..Profile::street(&site.spec) };
    let contacts = SpatialIndex::of_lines(60.0, site.contacts.iter().map(|contact| &contact.0[..]));
    let is_in_contact = |pair: &[Point]| {
        let mut near = contacts.near_line(pair, 70.0).into_iter().map(|i| site.contacts[i]);
        near.any(|([a, b], reach)| line::segment_gap(pair[0], pair[1], a, b) < reach)
    };
    let is_street = |edge: &Edge| edge.profile.role != Role::Ring || edge.points.windows(2).any(is_in_contact);
    let mut is_kept: Vec<bool> = network.edges.iter().map(is_street).collect();
    if !is_kept.contains(&true) {
        return network;
    }
    let mut parts = Groups::new(network.nodes.len());
    let kept: Vec<usize> = (0..is_kept.len()).filter(|&i| is_kept[i]).collect();
    kept.iter().for_each(|&i| _ = parts.join(network.edges[i].from, network.edges[i].to));
    let mut worth = vec![0.0; network.nodes.len()];
    for edge in kept.iter().map(|&i| &network.edges[i]) {
        worth[parts.of(edge.from)] += if edge.profile.role >= Role::Drawn { SHORTEST_KEPT_M } else { edge.length() };
    }
    let least = worth.iter().copied().fold(0.0, f64::max).min(SHORTEST_KEPT_M);
    kept.iter().for_each(|&i| is_kept[i] = worth[parts.of(network.edges[i].from)] >= least);

    for i in links(&network, &is_kept) {
        is_kept[i] = true;
    }
    let mut is_kept = is_kept.into_iter();
    network.edges.retain_mut(|edge| {
        let is_street = is_kept.next() == Some(true);
        if !is_street && edge.profile.role == Role::Ring {
            edge.profile = boundary;
        }
        is_street || edge.profile == boundary
    });
    network
}

/// The shortest stretches of the outline that join the kept streets into one network.
fn links(network: &Network, is_kept: &[bool]) -> Vec<usize> {
    let (mut parts, mut degrees) = (Groups::new(network.nodes.len()), vec![0; network.nodes.len()]);
    let mut order: Vec<usize> =
        (0..is_kept.len()).filter(|&i| is_kept[i] || network.edges[i].profile.role == Role::Ring).collect();
    order.sort_by_cached_key(|&i| (!is_kept[i], network.edges[i].length() as u64));
    order.retain(|&i| parts.join(network.edges[i].from, network.edges[i].to) || is_kept[i]);
    let ends = |i: usize| [network.edges[i].from, network.edges[i].to];
    order.iter().flat_map(|&i| ends(i)).for_each(|node| degrees[node] += 1);
    order.retain(|&i| !is_kept[i]);
    // What leads nowhere joins nothing.
    let arms = network.arms();
    let mut is_link = vec![false; is_kept.len()];
    order.iter().for_each(|&i| is_link[i] = true);
    let mut tips: Vec<usize> = (0..degrees.len()).filter(|&node| degrees[node] == 1).collect();
    while let Some(tip) = tips.pop() {
        if let Some(arm) = arms[tip].iter().find(|arm| is_link[arm.edge]).filter(|_| degrees[tip] == 1) {
            is_link[arm.edge] = false;
            ends(arm.edge).into_iter().for_each(|node| degrees[node] -= 1);
            tips.extend(ends(arm.edge));
        }
    }
    order.into_iter().filter(|&i| is_link[i]).collect()
}

/// The streets alone.
pub fn without_boundaries(network: Network) -> Network {
    tidying::filtered(network, |edge| edge.profile.role != Role::Boundary)
}
