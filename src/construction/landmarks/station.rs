//! A station: three doors under a great arched window, a glass canopy, a clock tower and a train shed.

use super::mason::Mason;
use super::palette::{LEAD, ROOF_GLASS};
use crate::city::landmark::{Part, Role};
use crate::geom::Point;
use crate::shell::landmark::{Face, bay, either_side, rectangle};

const CANOPY_M: f64 = 4.3;

pub fn draw(mason: &mut Mason) {
    let design = mason.design;
    for part in &design.parts {
        mason.body(part);
        match part.role {
            Role::Hall => booking_hall(mason, part),
            Role::Shed => shed(mason, part),
            Role::Tower => {
                offices(mason, part, part.floors - 1);
                mason.clocks(part, mason.eaves(part) - 0.55 * design.storey);
                mason.light_tower(part);
            }
            _ => {
                mason.timber_frame(part, bay::STATION_M);
                offices(mason, part, part.floors);
            }
        }
    }
    canopy(mason);
    mason.light_wall(Face::of(&design.parts[1])[0], 2.0 * design.storey);
}

fn offices(mason: &mut Mason, part: &Part, floors: u32) {
    let storey = mason.design.storey;
    mason.quoins(part);
    for floor in (0..floors).map(f64::from) {
        if floor + 1.0 < f64::from(part.floors) && !mason.is_far() {
            mason.band(part, either_side((floor + 1.0) * storey - 0.15, 0.13), 0.14);
        }
    }
}

fn booking_hall(mason: &mut Mason, part: &Part) {
    let (front, eaves) = (Face::of(part)[0], mason.eaves(part));
    let bay = front.third();
    for middle in [-1.5, -0.5, 0.5, 1.5] {
        mason.pilaster(front, middle * bay, [0.0, eaves - 0.6]);
    }
    // It stands before glass, and so has a face on each side.
    let (dial, height, radius) = (front.moved(0.0, 0.3), eaves + 0.42 * part.cap_height, 0.22 * part.cap_height);
    [dial, dial.opposite(0.0)].into_iter().for_each(|face| mason.clock(face, height, radius));
    for side in either_side(0.0, front.length / 2.0 - 0.3) {
        mason.pinnacle(front.spot(side, -0.3), 0.5, [eaves, eaves + 3.2]);
    }
}

pub fn shed(mason: &mut Mason, part: &Part) {
    let (back, eaves) = (Face::of(part)[2], mason.eaves(part));
    if !mason.is_far() {
        back.bay_lines(bay::SHED_M).into_iter().for_each(|middle| mason.pilaster(back, middle, [0.8, eaves - 0.6]));
    }
}

/// Glass on iron columns, with a fretted valance.
fn canopy(mason: &mut Mason) {
    let (face, depth, iron) = (mason.design.entrance(), mason.porch_depth(), mason.palette.paint());
    let half = face.length / 2.0;
    let end = Face { middle: face.middle, along: face.outward(), length: 0.0 };
    let slope = |thickness: f64| {
        let (wall, edge) = (Point::new(0.0, CANOPY_M + 0.7), Point::new(depth + 0.3, CANOPY_M));
        [
            wall - Point::Y * thickness,
            edge - Point::Y * thickness,
            edge + Point::Y * thickness,
            wall + Point::Y * thickness,
        ]
    };
    mason.extrude(end, &slope(0.03), [-half, half], ROOF_GLASS);
    mason.pier(face, [-half, half], [depth + 0.3, depth + 0.42], [CANOPY_M - 0.2, CANOPY_M + 0.12], LEAD);
    for share in [-0.96, -0.32, 0.32, 0.96] {
        mason.column(face.spot(share * half, depth - 0.3), 0.12, CANOPY_M + 0.1, iron);
    }
    if mason.is_far() {
        return;
    }
    for middle in face.bays(1.2).0.into_iter().chain([-half, half]) {
        mason.extrude(end, &slope(0.08), either_side(middle, 0.04), iron);
    }
    for middle in face.bays(0.3).0 {
        let mut board = rectangle(either_side(middle, 0.14), [CANOPY_M - 0.5, CANOPY_M - 0.2]);
        board.insert(1, Point::new(middle, CANOPY_M - 0.66));
        mason.panel(face, &board, depth + 0.38, iron);
        board.reverse();
        mason.panel(face, &board, depth + 0.36, iron);
    }
    mason.lamplight(face.at(Point::Y * (CANOPY_M - 0.5), depth / 2.0), 14.0);
}
