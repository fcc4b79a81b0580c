//! Bedrooms, for two or for a child.

use super::tables::{self, Company};
use super::{decor, hours, seating};
use crate::shell::RoomUse;
use crate::shell::furnishing::{Goods, Item, Layout, Lighting, Need, Run, Size, Spot};

const DOUBLES: [Size; 2] = [[1.66, 2.12, 0.95], [1.4, 2.02, 0.95]];
const SINGLE: Size = [0.96, 2.0, 0.85];
const BUNK: Size = [0.96, 2.0, 1.65];
const BEDSIDE: Size = [0.42, 0.38, 0.52];

pub fn bedroom(layout: &mut Layout) {
    let area = layout.site.area;
    let is_largest =
        layout.site.neighbours().all(|it| it.purpose != RoomUse::Bedroom || it.outline.area() < area + 0.01);
    let is_for_two = is_largest || area > 10.0 && layout.seed("guests").chance(0.35);
    let doubles = &DOUBLES[usize::from(area < 11.0)..];
    let is_double = is_for_two
        && (doubles.iter().any(|&size| double_bed(layout, size)) || is_largest && bed_along_a_wall(layout, DOUBLES[1]));
    if !is_double {
        single_bed(layout, !is_largest);
    }
    let widths: &[f64] = if is_double { &[2.0, 1.5, 1.0] } else { &[1.0] };
    widths.iter().find_map(|&width| layout.put_in_corner(Item::Wardrobe, [width, 0.58, 2.08], 0.55));
    if !is_double || area > 17.0 {
        let company = Company { chair: Item::Chair, chance: 0.2, hours: hours::EVENING };
        tables::desk(layout, Item::WritingDesk, [1.05, 0.55], company);
    }
    if !is_double {
        decor::bookcase(layout, Goods::Belongings, &[0.7]);
    }
    decor::dressed(layout, Item::Drawers, [0.95, 0.45, 0.85], if is_double { Item::Mirror } else { Item::Picture });
    if area > 28.0 {
        seating::by_a_wall(layout, (0.0, hours::EVENING));
    } else if area > 13.0 {
        seating::reading_corner(layout, (0.12, hours::EVENING));
    }
    decor::plants(layout, decor::share(layout, "plants", 22.0));
    decor::pictures(layout, decor::share(layout, "pictures", 8.0));
    layout.light_room(Lighting { lux: 100.0, ..Lighting::HOME });
}

fn bedside(bed: Spot, width: f64, side: f64) -> Spot {
    bed.moved(side * (width + BEDSIDE[0] + 0.06) / 2.0, 0.02)
}

/// It is best with a blank wall at its head, and room on both sides.
fn double_bed(layout: &mut Layout, size: Size) -> bool {
    let [width, length, height] = size;
    let runs = layout.wall_runs(width, Need::standing(length, height, 0.35));
    let spots = runs.iter().flat_map(|run| {
        let spaced = (width + 1.1).min(run.length);
        [
            (run.middle(), 0.3),
            (run.end(0, spaced), 0.0),
            (run.end(1, spaced), 0.0),
            (run.end(0, width), 0.0),
            (run.end(1, width), 0.0),
        ]
    });
    let score = |(spot, bonus): (Spot, f64)| {
        let tables = [-1.0, 1.0].into_iter().filter(|&side| layout.fits(bedside(spot, width, side), BEDSIDE)).count();
        let score = tables as f64 + 0.9 * f64::from(layout.is_blank(spot, width)) + bonus;
        (score + 0.1 * spot.at.distance(layout.furnishing().hub).min(4.0), spot)
    };
    let Some((_, bed)) = spots.map(score).max_by(|a, b| a.0.total_cmp(&b.0)) else { return false };
    if layout.seed("rug").chance(0.7) {
        decor::rug(layout, bed.moved(0.0, 0.78 * length), [width + 1.0, 1.7]);
    }
    layout.put(Item::Bed, bed, size, 0.0);
    if layout.site.area > 16.0 {
        layout.try_put(Item::Bench, bed.moved(0.0, length + 0.04), [0.75 * width, 0.38, 0.44], 0.6);
    }
    layout.keep_clear(bed.moved(0.0, 0.45), [width + 0.9, length]);
    for side in [-1.0, 1.0] {
        bedside_table(layout, bedside(bed, width, side));
    }
    decor::picture_over(layout, bed, width);
    true
}

fn bedside_table(layout: &mut Layout, spot: Spot) -> bool {
    let fits = layout.try_put(Item::Drawers, spot, BEDSIDE, 0.0);
    if fits {
        layout.table_lamp(spot.moved(0.0, BEDSIDE[1] / 2.0), BEDSIDE[2]);
    }
    fits
}

/// For a narrow room: its side is against the wall.
fn bed_along_a_wall(layout: &mut Layout, size: Size) -> bool {
    let [width, length, height] = size;
    let score = |run: &Run| f64::from(run.is_cornered.contains(&true));
    let Some(run) = layout.best_run(length, Need::standing(width, height, 0.55), score) else { return false };
    let end = usize::from(run.is_cornered[1]);
    layout.put(Item::Bed, run.end(end, 0.0).moved(0.0, width / 2.0).turned([-90.0, 90.0][end]), size, 0.0);
    layout.keep_clear(run.end(end, length), [length, width + 0.55]);
    decor::picture_over(layout, run.end(end, length), length);
    true
}

/// In a corner.
fn single_bed(layout: &mut Layout, is_a_childs: bool) {
    let has_bunks = is_a_childs && layout.seed("bunks").chance(0.25);
    let bunks = has_bunks && layout.put_in_corner(Item::BunkBed, BUNK, 0.65).is_some();
    if !bunks
        && let Some(bed) = [0.65, 0.0].into_iter().find_map(|access| layout.put_in_corner(Item::Bed, SINGLE, access))
    {
        [-1.0, 1.0].into_iter().any(|side| bedside_table(layout, bedside(bed, SINGLE[0], side)));
        layout.keep_clear(bed.moved(0.0, 0.6), [SINGLE[0] + 1.0, 1.0]);
        decor::picture_over(layout, bed, SINGLE[0]);
    }
    if !bunks && !layout.has(Item::Bed) {
        bed_along_a_wall(layout, SINGLE);
    }
    let (middle, facing) = (layout.site.outline.centroid(), layout.site.axis.perp());
    if let Some(spot) = layout.open_spot(middle, facing, 0.9, Need::island(0.7, 0.3, 0.2)) {
        decor::rug(layout, spot.moved(0.0, 0.35), [1.5, 1.1]);
        if is_a_childs && layout.seed("toys").chance(0.7) {
            layout.put(Item::Toys, spot, [0.9, 0.7, 0.3], 0.0);
        }
    }
}
