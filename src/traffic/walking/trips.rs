//! Who sets out from which door, and by what route.

use super::Walking;
use super::haunts::{Haunt, Stage};
use super::pedestrian::{Build, Footfall, Party, Pedestrian, USUAL_PACE};
use super::steering::counted;
use crate::geom::Point;
use crate::noise::{Random, Seed};
use crate::roads::WalkwayKind;
use crate::traffic::demand::Purpose;
use crate::traffic::footways::Leg;
use crate::traffic::search::Edge;
use crate::traffic::{Age, Level, STEP_S, Situation};

/// A walk ends up to two such cells from its start.
pub const CELL_M: f64 = 150.0;
/// The share of trips that try to stop somewhere.
const VISITING_SHARE: f64 = 0.4;
const ABREAST_M: f64 = 0.62;
/// Doors do not open, so nobody uses one in view this near.
const DOOR_SIGHT_M: f64 = 60.0;

/// One who carries a camera takes the longest of this many routes, of those that do not turn back.
const CARRIERS_TRIES: usize = 16;

/// A party before it sets out.
struct Outing {
    members: Vec<Build>,
    party: Party,
    route: Vec<Leg>,
    haunt: Option<Haunt>,
}

impl Walking {
    fn wanted(&self, situation: &Situation) -> usize {
        (self.usual * situation.rush.people).round() as usize
    }

    /// Fills the footways with people part of the way through their trips.
    pub fn populate(&mut self, situation: &mut Situation) {
        if self.wanted(situation) > 0 {
            self.footways.survey_all(situation.scape);
        }
        for _ in 0..3 * self.wanted(situation) {
            if self.people.len() < self.wanted(situation) {
                self.join_midway(situation);
            }
        }
    }

    fn join_midway(&mut self, situation: &mut Situation) -> Option<()> {
        let (mut outing, mut random) = (self.plan_outing(situation)?, situation.random());
        let length = |leg: &Leg| self.footways.way(leg.way()).length;
        let whole: f64 = outing.route.iter().map(length).sum();
        let stay = outing.haunt.map_or(0.0, |haunt| haunt.seconds);
        if random.chance(stay / (stay + 2.0 * whole / USUAL_PACE)) {
            outing.route.truncate(1);
            let haunt = outing.haunt.as_mut()?;
            haunt.seconds *= random.unit();
            let station = counted(outing.route[0], haunt.station, &self.footways);
            for person in self.set_out(&outing, station, situation) {
                person.visit.iter_mut().for_each(|visit| visit.stage = Stage::Staying);
                let (point, heading) = person.visit.map(|visit| (visit.spot, visit.facing))?;
                person.trail = [Footfall { point, heading, strides: 0.0, settled: 1.0 }; 3];
            }
            return Some(());
        }
        let mut gone = random.unit() * whole;
        while outing.route.len() > 2 && gone > length(outing.route.last()?) {
            gone -= length(&outing.route.pop()?);
        }
        let leg = *outing.route.last()?;
        // Half of those with a haunt have been there already.
        if outing.haunt.is_some() && random.chance(0.5) {
            (outing.haunt, outing.route) = (None, self.route_to_door(leg, Purpose::Home, &mut random, situation)?);
        }
        let station = random.below(self.footways.way(leg.way()).last_station() as usize) as u32;
        let is_in_road = self.footways.is_near_crossing(leg.way(), counted(leg, station, &self.footways));
        (!is_in_road).then(|| _ = self.set_out(&outing, station, situation))
    }

    pub(super) fn start_trips(&mut self, situation: &mut Situation) {
        /// Empty streets fill in about this long.
        const FILLING_S: f64 = 60.0;
        let wanted = self.wanted(situation);
        for _ in 0..=(wanted as f64 * STEP_S / FILLING_S) as usize {
            if self.people.len() < wanted {
                self.start_trip(situation);
            }
        }
    }

    fn start_trip(&mut self, situation: &mut Situation) -> Option<()> {
        const ONE_AFTER_ANOTHER_S: f64 = 1.0;
        let outing = self.plan_outing(situation)?;
        let first = *outing.route.last()?;
        let is_in_road = self.footways.crossing_at(first.way(), counted(first, 0, &self.footways)).is_some();
        if is_in_road || self.is_door_seen(first, situation) {
            return None;
        }
        for (number, person) in (1..).zip(self.set_out(&outing, 0, situation)) {
            person.delay = ONE_AFTER_ANOTHER_S * f64::from(number);
        }
        Some(())
    }

    fn is_door_seen(&self, to_door: Leg, situation: &Situation) -> bool {
        let way = self.footways.way(to_door.way());
        let range = if way.kind == WalkwayKind::Door { DOOR_SIGHT_M } else { f64::INFINITY };
        situation.is_seen_within(self.footways.nodes[way.ends[1] as usize], range)
    }

    fn plan_outing(&mut self, situation: &mut Situation) -> Option<Outing> {
        let (mut random, [from, to]) = situation.trip();
        let visits = random.chance(VISITING_SHARE);
        let members = members(visits, &mut random);
        let pace = members.iter().map(|it| it.pace(&mut random)).fold(f64::MAX, f64::min);
        let half_width = ABREAST_M * (members.len() - 1) as f64 / 2.0;
        let party = Party { seed: random.bits(), pace, side: random.between(-0.95, 0.35), half_width };
        let haunt =
            visits.then(|| self.haunts.pick(members.len(), &self.footways, situation.scape, &mut random)).flatten();
        let door = match haunt {
            Some(haunt) => self.doors.pick_near(haunt.centre, 1, from, &mut random)?,
            None => self.doors.pick(from, &mut random)?,
        };
        let out = Leg::new(door, true);
        let route = match haunt {
            _ if self.footways.stations(door, situation.scape).is_empty() => return None,
            Some(haunt) => {
                let ends = self.footways.way(haunt.way).ends.map(|node| self.footways.nodes[node as usize]);
                let start = self.footways.nodes[self.footways.end_of(out) as usize];
                self.route_between(
                    [out, Leg::new(haunt.way, ends[1].distance(start) < ends[0].distance(start))],
                    situation,
                )?
            }
            None => self.route_to_door(out, to, &mut random, situation)?,
        };
        Some(Outing { members, party, route, haunt })
    }

    fn route_to_door(
        &mut self,
        first: Leg,
        purpose: Purpose,
        random: &mut Random,
        situation: &Situation,
    ) -> Option<Vec<Leg>> {
        let here = self.footways.nodes[self.footways.end_of(first) as usize];
        let door = self.doors.pick_near(here, 2, purpose, random).filter(|&door| door != first.way())?;
        self.route_between([first, Leg::new(door, false)], situation)
    }

    /// With both, last first.
    fn route_between(&mut self, [first, last]: [Leg; 2], situation: &Situation) -> Option<Vec<Leg>> {
        let (footways, scape) = (&self.footways, situation.scape);
        let is_open = |leg: &&Leg| !footways.stations(leg.way(), scape).is_empty();
        let goal = footways.end_of(last.reversed());
        let edge = |&leg: &Leg| Edge { id: leg.0, to: footways.end_of(leg), cost: self.efforts[leg.way() as usize] };
        let estimate = |node: u32| footways.nodes[node as usize].distance(footways.nodes[goal as usize]) as f32;
        let edges = |node: u32| footways.legs[node as usize].iter().filter(is_open).map(edge);
        let (end, between) = self.search.route([footways.end_of(first), goal], edges, estimate);
        let legs = [last].into_iter().chain(between.into_iter().map(Leg)).chain([first]);
        (end == goal && is_open(&&last)).then(|| legs.collect())
    }

    /// Returns the party's members, at a station of their first leg.
    fn set_out(&mut self, outing: &Outing, station: u32, situation: &mut Situation) -> &mut [Pedestrian] {
        let (first, size) = (self.people.len(), outing.members.len());
        for (member, &build) in outing.members.iter().enumerate() {
            let turn = Seed(outing.party.seed).unit() * std::f64::consts::TAU;
            let mut person = Pedestrian {
                id: situation.new_id(),
                build,
                party: outing.party,
                place_in_party: ABREAST_M * member as f64 - outing.party.half_width,
                trail: [Footfall { point: Point::ZERO, heading: Point::X, strides: 0.0, settled: 0.0 }; 3],
                speed: 0.0,
                level: Level::GROUND,
                route: outing.route.clone(),
                station,
                left: 0.0,
                crossings: Vec::new(),
                waited: 0.0,
                visit: outing.haunt.map(|haunt| haunt.visit(member, size, turn)),
                delay: 0.0,
            };
            let start = person.station(&self.footways, situation);
            person.left = person.usual_left(start.room.map(f64::from));
            let (point, heading) = (start.beside(person.left), -start.left.as_dvec2().perp());
            person.trail = [Footfall { point, heading, strides: Seed(build.looks).unit(), settled: 0.0 }; 3];
            person.visit.iter().for_each(|visit| *self.haunts.visitors.entry(visit.plot).or_default() += 1);
            self.people.push(person);
        }
        &mut self.people[first..]
    }

    /// From their present leg to some door. All of a party choose the same.
    pub(super) fn walk_on(&mut self, person: usize, situation: &Situation) -> bool {
        let (leg, party) = (self.people[person].leg(), self.people[person].party);
        let mut random = Seed(party.seed).numbered(leg.0.into()).stream();
        let is_carrier = situation.carrier == Some(self.people[person].id);
        let tries = if is_carrier { CARRIERS_TRIES } else { 4 };
        let mut routes = (0..tries).filter_map(|_| self.route_to_door(leg, Purpose::Home, &mut random, situation));
        let goes_onward = |route: &[Leg]| route[route.len() - 2].way() != leg.way();
        let route =
            if is_carrier { routes.max_by_key(|route| (goes_onward(route), route.len())) } else { routes.next() };
        route.map(|route| self.people[person].route = route).is_some()
    }

    /// Those of the adults who walk alone, to no haunt, and have not yet turned off to their door, in order.
    pub fn lasting_trips(&self) -> Vec<u64> {
        let alone = self.people.iter().filter(|it| it.build.age == Age::Adult && it.party.half_width == 0.0);
        alone.filter(|it| it.visit.is_none() && it.route.len() > 2).map(|it| it.id).collect()
    }

    pub(super) fn pass_gate(&mut self, person: usize, situation: &Situation) {
        if self.is_door_seen(self.people[person].route[0], situation) {
            self.walk_on(person, situation);
        }
    }
}

/// Most walk alone, but fewer of those who are at leisure. A child has an adult.
fn members(is_at_leisure: bool, random: &mut Random) -> Vec<Build> {
    use Age::*;
    let ages: &[Age] = match random.between(if is_at_leisure { 40.0 } else { 0.0 }, 100.0) as u32 {
        0..57 => &[Adult],
        57..67 => &[Elder],
        67..82 => &[Adult, Adult],
        82..86 => &[Elder, Elder],
        86..92 => &[Adult, Child],
        92..96 => &[Adult, Child, Adult],
        _ => &[Adult, Adult, Adult],
    };
    ages.iter().map(|&age| Build::new(age, random)).collect()
}

/// What a way counts as in a route, in metres: more for steps and for waiting, and less where it is pleasant.
pub fn effort(kind: WalkwayKind, length: f64, crossings: usize) -> f32 {
    const CROSSING_M: f64 = 25.0;
    let factor = match kind {
        WalkwayKind::Steps => 1.6,
        WalkwayKind::Path | WalkwayKind::ParkPath => 0.75,
        _ => 1.0,
    };
    (factor * length + CROSSING_M * crossings as f64) as f32
}
