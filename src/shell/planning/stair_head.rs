//! Where a stair goes on up to a flat roof.

use super::cores::Core;
use super::space::HALF_WALL_M;
use crate::geom::{Bounds, Point, Polygon};
use crate::shell::{Brief, Doorway, DoorwayKind, Enclosure, Floor, PARTITION_M, Room, RoomUse, StairHead};

const CEILING_M: f64 = 2.35;
const ROOF_M: f64 = 0.2;
const DOOR_M: [f64; 2] = [0.86, 2.06];

/// None unless a deck lies over its flights, and before a door from its landing. `room` is its stair's on its top floor.
pub fn over(core: &Core, brief: &Brief, room: usize) -> Option<StairHead> {
    let (floor, frame) = (core.floors - 1, core.stair.frame);
    let storey = &brief.storeys[floor];
    let decks: &[Polygon] = brief.storeys.get(floor + 1).map_or(&brief.roof_decks, |above| &above.terraces);
    let hut = Bounds { min: core.landing.min, max: core.stair.extent };
    let deck =
        decks.iter().find(|deck| frame.rectangle(hut.grown(-0.45)).iter().all(|&corner| deck.contains(corner)))?;
    if core.stair.is_open || deck.rings().flatten().any(|&corner| hut.grown(-0.45).contains(frame.to_local(corner))) {
        return None;
    }
    let middle = hut.min.y / 2.0;
    let doors = [
        (Point::new(hut.centre().x, hut.min.y), Point::NEG_Y),
        (Point::new(hut.max.x, middle), Point::X),
        (Point::new(0.0, middle), Point::NEG_X),
    ];
    let is_clear = |&(at, outward): &(Point, Point)| {
        let before = frame.to_world(at + outward * 0.8);
        deck.contains(before) && !deck.has_edge_within(before, 0.5)
    };
    let (at, outward) = doors.into_iter().find(is_clear)?;
    let (centre, along) = (frame.to_world(at), (frame.to_world(at + outward) - frame.to_world(at)).perp());
    let ends = [-0.5, 0.5].map(|side| centre + along * side * DOOR_M[0]);
    let doorway =
        Doorway { kind: DoorwayKind::Balcony, ends, room: 0, other: None, height: DOOR_M[1], depth: PARTITION_M };
    let level = storey.level + storey.height;
    let landing = Room {
        purpose: RoomUse::Stair,
        outline: frame.rectangle(hut.grown(-HALF_WALL_M)).into(),
        ceiling: level + CEILING_M,
        unit: None,
        openings: Vec::new(),
        enclosure: Enclosure::Plain,
    };
    Some(StairHead {
        floor,
        flight: core.stair.flight([storey.level, level], [room, 0], true),
        landing: Floor { level, rooms: vec![landing], doorways: vec![doorway], flights: Vec::new() },
        outline: frame.rectangle(hut.grown(HALF_WALL_M)),
        top: level + CEILING_M + ROOF_M,
    })
}
