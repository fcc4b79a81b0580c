//! What the side of a street is kept for: parking bays and bus stops.

use super::{APPROACH_M, Flow, LaneUse, StreetLayout};
use crate::city::StreetClass;
use crate::geom::{Point, Pose, line};
use crate::noise::Seed;

const BAY_M: f64 = 5.8;
/// The mean distance between the stops on one side of an avenue, and the shortest street that has one.
const BUS_STOP_SPACING_M: f64 = 260.0;
const SHORTEST_WITH_BUS_STOP_M: f64 = 42.0;
/// No car parks this near a stop.
const BUS_STOP_CLEARWAY_M: f64 = 9.0;
/// On a map, cars stop in this many bays for each that is taken for good.
const USED_BAYS: f64 = 2.0;
pub const NARROWEST_BUS_LANE_M: f64 = 2.95;

pub(crate) struct ParkingBay {
    /// A car in it faces the way that the lane beside it goes.
    pub pose: Pose,
    /// The unit direction to its kerb.
    pub kerbward: Point,
    /// Whether a car stands there for good.
    pub is_taken: bool,
    pub seed: Seed,
}

pub(crate) struct BusStop {
    /// How far along the street the middle of a bus stands.
    pub along: f64,
    /// The driving lane that it stands in.
    pub strip: usize,
    /// −1 for the street's right, and 1 for its left.
    pub side: f64,
}

impl StreetLayout<'_> {
    /// One strip's bays, in order. There is none at a bus stop, or on a bend that a car would stick out of.
    pub fn bays(&self, strip: usize) -> Vec<Option<ParkingBay>> {
        const STRAIGHT_COSINE: f64 = 0.97;
        let [from, to] = [0, 1].map(|end| self.past_mouth(end, self.setbacks[end].max(APPROACH_M)));
        let (strip, stops) = (self.section.strips[strip], self.bus_stops());
        let count = ((to - from - 2.0) / BAY_M).floor();
        let bay = |bay: usize| {
            let along = (from + to) / 2.0 + (bay as f64 - (count - 1.0) / 2.0) * BAY_M;
            let seed = self.seed.named("parking").numbered(u64::from(strip.left > 0.0)).numbered(bay as u64);
            let [tail, nose] = [-0.5, 0.5].map(|end| self.middle.pose(along + end * BAY_M).direction);
            let is_at = |it: &BusStop| it.side * strip.left > 0.0 && (it.along - along).abs() < BUS_STOP_CLEARWAY_M;
            let is_at_crossing = self.mid_crossings.iter().any(|it| (it - along).abs() < BAY_M);
            if tail.dot(nose) <= STRAIGHT_COSINE
                || stops.iter().any(is_at)
                || is_at_crossing
                || !self.street.is_at_grade
            {
                return None;
            }
            let (point, way) = self.spot(along, strip.left);
            let pose = Pose { point, direction: if strip.is_forward { way } else { -way } };
            let share = self.features.map_or(self.style.parking, |it| it.parked_share(point));
            if self.features.is_some() && seed.unit() > USED_BAYS * share {
                return None;
            }
            let is_taken = seed.unit() < share;
            Some(ParkingBay { pose, kerbward: way.perp() * strip.left.signum(), is_taken, seed })
        };
        (0..count as usize).map(bay).collect()
    }

    pub fn taken_bays(&self) -> Vec<ParkingBay> {
        let bays = self.section.strips_for(LaneUse::Parking).flat_map(|(strip, _)| self.bays(strip));
        bays.flatten().filter(|bay| bay.is_taken).collect()
    }

    /// One for each side where the map shows any.
    fn mapped_bus_stops(&self) -> Vec<BusStop> {
        const HALF_BUS_M: f64 = 6.0;
        let [from, to] = self.lane_span();
        let stop = |&point: &Point| {
            let near = line::nearest(&self.middle.points(), point);
            let mut lanes = self.section.strips_for(LaneUse::Driving);
            let side = near.direction.perp_dot(point - near.point).signum();
            let (strip, _) = if side < 0.0 { lanes.next() } else { lanes.last() }?;
            (to - from > 2.0 * HALF_BUS_M).then(|| BusStop {
                along: near.along.clamp(from + HALF_BUS_M, to - HALF_BUS_M),
                strip,
                side,
            })
        };
        let mut stops: Vec<BusStop> = self.mapped_stops.iter().filter_map(stop).collect();
        stops.sort_by(|a, b| a.side.total_cmp(&b.side));
        stops.dedup_by_key(|it| it.side);
        stops
    }

    /// An avenue has one on each side, or none.
    pub fn bus_stops(&self) -> Vec<BusStop> {
        if self.street.mapped.is_some() {
            return self.mapped_bus_stops();
        }
        let [from, to] = self.lane_span();
        let is_suited = self.street.class == StreetClass::Avenue && self.flow == Flow::TwoWay && !self.street.bridge;
        let is_chosen = self.seed.named("bus stop").unit() < self.length / BUS_STOP_SPACING_M;
        if !is_suited || !is_chosen || to - from < SHORTEST_WITH_BUS_STOP_M {
            return Vec::new();
        }
        let lanes = || self.section.strips_for(LaneUse::Driving).filter(|it| it.1.width >= NARROWEST_BUS_LANE_M);
        let outermost = [(lanes().next(), -1.0), (lanes().last(), 1.0)].into_iter();
        outermost.filter_map(|(lane, side)| Some(BusStop { along: (from + to) / 2.0, strip: lane?.0, side })).collect()
    }
}
