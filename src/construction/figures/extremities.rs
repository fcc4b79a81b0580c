//! The left hand and shoe.

use super::anatomy::WRIST_M;
use super::appearance::Appearance;
use super::curves::{ramp, superellipse};
use super::level::Level::{self, Coarse, Fine, Medium};
use super::model::{Knot, ModelBuilder, Ring, angles};
use super::paint::Motif;
use super::profile::{Profile, Section, section};
use super::skeleton::{BALL, Bone, HEEL, PALM_M, TOES_M};
use glam::{FloatExt, Vec2, Vec3};
use std::f32::consts::PI;

/// From the wrist.
const HAND: [Section; 7] = [
    section(-0.178, 0.002, 0.012, 0.0, Coarse),
    section(-0.168, -0.022, 0.031, 0.008, Fine),
    section(-0.135, -0.037, 0.039, 0.011, Medium),
    section(-PALM_M, -0.041, 0.042, 0.015, Medium),
    section(-0.04, -0.036, 0.039, 0.019, Fine),
    section(0.0, -0.026, 0.026, 0.019, Medium),
    section(0.03, -0.024, 0.024, 0.017, Coarse),
];
/// How far the relaxed fingers' tips are from the palm's plane.
const FINGER_BEND_M: f32 = 0.026;
const THUMB: [([f32; 3], f32); 4] = [
    ([0.014, -0.004, -0.015], 0.017),
    ([0.042, -0.014, -0.06], 0.013),
    ([0.05, -0.022, -0.102], 0.01),
    ([0.049, -0.024, -0.115], 0.0),
];

/// From the heel: how far it is before the ankle, its top, its half width and the last level that keeps it.
const SHOE: [(f32, f32, f32, Level); 8] = [
    (HEEL.x - 0.008, 0.05, 0.0, Coarse),
    (HEEL.x + 0.002, 0.082, 0.027, Medium),
    (-0.02, 0.09, 0.038, Fine),
    (0.035, 0.095, 0.04, Coarse),
    (0.085, 0.066, 0.045, Fine),
    (BALL.x, 0.05, 0.048, Medium),
    (BALL.x + 0.8 * TOES_M, 0.038, 0.033, Medium),
    (BALL.x + TOES_M, 0.022, 0.0, Coarse),
];

pub fn hand(who: &Appearance, level: Level, model: &mut ModelBuilder) {
    let (wrist, size) = (who.shoulder_joint().with_z(WRIST_M), 1.0.lerp(0.89, who.curves));
    let ring = |section: Section| {
        let bend = Vec3::NEG_Y * FINGER_BEND_M * ramp(-0.07, HAND[0].height, section.height).powi(2);
        let binding = Bone::Hand.blend(Bone::Fingers, ramp(0.02 - PALM_M, -0.02 - PALM_M, section.height));
        let knot = |angle: f32| {
            let own = section.point(angle, 0.25) + bend;
            Knot { uv: Vec2::new(own.x, own.z), ..Knot::new(wrist + own * size, binding) }
        };
        angles(level.pick([8, 4, 3])).map(knot).collect()
    };
    let sections = match level {
        Coarse => vec![HAND[0], Section { height: 0.02, ..HAND[4] }],
        _ => Profile(HAND.into()).between(HAND[0].height, HAND[6].height, level),
    };
    model.loft(&sections.into_iter().map(ring).collect::<Vec<Ring>>(), Motif::Fingers.in_colour(who.skin));
    if level == Fine {
        let thumb = THUMB.map(|(at, radius)| (wrist + Vec3::from(at) * size, radius * size));
        model.tube(&thumb, 5, Bone::Hand, Motif::Plain.in_colour(who.skin));
    }
}

pub fn shoe(who: &Appearance, level: Level, model: &mut ModelBuilder) {
    let (sides, middle, slimness) = (level.pick([8, 4, 4]), who.hip_joint().y, 1.0.lerp(0.88, who.curves));
    let ring = |&(along, top, half_width, _): &(f32, f32, f32, Level)| {
        let binding = Bone::Foot.blend(Bone::Toes, ramp(BALL.x - 0.01, BALL.x + 0.01, along));
        let knot = |angle: f32| {
            // The lower corners are pressed flat into a sole.
            let unit = superellipse(angle + PI / sides as f32, 0.3);
            let highest = superellipse(PI / 2.0 - PI / sides as f32, 0.3).y;
            let (rise, across) = (ramp(-0.6, highest, unit.y), unit.x / highest);
            let across = if unit.y < 0.0 { across.signum() } else { across * (1.0 - 0.3 * rise) };
            let position = Vec3::new(along, middle + across * half_width * slimness, rise * top);
            Knot { uv: Vec2::new(along, position.z), ..Knot::new(position, binding) }
        };
        angles(sides).map(knot).collect()
    };
    model.loft(&SHOE.iter().filter(|it| it.3 >= level).map(ring).collect::<Vec<Ring>>(), who.outfit.shoes);
}
