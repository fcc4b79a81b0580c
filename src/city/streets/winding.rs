//! Lets lanes snake from one junction to the next. The junctions stay, and so does the way that each lane leaves them.

use crate::city::plan::StreetClass;
use crate::city::plan::network::{Edge, Network};
use crate::city::plan::profile::Role;
use crate::city::sites::soundings::Soundings;
use crate::config::Lanes;
use crate::geom::{Bounds, Point, SpatialIndex, line, snap};
use crate::noise::Seed;
use std::f64::consts::PI;

/// The share by which a lane grows at a `winding` of 1, if it has room.
const MOST_GROWTH: f64 = 0.6;
const SHORTEST_BOW_M: f64 = 28.0;
/// The radius of the tightest turn, less the lane's width.
const TURNING_ROOM_M: f64 = 1.5;
/// A lane has a vertex at least this often, and turns by no more than this at each.
const STEP_M: f64 = 9.0;
const SHARPEST_RADIANS: f64 = 0.55;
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
    // A crescent would come too near itself.
    if length > 1.6 * network.nodes[edge.from].distance(network.nodes[edge.to]) {
        return None;
    }
    let station = |t: f64| {
        let place = |offset: f64| line::walk(&edge.points, (t * length + offset).clamp(0.0, length)).0;
        (place(0.0), (place(STEP_M) - place(-STEP_M)).normalize_or_zero().perp())
    };
    let near = index.near(Bounds::of(&edge.points).grown(0.8 * bow_length + 2.0 * GAP_M));
    let room_at = |t: f64| {
        let (point, others) = (station(t).0, near.iter().filter(|&&j| j != i));
        (t, others.map(|&j| room(edge, &network.edges[j], point)).fold(0.4 * bow_length, f64::min))
    };
    let rooms: Vec<(f64, f64)> = shares((length / STEP_M).ceil()).map(room_at).collect();
    let sway = |bows: f64, t: f64| libm::sin(PI * t) * libm::sin(bows * PI * t);
    // For y = a sin(πt) sin(nπt), the line grows by a² w / 8, and its curvature is at most about a w.
    let wave = |bows: f64| {
        let w = (PI / length) * (PI / length) * (bows * bows + 1.0);
        let wanted = (8.0 * growth / w).sqrt().min(1.0 / ((edge.profile.width + TURNING_ROOM_M) * w));
        let amplitude = rooms.iter().map(|&(t, room)| room / sway(bows, t).abs().max(0.05)).fold(wanted, f64::min);
        (bows, amplitude, w)
    };
    // The fewest bows that make it nearly as long as any number would.
    let most = (length / SHORTEST_BOW_M) as u32;
    let waves: Vec<_> =
        (((length / bow_length).round() as u32).clamp(1, most)..=most).map(|it| wave(it.into())).collect();
    let gain = |&(_, amplitude, w): &(f64, f64, f64)| amplitude * amplitude * w;
    let greatest = waves.iter().map(gain).fold(0.0, f64::max);
    let (bows, amplitude, w) = waves.into_iter().find(|wave| gain(wave) >= 0.9 * greatest)?;
    if amplitude < LEAST_SWAY_M {
        return None;
    }
    let side = if edge.key(seed).unit() < 0.5 { 1.0 } else { -1.0 };
    let inner = shares((length / STEP_M.min(SHARPEST_RADIANS / (amplitude * w))).ceil()).map(|t| {
        let (point, left) = station(t);
        snap(point + left * side * amplitude * sway(bows, t))
    });
    Some([network.nodes[edge.from]].into_iter().chain(inner).chain([network.nodes[edge.to]]).collect())
}

/// Between equal steps from 0 to 1.
fn shares(steps: f64) -> impl Iterator<Item = f64> {
    (1..steps as usize).map(move |step| step as f64 / steps)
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
