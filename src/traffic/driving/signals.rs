//! What drivers do at signals.

use super::kinematics::stopping_distance;
use super::{Driver, Driving};
use crate::roads::Aspect;
use crate::traffic::Situation;
use crate::traffic::network::{Network, Passage, Signal};

/// A signal that is no farther than this into a passage is waited for as usual.
const AT_THE_LINE_M: f64 = 10.0;

impl Driving {
    /// Those that were let in on green, and can still stop with ease, do.
    pub(super) fn stop_for_amber(&mut self, stretch: u32, situation: &mut Situation) {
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
}

impl Driver {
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

/// Some seconds from now. Without a signal it is green.
pub fn aspect(passage: &Passage, ahead: f64, situation: &Situation) -> Aspect {
    let Some(Signal { node, arm, .. }) = passage.signal else { return Aspect::Green };
    situation
        .roads
        .junction(node)
        .signals
        .as_ref()
        .map_or(Aspect::Green, |it| it.aspect(Some(arm), situation.now + ahead))
}
