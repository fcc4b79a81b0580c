//! Fields, lanes and farms around a plan, as plain data. Each part is worked out when it is first asked for, from the
//! seed of its place, so the order of asking changes nothing and no plan depends on any of it.

mod crop;
mod exit;
mod fringe;
mod frontage;
mod furlong;
mod homestead;
mod land;
mod lane;
mod locality;
mod outline;
mod parish;
mod planting;
mod roads;
mod route;
mod rows;
mod settlement;
mod side_streets;
mod territory;

pub use homestead::{FarmBuilding, FarmBuildingKind, Homestead};
pub use lane::{Lane, LaneKind, MOUTH_LIFT_M, PARAPET_HEIGHT_M, SHOULDER, Span, Station};
pub use locality::Locality;
pub use planting::{Fixture, FixtureKind};
pub use rows::{Row, RowKind};

use crate::city::CityPlan;
use crate::config::{BuiltIn, Config, Style};
use crate::geom::{Bounds, Point, Polygon, SpatialIndex};
use exit::Exit;
use furlong::{FURLONG_M, Furlong};
use glam::IVec2;
use land::Land;
use parish::Parish;
use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use territory::Territory;

/// About 450 km².
const MOST_CACHED_FURLONGS: usize = 4096;

pub struct Countryside {
    land: Arc<Land>,
    /// Best first.
    exits: Vec<Exit>,
    /// The exits that have a parish, which is all the land that is nearer to them than to any other.
    gates: Vec<Point>,
    gate_index: SpatialIndex,
    /// A revision shares those that it does not disturb.
    parishes: Vec<Arc<OnceLock<Parish>>>,
    furlongs: Mutex<foldhash::HashMap<IVec2, Arc<Furlong>>>,
}

impl Countryside {
    /// None if the config has no countryside, or no city to put it around. It keeps what it can of `old`.
    pub fn around(plan: &CityPlan, config: &Config, old: Option<&Arc<Self>>) -> Option<Arc<Self>> {
        if let Some(old) = old.filter(|old| old.land.is_of(plan, config)) {
            return Some(old.clone());
        }
        let land = Land::new(plan, config)?;
        let exits = exit::find(plan, &land);
        let gates = exit::gates(&exits);
        let mut country = Self {
            gate_index: SpatialIndex::of_bounds(1024.0, gates.iter().map(|&gate| Bounds::around(gate, 0.0))),
            parishes: gates.iter().map(|_| Arc::default()).collect(),
            furlongs: Mutex::default(),
            land: land.into(),
            exits,
            gates,
        };
        if let Some(old) = old.filter(|old| old.land.has_same_outlines(&country.land)) {
            country.inherit_parishes(old);
        }
        Some(country.into())
    }

    /// Whether a revision left `area` with the same lanes, farms and fields.
    pub fn is_same_in(&self, old: &Self, area: Bounds) -> bool {
        if std::ptr::eq(self, old) {
            return true;
        }
        let is_same = |area: Bounds| {
            let parishes = |country: &Self| -> BTreeSet<_> {
                country.gates_near(area).into_iter().map(|gate| Arc::as_ptr(&country.parishes[gate])).collect()
            };
            let ours = parishes(self);
            // Parishes are only ever shared where the outlines are the same.
            ours == parishes(old) && (!ours.is_empty() || self.land.has_same_outlines(&old.land))
        };
        // A lane changes every furlong that it touches.
        let furlongs = area.grown(FURLONG_M).cells(FURLONG_M).map(|cell| self.furlong(cell).bounds);
        furlongs.filter(|it| it.meets(area)).all(|it| is_same(it.grown(10.0)))
    }

    /// Takes over each parish that has the same territory, exits and streets as before.
    fn inherit_parishes(&mut self, old: &Self) {
        for gate in 0..self.gates.len() {
            let at = self.gates[gate];
            let mut near = old.gate_index.near(Bounds::around(at, 1.0)).into_iter();
            let Some(before) = near.find(|&other| old.gates[other] == at) else { continue };
            let (ours, theirs) = (self.territory(gate), old.territory(before));
            if ours.has_same_borders(&theirs)
                && ours.own_exits(&self.exits) == theirs.own_exits(&old.exits)
                && self.land.streets_in(&ours) == old.land.streets_in(&theirs)
                && self.land.fringe.kinds_near(ours.bounds()) == old.land.fringe.kinds_near(ours.bounds())
            {
                self.parishes[gate] = old.parishes[before].clone();
            }
        }
    }

    /// False only where `area` has none of it: deep in the city, or far from it.
    pub fn may_touch(&self, area: Bounds) -> bool {
        /// Fields and farms may stick out of the reach by this much.
        const OVERHANG_M: f64 = 250.0;
        let (from_town, radius) = (self.land.town_distance(area.centre()), area.size().length() / 2.0);
        from_town > -radius - 8.0 && from_town < self.land.reach + radius + OVERHANG_M
    }

    /// From the back of the city's outermost sidewalks; negative within them.
    pub fn distance_from_town(&self, point: Point) -> f64 {
        self.land.town_distance(point)
    }

    /// Whether a house or a tree in `area` may follow the style of the district with this outline.
    pub fn may_copy(&self, district: &Polygon, area: Bounds) -> bool {
        let spread = area.size().length() + 2.0 * FURLONG_M;
        district.distance_to(area.centre()) <= self.land.district_distance(area.centre()) + spread
    }

    /// The lanes that cross a sidewalk in or near `area`.
    pub fn mouths_near(&self, area: Bounds) -> Vec<&Lane> {
        let area = area.grown(16.0);
        if self.land.town_distance(area.centre()).abs() > area.size().length() / 2.0 {
            return Vec::new();
        }
        let lanes = self.parishes_near(area).into_iter().flat_map(|parish| &parish.lanes);
        lanes.filter(|lane| lane.leaves_a_street && area.contains(lane.stations[0].at.truncate())).collect()
    }

    fn parishes_near(&self, area: Bounds) -> Vec<&Parish> {
        self.gates_near(area).into_iter().map(|gate| self.parish(gate)).collect()
    }

    /// Those whose parishes may touch `area`.
    fn gates_near(&self, area: Bounds) -> Vec<usize> {
        let (centre, radius) = (area.centre(), area.size().length() / 2.0);
        let near = self.gate_index.near(area.grown(self.land.parish_radius()));
        let distance = |gate: usize| self.gates[gate].distance(centre);
        let nearest = near.iter().map(|&gate| distance(gate)).fold(f64::INFINITY, f64::min);
        let farthest = (nearest + 2.0 * radius).min(self.land.parish_radius() + radius);
        near.into_iter().filter(|&gate| distance(gate) <= farthest).collect()
    }

    fn parish(&self, gate: usize) -> &Parish {
        self.parishes[gate].get_or_init(|| Parish::settle(&self.land, self.territory(gate), &self.exits))
    }

    fn territory(&self, gate: usize) -> Territory {
        let (centre, radius) = (self.gates[gate], self.land.parish_radius());
        let rivals = self.gate_index.near(Bounds::around(centre, 2.0 * radius));
        Territory::new(centre, radius, rivals.into_iter().filter(|&other| other != gate).map(|other| self.gates[other]))
    }

    fn furlong(&self, cell: IVec2) -> Arc<Furlong> {
        let mut known = self.furlongs.lock().unwrap_or_else(PoisonError::into_inner);
        if known.len() >= MOST_CACHED_FURLONGS {
            known.clear();
        }
        known.entry(cell).or_insert_with(|| Furlong::new(cell, self.land.seed).into()).clone()
    }
}

/// A district's style, after the built-in one that it is like. None if it has no blocks.
pub fn style_of(plan: &CityPlan, district: usize) -> Option<(BuiltIn, &Style)> {
    let first = plan.blocks.get(plan.blocks.partition_point(|block| block.district < district))?;
    (first.district == district).then_some((first.style.family, &**first.style))
}
