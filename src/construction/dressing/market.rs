//! A market: rows of stalls, back to back, with aisles between.

use super::room::Room;
use super::square::{self, CANVASES};
use crate::construction::{Fixture, Prop};
use crate::geom::{Bounds, Point, heading, ring};

/// From one stall to the next along a row, and from one aisle to the next.
const PITCH_M: Point = Point::new(3.7, 9.6);
/// From the middle of an aisle to the middle of a stall.
const STALL_OFFSET_M: f64 = 3.5;
const STALLS_BETWEEN_CROSSINGS: i32 = 5;
/// A cell has ids for 512 pieces of furniture, and the streets need their share.
const MOST_STALLS: usize = 140;
const REACH_M: f64 = 80.0;
/// On steeper ground than this, rows follow the contours.
const LEVEL_SLOPE: f64 = 0.04;
const TRADES: [Fixture; 7] = {
    use Fixture::*;
    [FruitStall, FruitStall, FruitStall, FishStall, FlowerStall, ClothStall, BreadStall]
};

pub fn lay_out(room: &mut Room) {
    let middle = room.core.inner_point();
    let clearance = room.core.edge_distance(middle);
    let (axis, is_roomy) = (row_direction(room, middle, clearance), clearance > 15.0);
    if is_roomy {
        square::centrepiece(room, middle, 4.0);
        room.claim([middle; 2], 5.0);
        square::terraces(room);
    }
    let columns = (REACH_M / PITCH_M.x) as i32;
    let mut sites: Vec<_> = Bounds::around(Point::ZERO, f64::from(columns)).cells(1.0).collect();
    let offset = |site: glam::IVec2| site.as_dvec2() * PITCH_M;
    sites.retain(|&site| offset(site).length() < REACH_M);
    sites.sort_by(|&a, &b| offset(a).length().total_cmp(&offset(b).length()));
    let mut stalls = 0;
    for site in sites {
        let aisle = middle + axis.rotate(offset(site));
        if stalls >= MOST_STALLS {
            break;
        }
        if site.x.rem_euclid(STALLS_BETWEEN_CROSSINGS + 1) == STALLS_BETWEEN_CROSSINGS / 2 + 1 {
            room.put(room.prop(Prop::Lantern, aisle + axis.perp() * PITCH_M.y / 2.0, axis), 0.4);
            continue;
        }
        for (number, side) in [-1.0, 1.0].into_iter().enumerate() {
            let mut random = room.seed.at(site).numbered(number as u64).stream();
            let point = aisle + axis.perp() * side * STALL_OFFSET_M;
            let facing = (-axis.perp() * side).rotate(heading(random.within(0.035)));
            let stall = room.fixture(random.pick(&TRADES), point, facing, random.pick(&CANVASES));
            // A few pitches stand empty.
            if (stalls < 8 || random.chance(0.92)) && room.put(stall, 0.1) {
                stalls += 1;
            }
        }
    }
    for (i, (point, along)) in room.border(1.5, 8.0).into_iter().enumerate() {
        let tree = room.city.tree(point, room.seed.numbered(i as u64), 0.75);
        if i % 2 == 0 {
            room.put(tree, 1.2);
        } else {
            room.put(room.prop(Prop::Lantern, point, along), 0.8);
        }
    }
}

fn row_direction(room: &Room, middle: Point, clearance: f64) -> Point {
    let reach = (0.8 * clearance).clamp(0.5, 15.0);
    let rise = |way: Point| (room.ground(middle + way * reach) - room.ground(middle - way * reach)) / (2.0 * reach);
    let (main, uphill) = (ring::main_axis(&room.core.outer), Point::new(rise(Point::X), rise(Point::Y)));
    if uphill.dot(main).abs() > LEVEL_SLOPE && clearance > 8.0 { uphill.normalize().perp() } else { main }
}
