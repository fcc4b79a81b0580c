//! The ceiling of a hall, as a height over each point of its floor.

use crate::geom::{Point, Polygon};

/// In a frame of its own, whose heights are from the hall's floor.
#[derive(Debug, Clone, PartialEq)]
pub struct Vaulting {
    /// Where its origin lies, and the way that its x axis points.
    pub origin: Point,
    pub axis: Point,
    /// They cover the floor, its columns too, and do not overlap. A wall closes each step from one to the next.
    pub cells: Vec<VaultCell>,
    pub columns: Vec<Column>,
}

/// A piece of ceiling that is level in one direction.
#[derive(Debug, Clone, PartialEq)]
pub struct VaultCell {
    pub plan: Polygon,
    /// The unit direction in which it rises and falls.
    pub across: Point,
    /// Places along `across`, in order, and its height at each. It is level beyond them.
    pub section: Vec<Point>,
}

/// It is a hole in its room's outline.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Column {
    pub centre: Point,
    pub radius: f64,
    pub height: f64,
}
