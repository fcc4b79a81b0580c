//! Sofas and armchairs, in groups.

use super::decor;
use crate::geom::Point;
use crate::shell::furnishing::{Item, Layout, Need, Pastime, Size, Spot};

pub const SOFA_DEPTH_M: f64 = 0.92;
pub const SOFA_HEIGHT_M: f64 = 0.86;
const ARMCHAIR: Size = [0.8, 0.82, 0.86];
const SIDE_TABLE: Size = [0.44, 0.44, 0.52];
pub const COFFEE_TABLE: Size = [1.05, 0.55, 0.4];
/// Between a sofa and its table.
pub const LEG_ROOM_M: f64 = 0.42;
const LANE_M: f64 = 0.62;
/// From a seat's front edge to the middle of a sitter.
const SITTER_M: f64 = 0.25;

/// The chance that each seat is taken, and when.
pub type Sitters = (f64, [f64; 2]);

/// A sofa on a spot that is known to be free, with what else fits round it.
pub fn group(layout: &mut Layout, sofa: Spot, width: f64, sitters: Sitters) {
    let table = sofa.moved(0.0, SOFA_DEPTH_M + LEG_ROOM_M);
    let middle = table.moved(0.0, COFFEE_TABLE[1] / 2.0);
    if layout.next_seed("rug").chance(0.9) {
        decor::rug(layout, middle.moved(0.0, -0.05), [width + 0.5, 1.8]);
    }
    put_sofa(layout, sofa, width, sitters);
    let table_size = layout.next_seed("table").pick(&[COFFEE_TABLE, COFFEE_TABLE, [0.7, 0.7, 0.38]]);
    if !layout.try_put(Item::CoffeeTable, table, table_size, 0.0) {
        [0.0, -0.4, 0.4]
            .into_iter()
            .any(|along| layout.try_put(Item::CoffeeTable, table.moved(along, -0.1), [0.5, 0.5, 0.4], 0.0));
    }
    let side = layout.next_seed("side").pick(&[-1.0, 1.0]);
    for side in [side, -side] {
        // Each faces across the table, and a little towards the sofa.
        let chair = |(out, turn): (f64, f64)| middle.moved(side * out, 0.25).turned(side * turn);
        let spots = [(1.75, 105.0), (1.6, 90.0)].map(chair);
        // People must still get past it: behind it, or on the side away from the sofa.
        let lanes = |spot: Spot| [spot.moved(0.0, -LANE_M), spot.moved(side * (ARMCHAIR[0] + LANE_M) / 2.0, 0.05)];
        for spot in spots {
            let lane = lanes(spot).into_iter().find(|&lane| layout.is_open(lane, [LANE_M; 2]));
            if let Some(lane) = lane
                && try_armchair(layout, spot, sitters)
            {
                layout.keep_clear(lane, [LANE_M; 2]);
                break;
            }
        }
    }
    let beside = sofa.moved(side * (width + SIDE_TABLE[0] + 0.1) / 2.0, 0.15);
    if layout.try_put(Item::SideTable, beside, SIDE_TABLE, 0.0) {
        layout.table_lamp(beside.moved(0.0, SIDE_TABLE[1] / 2.0), SIDE_TABLE[2]);
    }
    layout.keep_clear(sofa.moved(0.0, SOFA_DEPTH_M), [width + 0.4, 1.5]);
    layout.floor_lamp(Some(sofa.moved(-side * (width / 2.0 + 0.27), 0.06)));
}

pub fn put_sofa(layout: &mut Layout, spot: Spot, width: f64, (chance, hours): Sitters) {
    layout.put(Item::Sofa, spot, [width, SOFA_DEPTH_M, SOFA_HEIGHT_M], 0.0);
    for side in [-1.0, 1.0] {
        layout.people(spot.moved(side * 0.19 * width, SOFA_DEPTH_M - SITTER_M), Pastime::Sitting, chance, hours);
    }
}

fn try_armchair(layout: &mut Layout, spot: Spot, (chance, hours): Sitters) -> bool {
    let fits = layout.try_put(Item::Armchair, spot, ARMCHAIR, 0.15);
    if fits {
        layout.people(spot.moved(0.0, ARMCHAIR[1] - SITTER_M), Pastime::Sitting, 0.6 * chance, hours);
    }
    fits
}

/// A group with its back to the longest wall that has room.
pub fn by_a_wall(layout: &mut Layout, sitters: Sitters) -> bool {
    let need = Need::standing(SOFA_DEPTH_M, SOFA_HEIGHT_M, 0.6);
    let Some(run) = layout.best_run(1.45, need, |run| run.length) else { return false };
    let width = (run.length - 0.05).clamp(1.45, 2.2);
    group(layout, run.middle(), width, sitters);
    decor::picture_over(layout, run.middle(), width);
    true
}

/// Two sofas that face each other across a table, in a space of `LOUNGE`.
pub fn lounge(layout: &mut Layout, spot: Spot, sitters: Sitters) {
    let [width, depth, _] = LOUNGE;
    decor::rug(layout, spot.moved(0.0, depth / 2.0), [width + 0.5, depth - 0.7]);
    put_sofa(layout, spot, width, sitters);
    put_sofa(layout, spot.moved(0.0, depth).reversed(), width, sitters);
    layout.put(Item::CoffeeTable, spot.moved(0.0, SOFA_DEPTH_M + LEG_ROOM_M), COFFEE_TABLE, 0.0);
    layout.keep_clear(spot, [width + 1.4, depth]);
}

pub const LOUNGE: Size = [2.0, 2.0 * (SOFA_DEPTH_M + LEG_ROOM_M) + COFFEE_TABLE[1], SOFA_HEIGHT_M];

pub fn lounge_near(layout: &mut Layout, wish: Point, sitters: Sitters) -> bool {
    let spot = layout.open_spot(wish, layout.site.axis, LOUNGE[0], Need::island(LOUNGE[1], LOUNGE[2], 0.6));
    spot.inspect(|&spot| lounge(layout, spot, sitters)).is_some()
}

/// An armchair across a corner, or else against a wall, with a table by it.
pub fn reading_corner(layout: &mut Layout, sitters: Sitters) {
    const SQUARE_M: f64 = 1.16;
    let need = Need::standing(SQUARE_M, ARMCHAIR[2], 0.3);
    let Some(run) = layout.best_run(SQUARE_M, need, |run| f64::from(run.is_cornered.contains(&true))) else { return };
    let end = usize::from(run.is_cornered[1]);
    let (square, side) = (run.end(end, SQUARE_M), [1.0, -1.0][end]);
    let middle = square.moved(0.0, SQUARE_M / 2.0).turned(-35.0 * side);
    if try_armchair(layout, middle.moved(0.0, -ARMCHAIR[1] / 2.0), sitters) {
        layout.keep_clear(middle, [0.7, 1.0]);
        layout.try_put(Item::SideTable, square.moved(side * (SQUARE_M + SIDE_TABLE[0]) / 2.0, 0.12), SIDE_TABLE, 0.0);
    }
}
