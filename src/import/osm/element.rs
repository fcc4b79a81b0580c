//! What every format is read into: nodes, ways and relations, in longitude and latitude.

use super::{Source, Tags};
use crate::geom::{Bounds, Point};

/// OpenStreetMap's resolution, which is about a centimetre.
const STEPS_A_DEGREE: f64 = 1e7;

#[derive(Debug)]
pub(super) enum Element {
    /// What the file says that it covers.
    Bounds(Bounds),
    /// It has no place if its coordinates are not on Earth.
    Node {
        id: i64,
        place: Option<Point>,
        tags: Tags,
    },
    Way(RawWay),
    Relation(RawRelation),
}

#[derive(Debug)]
pub(super) struct RawWay {
    pub id: i64,
    /// Tells apart the features that GeoJSON has cut one way into. Otherwise it is 0.
    pub piece: i64,
    pub nodes: Vec<i64>,
    pub tags: Tags,
}

#[derive(Debug)]
pub(super) struct RawRelation {
    /// In GeoJSON, a polygon with holes can call itself a way.
    pub source: Source,
    pub members: Vec<(Source, Role)>,
    pub tags: Tags,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Outer,
    Inner,
    From,
    Via,
    To,
    Other,
}

impl Role {
    pub fn named(name: &str) -> Self {
        match name {
            "outer" | "" => Self::Outer,
            "inner" => Self::Inner,
            "from" => Self::From,
            "via" => Self::Via,
            "to" => Self::To,
            _ => Self::Other,
        }
    }
}

impl RawRelation {
    pub fn is_multipolygon(&self) -> bool {
        self.tags.is("type", &["multipolygon"])
    }

    pub fn is_restriction(&self) -> bool {
        self.tags.get("type").is_some_and(|kind| kind.starts_with("restriction"))
    }

    pub fn ways(&self) -> impl Iterator<Item = (i64, Role)> {
        self.members.iter().filter_map(|&(member, role)| match member {
            Source::Way(id) => Some((id, role)),
            _ => None,
        })
    }
}

/// The kinds of element that a pass over a file is for. It may be given others too.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Kinds(u8);

impl Kinds {
    pub const NONE: Self = Self(0);
    pub const NODES: Self = Self(1);
    pub const WAYS: Self = Self(2);
    pub const RELATIONS: Self = Self(4);
    pub const ALL: Self = Self(7);

    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// A longitude and a latitude at OpenStreetMap's resolution, so that every format gives the same.
pub(super) fn place(lon: f64, lat: f64) -> Option<Point> {
    // Some tools run on past the antimeridian.
    let is_on_earth = lon.abs() <= 360.0 && lat.abs() <= 90.0;
    is_on_earth.then(|| (unwrapped(Point::new(lon, lat), 0.0) * STEPS_A_DEGREE).round() / STEPS_A_DEGREE)
}

/// The same place, with the longitude that is nearest to `meridian`.
pub(crate) fn unwrapped(place: Point, meridian: f64) -> Point {
    Point::new(place.x - 360.0 * ((place.x - meridian) / 360.0).round(), place.y)
}

/// The id of a node that is known only by where it is. It lies far below those that editors give.
pub(super) fn id_of_place(place: Point) -> i64 {
    let steps = ((place + Point::new(180.0, 90.0)) * STEPS_A_DEGREE).round().as_i64vec2();
    i64::MIN + (steps.y << 32) + steps.x % (360.0 * STEPS_A_DEGREE) as i64
}

/// Bounds as a file states them. Across the antimeridian, their east runs on past 180.
pub(super) fn stated_bounds([west, south, east, north]: [f64; 4]) -> Option<Element> {
    let east = if east < west { east + 360.0 } else { east };
    let is_sound = west.abs() <= 360.0 && west < east && east <= 720.0 && south < north;
    let bounds = Bounds { min: Point::new(west, south.max(-90.0)), max: Point::new(east, north.min(90.0)) };
    is_sound.then_some(Element::Bounds(bounds))
}
