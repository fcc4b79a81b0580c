//! Cafés, restaurants and canteens.

use super::tables::{self, Company, TABLE_HEIGHT_M};
use super::{decor, hours, kitchen, service};
use crate::config::Trade;
use crate::shell::furnishing::{Goods, Item, Layout, Lighting, Need, Pastime, Size};

const GUESTS: Company = Company { chair: Item::Chair, chance: 0.45, hours: hours::WAKING };
const FOR_TWO: [f64; 2] = [0.7, 0.7];
const FOR_FOUR: [f64; 2] = [1.2, 0.75];
const STOOL: Size = [0.36, 0.36, 0.76];

pub fn cafe(layout: &mut Layout) {
    service::clear_entrance(layout);
    let serves_meals = matches!(layout.site.trade(), Some(Trade::Bistro | Trade::Noodles | Trade::Pizza));
    let (front, goods) =
        if serves_meals { (Item::Counter, Goods::Bottles) } else { (Item::DisplayCase(Goods::Cakes), Goods::Crockery) };
    if let Some(bar) = service::counter(layout, &[Item::Bar, front], Some(goods), hours::WAKING) {
        for along in [-0.6, 0.0, 0.6].into_iter().filter(|_| serves_meals) {
            layout.try_put(Item::Stool, bar.moved(along, 0.05), STOOL, 0.4);
        }
        service::customer(layout, bar.moved(1.1, 0.45).reversed(), Pastime::Talking, hours::SHOPPING);
        layout.keep_clear(bar, [3.0, 1.2]);
    }
    layout.hang_on_wall(Item::Menu, 1.2, [0.8, 0.04, 0.95], 0.1);
    for _ in 0..decor::share(layout, "banquettes", 45.0).clamp(1, 3) {
        banquette(layout);
    }
    table_rows(layout, GUESTS);
    decor::plants(layout, decor::share(layout, "plants", 16.0));
    decor::pictures(layout, decor::share(layout, "pictures", 9.0));
    decor::posters(layout);
    layout.light_room(Lighting::CAFE);
}

/// Along a blank wall, with small tables before it and lamps above.
fn banquette(layout: &mut Layout) {
    const SEAT_M: f64 = 0.58;
    const PITCH_M: f64 = 1.25;
    let depth = SEAT_M + FOR_TWO[1] + GUESTS.chair_size()[1];
    let Some(run) = layout.best_run(2.0 * PITCH_M, Need::standing(depth, 1.0, 0.7), |run| run.length) else { return };
    let run = run.trimmed((run.length - (run.length / PITCH_M + 0.01).floor().min(7.0) * PITCH_M) / 2.0);
    layout.add(Item::Banquette, run.middle(), 0.0, [run.length, SEAT_M, 0.95]);
    layout.reserve(run.middle(), 0.0, [run.length, depth, 0.95]);
    layout.keep_clear(run.middle(), [run.length, depth + 0.8]);
    for (number, spot) in run.spots(PITCH_M, 0.0).enumerate() {
        let company = GUESTS.together(layout);
        layout.add(Item::CafeTable, spot.moved(0.0, SEAT_M), 0.0, [FOR_TWO[0], FOR_TWO[1], TABLE_HEIGHT_M]);
        tables::seat(layout, spot.moved(0.0, SEAT_M + FOR_TWO[1]), company);
        layout.people(spot.moved(0.0, SEAT_M - 0.24), Pastime::AtTable, company.chance, company.hours);
        if number % 2 == 0 {
            decor::picture_over(layout, spot, 1.0);
        } else {
            layout.wall_light(spot);
        }
    }
}

/// Tables for two and for four, wherever there is room.
pub fn table_rows(layout: &mut Layout, company: Company) {
    const GAP_M: f64 = 0.8;
    let [_, depth, height] = tables::set_size(FOR_FOUR, company);
    for facing in [layout.site.axis, layout.site.axis.perp()] {
        layout.pack(facing, FOR_TWO[0] + 0.2, Need::island(depth, height, 0.1), |layout, row| {
            let size = if row.length > 3.5 { layout.next_seed("tables").pick(&[FOR_TWO, FOR_FOUR]) } else { FOR_TWO };
            for spot in row.trimmed(0.1).spots(size[0], GAP_M) {
                tables::set(layout, Item::CafeTable, spot, size, company);
                layout.keep_clear(spot.moved(0.0, -0.45), [size[0] + 1.3, depth + 0.9]);
            }
        });
    }
}

pub fn canteen(layout: &mut Layout) {
    kitchen::fit_units(layout, 1);
    layout.put_in_corner(Item::WaterCooler, [0.34, 0.34, 1.35], 0.6);
    layout.put_in_corner(Item::Bin, [0.34, 0.34, 0.7], 0.0);
    table_rows(layout, Company { hours: hours::LUNCH, chance: 0.6, ..GUESTS });
    decor::clock(layout);
    decor::plants(layout, decor::share(layout, "plants", 16.0));
    decor::pictures(layout, decor::share(layout, "pictures", 12.0));
    layout.light_room(Lighting { lux: 220.0, kelvin: 3300.0, ..Lighting::CAFE });
}
