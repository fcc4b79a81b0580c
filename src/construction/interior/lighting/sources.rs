//! What gives a room light: its own windows and lamps, and those beyond its open doorways.

use super::Site;
use super::neighbours::{hall_around, open_neighbours};
use crate::geom::{Point, ring};
use crate::shell::furnishing::{Lamp, furnish};
use crate::shell::{Opening, OpeningKind};
use glam::{DVec3, Vec3};
use std::f64::consts::PI;

/// A lamp that is this near the ceiling shines downwards.
const FLUSH_M: f64 = 0.16;
/// A lamp that is lower than this has a shade, which is open above and below.
const SHADED_BELOW_M: f64 = 1.9;
const MOST_SHADED: usize = 4;
/// Beside such a lamp, people turn the others down.
const SHADED_WEIGHT: f64 = 3.0;
/// In a hall its share of the whole would dazzle.
const BRIGHTEST_SHADED: f64 = 1.8;
/// Lamps that give out this much for each square metre of a room's surfaces light it to a mean of 1, with its bounce.
const LAMP_FLUX: f64 = 0.5;

#[derive(Debug, Clone, Copy)]
pub struct Source {
    pub at: DVec3,
    pub emitter: Emitter,
    /// All that it gives out, in square metres of an irradiance of 1.
    pub flux: f64,
    /// The area of the floor, walls and ceiling of its own room.
    pub surroundings: f64,
    /// The jambs of the doorway that it shines through, if it is another room's.
    pub doorway: Option<[Point; 2]>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Emitter {
    /// A patch of a window, which lies `depth` beyond the wall's inner face.
    Patch {
        inward: Point,
        depth: f64,
    },
    Downlight,
    Globe,
    /// Only its bounce is in the volume.
    Shaded,
}

#[derive(Default)]
pub struct Sources {
    pub windows: Vec<Source>,
    pub lamps: Vec<Source>,
    pub shaded_lamps: Vec<(DVec3, f32)>,
    pub lamp_colour: Vec3,
}

impl Sources {
    pub fn of(site: &Site, lamps: &[Lamp]) -> Self {
        let mut sources = Self::default();
        if let Some(hall) = hall_around(site) {
            sources.add(&hall, &lamps_of(&hall), None);
        } else {
            sources.add(site, lamps, None);
            for (neighbour, doorway) in open_neighbours(site) {
                sources.add(&neighbour, &lamps_of(&neighbour), Some(doorway));
            }
        }
        sources.lamp_colour /= sources.lamp_colour.dot(Vec3::new(0.3, 0.59, 0.11));
        sources
    }

    fn add(&mut self, site: &Site, lamps: &[Lamp], doorway: Option<[Point; 2]>) {
        let (outline, height) = (&site.room.outline, site.room.ceiling - site.floor.level);
        let surroundings = 2.0 * outline.area() + ring::perimeter(&outline.outer) * height;
        let patch_size = (0.1 * outline.area().sqrt()).clamp(0.75, 2.5);
        for opening in site.openings().filter(|opening| is_glazed(opening)) {
            let emitter = Emitter::Patch { inward: opening.inward(), depth: opening.depth / 2.0 };
            let patches = patches(opening, site.floor.level, patch_size);
            self.windows.extend(patches.map(|(at, flux)| Source { at, emitter, flux, surroundings, doorway }));
        }

        let unseen = [Lamp { at: outline.inner_point().extend(site.room.ceiling), lumens: 1.0, kelvin: 3500.0 }];
        let lamps = if lamps.iter().any(|lamp| lamp.lumens > 0.0) { lamps } else { &unseen };
        let is_low = |lamp: &Lamp| lamp.at.z < site.floor.level + SHADED_BELOW_M;
        let weight = |lamp: &Lamp| lamp.lumens * if is_low(lamp) { SHADED_WEIGHT } else { 1.0 };
        let weights: f64 = lamps.iter().map(weight).sum();
        for lamp in lamps {
            let flux = LAMP_FLUX * surroundings * weight(lamp) / weights;
            let emitter = if lamp.at.z > site.room.ceiling - FLUSH_M {
                Emitter::Downlight
            } else if is_low(lamp) && doorway.is_none() && self.shaded_lamps.len() < MOST_SHADED {
                self.shaded_lamps.push((lamp.at, (flux / (4.0 * PI)).min(BRIGHTEST_SHADED) as f32));
                Emitter::Shaded
            } else {
                Emitter::Globe
            };
            self.lamps.push(Source { at: lamp.at, emitter, flux, surroundings, doorway });
            self.lamp_colour += lamp.tint() * flux as f32;
        }
    }
}

/// A stair head's is part of its fabric.
pub fn lamps_of(site: &Site) -> Vec<Lamp> {
    match site.stair_head {
        Some(_) => Vec::new(),
        None => furnish(site.interior, site.floor_number, site.room_number).lamps,
    }
}

pub fn is_glazed(opening: &Opening) -> bool {
    opening.kind != OpeningKind::StreetDoor
}

/// The middle and the area of each, halfway through the wall.
fn patches(opening: &Opening, level: f64, longest_side: f64) -> impl Iterator<Item = (DVec3, f64)> {
    let ([a, b], [sill, head]) = (opening.ends, opening.heights);
    let [columns, rows] = [a.distance(b), head - sill].map(|side| (side / longest_side).round().max(1.0) as usize);
    let (area, inset) = (super::area_of(opening) / (columns * rows) as f64, opening.inward() * opening.depth / 2.0);
    (0..columns * rows).map(move |i| {
        let [along, up] = [(i % columns, columns), (i / columns, rows)].map(|(i, of)| (i as f64 + 0.5) / of as f64);
        ((a.lerp(b, along) + inset).extend(level + sill + (head - sill) * up), area)
    })
}

impl Lamp {
    /// As it looks to an eye that has partly adapted to it. It is nearly linear in mireds.
    pub fn tint(&self) -> Vec3 {
        let warmth = ((1e6 / self.kelvin - 1e6 / 6000.0) / (1e6 / 2700.0 - 1e6 / 6000.0)).clamp(-0.2, 1.4);
        Vec3::ONE.lerp(Vec3::new(1.0, 0.68, 0.38), warmth as f32)
    }
}
