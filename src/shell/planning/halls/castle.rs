//! A castle: a vaulted gate, a passage within its walls and towers, and a court with a great hall and a keep.

use super::spiral::Spiral;
use super::vaults::Vaults;
use super::{Draft, WALL_M, at, divided, largest};
use crate::city::landmark::{Design, Part, Role, regular_polygon};
use crate::geom::boolean::{self, Corner, rings};
use crate::geom::{Point, Polygon, ring};
use crate::shell::landmark::{bay, rectangle};
use crate::shell::{Head, Lining, RoomUse, SLAB_M, Section};

/// A narrower tower is solid.
const NARROWEST_HOLLOW_M: f64 = 2.0;
/// How far the foot of a tower spreads.
const BATTER_M: f64 = 0.7;

pub fn plan(draft: &mut Draft, design: &Design) -> Option<()> {
    let (curtain, gate, keep) =
        (&design.parts[0], design.parts_of(Role::Entrance).next()?, design.parts_of(Role::Tower).next()?);
    let thickness = curtain.ring?;
    // The upper floor is level with the wall walk.
    draft.space_floors(design.eaves(curtain));

    let mut vaults = Vaults::over(gate.outline(-WALL_M).into(), draft.head);
    vaults.groined(&gate.outline(-WALL_M), [3.2, 6.0], draft.head, Lining::Ribbed);
    draft.hall(RoomUse::Lobby, vaults);
    let passage = passage(draft, design, thickness, gate)?;
    for side in [-1.0, 1.0] {
        draft.door(0, at(side * (gate.area.max.x - WALL_M / 2.0), thickness / 2.0), Point::X * side)?;
    }
    let passage = boolean::offset(&[passage], WALL_M, Corner::Sharp);
    let within = |part: &Part| largest(&boolean::difference([part.outline(-WALL_M)], rings(&passage)));

    let foot = |part: &Part| part.outline(if part.role == Role::Turret { BATTER_M } else { 0.0 });
    let court = boolean::difference([curtain.outline(-thickness)], design.parts[1..].iter().map(foot));
    draft.open_air(0, RoomUse::Court, &largest(&court)?);

    let hall = design.parts_of(Role::Hall).next();
    if let Some(hall) = hall {
        let (inner, eaves) = (hall.area.grown(-WALL_M), design.eaves(hall));
        let roof = Section::arch(
            inner.min,
            inner.min.with_x(inner.max.x),
            [eaves - 0.2, eaves + hall.cap_height - 0.6],
            Head::Gable,
        );
        let mut vaults = Vaults::over(within(hall)?, draft.head);
        vaults.barrel(&roof, &divided([inner.min.y, inner.max.y], bay::GREAT_HALL_M), Lining::Trussed);
        draft.hall(RoomUse::Assembly, vaults);
    }
    let purpose = if hall.is_some() { RoomUse::Guardroom } else { RoomUse::Assembly };
    keep_rooms(draft, design, keep, within(keep)?, purpose);

    let (back, towers) = (curtain.area.max, design.parts[1..].iter().map(|part| part.outline(0.0)));
    let walk = rectangle([-back.x, back.x], [back.y - thickness, back.y - 0.15]);
    draft.open_air(1, RoomUse::Rampart, &largest(&boolean::difference([walk], towers))?);
    Some(())
}

/// From one side of the gate round to the other, through each corner tower.
fn passage(draft: &mut Draft, design: &Design, thickness: f64, gate: &Part) -> Option<Polygon> {
    const HEIGHTS_M: [f64; 2] = [2.3, 3.0];
    let curtain = &design.parts[0];
    let (outer, inner) = (curtain.outline(-WALL_M), curtain.outline(WALL_M - thickness));
    let hollow = design.parts_of(Role::Turret).filter(|part| part.half_width() > NARROWEST_HOLLOW_M);
    let towers: Vec<Vec<Point>> =
        hollow.map(|part| regular_polygon(part.area.centre(), 0.9 * part.half_width() - 0.1, 8)).collect();
    let ring = boolean::difference([&outer], [&inner]);
    let outline = largest(&boolean::difference(rings(&ring).chain(&towers), [gate.outline(0.0)]))?;
    let mut vaults = Vaults::over(outline.clone(), draft.head);
    towers.iter().for_each(|tower| vaults.groined(tower, [3.2, 5.4], draft.head, Lining::Ribbed));
    for ((a, b), (c, d)) in ring::edges(&outer).zip(ring::edges(&inner)) {
        let across = (b - a).normalize().perp() * (thickness - 2.0 * WALL_M);
        vaults.add(&[a, b, d, c], Section::arch(a, a + across, HEIGHTS_M, draft.head), Lining::Stone);
    }
    draft.hall(RoomUse::Corridor, vaults);
    Some(outline)
}

/// A high room, and a stair in its corner to the lord's room over it.
fn keep_rooms(draft: &mut Draft, design: &Design, keep: &Part, outline: Polygon, purpose: RoomUse) {
    let (levels, inner) = ([draft.base, draft.level(1)], keep.area.grown(-WALL_M));
    let (rise, side) = (levels[1] - levels[0], -keep.area.centre().x.signum());
    let radius = Spiral::radius_for(rise);
    let centre = at(inner.centre().x + side * (inner.size().x / 2.0 - radius - 0.15), inner.max.y - radius - 0.15);
    let stair = Spiral { centre, radius, exit: at(-side, -1.0).normalize(), is_surrounded: true };
    let mut vaults = Vaults::over(outline.clone(), draft.head);
    vaults.add(&stair.well(), Section::level(rise), Lining::Open);
    vaults.panelled(rise - SLAB_M, 2.4, Lining::Boards);
    let rooms = [draft.hall(purpose, vaults), draft.room(1, RoomUse::Library, &outline, design.storey)];
    draft.interior.floors[0].flights.push(stair.flight(draft.frame, levels, rooms, true));
}
