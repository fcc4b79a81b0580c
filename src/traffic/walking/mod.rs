//! The people.
//!
//! Each makes for a point a little way ahead on their route. That point keeps to the free part of the footway, and
//! goes onto a crossing only when they hold it, so nobody is ever where a vehicle may be.

mod crowd;
mod handover;
mod haunts;
mod pedestrian;
mod steering;
mod trips;

use super::PLACED_TOGETHER;
use super::demand::{LandUse, Places};
use super::footways::{Footway, Footways};
use super::search::Search;
use super::{Person, Situation, Streetscape};
use crate::geom::{Point, line};
use crate::roads::{Extent, WalkwayKind};
use crowd::Crowd;
use haunts::Haunts;
use pedestrian::Pedestrian;
use rayon::prelude::*;
use steering::Progress;

/// Each such area of a square brings one more person out.
const SQUARE_M2_A_PERSON: f64 = 30.0;

pub struct Walking {
    footways: Footways,
    /// In the order of their ids.
    people: Vec<Pedestrian>,
    crowd: Crowd,
    /// The ways to doors.
    doors: Places<u32>,
    haunts: Haunts,
    /// The number of people at noon.
    usual: f64,
    search: Search,
    /// What each way counts as in a route.
    efforts: Vec<f32>,
}

impl Walking {
    pub fn new(footways: Footways, scape: &dyn Streetscape, extent: &Extent, land: &LandUse) -> Self {
        let door = |&(building, areas): &(usize, [f64; 2])| {
            // A tower has more comings and goings than a house, but far fewer for its floor area.
            let weights = areas.map(|area| libm::pow(area + 10.0, 0.6));
            Some((footways.doors[building]?, scape.roads().plan().buildings[building].door.truncate(), weights))
        };
        let mut doors: Vec<(u32, Point, [f64; 2])> = land.buildings.iter().filter_map(door).collect();
        if scape.roads().plan().extract.is_some() {
            doors.extend((0..).zip(&footways.ways).filter_map(|(number, way)| gate_on(number, way)));
        } else if doors.is_empty() {
            // With no building to leave, people come and go at the ends of sidewalks.
            let sidewalks =
                (0..).zip(&footways.ways).filter(|(_, it)| it.kind == WalkwayKind::Sidewalk && it.crossings.is_empty());
            doors.extend(sidewalks.map(|(number, it)| (number, it.points[0], [it.length; 2])));
        }
        let haunts = Haunts::new(scape, extent, land);
        Self {
            people: Vec::new(),
            crowd: Crowd::default(),
            doors: Places::new(trips::CELL_M, doors.into_iter()),
            usual: land.people + (haunts.squares_m2 / SQUARE_M2_A_PERSON).min(0.5 * land.people),
            haunts,
            search: Search::new(footways.nodes.len()),
            efforts: footways.ways.iter().map(|it| trips::effort(it.kind, it.length, it.crossings.len())).collect(),
            footways,
        }
    }

    /// Those who are out of doors.
    pub fn count(&self) -> usize {
        self.people.iter().filter(|it| it.delay <= 0.0).count()
    }

    pub fn step(&mut self, situation: &mut Situation) {
        self.start_trips(situation);
        self.crowd.gather(&self.people);
        let mut home: Vec<u64> = Vec::new();
        for number in 0..self.people.len() {
            match self.people[number].step(&self.footways, &self.crowd, situation) {
                Progress::OnTheWay => {}
                Progress::AtGate => self.pass_gate(number, situation),
                Progress::Indoors => home.push(self.people[number].id),
                Progress::BackFromHaunt => self.leave_haunt(number, situation),
            }
        }
        situation.tally.walks += home.len() as u64;
        if !home.is_empty() {
            self.remove(|it| home.binary_search(&it.id).is_ok());
        }
        self.mark_crossings(situation);
    }

    fn mark_crossings(&self, situation: &mut Situation) {
        situation.crossings.iter_mut().for_each(|crossing| crossing.people = None);
        for hold in self.people.iter().flat_map(|person| &person.crossings) {
            situation.crossings[hold.crossing as usize].add_person(hold.stations);
        }
    }

    /// One who finds no way home goes back to the haunt, and tries again later.
    fn leave_haunt(&mut self, person: usize, situation: &Situation) {
        const ANOTHER_WHILE_S: f64 = 120.0;
        if self.walk_on(person, situation) {
            self.people[person].visit.take().into_iter().for_each(|visit| self.haunts.leave(visit.plot));
        } else if let Some(visit) = &mut self.people[person].visit {
            (visit.stage, visit.seconds) = (haunts::Stage::Leaving(1), ANOTHER_WHILE_S);
        }
    }

    fn remove(&mut self, is_gone: impl Fn(&Pedestrian) -> bool) {
        for person in self.people.extract_if(.., |it| is_gone(it)) {
            person.visit.into_iter().for_each(|visit| self.haunts.leave(visit.plot));
        }
    }

    /// Some seconds into the step, those who are about a wanted point.
    pub fn people(&self, seconds: f64, scape: &dyn Streetscape, is_wanted: impl Fn(Point) -> bool) -> Vec<Person> {
        let wanted: Vec<&Pedestrian> =
            self.people.iter().filter(|it| it.delay <= 0.0 && is_wanted(it.point())).collect();
        let place = |it: &Pedestrian| it.person(seconds, self.footways.way(it.leg().way()).off_grade, scape);
        wanted.into_par_iter().with_min_len(PLACED_TOGETHER).map(place).collect()
    }
}

/// A map may leave out buildings, and has paths that lead to none. So some come and go on any way, when nobody looks.
fn gate_on(number: u32, way: &Footway) -> Option<(u32, Point, [f64; 2])> {
    // For each metre. A house's door weighs about 20.
    let weight = match way.kind {
        WalkwayKind::Sidewalk => 0.15,
        WalkwayKind::Path | WalkwayKind::Steps => 0.3,
        _ => return None,
    };
    if !way.crossings.is_empty() || way.off_grade.is_some() {
        return None;
    }
    Some((number, line::middle(&way.points), [weight * way.length; 2]))
}
