//! A park's layout: one main feature, walks from the corners to it, and lesser features in the lawns between.

use super::pad::Pad;
use super::room::Room;
use super::{games, pond, square};
use crate::config::Species;
use crate::construction::{Fixture, Placement, Prop};
use crate::geom::boolean::{self, Corner};
use crate::geom::{Point, Polygon, heading, line, ring};
use crate::mesh::Colour;
use crate::noise::{Random, Seed};
use std::f64::consts::{PI, TAU};

const PATH_HALF_WIDTH_M: f64 = 1.4;
const SPUR_HALF_WIDTH_M: f64 = 0.9;
/// A smaller park has no walks, and a wider one has a circuit.
const SMALLEST_WITH_WALKS_M2: f64 = 900.0;
const NARROWEST_WITH_CIRCUIT_M: f64 = 140.0;
/// The walk round a main feature is this far from its bank.
const LOOP_OFFSET_M: f64 = 3.6;
const AREA_PER_FEATURE_M2: f64 = 2200.0;
const MOST_FEATURES: usize = 24;
const STOP_SPACING_M: f64 = 14.0;
const MOST_STOPS: f64 = 1500.0;
pub const FLOWERS: [u32; 6] = [0xE03C3C, 0xF2C230, 0xE87AB0, 0x9A68D8, 0xF5F0E6, 0xF08A2C];

#[derive(Clone, Copy, PartialEq)]
enum Character {
    /// Straight walks between flower beds.
    Formal,
    /// Winding walks round a pond.
    Landscape,
    Sports,
    Wooded,
}

#[derive(Clone, Copy)]
enum Feature {
    Pond,
    Pitch,
    Court,
    Playground,
    /// In a gravel round of its own.
    Standing(Fixture),
}

impl Character {
    /// The chance of a tree on a free site.
    fn trees(self) -> f64 {
        [0.22, 0.55, 0.4, 0.95][self as usize]
    }

    /// The lesser features, of which a park takes as many as its size allows.
    fn features(self) -> &'static [Feature] {
        use Feature::*;
        match self {
            Self::Formal => &[Standing(Fixture::Statue), Playground, Standing(Fixture::Bandstand)],
            Self::Landscape => &[Playground, Standing(Fixture::Bandstand), Standing(Fixture::Statue), Pitch, Pond],
            Self::Sports => &[Playground, Court, Standing(Fixture::Kiosk), Pitch],
            Self::Wooded => &[Playground, Pond, Standing(Fixture::Statue)],
        }
    }
}

pub fn lay_out(room: &mut Room) {
    use Character::*;
    if room.core.area() < SMALLEST_WITH_WALKS_M2 {
        return pocket(room);
    }
    let character = room
        .seed
        .named("character")
        .stream()
        .pick(&[Formal, Formal, Landscape, Landscape, Landscape, Sports, Sports, Wooded]);
    room.space.trees = character.trees();
    let mut walks = circuits(room, character);
    for walk in &walks {
        pave(room, walk, PATH_HALF_WIDTH_M);
    }
    let (hub, paved) = (main_feature(room, character), walks.len());
    for (i, entrance) in entrances(room.core, character).into_iter().enumerate() {
        let (goal, seed) = (line::nearest(&hub, entrance).point, room.seed.named("walk").numbered(i as u64));
        // It starts outside, so that its end is cut off by the sidewalk.
        let start = entrance.move_towards(goal, -2.0 * PATH_HALF_WIDTH_M);
        walks.push(if character == Formal { vec![start, goal] } else { winding(start, goal, seed) });
    }
    walks.push(hub);
    for walk in &walks[paved..] {
        pave(room, walk, PATH_HALF_WIDTH_M);
    }
    let (features, first) = (character.features(), room.seed.named("features").stream().below(2));
    for i in 0..((room.core.area() / AREA_PER_FEATURE_M2) as usize).min(MOST_FEATURES) {
        // A second round of the same is for large parks alone.
        if i < features.len() || i % 3 == 0 && room.core.area() > 10.0 * AREA_PER_FEATURE_M2 {
            let turn = if i < features.len() { first + i } else { i / 3 };
            add(room, features[turn % features.len()], &walks, room.seed.named("feature").numbered(i as u64));
        }
    }
    line_walks(room, &walks, character);
}

/// A small green has one thing on it.
fn pocket(room: &mut Room) {
    let (middle, axis) = (room.core.inner_point(), ring::main_axis(&room.core.outer));
    let mut random = room.seed.named("pocket").stream();
    if random.chance(0.4) && games::playground(room, 0.5, middle, room.seed).is_some() {
        return;
    }
    let (fixture, flowers) =
        (random.pick(&[Fixture::RoundBed, Fixture::RoundBed, Fixture::Statue]), random.pick(&FLOWERS));
    let tint = if fixture == Fixture::Statue { random.pick(&square::PATINAS) } else { flowers };
    if room.put(room.fixture(fixture, middle, axis.perp(), tint), 0.8) {
        for (point, inward) in Room::around(middle, 4.5, 2, axis) {
            room.put(room.prop(Prop::Bench, point, inward), 0.5);
        }
    }
}

fn pave(room: &mut Room, walk: &[Point], half_width: f64) {
    room.space.path_pieces.extend(line::ribbon(walk, half_width, half_width));
    for pair in walk.windows(2) {
        room.claim([pair[0], pair[1]], half_width);
    }
}

/// A closed line that cuts the corners of an outline.
fn rounded(outline: &[Point]) -> Vec<Point> {
    let corners = ring::closed(outline);
    let start = corners[0].midpoint(corners[1]);
    line::smooth(&[&[start], &corners[1..], &[start]].concat(), 3)
}

fn circuits(room: &Room, character: Character) -> Vec<Vec<Point>> {
    let size = room.core.area().sqrt();
    if size < NARROWEST_WITH_CIRCUIT_M {
        return Vec::new();
    }
    let inset = (0.12 * size).min(60.0);
    let sway = if character == Character::Formal { 0.0 } else { 0.5 * inset };
    let circuit = |area: &Polygon| {
        let mut random = room.seed.named("circuit").stream();
        let corners = line::densify(&ring::closed(&ring::simplify(&area.outer, 4.0)), 3.0 * inset);
        let moved = corners[1..].iter().map(|&corner| corner + Point::new(random.within(sway), random.within(sway)));
        rounded(&moved.collect::<Vec<_>>())
    };
    boolean::offset(std::slice::from_ref(room.core), -inset, Corner::Round).iter().map(circuit).collect()
}

/// Builds it, and returns the closed walk around it.
fn main_feature(room: &mut Room, character: Character) -> Vec<Point> {
    let (middle, size, seed) = (room.core.inner_point(), room.core.area().sqrt(), room.seed.named("main"));
    let margin = LOOP_OFFSET_M + PATH_HALF_WIDTH_M + 0.5;
    let pad = match character {
        Character::Landscape => pond::dig(room, (0.2 * size).min(70.0), margin, middle, seed),
        Character::Sports => games::pitch(room, margin, middle, seed)
            .or_else(|| games::court(room, margin, middle, seed))
            .or_else(|| games::playground(room, margin, middle, seed)),
        _ => None,
    };
    if let Some(Pad { foot, .. }) = pad {
        let around = boolean::offset(&boolean::union([&foot]), LOOP_OFFSET_M, Corner::Round);
        let outline = around.first().map_or(foot, |area| ring::simplify(&area.outer, 0.3));
        return rounded(&line::densify(&ring::closed(&outline), 8.0)[1..]);
    }
    let (radius, axis) = ((0.09 * size).clamp(4.5, 12.0), ring::main_axis(&room.core.outer));
    room.space.path_pieces.push(ring::circle(middle, radius, 24));
    let mut random = seed.stream();
    if radius > 6.5 && random.chance(0.45) {
        room.put(room.fixture(Fixture::Bandstand, middle, axis, random.pick(&square::CANVASES)), 0.3);
    } else {
        square::centrepiece(room, middle, radius - PATH_HALF_WIDTH_M);
    }
    room.claim([middle; 2], radius);
    ring::closed(&ring::circle(middle, radius, 24))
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
        let ease = libm::sin(PI * share).max(0.0).powf(0.7);
        from.lerp(to, share) + left * swing * ease * libm::sin(PI * bends * share + phase)
    };
    (0..=steps as usize).map(point).collect()
}

/// Adds a feature where there is room, with a spur from the nearest walk.
fn add(room: &mut Room, feature: Feature, walks: &[Vec<Point>], seed: Seed) {
    const MARGIN_M: f64 = 1.0;
    let (mut random, bounds) = (seed.named("site").stream(), room.core.bounds());
    let mut anywhere = || bounds.min + bounds.size() * Point::new(random.unit(), random.unit());
    let nearest_walk = |point: Point| {
        let nearest = walks.iter().map(|walk| line::nearest(walk, point));
        nearest.min_by(|a, b| a.distance.total_cmp(&b.distance)).map_or(point, |nearest| nearest.point)
    };
    let wish = anywhere();
    let through_gate = |pad: Pad| {
        let [right, left] = pad.before_sides(1.0).map(|front| (nearest_walk(front).distance(front), front));
        vec![if right.0 < left.0 { right.1 } else { left.1 }, pad.centre]
    };
    let way_in = match feature {
        Feature::Pond => {
            pond::dig(room, (0.1 * room.core.area().sqrt()).min(30.0), MARGIN_M, wish, seed);
            None
        }
        Feature::Pitch => {
            games::pitch(room, MARGIN_M, wish, seed);
            None
        }
        Feature::Court => games::court(room, MARGIN_M, wish, seed).map(through_gate),
        Feature::Playground => games::playground(room, MARGIN_M, wish, seed).map(through_gate),
        Feature::Standing(fixture) => {
            let palette: &[u32] = if fixture == Fixture::Statue { &square::PATINAS } else { &square::CANVASES };
            let (tint, radius) = (seed.stream().pick(palette), Prop::Fixture(fixture).bulk().1 + 2.2);
            let site = (0..20).map(|_| anywhere()).find(|&point| room.is_free(point, radius + MARGIN_M));
            let Some(point) = site else { return };
            let facing = (nearest_walk(point) - point).normalize_or(Point::X);
            if !room.put(room.fixture(fixture, point, facing, tint), MARGIN_M) {
                return;
            }
            room.space.path_pieces.push(ring::circle(point, radius, 20));
            room.claim([point; 2], radius);
            Some(vec![point])
        }
    };
    if let Some(way_in) = way_in.filter(|way_in| nearest_walk(way_in[0]) != way_in[0]) {
        pave(room, &[&[nearest_walk(way_in[0])], &way_in[..]].concat(), SPUR_HALF_WIDTH_M);
    }
}

/// Benches and lanterns on one side, and flower beds or shrubs on the other.
fn line_walks(room: &mut Room, walks: &[Vec<Point>], character: Character) {
    let whole: f64 = walks.iter().map(|walk| line::length(walk)).sum();
    let spacing = STOP_SPACING_M.max(whole / MOST_STOPS);
    let mut random = room.seed.named("borders").stream();
    let flowers = [random.pick(&FLOWERS), random.pick(&FLOWERS)];
    for walk in walks {
        for stop in 0..(line::length(walk) / spacing).round() as usize {
            let (point, along) = line::walk(walk, spacing * (stop as f64 + 0.5));
            let beside = |left: f64| point + along.perp() * (left + PATH_HALF_WIDTH_M.copysign(left));
            let prop = if stop % 2 == 0 { super::lantern_of(room.style) } else { Prop::Bench };
            room.put(room.prop(prop, beside(-0.55), along.perp()), 0.1);
            if character == Character::Formal {
                for left in [-2.4, 2.4] {
                    room.put(room.fixture(Fixture::LongBed, beside(left), along, flowers[stop % 2]), 0.3);
                    let topiary = room.tree(Species::Cypress, beside(left) + along * spacing / 2.0, 0.28);
                    room.put(topiary, 0.8);
                }
            } else if random.chance(0.2) {
                let fixture = if character == Character::Landscape { Fixture::RoundBed } else { Fixture::PicnicTable };
                room.put(room.fixture(fixture, beside(2.8), along, random.pick(&FLOWERS)), 0.4);
            } else if random.chance(0.35) {
                shrubbery(room, beside(random.pick(&[-3.5, 3.5])), &mut random);
            }
        }
    }
    if character == Character::Formal {
        for (point, _) in room.border(3.0, spacing * 0.55) {
            room.put(room.row_tree(point, 0.85), 1.2);
        }
    }
}

fn shrubbery(room: &mut Room, centre: Point, random: &mut Random) {
    const SHRUBS: usize = 5;
    const GREENS: [u32; 4] = [0x3E6A30, 0x4E7C36, 0x66883C, 0x345A34];
    for _ in 0..SHRUBS {
        let point = centre + Point::new(random.within(2.4), random.within(2.4));
        let shrub = room.prop(Prop::Shrub, point, heading(random.within(PI)));
        let (scale, tint) = (random.between(0.8, 1.6), Colour(random.pick(&GREENS)));
        // Its leaves reach the ground, so it needs no level footing, and may touch its neighbours.
        if room.is_free(point, 0.7 * scale) {
            room.claim([point; 2], 0.0);
            room.space.dressing.props.push(Placement { scale, tint, ..shrub });
        }
    }
}
