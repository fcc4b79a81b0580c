//! The part of the countryside in one small area, filed for asking about many points.

use super::Countryside;
use super::crop::Parcel;
use super::furlong::FURLONG_M;
use super::homestead::Homestead;
use super::land::Land;
use super::lane::{SHOULDER, Span};
use super::parish::Lamp;
use crate::config::Pair;
use crate::geom::{Bounds, Point, SpatialIndex, ring};
use crate::terrain::Column;
use std::sync::Arc;

/// Cuts and banks have rejoined the natural ground this far out.
const BANK_REACH_M: f64 = 16.0;
/// The level strip between paving and a bank.
const BERM_M: f64 = 0.8;
/// No wild tree stands this near to a lane or a house.
const TREE_SETBACK_M: f64 = 5.0;

pub struct Locality {
    pub spans: Vec<Span>,
    pub homesteads: Vec<Arc<Homestead>>,
    pub lamps: Vec<Lamp>,
    /// Of the spans and then the homesteads, with all that their banks reach.
    works: SpatialIndex,
    /// Homesteads' plots come first.
    pub(super) parcels: Vec<Arc<Parcel>>,
    parcel_index: SpatialIndex,
    pub(super) land: Arc<Land>,
}

impl Countryside {
    /// It answers for points within `area`, and for columns up to a 28th of its width.
    pub fn locality(&self, area: Bounds) -> Locality {
        let bank = BANK_REACH_M + area.size().x / 28.0;
        let (mut spans, mut homesteads, mut parcels) = (Vec::new(), Vec::<Arc<Homestead>>::new(), Vec::new());
        let (mut lamps, around) = (Vec::new(), area.grown(bank + 4.0));
        if self.may_touch(around) {
            for parish in self.parishes_near(around) {
                let near = parish.lanes.iter().filter(|lane| lane.bounds.meets(around)).flat_map(|lane| lane.spans());
                spans.extend(near.filter(|span| Bounds::of(&span.line()).meets(around)));
                lamps.extend(parish.lamps.iter().filter(|lamp| area.contains(lamp.foot.truncate())));
                homesteads.extend(parish.homesteads.iter().filter(|it| it.plot.bounds.meets(around)).cloned());
            }
            parcels.extend(homesteads.iter().map(|homestead| homestead.plot.clone()));
            for furlong in area.grown(FURLONG_M).cells(FURLONG_M).map(|cell| self.furlong(cell)) {
                if furlong.bounds.meets(area) {
                    parcels.extend(furlong.parcels(self).iter().filter(|parcel| parcel.bounds.meets(area)).cloned());
                }
            }
        }
        let lanes = spans.iter().map(|span| Bounds::of(&span.line()).grown(span.ends[0].half_width));
        let works = lanes.chain(homesteads.iter().map(|homestead| Bounds::of(&homestead.terrace)));
        let within = |bounds: Bounds| Bounds { min: bounds.min.max(area.min), max: bounds.max.min(area.max) };
        Locality {
            works: SpatialIndex::of_bounds(bank, works.map(|bounds| bounds.grown(bank))),
            parcel_index: SpatialIndex::of_bounds(2.0 * bank, parcels.iter().map(|parcel| within(parcel.bounds))),
            spans,
            homesteads,
            lamps,
            parcels,
            land: self.land.clone(),
        }
    }
}

impl Locality {
    /// The ground's height once it is cut and filled for lanes and homesteads. It is level for `margin` metres more
    /// around each, and lies `clearance` under it.
    pub fn graded(&self, point: Point, natural: f64, margin: f64, clearance: f64) -> f64 {
        // The lowest ceiling and the highest floor, each with the distance to what sets it.
        let (mut ceiling, mut floor) = ((f64::INFINITY, 0.0), (f64::NEG_INFINITY, 0.0));
        for (work, outside, height) in self.nearest_works(point) {
            let leeway = |away: f64| away * (0.42 + 0.04 * away);
            let [cut, fill] = [outside - margin, outside].map(|away| (away - BERM_M).max(0.0));
            let (top, bottom) = (height - clearance + leeway(cut), height - clearance - leeway(fill));
            if cut < BANK_REACH_M && top < ceiling.0 {
                ceiling = (top, cut);
            }
            if fill < BANK_REACH_M && bottom > floor.0 && !self.spans.get(work).is_some_and(Span::is_bridge) {
                floor = (bottom, fill);
            }
        }
        if floor.0 > ceiling.0 {
            Pair(ceiling.0, floor.0).at(ceiling.1 / (ceiling.1 + floor.1 + 1e-6))
        } else {
            natural.clamp(floor.0, ceiling.0)
        }
    }

    /// A column `width` metres wide, with the surface, colour and trees that farming gives it.
    pub fn cultivate(&self, point: Point, width: f64, wild: Column) -> Column {
        if wild.water.is_some() {
            return wild;
        }
        let mut column = self.parcel_at(point).map_or(wild, |parcel| parcel.cover(point, width, wild));
        if column.woods > 0.0 && self.clearance(point) < TREE_SETBACK_M + width / 2.0 {
            column.woods = 0.0;
        }
        column
    }

    /// The heights of the paving and shoulders at a point.
    pub fn surfaces(&self, point: Point) -> impl Iterator<Item = f64> {
        let spans = self.nearest_works(point).into_iter().filter(|found| found.0 < self.spans.len());
        let lanes = spans.filter_map(|(work, outside, height)| {
            let [_, (near, first_drop), (far, last_drop)] = SHOULDER;
            if outside < near {
                return Some(height - first_drop * (outside / near).max(0.0));
            }
            let has_shoulder = outside < far && !self.spans[work].is_bridge();
            has_shoulder.then(|| height - Pair(first_drop, last_drop).at((outside - near) / (far - near)))
        });
        let is_in_yard = move |it: &&Arc<Homestead>| it.yard.as_ref().is_some_and(|yard| ring::contains(yard, point));
        self.homesteads.iter().filter(is_in_yard).map(|homestead| homestead.level).chain(lanes)
    }

    /// The distance to the nearest lane or terrace, if that is within the reach of its banks.
    pub(super) fn clearance(&self, point: Point) -> f64 {
        self.works.at(point).map(|work| self.abreast(work, point).0).fold(f64::INFINITY, f64::min)
    }

    pub(super) fn parcel_at(&self, point: Point) -> Option<&Parcel> {
        let mut near = self.parcel_index.at(point).map(|i| &*self.parcels[i]);
        near.find(|parcel| parcel.bounds.contains(point) && parcel.outline.contains(point))
    }

    /// The terraces near a point, and the nearest span of each stretch of lane: how far off each is, and its height.
    fn nearest_works(&self, point: Point) -> Vec<(usize, f64, f64)> {
        let (mut found, mut last) = (Vec::new(), None::<(usize, f64)>);
        for work in self.works.at(point) {
            let (outside, height) = self.abreast(work, point);
            let carries_on = |before: usize| {
                self.spans.get(work).is_some_and(|span| span.ends[0].at == self.spans[before].ends[1].at)
            };
            match last.replace((work, outside)).filter(|&(before, _)| carries_on(before)) {
                Some((_, before)) if before <= outside => continue,
                Some((before, _)) => _ = found.pop_if(|it: &mut (usize, f64, f64)| it.0 == before),
                None => {}
            }
            found.push((work, outside, height));
        }
        found
    }

    /// How far a point is outside a span or a terrace, and the height of that.
    fn abreast(&self, work: usize, point: Point) -> (f64, f64) {
        match self.spans.get(work) {
            Some(span) => span.abreast(point),
            None => {
                let homestead = &self.homesteads[work - self.spans.len()];
                (ring::signed_distance(&homestead.terrace, point), homestead.level)
            }
        }
    }
}
