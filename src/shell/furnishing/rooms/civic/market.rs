//! A market's floor, and the concourse under a stadium's stands.

use super::{bystanders, hanging, headroom, hours, seats_by_walls};
use crate::shell::furnishing::{Fixture, Goods, Item, Layout, Lighting, Need, Pastime, Spot};

/// With room for whoever serves.
const STALL: [f64; 3] = [2.6, 1.9, 2.7];
const WARES: [Goods; 8] = [
    Goods::Produce,
    Goods::Produce,
    Goods::Produce,
    Goods::Flowers,
    Goods::Bread,
    Goods::Cakes,
    Goods::Bottles,
    Goods::Crockery,
];

/// Stalls stand back to back, in rows along it.
pub fn market(layout: &mut Layout) {
    const MOST: f64 = 56.0;
    const AISLE_M: f64 = 2.0;
    let Some(vaulting) = layout.site.room.vaulting() else { return };
    let (corner, size) = layout.site.frame(vaulting.frame.y);
    layout.keep_clear(corner.moved(size.x / 2.0, 0.0), [AISLE_M + 0.6, size.y]);
    let depth = 2.0 * STALL[1];
    let inner = size - 2.0 * AISLE_M;
    let rows = ((inner.y + AISLE_M) / (depth + AISLE_M)).floor().max(1.0);
    let pitch = (2.0 * rows * inner.x / MOST).max(STALL[0] + 0.1);
    let mut spots: Vec<Spot> = Vec::new();
    for row in (0..rows as u32).map(f64::from) {
        let middle = corner.moved(size.x / 2.0, size.y / 2.0 + (depth + AISLE_M) * (row - (rows - 1.0) / 2.0));
        for place in (0..(inner.x / 2.0 / pitch) as u32).map(f64::from) {
            let pair = [-1.0, 1.0].map(|side| middle.moved(side * (0.7 * AISLE_M + pitch * (place + 0.5)), 0.0));
            spots.extend(pair.into_iter().flat_map(|spot| [spot, spot.reversed()]));
        }
    }
    for spot in spots {
        let goods = layout.next_seed("wares").pick(&WARES);
        stall(layout, spot, goods);
    }
    seats_by_walls(layout, Item::Bench, 4, 0.2);
    bystanders(layout, 25.0);
    hanging::from_vaults(
        layout,
        Lighting { item: Item::Civic(Fixture::Globe), spacing: 3.8, lux: 260.0, kelvin: 3200.0 },
    );
}

/// If it fits, with room before it.
fn stall(layout: &mut Layout, spot: Spot, goods: Goods) {
    const STAND_M: f64 = 0.85;
    if !layout.fits(spot, STALL) || !layout.is_open(spot.moved(0.0, STALL[1]), [STALL[0] / 3.0, 1.0]) {
        return;
    }
    layout.put(Item::Civic(Fixture::Stall), spot, STALL, 0.9);
    layout.add(Item::Stand(goods), spot.moved(0.0, STALL[1] - STAND_M), 0.0, [STALL[0] - 0.2, STAND_M, 1.0]);
    layout.add(Item::Shelves(goods), spot.moved(0.0, 0.02), 0.0, [STALL[0] - 0.9, 0.32, 1.7]);
    layout.people(spot.moved(0.4, 0.7), Pastime::Standing, 0.55, hours::WORKING);
}

/// Kiosks and benches, wherever the stands leave room.
pub fn under_stands(layout: &mut Layout) {
    const APART_M: f64 = 26.0;
    let runs = layout.wall_runs(STALL[0], Need::standing(STALL[1], 0.85, 2.0));
    let spots: Vec<Spot> = runs.into_iter().flat_map(|run| run.spots(STALL[0], APART_M)).collect();
    let mut taken: Vec<Spot> = Vec::new();
    for spot in spots.into_iter().map(|spot| spot.moved(0.0, 0.75)) {
        let has_room = headroom(layout, spot.at).min(headroom(layout, spot.moved(0.0, STALL[1]).at)) > STALL[2];
        if has_room && taken.iter().all(|other| other.at.distance(spot.at) > APART_M) {
            let goods = layout.next_seed("wares").pick(&[Goods::Bottles, Goods::Bread, Goods::Clothes]);
            stall(layout, spot, goods);
            taken.push(spot);
        }
    }
    seats_by_walls(layout, Item::Bench, 24, 0.05);
    hanging::from_vaults(layout, Lighting { item: Item::Batten, spacing: 5.0, ..Lighting::STORE });
}
