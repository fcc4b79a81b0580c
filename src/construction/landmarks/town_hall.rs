//! A town hall: an arched ground floor under tall windows, a clock, flags, and a portico or a balcony.

use super::mason::Mason;
use crate::city::landmark::{Part, Role};
use crate::geom::{Point, ring};
use crate::shell::landmark::{Face, bay, either_side};

pub fn draw(mason: &mut Mason) {
    let (design, hall) = (mason.design, &mason.design.parts[0]);
    for part in &design.parts {
        mason.body(part);
        mason.quoins(part);
        if part.role == Role::Tower {
            tower(mason, part);
        } else {
            storeys(mason, part);
        }
    }
    let (eaves, faces) = (mason.eaves(hall), Face::of(hall));
    for side in [-1.0, 1.0] {
        let centre = hall.area.centre() + Point::X * side * (faces[0].length / 2.0 - hall.half_width() + 1.0);
        mason.chimney(centre + Point::Y * 1.2, [eaves, eaves + hall.cap_height + 1.2]);
    }
    mason.door_lamps(3.5);
    mason.light_wall(faces[0], eaves);
    if mason.is_gothic() {
        balcony(mason);
        dormers(mason, hall);
    } else {
        portico(mason, hall);
    }
}

fn storeys(mason: &mut Mason, part: &Part) {
    let storey = mason.design.storey;
    mason.timber_frame(part, bay::TOWN_HALL_M);
    if mason.is_far() {
        return;
    }
    mason.band(part, [storey - 0.15, storey + 0.15], 0.16);
    // The windows of the council's floor have hoods.
    for face in Face::of(part) {
        for middle in face.bays(bay::TOWN_HALL_M).0 {
            let foot = 2.0 * storey - 0.96;
            if !mason.palette.is_timbered && mason.walls.is_exposed(face, either_side(middle, 0.85), storey + 0.8) {
                let hood =
                    [Point::new(middle - 1.0, foot), Point::new(middle + 1.0, foot), Point::new(middle, foot + 0.35)];
                mason.relief(face, &hood, [0.0, 0.3], mason.palette.trim);
            }
        }
    }
}

fn tower(mason: &mut Mason, part: &Part) {
    let (eaves, storey) = (mason.eaves(part), mason.design.storey);
    mason.light_tower(part);
    if !mason.is_gothic() {
        return mason.clocks(part, eaves - 0.55 * storey);
    }
    mason.clocks(part, eaves - 1.5 * storey);
    for stage in [eaves - storey, eaves - 2.0 * storey] {
        mason.band(part, [stage - 0.15, stage + 0.1], 0.2);
    }
}

/// Columns as high as the walls, under a pediment.
fn portico(mason: &mut Mason, hall: &Part) {
    const BEAM_M: f64 = 1.1;
    let (depth, eaves) = (mason.porch_depth() - 0.15, mason.eaves(hall));
    let front = Face { length: mason.design.porch.x - 0.3, ..mason.design.entrance().moved(0.0, depth) };
    let (count, radius) = (if front.length > 13.0 { 6 } else { 4 }, 0.042 * eaves);
    let reach = front.length / 2.0 - 1.4 * radius;
    for i in 0..count {
        let right = reach * (2.0 * f64::from(i) / f64::from(count - 1) - 1.0);
        mason.column(front.spot(right, -1.4 * radius), radius, eaves - BEAM_M, mason.palette.trim);
    }
    mason.pier(
        front,
        either_side(0.0, front.length / 2.0),
        [-depth, 0.0],
        [eaves - BEAM_M, eaves - 0.25],
        mason.palette.trim,
    );
    mason.pier(
        front,
        either_side(0.0, front.length / 2.0 + 0.3),
        [-depth, 0.3],
        [eaves - 0.25, eaves + 0.01],
        mason.palette.trim,
    );
    let rise = (0.22 * front.length + 0.4).min(hall.cap_height);
    mason.gable(front, depth + hall.half_width() - 1.0, [eaves, eaves + rise]);
    let rim = ring::circle(Point::Y * (eaves + 0.36 * rise), 0.17 * rise, 16);
    mason.rose(front, &rim);
    mason.frame(front, &rim, 0.18, 0.2);
    let ridge = front.at(Point::Y * (eaves + rise - 0.3), -0.5);
    mason.flag(ridge, ridge + glam::DVec3::Z * 4.5, 1.3);
}

/// On an open porch before the tower, with a flag to each side.
fn balcony(mason: &mut Mason) {
    const THICK_M: f64 = 0.55;
    let (entrance, top) = (mason.design.entrance(), mason.design.storey + 0.2);
    let (depth, half) = (mason.porch_depth() - 0.1, entrance.length / 2.0 - 0.4);
    let corners =
        [entrance.spot(-half, 0.0), entrance.spot(-half, depth), entrance.spot(half, depth), entrance.spot(half, 0.0)];
    let front = Face::new((corners[1], corners[2]));
    mason.arcade(front, front.length, top - 0.2, THICK_M);
    mason.pier(
        entrance,
        either_side(0.0, half + 0.15),
        [0.0, depth + 0.15],
        [top - 0.2, top + 0.05],
        mason.palette.trim,
    );
    if mason.is_far() {
        return;
    }
    corners.windows(2).for_each(|pair| mason.balustrade(Face::new((pair[0], pair[1])), top));
    for side in [-1.0, 1.0] {
        let foot = front.at(Point::new(side * (half - 0.2), top), -0.15);
        mason.flag(foot, foot + glam::DVec3::new(0.3 * side, -0.5, 3.8), 1.1);
    }
}

fn dormers(mason: &mut Mason, hall: &Part) {
    let (eaves, faces) = (mason.eaves(hall), Face::of(hall));
    for face in [faces[0], faces[2]] {
        for middle in face.bays(bay::TOWN_HALL_M).0 {
            let is_on_the_slope = middle.abs() < face.length / 2.0 - 4.0;
            if is_on_the_slope && !mason.is_far() && mason.walls.is_exposed(face, either_side(middle, 1.3), eaves) {
                mason.dormer(face.moved(middle, -0.5), eaves + 0.4, 3.2);
            }
        }
    }
}
