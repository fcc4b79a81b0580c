//! Makes headroom where one link lies over another, by whichever push takes the least earthwork.

use super::conflicts::{Conflict, LEAST_CLEARANCE};
use super::description::Structure;
use super::draft::{Draft, Link};
use super::stations::{Sense, Stations, Step};
use crate::city::plan::StreetClass;
use crate::city::plan::mapped::Highway;

/// A way of fitting a ramp in.
struct Squeeze {
    /// Times the usual grade.
    steepening: f64,
    /// The share of its grade that a ramp keeps through a junction.
    in_junctions: f64,
    /// Whether the least headroom will do, and only where the lines cross.
    is_tight: bool,
    /// Its earthwork counts this many times.
    penalty: f64,
}

const SQUEEZES: [Squeeze; 4] = [
    Squeeze { steepening: 1.0, in_junctions: 0.0, is_tight: false, penalty: 1.0 },
    Squeeze { steepening: 1.3, in_junctions: 0.0, is_tight: false, penalty: 1.8 },
    Squeeze { steepening: 1.45, in_junctions: 0.3, is_tight: true, penalty: 5.0 },
    Squeeze { steepening: 1.6, in_junctions: 1.0, is_tight: true, penalty: 20.0 },
];
/// What it is worth to have the full headroom between two roads, and where either is a path.
const WORTH_OF_HEADROOM: [f64; 2] = [15_000.0, 500.0];
/// No better remedy is looked for than one this cheap.
const NEGLIGIBLE_COST: f64 = 30.0;
/// Going against the map's layers counts this many times.
const FLIP_PENALTY: f64 = 4.0;
/// What it costs to leave the ground at all, as a height.
const LEAVING_M: f64 = 1.0;

pub fn ramp_grade(link: &Link) -> f64 {
    match link.description.class {
        StreetClass::Steps => 0.45,
        StreetClass::Path => 0.16,
        _ if link.description.highway >= Highway::Trunk => 0.055,
        _ if link.description.structure == Structure::Tunnel => 0.1,
        _ => 0.08,
    }
}

pub struct Headroom<'a> {
    draft: &'a Draft,
    pub stations: &'a mut Stations,
    /// Each station's lift where nothing is in its way.
    wanted: Vec<f64>,
    /// The number of the tightest squeeze that each link has needed.
    squeezes: Vec<usize>,
}

/// One way to settle a conflict.
#[derive(Clone, Copy)]
struct Remedy<'a> {
    conflict: &'a Conflict,
    sense: Sense,
    squeeze: usize,
}

impl<'a> Headroom<'a> {
    pub fn new(draft: &'a Draft, stations: &'a mut Stations) -> Self {
        let wanted = stations.all.iter().map(|it| it.lift).collect();
        Self { draft, stations, wanted, squeezes: vec![0; draft.links.len()] }
    }

    /// Returns whether it could be done within a cost, which is about the cubic metres of earth.
    pub fn make(&mut self, conflict: &Conflict, budget: f64) -> bool {
        let flipped = conflict.flipped(self.draft);
        let orders = [(conflict, 1.0)].into_iter().chain(flipped.iter().map(|it| (it, FLIP_PENALTY)));
        let has_path = conflict.links.iter().any(|&i| !self.draft.links[i].carries_cars());
        let mut best: Option<(f64, Remedy)> = None;
        'search: for (conflict, penalty) in orders {
            for (squeeze, sense) in (0..SQUEEZES.len()).flat_map(|it| [(it, Sense::Up), (it, Sense::Down)]) {
                let remedy = Remedy { conflict, sense, squeeze };
                let Some(reluctance) = self.reluctance(remedy) else { continue };
                let replaced = self.push(remedy);
                if self.is_clear(remedy) {
                    let cost = penalty * reluctance * SQUEEZES[squeeze].penalty * self.cost(&replaced);
                    let loss = if SQUEEZES[squeeze].is_tight { WORTH_OF_HEADROOM[usize::from(has_path)] } else { 0.0 };
                    if cost < budget && best.is_none_or(|it| cost + loss < it.0) {
                        best = Some((cost + loss, remedy));
                    }
                }
                self.stations.undo(&replaced);
                if best.is_some_and(|it| it.0 < NEGLIGIBLE_COST) {
                    break 'search;
                }
            }
        }
        let Some((_, remedy)) = best else { return false };
        for (station, _) in self.push(remedy) {
            for step in &self.stations.steps[station] {
                self.squeezes[step.link] = self.squeezes[step.link].max(remedy.squeeze);
            }
        }
        let (pairs, gap) = remedy.goal();
        pairs.iter().for_each(|&pair| self.stations.keep_apart(pair, gap));
        true
    }

    /// Pushes stations to these lifts, keeping all the headroom that has been made.
    pub fn nudge(&mut self, lifts: &[(usize, f64)], sense: Sense) {
        self.push_to(lifts, sense, 0);
    }

    /// How many times a remedy's earthwork counts for moving what the map has on the ground. No footbridge is invented.
    fn reluctance(&self, remedy: Remedy) -> Option<f64> {
        let moved = &self.draft.links[remedy.conflict.links[remedy.sense as usize]].description;
        if !moved.is_on_land() || remedy.sense.sign() * f64::from(moved.layer) > 0.0 {
            return Some(1.0);
        }
        match (remedy.sense, moved.carries_cars()) {
            (Sense::Up, false) => None,
            (Sense::Down, false) => Some(1.0),
            (Sense::Up, true) => Some(2.0),
            (Sense::Down, true) => Some(8.0),
        }
    }

    fn push(&mut self, remedy: Remedy) -> Vec<(usize, f64)> {
        let ((pairs, gap), sign) = (remedy.goal(), remedy.sense.sign());
        let lift = |&pair: &[usize; 2]| {
            let moved = pair[remedy.sense as usize];
            (moved, self.stations.all[moved].lift + sign * (gap - self.stations.gap(pair)))
        };
        let lifts: Vec<(usize, f64)> = pairs.iter().map(lift).collect();
        self.push_to(&lifts, remedy.sense, remedy.squeeze)
    }

    fn push_to(&mut self, lifts: &[(usize, f64)], sense: Sense, squeeze: usize) -> Vec<(usize, f64)> {
        let climb = |step: Step| {
            let squeeze = &SQUEEZES[squeeze.max(self.squeezes[step.link])];
            let run = step.run + squeeze.in_junctions * step.in_junction;
            ramp_grade(&self.draft.links[step.link]) * squeeze.steepening * run
        };
        self.stations.push(lifts, sense, climb)
    }

    /// It is not if the push dragged the other link along.
    fn is_clear(&self, remedy: Remedy) -> bool {
        const ROUNDING_M: f64 = 0.05;
        let (pairs, gap) = remedy.goal();
        pairs.iter().all(|&pair| self.stations.gap(pair) > gap - ROUNDING_M)
    }

    fn cost(&self, replaced: &[(usize, f64)]) -> f64 {
        let of_station = |&(station, before): &(usize, f64)| {
            let [before, after] = [before, self.stations.all[station].lift].map(|lift| lift - self.wanted[station]);
            let of_step = |step: &Step| {
                let link = &self.draft.links[step.link];
                (earthwork(link, after) - earthwork(link, before)).max(0.0) * step.length / 2.0
            };
            self.stations.steps[station].iter().map(of_step).sum::<f64>()
        };
        replaced.iter().map(of_station).sum()
    }
}

impl Remedy<'_> {
    fn goal(&self) -> (&[[usize; 2]], f64) {
        if SQUEEZES[self.squeeze].is_tight {
            (&self.conflict.central, LEAST_CLEARANCE * self.conflict.clearance)
        } else {
            (&self.conflict.pairs, self.conflict.clearance)
        }
    }
}

/// For a metre of a link that is this far above where it would be. A deeper tunnel shows least, and a cutting most.
fn earthwork(link: &Link, rise: f64) -> f64 {
    let weight = match (link.description.structure, rise > 0.0) {
        _ if rise.abs() < 0.01 => 0.0,
        (Structure::Tunnel, false) => 0.04,
        (Structure::Bridge, true) => 0.2,
        (Structure::None, true) => 1.0,
        (Structure::Passage, _) => 3.0,
        _ => 1.5,
    };
    weight * if link.carries_cars() { link.description.width + 4.0 } else { 1.5 } * (rise.abs() + LEAVING_M)
}
