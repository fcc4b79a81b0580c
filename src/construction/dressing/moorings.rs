//! The boats that lie along a shore, and what they are tied to: bollards, stakes and buoys.

use super::berths::{self, Berths};
use super::shapes::{Dressing, Facing};
use super::shore::{Station, Trade};
use crate::city::{ANCHORAGE_REACH_M, Pier};
use crate::config::Pattern;
use crate::construction::{Constructor, Fixture, Placement, Prop};
use crate::geom::{Point, heading, ring};
use crate::mesh::Colour;
use crate::noise::{Seed, perlin};
use glam::DVec3;

/// No boat ties up to a higher wall.
const HIGHEST_BERTH_M: f64 = 8.0;
const BOLLARD_INSET_M: f64 = 0.45;
const BOLLARD_SPACING_M: f64 = 11.0;
/// A boat lies farther off where the water is shallow.
const OFF_QUAY_M: [f64; 3] = [0.6, 1.8, 3.2];
const OFF_BANK_M: [f64; 3] = [1.0, 2.2, 3.5];
const OFF_BEACH_M: [f64; 3] = [4.0, 8.0, 13.0];
/// Boats lie at buoys between these distances from a pier or the town.
const ANCHORAGE_M: [f64; 2] = [17.0, ANCHORAGE_REACH_M];
const BUOY_SPACING_M: f64 = 21.0;
/// A boat at a buoy needs open water this far around it, which few rivers have.
const SWING_M: f64 = 15.0;
/// All boats at buoys point into this wind.
const WIND_DEG: f64 = 200.0;
const STAKE: Facing = Facing::structure(Pattern::Plaster.in_colour(Colour(0x57483A)));

pub fn line_shore(stations: &[Station], berths: &mut Berths, dressing: &mut Dressing) {
    let Some(first) = stations.first() else { return };
    let mut random = first.seed.named("boats").stream();
    let mut choice = random.unit();
    let city = berths.city;
    for station in stations.iter().filter(|it| it.rise() < HIGHEST_BERTH_M && is_busy(it) && !is_exposed(it, city)) {
        let is_end_on = station.is_sea
            && station.trade != Trade::Cargo
            && (!station.is_quay() || perlin(berths.city.plan.seed.named("moor"), station.at.truncate() / 150.0) > 0.0);
        let stand_offs = match (station.is_quay(), station.is_sea) {
            (true, _) => OFF_QUAY_M,
            (false, false) => OFF_BANK_M,
            (false, true) => OFF_BEACH_M,
        };
        let swing = if station.is_sea && !station.is_quay() { station.seed.unit() - 0.5 } else { 0.0 };
        let berth = |boat: Fixture, stand_off: f64| {
            let size = boat.hull().map_or(Point::ONE, |hull| Point::new(hull.length, hull.beam));
            let (reach, bow) = if is_end_on { (size.x, station.seaward) } else { (size.y, station.seaward.perp()) };
            (station.offshore(stand_off + reach / 2.0), bow.rotate(heading(swing)), size)
        };
        let fleet = fleet(station);
        let wanted = fleet[(choice * fleet.len() as f64) as usize];
        // Waiting for room keeps the small boats from taking every gap.
        let (centre, bow, size) = berth(wanted, stand_offs[0]);
        if !berths.is_free_in_cell(&ring::rectangle(centre, size + 1.0, bow)) {
            continue;
        }
        let fallback = random.pick(&[wanted, Fixture::Launch, Fixture::RowingBoat]);
        let mut tries = [wanted, fallback].into_iter().flat_map(|boat| stand_offs.map(|stand_off| (boat, stand_off)));
        let found = tries.find_map(|(boat, stand_off)| {
            let (centre, bow, _) = berth(boat, stand_off);
            berths.take_in_cell(boat, centre, bow, &mut random)
        });
        choice = random.unit();
        let Some(boat) = found else { continue };
        if station.is_quay() {
            moor_to_quay(boat, if is_end_on { 1 } else { 2 }, stations, berths.city, dressing);
        } else if station.is_sea {
            berths.moor_to_buoy(boat, dressing);
        } else {
            moor_to_stakes(boat, station, dressing);
        }
    }
    // A working quay has bollards where no boat lies, too.
    for station in
        stations.iter().filter(|it| it.trade != Trade::Leisure && it.is_quay() && it.rise() < HIGHEST_BERTH_M)
    {
        let is_near = |it: &Placement| {
            it.prop == Prop::Fixture(Fixture::MooringPost) && it.at.distance(station.at) < BOLLARD_SPACING_M
        };
        if !dressing.props.iter().any(is_near) {
            bollard(station, berths.city, dressing);
        }
    }
}

fn fleet(station: &Station) -> &'static [Fixture] {
    use Fixture::*;
    match station.trade {
        Trade::Cargo if !station.is_sea => &[Barge],
        _ if !station.is_sea => &[Barge, Barge, RowingBoat, RowingBoat, Launch, Skiff],
        _ if !station.is_quay() => &[Skiff, Skiff, RowingBoat, RowingBoat, Launch],
        Trade::Cargo => &[Coaster, Coaster, FishingBoat],
        Trade::Fishing => &[FishingBoat, FishingBoat, FishingBoat, Skiff, Skiff, RowingBoat, Launch, Yacht],
        Trade::Leisure => &[Yacht, Yacht, Launch, Launch, RowingBoat],
    }
}

/// Boats gather along some stretches, and leave others empty.
fn is_busy(station: &Station) -> bool {
    let least_bustle = match station.trade {
        Trade::Cargo => -1.0,
        Trade::Fishing => -0.15,
        Trade::Leisure => -0.05,
    };
    let share_of_berths = if station.is_quay() { 1.0 } else { 0.3 };
    perlin(Seed(0).named("bustle"), station.at.truncate() / 70.0) > least_bustle
        && station.seed.named("berth").unit() < share_of_berths
}

/// Whether it faces a map's open sea. A real town keeps its boats in its harbours.
fn is_exposed(station: &Station, city: &Constructor) -> bool {
    const FETCHES_M: [f64; 5] = [50.0, 110.0, 190.0, 290.0, 420.0];
    let is_open = |turn: &f64| {
        let way = station.seaward.rotate(heading(*turn));
        FETCHES_M.iter().all(|&out| city.plan.terrain().water_depth(station.at.truncate() + way * out) > 0.0)
    };
    city.plan.extract.is_some() && station.is_sea && [-0.5, 0.0, 0.5].into_iter().filter(is_open).count() > 1
}

/// By its stern, and by its bow too if it has two ropes.
fn moor_to_quay(boat: Placement, ropes: usize, stations: &[Station], city: &Constructor, dressing: &mut Dressing) {
    /// The quay that is nearest a longer one is in the next cell.
    const LONGEST_ROPE_M: f64 = 9.0;
    dressing.props.push(boat);
    for cleat in berths::cleats(&boat).into_iter().take(ropes) {
        let distance = |station: &Station| station.at.truncate().distance(cleat.truncate());
        let near = stations.iter().filter(|station| distance(station) < LONGEST_ROPE_M);
        let Some(nearest) = near.min_by(|a, b| distance(a).total_cmp(&distance(b))) else { continue };
        if let Some(post) = bollard(nearest, city, dressing) {
            let edge = nearest.out(0.05).extend(nearest.at.z + 0.13);
            berths::tie(post + DVec3::Z * 0.25, edge, dressing);
            berths::tie(edge, cleat, dressing);
        }
    }
}

fn moor_to_stakes(boat: Placement, station: &Station, dressing: &mut Dressing) {
    /// Below the water, and above it.
    const STAKE_M: [f64; 2] = [-4.0, 1.2];
    dressing.props.push(boat);
    let to_bank = -station.seaward * (boat.prop.bulk().1 + 0.25);
    for cleat in berths::cleats(&boat) {
        let [foot, top] = STAKE_M.map(|height| (cleat.truncate() + to_bank).extend(boat.at.z + height));
        dressing.add_rod([foot, top], 0.08, STAKE);
        berths::tie(cleat, top - DVec3::Z * 0.25, dressing);
    }
}

/// The foot of the bollard at a station, unless that is in a gap of the railing.
fn bollard(station: &Station, city: &Constructor, dressing: &mut Dressing) -> Option<DVec3> {
    let point = station.out(-BOLLARD_INSET_M);
    let placement = city.stand(Prop::Fixture(Fixture::MooringPost), point, station.seaward, 1.0, Colour::WHITE);
    if dressing.is_at_gap(point) {
        return None;
    }
    let known = dressing.props.iter().find(|it| it.prop == placement.prop && it.at.distance(placement.at) < 0.8);
    if let Some(known) = known {
        return Some(known.at);
    }
    dressing.props.push(placement);
    Some(placement.at)
}

/// Boats at buoys, in loose groups, off the piers and the cell's own shore.
pub fn fill_anchorage(piers: &[&Pier], stations: &[Station], berths: &mut Berths, dressing: &mut Dressing) {
    use Fixture::*;
    if piers.is_empty() && stations.is_empty() {
        return;
    }
    let (areas, terrain, seed) = (berths.areas, berths.city.plan.terrain(), berths.city.plan.seed.named("buoys"));
    for site in areas.cell.cells(BUOY_SPACING_M) {
        let mut random = seed.at(site).stream();
        let point = (site.as_dvec2() + 0.5 + Point::new(random.within(0.3), random.within(0.3))) * BUOY_SPACING_M;
        let to_pier = piers.iter().map(|pier| pier.outline.distance_to(point)).fold(f64::MAX, f64::min);
        let chance = if to_pier < ANCHORAGE_M[1] { 0.35 } else { 0.05 } + 0.6 * perlin(seed, point / 130.0);
        if !random.chance(chance) || terrain.water_depth(point) < 0.0 {
            continue;
        }
        let distance = areas.surface.iter().map(|area| area.distance_to(point)).fold(to_pier, f64::min);
        let can_swing = ring::circle(point, SWING_M, 8).into_iter().all(|it| terrain.water_depth(it) > 0.0);
        if !(ANCHORAGE_M[0]..ANCHORAGE_M[1]).contains(&distance) || !can_swing {
            continue;
        }
        let bow = heading((WIND_DEG + random.within(12.0)).to_radians());
        let is_sea = terrain.ground(point, 1.0).is_under_sea;
        let choice = random.pick(&[Yacht, Yacht, if is_sea { FishingBoat } else { RowingBoat }, Launch, Skiff]);
        let found =
            [choice, RowingBoat].into_iter().find_map(|boat| berths.take_in_cell(boat, point, bow, &mut random));
        if let Some(boat) = found {
            berths.moor_to_buoy(boat, dressing);
        }
    }
}
