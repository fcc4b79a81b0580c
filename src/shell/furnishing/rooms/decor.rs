//! What makes a room look lived in, once it has what it needs.

use crate::shell::furnishing::{Goods, Item, Layout, Need, Run, Size, Spot};

const RUG_M: f64 = 0.012;
/// The middle of a picture hangs at this height.
const EYE_LEVEL_M: f64 = 1.55;
const PICTURE_DEPTH_M: f64 = 0.035;

/// How many things a room gets, at one for so many square metres. A fraction is a chance.
pub fn share(layout: &Layout, name: &str, square_metres: f64) -> usize {
    (layout.site.area / square_metres + layout.seed(name).unit()) as usize
}

/// It is laid before what will stand on it, and shrinks until it fits.
pub fn rug(layout: &mut Layout, middle: Spot, [width, depth]: [f64; 2]) {
    let spot = |scale: f64| middle.moved(0.0, -scale * depth / 2.0);
    let scale = [1.0, 0.8, 0.62].into_iter().find(|&scale| layout.is_open(spot(scale), [scale * width, scale * depth]));
    if let Some(scale) = scale {
        layout.add(Item::Rug, spot(scale), 0.0, [scale * width, scale * depth, RUG_M]);
    }
}

pub fn mat(layout: &mut Layout, spot: Spot, width: f64) {
    let (spot, depth) = (spot.moved(0.0, 0.06), 0.6 * width);
    if layout.is_open(spot, [width, depth]) {
        layout.add(Item::Mat, spot, 0.0, [width, depth, 1.3 * RUG_M]);
    }
}

pub fn plants(layout: &mut Layout, count: usize) {
    const MOST: usize = 8;
    for _ in 0..count.min(MOST) {
        let tall = layout.next_seed("plant").between(0.95, 1.8);
        let mut sizes = [[0.76, 0.76, tall], [0.58, 0.58, tall.min(1.3)], [0.5, 0.5, 0.9]].into_iter();
        if sizes.find_map(|size| layout.put_apart(Item::Plant, size)).is_none() {
            return;
        }
    }
}

/// Over a sofa, a bed or a sideboard: one wide picture, or a set.
pub fn picture_over(layout: &mut Layout, spot: Spot, width: f64) {
    let seed = layout.next_seed("hanging");
    let count = if width > 1.2 { seed.pick(&[1, 1, 2, 3]) } else { 1 };
    let (pitch, tallness) = (0.75 * width / f64::from(count), if count == 1 { 0.68 } else { 1.3 });
    let width = (pitch - 0.08).min(1.2);
    let height = (tallness * width).min(0.8);
    for i in 0..count {
        let spot = spot.moved((f64::from(i) - f64::from(count - 1) / 2.0) * pitch, 0.0);
        layout.try_hang(Item::Picture, spot, EYE_LEVEL_M + 0.08 - height / 2.0, [width, PICTURE_DEPTH_M, height]);
    }
}

/// On the longest bare stretches of wall.
pub fn pictures(layout: &mut Layout, count: usize) {
    const MOST_APART_M: f64 = 4.0;
    if count == 0 {
        return;
    }
    let runs = layout.wall_runs(0.9, Need::hanging(PICTURE_DEPTH_M, [EYE_LEVEL_M - 0.4, EYE_LEVEL_M + 0.5]));
    let mut parts: Vec<Run> = runs.into_iter().flat_map(|run| run.parts(MOST_APART_M, 0.0)).collect();
    parts.sort_by(|a, b| b.length.total_cmp(&a.length));
    for run in parts.into_iter().take(count) {
        let seed = layout.next_seed("picture");
        if run.length > 2.2 && seed.chance(0.5) {
            picture_over(layout, run.middle(), 1.9);
        } else {
            let width = seed.numbered(0).between(0.4, 0.9).min(0.5 * run.length);
            let height = (width * seed.numbered(1).pick(&[0.72, 1.0, 1.35, 1.35])).min(0.8);
            layout.try_hang(Item::Picture, run.middle(), EYE_LEVEL_M - height / 2.0, [width, PICTURE_DEPTH_M, height]);
        }
    }
}

/// Large pictures above everything else, in a high room.
pub fn posters(layout: &mut Layout) {
    const BOTTOM_M: f64 = 2.45;
    let height = (layout.site.height - BOTTOM_M - 0.55).min(1.5);
    if height < 0.7 {
        return;
    }
    let runs = layout.wall_runs(2.2, Need::hanging(PICTURE_DEPTH_M, [BOTTOM_M, BOTTOM_M + height]));
    for run in runs.into_iter().flat_map(|run| run.parts(3.6, 0.0)).take(8) {
        let width = (height * layout.next_seed("poster").pick(&[0.75, 1.0, 1.4])).min(run.length - 0.5);
        layout.try_hang(Item::Picture, run.middle(), BOTTOM_M, [width, PICTURE_DEPTH_M, height]);
    }
}

pub fn clock(layout: &mut Layout) {
    layout.hang_on_wall(Item::Clock, 1.8, [0.32, 0.05, 0.32], 0.15);
}

/// As wide as one of `widths`, the first that fits.
pub fn bookcase(layout: &mut Layout, goods: Goods, widths: &[f64]) -> Option<Spot> {
    let height = layout.seed("bookcases").pick(&[1.8, 2.0, 2.15]);
    widths.iter().find_map(|&width| layout.put_in_corner(Item::Shelves(goods), [width, 0.32, height], 0.55))
}

/// With a lamp on it, and a picture or a mirror above.
pub fn dressed(layout: &mut Layout, item: Item, size: Size, above: Item) {
    let Some(spot) = layout.put_by_wall(item, size, 0.6) else { return };
    if layout.next_seed("lamp").chance(0.6) {
        layout.table_lamp(spot.moved(size[0] / 2.0 - 0.18, size[1] / 2.0), size[2]);
    }
    if above == Item::Mirror {
        layout.try_hang(Item::Mirror, spot, size[2] + 0.35, [0.65, 0.03, 0.65]);
    } else {
        picture_over(layout, spot, size[0]);
    }
}

/// Lines the free walls with pieces of one size, up to some number. `item` is given the number of each.
pub fn line_walls(layout: &mut Layout, size: Size, access: f64, most: usize, item: impl Fn(usize) -> Item) {
    let mut count = 0;
    while count < most
        && let Some(run) = layout.best_run(size[0], Need::standing(size[1], size[2], access), |run| run.length)
    {
        let spots: Vec<Spot> = run.spots(size[0], 0.0).take(most - count).collect();
        let (Some(&first), Some(last)) = (spots.first(), spots.last()) else { return };
        let whole = Spot { at: first.at.midpoint(last.at), ..first };
        let width = spots.len() as f64 * size[0];
        layout.reserve(whole, 0.0, [width, size[1], size[2]]);
        layout.keep_clear(whole.moved(0.0, size[1]), [width, access]);
        for spot in spots {
            layout.add(item(count), spot, 0.0, size);
            count += 1;
        }
    }
}
