//! Walls with windows. `materials/facade.glsl` draws them from the bytes of their vertices.

use crate::config::{Glazing, Pattern};
use crate::geom::Point;
use crate::mesh::{Colour, Finish, MeshBuilder};
use glam::{DVec2, DVec3};
use std::ops::Range;

/// One window in each bay. Its width, sill and head are shares of the bay's width and the storey's height.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Windows {
    pub width: f64,
    pub sill: f64,
    pub head: f64,
    pub glazing: Glazing,
}

impl Windows {
    pub const NONE: Self = Self::new(0.0, 0.5, 0.5, Glazing::Office);
    pub const SHOP: Self = Self::new(0.84, 0.14, 0.72, Glazing::Shop);

    pub const fn new(width: f64, sill: f64, head: f64, glazing: Glazing) -> Self {
        Self { width, sill, head, glazing }
    }
}

pub const NARROWEST_GLAZED_BAY_M: f64 = 1.7;

/// Whole storeys of one wall.
#[derive(Debug, Clone, Copy)]
pub struct Row {
    pub edge: (Point, Point),
    pub bays: u32,
    pub heights: [f64; 2],
    /// The number of the lowest, counted from the ground, and how many there are.
    pub floors: (u32, u32),
}

/// A wall's material and windows.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Facing {
    pub pattern: Pattern,
    pub colour: Colour,
    pub windows: Windows,
    pub seed: u8,
    /// Of its shutters, timbers or spandrels.
    pub paint: Colour,
}

impl Facing {
    pub const fn new(pattern: Pattern, colour: Colour, windows: Windows, seed: u8) -> Self {
        Self { pattern, colour, windows, seed, paint: Colour(0x335544) }
    }

    pub fn with(self, windows: Windows) -> Self {
        Self { windows, ..self }
    }

    /// For a wall that is too small for its framing.
    pub fn unframed(self) -> Self {
        let pattern = match self.pattern {
            Pattern::Panels | Pattern::Spandrels => Pattern::Concrete,
            timbers if timbers.is_timbered() => Pattern::Plaster,
            other => other,
        };
        Self { pattern, ..self }
    }

    pub fn blank(self) -> Finish {
        self.unframed().pattern.in_colour(self.colour)
    }

    /// For bays of this width and height. The paint has four bits a channel, in the bits that a facade has to spare.
    fn finish(self, bay: DVec2) -> Finish {
        const FRAMED_BIT: u8 = 8;
        let byte = |share: f64| (share * 255.0).round() as u8;
        let Windows { width, sill, head, glazing } = self.windows;
        let pattern = if self.pattern == Pattern::Spandrels && width == 0.0 { Pattern::Panels } else { self.pattern };
        let mut finish = Finish {
            detail: [pattern as u8, self.seed, byte(bay.x / 12.75).max(1), byte(bay.y / 12.75).max(1)],
            shape: [
                byte(width),
                byte(sill),
                byte(head),
                glazing as u8 | if pattern.is_framing() { FRAMED_BIT } else { 0 },
            ],
            ..Finish::plain(self.colour)
        };
        if glazing == Glazing::Shuttered || pattern.is_timbered() || pattern == Pattern::Spandrels {
            let [red, green, blue, _] = self.paint.with_alpha(0).map(|part| (f64::from(part) / 17.0).round() as u8);
            finish.openness = red << 4 | green;
            finish.shape[3] |= blue << 4;
        }
        finish
    }

    /// A convex piece of a wall, however narrow. Its corners are in bays and storeys from `origin`, which is on the
    /// building's floor number `floor`.
    pub fn piece(
        self,
        corners: &[DVec2],
        (origin, along): (DVec3, Point),
        bay: DVec2,
        floor: u32,
        mesh: &mut MeshBuilder,
    ) {
        let (normal, start) = (-along.perp().extend(0.0), DVec2::new(first_bay(origin.truncate()), floor.into()));
        let corner = |&at: &DVec2| (origin + (along * at.x * bay.x).extend(at.y * bay.y), normal, start + at);
        mesh.fan(corners.iter().map(corner), self.finish(bay));
    }

    /// A wall of whole bays and whole storeys, the lowest of which is the building's floor number `first`.
    pub fn wall(self, edge: (Point, Point), heights: [f64; 2], bays: u32, floors: (u32, u32), mesh: &mut MeshBuilder) {
        self.wall_over(&[], edge, heights, bays, floors, mesh);
    }

    /// The same, over walls that meet at the start of the bays in `joints`. Sharing their corners leaves no pinholes.
    pub fn wall_over(
        self,
        joints: &[u32],
        edge: (Point, Point),
        heights: [f64; 2],
        bays: u32,
        floors: (u32, u32),
        mesh: &mut MeshBuilder,
    ) {
        let foot: Vec<u32> = [0].iter().chain(joints).chain([&bays]).copied().collect();
        self.stretch(&foot, Row { edge, bays, heights, floors }, mesh);
    }

    /// Some of a row's bays. Its pattern runs on from the bays beside them.
    pub fn part(self, bays: Range<u32>, row: Row, mesh: &mut MeshBuilder) {
        self.stretch(&[bays.start, bays.end], row, mesh);
    }

    /// From the first bay in `foot` to the last, with a corner at the bottom of each.
    fn stretch(self, foot: &[u32], row: Row, mesh: &mut MeshBuilder) {
        let Row { edge: (a, b), bays, heights, floors: (first, floors) } = row;
        let bay = DVec2::new(a.distance(b) / f64::from(bays), (heights[1] - heights[0]) / f64::from(floors));
        let finish = if bay.x < NARROWEST_GLAZED_BAY_M { self.with(Windows::NONE) } else { self }.finish(bay);
        let normal = -(b - a).normalize().perp().extend(0.0);
        let start = DVec2::new(first_bay(a), first.into());
        let corner = |(bay, level): (u32, u32)| {
            let position = a.lerp(b, f64::from(bay) / f64::from(bays)).extend(heights[level as usize]);
            (position, normal, start + DVec2::new(bay.into(), (level * floors).into()))
        };
        let (left, right) = ((foot[0], 1), (foot[foot.len() - 1], 1));
        mesh.fan([left].into_iter().chain(foot.iter().map(|&bay| (bay, 0))).chain([right]).map(corner), finish);
    }
}

/// Each wall starts at a bay number of its own, so that no two light up alike.
fn first_bay(start: Point) -> f64 {
    (start.x * 3.0 + start.y * 7.0).floor().rem_euclid(32.0)
}
