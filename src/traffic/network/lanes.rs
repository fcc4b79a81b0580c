//! The lanes that have traffic. A map's streets are split at every path, driveway and bridge, so lanes that only run
//! on through such a place are made one.

use crate::city::{Paved, Street};
use crate::geom::Curve;
use crate::roads::{self, Conflict, Control, Extent, LaneGraph, LaneUse, Roads};
use crate::traffic::footprint::Level;
use rayon::prelude::*;

const LIFT_STEP_M: f64 = 2.0;

/// As a [`roads::Lane`], whose numbers it keeps. One that has no traffic, or is now part of another, has no speed.
pub struct Lane {
    pub of: Paved,
    pub number: usize,
    pub usage: LaneUse,
    pub width: f64,
    pub speed: f64,
    pub next: Vec<usize>,
    pub beside: Vec<usize>,
    pub conflicts: Vec<Conflict>,
    pub curve: Curve,
    /// Those that it is made of, from its own.
    pub parts: Vec<Part>,
    /// How far above the ground it is at each step. It is empty on the ground.
    lifts: Vec<f32>,
}

#[derive(Clone, Copy)]
pub struct Part {
    /// Where it starts.
    pub along: f64,
    pub of: Paved,
    pub number: usize,
}

pub fn within(roads: &Roads, extent: &Extent) -> Vec<Lane> {
    let mut lanes: Vec<Lane> = LaneGraph::for_traffic(roads, extent).into_lanes().into_iter().map(Lane::from).collect();
    if roads.plan().extract.is_some() {
        join_up(roads, &mut lanes);
        lanes.par_iter_mut().for_each(|lane| lane.find_lifts(roads));
    }
    lanes
}

impl From<roads::Lane> for Lane {
    fn from(lane: roads::Lane) -> Self {
        let roads::Lane { of, number, usage, width, speed, next, beside, conflicts, curve } = lane;
        let parts = vec![Part { along: 0.0, of, number }];
        Self { of, number, usage, width, speed, next, beside, conflicts, curve, parts, lifts: Vec::new() }
    }
}

impl Lane {
    pub fn length(&self) -> f64 {
        self.curve.length()
    }

    /// Its first street. There is none across a junction.
    pub fn street<'a>(&self, roads: &'a Roads) -> Option<&'a Street> {
        let Paved::Street(street) = self.of else { return None };
        Some(&roads.plan().streets[street])
    }

    pub fn paving_at(&self, along: f64) -> Paved {
        self.parts[self.parts.partition_point(|it| it.along <= along).saturating_sub(1)].of
    }

    pub fn is_grounded(&self) -> bool {
        self.lifts.is_empty()
    }

    /// Between two distances along it.
    pub fn level(&self, [from, to]: [f64; 2]) -> Level {
        let Some(last) = self.lifts.len().checked_sub(1) else { return Level::GROUND };
        let [first, last] = [from, to + LIFT_STEP_M].map(|along| ((along / LIFT_STEP_M) as usize).min(last));
        Level::of(self.lifts[first..=last].iter().map(|&lift| lift.into()))
    }

    fn find_lifts(&mut self, roads: &Roads) {
        if self.speed > 0.0 && !self.parts.iter().all(|part| roads.is_grounded(part.of)) {
            let steps = (0..=(self.length() / LIFT_STEP_M).ceil() as usize).map(|step| step as f64 * LIFT_STEP_M);
            self.lifts = steps.map(|it| roads.lift(self.paving_at(it), self.curve.pose(it).point) as f32).collect();
        }
    }

    /// Takes on the whole of another, which starts where it ends.
    fn absorb(&mut self, other: Self) {
        let length = self.length();
        self.parts.extend(other.parts.into_iter().map(|part| Part { along: length + part.along, ..part }));
        self.curve.extend(&other.curve);
        (self.next, self.width) = (other.next, self.width.min(other.width));
    }

    /// Leaves it without traffic, and returns what it was.
    fn take(&mut self) -> Self {
        let (curve, parts) = (Curve::starting(self.curve.start()), vec![self.parts[0]]);
        let (next, beside, conflicts, lifts) = Default::default();
        std::mem::replace(self, Self { speed: 0.0, next, beside, conflicts, curve, parts, lifts, ..*self })
    }
}

fn join_up(roads: &Roads, lanes: &mut [Lane]) {
    let mut inbound = vec![0; lanes.len()];
    lanes.iter().flat_map(|lane| &lane.next).for_each(|&next| inbound[next] += 1);
    let own: Vec<Option<[usize; 2]>> = (0..lanes.len()).map(|lane| sequel(roads, lanes, &inbound, lane)).collect();
    // Lanes side by side are joined together or not at all.
    let mut sequels = own.clone();
    let mut broken: Vec<usize> = (0..lanes.len()).filter(|&lane| own[lane].is_none()).collect();
    while let Some(lane) = broken.pop() {
        broken.extend(lanes[lane].beside.iter().filter(|&&other| sequels[other].take().is_some()));
    }
    let mut is_sequel = vec![false; lanes.len()];
    sequels.iter().flatten().for_each(|&[_, lane]| is_sequel[lane] = true);
    for first in (0..lanes.len()).filter(|&lane| !is_sequel[lane]) {
        for lane in std::iter::successors(sequels[first], |&[_, lane]| sequels[lane]).flatten() {
            let part = lanes[lane].take();
            lanes[first].absorb(part);
        }
    }
}

/// The lane across the next junction and the one beyond, if a lane is their only way in and they its only way on.
fn sequel(roads: &Roads, lanes: &[Lane], inbound: &[u32], number: usize) -> Option<[usize; 2]> {
    let (lane, &[across]) = (&lanes[number], &lanes[number].next[..]) else { return None };
    let (Paved::Intersection(node), &[beyond]) = (lanes[across].of, &lanes[across].next[..]) else { return None };
    let (junction, next) = (roads.junction(node), &lanes[beyond]);
    let movement = junction.movements[lanes[across].number];
    let kind = |lane: &Lane| {
        let street = lane.street(roads).filter(|street| street.mapped.is_some())?;
        Some((street.highway(), street.is_expressway(), lane.usage.is_for_cars(), lane.speed, lane.beside.len()))
    };
    let is_plain = junction.control(movement.from.arm) == Some(Control::Priority)
        && movement.turn != roads::Turn::Back
        && lanes[across].conflicts.is_empty();
    (is_plain && inbound[beyond] == 1 && kind(lane).is_some() && kind(lane) == kind(next)).then_some([across, beyond])
}
