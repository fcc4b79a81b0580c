//! Where the town's paving faces water: at a quay, or across a beach or a river's bank.

use crate::city::{BlockUse, KERB_HEIGHT_M, WIDEST_QUAY_M};
use crate::config::BuiltIn;
use crate::construction::areas::holds;
use crate::construction::{Areas, Constructor};
use crate::geom::{Bounds, Point, Polygon, line};
use crate::noise::Seed;
use glam::DVec3;

const STATION_SPACING_M: f64 = 2.4;
/// Paving that is farther than this from the water is no waterfront.
const WIDEST_FORESHORE_M: f64 = 24.0;
/// The buildings within this distance say what a shore is used for.
const HINTERLAND_M: f64 = 70.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Trade {
    Cargo,
    Fishing,
    /// Downtown, and on lakes and rivers.
    Leisure,
}

/// A point of the paving's edge. They come in order along it.
#[derive(Debug, Clone, Copy)]
pub struct Station {
    /// On the paving.
    pub at: DVec3,
    pub seaward: Point,
    /// The dry ground between the paving and the water. It is 0 at a quay.
    pub foreshore: f64,
    /// Of the water.
    pub level: f64,
    pub is_sea: bool,
    pub trade: Trade,
    pub seed: Seed,
}

impl Station {
    /// The point this far out from the paving, or inland if that is negative.
    pub fn out(&self, distance: f64) -> Point {
        self.at.truncate() + self.seaward * distance
    }

    /// The point this far out from the water's edge.
    pub fn offshore(&self, distance: f64) -> Point {
        self.out(self.foreshore + distance)
    }

    pub fn is_quay(&self) -> bool {
        self.foreshore == 0.0
    }

    /// How far the paving is above the water.
    pub fn rise(&self) -> f64 {
        self.at.z - self.level
    }
}

/// Those in the areas' cell.
pub fn stations(city: &Constructor, areas: &Areas) -> Vec<Station> {
    let mut stations = Vec::new();
    for (a, b) in areas.surface.iter().flat_map(Polygon::edges) {
        if a.distance(b) < 0.3 || !areas.cell.meets(Bounds::of(&[a, b])) {
            continue;
        }
        let seaward = -(b - a).normalize().perp();
        for piece in line::densify(&[a, b], STATION_SPACING_M).windows(2) {
            let point = piece[0].midpoint(piece[1]);
            if areas.owns(point) {
                stations.extend(station(city, areas, point, seaward));
            }
        }
    }
    stations
}

fn station(city: &Constructor, areas: &Areas, point: Point, seaward: Point) -> Option<Station> {
    let terrain = city.plan.terrain();
    let is_quay = [-0.2, 0.2].into_iter().any(|out| holds(&areas.water, point + seaward * out));
    let foreshore = if is_quay { 0.0 } else { foreshore(city, areas, point, seaward)? };
    let water = terrain.ground(point + seaward * (foreshore + 3.0), 1.0);
    let level = water.water()?;
    if is_quay && (is_bridge(city, areas, point, seaward) || water.softness > 0.5) {
        return None;
    }
    Some(Station {
        at: point.extend(city.height(point - seaward * 0.3) + KERB_HEIGHT_M),
        seaward,
        foreshore,
        level,
        is_sea: water.is_under_sea,
        trade: trade(city, point, water.is_under_sea)?,
        seed: city.plan.seed.at((point * 4.0).floor().as_ivec2()),
    })
}

/// Whether the paving behind an edge ends, or goes on too far, before it reaches dry land.
fn is_bridge(city: &Constructor, areas: &Areas, point: Point, seaward: Point) -> bool {
    const STEPS: u32 = 8;
    for step in 1..=STEPS {
        let behind = point - seaward * WIDEST_QUAY_M * f64::from(step) / f64::from(STEPS);
        if city.plan.terrain().water_depth(behind) <= 0.0 {
            return false;
        }
        // The areas know little beyond their cell.
        if areas.cell.contains(behind) && !holds(&areas.surface, behind) {
            return true;
        }
    }
    true
}

/// How far off the water is, if it is near, and only open ground lies between.
fn foreshore(city: &Constructor, areas: &Areas, point: Point, seaward: Point) -> Option<f64> {
    let is_wet = |out: f64| city.plan.terrain().water_depth(point + seaward * out) > 0.0;
    let mut wet = [0.25, 0.5, 1.0].into_iter().map(|share| share * WIDEST_FORESHORE_M).find(|&out| is_wet(out))?;
    let mut dry = 0.0;
    while wet - dry > 0.4 {
        let between = f64::midpoint(dry, wet);
        (dry, wet) = if is_wet(between) { (dry, between) } else { (between, wet) };
    }
    let is_garden = city.block_behind_sidewalk(point - seaward * 0.3).is_some();
    let is_open = [0.5, 1.0].into_iter().all(|share| !holds(&areas.surface, point + seaward * wet * share));
    (is_open && !is_garden).then_some(wet)
}

/// A road between towns has none.
fn trade(city: &Constructor, point: Point, is_sea: bool) -> Option<Trade> {
    let near = city.roads.blocks.near(Bounds::around(point, HINTERLAND_M)).into_iter().map(|i| &city.plan.blocks[i]);
    let near: Vec<_> = near.filter(|block| block.outline.has_edge_within(point, HINTERLAND_M)).collect();
    let has = |family: BuiltIn| near.iter().any(|it| it.land_use == BlockUse::Built && it.style.family == family);
    if near.is_empty() {
        None
    } else if has(BuiltIn::Industrial) {
        Some(Trade::Cargo)
    } else if has(BuiltIn::Downtown) || !is_sea || city.plan.districts[near[0].district].is_mapped {
        Some(Trade::Leisure)
    } else {
        Some(Trade::Fishing)
    }
}
