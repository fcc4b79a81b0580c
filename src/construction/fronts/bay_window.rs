//! The walls and ledges of a bay window.

use super::Front;
use crate::city::KERB_HEIGHT_M;
use crate::config::Pattern;
use crate::construction::holes::Hole;
use crate::construction::{Constructor, Detail, Meshes, facade};
use crate::geom::{Bounds, Point, Polygon, ring};
use crate::mesh::{Colour, Finish};
use crate::shell::exterior::joinery::FRAME_M;
use crate::shell::exterior::{BayWindow, Panel, outward};
use glam::DVec3;

/// How thick its sides are, and how far behind their outer faces their glass stands.
const SIDE_M: f64 = 0.12;
pub const BAY_GLASS_M: f64 = 0.08;
const LINING: Finish = Pattern::Plaster.in_colour(Colour(0xE4E0D4));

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
            let panels = window.panels(look.upper, look, heights, floor);
            if meshes.is_open(self.wall.part(&window.bays), heights) {
                open(&window.outline, &panels, meshes);
            } else {
                facade::draw(&panels, &[], &mut meshes.facades);
            }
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

/// One storey as a glazed loggia, which the room behind it looks out through.
fn open(outline: &[Point; 4], panels: &[Panel; 3], meshes: &mut Meshes) {
    let lining = ring::pushed_out(outline, &[-SIDE_M, -SIDE_M, -SIDE_M, 0.0]);
    for (panel, (first, last)) in panels.iter().zip(ring::edges(&lining)) {
        let Some(bay) = panel.painted_bays().next() else { continue };
        let (edge @ (a, b), heights @ [sill, head]) = bay.window();
        facade::draw(std::slice::from_ref(panel), &[Hole::rectangle(edge, heights)], &mut meshes.facades);
        meshes.bay_panes.push(bay);

        let (inward, mesh) = (-outward(edge), &mut meshes.solid);
        let ([left, right], [floor, ceiling]) = ([a, b].map(|jamb| jamb + inward * SIDE_M), bay.heights);
        mesh.wall(left, first, [floor, ceiling], LINING);
        mesh.wall(last, right, [floor, ceiling], LINING);
        mesh.wall(right, left, [floor, sill], LINING);
        mesh.wall(right, left, [head, ceiling], LINING);

        let paint = Pattern::Smooth.in_colour(Colour::of_linear(bay.frame_colour()));
        let mut piece = |Bounds { min, max }: Bounds, [near, far]: [f64; 2]| {
            let corners = [(min.x, near), (max.x, near), (max.x, far), (min.x, far)];
            mesh.solid(
                &corners.map(|(along, depth)| a - inward.perp() * along + inward * depth),
                [min.y, max.y],
                paint,
            );
        };
        let whole = Bounds { min: Point::new(0.0, sill), max: Point::new(a.distance(b), head) };
        let pane = whole.grown(-FRAME_M);
        let frame = [
            Bounds { max: whole.max.with_x(pane.min.x), ..whole },
            Bounds { min: whole.min.with_x(pane.max.x), ..whole },
            Bounds { min: pane.min.with_y(sill), max: pane.max.with_y(pane.min.y) },
            Bounds { min: pane.min.with_y(pane.max.y), max: pane.max.with_y(head) },
        ];
        frame.into_iter().for_each(|side| piece(side, [0.005, SIDE_M]));
        for bar in bay.facing.windows.glazing.bars(pane) {
            piece(bar, [BAY_GLASS_M - 0.02, BAY_GLASS_M + 0.02]);
        }
    }
}
