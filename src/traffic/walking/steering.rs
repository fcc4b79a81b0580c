//! One step of one person: along the footways, over crossings, and off to a haunt and back.

use super::crowd::Crowd;
use super::haunts::Stage;
use super::pedestrian::{Hold, Pedestrian};
use crate::geom::Point;
use crate::roads::{Aspect, WalkwayKind};
use crate::traffic::footways::{Footways, Leg, Station};
use crate::traffic::{Footprint, Level, STEP_S, Situation};

/// People make for a point this far ahead, which rounds their corners.
const LEAD_M: f64 = 1.1;
const ARRIVED_M: f64 = 0.05;
/// In metres a second squared.
const ACCELERATION: f64 = 1.1;
/// The most that one moves sideways in a step to avoid another, and to get back to where they like to walk.
const SIDESTEP_M: f64 = 0.32;
const DRIFT_M: f64 = 0.06;
/// Where there is no zebra, drivers let one cross who has waited this long.
const PATIENCE_S: f64 = 12.0;
const OFF_WALLS_M: f64 = 0.28;
const SETTLING_S: f64 = 1.5;

/// What a step has brought about.
#[derive(PartialEq)]
pub enum Progress {
    OnTheWay,
    /// They are about to turn off to the door that ends their route.
    AtGate,
    Indoors,
    BackFromHaunt,
}

impl Pedestrian {
    pub fn step(&mut self, footways: &Footways, crowd: &Crowd, situation: &mut Situation) -> Progress {
        self.delay -= STEP_S;
        self.level = footways.way(self.leg().way()).level_at(&[self.point()], situation.roads);
        let progress = match self.visit.map_or(Stage::Coming, |it| it.stage) {
            _ if self.delay > 0.0 => Progress::OnTheWay,
            Stage::Coming => self.follow_route(footways, crowd, situation),
            _ => self.pay_visit(footways, situation),
        };
        self.crossings.retain(|hold| hold.to_go > ARRIVED_M);
        progress
    }

    /// The station that they make for, with its left as they see it.
    pub fn station(&self, footways: &Footways, situation: &Situation) -> Station {
        let (leg, stations) = (self.leg(), footways.stations(self.leg().way(), situation.scape));
        let station = stations[counted(leg, self.station, footways) as usize];
        if leg.is_backward() {
            Station { left: -station.left, room: [-station.room[1], -station.room[0]], ..station }
        } else {
            station
        }
    }

    fn follow_route(&mut self, footways: &Footways, crowd: &Crowd, situation: &mut Situation) -> Progress {
        let (legs, mut station) = (self.route.len(), self.station(footways, situation));
        let (mut is_held, mut is_at_end) = (false, false);
        while !is_held && !is_at_end && station.beside(self.left).distance(self.point()) < LEAD_M {
            match self.next_station(footways) {
                None => is_at_end = true,
                Some((leg, number)) if self.may_step_on(leg, number, footways, situation) => {
                    self.route.truncate(self.route.len() - usize::from(number == 0));
                    self.station = number;
                    station = self.station(footways, situation);
                    self.leave_crossings(station.beside(self.left), footways);
                }
                Some(_) => is_held = true,
            }
        }
        let (room, way) = (station.room.map(f64::from), -station.left.as_dvec2().perp());
        let pace = self.party.pace * if footways.way(self.leg().way()).kind == WalkwayKind::Steps { 0.55 } else { 1.0 };
        let left_now = station.left.as_dvec2().dot(self.point() - station.point);
        let courtesy = crowd.courtesy(self, way, room.map(|side| side - left_now), pace, situation.intruders);
        let (wanted, most) = match courtesy.sidestep {
            _ if self.waited > 0.0 && self.speed < 0.1 => (self.left, 0.0),
            Some(shift) => (left_now + shift, SIDESTEP_M),
            None => (self.usual_left(room), DRIFT_M),
        };
        self.left = (self.left + (wanted - self.left).clamp(-most, most)).clamp(room[0], room[1]);
        self.waited = if is_held || courtesy.is_queueing { self.waited + STEP_S } else { 0.0 };
        if let Some(other) = courtesy.crowded_by.filter(|_| self.waited > 0.0 && self.crossings.is_empty()) {
            self.make_room(other, &station, situation);
            return Progress::OnTheWay;
        }
        let has_arrived = self.walk_towards(station.beside(self.left), courtesy.speed, way, footways, situation);
        let nears_gate = legs > 2 && self.route.len() == 2 && self.visit.is_none();
        match &mut self.visit {
            Some(visit) if is_at_end => visit.stage = Stage::Leaving(0),
            None if is_at_end && has_arrived => return Progress::Indoors,
            _ => {}
        }
        if nears_gate { Progress::AtGate } else { Progress::OnTheWay }
    }

    /// One who waits shuffles away from another: sideways if there is room, or else back.
    fn make_room(&mut self, other: Point, station: &Station, situation: &Situation) {
        const SHUFFLE_M: f64 = 0.15;
        const FARTHEST_BACK_M: f64 = 1.5;
        let (left, way) = (station.left.as_dvec2(), -station.left.as_dvec2().perp());
        let left_now = left.dot(self.point() - station.point);
        let aside = left_now - SHUFFLE_M.copysign(other.y);
        let mut next = self.point();
        if (station.room[0].into()..station.room[1].into()).contains(&aside) {
            (self.left, next) = (aside, next + left * (aside - left_now));
        } else if way.dot(station.point - next) < FARTHEST_BACK_M {
            next -= way * SHUFFLE_M;
        }
        self.step_to(self.off_walls(next, situation), way, 0.0);
    }

    /// One who is off the ground passes under or over them.
    fn off_walls(&self, point: Point, situation: &Situation) -> Point {
        if self.level == Level::GROUND { situation.scape.off_walls(point, OFF_WALLS_M) } else { point }
    }

    /// A party walks abreast where there is room.
    pub fn usual_left(&self, [right, left]: [f64; 2]) -> f64 {
        let spare = ((left - right) / 2.0 - self.party.half_width).max(0.0);
        right.midpoint(left) + self.party.side * spare + self.place_in_party
    }

    fn next_station(&self, footways: &Footways) -> Option<(Leg, u32)> {
        let last = match self.visit {
            Some(visit) if self.route.len() == 1 => counted(self.leg(), visit.station, footways),
            _ => footways.way(self.leg().way()).last_station(),
        };
        if self.station < last {
            return Some((self.leg(), self.station + 1));
        }
        Some((self.route[self.route.len().checked_sub(2)?], 0))
    }

    /// If the station is part of a crossing, it takes that or else waits.
    fn may_step_on(&mut self, leg: Leg, station: u32, footways: &Footways, situation: &mut Situation) -> bool {
        let Some(number) = footways.crossing_at(leg.way(), counted(leg, station, footways)) else { return true };
        if self.crossings.iter().any(|it| it.crossing == number) {
            return true;
        }
        let (crossing, is_in_road) =
            (&footways.crossings[number as usize], self.crossings.iter().any(|it| it.to_go.is_infinite()));
        let signals = crossing.signals.and_then(|node| situation.roads.junction(node).signals.as_ref());
        let usage = &mut situation.crossings[number as usize];
        // One who is in the road already waits only for vehicles that can no longer stop.
        let is_their_turn = is_in_road
            || signals.map_or(usage.vehicles_first_until <= situation.now, |it| {
                it.aspect(None, situation.now) == Aspect::Green
            });
        if is_their_turn && usage.vehicles == 0 {
            self.crossings.push(Hold { crossing: number, stations: crossing.stations, to_go: f64::INFINITY });
            return true;
        }
        if is_their_turn && (is_in_road || crossing.has_zebra || signals.is_some() || self.waited > PATIENCE_S) {
            usage.people_first_until = situation.now + 2.5 * STEP_S;
        }
        false
    }

    /// They are off a crossing once they have come as far as the first target beyond it.
    fn leave_crossings(&mut self, target: Point, footways: &Footways) {
        /// They are never more stations than this behind the one that they make for.
        const LAG: u32 = 6;
        let (leg, distance) = (self.leg(), target.distance(self.point()));
        let station = counted(leg, self.station, footways);
        for hold in &mut self.crossings {
            if Some(hold.crossing) != footways.crossing_at(leg.way(), station) {
                hold.to_go = hold.to_go.min(distance);
                continue;
            }
            let [first, last] = footways.crossings[hold.crossing as usize].stations;
            hold.stations =
                if leg.is_backward() { [first, station + LAG] } else { [station.saturating_sub(LAG), last] };
            hold.to_go = f64::INFINITY;
        }
    }

    /// Returns whether they are there. At rest they face the given way.
    fn walk_towards(
        &mut self,
        target: Point,
        speed: f64,
        at_rest: Point,
        footways: &Footways,
        situation: &Situation,
    ) -> bool {
        const STRAIGHT_ON: f64 = 0.97;
        let (apart, speed) = (target - self.point(), speed.min(self.speed + ACCELERATION * STEP_S));
        let way = apart.normalize_or(self.heading());
        // Nobody walks off backwards: they turn first.
        let mut next =
            self.point().move_towards(target, speed * STEP_S * (1.0 + way.dot(self.heading())).clamp(0.2, 1.0));
        // To round a corner is to cut it.
        let is_turning = way.dot(at_rest) < STRAIGHT_ON && apart.length() > LEAD_M / 2.0;
        let is_at_door =
            || footways.way(self.leg().way()).kind == WalkwayKind::Door || situation.scape.is_indoors(self.point());
        if is_turning && !is_at_door() {
            next = self.off_walls(next, situation);
        }
        let touches = |point: Point| {
            situation
                .intruders
                .iter()
                .any(|it| Footprint { level: self.level, ..Footprint::around([point; 2], 0.25) }.overlaps(it))
        };
        if touches(next) && !touches(self.point()) {
            next = self.point();
        }
        self.step_to(next, if apart.length() > 0.25 { way } else { at_rest }, 0.0);
        let is_there = next.distance(target) < ARRIVED_M;
        self.crossings.iter_mut().filter(|it| is_there && it.to_go.is_finite()).for_each(|it| it.to_go = 0.0);
        is_there
    }

    fn pay_visit(&mut self, footways: &Footways, situation: &mut Situation) -> Progress {
        const STROLLING: f64 = 0.85;
        let (Some(mut visit), pace) = (self.visit, STROLLING * self.party.pace) else { return Progress::OnTheWay };
        let station = self.station(footways, situation);
        let line = [station.beside(0.0), visit.approach, visit.spot];
        let mut reaches = |stop: usize| {
            let is_there = self.walk_towards(line[stop], pace, visit.facing, footways, situation);
            is_there || stop < 2 && self.point().distance(line[stop]) < 0.6
        };
        visit.stage = match visit.stage {
            Stage::Leaving(stop) if reaches(stop) => {
                if stop == 2 {
                    Stage::Staying
                } else {
                    Stage::Leaving(stop + 1)
                }
            }
            Stage::Returning(0) if reaches(0) => return Progress::BackFromHaunt,
            Stage::Returning(stop @ 1..) if reaches(stop) => Stage::Returning(stop - 1),
            Stage::Staying => {
                visit.seconds -= STEP_S;
                let has_turned = self.heading().dot(visit.facing) > 0.99;
                let change = if visit.seconds > 0.0 && has_turned { STEP_S } else { -STEP_S } / SETTLING_S;
                self.step_to(self.point(), visit.facing, (self.trail[2].settled + change).clamp(0.0, 1.0));
                if visit.seconds <= 0.0 && self.trail[1].settled == 0.0 { Stage::Returning(1) } else { Stage::Staying }
            }
            unchanged => unchanged,
        };
        self.visit = Some(visit);
        Progress::OnTheWay
    }
}

/// Turns a station's number along a leg into that along its way, and back.
pub fn counted(leg: Leg, station: u32, footways: &Footways) -> u32 {
    if leg.is_backward() { footways.way(leg.way()).last_station() - station } else { station }
}
