//! What surrounds a building within its flat: the walk to its door, a drive, and what stands in the yard.

use super::{Areas, Constructor, Placement, Prop};
use crate::city::{Building, Flat};
use crate::config::{Layout, Pattern};
use crate::geom::{Bounds, Point, line, ring};
use crate::mesh::Colour;
use crate::shell::exterior::{Door, Doors, Shell};
use crate::traffic::VehicleModel;

const DRIVE_M: f64 = 2.9;
/// A level yard's terraces and its neighbours' differ by less than this.
const LEVEL_YARD_M: f64 = 1.4;
pub(super) const CONTAINER_PAINTS: [u32; 6] = [0x9A3A2A, 0x2F5E8E, 0x3E7A55, 0xC98A2C, 0x8E9498, 0x6E3A30];

pub struct Yard<'a> {
    pub(super) building: &'a Building,
    pub(super) flat: &'a Flat,
    /// Each runs from the sidewalk into the flat.
    pub walk: Option<[Point; 2]>,
    pub drive: Option<[Point; 2]>,
    /// Whether it has terraces at several levels.
    pub(super) is_on_slope: bool,
}

impl Constructor {
    /// Of the flats that may touch `area`.
    pub fn yards_near(&self, area: Bounds) -> impl Iterator<Item = Yard<'_>> {
        let buildings = self.index.flats.near(area).into_iter().filter_map(|flat| self.building_on(flat));
        buildings.map(|i| &self.plan.buildings[i]).filter(|it| it.landmark.is_none()).map(|it| {
            let yard = Yard::new(it, &self.plan.flats[it.flat]);
            // A car cannot get on to a terrace that is above or below its street.
            let is_level = |&[gate, end]: &[Point; 2]| {
                self.plan.ground.relief.is_none()
                    || (self.height(gate + yard.flat.facing) - self.height(end)).abs() < 0.35
            };
            // A terrace has its walk built in.
            Yard {
                drive: yard.drive.filter(is_level),
                walk: yard.walk.filter(|_| self.plan.ground.relief.is_none() || it.mapped.is_some()),
                is_on_slope: self.is_terraced(yard.flat),
                ..yard
            }
        })
    }

    /// The doors of a row that is mapped as one building. Fences open for each.
    pub(super) fn row_doors(&self, building: &Building) -> &[Door] {
        if building.mapped.as_ref().is_none_or(|mapped| mapped.bays_per_door.is_none()) {
            return &[];
        }
        self.index.row_doors[building.flat].get_or_init(|| {
            let walls = Shell::of(building, self, Doors::Street).volumes.into_iter().flat_map(|volume| volume.walls);
            walls.flat_map(|wall| wall.doors).collect()
        })
    }

    fn is_terraced(&self, flat: &Flat) -> bool {
        let around = flat.outline.bounds().grown(1.0);
        let levels =
            self.block_ground(flat.block).terraces.iter().filter(|it| it.bounds.meets(around)).map(|it| it.level);
        let (lowest, highest) = levels.fold((f64::MAX, f64::MIN), |(low, high), it| (low.min(it), high.max(it)));
        highest - lowest > LEVEL_YARD_M
    }
}

impl<'a> Yard<'a> {
    fn new(building: &'a Building, flat: &'a Flat) -> Self {
        let (door, along) = (building.door.truncate(), flat.facing.perp());
        let to_street =
            |from: Point| Some(from + flat.facing * ring::ray(&flat.outline.outer, from, flat.facing, 80.0)?);
        let gate = if building.mapped.is_some() { building.entrance().and_then(|it| it.gate) } else { to_street(door) };
        let walk = gate.map(|gate| [gate, door]).filter(|[gate, _]| gate.distance(door) > 1.0);
        let Bounds { min, max } = Bounds::in_frame(&building.footprint.outer, along);
        let beside = |across: f64| {
            let end = along.rotate(Point::new(across, min.y + 4.0));
            let is_inside =
                |at: Point| flat.outline.contains(at) && flat.outline.edge_distance(at) > DRIVE_M / 2.0 + 0.4;
            to_street(end)
                .filter(|gate| is_inside(end) && is_inside(gate.move_towards(end, 2.2)))
                .map(|gate| [gate, end])
        };
        let sides = [min.x - DRIVE_M / 2.0 - 0.2, max.x + DRIVE_M / 2.0 + 0.2];
        let drive = building.has("drive", building.style.drives).then(|| sides.into_iter().find_map(beside)).flatten();
        Self { building, flat, walk, drive, is_on_slope: false }
    }

    /// The outlines of the walk and the drive, where the flat is not paved anyway.
    pub fn paving(&self) -> impl Iterator<Item = Vec<Point>> {
        let is_mapped = self.building.mapped.is_some();
        let is_lawn = is_mapped || self.building.style.platforms[self.flat.platform].pattern == Pattern::Lawn;
        let axis = move |a: Point, b: Point| if is_mapped { (a - b).normalize_or(Point::X) } else { self.flat.facing };
        let strips = [(self.walk.filter(|_| is_lawn), 1.3), (self.drive, DRIVE_M)];
        strips.into_iter().filter_map(move |(ends, width)| {
            ends.map(|[a, b]| ring::rectangle(a.midpoint(b), Point::new(a.distance(b), width), axis(a, b)))
        })
    }

    /// A mapped building may have no more than its footprint.
    pub(super) fn has_ground(&self) -> bool {
        self.building.mapped.is_none() || self.flat.outline != self.building.footprint
    }

    /// From the walk, the drive, or the line straight out of the door.
    pub(super) fn distance_to_ways(&self, point: Point) -> f64 {
        let door = self.building.door.truncate();
        let ways = [Some([door, door + self.building.door_facing() * 80.0]), self.walk, self.drive];
        ways.into_iter()
            .flatten()
            .map(|[a, b]| line::closest_on_segment(a, b, point).distance(point))
            .fold(f64::MAX, f64::min)
    }

    pub fn furnish(&self, city: &Constructor, areas: &Areas, placed: &mut Vec<Placement>) {
        let (building, flat) = (self.building, self.flat);
        if !self.has_ground() {
            return;
        }
        let mut random = building.seed.named("yard").stream();
        let mut own = Vec::new();
        if let Some([gate, end]) = self.drive.filter(|[gate, end]| gate.distance(*end) > 7.0 && random.chance(0.7)) {
            own.push(city.parked_car(None, end.move_towards(gate, 2.6), -flat.facing, building.seed.named("car")));
        }
        let has_tanks = building.has("tanks", building.style.tanks);
        let is_garden = building.style.layout == Layout::Detached && building.style.trees > 0.0;
        let tries = if building.style.tanks > 0.0 {
            (flat.outline.area() / 45.0).min(150.0) as usize
        } else {
            12 * usize::from(is_garden)
        };
        let frame = Bounds::in_frame(&flat.outline.outer, flat.facing);
        for i in 0..tries {
            let point = flat.facing.rotate(frame.min + frame.size() * Point::new(random.unit(), random.unit()));
            let (prop, radius, scale, tint) = match i % 6 {
                _ if is_garden => (
                    Prop::Shrub,
                    0.9,
                    random.between(0.7, 1.4),
                    Colour(random.pick(&[0x4A7432, 0x3E6A38, 0x6A8438, 0x8A5A64])),
                ),
                _ if has_tanks && i < tries / 3 => {
                    (Prop::Tank, 4.3, random.between(0.6, 1.0), Colour(random.pick(&[0xD8D8D2, 0xA9B2B5])))
                }
                0..3 => (Prop::Container, 3.3, 1.0, Colour(random.pick(&CONTAINER_PAINTS))),
                3 => {
                    let seed = building.seed.named("van").numbered(i as u64);
                    let van = city.parked_car(Some(VehicleModel::Van), point, flat.facing, seed);
                    (van.prop, 3.0, 1.0, van.tint)
                }
                _ => (Prop::Crates, 1.5, 1.0, Colour::WHITE),
            };
            let is_clear = flat.outline.contains(point)
                && flat.outline.edge_distance(point).min(building.footprint.distance_to(point)) > radius + 0.3
                && self.distance_to_ways(point) > radius + 2.0
                && ring::circle(point, radius, 6).into_iter().all(|rim| {
                    city.plan.ground.relief.is_none() || (city.height(rim) - city.height(point)).abs() < 0.3
                })
                && own.iter().all(|other| other.at.truncate().distance(point) > radius + other.reach());
            if is_clear && (!is_garden || own.len() < 5) {
                own.push(city.stand(
                    prop,
                    point,
                    if is_garden { point.normalize_or(Point::X) } else { flat.facing },
                    scale,
                    tint,
                ));
            }
        }
        placed.extend(own.into_iter().filter(|placement| areas.owns(placement.at.truncate())));
    }
}
