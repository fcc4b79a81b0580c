//! Council chambers, public halls and their lobbies.

use super::super::tables::{self, Company, TABLE_HEIGHT_M};
use super::{
    Vessel, bystanders, decor, hang_along_walls, hanging, hours, is_modern, kind, put_from, runner, seats_by_walls,
};
use crate::config::LandmarkKind;
use crate::shell::furnishing::{Fixture, Item, Layout, Lighting, Pastime, Spot};

pub const CHANDELIERS: Lighting = Lighting { item: Item::Chandelier, spacing: 5.5, lux: 180.0, kelvin: 2900.0 };
const COUNCIL: Company = Company { chair: Item::Chair, chance: 0.55, hours: hours::WORKING };
const DESK_M: [f64; 2] = [1.25, 0.55];

/// Desks in arcs before the mayor's table.
pub fn council_chamber(layout: &mut Layout) {
    const ROW_M: f64 = 1.55;
    let Vessel { end, width, length } = Vessel::of(layout);
    let focus = top_table(layout, end, width);
    for radius in (0..4).map(|row| 2.7 + ROW_M * f64::from(row)).filter(|&radius| radius < length - 3.0) {
        let step = ((DESK_M[0] + 0.04) / radius).to_degrees();
        for (place, side) in (0..(80.0 / step) as u32).flat_map(|place| [-1.0, 1.0].map(|side| (place, side))) {
            let spot = focus.turned(side * step * (f64::from(place) + 0.9)).moved(0.0, radius);
            desk(layout, spot, DESK_M, COUNCIL);
        }
    }
    layout.add(Item::Rug, focus.moved(0.0, 0.1), 0.0, [3.0_f64.min(width - 1.0), 2.0, super::ON_FLOOR_M]);
    seats_by_walls(layout, Item::Civic(Fixture::Pew), 3, 0.15);
    hang_along_walls(layout, Item::Picture, 1.5, [0.9, 0.05, 1.25], 1.6);
    decor::plants(layout, 2);
    layout.light_room(CHANDELIERS);
}

/// With a chair before it, if both fit.
pub fn desk(layout: &mut Layout, spot: Spot, [width, depth]: [f64; 2], company: Company) {
    let size = [width - 0.06, depth + company.chair_size()[1], 0.9];
    if layout.fits(spot, size) {
        layout.reserve(spot, 0.0, size);
        layout.add(Item::WritingDesk, spot, 0.0, [width, depth, TABLE_HEIGHT_M]);
        tables::seat(layout, spot.moved(0.0, depth), company);
    }
}

/// A throne and two chairs behind a long table, between banners. It gives the middle of the table's front.
pub fn top_table(layout: &mut Layout, end: Spot, width: f64) -> Spot {
    const THRONE_M: f64 = 0.75;
    let size = [(0.5 * width).clamp(1.6, 3.4), THRONE_M + 0.85, 0.9];
    let Some(spot) = (1..12).map(|step| end.moved(0.0, 0.3 * f64::from(step))).find(|&it| layout.fits(it, size)) else {
        return end;
    };
    layout.reserve(spot, 0.0, size);
    layout.add(Item::Civic(Fixture::Throne), spot, 0.0, [0.72, 0.65, 1.75]);
    layout.add(Item::Table, spot.moved(0.0, THRONE_M), 0.0, [size[0], 0.85, TABLE_HEIGHT_M]);
    for side in [-1.0, 1.0] {
        if size[0] > 2.4 {
            tables::seat(layout, spot.moved(side * 0.95, THRONE_M).reversed(), COUNCIL);
        }
        layout.try_hang(Item::Civic(Fixture::Banner), end.moved(side * 1.5, 0.0), 1.3, [0.8, 0.08, 2.2]);
    }
    spot.moved(0.0, size[1])
}

/// Rows of chairs before a top table and a piano.
pub fn public_hall(layout: &mut Layout) {
    const MOST_ROWS: f64 = 14.0;
    let Vessel { end, width, length } = Vessel::of(layout);
    let front = top_table(layout, end, width).moved(0.0, 2.6);
    put_from(layout, Item::Piano, end.moved(0.33 * width, 0.3), [1.5, 0.6, 1.25]);
    runner(layout, front.moved(0.0, -2.0), [1.3, length - 4.0]);
    for row in 0..(0.5 * length).min(MOST_ROWS) as u32 {
        for (place, side) in (0..((width / 2.0 - 1.5) / 0.55).min(7.0) as u32).flat_map(|it| [(it, -1.0), (it, 1.0)]) {
            let spot = front.moved(side * (1.05 + 0.55 * f64::from(place)), f64::from(row)).reversed();
            if layout.try_put(Item::Chair, spot, [0.45, 0.5, 0.88], 0.0) {
                layout.people(spot.moved(0.0, 0.26), Pastime::Sitting, 0.12, hours::SHOPPING);
            }
        }
    }
    hang_along_walls(layout, Item::Civic(Fixture::Banner), 3.0, [0.9, 0.08, 2.6], 3.0);
    decor::plants(layout, 4);
    hanging::from_vaults(layout, CHANDELIERS);
}

/// A town hall's, or a church's porch.
pub fn lobby(layout: &mut Layout) {
    let globes = Lighting { item: Item::Civic(Fixture::Globe), spacing: 3.0, ..CHANDELIERS };
    if kind(layout) == Some(LandmarkKind::Church) {
        seats_by_walls(layout, Item::Bench, 2, 0.0);
        layout.put_apart(Item::Civic(Fixture::Candles), [0.6, 0.4, 1.35]);
        decor::pictures(layout, 2);
        return hanging::from_vaults(layout, globes);
    }
    if let Some(desk) = layout.put_by_wall(Item::Reception, [2.2, 0.8, 1.1], 1.0) {
        layout.try_hang(Item::Clock, desk, 2.3, [0.6, 0.06, 0.6]);
    }
    seats_by_walls(layout, Item::Bench, 3, 0.2);
    layout.put_apart(Item::Sculpture, [0.6, 0.6, 1.8]);
    decor::plants(layout, 4);
    decor::pictures(layout, 4);
    hang_along_walls(layout, Item::Civic(Fixture::Banner), 4.2, [0.9, 0.08, 3.0], 1.8);
    bystanders(layout, 45.0);
    hanging::from_vaults(layout, if is_modern(layout) { globes } else { Lighting { spacing: 4.0, ..CHANDELIERS } });
}
