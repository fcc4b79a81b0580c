//! A data set's ids for things indoors, in a city that has more of them than there are ids.
//!
//! Nearly all that a view shows indoors is on the floor that its eye is on. So those floors get ids of their own, and
//! all other floors share the rest. That needs no picture, so every shard of a set comes to the same ids.

use crate::construction::FloorLabels;
use crate::world::World;
use glam::DVec3;
use std::collections::BTreeMap;
use std::ops::Range;

/// A floor's building and its number.
type FloorKey = (usize, usize);

/// The share of the ids that floors may take for their own.
const MOST_RESERVED: f64 = 0.75;

pub(super) struct IndoorIds {
    /// The first id of each floor that has its own.
    reserved: BTreeMap<FloorKey, u32>,
    shared: Range<u32>,
}

impl IndoorIds {
    pub fn new(world: &World, eyes: impl Iterator<Item = DVec3>) -> Self {
        let (city, mut reserved) = (world.city(), BTreeMap::new());
        let mut shared = city.indoor_ids();
        if !city.do_indoor_ids_repeat() {
            return Self { reserved, shared };
        }
        let limit = shared.start + (MOST_RESERVED * shared.len() as f64) as u32;
        for (building, interior, (floor, _)) in eyes.filter_map(|eye| world.room_at(eye)) {
            let count = city.floor_labels(building, floor, &interior.floors[floor]).count();
            if !reserved.contains_key(&(building, floor)) && shared.start + count <= limit {
                reserved.insert((building, floor), shared.start);
                shared.start += count;
            }
        }
        Self { reserved, shared }
    }

    /// For the thing that is drawn with an id.
    pub fn on_floor(&self, floor: FloorKey, labels: &FloorLabels, id: u32) -> u32 {
        match self.reserved.get(&floor).zip(labels.number(id)) {
            Some((first, number)) => first + number as u32,
            None => self.elsewhere(id),
        }
    }

    /// The same for one that is on no eye's floor.
    pub fn elsewhere(&self, id: u32) -> u32 {
        let Range { start, end } = self.shared;
        start + (i64::from(id) - i64::from(start)).rem_euclid((end - start).into()) as u32
    }
}
