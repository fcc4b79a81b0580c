//! Fitted kitchens.

use super::living::FAMILY;
use super::{decor, hours, tables};
use crate::shell::furnishing::{Goods, Item, Layout, Lighting, Need, Pastime, Run, Size, Spot};

const UNIT: Size = [0.6, 0.6, 0.9];
const FRIDGE_HEIGHT_M: f64 = 1.85;
/// From the worktop to the top of the wall cupboards.
const WALL_UNIT: [f64; 2] = [0.34, 1.25];
const LONGEST_RUNS_M: [f64; 2] = [3.9, 2.4];
const AISLE_M: f64 = 0.8;

/// The place of one unit in a run.
#[derive(Debug, Clone, Copy)]
struct Slot {
    spot: Spot,
    width: f64,
    item: Item,
    run: usize,
    is_at_an_end: bool,
    /// Whether it is behind the other run, in their corner.
    is_blind: bool,
    has_wall_above: bool,
}

pub fn kitchen(layout: &mut Layout) {
    let counter = fit_units(layout, 2);
    let middle = layout.site.outline.centroid();
    if let Some(counter) = counter
        && layout.site.area > 17.0
    {
        island(layout, counter);
    }
    let away = counter.map_or(middle, |counter| middle + counter.facing);
    tables::dining(layout, away, &[[1.3, 0.8], [0.8, 0.8]], FAMILY);
    layout.put_in_corner(Item::Bin, [0.3, 0.3, 0.6], 0.0);
    if layout.site.area > 12.0 {
        decor::bookcase(layout, Goods::Crockery, &[0.9]);
    }
    decor::clock(layout);
    decor::plants(layout, decor::share(layout, "plants", 20.0));
    decor::pictures(layout, decor::share(layout, "pictures", 12.0));
    layout.light_room(Lighting::WASHING);
}

/// Along one wall or two. It gives the middle of the longer run.
pub fn fit_units(layout: &mut Layout, walls: usize) -> Option<Spot> {
    let mut runs: Vec<Run> = Vec::new();
    for longest in LONGEST_RUNS_M.into_iter().take(walls) {
        let Some(run) = next_run(layout, longest, runs.first()) else { break };
        layout.reserve(run.middle(), 0.0, [run.length, UNIT[1], UNIT[2]]);
        runs.push(run);
    }
    let mut slots: Vec<Slot> =
        runs.iter().enumerate().flat_map(|(number, &run)| slots_of(layout, run, number)).collect();
    assign(&mut slots);
    let is_joined = |a: &Slot, b: &Slot| a.run == b.run && a.item == b.item;
    for group in slots.chunk_by(is_joined) {
        let ((spot, width), item) = (joined(group), group[0].item);
        let size = [width, UNIT[1], if item == Item::Fridge { FRIDGE_HEIGHT_M } else { UNIT[2] }];
        layout.put(item, spot, size, AISLE_M);
        if item == Item::Cooker {
            let cook = spot.moved(0.0, UNIT[1] + 0.3).reversed();
            let when = layout.seed("cooking").pick(&[hours::MORNING, hours::LUNCH, hours::SUPPER, hours::SUPPER]);
            if layout.fits(cook.moved(0.0, -0.2), [0.45, 0.4, 1.8]) {
                layout.people(cook, Pastime::Standing, 0.5, when);
            }
        }
    }
    for group in slots.chunk_by(|a, b| a.run == b.run && above(a) == above(b)) {
        if let (Some(item), (spot, width)) = (above(&group[0]), joined(group)) {
            // A hood's flue goes up to the ceiling.
            let height = if item == Item::Hood { layout.site.height - UNIT[2] } else { WALL_UNIT[1] };
            layout.try_hang(item, spot, UNIT[2], [width, WALL_UNIT[0], height]);
        }
    }
    runs.first().map(Run::middle)
}

/// The second is best where it meets the first.
fn next_run(layout: &Layout, longest: f64, first: Option<&Run>) -> Option<Run> {
    let gap = |run: &Run, end: usize| match first {
        Some(first) => {
            [0, 1].map(|it| first.end(it, 0.0).at.distance(run.end(end, 0.0).at)).into_iter().fold(3.0, f64::min)
        }
        None => f64::from(!run.is_cornered[end]),
    };
    let score = |run: &Run| run.length.min(longest) - 0.6 * gap(run, 0).min(gap(run, 1));
    let run = layout.best_run(UNIT[0], Need::standing(UNIT[1], UNIT[2], AISLE_M), score)?;
    // A stub of bare wall would look like a mistake.
    let length = if run.length < longest + UNIT[0] { run.length } else { longest };
    let start = if gap(&run, 0) <= gap(&run, 1) { run.start } else { run.at(run.length - length) };
    Some(Run { start, length, ..run })
}

fn slots_of(layout: &Layout, run: Run, number: usize) -> Vec<Slot> {
    let count = (run.length / UNIT[0] + 0.25).floor() as usize;
    let width = run.length / count as f64;
    let slot = |i: usize| {
        let spot = run.at((i as f64 + 0.5) * width);
        Slot {
            spot,
            width,
            item: Item::Cupboards,
            run: number,
            is_at_an_end: i == 0 || i == count - 1,
            is_blind: !layout.is_open(spot.moved(0.0, UNIT[1]), [0.6 * width, 0.3]),
            has_wall_above: layout.fits_above(spot, UNIT[2], [width, UNIT[1], WALL_UNIT[1]]),
        }
    };
    (0..count).map(slot).collect()
}

/// The sink likes a window, the fridge an end, and the cooker a worktop on each side.
fn assign(slots: &mut [Slot]) {
    for item in [Item::Fridge, Item::KitchenSink, Item::Cooker] {
        let score = |i: usize| {
            let slot = slots[i];
            let beside = slots[i.saturating_sub(1)..slots.len().min(i + 2)].iter();
            let crowding = beside.filter(|it| it.item != Item::Cupboards).count() as f64;
            let (wall, end) = (f64::from(slot.has_wall_above), f64::from(slot.is_at_an_end));
            let is_by_corner =
                slot.is_at_an_end && slots.iter().any(|it| it.is_blind && it.spot.at.distance(slot.spot.at) < 1.2);
            match item {
                Item::Fridge => 2.0 * end - 2.0 * f64::from(is_by_corner) + 0.1 * slot.run as f64,
                Item::KitchenSink => -2.0 * wall - 0.5 * end - crowding,
                _ => 3.0 * wall - 0.8 * end - crowding,
            }
        };
        let is_free = |&i: &usize| slots[i].item == Item::Cupboards && !slots[i].is_blind;
        let has_headroom = |&i: &usize| item != Item::Fridge || slots[i].has_wall_above && slots.len() > 2;
        let best = (0..slots.len()).filter(is_free).filter(has_headroom).max_by(|&a, &b| score(a).total_cmp(&score(b)));
        if let Some(best) = best {
            slots[best].item = item;
        }
    }
}

fn above(slot: &Slot) -> Option<Item> {
    match slot.item {
        _ if !slot.has_wall_above => None,
        Item::Fridge => None,
        Item::Cooker => Some(Item::Hood),
        _ => Some(Item::WallCupboards),
    }
}

/// The spot and the width of neighbours taken together.
fn joined(slots: &[Slot]) -> (Spot, f64) {
    let (first, width) = (slots[0], slots.len() as f64 * slots[0].width);
    (first.spot.moved((width - first.width) / 2.0, 0.0), width)
}

fn island(layout: &mut Layout, counter: Spot) {
    const ISLAND: Size = [1.7, 0.85, 0.9];
    const STOOL: Size = [0.36, 0.36, 0.66];
    let wish = counter.moved(0.0, UNIT[1] + 1.05 + ISLAND[1] / 2.0).at;
    let need = Need::island(ISLAND[1] + STOOL[1], ISLAND[2], 0.8);
    let Some(spot) = layout.open_spot(wish, counter.facing, ISLAND[0], need) else { return };
    layout.put(Item::Island, spot, ISLAND, 0.0);
    for along in [-0.55, 0.0, 0.55] {
        layout.put(Item::Stool, spot.moved(along, ISLAND[1]), STOOL, 0.6);
    }
    for along in [-0.45, 0.45] {
        layout.hang_lamp(spot.moved(along, ISLAND[1] / 2.0).at, Lighting::HOME, 700.0);
    }
}
