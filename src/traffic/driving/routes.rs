//! Plans each route over links, and picks the lanes for it on the way.

use super::kinematics::stopping_distance;
use super::{Driver, Driving, Key};
use crate::traffic::Situation;
use crate::traffic::network::{Gauge, Network, Passage};
use crate::traffic::search::Edge;

/// A driver who has left the route this often ends the trip at the next chance.
const MOST_DETOURS: u8 = 5;
/// One in the wrong lane goes on trying to change until this near the line.
const LAST_CHANCE_M: f64 = 16.0;

/// In seconds a metre. Each is a little too much, which makes the search much shorter and the route hardly longer.
const CYCLING_PACE: f64 = 1.0 / 5.0;
const TOWN_PACE: f64 = 1.0 / 8.0;
const EXPRESSWAY_PACE: f64 = 1.0 / 20.0;

pub fn pace_in(network: &Network) -> f64 {
    if network.stretches.iter().any(|it| it.is_expressway) { EXPRESSWAY_PACE } else { TOWN_PACE }
}

impl Driving {
    /// The links from one stretch to another, last first, or to as near it as there is a way.
    pub(super) fn route(&mut self, gauge: Gauge, ends: [u32; 2]) -> Vec<u32> {
        let (links, [from, to]) = (&self.network.links, ends.map(|it| self.network.stretch(it).link));
        let pace = if gauge == Gauge::Cycle { CYCLING_PACE } else { self.pace };
        let edges = |link: u32| {
            let next = links[link as usize].next[gauge].iter();
            next.map(|&(to, seconds)| Edge { id: to, to, cost: seconds + self.delays[to as usize] })
        };
        let estimate = |link: u32| (links[link as usize].end.distance(links[to as usize].end) * pace) as f32;
        self.search.route([from, to], edges, estimate).1
    }

    /// Drivers know where the queues have lately been.
    pub(super) fn note_delays(&mut self, situation: &Situation) {
        const EVERY_S: f64 = 10.0;
        const MEMORY: f32 = 0.8;
        if situation.now.rem_euclid(EVERY_S) != 0.0 {
            return;
        }
        self.delays.iter_mut().for_each(|delay| *delay *= MEMORY);
        for driver in self.drivers.iter().map(|it| it.1).filter(|it| it.speed < 1.0) {
            let link = self.network.stretch(driver.stretch).link as usize;
            self.delays[link] +=
                (1.0 - MEMORY) * self.network.links[link].service / self.network.links[link].stretches.len() as f32;
        }
    }

    /// For one that has just come onto a stretch.
    pub(super) fn follow_route(&mut self, key: Key, situation: &mut Situation) {
        let driver = &mut self.drivers[key];
        if driver.trip.route.pop() != Some(self.network.stretch(driver.stretch).link) {
            driver.trip.detours = driver.trip.detours.saturating_add(1);
            let (gauge, ends) = (driver.gauge, [driver.stretch, driver.trip.goal.stretch]);
            let goes_on = driver.trip.detours < MOST_DETOURS || driver.trip.goal.call.is_some();
            self.drivers[key].trip.route = if goes_on { self.route(gauge, ends) } else { Vec::new() };
        } else {
            self.go_round_jam(key);
        }
        if self.drivers[key].trip.route.is_empty() {
            self.arrive(key, situation);
        }
        self.call_in_passing(key, situation);
    }

    /// Plans again where a long queue lies a few links ahead. A bus keeps to its line.
    fn go_round_jam(&mut self, key: Key) {
        const LINKS_AHEAD: usize = 3;
        const LONG_QUEUE_S: f32 = 70.0;
        let driver = &self.drivers[key];
        let ahead =
            driver.trip.route.len().checked_sub(LINKS_AHEAD).map(|i| self.delays[driver.trip.route[i] as usize]);
        if driver.trip.goal.call.is_none() && ahead.is_some_and(|delay| delay > LONG_QUEUE_S) {
            self.drivers[key].trip.route = self.route(driver.gauge, [driver.stretch, driver.trip.goal.stretch]);
        }
    }

    /// The best for its route. From the wrong lane it takes any, once it is too late to change.
    pub(super) fn choose_passage(&mut self, key: Key, situation: &mut Situation) {
        const BRAKING: f64 = 5.0;
        let driver = &self.drivers[key];
        let has_lanes = !self.network.stretch(driver.stretch).beside.is_empty();
        // On a motorway, it is too late before one would have to brake.
        let last_chance = LAST_CHANCE_M + (driver.haste() - 1.0) * stopping_distance(driver.speed, BRAKING);
        if has_lanes && driver.stop_line_distance() > last_chance && !driver.can_use(driver.stretch, 0, &self.network) {
            return;
        }
        if driver.trip.route.is_empty() {
            self.travel_on(key, situation);
        }
        self.drivers[key].passage = self.best_passage(&self.drivers[key], |_| true);
    }

    /// The best that has room and green, and is not much longer than the shortest such.
    pub(super) fn take_any_way_out(&mut self, key: Key, situation: &Situation) {
        const LONGER_M: f64 = 40.0;
        let driver = &self.drivers[key];
        let is_open = |it: &Passage| {
            it.admits[driver.gauge] && self.has_room(it.to, driver) && driver.has_green(it, &self.network, situation)
        };
        let exits = self.network.stretch(driver.stretch).exits.clone().map(|it| self.network.passage(it));
        let shortest = exits.filter(|it| is_open(it)).map(|it| it.length).fold(f64::MAX, f64::min);
        let other = self.best_passage(driver, |it| is_open(it) && it.length < shortest + LONGER_M);
        self.drivers[key].passage = other.or(driver.passage);
    }

    fn best_passage(&self, driver: &Driver, is_open: impl Fn(&Passage) -> bool) -> Option<u32> {
        const OFF_ROUTE_S: f64 = 1000.0;
        const WRONG_LANE_S: f64 = 30.0;
        let (network, goal) = (&self.network, self.network.stretch(driver.trip.goal.stretch).curve.end().point);
        let cost = |&number: &u32| {
            let (passage, target) = (network.passage(number), network.stretch(network.passage(number).to));
            if !driver.trip.route.last().is_some_and(|&link| leads_to(passage, link, driver.gauge, network)) {
                return OFF_ROUTE_S + passage.cost + target.curve.end().point.distance(goal) / target.speeds.limit;
            }
            let queue = &self.queues[passage.to as usize];
            let lane_change = if driver.can_use(passage.to, 1, network) { 0.0 } else { WRONG_LANE_S };
            passage.cost + lane_change + 0.3 * (queue.places.len() + queue.inbound.len()) as f64
        };
        let exits = network.stretch(driver.stretch).exits.clone();
        let open = exits.filter(|&it| network.passage(it).admits[driver.gauge] && is_open(network.passage(it)));
        open.map(|it| (cost(&it), it)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
    }
}

impl Driver {
    /// Whether a stretch of the link that is `ahead` links on suits its route.
    pub(super) fn can_use(&self, stretch: u32, ahead: usize, network: &Network) -> bool {
        let Some(&next) = self.trip.route.iter().rev().nth(ahead) else { return stretch == self.trip.goal.stretch };
        let mut exits = network.stretch(stretch).exits.clone().map(|it| network.passage(it));
        exits.any(|it| leads_to(it, next, self.gauge, network))
    }
}

/// Whether a passage leads to a link, by a way that is not much worse than that from another lane.
fn leads_to(passage: &Passage, link: u32, gauge: Gauge, network: &Network) -> bool {
    const WORSE_S: f64 = 30.0;
    let planned =
        || network.links[network.stretch(passage.from).link as usize].next[gauge].iter().find(|it| it.0 == link);
    passage.admits[gauge]
        && network.stretch(passage.to).link == link
        && planned().is_some_and(|&(_, seconds)| passage.cost < f64::from(seconds) + WORSE_S)
}
