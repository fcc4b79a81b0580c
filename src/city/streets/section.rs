//! Cuts each street back to the edges of its intersections, and gives each half its width.

use super::roundabout;
use crate::city::plan::network::{Arm, Edge, Network};
use crate::city::plan::profile::Role;
use crate::city::plan::{Roundabout, StreetClass};
use crate::city::sites::neighbours::paving_overlaps;
use crate::city::sites::{SHARING_DISTANCE_M, Site};
use crate::geom::{Bounds, Point, SpatialIndex, line, ring, turn};
use rayon::prelude::*;

/// The part of a street that is its own, between two intersections.
#[derive(Debug, Clone, Copy)]
pub struct Section {
    /// From the centre line to each kerb.
    pub left: f64,
    pub right: f64,
    /// Whether blocks lie to the left and to the right, or open country.
    pub is_lined: [bool; 2],
    /// How far along the centre line it starts and ends.
    pub mouths: [f64; 2],
    /// The radius of the roundabout at each end; 0 for none.
    pub rounds: [f64; 2],
}

pub fn sections(network: &Network, sites: &[Site], roundabouts: &[Roundabout]) -> Vec<Section> {
    let site_index = SpatialIndex::of_bounds(1000.0, sites.iter().map(|site| site.bounds));
    let section = |edge: &Edge| {
        let near = || {
            site_index
                .near(Bounds::around(line::middle(&edge.points), 60.0))
                .into_iter()
                .map(|i| &sites[i])
                .collect::<Vec<_>>()
        };
        let [left, right] = match edge.profile.role {
            Role::Ring => ring_halves(edge, &near()),
            _ => [(edge.profile.width / 2.0, edge.profile.class != StreetClass::Road); 2],
        };
        let rounds = [edge.from, edge.to].map(|node| roundabout::at(network.nodes[node], roundabouts));
        let rounds = rounds.map(|round| round.map_or(0.0, |round| round.radius));
        Section { left: left.0, right: right.0, is_lined: [left.1, right.1], mouths: [0.0; 2], rounds }
    };
    let mut sections: Vec<Section> = network.edges.par_iter().map(section).collect();
    let mut trims = vec![[0.0; 2]; sections.len()];
    for arms in network.arms() {
        for (arm, trim) in arms.iter().zip(trims_at(network, &arms, &sections)) {
            let round = sections[arm.edge].rounds[arm.end];
            let flare = network.edges[arm.edge].profile.sidewalk;
            trims[arm.edge][arm.end] = if round > 0.0 { trim.max(round + flare) } else { trim };
        }
    }
    for ((section, [start, end]), edge) in sections.iter_mut().zip(trims).zip(&network.edges) {
        // Even the shortest street keeps a strip of its own.
        let length = edge.length();
        let squeeze = ((length - 1.0).max(length * 0.6) / (start + end)).min(1.0);
        section.mouths = [start * squeeze, length - end * squeeze];
    }
    sections
}

/// Each half of a ring avenue takes its width from the district on that side.
fn ring_halves(edge: &Edge, sites: &[&Site]) -> [(f64, bool); 2] {
    let (middle, direction) = line::walk(&edge.points, edge.length() / 2.0);
    let beside = [direction.perp(), -direction.perp()].map(|side| {
        let gaps = sites.iter().map(|&site| (site, ring::signed_distance(&site.outline, middle)));
        let on_this_side = gaps.filter(|(site, gap)| ring::contains(&site.outline, middle + side * (gap.abs() + 1.0)));
        on_this_side.min_by(|a, b| a.1.total_cmp(&b.1))
    });
    [0, 1].map(|side| match (beside[side], beside[1 - side]) {
        (Some((site, gap)), _) if gap.abs() < SHARING_DISTANCE_M + 0.1 => (site.spec.edge_width() / 2.0 + gap, true),
        (Some((site, gap)), Some((own, _))) if gap > 0.0 && paving_overlaps(gap, own, site) => (gap / 2.0, false),
        _ => (edge.profile.width / 2.0, false),
    })
}

/// How far from a node each arm's kerbs begin to run straight.
fn trims_at(network: &Network, arms: &[Arm], sections: &[Section]) -> Vec<f64> {
    const LEAST_TRIM_M: f64 = 1.5;
    const LONGEST_TRIM_M: f64 = 60.0;
    /// An arm's line past any elbow, and its reach to the back of the sidewalk on its left and right.
    struct Approach {
        start: Point,
        direction: Point,
        reach: [f64; 2],
        chamfer: f64,
    }
    let approach = |&arm: &Arm| {
        let (edge, section) = (&network.edges[arm.edge], sections[arm.edge]);
        let along = (edge.length() / 2.0).min(edge.profile.width / 2.0 + 10.0);
        let (point, direction) = line::walk(&network.outward(arm), along);
        let halves = if arm.end == 0 { [section.left, section.right] } else { [section.right, section.left] };
        Approach {
            start: point - direction * along,
            direction,
            reach: halves.map(|half| half + edge.profile.sidewalk),
            chamfer: edge.profile.chamfer,
        }
    };
    if let [arm] = arms {
        let profile = network.edges[arm.edge].profile;
        return vec![if profile.end_radius > profile.width / 2.0 {
            profile.end_radius + profile.sidewalk
        } else {
            LEAST_TRIM_M
        }];
    }
    let approaches: Vec<Approach> = arms.iter().map(approach).collect();
    let mut trims = vec![LEAST_TRIM_M; arms.len()];
    for (i, j) in (0..arms.len()).map(|i| (i, (i + 1) % arms.len())) {
        let (ours, theirs) = (&approaches[i], &approaches[j]);
        let angle = turn(ours.direction, theirs.direction);
        if (0.02..2.7).contains(&angle) {
            // The corner where the backs of the two sidewalks meet.
            let apart = theirs.start
                - theirs.direction.perp() * theirs.reach[1]
                - ours.start
                - ours.direction.perp() * ours.reach[0];
            let sine = ours.direction.perp_dot(theirs.direction);
            let chamfer = ours.chamfer.max(theirs.chamfer);
            for (arm, other) in [(i, theirs.direction), (j, ours.direction)] {
                trims[arm] = trims[arm].max((apart.perp_dot(other) / sine + chamfer).min(LONGEST_TRIM_M));
            }
        }
    }
    trims
}
