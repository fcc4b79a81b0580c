//! What a park has along its walks: one main feature in the middle, and lesser ones in the lawns between.

use super::pad::Pad;
use super::room::Room;
use super::{games, pond, square};
use crate::config::Species;
use crate::construction::{Fixture, Placement, Prop};
use crate::geom::{Point, heading, line, ring};
use crate::mesh::Colour;
use crate::noise::{Random, Seed};
use crate::roads::park_walks::{Character, Middle, PATH_HALF_WIDTH_M, ParkWalks};
use std::f64::consts::PI;

const SPUR_HALF_WIDTH_M: f64 = 0.9;
const AREA_PER_FEATURE_M2: f64 = 2200.0;
const MOST_FEATURES: usize = 24;
const STOP_SPACING_M: f64 = 14.0;
const MOST_STOPS: f64 = 1500.0;
pub const FLOWERS: [u32; 6] = [0xE03C3C, 0xF2C230, 0xE87AB0, 0x9A68D8, 0xF5F0E6, 0xF08A2C];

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

pub fn lay_out(room: &mut Room, planned: Option<ParkWalks>) {
    let Some(ParkWalks { character, centre, middle, hub, circuits, mut approaches }) = planned else {
        return pocket(room);
    };
    room.space.trees = character.trees();
    for walk in &mut approaches {
        // It starts outside, so that its end is cut off by the sidewalk.
        walk[0] = walk[0].move_towards(walk[1], -2.0 * PATH_HALF_WIDTH_M);
    }
    let walks = [circuits, approaches, vec![hub]].concat();
    if let Middle::Round { radius } = middle {
        fill_round(room, centre, radius);
    }
    walks.iter().for_each(|walk| pave(room, walk, PATH_HALF_WIDTH_M));
    fill_clearing(room, centre, middle);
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

fn fill_clearing(room: &mut Room, centre: Point, middle: Middle) -> Option<Pad> {
    const MARGIN_M: f64 = 0.5;
    let own = room.seed.named("main");
    match middle {
        Middle::Pond { radius, seed } => pond::dig(room, radius, MARGIN_M, centre, seed),
        Middle::Pitch => games::pitch(room, MARGIN_M, centre, own)
            .or_else(|| games::court(room, MARGIN_M, centre, own))
            .or_else(|| games::playground(room, MARGIN_M, centre, own)),
        Middle::Round { .. } => None,
    }
}

fn fill_round(room: &mut Room, centre: Point, radius: f64) {
    room.space.path_pieces.push(ring::circle(centre, radius, 24));
    let (mut random, axis) = (room.seed.named("main").stream(), ring::main_axis(&room.core.outer));
    if radius > 6.5 && random.chance(0.45) {
        room.put(room.fixture(Fixture::Bandstand, centre, axis, random.pick(&square::CANVASES)), 0.3);
    } else {
        square::centrepiece(room, centre, radius - PATH_HALF_WIDTH_M);
    }
    room.claim([centre; 2], radius);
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
