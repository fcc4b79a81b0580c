//! The room that is being built, and what lies around it.

use super::Constructor;
use crate::city::Building;
use crate::construction::FloorLabels;
use crate::mesh::Class;
use crate::noise::Seed;
use crate::shell::{Doorway, Floor, Interior, Opening, Room};
use glam::DVec3;

#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub city: &'a Constructor,
    pub building: &'a Building,
    pub building_number: usize,
    /// For its vertices.
    pub object: u32,
    pub interior: &'a Interior,
    /// A stair head is on the floor above its flight's, but is none of that floor's rooms.
    pub floor_number: usize,
    pub room_number: usize,
    pub stair_head: Option<usize>,
    pub floor: &'a Floor,
    pub room: &'a Room,
}

impl<'a> Site<'a> {
    pub fn of_room(city: &'a Constructor, building: usize, interior: &'a Interior, floor: usize, room: usize) -> Self {
        Self {
            city,
            building: &city.plan.buildings[building],
            building_number: building,
            object: Class::Building.object(city.building_id(building)),
            interior,
            floor_number: floor,
            room_number: room,
            stair_head: None,
            floor: &interior.floors[floor],
            room: &interior.floors[floor].rooms[room],
        }
    }

    pub fn of_stair_head(city: &'a Constructor, building: usize, interior: &'a Interior, index: usize) -> Self {
        let head = &interior.stair_heads[index];
        Self {
            floor_number: head.floor + 1,
            room_number: 0,
            stair_head: Some(index),
            floor: &head.landing,
            room: &head.landing.rooms[0],
            ..Self::of_room(city, building, interior, head.floor, head.flight.rooms[0])
        }
    }

    /// Meshes are relative to this.
    pub fn origin(&self) -> DVec3 {
        self.building.door
    }

    pub fn labels(&self) -> FloorLabels {
        match self.stair_head {
            Some(head) => self.city.stair_head_labels(self.building_number, self.interior, head),
            None => self.city.floor_labels(self.building_number, self.floor_number, self.floor),
        }
    }

    /// The room's own.
    pub fn seed(&self) -> Seed {
        self.interior.brief.seed.named("room").numbered(self.floor_number as u64).numbered(self.room_number as u64)
    }

    /// The room's windows and outer doors.
    pub fn openings(&self) -> impl Iterator<Item = &'a Opening> {
        self.room.openings.iter().map(|&index| &self.interior.storey(self.floor_number).openings[index])
    }

    /// The room's doorways, with their indices on its floor.
    pub fn doorways(&self) -> impl Iterator<Item = (usize, &'a Doorway)> {
        let room = self.room_number;
        self.floor.doorways.iter().enumerate().filter(move |(_, it)| it.room == room || it.other == Some(room))
    }
}
