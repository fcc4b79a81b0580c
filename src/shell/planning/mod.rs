//! From a brief to floor plans.

use super::{Brief, Floor, Interior, Room, RoomUse, SLAB_M, StairHead, Storey};

pub fn plan(brief: Brief) -> Interior {
    let floor = |storey: &Storey| Floor {
        level: storey.level,
        rooms: Vec::from_iter(storey.insides.iter().map(|inside| Room {
            purpose: RoomUse::Living,
            outline: inside.clone(),
            ceiling: storey.level + storey.height - SLAB_M,
            unit: None,
            openings: (0..storey.openings.len()).collect(),
            enclosure: super::Enclosure::Plain,
        })),
        doorways: Vec::new(),
        flights: Vec::new(),
    };
    Interior { floors: brief.storeys.iter().map(floor).collect(), lifts: Vec::new(), stair_heads: Vec::new(), brief }
}

/// The same stair heads as [`plan`] gives, without the rooms.
pub fn stair_heads(brief: &Brief) -> Vec<StairHead> {
    Vec::new()
}
