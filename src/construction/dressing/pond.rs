//! A pond with a gravel shore, reeds, rocks, lilies and ducks.

use super::pad::{self, Needs, Pad};
use super::room::Room;
use super::shapes::{Barrier, Facing};
use crate::config::Pattern;
use crate::construction::pattern::glossy;
use crate::construction::{Fixture, Placement};
use crate::geom::{Point, heading, ring};
use crate::mesh::{Class, Colour};
use crate::noise::{Random, Seed, perlin};
use crate::roads::park_walks::{SMALLEST_POND_RADIUS_M, lobed_oval};
use glam::DVec3;
use std::f64::consts::TAU;

const BED: Facing = Facing { class: Class::Water, ..Facing::ground(glossy(0x2C5058, 140, 0)) };
const SHORE: Facing = Facing::ground(Pattern::Gravel.in_colour(Colour(0x77705A)));
const SHORE_WIDTH_M: f64 = 0.9;
/// How far the shore climbs from the water.
const RIM_M: f64 = 0.07;

const MOST_RELIEF_M: f64 = 1.0;
/// As rise over run. It is so gentle that it passes for a swell of the lawn.
const BANK_SLOPE: f64 = 0.24;

/// It shrinks from `radius` until it finds a site, with `margin` to spare.
pub fn dig(room: &mut Room, mut radius: f64, margin: f64, wish: Point, seed: Seed) -> Option<Pad> {
    let mut random = seed.stream();
    let unit_shape = lobed_oval(&mut random);
    let mut pad = loop {
        if radius < SMALLEST_POND_RADIUS_M {
            return None;
        }
        let shape: Vec<Point> = unit_shape.iter().map(|&corner| corner * radius).collect();
        let needs = Needs { shape: &shape, most_relief: MOST_RELIEF_M, bank_slope: BANK_SLOPE, margin };
        if let Some(pad) = Pad::find(room, &needs, wish, seed) {
            break pad;
        }
        radius *= 0.75;
    };
    pad.bank(room, RIM_M);
    let edge: Vec<Point> = pad.outline.iter().map(|corner| corner.move_towards(pad.centre, SHORE_WIDTH_M)).collect();
    let raised = |outline: &[Point], height: f64| outline.iter().map(|at| at.extend(height)).collect::<Vec<DVec3>>();
    pad::band(room, &raised(&pad.outline, pad.level + RIM_M), &raised(&edge, pad.level), SHORE);
    pad.cover(room, &edge, BED);
    for (a, b) in ring::edges(&edge) {
        room.space.dressing.barriers.push(Barrier { ends: [a, b].map(|end| end.extend(pad.level)), height: 1.5 });
    }
    stock(room, &pad, &edge, seed, &mut random);
    Some(pad)
}

fn stock(room: &mut Room, pad: &Pad, edge: &[Point], seed: Seed, random: &mut Random) {
    let mut afloat = Vec::new();
    for &shore in edge {
        // Reeds and lilies take some stretches of the shore, and rocks others.
        let lushness = perlin(seed, shore / 9.0);
        if lushness > 0.12 {
            afloat.push((Fixture::Reeds, shore.move_towards(pad.centre, random.between(0.0, 0.7))));
        } else if lushness < -0.1 && random.chance(0.5) {
            afloat.push((Fixture::Rock, shore));
        }
        if lushness > 0.25 && random.chance(0.6) {
            afloat.push((Fixture::Lilies, shore.lerp(pad.centre, random.between(0.25, 0.45))));
        }
    }
    let flock = pad.centre.lerp(random.pick(edge), 0.3);
    afloat.extend(ring::circle(flock, 0.9, 3).into_iter().map(|point| (Fixture::Duck, point)));
    for (fixture, point) in afloat {
        let placement = room.fixture(fixture, point, heading(random.between(0.0, TAU)), 0xFFFFFF);
        let scale = if fixture == Fixture::Duck { 1.0 } else { random.between(0.7, 1.25) };
        room.space.dressing.props.push(Placement { at: point.extend(pad.level), scale, ..placement });
    }
}
