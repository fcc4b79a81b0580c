//! A market: rows of stalls, back to back, with aisles between and bunting overhead.

use super::park::FLOWERS;
use super::room::Room;
use super::square::{self, CANVASES, Paving};
use super::{bunting, tiers};
use crate::construction::{Fixture, Prop};
use crate::geom::{Bounds, Point, heading, ring};
use glam::IVec2;
use std::collections::BTreeMap;

/// From one stall to the next along a row, and from one double row to the next. On a hillside each run has a platform.
const PITCH_M: Point = Point::new(tiers::PITCH_M.x / PITCHES_PER_CROSSING as f64, tiers::PITCH_M.y);
/// From the middle of a double row to the middle of a stall.
const STALL_OFFSET_M: f64 = 1.32;
/// Every this many pitches, a way crosses the rows.
const PITCHES_PER_CROSSING: i32 = 5;
const AREA_PER_STALL_M2: f64 = 55.0;
const FEWEST_STALLS: usize = 8;
const MOST_STALLS: usize = 56;
const REACH_M: f64 = 80.0;
/// With less room than this round its middle, a market has a double row there, and no centrepiece.
const ROOM_FOR_CENTREPIECE_M: f64 = 9.0;
/// On steeper ground than this, rows follow the contours.
const LEVEL_SLOPE: f64 = 0.04;
const TRADES: [Fixture; 7] = {
    use Fixture::*;
    [FruitStall, FruitStall, FruitStall, FishStall, FlowerStall, ClothStall, BreadStall]
};

/// The lattice of pitches. Each is the middle of two stalls that stand back to back.
struct Rows {
    origin: Point,
    axis: Point,
}

impl Rows {
    fn point(&self, pitch: Point) -> Point {
        self.origin + self.axis.rotate(pitch * PITCH_M)
    }
}

pub fn lay_out(room: &mut Room) {
    let middle = room.core.inner_point();
    let tiered = tiers::raise(room, middle);
    let rows = match tiered {
        Some(axis) => {
            centrepiece(room, middle, axis);
            Rows { origin: middle - axis * tiers::PITCH_M.x / 2.0, axis }
        }
        None => prepare_open_square(room, middle),
    };
    let mut random = room.seed.named("canvases").stream();
    let canvases = [(); 4].map(|()| random.pick(&CANVASES));
    let taken = put_up_stalls(room, &rows, middle, &canvases);
    hang_bunting(room, &rows, &taken, &[canvases[0], 0xF2EEE2, canvases[1], 0xE8BC30]);
    square::line_border(room, Some(random.pick(&FLOWERS)));
    match tiered {
        Some(axis) => tiers::finish(room, axis),
        None => shade_the_rest(room, &rows),
    }
}

/// Gives it its paving, and a centrepiece and cafés if it has room for them.
fn prepare_open_square(room: &mut Room, middle: Point) -> Rows {
    let (clearance, axis) = (room.core.edge_distance(middle), row_direction(room, middle));
    square::pave(room, middle, axis, 4.0, &[Paving::Grid, Paving::Rays, Paving::Rose]);
    if clearance < ROOM_FOR_CENTREPIECE_M {
        return Rows { origin: middle, axis };
    }
    centrepiece(room, middle, axis);
    if clearance > 1.5 * ROOM_FOR_CENTREPIECE_M {
        square::cafes(room);
    }
    Rows { origin: middle + axis.perp() * PITCH_M.y / 2.0, axis }
}

fn centrepiece(room: &mut Room, middle: Point, axis: Point) {
    let cross = room.fixture(Fixture::MarketCross, middle, axis, 0xFFFFFF);
    if room.seed.named("cross").unit() > 0.6 || !room.put(cross, 0.5) {
        square::centrepiece(room, middle, 4.0);
    }
    room.claim([middle; 2], 3.8);
}

/// Trees and benches take the ground that a large square has to spare.
fn shade_the_rest(room: &mut Room, rows: &Rows) {
    /// More than an aisle has.
    const ROOM_M: f64 = 4.2;
    const SPACING: Point = Point::new(2.5, 1.0);
    let reach = REACH_M / PITCH_M / SPACING;
    for site in (Bounds { min: -reach, max: reach }).cells(1.0) {
        let point = rows.point(site.as_dvec2() * SPACING);
        if room.put(room.row_tree(point, 0.8), ROOM_M) && (site.x + site.y) % 2 == 0 {
            room.put(room.prop(Prop::Bench, point - rows.axis.perp() * 1.2, -rows.axis.perp()), 0.2);
        }
    }
}

/// They fill an oblong from the middle outwards. Returns the pitches that have any.
fn put_up_stalls(room: &mut Room, rows: &Rows, middle: Point, canvases: &[u32]) -> Vec<IVec2> {
    let wanted = ((room.core.area() / AREA_PER_STALL_M2) as usize).clamp(FEWEST_STALLS, MOST_STALLS);
    let remoteness = |pitch: IVec2| {
        let offset = rows.point(pitch.as_dvec2()) - middle;
        (offset.dot(rows.axis).abs() / 1.3).max(offset.perp_dot(rows.axis).abs())
    };
    let reach = REACH_M / PITCH_M;
    let mut pitches: Vec<IVec2> = Bounds { min: -reach, max: reach }.cells(1.0).collect();
    pitches.sort_by(|&a, &b| remoteness(a).total_cmp(&remoteness(b)));
    let (mut taken, mut stalls) = (Vec::new(), 0);
    for pitch in pitches {
        let (centre, before) = (rows.point(pitch.as_dvec2()), stalls);
        if stalls >= wanted {
            break;
        }
        if pitch.x.rem_euclid(PITCHES_PER_CROSSING) == 0 {
            room.put(room.lantern(centre, rows.axis), 0.4);
            continue;
        }
        for (number, outward) in [rows.axis.perp(), -rows.axis.perp()].into_iter().enumerate() {
            let mut random = room.seed.at(pitch).numbered(number as u64).stream();
            // The last row before a street shows it its front.
            let is_last = !room.is_inside(centre - outward * STALL_OFFSET_M, STALL_OFFSET_M);
            let facing = if is_last { -outward } else { outward }.rotate(heading(random.within(0.035)));
            let (point, canvas) = (centre + outward * STALL_OFFSET_M, random.pick(canvases));
            if stalls >= FEWEST_STALLS && random.chance(0.12) {
                let goods = random.pick(&[Fixture::Handcart, Fixture::Barrels]);
                room.put(room.fixture(goods, point, facing.rotate(heading(random.between(0.9, 2.2))), canvas), 0.1);
            } else if room.put(room.fixture(random.pick(&TRADES), point, facing, canvas), 0.1) {
                stalls += 1;
            }
        }
        if stalls > before {
            taken.push(pitch);
        }
    }
    taken
}

/// It crisscrosses the aisles, from poles between the stalls' backs.
fn hang_bunting(room: &mut Room, rows: &Rows, taken: &[IVec2], colours: &[u32]) {
    let mut poles = BTreeMap::new();
    for pitch in taken.iter().filter(|pitch| pitch.x % 2 != 0) {
        let point = rows.point(pitch.as_dvec2() + Point::X * 0.5);
        if room.is_inside(point, 0.3) && room.ground(point) >= room.ground(rows.point(pitch.as_dvec2())) - 0.5 {
            poles.insert((pitch.x, pitch.y), point.extend(room.ground(point)));
        }
    }
    let mut in_use = BTreeMap::new();
    for (&(x, y), &foot) in &poles {
        for next in [(x - 2, y + 1), (x + 2, y + 1)] {
            let Some(&other) = poles.get(&next) else { continue };
            bunting::hang([foot, other], colours, &mut room.space.dressing);
            in_use.extend([((x, y), foot), (next, other)]);
        }
    }
    for foot in in_use.into_values() {
        bunting::raise_pole(foot, &mut room.space.dressing);
    }
}

fn row_direction(room: &Room, middle: Point) -> Point {
    let (main, uphill) = (ring::main_axis(&room.core.outer), tiers::gradient(room, middle));
    if uphill.dot(main).abs() > LEVEL_SLOPE && room.core.edge_distance(middle) > ROOM_FOR_CENTREPIECE_M {
        uphill.normalize().perp()
    } else {
        main
    }
}
