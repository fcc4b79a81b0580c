//! Merges junctions that are too close to pave apart.

use super::roundabout;
use crate::city::plan::Roundabout;
use crate::city::plan::network::{Arm, Edge, Network};
use crate::geom::{Bounds, Groups, Point, Polygon, SpatialIndex, line, snap};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

/// Nodes that lie farther apart than this never become one intersection.
const WIDEST_CLUSTER_M: f64 = 30.0;
/// A centre line keeps this far from kerbs.
const LANE_CLEARANCE_M: f64 = 1.1;

/// Makes one intersection of each cluster of nodes whose crossing streets would overlap, such as a dog-leg.
/// Streets keep their line up to a circle around the cluster, and run straight to its centre from there.
pub fn merge_close(mut network: Network, plots: &[Polygon], extent: &[Polygon], roundabouts: &[Roundabout]) -> Network {
    let kerbs: Vec<[Point; 2]> = plots.iter().chain(extent).flat_map(Polygon::edges).map(Into::into).collect();
    let kerb_index = SpatialIndex::of_lines(60.0, kerbs.iter().map(|kerb| &kerb[..]));
    let merger = Merger { network: &network, arms: network.arms(), index: network.index(), kerbs, kerb_index };
    let mut clusters = merger.clusters();
    let (mut candidates, in_roundabouts) = merger.merge_at(roundabouts);
    clusters.retain(|members| !members.iter().any(|node| in_roundabouts.contains(node)));
    candidates.par_extend(clusters.par_iter().filter_map(|members| merger.merge(members)));
    let mut merges: Vec<Merge> = Vec::new();
    let mut taken = SpatialIndex::new(60.0);
    for merge in candidates {
        let disc = Bounds::around(merge.centre, merge.radius + 0.5);
        if taken
            .near(disc)
            .iter()
            .all(|&i| merges[i].centre.distance(merge.centre) > merges[i].radius + merge.radius + 0.5)
        {
            taken.insert(merges.len(), disc);
            merges.push(merge);
        }
    }

    let mut cuts: Vec<[Option<(f64, usize)>; 2]> = vec![[None; 2]; network.edges.len()];
    let mut swallowed = vec![false; network.edges.len()];
    for merge in &merges {
        network.nodes[merge.node] = merge.centre;
        merge.inner.iter().for_each(|&edge| swallowed[edge] = true);
        merge.elbows.iter().for_each(|&(arm, along)| cuts[arm.edge][arm.end] = Some((along, merge.node)));
    }
    let rebuilt = |(edge, [start, end]): (&Edge, [Option<(f64, usize)>; 2])| {
        let ((skip, from), (trim, to)) = (start.unwrap_or((0.0, edge.from)), end.unwrap_or((0.0, edge.to)));
        if start.is_none() && end.is_none() {
            return edge.clone();
        }
        let between = line::slice(&edge.points, skip, edge.length() - trim).into_iter().map(snap);
        let mut points: Vec<Point> =
            [network.nodes[from]].into_iter().chain(between).chain([network.nodes[to]]).collect();
        points.dedup();
        Edge { from, to, points: line::simplify(&points, 0.004), profile: edge.profile }
    };
    let edges = network
        .edges
        .iter()
        .zip(cuts)
        .zip(swallowed)
        .filter(|(_, swallowed)| !swallowed)
        .map(|(cut, _)| rebuilt(cut))
        .collect();
    without_unused_nodes(Network { nodes: network.nodes, edges })
}

fn without_unused_nodes(network: Network) -> Network {
    let degrees = network.degrees();
    let used: Vec<usize> = (0..degrees.len()).filter(|&node| degrees[node] > 0).collect();
    let renumber = |node: usize| used.partition_point(|&other| other < node);
    let edges = network.edges.into_iter().map(|edge| Edge { from: renumber(edge.from), to: renumber(edge.to), ..edge });
    Network { edges: edges.collect(), nodes: used.iter().map(|&node| network.nodes[node]).collect() }
}

struct Merge {
    /// The member whose number the merged intersection takes.
    node: usize,
    centre: Point,
    radius: f64,
    inner: Vec<usize>,
    /// How far along each street that leaves the cluster it crosses the circle.
    elbows: Vec<(Arm, f64)>,
}

struct Merger<'a> {
    network: &'a Network,
    arms: Vec<Vec<Arm>>,
    index: SpatialIndex,
    kerbs: Vec<[Point; 2]>,
    kerb_index: SpatialIndex,
}

impl Merger<'_> {
    fn clusters(&self) -> Vec<Vec<usize>> {
        let network = self.network;
        let crossing_width = |arm: Arm| {
            let others = self.arms[network.node_of(arm)].iter().filter(|&&other| other != arm);
            let crossing =
                others.filter(|&&other| network.first_direction(other).dot(network.first_direction(arm)) > -0.85);
            crossing.map(|other| network.edges[other.edge].profile.width).fold(0.0, f64::max)
        };
        let is_too_short = |&edge: &usize| {
            let ends = [0, 1].map(|end| Arm { edge, end });
            let needed = (crossing_width(ends[0]) + crossing_width(ends[1])) / 2.0 + 4.0;
            ends.iter().all(|&arm| self.arms[network.node_of(arm)].len() > 1) && network.edges[edge].length() < needed
        };
        let mut short: Vec<usize> = (0..network.edges.len()).filter(is_too_short).collect();
        short.sort_by(|&a, &b| network.edges[a].length().total_cmp(&network.edges[b].length()));

        let mut groups = Groups::new(network.nodes.len());
        let mut clusters: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for edge in short.into_iter().map(|edge| &network.edges[edge]) {
            let (a, b) = (groups.of(edge.from), groups.of(edge.to));
            let members = [a, b].map(|group| clusters.get(&group).cloned().unwrap_or(vec![group])).concat();
            let is_compact = members
                .iter()
                .all(|&p| members.iter().all(|&q| network.nodes[p].distance(network.nodes[q]) < WIDEST_CLUSTER_M));
            if is_compact && groups.join(a, b) {
                clusters.remove(&a.max(b));
                clusters.insert(a.min(b), members);
            }
        }
        clusters.into_values().collect()
    }

    /// Also gives every node that lies in one of them.
    fn merge_at(&self, roundabouts: &[Roundabout]) -> (Vec<Merge>, BTreeSet<usize>) {
        let (mut merges, mut inside) = (Vec::new(), BTreeSet::new());
        if roundabouts.is_empty() {
            return (merges, inside);
        }
        let nodes = SpatialIndex::of_bounds(60.0, self.network.nodes.iter().map(|&node| Bounds::around(node, 0.0)));
        for &round in roundabouts {
            let members = roundabout::members(round, self.network, &nodes);
            if members.len() > 1 {
                merges.extend(self.merge_within(&members, round.centre, round.radius - 0.5));
            }
            inside.extend(members);
        }
        (merges, inside)
    }

    /// Tries the roomiest circle first, since it bends the streets least.
    fn merge(&self, members: &[usize]) -> Option<Merge> {
        let points: Vec<Point> = members.iter().map(|&node| self.network.nodes[node]).collect();
        let centre = snap(points.iter().sum::<Point>() / points.len() as f64);
        let extent = points.iter().map(|point| point.distance(centre)).fold(0.0, f64::max);
        let arms = members.iter().flat_map(|&node| &self.arms[node]);
        let kerb = arms.map(|arm| self.network.edges[arm.edge].profile.width / 2.0).fold(0.0, f64::max);
        let radii = [1.0, 0.5, 0.0].map(|share| Point::new(extent, kerb * share).length().max(extent + 0.6));
        radii.into_iter().find_map(|radius| self.merge_within(members, centre, radius))
    }

    fn merge_within(&self, members: &[usize], centre: Point, radius: f64) -> Option<Merge> {
        let mut merge = Merge { node: members[0], centre, radius, inner: Vec::new(), elbows: Vec::new() };
        let mut spokes: Vec<Point> = Vec::new();
        for i in self.index.near(Bounds::around(centre, radius + 0.3)) {
            let edge = &self.network.edges[i];
            match [edge.from, edge.to].map(|node| members.contains(&node)) {
                [true, true] if edge.length() < 3.0 * radius => merge.inner.push(i),
                [true, true] => return None,
                [false, false] if line::nearest(&edge.points, centre).distance < radius + 0.3 => return None,
                [false, false] => {}
                [starts_here, _] => {
                    let arm = Arm { edge: i, end: usize::from(!starts_here) };
                    let points = self.network.outward(arm);
                    let along = leaves_circle(&points, centre, radius).filter(|along| along + 1.0 < edge.length())?;
                    let beyond = line::slice(&points, along + 0.5, edge.length());
                    let elbow = line::walk(&points, along).0;
                    let is_clear = line::nearest(&beyond, centre).distance > radius && self.is_on_paving(centre, elbow);
                    if !is_clear || spokes.iter().any(|other| other.distance(elbow) < 0.5) {
                        return None;
                    }
                    spokes.push(elbow);
                    merge.elbows.push((arm, along));
                }
            }
        }
        (merge.elbows.len() > 1).then_some(merge)
    }

    fn is_on_paving(&self, from: Point, to: Point) -> bool {
        let mut near = self.kerb_index.near_line(&[from, to], LANE_CLEARANCE_M).into_iter().map(|i| self.kerbs[i]);
        near.all(|[a, b]| line::segment_gap(a, b, from, to) > LANE_CLEARANCE_M)
    }
}

/// How far along a line that starts inside a circle it first leaves it.
fn leaves_circle(points: &[Point], centre: Point, radius: f64) -> Option<f64> {
    let outside = points.iter().position(|point| point.distance(centre) > radius)?;
    let (start, direction) = (points[outside - 1] - centre, (points[outside] - points[outside - 1]).normalize());
    let nearest = -start.dot(direction);
    Some(
        line::length(&points[..outside])
            + nearest
            + (nearest * nearest + radius * radius - start.length_squared()).sqrt(),
    )
}
