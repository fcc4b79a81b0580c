//! The walks of a park: a loop round its middle, an approach to that from each corner, and a circuit if it is large.

use crate::city::{Block, BlockUse};
use crate::geom::boolean::{self, Corner};
use crate::geom::{Point, Polygon, heading, line, ring};
use crate::noise::{Random, Seed};
use std::f64::consts::{PI, TAU};

pub const PATH_HALF_WIDTH_M: f64 = 1.4;
/// A smaller park has no walks, and a wider one has a circuit.
const SMALLEST_WITH_WALKS_M2: f64 = 900.0;
const NARROWEST_WITH_CIRCUIT_M: f64 = 140.0;
/// The loop round a clearing is this far from it.
const LOOP_OFFSET_M: f64 = 4.6;
/// Room for four sizes of football pitch, and for a tennis court.
const SPORTS_CLEARINGS_M: [(f64, f64); 5] = [(105.0, 69.0), (75.0, 50.0), (55.0, 37.0), (39.0, 27.0), (32.0, 16.5)];
pub const SMALLEST_POND_RADIUS_M: f64 = 4.5;

#[derive(Clone, Copy, PartialEq)]
pub enum Character {
    /// Straight walks between flower beds.
    Formal,
    /// Winding walks round a pond.
    Landscape,
    Sports,
    Wooded,
}

/// What the loop in the middle goes round.
#[derive(Clone, Copy)]
pub enum Middle {
    /// A paved round.
    Round {
        radius: f64,
    },
    /// Room for a pond with the [`lobed_oval`] of a seed, and this mean radius.
    Pond {
        radius: f64,
        seed: Seed,
    },
    Pitch,
}

pub struct ParkWalks {
    pub character: Character,
    pub centre: Point,
    pub middle: Middle,
    /// Closed, as the circuits are.
    pub hub: Vec<Point>,
    pub circuits: Vec<Vec<Point>>,
    /// From the sidewalk to the hub.
    pub approaches: Vec<Vec<Point>>,
}

/// The seed of all that is laid out on one core of a park or a square.
pub fn seed_of(block: &Block, core: usize) -> Seed {
    block.seed.named("dressing").numbered(core as u64)
}

impl ParkWalks {
    /// Those of one core of a block, if that is a park with room for any.
    pub fn of(block: &Block, core: usize) -> Option<Self> {
        use Character::*;
        let (seed, core) = (seed_of(block, core), &block.cores[core]);
        if block.land_use != BlockUse::Park || block.is_steep || core.area() < SMALLEST_WITH_WALKS_M2 {
            return None;
        }
        let characters = [Formal, Formal, Landscape, Landscape, Landscape, Sports, Sports, Wooded];
        let (character, centre) = (seed.named("character").stream().pick(&characters), core.inner_point());
        let (middle, hub) = hub(core, centre, character, seed.named("main"));
        let is_inside = |walk: &[Point]| line::densify(walk, 4.0)[1..].iter().all(|&point| core.contains(point));
        let approach = |(i, entrance): (usize, Point)| {
            let (goal, seed) = (line::nearest(&hub, entrance).point, seed.named("walk").numbered(i as u64));
            let winding = (character != Formal).then(|| winding(entrance, goal, seed));
            winding.into_iter().chain([vec![entrance, goal]]).find(|walk| is_inside(walk))
        };
        let approaches = entrances(core, character).into_iter().enumerate().filter_map(approach).collect();
        let circuits = circuits(core, character, seed).into_iter().filter(|circuit| is_inside(circuit)).collect();
        Some(Self { character, centre, middle, hub, circuits, approaches })
    }
}

/// The largest clearing that fits, or else a round.
fn hub(core: &Polygon, centre: Point, character: Character, seed: Seed) -> (Middle, Vec<Point>) {
    let (size, axis) = (core.area().sqrt(), ring::main_axis(&core.outer));
    let clearings: Vec<(Middle, Vec<Point>)> = match character {
        Character::Landscape => {
            let radii = std::iter::successors(Some((0.2 * size).min(70.0)), |radius| Some(0.8 * radius));
            let shape = lobed_oval(&mut seed.stream());
            let pond = |radius: f64| (Middle::Pond { radius, seed }, shape.iter().map(|&it| it * radius).collect());
            radii.take_while(|&radius| radius >= SMALLEST_POND_RADIUS_M).map(pond).collect()
        }
        Character::Sports => {
            SPORTS_CLEARINGS_M.map(|size| (Middle::Pitch, ring::rectangle(Point::ZERO, size.into(), Point::X))).into()
        }
        _ => Vec::new(),
    };
    let around = |(middle, shape): (Middle, Vec<Point>)| {
        let clearing: Vec<Point> = shape.into_iter().map(|corner| centre + axis.rotate(corner)).collect();
        let grown = boolean::offset(&boolean::union([clearing]), LOOP_OFFSET_M, Corner::Round).into_iter().next()?;
        let walk = rounded(&line::densify(&ring::closed(&ring::simplify(&grown.outer, 0.3)), 8.0)[1..]);
        let has_room = |&point: &Point| core.contains(point) && !core.has_edge_within(point, PATH_HALF_WIDTH_M + 0.5);
        walk.iter().all(has_room).then_some((middle, walk))
    };
    clearings.into_iter().find_map(around).unwrap_or_else(|| {
        let radius = (0.09 * size).clamp(4.5, 12.0).min(core.edge_distance(centre));
        let walk = ring::circle(centre, (radius - PATH_HALF_WIDTH_M / 2.0).max(0.5), 24);
        (Middle::Round { radius }, ring::closed(&walk))
    })
}

/// Its mean radius is 1.
pub fn lobed_oval(random: &mut Random) -> Vec<Point> {
    const CORNERS: usize = 44;
    let stretch = random.between(1.1, 1.4);
    let lobes = [(2.0, 0.12), (3.0, 0.17), (5.0, 0.05)].map(|(count, depth)| (count, depth, random.between(0.0, TAU)));
    let corner = |i: usize| {
        let angle = TAU * i as f64 / CORNERS as f64;
        let swell: f64 = lobes.iter().map(|(count, depth, phase)| depth * libm::sin(count * angle + phase)).sum();
        heading(angle) * (1.0 + swell) * Point::new(stretch, 1.0 / stretch)
    };
    (0..CORNERS).map(corner).collect()
}

/// A closed line that cuts the corners of an outline.
fn rounded(outline: &[Point]) -> Vec<Point> {
    let corners = ring::closed(outline);
    let start = corners[0].midpoint(corners[1]);
    line::simplify(&line::smooth(&[&[start], &corners[1..], &[start]].concat(), 3), 0.03)
}

fn circuits(core: &Polygon, character: Character, seed: Seed) -> Vec<Vec<Point>> {
    let size = core.area().sqrt();
    if size < NARROWEST_WITH_CIRCUIT_M {
        return Vec::new();
    }
    let inset = (0.12 * size).min(60.0);
    let sway = if character == Character::Formal { 0.0 } else { 0.5 * inset };
    let circuit = |area: &Polygon| {
        let mut random = seed.named("circuit").stream();
        let corners = line::densify(&ring::closed(&ring::simplify(&area.outer, 4.0)), 3.0 * inset);
        let moved = corners[1..].iter().map(|&corner| corner + Point::new(random.within(sway), random.within(sway)));
        rounded(&moved.collect::<Vec<_>>())
    };
    boolean::offset(std::slice::from_ref(core), -inset, Corner::Round).iter().map(circuit).collect()
}

fn entrances(core: &Polygon, character: Character) -> Vec<Point> {
    const MOST: usize = 12;
    let size = core.area().sqrt();
    let corners = ring::closed(&ring::simplify(&core.outer, 0.18 * size));
    let apart = if character == Character::Formal { 0.75 * size } else { size }.max(60.0);
    let all = line::densify(&corners, 1.2 * apart);
    all[1..].iter().step_by(all.len().div_ceil(MOST)).map(|&point| ring::closest(&core.outer, point)).collect()
}

/// It swings to either side, and least at its ends.
fn winding(from: Point, to: Point, seed: Seed) -> Vec<Point> {
    const STEPS_PER_BEND: f64 = 10.0;
    let (mut random, length) = (seed.stream(), from.distance(to));
    let bends = (length / random.between(26.0, 42.0)).clamp(1.2, 12.0);
    let (swing, phase) = (random.between(0.14, 0.22) * length / bends, random.between(0.0, TAU));
    let (left, steps) = ((to - from).normalize_or_zero().perp(), (bends * STEPS_PER_BEND).ceil());
    let point = |step: usize| {
        let share = step as f64 / steps;
        let ease = libm::pow(libm::sin(PI * share).max(0.0), 0.7);
        from.lerp(to, share) + left * swing * ease * libm::sin(PI * bends * share + phase)
    };
    (0..=steps as usize).map(point).collect()
}
