//! Changes of lane: for the route, and to pass what is slow.

use super::driver::Shift;
use super::following::SHIFT_S;
use super::kinematics::stopping_distance;
use super::{Driver, Driving, Key};
use crate::traffic::network::Gauge;
use crate::traffic::{STEP_S, Situation};

/// How often a driver thinks of passing.
const EVERY_STEPS: u64 = 4;
/// So far from the stop line, one passes even in a lane that does not suit the route.
const ROOM_TO_RETURN_M: f64 = 140.0;

impl Driving {
    pub(super) fn change_lanes(&mut self, situation: &mut Situation) {
        let step = (situation.now / STEP_S) as i64 as u64;
        let is_free = |driver: &Driver| driver.transit.is_none() && driver.shift.is_none() && driver.halt.is_none();
        let queues = self.queues.iter().zip(&self.network.stretches).filter(|(_, stretch)| !stretch.beside.is_empty());
        let keys = queues.flat_map(|(queue, _)| queue.places.iter().map(|place| place.key));
        let with_lanes = keys.map(|key| (key, &self.drivers[key])).filter(|(_, driver)| is_free(driver));
        let wish = |(key, driver): (Key, &Driver)| {
            let thinks_of_passing = step.wrapping_add(driver.trip.id).is_multiple_of(EVERY_STEPS);
            match driver.can_use(driver.stretch, 0, &self.network) {
                false => Some((key, self.lane_towards_route(driver)?)),
                true if thinks_of_passing => Some((key, self.lane_to_pass_in(driver)?)),
                true => None,
            }
        };
        for (key, target) in with_lanes.filter_map(wish).collect::<Vec<(Key, u32)>>() {
            if self.start_change(key, target) && self.drivers[key].trip.route.is_empty() {
                self.arrive(key, situation);
            }
        }
    }

    fn lane_towards_route(&self, driver: &Driver) -> Option<u32> {
        let stretch = self.network.stretch(driver.stretch);
        let lanes = self.network.links[stretch.link as usize].stretches.iter().copied();
        // A link's stretches are numbered from one side to the other.
        let best =
            lanes.filter(|&it| driver.can_use(it, 0, &self.network)).min_by_key(|it| it.abs_diff(driver.stretch))?;
        stretch.beside.iter().copied().find(|&other| (other > driver.stretch) == (best > driver.stretch))
    }

    fn lane_to_pass_in(&self, driver: &Driver) -> Option<u32> {
        /// Lanes are compared by how far one could go in them in this long.
        const HORIZON_S: f64 = 6.0;
        const LEAST_GAIN_M: f64 = 18.0;
        let (stretch, distance) = (self.network.stretch(driver.stretch), driver.stop_line_distance());
        let farthest = (HORIZON_S * driver.cruising_speed(stretch.speeds.limit)).min(distance);
        let progress = |lane: u32| {
            let ahead = self.ahead_of(driver, lane, driver.along);
            ahead.map_or(farthest, |it| (it.gap + HORIZON_S * it.speed).min(farthest))
        };
        let own = progress(driver.stretch);
        if driver.gauge == Gauge::Cycle || own < run_of(driver) || own + LEAST_GAIN_M > farthest {
            return None;
        }
        let suits = |lane: u32| distance > ROOM_TO_RETURN_M || driver.can_use(lane, 0, &self.network);
        stretch.beside.iter().copied().find(|&lane| progress(lane) > own + LEAST_GAIN_M && suits(lane))
    }

    fn start_change(&mut self, key: Key, target: u32) -> bool {
        const BRAKING: f64 = 3.0;
        let (driver, new) = (&self.drivers[key], self.network.stretch(target));
        let (point, half) =
            (self.network.stretch(driver.stretch).curve.pose(driver.along).point, driver.gauge.half_length());
        let (along, run) = (new.curve.abreast(point, driver.along), run_of(driver));
        let room = driver.stop_line_distance().min(new.length - half - along);
        let needed = (run + 0.5).max(stopping_distance(driver.speed, BRAKING));
        if !new.admits[driver.gauge] || along < half + 0.5 || room < needed || !self.fits(driver, target, along) {
            return false;
        }
        let (beside, old, offset) = (new.curve.pose(along), driver.stretch, driver.along - along);
        let left = [beside.direction.perp_dot(point - beside.point), 0.0];
        let driver = &mut self.drivers[key];
        driver.shift = Some(Box::new(Shift { span: [along, along + run], left, leaving: Some((old, offset)) }));
        driver.place(target, along, &self.network);
        self.queues[old as usize].places.iter_mut().filter(|it| it.key == key).for_each(|it| it.offset = offset);
        self.join_queue(key, target, 0.0);
        true
    }

    pub(super) fn finish_shift(&mut self, key: Key) {
        let along = self.drivers[key].along;
        let done = self.drivers[key].shift.take_if(|it| along >= it.span[1] && it.left[1] == 0.0);
        if let Some((old, _)) = done.and_then(|shift| shift.leaving) {
            self.queues[old as usize].leave(key);
        }
    }
}

/// How far it goes while it changes.
fn run_of(driver: &Driver) -> f64 {
    (driver.speed * SHIFT_S).max(if driver.gauge == Gauge::Heavy { 30.0 } else { 13.0 })
}
