//! All that lines the water in one cell. Only piers and their boats cross a cell's edges, so no cell waits for another.

use super::berths::Berths;
use super::shapes::Dressing;
use super::{pier, promenade, quay};
use crate::city::{ANCHORAGE_REACH_M, Pier};
use crate::construction::{Areas, Constructor, Fixture};
use crate::geom::{Bounds, Point, heading};
use crate::noise::{Seed, perlin};

/// Boats lie at buoys between these distances from a pier or the town.
const ANCHORAGE_M: [f64; 2] = [17.0, ANCHORAGE_REACH_M];
const BUOY_SPACING_M: f64 = 21.0;
/// A boat at a buoy needs open water this far around it.
const SWING_M: f64 = 11.0;
/// All boats at buoys point into this wind.
const WIND_DEG: f64 = 200.0;

impl Constructor {
    /// The water beyond the city's outline that may hold piers and their boats.
    pub(in crate::construction) fn anchorages(&self) -> impl Iterator<Item = Bounds> {
        self.plan.piers.iter().map(|pier| pier.outline.bounds().grown(ANCHORAGE_M[1]))
    }
}

pub fn dress(city: &Constructor, areas: &Areas) -> Dressing {
    let mut dressing = Dressing::default();
    if !city.plan.terrain().has_water() {
        return dressing;
    }
    let near = city.index.piers.near(areas.cell.grown(ANCHORAGE_M[1]));
    let piers: Vec<&Pier> = near.into_iter().map(|i| &city.plan.piers[i]).collect();
    let mut berths = Berths::new(city, areas);
    for pier in &piers {
        berths.claim(pier.outline.outer.clone());
    }
    for pier in piers.iter().filter(|pier| pier.outline.bounds().grown(pier::BERTH_REACH_M).meets(areas.cell)) {
        pier::dress(pier, &mut berths, &mut dressing);
    }
    let stations = quay::stations(city, areas);
    quay::dress(&stations, &mut berths, &mut dressing);
    promenade::furnish(city, areas, &stations, &mut dressing);
    anchor(&piers, &mut berths, &mut dressing);
    dressing
}

/// Boats at buoys, in loose groups.
fn anchor(piers: &[&Pier], berths: &mut Berths, dressing: &mut Dressing) {
    use Fixture::*;
    let (areas, terrain, seed) = (berths.areas, berths.city.plan.terrain(), Seed(0).named("buoys"));
    // A road between towns has no boats beside it.
    let town = if areas.blocks.is_empty() { &[][..] } else { &areas.surface[..] };
    for site in areas.cell.cells(BUOY_SPACING_M) {
        let mut random = seed.at(site).stream();
        let point = (site.as_dvec2() + 0.5 + Point::new(random.within(0.3), random.within(0.3))) * BUOY_SPACING_M;
        let to_pier = piers.iter().map(|pier| pier.outline.distance_to(point)).fold(f64::MAX, f64::min);
        let chance = if to_pier < ANCHORAGE_M[1] { 0.35 } else { 0.05 } + 0.6 * perlin(seed, point / 130.0);
        if !random.chance(chance) || terrain.water_depth(point) < 0.0 {
            continue;
        }
        let distance = town.iter().map(|area| area.distance_to(point)).fold(to_pier, f64::min);
        let can_swing =
            crate::geom::ring::circle(point, SWING_M, 8).into_iter().all(|it| terrain.water_depth(it) > 0.0);
        if !(ANCHORAGE_M[0]..ANCHORAGE_M[1]).contains(&distance) || !can_swing {
            continue;
        }
        let bow = heading((WIND_DEG + random.within(12.0)).to_radians());
        let choice = random.pick(&[Yacht, Yacht, FishingBoat, Launch]);
        let found =
            [choice, RowingBoat].into_iter().find_map(|boat| berths.take_in_cell(boat, point, bow, &mut random));
        if let Some(boat) = found {
            berths.moor_to_buoy(boat, dressing);
        }
    }
}
