//! A station: a concourse with a gallery, a café and shops to its sides, and a platform under glass behind.

use super::spiral::Spiral;
use super::vaults::Vaults;
use super::{Draft, FAR_M, WALL_M, at, cut, divided, inside, largest};
use crate::city::landmark::{Cap, Design, Part, Role};
use crate::geom::boolean;
use crate::geom::{Bounds, Point};
use crate::shell::landmark::{bay, rectangle};
use crate::shell::{Head, Lining, PARTITION_M, RoomUse, SLAB_M, Section};

const GALLERY_M: Point = Point::new(2.2, 3.6);
/// A longer wing has a second room, this long, at its end.
const LONGEST_ROOM_M: f64 = 13.0;
const END_ROOM_M: f64 = 7.0;

pub fn plan(draft: &mut Draft, design: &Design) -> Option<()> {
    let (hall, shed) = (&design.parts[0], design.parts_of(Role::Shed).next()?);
    let inner = hall.area.grown(-WALL_M);
    let mut vaults = Vaults::over(inner.corners().into(), draft.head);
    if hall.cap == Cap::VaultFront {
        barrel(&mut vaults, design, hall, 1.7, Lining::Ribbed);
    }
    vaults.panelled(design.eaves(hall) - SLAB_M, 2.6, Lining::Coffered);
    let concourse = draft.hall(RoomUse::Concourse, vaults);
    draft.space_floors(GALLERY_M.y);
    gallery(draft, concourse, inner)?;

    let front = || design.parts.iter().filter(|part| part.role != Role::Shed);
    let platform = boolean::difference([shed.outline(-WALL_M)], front().map(|part| part.outline(0.0)));
    let mut vaults = Vaults::over(largest(&platform)?, draft.head);
    barrel(&mut vaults, design, shed, bay::SHED_M, Lining::Glass);
    draft.hall(RoomUse::Platform, vaults);
    for x in [-0.45 * inner.max.x, 0.45 * inner.max.x] {
        draft.double_door(0, at(x, inner.max.y + WALL_M / 2.0), Point::Y)?;
    }

    let (wings, first, anywhere) = (inside(front()), draft.side("cafe"), [-FAR_M, FAR_M]);
    for (side, purposes) in [(first, [RoomUse::Cafe, RoomUse::Store]), (-first, [RoomUse::Shop, RoomUse::Office])] {
        let (near, end) = (side * hall.area.max.x, side * shed.area.max.x);
        let is_parted = (end - near).abs() > LONGEST_ROOM_M;
        let wall = if is_parted { draft.between_windows(end - side * END_ROOM_M, [0.0, 2.0]) } else { side * FAR_M };
        draft.room(0, purposes[0], &largest(&cut(&wings, [near, wall], anywhere))?, design.storey);
        draft.double_door(0, at(near - side * WALL_M / 2.0, 3.4), Point::X * side)?;
        if is_parted {
            let outline = cut(&wings, [wall + side * PARTITION_M, side * FAR_M], anywhere);
            draft.room(0, purposes[1], &largest(&outline)?, design.storey);
            draft.door(0, at(wall + side * PARTITION_M / 2.0, 8.2), Point::X * side)?;
        }
    }
    Some(())
}

/// Under a part's barrel roof, in bays about `spacing` long.
pub fn barrel(vaults: &mut Vaults, design: &Design, part: &Part, spacing: f64, lining: Lining) {
    const UNDER_ROOF_M: f64 = 0.45;
    let (Bounds { min, max }, eaves) = (part.area.grown(-WALL_M), design.eaves(part));
    let (foot, ends) = if part.cap == Cap::VaultFront {
        (min.with_x(max.x), [min.y, max.y])
    } else {
        (min.with_y(max.y), [min.x, max.x])
    };
    let arch = Section::arch(min, foot, [eaves, eaves + part.cap_height - UNDER_ROOF_M], Head::Round);
    vaults.barrel(&arch, &divided(ends, spacing), lining);
}

/// Over the doors to the platform.
fn gallery(draft: &mut Draft, concourse: usize, inner: Bounds) -> Option<()> {
    let (edge, radius) = (inner.max.y - GALLERY_M.x, Spiral::radius_for(GALLERY_M.y));
    let centre = at(draft.side("stair") * (inner.max.x - radius - 0.08), edge - Spiral::mouth(radius));
    let deck = rectangle([inner.min.x, inner.max.x], [edge, inner.max.y]).into();
    draft.galleries(concourse, &deck, Spiral { centre, radius, exit: Point::Y, is_surrounded: false })
}
