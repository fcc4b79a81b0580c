//! A lighthouse: a stair that winds up its tower to the lantern, and the keeper's rooms.

use super::spiral::Spiral;
use super::vaults::Vaults;
use super::{Draft, FAR_M, WALL_M, cut, inside, largest};
use crate::city::landmark::{Design, Role, regular_polygon};
use crate::geom::{Point, Polygon};
use crate::shell::landmark::Lantern;
use crate::shell::{
    Doorway, DoorwayKind, Enclosure, Floor, Lining, PARTITION_M, Room, RoomUse, SLAB_M, Section, StairHead,
};

pub fn plan(draft: &mut Draft, design: &Design) -> Option<()> {
    let (base, tower) = (&design.parts[0], design.parts_of(Role::Tower).next()?);
    let lantern = Lantern::of(design, tower);
    let radius = Spiral::radius_for(lantern.deck);
    let stair = Spiral { centre: lantern.centre, radius, exit: Point::NEG_Y, is_surrounded: true };
    let mut vaults = Vaults::over(base.outline(-WALL_M).into(), draft.head);
    vaults.add(&stair.well(), Section::level(lantern.deck), Lining::Open);
    vaults.add(&tower.outline(-0.2), Section::level(lantern.deck - SLAB_M), Lining::Plaster);
    vaults.rest(Section::level(design.storey - SLAB_M), Lining::Plaster);
    let hall = draft.hall(RoomUse::Stair, vaults);
    climb(draft, hall, stair, lantern);

    let Some(house) = design.parts_of(Role::Wing).next() else { return Some(()) };
    let (region, side, anywhere) = (inside([house]), house.area.centre().x.signum(), [-FAR_M, FAR_M]);
    let (near, end) = (side * base.half_width(), side * house.area.max.x.max(-house.area.min.x));
    let wall = draft.between_windows(near.midpoint(end), anywhere);
    let rooms = [(RoomUse::Kitchen, [near, wall]), (RoomUse::Bedroom, [wall + side * PARTITION_M, end])];
    for (purpose, across) in rooms {
        draft.room(0, purpose, &largest(&cut(&region, across, anywhere))?, design.storey - 0.3);
        draft.door(0, lantern.centre.with_x(across[0] - side * PARTITION_M / 2.0), Point::X * side)?;
    }
    Some(())
}

/// The lantern is the stair's head, and its gallery is the roof.
fn climb(draft: &mut Draft, hall: usize, stair: Spiral, lantern: Lantern) {
    let (level, top) = (draft.base + lantern.deck, draft.base + lantern.eaves);
    let ring = |apothem: f64, sides: usize| draft.frame.outline(&regular_polygon(lantern.centre, apothem, sides));
    let room = Room {
        purpose: RoomUse::Lantern,
        outline: ring(lantern.radius - Lantern::WALL_M, Lantern::SIDES).into(),
        ceiling: top,
        unit: None,
        openings: Vec::new(),
        enclosure: Enclosure::OpenAir,
    };
    let middle = lantern.centre - Point::Y * (lantern.radius - Lantern::WALL_M / 2.0);
    let ends = [-0.5, 0.5].map(|side| draft.frame.to_world(middle + Point::X * side * Lantern::DOOR_M.x));
    let door = Doorway {
        kind: DoorwayKind::Balcony,
        ends,
        room: 0,
        other: None,
        height: Lantern::DOOR_M.y,
        depth: Lantern::WALL_M,
    };
    let outline = ring(lantern.radius, Lantern::SIDES);
    let gallery = Polygon { outer: ring(lantern.gallery - 0.15, 20), holes: Vec::new() };
    let landing = Floor { level, rooms: vec![room], doorways: vec![door], flights: Vec::new() };
    let flight = stair.flight(draft.frame, [draft.base, level], [hall, 0], true);
    draft.interior.stair_heads.push(StairHead { floor: 0, flight, landing, outline, top });
    draft.interior.brief.roof_decks.push(gallery);
}
