//! What a landmark's rooms, doorways and windows take out of its mesh.

use crate::construction::holes::Hole;
use crate::construction::structures::convex_parts;
use crate::geom::boolean::{self, Corner};
use crate::geom::{Point, Polygon, ring};
use crate::mesh::ConvexSolid;
use crate::shell::{Doorway, DoorwayKind, Enclosure, Interior, Opening, Room, Vaulting};
use glam::DVec3;

/// A room is cleared this far into its walls, its floor and its ceiling.
const MARGIN_M: f64 = 0.02;
/// Glazing bars, plinths and door leaves stand no further out from their wall. Frames and sills do.
const FILLING_M: f64 = 0.135;
/// A hole keeps this far within its frame.
const INSET_M: f64 = 0.003;

pub fn of(interior: &Interior) -> Vec<ConvexSolid> {
    let mut hollows: Vec<ConvexSolid> = Vec::new();
    for (floor, storey) in interior.floors.iter().zip(&interior.brief.storeys) {
        for room in &floor.rooms {
            match &room.enclosure {
                Enclosure::Plain => hollows.extend(upright(room, floor.level - MARGIN_M, MARGIN_M)),
                Enclosure::Vaulted(vaulting) => hollows.extend(under(vaulting, floor.level)),
                _ => {}
            }
            hollows.extend(room.openings.iter().map(|&i| opening(&storey.openings[i], floor.level)));
        }
        hollows.extend(floor.doorways.iter().map(|it| doorway(it, floor.level - MARGIN_M, floor.level)));
    }
    for landing in interior.stair_heads.iter().map(|head| &head.landing) {
        hollows.extend(upright(&landing.rooms[0], landing.level + MARGIN_M, -MARGIN_M));
        hollows.extend(landing.doorways.iter().map(|it| doorway(it, landing.level + MARGIN_M, landing.level)));
    }
    hollows
}

fn grown_parts(plan: &Polygon) -> Vec<Vec<Point>> {
    boolean::offset(std::slice::from_ref(plan), MARGIN_M, Corner::Sharp).iter().flat_map(convex_parts).collect()
}

fn upright(room: &Room, bottom: f64, over_ceiling: f64) -> impl Iterator<Item = ConvexSolid> {
    grown_parts(&room.outline)
        .into_iter()
        .map(move |part| ConvexSolid::upright(&part, [bottom, room.ceiling + over_ceiling]))
}

fn under(vaulting: &Vaulting, level: f64) -> Vec<ConvexSolid> {
    let (frame, mut hollows) = (vaulting.frame, Vec::new());
    for cell in &vaulting.cells {
        let (section, across) = (&cell.section, frame.to_world(cell.section.across) - frame.origin);
        for part in grown_parts(&cell.plan) {
            let mut solid =
                ConvexSolid::upright(&frame.outline(&part), [level - MARGIN_M, level + section.crown() + MARGIN_M]);
            for pair in section.points.windows(2) {
                let (run, rise) = (pair[1] - pair[0]).into();
                let lift = MARGIN_M * pair[0].distance(pair[1]) / run;
                let through = (frame.origin + across * pair[0].x).extend(level + pair[0].y + lift);
                solid = solid.below(through, across * rise / run);
            }
            hollows.push(solid);
        }
    }
    hollows
}

fn opening(opening: &Opening, level: f64) -> ConvexSolid {
    let corners = Hole::of(opening, level).corners;
    let (middle, inward) = (corners.iter().sum::<DVec3>() / corners.len() as f64, opening.inward().extend(0.0));
    let mouth: Vec<DVec3> =
        corners.iter().map(|it| it.move_towards(middle, 2.0 * INSET_M) - inward * FILLING_M).collect();
    ConvexSolid::extruded(&mouth, inward * (FILLING_M + opening.depth + MARGIN_M))
}

fn doorway(doorway: &Doorway, bottom: f64, level: f64) -> ConvexSolid {
    let [a, b] = doorway.ends;
    let beyond = if doorway.kind == DoorwayKind::Street { FILLING_M } else { MARGIN_M };
    let size = Point::new(doorway.width() - 2.0 * INSET_M, doorway.depth + 2.0 * beyond);
    ConvexSolid::upright(
        &ring::rectangle(a.midpoint(b), size, (b - a).normalize()),
        [bottom, level + doorway.height - INSET_M],
    )
}
