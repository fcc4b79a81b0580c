//! A landmark as plain data: its solid parts, their roofs, its door, and how it stands on its flat.

use super::Building;
use crate::config::{LandmarkKind, Pattern, Style};
use crate::geom::{Bounds, Point, Polygon, heading};
use std::f64::consts::{FRAC_PI_2, PI};

/// From the terrace that a landmark stands on up to its ground floor.
pub const PLINTH_M: f64 = 0.48;

#[derive(Debug, Clone, PartialEq)]
pub struct Landmark {
    pub design: Design,
    /// Where the design's origin lies, and the way that its x axis points.
    pub origin: Point,
    pub axis: Point,
    /// How far before the door the terrace ends and the forecourt starts.
    pub terrace_depth: f64,
    /// Of the terrace above the forecourt, which is level with the sidewalk at its gate.
    pub terrace_height: f64,
    /// Whether the config's `places` ask for it.
    pub is_placed: bool,
    /// Whether its town has no call for it, so that an ordinary building stands on its footprint.
    pub is_spare: bool,
}

/// In a frame of its own, whose y runs from the front to the back. Heights are from the ground floor.
#[derive(Debug, Clone, PartialEq)]
pub struct Design {
    pub kind: LandmarkKind,
    pub manner: Manner,
    /// The first is the main one.
    pub parts: Vec<Part>,
    pub storey: f64,
    pub door: Point,
    /// The unit direction out of the door.
    pub outward: Point,
    /// The width and depth of the landing before the door.
    pub porch: Point,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    /// Steep roofs, spires and pointed arches.
    Gothic,
    /// Low roofs, domes, columns and round arches.
    Classical,
    /// Concrete, glass and flat roofs.
    Modern,
}

/// Solid from the ground to the top of its walls.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Part {
    pub role: Role,
    pub area: Bounds,
    pub form: Form,
    pub floors: u32,
    pub cap: Cap,
    /// From the top of its walls to its highest point.
    pub cap_height: f64,
    /// How thick it is, if it is a ring round an open court.
    pub ring: Option<f64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Hall,
    Wing,
    Aisle,
    Apse,
    Entrance,
    Tower,
    Turret,
    Drum,
    Shed,
    Enclosure,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Form {
    Box,
    /// With this many sides.
    Round(usize),
    /// A box whose corners have this radius.
    Oval(f64),
}

/// What covers a part.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cap {
    /// Something that only its kind has.
    Own,
    /// With its ridge across the design, or from the front to the back.
    GableAcross,
    GableFront,
    VaultAcross,
    VaultFront,
    Flat,
    Hip,
    Cone,
    Pyramid,
    Spire,
    Pinnacles,
    Cupola,
    Dome,
    Battlements,
}

impl Part {
    /// Its outline, moved outwards by a distance. A box or a round one starts with its front.
    pub fn outline(&self, out: f64) -> Vec<Point> {
        const CORNER_SEGMENTS: usize = 5;
        match self.form {
            Form::Box => self.area.grown(out).corners(),
            Form::Round(sides) => regular_polygon(self.area.centre(), self.half_width() + out, sides),
            Form::Oval(radius) => {
                let mut outline = Vec::new();
                for (quarter, centre) in self.area.grown(-radius).corners().into_iter().enumerate() {
                    let angle = |step: usize| PI + FRAC_PI_2 * (quarter as f64 + step as f64 / CORNER_SEGMENTS as f64);
                    outline.extend((0..=CORNER_SEGMENTS).map(|step| centre + heading(angle(step)) * (radius + out)));
                }
                outline
            }
        }
    }

    pub fn solid(&self) -> Polygon {
        let court = self.ring.map(|thickness| self.outline(-thickness).into_iter().rev().collect());
        Polygon { outer: self.outline(0.0), holes: court.into_iter().collect() }
    }

    /// Across its narrower way.
    pub fn half_width(&self) -> f64 {
        self.area.size().min_element() / 2.0
    }
}

/// Its sides are `apothem` from its centre, and the first faces the front.
pub fn regular_polygon(centre: Point, apothem: f64, sides: usize) -> Vec<Point> {
    let half_side = PI / sides as f64;
    let radius = apothem / libm::cos(half_side);
    (0..sides).map(|i| centre + heading(half_side * (2.0 * i as f64 - 1.0) - FRAC_PI_2) * radius).collect()
}

/// The share of a style's walls that have such a pattern.
pub fn wall_share(style: &Style, is_counted: impl Fn(Pattern) -> bool) -> f64 {
    let counted: f64 = style.walls.iter().filter(|wall| is_counted(wall.pattern)).map(|wall| wall.share).sum();
    counted / style.walls.iter().map(|wall| wall.share).sum::<f64>().max(f64::EPSILON)
}

impl Design {
    /// The top of a part's walls.
    pub fn eaves(&self, part: &Part) -> f64 {
        self.storey * f64::from(part.floors)
    }

    pub fn height(&self) -> f64 {
        self.parts.iter().map(|part| self.eaves(part) + part.cap_height).fold(0.0, f64::max)
    }
}

impl Landmark {
    pub fn to_world(&self, point: Point) -> Point {
        self.origin + self.axis.rotate(point)
    }

    pub fn to_design(&self, point: Point) -> Point {
        Point::new(self.axis.x, -self.axis.y).rotate(point - self.origin)
    }
}

impl Building {
    /// Which landmark it is, if any: `church`, `town_hall`, `school`, `station`, `market_hall`, `castle`, `lighthouse`
    /// or `stadium`.
    pub fn landmark(&self) -> Option<&'static str> {
        self.standing_landmark().map(|landmark| landmark.design.kind.key())
    }

    /// Whether its windows are laid on its walls, as are those of a map's place of worship too.
    pub(crate) fn is_landmark(&self) -> bool {
        self.standing_landmark().is_some() || self.mapped.as_ref().is_some_and(|mapped| mapped.is_civic)
    }

    pub(crate) fn standing_landmark(&self) -> Option<&Landmark> {
        self.landmark.as_deref().filter(|landmark| !landmark.is_spare)
    }
}
