//! Warehouses, workshops and stores.

use super::{decor, hours, service};
use crate::shell::DoorwayKind;
use crate::shell::furnishing::{Goods, Item, Layout, Lighting, Need, Pastime, Run, Size};

const BAY: [f64; 2] = [2.8, 1.05];
const TRUCK_AISLE_M: f64 = 3.2;
const PALLET: Size = [1.2, 1.0, 1.3];
const DRUMS: Size = [1.25, 1.25, 0.95];
const WORKBENCH: Size = [2.0, 0.75, 1.9];

/// Floor for loading, inside each street door.
fn clear_aprons(layout: &mut Layout) {
    let depth = (0.2 * layout.site.area.sqrt()).min(6.0);
    for door in layout.site.doors.clone().into_iter().filter(|door| door.kind == DoorwayKind::Street) {
        layout.keep_clear(door.spot, [door.width + depth, depth]);
    }
}

/// Trusses and lamps hang above it.
fn racking_height(layout: &Layout) -> f64 {
    (0.62 * layout.site.height).clamp(2.0, 6.0)
}

pub fn warehouse(layout: &mut Layout) {
    if layout.site.area > 150.0 && layout.site.doors.iter().any(|door| door.kind == DoorwayKind::Street) {
        let near_door = layout.furnishing().hub.lerp(layout.site.outline.centroid(), 0.25);
        if let Some(spot) = layout.open_spot(near_door, layout.site.axis, 1.15, Need::island(3.0, 2.1, 0.9)) {
            layout.put(Item::Forklift, spot, [1.15, 3.0, 2.1], 1.0);
            service::customer(layout, spot.moved(1.1, 1.0).turned(60.0), Pastime::Standing, hours::WORKING);
        }
    }
    clear_aprons(layout);
    let (height, depth) = (racking_height(layout), 2.0 * BAY[1]);
    let rack = [BAY[0], BAY[1], height];
    decor::line_walls(layout, rack, 2.0, decor::share(layout, "wall racks", 25.0).min(60), |_| Item::Racking);
    let rows =
        layout.rows(layout.site.axis.perp(), depth + TRUCK_AISLE_M, BAY[0] + 2.0, Need::island(depth, height, 2.2));
    for run in rows.into_iter().flat_map(|row| row.trimmed(1.0).parts(6.3 * BAY[0], TRUCK_AISLE_M)) {
        if layout.next_seed("on the floor").chance(0.25) {
            stack(layout, run.trimmed(0.3));
            continue;
        }
        layout.reserve(run.middle(), 0.0, [run.length, depth, height]);
        for spot in run.spots(BAY[0], 0.0).map(|spot| spot.moved(0.0, BAY[1])) {
            layout.add(Item::Racking, spot, 0.0, rack);
            layout.add(Item::Racking, spot.reversed(), 0.0, rack);
        }
        service::customer(layout, run.middle().moved(0.0, -0.6), Pastime::Standing, hours::WORKING);
    }
    odds_and_ends(layout);
}

/// Pallets and drums along a run, with gaps.
fn stack(layout: &mut Layout, run: Run) {
    layout.reserve(run.middle(), 0.0, [run.length, DRUMS[1], 1.8]);
    for (number, spot) in run.spots(DRUMS[0], 0.15).enumerate() {
        let seed = layout.next_seed("stack").numbered(number as u64);
        match seed.unit() {
            ..0.15 => {}
            ..0.35 => layout.add(Item::Drums, spot, 0.0, DRUMS),
            _ => layout.add(Item::Pallet, spot, 0.0, [PALLET[0], PALLET[1], seed.numbered(0).between(0.6, 1.7)]),
        }
    }
}

fn odds_and_ends(layout: &mut Layout) {
    for _ in 0..decor::share(layout, "odds", 40.0).min(6) {
        layout.put_apart(Item::Pallet, [PALLET[0], PALLET[1], 0.95]);
        layout.put_apart(Item::Drums, DRUMS);
    }
    layout.hang_on_wall(Item::Extinguisher, 0.7, [0.14, 0.13, 0.55], 0.2);
    decor::clock(layout);
    layout.light_room(if layout.site.height > 3.6 { Lighting::SHED } else { Lighting::STORE });
}

pub fn workshop(layout: &mut Layout) {
    const MACHINE: Size = [2.4, 1.3, 1.8];
    clear_aprons(layout);
    let along_walls = [Item::Workbench, Item::Workbench, Item::Shelves(Goods::Boxes), Item::Workbench, Item::Lockers];
    let count = decor::share(layout, "benches", 18.0).clamp(1, 30);
    decor::line_walls(layout, WORKBENCH, 1.2, count, |number| along_walls[number % along_walls.len()]);
    let rows = layout.rows(
        layout.site.axis.perp(),
        MACHINE[1] + 3.4,
        MACHINE[0] + 1.0,
        Need::island(MACHINE[1], MACHINE[2], 1.2),
    );
    for run in rows.into_iter().flat_map(|row| row.trimmed(0.5).parts(12.0, 2.5)) {
        let (item, size) = match layout.next_seed("line").unit() {
            ..0.2 if layout.site.area > 200.0 => {
                stack(layout, run);
                continue;
            }
            ..0.45 => (Item::Workbench, [MACHINE[0], 1.0, 0.92]),
            _ => (Item::Machine, MACHINE),
        };
        layout.reserve(run.middle(), 0.0, [run.length, size[1], size[2]]);
        for spot in run.spots(size[0], 1.3) {
            layout.add(item, spot, 0.0, size);
            service::customer(layout, spot.moved(0.0, size[1] + 0.35).reversed(), Pastime::Standing, hours::WORKING);
        }
    }
    odds_and_ends(layout);
}

pub fn store(layout: &mut Layout) {
    const SHELVES: Size = [0.9, 0.4, 1.95];
    if layout.site.is_in_home() && layout.site.area > 2.5 && layout.seed("laundry").chance(0.6) {
        layout.put_in_corner(Item::Washer, [0.6, 0.6, 0.85], 0.55);
        layout.hang_on_wall(Item::Boiler, 1.25, [0.42, 0.3, 0.85], 0.02);
    }
    let goods = layout.seed("goods").pick(&[Goods::Groceries, Goods::Files, Goods::Bottles, Goods::Boxes]);
    let kept = |number: usize| Item::Shelves(if number % 3 == 1 { goods } else { Goods::Boxes });
    decor::line_walls(layout, SHELVES, 0.55, decor::share(layout, "shelves", 2.5).clamp(1, 24), kept);
    if layout.site.area > 20.0 {
        let rows = layout.rows(layout.site.axis.perp(), 3.6, 2.6, Need::island(DRUMS[1], 1.8, 0.9));
        rows.into_iter().flat_map(|row| row.trimmed(0.6).parts(6.0, 1.5)).for_each(|run| stack(layout, run));
    }
    layout.light_room(Lighting::STORE);
}
