//! The parts that give a style's walls their character, a file for each.

mod air_conditioners;
mod balconies;
mod bay_window;
mod blade_signs;
mod dado;
pub mod drainpipe;
mod fascia;
mod fire_escape;
mod floodlights;
pub mod flowers;
mod mouldings;
mod shop_joinery;
mod shopfront;

pub use bay_window::BAY_GLASS_M;

use super::{Constructor, Detail, Meshes};
use crate::city::Building;
use crate::geom::Point;
use crate::shell::exterior::{Bay, Edge, Look, Wall};

/// One wall of a building's lowest tier.
pub struct Front<'a> {
    pub city: &'a Constructor,
    pub building: &'a Building,
    pub look: &'a Look,
    pub detail: Detail,
    pub wall: &'a Wall,
}

impl Front<'_> {
    pub fn dress(&self, meshes: &mut Meshes) {
        let (building, style, wall) = (self.building, &self.building.style, self.wall);
        self.balconies(meshes);
        if self.detail == Detail::Near && !wall.is_party && wall.length() >= 4.0 && !wall.is_banded() {
            self.drainpipes(&mut meshes.solid);
        }
        if self.look.is_civic && wall.is_open_front() {
            meshes.lights.extend(self.floodlights());
        }
        if self.look.is_civic || wall.length() < 4.0 || wall.is_banded() || !wall.is_open_front() {
            return;
        }
        let is_flush = !building.is_jettied();
        if let Some(bay_window) = &wall.bay_window {
            self.bay_window(bay_window, meshes);
        }
        if is_flush && building.has("brackets", style.brackets) {
            self.bracketed_cornice(&mut meshes.solid);
        }
        if self.detail != Detail::Near {
            return;
        }
        let is_showing = |bay: u32, floor: u32| {
            (floor > 0 || !self.look.has_shop()) && matches!(wall.bay(bay, floor), Bay::Window | Bay::BalconyDoor)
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
        if is_flush && wall.has_room && wall.bay_window.is_none() && building.has("fire escape", style.fire_escapes) {
            self.fire_escape(meshes);
        }
        if self.look.has_shop() && building.has("blade signs", style.blade_signs) {
            self.blade_signs(meshes);
        }
        windows.retain(|window| !window.is_door);
        if building.has("air conditioners", style.air_conditioners) {
            self.air_conditioners(&windows, &mut meshes.solid);
        }
        if wall.has_room && building.has("flowers", style.flowers) {
            self.flowers(&windows, meshes);
        }
        if wall.door_bay.is_some() && building.has("climber", style.climbers) {
            self.climber(&mut meshes.cutout);
        }
    }

    fn bays(&self) -> u32 {
        self.wall.bays
    }

    fn floors(&self) -> u32 {
        self.wall.floors.end
    }

    fn out(&self) -> Point {
        self.wall.outward()
    }

    /// So many bays along a floor's wall.
    fn at(&self, bay: f64, floor: u32) -> Point {
        let (a, b) = self.wall.edge_on(floor);
        a.lerp(b, bay / f64::from(self.bays()))
    }

    /// The ground just before a point of the wall.
    fn ground(&self, at: Point) -> f64 {
        self.city.height(at + self.out() * 0.5) + crate::city::KERB_HEIGHT_M
    }

    fn window(&self, bay: u32, floor: u32) -> Window {
        let (low, high) = (self.building.level(floor), self.building.level(floor + 1));
        let is_door = self.wall.bay(bay, floor) == Bay::BalconyDoor;
        let shape = match floor {
            _ if is_door => self.wall.balcony_door(high - low),
            0 => self.look.street_level.windows,
            _ => self.look.upper.windows,
        };
        let [left, right] = [-0.5, 0.5].map(|side| self.at(f64::from(bay) + 0.5 + side * shape.width, floor));
        let heights = [shape.sill, shape.head].map(|share| low + (high - low) * share);
        Window { edge: (left, right), heights, floor, is_door }
    }
}

/// Small parts higher than this are not seen from the street.
const HIGHEST_DRESSED_FLOOR: u32 = 12;

struct Window {
    edge: Edge,
    /// Its sill and its head.
    heights: [f64; 2],
    floor: u32,
    is_door: bool,
}
