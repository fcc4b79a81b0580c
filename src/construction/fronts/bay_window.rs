//! The walls and ledges of a bay window.

use super::Front;
use crate::city::KERB_HEIGHT_M;
use crate::construction::{Constructor, Detail, Meshes, facade};
use crate::geom::{Bounds, Polygon, ring};
use crate::shell::exterior::BayWindow;
use glam::DVec3;

impl Constructor {
    /// The sides of those that stand on the ground in an area, by their feet, and how high each is.
    pub fn bay_windows_near(&self, area: Bounds) -> Vec<([DVec3; 2], f64)> {
        let mut sides = Vec::new();
        for building in self.buildings_near(area.grown(2.0)) {
            if let Some(window) = BayWindow::of(self, building).filter(|it| it.floors.start == 0) {
                let foot = building.base - building.stoop_height() - 1.0;
                let height = building.level(window.floors.end) - foot;
                sides.extend(
                    window.outline.windows(2).map(|side| ([side[0].extend(foot), side[1].extend(foot)], height)),
                );
            }
        }
        sides
    }
}

impl Front<'_> {
    pub(super) fn bay_window(&self, window: &BayWindow, meshes: &mut Meshes) {
        let (building, look) = (self.building, self.look);
        for floor in window.floors.clone() {
            let heights = [building.level(floor), building.level(floor + 1)];
            facade::draw(&window.panels(look.upper, look, heights, floor), &[], &mut meshes.facades);
        }
        if window.floors.start == 0 {
            let cellar = building.base - building.stoop_height();
            let basement = window.panels(look.basement(building), look, [cellar, building.base], 0);
            facade::draw(&basement, &[], &mut meshes.facades);
            for (a, b) in ring::edges(&window.outline).take(3) {
                let ground = self.city.height(a).min(self.city.height(b)) + KERB_HEIGHT_M;
                meshes.solid.wall(a, b, [ground.min(cellar) - 1.0, cellar], building.style.plinth.finish());
            }
        }
        let ledge = ring::pushed_out(&window.outline, &[0.1, 0.1, 0.1, 0.0]);
        let top = building.level(window.floors.end);
        if self.detail == Detail::Far {
            return meshes.solid.cap(&Polygon::from(window.outline.to_vec()), top, look.trim);
        }
        meshes.solid.solid(&ledge, [top - 0.2, top + 0.14], look.trim);
        for level in window.floors.clone().map(|floor| building.level(floor)) {
            meshes.solid.solid(&ledge, [level - 0.11, level + 0.09], look.trim);
        }
    }
}
