//! A castle's great hall, guardroom and passages.

use super::super::tables::TABLE_HEIGHT_M;
use super::hanging::{self, CANDLES_K};
use super::{Vessel, assembly, bystanders, decor, hang_along_walls, put_seat, runner};
use crate::shell::furnishing::{Fixture, Item, Layout, Lighting, Need, Spot};

const CORONAS: Lighting = Lighting { item: Item::Civic(Fixture::Corona), spacing: 4.5, lux: 100.0, kelvin: CANDLES_K };
const ARMOUR: [f64; 3] = [0.7, 0.55, 2.1];
const BARREL: [f64; 3] = [0.62, 0.62, 0.9];

/// Two rows of long tables below the high one.
pub fn great_hall(layout: &mut Layout) {
    const TABLE_M: f64 = 3.2;
    let Vessel { end, width, length } = Vessel::of(layout);
    let front = assembly::top_table(layout, end, width);
    layout.put_by_wall(Item::Fireplace, [2.4, 0.5, 1.9], 0.6);
    runner(layout, front.moved(0.0, 0.2), [1.2, length - 4.0]);
    for (row, side) in (0..(length / TABLE_M) as u32).flat_map(|row| [(row, -1.0), (row, 1.0)]) {
        trestle(
            layout,
            front.moved(side * 0.85, 1.0 + (TABLE_M + 0.5) * (f64::from(row) + 0.5)).turned(-90.0 * side),
            TABLE_M,
        );
    }
    arms(layout);
    hanging::from_vaults(layout, CORONAS);
}

/// With a bench on each side, if it fits.
fn trestle(layout: &mut Layout, spot: Spot, length: f64) {
    const DEPTH_M: f64 = 0.8;
    const BENCH_M: f64 = 0.52;
    if layout.fits(spot, [length, DEPTH_M + 2.0 * BENCH_M, 0.9]) {
        layout.put(Item::Table, spot.moved(0.0, BENCH_M), [length, DEPTH_M, TABLE_HEIGHT_M], 0.0);
        for bench in [spot, spot.moved(0.0, DEPTH_M + 2.0 * BENCH_M).reversed()] {
            put_seat(layout, Item::Bench, bench, length - 0.2, 0.04);
        }
    }
}

fn arms(layout: &mut Layout) {
    for _ in 0..decor::share(layout, "armour", 35.0).clamp(2, 6) {
        layout.put_apart(Item::Civic(Fixture::Armour), ARMOUR);
    }
    hang_along_walls(layout, Item::Civic(Fixture::Banner), 3.0, [1.0, 0.08, 2.9], 1.8);
    torches(layout, 3.5);
    bystanders(layout, 70.0);
}

fn torches(layout: &mut Layout, gap: f64) {
    for spot in hang_along_walls(layout, Item::Civic(Fixture::Torch), 1.65, [0.16, 0.13, 0.6], gap) {
        layout.light(spot.moved(0.0, 0.3).at.extend(2.15), 500.0, CANDLES_K);
    }
}

pub fn guardroom(layout: &mut Layout) {
    let Vessel { end, width, length } = Vessel::of(layout);
    layout.put_by_wall(Item::Fireplace, [2.0, 0.5, 1.7], 0.6);
    for (across, along) in [(-0.22, 0.4), (0.22, 0.4), (-0.22, 0.62), (0.22, 0.62)] {
        trestle(layout, end.moved(across * width, along * length), 2.6);
    }
    decor::line_walls(layout, BARREL, 0.5, 5, |_| Item::Civic(Fixture::Barrel));
    arms(layout);
    hanging::from_vaults(layout, CORONAS);
}

/// A well, and stores along its walls.
pub fn court(layout: &mut Layout) {
    const WELL: [f64; 3] = [1.9, 1.9, 3.0];
    let (corner, size) = layout.site.frame(layout.site.axis.perp());
    let wish = corner.moved(0.5 * size.x, 0.5 * size.y).at;
    if let Some(spot) = layout.open_spot(wish, corner.facing, WELL[0], Need::island(WELL[1], WELL[2], 1.2)) {
        layout.put(Item::Civic(Fixture::Well), spot, WELL, 0.0);
    }
    decor::line_walls(layout, BARREL, 0.5, 4, |_| Item::Civic(Fixture::Barrel));
    super::seats_by_walls(layout, Item::Bench, 6, 0.15);
    bystanders(layout, 120.0);
}

/// The gate, or the way through the walls and the towers.
pub fn passage(layout: &mut Layout) {
    for number in 0..decor::share(layout, "stores", 22.0).min(12) {
        let (fixture, size) = if number % 3 == 0 { (Fixture::Armour, ARMOUR) } else { (Fixture::Barrel, BARREL) };
        let runs = layout.wall_runs(size[0], Need::standing(size[1], size[2], 1.8));
        if let Some(run) = runs.get(number * 7 % runs.len().max(1)) {
            layout.put(Item::Civic(fixture), run.middle(), size, 0.0);
        }
    }
    torches(layout, 9.0);
    hanging::from_vaults(layout, CORONAS);
}
