//! Balconies that run right round a mapped block of flats, whatever its outline.

use super::look::Look;
use super::pattern::glossy;
use super::{Constructor, Detail, Meshes};
use crate::city::{Building, Slab};
use crate::config::Pattern;
use crate::geom::boolean::{self, Corner, rings};
use crate::geom::{Point, ring};
use crate::mesh::Finish;

const DEPTH_M: f64 = 1.3;
const DECK_M: f64 = 0.22;
const PARAPET_M: f64 = 0.9;
const HEADROOM_M: f64 = 2.8;
/// The plan does not say whether there is room before a shorter wall.
const SHORTEST_WALL_M: f64 = 1.5;
const GLASS: Finish = glossy(0x7C9CA4, 225, 0);

/// They take the place of both kinds of balcony.
pub fn are_on(building: &Building) -> bool {
    let style = &building.style;
    building.floors > 3
        && building.has("balcony bands", style.balcony_bands)
        && building.has("balconies", style.balconies)
}

pub fn build(city: &Constructor, building: &Building, slab: &Slab, look: &Look, detail: Detail, meshes: &mut Meshes) {
    let walls = slab.outline.edges().zip(&slab.outlooks);
    let barred = walls.filter(|((a, b), outlook)| !outlook.has_room && a.distance(*b) >= SHORTEST_WALL_M);
    let before = |(a, b): (Point, Point)| {
        let (along, size) = ((b - a).normalize(), Point::new(a.distance(b) + 3.0 * DEPTH_M, 3.0 * DEPTH_M));
        ring::rectangle(a.midpoint(b) - along.perp() * (size.y / 2.0 - 0.05), size, along)
    };
    let taken = barred.map(|(wall, _)| before(wall)).chain(slab.outline.rings().cloned());
    let grown = boolean::offset(std::slice::from_ref(&slab.outline), DEPTH_M, Corner::Sharp);
    let parapet = if building.has("glass parapets", 0.35) { GLASS } else { Pattern::Plaster.in_colour(look.accent) };
    let mesh = &mut meshes.solid;
    for deck in boolean::difference(rings(&grown), taken).iter().filter(|deck| deck.area() > 3.0 * DEPTH_M) {
        let rim: Vec<_> = deck.edges().filter(|&(a, b)| !slab.outline.has_edge_within(a.midpoint(b), 0.02)).collect();
        let ground = rim.iter().map(|&(corner, _)| city.height(corner)).fold(f64::MIN, f64::max);
        for floor in (1..=building.floors).filter(|&floor| building.level(floor) > ground + HEADROOM_M) {
            let level = building.level(floor);
            mesh.cap(deck, level, look.trim);
            mesh.soffit(deck, level - DECK_M, look.trim);
            for &(a, b) in &rim {
                mesh.wall(a, b, [level - DECK_M, level], look.trim);
                if floor < building.floors {
                    mesh.wall(a, b, [level, level + PARAPET_M], parapet);
                }
                if floor < building.floors && detail != Detail::Far {
                    mesh.wall(b, a, [level, level + PARAPET_M], parapet);
                }
            }
        }
    }
}
