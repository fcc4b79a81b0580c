//! A church or a town hall from a map: what rises from its roof, and the windows in a church's own walls.

use super::church::{self, BAY_M};
use super::mason::{Face, Mason};
use super::openings::{Filling, Window};
use crate::city::Building;
use crate::city::landmark::Role;
use crate::construction::{Detail, Meshes};
use crate::geom::{Point, Polygon};
use crate::shell::exterior::{Look, Solid};

const TALLEST_WINDOW_M: f64 = 9.0;
/// A higher wall is a tower's.
const HIGHEST_NAVE_M: f64 = 22.0;
const NARROWEST_GLAZED_M: f64 = 2.0;

/// `solids` are its own and its neighbours'.
pub fn build(building: &Building, look: &Look, solids: &[Solid], detail: Detail, meshes: &mut Meshes) {
    let Some((mapped, landmark)) = building.mapped.as_ref().and_then(|it| Some((it, it.landmark.as_ref()?))) else {
        return;
    };
    let mut mason = Mason::new(building, &landmark.design, detail);
    let palette = &mut mason.palette;
    (palette.wall, palette.infill, palette.is_timbered) = (look.upper.blank(), look.upper.blank(), false);
    (palette.trim, palette.roof) = (look.trim, look.roof);
    for solid in solids {
        let outline: Vec<Point> = solid.outline.outer.iter().map(|&corner| landmark.to_design(corner)).collect();
        mason.masses.push((Polygon::from(outline), solid.heights[1] - building.base));
    }
    for part in &landmark.design.parts {
        if part.role == Role::Turret {
            // A minaret, with its gallery.
            mason.body(part);
            mason.band(part, [-1.0, 0.0].map(|up| 0.78 * mason.eaves(part) + up), 0.6);
        } else {
            church::part(&mut mason, part, true);
        }
    }
    if mapped.is_civic {
        for solid in building.solids() {
            for (a, b) in solid.outline.edges() {
                let face = Face::new((landmark.to_design(a), landmark.to_design(b)));
                wall(&mut mason, face, solid.heights.map(|height| height - building.base));
            }
        }
    }
    if mapped.is_civic && building.has_door() {
        church::portal(&mut mason);
    }
    super::place(mason, building, landmark, meshes);
}

/// A tall window in each bay, between pilasters.
fn wall(mason: &mut Mason, face: Face, [foot, eaves]: [f64; 2]) {
    if face.length < NARROWEST_GLAZED_M {
        return;
    }
    let sill = foot.max(0.0) + (0.25 * eaves).clamp(1.5, 3.0);
    let heights = [sill, (eaves - 1.0).min(sill + TALLEST_WINDOW_M)];
    let (middles, bay) = face.bays(BAY_M);
    let width = (0.36 * bay).min(0.5 * (heights[1] - heights[0]));
    for (i, &middle) in middles.iter().enumerate() {
        if width > 0.3 {
            mason.window(face, middle, church::stained(mason, width, heights));
        }
        if eaves > HIGHEST_NAVE_M {
            let belfry = church::stained(mason, 0.36 * bay, [eaves - 6.0, eaves - 1.5]);
            mason.window(face, middle, Window { filling: Filling::Louvres, ..belfry });
        }
        if i > 0 && !mason.is_far() && mason.has_room(face, middle - bay / 2.0, 0.35, 0.0) {
            mason.pilaster(face, middle - bay / 2.0, [foot, eaves - 0.2]);
        }
    }
    if face.length > 2.0 * BAY_M && mason.has_room(face, 0.0, 1.0, sill) {
        mason.light_wall(face, eaves);
    }
}
