//! Where one link lies over another, so that there must be headroom between them.

use super::crossings::{self, Crossing};
use super::draft::{Draft, Link};
use super::stations::{SPACING_M, Stations};
use crate::city::plan::levels::{PATH_CLEARANCE_M, ROAD_CLEARANCE_M};
use crate::geom::{Bounds, line};
use rayon::prelude::*;

/// The least that will do, as a share of the clearance.
pub const LEAST_CLEARANCE: f64 = 0.82;
/// Paving that is less far apart in height than this is on one level, and it may overlap by this much.
const ONE_LEVEL_M: f64 = 0.4;

/// In each pair, the lower comes first.
pub struct Conflict {
    pub links: [usize; 2],
    pub clearance: f64,
    /// The stations that lie over one another, and those of them that must be clear at all costs.
    pub pairs: Vec<[usize; 2]>,
    pub central: Vec<[usize; 2]>,
}

impl Conflict {
    pub fn at(crossing: &Crossing, draft: &Draft, stations: &Stations) -> Self {
        const LEAST_SINE: f64 = 0.3;
        let links = crossing.links.map(|i| &draft.links[i]);
        let halves =
            links.map(|it| it.description.width / 2.0 + it.description.sidewalks[0].max(it.description.sidewalks[1]));
        let pairs_within = |reaches: [f64; 2]| {
            let [lower, upper] = [0, 1].map(|i| stations.around(crossing.links[i], crossing.along[i], reaches[i]));
            let all = lower.iter().flat_map(|&a| upper.iter().map(move |&b| [a, b]));
            let apart = |&[a, b]: &[usize; 2]| stations.all[a].point.distance(stations.all[b].point);
            all.filter(|pair| apart(pair) < halves[0] + halves[1] + 2.0 * SPACING_M).collect()
        };
        let pairs =
            pairs_within([halves[1], halves[0]].map(|half| (half / crossing.sine.max(LEAST_SINE) - 1.0).max(0.0)));
        Self { links: crossing.links, clearance: clearance(links[0]), pairs, central: pairs_within([0.0; 2]) }
    }

    /// Where carriageways overlap without crossing, and are neither on one level nor clear of each other.
    pub fn alongside(draft: &Draft, stations: &Stations) -> Vec<Self> {
        let index = draft.index();
        let is_off = |i: usize| {
            !draft.links[i].description.is_on_land()
                || stations.of_links[i].iter().any(|it| stations.all[it.0].lift != 0.0)
        };
        let is_off: Vec<bool> = (0..draft.links.len()).map(is_off).collect();
        let of_link = |i: usize| {
            let near = index.near(Bounds::of(&draft.links[i].points).grown(2.0 * draft.links[i].description.width));
            let others = near.into_iter().filter(|&j| j > i || !is_off[j]);
            others.filter_map(|j| Self::between([i, j], draft, stations)).collect::<Vec<_>>()
        };
        (0..draft.links.len()).into_par_iter().filter(|&i| is_off[i]).flat_map_iter(of_link).collect()
    }

    fn between(mut links: [usize; 2], draft: &Draft, stations: &Stations) -> Option<Self> {
        let [ours, theirs] = links.map(|i| &draft.links[i]);
        let reach = (ours.description.width + theirs.description.width) / 2.0 - ONE_LEVEL_M;
        let (window, length) = (Bounds::of(&theirs.points).grown(reach), theirs.length());
        let mut pairs = Vec::new();
        for &(station, _) in stations.of_links[links[0]].iter().filter(|it| window.contains(stations.all[it.0].point)) {
            let place = line::nearest(&theirs.points, stations.all[station].point);
            if place.distance < reach && place.along > 0.0 && place.along < length - 0.01 {
                pairs.extend(stations.around(links[1], place.along, 0.0).into_iter().map(|other| [station, other]));
            }
        }
        // Two that fork overlap as far as their junction reaches.
        let shared = ours.ends.iter().filter(|end| theirs.ends.iter().any(|other| other.node == end.node));
        for end in shared {
            pairs.retain(|pair| {
                stations.all[pair[0]].point.distance(draft.nodes[end.node].point) > end.elbow + 2.0 * reach
            });
        }
        pairs.retain(|&pair| stations.gap(pair).abs() > ONE_LEVEL_M);
        let rise: f64 = pairs.iter().map(|&pair| stations.gap(pair)).sum();
        if rise < 0.0 {
            links.reverse();
            pairs.iter_mut().for_each(|pair| pair.reverse());
        }
        let clearance = clearance(&draft.links[links[0]]);
        let is_tight = pairs.iter().any(|&pair| stations.gap(pair) < LEAST_CLEARANCE * clearance);
        is_tight.then(|| Self { links, clearance, central: pairs.clone(), pairs })
    }

    /// The other way up, if both are tunnels or both bridges.
    pub fn flipped(&self, draft: &Draft) -> Option<Self> {
        let [lower, upper] = self.links.map(|i| &draft.links[i]);
        if crossings::level(lower).0 != crossings::level(upper).0 {
            return None;
        }
        let flip = |pairs: &[[usize; 2]]| pairs.iter().map(|&[a, b]| [b, a]).collect();
        let links = [self.links[1], self.links[0]];
        Some(Self { links, clearance: clearance(upper), pairs: flip(&self.pairs), central: flip(&self.central) })
    }
}

/// From a link's surface to that of one over it.
pub fn clearance(lower: &Link) -> f64 {
    if lower.carries_cars() { ROAD_CLEARANCE_M } else { PATH_CLEARANCE_M }
}
