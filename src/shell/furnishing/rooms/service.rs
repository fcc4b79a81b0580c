//! Counters, those who serve at them, and their customers.

use super::{decor, hours};
use crate::shell::DoorwayKind;
use crate::shell::furnishing::{Goods, Item, Layout, Need, Pastime, Run, Size, Spot};

pub const WALL_SHELVES: Size = [1.0, 0.38, 2.1];
pub const AISLE_M: f64 = 1.15;
const COUNTER: Size = [1.5, 0.65, 1.0];
/// Between a counter and what is behind it.
const STAFF_M: f64 = 0.7;

pub fn clear_entrance(layout: &mut Layout) {
    for door in layout.site.doors.clone().into_iter().filter(|door| door.kind == DoorwayKind::Shop) {
        layout.keep_clear(door.spot, [door.width + 0.3, 1.7]);
    }
}

/// A row of counters, with someone behind it and shelves on the wall. It gives the front of the first.
pub fn counter(layout: &mut Layout, items: &[Item], goods: Option<Goods>, when: [f64; 2]) -> Option<Spot> {
    let is_grand = items == [Item::Reception] && layout.site.area > 40.0;
    let (width, shelved) = (if is_grand { 2.0 * COUNTER[0] } else { COUNTER[0] }, STAFF_M + WALL_SHELVES[1]);
    // From the most that is wished for to the least that will do: how many, how wide, and how far from the wall.
    let rows =
        (1..=items.len()).rev().map(|count| (count, width, if goods.is_some() { shelved } else { STAFF_M + 0.2 }));
    let mut plans = rows.chain([(1, COUNTER[0], STAFF_M), (1, 1.0, STAFF_M)]);
    let (wall, (count, width, behind)) = plans.find_map(|plan| Some((counter_spot(layout, plan)?, plan)))?;
    let length = count as f64 * width;
    let spots = (0..count).map(|i| wall.moved((i as f64 + 0.5) * width - length / 2.0, 0.0));
    for (&item, spot) in items.iter().zip(spots.clone()) {
        layout.put(item, spot.moved(0.0, behind), [width, COUNTER[1], COUNTER[2]], 0.0);
        if layout.site.outline.edge_distance(spot.at) < 0.01 {
            match goods {
                Some(goods) if behind >= shelved => {
                    _ = layout.try_put(Item::Shelves(goods), spot, [width, WALL_SHELVES[1], WALL_SHELVES[2]], 0.0)
                }
                _ => decor::picture_over(layout, spot, width),
            }
        }
    }
    layout.keep_clear(wall, [length + 2.0 * STAFF_M, behind + COUNTER[1]]);
    let first = spots.clone().next()?;
    layout.people(first.moved(0.0, behind - 0.32), Pastime::Standing, 1.0, when);
    Some(first.moved(0.0, behind + COUNTER[1]))
}

/// On a wall, a few steps from the door. The smallest counter may stand in the open.
fn counter_spot(layout: &Layout, (count, width, behind): (usize, f64, f64)) -> Option<Spot> {
    let (hub, length) = (layout.furnishing().hub, count as f64 * width);
    let (need, least) = (Need::standing(behind + COUNTER[1], 0.95, 0.7), length + 0.6);
    let score = |run: &Run| {
        let spot = run.nearest(hub, least);
        4.0 * f64::from(layout.is_blank(spot, width)) - (spot.at.distance(hub) - 5.0).abs()
    };
    match layout.best_run(least, need, score) {
        Some(run) if run.length > length + 3.0 => Some(run.nearest(hub, length + 3.0)),
        Some(run) => Some(
            run.end(usize::from(run.end(1, length).at.distance(hub) > run.end(0, length).at.distance(hub)), length),
        ),
        None if width >= COUNTER[0] => None,
        None => {
            let (axis, middle) = (layout.site.axis, layout.site.outline.centroid());
            [axis, -axis, axis.perp(), -axis.perp()]
                .into_iter()
                .find_map(|facing| layout.open_spot(middle, facing, length, need))
        }
    }
}

/// Someone may stand there, if it is off the ways.
pub fn customer(layout: &mut Layout, spot: Spot, pastime: Pastime, when: [f64; 2]) {
    if layout.is_open(spot.moved(0.0, -0.2), [0.5, 0.4]) && !layout.is_on_a_way(spot.at) {
        layout.people(spot, pastime, 0.4, when);
        layout.keep_clear(spot.moved(0.0, -0.25), [0.6, 0.5]);
    }
}

pub fn serve(layout: &mut Layout, items: &[Item], goods: Option<Goods>) {
    if let Some(front) = counter(layout, items, goods, hours::WAKING) {
        customer(layout, front.moved(0.2, 0.4).reversed(), Pastime::Talking, hours::SHOPPING);
        layout.keep_clear(front.moved(0.75 * (items.len() - 1) as f64, 0.0), [1.5 * items.len() as f64, AISLE_M]);
    }
}
