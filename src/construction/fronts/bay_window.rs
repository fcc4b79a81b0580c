//! A canted bay window beside the door. It stands on the ground where the flat has room, and otherwise hangs from the
//! first floor.

use super::{Front, beside_door};
use crate::city::{Building, KERB_HEIGHT_M};
use crate::construction::facade::{Facing, Windows};
use crate::construction::{Constructor, Detail, Meshes};
use crate::geom::{Bounds, Point, Polygon, line, ring};
use glam::DVec3;
use std::ops::Range;

const MARGIN_M: f64 = 0.2;
/// As shares of its width.
const DEPTH: f64 = 0.22;
const CANT: f64 = 0.27;
const MOST_FLOORS: u32 = 3;

pub struct BayWindow {
    /// From the wall and back to it.
    outline: [Point; 4],
    bays: Range<u32>,
    floors: Range<u32>,
}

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

impl BayWindow {
    pub fn of(city: &Constructor, building: &Building) -> Option<Self> {
        let is_house = building.model.is_none() && building.topping.is_none() && !building.is_jettied();
        let style = &building.style;
        if !is_house
            || !building.has("bay window", style.bay_windows)
            || building.has("balcony bands", style.balcony_bands)
        {
            return None;
        }
        let door = building.door.truncate();
        let (a, b) =
            building.footprint.edges().find(|&(a, b)| line::closest_on_segment(a, b, door).distance(door) < 0.01)?;
        let (count, along) = (building.bays((a, b)), (b - a).normalize());
        let bay_m = a.distance(b) / f64::from(count);
        let bays = beside_door(count, (door.distance(a) / bay_m) as u32);
        let (left, width) =
            (a + along * (f64::from(bays.start) * bay_m + MARGIN_M), bays.len() as f64 * bay_m - 2.0 * MARGIN_M);
        let depth = (DEPTH * width).min(1.0);
        let outline = [(0.0, 0.0), (CANT * width, -depth), ((1.0 - CANT) * width, -depth), (width, 0.0)]
            .map(|corner| left + along.rotate(corner.into()));
        let lot = &city.plan.flats[building.flat].outline;
        let has_room = outline[1..3].iter().all(|&corner| lot.contains(corner - along.perp() * 0.5));
        let is_grounded = has_room && !building.has("shop", city.shop_share(building));
        let floors = u32::from(!is_grounded)..(building.tiers[0].floors - 1).clamp(1, MOST_FLOORS);
        (!bays.is_empty() && !floors.is_empty() && a.distance(b) >= 4.0).then_some(Self { outline, bays, floors })
    }

    pub fn covers(&self, bay: u32, floor: u32) -> bool {
        self.bays.contains(&bay) && self.floors.contains(&floor)
    }

    pub(super) fn build(&self, front: &Front, meshes: &mut Meshes) {
        let (building, look) = (front.building, front.look);
        for side in self.outline.windows(2) {
            let (a, b) = (side[0], side[1]);
            let mut storey = |facing: Facing, [low, high]: [f64; 2], floor: u32| {
                let width = if facing.windows.width > 0.0 { 0.58 } else { 0.0 };
                let glazing = front.look.unshuttered();
                let square = [Point::ZERO, Point::X, Point::ONE, Point::Y];
                let size = Point::new(a.distance(b), high - low);
                facing.with(Windows { width, glazing, ..facing.windows }).piece(
                    &square,
                    (a.extend(low), (b - a).normalize()),
                    size,
                    floor,
                    &mut meshes.facades,
                );
            };
            for floor in self.floors.clone() {
                storey(look.upper, [building.level(floor), building.level(floor + 1)], floor);
            }
            if self.floors.start == 0 {
                let cellar = building.base - building.stoop_height();
                if cellar < building.base {
                    storey(look.basement(building), [cellar, building.base], 0);
                }
                let ground = front.city.height(a).min(front.city.height(b)) + KERB_HEIGHT_M;
                meshes.solid.wall(a, b, [ground.min(cellar) - 1.0, cellar], building.style.plinth.finish());
            }
        }
        let ledge = ring::pushed_out(&self.outline, &[0.1, 0.1, 0.1, 0.0]);
        let top = building.level(self.floors.end);
        if front.detail == Detail::Far {
            return meshes.solid.cap(&Polygon::from(self.outline.to_vec()), top, look.trim);
        }
        meshes.solid.solid(&ledge, [top - 0.2, top + 0.14], look.trim);
        for level in self.floors.clone().map(|floor| building.level(floor)) {
            meshes.solid.solid(&ledge, [level - 0.11, level + 0.09], look.trim);
        }
    }
}
