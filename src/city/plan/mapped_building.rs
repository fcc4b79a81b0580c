//! What a building from a map has, beyond what every building has.

use super::Building;
use super::landmark::Landmark;
use crate::config::{Pattern, Trade};
use crate::geom::{Point, Polygon};
use crate::import::osm::{Source, Tags};
use std::ops::Range;

#[derive(Debug, Clone, PartialEq)]
pub struct MappedBuilding {
    pub source: Source,
    pub tags: Tags,
    /// At least one.
    pub parts: Vec<Part>,
    /// The bottom of its plinth, just under the lowest ground.
    pub foot: f64,
    /// Whether it is a hall with tall windows, such as a church. If so, it has a `landmark`.
    pub is_civic: bool,
    /// The nave, towers and domes that rise from its roof.
    pub landmark: Option<Landmark>,
    pub has_shop: bool,
    pub trade: Option<Trade>,
    /// A canopy has none, and nor has a building that is walled in by others.
    pub entrance: Option<Entrance>,
    /// In a row of houses or of flats that is mapped as one, how many bays each door serves.
    pub bays_per_door: Option<u32>,
    /// The ground between its walls and a sidewalk that is close before them, in convex pieces.
    pub forecourts: Vec<Vec<Point>>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Entrance {
    /// Where the way from the door meets the edge of a street or a path, if there is a straight one.
    pub gate: Option<Point>,
    /// How far it is from the door to a carriageway or a wall.
    pub room: f64,
    /// The width of its bay.
    pub bay: f64,
    pub stoop_height: f64,
    /// Whether the only way to it is through other buildings.
    pub is_in_closed_yard: bool,
}

/// A volume with one roof.
#[derive(Debug, Clone, PartialEq)]
pub struct Part {
    pub outline: Polygon,
    pub storeys: Storeys,
    pub roof: PartRoof,
    pub walls: Cladding,
    pub roofing: Cladding,
    /// Whether it has no windows and no roof of its own, as a canopy, a post and a tier of seats have not.
    pub is_plain: bool,
    /// What the streets through it leave standing, from the bottom up.
    pub slabs: Vec<Slab>,
}

impl Part {
    /// Above the building's ground floor.
    pub fn top(&self) -> f64 {
        self.storeys.eaves() + self.roof.height
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Storeys {
    /// Above the building's ground floor.
    pub bottom: f64,
    pub count: u32,
    pub lowest_height: f64,
    pub height: f64,
}

impl Storeys {
    /// The ceiling of the lowest `floors`, above the building's ground floor.
    pub fn level(self, floors: u32) -> f64 {
        self.bottom + if floors == 0 { 0.0 } else { self.lowest_height + self.height * f64::from(floors - 1) }
    }

    pub fn eaves(self) -> f64 {
        self.level(self.count)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PartRoof {
    pub shape: RoofShape,
    /// Above the eaves. On a flat roof it is that of the parapet, or of what stands there.
    pub height: f64,
    /// A unit direction. A skillion falls to its right.
    pub ridge: Point,
    /// Whether it follows the wings of its outline, and has no one ridge.
    pub is_winged: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RoofShape {
    Flat,
    Gabled,
    Hipped,
    Mansard,
    Gambrel,
    Barrel,
    Skillion,
    Sawtooth,
    Pyramid,
    Dome,
    Onion,
}

/// What the map says of a surface. The style supplies the rest.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Cladding {
    pub pattern: Option<Pattern>,
    pub colour: Option<u32>,
    pub is_glass: bool,
}

/// Some floors of a part that share an outline.
#[derive(Debug, Clone, PartialEq)]
pub struct Slab {
    pub outline: Polygon,
    pub floors: Range<u32>,
    /// One for each edge.
    pub outlooks: Vec<Outlook>,
}

/// What a wall looks on to.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Outlook {
    pub is_front: bool,
    /// Whether balconies and awnings would keep clear of carriageways and neighbours.
    pub has_room: bool,
    /// Whether it is the side of a passage through the building.
    pub is_inner: bool,
}

impl Building {
    pub(crate) fn has_door(&self) -> bool {
        self.mapped.as_ref().is_none_or(|mapped| mapped.entrance.is_some())
    }

    pub(crate) fn entrance(&self) -> Option<Entrance> {
        self.mapped.as_ref()?.entrance
    }
}
