//! The posture of someone at a steering wheel.

use super::gait::turn;
use super::skeleton::{Foot, Hand, Posture, SIDES};
use crate::construction::Seat;
use glam::{Quat, Vec3};

/// In radians.
const RECLINE: f32 = 0.17;
const FOOTREST_SLOPE: f32 = 0.9;
const MOST_STEER: f32 = 0.6;
/// How far the hands go round the wheel, in radians, for each unit of curvature.
const STEER_M: f32 = 8.0;
/// From the wheel's rim to the wrist, and from the hips to each ankle, in the figure's space.
const WRIST_FROM_RIM: Vec3 = Vec3::new(-0.085, 0.0, -0.02);
const ANKLE_FROM_HIPS: Vec3 = Vec3::new(0.76, 0.11, -0.15);
/// The shorter a driver, the further forward they sit: this many metres for each unit of scale under 1.
const SEAT_TRAVEL_M: f32 = 0.6;

/// In the vehicle's space, divided by the figure's scale.
pub fn posture(seat: &Seat, scale: f32, curvature: f32) -> Posture {
    let hips = (seat.hips.as_vec3() + Vec3::X * SEAT_TRAVEL_M * (1.0 - scale)) / scale;
    let steer = (STEER_M * curvature).clamp(-MOST_STEER, MOST_STEER);
    let hand = |sign: f32| {
        let rim = seat.wheel.as_vec3() + Quat::from_rotation_x(-steer) * Vec3::Y * sign * seat.wheel_radius as f32;
        Hand {
            wrist: rim / scale + WRIST_FROM_RIM + Vec3::Y * 0.02 * sign,
            elbow: Vec3::new(-0.3, 0.35 * sign, -1.0),
            pronation: -sign * steer,
            curl: 1.3,
            pocketed: 0.0,
        }
    };
    let foot = |sign: f32| Foot {
        ankle: hips + ANKLE_FROM_HIPS * Vec3::new(1.0, sign, 1.0),
        turn: turn(0.0, -FOOTREST_SLOPE, 0.0),
        toe_bend: 0.0,
    };
    Posture {
        hips,
        pelvis: turn(0.0, -2.0 * RECLINE, 0.0),
        chest: turn(0.0, -0.6 * RECLINE, 0.0),
        head: turn(0.7 * steer, 0.03, 0.0),
        feet: SIDES.map(foot),
        hands: SIDES.map(hand),
        bag_lowered: 0.0,
    }
}
