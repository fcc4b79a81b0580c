//! The ground that a vehicle covers through a passage, and how near it may come to another's.

use super::Gauge;
use crate::geom::{Bounds, Curve, Point};
use crate::traffic::{Footprint, Level};

/// Footprints are bounded in runs of this many.
const RUN: usize = 32;

/// Footprints at equal steps, from where a vehicle's nose leaves one stretch to where its tail enters the next.
pub struct Sweep {
    /// Where the first one's middle is, in metres past the start of the passage. It is negative.
    start: f64,
    step: f64,
    pub footprints: Vec<Footprint>,
    /// The bounds of each run of those, and of all.
    covers: Vec<Bounds>,
    pub bounds: Bounds,
}

impl Sweep {
    /// `line` gives the point at a distance past the start of `curve`, and goes on beyond both its ends. `level` is
    /// that between two such distances.
    pub fn new(gauge: Gauge, curve: &Curve, line: impl Fn(f64) -> Point, level: impl Fn([f64; 2]) -> Level) -> Self {
        let (start, length) = (-gauge.half_length(), curve.length() + 2.0 * gauge.half_length());
        let count = (length / (curve.least_radius() / 8.0).clamp(0.25, 1.0)).ceil();
        let step = length / count;
        let footprint = |i: usize| {
            let along = start + step * i as f64;
            let exact = gauge.footprint(&line, along);
            let level = level([along - exact.half.x, along + exact.half.x]);
            Footprint { half: exact.half + Point::X * step / 2.0, level, ..exact }
        };
        let footprints: Vec<Footprint> = (0..=count as usize).map(footprint).collect();
        let cover = |run: &[Footprint]| run.iter().map(Footprint::bounds).fold(Bounds::EMPTY, Bounds::union);
        let covers: Vec<Bounds> = footprints.chunks(RUN).map(cover).collect();
        let bounds = covers.iter().copied().fold(Bounds::EMPTY, Bounds::union);
        Self { start, step, footprints, covers, bounds }
    }

    pub fn along(&self, footprint: usize) -> f64 {
        self.start + self.step * footprint as f64
    }

    /// The first of its footprints before number `end` that overlaps something.
    pub fn first_overlap(&self, other: &Footprint, end: usize) -> Option<usize> {
        let (reach, mut i) = (self.footprints[0].half.length() + other.half.length(), 0);
        while i < end {
            let gap = self.footprints[i].centre.distance(other.centre) - reach;
            if gap < 0.0 && self.footprints[i].overlaps(other) {
                return Some(i);
            }
            i += 1 + (gap / self.step) as usize;
        }
        None
    }

    pub fn meets(&self, other: &Self) -> bool {
        let overlaps = |it: &Footprint| self.first_overlap(it, self.footprints.len()).is_some();
        let run_overlaps = |(run, cover): (&[Footprint], &Bounds)| {
            self.covers.iter().any(|own| own.meets(*cover)) && run.iter().any(overlaps)
        };
        self.bounds.meets(other.bounds) && other.footprints.chunks(RUN).zip(&other.covers).any(run_overlaps)
    }
}

/// For each place of the vehicle that goes first, how far another may go without touching what the first has yet to
/// cover. It never falls, and it serves alike for paths that cross, merge, part or are the same.
pub struct Headway {
    start: f64,
    steps_a_metre: f64,
    /// Past the last, there is no limit.
    limits: Vec<f32>,
}

impl Headway {
    pub fn new(second: &Sweep, first: &Sweep) -> Self {
        let (mut limits, mut least) = (Vec::new(), second.footprints.len());
        for footprint in first.footprints.iter().rev().filter(|_| first.bounds.meets(second.bounds)) {
            least = second.first_overlap(footprint, least).unwrap_or(least);
            if least < second.footprints.len() {
                limits.push(second.along(least.saturating_sub(1)) as f32);
            }
        }
        limits.reverse();
        Self { start: first.start, steps_a_metre: 1.0 / first.step, limits }
    }

    fn step(&self, first_along: f64) -> usize {
        ((first_along - self.start) * self.steps_a_metre) as usize
    }

    /// There is none once the first is out of the way.
    pub fn limit(&self, first_along: f64) -> Option<f64> {
        self.limits.get(self.step(first_along)).map(|&limit| limit.into())
    }

    /// Where the first must get to, from where it is, before the second can drive on.
    pub fn yields_at(&self, first_along: f64) -> f64 {
        const ROOM_TO_DRIVE_M: f32 = 4.0;
        let now = self.limits.get(self.step(first_along)).copied().unwrap_or(f32::MAX);
        let step = self.limits.partition_point(|&limit| limit < now + ROOM_TO_DRIVE_M);
        self.start + step as f64 / self.steps_a_metre
    }
}
