//! One bay of one storey, as `materials/facade.glsl` paints it.

use super::{Edge, Facing};
use glam::IVec2;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PaintedBay {
    pub facing: Facing,
    pub edge: Edge,
    pub heights: [f64; 2],
    /// Along its wall and up it. With the facing's seed, it decides all that differs from one window to the next.
    pub number: IVec2,
}

impl PaintedBay {
    /// The jambs of its window, and the heights of its sill and its head.
    pub fn window(&self) -> (Edge, [f64; 2]) {
        let [width, sill, head] = self.facing.windows.bytes().map(|byte| f64::from(byte) / 255.0);
        let ((a, b), [low, high]) = (self.edge, self.heights);
        let jambs = (a.lerp(b, 0.5 - width / 2.0), a.lerp(b, 0.5 + width / 2.0));
        (jambs, [sill, head].map(|share| low + (high - low) * share))
    }
}
