//! A building's floor plans, as plain data. Places and heights are the world's, in metres.

use super::{Brief, RoomUse, Storey, Vaulting};
use crate::geom::{Point, Polygon};
use glam::DVec3;

/// The thickness of a wall between two rooms.
pub const PARTITION_M: f64 = 0.12;

/// The floor plans of one building.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Interior {
    /// From the ground floor up.
    pub floors: Vec<Floor>,
    pub lifts: Vec<Lift>,
    pub(crate) stair_heads: Vec<StairHead>,
    pub(crate) brief: Brief,
}

/// Whatever its rooms and doorways do not cover is solid.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Floor {
    pub level: f64,
    pub rooms: Vec<Room>,
    pub doorways: Vec<Doorway>,
    /// Those that go up from it.
    pub flights: Vec<Flight>,
}

#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Room {
    pub purpose: RoomUse,
    /// Its floor, inside the walls, with any stairwell.
    pub outline: Polygon,
    /// The height of its ceiling. A hall's may be several floors up.
    pub ceiling: f64,
    /// Shared by the rooms of one home, shop or office. Common stairs and corridors have none.
    pub unit: Option<u32>,
    /// Its windows and outer doors, as indices into its storey's openings.
    pub(crate) openings: Vec<usize>,
    pub(crate) enclosure: Enclosure,
}

/// What closes a room in.
#[derive(Debug, Clone, PartialEq)]
pub enum Enclosure {
    /// Walls along its outline, and a flat ceiling.
    Plain,
    /// A hall, whose `ceiling` is its highest point. The holes in its outline may be columns.
    Vaulted(Box<Vaulting>),
    /// It is a deck within a hall on the ground floor, whose walls and ceiling it shares. Its open edges have rails.
    Gallery { hall: usize, rails: Vec<Vec<Point>> },
    /// A court, a pitch or a wall walk. All that shows of it is the outside of its building.
    OpenAir,
}

/// A way through a wall.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Doorway {
    pub kind: DoorwayKind,
    /// Its jambs, in the middle of the wall's thickness.
    pub ends: [Point; 2],
    /// The index of the room to the left of the way from the first jamb to the second. A leaf swings into it.
    pub room: usize,
    /// The room to the right, or none for the outside.
    pub other: Option<usize>,
    pub height: f64,
    /// The thickness of its wall.
    pub depth: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum DoorwayKind {
    /// With no leaf. It may be as wide as its rooms.
    Open,
    Door,
    /// Of an apartment or an office, from a common corridor.
    Entrance,
    Lift,
    Street,
    Shop,
    /// On to a balcony, a terrace or a roof.
    Balcony,
}

/// The stairs from one floor to the next.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Flight {
    /// The indices of the room that it leaves, and of the one that it reaches on the floor above.
    pub rooms: [usize; 2],
    /// The walking line, from clear floor before the first riser to clear floor beyond the last.
    pub path: Vec<DVec3>,
    /// The number of risers.
    pub steps: u32,
    pub width: f64,
    /// Its steps and landings from the bottom up. The last riser leads to the floor above.
    pub(crate) treads: Vec<Tread>,
    /// The feet of its balustrades: along its open sides, and round its well on the floor above.
    pub(crate) rails: Vec<Vec<DVec3>>,
    /// The hole that it needs in the slab above.
    pub(crate) well: Polygon,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Tread {
    /// Convex and anticlockwise. Its first edge is its nosing.
    pub outline: Vec<Point>,
    pub height: f64,
}

/// On each floor that it serves, its shaft is a room with one doorway.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Lift {
    /// An anticlockwise rectangle, whose first edge has the doors.
    pub shaft: [Point; 4],
    /// The index of its room on each floor that it serves, from the ground up.
    pub rooms: Vec<usize>,
}

/// The hut in which a stair comes out on a flat roof.
#[derive(Debug, Clone, PartialEq)]
pub struct StairHead {
    /// The floor that its flight leaves. The hut stands on that storey's roof.
    pub floor: usize,
    /// It reaches room 0 of `landing`.
    pub flight: Flight,
    /// One room, and the doorway on to the roof.
    pub landing: Floor,
    /// The outer faces of its walls, and the height of their top.
    pub outline: Vec<Point>,
    pub top: f64,
}

impl Room {
    pub(crate) fn vaulting(&self) -> Option<&Vaulting> {
        if let Enclosure::Vaulted(vaulting) = &self.enclosure { Some(vaulting) } else { None }
    }
}

impl Interior {
    /// The id of its building.
    pub fn building(&self) -> &str {
        &self.brief.building
    }

    /// As the plan's GeoJSON has it.
    pub fn room_id(&self, floor: usize, room: usize) -> String {
        self.part_id("room", floor, room)
    }

    pub(crate) fn piece_id(&self, floor: usize, room: usize, piece: usize) -> String {
        format!("{}-{piece}", self.part_id("piece", floor, room))
    }

    pub(crate) fn part_id(&self, kind: &str, floor: usize, number: usize) -> String {
        format!("{}-{floor}-{number}", self.building().replacen("building", kind, 1))
    }

    pub fn windows(&self, floor: usize, room: usize) -> usize {
        let openings = self.floors[floor].rooms[room].openings.iter().map(|&i| self.storey(floor).openings[i]);
        openings.filter(|it| matches!(it.kind, super::OpeningKind::Window(_) | super::OpeningKind::BalconyDoor)).count()
    }

    /// The floor and the index of the room that holds a point.
    pub fn room_at(&self, point: DVec3) -> Option<(usize, usize)> {
        let mut floors = self.floors.iter().enumerate().rev().filter(|(_, floor)| floor.level <= point.z);
        floors.find_map(|(number, floor)| {
            let holds = |room: &Room| point.z < room.ceiling + super::SLAB_M && room.outline.contains(point.truncate());
            Some((number, floor.rooms.iter().position(holds)?))
        })
    }

    pub(crate) fn storey(&self, floor: usize) -> &Storey {
        &self.brief.storeys[floor]
    }
}
