//! Who is let into a passage, and when.

use super::claims::PATIENCE_S;
use super::kinematics::{seconds_to_cover, stopping_distance};
use super::{Driver, Driving, Key};
use crate::roads::Control;
use crate::traffic::Situation;
use crate::traffic::network::Network;

/// One who gives way must be clear this long before the other comes.
const SPARE_S: f64 = 1.2;
/// How long one may expect to wait inside a junction.
const LONGEST_PAUSE_S: f64 = 1.5;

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
            Some(_) => rank.filter(|_| self.has_room(passage.to, driver)),
            None => Some(self.zones.holders[zone].len()),
        }
    }
}

impl Driver {
    /// Until its middle is some way into its passage.
    pub(super) fn seconds_to(&self, into: f64, network: &Network) -> f64 {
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
            _ => distance < 4.0 + self.speed + stopping_distance(self.speed, BRAKING * self.haste()),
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
