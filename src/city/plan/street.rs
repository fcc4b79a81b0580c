//! A plan's streets and intersections, and their paving.

use super::mapped::MappedStreet;
use crate::geom::{Point, Polygon, ring};
use glam::DVec3;

#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Intersection {
    pub id: String,
    pub position: DVec3,
    pub shape: Shape,
    pub roundabout: Option<Roundabout>,
    /// Whether a map has all its streets as tunnels, or as bridges.
    pub(crate) is_in_tunnel: bool,
    pub(crate) is_on_bridge: bool,
    /// The numbers of all its streets, if it does not lie on the ground.
    pub(crate) arms_off_grade: Vec<usize>,
}

/// A round of paving with an island in its middle.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Roundabout {
    pub centre: Point,
    /// To its outer kerb.
    pub radius: f64,
}

impl Roundabout {
    pub(crate) fn circle(self, radius: f64) -> Vec<Point> {
        ring::circle(self.centre, radius, 40)
    }
}

/// An intersection's type, by its number of streets.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    End,
    Bend,
    Tee,
    Cross,
    Star,
}

impl Shape {
    pub(crate) fn of_degree(streets: usize) -> Self {
        match streets {
            0 | 1 => Self::End,
            2 => Self::Bend,
            3 => Self::Tee,
            4 => Self::Cross,
            _ => Self::Star,
        }
    }

    pub fn name(self) -> &'static str {
        ["end", "bend", "tee", "cross", "star"][self as usize]
    }
}

#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Street {
    pub id: String,
    pub from: usize,
    pub to: usize,
    pub class: StreetClass,
    /// From kerb to kerb.
    pub width: f64,
    pub bridge: bool,
    /// Whether it runs under the ground or through a building.
    pub tunnel: bool,
    /// The one that the config gives it.
    pub name: Option<String>,
    /// Whether cars go only from `from` to `to`.
    pub one_way: bool,
    /// Whether shops gather along it.
    pub shops: bool,
    /// The centre line, from one intersection's centre to the next.
    pub points: Vec<DVec3>,
    /// How far left of the centre line the paving's middle lies, where the two halves differ.
    pub(crate) middle_offset: f64,
    /// How far along the centre line the street's own paving starts and ends.
    pub(crate) mouths: [f64; 2],
    /// Whether it lies on the ground, and not on a ramp or a deck, in a cutting or in a tunnel.
    pub(crate) is_at_grade: bool,
    pub(crate) mapped: Option<Box<MappedStreet>>,
}

impl Street {
    /// How often its height is held against the land's.
    pub(crate) const SURVEY_SPACING_M: f64 = 16.0;

    /// Its vertices, and points between those that are more than `spacing` metres apart.
    pub(crate) fn stations(&self, spacing: f64) -> Vec<DVec3> {
        let mut stations = vec![self.points[0]];
        for pair in self.points.windows(2) {
            let steps = (pair[0].distance(pair[1]) / spacing).ceil();
            stations.extend((1..=steps as u32).map(|step| pair[0].lerp(pair[1], f64::from(step) / steps)));
        }
        stations
    }

    pub(crate) fn flat_points(&self) -> Vec<Point> {
        self.points.iter().map(|point| point.truncate()).collect()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum StreetClass {
    Avenue,
    Street,
    /// A link between districts that lie apart.
    Road,
    /// Closed to cars: a pedestrian street, or one that only steps lead to.
    Path,
    /// Public stairs, as steep as 0.65.
    Steps,
}

impl StreetClass {
    pub fn name(self) -> &'static str {
        ["avenue", "street", "road", "path", "steps"][self as usize]
    }

    pub fn carries_cars(self) -> bool {
        !matches!(self, Self::Path | Self::Steps)
    }
}

/// The paving of one street or intersection.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Roadway {
    pub id: String,
    pub of: Paved,
    pub outline: Polygon,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Paved {
    Street(usize),
    Intersection(usize),
}
