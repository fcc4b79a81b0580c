//! The rooms that light passes to from a room.

use super::Site;
use crate::geom::Point;
use crate::shell::{DoorwayKind, Enclosure, Flight};

/// The room, and all that it reaches without passing a door. They share a switch.
pub fn open_plan<'a>(site: &Site<'a>) -> Vec<Site<'a>> {
    if let Some(hall) = hall_around(site) {
        return open_plan(&hall);
    }
    let (mut space, mut next) = (vec![*site], 0);
    while let Some(&room) = space.get(next) {
        for (neighbour, _) in open_neighbours(&room) {
            if space.iter().all(|known| known.room_number != neighbour.room_number) {
                space.push(neighbour);
            }
        }
        next += 1;
    }
    space.sort_by_key(|room| room.room_number);
    space
}

/// Each with the jambs of the doorway to it.
pub fn open_neighbours<'a>(site: &Site<'a>) -> Vec<(Site<'a>, [Point; 2])> {
    let open = site.doorways().map(|(_, doorway)| doorway).filter(|doorway| doorway.kind == DoorwayKind::Open);
    let neighbours = open.filter_map(|doorway| {
        let other = if doorway.room == site.room_number { doorway.other? } else { doorway.room };
        Some((Site { room_number: other, room: &site.floor.rooms[other], ..*site }, doorway.ends))
    });
    neighbours.filter(|(other, _)| other.room.enclosure != Enclosure::OpenAir).collect()
}

/// The hall in which a gallery stands.
pub fn hall_around<'a>(site: &Site<'a>) -> Option<Site<'a>> {
    let Enclosure::Gallery { hall, .. } = site.room.enclosure else { return None };
    let floor = &site.interior.floors[0];
    Some(Site { floor_number: 0, room_number: hall, floor, room: &floor.rooms[hall], ..*site })
}

/// A room at the other end of a flight.
pub struct Landing<'a> {
    pub site: Site<'a>,
    pub flight: &'a Flight,
    pub is_above: bool,
}

pub fn landings<'a>(site: &Site<'a>) -> Vec<Landing<'a>> {
    let (interior, here) = (site.interior, (site.floor_number, site.room_number));
    let room_at = |floor_number: usize, room_number: usize| {
        let floor = &interior.floors[floor_number];
        Site { floor_number, room_number, stair_head: None, floor, room: &floor.rooms[room_number], ..*site }
    };
    let mut landings = Vec::new();
    for (index, head) in interior.stair_heads.iter().enumerate() {
        let (flight, floor) = (&head.flight, &head.landing);
        if site.stair_head == Some(index) {
            return vec![Landing { site: room_at(head.floor, flight.rooms[0]), flight, is_above: false }];
        } else if site.stair_head.is_none() && here == (head.floor, flight.rooms[0]) {
            let top = Site {
                floor_number: head.floor + 1,
                room_number: 0,
                stair_head: Some(index),
                floor,
                room: &floor.rooms[0],
                ..*site
            };
            landings.push(Landing { site: top, flight, is_above: true });
        }
    }
    for lower in here.0.saturating_sub(1)..=here.0 {
        for flight in interior.floors.get(lower).iter().flat_map(|floor| &floor.flights) {
            let ends = [(lower, flight.rooms[0]), (lower + 1, flight.rooms[1])];
            if let Some(own) = ends.iter().position(|&end| end == here) {
                let (floor, room) = ends[1 - own];
                landings.push(Landing { site: room_at(floor, room), flight, is_above: own == 0 });
            }
        }
    }
    landings
}
