//! What is built out from the shore: cranes, slipways and stairs to the water.

use super::berths::Berths;
use super::shapes::{Dressing, Facing, Gap};
use super::shore::{Station, Trade};
use crate::city::KERB_HEIGHT_M;
use crate::config::Pattern;
use crate::construction::props::SLIPWAY_SLOPE;
use crate::construction::{Constructor, Fixture, Placement, Prop};
use crate::geom::{Point, heading, ring};
use crate::mesh::Colour;

use glam::DVec3;

const CRANE_SPACING_M: f64 = 48.0;
const CRANE_BASE_M: f64 = 6.0;
const CRANE_PAINTS: [u32; 3] = [0xD9A520, 0xB5482C, 0x3E6E96];
const SLIPWAY_WIDTH_M: f64 = 4.4;
/// No slipway or stair leaves paving that is higher than this above the water.
const HIGHEST_LANDING_M: f64 = 4.6;
/// A slipway crosses a beach up to this wide, and runs on to this depth.
const WIDEST_BEACH_M: f64 = 9.0;
const SLIPWAY_TOE_M: f64 = 0.7;
/// The share of stations that are tried for a slipway or a stair. A cell gets one of each at most.
const SHARE_TRIED: f64 = 0.05;
/// The next cell draws a railing that comes nearer to its edge than this, and knows of no gap in it.
const GAP_INSET_M: f64 = 9.0;
/// What is built out laps this far over the quay, which may curve away from it.
const LAP_M: f64 = 0.3;
const FOOTING_M: f64 = 6.0;
const MASONRY: Facing = Facing::structure(Pattern::Ashlar.in_colour(Colour(0x8A8276)));
const CONCRETE: Facing = Facing::structure(Pattern::Concrete.in_colour(Colour(0xA5A094)));
const WEEDY_CONCRETE: Facing = Facing::structure(Pattern::Concrete.in_colour(Colour(0x59604A)));
const RAIL: Facing = Facing::structure(Pattern::Plaster.in_colour(Colour(0x5A3E2E)));

pub fn build(stations: &[Station], berths: &mut Berths, dressing: &mut Dressing) {
    let cell = berths.areas.cell;
    let mut cranes: Vec<DVec3> = Vec::new();
    for station in stations.iter().filter(|station| station.trade == Trade::Cargo && station.is_quay()) {
        let is_inside = cell.grown(-CRANE_SPACING_M / 4.0).contains(station.at.truncate());
        let is_alone = cranes.iter().all(|crane| crane.distance(station.at) > CRANE_SPACING_M);
        if is_inside && is_alone && crane(station, berths, dressing) {
            cranes.push(station.at);
        }
    }
    let may_land = |station: &&Station| {
        station.seed.unit() < SHARE_TRIED
            && station.trade != Trade::Cargo
            && (0.8..HIGHEST_LANDING_M).contains(&station.rise())
            && cell.grown(-GAP_INSET_M).contains(station.at.truncate())
    };
    let mut sites: Vec<&Station> = stations.iter().filter(may_land).collect();
    sites.sort_by_key(|station| station.seed.0);
    for landing in [slipway, stair] {
        for station in &sites {
            if landing(station, berths, dressing) {
                break;
            }
        }
    }
}

/// Claims the water for something that reaches out from the shore and along it, and returns its outline.
fn build_out(station: &Station, size: Point, along: f64, berths: &mut Berths) -> Option<Vec<Point>> {
    /// There is open water this far beyond it.
    const FAIRWAY_M: f64 = 6.0;
    let (shift, terrain) = (station.seaward.perp() * along, berths.city.plan.terrain());
    let afloat = ring::rectangle(station.offshore(size.x / 2.0 + 1.5) + shift, size + Point::Y, station.seaward);
    let beyond = station.offshore(size.x + FAIRWAY_M);
    let is_wet = afloat.iter().chain([&beyond]).all(|&corner| terrain.water_depth(corner) > 0.0);
    let reach = station.foreshore + size.x;
    let outline =
        ring::rectangle(station.out((reach - LAP_M) / 2.0) + shift, size.with_x(reach + LAP_M), station.seaward);
    if !is_wet || !berths.is_free_in_cell(&afloat) || berths.is_taken(&outline) || berths.touches_city(&afloat) {
        return None;
    }
    berths.claim(outline.clone());
    Some(outline)
}

/// Well under the bed, this far out from the water's edge.
fn footing(station: &Station, offshore: f64, city: &Constructor) -> f64 {
    city.plan.terrain().ground(station.offshore(offshore), 1.0).height.min(station.level) - FOOTING_M
}

/// It stands on a pier of its own, so the quay stays clear.
fn crane(station: &Station, berths: &mut Berths, dressing: &mut Dressing) -> bool {
    let Some(outline) = build_out(station, Point::splat(CRANE_BASE_M), 0.0, berths) else { return false };
    let (mut random, top) = (station.seed.named("crane").stream(), station.at.z + 0.03);
    dressing.add_block(&outline, [footing(station, CRANE_BASE_M, berths.city), top], MASONRY, CONCRETE);
    let (centre, jib) = (station.out(CRANE_BASE_M / 2.0), station.seaward.rotate(heading(random.within(0.9))));
    let tint = Colour(berths.city.plan.seed.at((centre / 512.0).floor().as_ivec2()).stream().pick(&CRANE_PAINTS));
    for (fixture, heading) in [(Fixture::Gantry, station.seaward), (Fixture::Crane, jib)] {
        dressing.props.push(Placement {
            prop: Prop::Fixture(fixture),
            at: centre.extend(top),
            heading,
            scale: 1.0,
            tint,
        });
    }
    true
}

/// It is level across a beach, whose ground may stand as high as the paving, and slopes from the water's edge.
fn slipway(station: &Station, berths: &mut Berths, dressing: &mut Dressing) -> bool {
    let (city, top) = (berths.city, station.at.z + 0.12);
    let length = (top - station.level + SLIPWAY_TOE_M) / SLIPWAY_SLOPE;
    let is_low = city.plan.terrain().ground(station.out(station.foreshore / 2.0), 1.0).height < station.at.z;
    if station.trade != Trade::Fishing || station.foreshore > WIDEST_BEACH_M || !is_low {
        return false;
    }
    if build_out(station, Point::new(length, SLIPWAY_WIDTH_M), 0.0, berths).is_none() {
        return false;
    }
    let across = |out: f64, height: f64| {
        [-0.5, 0.5].map(|side| (station.out(out) + station.seaward.perp() * side * SLIPWAY_WIDTH_M).extend(height))
    };
    let down_to = |height: f64| across(station.foreshore + (top - height) / SLIPWAY_SLOPE, height);
    let threshold = across(-0.9, 0.0).map(|it| it.with_z(city.height(it.truncate()) + KERB_HEIGHT_M + 0.01));
    // Weed grows as high as the waves reach.
    let [brow, weed, toe] = [top, station.level + 0.3, station.level - SLIPWAY_TOE_M].map(down_to);
    let bottom = footing(station, length, city);
    for pair in [threshold, across(0.0, top), brow, weed, toe].windows(2).filter(|pair| pair[0] != pair[1]) {
        let corners = [pair[0][0], pair[1][0], pair[1][1], pair[0][1]];
        let facing = if pair[1] == toe { WEEDY_CONCRETE } else { CONCRETE };
        dressing.add_floor(&corners, Facing { grain: station.seaward, ..facing });
        dressing.add_wall([corners[0], corners[1]], bottom, MASONRY);
        dressing.add_wall([corners[2], corners[3]], bottom, MASONRY);
    }
    dressing.add_wall(toe, bottom, MASONRY);
    for share in [0.36, 0.64] {
        dressing.add_rod([brow, toe].map(|[right, left]| right.lerp(left, share) + DVec3::Z * 0.02), 0.05, RAIL);
    }
    let mut random = station.seed.named("slipway").stream();
    if station.rise() > 1.5 && random.chance(0.7) {
        let [right, left] = down_to(top - 0.75);
        let (prop, tint) = (Prop::Fixture(Fixture::HauledBoat), Berths::paint(Fixture::Skiff, &mut random));
        dressing.props.push(Placement { prop, at: right.midpoint(left), heading: -station.seaward, scale: 1.0, tint });
    }
    dressing.gaps.push(Gap { centre: station.out(0.0), axis: station.seaward, half_width: SLIPWAY_WIDTH_M / 2.0 });
    true
}

/// Stone steps down the face of a quay, with a landing at each end.
fn stair(station: &Station, berths: &mut Berths, dressing: &mut Dressing) -> bool {
    const WIDTH_M: f64 = 1.4;
    const LANDING_M: f64 = 1.8;
    const TREAD_M: f64 = 0.32;
    const RISER_M: f64 = 0.19;
    const FREEBOARD_M: f64 = 0.25;
    /// Steps are buried this far in the wall, for it may bend away.
    const IN_WALL_M: f64 = 1.2;
    let (top, along) = (station.at.z + 0.03, station.seaward.perp());
    let risers = ((top - station.level - FREEBOARD_M) / RISER_M).round();
    let length = 2.0 * LANDING_M + (risers - 1.0) * TREAD_M;
    let is_straight = berths.touches_city(&ring::rectangle(station.out(0.0) + along * length, Point::ONE, along));
    let middle = (length - LANDING_M) / 2.0;
    if !station.is_quay() || !is_straight || build_out(station, Point::new(WIDTH_M, length), middle, berths).is_none() {
        return false;
    }
    let (bottom, mut from) = (footing(station, WIDTH_M, berths.city), -LANDING_M / 2.0);
    for step in 0..=risers as usize {
        let is_last = step == risers as usize;
        let depth = if step == 0 || is_last { LANDING_M } else { TREAD_M };
        let lap = if step < 3 { LAP_M } else { IN_WALL_M };
        let centre = station.out((WIDTH_M - lap) / 2.0) + along * (from + depth / 2.0);
        let outline = ring::rectangle(centre, Point::new(WIDTH_M + lap, depth), station.seaward);
        let tread = Facing { grain: station.seaward, ..if is_last { WEEDY_CONCRETE } else { CONCRETE } };
        dressing.add_block(&outline, [bottom, top - RISER_M * step as f64], MASONRY, tread);
        from += depth;
    }
    dressing.gaps.push(Gap { centre: station.out(0.0), axis: station.seaward, half_width: LANDING_M / 2.0 });
    true
}
