//! A part of a lane where vehicles only follow each other.

use super::{ByGauge, Lane, Speeds};
use crate::city::{Highway, Street};
use crate::geom::{Curve, Point};
use crate::roads::Roads;
use std::ops::Range;

pub struct Stretch {
    pub lane: usize,
    /// How far along its lane it starts.
    pub(super) start: f64,
    pub length: f64,
    pub curve: Curve,
    pub speeds: Speeds,
    pub admits: ByGauge<bool>,
    /// The passages from its end.
    pub exits: Range<u32>,
    pub link: u32,
    /// The stretches that one may change to.
    pub beside: Vec<u32>,
    /// How far to the left of its middle a bicycle rides.
    pub cycling_offset: f64,
    pub stands: Range<usize>,
    /// Its class, on a map.
    pub highway: Option<Highway>,
    pub is_expressway: bool,
    /// Whether a trip may start or end on it.
    pub allows_stopping: bool,
    /// Whether vehicles leave the town at its end.
    pub is_exit: bool,
}

impl Stretch {
    pub(super) fn new(
        roads: &Roads,
        lanes: &[Lane],
        number: usize,
        [from, to]: [f64; 2],
        admits: ByGauge<bool>,
    ) -> Self {
        const CYCLING_OFFSET_M: f64 = 0.65;
        let (lane, curve) = (&lanes[number], lanes[number].curve.slice(from, to));
        let mapped = lane.street(roads).filter(|street| street.mapped.is_some());
        let is_expressway = mapped.is_some_and(Street::is_expressway);
        let is_clearway = is_expressway || mapped.is_some_and(|it| it.is_circling() || it.is_slip_road());
        Self {
            lane: number,
            start: from,
            length: to - from,
            speeds: Speeds::new(&curve, lane.speed),
            curve,
            admits,
            exits: 0..0,
            link: 0,
            beside: Vec::new(),
            cycling_offset: if lane.usage.is_for_cars() { CYCLING_OFFSET_M * roads.side().kerbward() } else { 0.0 },
            stands: 0..0,
            highway: mapped.map(Street::highway),
            is_expressway,
            allows_stopping: !is_clearway,
            is_exit: false,
        }
    }

    pub fn middle(&self) -> Point {
        self.curve.pose(self.length / 2.0).point
    }
}
