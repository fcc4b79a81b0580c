//! Settles which of the districts' sites the whole town has a call for. A site with none keeps an ordinary building
//! on the same footprint, so that this changes nothing that an edit to another district must leave alone.

use super::massing;
use crate::city::buildings::door;
use crate::city::plan::landmark::PLINTH_M;
use crate::city::plan::{CityPlan, THRESHOLD_M};
use crate::config::LandmarkKind;
use crate::geom::{Bounds, Point, Polygon, SpatialIndex, snap_length};

/// The districts within `TOWN_REACH_M` of a station cover at least this.
const CITY_M2: f64 = 55e4;
const TOWN_REACH_M: f64 = 1500.0;

/// Districts with a wider gap than this between them are separate villages, and each has its own church.
const VILLAGE_GAP_M: f64 = 40.0;

/// No automatic landmark stands this near to one of its kind in another district.
fn catchment(kind: LandmarkKind) -> f64 {
    match kind {
        LandmarkKind::Church => 420.0,
        LandmarkKind::School => 450.0,
        LandmarkKind::Castle | LandmarkKind::Stadium => 900.0,
        LandmarkKind::MarketHall | LandmarkKind::Lighthouse => 1400.0,
        LandmarkKind::Station => 2000.0,
        LandmarkKind::TownHall => 3000.0,
    }
}

struct Rival {
    building: usize,
    district: usize,
    kind: LandmarkKind,
    at: Point,
    is_placed: bool,
    /// The area of the districts around it, where nearer ones count for more.
    centrality: f64,
    town_area: f64,
}

/// Also raises each site's ground floor by its terrace. A plan that was settled before comes out the same.
pub fn settle(plan: &mut CityPlan) {
    let mut rivals = rivals(plan);
    rivals.sort_by(|a, b| b.is_placed.cmp(&a.is_placed).then(b.centrality.total_cmp(&a.centrality)));
    let mut standing = SpatialIndex::new(TOWN_REACH_M);
    for (i, rival) in rivals.iter().enumerate() {
        let reach = catchment(rival.kind);
        let is_repeated = |j: usize| {
            let other = &rivals[j];
            let is_near =
                other.kind == rival.kind && other.district != rival.district && other.at.distance(rival.at) < reach;
            is_near && (rival.kind != LandmarkKind::Church || adjoin(plan, rival.district, other.district))
        };
        let is_too_grand = rival.kind == LandmarkKind::Station && rival.town_area < CITY_M2;
        let is_spare = !rival.is_placed
            && (is_too_grand || standing.near(Bounds::around(rival.at, reach)).into_iter().any(is_repeated));
        if !is_spare {
            standing.insert(i, Bounds::around(rival.at, 0.0));
        }
        let building = &mut plan.buildings[rival.building];
        let flat = &plan.flats[building.flat];
        door::meet_the_street(building, flat, &plan.blocks[flat.block], &plan.ground);
        let Some(landmark) = &building.landmark else { continue };
        building.base = snap_length(building.base - THRESHOLD_M + landmark.terrace_height + PLINTH_M);
        building.door.z = building.base;
        if landmark.is_spare != is_spare {
            massing::set_spare(building, is_spare);
        }
    }
}

fn adjoin(plan: &CityPlan, ours: usize, theirs: usize) -> bool {
    let [ours, theirs] = [ours, theirs].map(|district| &plan.districts[district].outline);
    let touches = |a: &Polygon, b: &Polygon| a.outer.iter().any(|&corner| b.has_edge_within(corner, VILLAGE_GAP_M));
    touches(ours, theirs) || touches(theirs, ours)
}

fn rivals(plan: &CityPlan) -> Vec<Rival> {
    let districts: Vec<(Point, f64)> =
        plan.districts.iter().map(|it| (it.outline.centroid(), it.outline.area())).collect();
    let index = SpatialIndex::of_bounds(TOWN_REACH_M, districts.iter().map(|it| Bounds::around(it.0, 0.0)));
    let mut rivals = Vec::new();
    for (i, building) in plan.buildings.iter().enumerate() {
        let Some(landmark) = &building.landmark else { continue };
        let (at, district) = (landmark.origin, plan.blocks[plan.flats[building.flat].block].district);
        let (mut centrality, mut town_area) = (districts[district].1, districts[district].1);
        for other in index.near(Bounds::around(at, TOWN_REACH_M)).into_iter().filter(|&other| other != district) {
            let (middle, area) = districts[other];
            if middle.distance(at) < TOWN_REACH_M {
                centrality += area * (1.0 - middle.distance(at) / TOWN_REACH_M);
                town_area += area;
            }
        }
        // Of two districts, the denser is the town and the other its suburb.
        centrality *= building.style.floors.mean().sqrt();
        let (kind, is_placed) = (landmark.design.kind, landmark.is_placed);
        rivals.push(Rival { building: i, district, kind, at, is_placed, centrality, town_area });
    }
    rivals
}
