//! Where lamps, signals, trees, benches and parked cars stand along the streets.

use super::layout::{APPROACH_M, PARKING_M, StreetLayout};
use super::{Areas, Constructor, Prop};
use crate::city::{Building, KERB_HEIGHT_M, Shape, StreetClass};
use crate::config::{BuiltIn, Species, Style};
use crate::geom::{Bounds, Point, heading, line};
use crate::mesh::Colour;
use crate::noise::{Random, Seed};
use glam::DVec3;

const LAMP_SPACING_M: f64 = 28.0;
const BAY_M: f64 = 5.8;
/// Furniture stands this far behind the kerb, which leaves the rest of the sidewalk clear.
const BEHIND_KERB_M: f64 = 0.6;
const CAR_PAINTS: [u32; 10] =
    [0xE0E0DE, 0x24262A, 0xA9AEB3, 0x6B7077, 0x9B2226, 0x27497D, 0xE0E0DE, 0x35583F, 0xC9A23C, 0x3A3D42];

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
        let (dark, pale) = match species {
            Species::Lime => (0x4C7A34, 0x94A63E),
            Species::Plane => (0x57823A, 0x8CA345),
            Species::Birch => (0x6A9440, 0xA6B34C),
            Species::Conifer => (0x2F5436, 0x44663A),
            Species::Cypress => (0x2E4E30, 0x47633A),
            Species::Palm => (0x4E7A38, 0x7C9440),
            Species::StonePine => (0x3E6234, 0x587A3C),
            Species::Olive => (0x73865E, 0x93A07A),
        };
        // A young olive or palm would hang its leaves at head height.
        let size = if matches!(species, Species::Olive | Species::Palm) { size.sqrt() } else { size };
        Self {
            prop: Prop::tree(species),
            at,
            heading: heading(turn * std::f64::consts::TAU),
            scale: size * (0.8 + 0.4 * growth),
            tint: Colour(dark).mixed(Colour(pale), hue * hue),
        }
    }

    /// What a walker bumps into: a line, the radius around it, and the height.
    pub fn obstacle(&self) -> ([Point; 2], f64, f64) {
        let (half, radius, height) = self.prop.bulk();
        let ends = [-1.0, 1.0].map(|end| self.at.truncate() + self.heading.rotate(half) * self.scale * end);
        (ends, radius * self.scale, height * self.scale)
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
    pub fn furnish(&self, areas: &Areas) -> Vec<Placement> {
        let mut placed = Vec::new();
        for layout in self.streets_near(areas.cell).map(|street| self.layout(street)) {
            let mut street =
                Furnisher { city: self, areas, seed: Seed(0).named(&layout.street.id), layout, placed: &mut placed };
            [0, 1].into_iter().for_each(|end| street.control(end));
            [0, 1].into_iter().for_each(|side| street.line_side(side));
            street.plant_median();
        }
        areas.blocks.iter().for_each(|&block| self.plant(block, areas, &mut placed));
        self.yards_near(areas.cell).for_each(|yard| yard.furnish(self, areas, &mut placed));
        self.plant_banks(areas, &mut placed);
        self.plant_roundabouts(areas, &mut placed);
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
        let blocks = &self.plan.blocks;
        let holder = self
            .index
            .blocks
            .at(point)
            .find(|&i| self.index.block_bounds[i].contains(point) && blocks[i].outline.contains(point));
        let nearest = || self.index.block_tree.nearest(point, |i| Some(blocks[i].outline.distance_to(point)));
        holder.or_else(nearest).map_or(BuiltIn::Townhouse.style(), |i| &blocks[i].style)
    }

    pub(super) fn car(&self, point: Point, heading: Point, random: &mut Random) -> Placement {
        let prop = random.pick(&[
            Prop::Saloon,
            Prop::Saloon,
            Prop::Saloon,
            Prop::Hatchback,
            Prop::Hatchback,
            Prop::Hatchback,
            Prop::Van,
        ]);
        self.stand(prop, point, heading, random.between(0.95, 1.03), Colour(random.pick(&CAR_PAINTS)))
    }

    pub(super) fn stand(&self, prop: Prop, point: Point, heading: Point, scale: f64, tint: Colour) -> Placement {
        Placement { prop, at: point.extend(self.height(point) + KERB_HEIGHT_M), heading, scale, tint }
    }
}

struct Furnisher<'a> {
    city: &'a Constructor,
    areas: &'a Areas,
    layout: StreetLayout<'a>,
    seed: Seed,
    placed: &'a mut Vec<Placement>,
}

impl Furnisher<'_> {
    fn is_on_sidewalk(&self, point: Point) -> bool {
        self.areas.owns(point) && self.areas.lift(point) == Some(KERB_HEIGHT_M)
    }

    /// Whether a point is out of every doorway, and `room` from the walls.
    fn is_out_of_the_way(&self, point: Point, room: f64) -> bool {
        let is_in_the_way = |building: &Building| {
            let door = building.door.truncate();
            line::closest_on_segment(door, door + building.door_facing() * 16.0, point).distance(point) < 2.0
                || building.footprint.distance_to(point) < room
        };
        !self.city.buildings_near(Bounds::around(point, 16.0)).any(is_in_the_way)
    }

    /// The point behind the kerb on the right (−1) or the left (1), and the way from there to the street.
    fn kerbside(&self, along: f64, side: f64) -> (Point, Point) {
        let behind = if self.layout.street.width < 3.0 { 2.0 * BEHIND_KERB_M } else { BEHIND_KERB_M };
        let (point, direction) = self.layout.spot(along, side * (self.layout.street.width / 2.0 + behind));
        (point, -direction.perp() * side)
    }

    /// Signals where an avenue is crossed, and a stop sign where a street ends at one.
    fn control(&mut self, end: usize) {
        let (plan, street) = (&self.city.plan, self.layout.street);
        let node = [street.from, street.to][end];
        let (point, inward) = self.kerbside(self.layout.past_mouth(end, APPROACH_M - 0.7), [1.0, -1.0][end]);
        if !(self.layout.has_zebra[end]
            && self.city.meets_avenue(node)
            && self.is_on_sidewalk(point)
            && self.is_out_of_the_way(point, 0.5))
        {
            return;
        }
        let first = &plan.streets[self.city.index.arms[node][0]];
        let moving = line::walk(&first.flat_points(), if first.from == node { 0.0 } else { f64::MAX }).1;
        let prop = match plan.intersections[node].shape {
            Shape::Tee if street.class != StreetClass::Street => return,
            Shape::Tee => Prop::StopSign,
            _ if moving.dot(inward).abs() < 0.35 => Prop::GreenSignal,
            _ => Prop::RedSignal,
        };
        self.placed.push(self.city.stand(prop, point, inward, 1.0, Colour::WHITE));
    }

    fn line_side(&mut self, number: usize) {
        let (street, side) = (self.layout.street, [-1.0, 1.0][number]);
        let [start, end] =
            [0, 1].map(|end| self.layout.past_mouth(end, if self.layout.is_crossed[end] { APPROACH_M } else { 0.0 }));
        let slots = ((end - start) / LAMP_SPACING_M).round().max(1.0) as usize * 4;
        for slot in (0..slots).filter(|_| end - start > 6.0) {
            let along = start + (end - start) * (slot as f64 + 0.5) / slots as f64;
            let (point, _) = self.kerbside(along, side);
            if !self.areas.cell.grown(3.0).contains(point) {
                continue;
            }
            let (seed, is_narrow) = (self.seed.numbered((2 * slot + number) as u64), street.width < 7.5);
            let is_town = street.class != StreetClass::Road && self.areas.is_land(point);
            // Lamps alternate between the sides, with trees between them on avenues.
            let (prop, room) = match (slot + 2 * number) % 4 {
                1 if is_town || slot / 4 % 2 == number => (if is_narrow { Prop::Lantern } else { Prop::Lamp }, 0.5),
                _ if !is_town || street.class == StreetClass::Steps => continue,
                0 | 2 if street.class == StreetClass::Avenue || !is_narrow && self.seed.unit() < 0.4 => {
                    (Prop::Tree, 2.4)
                }
                3 if seed.unit() < 0.3 && street.class == StreetClass::Avenue => (Prop::Bench, 2.6),
                3 if seed.unit() < 0.45 => (Prop::Bin, 1.5),
                3 if seed.unit() < 0.6 => (Prop::Hydrant, 1.5),
                _ => continue,
            };
            // A lamp that would stand at a door moves aside, or the street would be dark there.
            let shifts: &[f64] = if prop.glow().is_some() { &[0.0, 2.2, -2.2] } else { &[0.0] };
            let mut spots = shifts.iter().map(|shift| self.kerbside((along + shift).clamp(start, end), side));
            let spot = spots.find(|spot| self.is_out_of_the_way(spot.0, room));
            if let Some((point, inward)) = spot.filter(|spot| self.is_on_sidewalk(spot.0)) {
                self.placed.push(match prop {
                    Prop::Tree => self.city.tree(point, seed, 0.72),
                    _ => self.city.stand(
                        prop,
                        point,
                        if prop == Prop::Bench { -inward } else { inward },
                        1.0,
                        Colour::WHITE,
                    ),
                });
            }
        }
        let bays = ((self.layout.length - 2.0 * APPROACH_M - 2.0) / BAY_M).floor();
        for bay in (0..bays as usize).filter(|_| self.layout.parking[number]) {
            let along = self.layout.length / 2.0 + (bay as f64 - (bays - 1.0) / 2.0) * BAY_M;
            let (point, direction) = self.layout.spot(along, side * (street.width - PARKING_M) / 2.0);
            let mut random = self.seed.numbered(number as u64).numbered(bay as u64).stream();
            let is_at_kerb = || self.areas.lift(point + direction.perp() * side * 1.5) == Some(KERB_HEIGHT_M);
            // A parked car is level, so on a steep street its wheels would be in the air.
            let is_level = || (self.city.height(point + direction) - self.city.height(point - direction)).abs() < 0.17;
            if self.areas.owns(point) && random.chance(0.42) && is_at_kerb() && is_level() {
                let car = self.city.car(point, -direction * side, &mut random);
                self.placed.push(Placement { at: car.at - DVec3::Z * KERB_HEIGHT_M, ..car });
            }
        }
    }

    fn plant_median(&mut self) {
        let count = ((self.layout.length - 4.0 * APPROACH_M) / 7.0).floor();
        for i in (0..=count as usize).filter(|_| self.layout.median > 0.0) {
            let (point, way) = self.layout.spot(self.layout.length / 2.0 + (i as f64 - count / 2.0) * 7.0, 0.0);
            if self.areas.owns(point) {
                self.placed.push(match i % 2 {
                    0 => self.city.tree(point, self.seed.numbered(1000 + i as u64), 0.62),
                    _ => self.city.stand(Prop::Shrub, point, way, 0.6, Colour(0x4A7432)),
                });
            }
        }
    }
}
