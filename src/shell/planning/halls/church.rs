//! A church: a porch under its tower, and one vaulted room for its nave, aisles, transept and apse.

use super::spiral::Spiral;
use super::vaults::{PIER_M, UNDER_RIDGE_M, Vaults};
use super::{Draft, FAR_M, WALL_M, at, bounded, cut, divided, inside, largest};
use crate::city::landmark::{Design, Part, Role};
use crate::geom::{Bounds, Point};
use crate::shell::landmark::{Face, bay, rectangle};
use crate::shell::{Head, Lining, RoomUse, Section};

/// From the eaves down to the crown of a vault.
const UNDER_EAVES_M: f64 = 0.2;

pub fn plan(draft: &mut Draft, design: &Design) -> Option<()> {
    let (nave, transept) = (&design.parts[0], design.parts_of(Role::Wing).next());
    let (inner, eaves) = (nave.area.grown(-WALL_M), design.eaves(nave));
    let has_aisles = design.parts_of(Role::Aisle).next().is_some();
    let body = design.parts.iter().filter(|part| !matches!(part.role, Role::Tower | Role::Drum));
    let mut vaults = Vaults::over(largest(&inside(body))?, draft.head);
    design.parts_of(Role::Drum).for_each(|drum| dome(&mut vaults, design, drum));

    let crossing = transept.map(|part| [part.area.min.y + WALL_M, part.area.max.y - WALL_M]);
    let lines = match crossing {
        Some([front, back]) => [bay_lines(nave, [inner.min.y, front]), bay_lines(nave, [back, inner.max.y])].concat(),
        None => bay_lines(nave, [inner.min.y, inner.max.y]),
    };
    let (across, heights) = ([inner.min.x, inner.max.x], vault_heights(eaves, inner.size().x));
    // Only a church with aisles is high enough for stone vaults.
    let roof = [eaves - UNDER_EAVES_M, eaves + nave.cap_height - UNDER_RIDGE_M];
    if has_aisles {
        vaults.groined_bays(across, &lines, heights);
    } else {
        if let Some(crossing) = crossing {
            vaults.groined(&rectangle(across, crossing), roof, Head::Gable, Lining::Boards);
        }
        vaults.barrel(
            &Section::arch(inner.min, inner.min.with_x(inner.max.x), roof, Head::Gable),
            &lines,
            Lining::Trussed,
        );
    }
    if let (Some(part), Some(depths)) = (transept, crossing) {
        for side in [-1.0, 1.0] {
            let arm = [inner.max.x, part.area.max.x - WALL_M].map(|x| side * x);
            if has_aisles {
                vaults.groined_bays(arm, &depths, heights);
            } else {
                vaults.barrel(
                    &Section::arch(at(0.0, depths[0]), at(0.0, depths[1]), roof, Head::Gable),
                    &arm,
                    Lining::Trussed,
                );
            }
        }
    }
    for apse in design.parts_of(Role::Apse) {
        let heights = vault_heights(eaves, 1.3 * apse.half_width());
        vaults.groined(&apse.outline(-WALL_M), heights, draft.head, Lining::Ribbed);
    }
    if let (Some(part), Some([end, _])) = (design.parts_of(Role::Aisle).last(), crossing) {
        aisles(&mut vaults, design, part, &bounded(lines, [part.area.min.y + WALL_M, end]));
    }
    vaults.rest(Section::level(design.storey - UNDER_EAVES_M), Lining::Plaster);
    let hall = draft.hall(RoomUse::Nave, vaults);

    let highest_loft = if has_aisles { heights[0] - 1.4 } else { eaves };
    draft.space_floors((highest_loft / f64::from(nave.floors - 1)).clamp(2.8, 3.2));
    lofts(draft, hall, inner)?;
    design.parts_of(Role::Tower).try_for_each(|tower| tower_room(draft, design, tower))
}

/// Between a nave's windows.
pub fn bay_lines(nave: &Part, depths: [f64; 2]) -> Vec<f64> {
    bounded(Face::of(nave)[1].bay_lines(bay::CHURCH_M).into_iter().map(|it| nave.area.centre().y + it), depths)
}

/// The springing and the crown of a vault with this span.
pub fn vault_heights(eaves: f64, span: f64) -> [f64; 2] {
    let crown = eaves - UNDER_EAVES_M;
    [crown - (0.5 * span).min(0.4 * crown), crown]
}

/// On its drum.
pub fn dome(vaults: &mut Vaults, design: &Design, drum: &Part) {
    let (radius, spring) = (drum.half_width() - WALL_M, design.eaves(drum) - UNDER_EAVES_M);
    vaults.dome(drum.area.centre(), radius, drum.outline(0.0).len(), [spring, spring + radius]);
}

/// Their roofs lean on arcades. `right` is one of the two.
fn aisles(vaults: &mut Vaults, design: &Design, right: &Part, lines: &[f64]) {
    let (nave, eaves) = (design.parts[0].area.grown(-WALL_M), design.eaves(right) - UNDER_EAVES_M);
    let (near, far, top) = (nave.max.x + 2.0 * PIER_M, right.area.max.x - WALL_M, eaves + 0.72 * right.cap_height);
    vaults.arcades(nave, lines, top - 0.3);
    for side in [Point::NEG_X, Point::X] {
        vaults.barrel(&Section::slope((side * far, eaves), (side * near, top)), lines, Lining::Boards);
    }
}

/// Over the door, for the organ and the choir.
fn lofts(draft: &mut Draft, hall: usize, nave: Bounds) -> Option<()> {
    let (edge, radius) =
        (nave.min.y + (0.14 * nave.size().y).clamp(2.2, 3.8), Spiral::radius_for(draft.level(1) - draft.base));
    let centre = at(draft.side("stair") * (nave.max.x - radius - 0.08), edge + Spiral::mouth(radius));
    let deck = rectangle([nave.min.x, nave.max.x], [nave.min.y, edge]).into();
    draft.galleries(hall, &deck, Spiral { centre, radius, exit: Point::NEG_Y, is_surrounded: false })
}

/// A porch, or a vestry at the end of an aisle.
fn tower_room(draft: &mut Draft, design: &Design, tower: &Part) -> Option<()> {
    const PORCH_M: f64 = 4.6;
    let (outline, door) = (tower.outline(-WALL_M), at(tower.area.centre().x, tower.area.max.y - 0.15));
    if door.x.abs() > 0.1 {
        draft.room(0, RoomUse::Vestry, &outline.into(), design.storey);
        return draft.door(0, door, Point::NEG_Y);
    }
    let mut vaults = Vaults::over(outline.clone().into(), draft.head);
    vaults.groined(&outline, [2.7, PORCH_M], draft.head, Lining::Ribbed);
    draft.hall(RoomUse::Lobby, vaults);
    draft.double_door(0, door, Point::NEG_Y)
}

/// A nave like a tent, and a vestry in the passage to its bell tower.
pub fn plan_modern(draft: &mut Draft, design: &Design) -> Option<()> {
    let (nave, passage) = (&design.parts[0], design.parts[1].area.centre());
    let (inner, eaves) = (nave.area.grown(-WALL_M), design.eaves(nave));
    let mut vaults = Vaults::over(inner.corners().into(), draft.head);
    let heights = [eaves, eaves + nave.cap_height - UNDER_RIDGE_M];
    let roof = Section::arch(inner.min, inner.min.with_x(inner.max.x), heights, Head::Gable);
    vaults.barrel(&roof, &divided([inner.min.y, inner.max.y], bay::MODERN_M / 2.0), Lining::Boards);
    draft.hall(RoomUse::Nave, vaults);
    let (side, wall) = (passage.x.signum(), nave.area.max.x);
    let vestry = cut(&inside(&design.parts), [side * wall, side * FAR_M], [-FAR_M, FAR_M]);
    draft.room(0, RoomUse::Vestry, &largest(&vestry)?, design.storey);
    draft.door(0, passage.with_x(side * (wall - WALL_M / 2.0)), Point::X * side)
}
