//! A town hall: a lobby as high as the building, whose galleries lead to a suite of rooms on each side.

use super::spiral::Spiral;
use super::vaults::Vaults;
use super::{Draft, FAR_M, WALL_M, at, cut, inside, largest};
use crate::city::landmark::Design;
use crate::geom::{Point, Polygon};
use crate::shell::landmark::rectangle;
use crate::shell::{Lining, RoomUse, SLAB_M};

const HALF_WALL_M: f64 = 0.1;
const GALLERY_M: f64 = 2.8;
/// A wider side has two more rooms beyond its first.
const WIDEST_ROOM_M: f64 = 11.0;

pub fn plan(draft: &mut Draft, design: &Design) -> Option<()> {
    let (hall, anywhere) = (&design.parts[0], [-FAR_M, FAR_M]);
    let (region, inner) = (inside(&design.parts), hall.area.grown(-WALL_M));
    let half = draft.between_windows((0.26 * inner.max.x).max(3.6), anywhere).abs();
    let mut vaults =
        Vaults::over(largest(&cut(&region, [HALF_WALL_M - half, half - HALF_WALL_M], anywhere))?, draft.head);
    vaults.panelled(design.eaves(hall) - SLAB_M, 2.2, Lining::Coffered);
    let lobby = draft.hall(RoomUse::Lobby, vaults);

    let radius = Spiral::radius_for(design.storey);
    let centre = at(0.0, inner.max.y - radius - 0.3);
    let edge = centre.y - Spiral::mouth(radius);
    let deck = rectangle([HALF_WALL_M - half, half - HALF_WALL_M], [edge - GALLERY_M, edge]).into();
    draft.galleries(lobby, &deck, Spiral { centre, radius, exit: Point::NEG_Y, is_surrounded: false })?;

    let first = draft.side("chamber");
    for floor in 0..draft.floors() {
        for side in [first, -first] {
            use RoomUse::*;
            let purposes: &[RoomUse] = match (floor, side == first) {
                (0, true) => &[Library, Office, Store],
                (0, false) => &[Office, Office, Toilet],
                (1, true) => &[Chamber],
                (1, false) => &[Meeting, Study, Office],
                (_, true) => &[Office, Meeting, Office],
                (_, false) => &[Library, Office, Store],
            };
            suite(draft, floor, &region, [side * half, side * inner.max.x], purposes, design.storey)?;
            draft.double_door(floor, at(side * half, edge - GALLERY_M / 2.0), Point::X * side)?;
        }
    }
    Some(())
}

/// The rooms from the lobby's wall to an end of the building.
fn suite(
    draft: &mut Draft,
    floor: usize,
    region: &[Polygon],
    [near, end]: [f64; 2],
    purposes: &[RoomUse],
    storey: f64,
) -> Option<()> {
    const END_ROOM_M: f64 = 5.5;
    let (side, anywhere) = (near.signum(), [-FAR_M, FAR_M]);
    let is_parted = purposes.len() > 1 && (end - near).abs() > WIDEST_ROOM_M;
    let wall = if is_parted { draft.between_windows(end - side * END_ROOM_M, anywhere) } else { side * FAR_M };
    let first = largest(&cut(region, [near + side * HALF_WALL_M, wall - side * HALF_WALL_M], anywhere))?;
    draft.room(floor, purposes[0], &first, storey);
    if !is_parted {
        return Some(());
    }
    let bounds = first.bounds();
    let middle = draft.clear_line(1, bounds.min.y + 0.62 * bounds.size().y, [wall, end + side]);
    for (&purpose, way) in purposes[1..].iter().zip([-1.0, 1.0]) {
        let outline = cut(region, [wall + side * HALF_WALL_M, side * FAR_M], [middle + way * HALF_WALL_M, way * FAR_M]);
        draft.room(floor, purpose, &largest(&outline)?, storey);
        draft.door(floor, at(wall, middle + way * 1.2), Point::X * side)?;
    }
    Some(())
}
