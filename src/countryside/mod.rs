//! Fields, lanes and farms around a plan, as plain data. Each part is worked out when it is first asked for, from the
//! seed of its place, so the order of asking changes nothing and no plan depends on any of it.

mod crop;
mod exit;
mod furlong;
mod homestead;
mod land;
mod lane;
mod locality;
mod outline;
mod parish;
mod planting;
mod route;
mod rows;
mod territory;

pub use homestead::{FarmBuilding, FarmBuildingKind, Homestead};
pub use lane::{Lane, LaneKind, MOUTH_LIFT_M, PARAPET_HEIGHT_M, SHOULDER, Span, Station};
pub use locality::Locality;
pub use planting::{Fixture, FixtureKind};
pub use rows::{Row, RowKind};

use crate::city::CityPlan;
use crate::config::Config;
use crate::geom::{Bounds, Point, SpatialIndex};
use exit::Exit;
use furlong::Furlong;
use glam::IVec2;
use land::Land;
use parish::Parish;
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
    parishes: Vec<OnceLock<Parish>>,
    furlongs: Mutex<foldhash::HashMap<IVec2, Arc<Furlong>>>,
}

impl Countryside {
    /// None if the config has no countryside, or no city to put it around. It is `old` itself if that would be the same.
    pub fn around(plan: &CityPlan, config: &Config, old: Option<&Arc<Self>>) -> Option<Arc<Self>> {
        let land = Land::new(plan, config)?;
        let exits = exit::find(plan, &land);
        if let Some(old) = old.filter(|old| old.land.is_same_as(&land) && old.exits == exits) {
            return Some(old.clone());
        }
        let gates = exit::gates(&exits);
        Some(Arc::new(Self {
            gate_index: SpatialIndex::of_bounds(1024.0, gates.iter().map(|&gate| Bounds::around(gate, 0.0))),
            parishes: gates.iter().map(|_| OnceLock::new()).collect(),
            furlongs: Mutex::default(),
            land: land.into(),
            exits,
            gates,
        }))
    }

    /// False only where `area` has none of it: deep in the city, or far from it.
    pub fn may_touch(&self, area: Bounds) -> bool {
        /// Fields and farms may stick out of the reach by this much.
        const OVERHANG_M: f64 = 250.0;
        let (from_town, radius) = (self.land.from_town(area.centre()), area.size().length() / 2.0);
        from_town > -radius - 8.0 && from_town < self.land.reach + radius + OVERHANG_M
    }

    /// From the back of the city's outermost sidewalks; negative within them.
    pub fn distance_from_town(&self, point: Point) -> f64 {
        self.land.from_town(point)
    }

    /// The lanes that cross a sidewalk in or near `area`.
    pub fn mouths_near(&self, area: Bounds) -> Vec<&Lane> {
        let area = area.grown(16.0);
        if self.land.from_town(area.centre()).abs() > area.size().length() / 2.0 {
            return Vec::new();
        }
        let lanes = self.parishes_near(area).into_iter().flat_map(|parish| &parish.lanes);
        lanes.filter(|lane| lane.leaves_a_street && area.contains(lane.stations[0].at.truncate())).collect()
    }

    fn parishes_near(&self, area: Bounds) -> Vec<&Parish> {
        let (centre, radius) = (area.centre(), area.size().length() / 2.0);
        let near = self.gate_index.near(area.grown(self.land.parish_radius()));
        let distance = |gate: usize| self.gates[gate].distance(centre);
        let nearest = near.iter().map(|&gate| distance(gate)).fold(f64::INFINITY, f64::min);
        let farthest = (nearest + 2.0 * radius).min(self.land.parish_radius() + radius);
        near.into_iter().filter(|&gate| distance(gate) <= farthest).map(|gate| self.parish(gate)).collect()
    }

    fn parish(&self, gate: usize) -> &Parish {
        self.parishes[gate].get_or_init(|| {
            let (centre, radius) = (self.gates[gate], self.land.parish_radius());
            let rivals = self.gate_index.near(Bounds::around(centre, 2.0 * radius));
            let rivals = rivals.into_iter().filter(|&other| other != gate).map(|other| self.gates[other]);
            Parish::settle(&self.land, Territory::new(centre, radius, rivals), &self.exits)
        })
    }

    fn furlong(&self, cell: IVec2) -> Arc<Furlong> {
        let mut known = self.furlongs.lock().unwrap_or_else(PoisonError::into_inner);
        if known.len() >= MOST_CACHED_FURLONGS {
            known.clear();
        }
        known.entry(cell).or_insert_with(|| Furlong::new(cell, self.land.seed).into()).clone()
    }
}
