//! A plan's blocks, and the flats that they are cut into.

use super::library::Architecture;
use crate::geom::{Point, Polygon};
use crate::noise::Seed;
use std::sync::Arc;

/// The land between kerbs, sidewalks included.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Block {
    pub id: String,
    pub district: usize,
    pub land_use: BlockUse,
    pub outline: Polygon,
    /// What lies behind the sidewalks. A traffic island has none.
    pub(crate) cores: Vec<Polygon>,
    /// The outline of its plot, which goes on over water where the block stops.
    pub(crate) kerb: Arc<Polygon>,
    pub(crate) sidewalk_width: f64,
    /// Whether it is too steep for lawns and paths.
    pub(crate) is_steep: bool,
    pub(crate) style: Arc<Architecture>,
    pub(crate) seed: Seed,
}

impl Block {
    /// Whether the line between two points runs along the back of a sidewalk.
    pub(crate) fn faces_street(&self, a: Point, b: Point) -> bool {
        [0.2, 0.8].iter().all(|&share| self.kerb.has_edge_within(a.lerp(b, share), self.sidewalk_width + 1.0))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum BlockUse {
    Built,
    Park,
    Square,
}

impl BlockUse {
    pub fn name(self) -> &'static str {
        ["built", "park", "square"][self as usize]
    }
}

/// A building lot.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Flat {
    pub id: String,
    pub block: usize,
    pub outline: Polygon,
    /// The middle of its frontage.
    pub front: Point,
    /// The unit direction from the flat towards its street.
    pub facing: Point,
    /// Which of its style's platforms it has.
    pub(crate) platform: usize,
    /// Shared by the flats that were cut together.
    pub(crate) row_seed: Seed,
}
