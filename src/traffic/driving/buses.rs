//! Bus lines: circuits out to a far stop and back, which call at every stop on the way.

use super::driver::{Goal, Halt};
use super::kinematics::stopping_distance;
use super::{Driver, Driving, Key};
use crate::geom::Point;
use crate::noise::Random;
use crate::traffic::network::{Gauge, Stop};
use crate::traffic::{Situation, VehicleKind};
use foldhash::HashMap;

/// Of all vehicles.
const BUS_SHARE: f64 = 0.025;
const BUSES_A_LINE: f64 = 2.5;
const MOST_LINES: usize = 199;
/// How far a line's two ends are apart, if the city allows.
const REACH_M: f64 = 1800.0;
const DWELL_S: [f64; 2] = [8.0, 18.0];

pub struct Line {
    pub stops: Vec<Stop>,
    pub buses: usize,
}

impl Driving {
    pub(super) fn plan_lines(&mut self, random: &mut Random) {
        let (stops, most) = (self.network.stops.clone(), (self.usual * BUS_SHARE / BUSES_A_LINE).ceil() as usize);
        let on_link: HashMap<u32, usize> =
            stops.iter().enumerate().map(|(i, stop)| (self.network.stretch(stop.stretch).link, i)).collect();
        let mut unserved: Vec<usize> = (0..stops.len()).collect();
        while !unserved.is_empty() && self.lines.len() < most.min(MOST_LINES) {
            let first = stops[unserved.swap_remove(random.below(unserved.len()))];
            let misfit = |stop: &Stop| (stop.point.distance(first.point) - REACH_M).abs();
            let candidates = (0..4).map(|_| random.pick(&stops));
            let last = candidates.min_by(|a, b| misfit(a).total_cmp(&misfit(b))).unwrap_or(first);
            let back = self.route(Gauge::Heavy, [last.stretch, first.stretch]);
            let out = self.route(Gauge::Heavy, [first.stretch, last.stretch]);
            let ends_at = |route: &[u32], stop: Stop| route.first() == Some(&self.network.stretch(stop.stretch).link);
            if !ends_at(&back, first) || !ends_at(&out, last) {
                continue;
            }
            let calls: Vec<usize> =
                back.iter().chain(&out).rev().filter_map(|link| on_link.get(link).copied()).collect();
            unserved.retain(|stop| !calls.contains(stop));
            self.lines.push(Line { stops: calls.into_iter().map(|stop| stops[stop]).collect(), buses: 0 });
        }
    }

    pub(super) fn buses(&self) -> usize {
        self.lines.iter().map(|line| line.buses).sum()
    }

    pub(super) fn buses_wanted(&self, situation: &Situation) -> usize {
        // More cars bring no more buses.
        (self.usual * situation.rush.vehicles.min(1.4) * BUS_SHARE).round() as usize
    }

    /// Tries to put one more on the line that needs it most.
    pub(super) fn run_buses(&mut self, situation: &mut Situation) {
        if self.buses() >= self.buses_wanted(situation) {
            return;
        }
        let neediest = self.lines.iter().enumerate().min_by_key(|(_, line)| 1000 * line.buses / line.stops.len());
        let (Some((number, line)), mut random) = (neediest, situation.random()) else { return };
        let call = random.below(line.stops.len());
        let (stop, Some(body)) = (line.stops[call], self.body(VehicleKind::Bus, &mut random)) else { return };
        let mut driver = Driver::new(body, &mut random);
        driver.place(stop.stretch, stop.along, &self.network);
        driver.trip.goal.call = Some((number as u16, call as u16));
        if !situation.is_seen(stop.point)
            && let Some(key) = self.set_out(driver, situation)
        {
            self.lines[number].buses += 1;
            self.head_for_next_stop(key);
        }
    }

    pub(super) fn head_for_next_stop(&mut self, key: Key) {
        let Some((line, call)) = self.drivers[key].trip.goal.call else { return };
        let stops = &self.lines[usize::from(line)].stops;
        let call = (usize::from(call) + 1) % stops.len();
        self.drivers[key].trip.goal = Goal { stretch: stops[call].stretch, call: Some((line, call as u16)) };
        self.drivers[key].trip.route =
            self.route(Gauge::Heavy, [self.drivers[key].stretch, self.drivers[key].trip.goal.stretch]);
    }

    /// Unless it is in the wrong lane, or cannot stop before `nearest`.
    pub(super) fn call_at_stop(&mut self, key: Key, nearest: f64, situation: &mut Situation) {
        const OVERSHOOT_M: f64 = 4.0;
        let driver = &mut self.drivers[key];
        let Some((line, call)) = driver.trip.goal.call else { return };
        let stop = self.lines[usize::from(line)].stops[usize::from(call)];
        if stop.stretch == driver.stretch && nearest < stop.along + OVERSHOOT_M {
            let seconds = situation.random().between(DWELL_S[0], DWELL_S[1]);
            driver.halt = Some(Box::new(Halt { along: stop.along.max(nearest), stand: None, seconds }));
        }
    }

    /// A map's lines run on beyond its border, so it may have no circuits. Buses then make trips as others do.
    pub(super) fn wants_passing_bus(&self, random: &mut Random) -> bool {
        let is_mapped = |stop: &Stop| self.network.stretch(stop.stretch).highway.is_some();
        self.lines.is_empty() && self.network.stops.iter().any(is_mapped) && random.chance(BUS_SHARE)
    }

    /// A bus with no line calls at the stops that it comes by.
    pub(super) fn call_in_passing(&mut self, key: Key, situation: &mut Situation) {
        const BRAKING: f64 = 2.0;
        let (driver, stops) = (&mut self.drivers[key], &self.network.stops);
        if !driver.is_passing_bus() || driver.halt.is_some() {
            return;
        }
        let Ok(stop) = stops.binary_search_by_key(&driver.stretch, |it| it.stretch) else { return };
        if driver.along + stopping_distance(driver.speed, BRAKING) < stops[stop].along {
            let seconds = situation.random().between(DWELL_S[0], DWELL_S[1]);
            driver.halt = Some(Box::new(Halt { along: stops[stop].along, stand: None, seconds }));
        }
    }

    /// The line and the call whose stop is nearest to a point. Of several, it is the one that the bus had.
    pub(super) fn call_near(&self, point: Point, had: (u16, u16)) -> Option<(u16, u16)> {
        let lines = (0..).zip(&self.lines);
        let calls = lines.flat_map(|(line, it)| (0..).zip(&it.stops).map(move |(call, stop)| ((line, call), stop)));
        calls
            .min_by_key(|&(call, stop)| (stop.point.distance(point) as u64, call.0 != had.0, call != had))
            .map(|it| it.0)
    }
}
