//! Takes the street off a district's open edge, but for what joins it to others and holds its own streets together.

use super::tidying;
use crate::city::plan::network::{Edge, Network};
use crate::city::plan::profile::{Profile, Role};
use crate::city::sites::Site;
use crate::geom::{Bounds, Groups, Point, SpatialIndex, line, snap};

/// Streets that are shorter than this together, and that only the edge joined to the rest, are left out.
const SHORTEST_KEPT_M: f64 = 150.0;
/// How often the outline is tested for a neighbour.
const SAMPLE_M: f64 = 3.0;
/// A road that arrives this near a junction ends at it.
const AT_A_NODE_M: f64 = 0.01;

/// The edges that are no longer streets stay, as boundaries.
pub fn open(mut network: Network, site: &Site) -> Network {
    let boundary = Profile { role: Role::Boundary, width: 0.0, ..Profile::street(&site.spec) };
    let contacts = SpatialIndex::of_lines(60.0, site.contacts.iter().map(|contact| &contact.0[..]));
    let is_by_neighbour = |point: Point| {
        let mut near = contacts.near(Bounds::around(point, 70.0)).into_iter().map(|i| site.contacts[i]);
        near.any(|([a, b], reach)| line::closest_on_segment(a, b, point).distance(point) < reach)
    };
    cut_outline(&mut network, &site.road_ends, is_by_neighbour);
    let is_street = |edge: &Edge| edge.profile.role != Role::Ring || is_by_neighbour(line::middle(&edge.points));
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

    for i in links(&network, &is_kept, &site.road_ends) {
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

/// Cuts the outline's edges where roads arrive, and where a neighbour begins or ends.
fn cut_outline(network: &mut Network, road_ends: &[Point], is_by_neighbour: impl Fn(Point) -> bool) {
    for i in 0..network.edges.len() {
        let edge = network.edges[i].clone();
        if edge.profile.role != Role::Ring {
            continue;
        }
        let (length, samples) = (edge.length(), line::densify(&edge.points, SAMPLE_M));
        let arrivals = road_ends.iter().map(|&end| line::nearest(&edge.points, end));
        let mut cuts: Vec<f64> = arrivals.filter(|it| it.distance < 0.5).map(|it| it.along).collect();
        cuts.retain(|along| (AT_A_NODE_M..length - AT_A_NODE_M).contains(along));
        let mut along = 0.0;
        for pair in samples.windows(2) {
            let (start, end) = (along, along + pair[0].distance(pair[1]));
            let (is_first_by, is_second_by) = (is_by_neighbour(pair[0]), is_by_neighbour(pair[1]));
            let cut = if is_first_by { end } else { start };
            let is_clear = cuts.iter().chain(&[0.0, length]).all(|other| (other - cut).abs() > SAMPLE_M);
            if is_first_by != is_second_by && is_clear {
                cuts.push(cut);
            }
            along = end;
        }
        cuts.sort_by(f64::total_cmp);
        cuts.dedup_by(|a, b| *a - *b < AT_A_NODE_M);
        let (mut last, mut start) = (i, 0.0);
        for cut in cuts {
            let part = |from: f64, to: f64| {
                let mut points: Vec<Point> = line::slice(&edge.points, from, to).into_iter().map(snap).collect();
                points.dedup();
                points
            };
            let (node, rest) = (network.nodes.len(), part(cut, length));
            network.nodes.push(rest[0]);
            (network.edges[last].to, network.edges[last].points) = (node, part(start, cut));
            (last, start) = (network.edges.len(), cut);
            network.edges.push(Edge { from: node, points: rest, ..edge });
        }
    }
}

/// The shortest stretches of the outline that join the kept streets and the roads into one network.
fn links(network: &Network, is_kept: &[bool], road_ends: &[Point]) -> Vec<usize> {
    let (mut parts, mut degrees) = (Groups::new(network.nodes.len()), vec![0; network.nodes.len()]);
    let mut order: Vec<usize> =
        (0..is_kept.len()).filter(|&i| is_kept[i] || network.edges[i].profile.role == Role::Ring).collect();
    order.sort_by_cached_key(|&i| (!is_kept[i], network.edges[i].length() as u64));
    order.retain(|&i| parts.join(network.edges[i].from, network.edges[i].to) || is_kept[i]);
    let ends = |i: usize| [network.edges[i].from, network.edges[i].to];
    order.iter().flat_map(|&i| ends(i)).for_each(|node| degrees[node] += 1);
    for &end in road_ends {
        let distance = |node: &usize| network.nodes[*node].distance(end);
        let nearest = (0..degrees.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.into_iter().for_each(|node| degrees[node] += 1);
    }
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
