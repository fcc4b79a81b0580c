//! Closes: short dead ends that leave a lane between its junctions, and reach into the block beside it.

use super::segmentation::segment;
use crate::city::plan::StreetClass;
use crate::city::plan::network::Network;
use crate::city::plan::profile::{Profile, Role, TemporalStreet};
use crate::city::sites::Site;
use crate::config::Lanes;
use crate::geom::{Bounds, Point, line, snap};

/// From one to the next along a lane, as a share of the spacing and at the least.
const PITCH: f64 = 0.42;
const LEAST_PITCH_M: f64 = 30.0;
/// The lengths that are tried, as shares of the spacing.
const LENGTHS: [f64; 3] = [0.6, 0.45, 0.3];
/// Left between its sidewalk and any other street's.
const GAP_M: f64 = 10.0;

pub fn add(network: Network, site: &Site, lanes: &Lanes) -> Network {
    let Some(chance) = lanes.closes.filter(|&chance| chance > 0.0) else { return network };
    let (profile, spacing, seed) = (Profile::street(&site.spec), lanes.spacing.mean(), site.seed.named("closes"));
    let room = profile.width / 2.0 + profile.end_radius + 2.0 * profile.sidewalk + GAP_M;
    let (mut streets, mut index): (Vec<TemporalStreet>, _) = (network.streets(), network.index());
    for edge in
        network.edges.iter().filter(|it| it.profile.role < Role::Drawn && it.profile.class != StreetClass::Steps)
    {
        let gaps = (edge.length() / (PITCH * spacing).max(LEAST_PITCH_M)).floor();
        for slot in 1..gaps as u64 {
            let mut random = edge.key(seed).numbered(slot).stream();
            let (root, along) = line::walk(&edge.points, edge.length() * slot as f64 / gaps);
            let (is_wanted, side) = (random.chance(chance), if random.chance(0.5) { 1.0 } else { -1.0 });
            let is_paired = random.chance(lanes.crossings.unwrap_or(0.0));
            let mut wanted = u32::from(is_wanted) + u32::from(is_wanted && is_paired);
            for way in [side, -side].map(|side| along.perp() * side) {
                let has_room = |&length: &f64| {
                    let (from, to) = (root + way * (room + 1.0), root + way * length);
                    let is_clear = |points: &[Point]| {
                        points.windows(2).all(|pair| line::segment_gap(from, to, pair[0], pair[1]) > 0.9 * room)
                    };
                    index.near(Bounds::of(&[from, to]).grown(room)).into_iter().all(|i| is_clear(&streets[i].points))
                };
                let mut lengths = LENGTHS.into_iter().map(|share| (share * spacing).max(room + 2.0));
                if wanted > 0
                    && let Some(length) = lengths.find(has_room)
                {
                    let points = vec![snap(root), snap(root + way * length)];
                    index.insert(streets.len(), Bounds::of(&points));
                    streets.push(profile.along(points));
                    wanted -= 1;
                }
            }
        }
    }
    segment(&streets)
}
