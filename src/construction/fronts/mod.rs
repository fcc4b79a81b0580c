//! The parts that give a style's walls their character, a file for each.

mod air_conditioners;
mod balcony_bands;
mod bay_window;
mod blade_signs;
mod dado;
mod fire_escape;
pub mod flowers;
mod mouldings;

pub use bay_window::BayWindow;

use super::building::Edge;
use super::look::Look;
use super::openings::Opening;
use super::{Constructor, Detail, Meshes};
use crate::city::Building;
use crate::geom::Point;
use std::ops::Range;

/// One wall of a building's lowest tier.
pub struct Front<'a> {
    pub city: &'a Constructor,
    pub building: &'a Building,
    pub look: &'a Look,
    pub detail: Detail,
    /// On each floor. They differ where the wall is jettied.
    pub edges: &'a [Edge],
    pub door_bay: Option<u32>,
    pub is_on_street: bool,
    /// For all that stands far out from it.
    pub has_room: bool,
}

impl Front<'_> {
    pub fn dress(&self, meshes: &mut Meshes) {
        let (building, style, (a, b)) = (self.building, &self.building.style, self.edges[0]);
        if self.look.is_civic || a.distance(b) < 4.0 {
            return;
        }
        let is_flush = !building.is_jettied();
        if is_flush && self.has_room && building.has("balcony bands", style.balcony_bands) && !is_end(building, (a, b))
        {
            return self.balcony_bands(meshes);
        }
        if !self.is_on_street {
            return;
        }
        let bay_window = self.door_bay.filter(|_| self.has_room).and_then(|_| BayWindow::of(self.city, building));
        if let Some(bay_window) = &bay_window {
            bay_window.build(self, meshes);
        }
        if is_flush && building.has("brackets", style.brackets) {
            self.bracketed_cornice(&mut meshes.solid);
        }
        if self.detail != Detail::Near {
            return;
        }
        let is_showing = |bay: u32, floor: u32| {
            (floor > 0 || self.door_bay != Some(bay) && !self.look.has_shop())
                && building.opening((a, b), bay, floor as i32) == Opening::Usual
                && !bay_window.as_ref().is_some_and(|it| it.covers(bay, floor))
        };
        let mut windows = Vec::new();
        for floor in 0..self.floors().min(HIGHEST_DRESSED_FLOOR) {
            windows.extend((0..self.bays()).filter(|&bay| is_showing(bay, floor)).map(|bay| self.window(bay, floor)));
        }
        // The wall has no window where the ground is much above the floor.
        let ground = |window: &Window| self.ground(window.edge.0).max(self.ground(window.edge.1));
        windows.retain(|window| ground(window) < building.level(window.floor) + 0.3);
        if building.has("dado", style.dados) && !self.look.has_shop() {
            self.dado(&mut meshes.solid);
        }
        if building.has("hoods", style.hoods) {
            windows.iter().for_each(|window| self.hood(window, &mut meshes.solid));
        }
        if is_flush && self.has_room && bay_window.is_none() && building.has("fire escape", style.fire_escapes) {
            self.fire_escape(meshes);
        }
        if self.look.has_shop() && building.has("blade signs", style.blade_signs) {
            self.blade_signs(meshes);
        }
        if building.has("air conditioners", style.air_conditioners) {
            self.air_conditioners(&windows, &mut meshes.solid);
        }
        if self.has_room && building.has("flowers", style.flowers) {
            self.flowers(&windows, meshes);
        }
        if self.door_bay.is_some() && building.has("climber", style.climbers) {
            self.climber(&mut meshes.cutout);
        }
    }

    fn bays(&self) -> u32 {
        self.building.bays(self.edges[0])
    }

    fn floors(&self) -> u32 {
        self.edges.len() as u32
    }

    fn out(&self) -> Point {
        -(self.edges[0].1 - self.edges[0].0).normalize().perp()
    }

    /// So many bays along a floor's wall.
    fn at(&self, bay: f64, floor: u32) -> Point {
        let (a, b) = self.edges[floor as usize];
        a.lerp(b, bay / f64::from(self.bays()))
    }

    /// The ground just before a point of the wall.
    fn ground(&self, at: Point) -> f64 {
        self.city.height(at + self.out() * 0.5) + crate::city::KERB_HEIGHT_M
    }

    fn window(&self, bay: u32, floor: u32) -> Window {
        let shape = if floor == 0 { self.look.street_level.windows } else { self.look.upper.windows };
        let [left, right] = [-0.5, 0.5].map(|side| self.at(f64::from(bay) + 0.5 + side * shape.width, floor));
        let (low, high) = (self.building.level(floor), self.building.level(floor + 1));
        Window { edge: (left, right), heights: [shape.sill, shape.head].map(|share| low + (high - low) * share), floor }
    }
}

/// Small parts higher than this are not seen from the street.
const HIGHEST_DRESSED_FLOOR: u32 = 12;

struct Window {
    edge: Edge,
    /// Its sill and its head.
    heights: [f64; 2],
    floor: u32,
}

/// Whether a wall is one of a long building's short ones.
pub fn is_end(building: &Building, (a, b): Edge) -> bool {
    const LONGEST_SHARE: f64 = 0.62;
    /// A mapped outline has walls of every length, and one that is longer than this is a side.
    const WIDEST_END_M: [f64; 2] = [16.0, 5.0];
    let is_short =
        building.mapped.is_none() || a.distance(b) < WIDEST_END_M[usize::from(building.footprint.outer.len() > 6)];
    is_short && building.footprint.edges().any(|(c, d)| a.distance(b) < LONGEST_SHARE * c.distance(d))
}

/// Up to two bays beside the door's, on the side that has more.
fn beside_door(bays: u32, door: u32) -> Range<u32> {
    if door < bays.div_ceil(2) { door + 1..bays.min(door + 3) } else { door.saturating_sub(2)..door }
}
