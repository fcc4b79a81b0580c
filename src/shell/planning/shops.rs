//! Shops and cafés, each behind its own door, with its back rooms.

use super::division::{UNFIT, cheapest, divided, shape_cost};
use super::perimeter::Perimeter;
use super::sketch::Sketch;
use super::space::{Borders, Space};
use crate::config::Trade;
use crate::shell::{OpeningKind, RoomUse};

const LARGEST_M2: f64 = 130.0;
const LARGEST_STORE_M2: f64 = 30.0;
/// A space with no shopfront is not worth letting by itself under this size.
const SMALLEST_LET_M2: f64 = 40.0;

/// Returns the spaces that have no shopfront and can be let apart.
pub fn lay_out(spaces: Vec<Space>, borders: &Borders, sketch: &mut Sketch) -> Vec<Space> {
    let has_front = |space: &Space| borders.around(&space.outline).apertures.iter().any(|it| it.is_shopfront());
    let (fronts, mut others): (Vec<Space>, Vec<Space>) = spaces.into_iter().partition(has_front);
    let (shops, backs): (Vec<Space>, Vec<Space>) = divided(fronts, borders, unit_cost).into_iter().partition(has_front);
    let shops: Vec<(Space, u32)> = shops.into_iter().map(|shop| (shop, sketch.new_unit())).collect();
    for back in backs {
        let can_be_let = back.has_access() && back.windows > 1 && back.area > SMALLEST_LET_M2;
        match shops.iter().find(|(shop, _)| shop.adjoins(&back)) {
            Some(&(_, unit)) if !can_be_let => {
                let purpose = match back.area {
                    ..LARGEST_STORE_M2 => RoomUse::Store,
                    _ if back.is_lit() => RoomUse::Office,
                    _ => RoomUse::Warehouse,
                };
                sketch.add_space(back, purpose, unit);
            }
            _ => others.push(back),
        }
    }
    for (shop, unit) in shops {
        add_shop(shop, borders, unit, sketch);
    }
    others
}

fn unit_cost(space: &Space) -> f64 {
    const PER_EXTRA_DOOR: f64 = 12.0;
    if space.area < 8.0 || space.width < 2.0 {
        return UNFIT;
    }
    let excess = (space.area / LARGEST_M2 - 1.0).max(0.0);
    let doors = match space.shop_doors {
        0 if space.has_access() => 1.0,
        0 => 2.5,
        doors => PER_EXTRA_DOOR * (doors - 1) as f64,
    };
    doors + 6.0 * excess + 0.5 * shape_cost(space) + 20.0 / space.area
}

fn add_shop(mut shop: Space, borders: &Borders, unit: u32, sketch: &mut Sketch) {
    let borders = borders.around(&shop.outline);
    let serves_food = borders.apertures.iter().any(|it| {
        matches!(it.kind, OpeningKind::ShopDoor(Trade::Cafe | Trade::Bistro | Trade::Noodles | Trade::Pizza))
    });
    let back_room = if serves_food { RoomUse::Kitchen } else { RoomUse::Store };
    for (purpose, area, least_left) in
        [(back_room, (0.2 * shop.area).clamp(6.0, 24.0), 22.0), (RoomUse::Toilet, 3.6, 30.0)]
    {
        let perimeter = Perimeter::of(&shop.outline, &borders);
        let cost = |room: &Space, rest: &Space| {
            let is_fit = (0.7 * area..1.8 * area).contains(&room.area) && room.width > 1.4 && rest.area > least_left;
            if !is_fit || borders.around(&room.outline).apertures.iter().any(|it| it.is_shopfront()) {
                return UNFIT;
            }
            let middle = crate::geom::ring::centroid(&room.outline);
            let to_front =
                borders.apertures.iter().filter(|it| it.is_shopfront()).map(|it| it.middle().distance(middle));
            shape_cost(room) + shape_cost(rest) + (room.area / area - 1.0).abs() - 0.25 * to_front.fold(12.0, f64::min)
        };
        let mut cuts = perimeter.corner_cuts(1.6..=7.0, &[0.85 * area.sqrt(), 1.2 * area.sqrt()]);
        cuts.extend(perimeter.chords(1.0));
        let Some((cut, _)) = cheapest(&perimeter, cuts, |[a, b]| cost(a, b).min(cost(b, a))) else { continue };
        let [a, b] = perimeter.divide(&cut);
        let (room, rest) = if cost(&a, &b) < cost(&b, &a) { (a, b) } else { (b, a) };
        sketch.add_space(room, purpose, unit);
        shop = rest;
    }
    sketch.add_space(shop, if serves_food { RoomUse::Cafe } else { RoomUse::Shop }, unit);
}
