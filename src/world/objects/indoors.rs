//! Rooms, and their doors, furniture and people as objects.

use super::indoor_ids::IndoorIds;
use super::{Listing, Object, upright};
use crate::construction::{FloorLabels, IndoorThing};
use crate::geom::Bounds;
use crate::mesh::Class;
use crate::shell::furnishing::{Furnishing, furnish};
use crate::shell::{Floor, Interior};
use crate::world::World;
use glam::DVec3;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// No room stands out this far from its building's footprint.
const OVERHANG_M: f64 = 2.0;

impl World {
    /// The index of the building that a point is in, its floor plans, and the floor and the room.
    pub(crate) fn room_at(&self, point: DVec3) -> Option<(usize, Arc<Interior>, (usize, usize))> {
        let distance = |building: usize| self.plan().buildings[building].footprint.distance_to(point.truncate());
        let mut near = self.city().building_indices_near(Bounds::around(point.truncate(), 0.0));
        near.retain(|&building| distance(building) < OVERHANG_M);
        near.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        near.into_iter().find_map(|building| {
            let interior = self.shared_interior(building)?;
            let room = interior.room_at(point)?;
            Some((building, interior, room))
        })
    }
}

pub(super) fn list(world: &World, ids: &BTreeSet<u32>, eye: DVec3, set_ids: &IndoorIds) -> Listing {
    let (city, mut listing) = (world.city(), Listing::default());
    let mut unnamed: BTreeSet<u32> = ids.range(city.indoor_ids()).copied().collect();
    // Ids repeat in a large city, and the nearest thing that has one is the likeliest to show.
    let mut opened: Vec<(usize, &Interior)> = world.interiors.opened().collect();
    let distance = |building: usize| city.plan.buildings[building].footprint.distance_to(eye.truncate());
    opened.sort_by(|a, b| distance(a.0).total_cmp(&distance(b.0)));
    for (building, interior) in opened {
        for (number, floor) in interior.floors.iter().enumerate() {
            let (labels, mut furnishings) = (city.floor_labels(building, number, floor), BTreeMap::new());
            for (id, thing) in take(&mut unnamed, &labels) {
                listing.renumbered.insert(id, set_ids.on_floor((building, number), &labels, id));
                match thing {
                    IndoorThing::Room(room) => _ = listing.rooms.insert(id, interior.room_id(number, room)),
                    IndoorThing::Doorway(doorway) => {
                        listing.objects.push(door(id, interior.part_id("doorway", number, doorway), floor, doorway));
                    }
                    IndoorThing::Piece { room, piece } => {
                        let furnishing = furnishings.entry(room).or_insert_with(|| furnish(interior, number, room));
                        listing.objects.extend(in_room(id, interior.piece_id(number, room, piece), furnishing, piece));
                    }
                }
            }
        }
        for (number, head) in interior.stair_heads.iter().enumerate() {
            let name = interior.part_id("stairhead", head.floor + 1, number);
            for (id, thing) in take(&mut unnamed, &city.stair_head_labels(building, interior, number)) {
                listing.renumbered.insert(id, set_ids.elsewhere(id));
                match thing {
                    IndoorThing::Doorway(doorway) => {
                        listing.objects.push(door(id, format!("{name}-door"), &head.landing, doorway));
                    }
                    _ => _ = listing.rooms.insert(id, name.clone()),
                }
            }
        }
    }
    listing.renumbered.retain(|drawn, given| drawn != given);
    listing
}

/// Takes out the ids of one floor.
fn take(ids: &mut BTreeSet<u32>, labels: &FloorLabels) -> Vec<(u32, IndoorThing)> {
    let things: Vec<(u32, IndoorThing)> = ids.iter().filter_map(|&id| Some((id, labels.thing(id)?))).collect();
    things.iter().for_each(|(id, _)| _ = ids.remove(id));
    things
}

/// It faces the room that its leaf swings into.
fn door(id: u32, name: String, floor: &Floor, doorway: usize) -> Object {
    let [first, second] = floor.doorways[doorway].ends;
    let pose = upright(first.midpoint(second).extend(floor.level), (second - first).normalize().perp());
    Object::at_rest(id, name, Class::Door, pose)
}

/// A room's people are numbered after its pieces.
fn in_room(id: u32, name: String, furnishing: &Furnishing, number: usize) -> Option<Object> {
    if let Some(piece) = furnishing.pieces.get(number) {
        return Some(Object::at_rest(id, name, piece.class(), upright(piece.at, piece.facing)));
    }
    let occupant = furnishing.occupants.get(number - furnishing.pieces.len())?;
    Some(Object::at_rest(id, name, Class::Person, upright(occupant.at, occupant.facing)))
}
