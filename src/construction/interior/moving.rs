//! The leaves of doors, which move.

use super::Batch;
use glam::{DAffine3, DVec3};

/// One room's side of one leaf of a door. Its meshes show it shut.
pub struct Leaf {
    /// The index of its doorway on its floor.
    pub doorway: usize,
    pub motion: Motion,
    pub indoors: Vec<Batch>,
    /// Its glass, and a street door's outer face. They are lit as the street is.
    pub outside: Vec<Batch>,
}

/// How a leaf opens fully. Places are relative to the building's door.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Motion {
    /// Anticlockwise, about an upright hinge.
    Swing { hinge: DVec3, radians: f64 },
    /// Into the wall.
    Slide(DVec3),
    /// It shrinks towards its top, to this share of its height.
    Roll { top: f64, share: f64 },
}

impl Motion {
    /// What moves the leaf's meshes, from 0 for shut to 1 for open.
    pub fn transform(self, openness: f64) -> DAffine3 {
        let about = |pivot: DVec3, change: DAffine3| {
            DAffine3::from_translation(pivot) * change * DAffine3::from_translation(-pivot)
        };
        match self {
            Self::Swing { hinge, radians } => about(hinge, DAffine3::from_rotation_z(radians * openness)),
            Self::Slide(travel) => DAffine3::from_translation(travel * openness),
            Self::Roll { top, share } => {
                about(DVec3::Z * top, DAffine3::from_scale(DVec3::new(1.0, 1.0, 1.0 + (share - 1.0) * openness)))
            }
        }
    }
}
