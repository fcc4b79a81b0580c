//! Balconies that run right round a mapped block of flats, whatever its outline.

use super::{Bay, Edge, Surroundings, Wall};
use crate::city::{Building, KERB_HEIGHT_M, Slab};
use crate::geom::boolean::{self, Corner, rings};
use crate::geom::{Point, Polygon, ring};
use std::ops::Range;

const DEPTH_M: f64 = 1.3;
/// Above the roadway.
const HEADROOM_M: f64 = 2.8;
/// The plan does not say whether there is room before a shorter wall.
const SHORTEST_WALL_M: f64 = 1.5;

pub struct Gallery {
    pub deck: Polygon,
    /// The edges that have a parapet.
    pub rim: Vec<Edge>,
    /// It has a deck on each, and a roof over the last.
    pub floors: Range<u32>,
}

/// They take the place of both kinds of balcony.
pub(super) fn are_on(building: &Building) -> bool {
    let style = &building.style;
    building.floors > 3
        && building.has("balcony bands", style.balcony_bands)
        && building.has("balconies", style.balconies)
}

pub(super) fn round(slab: &Slab, building: &Building, around: &dyn Surroundings) -> Vec<Gallery> {
    let walls = slab.outline.edges().zip(&slab.outlooks);
    let barred = walls.filter(|((a, b), outlook)| !outlook.has_room && a.distance(*b) >= SHORTEST_WALL_M);
    let before = |(a, b): Edge| {
        let (along, size) = ((b - a).normalize(), Point::new(a.distance(b) + 3.0 * DEPTH_M, 3.0 * DEPTH_M));
        ring::rectangle(a.midpoint(b) - along.perp() * (size.y / 2.0 - 0.05), size, along)
    };
    let taken = barred.map(|(wall, _)| before(wall)).chain(slab.outline.rings().cloned());
    let grown = boolean::offset(std::slice::from_ref(&slab.outline), DEPTH_M, Corner::Sharp);
    let gallery = |deck: Polygon| {
        let rim: Vec<Edge> =
            deck.edges().filter(|&(a, b)| !slab.outline.has_edge_within(a.midpoint(b), 0.02)).collect();
        let ground = rim.iter().map(|&(corner, _)| around.ground_at(corner) - KERB_HEIGHT_M).fold(f64::MIN, f64::max);
        let lowest = (1..=building.floors).find(|&floor| building.level(floor) > ground + HEADROOM_M)?;
        Some(Gallery { deck, rim, floors: lowest..building.floors })
    };
    let decks = boolean::difference(rings(&grown), taken).into_iter();
    decks.filter(|deck| deck.area() > 3.0 * DEPTH_M).filter_map(gallery).collect()
}

impl Wall {
    /// Every other bay has a door, and the rest keep their windows.
    pub(super) fn open_on_to(&mut self, galleries: &[Gallery]) {
        for bay in (0..self.bays).step_by(2) {
            let jambs = [0.15, 0.85].map(|share| self.at(f64::from(bay) + share) + self.outward() * DEPTH_M / 2.0);
            let before = galleries.iter().find(|it| jambs.iter().all(|&jamb| it.deck.contains(jamb)));
            before
                .into_iter()
                .flat_map(|it| it.floors.clone())
                .for_each(|floor| self.put(Bay::BalconyDoor, bay, floor));
        }
    }
}
