//! The meshes of a building that can be seen into.
#![allow(dead_code, unused)]

use super::{Batch, Constructor, Detail};
use crate::shell::{Brief, Interior};
use std::ops::Range;

/// From outside, a pane is clear within the first distance, and wholly painted beyond the second.
pub const CLEAR_PANE_M: [f64; 2] = [14.0, 22.0];
/// Height counts this many times in that distance, since little of a room shows from steeply above or below.
pub const PANE_HEIGHT_WEIGHT: f64 = 2.0;

/// Like all meshes here, they are relative to the building's door.
#[derive(Default)]
pub struct RoomMeshes {
    /// Its floor, ceiling, walls, reveals, door frames, stairs and rails.
    pub fabric: Vec<Batch>,
    pub furniture: Vec<Batch>,
}

impl Constructor {
    /// One of the user's models has none, and nor has a building without a door.
    pub fn brief(&self, building: usize) -> Option<Brief> {
        None
    }

    pub fn interior(&self, building: usize) -> Option<Interior> {
        self.brief(building).map(crate::shell::planning::plan)
    }

    /// What `build_alone` gives, with real windows and empty doorways on some floors.
    pub fn build_opened(&self, building: usize, interior: &Interior, floors: Range<usize>) -> Vec<Batch> {
        self.build_alone(building, Detail::Near)
    }

    pub fn build_room(&self, building: usize, interior: &Interior, floor: usize, room: usize) -> RoomMeshes {
        RoomMeshes::default()
    }
}
