//! A church: tall windows between buttresses or pilasters, a rose in each gable, and a belfry.

use super::mason::Mason;
use crate::city::landmark::{Part, Role};
use crate::geom::Point;
use crate::shell::landmark::{Face, bay, either_side};

pub fn draw(mason: &mut Mason) {
    let design = mason.design;
    let has_aisles = design.parts_of(Role::Aisle).next().is_some();
    design.parts.iter().for_each(|it| part(mason, it, has_aisles));
    portal(mason);
}

pub fn part(mason: &mut Mason, part: &Part, has_aisles: bool) {
    mason.body(part);
    match part.role {
        Role::Tower => tower(mason, part),
        Role::Aisle => aisle(mason, part),
        Role::Apse => {}
        Role::Drum => mason.light_tower(part),
        _ => vessel(mason, part, has_aisles),
    }
}

pub fn portal(mason: &mut Mason) {
    let design = mason.design;
    mason.door_lamps(design.portal() + 2.1);
    mason.light_wall(mason.design.entrance(), 3.0 * design.storey);
}

/// The nave or the transept.
fn vessel(mason: &mut Mason, part: &Part, has_aisles: bool) {
    let eaves = mason.eaves(part);
    for (i, face) in Face::of(part).into_iter().enumerate() {
        let is_gable = (i % 2 == 0) == (part.role == Role::Hall);
        if is_gable {
            for side in [-1.0, 1.0] {
                support(mason, face, side * (face.length / 2.0 - 0.4), eaves);
            }
        } else {
            side_wall(mason, face, eaves);
            if !has_aisles {
                mason.light_wall(face, eaves);
            }
        }
    }
}

fn side_wall(mason: &mut Mason, face: Face, eaves: f64) {
    face.bay_lines(bay::CHURCH_M).into_iter().for_each(|middle| support(mason, face, middle, eaves));
}

/// A buttress or a pilaster. Over an aisle it is a plain strip.
fn support(mason: &mut Mason, face: Face, middle: f64, eaves: f64) {
    if mason.is_far() {
        return;
    }
    if mason.is_gothic() && mason.walls.has_room(face, middle, 0.35, 0.0) {
        mason.buttress(face, middle, eaves - 1.2);
    } else if mason.walls.has_room(face, middle, 0.35, 0.0)
        || mason.walls.is_exposed(face, either_side(middle, 0.35), 0.7 * eaves)
            && face.spot(middle, 0.0).distance(mason.design.door) > 2.0
    {
        mason.pilaster(face, middle, [0.8, eaves - 0.6]);
    }
}

/// Its roof leans on the nave.
fn aisle(mason: &mut Mason, part: &Part) {
    let (eaves, faces) = (mason.eaves(part), Face::of(part));
    let side = part.area.centre().x.signum();
    let (outer, half) = (faces[if side > 0.0 { 1 } else { 3 }], faces[0].length / 2.0);
    let (foot, head) = (Point::new(side * half, eaves), Point::new(-side * half, eaves + part.cap_height - 0.2));
    let (drip, up) = (foot.lerp(head, -0.12), Point::Y * 0.2);
    let (mut end, mut slope) = ([head.with_y(eaves), foot, head], [head, drip, drip + up, head + up]);
    if side < 0.0 {
        end.reverse();
        slope.reverse();
    }
    mason.extrude(faces[0], &end, [-outer.length, 0.0], mason.palette.wall);
    mason.extrude(faces[0], &slope, [-outer.length, 0.2], mason.palette.roof);
    side_wall(mason, outer, eaves + 0.6 * f64::from(mason.is_gothic()));
    mason.light_wall(outer, 2.0 * eaves);
}

fn tower(mason: &mut Mason, part: &Part) {
    let (eaves, storey) = (mason.eaves(part), mason.design.storey);
    mason.clocks(part, eaves - 1.5 * storey);
    mason.light_tower(part);
    if mason.is_far() {
        return;
    }
    for stage in [eaves - storey, eaves - 2.0 * storey] {
        mason.band(part, [stage - 0.15, stage + 0.1], 0.18);
    }
    if !mason.is_gothic() {
        return mason.quoins(part);
    }
    for face in Face::of(part) {
        for middle in either_side(0.0, face.length / 2.0 - 0.35) {
            if mason.walls.is_exposed(face, either_side(middle, 0.3), 0.0) {
                mason.buttress(face, middle, eaves - 2.0 * storey - 0.5);
            }
        }
    }
}
