//! Lanes that leave another between its junctions and reach into the block beside it: crescents, which come back to it,
//! and closes, which end there.

use super::segmentation::segment;
use crate::city::plan::StreetClass;
use crate::city::plan::network::{Edge, Network};
use crate::city::plan::profile::{Profile, Role, TemporalStreet};
use crate::city::sites::Site;
use crate::config::Lanes;
use crate::geom::{Bounds, Point, SpatialIndex, line, snap};
use crate::noise::Random;

/// From one close to the next along a lane, as a share of the spacing and at the least.
const PITCH: f64 = 0.42;
const LEAST_PITCH_M: f64 = 30.0;
/// How far one reaches into its block, and a crescent's width, as shares of the spacing.
const DEPTHS: [f64; 3] = [0.6, 0.45, 0.3];
const CRESCENT_WIDTH: f64 = 0.33;
/// Left between its sidewalk and any other street's.
const GAP_M: f64 = 8.0;
/// A crescent starts this many street widths from a junction.
const FROM_JUNCTION: f64 = 2.4;

pub fn add(network: Network, site: &Site, lanes: &Lanes) -> Network {
    let [crescents, closes] = [lanes.crescents, lanes.closes].map(Option::unwrap_or_default);
    if crescents == 0.0 && closes == 0.0 {
        return network;
    }
    let profile = Profile::street(&site.spec);
    let mut offshoots = Offshoots {
        streets: network.streets(),
        index: network.index(),
        profile,
        spacing: lanes.spacing.mean(),
        room: profile.width / 2.0 + profile.end_radius + 2.0 * profile.sidewalk + GAP_M,
    };
    let parents =
        || network.edges.iter().filter(|it| it.profile.role < Role::Drawn && it.profile.class != StreetClass::Steps);
    let luck = |edge: &Edge, name: &str| edge.key(site.seed.named(name)).stream();
    for edge in parents() {
        offshoots.add_crescents(edge, crescents, luck(edge, "crescents"));
    }
    for edge in parents() {
        offshoots.add_closes(edge, [closes, lanes.crossings.unwrap_or_default()], luck(edge, "closes"));
    }
    segment(&offshoots.streets)
}

struct Offshoots {
    streets: Vec<TemporalStreet>,
    index: SpatialIndex,
    profile: Profile,
    spacing: f64,
    /// Between centre lines.
    room: f64,
}

impl Offshoots {
    fn add_crescents(&mut self, edge: &Edge, chance: f64, mut random: Random) {
        let width = (CRESCENT_WIDTH * self.spacing).max(self.room + 2.0);
        let slots = (edge.length() / (width + 2.0 * FROM_JUNCTION * self.profile.width)).floor();
        for slot in 0..slots as u32 {
            let (is_wanted, side) = (random.chance(chance), random.pick(&[-1.0, 1.0]));
            let middle = edge.length() * (f64::from(slot) + 0.5) / slots;
            let roots = [-0.5, 0.5].map(|end| line::walk(&edge.points, middle + end * width).0);
            let left = (roots[1] - roots[0]).normalize_or_zero().perp();
            if is_wanted && !self.try_to_add(&roots, left * side) {
                self.try_to_add(&roots, -left * side);
            }
        }
    }

    /// With the chance of one at each place, and of a second across from it.
    fn add_closes(&mut self, edge: &Edge, [chance, pairing]: [f64; 2], mut random: Random) {
        let gaps = (edge.length() / (PITCH * self.spacing).max(LEAST_PITCH_M)).floor();
        for slot in 1..gaps as u32 {
            let (is_wanted, is_paired, side) =
                (random.chance(chance), random.chance(pairing), random.pick(&[-1.0, 1.0]));
            let (root, along) = line::walk(&edge.points, edge.length() * f64::from(slot) / gaps);
            if is_wanted && (!self.try_to_add(&[root], along.perp() * side) || is_paired) {
                self.try_to_add(&[root], -along.perp() * side);
            }
        }
    }

    /// A close from one root, or a crescent from two, as deep as there is room for. Returns whether there was any.
    fn try_to_add(&mut self, roots: &[Point], way: Point) -> bool {
        let course = |from: f64, depth: f64| {
            let legs = roots
                .iter()
                .enumerate()
                .flat_map(|(i, &root)| if i == 0 { [from, depth] } else { [depth, from] }.map(|out| root + way * out));
            legs.collect::<Vec<Point>>()
        };
        let mut depths = DEPTHS.into_iter().map(|share| (share * self.spacing).max(self.room + 2.0));
        let Some(depth) = depths.find(|&depth| self.is_clear(&course(self.room + 1.0, depth))) else { return false };
        let radius = 0.45 * roots[0].distance(roots[roots.len() - 1]);
        let points: Vec<Point> = line::filleted(&course(0.0, depth), radius).into_iter().map(snap).collect();
        self.index.insert(self.streets.len(), Bounds::of(&points));
        self.streets.push(self.profile.along(points));
        true
    }

    fn is_clear(&self, course: &[Point]) -> bool {
        let near = self.index.near(Bounds::of(course).grown(self.room));
        let mut theirs = near.into_iter().flat_map(|i| self.streets[i].points.windows(2));
        theirs.all(|other| {
            course.windows(2).all(|own| line::segment_gap(own[0], own[1], other[0], other[1]) > 0.9 * self.room)
        })
    }
}
