//! A market hall: one room, under a clerestory on iron columns or under three barrel vaults.

use super::vaults::{UNDER_RIDGE_M, Vaults};
use super::{Draft, WALL_M, at, divided, station};
use crate::city::landmark::{Design, Manner, Part, Role};
use crate::shell::landmark::{Face, LANTERN_M, bay};
use crate::shell::{Head, Lining, RoomUse, SLAB_M, Section};

const COLUMN_M: f64 = 0.16;
/// How far a beam hangs below the ceiling beside it.
const BEAM_M: f64 = 0.35;

pub fn plan(draft: &mut Draft, design: &Design) -> Option<()> {
    let (outer, ceiling) = (&design.parts[0], design.storey - SLAB_M);
    let mut vaults = Vaults::over(outer.outline(-WALL_M).into(), draft.head);
    if design.manner == Manner::Modern {
        for (i, part) in design.parts_of(Role::Aisle).enumerate() {
            station::barrel(&mut vaults, design, part, bay::MODERN_M, Lining::Ribbed);
            for y in divided([part.area.min.y, part.area.max.y], 5.0).into_iter().filter(|_| i > 0) {
                vaults.column(at(part.area.min.x - WALL_M, y), 1.5 * COLUMN_M, ceiling);
            }
        }
        vaults.rest(Section::level(ceiling), Lining::Plaster);
    } else {
        clerestory(&mut vaults, design, &design.parts[1], ceiling - BEAM_M);
        vaults.panelled(ceiling, bay::MARKET_M, Lining::Boards);
    }
    draft.hall(RoomUse::Market, vaults);
    Some(())
}

fn clerestory(vaults: &mut Vaults, design: &Design, nave: &Part, beam: f64) {
    let (inner, eaves) = (nave.area.grown(-WALL_M), design.eaves(nave));
    let heights = [eaves - 0.1, eaves + nave.cap_height - LANTERN_M.y - UNDER_RIDGE_M];
    let roof = Section::arch(inner.min, inner.min.with_y(inner.max.y), heights, Head::Gable);
    let lines = super::bounded(Face::of(nave)[0].bay_lines(bay::CLERESTORY_M), [inner.min.x, inner.max.x]);
    vaults.barrel(&roof, &lines, Lining::Trussed);
    vaults.add(&nave.outline(0.0), Section::level(beam), Lining::Stone);
    for face in Face::around(&nave.outline(-WALL_M / 2.0)) {
        for right in face.bay_lines(bay::MARKET_M).into_iter().chain([face.length / 2.0]) {
            vaults.column(face.spot(right, 0.0), COLUMN_M, beam);
        }
    }
}
