//! What stands in a cell: the furniture of its streets, its trees and its cars.

mod bulbs;
pub(super) mod guard_rails;
mod mapped_lamps;
mod name_signs;
mod sidewalks;
mod traffic;

pub use guard_rails::GUARD_RAIL_HEIGHT_M;
pub use name_signs::name_posts;

use super::plants::Specimen;
use super::props::LENS_COLOURS;
use super::{Areas, Constructor, Prop, roundabouts};
use crate::city::{Building, KERB_HEIGHT_M, StreetClass};
use crate::config::{BuiltIn, Species, Style};
use crate::geom::{Bounds, Point, heading, line};
use crate::mesh::Colour;
use crate::noise::Seed;
use crate::roads::StreetLayout;
use glam::DVec3;

/// Furniture stands this far behind the kerb, which leaves the rest of the sidewalk clear.
const BEHIND_KERB_M: f64 = 0.6;

#[derive(Debug, Clone, Copy)]
pub struct Placement {
    pub prop: Prop,
    pub at: DVec3,
    /// Where the prop's x axis points: a lamp's arm, a car's nose, or the way a bench faces.
    pub heading: Point,
    pub scale: f64,
    pub tint: Colour,
}

impl Placement {
    /// At a `size` of 1 it is full grown. The seed gives its turn, its growth and the hue of its leaves.
    pub(crate) fn tree(species: Species, at: DVec3, seed: Seed, size: f64) -> Self {
        let [turn, growth, hue] = [2, 3, 4].map(|draw| seed.numbered(draw).unit());
        let specimen = Specimen::new(species, seed.named("individual"));
        // A young olive or palm would hang its leaves at head height.
        let size = if matches!(species, Species::Olive | Species::Palm) { size.sqrt() } else { size };
        Self {
            prop: Prop::Tree(specimen),
            at,
            heading: heading(turn * std::f64::consts::TAU),
            scale: size * (0.8 + 0.4 * growth),
            tint: specimen.green(hue * hue),
        }
    }

    /// If it is a tree, it is grown as along a street.
    pub(super) fn lifted(mut self) -> Self {
        if let Prop::Tree(specimen) = &mut self.prop {
            specimen.is_lifted = true;
        }
        self
    }

    /// The start of its name in exports and data sets.
    pub fn name(&self) -> String {
        let lit = LENS_COLOURS.iter().position(|&colour| colour == self.tint);
        match (self.prop, lit) {
            (Prop::SignalLens(_), Some(lens)) => ["redsignal", "ambersignal", "greensignal"][lens].into(),
            _ => self.prop.name(),
        }
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        self.prop == other.prop && self.at == other.at
    }

    /// What a walker bumps into: a line, the radius around it, and the height.
    pub fn obstacle(&self) -> ([Point; 2], f64, f64) {
        let (half, radius, height) = self.prop.bulk();
        let ends = [-1.0, 1.0].map(|end| self.at.truncate() + self.heading.rotate(half) * self.scale * end);
        (ends, radius * self.scale, height * self.scale)
    }

    pub(super) fn is_tree_or_pit(&self) -> bool {
        self.prop == Prop::TreePit || self.prop.class() == crate::mesh::Class::Tree && self.prop.bulk().2 > 2.0
    }

    /// From its middle to its farthest side.
    pub(super) fn reach(&self) -> f64 {
        (self.prop.bulk().0.length() + self.prop.bulk().1) * self.scale
    }

    /// Where a point of the prop is in the world.
    pub fn place(&self, point: DVec3) -> DVec3 {
        self.at + self.heading.rotate(point.truncate()).extend(point.z) * self.scale
    }
}

impl Constructor {
    /// All that stands in a cell.
    pub fn furniture(&self, areas: &Areas) -> Vec<Placement> {
        let mut placed = self.with_forecourts(self.furnish(areas), areas);
        self.clear_lane_mouths(areas.cell, &mut placed);
        placed.retain(|placement| !self.structures.displaces(placement));
        placed.extend(self.structure_lamps(areas.cell));
        for lamp in placed.iter_mut().filter(|placement| placement.prop.is_lamp()) {
            lamp.tint = self.bulb_of(lamp).tint();
        }
        placed
    }

    pub fn furnish(&self, areas: &Areas) -> Vec<Placement> {
        let mut placed = Vec::new();
        for layout in self.roads.layouts_near(areas.cell) {
            let street = Furnisher::new(self, &layout, areas);
            if layout.street.is_at_grade {
                placed.extend(street.traffic());
                placed.extend(street.sidewalks());
            } else {
                placed.extend([0, 1].into_iter().flat_map(|end| street.control(end)));
            }
        }
        placed.extend(mapped_lamps::at_junctions(self, areas));
        placed.extend(name_posts(self, areas).iter().map(|post| post.placement));
        super::land::furnish(self, areas, &mut placed);
        areas
            .blocks
            .iter()
            .filter(|&&block| !self.is_mapped(block))
            .for_each(|&block| self.plant(block, areas, &mut placed));
        self.yards_near(areas.cell).for_each(|yard| yard.furnish(self, areas, &mut placed));
        self.plant_banks(areas, &mut placed);
        roundabouts::plant(self, areas, &mut placed);
        self.furnish_places(areas, &mut placed);
        placed
    }

    /// One of the `garden_trees` of the style at a point.
    pub(super) fn tree(&self, point: Point, seed: Seed, size: f64) -> Placement {
        self.tree_of(seed.named("species").stream().pick(&self.style_at(point).garden_trees), point, seed, size)
    }

    pub(super) fn tree_of(&self, species: Species, point: Point, seed: Seed, size: f64) -> Placement {
        Placement::tree(species, point.extend(self.height(point) + KERB_HEIGHT_M), seed, size)
    }

    /// The style of the block at a point, or else of the nearest one.
    pub(super) fn style_at(&self, point: Point) -> &Style {
        self.roads.blocks.nearest(&self.plan, point).map_or(BuiltIn::Townhouse.style(), |i| &self.plan.blocks[i].style)
    }

    /// The rise over run for a metre each way, along a unit vector.
    fn grade_along(&self, point: Point, way: Point) -> f64 {
        (self.height(point + way) - self.height(point - way)) / 2.0
    }

    pub(super) fn stand(&self, prop: Prop, point: Point, heading: Point, scale: f64, tint: Colour) -> Placement {
        Placement { prop, at: point.extend(self.height(point) + KERB_HEIGHT_M), heading, scale, tint }
    }
}

/// Furnishes the part of one street that lies in a cell.
struct Furnisher<'a> {
    city: &'a Constructor,
    areas: &'a Areas,
    layout: &'a StreetLayout<'a>,
    seed: Seed,
}

impl<'a> Furnisher<'a> {
    fn new(city: &'a Constructor, layout: &'a StreetLayout<'a>, areas: &'a Areas) -> Self {
        Self { city, areas, layout, seed: layout.seed }
    }

    fn is_raised(&self, point: Point) -> bool {
        self.areas.owns(point) && self.areas.lift(point) == Some(KERB_HEIGHT_M)
    }

    fn is_on_sidewalk(&self, point: Point) -> bool {
        self.is_raised(point) && (self.layout.street.mapped.is_none() || self.city.roads.is_clear_of_paving(point))
    }

    fn is_at_pier(&self, point: Point) -> bool {
        const APPROACH_M: f64 = 4.0;
        let mut piers = self.city.index.piers.near(Bounds::around(point, APPROACH_M)).into_iter();
        piers.any(|i| self.city.plan.piers[i].outline.distance_to(point) < APPROACH_M)
    }

    /// Whether a point is out of every doorway, and `room` from the walls.
    fn is_out_of_the_way(&self, point: Point, room: f64) -> bool {
        // Each doorway is kept clear for a length and a half width. A pedestrian street has room to walk round things.
        let (length, half) = match self.layout.street.class {
            StreetClass::Path => (self.layout.sides[0].sidewalk_width + 1.0, 1.4),
            // A map's doors are closer together.
            _ if self.layout.street.mapped.is_some() => (6.0, 1.2),
            _ => (16.0, 2.0),
        };
        let is_in_the_way = |building: &Building| {
            let door = building.door.truncate();
            line::closest_on_segment(door, door + building.door_facing() * length, point).distance(point) < half
                || building.footprint.distance_to(point) < room
        };
        !self.city.buildings_near(Bounds::around(point, 16.0)).any(is_in_the_way)
    }

    /// Things stand close to the kerb of a narrow sidewalk, and behind a guard rail or those who walk on a verge.
    fn behind_mapped_kerb(&self, side: f64) -> f64 {
        const CLOSE_M: f64 = 0.3;
        const WELL_BEHIND_M: f64 = 1.2;
        const NARROW_SIDEWALK_M: f64 = 2.1;
        let (street, sidewalk) = (self.layout.street, self.layout.sides[usize::from(side > 0.0)].sidewalk_width);
        if street.is_at_grade && street.class.carries_cars() && (street.is_expressway() || street.has_verge_walks()) {
            WELL_BEHIND_M
        } else if sidewalk < NARROW_SIDEWALK_M || !street.is_at_grade {
            CLOSE_M
        } else {
            BEHIND_KERB_M
        }
    }

    /// The point behind the kerb on the right (−1) or the left (1), and the way from there to the street.
    fn kerbside(&self, along: f64, side: f64) -> (Point, Point) {
        let street = self.layout.street;
        let behind = match street.class {
            _ if street.mapped.is_some() => self.behind_mapped_kerb(side),
            _ if street.width < 3.0 => 2.0 * BEHIND_KERB_M,
            StreetClass::Path => BEHIND_KERB_M / 2.0,
            _ => BEHIND_KERB_M,
        };
        let (point, direction) = self.layout.spot(along, side * (street.width / 2.0 + behind));
        (point, -direction.perp() * side)
    }
}
