//! Where a core stands: with its landing near the middle of the floor, its flights where there is least daylight to
//! lose, its walls between windows, and no useless strip left beside it.

mod costs;
mod cramped;
mod passage;

use super::cores::{Core, CoreSize};
use super::space::{Aperture, depth};
use super::stair_head;
use super::stairs::Frame;
use crate::geom::{Bounds, Point, Polygon, ring};
use crate::noise::Seed;
use crate::shell::{Brief, Occupancy, OpeningKind};
use costs::STRIP_LEFT;

/// A core stands this far inside a floor's outline, so that rounding never takes it out.
const SNUG_M: f64 = 0.002;
/// A core cuts off no more than this share of a small floor.
const LARGEST_WASTE: f64 = 0.07;
const SMALL_FLOOR_M2: f64 = 45.0;
/// Costs, as in `costs`.
const ROOF_MISSED: f64 = 7.0;
const PER_M2_CUT_OFF: f64 = 2.5;
const SMALLER_SIZE: f64 = 3.0;

/// The floors that a core passes through.
pub struct Site<'a> {
    pub brief: &'a Brief,
    pub occupancy: Occupancy,
    pub floors: usize,
    /// Each different one, from the ground up.
    pub plates: Vec<Polygon>,
    /// Of all its floors, each once.
    pub apertures: Vec<Aperture>,
    /// Where its landing would best be.
    pub heart: Point,
    pub seed: Seed,
}

impl Site<'_> {
    fn top(&self) -> &Polygon {
        &self.plates[self.plates.len() - 1]
    }

    fn has_deck(&self) -> bool {
        !stair_head::decks_over(self.brief, self.floors).is_empty()
    }

    fn heights(&self) -> impl Iterator<Item = f64> {
        let climbed = self.floors - usize::from(!self.has_deck());
        self.brief.storeys[..climbed].iter().map(|storey| storey.height)
    }

    /// The best core that has a room of its own.
    pub fn enclosed_core(&self) -> Option<Core> {
        const GOOD_ENOUGH: f64 = 6.0;
        const ENOUGH_PLACES: usize = 60;
        let mut best: Option<(f64, Core)> = None;
        for (rank, size) in CoreSize::choices(self.occupancy, self.floors, self.top().area()).into_iter().enumerate() {
            let handicap = SMALLER_SIZE * rank as f64;
            if best.as_ref().is_some_and(|best| best.0 < GOOD_ENOUGH + handicap) {
                break;
            }
            let mut places = self.places(size);
            places.sort_by(|a, b| a.0.total_cmp(&b.0));
            for (tried, (least, frame, extent)) in places.into_iter().enumerate() {
                let limit = best.as_ref().map_or(f64::MAX, |best| best.0);
                if least + handicap >= limit || tried > ENOUGH_PLACES && limit < least + handicap + STRIP_LEFT {
                    break;
                }
                let Some(cost) = self.cost(frame, size, extent, limit - least - handicap) else { continue };
                let cost = cost + least + handicap;
                let core = Core::new(frame, size, extent, self.floors);
                let misses_the_roof = self.has_deck() && stair_head::door(&core, self.brief).is_none();
                let cost = cost + if misses_the_roof { ROOF_MISSED } else { 0.0 };
                if cost < limit {
                    let waste = self
                        .floor_cut_off(&core)
                        .filter(|&area| self.top().area() > SMALL_FLOOR_M2 || area < LARGEST_WASTE * self.top().area());
                    let cost = waste.map_or(f64::MAX, |area| cost + PER_M2_CUT_OFF * area);
                    best = if cost < limit { Some((cost, core)) } else { best };
                }
            }
        }
        best.map(|best| best.1)
    }

    /// Against each wall, end on and side on, and free in the middle. Each has the cost of where its landing is.
    fn places(&self, size: CoreSize) -> Vec<(f64, Frame, Point)> {
        const FREE_STEP_M: f64 = 1.2;
        const FARTHEST_STRETCH_M: f64 = 1.5;
        let (extent, top) = (size.stair.extent(self.heights()), self.top());
        let width = extent.x + f64::from(size.lifts) * size.shaft;
        let can_stretch = self.occupancy == Occupancy::Apartments && size.stair.winders == 0;
        let mut places: Vec<(Frame, Point)> = Vec::new();
        for (a, b) in top.edges().filter(|(a, b)| a.distance(*b) > extent.x) {
            let inward = (b - a).normalize().perp();
            for (from, to) in [(a, b), (b, a)] {
                let along = (to - from).normalize();
                let start = from + inward * SNUG_M;
                for offset in offsets(from.distance(to) - extent.x) {
                    let corner = start + along * offset;
                    // A deeper half landing brings the floor landing to the middle, where a corridor would run.
                    let across = if can_stretch { depth(top, corner + along * extent.x / 2.0, inward) } else { 0.0 };
                    let to_middle = (across - size.landing) / 2.0;
                    let length = if (extent.y..extent.y + FARTHEST_STRETCH_M).contains(&to_middle) {
                        to_middle
                    } else {
                        extent.y
                    };
                    places.push((
                        Frame { origin: corner + inward * length, x: along, y: -inward },
                        extent.with_y(length),
                    ));
                }
                for offset in offsets(from.distance(to) - extent.y - size.landing) {
                    places.push((Frame { origin: start + along * (offset + extent.y), x: inward, y: -along }, extent));
                }
            }
        }
        let axis = ring::main_axis(&top.outer);
        for y in [axis, axis.perp(), -axis, -axis.perp()] {
            for step in (-2..=2).flat_map(|east| (-2..=2).map(move |north| Point::new(east.into(), north.into()))) {
                let origin =
                    self.heart + axis.rotate(step * FREE_STEP_M) + y * size.landing / 2.0 + y.perp() * width / 2.0;
                places.push((Frame { origin, x: -y.perp(), y }, extent));
            }
        }
        let mut random = self.seed.stream();
        let costed = |(frame, extent): (Frame, Point)| {
            let landing = frame.to_world(Point::new(width, -size.landing) / 2.0);
            (landing.distance(self.heart) + 0.6 * random.unit(), frame, extent)
        };
        places.into_iter().map(costed).collect()
    }

    fn holds(&self, frame: Frame, part: Bounds) -> bool {
        self.plates.iter().all(|plate| {
            let crosses =
                |(a, b): (Point, Point)| part.grown(-SNUG_M).span_of(frame.to_local(a), frame.to_local(b)).is_some();
            !plate.edges().any(crosses) && plate.contains(frame.to_world(part.centre()))
        })
    }

    fn street_doors(&self) -> impl Iterator<Item = &Aperture> {
        self.apertures.iter().filter(|it| it.kind == OpeningKind::StreetDoor)
    }
}

/// Steps along a wall, from one corner to as far as there is room.
fn offsets(room: f64) -> impl Iterator<Item = f64> {
    const FINEST_STEP_M: f64 = 0.15;
    const MOST_STEPS: f64 = 28.0;
    let steps = (room / FINEST_STEP_M).min(MOST_STEPS.max(2.0 * room)).floor().max(1.0);
    let count = if room > 2.0 * SNUG_M { steps as u32 + 1 } else { 0 };
    (0..count).map(move |step| SNUG_M + (room - 2.0 * SNUG_M) * f64::from(step) / steps)
}
