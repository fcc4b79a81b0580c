//! Where one link lies over another, so that they must have headroom between them, or one height.

use super::crossings::{self, Crossing};
use super::draft::{Draft, Link};
use super::narrowing::needed_by_lanes;
use super::stations::{SPACING_M, Stations};
use crate::city::plan::levels::{PATH_CLEARANCE_M, ROAD_CLEARANCE_M};
use crate::geom::{Bounds, Point, line};
use foldhash::HashSet;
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
            others.flat_map(|j| Self::between([i, j], draft, stations)).collect::<Vec<_>>()
        };
        (0..draft.links.len()).into_par_iter().filter(|&i| is_off[i]).flat_map_iter(of_link).collect()
    }

    /// In short stretches, so that those which can be parted are.
    fn between(links: [usize; 2], draft: &Draft, stations: &Stations) -> Vec<Self> {
        const PAIRS_IN_A_STRETCH: usize = 16;
        let [ours, theirs] = links.map(|i| &draft.links[i]);
        let reach = (ours.description.width + theirs.description.width) / 2.0 - ONE_LEVEL_M;
        // Two that fork overlap as far as their junction reaches.
        let is_at_a_fork = |point: Point| {
            ours.ends_meeting(theirs).any(|end| point.distance(draft.nodes[end.node].point) < end.elbow + 2.0 * reach)
        };
        let order = crossings::level(ours).cmp(&crossings::level(theirs));
        let mut pairs: [Vec<[usize; 2]>; 2] = Default::default();
        for (station, place) in abreast(stations, links[0], theirs, reach) {
            if is_at_a_fork(stations.all[station].point) {
                continue;
            }
            // The decks of a double bridge start out at one height.
            let is_stacked = order.is_ne() && place.distance < reach / 2.0;
            for other in stations.around(links[1], place.along, 0.0) {
                match stations.gap([station, other]) {
                    gap if gap > ONE_LEVEL_M => pairs[0].push([station, other]),
                    gap if gap < -ONE_LEVEL_M => pairs[1].push([other, station]),
                    _ if is_stacked && order.is_lt() => pairs[0].push([station, other]),
                    _ if is_stacked => pairs[1].push([other, station]),
                    _ => {}
                }
            }
        }
        let mut conflicts = Vec::new();
        for (links, pairs) in [links, [links[1], links[0]]].into_iter().zip(pairs) {
            let clearance = clearance(&draft.links[links[0]]);
            let is_tight =
                |pairs: &&[[usize; 2]]| pairs.iter().any(|&it| stations.gap(it) < LEAST_CLEARANCE * clearance - 0.1);
            let tight = pairs.chunks(PAIRS_IN_A_STRETCH).filter(is_tight);
            conflicts.extend(tight.map(|pairs| Self { links, clearance, pairs: pairs.into(), central: pairs.into() }));
        }
        conflicts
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

/// The pairs of stations where carriageways of one level overlap, as they do at a fork. Each comes with how far apart
/// in height they may be.
pub fn side_by_side(draft: &Draft, stations: &Stations, crossings: &[Crossing]) -> Vec<([usize; 2], f64)> {
    /// Stations are not quite abreast, and may differ by this grade for that.
    const ALONG_GRADE: f64 = 0.08;
    const LEDGE_M: f64 = 0.03;
    let index = draft.index();
    let crossing: HashSet<[usize; 2]> =
        crossings.iter().flat_map(|it| [it.links, [it.links[1], it.links[0]]]).collect();
    let between = |i: usize, j: usize| {
        let [ours, theirs] = [i, j].map(|link| &draft.links[link]);
        let is_fork = ours.ends_meeting(theirs).next().is_some();
        // Others can still be narrowed to make room for a wall.
        let width = |it: &Link| if is_fork { it.description.width } else { needed_by_lanes(&it.description) };
        let reach = (width(ours) + width(theirs)) / 2.0;
        let mut pairs = Vec::new();
        for (station, place) in abreast(stations, i, theirs, reach) {
            let own = stations.all[station].point;
            let offsets = stations.around(j, place.along, 0.0).into_iter();
            let offsets = offsets.map(|other| (other, (stations.all[other].point - own).dot(place.direction).abs()));
            if let Some((other, offset)) = offsets.min_by(|a, b| a.1.total_cmp(&b.1))
                && stations.gap([station, other]).abs() < ONE_LEVEL_M
                && place.distance > 0.0
            {
                pairs.push(([station, other], LEDGE_M + ALONG_GRADE * offset));
            }
        }
        pairs
    };
    let of_link = |(i, link): (usize, &Link)| {
        let is_peer = |&j: &usize| {
            let other = &draft.links[j];
            j > i
                && other.carries_cars()
                && crossings::level(other) == crossings::level(link)
                && !crossing.contains(&[i, j])
        };
        let near = index.near_line(&link.points, link.description.width).into_iter();
        near.filter(is_peer).flat_map(|j| between(i, j)).collect::<Vec<_>>()
    };
    draft.links.par_iter().enumerate().filter(|(_, link)| link.carries_cars()).flat_map_iter(of_link).collect()
}

/// The stations of a link that are within reach of the side of another, each with the nearest place on that.
fn abreast(stations: &Stations, link: usize, other: &Link, reach: f64) -> Vec<(usize, line::Nearest)> {
    let (window, length) = (Bounds::of(&other.points).grown(reach), other.length());
    let near = stations.of_links[link].iter().map(|it| it.0).filter(|&it| window.contains(stations.all[it].point));
    let places = near.map(|station| (station, line::nearest(&other.points, stations.all[station].point)));
    places.filter(|(_, place)| place.distance < reach && place.along > 0.0 && place.along < length - 0.01).collect()
}

/// From a link's surface to that of one over it.
pub fn clearance(lower: &Link) -> f64 {
    if lower.carries_cars() { ROAD_CLEARANCE_M } else { PATH_CLEARANCE_M }
}
