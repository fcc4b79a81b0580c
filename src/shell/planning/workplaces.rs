//! Offices and sheds: large rooms, with small ones in their corners and against their cores.

use super::cores::Core;
use super::division::{UNFIT, cheapest, divided, shape_cost};
use super::perimeter::Perimeter;
use super::sketch::Sketch;
use super::space::{Borders, Space, joined, without};
use crate::geom::{Bounds, Point, Polygon, ring};
use crate::noise::Random;
use crate::shell::RoomUse;

const LARGEST_OPEN_PLAN_M2: f64 = 420.0;
/// There is room to walk round what stands against a core.
const AISLE_M: f64 = 2.2;

/// A small room that a large one has.
#[derive(Clone, Copy)]
struct Annex {
    purpose: RoomUse,
    area: f64,
    needs_daylight: bool,
}

const fn annex(purpose: RoomUse, area: f64, needs_daylight: bool) -> Annex {
    Annex { purpose, area, needs_daylight }
}

const TOILET: Annex = annex(RoomUse::Toilet, 9.0, false);

/// Squares each core off with a store behind its lifts, and puts toilets across its landing. Returns what is left.
pub fn service_rooms(mut areas: Vec<Polygon>, cores: &[&Core], unit: u32, sketch: &mut Sketch) -> Vec<Polygon> {
    const TOILETS_DEEP_M: f64 = 3.4;
    for core in cores {
        let (Bounds { min, max }, extent, frame) = (core.landing, core.stair.extent, core.stair.frame);
        let behind_lifts = core.shafts.first().map_or(extent.y, |shaft| shaft[0].distance(shaft[1]));
        let store = Bounds { min: Point::new(extent.x, behind_lifts), max: Point::new(max.x, extent.y) };
        let toilet =
            |from: f64, to: f64| Bounds { min: Point::new(from, min.y - TOILETS_DEEP_M), max: Point::new(to, min.y) };
        let middle = min.x.midpoint(max.x);
        let toilets =
            if middle > 1.8 { vec![toilet(min.x, middle), toilet(middle, max.x)] } else { vec![toilet(min.x, max.x)] };
        let whole = toilet(min.x, max.x).grown(AISLE_M);
        let around = frame.rectangle(Bounds { max: whole.max.with_y(min.y - 0.1), ..whole });
        let has_room = |outline: &[Point]| {
            let rim = crate::geom::line::densify(&ring::closed(outline), 1.0);
            areas.iter().any(|area| rim.iter().all(|&point| area.contains(point)))
        };
        let mut rooms: Vec<(Polygon, RoomUse)> = Vec::new();
        if has_room(&around) {
            rooms.extend(toilets.into_iter().map(|it| (frame.rectangle(it).into(), RoomUse::Toilet)));
        }
        let beyond_store = Bounds { min: store.min + 0.1, max: store.max + AISLE_M / 2.0 };
        if store.size().min_element() > 1.4 && has_room(&frame.rectangle(beyond_store)) {
            rooms.push((frame.rectangle(store).into(), RoomUse::Store));
        }
        areas = without(&areas, rooms.iter().map(|room| &room.0));
        for (outline, purpose) in rooms {
            sketch.add(outline, purpose, (purpose == RoomUse::Store).then_some(unit));
        }
    }
    areas
}

pub fn offices(spaces: Vec<Space>, borders: &Borders, unit: u32, random: &mut Random, sketch: &mut Sketch) {
    const FLOOR_PER_ANNEX_M2: f64 = 60.0;
    let has_toilet = sketch.allotments.iter().any(|it| it.purpose == RoomUse::Toilet);
    let mut wanted: Vec<Annex> = vec![annex(RoomUse::Canteen, 26.0, true), annex(RoomUse::Meeting, 28.0, true)];
    wanted.extend((!has_toilet).then_some(TOILET));
    for mut space in divided(spaces, borders, open_plan_cost) {
        let own = borders.around(&space.outline);
        for _ in 0..(space.area / FLOOR_PER_ANNEX_M2 + 0.5) as usize {
            let (meeting, office) = (annex(RoomUse::Meeting, 22.0, true), annex(RoomUse::Office, 15.0, true));
            let room = wanted.pop().unwrap_or_else(|| random.pick(&[meeting, office, office]));
            space = cut_off(space, room, &own, None, unit, sketch);
        }
        let purpose = if space.is_lit() || space.area > 30.0 { RoomUse::Office } else { RoomUse::Store };
        add_large_room(space, purpose, unit, sketch);
    }
}

fn open_plan_cost(space: &Space) -> f64 {
    if space.area < 60.0 || space.width < 4.0 {
        return UNFIT;
    }
    let darkness = if space.is_lit() { 0.0 } else { 3.0 };
    let rooms = space.area / LARGEST_OPEN_PLAN_M2;
    8.0 * (rooms - 1.0).max(0.0) * rooms.sqrt() + darkness + 0.3 * space.reflex_corners as f64
}

pub fn shed(spaces: Vec<Space>, borders: &Borders, purpose: RoomUse, unit: u32, sketch: &mut Sketch) {
    const ANNEXES: [(f64, Annex); 4] = [
        (90.0, annex(RoomUse::Office, 20.0, true)),
        (120.0, TOILET),
        (400.0, annex(RoomUse::Canteen, 24.0, true)),
        (600.0, annex(RoomUse::Store, 30.0, false)),
    ];
    let door = borders.apertures.iter().find(|it| it.is_entrance()).map(|door| door.middle());
    for mut space in spaces {
        let (own, area) = (borders.around(&space.outline), space.area);
        for (_, room) in ANNEXES.into_iter().filter(|&(least, _)| area > least) {
            space = cut_off(space, room, &own, door, unit, sketch);
        }
        let purpose = if space.area < 25.0 { RoomUse::Store } else { purpose };
        add_large_room(space, purpose, unit, sketch);
    }
}

/// Where it goes all round a core, it needs no partition.
fn add_large_room(space: Space, purpose: RoomUse, unit: u32, sketch: &mut Sketch) {
    joined([&space.outline.into()]).into_iter().for_each(|outline| sketch.add(outline, purpose, Some(unit)));
}

/// Takes a room from a corner or an end of a space, as `near` a point as may be. Returns the rest.
fn cut_off(space: Space, room: Annex, borders: &Borders, near: Option<Point>, unit: u32, sketch: &mut Sketch) -> Space {
    let (perimeter, side) = (Perimeter::of(&space.outline, borders), room.area.sqrt());
    let cost = |piece: &Space, rest: &Space| {
        let is_fit = (0.6 * room.area..1.7 * room.area).contains(&piece.area)
            && rest.area > 1.5 * piece.area
            && rest.access >= space.access.min(1.5)
            && (piece.is_lit() || !room.needs_daylight);
        if !is_fit || borders.around(&piece.outline).apertures.iter().any(|it| it.is_entrance()) {
            return UNFIT;
        }
        let windows = if room.needs_daylight { 0.0 } else { 0.5 * piece.windows as f64 };
        let across_the_room = if piece.access > 0.0 { 1.5 } else { 0.0 };
        let distance = across_the_room + near.map_or(0.0, |near| 0.05 * near.distance(piece.outline[0]));
        2.0 * shape_cost(piece)
            + 0.9 * rest.reflex_corners as f64
            + (piece.area / room.area - 1.0).abs()
            + windows
            + distance
    };
    let mut cuts = perimeter.corner_cuts(0.5 * side..=1.7 * side, &[0.8 * side, 1.2 * side]);
    cuts.extend(perimeter.chords(2.0).into_iter().filter(|cut| cut.length() < 2.0 * side));
    let Some((cut, _)) = cheapest(&perimeter, cuts, |[a, b]| cost(a, b).min(cost(b, a))) else { return space };
    let [a, b] = perimeter.divide(&cut);
    let (piece, rest) = if a.area < b.area { (a, b) } else { (b, a) };
    sketch.add_space(piece, room.purpose, unit);
    rest
}
