//! Whether the first vehicle on a stretch could go on, but for the others: it needs green, room, and clear crossings.

use super::queues::{Promise, room_for};
use super::signals::aspect;
use super::{Driver, Driving, Key};
use crate::roads::Aspect;
use crate::traffic::footways::Crossed;
use crate::traffic::{STEP_S, Situation};

/// After this long, others let a driver go whatever the rules say.
pub const PATIENCE_S: f64 = 18.0;
/// After this long, people at a crossing hold back for a while.
const PATIENCE_WITH_PEOPLE_S: f64 = 7.0;
const VEHICLES_TURN_S: f64 = 12.0;
/// One who has stood this long looks for another way, and has room kept beyond.
const FED_UP_S: f64 = 45.0;
/// Others reckon with a vehicle from this far before its stop line.
const NOTICE_S: f64 = 7.0;
/// Long enough for people to get over a street.
const GREEN_NOTICE_S: f64 = 12.0;

impl Driving {
    /// The first on a stretch that has not been let into a passage.
    pub(super) fn first_outside(&self, stretch: u32) -> Option<Key> {
        self.queues[stretch as usize].places.iter().map(|it| it.key).find(|&key| self.drivers[key].transit.is_none())
    }

    /// It looks once in a step.
    pub(super) fn find_claimant(&mut self, stretch: u32, situation: &mut Situation) -> Option<Key> {
        if !std::mem::replace(&mut self.queues[stretch as usize].is_claim_known, true) {
            self.queues[stretch as usize].claimant = self.claimant(stretch, situation);
        }
        self.queues[stretch as usize].claimant
    }

    fn claimant(&mut self, stretch: u32, situation: &mut Situation) -> Option<Key> {
        let key = self.first_outside(stretch)?;
        let driver = &self.drivers[key];
        let distance = driver.stop_line_distance();
        if driver.is_at_exit
            || driver.shift.is_some()
            || driver.halt.is_some()
            || distance > 15.0 + NOTICE_S * driver.speed
        {
            return None;
        }
        if driver.passage.is_none() {
            self.choose_passage(key, situation);
        }
        if distance < 1.0 && self.drivers[key].speed < 0.3 {
            self.wait_at_line(key, situation);
        }
        let driver = &self.drivers[key];
        let has_green = driver.has_green(self.network.passage(driver.passage?), &self.network, situation);
        (has_green && self.has_room_beyond(key, situation) && self.has_crossings(key, situation)).then_some(key)
    }

    /// The longer one waits, the more the others make way.
    fn wait_at_line(&mut self, key: Key, situation: &mut Situation) {
        const TRIED_S: f64 = 3.0;
        let driver = &mut self.drivers[key];
        let Some(passage) = driver.passage.map(|it| self.network.passage(it)) else { return };
        let has_green = driver.has_green(passage, &self.network, situation);
        let has_missed_green = driver.waited > TRIED_S && passage.signal.is_some_and(|it| driver.stalled > it.cycle);
        // A map's crossroads may take longer to cross than its green lasts.
        let is_brief = self.network.stretch(driver.stretch).highway.is_some()
            && passage.signal.is_some_and(|it| it.green < 2.0 * PATIENCE_S);
        if has_green {
            driver.waited += if is_brief { 2.0 * STEP_S } else { STEP_S };
        }
        if has_missed_green {
            driver.waited = driver.waited.max(PATIENCE_S + STEP_S);
        }
        let Driver { waited, stalled, .. } = *driver;
        let promise = &mut self.queues[passage.to as usize].promise;
        let is_kept_for_another =
            promise.is_some_and(|it| it.to != key && it.until > situation.now && it.stalled >= stalled);
        if (waited > PATIENCE_S || stalled > FED_UP_S) && !is_kept_for_another {
            *promise = Some(Promise { to: key, room: room_for(driver), stalled, until: situation.now + 1.5 * STEP_S });
        }
        let is_due = passage.signal.is_some() && aspect(passage, GREEN_NOTICE_S, situation) == Aspect::Green;
        if is_due || has_green && waited > PATIENCE_S {
            self.hold_people_back(key, situation);
        }
        if waited > TRIED_S && stalled > FED_UP_S && (has_green || has_missed_green) {
            self.take_any_way_out(key, situation);
        }
    }

    /// For a while, at those of its crossings that have no signals.
    fn hold_people_back(&self, key: Key, situation: &mut Situation) {
        for crossed in self.crossings_ahead(key) {
            situation.crossings[crossed.crossing as usize].vehicles_first_until = situation.now + VEHICLES_TURN_S;
        }
    }

    fn crossings_ahead(&self, key: Key) -> &[Crossed] {
        let driver = &self.drivers[key];
        driver.passage.map_or(&[], |it| &self.network.passage(it).crossings[driver.gauge])
    }

    fn has_crossings(&self, key: Key, situation: &mut Situation) -> bool {
        let is_peoples = |crossed: &Crossed| {
            let (crossing, now) = (&situation.crossings[crossed.crossing as usize], situation.now);
            let is_wanted = crossing.people_first_until > now && crossing.vehicles_first_until <= now;
            is_wanted || crossing.has_people_within(crossed.stations)
        };
        let is_held = self.crossings_ahead(key).iter().any(is_peoples);
        if is_held && self.drivers[key].waited > PATIENCE_WITH_PEOPLE_S {
            self.hold_people_back(key, situation);
        }
        !is_held
    }

    /// Nobody enters a passage without room to leave it, besides what is kept for another.
    pub(super) fn has_room_beyond(&self, key: Key, situation: &Situation) -> bool {
        let driver = &self.drivers[key];
        let Some(passage) = driver.passage.map(|it| self.network.passage(it)) else { return false };
        let promise = self.queues[passage.to as usize].promise.filter(|it| it.to != key && it.until > situation.now);
        let load = self.load(passage.to, |it| it.transit.is_some() || std::ptr::eq(it, driver));
        // An empty stretch is better used than kept for one who has red.
        let kept = promise
            .filter(|it| load > 0.0 || self.queues[self.drivers[it.to].stretch as usize].claimant == Some(it.to));
        load + kept.map_or(0.0, |it| it.room) + 2.0 * driver.gauge.half_length() <= passage.exit_length
    }
}
