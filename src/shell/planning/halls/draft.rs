//! A plan while it is being laid out. It takes the design's measures, and keeps the world's.

use super::vaults::Vaults;
use super::{Frame, claims};
use crate::geom::{Point, Polygon, ring};
use crate::shell::{Brief, Doorway, DoorwayKind, Enclosure, Floor, Head, Interior, Room, RoomUse, SLAB_M};

/// No wall is thicker.
pub const THICKEST_M: f64 = 1.1;
const SINGLE_DOOR_M: Point = Point::new(0.95, 2.1);
const DOUBLE_DOOR_M: Point = Point::new(1.7, 2.4);

pub struct Draft {
    pub frame: Frame,
    pub head: Head,
    /// The height of the ground floor.
    pub base: f64,
    pub interior: Interior,
}

impl Draft {
    pub fn new(brief: &Brief, frame: Frame, head: Head) -> Self {
        let floor = |level: f64| Floor { level, rooms: Vec::new(), doorways: Vec::new(), flights: Vec::new() };
        let floors = brief.storeys.iter().map(|storey| floor(storey.level)).collect();
        let interior = Interior { floors, lifts: Vec::new(), stair_heads: Vec::new(), brief: brief.clone() };
        Self { frame, head, base: brief.storeys[0].level, interior }
    }

    pub fn floors(&self) -> usize {
        self.interior.floors.len()
    }

    pub fn level(&self, floor: usize) -> f64 {
        self.interior.floors[floor].level
    }

    /// Puts its floors this far apart, whatever its storeys are outside.
    pub fn space_floors(&mut self, rise: f64) {
        for (floor, number) in self.interior.floors.iter_mut().zip(0..) {
            floor.level = self.base + rise * f64::from(number);
        }
    }

    /// One of the two sides, as −1 or 1.
    pub fn side(&self, decision: &str) -> f64 {
        if self.interior.brief.seed.named(decision).unit() < 0.5 { -1.0 } else { 1.0 }
    }

    pub fn to_world(&self, polygon: &Polygon) -> Polygon {
        let holes = polygon.holes.iter().map(|hole| self.frame.outline(hole)).collect();
        Polygon { outer: self.frame.outline(&polygon.outer), holes }
    }

    /// Each of these gives the room's index. `height` is to the floor or the roof above it.
    pub fn room(&mut self, floor: usize, purpose: RoomUse, outline: &Polygon, height: f64) -> usize {
        self.add(floor, purpose, self.to_world(outline), self.level(floor) + height - SLAB_M, Enclosure::Plain)
    }

    pub fn open_air(&mut self, floor: usize, purpose: RoomUse, outline: &Polygon) -> usize {
        const HEADROOM_M: f64 = 2.5;
        self.add(floor, purpose, self.to_world(outline), self.level(floor) + HEADROOM_M, Enclosure::OpenAir)
    }

    /// On the ground floor.
    pub fn hall(&mut self, purpose: RoomUse, vaults: Vaults) -> usize {
        let (outline, vaulting) = vaults.finish(self.frame);
        let crown = vaulting.cells.iter().map(|cell| cell.section.crown()).fold(0.0, f64::max);
        self.add(0, purpose, self.to_world(&outline), self.base + crown, Enclosure::Vaulted(vaulting.into()))
    }

    /// In the world's measures.
    pub fn add(
        &mut self,
        floor: usize,
        purpose: RoomUse,
        outline: Polygon,
        ceiling: f64,
        enclosure: Enclosure,
    ) -> usize {
        let rooms = &mut self.interior.floors[floor].rooms;
        rooms.push(Room { purpose, outline, ceiling, unit: None, openings: Vec::new(), enclosure });
        rooms.len() - 1
    }

    pub fn door(&mut self, floor: usize, at: Point, into: Point) -> Option<()> {
        self.doorway(floor, at, into, SINGLE_DOOR_M, DoorwayKind::Door)
    }

    pub fn double_door(&mut self, floor: usize, at: Point, into: Point) -> Option<()> {
        self.doorway(floor, at, into, DOUBLE_DOOR_M, DoorwayKind::Door)
    }

    /// Through the wall at a point, between whichever rooms it parts. `size` is its width and its height.
    pub fn doorway(&mut self, floor: usize, at: Point, into: Point, size: Point, kind: DoorwayKind) -> Option<()> {
        let (floor, from) = (&mut self.interior.floors[floor], self.frame.to_world(at));
        let into = self.frame.to_world(at + into) - from;
        let nearest = |way: Point| {
            let hits =
                floor.rooms.iter().enumerate().filter_map(|(i, room)| Some((i, reach(&room.outline, from, way)?)));
            hits.min_by(|a, b| a.1.total_cmp(&b.1))
        };
        let ((room, ahead), (other, behind)) = (nearest(into)?, nearest(-into)?);
        let middle = from + into * (ahead - behind) / 2.0;
        let ends = [0.5, -0.5].map(|side| middle + into.perp() * side * size.x);
        floor.doorways.push(Doorway { kind, ends, room, other: Some(other), height: size.y, depth: ahead + behind });
        Some(())
    }

    /// The x nearest to `near` at which a wall from the front to the back, between two depths, meets no opening.
    pub fn between_windows(&self, near: f64, depths: [f64; 2]) -> f64 {
        self.clear_line(0, near, depths)
    }

    /// The same for a wall at some value of any `axis`.
    pub fn clear_line(&self, axis: usize, near: f64, [from, to]: [f64; 2]) -> f64 {
        const CLEARANCE_M: f64 = 0.2;
        const STEP_M: f64 = 0.04;
        let openings = self.interior.brief.storeys.iter().flat_map(|storey| &storey.openings);
        let mut jambs: Vec<[Point; 2]> = openings.map(|it| it.ends.map(|end| self.frame.to_local(end))).collect();
        jambs.retain(|[a, _]| (from.min(to) - 1.0..from.max(to) + 1.0).contains(&a[1 - axis]));
        let is_clear = |place: &f64| {
            jambs
                .iter()
                .all(|[a, b]| (a.midpoint(*b)[axis] - place).abs() > (a[axis] - b[axis]).abs() / 2.0 + CLEARANCE_M)
        };
        let mut places = (0..50).flat_map(|step| [1.0, -1.0].map(|side| near + side * STEP_M * f64::from(step)));
        places.find(is_clear).unwrap_or(near)
    }

    pub fn finish(mut self) -> Interior {
        claims::settle(&mut self.interior);
        self.interior
    }
}

/// How far it is through a wall to an outline.
pub fn reach(outline: &Polygon, from: Point, way: Point) -> Option<f64> {
    outline.rings().filter_map(|it| ring::ray(it, from, way, THICKEST_M)).min_by(f64::total_cmp)
}
