//! Where in a building a walker is, and working its lifts.

use super::doors::LiftRide;
use super::indoors::Place;
use super::{Walker, World};
use crate::shell::RoomUse;

/// A place in a building, or on it.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Whereabouts {
    /// Its index in the plan.
    pub building: usize,
    /// 0 is the ground floor. The roof is one above the highest.
    pub floor: usize,
    /// The index of the room on that floor. A doorway, a balcony, a terrace, a roof and its stair head have none.
    pub room: Option<usize>,
    /// What the room is for.
    pub purpose: Option<RoomUse>,
    place: Place,
}

impl Whereabouts {
    /// The room's use, or else `doorway`, `stair head`, `balcony`, `terrace` or `roof`.
    pub fn name(&self) -> String {
        self.purpose.map_or_else(|| self.place.name().into(), RoomUse::name)
    }
}

impl World {
    /// There are none in the street, or in a wall.
    pub fn whereabouts(&mut self, walker: &Walker) -> Option<Whereabouts> {
        let footing = self.collider.footing(walker.feet)?;
        let (building, floor, room) = (footing.building, footing.floor, footing.place.room());
        let premises = self.collider.indoors.premises(building)?;
        let purpose = room.map(|room| premises.interior.floors[floor].rooms[room].purpose);
        Some(Whereabouts { building, floor, room, purpose, place: footing.place })
    }

    /// The lift that a walker is in. One comes to whoever [`World::walk`] brings near its doors.
    pub fn lift_ride(&self, walker: &Walker) -> Option<LiftRide> {
        self.collider.indoors.doors.ride(walker.feet)
    }

    /// Chooses a floor in the lift that a walker is in, and [`World::walk`] then carries them there. Returns false
    /// if they are in none, or it has no such floor.
    pub fn send_lift(&mut self, walker: &Walker, floor: usize) -> bool {
        self.collider.indoors.doors.send_lift(walker.feet, floor)
    }
}
