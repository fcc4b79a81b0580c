//! The walk along the water: lanterns, a row of trees and benches that face it, or the clutter of a working quay.

use super::park::FLOWERS;
use super::shore::{Station, Trade};
use crate::city::land::Cover;
use crate::city::{KERB_HEIGHT_M, StreetClass};
use crate::construction::areas::holds;
use crate::construction::land::Parcel;
use crate::construction::{Areas, Constructor, Fixture, Placement, Prop};
use crate::geom::{Bounds, Point, line, ring};
use crate::mesh::{Class, Colour};
use std::ops::Range;

const SPACING_M: f64 = 4.6;
/// People walk between these distances behind a kerb.
const WALKWAY_M: Range<f64> = 0.6..1.65;
/// Along a pedestrian street this wide, things may also stand this far in from the kerb.
const NARROWEST_FURNISHED_M: f64 = 5.0;
const IN_STREET_M: f64 = 1.3;
/// From a lamp to the next lamp, and from a tree to the next tree.
const BETWEEN_LIKE_M: f64 = 7.0;

/// It comes after the street's own furniture, and makes way for it.
pub fn furnish(city: &Constructor, areas: &Areas, placed: &mut Vec<Placement>) {
    let stations = &areas.dressing.stations;
    if stations.is_empty() {
        return;
    }
    let streets = city.roads.streets_near(areas.cell).map(|street| Kerbs {
        middle: line::shifted(&street.flat_points(), street.middle_offset),
        half_width: street.width / 2.0,
        has_room: street.class == StreetClass::Path && street.width >= NARROWEST_FURNISHED_M,
    });
    let promenade = Promenade { city, areas, streets: streets.collect() };
    let (mut last, mut turn) = (None::<Point>, 0);
    for station in stations {
        if last.is_some_and(|last| last.distance(station.at.truncate()) < SPACING_M) {
            continue;
        }
        (last, turn) = (Some(station.at.truncate()), turn + 1);
        let mut choices = promenade.choices(station, turn).into_iter();
        let chosen = choices.find(|it| promenade.has_room(it) && is_clear_of(it, placed));
        placed.extend(chosen);
    }
}

struct Promenade<'a> {
    city: &'a Constructor,
    areas: &'a Areas,
    streets: Vec<Kerbs>,
}

struct Kerbs {
    middle: Vec<Point>,
    half_width: f64,
    /// Whether furniture may stand between them.
    has_room: bool,
}

impl Promenade<'_> {
    /// What may stand at a station, the best first.
    fn choices(&self, station: &Station, turn: usize) -> Vec<Placement> {
        let (mut random, along) = (station.seed.named("promenade").stream(), station.seaward.perp());
        let tint = Colour(random.pick(&FLOWERS));
        let stand = |prop: Prop, inland: f64, heading: Point| {
            let tint = if prop == Prop::Fixture(Fixture::FlowerTub) { tint } else { Colour::WHITE };
            self.city.stand(prop, station.out(-inland), heading, 1.0, tint)
        };
        let style = self.city.style_at(station.at.truncate());
        let tree =
            |inland: f64| self.city.tree_of(style.streets.trees[0], station.out(-inland), station.seed, 0.66).lifted();
        let [gear, tub] = [Fixture::FishingGear, Fixture::FlowerTub].map(Prop::Fixture);
        let is_cargo = station.trade == Trade::Cargo;
        let is_fishing = station.trade == Trade::Fishing && station.is_quay() && random.chance(0.35);
        match turn % 4 {
            0 => vec![stand(super::lantern_of(style), 0.55, station.seaward)],
            2 if turn % 16 == 2 => vec![stand(Prop::Fixture(Fixture::Lifebuoy), 0.45, -station.seaward)],
            _ if is_cargo && random.chance(0.5) => vec![stand(Prop::Crates, 2.0, along)],
            _ if is_cargo || is_fishing && turn % 4 == 2 => vec![stand(gear, 1.3, along), stand(gear, 0.7, along)],
            2 => [1.7, 0.8].map(|inland| stand(Prop::Bench, inland, station.seaward)).to_vec(),
            1 => vec![tree(3.2), tree(2.6), tree(0.85)],
            _ => vec![tree(3.2), tree(2.6), stand(tub, 0.6, along)],
        }
    }

    fn has_room(&self, placement: &Placement) -> bool {
        let (city, areas, point) = (self.city, self.areas, placement.at.truncate());
        let (ends, radius, _) = placement.obstacle();
        let is_paved = |at: Point| {
            let is_behind = |&block: &usize| holds(&city.plan.blocks[block].cores, at);
            let is_paving = |it: &Parcel| matches!(it.cover, Cover::Paving | Cover::Square) && it.holds(at);
            areas.lift(at) == Some(KERB_HEIGHT_M)
                && (areas.parcels.iter().any(is_paving) || !areas.blocks.iter().any(is_behind))
                && (city.height(at) + KERB_HEIGHT_M - placement.at.z).abs() < 0.16
        };
        let is_in_the_way = |street: &Kerbs| {
            ends.iter().any(|&end| {
                let behind = line::nearest(&street.middle, end).distance - street.half_width;
                let is_in_street = street.has_room && behind > -IN_STREET_M && behind + radius < WALKWAY_M.start;
                behind - radius < WALKWAY_M.end && !is_in_street
            })
        };
        let from_walls = if placement.prop.class() == Class::Tree { 3.0 } else { placement.reach() + 1.2 };
        areas.cell.grown(-placement.reach() - 0.5).contains(point)
            && !areas.dressing.is_at_gap(point)
            && ends.iter().flat_map(|&end| ring::circle(end, radius, 4)).all(is_paved)
            && !areas.asphalt.iter().any(|asphalt| asphalt.has_edge_within(point, WALKWAY_M.end + radius))
            && !self.streets.iter().any(is_in_the_way)
            && !city.buildings_near(Bounds::around(point, 4.0)).any(|it| it.footprint.distance_to(point) < from_walls)
    }
}

fn is_clear_of(placement: &Placement, placed: &[Placement]) -> bool {
    let class = placement.prop.class();
    placed.iter().filter(|other| other.prop.class() != Class::Vehicle).all(|other| {
        let is_like = other.prop.class() == class && matches!(class, Class::Lamp | Class::Tree);
        let room = if is_like { BETWEEN_LIKE_M } else { other.reach() + placement.reach() + 0.5 };
        other.at.truncate().distance(placement.at.truncate()) > room
    })
}
