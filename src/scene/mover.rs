//! Things that move from frame to frame, for the motion of the pixels that show them.

use glam::{DVec2, DVec3};

/// An upright box, all in which moves as one.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Mover {
    /// The same in each frame.
    pub id: u64,
    /// The middle of its base.
    pub foot: DVec3,
    /// A unit vector along its length.
    pub heading: DVec2,
    pub size: DVec3,
}
