//! A street's cross-section and rank, and a centre line that has one.

use super::StreetClass;
use crate::config::{District, Streets};
use crate::geom::Point;

#[derive(Debug, Clone)]
pub struct TemporalStreet {
    pub points: Vec<Point>,
    pub profile: Profile,
}

/// Why a street exists. Where two coincide, the later role stays.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// An open outline: it bounds plots, and is no street.
    Boundary,
    /// It may be left out or stopped short.
    Lesser,
    Main,
    Drawn,
    Road,
    Ring,
}

/// A street's cross-section and rank.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Profile {
    pub role: Role,
    pub class: StreetClass,
    pub width: f64,
    /// Also the radius of the kerb at a corner.
    pub sidewalk: f64,
    pub chamfer: f64,
    /// The radius of the paving at a dead end.
    pub end_radius: f64,
    /// Keeps one drawn street from running on into the next, where the two differ in more than their cross-section.
    pub drawn_number: Option<u32>,
}

impl Profile {
    pub const ROAD: Self = Self {
        role: Role::Road,
        class: StreetClass::Road,
        width: 8.0,
        sidewalk: 4.0,
        chamfer: 0.0,
        end_radius: 4.0,
        drawn_number: None,
    };

    pub fn new(spec: &District, role: Role, class: StreetClass, width: f64) -> Self {
        const TURNING_CIRCLE_M: f64 = 9.0;
        let chamfer = if let Streets::Grid(grid) = &spec.streets { grid.chamfer } else { 0.0 };
        let end_radius =
            (width / 2.0).max(if matches!(spec.streets, Streets::Suburb(_)) { TURNING_CIRCLE_M } else { 0.0 });
        Self { role, class, width, sidewalk: spec.sidewalk_width, chamfer, end_radius, drawn_number: None }
    }

    pub fn avenue(spec: &District) -> Self {
        Self::new(spec, Role::Main, StreetClass::Avenue, spec.avenue_width)
    }

    pub fn street(spec: &District) -> Self {
        Self::new(spec, Role::Lesser, StreetClass::Street, spec.street_width)
    }

    /// Public steps between houses, with a narrow margin in place of sidewalks.
    pub fn as_steps(self) -> Self {
        Self { class: StreetClass::Steps, width: 2.0, sidewalk: 1.5, end_radius: 1.0, ..self }
    }

    pub fn along(self, points: Vec<Point>) -> TemporalStreet {
        TemporalStreet { points, profile: self }
    }

    pub fn outranks(&self, other: &Self) -> bool {
        (self.role, self.width) > (other.role, other.width)
    }
}
