//! A building's shell, floor by floor: all that its rooms are planned from.

use super::Head;
use super::exterior::PaintedBay;
use super::landmark::Civic;
use crate::config::{Glazing, Trade};
use crate::geom::{Point, Polygon};
use crate::noise::Seed;

pub const EXTERIOR_WALL_M: f64 = 0.25;
/// From a ceiling to the floor above it.
pub const SLAB_M: f64 = 0.25;

/// What an architect would be given.
#[derive(Debug, Clone, PartialEq)]
pub struct Brief {
    pub building: String,
    pub seed: Seed,
    pub occupancy: Occupancy,
    /// What it was designed as, if it is civic.
    pub civic: Option<Box<Civic>>,
    /// One for each of the building's floors, from the ground up.
    pub storeys: Vec<Storey>,
    /// The flat roofs over the highest storey, within their parapets and clear of any crown.
    pub roof_decks: Vec<Polygon>,
}

/// What a building is for, above any shops.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Occupancy {
    /// One home for each street door.
    House,
    Apartments,
    Offices,
    /// A works or a warehouse.
    Shed,
    /// A church, a station or another landmark.
    Civic,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Storey {
    /// The height of its floor.
    pub level: f64,
    /// From its floor to the next.
    pub height: f64,
    /// The outer faces of its walls.
    pub outlines: Vec<Polygon>,
    /// The inner faces of its walls. They keep within the footprint, so an overhanging wall is a deep one.
    pub insides: Vec<Polygon>,
    pub openings: Vec<Opening>,
    pub balconies: Vec<Balcony>,
    /// The flat roofs of the storey below, and the galleries round a map's block, within their parapets.
    pub terraces: Vec<Polygon>,
}

/// A window or a door in an exterior wall. One that no room claims stays painted on.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Opening {
    pub kind: OpeningKind,
    /// Its jambs on the wall's outer face. The outside is to the right of the way from the first to the second.
    pub ends: [Point; 2],
    /// Its sill and its head, above the storey's floor. In a hall they may be above the next floor.
    pub heights: [f64; 2],
    pub head: Head,
    /// The thickness of its wall.
    pub depth: f64,
    /// What is painted there while the building is closed. A street door has a leaf instead.
    pub bay: Option<PaintedBay>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum OpeningKind {
    Window(Glazing),
    /// The building's own door, or another of a row.
    StreetDoor,
    ShopDoor(Trade),
    /// On to a balcony or a terrace.
    BalconyDoor,
}

impl Opening {
    pub fn is_door(&self) -> bool {
        !matches!(self.kind, OpeningKind::Window(_))
    }

    /// As seen from outside: x is from its first jamb, and y from its storey's floor. Convex and anticlockwise.
    pub fn outline(&self) -> Vec<Point> {
        const SEGMENTS: usize = 4;
        let width = self.ends[0].distance(self.ends[1]);
        self.head.outline(width / 2.0, width, self.heights, SEGMENTS)
    }

    pub fn inward(&self) -> Point {
        (self.ends[1] - self.ends[0]).normalize().perp()
    }

    /// Its jambs on the wall's inner face.
    pub fn inner_ends(&self) -> [Point; 2] {
        self.ends.map(|end| end + self.inward() * self.depth)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Balcony {
    /// Anticlockwise. Its last edge lies on the wall, and the others have a rail.
    pub outline: Vec<Point>,
    /// Of its deck, above the storey's floor.
    pub height: f64,
}
