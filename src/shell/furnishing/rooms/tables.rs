//! Tables and desks, with their chairs.

use super::decor;
use crate::geom::Point;
use crate::shell::furnishing::{Item, Layout, Lighting, Need, Pastime, Run, Size, Spot};

pub const TABLE_HEIGHT_M: f64 = 0.75;
const CHAIR: Size = [0.45, 0.5, 0.88];
const OFFICE_CHAIR: Size = [0.6, 0.6, 0.95];
/// From a table's edge to the middle of a seat.
const SEAT_FROM_EDGE_M: f64 = 0.24;

/// Who sits at some tables.
#[derive(Debug, Clone, Copy)]
pub struct Company {
    pub chair: Item,
    /// That each seat is taken.
    pub chance: f64,
    pub hours: [f64; 2],
}

impl Company {
    pub fn chair_size(self) -> Size {
        if self.chair == Item::OfficeChair { OFFICE_CHAIR } else { CHAIR }
    }

    /// People come to a table together: either most seats are taken, or none.
    pub fn together(self, layout: &Layout) -> Self {
        Self { chance: if layout.next_seed("party").chance(self.chance) { 0.72 } else { 0.0 }, ..self }
    }
}

/// Draws a chair up to a table, in a space that is reserved. `edge` faces away from the table.
pub fn seat(layout: &mut Layout, edge: Spot, company: Company) {
    let size = company.chair_size();
    layout.add(company.chair, edge.moved(0.0, size[1]).reversed(), 0.0, size);
    layout.people(edge.moved(0.0, SEAT_FROM_EDGE_M).reversed(), Pastime::AtTable, company.chance, company.hours);
}

/// Of a table with chairs along both sides.
pub fn set_size([length, depth]: [f64; 2], company: Company) -> Size {
    let chair = company.chair_size();
    [length, depth + 2.0 * chair[1], chair[2]]
}

/// A table with chairs along both sides, on a spot where its `set_size` is free.
pub fn set(layout: &mut Layout, item: Item, spot: Spot, [length, depth]: [f64; 2], company: Company) {
    let (chair, company) = (company.chair_size(), company.together(layout));
    let table = spot.moved(0.0, chair[1]);
    layout.reserve(spot, 0.0, set_size([length, depth], company));
    layout.add(item, table, 0.0, [length, depth, TABLE_HEIGHT_M]);
    let count = (length / (chair[0] + 0.12)).floor().max(1.0);
    for i in 0..count as usize {
        let along = (i as f64 - (count - 1.0) / 2.0) * (length - 0.1) / count;
        seat(layout, table.moved(along, 0.0).reversed(), company);
        seat(layout, table.moved(along, depth), company);
    }
}

/// The first of some sizes of table that has room in the open, near `wish`. It gives the table's middle.
pub fn in_the_open(layout: &mut Layout, item: Item, wish: Point, sizes: &[[f64; 2]], company: Company) -> Option<Spot> {
    const ELBOW_ROOM_M: f64 = 0.2;
    let facings = [layout.site.axis.perp(), layout.site.axis];
    let (size, spot) =
        sizes.iter().flat_map(|&size| facings.map(|facing| (size, facing))).find_map(|(size, facing)| {
            let [width, depth, height] = set_size(size, company);
            Some((size, layout.open_spot(wish, facing, width, Need::island(depth, height, ELBOW_ROOM_M))?))
        })?;
    let [width, depth, _] = set_size(size, company);
    let middle = spot.moved(0.0, depth / 2.0);
    if item == Item::Table && width > 1.3 && layout.seed("rug under table").chance(0.4) {
        decor::rug(layout, middle, [width + 0.9, depth + 0.2]);
    }
    set(layout, item, spot, size, company);
    for end in [-1.0, 1.0] {
        let (edge, chair) = (middle.moved(end * width / 2.0, 0.0).turned(-90.0 * end), company.chair_size());
        if width > 1.5 && layout.fits(edge, chair) && layout.is_open(edge, [chair[0], chair[1] + 0.4]) {
            layout.reserve(edge, 0.0, chair);
            seat(layout, edge, Company { chance: 0.0, ..company });
        }
    }
    layout.keep_clear(spot.moved(0.0, -0.35), [width + 0.7, depth + 0.7]);
    Some(middle)
}

/// With its end against a wall. It gives the table's middle.
fn by_a_wall(layout: &mut Layout, size: [f64; 2], company: Company) -> Option<Spot> {
    let [length, span, height] = set_size(size, company);
    let run = layout.best_run(span, Need::standing(length, height, 0.5), |run| run.length)?;
    let wall = if run.length > 2.0 * span { run.end(0, span + 0.3) } else { run.middle() };
    let middle = wall.moved(0.0, length / 2.0).turned(90.0);
    set(layout, Item::Table, middle.moved(0.0, -span / 2.0), size, company);
    layout.keep_clear(wall, [span + 0.3, length + 0.5]);
    Some(middle)
}

/// For one, with its chair at whichever side has room.
fn in_a_nook(layout: &mut Layout, company: Company) -> Option<Spot> {
    const SIDE_M: f64 = 0.66;
    let span = SIDE_M + CHAIR[1];
    let run = layout.best_run(span, Need::standing(SIDE_M, CHAIR[2], 0.5), |run| run.length)?;
    let end = usize::from(run.is_cornered[1]);
    let (table, side) = (run.end(end, SIDE_M), [1.0, -1.0][end]);
    layout.reserve(run.end(end, span), 0.0, [span, SIDE_M, CHAIR[2]]);
    layout.add(Item::Table, table, 0.0, [SIDE_M, SIDE_M, TABLE_HEIGHT_M]);
    seat(layout, table.moved(side * SIDE_M / 2.0, SIDE_M / 2.0).turned(-90.0 * side), company);
    Some(table.moved(0.0, SIDE_M / 2.0))
}

/// The largest of some tables that has room, with a lamp above it.
pub fn dining(layout: &mut Layout, wish: Point, sizes: &[[f64; 2]], company: Company) {
    let middle = in_the_open(layout, Item::Table, wish, sizes, company)
        .or_else(|| [[1.2, 0.75], [0.72, 0.72]].into_iter().find_map(|size| by_a_wall(layout, size, company)))
        .or_else(|| in_a_nook(layout, company));
    if let Some(middle) = middle {
        let item = layout.site.unit_seed.named("dining lamp").pick(&[Item::Pendant, Item::Pendant, Item::Chandelier]);
        layout.hang_lamp(middle.at, Lighting { item, ..Lighting::HOME }, 1300.0);
    }
}

/// A desk with its screen and chair, in a space that is reserved.
pub fn workplace(layout: &mut Layout, item: Item, spot: Spot, [width, depth]: [f64; 2], company: Company) {
    layout.add(item, spot, 0.0, [width, depth, TABLE_HEIGHT_M]);
    if item == Item::Desk {
        let screen = layout.next_seed("screens").pick(&[0.54, 0.54, 0.62, 1.05]);
        layout.add(Item::Monitor, spot.moved(0.0, 0.12), TABLE_HEIGHT_M, [screen, 0.18, 0.46]);
    }
    seat(layout, spot.moved(0.0, depth), company);
}

/// Against a wall, and under a window if it can be.
pub fn desk(layout: &mut Layout, item: Item, [width, depth]: [f64; 2], company: Company) -> Option<Spot> {
    let whole = depth + company.chair_size()[1];
    let score = |run: &Run| f64::from(!layout.is_blank(run.middle(), 0.6));
    let run = layout.best_run(width, Need::standing(whole, 0.95, 0.25), score)?;
    let spot = if run.length > 2.0 * width && item == Item::Desk { run.end(0, width) } else { run.middle() };
    layout.reserve(spot, 0.0, [width, whole, 1.2]);
    layout.keep_clear(spot.moved(0.0, whole), [width, 0.4]);
    workplace(layout, item, spot, [width, depth], company);
    if item == Item::WritingDesk {
        layout.table_lamp(spot.moved(width / 2.0 - 0.17, 0.25), TABLE_HEIGHT_M);
    }
    Some(spot)
}
