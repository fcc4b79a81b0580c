//! Shapes that promise to hide what is behind them.

use crate::geom::{Bounds, Point};

/// Upright walls that a node's meshes fill, with no gap, between two heights. A renderer skips what is behind them.
/// It counts while the node has meshes of its own in view, whatever their spans, and is neither turned nor scaled.
#[derive(Debug, Clone, PartialEq)]
pub struct Occluder {
    outline: Vec<Point>,
    bounds: Bounds,
    heights: [f64; 2],
    /// The number of what it stands for in its node's merged meshes; 0 for none.
    pub(crate) object: u32,
}

impl Occluder {
    /// The outline is anticlockwise, and the heights are the bottom and the top.
    pub fn new(outline: Vec<Point>, heights: [f64; 2]) -> Self {
        Self { bounds: Bounds::of(&outline), outline, heights, object: 0 }
    }

    pub(crate) fn of_object(self, object: u32) -> Self {
        Self { object, ..self }
    }

    pub fn outline(&self) -> &[Point] {
        &self.outline
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    pub fn heights(&self) -> [f64; 2] {
        self.heights
    }
}
