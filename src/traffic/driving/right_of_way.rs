//! Who is let into a passage, and when.

use super::kinematics::{seconds_to_cover, stopping_distance};
use super::queues::Promise;
use super::{Driver, Driving, Key};
use crate::roads::{Aspect, Control};
use crate::traffic::footways::Crossed;
use crate::traffic::network::{Network, Passage, Signal};
use crate::traffic::{STEP_S, Situation};

/// After this long, others let a driver go whatever the rules say.
const PATIENCE_S: f64 = 18.0;
/// After this long, people at a crossing hold back for a while.
const PATIENCE_WITH_PEOPLE_S: f64 = 7.0;
const VEHICLES_TURN_S: f64 = 12.0;
/// After this long, a driver whose way is full looks for another.
const PATIENCE_WITH_QUEUES_S: f64 = 30.0;
/// One who has stood this long at a signal must not lose the next green for want of room.
const LONG_RED_S: f64 = 60.0;
/// One who gives way must be clear this long before the other comes.
const SPARE_S: f64 = 1.2;
/// How long one may expect to wait inside a junction.
const LONGEST_PAUSE_S: f64 = 1.5;
/// Others reckon with a vehicle from this far before its stop line.
const NOTICE_S: f64 = 7.0;

/// A signal that is no farther than this into a passage is waited for as usual.
const AT_THE_LINE_M: f64 = 10.0;

/// Long enough for people to get over a street.
const GREEN_NOTICE_S: f64 = 12.0;

impl Driving {
    pub(super) fn give_right_of_way(&mut self, situation: &mut Situation) {
        let mut claimed: Vec<u32> = Vec::new();
        for stretch in 0..self.queues.len() as u32 {
            let queue = &mut self.queues[stretch as usize];
            (queue.claimant, queue.is_claim_known) = (None, false);
            if queue.places.first().is_some_and(|it| self.drivers[it.key].along > self.drivers[it.key].road.open_until)
            {
                self.stop_for_amber(stretch, situation);
                let is_near = |key: Key| self.drivers[key].along > self.drivers[key].road.open_until;
                if self.first_outside(stretch).is_some_and(is_near) {
                    claimed.extend(self.find_claimant(stretch, situation).map(|_| stretch));
                }
            }
        }
        for stretch in claimed {
            let Some(key) = self.queues[stretch as usize].claimant else { continue };
            if self.drivers[key].is_at_decision(&self.network)
                && !self.must_give_way(key, situation)
                && let Some(rank) = self.rank_in_zone(key)
                // Another may have taken the room meanwhile.
                && self.has_room_beyond(key, situation)
            {
                self.let_in(key, rank, situation);
                (self.queues[stretch as usize].claimant, self.queues[stretch as usize].is_claim_known) = (None, false);
            }
        }
    }

    /// The first on a stretch that has not been let into a passage.
    fn first_outside(&self, stretch: u32) -> Option<Key> {
        self.queues[stretch as usize].places.iter().map(|it| it.key).find(|&key| self.drivers[key].transit.is_none())
    }

    fn find_claimant(&mut self, stretch: u32, situation: &mut Situation) -> Option<Key> {
        if std::mem::replace(&mut self.queues[stretch as usize].is_claim_known, true) {
            return self.queues[stretch as usize].claimant;
        }
        let key = self.first_outside(stretch)?;
        let driver = &self.drivers[key];
        let distance = driver.stop_line_distance();
        if driver.shift.is_some() || driver.halt.is_some() || distance > 15.0 + NOTICE_S * driver.speed {
            return None;
        }
        if driver.passage.is_none() {
            self.choose_passage(key, situation);
        }
        let driver = &mut self.drivers[key];
        let (passage, is_waiting) = (self.network.passage(driver.passage?), distance < 1.0 && driver.speed < 0.3);
        let has_green = driver.has_green(passage, &self.network, situation);
        if has_green && is_waiting {
            driver.waited += STEP_S;
        }
        let has_missed_turn = driver.waited > 3.0 && driver.stalled > passage.signal.map_or(0.0, |it| it.cycle);
        let is_fed_up =
            driver.waited > 3.0 && driver.stalled > PATIENCE_WITH_QUEUES_S && (has_green || has_missed_turn);
        if has_missed_turn && passage.signal.is_some() {
            driver.waited = driver.waited.max(PATIENCE_S + STEP_S);
        }
        if is_waiting && passage.signal.is_some() && aspect(passage, GREEN_NOTICE_S, situation) == Aspect::Green {
            self.hold_people_back(key, situation);
            self.ask_for_room(key, situation);
        }
        if !has_green || !self.has_room_beyond(key, situation) {
            if is_fed_up {
                self.avoid_queue(key, situation);
            }
            return None;
        }
        self.queues[stretch as usize].claimant = self.has_crossings(key, situation).then_some(key);
        self.queues[stretch as usize].claimant
    }

    /// For a while, at those of its crossings that have no signals.
    fn hold_people_back(&self, key: Key, situation: &mut Situation) {
        let driver = &self.drivers[key];
        for crossed in driver.passage.iter().flat_map(|&it| &self.network.passage(it).crossings[driver.gauge]) {
            situation.crossings[crossed.crossing as usize].vehicles_first_until = situation.now + VEHICLES_TURN_S;
        }
    }

    /// Those that were let in on green, and can still stop with ease, do.
    fn stop_for_amber(&mut self, stretch: u32, situation: &mut Situation) {
        const BRAKING: f64 = 3.0;
        loop {
            let holders =
                self.queues[stretch as usize].places.iter().take_while(|it| self.drivers[it.key].transit.is_some());
            let Some(key) = holders.last().map(|place| place.key) else { return };
            let driver = &self.drivers[key];
            let can_stop = driver.stop_line_distance() > 1.0 + stopping_distance(driver.speed, BRAKING);
            let is_green = || {
                let passage = driver.passage.map(|it| self.network.passage(it));
                let at_the_line = passage.filter(|it| it.signal.is_some_and(|it| it.along <= AT_THE_LINE_M));
                at_the_line.is_none_or(|it| aspect(it, 0.0, situation) == Aspect::Green)
            };
            // Those on their way to this stretch may be counting on its room.
            let is_needed = || {
                let is_leaving = |it: &Driver| it.transit.is_some() && !std::ptr::eq(it, driver);
                !self.queues[stretch as usize].inbound.is_empty()
                    && self.load(stretch, is_leaving) > self.network.stretch(stretch).length
            };
            if !can_stop || is_green() || is_needed() {
                return;
            }
            self.give_back_passage(key, situation);
        }
    }

    /// Nobody enters a passage without room to leave it.
    fn has_room_beyond(&mut self, key: Key, situation: &Situation) -> bool {
        let Some(target) = self.ask_for_room(key, situation) else { return false };
        let driver = &self.drivers[key];
        self.has_room(target, driver, |it| it.transit.is_some() || std::ptr::eq(it, driver))
    }

    /// The stretch beyond, unless its next room is kept for one who has waited too long, and longer.
    fn ask_for_room(&mut self, key: Key, situation: &Situation) -> Option<u32> {
        let driver = &self.drivers[key];
        let target = self.network.passage(driver.passage?).to;
        let promise = &mut self.queues[target as usize].promise;
        if promise.is_some_and(|it| it.to != key && it.until > situation.now && it.stalled >= driver.stalled) {
            return None;
        }
        if driver.waited > PATIENCE_S || driver.stalled > LONG_RED_S {
            *promise = Some(Promise { to: key, stalled: driver.stalled, until: situation.now + 1.5 * STEP_S });
        }
        Some(target)
    }

    fn has_crossings(&self, key: Key, situation: &mut Situation) -> bool {
        let (driver, now) = (&self.drivers[key], situation.now);
        let is_peoples = |crossed: &Crossed| {
            let crossing = &situation.crossings[crossed.crossing as usize];
            let is_wanted = crossing.people_first_until > now && crossing.vehicles_first_until <= now;
            is_wanted || crossing.has_people_within(crossed.stations)
        };
        let is_held =
            driver.passage.iter().flat_map(|&it| &self.network.passage(it).crossings[driver.gauge]).any(is_peoples);
        if is_held && driver.waited > PATIENCE_WITH_PEOPLE_S {
            self.hold_people_back(key, situation);
        }
        !is_held
    }

    /// Whether it would be in the way of one who has not been let in yet, and comes first.
    fn must_give_way(&mut self, key: Key, situation: &mut Situation) -> bool {
        // Those who are still far off matter only to one who gives way.
        if let Some(passage) = self.drivers[key].passage.map(|it| self.network.passage(it)).filter(|it| it.gives_way) {
            let zone = passage.zone as usize;
            (0..self.network.approaches[zone].len())
                .for_each(|i| _ = self.find_claimant(self.network.approaches[zone][i], situation));
        }
        let (driver, network) = (&self.drivers[key], &self.network);
        let Some(passage) = driver.passage.map(|it| network.passage(it)) else { return true };
        for &stretch in network.approaches[passage.zone as usize].iter().filter(|&&it| it != driver.stretch) {
            let Some(rival) = self.queues[stretch as usize].claimant.map(|it| &self.drivers[it]) else { continue };
            let comes_first = if driver.waited.max(rival.waited) > PATIENCE_S {
                (rival.waited, rival.trip.id) > (driver.waited, driver.trip.id)
            } else {
                passage.gives_way && self.zones.relation(driver, rival, network).gives_way
            };
            if comes_first
                && let Some(headway) = self.zones.relation(rival, driver, network).headway
                && !self.can_go_before(driver, rival, headway)
                && !joins_platoon(
                    self.zones.holders[passage.zone as usize].iter().map(|&it| &self.drivers[it]),
                    driver,
                    rival,
                    network,
                )
            {
                return true;
            }
        }
        false
    }

    /// The seconds until the first leaves the second room to drive on, less those until the second needs that room.
    fn hold_up(&self, first: &Driver, second: &Driver, headway: u32) -> f64 {
        let (headway, along) = (self.zones.headway(headway), first.along_passage());
        let Some(limit) = headway.limit(along) else { return f64::MIN };
        first.seconds_to(headway.yields_at(along), &self.network) - second.seconds_to(limit, &self.network)
    }

    fn can_go_before(&self, driver: &Driver, other: &Driver, headway: u32) -> bool {
        // One that is joined from the side must not have to slow much for the newcomer.
        const CATCHING_UP: f64 = 0.15;
        let joins = [driver, other].map(|it| it.passage.map(|it| self.network.passage(it).to));
        let spare = SPARE_S + if joins[0] == joins[1] { CATCHING_UP * other.speed } else { 0.0 };
        self.hold_up(driver, other, headway) < -spare
    }

    /// Its place among those who hold the zone. It comes last unless it would wait long, and then it may go before
    /// those who are still far off.
    fn rank_in_zone(&mut self, key: Key) -> Option<usize> {
        const BRAKING: f64 = 2.0;
        let (driver, network) = (&self.drivers[key], &self.network);
        let passage = network.passage(driver.passage?);
        let (zone, mut rank) = (passage.zone as usize, None);
        for i in 0..self.zones.holders[zone].len() {
            let other = &self.drivers[self.zones.holders[zone][i]];
            let Some(behind) = self.zones.relation(driver, other, network).headway else { continue };
            if self.zones.headway(behind).limit(other.along_passage()).is_none() && rank.is_none() {
                continue;
            }
            let is_leaving_soon = other.stalled < 2.0 && self.hold_up(other, driver, behind) < LONGEST_PAUSE_S;
            if rank.is_none() && (is_leaving_soon || other.stretch == driver.stretch) {
                continue;
            }
            let before = self.zones.relation(other, driver, network).headway?;
            let room = self.zones.headway(before).limit(driver.along_passage())? - other.along_passage();
            let is_in_line = other.stretch == passage.to || other.stretch == driver.stretch;
            if is_in_line
                || room < 1.0 + stopping_distance(other.speed, BRAKING)
                || !self.can_go_before(driver, other, before)
            {
                return None;
            }
            rank = rank.or(Some(i));
        }
        match rank {
            // To go first, it must not depend on anyone else's leaving.
            Some(_) => rank.filter(|_| self.has_room(passage.to, driver, |_| false)),
            None => Some(self.zones.holders[zone].len()),
        }
    }
}

impl Driver {
    /// Until its middle is some way into its passage.
    fn seconds_to(&self, into: f64, network: &Network) -> f64 {
        let Some(passage) = self.passage.map(|it| network.passage(it)) else { return f64::INFINITY };
        let cruise = passage.mean_speed.min(self.road.cruising_speed);
        seconds_to_cover(into - self.along_passage(), self.speed, 0.8 * self.temper.acceleration, cruise)
    }

    /// Whether it must now be let in, or else start to brake. Those who give way come close first.
    fn is_at_decision(&self, network: &Network) -> bool {
        const BRAKING: f64 = 1.8;
        const VIEW_OF_JUNCTION_M: f64 = 12.0;
        let distance = self.stop_line_distance();
        match self.passage.map(|it| network.passage(it).control) {
            Some(Control::Stop) => self.waited > 0.0,
            Some(Control::GiveWay) => distance < VIEW_OF_JUNCTION_M,
            _ => distance < 4.0 + self.speed + stopping_distance(self.speed, BRAKING),
        }
    }

    /// One that has stood at the line through green goes on amber, when the oncoming traffic stops.
    pub(super) fn has_green(&self, passage: &Passage, network: &Network, situation: &Situation) -> bool {
        if let Some(signal) = passage.signal.filter(|it| it.along > AT_THE_LINE_M) {
            // It cannot wait at that line, so it sets off in time to find green there.
            let seconds = self.seconds_to(signal.along - self.half_length, network);
            return aspect(passage, seconds - 1.0, situation) == Aspect::Green;
        }
        match aspect(passage, 0.0, situation) {
            Aspect::Red => false,
            Aspect::Amber => self.waited > 3.0,
            Aspect::Green if passage.signal.is_none() => true,
            Aspect::Green => aspect(passage, self.seconds_to(0.0, network), situation) != Aspect::Red,
        }
    }
}

/// Where the way is long and narrow, a few go through together, since one who waits for the first loses little more.
fn joins_platoon<'a>(
    mut holders: impl Iterator<Item = &'a Driver>,
    driver: &Driver,
    rival: &Driver,
    network: &Network,
) -> bool {
    const LONG_WAY_S: f64 = 6.0;
    const CLOSE_BEHIND_M: f64 = 16.0;
    const LONGEST_WAIT_S: f64 = 45.0;
    let Some(passage) = driver.passage.map(|it| network.passage(it)) else { return false };
    let is_just_ahead = |it: &Driver| {
        (it.stretch, it.passage) == (driver.stretch, driver.passage) && it.along - driver.along < CLOSE_BEHIND_M
    };
    passage.length > LONG_WAY_S * passage.mean_speed
        && rival.speed < 1.0
        && rival.waited < LONGEST_WAIT_S
        && holders.any(is_just_ahead)
}

/// Some seconds from now. Without a signal it is green.
fn aspect(passage: &Passage, ahead: f64, situation: &Situation) -> Aspect {
    let Some(Signal { node, arm, .. }) = passage.signal else { return Aspect::Green };
    situation
        .roads
        .junction(node)
        .signals
        .as_ref()
        .map_or(Aspect::Green, |it| it.aspect(Some(arm), situation.now + ahead))
}
