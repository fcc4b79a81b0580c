//! What vehicles and people share during a step.

use super::demand::{Purpose, Rush};
use super::footways::CrossingUse;
use super::{Footprint, Streetscape};
use crate::geom::Point;
use crate::noise::{Random, Seed};
use crate::roads::Roads;
use glam::DVec3;

/// An eye that no vehicle may appear or vanish before.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Observer {
    pub eye: DVec3,
    pub forward: DVec3,
    /// The cosine of the angle from the middle of the view to its corners.
    pub cone: f64,
    /// How far away vehicles are drawn.
    pub range: f64,
}

/// What has happened since second 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The trips that vehicles and people have completed.
    pub vehicle_trips: u64,
    pub walks: u64,
    /// The vehicles that stood so long in a jam that they were taken away.
    pub abandoned: u64,
}

/// The sources of ids and of random choices.
#[derive(Debug, Clone, Copy)]
pub(super) struct Counters {
    pub seed: Seed,
    pub ids: u64,
    pub draws: u64,
}

pub(super) struct Situation<'a> {
    pub scape: &'a dyn Streetscape,
    pub roads: &'a Roads,
    /// The second at which the step begins.
    pub now: f64,
    pub rush: Rush,
    pub observer: Option<Observer>,
    /// The trip that carries a camera, and so must not end.
    pub carrier: Option<u64>,
    pub intruders: &'a [Footprint],
    pub crossings: &'a mut [CrossingUse],
    pub tally: &'a mut Tally,
    pub counters: &'a mut Counters,
}

impl Situation<'_> {
    pub fn new_id(&mut self) -> u64 {
        self.counters.ids += 1;
        self.counters.ids
    }

    /// A stream of its own for each decision.
    pub fn random(&mut self) -> Random {
        self.counters.draws += 1;
        self.counters.seed.numbered(self.counters.draws).stream()
    }

    /// A stream for one trip, and what that starts and ends at.
    pub fn trip(&mut self) -> (Random, [Purpose; 2]) {
        let mut random = self.random();
        let ends = self.rush.ends(&mut random);
        (random, ends)
    }

    pub fn is_seen(&self, point: Point) -> bool {
        self.is_seen_within(point, f64::INFINITY)
    }

    /// Whether something on the street may be in view. A thing close by counts whichever way the eye looks, since
    /// its shadow or its lights may show.
    pub fn is_seen_within(&self, point: Point, range: f64) -> bool {
        const CLOSE_M: f64 = 30.0;
        /// What the eye may turn before the next step, as a cosine's worth.
        const TURNING: f64 = 0.25;
        self.observer.is_some_and(|observer| {
            let apart = point.extend(self.roads.plan().ground.grade.height(point)) - observer.eye;
            let distance = apart.length();
            let is_ahead = apart.dot(observer.forward) > (observer.cone - TURNING) * distance;
            distance < CLOSE_M || distance < range.min(observer.range + CLOSE_M) && is_ahead
        })
    }
}
