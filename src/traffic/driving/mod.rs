//! The vehicles.
//!
//! None can collide, because each can always stop short of what is ahead of it, and nothing is put in its way unless
//! that still holds. None can lock a junction, because a zone's vehicles wait only for those before them in one order,
//! and each has room kept for it beyond.

mod buses;
mod claims;
mod driver;
mod following;
mod handover;
mod kinematics;
mod lane_changes;
mod pose;
mod queues;
mod right_of_way;
mod roster;
mod routes;
mod signals;
mod trips;
mod visitors;
mod zones;

use super::demand::{LandUse, Places};
use super::network::{ByGauge, Network};
use super::search::Search;
use super::{STEP_S, Situation, VehicleType};
use buses::Line;
use driver::{Body, Driver};
use queues::Queue;
use roster::{Key, Roster};
use zones::Zones;

/// What is in a parking bay that traffic uses.
#[derive(Clone, Copy)]
enum Bay {
    Free,
    Promised,
    /// With the id of its last trip, and the second from which it may leave.
    Taken(Body, u64, f64),
}

pub struct Driving {
    network: Network,
    drivers: Roster,
    /// For each stretch, and each stand.
    queues: Vec<Queue>,
    bays: Vec<Bay>,
    zones: Zones,
    lines: Vec<Line>,
    types: Vec<VehicleType>,
    places: ByGauge<Places<u32>>,
    /// The number of vehicles at noon.
    usual: f64,
    /// How many have come in from outside.
    visitors: usize,
    /// The seconds that a metre is reckoned to take by car.
    pace: f64,
    search: Search,
    /// For each link, the seconds that its queues have lately added.
    delays: Vec<f32>,
}

impl Driving {
    pub fn new(network: Network, land: &LandUse, types: Vec<VehicleType>) -> Self {
        Self {
            drivers: Roster::default(),
            queues: vec![Queue::default(); network.stretches.len()],
            bays: vec![Bay::Free; network.stands.len()],
            zones: Zones::new(network.approaches.len()),
            lines: Vec::new(),
            types,
            places: trips::places(&network, land),
            usual: land.vehicles,
            visitors: 0,
            pace: routes::pace_in(&network),
            search: Search::new(network.links.len()),
            delays: vec![0.0; network.links.len()],
            network,
        }
    }

    pub fn count(&self) -> usize {
        self.drivers.len()
    }

    /// Ends the step that has begun, and decides what each vehicle does in the next.
    pub fn step(&mut self, situation: &mut Situation) {
        let eventful = self.move_on();
        eventful.into_iter().for_each(|key| self.settle(key, situation));
        self.admit_visitors(situation);
        self.start_trips(situation);
        self.note_delays(situation);
        self.change_lanes(situation);
        self.give_right_of_way(situation);
        self.choose_accelerations(situation);
    }

    /// Returns those to whom more may have happened.
    fn move_on(&mut self) -> Vec<Key> {
        let mut eventful = Vec::new();
        for (key, driver) in self.drivers.iter_mut() {
            let (moved, speed) = kinematics::after(driver.speed, driver.acceleration, STEP_S);
            (driver.along, driver.speed, driver.acceleration) = (driver.along + moved, speed, f64::INFINITY);
            driver.stalled = if moved > 0.1 { 0.0 } else { driver.stalled + STEP_S };
            let frees = driver.transit.is_some_and(|it| driver.along_passage() >= it.next_release.into());
            if frees
                || driver.is_leaving()
                || driver.shift.is_some()
                || driver.halt.is_some()
                || driver.stalled > trips::GIVING_UP_S
            {
                eventful.push(key);
            }
        }
        eventful
    }

    fn settle(&mut self, key: Key, situation: &mut Situation) {
        self.finish_shift(key);
        if self.drivers[key].stalled > trips::GIVING_UP_S {
            self.give_up(key, situation);
        } else if self.drivers[key].transit.is_some() {
            self.go_through_passage(key, situation);
        } else {
            self.wait_at_halt(key, situation);
        }
        if !self.drivers[key].is_gone && self.drivers[key].is_leaving() {
            self.remove(key, situation);
            situation.tally.vehicle_trips += 1;
        }
    }

    /// Takes a vehicle off the streets, wherever it is.
    fn remove(&mut self, key: Key, situation: &mut Situation) {
        self.give_back_passage(key, situation);
        self.drivers.remove(key);
        let driver = &self.drivers[key];
        self.visitors -= usize::from(driver.trip.is_visitor);
        for stretch in
            [driver.stretch].into_iter().chain(driver.shift.as_ref().and_then(|it| it.leaving).map(|it| it.0))
        {
            self.queues[stretch as usize].leave(key);
        }
        if let Some(stand) = driver.halt.as_ref().and_then(|halt| halt.stand) {
            self.bays[stand] = Bay::Free;
        }
        if let Some((line, _)) = driver.trip.goal.call {
            self.lines[usize::from(line)].buses -= 1;
        }
    }
}
