//! Where a landmark's windows and doors are. Its drawing and its floor plans both read that, in its design's frame.

mod brief;
mod castle;
mod church;
mod civic;
mod face;
mod modern;
mod stadium;

pub use brief::{Civic, brief};
pub use castle::{GATE_M, Lantern};
pub use face::{Face, either_side, rectangle};
pub use stadium::Bowl;

use super::Head;
use super::exterior::Solid;
use crate::city::Building;
use crate::city::landmark::{Cap, Design, Landmark, Manner, Part, Role};
use crate::config::LandmarkKind;
use crate::geom::{Point, Polygon};

/// The width of the stone round a window.
pub const FRAME_M: f64 = 0.2;
/// How far a barrel roof's ribs stand above it.
pub const RIB_M: f64 = 0.18;
/// The width of the lantern on a market hall, and its height above the ridge.
pub const LANTERN_M: Point = Point::new(2.6, 1.5);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Filling {
    Panes,
    /// Always lit after dusk, in iron bars.
    Hall,
    Stained,
    Louvres,
    Open,
    /// Double doors under a fanlight, in this many frames, one inside another.
    Doors(usize),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Window {
    pub width: f64,
    /// Of its sill and its head.
    pub heights: [f64; 2],
    pub head: Head,
    pub filling: Filling,
}

/// A window or a door, in the middle of its face.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Aperture {
    pub face: Face,
    pub window: Window,
    pub has_sill: bool,
}

impl Window {
    /// Of a door: the height of its fanlight's foot.
    pub fn transom(self) -> f64 {
        let [sill, top] = self.heights;
        if self.head == Head::Flat { top - 0.6 } else { (top - 0.6 * self.width).max(sill + 2.1) }
    }
}

/// The outer walls of a design.
pub struct Elevations<'a> {
    design: &'a Design,
    /// Each part's outline, and the height up to which it hides a wall that it stands against.
    masses: Vec<(Polygon, f64)>,
    pub apertures: Vec<Aperture>,
}

impl<'a> Elevations<'a> {
    pub fn of(design: &'a Design) -> Self {
        let mut walls = Self::blank(design);
        match design.kind {
            LandmarkKind::Castle => castle::castle(&mut walls),
            LandmarkKind::Lighthouse => castle::lighthouse(&mut walls),
            LandmarkKind::Stadium => stadium::pierce(&mut walls),
            _ if design.manner == Manner::Modern => modern::pierce(&mut walls),
            LandmarkKind::Church => church::pierce(&mut walls),
            LandmarkKind::TownHall => civic::town_hall(&mut walls),
            LandmarkKind::School => civic::school(&mut walls),
            LandmarkKind::Station => civic::station(&mut walls),
            LandmarkKind::MarketHall => civic::market_hall(&mut walls),
        }
        design.parts.iter().for_each(|part| walls.screens(part));
        walls
    }

    /// `solids` are the building's own and its neighbours'.
    pub fn on_a_map(building: &Building, landmark: &'a Landmark, solids: &[Solid]) -> Self {
        let mut walls = Self::blank(&landmark.design);
        for solid in solids {
            let outline: Vec<Point> = solid.outline.outer.iter().map(|&corner| landmark.to_design(corner)).collect();
            walls.masses.push((Polygon::from(outline), solid.heights[1] - building.base));
        }
        church::pierce_on_a_map(&mut walls, building, landmark);
        walls
    }

    fn blank(design: &'a Design) -> Self {
        let masses = design.parts.iter().map(|part| (part.solid(), design.eaves(part) + part.cap_height)).collect();
        Self { design, masses, apertures: Vec::new() }
    }

    /// Whether a stretch of wall is in the open from a height up: on the face, and behind no other part.
    pub fn is_exposed(&self, face: Face, span: [f64; 2], from: f64) -> bool {
        let is_hidden =
            |right: f64| self.masses.iter().any(|(mass, top)| *top > from && mass.contains(face.spot(right, 0.15)));
        span.iter().all(|&right| right.abs() <= face.length / 2.0)
            && !span.into_iter().chain([span[0].midpoint(span[1])]).any(is_hidden)
    }

    /// Whether a stretch of wall is exposed, and clear of the door.
    pub fn has_room(&self, face: Face, middle: f64, half: f64, from: f64) -> bool {
        const OVER_THE_DOOR_M: f64 = 4.6;
        let is_at_door = from < OVER_THE_DOOR_M && face.spot(middle, 0.0).distance(self.design.door) < half + 1.3;
        !is_at_door && self.is_exposed(face, either_side(middle, half), from)
    }

    /// One in each bay of a part's walls, where there is room.
    fn windows(&mut self, part: &Part, spacing: f64, window: Window) {
        Face::of(part).into_iter().for_each(|face| self.row(face, spacing, window));
    }

    fn row(&mut self, face: Face, spacing: f64, window: Window) {
        face.bays(spacing).0.into_iter().for_each(|middle| self.window(face, middle, window));
    }

    /// With a sill. It is left out if there is no room for it.
    fn window(&mut self, face: Face, middle: f64, window: Window) {
        if self.has_room(face, middle, window.width / 2.0 + FRAME_M, window.heights[0]) {
            self.apertures.push(Aperture { face: face.moved(middle, 0.0), window, has_sill: true });
        }
    }

    /// With no sill, and with no regard to what is in its way.
    fn glaze(&mut self, face: Face, middle: f64, window: Window) {
        self.apertures.push(Aperture { face: face.moved(middle, 0.0), window, has_sill: false });
    }

    fn doors(&mut self, face: Face, size: Point, head: Head, orders: usize) {
        self.glaze(face, 0.0, Window { width: size.x, heights: [0.0, size.y], head, filling: Filling::Doors(orders) });
    }

    fn rose(&mut self, face: Face, height: f64, radius: f64) {
        if self.is_exposed(face, either_side(0.0, radius), height - radius) {
            let heights = either_side(height, radius);
            self.glaze(face, 0.0, Window { width: 2.0 * radius, heights, head: Head::Rose, filling: Filling::Stained });
        }
    }

    /// Louvred openings in a tower's top storey: one to a side, or two if it is Gothic.
    fn belfry(&mut self, tower: &Part) {
        let (top, storey, half) = (self.design.eaves(tower), self.design.storey, tower.half_width());
        let (middles, width) = if self.design.manner == Manner::Gothic {
            (vec![-0.33 * half, 0.33 * half], 0.38 * half)
        } else {
            (vec![0.0], (0.7 * half).min(0.5 * storey))
        };
        let (heights, head) = ([top - storey + 0.5, top - 1.0], self.design.head());
        for face in Face::of(tower) {
            for &middle in &middles {
                self.window(face, middle, Window { width, heights, head, filling: Filling::Louvres });
            }
        }
    }

    /// The glass in each end of a barrel roof.
    fn screens(&mut self, part: &Part) {
        const BORDER_M: f64 = 0.75;
        let ends = match part.cap {
            Cap::VaultFront => [0, 2],
            Cap::VaultAcross => [1, 3],
            _ => return,
        };
        let sill = self.design.eaves(part) + 0.3;
        let heights = [sill, sill + part.cap_height - RIB_M - BORDER_M];
        for face in ends.map(|end| Face::of(part)[end]) {
            let width = face.length - 2.0 * BORDER_M;
            self.glaze(face, 0.0, Window { width, heights, head: Head::Lunette, filling: Filling::Hall });
        }
    }
}

/// From one window to the next.
pub mod bay {
    pub const CHURCH_M: f64 = 4.4;
    pub const TOWN_HALL_M: f64 = 3.3;
    pub const SCHOOL_M: f64 = 3.4;
    pub const STATION_M: f64 = 3.6;
    pub const SHED_M: f64 = 4.0;
    pub const MARKET_M: f64 = 3.9;
    pub const CLERESTORY_M: f64 = 2.7;
    pub const GREAT_HALL_M: f64 = 4.0;
    pub const STADIUM_M: f64 = 6.0;
    pub const MODERN_M: f64 = 3.2;
    /// Between the windows of the Modern manner.
    pub const MULLION_M: f64 = 0.5;
}

impl Design {
    pub fn parts_of(&self, role: Role) -> impl Iterator<Item = &Part> {
        self.parts.iter().filter(move |part| part.role == role)
    }

    /// The wall that has the door, as wide as the porch.
    pub fn entrance(&self) -> Face {
        Face { middle: self.door, along: self.outward.perp(), length: self.porch.x }
    }

    /// The arch of its manner.
    pub fn head(&self) -> Head {
        if self.manner == Manner::Gothic { Head::Pointed } else { Head::Round }
    }

    /// For an opening that is never pointed.
    pub fn plain_head(&self) -> Head {
        if self.manner == Manner::Modern { Head::Flat } else { Head::Round }
    }

    /// The width of a church's door.
    pub fn portal(&self) -> f64 {
        (0.5 * self.porch.x + 0.2 * (self.storey - 4.0)).min(2.3)
    }
}
