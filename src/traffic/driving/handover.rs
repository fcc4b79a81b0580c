//! Carries vehicles over from the network of another area, or of an earlier plan.

use super::driver::Goal;
use super::{Bay, Driver, Driving, Key};
use crate::geom::Curve;
use crate::traffic::Situation;
use crate::traffic::matching::Matching;
use crate::traffic::network::Network;
use foldhash::HashMap;

impl Driving {
    /// Its own vehicles stay only on the stretches that the old network lacked.
    pub fn take_over(&mut self, old: &Self, situation: &mut Situation) {
        let lines = |network: &Network| {
            let ends = |curve: &Curve| ([curve.start().point, curve.end().point], curve.length());
            network.stretches.iter().map(|it| ends(&it.curve)).collect::<Vec<_>>()
        };
        let stretches = Matching::new(&lines(&old.network), &lines(&self.network));
        for key in self.drivers.iter().map(|it| it.0).collect::<Vec<Key>>() {
            let driver = &self.drivers[key];
            let is_plain = driver.transit.is_none() && driver.shift.is_none() && driver.halt.is_none();
            if is_plain && !stretches.is_known(driver.stretch) {
                self.drivers[key].trip.id = situation.new_id();
            } else {
                self.remove(key, situation);
            }
        }
        let spots = |network: &Network| network.stands.iter().map(|it| ([it.pose.point; 2], 0.0)).collect::<Vec<_>>();
        let stands = Matching::new(&spots(&old.network), &spots(&self.network));
        for bay in &mut self.bays {
            if let Bay::Taken(_, id, until) = bay {
                (*id, *until) = (situation.new_id(), f64::MIN);
            }
        }
        for (number, &bay) in (0..).zip(&old.bays) {
            if let Some(stand) = stands.now(number) {
                self.bays[stand as usize] = if matches!(bay, Bay::Promised) { Bay::Free } else { bay };
            }
        }
        let keys: HashMap<Key, Key> =
            old.drivers.iter().filter_map(|(key, it)| Some((key, self.adopt(it, old, &stretches, &stands)?))).collect();
        for &key in old.zones.holders.iter().flatten().filter_map(|it| keys.get(it)) {
            self.resume_transit(key, situation);
        }
    }

    /// It must have been on a way that is still there, and in a body that still is.
    fn adopt(&mut self, was: &Driver, old: &Self, stretches: &Matching, stands: &Matching) -> Option<Key> {
        let stretch = stretches.now(was.stretch).filter(|&it| self.network.stretch(it).admits[was.gauge])?;
        let mut driver = Driver { transit: None, ..was.clone() };
        driver.place(stretch, was.along, &self.network);
        if !self.types.iter().any(|it| (it.model, it.size) == (was.trip.body.of_type.model, was.trip.body.of_type.size))
        {
            return None;
        }
        if let Some(held) = was.passage.map(|it| old.network.passage(it)) {
            let is_same = |&number: &u32| {
                let passage = self.network.passage(number);
                Some(passage.to) == stretches.now(held.to)
                    && (passage.length - held.length).abs() < 0.01
                    && passage.admits[was.gauge]
            };
            driver.passage = self.network.stretch(stretch).exits.clone().find(is_same);
            if was.transit.is_some() && driver.passage.is_none() {
                return None;
            }
        }
        if let Some((leaving, _)) = driver.shift.as_mut().and_then(|shift| shift.leaving.as_mut()) {
            *leaving = stretches.now(*leaving)?;
        }
        if let Some(stand) = driver.halt.as_mut().and_then(|halt| halt.stand.as_mut()) {
            *stand = stands.now(*stand as u32)? as usize;
            self.bays[*stand] = Bay::Promised;
        }
        driver.trip.goal = Goal { stretch: stretches.now(was.trip.goal.stretch).unwrap_or(stretch), call: None };
        if let Some(had) = was.trip.goal.call
            && let Some((line, call)) =
                self.call_near(old.lines[usize::from(had.0)].stops[usize::from(had.1)].point, had)
        {
            driver.trip.goal = Goal {
                stretch: self.lines[usize::from(line)].stops[usize::from(call)].stretch,
                call: Some((line, call)),
            };
            self.lines[usize::from(line)].buses += 1;
        }
        let new_link = |&link: &u32| {
            let stretch = stretches.now(old.network.links[link as usize].stretches[0])?;
            Some(self.network.stretch(stretch).link)
        };
        driver.trip.route = was.trip.route.iter().filter_map(new_link).collect();
        let (leaving, key) = (driver.shift.as_ref().and_then(|shift| shift.leaving), self.put_on_street(driver));
        leaving.into_iter().for_each(|(stretch, offset)| self.join_queue(key, stretch, offset));
        Some(key)
    }

    fn resume_transit(&mut self, key: Key, situation: &mut Situation) {
        let Some(passage) = self.drivers[key].passage.map(|it| self.network.passage(it)) else { return };
        self.let_in(key, self.zones.holders[passage.zone as usize].len(), situation);
        self.go_through_passage(key, situation);
    }
}
