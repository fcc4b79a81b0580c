//! OpenStreetMap data, from XML, PBF or GeoJSON, in metres about an origin.

mod assembly;
mod conventions;
mod coverage;
mod element;
mod formats;
mod frame;
mod quantities;
mod reading;
mod restrictions;
mod rings;
mod selection;
mod side;
mod store;
mod tags;

pub(crate) use element::unwrapped;
pub(crate) use formats::{is_map, read_outline};
pub(crate) use tags::Tags;

use crate::geom::{Point, Polygon};

/// What OpenStreetMap asks of all that is made from its data: for files, and for the corner of a picture.
pub(crate) const CREDIT: &str = "© OpenStreetMap contributors, ODbL 1.0, https://www.openstreetmap.org/copyright";
pub(crate) const SHORT_CREDIT: &str = "© OpenStreetMap contributors";

/// What a map file holds in and around the area that is used. Each list is in the order of its sources.
#[derive(Debug, Default)]
pub(crate) struct Extract {
    pub format: &'static str,
    /// The longitude and latitude of (0, 0).
    pub origin: Point,
    /// The part to use, anticlockwise. Ways and areas that touch it run on past it.
    pub outline: Vec<Point>,
    pub nodes: Vec<Node>,
    pub ways: Vec<Way>,
    pub areas: Vec<Area>,
    pub restrictions: Vec<Restriction>,
    /// Whether traffic keeps to the left, if the file shows it.
    pub keeps_left: Option<bool>,
    pub warnings: Vec<String>,
}

/// The element that something came from. It prints as `way/123`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Source {
    Node(i64),
    Way(i64),
    Relation(i64),
}

impl std::fmt::Display for Source {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Node(id) => write!(out, "node/{id}"),
            Self::Way(id) => write!(out, "way/{id}"),
            Self::Relation(id) => write!(out, "relation/{id}"),
        }
    }
}

/// A node with tags: a tree, a signal, an entrance.
#[derive(Debug, Clone)]
pub(crate) struct Node {
    pub point: Point,
    pub tags: Tags,
}

/// A line: a street, a railway, a stream, a coast, a row of trees. Missing nodes cut one into several.
#[derive(Debug, Clone)]
pub(crate) struct Way {
    pub source: Source,
    /// One for each point. Ways meet where they share one.
    pub nodes: Vec<i64>,
    /// At least two, in whole millimetres.
    pub points: Vec<Point>,
    pub tags: Tags,
}

/// A closed way or a multipolygon that stands for an area.
#[derive(Debug, Clone)]
pub(crate) struct Area {
    pub source: Source,
    /// At least one. They are valid by OGC's rules, and in whole millimetres.
    pub polygons: Vec<Polygon>,
    pub tags: Tags,
}

/// A turn that cars may not take, or the only one that they may.
#[derive(Debug, Clone)]
pub(crate) struct Restriction {
    pub from: Source,
    pub via: Via,
    pub to: Source,
    pub is_only: bool,
}

#[derive(Debug, Clone)]
pub(crate) enum Via {
    Node(i64),
    Ways(Vec<Source>),
}
