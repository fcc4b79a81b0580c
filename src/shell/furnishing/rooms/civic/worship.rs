//! Naves, halls of prayer and vestries.

use super::hanging::{self, CANDLES_K};
use super::{ON_FLOOR_M, Vessel, decor, hang_along_walls, headroom, is_modern, put_from, put_seat, runner};
use crate::shell::furnishing::{Fixture, Goods, Item, Layout, Lighting, Spot};

const AISLE_M: f64 = 1.4;
const ROW_M: f64 = 1.0;
const CANDLES: [f64; 3] = [0.6, 0.4, 1.35];

pub fn nave(layout: &mut Layout) {
    let Vessel { end, width, length } = Vessel::of(layout);
    let is_modern = is_modern(layout);
    let (span, chancel) = ((0.45 * width).clamp(1.3, 4.2), (0.22 * length).clamp(2.4, 12.0));
    let height = (0.95 * span).min(0.7 * headroom(layout, end.moved(0.0, 1.0).at)) + 0.6;
    let (cross, reredos) = ([1.2, 0.3, 3.2], [span, 0.35, height]);
    let back =
        put_from(layout, Item::Civic(Fixture::Reredos), end, if is_modern { cross } else { reredos }).unwrap_or(end);
    let altar = back.moved(0.0, (0.2 * chancel).min(1.4));
    let altar =
        put_from(layout, Item::Civic(Fixture::Altar), altar, [(0.7 * span).max(1.2), 0.85, 1.55]).unwrap_or(altar);
    layout.light(altar.moved(0.0, 1.6).at.extend(2.6), 5000.0, CANDLES_K);
    for side in [-1.0, 1.0] {
        layout.try_put(Item::Civic(Fixture::Candles), altar.moved(side * (0.35 * span + 0.7), 0.3), CANDLES, 0.0);
    }
    let side = if layout.seed("pulpit").chance(0.5) { 1.0 } else { -1.0 };
    if width > 6.0 {
        let height = if is_modern { 1.3 } else { 2.3 };
        put_from(
            layout,
            Item::Civic(Fixture::Pulpit),
            end.moved(side * (0.5 * width - 1.6), chancel - 1.2),
            [1.3, 1.3, height],
        );
    }
    runner(layout, altar.moved(0.0, 0.9), [AISLE_M - 0.2, length - end.offset_of(altar.at).y - 1.6]);
    put_from(
        layout,
        Item::Civic(Fixture::Font),
        end.moved(-side * 0.25 * width, length - 2.0).reversed(),
        [0.85, 0.85, 1.1],
    );
    pews(layout, end.moved(0.0, chancel + 1.2), width, 0.84 * length - chancel - 1.6);
    for _ in 0..decor::share(layout, "candles", 150.0).min(4) {
        layout.put_apart(Item::Civic(Fixture::Candles), CANDLES);
    }
    if !is_modern {
        hang_along_walls(layout, Item::Civic(Fixture::Tablet), 1.5, [0.75, 0.1, 1.25], 4.5);
        hang_along_walls(layout, Item::Civic(Fixture::Banner), 3.4, [0.8, 0.08, 2.4], 6.0);
    }
    let item = Item::Civic(if is_modern { Fixture::Globe } else { Fixture::Corona });
    hanging::from_vaults(
        layout,
        Lighting { item, spacing: if is_modern { 3.0 } else { 5.2 }, lux: 120.0, kelvin: 2700.0 },
    );
}

/// On both sides of the aisle, for some length from the front row. They face the other way.
fn pews(layout: &mut Layout, front: Spot, width: f64, length: f64) {
    const MOST_ROWS: f64 = 60.0;
    let half = (width / 2.0 - if width > 6.5 { 1.0 } else { 0.1 }).min(5.0) - AISLE_M / 2.0;
    for row in 0..(length / ROW_M).min(MOST_ROWS) as u32 {
        for side in [-1.0, 1.0] {
            let spot = front.moved(side * (AISLE_M + half) / 2.0, ROW_M * f64::from(row)).reversed();
            if half > 0.9 {
                put_seat(layout, Item::Civic(Fixture::Pew), spot, half, 0.05);
            }
        }
    }
}

/// Carpets in rows, and a pulpit.
pub fn prayer_hall(layout: &mut Layout) {
    const RUG_M: [f64; 2] = [2.4, 1.5];
    const MOST_RUGS: usize = 120;
    let end = Vessel::of(layout).end;
    put_from(layout, Item::Civic(Fixture::Pulpit), end.moved(1.6, 0.0), [1.3, 1.3, 2.3]);
    decor::bookcase(layout, Goods::Books, &[1.8, 0.9]);
    let (corner, size) = layout.site.frame(end.facing);
    let (columns, rows) = ((size.x / RUG_M[0]) as u32, (size.y / RUG_M[1]) as u32);
    let place = |i: u32| {
        corner.moved(
            size.x / 2.0 + RUG_M[0] * (f64::from(i % columns) - f64::from(columns - 1) / 2.0),
            0.3 + RUG_M[1] * f64::from(i / columns),
        )
    };
    for spot in (0..columns * rows).take(MOST_RUGS).map(place) {
        if layout.is_open(spot, RUG_M) {
            layout.add(Item::Rug, spot, 0.0, [RUG_M[0] - 0.05, RUG_M[1] - 0.05, ON_FLOOR_M]);
        }
    }
    super::bystanders(layout, 90.0);
    hanging::from_vaults(
        layout,
        Lighting { item: Item::Civic(Fixture::Corona), spacing: 5.2, lux: 140.0, kelvin: 2900.0 },
    );
}

pub fn vestry(layout: &mut Layout) {
    layout.put_in_corner(Item::Wardrobe, [1.4, 0.58, 2.1], 0.8);
    decor::dressed(layout, Item::Sideboard, [1.4, 0.45, 0.85], Item::Picture);
    decor::bookcase(layout, Goods::Books, &[1.2, 0.8]);
    layout.put_apart(Item::Civic(Fixture::Candles), CANDLES);
    layout.put_apart(Item::Chair, [0.45, 0.5, 0.88]);
    layout.light_room(Lighting::HOME);
}
