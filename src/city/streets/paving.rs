//! Divides all that is not a plot among the streets and intersections, with no gap and no overlap.
//!
//! Each street takes the strip between its mouths. What is left around each node is that intersection's.

use super::section::Section;
use crate::city::plan::network::{Edge, Network};
use crate::city::plan::profile::{Profile, TemporalStreet};
use crate::city::plan::{Intersection, Paved, Roadway, Street, VERGE_WIDTH_M, ids};
use crate::city::sites::Site;
use crate::geom::boolean::Corner;
use crate::geom::{Bounds, Point, Polygon, SpatialIndex, boolean, convex, line, ring};
use rayon::prelude::*;

/// A strip reaches this far under the plots beside it, which then cut it back exactly to their kerbs.
const UNDER_PLOTS_M: f64 = 0.4;
/// And this far into open country, so that rounding leaves no hairline.
const OVERHANG_M: f64 = 0.008;
/// A piece smaller than a disc 2 cm across is rounding error.
const CRUMB_M2: f64 = 3e-4;

/// No piece of paving lies farther than this from what it is named after.
pub const FARTHEST_PIECE_M: f64 = 20.0;

type Piece = (Paved, Polygon);

/// Everything within the outermost kerbs, with the kerb rounded wherever a road or an avenue meets another.
/// Then the same with the verge around it, which an open edge does not have.
pub fn extent(sites: &[Site], districts: &[&Network], roads: &[TemporalStreet]) -> [Vec<Polygon>; 2] {
    let open = || sites.iter().zip(districts).filter(|(site, _)| site.spec.is_open());
    let ring_avenue = |site: &Site| {
        let (around, half) = ([&site.outline[..], &site.outline[..2]].concat(), site.spec.edge_width() / 2.0);
        line::ribbon(&around, half, half).into_iter().chain([site.outline.clone()])
    };
    let road = |road: &TemporalStreet| line::ribbon(&road.points, road.profile.width / 2.0, road.profile.width / 2.0);
    let closed = sites.iter().filter(|site| !site.spec.is_open()).flat_map(ring_avenue);
    let on_open_edges = open().flat_map(|(site, network)| paving_on_edge(site, network));
    let rounds = sites.iter().flat_map(|site| &site.roundabouts).map(|round| round.circle(round.radius));
    let sharp = boolean::union(closed.chain(roads.iter().flat_map(road)).chain(on_open_edges).chain(rounds));
    let radius = Profile::ROAD.sidewalk;
    let rounded = boolean::offset(&boolean::offset(&sharp, radius, Corner::Sharp), -radius, Corner::Round);
    let kerbed = boolean::union(boolean::rings(sharp.iter().chain(&rounded)));
    let with_verge = boolean::offset(&kerbed, VERGE_WIDTH_M, Corner::Round);
    [kerbed, with_verge].map(|area| match open().next() {
        Some(_) => boolean::union(boolean::rings(&area).chain(open().map(|(site, _)| &site.outline))),
        None => area,
    })
}

/// The streets that follow an open edge or come near it, whose paving may reach past it.
fn paving_on_edge(site: &Site, network: &Network) -> Vec<Vec<Point>> {
    let sides: Vec<[Point; 2]> = ring::edges(&site.outline).map(Into::into).collect();
    let index = SpatialIndex::of_lines(40.0, sides.iter().map(|side| &side[..]));
    let mut pieces = Vec::new();
    for edge in &network.edges {
        let half = edge.profile.width / 2.0;
        let is_near = |pair: &[Point]| {
            index
                .near_line(pair, half)
                .into_iter()
                .any(|i| line::segment_gap(pair[0], pair[1], sides[i][0], sides[i][1]) < half)
        };
        if edge.points.windows(2).any(is_near) {
            pieces.extend(line::ribbon(&edge.points, half, half));
            pieces.extend([edge.from, edge.to].map(|node| ring::circle(network.nodes[node], half, 20)));
        }
    }
    pieces
}

pub fn pave(network: &Network, sections: &[Section], extent: &[Polygon], plots: &[Polygon]) -> Vec<Piece> {
    let strip = |(edge, section): (&Edge, &Section)| {
        let [left, right] = section.is_lined.map(|is_lined| if is_lined { UNDER_PLOTS_M } else { OVERHANG_M });
        let own = line::slice(&edge.points, section.mouths[0], section.mouths[1]);
        boolean::union(line::ribbon(&own, section.left + left, section.right + right))
    };
    let strips: Vec<Vec<Polygon>> = network.edges.par_iter().zip(sections).map(strip).collect();
    let (mut pieces, rest) = rayon::join(
        || street_pieces(network, &strips, plots),
        || boolean::difference(boolean::rings(extent), boolean::rings(plots.iter().chain(strips.iter().flatten()))),
    );

    let node_index = SpatialIndex::of_bounds(100.0, network.nodes.iter().map(|&node| Bounds::around(node, 0.0)));
    let shared_out: Vec<_> = rest
        .par_iter()
        .filter(|area| area.area() > CRUMB_M2)
        .flat_map_iter(|area| share_out(area, network, &node_index))
        .collect();
    let mut leftovers = Vec::new();
    for (owner, outline) in shared_out {
        match owner {
            Some(node) => pieces.push((Paved::Intersection(node), outline)),
            None => leftovers.push(outline),
        }
    }
    // Beside a very wide avenue, paving can be cut into scraps that are far from what they are named after.
    let is_astray = |(owner, outline): &mut Piece| {
        let reach = FARTHEST_PIECE_M - 0.1;
        match *owner {
            Paved::Street(i) => !outline.is_near_line(&network.edges[i].points, reach),
            Paved::Intersection(i) => outline.distance_to(network.nodes[i]) > reach,
        }
    };
    // Giving a buried feature its patch can cut off another such scrap, so there is a second round.
    for _ in 0..2 {
        leftovers.extend(pieces.extract_if(.., is_astray).map(|piece| piece.1));
        adopt(std::mem::take(&mut leftovers), &mut pieces);
        uncover_buried(network, sections, &mut pieces);
    }
    pieces.sort_by_key(|piece| piece.0);
    pieces
}

/// Where strips overlap, the shorter street's wins, so that a long one cannot bury it.
fn street_pieces(network: &Network, strips: &[Vec<Polygon>], plots: &[Polygon]) -> Vec<Piece> {
    let bounds: Vec<Bounds> =
        strips.iter().map(|strip| strip.iter().map(Polygon::bounds).fold(Bounds::EMPTY, Bounds::union)).collect();
    let plot_bounds: Vec<Bounds> = plots.iter().map(Polygon::bounds).collect();
    let (strip_index, plot_index) = (network.index(), SpatialIndex::of_bounds(100.0, plot_bounds.iter().copied()));
    let ranks: Vec<f64> = network.edges.iter().map(|edge| edge.length()).collect();
    let pieces = |i: usize| {
        const WIDEST_M: f64 = 64.0;
        let (points, width) = (&network.edges[i].points, network.edges[i].profile.width);
        let near_strips = strip_index.near_line(points, (width + WIDEST_M) / 2.0).into_iter();
        let earlier = near_strips
            .filter(|&j| (ranks[j], j) < (ranks[i], i) && bounds[j].meets(bounds[i]))
            .flat_map(|j| &strips[j]);
        let beside = plot_index
            .near_line(points, WIDEST_M / 2.0)
            .into_iter()
            .filter(|&j| plot_bounds[j].meets(bounds[i]))
            .map(|j| &plots[j]);
        let parts = boolean::difference(boolean::rings(&strips[i]), boolean::rings(earlier.chain(beside)));
        parts.into_iter().filter(|part| part.area() > CRUMB_M2).map(move |part| (Paved::Street(i), part))
    };
    (0..strips.len()).into_par_iter().flat_map_iter(pieces).collect()
}

/// Splits an area among the nodes in it, each taking what is nearest. Some parts may have no node.
fn share_out(area: &Polygon, network: &Network, node_index: &SpatialIndex) -> Vec<(Option<usize>, Polygon)> {
    let bounds = area.bounds();
    let nodes: Vec<usize> = node_index
        .near(bounds)
        .into_iter()
        .filter(|&node| bounds.contains(network.nodes[node]) && area.contains(network.nodes[node]))
        .collect();
    if nodes.len() < 2 {
        return vec![(nodes.first().copied(), area.clone())];
    }
    let share = |&node: &usize| {
        let here = network.nodes[node];
        let rivals = nodes.iter().filter(|&&other| other != node).map(|&other| network.nodes[other]);
        let cell = rivals.fold(bounds.grown(1.0).corners(), |cell, there| {
            convex::clip(&cell, here.midpoint(there), (there - here).perp())
        });
        let parts = boolean::intersection(area.rings(), [cell]).into_iter().filter(|part| part.area() > CRUMB_M2);
        parts.map(move |part| (part.contains(here).then_some(node), part))
    };
    nodes.iter().flat_map(share).collect()
}

/// Adds each leftover to the piece that it shares most of its outline with. One that touches no paving is a
/// scrap of the outermost kerb's rounding, and is dropped.
fn adopt(mut leftovers: Vec<Polygon>, pieces: &mut [Piece]) {
    let mut index = SpatialIndex::of_bounds(100.0, pieces.iter().map(|piece| piece.1.bounds()));
    let mut is_adopted = |leftover: &Polygon| {
        let bounds = leftover.bounds().grown(0.01);
        let shared = |host: &Polygon| {
            leftover.edges().map(|(a, b)| a.distance(b) / (0.01 + host.edge_distance(a.midpoint(b)))).sum::<f64>()
        };
        let mut hosts: Vec<usize> =
            index.near(bounds).into_iter().filter(|&i| pieces[i].1.bounds().meets(bounds)).collect();
        hosts.sort_by_cached_key(|&i| -(shared(&pieces[i].1) as i64));
        // The two were rounded apart, so the leftover is grown by a hair to be sure that they meet.
        let grown = boolean::offset(std::slice::from_ref(leftover), 0.003, Corner::Round);
        let merged = |host: usize| {
            <[Polygon; 1]>::try_from(boolean::union(boolean::rings(&grown).chain(pieces[host].1.rings()))).ok()
        };
        let Some((host, [whole])) = hosts.into_iter().find_map(|host| Some((host, merged(host)?))) else {
            return false;
        };
        pieces[host].1 = whole;
        index.insert(host, bounds);
        true
    };
    // A leftover may touch nothing but another, and must wait for that one.
    let mut waiting = usize::MAX;
    while std::mem::replace(&mut waiting, leftovers.len()) > leftovers.len() {
        leftovers.retain(|leftover| !is_adopted(leftover));
    }
}

/// Where streets crowd, a neighbour's paving can cover a whole feature. That one gets a patch of its own.
fn uncover_buried(network: &Network, sections: &[Section], pieces: &mut Vec<Piece>) {
    let mut paved: Vec<Paved> = pieces.iter().map(|piece| piece.0).collect();
    paved.sort();
    let nodes = network.nodes.iter().enumerate().map(|(i, &node)| (Paved::Intersection(i), node));
    let middle =
        |i: usize| line::walk(&network.edges[i].points, (sections[i].mouths[0] + sections[i].mouths[1]) / 2.0).0;
    let features = nodes.chain((0..sections.len()).map(|i| (Paved::Street(i), middle(i))));
    for (feature, at) in features.filter(|(feature, _)| paved.binary_search(feature).is_err()) {
        let distance =
            |piece: &Piece| if piece.1.bounds().distance_to(at) > 1.0 { f64::MAX } else { piece.1.distance_to(at) };
        let Some(host) = (0..pieces.len()).min_by(|&a, &b| distance(&pieces[a]).total_cmp(&distance(&pieces[b])))
        else {
            continue;
        };
        let (owner, outline) = pieces.swap_remove(host);
        let patch: Vec<Point> = ring::circle(at, (outline.area().sqrt() / 4.0).min(1.0), 8);
        pieces.extend(boolean::difference(outline.rings(), [&patch]).into_iter().map(|part| (owner, part)));
        pieces.extend(boolean::intersection(outline.rings(), [&patch]).into_iter().map(|part| (feature, part)));
    }
}

pub fn name(pieces: Vec<Piece>, streets: &[Street], intersections: &[Intersection]) -> Vec<Roadway> {
    let id = |piece: &Piece| match piece.0 {
        Paved::Street(i) => format!("roadway-{}", streets[i].id),
        Paved::Intersection(i) => format!("roadway-{}", intersections[i].id),
    };
    // A dash before the count keeps these apart from the ids of streets that are numbered themselves.
    let ids = ids::unique(pieces.iter().map(|piece| id(piece) + "-"));
    let roadway =
        |(id, (of, outline)): (String, Piece)| Roadway { id: id.trim_end_matches('-').replace("-_", "-"), of, outline };
    ids.into_iter().zip(pieces).map(roadway).collect()
}
