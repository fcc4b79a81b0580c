//! What people do besides walk: their habits, glances and gestures, and sitting down.

use super::appearance::{Appearance, Habit};
use super::curves::{smoothstep, wave};
use super::gait::{Gait, turn};
use super::outfit::Bag;
use super::skeleton::{ANKLE_HEIGHT_M, BALL, Foot, Hand, Posture, SHIN_M, SIDES, THIGH_M, TOES_M};
use crate::traffic::{Activity, Person};
use glam::{Quat, Vec3};
use std::f32::consts::PI;

/// A bench's, in true metres.
pub const SEAT_HEIGHT_M: f32 = 0.46;
const HALF_SEAT_DEPTH_M: f32 = 0.23;
/// How far a sitter's feet are before the middle of the seat, in true metres.
const SITTERS_FEET_M: f32 = 0.42;
/// From the seat up to the hip joints.
const SEATED_HIPS_M: f32 = 0.105;
/// Each has their own clock, set up to this far from the others'.
const CLOCK_SPREAD_S: f64 = 600.0;
const TURN_TO_SPEAK_PERIOD_S: f64 = 13.0;

/// `scale` is from the figure's space to the world.
pub fn posture(person: &Person, who: &Appearance, scale: f32, seconds: f64) -> Posture {
    let seconds = seconds * (0.85 + 0.3 * who.seed.numbered(2).unit()) + CLOCK_SPREAD_S * who.seed.numbered(3).unit();
    let stride = person.stride as f32 / scale;
    let gait = Gait { strides: person.strides, stride, grade: person.grade as f32, seconds };
    let (mut posture, settled) = (gait.posture(who), (person.settled as f32).clamp(0.0, 1.0));
    let engaged = if person.activity == Activity::Walking { 0.0 } else { settled };
    keep_habit(&mut posture, who, gait.idleness(), engaged);
    match person.activity {
        Activity::Sitting => posture = sit(&posture, who, &gait, scale, settled),
        Activity::Talking => talk(&mut posture, who, seconds, settled),
        _ => {}
    }
    let glance = wave(seconds / 9.7) * smoothstep(0.0, 0.7, wave(seconds / 6.1));
    posture.head = Quat::from_rotation_z(glance * (0.2 + 0.4 * gait.idleness())) * posture.head;
    posture
}

/// A hand whose wrist and elbow are given for the left side, and for a bone of the trunk at rest.
pub fn held(bone: &glam::Affine3A, side: usize, wrist: Vec3, elbow: Vec3, pronation: f32) -> Hand {
    let mirror = Vec3::new(1.0, SIDES[side], 1.0);
    Hand { wrist: bone.transform_point3(wrist * mirror), elbow: elbow * mirror, pronation, curl: 0.35, pocketed: 0.0 }
}

fn free_hands(who: &Appearance) -> std::ops::Range<usize> {
    0..if who.outfit.carries(Bag::Carrier) { 1 } else { 2 }
}

fn keep_habit(posture: &mut Posture, who: &Appearance, idleness: f32, engaged: f32) {
    let ([pelvis, _, chest], belly) = (posture.spine(), 0.06 * who.girth.max(0.0) + who.outfit.ease());
    let has_both_hands = free_hands(who).len() == 2;
    for side in free_hands(who) {
        let stacked = 0.022 * SIDES[side];
        let (hand, share) = match who.habit {
            Habit::Pockets => {
                let pocket = Vec3::new(0.028 + 0.3 * belly, 0.14 + 0.3 * belly + 0.01 * who.curves, 0.9);
                (Hand { pocketed: 1.0, ..held(&pelvis, side, pocket, Vec3::new(-1.0, 0.7, 0.0), 0.3) }, 1.0)
            }
            Habit::Folded if has_both_hands => {
                let clasp = Vec3::new(0.135 + belly + 0.5 * stacked, 0.065, 0.97 + 0.3 * stacked);
                (held(&pelvis, side, clasp, Vec3::new(-0.5, 1.0, 0.0), 0.2), idleness)
            }
            Habit::Behind if has_both_hands => {
                let clasp = Vec3::new(-0.17 - 0.5 * belly + 0.5 * stacked, 0.06, 0.95);
                (held(&pelvis, side, clasp, Vec3::new(-0.5, 1.0, 0.0), 0.6), idleness)
            }
            Habit::Phone if side == 0 => {
                let share = idleness * (1.0 - engaged);
                posture.head = turn(0.1 * share, 0.4 * share, 0.0) * posture.head;
                (held(&chest, side, Vec3::new(0.24 + belly, 0.09, 1.2), Vec3::new(-0.4, 0.4, -1.0), -1.0), share)
            }
            _ => continue,
        };
        posture.hands[side] = posture.hands[side].lerp(hand, share);
    }
}

/// They speak with their hands for a while, and then listen and nod.
fn talk(posture: &mut Posture, who: &Appearance, seconds: f64, settled: f32) {
    let speaking = smoothstep(-0.1, 0.3, wave(seconds / TURN_TO_SPEAK_PERIOD_S));
    let [.., chest] = posture.spine();
    for side in free_hands(who) {
        let own = seconds + 1.7 * side as f64;
        let share = settled * speaking * smoothstep(-0.9, -0.2, wave(own / 5.3));
        let beat =
            Vec3::new(0.03 * wave(own / 1.9), 0.06 * wave(own / 2.7), 0.035 * wave(own / 0.8) + 0.04 * wave(own / 3.1));
        let wrist = Vec3::new(0.26 + 0.05 * who.girth, 0.19, 1.15) + beat;
        let gesture = held(&chest, side, wrist, Vec3::new(-0.6, 0.4, -1.0), -0.6 + 0.5 * wave(own / 2.3));
        posture.hands[side] = posture.hands[side].lerp(Hand { curl: 0.05, ..gesture }, share);
    }
    let nod = 0.07 * wave(seconds / 0.9) * smoothstep(0.3, 0.8, wave(seconds / 3.7));
    posture.head =
        turn(0.25 * wave(seconds / 7.3) * settled, nod * settled, 0.06 * wave(seconds / 5.9) * settled) * posture.head;
}

fn sit(standing: &Posture, who: &Appearance, gait: &Gait, scale: f32, settled: f32) -> Posture {
    let has_backpack = who.outfit.carries(Bag::Backpack);
    // Short thighs must still reach the seat's edge, and a backpack needs room.
    let depth = if has_backpack { 0.29 } else { 0.18 + 0.02 * who.girth };
    let forward = (depth - HALF_SEAT_DEPTH_M / scale).max((HALF_SEAT_DEPTH_M + 0.1) / scale - THIGH_M);
    let hips = Vec3::new(forward, 0.0, SEAT_HEIGHT_M / scale + SEATED_HIPS_M + 0.02 * who.girth);
    let spread = if who.is_female { 0.075 } else { 0.13 };
    let foot = |side: usize| {
        let along = SITTERS_FEET_M / scale;
        let (floor, dangling) = (along * gait.grade + ANKLE_HEIGHT_M, hips.z - SHIN_M - 0.085);
        // Feet that cannot reach the ground swing.
        let kick = 0.09 * smoothstep(0.05, 0.15, dangling - floor) * wave(gait.seconds / 1.6 + 0.5 * side as f64);
        let ankle = Vec3::new(along.min(forward + THIGH_M + 0.08) + kick, SIDES[side] * spread, floor.max(dangling));
        let droop = ((dangling - floor) / (BALL.x + TOES_M)).clamp(0.0, 0.3) - gait.grade;
        Foot { ankle, turn: turn(SIDES[side] * 1.3 * spread, droop, 0.0), toe_bend: 0.0 }
    };
    let recline = if has_backpack { 0.1 } else { who.stoop * 0.7 - 0.03 };
    let hand = |side: usize| Hand {
        wrist: hips + Vec3::new(0.17 + 0.05 * who.girth, SIDES[side] * (spread + 0.03), 0.125 + 0.02 * who.girth),
        elbow: Vec3::new(-1.0, 0.6 * SIDES[side], -0.3),
        pronation: 1.1,
        curl: 0.1,
        pocketed: 0.0,
    };
    let seated = Posture {
        hips,
        pelvis: turn(0.0, -0.25, 0.0),
        chest: turn(0.0, recline, 0.0),
        head: standing.head,
        feet: [0, 1].map(foot),
        hands: [0, 1].map(hand),
        bag_lowered: 1.0,
    };
    let mut posture = standing.lerp(&seated, settled);
    // On the way down they lean over their feet, to keep their balance.
    let bow = Quat::from_rotation_y(0.55 * libm::sinf(PI * settled));
    (posture.pelvis, posture.chest) = (bow * posture.pelvis, bow * posture.chest);
    for hand in &mut posture.hands {
        hand.wrist += Vec3::new(0.17, 0.0, -0.03) * libm::sinf(PI * settled);
    }
    posture
}
