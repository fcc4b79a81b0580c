//! Bathrooms and toilets.

use super::decor;
use crate::shell::furnishing::{Item, Layout, Lighting, Need, Size, Spot};

const BATHS: [Size; 2] = [[1.7, 0.75, 0.58], [1.5, 0.7, 0.58]];
const SHOWER: Size = [0.9, 0.85, 2.05];
/// With room for elbows.
const TOILET: Size = [0.6, 0.66, 0.8];
const BASINS: [Size; 3] = [[0.85, 0.47, 0.86], [0.55, 0.42, 0.86], [0.4, 0.26, 0.86]];
const CUBICLE: Size = [0.92, 1.45, 2.0];

pub fn bathroom(layout: &mut Layout) {
    let area = layout.site.area;
    let mut washes = [(Item::Bath, BATHS[0]), (Item::Bath, BATHS[1]), (Item::Shower, SHOWER)];
    if layout.seed("shower").chance(0.3) {
        washes.rotate_right(1);
    }
    let with_wash = |&(item, size): &(Item, Size)| {
        layout.attempt(|layout| {
            let Some(spot) = layout.put_in_corner(item, size, 0.0) else { return false };
            let way_in = spot.moved(0.0, size[1]);
            layout.keep_clear(way_in, [if area > 5.0 { 0.9 } else { 0.5 }, 0.45]);
            let has_both = toilet(layout) && basin(layout);
            decor::mat(layout, way_in, 0.7);
            has_both
        })
    };
    let wash = if area > 2.6 { washes.into_iter().find(with_wash) } else { None };
    match wash {
        Some((Item::Bath, _)) if area > 7.0 => _ = layout.put_in_corner(Item::Shower, SHOWER, 0.6),
        Some(_) => {}
        None => closet(layout),
    }
    layout.hang_on_wall(Item::Towels, 0.75, [0.55, 0.11, 0.7], 0.05);
    if area > 5.5 && layout.seed("washer").chance(0.5) {
        layout.put_in_corner(Item::Washer, [0.6, 0.6, 0.85], 0.6);
    }
    if area > 8.0 {
        decor::dressed(layout, Item::Drawers, [0.7, 0.4, 0.85], Item::Picture);
    }
    decor::plants(layout, decor::share(layout, "plants", 14.0));
    decor::pictures(layout, decor::share(layout, "pictures", 9.0));
    layout.light_room(Lighting::WASHING);
}

fn closet(layout: &mut Layout) {
    if !toilet(layout) {
        layout.put_in_corner(Item::Toilet, [0.42, 0.66, TOILET[2]], 0.0);
    }
    basin(layout);
}

fn toilet(layout: &mut Layout) -> bool {
    layout.put_in_corner(Item::Toilet, TOILET, 0.4).is_some()
}

/// It is best where it can have a mirror.
fn basin(layout: &mut Layout) -> bool {
    let sizes = BASINS[usize::from(layout.site.area < 4.5)..].iter();
    let found = sizes.flat_map(|&size| [(size, 1.8), (size, size[2])]).find_map(|(size, height)| {
        Some((size, layout.best_run(size[0], Need::standing(size[1], height, 0.45), |run| run.length)?.middle()))
    });
    found.inspect(|&(size, spot)| basin_at(layout, spot, size)).is_some()
}

fn basin_at(layout: &mut Layout, spot: Spot, size: Size) {
    layout.put(Item::Basin, spot, size, 0.45);
    layout.try_hang(Item::Mirror, spot, 1.15, [(size[0] - 0.05).min(0.7), 0.03, 0.7]);
}

/// An office's or a café's: cubicles and a row of basins, where there is room for them.
pub fn toilets(layout: &mut Layout) {
    let count = ((layout.site.area / 4.0) as usize).min(6);
    let has_cubicles = count > 1
        && layout.attempt(|layout| {
            decor::line_walls(layout, CUBICLE, 0.75, count, |_| Item::Cubicle);
            let [width, depth, _] = BASINS[1];
            let run = layout.best_run(width, Need::standing(depth, 1.8, 0.6), |run| run.length);
            let Some(run) = run.filter(|_| !layout.furnishing().pieces.is_empty()) else { return false };
            run.spots(width, 0.2).take(count).for_each(|spot| basin_at(layout, spot, BASINS[1]));
            true
        });
    if !has_cubicles {
        closet(layout);
    }
    layout.put_in_corner(Item::Bin, [0.28, 0.28, 0.5], 0.0);
    layout.light_room(Lighting::WASHING);
}
