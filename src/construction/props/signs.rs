//! Traffic signals and signs. A sign faces +y, and a signal's arm reaches along +x.

use super::block;
use super::street::{IRON, STEEL, pole};
use crate::config::DrivingSide;
use crate::construction::lettering::{Inscription, Typeface};
use crate::construction::pattern::glossy;
use crate::geom::{Point, heading, ring};
use crate::mesh::{Colour, Finish, MeshBuilder, linear};
use crate::scene::Light;
use glam::DVec3;
use std::f64::consts::{FRAC_PI_2, PI};

const SIGNAL_HEAD: DVec3 = DVec3::new(3.2, 0.0, 5.2);
const WALK_HEAD: DVec3 = DVec3::new(0.2, 0.0, 2.3);
/// Red, amber and green, and the distance from one down to the next.
pub const LENS_COLOURS: [Colour; 3] = [Colour(0xFF2A18), Colour(0xFFB020), Colour(0x20F0A0)];
pub const LENS_PITCH_M: f64 = 0.32;
const LIT: Finish = Finish { shape: [175, 0, 0, 0], ..glossy(0xFFFFFF, 100, 0) };
const WHITE: Finish = glossy(0xDADAD4, 160, 0);
const RED: Finish = glossy(0xA02420, 160, 0);

/// An upright, regular shape with a level top edge.
fn disc(centre: DVec3, facing: Point, radius: f64, sides: usize, finish: Finish, mesh: &mut MeshBuilder) {
    let turn = heading(FRAC_PI_2 + PI / sides as f64);
    let rim = ring::circle(Point::ZERO, radius, sides).into_iter().map(|spoke| turn.rotate(spoke));
    mesh.face(&rim.map(|at| centre + (facing.perp() * at.x).extend(at.y)).collect::<Vec<_>>(), finish);
}

/// The head over the lanes and the one on the pole, and the way that they face.
fn heads(side: DrivingSide) -> ([DVec3; 2], Point) {
    let facing = Point::Y * -side.kerbward();
    ([SIGNAL_HEAD, (facing * 0.2).extend(3.2)], facing)
}

fn dark(colour: Colour) -> Finish {
    glossy(colour.shaded(0.2).0, 200, 0)
}

pub fn signal(side: DrivingSide, mesh: &mut MeshBuilder) {
    pole(&[(0.0, -0.3, 0.1), (0.0, 5.3, 0.07), (0.5, 5.75, 0.05), (3.3, 5.8, 0.04)], STEEL, mesh);
    let (heads, facing) = heads(side);
    for head in heads {
        block((head - DVec3::new(0.18, 0.12, 0.52)).into(), (head + DVec3::new(0.18, 0.12, 0.52)).into(), IRON, mesh);
        for (up, colour) in [1.0, 0.0, -1.0].into_iter().zip(LENS_COLOURS) {
            disc(head + (facing * 0.13).extend(up * LENS_PITCH_M), facing, 0.125, 8, dark(colour), mesh);
        }
    }
    let half = DVec3::new(0.11, 0.16, 0.35);
    block((WALK_HEAD - half).into(), (WALK_HEAD + half).into(), IRON, mesh);
    for (up, colour) in [(0.5, LENS_COLOURS[0]), (-0.5, LENS_COLOURS[2])] {
        disc(WALK_HEAD + DVec3::new(0.12, 0.0, up * LENS_PITCH_M), Point::X, 0.15, 4, dark(colour), mesh);
    }
}

pub fn signal_lens(side: DrivingSide, mesh: &mut MeshBuilder) {
    let (heads, facing) = heads(side);
    heads.into_iter().for_each(|head| disc(head + (facing * 0.145).extend(LENS_PITCH_M), facing, 0.125, 8, LIT, mesh));
}

/// Those of the top lenses: over the lanes, and on the pole, which only glows.
pub fn signal_lights(side: DrivingSide, tint: Colour) -> [Light; 2] {
    let (([overhead, on_pole], facing), [_, red, green, blue]) = (heads(side), tint.0.to_be_bytes());
    [(overhead, 10.0), (on_pole, 0.0)].map(|(head, range)| {
        let (at, colour) = (head + (facing * 0.2).extend(LENS_PITCH_M), linear([red, green, blue]) * 0.025);
        Light::nightly(at, facing.extend(-0.4), 110.0, range, colour).with_lens(0.11)
    })
}

/// A figure in the head that faces across the street.
pub fn walk_lens(mesh: &mut MeshBuilder) {
    let centre = WALK_HEAD + DVec3::new(0.135, 0.0, LENS_PITCH_M / 2.0);
    disc(centre + DVec3::Z * 0.075, Point::X, 0.022, 6, LIT, mesh);
    for ([from, to], heights) in
        [([-0.035, 0.035], [-0.02, 0.048]), ([-0.03, -0.006], [-0.1, -0.02]), ([0.006, 0.03], [-0.1, -0.02])]
    {
        mesh.wall(Point::new(centre.x, from), Point::new(centre.x, to), heights.map(|up| centre.z + up), LIT);
    }
}

/// Its plates are a cell's own, since each has its own length.
pub fn name_post(mesh: &mut MeshBuilder) {
    pole(&[(0.0, -0.3, 0.035), (0.0, 2.52, 0.028)], IRON, mesh);
}

/// A plate on a pole: its number of sides, then the radius and the finish of its rim and of its face.
fn sign(sides: usize, rim: (f64, Finish), face: (f64, Finish), mesh: &mut MeshBuilder) {
    pole(&[(0.0, -0.3, 0.03), (0.0, 2.6, 0.03)], STEEL, mesh);
    let centre = DVec3::new(0.0, 0.04, 2.45);
    disc(centre, Point::NEG_Y, rim.0, sides, STEEL, mesh);
    disc(centre, Point::Y, rim.0, sides, rim.1, mesh);
    disc(centre + DVec3::Y * 0.01, Point::Y, face.0, sides, face.1, mesh);
}

pub fn stop(mesh: &mut MeshBuilder) {
    sign(8, (0.35, WHITE), (0.32, RED), mesh);
    let (middle, facing) = (DVec3::new(0.0, 0.06, 2.45), Point::Y);
    let word = Inscription { text: "STOP", middle, facing, height: 0.2, longest: 0.52, finish: WHITE, object: 0 };
    Typeface::new().write(&word, mesh);
}

pub fn give_way(mesh: &mut MeshBuilder) {
    sign(3, (0.45, RED), (0.3, WHITE), mesh);
}

pub fn no_entry(mesh: &mut MeshBuilder) {
    sign(16, (0.35, WHITE), (0.32, RED), mesh);
    mesh.wall(Point::new(0.24, 0.06), Point::new(-0.24, 0.06), [2.39, 2.51], WHITE);
}

pub fn one_way(mesh: &mut MeshBuilder) {
    sign(16, (0.35, WHITE), (0.32, glossy(0x245496, 160, 0)), mesh);
    mesh.wall(Point::new(0.045, 0.06), Point::new(-0.045, 0.06), [2.21, 2.5], WHITE);
    mesh.face(&[(0.15, 2.5), (-0.15, 2.5), (0.0, 2.71)].map(|(x, z)| DVec3::new(x, 0.06, z)), WHITE);
}
