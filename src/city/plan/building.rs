//! A plan's buildings.

use super::landmark::Landmark;
use super::library::Architecture;
use super::mapped_building::MappedBuilding;
use crate::config::{Crown, Roof};
use crate::geom::{Point, Polygon, line, ring};
use crate::import::Model;
use crate::noise::Seed;
use glam::DVec3;
use std::sync::Arc;

#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Building {
    pub id: String,
    pub flat: usize,
    pub footprint: Polygon,
    /// The height of the ground floor.
    pub base: f64,
    /// From the ground floor to the highest point.
    pub height: f64,
    pub floors: u32,
    pub door: DVec3,
    pub(crate) style: Arc<Architecture>,
    pub(crate) ground_storey: f64,
    pub(crate) storey: f64,
    /// The usual distance from one window to the next.
    pub(crate) bay: f64,
    /// The footprint's storeys, then each narrower part above them.
    pub(crate) tiers: Vec<Tier>,
    pub(crate) roof: Roof,
    /// From the top of the walls to the top of the roof.
    pub(crate) roof_height: f64,
    pub(crate) topping: Option<Topping>,
    /// The outline of the platform mesh that it stands on. Its first edge faces the street.
    pub(crate) podium: Option<Vec<Point>>,
    pub(crate) seed: Seed,
    /// For one of the user's models: the name of its style, and how it stands.
    pub(crate) model: Option<(String, Standing)>,
    /// From version 2, if its flat was set aside for one.
    pub(crate) landmark: Option<Box<Landmark>>,
    /// If it is from a map, whose parts then take the place of its tiers.
    pub(crate) mapped: Option<Arc<MappedBuilding>>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Standing {
    pub model: Arc<Model>,
    pub centre: Point,
    pub facing: Point,
    /// Metres for each of the model's units.
    pub scale: f64,
}

impl Standing {
    /// The first edge is the front.
    pub fn outline(&self) -> Vec<Point> {
        ring::rectangle(self.centre, self.model.size.truncate() * self.scale, self.facing.perp())
    }
}

impl Building {
    /// The name of its architecture.
    pub fn style(&self) -> &str {
        self.model.as_ref().map_or(&self.style.name, |(style, _)| style)
    }

    /// The unit direction out of the door.
    pub(crate) fn door_facing(&self) -> Point {
        let nearness = |&(a, b): &(Point, Point)| {
            line::closest_on_segment(a, b, self.door.truncate()).distance(self.door.truncate())
        };
        let wall = self.footprint.edges().min_by(|p, q| nearness(p).total_cmp(&nearness(q)));
        wall.map_or(Point::NEG_Y, |(a, b)| (a - b).normalize().perp())
    }

    pub(crate) fn bays(&self, (a, b): (Point, Point)) -> u32 {
        bays(a.distance(b), self.bay)
    }

    /// The height of the ceiling of the lowest `floors` floors.
    pub(crate) fn level(&self, floors: u32) -> f64 {
        self.base + if floors == 0 { 0.0 } else { self.ground_storey + self.storey * f64::from(floors - 1) }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Tier {
    pub outline: Polygon,
    /// The floors from the ground to this tier's top.
    pub floors: u32,
}

/// How many windows wide a wall of this length is.
pub(crate) fn bays(length: f64, bay: f64) -> u32 {
    (length / bay).round().max(1.0) as u32
}

/// A crown, and the upright cylinder that holds it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Topping {
    pub crown: Crown,
    pub centre: Point,
    pub radius: f64,
    /// Above the top of the walls.
    pub height: f64,
}
