//! The rooms of churches and other public buildings.

mod assembly;
mod castle;
mod galleries;
mod hanging;
mod market;
mod school;
mod station;
mod worship;

use super::{decor, hours};
use crate::config::LandmarkKind;
use crate::geom::{Bounds, Point, ring};
use crate::shell::furnishing::{Fixture, Item, Layout, Need, Pastime, Size, Spot};
use crate::shell::{Enclosure, Head, RoomUse};

const PEW: [f64; 2] = [0.52, 0.9];
const ON_FLOOR_M: f64 = 0.015;

/// It says whether the room was one of its own.
pub fn arrange(layout: &mut Layout) -> bool {
    let (room, kind) = (layout.site.room, kind(layout));
    galleries::reserve_decks(layout);
    pilasters(layout);
    match room.purpose {
        RoomUse::Court => castle::court(layout),
        _ if room.enclosure == Enclosure::OpenAir => {}
        RoomUse::Gallery => galleries::gallery(layout),
        RoomUse::Nave => worship::nave(layout),
        RoomUse::Prayer => worship::prayer_hall(layout),
        RoomUse::Vestry => worship::vestry(layout),
        RoomUse::Chamber => assembly::council_chamber(layout),
        RoomUse::Library => school::library(layout),
        RoomUse::Classroom => school::classroom(layout),
        RoomUse::Assembly if kind == Some(LandmarkKind::School) => school::gymnasium(layout),
        RoomUse::Assembly if kind == Some(LandmarkKind::Castle) => castle::great_hall(layout),
        RoomUse::Assembly => assembly::public_hall(layout),
        RoomUse::Guardroom => castle::guardroom(layout),
        RoomUse::Concourse if kind == Some(LandmarkKind::Stadium) => market::under_stands(layout),
        RoomUse::Concourse => station::concourse(layout),
        RoomUse::Platform => station::platform(layout),
        RoomUse::Market => market::market(layout),
        _ if room.vaulting().is_none() => return false,
        _ if kind == Some(LandmarkKind::Castle) => castle::passage(layout),
        RoomUse::Stair => hanging::up_a_shaft(layout),
        _ => assembly::lobby(layout),
    }
    true
}

/// Between the openings of a high, plastered hall.
fn pilasters(layout: &mut Layout) {
    use LandmarkKind::*;
    const SIZE_M: [f64; 2] = [0.55, 0.12];
    const LOWEST_M: f64 = 5.5;
    const UNDER_CORNICE_M: f64 = 0.8;
    let Some(vaulting) = layout.site.room.vaulting() else { return };
    let is_plastered = match kind(layout) {
        Some(TownHall | Station) => vaulting.head != Head::Flat && layout.site.purpose() != RoomUse::Platform,
        None | Some(Church) => vaulting.head == Head::Round,
        _ => false,
    };
    if !is_plastered {
        return;
    }
    let runs = layout.wall_runs(SIZE_M[0] + 0.3, Need::hanging(SIZE_M[1], [0.01, f64::MAX]));
    for spot in runs.into_iter().flat_map(|run| run.trimmed(0.15).spots(SIZE_M[0], 2.6)) {
        let [left, right] = [-0.5, 0.5].map(|side| headroom(layout, spot.moved(side * SIZE_M[0], 0.01).at));
        if left > LOWEST_M && (left - right).abs() < 0.01 {
            layout.put(Item::Civic(Fixture::Pilaster), spot, [SIZE_M[0], SIZE_M[1], left - UNDER_CORNICE_M], 0.0);
        }
    }
}

fn kind(layout: &Layout) -> Option<LandmarkKind> {
    layout.site.interior.brief.civic.as_ref()?.design().map(|design| design.kind)
}

fn is_modern(layout: &Layout) -> bool {
    layout.site.room.vaulting().is_some_and(|vaulting| vaulting.head == Head::Flat)
}

/// The main space of a room, between its columns if it has any.
#[derive(Debug, Clone, Copy)]
struct Vessel {
    /// In the middle of its far wall, facing back to the door.
    end: Spot,
    width: f64,
    length: f64,
}

impl Vessel {
    /// A hall runs from its building's front to its back, and any other room along its length.
    fn of(layout: &Layout) -> Self {
        let site = &layout.site;
        let from_door = site.doors.first().map_or(Point::ZERO, |door| site.outline.centroid() - door.spot.at);
        let lengthwise = site.axis * site.axis.dot(from_door).signum();
        Self::along(layout, site.room.vaulting().map_or(lengthwise, |vaulting| vaulting.frame.y))
    }

    fn along(layout: &Layout, away: Point) -> Self {
        let (outline, right) = (&layout.site.outline, -away.perp());
        let bounds = Bounds::in_frame(&outline.outer, right);
        let columns = Bounds::in_frame(&outline.holes.concat(), right);
        let across = if columns.size().x > 0.3 * bounds.size().x { columns } else { bounds };
        let middle = right.rotate(bounds.centre().with_x(across.centre().x));
        let middle = if outline.contains(middle) { middle } else { outline.inner_point() };
        let reach = |way: Point| ring::ray(&outline.outer, middle, way, bounds.size().length()).unwrap_or(0.0);
        let width = (2.0 * reach(right).min(reach(-right))).min(across.size().x);
        Self { end: Spot { at: middle + away * reach(away), facing: -away }, width, length: reach(away) + reach(-away) }
    }
}

/// From the floor to the ceiling, at a point.
fn headroom(layout: &Layout, at: Point) -> f64 {
    let site = &layout.site;
    site.room.vaulting().map_or(site.height, |vaulting| vaulting.height_over(at).unwrap_or(0.0))
}

/// Stands a piece on a line from a spot, as near to that spot as it fits.
fn put_from(layout: &mut Layout, item: Item, spot: Spot, size: Size) -> Option<Spot> {
    let mut spots = (0..20).map(|step| spot.moved(0.0, 0.02 + 0.2 * f64::from(step)));
    spots.find(|&spot| layout.try_put(item, spot, size, 0.0))
}

/// A pew or a bench with people on it, if it fits.
fn put_seat(layout: &mut Layout, item: Item, spot: Spot, width: f64, chance: f64) -> bool {
    const SITTER_M: f64 = 0.7;
    let fits = layout.try_put(item, spot, [width, PEW[0], if item == Item::Bench { 0.46 } else { PEW[1] }], 0.0);
    let count = if fits { (width / SITTER_M).floor() } else { 0.0 };
    for place in (0..count as u32).map(f64::from) {
        layout.people(
            spot.moved((place - (count - 1.0) / 2.0) * SITTER_M, 0.28),
            Pastime::Sitting,
            chance,
            hours::SHOPPING,
        );
    }
    fits
}

/// Along the walls, a few metres apart.
fn seats_by_walls(layout: &mut Layout, item: Item, most: usize, chance: f64) {
    const WIDTH_M: f64 = 2.1;
    let runs = layout.wall_runs(WIDTH_M + 0.6, Need::standing(PEW[0], PEW[1], 0.7));
    for spot in runs.into_iter().flat_map(|run| run.trimmed(0.3).spots(WIDTH_M, 3.0)).take(most) {
        put_seat(layout, item, spot, WIDTH_M, chance);
    }
}

/// On bare walls, clear of the ceiling.
fn hang_along_walls(layout: &mut Layout, item: Item, bottom: f64, size: Size, gap: f64) -> Vec<Spot> {
    let runs = layout.wall_runs(size[0] + 0.5, Need::hanging(size[1], [bottom, bottom + size[2]]));
    let mut spots: Vec<Spot> = runs.into_iter().flat_map(|run| run.trimmed(0.25).spots(size[0], gap)).collect();
    spots.retain(|spot| {
        let is_clear =
            [-0.5, 0.5].iter().all(|side| headroom(layout, spot.moved(side * size[0], 0.1).at) > bottom + size[2]);
        is_clear && layout.try_hang(item, *spot, bottom, size)
    });
    spots
}

/// Some people who stand about, out of everyone's way.
fn bystanders(layout: &mut Layout, square_metres: f64) {
    const MOST: usize = 24;
    let (corner, size) = layout.site.frame(layout.site.axis);
    for number in 0..decor::share(layout, "bystanders", square_metres).min(MOST) as u64 {
        let seed = layout.seed("bystander").numbered(number);
        let spot = corner
            .moved(size.x * seed.numbered(0).unit(), size.y * seed.numbered(1).unit())
            .turned(360.0 * seed.unit());
        if layout.fits(spot, [0.7, 1.4, 1.8]) {
            layout.reserve(spot, 0.0, [0.7, 1.4, 1.8]);
            layout.people(spot.moved(0.0, 0.25), Pastime::Talking, 1.0, hours::SHOPPING);
            layout.people(spot.moved(0.0, 1.15).reversed(), Pastime::Standing, 0.6, hours::SHOPPING);
        }
    }
}

/// Down the middle of a vessel, which it keeps clear.
fn runner(layout: &mut Layout, from: Spot, [width, length]: [f64; 2]) {
    let mut lengths = (0..8).map(|step| length * (1.0 - 0.1 * f64::from(step)));
    if let Some(length) = lengths.find(|&length| length > 1.0 && layout.is_open(from, [width, length])) {
        layout.add(Item::Civic(Fixture::Runner), from, 0.0, [width, length, ON_FLOOR_M]);
    }
    layout.keep_clear(from, [width, length]);
}
