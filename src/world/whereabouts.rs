//! Where in a building a walker is, and working its lifts.

use super::doors::LiftRide;
use super::indoors::Place;
use super::walker::EYE_HEIGHT_M;
use super::{Walker, World};
use crate::shell::RoomUse;
use glam::DVec3;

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
    /// There are none in the street, or in a wall. A flier's are those of their eye.
    pub fn whereabouts(&mut self, walker: &Walker) -> Option<Whereabouts> {
        let indoors = &mut self.collider.indoors;
        let footing =
            if walker.is_flying { indoors.footing_under(walker.camera().eye) } else { indoors.footing(walker.feet) }?;
        let (building, floor, room) = (footing.building, footing.floor, footing.place.room());
        let premises = indoors.premises(building)?;
        let purpose = room.map(|room| premises.interior.floors[floor].rooms[room].purpose);
        Some(Whereabouts { building, floor, room, purpose, place: footing.place })
    }

    pub(crate) fn is_indoors(&mut self, point: DVec3) -> bool {
        let footing = self.collider.indoors.footing_under(point);
        footing.is_some_and(|it| !it.place.is_in_open_air())
    }

    pub(super) fn settle_doors(&mut self, eye: DVec3) {
        let floor = self.collider.indoors.footing_under(eye).map_or(eye.z - EYE_HEIGHT_M, |footing| footing.height);
        self.collider.indoors.settle_doors(eye.with_z(floor));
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

#[cfg(feature = "viewer")]
impl World {
    /// Whether a block there would come through a wall, a floor or a ceiling.
    pub(crate) fn reaches_indoors(&mut self, voxel: glam::IVec3) -> bool {
        let offset = |i: i32| glam::IVec3::new(i % 3, i / 3 % 3, i / 9).as_dvec3() * 0.49 + 0.01;
        (0..27).any(|i| self.is_indoors(voxel.as_dvec3() + offset(i)))
    }
}
