//! Classrooms, libraries and gymnasiums.

use super::super::tables::{self, Company, TABLE_HEIGHT_M};
use super::assembly::{self, CHANDELIERS};
use super::{Vessel, bystanders, decor, hang_along_walls, hanging, hours, seats_by_walls};
use crate::shell::furnishing::{Fixture, Goods, Item, Layout, Lighting, Need, Pastime, Run};

const LESSONS: [f64; 2] = [8.0, 16.5];
pub const BOOKCASE: [f64; 3] = [1.0, 0.34, 2.3];

/// Rows of desks face a blackboard on its longest bare wall, and of those the one away from the door.
pub fn classroom(layout: &mut Layout) {
    const BOARD: [f64; 3] = [2.6, 0.1, 1.2];
    const DESK_M: [f64; 2] = [1.1, 0.5];
    const PITCH_M: [f64; 2] = [1.6, 1.35];
    let axis = layout.site.axis;
    let score = |run: &Run| run.length.min(4.5) + 2.0 * run.start.facing.dot(axis).abs();
    let board = layout
        .best_run(BOARD[0], Need::hanging(BOARD[1], [0.9, 2.1]), score)
        .map(|run| run.nearest(layout.site.outline.centroid(), BOARD[0]));
    let front = board.unwrap_or(Vessel::of(layout).end);
    if board.is_some() {
        layout.try_hang(Item::Civic(Fixture::Blackboard), front, 0.9, BOARD);
        layout.try_hang(Item::Clock, front, 2.3, [0.34, 0.05, 0.34]);
    }
    let pupils = Company {
        chair: Item::Chair,
        chance: if layout.seed("lesson").chance(0.6) { 0.5 } else { 0.0 },
        hours: LESSONS,
    };
    for side in [1.0, -1.0] {
        let pieces = layout.furnishing().pieces.len();
        assembly::desk(layout, front.moved(side * 1.3, 1.5).reversed(), [1.4, 0.65], Company { chance: 0.0, ..pupils });
        if layout.furnishing().pieces.len() > pieces {
            layout.people(front.moved(-side * 0.3, 0.7), Pastime::Talking, 2.0 * pupils.chance, LESSONS);
            break;
        }
    }
    let (corner, size) = layout.site.frame(front.facing);
    let (columns, first) = ((size.x - 0.3) / PITCH_M[0], corner.offset_of(front.at).y + 2.3);
    for (column, row) in
        (0..columns as u32).flat_map(|column| (0..6).map(move |row| (f64::from(column), f64::from(row))))
    {
        let spot = corner
            .moved(size.x / 2.0 + PITCH_M[0] * (column - (columns.floor() - 1.0) / 2.0), first + PITCH_M[1] * row);
        if layout.is_open(spot, [DESK_M[0], PITCH_M[1] + 0.3]) {
            assembly::desk(layout, spot, DESK_M, pupils);
        }
    }
    decor::bookcase(layout, Goods::Books, &[1.6, 0.9]);
    layout.put_by_wall(Item::Lockers, [1.5, 0.45, 1.5], 0.5);
    layout.hang_on_wall(Item::Coats, 0.7, [1.2, 0.13, 1.0], 0.05);
    decor::plants(layout, 1);
    decor::pictures(layout, 5);
    layout.light_room(Lighting { item: Item::Pendant, spacing: 3.4, ..Lighting::OFFICE });
}

/// Books round its walls, and tables with lamps in rows.
pub fn library(layout: &mut Layout) {
    const TABLE_M: [f64; 2] = [2.4, 1.0];
    const MOST_TABLES: usize = 16;
    const MOST_BOOKCASES: usize = 40;
    let readers = Company { chair: Item::Chair, chance: 0.3, hours: hours::SHOPPING };
    decor::line_walls(layout, BOOKCASE, 0.8, MOST_BOOKCASES, |_| Item::Shelves(Goods::Books));
    let [_, depth, height] = tables::set_size(TABLE_M, readers);
    let rows = layout.rows(layout.site.axis, depth + 1.1, TABLE_M[0] + 1.0, Need::island(depth, height, 0.4));
    for spot in rows.into_iter().flat_map(|run| run.trimmed(0.5).spots(TABLE_M[0], 1.3)).take(MOST_TABLES) {
        tables::set(layout, Item::MeetingTable, spot, TABLE_M, readers);
        for side in [-0.6, 0.6] {
            layout.table_lamp(spot.moved(side, depth / 2.0), TABLE_HEIGHT_M);
        }
    }
    layout.put_apart(Item::Sculpture, [0.5, 0.5, 1.7]);
    decor::plants(layout, 2);
    hanging::from_vaults(layout, CHANDELIERS);
}

pub fn gymnasium(layout: &mut Layout) {
    let Vessel { end, length, .. } = Vessel::of(layout);
    for spot in [end, end.moved(0.0, length).reversed()] {
        layout.add(Item::Civic(Fixture::Hoop), spot, 2.65, [1.5, 1.3, 1.25]);
    }
    hang_along_walls(layout, Item::Civic(Fixture::WallBars), 0.05, [0.9, 0.13, 2.6], 0.05);
    seats_by_walls(layout, Item::Bench, 4, 0.1);
    bystanders(layout, 50.0);
    hanging::from_vaults(layout, Lighting { item: Item::Civic(Fixture::Globe), spacing: 3.0, ..Lighting::OFFICE });
}
