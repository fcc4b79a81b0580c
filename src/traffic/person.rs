//! A person at one moment, as they are written out and drawn.

use crate::geom::Point;
use glam::DVec3;

/// A gait cycle covers this share of one's stature at the usual pace, and goes with the square root of the speed.
pub const USUAL_STRIDE: f64 = 0.8;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Age {
    Child,
    Adult,
    Elder,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Activity {
    /// On their way, or waiting to go on.
    Walking,
    /// Standing with others.
    Talking,
    /// On a bench.
    Sitting,
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Person {
    /// That of their trip. No other vehicle or person in the same [`Traffic`](super::Traffic) ever has it.
    pub id: u64,
    /// On the ground under their hips.
    pub position: DVec3,
    /// The unit direction that they face.
    pub heading: Point,
    /// The ground's rise over run in that direction.
    pub grade: f64,
    /// In metres a second.
    pub speed: f64,
    /// On the level. It strays from their heading as they step aside.
    #[cfg_attr(not(feature = "viewer"), allow(dead_code))]
    pub(crate) velocity: Point,
    pub age: Age,
    /// Their height, in metres.
    pub stature: f64,
    /// How many gait cycles they have walked. The left heel strikes at each whole number.
    pub strides: f64,
    /// The ground that one cycle covers now, in metres. It falls to 0 as they stop.
    pub stride: f64,
    pub activity: Activity,
    /// How far they have settled into an activity other than walking, from 0 to 1.
    pub settled: f64,
    /// Random bits for their build, skin, hair and clothes.
    pub looks: u64,
}

impl Person {
    /// Their outline from front to back, and across the shoulders.
    pub fn outline(&self) -> Point {
        Point::new(0.18, 0.27) * self.stature
    }
}
