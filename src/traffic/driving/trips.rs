//! Where and when vehicles set out, and how their trips end.

use super::driver::{Goal, Halt, Shift};
use super::kinematics::stopping_distance;
use super::{Bay, Body, Driver, Driving, Key};
use crate::city::Highway;
use crate::noise::Random;
use crate::traffic::demand::{LandUse, Places, Purpose};
use crate::traffic::network::{ByGauge, Gauge, Network, Stand, Stretch};
use crate::traffic::{STEP_S, Situation, VehicleKind};

/// One who has stood this long leaves the vehicle, which breaks a ring of full streets.
pub const GIVING_UP_S: f64 = 175.0;
/// Each kind's share of the trips. Buses have lines instead.
const MIX: [(VehicleKind, f64); 4] =
    [(VehicleKind::Car, 0.805), (VehicleKind::Van, 0.1), (VehicleKind::Truck, 0.02), (VehicleKind::Bicycle, 0.075)];
/// A trip ends up to three such cells from its start, and a bicycle's up to two.
const CELL_M: f64 = 300.0;
/// Any trip that takes up to the first is made. Each further second makes it rarer by one over the second, as in a
/// gravity model, so that a jam thins the traffic that feeds it.
const DETERRENCE_S: [f64; 2] = [140.0, 90.0];
/// Nobody sets out into a street that is fuller than this.
const FULLEST: f64 = 0.45;
/// Of the trips that start in a map's town.
const LEAVING_SHARE: f64 = 0.2;
/// A camera's car tries this often for a goal within the town.
const CARRIERS_TRIES: usize = 8;
const SHORTEST_PARKING_S: f64 = 60.0;
const LONGEST_PARKED_M: f64 = 4.8;

/// The stretches, weighted by what is built beside them.
pub(super) fn places(network: &Network, land: &LandUse) -> ByGauge<Places<u32>> {
    ByGauge(Gauge::ALL.map(|gauge| {
        let place = |(number, stretch): (u32, &Stretch)| {
            let appeal = match gauge {
                Gauge::Cycle if stretch.cycling_offset == 0.0 => 3.0,
                Gauge::Cycle if stretch.speeds.limit > 12.0 => 0.15,
                Gauge::Light if !stretch.stands.is_empty() => 3.0,
                _ => 1.0,
            };
            let appeal = appeal * if stretch.highway == Some(Highway::Service) { 0.3 } else { 1.0 };
            let ratios = land.floor_area_ratios(stretch.middle());
            (number, stretch.middle(), ratios.map(|ratio| appeal * stretch.length * (0.03 + ratio).sqrt()))
        };
        let usable = (0..)
            .zip(&network.stretches)
            .filter(|(_, it)| it.admits[gauge] && it.allows_stopping && !it.exits.is_empty());
        Places::new(CELL_M, usable.map(place))
    }))
}

impl Driving {
    fn wanted(&self, situation: &Situation) -> usize {
        (self.usual * situation.rush.vehicles).round() as usize
    }

    /// Visitors take the place of up to half of the town's own.
    fn shortfall(&self, situation: &Situation) -> usize {
        let wanted = self.wanted(situation);
        (wanted + self.visitors.saturating_sub(wanted / 2)).saturating_sub(self.drivers.len())
    }

    /// Fills the streets with vehicles part of the way through their trips, and half the stands with parked ones.
    pub fn populate(&mut self, situation: &mut Situation) {
        let mut random = situation.random();
        self.plan_lines(&mut random);
        for stand in 0..self.bays.len() {
            let body = self.body(VehicleKind::Car, &mut random).filter(|it| it.of_type.size.x <= LONGEST_PARKED_M);
            if let Some(body) = body.filter(|_| random.chance(0.5)) {
                self.bays[stand] = Bay::Taken(body, situation.new_id(), f64::MIN);
            }
        }
        (0..3 * self.buses_wanted(situation)).for_each(|_| self.run_buses(situation));
        self.populate_with_visitors(situation);
        for _ in 0..8 * self.wanted(situation) {
            if self.shortfall(situation) > 0 {
                self.join_midway(situation);
            }
        }
    }

    fn join_midway(&mut self, situation: &mut Situation) -> Option<Key> {
        let (mut random, [from, to]) = situation.trip();
        let mut driver = self.driver_at_random(from, &mut random)?;
        if !self.set_goal(&mut driver, to, &mut random) {
            return None;
        }
        driver.trip.route.truncate(1 + random.below(driver.trip.route.len()));
        let lanes = &self.network.links[driver.trip.route.pop()? as usize].stretches;
        let stretch = Some(random.pick(lanes)).filter(|&it| !self.network.stretch(it).is_expressway)?;
        driver.place(stretch, self.somewhere_on(stretch, driver.gauge, &mut random)?, &self.network);
        self.set_out(driver, situation)
    }

    pub(super) fn start_trips(&mut self, situation: &mut Situation) {
        /// If every try came off, empty streets would fill in this long.
        const FILLING_S: f64 = 20.0;
        self.run_buses(situation);
        let wanted = self.wanted(situation);
        for _ in 0..self.shortfall(situation).min(1 + (wanted as f64 * STEP_S / FILLING_S) as usize) {
            self.start_trip(situation);
        }
    }

    /// From a bay if there is a car in one, and otherwise from out of sight.
    fn start_trip(&mut self, situation: &mut Situation) -> Option<Key> {
        let (mut random, [from, to]) = situation.trip();
        let mut driver = self.driver_at_random(from, &mut random)?;
        let stretch = self.network.stretch(driver.stretch);
        let parked =
            stretch.stands.clone().filter(|_| driver.trip.body.of_type.kind == VehicleKind::Car).find_map(|stand| {
                let Bay::Taken(body, _, until) = self.bays[stand] else { return None };
                (until < situation.now).then_some((stand, body))
            });
        if let Some((stand, body)) = parked {
            let Stand { along, left, .. } = self.network.stands[stand];
            (driver.trip.body, driver.half_length, driver.along) = (body, body.of_type.size.x / 2.0, along);
            driver.shift =
                Some(Box::new(Shift { span: [along, along + Stand::RUN_M], left: [left, 0.0], leaving: None }));
        } else if situation.is_seen(stretch.curve.pose(driver.along).point) {
            return None;
        }
        if !self.can_set_out(&driver) {
            return None;
        }
        if !self.set_goal(&mut driver, to, &mut random) {
            return None;
        }
        let key = self.set_out(driver, situation)?;
        parked.into_iter().for_each(|(stand, _)| self.bays[stand] = Bay::Free);
        Some(key)
    }

    fn can_set_out(&self, driver: &Driver) -> bool {
        self.load(driver.stretch, |_| false) < FULLEST * self.network.stretch(driver.stretch).length
            && self.fits(driver, driver.stretch, driver.along)
    }

    pub(super) fn set_out(&mut self, mut driver: Driver, situation: &mut Situation) -> Option<Key> {
        if !self.can_set_out(&driver) {
            return None;
        }
        (driver.trip.id, driver.trip.odometer) = (situation.new_id(), -driver.along);
        Some(self.put_on_street(driver))
    }

    /// It has no id or goal yet.
    fn driver_at_random(&self, from: Purpose, random: &mut Random) -> Option<Driver> {
        let kind =
            if self.wants_passing_bus(random) { VehicleKind::Bus } else { pick_weighted(MIX.into_iter(), random)? };
        let body = self.body(kind, random)?;
        let mut driver = Driver::new(body, random);
        let stretch = self.places[driver.gauge].pick(from, random)?;
        driver.place(stretch, self.somewhere_on(stretch, driver.gauge, random)?, &self.network);
        Some(driver)
    }

    pub(super) fn body(&self, kind: VehicleKind, random: &mut Random) -> Option<Body> {
        let of_type = pick_weighted(self.types.iter().filter(|it| it.kind == kind).map(|it| (*it, it.weight)), random)?;
        Some(Body { of_type, looks: random.bits() })
    }

    pub(super) fn somewhere_on(&self, stretch: u32, gauge: Gauge, random: &mut Random) -> Option<f64> {
        let (stretch, half) = (self.network.stretch(stretch), gauge.half_length());
        stretch.admits[gauge].then(|| random.between(half, stretch.length - half))
    }

    /// Returns whether the trip is worth making.
    pub(super) fn set_goal(&mut self, driver: &mut Driver, purpose: Purpose, random: &mut Random) -> bool {
        if !self.network.exits.is_empty() && random.chance(LEAVING_SHARE) && self.head_for_exit(driver, random) {
            return true;
        }
        let (here, reach) =
            (self.network.stretch(driver.stretch).middle(), if driver.gauge == Gauge::Cycle { 2 } else { 3 });
        let stretch = self.places[driver.gauge].pick_near(here, reach, purpose, random).unwrap_or(driver.stretch);
        (driver.trip.goal, driver.trip.detours) = (Goal { stretch, call: None }, 0);
        driver.trip.route = self.route(driver.gauge, [driver.stretch, stretch]);
        let worth = |&last: &u32| libm::exp((DETERRENCE_S[0] - f64::from(self.search.cost_to(last))) / DETERRENCE_S[1]);
        driver.trip.route.first().map(worth).is_some_and(|chance| random.chance(chance))
    }

    /// For one that cannot stop where it meant to.
    pub(super) fn travel_on(&mut self, key: Key, situation: &mut Situation) {
        if self.drivers[key].trip.goal.call.is_some() {
            return self.head_for_next_stop(key);
        }
        let ((mut random, [_, to]), mut driver) = (situation.trip(), self.drivers[key].clone());
        for _ in 0..CARRIERS_TRIES {
            self.set_goal(&mut driver, to, &mut random);
            if situation.carrier != Some(driver.trip.id) || !self.is_bound_for_exit(&driver) {
                break;
            }
        }
        self.drivers[key] = driver;
    }

    fn is_bound_for_exit(&self, driver: &Driver) -> bool {
        self.network.stretch(driver.trip.goal.stretch).is_exit
    }

    /// Those of the cars that are not about to stop or to leave the town, in order.
    pub fn lasting_trips(&self) -> Vec<u64> {
        let cars = self.drivers.iter().map(|it| it.1).filter(|it| it.trip.body.of_type.kind == VehicleKind::Car);
        let lasting = cars.filter(|it| it.halt.is_none() && !it.is_at_exit && !self.is_bound_for_exit(it));
        let mut trips: Vec<u64> = lasting.map(|it| it.trip.id).collect();
        trips.sort_unstable();
        trips
    }

    /// Finds one on the last link of its route a place to stop, if there is any.
    pub(super) fn arrive(&mut self, key: Key, situation: &mut Situation) {
        const BRAKING: f64 = 2.6;
        const PAUSE_S: f64 = 1.0;
        let (driver, stretch) = (&self.drivers[key], self.network.stretch(self.drivers[key].stretch));
        let shifted = driver.shift.as_ref().map_or(driver.along, |shift| shift.span[1]);
        let first = shifted.max(driver.along + stopping_distance(driver.speed, BRAKING));
        if driver.trip.goal.call.is_some() {
            return self.call_at_stop(key, first, situation);
        }
        if stretch.is_exit || !stretch.allows_stopping || situation.carrier == Some(driver.trip.id) {
            return;
        }
        let can_park =
            driver.trip.body.of_type.kind == VehicleKind::Car && driver.trip.body.of_type.size.x <= LONGEST_PARKED_M;
        let is_open =
            |&it: &usize| matches!(self.bays[it], Bay::Free) && self.network.stands[it].along - Stand::RUN_M > first;
        let stand = stretch.stands.clone().filter(|_| can_park && driver.shift.is_none()).find(is_open);
        let (last, driver) = (stretch.length - driver.gauge.half_length(), &mut self.drivers[key]);
        if let Some(number) = stand {
            let Stand { along, left, .. } = self.network.stands[number];
            driver.halt = Some(Box::new(Halt { along, stand, seconds: PAUSE_S }));
            driver.shift =
                Some(Box::new(Shift { span: [along - Stand::RUN_M, along], left: [0.0, left], leaving: None }));
            self.bays[number] = Bay::Promised;
            return;
        }
        let along = situation.random().between(first.min(last), last).max(shifted);
        if !situation.is_seen(stretch.curve.pose(along).point) {
            driver.halt = Some(Box::new(Halt { along, stand: None, seconds: PAUSE_S }));
        }
    }

    pub(super) fn wait_at_halt(&mut self, key: Key, situation: &mut Situation) {
        let driver = &mut self.drivers[key];
        let Some(halt) = driver.halt.as_mut().filter(|it| it.along - driver.along < 0.05 && driver.speed == 0.0) else {
            return;
        };
        halt.seconds -= STEP_S;
        let Halt { stand, seconds: ..=0.0, .. } = **halt else { return };
        if driver.is_passing_bus() && (driver.is_at_exit || !driver.trip.route.is_empty()) {
            driver.halt = None;
            return;
        }
        let is_seen = situation.is_seen(driver.footprint(&self.network, driver.along).centre);
        let stays_in_service = driver.trip.goal.call.is_some() && self.buses() <= self.buses_wanted(situation);
        if stand.is_none() && (is_seen || stays_in_service) {
            self.drivers[key].halt = None;
            return self.travel_on(key, situation);
        }
        situation.tally.vehicle_trips += 1;
        self.remove(key, situation);
        if let Some(stand) = stand {
            let trip = &self.drivers[key].trip;
            self.bays[stand] = Bay::Taken(trip.body, trip.id, situation.now + SHORTEST_PARKING_S);
        }
    }

    pub(super) fn give_up(&mut self, key: Key, situation: &mut Situation) {
        let driver = &mut self.drivers[key];
        if situation.is_seen(driver.footprint(&self.network, driver.along).centre) {
            driver.stalled = GIVING_UP_S - 10.0;
            return;
        }
        self.remove(key, situation);
        situation.tally.abandoned += 1;
    }
}

pub(super) fn pick_weighted<T>(mut choices: impl Iterator<Item = (T, f64)> + Clone, random: &mut Random) -> Option<T> {
    let mut left = random.unit() * choices.clone().map(|choice| choice.1).sum::<f64>();
    let is_picked = |choice: &(T, f64)| {
        left -= choice.1;
        left < 0.0
    };
    choices.find(is_picked).map(|choice| choice.0)
}
