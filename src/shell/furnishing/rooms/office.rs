//! Offices and meeting rooms.

use super::seating::{self, LOUNGE};
use super::tables::{self, Company};
use super::{decor, hours};
use crate::shell::furnishing::{Goods, Item, Layout, Lighting, Need, Run};

const DESK: [f64; 2] = [1.5, 0.75];
const STAFF: Company = Company { chair: Item::OfficeChair, chance: 0.4, hours: hours::WORKING };
/// Across two desks that face each other, with their chairs.
const BANK_M: f64 = 2.0 * (DESK[1] + 0.6);
const AISLE_M: f64 = 1.5;
const BANK: Need = Need { depth: BANK_M, heights: [0.0, 0.95], access: [0.35; 2] };

pub fn office(layout: &mut Layout) {
    let area = layout.site.area;
    if area > 20.0 {
        banks_by_windows(layout);
        for facing in [layout.site.axis, layout.site.axis.perp()] {
            layout.pack(facing, DESK[0] + 1.2, BANK, |layout, row| {
                row.trimmed(0.6).parts(4.0 * DESK[0] + 0.5, AISLE_M).for_each(|run| bank_or_break(layout, run));
            });
        }
    }
    if layout.furnishing().pieces.is_empty() && (area < 11.0 || !managers_desk(layout)) {
        for _ in 0..decor::share(layout, "desks", 7.0).clamp(1, 6) {
            tables::desk(layout, Item::Desk, DESK, STAFF);
        }
    }
    for _ in 0..((area / 120.0 + 0.85) as usize).min(4) {
        layout.put_apart(Item::Printer, [0.62, 0.58, 1.12]);
        layout.put_apart(Item::WaterCooler, [0.34, 0.34, 1.35]);
    }
    for _ in 0..decor::share(layout, "boards", 70.0).min(5) {
        layout.hang_on_wall(Item::Whiteboard, 0.95, [1.6, 0.05, 1.05], 0.2);
    }
    let storage = |number: usize| if number % 4 < 2 { Item::Shelves(Goods::Files) } else { Item::FilingCabinet };
    decor::line_walls(layout, [0.85, 0.4, 1.45], 0.8, decor::share(layout, "storage", 14.0).clamp(1, 20), storage);
    finish(layout);
}

fn finish(layout: &mut Layout) {
    decor::plants(layout, decor::share(layout, "plants", 18.0));
    decor::clock(layout);
    decor::pictures(layout, decor::share(layout, "pictures", 25.0) + 1);
    layout.light_room(Lighting::OFFICE);
}

/// They stand out at right angles from each wall that has windows, so that the light comes from the side.
fn banks_by_windows(layout: &mut Layout) {
    const FROM_WALL_M: f64 = 0.3;
    let is_glazed = |run: &Run| {
        let is_in_wall = |at| run.start.offset_of(at).y.abs() < 0.05;
        layout.site.openings.iter().any(|opening| opening.inner_ends().into_iter().all(is_in_wall))
    };
    let mut walls = layout.wall_runs(BANK_M + 0.7, Need::standing(FROM_WALL_M + DESK[0], 0.95, 0.0));
    walls.retain(is_glazed);
    walls.sort_by(|a, b| b.length.total_cmp(&a.length));
    for spot in walls.into_iter().flat_map(|wall| wall.trimmed(0.36).spots(BANK_M, AISLE_M)) {
        let start = spot.moved(BANK_M / 2.0, FROM_WALL_M).turned(90.0);
        let runs = layout.runs_from(start, 3.0 * DESK[0] + 0.7, DESK[0] + 0.3, BANK);
        if let Some(run) = runs.first().filter(|run| run.is_cornered[0]) {
            bank_or_break(layout, Run { length: ((run.length - 0.3) / DESK[0]).floor() * DESK[0], ..*run });
        }
    }
}

/// Mostly desks, and now and then sofas or a table.
fn bank_or_break(layout: &mut Layout, run: Run) {
    const TABLE: [f64; 2] = [2.3, 1.1];
    let has_breaks = layout.site.area > 120.0 && run.length > 2.9;
    let lounge = run.middle().moved(0.0, (BANK_M - LOUNGE[1]) / 2.0);
    let length = (run.length / DESK[0] + 0.01).floor() * DESK[0];
    let follows_desks =
        layout.furnishing().pieces.last().is_some_and(|it| matches!(it.item, Item::OfficeChair | Item::Plant));
    match layout.next_seed("bank").unit() {
        _ if length == 0.0 => return,
        ..0.13 if has_breaks && follows_desks && layout.fits(lounge, LOUNGE) => {
            seating::lounge(layout, lounge, (0.15, hours::WORKING))
        }
        ..0.26 if has_breaks && follows_desks => {
            let company = Company { chair: Item::Chair, chance: 0.3, ..STAFF };
            tables::set(layout, Item::MeetingTable, run.middle().moved(0.0, 0.3), TABLE, company);
        }
        _ => {
            layout.reserve(run.middle(), 0.0, [length, BANK_M, 1.2]);
            for spot in run.spots(DESK[0], 0.0).map(|spot| spot.moved(0.0, BANK_M / 2.0)) {
                tables::workplace(layout, Item::Desk, spot, DESK, STAFF);
                tables::workplace(layout, Item::Desk, spot.reversed(), DESK, STAFF);
            }
            let end = run.middle().moved(length / 2.0 + 0.3, BANK_M / 2.0 - 0.28);
            if has_breaks && layout.next_seed("planter").chance(0.45) {
                layout.try_put(Item::Plant, end, [0.56, 0.56, 1.5], 0.0);
            }
        }
    }
    layout.keep_clear(run.middle().moved(0.0, -1.2), [length + 1.8, BANK_M + 2.4]);
}

/// It faces the room, with chairs for visitors.
fn managers_desk(layout: &mut Layout) -> bool {
    const BEHIND_M: f64 = 1.0;
    let hub = layout.furnishing().hub;
    let need = Need::standing(BEHIND_M + DESK[1], 0.95, 0.7);
    let Some(run) = layout.best_run(DESK[0] + 0.7, need, |run| run.middle().at.distance(hub)) else { return false };
    let front = run.middle().moved(0.0, need.depth);
    decor::rug(layout, front, [2.4, 1.8]);
    layout.reserve(run.middle().moved(0.0, 0.3), 0.0, [DESK[0], need.depth - 0.3, 1.2]);
    layout.keep_clear(run.middle(), [DESK[0] + 1.0, need.depth]);
    tables::workplace(layout, Item::Desk, front.reversed(), DESK, Company { chance: 0.7, ..STAFF });
    for side in [-0.36, 0.36] {
        let chair = front.moved(side, 0.72).reversed();
        layout.try_put(Item::Chair, chair, [0.45, 0.5, 0.88], 0.0);
    }
    true
}

pub fn meeting_room(layout: &mut Layout) {
    const TABLES: [[f64; 2]; 6] = [[6.0, 1.4], [4.5, 1.3], [3.0, 1.2], [2.3, 1.1], [1.5, 0.9], [0.9, 0.8]];
    let (_, size) = layout.site.frame(layout.site.axis.perp());
    let first = TABLES.partition_point(|table| table[0] > size.max_element() - 1.6);
    let company = Company { chance: 0.45, hours: [9.0, 17.5], ..STAFF };
    tables::in_the_open(layout, Item::MeetingTable, layout.site.outline.centroid(), &TABLES[first..], company);
    layout.hang_on_wall(Item::Television, 1.1, [1.45, 0.06, 0.84], 0.15);
    layout.hang_on_wall(Item::Whiteboard, 0.95, [1.6, 0.05, 1.05], 0.15);
    layout.put_by_wall(Item::Sideboard, [1.6, 0.42, 0.75], 0.6);
    finish(layout);
}
