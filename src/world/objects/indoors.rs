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
use std::collections::BTreeMap;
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

/// A floor or a stair head of an opened building.
struct Storey<'a> {
    building: usize,
    interior: &'a Interior,
    /// A stair head's is that of the roof.
    number: usize,
    stair_head: Option<usize>,
    floor: &'a Floor,
    labels: FloorLabels,
}

impl<'a> Storey<'a> {
    fn all_of(world: &World, building: usize, interior: &'a Interior) -> Vec<Self> {
        let floors = interior.floors.iter().enumerate().map(|(number, floor)| {
            let labels = world.city().floor_labels(building, number, floor);
            Self { building, interior, number, stair_head: None, floor, labels }
        });
        let heads = interior.stair_heads.iter().enumerate().map(|(place, head)| {
            let labels = world.city().stair_head_labels(building, interior, place);
            Self { building, interior, number: head.floor + 1, stair_head: Some(place), floor: &head.landing, labels }
        });
        floors.chain(heads).collect()
    }
}

pub(super) fn list<'a>(
    world: &World,
    opened: impl Iterator<Item = (usize, &'a Interior)>,
    shown: &BTreeMap<u32, DVec3>,
    set_ids: &IndoorIds,
) -> Listing {
    let storeys: Vec<Storey> =
        opened.flat_map(|(building, interior)| Storey::all_of(world, building, interior)).collect();
    let (mut listing, mut furnishings) = (Listing::default(), BTreeMap::new());
    for (&id, &point) in shown.range(world.city().indoor_ids()) {
        // Ids repeat in a large city, so where one shows decides whose it is.
        let distance = |it: &Storey| world.plan().buildings[it.building].footprint.distance_to(point.truncate());
        let owners = storeys.iter().filter_map(|it| Some((it, it.labels.thing(id)?)));
        let Some((storey, thing)) = owners.min_by(|a, b| distance(a.0).total_cmp(&distance(b.0))) else { continue };
        let Storey { building, interior, number, floor, .. } = *storey;
        let stair_head = storey.stair_head.map(|place| interior.part_id("stairhead", number, place));
        let given = match stair_head {
            Some(_) => set_ids.elsewhere(id),
            None => set_ids.on_floor((building, number), &storey.labels, id),
        };
        if given != id {
            listing.renumbered.insert(id, given);
        }
        match thing {
            IndoorThing::Room(room) => {
                listing.rooms.insert(id, stair_head.unwrap_or_else(|| interior.room_id(number, room)));
            }
            IndoorThing::Doorway(doorway) => {
                let name =
                    stair_head.map_or_else(|| interior.part_id("doorway", number, doorway), |head| head + "-door");
                listing.objects.push(door(id, name, floor, doorway));
            }
            IndoorThing::Piece { room, piece } => {
                let furnishing =
                    furnishings.entry((building, number, room)).or_insert_with(|| furnish(interior, number, room));
                listing.objects.extend(in_room(id, interior.piece_id(number, room, piece), furnishing, piece));
            }
        }
    }
    listing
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Config;
    use crate::geom::ring;

    const TOWERS: &str = r#"City(districts: [(name: "a", area: Rect(center: (0, 0), size: 300), parks: 0,
        buildings: (style: "downtown", floors: 60))])"#;

    #[test]
    fn rooms_that_are_drawn_with_one_id_keep_their_names_and_get_ids_of_their_own() {
        let world = World::new(&Config::parse("a.ron", TOWERS).unwrap()).unwrap();
        let interiors: Vec<(usize, Arc<Interior>)> =
            (0..world.plan().buildings.len()).filter_map(|it| Some((it, world.shared_interior(it)?))).collect();
        let opened = || interiors.iter().map(|(building, interior)| (*building, &**interior));
        let mut rooms_by_id: BTreeMap<u32, Vec<(String, DVec3)>> = BTreeMap::new();
        for storey in opened().flat_map(|(building, interior)| Storey::all_of(&world, building, interior)) {
            for (number, room) in storey.floor.rooms.iter().enumerate().filter(|_| storey.stair_head.is_none()) {
                let (id, name) = (
                    Class::of(storey.labels.room(Class::Wall, number)).1,
                    storey.interior.room_id(storey.number, number),
                );
                let eye = ring::centroid(&room.outline.outer).extend(storey.floor.level + 1.5);
                rooms_by_id.entry(id).or_default().push((name, eye));
            }
        }
        let (&id, rooms) = rooms_by_id.iter().find(|(_, rooms)| rooms.len() > 1).unwrap();
        let set_ids = IndoorIds::new(&world, rooms.iter().map(|room| room.1));
        let mut given = vec![set_ids.elsewhere(id)];
        for (name, point) in rooms {
            let listing = list(&world, opened(), &[(id, *point)].into(), &set_ids);
            assert_eq!(listing.name(id), Some(name.as_str()));
            assert!(!given.contains(&listing.id_in_set(id)), "{given:?}");
            given.push(listing.id_in_set(id));
        }
    }
}
