//! A station's concourse and its platform.

use super::{ON_FLOOR_M, Vessel, bystanders, decor, hanging, put_seat, seats_by_walls};
use crate::shell::furnishing::{Fixture, Goods, Item, Layout, Lighting};

const GLOBES: Lighting = Lighting { item: Item::Civic(Fixture::Globe), spacing: 4.0, lux: 220.0, kelvin: 3400.0 };
const SEAT: Item = Item::Civic(Fixture::Pew);

pub fn concourse(layout: &mut Layout) {
    const OVER_THE_GALLERY_M: f64 = 6.1;
    let Vessel { end, width, length } = Vessel::of(layout);
    let size = [(0.45 * width).min(6.5), 0.25, 2.0];
    layout.add(Item::Civic(Fixture::Departures), end, OVER_THE_GALLERY_M - 0.6, size);
    layout.add(Item::Clock, end, OVER_THE_GALLERY_M + 1.7, [1.3, 0.12, 1.3]);
    decor::line_walls(layout, [0.8, 0.5, 1.85], 0.9, 3, |_| Item::Civic(Fixture::TicketMachine));
    for across in [-0.36, -0.17, 0.17, 0.36] {
        let spot = end.moved(across * width, 0.52 * length).turned(90.0);
        for seat in [spot, spot.reversed()] {
            put_seat(layout, SEAT, seat, 2.1, 0.3);
        }
    }
    layout.put_apart(Item::Stand(Goods::Flowers), [1.4, 0.8, 1.0]);
    decor::plants(layout, 3);
    decor::pictures(layout, 5);
    bystanders(layout, 22.0);
    hanging::from_vaults(layout, GLOBES);
}

/// A train stands at the back.
pub fn platform(layout: &mut Layout) {
    const TRACK_M: f64 = 3.4;
    const CAR_M: [f64; 3] = [13.0, 2.8, 3.7];
    let Some(vaulting) = layout.site.room.vaulting() else { return };
    let (corner, size) = layout.site.frame(-vaulting.frame.y);
    let back = corner.moved(size.x / 2.0, (0.27 * size.y - TRACK_M / 2.0).max(0.05));
    layout.add(Item::Civic(Fixture::Track), back, 0.0, [size.x, TRACK_M, ON_FLOOR_M]);
    let (cars, first) = ((0.75 * size.x / CAR_M[0]).floor().max(1.0), (CAR_M[0] - size.x) / 2.0 + 1.5);
    for car in 0..cars as u32 {
        let spot = back.moved(first + (CAR_M[0] + 0.1) * f64::from(car), (TRACK_M - CAR_M[1]) / 2.0);
        layout.try_put(Item::Civic(Fixture::Railcar), spot, CAR_M, 0.0);
    }
    layout.keep_clear(corner.moved(size.x / 2.0, 0.0), [size.x, corner.offset_of(back.at).y + TRACK_M + 0.3]);
    seats_by_walls(layout, SEAT, 8, 0.25);
    layout.hang_on_wall(Item::Civic(Fixture::Departures), 2.5, [2.4, 0.13, 1.0], 0.2);
    decor::pictures(layout, 8);
    for _ in 0..3 {
        layout.put_apart(Item::Bin, [0.4, 0.4, 0.8]);
    }
    bystanders(layout, 25.0);
    hanging::from_vaults(layout, Lighting { spacing: 6.0, ..GLOBES });
}
