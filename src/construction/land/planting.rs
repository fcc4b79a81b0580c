//! What grows and stands on each kind of ground, where the map does not place it.

use super::{Parcel, games};
use crate::city::land::{Cover, Frame, SpotKind};
use crate::config::Species;
use crate::construction::dressing::PLAY_PAINTS;
use crate::construction::woodland::DEEP_GREEN;
use crate::construction::yard::CONTAINER_PAINTS;
use crate::construction::{Areas, Constructor, Fixture, Placement, Prop, parks};
use crate::geom::{Bounds, Point, heading};
use crate::mesh::Colour;
use crate::noise::{Seed, perlin};
use std::f64::consts::TAU;

const TREE_SITE_M: f64 = 7.5;
const GROVE_M: f64 = 40.0;
/// Where the map has a tree this near, it is taken to have them all.
const SURVEYED_M: f64 = 22.0;
/// Gardens have their trees within this distance of a house.
const GARDEN_M: f64 = 18.0;
const BLOOMS: [u32; 6] = [0xB8404E, 0xC9779A, 0xCDB246, 0x8468A8, 0x4A7432, 0xD8D4C4];

pub fn furnish(city: &Constructor, parcel: &Parcel, areas: &Areas, placed: &mut Vec<Placement>) {
    let patch = city.patch_of(parcel);
    let unturned = Frame { centre: Point::ZERO, size: Point::ZERO, axis: Point::X };
    let (frame, seed) = patch.map_or((unturned, city.plan.seed.named("gardens")), |it| (it.frame, it.seed));
    let mut planter = Planter { city, parcel, areas, frame, seed, placed };
    let is_arid = city.is_arid();
    match parcel.cover {
        Cover::Wood => {
            planter.wood();
            planter.shrubs(7.0, 0.12);
        }
        Cover::Scrub => {
            planter.trees(0.6, |point| 0.3 * grove(seed, point));
            planter.shrubs(4.0, 0.5);
        }
        Cover::Park => {
            planter.trees(1.15, |point| if is_surveyed(city, point) { 0.0 } else { 0.1 + 0.36 * grove(seed, point) });
            planter.shrubs(6.0, 0.08);
        }
        Cover::Gardens => {
            let by_a_house = |point: Point| {
                city.buildings_near(Bounds::around(point, GARDEN_M))
                    .any(|it| it.footprint.distance_to(point) < GARDEN_M)
            };
            let usual = |point: Point| {
                if by_a_house(point) { 0.1 + 0.24 * grove(seed, point) } else { 0.05 * grove(seed, point).powi(3) }
            };
            planter.trees(0.95, |point| usual(point) * if is_arid || is_surveyed(city, point) { 0.3 } else { 1.0 });
            planter.shrubs(if is_arid { 6.0 } else { 9.0 }, 0.1);
        }
        Cover::Cemetery => {
            planter.trees(0.9, |_| 0.1);
            planter.graves();
        }
        Cover::Yard | Cover::Earth => planter.stores(),
        Cover::Rock => planter.boulders(),
        Cover::Sand => planter.parasols(),
        Cover::Orchard => planter.orchard(),
        Cover::Flowers => planter.flowers(),
        Cover::Playground => planter.playground(),
        Cover::Square => planter.lanterns(),
        Cover::Pitch(sport) => {
            placed.extend(patch.into_iter().flat_map(|patch| games::equip(city, sport, patch, parcel, areas)))
        }
        Cover::Fountain => placed.extend(patch.and_then(|patch| super::basins::jet(city, patch, parcel, areas))),
        _ => {}
    }
}

/// From 0 in clearings to about 2 in groves.
fn grove(seed: Seed, point: Point) -> f64 {
    (1.0 + 1.8 * perlin(seed, point / 70.0)).max(0.0)
}

fn is_surveyed(city: &Constructor, point: Point) -> bool {
    city.plan.land.spots.near(Bounds::around(point, SURVEYED_M)).any(|spot| matches!(spot.kind, SpotKind::Tree(..)))
}

struct Planter<'a> {
    city: &'a Constructor,
    parcel: &'a Parcel,
    areas: &'a Areas,
    frame: Frame,
    seed: Seed,
    placed: &'a mut Vec<Placement>,
}

impl Planter<'_> {
    /// The cell's points of a lattice that follows the patch. Each is moved by up to `jitter` of the spacing.
    fn sites(&self, name: &str, spacing: Point, jitter: f64) -> Vec<(Point, Seed)> {
        let (cell, seed) = (self.areas.cell, self.seed.named(name));
        let own = self.parcel.outlines.iter().map(|part| part.bounds()).fold(Bounds::EMPTY, Bounds::union);
        let shared = Bounds { min: own.min.max(cell.min), max: own.max.min(cell.max) };
        if shared.min.cmpgt(shared.max).any() {
            return Vec::new();
        }
        let corners: Vec<Point> = shared.corners().into_iter().map(|corner| corner - self.frame.centre).collect();
        let local = Bounds::in_frame(&corners, self.frame.axis);
        let site = |at: glam::IVec2| {
            let seed = seed.at(at);
            let offset = (Point::new(seed.numbered(0).unit(), seed.numbered(1).unit()) - 0.5) * jitter;
            (self.frame.place((at.as_dvec2() + offset) * spacing), seed)
        };
        let lattice = Bounds { min: local.min / spacing, max: local.max / spacing }.grown(1.0);
        lattice.cells(1.0).map(site).filter(|site| shared.contains(site.0) && cell.owns(site.0)).collect()
    }

    /// `from_edge` is from the parcel's, and `from_walls` from any building.
    fn is_free(&self, point: Point, from_edge: f64, from_walls: f64) -> bool {
        self.parcel.has_room(point, from_edge) && self.city.is_out_of_the_way(point, from_walls)
    }

    /// With the size and the colour of wild trees.
    fn wood(&mut self) {
        let first = self.placed.len();
        self.trees(1.45, |_| 0.95);
        self.placed[first..].iter_mut().for_each(|tree| tree.tint = tree.tint.mixed(DEEP_GREEN.0, DEEP_GREEN.1));
    }

    fn trees(&mut self, size: f64, chance: impl Fn(Point) -> f64) {
        let mapped = self.city.patch_of(self.parcel).and_then(|patch| patch.species);
        for (point, seed) in self.sites("trees", Point::splat(TREE_SITE_M), 0.8) {
            if seed.unit() < chance(point) && self.is_free(point, 1.3, 3.2) && !self.is_taken(point, 2.5) {
                // Most trees of a grove are of one species.
                let grove = self.seed.named("groves").at((point / GROVE_M).floor().as_ivec2());
                let is_usual = seed.numbered(6).unit() < 0.75;
                let local = || parks::species(self.city.style_at(point), if is_usual { grove } else { seed });
                self.placed.push(self.city.tree_of(
                    mapped.filter(|_| is_usual).unwrap_or_else(local),
                    point,
                    seed,
                    size,
                ));
            }
        }
    }

    /// By something that the map places.
    fn is_taken(&self, point: Point, reach: f64) -> bool {
        self.city.plan.land.spots.near(Bounds::around(point, reach)).next().is_some()
    }

    fn shrubs(&mut self, spacing: f64, chance: f64) {
        for (point, seed) in self.sites("shrubs", Point::splat(spacing), 0.9) {
            if seed.unit() < chance && self.is_free(point, 1.4, 1.5) && !self.is_taken(point, 2.0) {
                let [turn, growth, hue] = [2, 3, 4].map(|draw| seed.numbered(draw).unit());
                let tint = Colour(0x3F6630).mixed(Colour(0x7F8E48), hue);
                self.placed.push(self.city.stand(Prop::Shrub, point, heading(TAU * turn), 0.8 + growth, tint));
            }
        }
    }

    /// Containers and crates, in clusters.
    fn stores(&mut self) {
        for (point, seed) in self.sites("stores", Point::new(9.0, 5.0), 0.1) {
            let chance = 1.2 * perlin(self.seed, point / 35.0) - 0.1;
            let is_level = || {
                let rise = |way: Point| (self.city.height(point + way * 3.0) - self.city.height(point)).abs();
                rise(Point::X).max(rise(Point::Y)) < 0.15
            };
            if seed.unit() < chance && self.is_free(point, 4.5, 5.0) && !self.is_taken(point, 4.0) && is_level() {
                let mut random = seed.stream();
                let (prop, tint) = if random.chance(0.45) {
                    (Prop::Container, Colour(random.pick(&CONTAINER_PAINTS)))
                } else {
                    (Prop::Crates, Colour::WHITE)
                };
                self.placed.push(self.city.stand(prop, point, self.frame.axis, 1.0, tint));
            }
        }
    }

    fn boulders(&mut self) {
        for (point, seed) in self.sites("boulders", Point::splat(2.8), 0.8) {
            if seed.unit() < 0.6 && self.is_free(point, 1.0, 2.0) {
                let [turn, growth] = [2, 3].map(|draw| seed.numbered(draw).unit());
                let rock = Prop::Fixture(Fixture::Rock);
                self.placed.push(self.city.stand(rock, point, heading(TAU * turn), 1.0 + 1.3 * growth, Colour::WHITE));
            }
        }
    }

    /// On a beach.
    fn parasols(&mut self) {
        const FROM_WATER_M: std::ops::Range<f64> = 12.0..34.0;
        for (point, seed) in self.sites("parasols", Point::splat(6.0), 0.5) {
            let is_busy = seed.unit() < 0.3 * grove(self.seed, point);
            if is_busy
                && self.is_free(point, 2.0, 3.0)
                && FROM_WATER_M.contains(&self.city.plan.terrain().ground(point, 1.0).shore)
            {
                let tint = Colour(self.seed.at((point / GROVE_M).floor().as_ivec2()).stream().pick(&PLAY_PAINTS));
                self.placed.push(self.city.stand(Prop::Fixture(Fixture::Parasol), point, self.frame.axis, 1.0, tint));
            }
        }
    }

    fn flowers(&mut self) {
        for (point, seed) in self.sites("flowers", Point::splat(1.0), 0.5) {
            if self.is_free(point, 0.35, 0.5) {
                let bloom = self.seed.at((point / 2.5).floor().as_ivec2()).stream().pick(&BLOOMS);
                let tint = Colour(bloom).mixed(Colour(0x4A7432), 0.5 * seed.numbered(2).unit());
                self.placed.push(self.city.stand(Prop::Shrub, point, heading(TAU * seed.unit()), 0.42, tint));
            }
        }
    }

    fn orchard(&mut self) {
        for (point, seed) in self.sites("orchard", Point::new(5.5, 8.0), 0.05) {
            if self.is_free(point, 2.0, 3.0) {
                self.placed.push(self.city.tree_of(Species::Cherry, point, seed, 0.5));
            }
        }
    }

    fn graves(&mut self) {
        const STONES: [u32; 4] = [0xB8B4AA, 0x8C8A86, 0x54565A, 0xD2CEC2];
        for (point, seed) in self.sites("graves", Point::new(2.2, 4.2), 0.08) {
            if seed.unit() < 0.65 && self.is_free(point, 1.3, 2.0) {
                let mut random = seed.stream();
                let (fixture, tint) =
                    (random.pick(&[Fixture::Headstone, Fixture::Headstone, Fixture::GraveCross]), random.pick(&STONES));
                let scale = random.between(0.8, 1.15);
                self.placed.push(self.city.stand(
                    Prop::Fixture(fixture),
                    point,
                    self.frame.axis.perp(),
                    scale,
                    Colour(tint),
                ));
            }
        }
    }

    fn playground(&mut self) {
        const MOST: usize = 9;
        const EQUIPMENT: [Fixture; 4] = [Fixture::Slide, Fixture::Swings, Fixture::Carousel, Fixture::Seesaw];
        let mut sites = self.sites("play", Point::splat(5.5), 0.15);
        sites.retain(|&(point, _)| self.is_free(point, 2.0, 2.5) && !self.is_taken(point, 2.5));
        sites.sort_by_key(|(_, seed)| seed.0);
        for (i, (point, seed)) in sites.into_iter().take(MOST).enumerate() {
            let tint = Colour(seed.stream().pick(&PLAY_PAINTS));
            self.placed.push(self.city.stand(
                Prop::Fixture(EQUIPMENT[i % EQUIPMENT.len()]),
                point,
                self.frame.axis,
                1.0,
                tint,
            ));
        }
    }

    fn lanterns(&mut self) {
        const SPACING_M: f64 = 20.0;
        let frame = self.frame;
        // The middle of a square stays open.
        self.frame.centre = frame.place(Point::splat(SPACING_M / 2.0));
        for (point, _) in self.sites("lanterns", Point::splat(SPACING_M), 0.0) {
            if self.is_free(point, 1.0, 2.5) && !self.is_taken(point, 3.0) {
                let lantern = crate::construction::dressing::lantern_of(self.city.style_at(point));
                self.placed.push(self.city.stand(lantern, point, frame.axis, 1.0, Colour::WHITE));
            }
        }
    }
}

impl Constructor {
    /// Whether a point is `room` from all walls, and out of doorways, drives and the way of viaducts.
    pub(super) fn is_out_of_the_way(&self, point: Point, room: f64) -> bool {
        const DOORWAY_M: [f64; 2] = [6.0, 1.6];
        let is_in_the_way = |building: &crate::city::Building| {
            let (door, [length, half_width]) = (building.door.truncate(), DOORWAY_M);
            let way_out = || crate::geom::line::closest_on_segment(door, door + building.door_facing() * length, point);
            building.footprint.bounds().distance_to(point) < room && building.footprint.distance_to(point) < room
                || door.distance(point) < length + half_width && way_out().distance(point) < half_width
        };
        let is_paved = |yard: crate::construction::yard::Yard| {
            yard.paving().any(|it| crate::geom::ring::signed_distance(&it, point) < 1.0)
        };
        !self.buildings_near(Bounds::around(point, DOORWAY_M[0] + DOORWAY_M[1])).any(is_in_the_way)
            && !self.yards_near(Bounds::around(point, 0.0)).any(is_paved)
            && !super::tracks::is_near(self, point, room)
    }
}
