//! Where lamps, trees, parked cars and fountains stand.

use super::areas::holds;
use super::markings::{APPROACH_M, PARKING_M, parking};
use super::{Areas, Constructor, ground};
use crate::city::{Block, BlockUse, KERB_HEIGHT_M, Street, StreetClass};
use crate::config::Style;
use crate::geom::{Bounds, Point, heading, line};
use crate::mesh::Colour;
use crate::noise::Seed;
use glam::DVec3;

const LAMP_SPACING_M: f64 = 30.0;
const BAY_M: f64 = 6.0;
const TREE_SITE_M: f64 = 10.0;
const CAR_PAINTS: [u32; 10] =
    [0xE6E6E4, 0x24262A, 0xA9AEB3, 0x6B7077, 0x9B2226, 0x27497D, 0xE6E6E4, 0x35583F, 0xC9A23C, 0x3A3D42];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Prop {
    Lamp,
    Tree,
    Car,
    Fountain,
}

#[derive(Debug, Clone, Copy)]
pub struct Placement {
    pub prop: Prop,
    pub at: DVec3,
    /// Where the prop's x axis points: a lamp's arm, or a car's nose.
    pub heading: Point,
    pub scale: f64,
    pub tint: Colour,
}

impl Placement {
    /// What a walker bumps into: a line, the radius around it, and the height.
    pub fn obstacle(&self) -> ([Point; 2], f64, f64) {
        let (half_length, radius, height) = match self.prop {
            Prop::Lamp => (0.0, 0.1, 6.0),
            Prop::Tree => (0.0, 0.2, 4.0),
            Prop::Car => (1.25, 0.88, 1.45),
            Prop::Fountain => (0.0, 3.0, 2.0),
        };
        (
            [-1.0, 1.0].map(|end| self.at.truncate() + self.heading * half_length * end),
            radius * self.scale,
            height * self.scale,
        )
    }
}

impl Constructor {
    pub fn furnish(&self, areas: &Areas) -> Vec<Placement> {
        let mut placed = Vec::new();
        self.streets_near(areas.cell).for_each(|street| self.line_street(street, areas, &mut placed));
        areas.blocks.iter().for_each(|&block| self.plant(&self.plan.blocks[block], areas, &mut placed));
        placed
    }

    fn line_street(&self, street: &Street, areas: &Areas, placed: &mut Vec<Placement>) {
        let (points, seed) = (street.flat_points(), Seed(0).named(&street.id));
        let [start, end] = street.mouths;
        // The point `left` of the street's middle, and the way along the street there.
        let spot = |along: f64, left: f64| {
            let (point, direction) = line::walk(&points, along);
            (point + direction.perp() * (left + street.middle_offset), direction)
        };
        let is_clear_sidewalk = |point: Point, room: f64| {
            let is_in_the_way = |building: &crate::city::Building| {
                building.door.truncate().distance(point) < 2.0 || building.footprint.distance_to(point) < room
            };
            areas.owns(point)
                && areas.lift(point) == Some(KERB_HEIGHT_M)
                && !self.buildings_near(Bounds::around(point, 3.0)).any(is_in_the_way)
        };
        let gaps = ((end - start) / LAMP_SPACING_M).round().max(1.0) as usize * 4;
        for (side, is_parked) in [-1.0, 1.0].into_iter().zip(parking(street)) {
            for slot in (0..gaps).filter(|_| end - start > 8.0) {
                let (point, direction) =
                    spot(start + (end - start) * (slot as f64 + 0.5) / gaps as f64, side * (street.width / 2.0 + 0.65));
                // Lamps alternate between the sides, with trees between them on avenues.
                let phase = (slot + if side > 0.0 { 2 } else { 0 }) % 4;
                let has_lamp = phase == 1 && (street.width > 9.0 || (slot / 4 % 2 == 0) == (side > 0.0));
                if has_lamp && is_clear_sidewalk(point, 0.5) {
                    placed.push(self.stand(Prop::Lamp, point, -direction.perp() * side, 1.0, Colour::WHITE));
                } else if phase % 2 == 0
                    && street.class == StreetClass::Avenue
                    && is_clear_sidewalk(point, 2.4)
                    && areas.is_land(point)
                {
                    placed.push(self.tree(point, seed.at(point.as_ivec2()), 0.72));
                }
            }
            let bays = ((end - start - 2.0 * APPROACH_M - 2.0) / BAY_M).floor();
            for bay in (0..bays as usize).filter(|_| is_parked) {
                let (point, direction) = spot(
                    (start + end) / 2.0 + (bay as f64 - (bays - 1.0) / 2.0) * BAY_M,
                    side * (street.width - PARKING_M) / 2.0,
                );
                let mut random = seed.numbered((side > 0.0).into()).numbered(bay as u64).stream();
                if areas.owns(point)
                    && random.chance(0.38)
                    && areas.lift(point + direction.perp() * side * 1.5) == Some(KERB_HEIGHT_M)
                {
                    let car = self.stand(
                        Prop::Car,
                        point,
                        -direction * side,
                        random.between(0.93, 1.04),
                        Colour(random.pick(&CAR_PAINTS)),
                    );
                    placed.push(Placement { at: car.at - DVec3::Z * KERB_HEIGHT_M, ..car });
                }
            }
        }
    }

    fn plant(&self, block: &Block, areas: &Areas, placed: &mut Vec<Placement>) {
        let density = match (block.land_use, block.style) {
            (BlockUse::Park, _) => 0.62,
            (BlockUse::Built, Style::Suburb) => 0.3,
            (BlockUse::Built, Style::Townhouse) => 0.35,
            _ => 0.0,
        };
        let paths = ground::paths(block);
        for core in block.cores.iter().filter(|core| core.bounds().meets(areas.cell)) {
            if block.land_use == BlockUse::Square {
                let middle = core.inner_point();
                let scale = (core.edge_distance(middle) / 11.0).min(1.8);
                placed.extend(
                    (areas.owns(middle) && scale > 0.45)
                        .then(|| self.stand(Prop::Fountain, middle, Point::X, scale, Colour::WHITE)),
                );
            }
            for site in areas.cell.cells(TREE_SITE_M) {
                let seed = block.seed.at(site);
                let point = (site.as_dvec2() + Point::new(seed.numbered(0).unit(), seed.numbered(1).unit()) * 0.8)
                    * TREE_SITE_M;
                // Trees gather in groves, with lawns between.
                let chance = density * (1.0 + crate::noise::perlin(block.seed, point / 70.0) * 1.4);
                let has_room = || {
                    let crowds = |building: &crate::city::Building| {
                        building.footprint.distance_to(point) < 3.2 || building.door.truncate().distance(point) < 7.0
                    };
                    core.edge_distance(point) > 1.5
                        && !holds(&paths, point)
                        && !self.buildings_near(Bounds::around(point, 7.0)).any(crowds)
                };
                if seed.unit() < chance && areas.owns(point) && core.contains(point) && has_room() {
                    placed.push(self.tree(point, seed, if block.land_use == BlockUse::Park { 1.25 } else { 0.95 }));
                }
            }
        }
    }

    fn tree(&self, point: Point, seed: Seed, size: f64) -> Placement {
        let [turn, growth, hue] = [2, 3, 4].map(|draw| seed.numbered(draw).unit());
        let tint = Colour(0x4C7A34).mixed(Colour(0x94A63E), hue * hue);
        self.stand(Prop::Tree, point, heading(turn * std::f64::consts::TAU), size * (0.8 + 0.4 * growth), tint)
    }

    fn stand(&self, prop: Prop, point: Point, heading: Point, scale: f64, tint: Colour) -> Placement {
        Placement { prop, at: point.extend(self.plan.ground.grade.height(point) + KERB_HEIGHT_M), heading, scale, tint }
    }
}
