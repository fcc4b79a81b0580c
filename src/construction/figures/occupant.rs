//! Who someone in a room is, and how they hold themselves.

use super::appearance::Appearance;
use super::curves::wave;
use super::gait::turn;
use super::manner;
use super::skeleton::{Hand, Posture, SIDES};
use crate::geom::Point;
use crate::shell::furnishing::{Occupant, Pastime};
use crate::traffic::{Activity, Age, Person};
use glam::Vec3;

const STATURES_M: [f64; 2] = [1.58, 1.86];
const SHARE_OF_ELDERS: f64 = 0.12;
/// From the floor under the middle of a seat to a wrist on the table, in true metres.
const WRIST_ON_TABLE: Vec3 = Vec3::new(0.31, 0.15, 0.8);

pub fn person(occupant: &Occupant) -> Person {
    let seed = occupant.seed;
    Person {
        id: 0,
        position: occupant.at,
        heading: occupant.facing,
        grade: 0.0,
        speed: 0.0,
        velocity: Point::ZERO,
        age: if seed.named("age").chance(SHARE_OF_ELDERS) { Age::Elder } else { Age::Adult },
        stature: seed.named("stature").between(STATURES_M[0], STATURES_M[1]),
        strides: 0.0,
        stride: 0.0,
        activity: match occupant.pastime {
            Pastime::Sitting | Pastime::AtTable => Activity::Sitting,
            Pastime::Standing => Activity::Walking,
            Pastime::Talking => Activity::Talking,
        },
        settled: 1.0,
        looks: seed.named("looks").0,
    }
}

/// `scale` is from the figure's space to the world.
pub fn posture(occupant: &Occupant, who: &Appearance, scale: f32, seconds: f64) -> Posture {
    let mut posture = manner::posture(&person(occupant), who, scale, seconds);
    if occupant.pastime == Pastime::AtTable {
        let own = seconds + 60.0 * who.seed.unit();
        (posture.pelvis, posture.chest) = (turn(0.0, -0.08, 0.0), turn(0.0, 0.14, 0.0));
        posture.hands = SIDES.map(|sign| {
            let fidget = Vec3::new(0.02 * wave(own / 3.1 + f64::from(sign)), 0.02 * wave(own / 4.3), 0.0);
            Hand {
                wrist: (WRIST_ON_TABLE + fidget) * Vec3::new(1.0, sign, 1.0) / scale,
                elbow: Vec3::new(-0.6, 0.6 * sign, -1.0),
                pronation: 1.3,
                curl: 0.3 + 0.2 * wave(own / 0.7 + 0.3 * f64::from(sign)),
                pocketed: 0.0,
            }
        });
    }
    posture
}
