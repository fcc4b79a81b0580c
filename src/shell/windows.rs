//! The windows of a floor, as the library offers them.

use super::Interior;
use crate::geom::Point;

/// A window in an exterior wall.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Window {
    /// Its jambs on the wall's inner face. The inside is to the left of the way from the first to the second.
    pub ends: [Point; 2],
    /// Of its sill and its head.
    pub heights: [f64; 2],
    /// The index of its room. One with none behind it is only painted on.
    pub room: Option<usize>,
}

impl Interior {
    /// All of a floor's, without its glazed doors.
    pub fn windows_on(&self, floor: usize) -> Vec<Window> {
        let storey = self.storey(floor);
        let mut rooms: Vec<Option<usize>> = vec![None; storey.openings.len()];
        for (index, room) in self.floors[floor].rooms.iter().enumerate() {
            room.openings.iter().for_each(|&opening| rooms[opening] = Some(index));
        }
        let windows = storey.openings.iter().zip(rooms).filter(|(opening, _)| !opening.is_door());
        let heights = |above_floor: [f64; 2]| above_floor.map(|height| storey.level + height);
        windows.map(|(it, room)| Window { ends: it.inner_ends(), heights: heights(it.heights), room }).collect()
    }
}
