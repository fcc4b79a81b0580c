//! Quays: their cranes, slipways and bollards, and the boats that lie at them.

use super::berths::{self, Berths};
use super::shapes::{Dressing, Facing, Gap};
use crate::city::{BlockUse, KERB_HEIGHT_M};
use crate::config::{BuiltIn, Pattern};
use crate::construction::{Areas, Constructor, Fixture, Placement, Prop};
use crate::geom::{Bounds, Point, heading, line, ring};
use crate::mesh::Colour;
use crate::noise::{Seed, perlin};
use glam::DVec3;

/// An edge with no dry land this near behind it is the side of a bridge.
const WIDEST_QUAY_M: f64 = 24.0;
/// The buildings within this distance say what a quay is used for.
const HINTERLAND_M: f64 = 70.0;
/// No boat ties up to a higher wall.
const HIGHEST_BERTH_M: f64 = 8.0;
const BOLLARD_INSET_M: f64 = 0.45;
const CRANE_SPACING_M: f64 = 48.0;
const CRANE_BASE_M: f64 = 6.0;
const CRANE_PAINTS: [u32; 3] = [0xD9A520, 0xB5482C, 0x3E6E96];
const SLIPWAY_WIDTH_M: f64 = 4.4;
/// As rise over run.
const SLIPWAY_SLOPE: f64 = 0.2;
const HIGHEST_SLIPWAY_M: f64 = 4.6;
/// A slipway runs on to this depth.
const SLIPWAY_TOE_M: f64 = 0.7;
/// The next cell draws a railing that comes nearer to its edge than this, and knows of no gap in it.
const GAP_INSET_M: f64 = 9.0;
const FOOTING_M: f64 = 6.0;
const MASONRY: Facing = Facing::structure(Pattern::Ashlar.in_colour(Colour(0x8A8276)));
const CONCRETE: Facing = Facing::structure(Pattern::Concrete.in_colour(Colour(0xA5A094)));
const WEEDY_CONCRETE: Facing = Facing::structure(Pattern::Concrete.in_colour(Colour(0x59604A)));

#[derive(Clone, Copy, PartialEq)]
pub enum Trade {
    Cargo,
    Fishing,
    /// Downtown, and on lakes and rivers.
    Leisure,
}

/// A point of a quay's edge. They come in order along it, up to 2.4 m apart.
#[derive(Clone, Copy)]
pub struct Station {
    /// On the paving.
    pub at: DVec3,
    pub seaward: Point,
    pub level: f64,
    pub trade: Trade,
    pub seed: Seed,
}

impl Station {
    /// The point this far out over the water, or inland if that is negative.
    pub fn out(&self, distance: f64) -> Point {
        self.at.truncate() + self.seaward * distance
    }
}

pub fn stations(city: &Constructor, areas: &Areas) -> Vec<Station> {
    let terrain = city.plan.terrain();
    let mut stations = Vec::new();
    for (a, b) in areas.railings().filter(|&(a, b)| areas.owns(a.midpoint(b)) && a.distance(b) > 0.3) {
        let (point, seaward) = (a.midpoint(b), -(b - a).normalize().perp());
        let water = terrain.ground(point + seaward * 3.0, 1.0);
        let Some(level) = water.water() else { continue };
        if [0.1, 0.5, 1.0].iter().all(|share| terrain.water_depth(point - seaward * WIDEST_QUAY_M * share) > 0.0) {
            continue;
        }
        let near =
            city.index.blocks.near(Bounds::around(point, HINTERLAND_M)).into_iter().map(|i| &city.plan.blocks[i]);
        let near: Vec<_> = near.filter(|block| block.outline.has_edge_within(point, HINTERLAND_M)).collect();
        let has = |family: BuiltIn| near.iter().any(|it| it.land_use == BlockUse::Built && it.style.family == family);
        let trade = if near.is_empty() {
            continue;
        } else if has(BuiltIn::Industrial) {
            Trade::Cargo
        } else if has(BuiltIn::Downtown) || !water.is_under_sea {
            Trade::Leisure
        } else {
            Trade::Fishing
        };
        let at = point.extend(city.height(point - seaward * 0.3) + KERB_HEIGHT_M);
        stations.push(Station { at, seaward, level, trade, seed: Seed(0).at((point * 4.0).floor().as_ivec2()) });
    }
    stations
}

pub fn dress(stations: &[Station], berths: &mut Berths, dressing: &mut Dressing) {
    let Some(first) = stations.first() else { return };
    let mut cranes: Vec<DVec3> = Vec::new();
    for station in stations.iter().filter(|station| station.trade == Trade::Cargo) {
        let is_inside = berths.areas.cell.grown(-CRANE_SPACING_M / 4.0).contains(station.at.truncate());
        let is_alone = cranes.iter().all(|crane| crane.distance(station.at) > CRANE_SPACING_M);
        if is_inside && is_alone && crane(station, berths, dressing) {
            cranes.push(station.at);
        }
    }
    let mut sites: Vec<&Station> = stations.iter().filter(|station| station.seed.unit() < 0.06).collect();
    sites.sort_by_key(|station| station.seed.0);
    for station in sites {
        if slipway(station, berths, dressing) {
            break;
        }
    }
    moor_boats(stations, first.seed, berths, dressing);
    // A working quay has bollards where no boat lies, too.
    for station in stations.iter().filter(|station| station.trade != Trade::Leisure) {
        let is_near =
            |it: &Placement| it.prop == Prop::Fixture(Fixture::MooringPost) && it.at.distance(station.at) < 11.0;
        if station.at.z - station.level < HIGHEST_BERTH_M && !dressing.props.iter().any(is_near) {
            bollard(station, berths.city, dressing);
        }
    }
}

/// Claims the water for something that is built out from the wall, and returns its outline.
fn build_out(station: &Station, size: Point, berths: &mut Berths) -> Option<Vec<Point>> {
    /// It laps over the quay, which may curve away from it.
    const LAP_M: f64 = 0.3;
    let afloat = ring::rectangle(station.out(size.x / 2.0 + 1.5), size + Point::new(0.0, 1.0), station.seaward);
    let terrain = berths.city.plan.terrain();
    let beyond = station.out(size.x + 6.0);
    let is_wet = afloat.iter().chain([&beyond]).all(|&corner| terrain.water_depth(corner) > 0.0);
    let outline = ring::rectangle(station.out((size.x - LAP_M) / 2.0), size + Point::X * LAP_M, station.seaward);
    if !is_wet || !berths.is_free_in_cell(&afloat) || berths.is_taken(&outline) || berths.touches_city(&afloat) {
        return None;
    }
    berths.claim(outline.clone());
    Some(outline)
}

fn bed(station: &Station, out: f64, city: &Constructor) -> f64 {
    city.plan.terrain().ground(station.out(out), 1.0).height.min(station.level) - FOOTING_M
}

/// It stands on a pier of its own, so the quay stays clear.
fn crane(station: &Station, berths: &mut Berths, dressing: &mut Dressing) -> bool {
    let Some(outline) = build_out(station, Point::splat(CRANE_BASE_M), berths) else { return false };
    let (mut random, top) = (station.seed.named("crane").stream(), station.at.z + 0.03);
    dressing.add_block(&outline, [bed(station, CRANE_BASE_M, berths.city), top], MASONRY, CONCRETE);
    let (centre, jib) = (station.out(CRANE_BASE_M / 2.0), station.seaward.rotate(heading(random.within(0.9))));
    let tint = Colour(Seed(0).at((centre / 512.0).floor().as_ivec2()).stream().pick(&CRANE_PAINTS));
    for (fixture, way) in [(Fixture::Gantry, station.seaward), (Fixture::Crane, jib)] {
        let standing = berths.city.stand(Prop::Fixture(fixture), centre, way, 1.0, tint);
        dressing.props.push(Placement { at: centre.extend(top), ..standing });
    }
    true
}

fn slipway(station: &Station, berths: &mut Berths, dressing: &mut Dressing) -> bool {
    let (rise, top) = (station.at.z - station.level, station.at.z + 0.12);
    let length = (top - station.level + SLIPWAY_TOE_M) / SLIPWAY_SLOPE;
    let is_inside = berths.areas.cell.grown(-GAP_INSET_M).contains(station.at.truncate());
    if station.trade != Trade::Fishing || !(0.3..HIGHEST_SLIPWAY_M).contains(&rise) || !is_inside {
        return false;
    }
    if build_out(station, Point::new(length, SLIPWAY_WIDTH_M), berths).is_none() {
        return false;
    }
    let across = |out: f64, height: f64| {
        [-0.5, 0.5].map(|side| (station.out(out) + station.seaward.perp() * side * SLIPWAY_WIDTH_M).extend(height))
    };
    let down_to = |height: f64| across((top - height) / SLIPWAY_SLOPE, height);
    let threshold = across(-0.9, 0.0).map(|it| it.with_z(berths.city.height(it.truncate()) + KERB_HEIGHT_M + 0.01));
    // Weed grows as high as the waves reach.
    let edges = [threshold, down_to(top), down_to(station.level + 0.3), down_to(station.level - SLIPWAY_TOE_M)];
    let bottom = bed(station, length, berths.city);
    for (pair, surface) in edges.windows(2).zip([CONCRETE, CONCRETE, WEEDY_CONCRETE]) {
        let corners = [pair[0][0], pair[1][0], pair[1][1], pair[0][1]];
        dressing.add_floor(&corners, Facing { grain: station.seaward, ..surface });
        dressing.add_wall([corners[0], corners[1]], bottom, MASONRY);
        dressing.add_wall([corners[2], corners[3]], bottom, MASONRY);
    }
    dressing.add_wall(edges[3], bottom, MASONRY);
    for share in [0.32, 0.68] {
        let rail = [edges[1], edges[3]].map(|[right, left]| right.lerp(left, share) + DVec3::Z * 0.02);
        dressing.add_rod(rail, 0.05, Facing::structure(Pattern::Plaster.in_colour(Colour(0x5A3E2E))));
    }
    dressing.gaps.push(Gap { centre: station.out(0.0), axis: station.seaward, half_width: SLIPWAY_WIDTH_M / 2.0 });
    true
}

fn moor_boats(stations: &[Station], seed: Seed, berths: &mut Berths, dressing: &mut Dressing) {
    use Fixture::*;
    /// A boat lies farther off where the foot of the wall is shallow.
    const STAND_OFFS_M: [f64; 3] = [0.6, 1.8, 3.2];
    let mut random = seed.named("boats").stream();
    let mut choice = random.unit();
    for station in stations.iter().filter(|station| station.at.z - station.level < HIGHEST_BERTH_M) {
        let (fleet, least_bustle): (&[Fixture], f64) = match station.trade {
            Trade::Cargo => (&[Coaster, Coaster, FishingBoat], -1.0),
            Trade::Fishing => (&[FishingBoat, FishingBoat, FishingBoat, RowingBoat, RowingBoat, Launch, Yacht], -0.15),
            Trade::Leisure => (&[Yacht, Yacht, Launch, Launch, RowingBoat], 0.0),
        };
        // Boats gather along some stretches, and leave others empty.
        let point = station.at.truncate();
        if perlin(Seed(0).named("bustle"), point / 70.0) < least_bustle {
            continue;
        }
        let is_sea = berths.city.plan.terrain().ground(station.out(3.0), 1.0).is_under_sea;
        let is_end_on = is_sea && station.trade != Trade::Cargo && perlin(Seed(0).named("moor"), point / 150.0) > 0.0;
        let berth = |boat: Fixture, stand_off: f64| {
            let size = boat.hull().map_or(Point::ONE, |hull| Point::new(hull.length, hull.beam));
            let (reach, bow) = if is_end_on { (size.x, station.seaward) } else { (size.y, station.seaward.perp()) };
            (station.out(stand_off + reach / 2.0), bow, size)
        };
        let wanted = fleet[(choice * fleet.len() as f64) as usize];
        // Waiting for room keeps the small boats from taking every gap.
        let (centre, bow, size) = berth(wanted, STAND_OFFS_M[0]);
        if !berths.is_free_in_cell(&ring::rectangle(centre, size + 1.0, bow)) {
            continue;
        }
        let fallback = random.pick(&[wanted, Launch, RowingBoat]);
        let mut tries = [wanted, fallback].into_iter().flat_map(|boat| STAND_OFFS_M.map(|stand_off| (boat, stand_off)));
        let found = tries.find_map(|(boat, stand_off)| {
            let (centre, bow, _) = berth(boat, stand_off);
            berths.take_in_cell(boat, centre, bow, &mut random)
        });
        choice = random.unit();
        let Some(boat) = found else { continue };
        dressing.props.push(boat);
        for cleat in berths::cleats(&boat).into_iter().take(if is_end_on { 1 } else { 2 }) {
            let distance = |station: &&Station| station.at.truncate().distance(cleat.truncate());
            let nearest = stations.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(station);
            if let Some(post) = bollard(nearest, berths.city, dressing) {
                let edge = nearest.out(0.05).extend(nearest.at.z + 0.13);
                berths::tie(post + DVec3::Z * 0.25, edge, dressing);
                berths::tie(edge, cleat, dressing);
            }
        }
    }
}

/// The foot of the bollard at a station, unless that is in a gap of the railing.
fn bollard(station: &Station, city: &Constructor, dressing: &mut Dressing) -> Option<DVec3> {
    let point = station.out(-BOLLARD_INSET_M);
    let placement = city.stand(Prop::Fixture(Fixture::MooringPost), point, station.seaward, 1.0, Colour::WHITE);
    if is_at_gap(dressing, point) {
        return None;
    }
    let known = dressing.props.iter().find(|it| it.prop == placement.prop && it.at.distance(placement.at) < 0.8);
    if let Some(known) = known {
        return Some(known.at);
    }
    dressing.props.push(placement);
    Some(placement.at)
}

/// Whether a point is in the way to a pier or a slipway.
pub fn is_at_gap(dressing: &Dressing, point: Point) -> bool {
    dressing.gaps.iter().any(|gap| {
        line::closest_on_segment(gap.centre, gap.centre - gap.axis * 8.0, point).distance(point) < gap.half_width + 1.4
    })
}
