//! Carries people over from the footways of another area, or of an earlier plan.

use super::pedestrian::Hold;
use super::steering::counted;
use super::{Pedestrian, Walking};
use crate::traffic::Situation;
use crate::traffic::footways::{Footways, Leg};
use crate::traffic::matching::{Matching, Outline};

impl Walking {
    /// Its own people stay only on the ways that the old footways lacked.
    pub fn take_over(&mut self, old: &Self, situation: &mut Situation) {
        let ways = Matching::new(&outlines(&old.footways), &outlines(&self.footways));
        self.remove(|it| ways.is_known(it.leg().way()) || !it.crossings.is_empty());
        let mut own = std::mem::take(&mut self.people);
        old.people.iter().for_each(|person| _ = self.adopt(person, &old.footways, &ways, situation));
        own.iter_mut().for_each(|person| person.id = situation.new_id());
        self.people.append(&mut own);
        self.mark_crossings(situation);
    }

    /// One whose route is gone finds another from where they are.
    fn adopt(&mut self, was: &Pedestrian, old: &Footways, ways: &Matching, situation: &mut Situation) -> Option<()> {
        let renamed = |leg: &Leg| {
            let way = ways.now(leg.way()).filter(|&way| !self.footways.stations(way, situation.scape).is_empty())?;
            (self.footways.way(way).last_station() == old.way(leg.way()).last_station())
                .then(|| Leg::new(way, leg.is_backward()))
        };
        let (leg, route) = (renamed(&was.leg())?, was.route.iter().map(renamed).collect::<Option<Vec<Leg>>>());
        let visit = was.visit.filter(|_| route.is_some());
        let is_lost = route.is_none();
        self.people.push(Pedestrian { route: route.unwrap_or(vec![leg]), visit, crossings: Vec::new(), ..was.clone() });
        let number = self.people.len() - 1;
        if is_lost && !self.walk_on(number, situation) {
            self.people.pop();
            return None;
        }
        visit.into_iter().for_each(|visit| *self.haunts.visitors.entry(visit.plot).or_default() += 1);
        if let Some(crossing) = self.footways.crossing_at(leg.way(), counted(leg, was.station, &self.footways)) {
            let stations = self.footways.crossings[crossing as usize].stations;
            self.people[number].crossings.push(Hold { crossing, stations, to_go: f64::INFINITY });
        }
        Some(())
    }
}

fn outlines(footways: &Footways) -> Vec<Outline> {
    footways.ways.iter().map(|way| ([way.points[0], way.points[way.points.len() - 1]], way.length)).collect()
}
