//! A bicycle in motion, and the posture of its rider.

use super::appearance::Appearance;
use super::bicycle::{
    BOTTOM_BRACKET, CRANK_M, FORK_CROWN, FRONT_HUB, GRIP, HEADSET, PEDAL_OFFSET_M, Part, REAR_HUB, WHEEL_RADIUS_M,
    saddle,
};
use super::curves::smoothstep;
use super::gait::turn;
use super::skeleton::{ANKLE_HEIGHT_M, BALL, Foot, HIPS, Hand, Posture, SIDES, pivot};
use crate::traffic::Vehicle;
use glam::{Affine3A, FloatExt, Quat, Vec3};
use std::f32::consts::PI;
use std::f64::consts::TAU;

/// How far one turn of the cranks goes.
pub const DEVELOPMENT_M: f64 = 4.6;
const GRAVITY_M_S2: f64 = 9.81;
/// In radians.
const MOST_LEAN: f32 = 0.4;
const MOST_STEER: f32 = 0.6;
const RESTING_LEAN: f32 = 0.07;
/// Under this speed the rider leaves the saddle and puts the left foot down.
const WOBBLE_SPEED_M_S: f32 = 1.0;
/// From the saddle up to the hip joints, in the figure's space.
const SEATED_HIPS_M: f32 = 0.07;
/// From a pedal's axle up to its tread.
pub const TREAD_M: f32 = 0.012;
/// From the left grip to the wrist, in the figure's space.
pub const WRIST_FROM_GRIP: Vec3 = Vec3::new(-0.075, 0.025, 0.05);

pub struct Cycling {
    /// From the bicycle's space to that of the ground under it.
    pub lean: Quat,
    /// By [`Part`], in the bicycle's space.
    pub parts: [Affine3A; 7],
    /// The left crank's angle from the front, downwards.
    crank: f32,
    halt: f32,
}

impl Cycling {
    pub fn new(bicycle: &Vehicle) -> Self {
        let turned = |metres_a_turn: f64| ((bicycle.odometer / metres_a_turn).fract() * TAU) as f32;
        let (crank, halt) = (turned(DEVELOPMENT_M), halt_of(bicycle));
        let banking = libm::atan(bicycle.speed * bicycle.speed * bicycle.curvature / GRAVITY_M_S2) as f32;
        let steer = libm::atanf((FRONT_HUB.x - REAR_HUB.x) * bicycle.curvature as f32).clamp(-MOST_STEER, MOST_STEER);
        let about = |point: Vec3, turn: Quat| pivot(point, point, turn);
        let fork = about(HEADSET, Quat::from_axis_angle((HEADSET - FORK_CROWN).normalize(), steer));
        let roll = Quat::from_rotation_y(turned(TAU * f64::from(WHEEL_RADIUS_M)));
        let cranks = about(BOTTOM_BRACKET, Quat::from_rotation_y(crank));
        let pedal = |side: usize| {
            let axle = BOTTOM_BRACKET + Vec3::new(CRANK_M, PEDAL_OFFSET_M, 0.0) * SIDES[side];
            Affine3A::from_rotation_translation(ankling(crank, side), cranks.transform_point3(axle))
        };
        let wheels = [fork * about(FRONT_HUB, roll), about(REAR_HUB, roll)];
        Self {
            lean: Quat::from_rotation_x(-banking.clamp(-MOST_LEAN, MOST_LEAN) - RESTING_LEAN * halt),
            parts: [Affine3A::IDENTITY, fork, wheels[0], wheels[1], cranks, pedal(0), pedal(1)],
            crank,
            halt,
        }
    }

    /// In the bicycle's space, divided by the rider's scale.
    pub fn posture(&self, who: &Appearance, stature: f32) -> Posture {
        let (scale, halt) = (who.scale(stature), self.halt);
        let seated = saddle(stature) / scale + Vec3::Z * SEATED_HIPS_M;
        let hips = seated.lerp(Vec3::new(-0.13, 0.02, HIPS.z - 0.025), halt);
        let mut feet = [0, 1].map(|side| {
            let pedal = self.parts[Part::LeftPedal as usize + side];
            let turn = ankling(self.crank, side);
            Foot { ankle: pedal.transform_point3(Vec3::Z * TREAD_M) / scale - turn * BALL, turn, toe_bend: 0.0 }
        });
        let upright = self.lean.inverse();
        let grounded = upright * Vec3::new(-0.12, 0.27, ANKLE_HEIGHT_M);
        feet[0].ankle = feet[0].ankle.lerp(grounded, halt) + Vec3::Y * 0.05 * libm::sinf(PI * halt);
        feet[0].turn = feet[0].turn.lerp(upright * Quat::from_rotation_z(0.2), halt);

        let fork = self.parts[Part::Fork as usize];
        let hand = |sign: f32| Hand {
            wrist: fork.transform_point3(GRIP * Vec3::new(1.0, sign, 1.0)) / scale
                + WRIST_FROM_GRIP * Vec3::new(1.0, sign, 1.0),
            elbow: Vec3::new(-0.6, 0.5 * sign, -0.6),
            pronation: 1.0,
            curl: 1.1,
            pocketed: 0.0,
        };
        // The shoulders follow the bar, and rock with the pedals.
        let (steer, rock) = (fork.matrix3.x_axis.y, 0.025 * libm::cosf(self.crank) * (1.0 - halt));
        let bow = (0.42 + 0.5 * (1.0 - scale)).lerp(0.12, halt);
        Posture {
            hips,
            pelvis: turn(0.0, 0.6 * bow, -rock),
            chest: turn(0.5 * steer, 1.25 * bow, rock),
            head: turn(0.8 * steer, 0.1, 0.0),
            feet,
            hands: SIDES.map(hand),
            bag_lowered: 0.0,
        }
    }
}

/// How far a bicycle has gone when its cranks are about some share of the way round, and its wheels are as they began.
pub fn odometer_at_crank(share: f64) -> f64 {
    const MOST_WHEEL_TURNS: u32 = 32;
    let miss = |metres: &f64| ((metres / DEVELOPMENT_M).fract() - share).abs();
    let distances = (0..MOST_WHEEL_TURNS).map(|turns| f64::from(turns) * TAU * f64::from(WHEEL_RADIUS_M));
    distances.min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap_or(0.0)
}

/// From 0 while riding to 1 with a foot down.
pub fn halt_of(bicycle: &Vehicle) -> f32 {
    smoothstep(WOBBLE_SPEED_M_S, 0.05, bicycle.speed as f32)
}

/// A pedal is nearly level on the way down, and dips its toe on the way up.
fn ankling(crank: f32, side: usize) -> Quat {
    Quat::from_rotation_y(0.25 - 0.2 * SIDES[side] * libm::cosf(crank))
}
