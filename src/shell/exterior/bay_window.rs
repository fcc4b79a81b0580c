//! A canted bay window beside the door. It stands on the ground where the flat has room, and otherwise hangs from the
//! first floor.

use super::{Bay, Facing, Look, Panel, Row, Surroundings, Wall, Windows};
use crate::city::Building;
use crate::geom::{Point, line};
use std::ops::Range;

const MARGIN_M: f64 = 0.2;
/// As shares of its width.
const DEPTH: f64 = 0.22;
const CANT: f64 = 0.27;
/// As a share of each of its sides.
const WINDOW: f64 = 0.58;
const MOST_FLOORS: u32 = 3;
const SHORTEST_WALL_M: f64 = 4.0;

pub struct BayWindow {
    /// From the wall and back to it.
    pub outline: [Point; 4],
    pub bays: Range<u32>,
    pub floors: Range<u32>,
}

impl BayWindow {
    pub fn of(around: &dyn Surroundings, building: &Building) -> Option<Self> {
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
        let lot = &around.plan().flats[building.flat].outline;
        let has_room = outline[1..3].iter().all(|&corner| lot.contains(corner - along.perp() * 0.5));
        let is_grounded = has_room && !building.has("shop", around.shop_chance(building));
        let floors = u32::from(!is_grounded)..(building.tiers[0].floors - 1).clamp(1, MOST_FLOORS);
        let fits = !bays.is_empty() && !floors.is_empty() && a.distance(b) >= SHORTEST_WALL_M;
        fits.then_some(Self { outline, bays, floors })
    }

    /// One for each of its sides, on a storey with this number.
    pub fn panels(&self, facing: Facing, look: &Look, heights: [f64; 2], floor: u32) -> [Panel; 3] {
        let (width, holds) = if facing.is_blank() { (0.0, Bay::Blind) } else { (WINDOW, Bay::Window) };
        let facing = facing.with(Windows { width, glazing: look.unshuttered(), ..facing.windows });
        [0, 1, 2].map(|side| {
            let row = Row { edge: (self.outline[side], self.outline[side + 1]), bays: 1, heights, floors: (floor, 1) };
            Panel { facing, row, bays: 0..1, holds }
        })
    }
}

impl Wall {
    pub(super) fn put_screens(&mut self) {
        let Some((bays, floors)) = self.bay_window.as_ref().map(|it| (it.bays.clone(), it.floors.clone())) else {
            return;
        };
        floors.for_each(|floor| bays.clone().for_each(|bay| self.put(Bay::Screen, bay, floor)));
    }
}

/// Up to two bays beside the door's, on the side that has more.
pub fn beside_door(bays: u32, door: u32) -> Range<u32> {
    if door < bays.div_ceil(2) { door + 1..bays.min(door + 3) } else { door.saturating_sub(2)..door }
}
