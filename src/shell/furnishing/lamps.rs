//! The lamps on a room's ceiling.

use super::claim::HEADROOM_M;
use super::layout::Size;
use super::{Item, Lamp, Layout, Spot};
use crate::geom::{Point, line, ring};

const WALL_LIGHT: Size = [0.18, 0.13, 0.24];
const SHADED_K: f64 = 2700.0;
const WARM_K: f64 = 2900.0;
const NEUTRAL_K: f64 = 4000.0;
/// From a fitting down to the light that stands for it, so that the ceiling round it is lit too.
const LIGHT_BELOW_M: f64 = 0.05;

/// How a room is lit from above.
#[derive(Debug, Clone, Copy)]
pub struct Lighting {
    pub item: Item,
    /// The most between two lamps, in metres.
    pub spacing: f64,
    /// The lumens for each square metre of floor.
    pub lux: f64,
    pub kelvin: f64,
}

impl Lighting {
    pub const HOME: Self = Self { item: Item::Pendant, spacing: 5.0, lux: 130.0, kelvin: WARM_K };
    pub const PASSAGE: Self = Self { item: Item::CeilingLight, spacing: 4.5, lux: 150.0, kelvin: 3200.0 };
    pub const WASHING: Self = Self { item: Item::CeilingLight, spacing: 4.0, lux: 220.0, kelvin: 3500.0 };
    pub const OFFICE: Self = Self { item: Item::LightPanel, spacing: 4.2, lux: 300.0, kelvin: NEUTRAL_K };
    pub const SHOP: Self = Self { item: Item::LightPanel, spacing: 4.0, lux: 320.0, kelvin: 3400.0 };
    pub const CAFE: Self = Self { item: Item::Pendant, spacing: 3.4, lux: 170.0, kelvin: 2700.0 };
    pub const STORE: Self = Self { item: Item::Batten, spacing: 5.0, lux: 150.0, kelvin: NEUTRAL_K };
    pub const SHED: Self = Self { item: Item::HighBay, spacing: 8.0, lux: 220.0, kelvin: 4500.0 };
}

impl Layout<'_> {
    /// Spreads lamps over the ceiling, wherever those that hang already leave it dark.
    pub fn light_room(&mut self, lighting: Lighting) {
        let (corner, size) = self.site.frame(self.site.axis.perp());
        let counts = (size / lighting.spacing).ceil().max(Point::ONE);
        let cell = size / counts;
        let lumens = lighting.lux * (cell.x * cell.y).min(self.site.area).max(3.0);
        let hung = self.furnishing().lamps.len();
        for (column, row) in (0..counts.y as usize).flat_map(|y| (0..counts.x as usize).map(move |x| (x, y))) {
            let middle = corner.moved((column as f64 + 0.5) * cell.x, (row as f64 + 0.5) * cell.y).at;
            let is_near =
                |lamp: &Lamp| self.is_overhead(lamp) && lamp.at.truncate().distance(middle) < 0.4 * lighting.spacing;
            if !self.furnishing().lamps[..hung].iter().any(is_near) {
                self.hang_lamp(middle, lighting, lumens);
            }
        }
        if !self.site.outline.is_convex() || !self.furnishing().lamps.iter().any(|lamp| self.is_overhead(lamp)) {
            self.light_nooks(lighting);
        }
    }

    fn is_overhead(&self, lamp: &Lamp) -> bool {
        lamp.at.z > self.site.floor.level + HEADROOM_M
    }

    /// Adds lamps for the places along its walls and ways that see none.
    fn light_nooks(&mut self, lighting: Lighting) {
        const FROM_WALL_M: f64 = 0.55;
        let mut places = vec![self.furnishing().hub];
        for (a, b) in self.site.outline.edges() {
            let (count, inward) = ((a.distance(b) / lighting.spacing).ceil(), (b - a).normalize_or_zero().perp());
            places.extend((0..count as usize).map(|i| a.lerp(b, (i as f64 + 0.5) / count) + inward * FROM_WALL_M));
        }
        for place in places {
            let sees = |lamp: Point| {
                lamp.distance(place) < lighting.spacing
                    && self.site.outline.edges().all(|(a, b)| line::crossing(lamp, place, a, b).is_none())
            };
            if !self.furnishing().lamps.iter().any(|lamp| self.is_overhead(lamp) && sees(lamp.at.truncate())) {
                self.hang_lamp(place, lighting, lighting.lux * (1.5 * lighting.spacing).min(self.site.area).max(3.0));
            }
        }
    }

    /// Stands a lamp on something of a height, with its middle over a point.
    pub fn table_lamp(&mut self, over: Spot, height: f64) {
        const SIZE: Size = [0.26, 0.26, 0.44];
        self.add(Item::TableLamp, over.moved(0.0, -SIZE[1] / 2.0), height, SIZE);
        self.light(over.at.extend(height + 0.75 * SIZE[2]), 350.0, SHADED_K);
    }

    /// On a spot if it fits there, or else in a corner.
    pub fn floor_lamp(&mut self, wish: Option<Spot>) {
        const SIZE: Size = [0.42, 0.42, 1.6];
        let spot = match wish {
            Some(spot) if self.try_put(Item::FloorLamp, spot, SIZE, 0.0) => wish,
            _ => self.put_in_corner(Item::FloorLamp, SIZE, 0.0),
        };
        if let Some(spot) = spot {
            self.light(spot.moved(0.0, SIZE[1] / 2.0).at.extend(1.45), 700.0, SHADED_K);
        }
    }

    /// If it fits there.
    pub fn wall_light(&mut self, spot: Spot) {
        if self.try_hang(Item::WallLight, spot, 1.68, WALL_LIGHT) {
            self.light(spot.moved(0.0, 0.09).at.extend(1.84), 300.0, SHADED_K);
        }
    }

    /// A light on the wall halfway up each flight. It lights both rooms, and belongs to the one that it is in.
    pub fn light_flights(&mut self) {
        const ABOVE_STEPS_M: f64 = 1.8;
        for flight in [self.site.flights_up.clone(), self.site.flights_down.clone()].concat() {
            let [foot, .., head] = flight.path[..] else { continue };
            let middle = line::middle(&flight.path.iter().map(|point| point.truncate()).collect::<Vec<_>>());
            let wall = ring::closest(&self.site.outline.outer, middle);
            let spot = Spot { at: wall, facing: (middle - wall).normalize_or(self.site.axis) };
            let bottom = foot.z.midpoint(head.z) + ABOVE_STEPS_M - self.site.floor.level;
            let is_by_opening =
                self.site.openings.iter().any(|it| line::nearest(&it.inner_ends(), wall).distance < 0.2);
            if wall.distance(middle) < 1.0 && !is_by_opening {
                self.light(spot.moved(0.0, 0.3).at.extend(bottom + 0.15), 700.0, SHADED_K);
                if (0.01..self.site.height - WALL_LIGHT[2]).contains(&bottom) {
                    self.add(Item::WallLight, spot, bottom, WALL_LIGHT);
                }
            }
        }
    }

    /// Unless it would touch a wall, or the ceiling is open there.
    pub fn hang_lamp(&mut self, at: Point, lighting: Lighting, lumens: f64) {
        let (item, size) = fitting(lighting.item, self.site.height);
        let spot = Spot::centred(at, self.site.axis.perp(), size[1]);
        let bottom = self.site.height - size[2];
        let is_under_well = self.site.flights_up.iter().any(|flight| flight.well.distance_to(at) < size[0] / 2.0);
        let has_room =
            self.site.outline.contains(at) && !self.site.outline.has_edge_within(at, 0.5 * size[0].hypot(size[1]));
        if has_room && !is_under_well {
            self.add(item, spot, bottom, size);
            self.light(at.extend(bottom - LIGHT_BELOW_M), lumens, lighting.kelvin);
        }
    }
}

/// What hangs must clear heads, so a low room gets something flatter.
fn fitting(item: Item, height: f64) -> (Item, Size) {
    let spare = height - HEADROOM_M - 0.1;
    match item {
        Item::Pendant if spare > 0.3 => (item, [0.42, 0.42, (0.6 * spare).max(spare - 0.7).max(0.3)]),
        Item::Chandelier if spare > 2.5 => (item, [1.4, 1.4, spare - (0.3 * spare).max(1.0)]),
        Item::Chandelier if spare > 0.45 => (item, [0.66, 0.66, (0.7 * spare).max(0.45)]),
        Item::HighBay if spare > 1.5 => (item, [0.55, 0.55, 0.3 * spare]),
        Item::HighBay | Item::Batten => (Item::Batten, [0.8, 0.1, 0.08]),
        Item::LightPanel => (item, [0.6, 0.6, 0.04]),
        _ => (Item::CeilingLight, [0.34, 0.34, 0.1]),
    }
}
