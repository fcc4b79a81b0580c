//! Shops of each trade.

use super::service::{AISLE_M, WALL_SHELVES, clear_entrance, customer, serve};
use super::tables::{self, Company};
use super::{cafe, decor, hours, living, passages, seating};
use crate::config::Trade;
use crate::shell::DoorwayKind;
use crate::shell::furnishing::{Goods, Item, Layout, Lighting, Need, Pastime, Run, Size};

const STAND: Size = [1.4, 0.85, 0.9];

pub fn shop(layout: &mut Layout) {
    use Goods::*;
    let any_trade = layout.site.unit_seed.named("trade").pick(&[Trade::Grocer, Trade::Books, Trade::Tailor]);
    let trade = layout.site.trade().unwrap_or(any_trade);
    clear_entrance(layout);
    match trade {
        Trade::Cafe | Trade::Bistro | Trade::Noodles | Trade::Pizza => return cafe::cafe(layout),
        Trade::Hotel => passages::reception(layout),
        Trade::Bakery => {
            serve(layout, &[Item::Counter, Item::DisplayCase(Cakes), Item::DisplayCase(Bread)], Some(Bread));
            layout.hang_on_wall(Item::Menu, 1.2, [0.8, 0.04, 0.95], 0.1);
            decor::line_walls(layout, WALL_SHELVES, AISLE_M, 3, |_| Item::Shelves(Bread));
            cafe::table_rows(layout, Company { chair: Item::Chair, chance: 0.25, hours: hours::SHOPPING });
        }
        Trade::Books => stock(layout, &[Item::Shelves(Books)], &[Item::Stand(Books), Item::Shelves(Books)]),
        Trade::Flowers => stock(layout, &[Item::Shelves(Flowers)], &[Item::Stand(Flowers)]),
        Trade::Grocer | Trade::Market => {
            let walls = [Item::Shelves(Groceries), Item::Chiller, Item::Shelves(Produce), Item::Shelves(Bottles)];
            let second = if trade == Trade::Market { Item::Stand(Produce) } else { Item::Shelves(Groceries) };
            stock(layout, &walls, &[Item::Stand(Produce), Item::Shelves(Groceries), second]);
        }
        Trade::Tailor => {
            layout.hang_on_wall(Item::Mirror, 0.3, [0.7, 0.03, 1.7], 0.1);

            stock(layout, &[Item::ClothesRail, Item::Shelves(Clothes)], &[Item::Stand(Clothes), Item::ClothesRail]);
            for _ in 0..3 {
                layout.put_apart(Item::Dummy, [0.5, 0.4, 1.6]);
            }
        }
        Trade::Music => {
            living::piano(layout);
            hang_row(layout, Item::Guitar, 0.95, [0.4, 0.12, 1.05], 0.18, 1);
            stock(layout, &[Item::Shelves(Records)], &[Item::Stand(Records)]);
        }
        Trade::Cycles => {
            serve(layout, &[Item::Counter], Some(Boxes));
            layout.put_in_corner(Item::Workbench, [1.8, 0.7, 1.9], 0.9);
            hang_row(layout, Item::Bicycle, 1.25, [1.75, 0.45, 1.0], 0.2, 2);
            decor::line_walls(layout, [1.85, 0.5, 0.95], 0.7, 8, |_| Item::Bicycle);
            islands(layout, &[Item::Bicycle]);
        }
        Trade::Gallery => {
            serve(layout, &[Item::Reception], None);
            hang_row(layout, Item::Picture, 1.0, [1.0, 0.04, 1.2], 0.6, 8);
            islands(layout, &[Item::Sculpture, Item::Bench]);
        }
        Trade::Barber => barber(layout),
        Trade::Bank => bank(layout),
    }
    decor::plants(layout, decor::share(layout, "plants", if trade == Trade::Flowers { 4.0 } else { 30.0 }));
    decor::pictures(layout, decor::share(layout, "pictures", 20.0) + 1);
    decor::posters(layout);
    let is_brightly_lit = matches!(trade, Trade::Grocer | Trade::Market | Trade::Bank | Trade::Cycles | Trade::Gallery);
    layout.light_room(Lighting {
        item: if is_brightly_lit { Item::LightPanel } else { Item::Pendant },
        ..Lighting::SHOP
    });
}

/// A counter, goods along the walls and in the windows, and more in rows between.
fn stock(layout: &mut Layout, walls: &[Item], middle: &[Item]) {
    const MOST_ALONG_WALLS: usize = 120;
    let goods = walls.iter().find_map(|item| if let Item::Shelves(goods) = item { Some(*goods) } else { None });
    serve(layout, &[Item::Counter], goods);
    decor::line_walls(layout, WALL_SHELVES, 0.9, MOST_ALONG_WALLS, |number| walls[number / 3 % walls.len()]);
    let in_windows = decor::share(layout, "windows", 16.0).clamp(1, 8);
    decor::line_walls(layout, [1.0, 0.6, 0.8], 0.9, in_windows, |_| middle[0]);
    islands(layout, middle);
}

/// Rows that lead in from the door, each of one of the items, and then low stands of the first where those leave room.
fn islands(layout: &mut Layout, items: &[Item]) {
    let door = layout.site.doors.iter().find(|door| door.kind == DoorwayKind::Shop);
    let facing = door.map_or(layout.site.axis, |door| door.spot.right());
    let rows = layout.rows(facing, STAND[1] + AISLE_M + 0.15, STAND[0] + 0.6, Need::island(STAND[1], 1.6, 0.9));
    for (number, run) in rows.into_iter().flat_map(|row| row.trimmed(0.3).parts(5.0, AISLE_M)).enumerate() {
        island(layout, run, items[number % items.len()]);
    }
    if matches!(items[0], Item::Stand(_) | Item::Bicycle) {
        for facing in [facing, facing.perp()] {
            let need = Need::island(STAND[1], 0.95, 0.7);
            layout.pack(facing, 1.4, need, |layout, row| island(layout, row.trimmed(0.25), items[0]));
        }
    }
}

fn island(layout: &mut Layout, run: Run, item: Item) {
    let (size, gap): (Size, f64) = match item {
        Item::Shelves(_) => ([1.0, STAND[1] / 2.0, 1.5], 0.0),
        Item::ClothesRail => ([1.3, 0.55, 1.55], 0.7),
        Item::Bicycle => ([1.75, 0.5, 0.95], 0.4),
        Item::Sculpture => ([0.5, 0.5, 1.6], 2.2),
        Item::Bench => ([1.4, 0.45, 0.44], 4.0),
        _ => ([STAND[0].min(run.length), STAND[1], STAND[2]], 0.8),
    };
    if run.length < size[0] {
        return;
    }
    layout.reserve(run.middle(), 0.0, [run.length, STAND[1], 1.6]);
    layout.keep_clear(run.middle().moved(0.0, -0.9), [run.length + 1.2, STAND[1] + 1.8]);
    for middle in run.spots(size[0], gap).map(|spot| spot.moved(0.0, STAND[1] / 2.0)) {
        if matches!(item, Item::Shelves(_)) {
            layout.add(item, middle, 0.0, size);
            layout.add(item, middle.reversed(), 0.0, size);
        } else {
            layout.add(item, middle.moved(0.0, -size[1] / 2.0), 0.0, size);
        }
    }
    customer(layout, run.middle().moved(0.0, -0.38), Pastime::Standing, hours::SHOPPING);
}

/// Rows of one thing along the longest bare stretches of wall.
fn hang_row(layout: &mut Layout, item: Item, bottom: f64, size: Size, gap: f64, walls: usize) {
    let mut runs = layout.wall_runs(size[0] + gap, Need::hanging(size[1], [bottom, bottom + size[2]]));
    runs.sort_by(|a, b| b.length.total_cmp(&a.length));
    for spot in runs.into_iter().take(walls).flat_map(|run| run.trimmed(gap / 2.0).spots(size[0], gap).take(10)) {
        layout.try_hang(item, spot, bottom, size);
    }
}

fn barber(layout: &mut Layout) {
    const STATION_M: f64 = 1.45;
    if let Some(run) = layout.best_run(STATION_M, Need::standing(1.6, 1.9, 0.7), |run| run.length) {
        for spot in run.spots(STATION_M, 0.0).take(6) {
            let chair = spot.moved(0.0, 1.6).reversed();
            layout.put(Item::Basin, spot, [0.95, 0.42, 0.86], 0.0);
            layout.try_hang(Item::Mirror, spot, 1.1, [0.85, 0.03, 0.95]);
            layout.put(Item::BarbersChair, chair, [0.66, 0.95, 1.15], 0.0);
            layout.people(chair.moved(0.0, 0.4), Pastime::Sitting, 0.5, hours::WORKING);
            customer(layout, chair.moved(0.3, -0.3), Pastime::Talking, hours::WORKING);
            layout.keep_clear(spot, [STATION_M, 2.3]);
            layout.wall_light(spot.moved(0.6, 0.0));
        }
    }
    serve(layout, &[Item::Counter], Some(Goods::Bottles));
    seating::by_a_wall(layout, (0.3, hours::WORKING));
    layout.hang_on_wall(Item::Coats, 0.75, [0.8, 0.13, 1.05], 0.05);
}

fn bank(layout: &mut Layout) {
    serve(layout, &[Item::Reception; 3], Some(Goods::Files));
    decor::line_walls(layout, [0.8, 0.5, 1.75], 1.0, 2, |_| Item::CashMachine);
    seating::by_a_wall(layout, (0.25, hours::WORKING));
    for _ in 0..decor::share(layout, "desks", 35.0).min(8) {
        tables::desk(
            layout,
            Item::Desk,
            [1.5, 0.75],
            Company { chair: Item::OfficeChair, chance: 0.6, hours: hours::WORKING },
        );
    }
    if layout.site.area > 60.0 {
        seating::lounge_near(layout, layout.site.outline.centroid(), (0.25, hours::WORKING));
    }
    decor::clock(layout);
}
