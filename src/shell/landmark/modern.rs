//! The ribbon windows and the walls of glass of the Modern manner.

use super::civic::{self, barred};
use super::{Elevations, Face, Filling, Window, bay, either_side};
use crate::city::landmark::{Part, Role};
use crate::config::LandmarkKind;
use crate::geom::Point;
use crate::shell::Head;

const DOOR_M: Point = Point::new(2.2, 2.7);
/// Glass that would meet the door starts at this height.
const OVER_THE_CANOPY_M: f64 = 3.6;

pub fn pierce(walls: &mut Elevations) {
    let design = walls.design;
    for part in &design.parts {
        let eaves = design.eaves(part);
        match (part.role, design.kind) {
            (Role::Aisle, _) => {}
            (Role::Hall, LandmarkKind::Church) => nave(walls, part),
            (Role::Hall, _) => glass_walls(walls, part),
            (Role::Tower, LandmarkKind::Church) => {
                let heights = [eaves - 1.8 * design.storey, eaves - 0.7];
                let louvres = Window { width: 1.9, heights, head: Head::Flat, filling: Filling::Louvres };
                walls.windows(part, bay::MODERN_M, louvres);
            }
            (Role::Tower, _) => walls.glaze(Face::of(part)[0], 0.0, barred(0.8, [2.0, eaves - 5.5], Head::Flat)),
            (Role::Shed, _) => civic::shed(walls, part),
            _ => ribbon_windows(walls, part),
        }
    }
    walls.doors(design.entrance(), DOOR_M, Head::Flat, 1);
}

fn ribbon_windows(walls: &mut Elevations, part: &Part) {
    let storey = walls.design.storey;
    for face in Face::of(part) {
        let width = face.bays(bay::MODERN_M).1 - bay::MULLION_M;
        for floor in (0..part.floors).map(f64::from) {
            let heights = [floor * storey + 1.3, (floor + 1.0) * storey - 0.55];
            walls.row(face, bay::MODERN_M, Window { width, heights, head: Head::Flat, filling: Filling::Panes });
        }
    }
}

fn glass_walls(walls: &mut Elevations, part: &Part) {
    let top = walls.design.eaves(part) - 0.5;
    for face in Face::of(part) {
        let (middles, bay) = face.bays(bay::MODERN_M);
        let half = (bay - bay::MULLION_M) / 2.0;
        for middle in middles {
            let sill = if walls.has_room(face, middle, half, 0.0) { 1.0 } else { OVER_THE_CANOPY_M };
            if top - sill > 0.5 && walls.is_exposed(face, either_side(middle, half), sill) {
                walls.glaze(face, middle, barred(2.0 * half, [sill, top], Head::Flat));
            }
        }
    }
}

/// Stained glass fills both gables.
fn nave(walls: &mut Elevations, part: &Part) {
    const GLAZED_SHARE: f64 = 0.8;
    let (sill, faces) = (walls.design.eaves(part) + 0.5, Face::of(part));
    let (width, heights) = (GLAZED_SHARE * part.area.size().x, [sill, sill + GLAZED_SHARE * part.cap_height]);
    for gable in [faces[0], faces[2]] {
        walls.glaze(gable, 0.0, Window { width, heights, head: Head::Gable, filling: Filling::Stained });
    }
    walls.windows(part, bay::MODERN_M, barred(0.6, [1.0, 2.1], Head::Flat));
}
