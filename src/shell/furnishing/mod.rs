//! What stands in each room, as plain data.

use super::Interior;
use crate::geom::Point;
use glam::DVec3;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Furnishing {
    pub pieces: Vec<Piece>,
    pub lamps: Vec<Lamp>,
    /// A place in the room that is clear of everything.
    pub hub: Point,
    /// From just inside each doorway, and from each end of a flight's path, to the hub. They are kept clear.
    pub ways: Vec<Vec<Point>>,
}

/// A piece of furniture or a fitting.
#[derive(Debug, Clone, PartialEq)]
pub struct Piece {
    /// The middle of its underside.
    pub at: DVec3,
    /// The unit direction of its front.
    pub facing: Point,
    /// Its width, depth and height.
    pub size: DVec3,
    /// Whether it stops a walker, as a rug and a picture do not.
    pub is_solid: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Lamp {
    pub at: DVec3,
    pub lumens: f64,
    pub kelvin: f64,
}

pub fn furnish(interior: &Interior, floor: usize, room: usize) -> Furnishing {
    Furnishing { hub: interior.floors[floor].rooms[room].outline.inner_point(), ..Furnishing::default() }
}
