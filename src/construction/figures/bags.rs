//! Backpacks, satchels, carried bags and phones.

use super::anatomy::WRIST_M;
use super::appearance::{Habit, Role};
use super::level::Level;
use super::model::{Blob, Knot, ModelBuilder, Ring};
use super::outfit::Bag;
use super::paint::{Motif, shiny};
use super::skeleton::Bone;
use super::trunk::Trunk;
use crate::mesh::{Colour, Finish};
use glam::Vec3;
use std::f32::consts::PI;

const PHONE: Colour = Colour(0x202226);
/// How far a strap lies from the cloth, which is more than the torso's flat faces stray from its true shape.
const STRAP_LIFT_M: f32 = 0.009;
/// Paths over the torso, from the front over the left shoulder, as angles and heights.
const SHOULDER_STRAP: [(f32, f32); 10] = [
    (1.4, 1.12),
    (1.05, 1.18),
    (0.8, 1.26),
    (0.65, 1.33),
    (0.6, 1.4),
    (0.72, 1.445),
    (1.57, 1.468),
    (2.4, 1.445),
    (2.6, 1.4),
    (2.7, 1.34),
];
const CROSS_STRAP: [(f32, f32); 16] = [
    (-1.5, 0.97),
    (-0.85, 1.08),
    (-0.35, 1.18),
    (0.0, 1.265),
    (0.25, 1.33),
    (0.5, 1.4),
    (0.7, 1.445),
    (1.57, 1.468),
    (PI - 0.7, 1.445),
    (PI - 0.5, 1.4),
    (PI - 0.25, 1.33),
    (PI, 1.265),
    (PI + 0.35, 1.18),
    (PI + 0.7, 1.08),
    (PI + 0.9, 1.02),
    (PI + 1.0, 0.97),
];

pub fn build(trunk: &Trunk, model: &mut ModelBuilder) {
    let who = trunk.who;
    if who.habit == Habit::Phone && matches!(who.role, Role::Walker | Role::Occupant) && trunk.level <= Level::Medium {
        let palm = who.shoulder_joint().with_z(WRIST_M) + Vec3::new(0.005, -0.032, -0.105);
        model.blob(Blob::boxy(palm, Vec3::new(0.034, 0.006, 0.07), 8), Bone::Hand, shiny(PHONE));
    }
    let Some((bag, colour)) = trunk.who.outfit.bag else { return };
    let (level, canvas) = (trunk.level, Motif::Cloth.in_colour(colour));
    let (sides, webbing) = (level.pick([12, 8, 4]), Motif::Cloth.in_colour(colour.shaded(0.7)));
    match bag {
        Bag::Backpack => {
            let centre = Vec3::new(trunk.top.at(1.25).back - 0.06, 0.0, 1.22);
            let pack = Blob { centre, radii: Vec3::new(0.08, 0.14, 0.2), squareness: 0.5, sides };
            model.blob(pack, Bone::Chest, canvas);
            if level == Level::Fine {
                let pocket = Blob::boxy(centre - Vec3::new(0.07, 0.0, 0.06), Vec3::new(0.032, 0.095, 0.09), 8);
                model.blob(pocket, Bone::Chest, webbing);
            }
            for side in [1.0, -1.0] {
                strap(trunk, &SHOULDER_STRAP.map(|(angle, height)| (side * angle, height)), 0.021, webbing, model);
            }
        }
        Bag::Satchel => {
            // It rides behind the hip, clear of the swinging arm.
            let hip = trunk.knot(&trunk.top.at(0.93), PI + 1.0).position;
            let mut satchel = ModelBuilder::default();
            satchel.blob(Blob::boxy(Vec3::ZERO, Vec3::new(0.035, 0.115, 0.085), sides.min(8)), Bone::Pelvis, canvas);
            let (turn, centre) = (glam::Quat::from_rotation_z(0.85), hip + Vec3::new(-0.02, -0.022, -0.02));
            model.append(&satchel, false, |knot| Knot { position: centre + turn * knot.position, ..knot });
            strap(trunk, &CROSS_STRAP, 0.012, canvas, model);
        }
        Bag::Carrier => {
            let carrier = Blob::boxy(Vec3::new(0.0, -0.01, -0.25), Vec3::new(0.15, 0.048, 0.15), sides.min(8));
            model.blob(Blob { squareness: 1.0, ..carrier }, Bone::Bag, canvas);
            if level <= Level::Medium {
                let handle = [(-0.07, -0.12), (-0.035, -0.01), (0.035, -0.01), (0.07, -0.12)];
                model.tube(&handle.map(|(x, z)| (Vec3::new(x, 0.0, z), 0.006)), 3, Bone::Bag, webbing);
            }
        }
    }
}

fn strap(trunk: &Trunk, path: &[(f32, f32)], half_width: f32, finish: Finish, model: &mut ModelBuilder) {
    if trunk.level > Level::Medium {
        return;
    }
    let at = |(angle, height): (f32, f32)| trunk.knot(&trunk.top.at(height), angle);
    let row = |i: usize| {
        let ((angle, height), own) = (path[i], at(path[i]));
        let round = at((angle + 0.1, height)).position - at((angle - 0.1, height)).position;
        let normal = round.cross(at((angle, height + 0.01)).position - at((angle, height - 0.01)).position).normalize();
        let along = at(path[(i + 1).min(path.len() - 1)]).position - at(path[i.saturating_sub(1)]).position;
        let (middle, right) = (own.position + normal * STRAP_LIFT_M, along.cross(normal).normalize() * half_width);
        [middle - right, middle + right].map(|position| Knot { position, ..own }).into()
    };
    model.sheet(&(0..path.len()).map(row).collect::<Vec<Ring>>(), finish);
}
