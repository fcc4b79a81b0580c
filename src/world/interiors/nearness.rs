//! Which buildings, and which of their floors, can be seen into from an eye.

use crate::city::Building;
use crate::construction::Constructor;
use crate::geom::{Bounds, Polygon};
use crate::mesh::{CLEAR_PANE_M, PANE_HEIGHT_WEIGHT};
use crate::shell::Interior;
use glam::DVec3;
use std::ops::Range;

/// All that is nearer to an eye than the distance at which panes are wholly painted, and a lead.
#[derive(Debug, Clone, Copy)]
pub struct Vicinity {
    eye: DVec3,
    radius: f64,
}

impl Vicinity {
    /// An eye that moves as far as `lead` needs nothing more.
    pub fn around(eye: DVec3, lead: f64) -> Self {
        Self { eye, radius: CLEAR_PANE_M[1] + lead }
    }

    /// As the panes measure it.
    fn distance_to(self, outline: &Polygon, [bottom, top]: [f64; 2]) -> f64 {
        let rise = (bottom - self.eye.z).max(self.eye.z - top).max(0.0);
        outline.distance_to(self.eye.truncate()).hypot(PANE_HEIGHT_WEIGHT * rise)
    }

    fn distance_to_building(self, building: &Building) -> f64 {
        /// Upper floors may stand out this far from a footprint.
        const OVERHANG_M: f64 = 1.5;
        self.distance_to(&building.footprint, [building.base, building.base + building.height]) - OVERHANG_M
    }

    pub fn reaches(self, building: &Building) -> bool {
        self.distance_to_building(building) < self.radius
    }

    /// Their indices, nearest first.
    pub fn buildings(self, city: &Constructor) -> Vec<usize> {
        let mut near = city.building_indices_near(Bounds::around(self.eye.truncate(), 1.2 * self.radius));
        near.retain(|&i| self.reaches(&city.plan.buildings[i]));
        near.sort_by_cached_key(|&i| self.distance_to_building(&city.plan.buildings[i]).max(0.0).to_bits());
        near
    }

    /// A hall is opened with all the floors that it rises through, or not at all.
    pub fn floors(self, interior: &Interior) -> Range<usize> {
        let is_near = |&floor: &usize| {
            let storey = interior.storey(floor);
            let heights = [storey.level, storey.level + storey.height];
            storey.outlines.iter().any(|outline| self.distance_to(outline, heights) < self.radius)
        };
        let mut near = (0..interior.floors.len()).filter(is_near);
        let Some(mut first) = near.next() else { return 0..0 };
        let mut last = near.next_back().unwrap_or(first);

        let rises_to = |floor: usize, other: usize| {
            interior.floors[floor].rooms.iter().any(|room| room.ceiling > interior.floors[other].level)
        };
        while let Some(lower) = (0..first).find(|&lower| rises_to(lower, first)) {
            first = lower;
        }
        while last + 1 < interior.floors.len() && (first..=last).any(|floor| rises_to(floor, last + 1)) {
            last += 1;
        }
        first..last + 1
    }
}
