//! Where vehicles stop beside a stretch: free parking bays, and bus stops.

use super::{Gauge, Network, Stretch};
use crate::city::Paved;
use crate::geom::{Point, Pose, line};
use crate::roads::{LaneUse, Roads, StreetLayout};

/// A stretch may wind back past a bay or a stop that is not its own.
const FARTHEST_BESIDE_M: f64 = 12.0;

/// A free bay with room to drive in and out forwards.
pub struct Stand {
    pub along: f64,
    /// How far it is to the left of the stretch.
    pub left: f64,
    pub pose: Pose,
}

impl Stand {
    /// How far a car goes while it pulls in or out.
    pub const RUN_M: f64 = 9.0;
}

#[derive(Clone, Copy)]
pub struct Stop {
    pub stretch: u32,
    pub along: f64,
    pub point: Point,
}

impl Network {
    pub(super) fn find_stands_and_stops(&mut self, roads: &Roads) {
        for (number, stretch) in (0..).zip(&mut self.stretches) {
            let lane = &self.lanes[stretch.lane];
            let first = self.stands.len();
            for part in
                lane.parts.iter().filter(|it| lane.usage.is_for_cars() && it.along < stretch.start + stretch.length)
            {
                let Paved::Street(street) = part.of else { continue };
                let layout = roads.layout(street);
                self.stands.extend(stands_beside(&layout, part.number, stretch));
                for stop in
                    layout.bus_stops().iter().filter(|it| it.strip == part.number && stretch.admits[Gauge::Heavy])
                {
                    let point = layout.spot(stop.along, layout.section.strips[stop.strip].left).0;
                    let lengths = if stretch.highway.is_some() { 1.1 } else { 2.0 };
                    let along = stretch.place_of(point, lengths * Gauge::Heavy.half_length());
                    self.stops.extend(along.map(|along| Stop { stretch: number, along, point }));
                }
            }
            stretch.stands = first..self.stands.len();
        }
    }
}

impl Stretch {
    /// How far along it passes a point, if that is `room` from both its ends.
    fn place_of(&self, point: Point, room: f64) -> Option<f64> {
        let along = self.curve.abreast(point, line::nearest(&self.curve.points(), point).along);
        let is_beside = self.curve.pose(along).point.distance(point) < FARTHEST_BESIDE_M;
        (is_beside && (room..self.length - room).contains(&along)).then_some(along)
    }
}

fn stands_beside(layout: &StreetLayout, strip: usize, stretch: &Stretch) -> Vec<Stand> {
    const LEAST_RADIUS_M: f64 = 200.0;
    const NARROWEST_LANE_M: f64 = 2.85;
    let (own, mut stands) = (layout.section.strips[strip], Vec::<Stand>::new());
    for (parking, other) in layout.section.strips_for(LaneUse::Parking) {
        if parking.abs_diff(strip) != 1 || other.is_forward != own.is_forward || own.width < NARROWEST_LANE_M {
            continue;
        }
        for three in layout.bays(parking).windows(3) {
            let (Some(bay), true) = (&three[1], three.iter().flatten().all(|bay| !bay.is_taken)) else { continue };
            let Some(along) = stretch.place_of(bay.pose.point, Stand::RUN_M + Gauge::Light.half_length()) else {
                continue;
            };
            let is_straight =
                stretch.curve.slice(along - Stand::RUN_M, along + Stand::RUN_M).least_radius() > LEAST_RADIUS_M;
            let beside = stretch.curve.pose(along);
            let left = beside.direction.perp_dot(bay.pose.point - beside.point);
            let is_beside = beside.point.distance(bay.pose.point) < own.width + other.width;
            if is_straight && is_beside && stands.iter().all(|it| (it.along - along).abs() > Stand::RUN_M) {
                stands.push(Stand { along, left, pose: bay.pose });
            }
        }
    }
    stands
}
