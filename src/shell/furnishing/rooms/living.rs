//! Living rooms, dining rooms and studies.

use super::seating::{self, COFFEE_TABLE, LEG_ROOM_M, SOFA_DEPTH_M, SOFA_HEIGHT_M, Sitters};
use super::tables::{self, Company};
use super::{decor, hours, kitchen};
use crate::geom::ring;
use crate::shell::furnishing::{Goods, Item, Layout, Lighting, Need, Run, Size, Spot};
use crate::shell::{Occupancy, RoomUse};

const FIREPLACE: Size = [1.4, 0.4, 1.15];
const MEDIA_UNIT: Size = [1.4, 0.4, 0.48];
/// From the wall with the television to the back of the sofa.
const VIEWING_M: [f64; 2] = [2.3, 4.6];
const DINING_TABLES: [[f64; 2]; 4] = [[2.4, 1.0], [1.8, 0.9], [1.3, 0.8], [0.8, 0.8]];
pub const FAMILY: Company = Company { chair: Item::Chair, chance: 0.25, hours: hours::SUPPER };

/// A sofa, and the place on a wall that it faces.
#[derive(Debug, Clone, Copy)]
struct Outlook {
    focus: Spot,
    sofa: Spot,
    width: f64,
    score: f64,
}

pub fn living_room(layout: &mut Layout) {
    let has = |purpose: RoomUse| layout.site.neighbours().any(|room| room.purpose == purpose);
    let needs_kitchen = layout.site.interior.brief.occupancy == Occupancy::Apartments && !has(RoomUse::Kitchen);
    let needs_table = layout.site.area > 19.0 && !has(RoomUse::Dining);
    if needs_kitchen {
        kitchen::fit_units(layout, if layout.site.area > 30.0 { 2 } else { 1 });
    }
    let is_out_by_day = layout.site.unit_seed.named("out by day").chance(0.75);
    let sitters = (0.4, if is_out_by_day { hours::EVENING } else { hours::WAKING });
    let outlook = best_outlook(layout, needs_table);
    match outlook {
        Some(outlook) => face(layout, outlook, sitters),
        None if seating::by_a_wall(layout, sitters) => television_by_a_wall(layout),
        None => seating::reading_corner(layout, sitters),
    }
    let middle = layout.site.outline.centroid();
    let far_end = outlook.map_or(middle, |it| middle + (middle - it.sofa.at.midpoint(it.focus.at)));
    if needs_table {
        tables::dining(layout, far_end, &DINING_TABLES[1..], FAMILY);
    }
    if layout.site.area > 45.0 {
        seating::lounge_near(layout, far_end, (0.0, hours::EVENING));
    }
    if layout.site.area > 20.0 && layout.seed("piano").chance(0.15) {
        piano(layout);
    }
    for _ in 0..decor::share(layout, "bookcases", 16.0).clamp(1, 3) {
        decor::bookcase(layout, Goods::Belongings, &[1.6, 0.8]);
    }
    decor::dressed(layout, Item::Sideboard, [1.5, 0.42, 0.78], Item::Picture);
    if layout.site.area > 26.0 {
        seating::reading_corner(layout, (0.0, hours::EVENING));
    }
    finish(layout, 11.0);
}

/// With a plant for so many square metres, some pictures and the lamps.
fn finish(layout: &mut Layout, plant_m2: f64) {
    decor::plants(layout, decor::share(layout, "plants", plant_m2));
    decor::pictures(layout, decor::share(layout, "pictures", 9.0) + 1);
    let grand = layout.site.height > 2.9 && layout.site.unit_seed.named("chandeliers").chance(0.35);
    layout.light_room(Lighting { item: if grand { Item::Chandelier } else { Item::Pendant }, ..Lighting::HOME });
}

/// `keeps_to_an_end` leaves the rest of the room for a table.
fn best_outlook(layout: &Layout, keeps_to_an_end: bool) -> Option<Outlook> {
    let mut best: Option<Outlook> = None;
    for run in layout.wall_runs(MEDIA_UNIT[0], Need::standing(MEDIA_UNIT[1], 1.4, 0.5)) {
        let ends = [run.end(0, 3.2), run.end(1, 3.2)];
        for focus in std::iter::once(run.middle()).chain(ends.into_iter().filter(|_| run.length > 4.2)) {
            let Some(mut outlook) = outlook_from(layout, run, focus) else { continue };
            let off_centre = outlook.sofa.at.midpoint(outlook.focus.at).distance(layout.site.outline.centroid());
            outlook.score += off_centre.min(2.0) * if keeps_to_an_end { 0.5 } else { -0.2 };
            best = best.filter(|best| best.score >= outlook.score).or(Some(outlook));
        }
    }
    best
}

/// The sofa stands against the opposite wall if that is near enough, and else in the open.
fn outlook_from(layout: &Layout, run: Run, focus: Spot) -> Option<Outlook> {
    const SEARCH_M: f64 = 4.0;
    let to_wall = ring::ray(&layout.site.outline.outer, focus.moved(0.0, 0.1).at, focus.facing, VIEWING_M[1]);
    let across = to_wall.map_or(f64::INFINITY, |distance| distance + 0.1);
    let distances = [across - 0.03, across - 0.15, (across - 0.85).min(3.6), (across - 1.3).min(3.0)];
    distances.into_iter().filter(|it| (VIEWING_M[0]..VIEWING_M[1]).contains(it)).find_map(|distance| {
        let opposite = focus.moved(0.0, distance).reversed();
        let need = Need::standing(SOFA_DEPTH_M, SOFA_HEIGHT_M, 0.5);
        let runs = layout.runs_from(opposite.moved(-SEARCH_M / 2.0, 0.0), SEARCH_M, 1.6, need);
        let seat = runs.into_iter().max_by(|a, b| a.length.total_cmp(&b.length))?;
        let width = (seat.length - 0.05).clamp(1.6, 2.25);
        let sofa = seat.nearest(opposite.at, (width + 1.1).min(seat.length));
        let focus = run.nearest(sofa.at, MEDIA_UNIT[0]);
        let has_table = distance > 2.75 && layout.fits(sofa.moved(0.0, SOFA_DEPTH_M + LEG_ROOM_M), COFFEE_TABLE);
        let askew = focus.offset_of(sofa.at).x.abs();
        let score = 0.5 * seat.length + f64::from(has_table) + 0.5 * f64::from(across - distance < 0.2) - 1.2 * askew;
        Some(Outlook { focus, sofa, width, score })
    })
}

fn face(layout: &mut Layout, outlook: Outlook, sitters: Sitters) {
    let Outlook { focus, sofa, width, .. } = outlook;
    let share_with_fires = if layout.site.interior.brief.occupancy == Occupancy::House { 0.5 } else { 0.15 };
    let breast = [FIREPLACE[0], FIREPLACE[1], layout.site.height];
    if layout.seed("fireplace").chance(share_with_fires) && layout.try_put(Item::Fireplace, focus, breast, 0.0) {
        let above = layout.seed("overmantel").pick(&[Item::Mirror, Item::Picture, Item::Picture]);
        layout.add(above, focus.moved(0.0, 0.3), FIREPLACE[2] + 0.25, [0.85, 0.035, 0.7]);
        layout.light(focus.moved(0.0, 0.5).at.extend(0.35), 200.0, 1900.0);
        for side in [-1.0, 1.0] {
            let alcove = focus.moved(side * (FIREPLACE[0] + 0.8) / 2.0, 0.0);
            layout.try_put(Item::Shelves(Goods::Belongings), alcove, [0.8, 0.3, 2.1], 0.0);
        }
    } else {
        layout.put(Item::Sideboard, focus, MEDIA_UNIT, 0.0);
        television(layout, focus);
    }
    seating::group(layout, sofa, width, sitters);
    layout.keep_clear(focus, [1.6, focus.offset_of(sofa.at).y]);
    let wall = sofa.moved(0.0, -layout.site.outline.edge_distance(sofa.at));
    if wall.at.distance(sofa.at) < 0.04 {
        decor::picture_over(layout, wall, width);
    }
}

fn television(layout: &mut Layout, unit: Spot) {
    let width = layout.seed("television").pick(&[0.95, 1.1, 1.25]);
    layout.add(Item::Television, unit.moved(0.0, 0.1), MEDIA_UNIT[2], [width, 0.2, 0.57 * width + 0.07]);
    layout.reserve(unit, MEDIA_UNIT[2], [width, 0.3, 0.8]);
}

fn television_by_a_wall(layout: &mut Layout) {
    if let Some(run) = layout.best_run(MEDIA_UNIT[0], Need::standing(MEDIA_UNIT[1], 1.4, 0.6), |run| run.length) {
        layout.put(Item::Sideboard, run.middle(), MEDIA_UNIT, 0.6);
        television(layout, run.middle());
    }
}

pub fn piano(layout: &mut Layout) {
    if let Some(spot) = layout.put_by_wall(Item::Piano, [1.48, 0.6, 1.2], 0.0) {
        layout.try_put(Item::Bench, spot.moved(0.0, 0.7), [0.7, 0.34, 0.48], 0.0);
        layout.keep_clear(spot, [1.48, 1.4]);
    }
}

pub fn dining_room(layout: &mut Layout) {
    tables::dining(layout, layout.site.outline.centroid(), &DINING_TABLES, FAMILY);
    decor::dressed(
        layout,
        Item::Sideboard,
        [1.6, 0.45, 0.85],
        layout.seed("above").pick(&[Item::Mirror, Item::Picture]),
    );
    decor::bookcase(layout, Goods::Crockery, &[1.0]);
    if layout.site.area > 22.0 {
        seating::reading_corner(layout, (0.0, hours::EVENING));
    }
    finish(layout, 14.0);
}

pub fn study(layout: &mut Layout) {
    let middle = Spot { at: layout.site.outline.centroid(), facing: layout.site.axis.perp() };
    decor::rug(layout, middle, [2.2, 1.6]);
    let chair = layout.seed("chair").pick(&[Item::Chair, Item::OfficeChair]);
    tables::desk(layout, Item::WritingDesk, [1.35, 0.65], Company { chair, chance: 0.35, hours: hours::SHOPPING });
    decor::bookcase(layout, Goods::Books, &[2.4, 1.6, 0.8]);
    if layout.site.area < 16.0 || !seating::by_a_wall(layout, (0.0, hours::EVENING)) {
        seating::reading_corner(layout, (0.1, hours::EVENING));
    }
    for _ in 0..decor::share(layout, "bookcases", 10.0).min(4) {
        decor::bookcase(layout, Goods::Belongings, &[1.6, 0.8]);
    }
    finish(layout, 12.0);
}
