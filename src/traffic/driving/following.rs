//! How hard each driver speeds up or brakes: the least that the road, the line ahead and the others allow.

use super::kinematics::{SURE_BRAKING, stopping_distance, to_stop_within, within};
use super::queues::Neighbour;
use super::{Driver, Driving, Key};
use crate::traffic::network::{Gauge, Network};
use crate::traffic::{Footprint, STEP_S, Situation};

/// In metres a second squared.
const EASY_BRAKING: f64 = 2.0;
const FIRM_BRAKING: f64 = 3.5;
const PARKING_BRAKING: f64 = 0.9;
/// The gap that drivers like when they stand, and the one that they never close.
const STANDING_GAP_M: f64 = 2.0;
const LEAST_GAP_M: f64 = 0.9;
/// A move sideways takes at least this long.
pub const SHIFT_S: f64 = 2.6;

impl Driving {
    pub(super) fn choose_accelerations(&mut self, situation: &Situation) {
        for queue in &self.queues {
            let mut ahead: Option<(f64, f64)> = None;
            for place in &queue.places {
                let driver = &mut self.drivers[place.key];
                let (along, half) = (driver.along + place.offset, driver.half_length);
                let leader = ahead.replace((along - half, driver.speed));
                let leader = leader.map(|(tail, speed)| Neighbour { gap: tail - along - half, speed });
                driver.acceleration = driver.acceleration.min(driver.in_queue(leader, &self.network));
            }
        }
        for zone in 0..self.zones.holders.len() {
            for rank in 0..self.zones.holders[zone].len() {
                let key = self.zones.holders[zone][rank];
                let allowed = self.through_passage(key).min(self.behind_leaders(key));
                self.drivers[key].acceleration = self.drivers[key].acceleration.min(allowed);
            }
        }
        for intruder in situation.intruders {
            for (_, driver) in self.drivers.iter_mut() {
                driver.acceleration = driver.acceleration.min(driver.short_of(intruder, &self.network));
            }
        }
    }

    /// For its bends, and behind the last on the stretch beyond.
    fn through_passage(&self, key: Key) -> f64 {
        let (driver, network) = (&self.drivers[key], &self.network);
        let Some(passage) = driver.passage.map(|it| network.passage(it)) else { return f64::INFINITY };
        let along = driver.along_passage();
        let cruise = driver.road.cruising_speed.min(if along > 0.0 { passage.speeds.limit } else { f64::MAX });
        let (free_share, allowed) =
            (driver.free_share(cruise), driver.on_empty_road(driver.free_share(cruise), network));
        let Some(place) = self.queues[passage.to as usize].places.last().filter(|it| it.key != key) else {
            return allowed;
        };
        let last = &self.drivers[place.key];
        let gap = passage.length - along + last.along + place.offset - last.half_length - driver.half_length;
        allowed.min(driver.following(Neighbour { gap, speed: last.speed }, free_share))
    }

    /// Behind those that go first in its zone. It forgets those that are out of its way.
    fn behind_leaders(&mut self, key: Key) -> f64 {
        const TIME_GAP_S: f64 = 0.5;
        let Driver { speed, stretch, temper, transit, .. } = self.drivers[key];
        let (along, fastest) = (self.drivers[key].along_passage(), speed + temper.acceleration * STEP_S);
        let horizon = along + 1.0 + (STEP_S + TIME_GAP_S) * fastest + stopping_distance(fastest, EASY_BRAKING);
        if transit.is_none_or(|it| f64::from(it.clear_until) > horizon) {
            return f64::INFINITY;
        }
        let mut leaders = std::mem::take(&mut self.drivers[key].trip.leaders);
        let (mut allowed, mut clear_until) = (f64::INFINITY, f32::MAX);
        leaders.retain(|leader| {
            let other = &self.drivers[leader.key];
            let Some(transit) = other.transit.filter(|it| it.ticket == leader.ticket) else { return false };
            if other.stretch == stretch && transit.is_queued {
                clear_until = f32::MIN;
                return true;
            }
            let (headway, theirs) = (self.zones.headway(leader.headway), other.along_passage());
            let Some(limit) = headway.limit(theirs) else { return false };
            clear_until = clear_until.min(limit as f32);
            allowed = allowed.min(to_stop_within(limit - along, speed, SURE_BRAKING));
            // For comfort, it counts on the other going as far as it takes to stop.
            if let Some(limit) = headway.limit(theirs + stopping_distance(other.speed, EASY_BRAKING)) {
                let room = limit - along - TIME_GAP_S * speed - 0.5;
                allowed = allowed.min(to_stop_within(room, speed, EASY_BRAKING).max(-FIRM_BRAKING));
            }
            true
        });
        self.drivers[key].trip.leaders = leaders;
        self.drivers[key].transit.iter_mut().for_each(|transit| transit.clear_until = clear_until);
        allowed
    }
}

impl Driver {
    /// The intelligent driver model's first term.
    fn free_share(&self, cruising_speed: f64) -> f64 {
        let share = (self.speed / cruising_speed).powi(2);
        1.0 - share * share
    }

    fn in_queue(&self, leader: Option<Neighbour>, network: &Network) -> f64 {
        /// The model alone would creep for ever towards its standing gap.
        const CREEP_M: f64 = 0.3;
        if self.speed < CREEP_M && leader.is_some_and(|it| it.speed == 0.0 && it.gap < STANDING_GAP_M + CREEP_M) {
            return -self.speed / STEP_S;
        }
        let free_share = self.free_share(self.road.cruising_speed);
        let free = (self.temper.acceleration * free_share).max(-EASY_BRAKING);
        let allowed = leader.map_or(free, |leader| self.following(leader, free_share));
        let is_open = self.along < self.road.open_until && self.shift.is_none() && self.halt.is_none();
        if is_open || self.transit.is_some() { allowed } else { allowed.min(self.on_empty_road(free_share, network)) }
    }

    /// The whole model, but never so near that it could not stop if the other stood still.
    fn following(&self, ahead: Neighbour, free_share: f64) -> f64 {
        let Self { speed, temper, .. } = *self;
        let closing = speed * (speed - ahead.speed) / (2.0 * (temper.acceleration * EASY_BRAKING).sqrt());
        let wanted_gap = STANDING_GAP_M + (speed * temper.time_gap + closing).max(0.0);
        let model = temper.acceleration * (free_share - (wanted_gap / ahead.gap.max(0.01)).powi(2));
        within(model.max(-FIRM_BRAKING), ahead.gap - LEAST_GAP_M, speed, SURE_BRAKING)
    }

    fn on_empty_road(&self, free_share: f64, network: &Network) -> f64 {
        let free = (self.temper.acceleration * free_share).max(-EASY_BRAKING);
        let for_bends = ((self.speed_for_bends(network) - self.speed) / STEP_S).max(-FIRM_BRAKING);
        let (room, braking) = match (&self.halt, self.held_passage().map(|it| network.passage(it))) {
            (Some(halt), _) if halt.stand.is_some() => (halt.along - self.along, PARKING_BRAKING),
            (Some(halt), _) => (halt.along - self.along, EASY_BRAKING),
            (_, Some(it)) => (self.stop_line_distance() + it.length + it.exit_length, EASY_BRAKING * self.haste()),
            _ if self.is_at_exit => (f64::INFINITY, EASY_BRAKING),
            _ => (self.stop_line_distance(), EASY_BRAKING * self.haste()),
        };
        within(free.min(for_bends), room, self.speed, braking)
    }

    /// At the end of this step.
    fn speed_for_bends(&self, network: &Network) -> f64 {
        const HEAVY_SHARE: f64 = 0.85;
        let (along, has_bends) = (self.along + self.speed * STEP_S, self.road.open_until == f64::MIN);
        // These are all squares.
        let slowing_to = |speed: f64, distance: f64| speed * speed + 2.0 * EASY_BRAKING * distance.max(0.0);
        let mut speed =
            if has_bends { network.stretch(self.stretch).speeds.for_bends(along).powi(2) } else { f64::INFINITY };
        if let Some(passage) = self.passage.map(|it| network.passage(it)) {
            let (into, beyond) = (along - self.road.length, along - self.road.length - passage.length);
            speed = speed.min(slowing_to(passage.speeds.at(into), -into));
            speed = speed.min(slowing_to(passage.exit_speed, -beyond));
        }
        if let Some(shift) = &self.shift {
            speed = speed.min(slowing_to((shift.span[1] - shift.span[0]) / SHIFT_S, shift.span[0] - along));
        }
        speed.sqrt() * if self.gauge == Gauge::Heavy { HEAVY_SHARE } else { 1.0 }
    }

    /// So as to stop before something that is not part of the traffic.
    fn short_of(&self, intruder: &Footprint, network: &Network) -> f64 {
        const STEP_M: f64 = 0.5;
        const SHY_M: [f64; 2] = [1.5, 0.25];
        let (now, sight) = (self.footprint(network, self.along), stopping_distance(self.speed, EASY_BRAKING) + 12.0);
        let apart = intruder.centre - now.centre;
        if apart.length() > sight + 10.0 || apart.dot(now.heading) < 0.0 && now.grown(0.5).overlaps(intruder) {
            return f64::INFINITY;
        }
        let mut ahead = (0..(sight / STEP_M) as usize).map(|step| step as f64 * STEP_M);
        let hit = ahead.find(|ahead| self.footprint(network, self.along + ahead).grown(SHY_M[1]).overlaps(intruder));
        hit.map_or(f64::INFINITY, |ahead| to_stop_within(ahead - SHY_M[0], self.speed, FIRM_BRAKING))
    }
}
