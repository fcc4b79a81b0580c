//! The head, with its nose and ears. `materials/figure.glsl` paints the rest of the face.

use super::appearance::{Appearance, Hairstyle};
use super::curves::ramp;
use super::hair;
use super::level::Level::{self, Coarse, Fine, Medium};
use super::model::{Blob, Knot, ModelBuilder, Ring, angles};
use super::paint::Motif;
use super::profile::{Profile, Section, from_front, section};
use super::skeleton::{Bone, HEAD_JOINT};
use crate::mesh::Finish;
use crate::traffic::Age;
use glam::{Vec2, Vec3};

/// The head is modelled about this point, which is level with the eyes.
pub const HEAD_CENTRE: Vec3 = Vec3::new(0.008, 0.0, 1.637);
pub const CROWN_M: f32 = 0.113;
const CHIN_M: f32 = -0.117;
pub const SQUARENESS: f32 = 0.12;
const PAINTED_RADIUS_M: f32 = 0.075;

const SKULL: [Section; 12] = [
    section(CHIN_M, 0.058, 0.058, 0.0, Coarse),
    section(-0.11, 0.005, 0.088, 0.03, Medium),
    section(-0.09, -0.035, 0.094, 0.051, Coarse),
    section(-0.066, -0.06, 0.098, 0.062, Fine),
    section(-0.042, -0.078, 0.096, 0.069, Medium),
    section(-0.018, -0.09, 0.093, 0.074, Fine),
    section(0.0, -0.097, 0.089, 0.075, Fine),
    section(0.02, -0.1, 0.094, 0.076, Fine),
    section(0.052, -0.097, 0.09, 0.075, Medium),
    section(0.082, -0.081, 0.071, 0.062, Coarse),
    section(0.102, -0.054, 0.043, 0.04, Fine),
    section(CROWN_M, -0.008, -0.008, 0.0, Coarse),
];

/// Its height, how far it stands from the head's middle, and its half width.
const NOSE: [(f32, f32, f32); 5] = [
    (-0.047, 0.097, 0.011),
    (-0.039, 0.115, 0.019),
    (-0.029, 0.116, 0.016),
    (-0.008, 0.101, 0.01),
    (0.012, 0.091, 0.008),
];
const NOSE_ROOT_M: f32 = 0.086;

pub fn build(who: &Appearance, level: Level, model: &mut ModelBuilder) {
    let (mut head, skull) = (ModelBuilder::default(), skull(who));
    // The coarse skull has no ring at its widest, and no hair over it.
    let (sides, fullness) = level.pick([(16, 1.0), (8, 1.0), (6, 1.22)]);
    let ring = |section: Section| angles(sides).map(|angle| knot(&section.scaled(fullness), angle)).collect();
    head.loft(&skull.between(CHIN_M, CROWN_M, level).into_iter().map(ring).collect::<Vec<Ring>>(), face(who));
    if level <= Medium {
        nose(who, level, &mut head);
    }
    if level == Fine && !hair::hides_ears(who) {
        for side in [1.0, -1.0] {
            let ear = Blob::round(Vec3::new(-0.008, side * 0.075, -0.014), Vec3::new(0.017, 0.011, 0.03), 6);
            head.blob(ear, Bone::Head, Motif::Plain.in_colour(who.skin.shaded(0.94)));
        }
    }
    hair::build(who, &skull, level, &mut head);
    // No two heads are quite as broad, or have their features quite as far apart.
    let breadth = Vec3::new(1.0, 0.96 + 0.08 * who.choice("breadth").unit(), 1.0);
    let spacing = Vec2::new(0.94 + 0.1 * who.choice("features").unit(), 1.0);
    let placed = |own: Vec3| HEAD_JOINT + (own * breadth + HEAD_CENTRE - HEAD_JOINT) * who.head_scale;
    model.append(&head, false, |knot| Knot { position: placed(knot.position), uv: knot.uv * spacing, ..knot });
}

pub fn knot(section: &Section, angle: f32) -> Knot {
    let uv = Vec2::new(from_front(angle) * PAINTED_RADIUS_M, section.height);
    Knot { uv, ..Knot::new(section.point(angle, SQUARENESS), Bone::Head) }
}

fn skull(who: &Appearance) -> Profile {
    let jaw = 1.0 - 0.09 * who.curves + 0.12 * who.girth + 0.08 * (who.choice("jaw").unit() - 0.5);
    let shaped =
        |it: Section| Section { half_width: it.half_width * (1.0 + (jaw - 1.0) * ramp(0.0, -0.08, it.height)), ..it };
    Profile(SKULL.map(shaped).into())
}

/// The last two bytes of its detail are the beard and the softness of the features. The last of its shape has flags.
fn face(who: &Appearance) -> Finish {
    let mut finish = Motif::Face.of(who.skin, who.hair);
    let softness = if who.age == Age::Child { 0.6 } else { who.curves };
    finish.detail[2..].copy_from_slice(&[who.beard, softness].map(|it| (it * 255.0) as u8));
    let flags = [who.hairstyle == Hairstyle::Balding, who.has_glasses, who.age == Age::Elder];
    finish.shape[3] = flags.iter().rev().fold(0, |bits, &flag| bits << 1 | u8::from(flag));
    finish
}

fn nose(who: &Appearance, level: Level, head: &mut ModelBuilder) {
    let softness = if who.age == Age::Child { 1.6 } else { who.curves };
    let size = 1.05 - 0.2 * softness + 0.2 * (who.choice("nose").unit() - 0.5);
    let row = |&(height, tip, half_width): &(f32, f32, f32)| {
        let rise = (tip - NOSE_ROOT_M - 0.008) * size + 0.008;
        let corner = |&(across, out): &(f32, f32)| {
            Knot::new(Vec3::new(NOSE_ROOT_M + out * rise, across * half_width * size.sqrt(), height), Bone::Head)
        };
        let fine = [(-1.25, 0.0), (-0.6, 0.68), (0.0, 1.0), (0.6, 0.68), (1.25, 0.0)];
        fine.iter().step_by(level.pick([1, 2, 2])).map(corner).collect()
    };
    let rows: Vec<Ring> = NOSE.iter().step_by(level.pick([1, 2, 2])).map(row).collect();
    head.sheet(&rows, face(who));
}
