//! All that lines the water in one cell. Only piers and their boats cross a cell's edges, so no cell waits for another.

use super::berths::{Berths, SURFACE_DROP_M};
use super::shapes::Dressing;
use super::shore::{self, Station};
use super::{moorings, pier, quay};
use crate::city::{ANCHORAGE_REACH_M, Pier};
use crate::construction::{Areas, Constructor, Fixture, Placement, Prop};
use crate::geom::{Bounds, Point, heading, ring};
use crate::mesh::Colour;
use crate::noise::perlin;
use std::f64::consts::PI;

impl Constructor {
    /// The water beyond the city's outline that may hold piers and their boats.
    pub(in crate::construction) fn anchorages(&self) -> impl Iterator<Item = Bounds> {
        self.plan.piers.iter().map(|pier| pier.outline.bounds().grown(ANCHORAGE_REACH_M))
    }
}

pub fn dress(city: &Constructor, areas: &Areas) -> Dressing {
    let mut dressing = Dressing::default();
    if !city.plan.terrain().has_water() {
        return dressing;
    }
    let near = city.index.piers.near(areas.cell.grown(ANCHORAGE_REACH_M));
    let piers: Vec<&Pier> = near.into_iter().map(|i| &city.plan.piers[i]).collect();
    let mut berths = Berths::new(city, areas);
    for pier in &piers {
        berths.claim(pier.outline.outer.clone());
    }
    for pier in piers.iter().filter(|pier| pier.outline.bounds().grown(pier::BERTH_REACH_M).meets(areas.cell)) {
        pier::dress(pier, &mut berths, &mut dressing);
    }
    let stations = shore::stations(city, areas);
    quay::build(&stations, &mut berths, &mut dressing);
    moorings::line_shore(&stations, &mut berths, &mut dressing);
    moorings::fill_anchorage(&piers, &stations, &mut berths, &mut dressing);
    for station in stations.iter().filter(|station| !station.is_sea) {
        stock_fresh_water(station, &berths, &mut dressing);
    }
    dressing.stations = stations;
    dressing
}

/// Reeds along some stretches of a bank, and now and then a few ducks.
fn stock_fresh_water(station: &Station, berths: &Berths, dressing: &mut Dressing) {
    let (mut random, mut wanted) = (station.seed.named("wildlife").stream(), Vec::new());
    if station.foreshore > 1.5 && perlin(berths.city.plan.seed.named("reeds"), station.at.truncate() / 17.0) > 0.05 {
        for along in [-0.6, 0.6] {
            let point = station.offshore(random.between(0.0, 0.7)) + station.seaward.perp() * along;
            wanted.push((Fixture::Reeds, point, random.between(0.9, 1.5)));
        }
    }
    if random.chance(0.025) {
        let flock = ring::circle(station.offshore(random.between(4.0, 7.0)), 0.9, 3);
        wanted.extend(flock.into_iter().map(|point| (Fixture::Duck, point, 1.0)));
    }
    for (fixture, point, scale) in wanted {
        let Some(level) = berths.city.plan.terrain().ground(point, 1.0).water() else { continue };
        if berths.is_free_in_cell(&ring::rectangle(point, Point::ONE, Point::X)) {
            let (at, heading) = (point.extend(level - SURFACE_DROP_M), heading(random.within(PI)));
            dressing.props.push(Placement { prop: Prop::Fixture(fixture), at, heading, scale, tint: Colour::WHITE });
        }
    }
}
