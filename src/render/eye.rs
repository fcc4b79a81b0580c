//! How the eye adapts to being indoors, and the lamps that its coming switches on.

use super::atmosphere::Atmosphere;
use super::room;
use crate::mesh::RoomLight;
use glam::{DVec3, FloatExt};

/// It is 63% adapted after this long.
const ADAPTING_S: f64 = 0.55;
/// An eye in a doorway is in one of its rooms.
const DOORWAY_M: f64 = 0.16;
/// Lamps stay on for an eye that steps this far out of a building, as on to a balcony.
const LINGERING_M: f64 = 3.0;
/// From a room by day, the street looks this much brighter.
const GLARE: f32 = 2.1;

#[derive(Debug, Clone, Copy)]
pub struct Adaptation {
    /// From 0 in the open to 1 in a room.
    pub indoors: f32,
    /// The building that it is in, or was in last, and how far that one's lamps are on for it.
    building: u64,
    presence: f32,
    /// The logarithm of what evens out the bright rooms and the dim ones.
    stops: f32,
    /// How much of the way to being settled it goes in this frame.
    pub pace: f32,
}

impl Adaptation {
    const OUTDOORS: Self = Self { indoors: 0.0, building: 0, presence: 0.0, stops: 0.0, pace: 1.0 };

    /// What the exposure is multiplied by.
    pub fn glare(self, night: f32) -> f32 {
        1.0 + (GLARE - 1.0) * self.indoors * (1.0 - night)
    }

    pub fn presence_in(self, room: &RoomLight) -> f32 {
        if room.building == self.building { self.presence } else { 0.0 }
    }

    /// How far it has adapted to a room's building, and what that room's light is multiplied by.
    pub fn to(self, room: &RoomLight) -> (f32, f32) {
        if room.building == self.building { (self.indoors, self.stops.exp2()) } else { (0.0, 1.0) }
    }
}

#[derive(Default)]
pub struct Eye {
    last: Option<Adaptation>,
}

impl Eye {
    /// With no time since the last frame, it is what a settled eye sees.
    pub fn adapt(
        &mut self,
        rooms: &[&RoomLight],
        eye: DVec3,
        atmosphere: &Atmosphere,
        elapsed_s: Option<f64>,
    ) -> Adaptation {
        let near = rooms.iter().filter(|room| room.is_within(DOORWAY_M, eye));
        let order =
            |room: &&&RoomLight| [room.distance_to(eye), room.heights[0], room.outline.area()].map(f64::to_bits);
        let settled = near.min_by_key(order).map_or(Adaptation::OUTDOORS, |room| {
            let inside = Adaptation { indoors: 1.0, building: room.building, presence: 1.0, ..Adaptation::OUTDOORS };
            Adaptation { stops: room::stops_needed(room, inside, atmosphere), ..inside }
        });
        let adaptation = match (self.last, elapsed_s) {
            (Some(last), Some(seconds)) => {
                let share = (1.0 - (-seconds / ADAPTING_S).exp()) as f32;
                let is_beside = |room: &&RoomLight| room.building == last.building && room.is_within(LINGERING_M, eye);
                let is_present = settled.presence > 0.0 || last.presence > 0.9 && rooms.iter().any(is_beside);
                let has_moved = settled.presence > 0.0 && settled.building != last.building;
                let presence = if has_moved { 0.0 } else { last.presence };
                Adaptation {
                    indoors: approach(last.indoors, settled.indoors, share),
                    building: if has_moved { settled.building } else { last.building },
                    presence: approach(presence, f32::from(is_present), share),
                    stops: approach(last.stops, settled.stops, share),
                    pace: share,
                }
            }
            _ => settled,
        };
        *self.last.insert(adaptation)
    }
}

/// It arrives in the end, so that what is off costs nothing.
fn approach(from: f32, to: f32, share: f32) -> f32 {
    if (to - from).abs() < 0.002 { to } else { from.lerp(to, share) }
}
