//! Lets lanes snake from one junction to the next. The junctions stay, and so does the way that each lane leaves them.

use crate::city::plan::StreetClass;
use crate::city::plan::network::{Edge, Network};
use crate::city::plan::profile::Role;
use crate::city::sites::soundings::Soundings;
use crate::config::Lanes;
use crate::geom::{Bounds, Point, SpatialIndex, line, snap};
use crate::noise::Seed;
use std::f64::consts::PI;

/// The share by which a lane grows at a `winding` of 1.
const MOST_GROWTH: f64 = 0.33;
const SHORTEST_BOW_M: f64 = 32.0;
const LEAST_RADIUS_M: f64 = 9.0;
const STEP_M: f64 = 7.0;
/// Left between the kerbs of two lanes that bow towards each other.
const GAP_M: f64 = 12.0;
/// A lane that could move no farther than this is left as it is.
const LEAST_SWAY_M: f64 = 0.5;

/// `water` is given if the district has any.
pub fn wind(mut network: Network, lanes: &Lanes, seed: Seed, water: Option<&Soundings>) -> Network {
    let Some(winding) = lanes.winding.filter(|&winding| winding > 0.0) else { return network };
    let (index, bow_length) = (network.index(), (0.55 * lanes.spacing.mean()).max(SHORTEST_BOW_M));
    let wound = |i: usize| {
        let points = snaking(&network, i, &index, MOST_GROWTH * winding, bow_length, seed)?;
        water.is_none_or(|soundings| soundings.wet_span(&points).is_none()).then_some(points)
    };
    let lines: Vec<Option<Vec<Point>>> = (0..network.edges.len()).map(wound).collect();
    for (edge, points) in network.edges.iter_mut().zip(lines) {
        if let Some(points) = points {
            edge.points = points;
        }
    }
    network
}

fn snaking(
    network: &Network,
    i: usize,
    index: &SpatialIndex,
    growth: f64,
    bow_length: f64,
    seed: Seed,
) -> Option<Vec<Point>> {
    let edge = &network.edges[i];
    let length = edge.length();
    if edge.profile.class != StreetClass::Street || edge.profile.role >= Role::Drawn || length < SHORTEST_BOW_M {
        return None;
    }
    let (bows, steps) = ((length / bow_length).round().max(1.0), (length / STEP_M).ceil());
    // For y = a sin(πt) sin(nπt), the line grows by a² w / 8, and its curvature is at most about a w.
    let w = (PI / length) * (PI / length) * (bows * bows + 1.0);
    let mut amplitude = (8.0 * growth / w).sqrt().min(1.0 / (LEAST_RADIUS_M * w));
    let side = if edge.key(seed).unit() < 0.5 { 1.0 } else { -1.0 };
    let station = |step: usize| {
        let t = step as f64 / steps;
        let place = |offset: f64| line::walk(&edge.points, (t * length + offset).clamp(0.0, length)).0;
        let left = (place(STEP_M) - place(-STEP_M)).normalize_or_zero().perp();
        (place(0.0), left * side * libm::sin(PI * t) * libm::sin(bows * PI * t))
    };
    let stations: Vec<(Point, Point)> = (1..steps as usize).map(station).collect();
    let near = index.near(Bounds::of(&edge.points).grown(3.0 * amplitude + 2.0 * GAP_M));
    for other in near.into_iter().filter(|&j| j != i).map(|j| &network.edges[j]) {
        for &(point, sway) in stations.iter().filter(|station| station.1.length() > 0.05) {
            amplitude = amplitude.min(room(edge, other, point) / sway.length());
        }
    }
    let inner = stations.into_iter().map(|(point, sway)| snap(point + sway * amplitude));
    let ends = [edge.from, edge.to].map(|node| network.nodes[node]);
    (amplitude > LEAST_SWAY_M).then(|| [ends[0]].into_iter().chain(inner).chain([ends[1]]).collect())
}

/// How far a point of `edge` may move, if `other` moves as far.
fn room(edge: &Edge, other: &Edge, point: Point) -> f64 {
    const SHARE_OF_A_CORNER: f64 = 0.36;
    let distance = line::nearest(&other.points, point).distance;
    if [edge.from, edge.to].iter().any(|node| [other.from, other.to].contains(node)) {
        return SHARE_OF_A_CORNER * distance;
    }
    ((distance - edge.profile.end_radius - other.profile.end_radius - GAP_M) / 2.0).max(0.0)
}
