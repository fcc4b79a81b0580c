//! A church or a town hall from a map: what rises from its roof, and the pilasters on a church's own walls.

use super::church;
use super::mason::Mason;
use super::palette::OAK;
use crate::city::Building;
use crate::city::landmark::Role;
use crate::construction::{Detail, Meshes};
use crate::shell::exterior::{Look, Solid};
use crate::shell::landmark::{Elevations, Face, bay};

/// `solids` are its own and its neighbours'.
pub fn build(building: &Building, look: &Look, solids: &[Solid], detail: Detail, meshes: &mut Meshes) {
    let Some((mapped, landmark)) = building.mapped.as_ref().and_then(|it| Some((it, it.landmark.as_ref()?))) else {
        return;
    };
    let mut mason = Mason::new(building, &landmark.design, Elevations::on_a_map(building, landmark, solids), detail);
    let palette = &mut mason.palette;
    (palette.wall, palette.infill, palette.is_timbered) = (look.upper.blank(), look.upper.blank(), false);
    (palette.trim, palette.roof, palette.leaf) = (look.trim, look.roof, OAK);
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
    mason.apertures();
    super::place(mason, building, landmark, meshes);
}

fn wall(mason: &mut Mason, face: Face, [foot, eaves]: [f64; 2]) {
    for middle in face.bay_lines(bay::CHURCH_M) {
        if !mason.is_far() && mason.walls.has_room(face, middle, 0.35, 0.0) {
            mason.pilaster(face, middle, [foot, eaves - 0.2]);
        }
    }
    let sill = foot.max(0.0) + (0.25 * eaves).clamp(1.5, 3.0);
    if face.length > 2.0 * bay::CHURCH_M && mason.walls.has_room(face, 0.0, 1.0, sill) {
        mason.light_wall(face, eaves);
    }
}
