//! The civic landmarks of the Modern manner: ribbon windows, walls of glass, a plain tower and a thin canopy.

use super::mason::{FOOT, Mason};
use super::palette::{GILT, IRON};
use super::{market_hall, school, station};
use crate::city::landmark::{Part, Role};
use crate::config::LandmarkKind;
use crate::geom::Point;
use crate::shell::landmark::{Face, bay, either_side, rectangle};
use glam::DVec3;

const CANOPY_M: [f64; 2] = [2.95, 3.15];

pub fn draw(mason: &mut Mason) {
    let design = mason.design;
    for part in &design.parts {
        if part.role == Role::Aisle {
            mason.cap(part);
            continue;
        }
        mason.body(part);
        match (part.role, design.kind) {
            (Role::Hall, _) => {}
            (Role::Tower, LandmarkKind::Church) => bell_tower(mason, part),
            (Role::Tower, _) => clock_tower(mason, part),
            (Role::Shed, _) => station::shed(mason, part),
            _ => spandrels(mason, part),
        }
    }
    canopy(mason);
    let main = &design.parts[0];
    mason.light_wall(Face::of(main)[0], mason.eaves(main) + 2.0);
    if mason.is_far() {
        return;
    }
    match design.kind {
        LandmarkKind::School => school::playground(mason, main),
        LandmarkKind::MarketHall => {
            let faces = Face::of(main);
            for (i, middle) in faces[0].bays(bay::MODERN_M + 0.5).0.into_iter().filter(|it| it.abs() > 1.0).enumerate()
            {
                market_hall::stall(mason, faces[0].moved(middle, 0.0), i);
            }
        }
        _ => {}
    }
}

/// A panel of colour under each window of the upper floors.
fn spandrels(mason: &mut Mason, part: &Part) {
    for face in Face::of(part) {
        let (middles, bay) = face.bays(bay::MODERN_M);
        for foot in (1..part.floors).map(|floor| f64::from(floor) * mason.design.storey) {
            for span in middles.iter().map(|&middle| either_side(middle, (bay - bay::MULLION_M) / 2.0)) {
                if mason.walls.is_exposed(face, span, foot + 0.5) {
                    mason.panel(face, &rectangle(span, [foot - 0.1, foot + 1.0]), 0.03, mason.palette.paint());
                }
            }
        }
    }
}

fn bell_tower(mason: &mut Mason, part: &Part) {
    let (eaves, top) = (mason.eaves(part), mason.eaves(part) + part.cap_height);
    let cross = Face { middle: part.area.centre(), along: Point::X, length: 0.0 };
    mason.extrude(cross, &rectangle([-0.12, 0.12], [eaves, top]), [-0.12, 0.12], GILT);
    mason.extrude(cross, &rectangle([-1.1, 1.1], [top - 1.45, top - 1.21]), [-0.11, 0.11], GILT);
    mason.light_tower(part);
}

fn clock_tower(mason: &mut Mason, part: &Part) {
    let (eaves, front) = (mason.eaves(part), Face::of(part)[0]);
    mason.clocks(part, eaves - 2.4);
    mason.light_tower(part);
    if mason.design.kind == LandmarkKind::TownHall && !mason.is_far() {
        let foot = front.at(Point::Y * (eaves - 9.0), 0.0);
        mason.flag(foot, foot + DVec3::new(0.0, -2.2, 3.0), 1.2);
    }
}

fn canopy(mason: &mut Mason) {
    let (face, depth) = (mason.design.entrance(), mason.porch_depth());
    let half = face.length / 2.0;
    mason.pier(face, [-half, half], [0.0, depth], CANOPY_M, mason.palette.trim);
    if mason.is_far() {
        return;
    }
    let (middles, bay) = face.bays(7.0);
    for right in middles.iter().map(|middle| middle - bay / 2.0).chain([half]) {
        let foot = face.spot(right.clamp(0.3 - half, half - 0.3), depth - 0.3);
        mason.rod(foot.extend(FOOT), foot.extend(CANOPY_M[0]), 0.08, IRON);
        mason.stop([foot; 2], 0.08, CANOPY_M[0]);
    }
    for middle in middles {
        mason.lamplight(face.at(Point::new(middle, CANOPY_M[0] - 0.2), depth / 2.0), 9.0);
    }
}
