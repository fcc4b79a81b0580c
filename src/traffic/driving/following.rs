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
        self.drivers.values_mut().for_each(|driver| driver.acceleration = f64::INFINITY);
        for (queue, stretch) in self.queues.iter().zip(&self.network.stretches) {
            let mut ahead: Option<(f64, f64)> = None;
            for place in &queue.places {
                let driver = &mut self.drivers[place.key];
                let (along, half) = (driver.along + place.offset, driver.half_length());
                let free_share = driver.free_share(stretch.speeds.limit);
                let mut allowed = driver.acceleration;
                if let Some((tail, speed)) = ahead.replace((along - half, driver.speed)) {
                    allowed = allowed.min(driver.following(Neighbour { gap: tail - along - half, speed }, free_share));
                }
                if driver.transit.is_none() {
                    allowed = allowed.min(driver.on_empty_road(free_share, &self.network));
                }
                driver.acceleration = allowed;
            }
        }
        for &key in self.zones.holders.iter().flatten() {
            let allowed = self.through_passage(key);
            self.drivers[key].acceleration = self.drivers[key].acceleration.min(allowed);
        }
        for intruder in situation.intruders {
            for driver in self.drivers.values_mut() {
                driver.acceleration = driver.acceleration.min(driver.short_of(intruder, &self.network));
            }
        }
    }

    /// Behind those that go first in its zone, and the last on the stretch beyond.
    fn through_passage(&self, key: Key) -> f64 {
        const TIME_GAP_S: f64 = 0.5;
        let (driver, network) = (&self.drivers[key], &self.network);
        let (Some(transit), Some(passage)) = (&driver.transit, driver.passage) else { return f64::INFINITY };
        let (passage, along) = (network.passage(passage), driver.into_passage(network));
        let speeds = if along > 0.0 { &passage.speeds } else { &network.stretch(driver.stretch).speeds };
        let free_share = driver.free_share(speeds.limit);
        let mut allowed = driver.on_empty_road(free_share, network);
        for leader in &transit.leaders {
            let holds_ticket = |it: &&Driver| it.transit.as_ref().is_some_and(|own| own.ticket == leader.ticket);
            let Some(other) = self.drivers.get(leader.key).filter(holds_ticket) else { continue };
            if other.stretch == driver.stretch && other.transit.as_ref().is_some_and(|it| it.is_queued) {
                continue;
            }
            let (headway, theirs) = (self.zones.headway(leader.headway), other.into_passage(network));
            let Some(limit) = headway.limit(theirs) else { continue };
            allowed = within(allowed, limit - along, driver.speed, SURE_BRAKING);
            // For comfort, it counts on the other going as far as it takes to stop.
            let soon = headway.limit(theirs + stopping_distance(other.speed, EASY_BRAKING));
            if let Some(limit) = soon {
                let room = limit - along - TIME_GAP_S * driver.speed - 0.5;
                allowed = allowed.min(to_stop_within(room, driver.speed, EASY_BRAKING).max(-FIRM_BRAKING));
            }
        }
        if let Some(place) = self.queues[passage.to as usize].places.last().filter(|it| it.key != key) {
            let last = &self.drivers[place.key];
            let gap = passage.length - along + last.along + place.offset - last.half_length() - driver.half_length();
            allowed = allowed.min(driver.following(Neighbour { gap, speed: last.speed }, free_share));
        }
        allowed
    }
}

impl Driver {
    /// The intelligent driver model's first term.
    fn free_share(&self, limit: f64) -> f64 {
        let share = (self.speed / self.cruising_speed(limit)).powi(2);
        1.0 - share * share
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
        let (room, braking) = match (self.halt, self.held_passage().map(|it| network.passage(it))) {
            (Some(halt), _) if halt.stand.is_some() => (halt.along - self.along, PARKING_BRAKING),
            (Some(halt), _) => (halt.along - self.along, EASY_BRAKING),
            (_, Some(it)) => (self.to_stop_line(network) + it.length + network.stretch(it.to).length, EASY_BRAKING),
            _ => (self.to_stop_line(network), EASY_BRAKING),
        };
        within(free.min(for_bends), room, self.speed, braking)
    }

    /// At the end of this step.
    fn speed_for_bends(&self, network: &Network) -> f64 {
        const HEAVY_SHARE: f64 = 0.85;
        let (stretch, along) = (network.stretch(self.stretch), self.along + self.speed * STEP_S);
        // These are all squares.
        let slowing_to = |speed: f64, distance: f64| speed * speed + 2.0 * EASY_BRAKING * distance.max(0.0);
        let mut speed = stretch.speeds.for_bends(along).powi(2);
        if let Some(passage) = self.passage.map(|it| network.passage(it)) {
            let (into, beyond) = (along - stretch.length, along - stretch.length - passage.length);
            speed = speed.min(slowing_to(passage.speeds.at(into), -into));
            speed = speed.min(slowing_to(network.stretch(passage.to).speeds.at(beyond), -beyond));
        }
        if let Some(shift) = self.shift {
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
