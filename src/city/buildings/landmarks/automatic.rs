//! The sites that a district sets aside unasked. Each is sought near a point that a small edit does not move.

use super::siting::{Surveyor, Terms, Wish};
use crate::city::plan::BlockUse;
use crate::config::{BuiltIn, LandmarkKind, Layout, Place};
use crate::geom::{Point, heading, ring};
use glam::IVec2;
use std::collections::BTreeMap;
use std::f64::consts::TAU;

const TERMS: Terms = Terms {
    is_placed: false,
    reach: 220.0,
    deepest_cut: 7.0,
    highest_fill: 11.0,
    slope_weight: 1.0,
    cost_of_smallest: 70.0,
    cost_of_no_square: 35.0,
    cost_of_another_block: 0.0,
    elbow_room: 0.0,
};
/// For a church that found no site: no village is without one.
const ON_ANY_SLOPE: Terms = Terms { deepest_cut: 14.0, highest_fill: 24.0, ..TERMS };
/// For what keeps away from the church and the town hall.
const APART: Terms = Terms { elbow_room: 110.0, cost_of_no_square: 0.0, ..TERMS };
/// For what belongs on a hilltop or a headland, or nowhere.
const ON_THE_SPOT: Terms =
    Terms { reach: 70.0, slope_weight: 0.4, cost_of_smallest: 40.0, cost_of_no_square: 0.0, ..TERMS };
/// For what needs level ground.
const ON_THE_LEVEL: Terms = Terms { deepest_cut: 4.0, highest_fill: 5.0, ..APART };
/// Few blocks hold a stadium.
const WHEREVER_IT_FITS: Terms =
    Terms { reach: 450.0, cost_of_smallest: 250.0, deepest_cut: 6.0, highest_fill: 7.0, ..ON_THE_LEVEL };

/// The area of a district's blocks, parks aside, from which it has each thing.
const VILLAGE_HA: f64 = 1.3;
const CASTLE_HA: f64 = 4.1;
const TOWN_HA: f64 = 8.2;
const STATION_HA: f64 = 16.3;
const CITY_HA: f64 = 41.0;
/// Towards a town hall, a market hall and a station, a hectare of houses in gardens counts for this much.
const GARDEN_SUBURB_WEIGHT: f64 = 0.25;
/// From the main square to the market hall.
const MARKET_OFFSET_M: f64 = 80.0;

/// From one church to the next in a large district, and from one school to the next.
const PARISH_M: f64 = 700.0;
/// Generated districts are many and alike, so only those on a lattice of this pitch have a stadium.
const STADIUM_PITCH_M: f64 = 1400.0;
/// A commanding top is this far above the land around it, on average.
const LEAST_COMMAND_M: f64 = 12.0;
const OUTLOOK_M: f64 = 220.0;
/// A point of land has sea in this share of directions.
const LEAST_SEA: f64 = 0.4;

/// The size of a kind that suits a district, from 0 to 1.
pub fn largest(kind: LandmarkKind, hectares: f64) -> f64 {
    match kind {
        LandmarkKind::Stadium | LandmarkKind::Castle | LandmarkKind::Lighthouse => 1.0,
        _ if hectares < CASTLE_HA => 0.18,
        _ if hectares < TOWN_HA => 0.4,
        _ if hectares < CITY_HA => 0.7,
        _ => 1.0,
    }
}

pub fn reserve(surveyor: &mut Surveyor) {
    use LandmarkKind::*;
    let (site, hectares) = (surveyor.site, surveyor.hectares);
    if site.spec.auto_landmarks == Some(false) || site.style.kit.is_some() || hectares < VILLAGE_HA {
        return;
    }
    let mut wanted: Vec<(LandmarkKind, IVec2, Point, &Terms)> = Vec::new();
    let mut want = |kind: LandmarkKind, near: Option<Point>, terms: &'static Terms| {
        wanted.extend(near.map(|near| (kind, IVec2::ZERO, near, terms)));
    };
    let outskirts = |kind: LandmarkKind, share: f64| {
        let way = heading(TAU * site.seed.named("outskirts").named(kind.name()).unit());
        let mut spots =
            (0..6).map(|i| site.heart + way.rotate(heading(f64::from(i))) * (share * site.radius).min(600.0));
        spots.find(|&spot| ring::contains(&site.outline, spot)).unwrap_or(site.heart)
    };
    want(Lighthouse, headland(surveyor), &ON_THE_SPOT);
    if site.style.family != BuiltIn::Industrial {
        let is_garden_suburb = site.style.layout == Layout::Detached && site.style.floors.mean() < 4.0;
        let centre = main_square(surveyor).unwrap_or(site.heart);
        if hectares >= CASTLE_HA {
            want(Castle, commanding_top(surveyor), &ON_THE_SPOT);
        }
        if site.written.is_none() {
            let spot = ((site.heart / STADIUM_PITCH_M - 0.3).round() + 0.3) * STADIUM_PITCH_M;
            want(Stadium, ring::contains(&site.outline, spot).then_some(spot), &WHEREVER_IT_FITS);
        } else if hectares >= CITY_HA {
            want(Stadium, Some(outskirts(Stadium, 0.5)), &WHEREVER_IT_FITS);
        }
        want(Church, Some(centre), if is_garden_suburb { &APART } else { &TERMS });
        let urban_hectares = hectares * if is_garden_suburb { GARDEN_SUBURB_WEIGHT } else { 1.0 };
        if urban_hectares >= TOWN_HA {
            want(TownHall, Some(centre), &TERMS);
            want(MarketHall, Some(centre.move_towards(outskirts(MarketHall, 0.3), MARKET_OFFSET_M)), &TERMS);
        }
        if hectares >= TOWN_HA {
            want(School, Some(outskirts(School, 0.4)), &APART);
        }
        if urban_hectares >= STATION_HA {
            want(Station, Some(outskirts(Station, 0.55)), &ON_THE_LEVEL);
        }
        for (parish, middle) in outer_parishes(surveyor) {
            let school = middle + heading(TAU * site.seed.named("school").at(parish).unit()) * 0.25 * PARISH_M;
            wanted.extend([(Church, parish, middle, &TERMS), (School, parish, school, &APART)]);
        }
    }
    for (kind, parish, near, terms) in wanted {
        let reach = if matches!(kind, Church | School) { PARISH_M } else { f64::INFINITY };
        let stands_in = |place: &Place| matches!(*place, Place::Landmark { kind: other, at } if other == kind && near.distance(at.into()) < reach);
        if !site.spec.places.iter().any(stands_in) {
            let seed = site.seed.named("landmark").named(kind.name()).at(parish);
            let largest = largest(kind, if parish == IVec2::ZERO { hectares } else { TOWN_HA });
            let wish = Wish { kind, near, largest, seed, terms: *terms };
            // Nobody asked for it, so it is left out where there is no site.
            if surveyor.reserve(&wish).is_err() && kind == Church {
                _ = surveyor.reserve(&Wish { terms: ON_ANY_SLOPE, ..wish });
            }
        }
    }
}

/// The middle of the square nearest the district's heart. One that the config places counts from anywhere.
fn main_square(surveyor: &Surveyor) -> Option<Point> {
    const REACH_M: f64 = 130.0;
    let site = surveyor.site;
    let is_square = |&(_, i): &(f64, usize)| surveyor.blocks[i].land_use == BlockUse::Square;
    let square_at = |point: Point, reach: f64| surveyor.blocks_near(point, reach).into_iter().find(is_square);
    let placed = site.spec.places.iter().filter(|place| !matches!(place, Place::Landmark { .. }));
    let placed = placed.map(|place| Point::from(place.at())).filter(|at| at.distance(site.heart) < PARISH_M / 2.0);
    let (_, square) =
        placed.into_iter().find_map(|at| square_at(at, 10.0)).or_else(|| square_at(site.heart, REACH_M))?;
    Some(surveyor.blocks[square].outline.centroid())
}

/// The points of a lattice about the heart that lie in the district and have a town's worth of it round them.
fn outer_parishes(surveyor: &Surveyor) -> Vec<(IVec2, Point)> {
    let heart = surveyor.site.heart;
    let mut hectares: BTreeMap<[i32; 2], f64> = BTreeMap::new();
    for block in surveyor.blocks {
        let parish = ((block.outline.bounds().centre() - heart) / PARISH_M).round().as_ivec2();
        *hectares.entry(parish.to_array()).or_default() += block.outline.area() / 1e4;
    }
    hectares.retain(|parish, hectares| *parish != [0, 0] && *hectares >= STATION_HA);
    let middles = hectares.into_keys().map(IVec2::from).map(|parish| (parish, heart + parish.as_dvec2() * PARISH_M));
    middles.filter(|(_, middle)| !surveyor.blocks_near(*middle, 20.0).is_empty()).collect()
}

/// The highest block, if it looks down on the land all round it.
fn commanding_top(surveyor: &Surveyor) -> Option<Point> {
    const OVERLOOKED_BY_M: f64 = 3.0;
    let terrain = surveyor.terrain;
    let middles = surveyor.blocks.iter().map(|block| block.outline.centroid());
    let (height, top) = middles.map(|at| (terrain.elevation(at), at)).max_by(|a, b| a.0.total_cmp(&b.0))?;
    let sea = terrain.sea_level().unwrap_or(f64::MIN);
    let drops: Vec<f64> =
        ring::circle(top, OUTLOOK_M, 12).into_iter().map(|at| height - terrain.elevation(at).max(sea)).collect();
    let is_overlooked = drops.iter().any(|&drop| drop < -OVERLOOKED_BY_M);
    (!is_overlooked && drops.iter().sum::<f64>() / 12.0 >= LEAST_COMMAND_M).then_some(top)
}

/// The corner of a block by the shore that has most sea around it, if that is enough.
fn headland(surveyor: &Surveyor) -> Option<Point> {
    const SHORE_M: f64 = 70.0;
    let (terrain, sea) = (surveyor.terrain, surveyor.terrain.sea_level()?);
    let sea_share = |at: Point, radius: f64, ways: usize| {
        let circle = ring::circle(at, radius, ways).into_iter();
        circle.filter(|&it| terrain.elevation(it) < sea).count() as f64 / ways as f64
    };
    let mut best = None;
    for block in surveyor.blocks.iter().filter(|block| block.land_use == BlockUse::Built) {
        let bounds = block.outline.bounds();
        if sea_share(bounds.centre(), bounds.size().length() / 2.0 + SHORE_M, 6) == 0.0 {
            continue;
        }
        for corner in ring::simplify(&block.outline.outer, 8.0) {
            let share = if sea_share(corner, SHORE_M, 8) > 0.0 { sea_share(corner, OUTLOOK_M, 24) } else { 0.0 };
            if share >= LEAST_SEA && best.is_none_or(|(most, _)| share > most) {
                best = Some((share, corner));
            }
        }
    }
    best.map(|(_, corner)| corner)
}
