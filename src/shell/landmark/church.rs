//! A church's tall windows, its roses and its portal.

use super::{Elevations, Face, Filling, Window, bay};
use crate::city::Building;
use crate::city::landmark::{Landmark, Manner, Part, Role};
use crate::geom::Point;

const TALLEST_WINDOW_M: f64 = 9.0;
/// A higher wall is a tower's.
const HIGHEST_NAVE_M: f64 = 22.0;
const NARROWEST_GLAZED_M: f64 = 2.0;

pub fn pierce(walls: &mut Elevations) {
    let design = walls.design;
    let has_aisles = design.parts_of(Role::Aisle).next().is_some();
    design.parts.iter().for_each(|it| part(walls, it, has_aisles));
    portal(walls);
}

pub fn pierce_on_a_map(walls: &mut Elevations, building: &Building, landmark: &Landmark) {
    landmark.design.parts.iter().filter(|it| it.role != Role::Turret).for_each(|it| part(walls, it, true));
    if !building.mapped.as_ref().is_some_and(|mapped| mapped.is_civic) {
        return;
    }
    for solid in building.solids() {
        for (a, b) in solid.outline.edges().filter(|(a, b)| a.distance(*b) >= NARROWEST_GLAZED_M) {
            let face = Face::new((landmark.to_design(a), landmark.to_design(b)));
            mapped_wall(walls, face, solid.heights.map(|height| height - building.base));
        }
    }
    if building.has_door() {
        portal(walls);
    }
}

fn portal(walls: &mut Elevations) {
    let (design, width) = (walls.design, walls.design.portal());
    walls.doors(design.entrance(), Point::new(width, 2.2 + 0.8 * width), design.head(), 3);
}

fn stained(walls: &Elevations, width: f64, heights: [f64; 2]) -> Window {
    Window { width, heights, head: walls.design.head(), filling: Filling::Stained }
}

fn part(walls: &mut Elevations, part: &Part, has_aisles: bool) {
    let eaves = walls.design.eaves(part);
    match part.role {
        Role::Tower => tower(walls, part),
        Role::Aisle => {
            let (faces, heights) = (Face::of(part), [1.5, eaves - 0.95]);
            side_wall(walls, faces[if part.area.centre().x > 0.0 { 1 } else { 3 }], heights);
            walls.window(faces[0], 0.0, stained(walls, 0.9, heights));
        }
        Role::Apse => {
            let heights = [0.3, 0.85].map(|share| share * eaves);
            walls.windows(part, bay::CHURCH_M, stained(walls, 0.34 * part.half_width(), heights));
        }
        Role::Drum => {
            let window = Window { filling: Filling::Hall, ..stained(walls, 0.8, [eaves - 2.9, eaves - 0.9]) };
            walls.windows(part, bay::CHURCH_M, window);
        }
        _ => vessel(walls, part, has_aisles),
    }
}

/// The nave or the transept.
fn vessel(walls: &mut Elevations, part: &Part, has_aisles: bool) {
    let (eaves, storey) = (walls.design.eaves(part), walls.design.storey);
    for (i, face) in Face::of(part).into_iter().enumerate() {
        let is_gable = (i % 2 == 0) == (part.role == Role::Hall);
        if is_gable {
            let radius = 0.2 * face.length;
            walls.rose(face, eaves - 0.75 - radius, radius);
            walls.rose(face, eaves + 0.3 * part.cap_height, 0.1 * part.cap_height);
            let heights = [if has_aisles { 0.55 * storey } else { 1.6 }, eaves - 1.7 - 2.0 * radius];
            if heights[1] - heights[0] > 2.0 {
                for middle in [-0.22, 0.0, 0.22] {
                    walls.window(face, middle * face.length, stained(walls, 0.12 * face.length, heights));
                }
            }
        } else if has_aisles {
            side_wall(walls, face, [1.75 * storey, eaves - 1.1]);
        } else {
            side_wall(walls, face, [0.32 * eaves, eaves - 1.2]);
        }
    }
}

fn side_wall(walls: &mut Elevations, face: Face, heights: [f64; 2]) {
    let share = if walls.design.manner == Manner::Gothic { 0.38 } else { 0.3 };
    let width = (share * face.bays(bay::CHURCH_M).1).min(0.55 * (heights[1] - heights[0]));
    walls.row(face, bay::CHURCH_M, stained(walls, width, heights));
}

fn tower(walls: &mut Elevations, part: &Part) {
    let (eaves, storey) = (walls.design.eaves(part), walls.design.storey);
    walls.belfry(part);
    let top = eaves - 2.45 * storey;
    let sill = (1.25 * storey).max(5.2).max(top - 4.5);
    if top - sill > 1.2 {
        for face in Face::of(part) {
            let width = (0.2 * face.length).min(0.5 * (top - sill));
            walls.window(face, 0.0, stained(walls, width, [sill, top]));
        }
    }
}

/// A tall window in each bay, and louvres at the top of a tower.
fn mapped_wall(walls: &mut Elevations, face: Face, [foot, eaves]: [f64; 2]) {
    let sill = foot.max(0.0) + (0.25 * eaves).clamp(1.5, 3.0);
    let heights = [sill, (eaves - 1.0).min(sill + TALLEST_WINDOW_M)];
    let widest = 0.36 * face.bays(bay::CHURCH_M).1;
    let width = widest.min(0.5 * (heights[1] - heights[0]));
    if width > 0.3 {
        walls.row(face, bay::CHURCH_M, stained(walls, width, heights));
    }
    if eaves > HIGHEST_NAVE_M {
        let belfry = Window { filling: Filling::Louvres, ..stained(walls, widest, [eaves - 6.0, eaves - 1.5]) };
        walls.row(face, bay::CHURCH_M, belfry);
    }
}
