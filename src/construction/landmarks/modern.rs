//! The civic landmarks of the Modern manner: ribbon windows, walls of glass, a plain tower and a thin canopy.

use super::mason::{FOOT, Face, Mason, either_side, rectangle};
use super::openings::{Filling, Head, Window};
use super::palette::{GILT, IRON};
use super::{market_hall, school, station};
use crate::city::landmark::{Part, Role};
use crate::config::LandmarkKind;
use crate::geom::Point;
use glam::DVec3;

const BAY_M: f64 = 3.2;
const MULLION_M: f64 = 0.5;
const DOOR_M: Point = Point::new(2.2, 2.7);
const CANOPY_M: [f64; 2] = [2.95, 3.15];
/// Glass that would meet the door starts at this height.
const OVER_THE_CANOPY_M: f64 = 3.6;

pub fn draw(mason: &mut Mason) {
    let design = mason.design;
    for part in &design.parts {
        if part.role == Role::Aisle {
            mason.cap(part);
            continue;
        }
        mason.body(part);
        match (part.role, design.kind) {
            (Role::Hall, LandmarkKind::Church) => nave(mason, part),
            (Role::Hall, _) => glass_walls(mason, part),
            (Role::Tower, LandmarkKind::Church) => bell_tower(mason, part),
            (Role::Tower, _) => clock_tower(mason, part),
            (Role::Shed, _) => station::shed(mason, part),
            _ => ribbon_windows(mason, part),
        }
    }
    mason.doorway(mason.entrance(), DOOR_M, Head::Flat, 1, mason.palette.paint());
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
            for (i, middle) in faces[0].bays(BAY_M + 0.5).0.into_iter().filter(|it| it.abs() > 1.0).enumerate() {
                market_hall::stall(mason, faces[0].moved(middle, 0.5), i);
            }
        }
        _ => {}
    }
}

/// Each storey's are over a panel of colour.
fn ribbon_windows(mason: &mut Mason, part: &Part) {
    let storey = mason.design.storey;
    for face in Face::of(part) {
        let (middles, bay) = face.bays(BAY_M);
        let width = bay - MULLION_M;
        for floor in (0..part.floors).map(f64::from) {
            let (foot, heights) = (floor * storey, [floor * storey + 1.3, (floor + 1.0) * storey - 0.55]);
            for &middle in &middles {
                mason.window(face, middle, Window { width, heights, head: Head::Flat, filling: Filling::Panes });
                if floor > 0.0 && mason.is_exposed(face, either_side(middle, width / 2.0), foot + 0.5) {
                    let spandrel = rectangle(either_side(middle, width / 2.0), [foot - 0.1, foot + 1.0]);
                    mason.panel(face, &spandrel, 0.03, mason.palette.paint());
                }
            }
        }
    }
}

fn glass_walls(mason: &mut Mason, part: &Part) {
    let top = mason.eaves(part) - 0.5;
    for face in Face::of(part) {
        let (middles, bay) = face.bays(BAY_M);
        let half = (bay - MULLION_M) / 2.0;
        for middle in middles {
            let sill = if mason.has_room(face, middle, half, 0.0) { 1.0 } else { OVER_THE_CANOPY_M };
            if top - sill > 0.5 && mason.is_exposed(face, either_side(middle, half), sill) {
                mason.glaze(face, &rectangle(either_side(middle, half), [sill, top]), Filling::Hall);
            }
        }
    }
}

/// Stained glass fills both gables.
fn nave(mason: &mut Mason, part: &Part) {
    const BORDER: f64 = 0.8;
    let (eaves, faces) = (mason.eaves(part), Face::of(part));
    let (half, sill) = (BORDER * part.area.size().x / 2.0, eaves + 0.5);
    let glass = [Point::new(-half, sill), Point::new(half, sill), Point::Y * (sill + BORDER * part.cap_height)];
    for gable in [faces[0], faces[2]] {
        mason.glaze(gable, &glass, Filling::Stained);
    }
    mason.windows(part, BAY_M, Window { width: 0.6, heights: [1.0, 2.1], head: Head::Flat, filling: Filling::Hall });
}

fn bell_tower(mason: &mut Mason, part: &Part) {
    let (eaves, top) = (mason.eaves(part), mason.eaves(part) + part.cap_height);
    let heights = [eaves - 1.8 * mason.design.storey, eaves - 0.7];
    mason.windows(part, BAY_M, Window { width: 1.9, heights, head: Head::Flat, filling: Filling::Louvres });
    let cross = Face { middle: part.area.centre(), along: Point::X, length: 0.0 };
    mason.extrude(cross, &rectangle([-0.12, 0.12], [eaves, top]), [-0.12, 0.12], GILT);
    mason.extrude(cross, &rectangle([-1.1, 1.1], [top - 1.45, top - 1.21]), [-0.11, 0.11], GILT);
    mason.light_tower(part);
}

/// A slit of glass climbs its front.
fn clock_tower(mason: &mut Mason, part: &Part) {
    let (eaves, front) = (mason.eaves(part), Face::of(part)[0]);
    mason.clocks(part, eaves - 2.4);
    mason.glaze(front, &rectangle([-0.4, 0.4], [2.0, eaves - 5.5]), Filling::Hall);
    mason.light_tower(part);
    if mason.design.kind == LandmarkKind::TownHall && !mason.is_far() {
        let foot = front.at(Point::Y * (eaves - 9.0), 0.0);
        mason.flag(foot, foot + DVec3::new(0.0, -2.2, 3.0), 1.2);
    }
}

fn canopy(mason: &mut Mason) {
    let (face, depth) = (mason.entrance(), mason.design.porch.y);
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
