//! Where a stair goes on up to a flat roof.

use super::cores::Core;
use super::space::HALF_WALL_M;
use crate::geom::{Bounds, Point, Polygon};
use crate::shell::{Brief, Doorway, DoorwayKind, Enclosure, Floor, PARTITION_M, Room, RoomUse, StairHead};

const CEILING_M: f64 = 2.35;
const ROOF_M: f64 = 0.2;
const DOOR_M: [f64; 2] = [0.86, 2.06];

/// The flat roofs over some floors.
pub fn decks_over(brief: &Brief, floors: usize) -> &[Polygon] {
    brief.storeys.get(floors).map_or(&brief.roof_decks, |above| &above.terraces)
}

fn hut(core: &Core) -> Bounds {
    Bounds { min: core.landing.min, max: core.stair.extent }
}

/// The middle of its door and the way out, in the stair's frame. None unless a deck lies over the core and before that.
pub fn door(core: &Core, brief: &Brief) -> Option<(Point, Point)> {
    /// A hut may stand in a parapet by this much.
    const OVERLAP_M: f64 = 0.45;
    let (frame, hut) = (core.stair.frame, hut(core));
    let inner = hut.grown(-OVERLAP_M);
    let is_under = |deck: &&Polygon| {
        frame.rectangle(inner).iter().all(|&corner| deck.contains(corner))
            && deck.edges().all(|(a, b)| inner.span_of(frame.to_local(a), frame.to_local(b)).is_none())
    };
    let deck = decks_over(brief, core.floors).iter().find(is_under)?;
    let middle = hut.min.y / 2.0;
    let doors = [
        (Point::new(hut.centre().x, hut.min.y), Point::NEG_Y),
        (Point::new(hut.max.x, middle), Point::X),
        (Point::new(0.0, middle), Point::NEG_X),
    ];
    doors.into_iter().find(|&(at, outward)| {
        let before = frame.to_world(at + outward * 0.8);
        !core.stair.is_open && deck.contains(before) && !deck.has_edge_within(before, 0.5)
    })
}

/// `room` is its stair's on its top floor.
pub fn over(core: &Core, brief: &Brief, room: usize) -> Option<StairHead> {
    let (floor, frame, hut) = (core.floors - 1, core.stair.frame, hut(core));
    let (storey, (at, outward)) = (&brief.storeys[floor], door(core, brief)?);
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
