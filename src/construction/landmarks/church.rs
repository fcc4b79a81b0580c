//! A church: tall windows between buttresses or pilasters, a rose in each gable, and a belfry.

use super::mason::{Face, Mason, either_side};
use super::openings::{Filling, Window};
use super::palette::OAK;
use crate::city::landmark::{Part, Role};
use crate::geom::Point;

pub const BAY_M: f64 = 4.4;

pub fn draw(mason: &mut Mason) {
    let design = mason.design;
    let has_aisles = mason.parts(Role::Aisle).next().is_some();
    design.parts.iter().for_each(|it| part(mason, it, has_aisles));
    portal(mason);
}

pub fn part(mason: &mut Mason, part: &Part, has_aisles: bool) {
    mason.body(part);
    match part.role {
        Role::Tower => tower(mason, part),
        Role::Aisle => aisle(mason, part),
        Role::Apse => {
            let heights = [0.3, 0.85].map(|share| share * mason.eaves(part));
            mason.windows(part, BAY_M, stained(mason, 0.34 * part.half_width(), heights));
        }
        Role::Drum => {
            let heights = [mason.eaves(part) - 2.9, mason.eaves(part) - 0.9];
            mason.windows(part, BAY_M, Window { filling: Filling::Hall, ..stained(mason, 0.8, heights) });
            mason.light_tower(part);
        }
        _ => vessel(mason, part, has_aisles),
    }
}

pub fn portal(mason: &mut Mason) {
    let design = mason.design;
    let width = (0.5 * design.porch.x + 0.2 * (design.storey - 4.0)).min(2.3);
    mason.doorway(mason.entrance(), Point::new(width, 2.2 + 0.8 * width), mason.head(), 3, OAK);
    mason.door_lamps(width + 2.1);
    mason.light_wall(mason.entrance(), 3.0 * design.storey);
}

pub fn stained(mason: &Mason, width: f64, heights: [f64; 2]) -> Window {
    Window { width, heights, head: mason.head(), filling: Filling::Stained }
}

/// The nave or the transept.
fn vessel(mason: &mut Mason, part: &Part, has_aisles: bool) {
    let (eaves, storey) = (mason.eaves(part), mason.design.storey);
    for (i, face) in Face::of(part).into_iter().enumerate() {
        let is_gable = (i % 2 == 0) == (part.role == Role::Hall);
        if is_gable {
            let radius = 0.2 * face.length;
            mason.rose(face, eaves - 0.75 - radius, radius);
            mason.rose(face, eaves + 0.3 * part.cap_height, 0.1 * part.cap_height);
            let heights = [if has_aisles { 0.55 * storey } else { 1.6 }, eaves - 1.7 - 2.0 * radius];
            for middle in [-0.22, 0.0, 0.22].into_iter().filter(|_| heights[1] - heights[0] > 2.0) {
                mason.window(face, middle * face.length, stained(mason, 0.12 * face.length, heights));
            }
            for side in [-1.0, 1.0] {
                support(mason, face, side * (face.length / 2.0 - 0.4), eaves);
            }
        } else if has_aisles {
            side_wall(mason, face, [1.75 * storey, eaves - 1.1], eaves);
        } else {
            side_wall(mason, face, [0.32 * eaves, eaves - 1.2], eaves);
            mason.light_wall(face, eaves);
        }
    }
}

fn side_wall(mason: &mut Mason, face: Face, heights: [f64; 2], eaves: f64) {
    let (middles, bay) = face.bays(BAY_M);
    let width = (if mason.is_gothic() { 0.38 } else { 0.3 } * bay).min(0.55 * (heights[1] - heights[0]));
    for (i, &middle) in middles.iter().enumerate() {
        mason.window(face, middle, stained(mason, width, heights));
        if i > 0 {
            support(mason, face, middle - bay / 2.0, eaves);
        }
    }
}

/// A buttress or a pilaster. Over an aisle it is a plain strip.
fn support(mason: &mut Mason, face: Face, middle: f64, eaves: f64) {
    if mason.is_far() {
        return;
    }
    if mason.is_gothic() && mason.has_room(face, middle, 0.35, 0.0) {
        mason.buttress(face, middle, eaves - 1.2);
    } else if mason.has_room(face, middle, 0.35, 0.0)
        || mason.is_exposed(face, either_side(middle, 0.35), 0.7 * eaves)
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
    side_wall(mason, outer, [1.5, eaves - 0.95], eaves + 0.6 * f64::from(mason.is_gothic()));
    mason.window(faces[0], 0.0, stained(mason, 0.9, [1.5, eaves - 0.95]));
    mason.light_wall(outer, 2.0 * eaves);
}

fn tower(mason: &mut Mason, part: &Part) {
    let (eaves, storey) = (mason.eaves(part), mason.design.storey);
    mason.belfry(part);
    mason.clocks(part, eaves - 1.5 * storey);
    mason.light_tower(part);
    let heights = [(1.25 * storey).max(5.2), eaves - 2.45 * storey];
    let heights = [heights[0].max(heights[1] - 4.5), heights[1]];
    if heights[1] - heights[0] > 1.2 {
        for face in Face::of(part) {
            let width = (0.2 * face.length).min(0.5 * (heights[1] - heights[0]));
            mason.window(face, 0.0, stained(mason, width, heights));
        }
    }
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
            if mason.is_exposed(face, either_side(middle, 0.3), 0.0) {
                mason.buttress(face, middle, eaves - 2.0 * storey - 0.5);
            }
        }
    }
}
