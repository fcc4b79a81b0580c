//! What a data set says of rooms, and of the things in them.

use crate::construction::IndoorThing;
use crate::geom::Bounds;
use crate::mesh::Class;
use crate::shell::Interior;
use crate::world::World;
use glam::DVec3;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

/// No building that is farther from the eye is open.
const REACH_M: f64 = 60.0;

/// The ids that a data set has used. They repeat in a large city, so a thing whose own is taken gets the next free one.
#[derive(Default)]
pub struct IndoorIds {
    names: BTreeMap<u32, String>,
    ids: BTreeMap<String, u32>,
}

impl IndoorIds {
    pub fn name(&self, id: u32) -> Option<&String> {
        self.names.get(&id)
    }

    /// Learns the names of all that a view shows, and changes the objects whose ids are taken.
    pub fn enter(&mut self, objects: &mut [u32], world: &World, eye: DVec3) {
        let range = world.city().indoor_ids();
        let runs = objects.chunk_by(u32::eq).map(|run| Class::of(run[0]).1);
        let mut unnamed: BTreeSet<u32> = runs.filter(|id| range.contains(id)).collect();
        if unnamed.is_empty() {
            return;
        }
        let mut changes: BTreeMap<u32, u32> = BTreeMap::new();
        for (building, interior) in interiors_near(world, eye, REACH_M) {
            for (number, floor) in interior.floors.iter().enumerate() {
                let labels = world.city().floor_labels(building, number, floor);
                let things: Vec<(u32, IndoorThing)> =
                    unnamed.iter().filter_map(|&id| Some((id, labels.thing(id)?))).collect();
                for (id, thing) in things {
                    unnamed.remove(&id);
                    changes.insert(id, self.id_for(name(&interior, number, thing), id, &range));
                }
            }
        }
        for run in objects.chunk_by_mut(u32::eq) {
            let (class, id) = Class::of(run[0]);
            run.fill(class.object(changes.get(&id).copied().unwrap_or(id)));
        }
    }

    fn id_for(&mut self, name: String, own: u32, range: &Range<u32>) -> u32 {
        *self.ids.entry(name).or_insert_with_key(|name| {
            let mut ids = (own..range.end).chain(range.clone());
            let free = ids.find(|id| !self.names.contains_key(id)).unwrap_or(own);
            self.names.insert(free, name.clone());
            free
        })
    }
}

fn name(interior: &Interior, floor: usize, thing: IndoorThing) -> String {
    match thing {
        IndoorThing::Doorway(doorway) => interior.part_id("doorway", floor, doorway),
        IndoorThing::Room(room) => interior.room_id(floor, room),
        IndoorThing::Piece { room, piece } => interior.piece_id(floor, room, piece),
    }
}

/// The nearest first, each with its building's index.
fn interiors_near(world: &World, eye: DVec3, reach: f64) -> impl Iterator<Item = (usize, Arc<Interior>)> {
    let distance = |building: usize| world.plan().buildings[building].footprint.distance_to(eye.truncate());
    let mut near = world.city().building_indices_near(Bounds::around(eye.truncate(), reach));
    near.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
    near.into_iter().filter_map(|building| Some((building, world.shared_interior(building)?)))
}

/// Adds the room that the eye is in, if it is in one.
pub fn locate(world: &World, eye: DVec3, view: &mut Value) {
    let found = interiors_near(world, eye, 0.0).find_map(|(_, interior)| Some((interior.room_at(eye)?, interior)));
    if let Some(((floor, room), interior)) = found {
        view["building"] = interior.building().into();
        view["floor"] = floor.into();
        view["room"] = interior.room_id(floor, room).into();
        view["use"] = interior.floors[floor].rooms[room].purpose.name().into();
    }
}
