//! The tour of one building.

mod entrances;
mod stairs;

use super::{InsideTour, Miss};
use crate::construction::Constructor;
use crate::geom::{Point, line, ring};
use crate::shell::{Doorway, Interior, RoomUse};
use crate::world::collision::Collider;
use crate::world::indoors::{Place, Premises, STEP_M, open_areas};
use crate::world::{Intent, Walker, detour};
use glam::DVec3;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// How near the feet must come to a hub.
const ARRIVED_M: f64 = 0.35;
/// How many squares a detour may try.
const DETOUR_SQUARES: usize = 400;
/// The walker stands this far outside a door.
const BEYOND_DOOR_M: f64 = 0.35;
const WAITING_S: f64 = 0.25;
const LONGEST_WAIT_S: f64 = 120.0;

/// A floor, and a part of it.
type Spot = (usize, Place);

pub struct Visit<'a> {
    city: &'a Constructor,
    premises: &'a Premises,
    interior: &'a Interior,
    world: &'a mut Collider,
    reached: BTreeSet<Spot>,
    stops: BTreeMap<Spot, DVec3>,
    /// Walkers at the hubs of rooms, by floor and room, who have yet to go on.
    arrivals: VecDeque<(usize, usize, Walker)>,
    /// Walkers before lifts, by floor and the lift's room.
    callers: VecDeque<(usize, usize, Walker)>,
    /// With what lies beyond each. They are misses unless another door leads there.
    barred_doors: Vec<(Option<Spot>, Miss)>,
    tour: InsideTour,
}

impl<'a> Visit<'a> {
    pub fn new(city: &'a Constructor, premises: &'a Premises, world: &'a mut Collider) -> Self {
        let (reached, stops, arrivals, callers, barred_doors, tour) = Default::default();
        Self {
            city,
            premises,
            interior: &premises.interior,
            world,
            reached,
            stops,
            arrivals,
            callers,
            barred_doors,
            tour,
        }
    }

    pub fn make(mut self) -> InsideTour {
        for (floor, exit) in self.entrances() {
            self.come_in(floor, exit);
            self.explore();
        }
        self.report()
    }

    fn explore(&mut self) {
        loop {
            while let Some((floor, room, walker)) = self.arrivals.pop_front() {
                self.take_doorways(floor, room, walker);
                self.take_stairs(floor, room, walker);
            }
            let Some((floor, room, walker)) = self.callers.pop_front() else { break };
            self.take_lift(floor, room, walker);
        }
    }

    fn arrive(&mut self, floor: usize, room: usize, walker: Walker) {
        if self.reached.insert((floor, Place::Room(room))) {
            self.arrivals.push_back((floor, room, walker));
        }
    }

    fn take_doorways(&mut self, floor: usize, room: usize, walker: Walker) {
        let (interior, here) = (self.interior, &self.interior.floors[floor]);
        let doorways = here.doorways.iter().enumerate().filter(|(_, it)| touches(it, room));
        let mut ways: Vec<_> = doorways.zip(&self.premises.furnishing(floor, room).ways).collect();
        ways.sort_by_cached_key(|(_, way)| line::length(way) as u64);
        let mut at_doors: Vec<Walker> = Vec::new();
        for ((index, doorway), way) in ways {
            let beyond = if doorway.room == room { doorway.other } else { Some(doorway.room) };
            if beyond.is_some_and(|next| self.reached.contains(&(floor, Place::Room(next)))) {
                continue;
            }
            let there = self.cut_across(&at_doors, way).unwrap_or_else(|| self.follow(walker, &line::reversed(way)));
            at_doors.push(there);
            match beyond {
                Some(next) if here.rooms[next].purpose == RoomUse::Lift => self.callers.push_back((floor, next, there)),
                Some(next) => self.enter(there, vec![middle(doorway)], floor, next, doorway),
                None => self.step_out(there, Vec::new(), floor, doorway, interior.part_id("doorway", floor, index)),
            }
        }
    }

    /// Straight to the start of a way from a walker who is much nearer than the hub, as along a corridor.
    fn cut_across(&mut self, walkers: &[Walker], way: &[Point]) -> Option<Walker> {
        let distance = |walker: &Walker| walker.feet.truncate().distance(way[0]);
        let nearest = *walkers.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        if distance(&nearest) > line::length(way) / 2.0 {
            return None;
        }
        let there = self.follow(nearest, &way[..1]);
        (distance(&there) < ARRIVED_M && (there.feet.z - nearest.feet.z).abs() < STEP_M).then_some(there)
    }

    /// Along a way to a doorway, and on to the hub of the room beyond.
    fn enter(&mut self, walker: Walker, mut way: Vec<Point>, floor: usize, room: usize, doorway: &Doorway) {
        let (furnishing, spot) = (self.premises.furnishing(floor, room), (floor, Place::Room(room)));
        let own = self.interior.floors[floor].doorways.iter().filter(|it| touches(it, room));
        way.extend(own.zip(&furnishing.ways).find(|it| it.0 == doorway).into_iter().flat_map(|it| it.1));
        way.push(furnishing.hub);
        if !self.reached.contains(&spot)
            && let Some(there) = self.reach(walker, &way, spot)
        {
            self.arrive(floor, room, there);
        }
    }

    fn step_out(&mut self, walker: Walker, mut way: Vec<Point>, floor: usize, doorway: &Doorway, id: String) {
        let mut terrace_doors = self.premises.layer(floor).terrace_doors.iter();
        let Some(passage) = terrace_doors.find(|it| it.doorway == *doorway) else { return };
        let goal = passage.beyond(BEYOND_DOOR_M);
        way.extend([passage.middle(), goal]);
        let there = self.follow(walker, &way);
        match self.spot_at(there.feet) {
            Some(spot) if spot.1.is_in_open_air() => _ = self.reached.insert(spot),
            _ => {
                let (name, at) = ("door to the open air".into(), passage.middle().extend(passage.level));
                let beyond = self.spot_at(goal.extend(passage.level));
                self.barred_doors.push((beyond, Miss { id, name, at, stopped_at: Some(there.feet) }));
            }
        }
    }

    /// Waits for it, steps in, and rides to each floor. A copy gets out wherever no stairs have led.
    fn take_lift(&mut self, floor: usize, room: usize, caller: Walker) {
        let (interior, spot) = (self.interior, (floor, Place::Room(room)));
        let doorway_on =
            |floor: usize, room: usize| interior.floors[floor].doorways.iter().find(move |it| touches(it, room));
        let lift = interior.lifts.iter().find(|lift| lift.rooms.get(floor) == Some(&room));
        let (Some(lift), Some(doorway), false) = (lift, doorway_on(floor, room), self.reached.contains(&spot)) else {
            return;
        };
        let level = interior.floors[floor].level;
        let caller = self.wait(caller, |world, _| world.indoors.doors.openness(level, doorway) == 1.0);
        let Some(mut rider) = self.reach(caller, &[middle(doorway), ring::centroid(&lift.shaft)], spot) else { return };
        for goal in (floor..lift.rooms.len()).chain((0..floor).rev()) {
            self.world.indoors.doors.send_lift(rider.feet, goal);
            rider =
                self.wait(rider, |world, rider| world.indoors.doors.ride(rider.feet).is_none_or(|it| it.has_arrived));
            let spot = (goal, Place::Room(lift.rooms[goal]));
            if self.spot_at(rider.feet) != Some(spot) {
                self.stops.insert(spot, rider.feet);
                return;
            }
            self.reached.insert(spot);
            if let Some(doorway) = doorway_on(goal, lift.rooms[goal]) {
                let lobby = doorway.other.filter(|&other| other != lift.rooms[goal]).unwrap_or(doorway.room);
                self.enter(rider, vec![middle(doorway)], goal, lobby, doorway);
            }
        }
    }

    fn wait(&mut self, mut walker: Walker, is_over: impl Fn(&Collider, &Walker) -> bool) -> Walker {
        for _ in 0..(LONGEST_WAIT_S / WAITING_S) as usize {
            if is_over(self.world, &walker) {
                break;
            }
            walker.advance_with_doors(&[], Intent::default(), WAITING_S, self.world);
        }
        walker
    }

    /// The walker at the end of a way and in a place: by the way if it can be followed, and otherwise by any.
    fn reach(&mut self, walker: Walker, way: &[Point], spot: Spot) -> Option<Walker> {
        let (there, goal) = (self.follow(walker, way), *way.last()?);
        if there.feet.truncate().distance(goal) < ARRIVED_M && self.spot_at(there.feet) == Some(spot) {
            return Some(there);
        }
        self.stops.insert(spot, there.feet);
        let found = detour::search(there, goal, DETOUR_SQUARES, self.world)?;
        (self.spot_at(found.feet) == Some(spot)).then_some(found)
    }

    /// A waypoint that cannot be reached is skipped.
    fn follow(&mut self, mut walker: Walker, way: &[Point]) -> Walker {
        way.iter().for_each(|&goal| walker.run_to(goal, self.world));
        walker
    }

    /// Stairs count as the room that they leave.
    fn spot_at(&mut self, feet: DVec3) -> Option<Spot> {
        let footing = self.world.footing(feet).filter(|it| it.building == self.premises.building)?;
        Some((footing.floor, footing.place.room().map_or(footing.place, Place::Room)))
    }

    fn report(mut self) -> InsideTour {
        let interior = self.interior;
        self.tour.count("flights", [interior.stair_heads.len(), 0]);
        for (number, floor) in interior.floors.iter().enumerate() {
            self.tour.count("flights", [floor.flights.len(), 0]);
            for (index, room) in floor.rooms.iter().enumerate() {
                let spot = (number, Place::Room(index));
                self.tour.count("rooms", [1, usize::from(self.reached.contains(&spot))]);
                if !self.reached.contains(&spot) {
                    let (id, at) = (interior.room_id(number, index), room.outline.inner_point().extend(floor.level));
                    let stopped_at = self.stops.get(&spot).copied();
                    self.tour.misses.push(Miss { id, name: room.purpose.name(), at, stopped_at });
                }
            }
        }
        for floor in 0..=interior.floors.len() {
            for (place, ..) in open_areas(interior, floor) {
                let goal = match place {
                    Place::Balcony(_) => "balconies",
                    Place::Terrace(_) => "terraces",
                    _ => "roofs",
                };
                self.tour.count(goal, [1, usize::from(self.reached.contains(&(floor, place)))]);
            }
        }
        let is_missed = |(beyond, _): &(Option<Spot>, Miss)| beyond.is_none_or(|spot| !self.reached.contains(&spot));
        self.tour.misses.extend(self.barred_doors.into_iter().filter(is_missed).map(|(_, miss)| miss));
        self.tour
    }
}

fn touches(doorway: &Doorway, room: usize) -> bool {
    doorway.room == room || doorway.other == Some(room)
}

fn middle(doorway: &Doorway) -> Point {
    doorway.ends[0].midpoint(doorway.ends[1])
}
