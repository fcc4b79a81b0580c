//! An apartment, or one floor of a house: a few halls are tried, each with rooms round it, and the best plan is kept.

use super::corridors::{Corridors, Service};
use super::division::{UNFIT, cheapest, halves, shape_cost, spaces};
use super::household::{Programme, assign};
use super::perimeter::Perimeter;
use super::sketch::Sketch;
use super::space::{Aperture, Borders, DOOR_WALL_M, Segment, Space, overlap};
use super::walls::has_narrows;
use crate::geom::{Point, Polygon, line, ring};
use crate::noise::Random;
use crate::shell::{OpeningKind, RoomUse};

/// Each hall's width, and how far short of a window it may stop.
const HALLS_M: [(f64, f64); 5] = [(1.2, 0.25), (1.2, 3.0), (1.65, 0.3), (1.2, 1.4), (1.6, 40.0)];
const DEEPEST_ROOM_M: f64 = 7.5;
const BATHROOM_M2: std::ops::Range<f64> = 3.0..8.0;

struct Attempt {
    halls: Vec<Polygon>,
    rooms: Vec<(Space, RoomUse)>,
    cost: f64,
}

pub struct Home<'a> {
    pub programme: Programme,
    /// The windows and doors round it, and the landing that its rooms may open on, if it has its own stair.
    pub borders: &'a Borders,
    pub unit: u32,
}

impl Home<'_> {
    /// The halls run from its landing and its street door.
    pub fn in_a_house(&self, areas: &[Polygon], random: &mut Random, sketch: &mut Sketch) {
        let doors = || self.borders.apertures.iter().filter(|it| it.kind == OpeningKind::StreetDoor);
        let attempt = |(width, slack): (f64, f64)| {
            let (mut halls, mut rest) = (Vec::new(), Vec::new());
            for area in areas {
                let mut corridors = Corridors::new(area, &self.borders.apertures, service(width, slack));
                corridors.start_from(&self.borders.access);
                for door in doors() {
                    let (at, inward, width) = (door.middle(), door.inward(), entrance_width(door).max(width));
                    if self.borders.access.is_empty() {
                        corridors.start_at(at, inward, width, 2.4);
                    } else {
                        corridors.join(at, inward, width, &self.borders.access);
                    }
                }
                corridors.serve_windows();
                let built = corridors.build();
                halls.extend(built.0);
                rest.extend(built.1);
            }
            (halls, rest)
        };
        self.keep_the_best(halls_to_try(random).map(attempt), random, sketch);
    }

    /// Its hall runs from where it meets the common landing or corridor.
    pub fn as_an_apartment(&self, space: &Space, common: &[Segment], random: &mut Random, sketch: &mut Sketch) {
        const SHORTEST_HALL_M: f64 = 2.0;
        let area = Polygon::from(space.outline.clone());
        let attempt = |(width, slack): (f64, f64)| {
            let mut corridors = Corridors::new(&area, &self.borders.apertures, service(width, slack));
            if let Some((door, inward)) = entrance(&space.outline, common, width) {
                corridors.start_at(door, inward, width, if slack > DEEPEST_ROOM_M { SHORTEST_HALL_M } else { width });
                corridors.serve_windows();
            }
            corridors.build()
        };
        self.keep_the_best(halls_to_try(random).map(attempt), random, sketch);
    }

    fn keep_the_best(
        &self,
        layouts: impl Iterator<Item = (Vec<Polygon>, Vec<Polygon>)>,
        random: &mut Random,
        sketch: &mut Sketch,
    ) {
        const GOOD_ENOUGH_PER_ROOM: f64 = 0.9;
        let (living_share, mut best) = (random.between(0.3, 0.42), None::<Attempt>);
        let mut tried: Vec<Vec<Polygon>> = Vec::new();
        for (halls, rest) in layouts {
            if tried.contains(&halls) {
                continue;
            }
            tried.push(halls.clone());
            let limit = best.as_ref().map_or(f64::MAX, |best| best.cost);
            let Some(mut attempt) = self.attempt(halls, &rest, living_share, limit) else { continue };
            attempt.cost += 0.5 * random.unit();
            let is_good = attempt.cost < GOOD_ENOUGH_PER_ROOM * attempt.rooms.len() as f64;
            if best.as_ref().is_none_or(|best| attempt.cost < best.cost) {
                best = Some(attempt);
            }
            if is_good {
                break;
            }
        }
        let Some(Attempt { halls, rooms, .. }) = best else { return };
        halls.into_iter().for_each(|hall| sketch.add(hall, RoomUse::Hall, Some(self.unit)));
        rooms.into_iter().for_each(|(space, purpose)| sketch.add_space(space, purpose, self.unit));
    }

    /// None as soon as it is plain that it will cost more than `limit`.
    fn attempt(&self, halls: Vec<Polygon>, rest: &[Polygon], living_share: f64, limit: f64) -> Option<Attempt> {
        const BROKEN_WINDOW: f64 = 10.0;
        const NARROWS: f64 = 3.0;
        const PER_M2_OF_HALL: f64 = 0.24;
        let borders = self.borders.clone().with_access(&halls);
        let mut pending = spaces(rest, &borders);
        let broken: usize = pending.iter().map(|it| Perimeter::of(&it.outline, &borders).broken_apertures()).sum();
        let hall_cost: f64 =
            halls.iter().map(|hall| PER_M2_OF_HALL * hall.area() + 0.08 * (hall.outer.len() as f64 - 4.0)).sum();
        let narrows = rest.iter().filter(|area| has_narrows(area)).count();
        let settled = hall_cost + BROKEN_WINDOW * broken as f64 + NARROWS * narrows as f64;
        if settled > limit {
            return None;
        }
        let area: f64 = pending.iter().map(|it| it.area).sum();
        let mut living_area = if self.programme.living { (living_share * area).clamp(24.0, 40.0) } else { 0.0 };
        let mut rooms: Vec<Space> = Vec::new();
        while let Some(space) = take_largest(&mut pending) {
            let is_living_room =
                space.is_lit() && space.has_access() && space.area < living_area && space.reflex_corners < 2;
            let pieces = if is_living_room { None } else { halves(&space, &borders, room_cost) };
            if is_living_room {
                living_area = 0.0;
            }
            match pieces {
                Some(pieces) => pending.extend(pieces),
                None => rooms.push(space),
            }
        }
        if settled + 0.7 * rooms.iter().map(quality_cost).sum::<f64>() > limit {
            return None;
        }
        for _ in rooms.iter().filter(|room| is_bathroom_sized(room)).count()..self.programme.small_rooms(&rooms) {
            cut_out_a_bathroom(&mut rooms, &borders);
        }
        let (purposes, misfit) = assign(&rooms, self.programme);
        let cost = settled + misfit + rooms.iter().map(quality_cost).sum::<f64>();
        Some(Attempt { halls, rooms: rooms.into_iter().zip(purposes).collect(), cost })
    }
}

fn halls_to_try(random: &mut Random) -> impl Iterator<Item = (f64, f64)> + use<> {
    let wider = random.between(0.0, 0.25);
    HALLS_M.into_iter().map(move |(width, slack)| (width + wider, slack))
}

fn service(width: f64, slack: f64) -> Service {
    Service { width, least_depth: 2.6, most_depth: DEEPEST_ROOM_M, slack }
}

pub fn entrance_width(door: &Aperture) -> f64 {
    door.width() + 0.5
}

/// The place on the common corridor that is nearest the apartment's middle, and the way in from there.
fn entrance(outline: &[Point], common: &[Segment], width: f64) -> Option<(Point, Point)> {
    let (middle, mut places) = (ring::centroid(outline), Vec::new());
    for edge @ (a, b) in ring::edges(outline) {
        let along = (b - a).normalize();
        for [from, to] in
            common.iter().filter_map(|&it| overlap(edge, it)).filter(|[from, to]| to - from >= DOOR_WALL_M)
        {
            let margin = (width / 2.0).min((to - from) / 2.0 - 0.001);
            let door = line::closest_on_segment(a + along * (from + margin), a + along * (to - margin), middle);
            places.push((door, along.perp()));
        }
    }
    places.into_iter().min_by(|a, b| a.0.distance(middle).total_cmp(&b.0.distance(middle)))
}

fn take_largest(spaces: &mut Vec<Space>) -> Option<Space> {
    let largest = (0..spaces.len()).max_by(|&a, &b| spaces[a].area.total_cmp(&spaces[b].area))?;
    Some(spaces.swap_remove(largest))
}

/// What is wrong with a space as a room, whatever its size.
fn quality_cost(space: &Space) -> f64 {
    const LARGEST_DARK_M2: f64 = 7.5;
    const NARROWEST_LIT_M: f64 = 2.45;
    let darkness = if space.is_lit() { 0.0 } else { 0.3 * (space.area - LARGEST_DARK_M2).max(0.0) };
    let narrowness = if space.area > LARGEST_DARK_M2 { 2.0 * (NARROWEST_LIT_M - space.width).max(0.0) } else { 0.0 };
    let seclusion = if space.has_access() { 0.0 } else { 2.2 };
    shape_cost(space) + darkness + narrowness + seclusion
}

fn room_cost(space: &Space) -> f64 {
    const USUAL_M2: f64 = 13.0;
    const SMALLEST_M2: f64 = 2.4;
    const NARROWEST_M: f64 = 1.3;
    if space.area < SMALLEST_M2 || space.width < NARROWEST_M {
        return UNFIT;
    }
    let excess = (space.area - USUAL_M2).max(0.0) / 9.0;
    let wasted_window = if space.is_lit() { 0.3 * (8.5 - space.area).max(0.0) } else { 0.0 };
    quality_cost(space) + excess * excess.sqrt() + wasted_window
}

fn is_bathroom_sized(space: &Space) -> bool {
    BATHROOM_M2.contains(&space.area) && space.width > 1.4
}

/// From whichever room loses least by it.
fn cut_out_a_bathroom(rooms: &mut Vec<Space>, borders: &Borders) {
    const SIDES_M: [f64; 3] = [1.65, 2.0, 2.5];
    const SMALLEST_LEFT_M2: f64 = 9.0;
    let cost = |whole: &Space, bathroom: &Space, rest: &Space| {
        if !is_bathroom_sized(bathroom) || rest.area < SMALLEST_LEFT_M2 || whole.is_lit() && !rest.is_lit() {
            return UNFIT;
        }
        let cramping = 0.25 * (5.0 - bathroom.area).abs() + 16.0 / rest.area;
        quality_cost(bathroom) + quality_cost(rest) - quality_cost(whole) + cramping + 0.5 * bathroom.windows as f64
    };
    let options = rooms
        .iter()
        .enumerate()
        .filter(|(_, room)| room.has_access() && room.area > SMALLEST_LEFT_M2 + BATHROOM_M2.start);
    let options = options.filter_map(|(number, room)| {
        let perimeter = Perimeter::of(&room.outline, borders);
        let mut cuts = perimeter.corner_cuts(1.5..=3.4, &SIDES_M);
        cuts.retain(|cut| {
            BATHROOM_M2
                .contains(&cut.ends.map(|end| cut.bend.map_or(0.0, |bend| bend.distance(end.at))).iter().product())
        });
        cuts.extend(perimeter.chords(0.8).into_iter().filter(|cut| cut.length() < 4.6));
        let (cut, total) = cheapest(&perimeter, cuts, |[a, b]| cost(room, a, b).min(cost(room, b, a)))?;
        Some((total, number, perimeter.divide(&cut)))
    });
    if let Some((_, number, pieces)) = options.min_by(|a, b| a.0.total_cmp(&b.0)) {
        rooms.swap_remove(number);
        rooms.extend(pieces);
    }
}
