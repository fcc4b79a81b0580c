//! Leaves streets out or stops them short, without ever cutting the network in two.
//!
//! Removing an edge joins the faces on its two sides. It parts the network only if they are one face
//! already, so keeping track of faces is all it takes.

use super::segmentation::segment;
use crate::city::plan::StreetClass;
use crate::city::plan::network::{Arm, Edge, Network};
use crate::city::plan::profile::{Role, TemporalStreet};
use crate::city::sites::soundings::Soundings;
use crate::config::Streets;
use crate::geom::{Bounds, Groups, SpatialIndex, line, ring};
use crate::noise::Seed;

/// Two streets with less than this between their kerbs have room for nothing between them.
const NARROWEST_GAP_M: f64 = 7.0;
/// A street that the user has named or given a use keeps room for houses of its own on both sides.
const GAP_BESIDE_A_MAIN_STREET_M: f64 = 24.0;
/// No block grows past this many ordinary ones.
pub const LARGEST_BLOCK: f64 = 7.0;
pub const SHORTEST_DEAD_END_M: f64 = 24.0;
/// A street stops this far from the water, to leave a quay.
const SHORE_SETBACK_M: f64 = 18.0;

pub struct Thinning<'a> {
    network: &'a Network,
    /// The face on each side of each edge.
    sides: Vec<[usize; 2]>,
    faces: Groups,
    pub areas: Vec<f64>,
    pub degrees: Vec<usize>,
    removed: Vec<bool>,
    stubs: Vec<TemporalStreet>,
}

impl<'a> Thinning<'a> {
    pub fn new(network: &'a Network) -> Self {
        let faces = network.faces();
        let sides = network.sides(&faces);
        let areas = faces.iter().map(|face| ring::signed_area(&network.face_outline(face)).abs()).collect();
        let removed = vec![false; network.edges.len()];
        Self {
            network,
            sides,
            faces: Groups::new(faces.len()),
            areas,
            degrees: network.degrees(),
            removed,
            stubs: Vec::new(),
        }
    }

    /// Removes the edge if the network stays whole and the joined face stays under `largest_area`.
    pub fn remove(&mut self, i: usize, largest_area: f64) -> bool {
        let edge = &self.network.edges[i];
        let [left, right] = self.sides[i].map(|face| self.faces.of(face));
        let is_leaf = self.degrees[edge.from] == 1 || self.degrees[edge.to] == 1;
        let area = self.areas[left] + self.areas[right];
        if self.removed[i] || left == right && !is_leaf || area > largest_area {
            return false;
        }
        if self.faces.join(left, right) {
            self.areas[left.min(right)] = area;
        }
        self.degrees[edge.from] -= 1;
        self.degrees[edge.to] -= 1;
        self.removed[i] = true;
        true
    }

    /// Keeps the first `length` of a removed edge, counted from `end`.
    pub fn keep_stub(&mut self, i: usize, end: usize, length: f64) {
        let edge = &self.network.edges[i];
        let points = self.network.outward(Arm { edge: i, end });
        self.stubs.push(edge.profile.along(line::slice(&points, 0.0, length)));
        self.degrees[[edge.from, edge.to][end]] += 1;
    }

    pub fn finish(self) -> Network {
        if !self.removed.contains(&true) {
            return self.network.clone();
        }
        let kept = self.network.edges.iter().zip(&self.removed).filter(|(_, removed)| !**removed);
        segment(&kept.map(|(edge, _)| edge.street()).chain(self.stubs).collect::<Vec<_>>())
    }
}

/// Where two streets run side by side with no room between, the lower in rank goes.
pub fn merge_parallel(network: &Network) -> Network {
    let (mut thinning, index) = (Thinning::new(network), network.index());
    for i in (0..network.edges.len()).filter(|&i| network.edges[i].profile.role < Role::Drawn) {
        if is_crowded(i, &thinning, &index) {
            thinning.remove(i, f64::INFINITY);
        }
    }
    thinning.finish()
}

fn is_crowded(i: usize, thinning: &Thinning, index: &SpatialIndex) -> bool {
    const WIDEST_REACH_M: f64 = 30.0 + NARROWEST_GAP_M;
    let edge = &thinning.network.edges[i];
    let crowded_at = |share: f64| {
        let (point, direction) = line::walk(&edge.points, edge.length() * share);
        let near = index.near(Bounds::around(point, edge.profile.width / 2.0 + WIDEST_REACH_M));
        near.into_iter().filter(|&j| j != i && !thinning.removed[j]).map(|j| &thinning.network.edges[j]).any(|other| {
            let found = line::nearest(&other.points, point);
            let is_beside = (found.point - point).dot(direction).abs() < 0.6 * found.distance
                && found.direction.dot(direction).abs() > 0.85;
            let gap = found.distance - (edge.profile.width + other.profile.width) / 2.0;
            let is_main_street = other.profile.drawn_number.is_some() && other.profile.class != StreetClass::Steps;
            let least_gap = if is_main_street { GAP_BESIDE_A_MAIN_STREET_M } else { NARROWEST_GAP_M };
            is_beside && gap < least_gap && !edge.profile.outranks(&other.profile)
        })
    };
    [0.25, 0.5, 0.75].into_iter().all(crowded_at)
}

/// Applies a pattern's `omit` and `dead_ends`. Each street has its own luck, so none depends on how many there are.
pub fn thin_by_chance(network: &Network, pattern: &Streets, seed: Seed) -> Network {
    // About a quarter of the streets that are picked turn out to be needed.
    const PICKED_FOR_EACH: f64 = 1.35;
    // An edit reaches across any block that it touches, so none grows past this many ordinary ones.
    const MOST_MERGED: f64 = 4.5;
    let (dead_ends, omit) = (PICKED_FOR_EACH * pattern.dead_ends(), PICKED_FOR_EACH * pattern.omit());
    let lesser = network.edges.iter().enumerate().filter(|(_, edge)| edge.profile.role == Role::Lesser);
    let mut picked: Vec<(Seed, usize)> = lesser.map(|(i, edge)| (edge.key(seed), i)).collect();
    picked.retain(|(key, _)| key.unit() < dead_ends + omit);
    picked.sort_by_key(|&(key, i)| (key.0, i));
    let (mut thinning, side) = (Thinning::new(network), pattern.spacing().mean());
    for (key, i) in picked {
        let edge = &network.edges[i];
        let stub = edge.length() - clearance(edge, pattern);
        let stops = key.unit() < dead_ends && stub >= SHORTEST_DEAD_END_M;
        let is_between_junctions = thinning.degrees[edge.from].min(thinning.degrees[edge.to]) > 2;
        let is_removed = (stops || omit > 0.0) && is_between_junctions && thinning.remove(i, MOST_MERGED * side * side);
        if is_removed && stops {
            thinning.keep_stub(i, (key.numbered(1).0 & 1) as usize, stub);
        }
    }
    thinning.finish()
}

/// A pattern that is cut to an outline, or to a hillside, leaves slivers. Each loses its longest street that may go.
pub fn merge_slivers(network: &Network, pattern: &Streets, is_cut: impl Fn(&Edge) -> bool) -> Network {
    let (mut thinning, narrowest) = (Thinning::new(network), (0.36 * pattern.spacing().0).min(24.0));
    let faces = network.faces();
    let mut is_merged = vec![false; faces.len()];
    for (number, face) in faces.iter().enumerate() {
        let outline = network.face_outline(face);
        let width = 2.0 * ring::signed_area(&outline) / ring::perimeter(&outline);
        if is_merged[number]
            || !(0.0..narrowest).contains(&width)
            || !face.iter().any(|arm| is_cut(&network.edges[arm.edge]))
        {
            continue;
        }
        let may_go = face
            .iter()
            .map(|arm| arm.edge)
            .filter(|&i| network.edges[i].profile.role < Role::Drawn && thinning.sides[i][0] != thinning.sides[i][1]);
        let needlessness = |&i: &usize| {
            network.edges[i].length() * if network.edges[i].profile.role == Role::Lesser { 1.5 } else { 1.0 }
        };
        if let Some(i) = may_go.max_by(|a, b| needlessness(a).total_cmp(&needlessness(b)))
            && thinning.remove(i, f64::INFINITY)
        {
            thinning.sides[i].into_iter().for_each(|side| is_merged[side] = true);
        }
    }
    thinning.finish()
}

/// How far a dead end stops short of the street it would have met: room for a row of flats.
pub fn clearance(edge: &Edge, pattern: &Streets) -> f64 {
    edge.profile.end_radius + 2.0 * edge.profile.sidewalk + (0.3 * pattern.spacing().0).clamp(14.0, 30.0)
}

/// Lesser streets stop at the shore, unless the crossing is short or an island needs it.
pub fn stop_at_shore(network: &Network, soundings: &Soundings) -> Network {
    let mut thinning = Thinning::new(network);
    let longest_bridge = |edge: &Edge| if edge.profile.role == Role::Main { 160.0 } else { 45.0 };
    let mut wet: Vec<(usize, [f64; 2], f64)> = Vec::new();
    for (i, edge) in network.edges.iter().enumerate() {
        let may_stop = edge.profile.class == StreetClass::Street && edge.profile.role < Role::Drawn;
        let Some([first, last]) = may_stop.then(|| soundings.wet_span(&edge.points)).flatten() else { continue };
        let dry = [first, edge.length() - last];
        if last - first > longest_bridge(edge) || dry[0].min(dry[1]) < 3.0 {
            wet.push((i, dry, last - first));
        }
    }
    wet.sort_by(|a, b| b.2.total_cmp(&a.2));
    // One removal can leave another wet street leading nowhere.
    loop {
        let known = wet.len();
        wet.retain(|&(i, dry, _)| {
            let is_removed = thinning.remove(i, f64::INFINITY);
            for end in (0..2).filter(|&end| is_removed && dry[end] > SHORE_SETBACK_M + SHORTEST_DEAD_END_M) {
                thinning.keep_stub(i, end, dry[end] - SHORE_SETBACK_M);
            }
            !is_removed
        });
        if wet.len() == known {
            return thinning.finish();
        }
    }
}
