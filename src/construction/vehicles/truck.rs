//! A box truck, with its cab over the engine.

use super::finishes::*;
use super::hull::{Hull, Ring, Rounding};
use super::shell::{Shell, View, points, rectangle};
use super::solids::{block, panel, polygon, tube};
use super::wheels::{Rim, Wheels};
use super::{Half, Level, Seat, interior};
use crate::geom::Point;
use glam::DVec3;

pub const WHEELS: Wheels = Wheels { axles: [-1.7, 2.62], radius: 0.44, width: 0.28, rim: Rim::Pressed };
/// The x of the cab's back, its half width, and the heights of its skirt and roof.
const CAB_BACK_M: f64 = 1.95;
const CAB_SIDE_M: f64 = 1.11;
const CAB_M: [f64; 2] = [0.42, 2.6];
const BOX_FRONT_M: f64 = 1.85;
const BOX_FLOOR_M: f64 = 1.05;
const SCREEN_FOOT_M: f64 = 1.62;

pub fn seat() -> Seat {
    Seat::at(DVec3::new(2.75, 0.56, 1.34))
}

pub fn build(size: DVec3, half: &mut Half) {
    cab(size.x / 2.0 - 0.008, half);
    cargo_box(size, half);
    WHEELS.build(CAB_SIDE_M + if half.is_fine() { 0.0 } else { 0.012 }, half);
    chassis(-size.x / 2.0, half);
}

fn cab(nose: f64, half: &mut Half) {
    let ring = |rise: f64, setback: f64, inset: f64, kept_to: Level| Ring {
        rise,
        ends: [CAB_BACK_M, nose - setback],
        half_width: CAB_SIDE_M - inset,
        kept_to,
    };
    let hull = Hull {
        rings: vec![
            ring(0.0, 0.0, 0.0, Level::Far),
            ring(0.5, 0.02, 0.0, Level::Medium),
            ring(0.92, 0.2, 0.06, Level::Far),
            ring(0.98, 0.27, 0.11, Level::Fine),
            ring(1.0, 0.42, 0.22, Level::Medium),
        ],
        roundings: [Rounding::new(0.0, 0.06, 0.06), Rounding::new(0.07, 0.18, 0.18)],
        floor: &|_| CAB_M[0],
        top: &|_| CAB_M[1],
        panels: [1; 4],
    };
    let mut shell = hull.shell(half.level, PAINT);
    WHEELS.open_arch(WHEELS.axles[1], CAB_SIDE_M + 0.012, PLASTIC, &mut shell, half);
    let screen = half.rounded(&rectangle([-0.3, 0.96], [SCREEN_FOOT_M, 2.36]), 0.06);
    let window = half.rounded(&points(&[(2.42, 1.68), (3.45, 1.56), (3.32, 2.32), (2.42, 2.32)]), 0.05);
    half.glaze(&mut shell, View::Front, &screen);
    half.glaze(&mut shell, View::Side, &window);
    if half.is_fine() {
        furnish(&shell, half);
        shell.cover(View::Front, &rectangle([-0.1, 0.99], [SCREEN_FOOT_M - 0.12, 2.39]), 1, GLOSS_BLACK);
        shell.cover(View::Side, &points(&[(2.39, 1.65), (3.49, 1.52), (3.35, 2.35), (2.39, 2.35)]), 1, GLOSS_BLACK);
        shell.seam(
            View::Side,
            &[(3.5, 1.5), (3.5, 0.82), (3.2, 0.82), (3.0, 1.05), (2.33, 1.05), (2.33, 2.4), (3.3, 2.4)],
        );
        shell.cover(View::Side, &rectangle([2.42, 2.62], [1.36, 1.42]), 1, PLASTIC);
        shell.cover(View::Side, &rectangle([3.2, 3.5], [0.52, 0.7]), 1, VENT);
    }
    face(&mut shell, half);
    half.hung_mirror(DVec3::new(3.35, CAB_SIDE_M - 0.06, 2.34), DVec3::new(3.42, CAB_SIDE_M + 0.22, 1.98));
    shell.build(&mut half.body);
    if half.level < Level::Far {
        wind_deflector(half);
    }
}

fn face(shell: &mut Shell, half: &mut Half) {
    shell.cover(View::Front, &half.rounded(&rectangle([0.66, 0.98], [0.62, 0.78]), 0.03), 3, HEADLAMP);
    if half.level == Level::Far {
        return;
    }
    let grille = half.rounded(&points(&[(-0.2, 0.92), (0.62, 0.92), (0.76, 1.4), (-0.2, 1.4)]), 0.05);
    shell.cover(View::Front, &grille, 1, VENT);
    shell.cover(View::Front, &rectangle([-0.1, 1.2], [0.0, 0.85]), 1, PLASTIC);
    if half.level <= Level::Medium {
        shell.cover(View::Front, &rectangle([0.99, 1.07], [0.63, 0.77]), 2, INDICATOR);
        half.plate(shell.surface(View::Front, (0.005, 0.5)).x, 0.56);
    }
    if half.is_fine() {
        for z in [1.0, 1.13, 1.26] {
            shell.cover(View::Front, &rectangle([-0.1, 0.58 + 0.29 * (z - 0.92)], [z, z + 0.04]), 2, STEEL);
        }
        let pivot = shell.surface(View::Front, (0.7, SCREEN_FOOT_M - 0.05)) + DVec3::X * 0.015;
        tube(&[pivot, pivot.with_y(0.1) + DVec3::new(0.03, 0.0, 0.12)], 0.01, PLASTIC, &mut half.body);
    }
}

fn wind_deflector(half: &mut Half) {
    let [foot, crest, heel] =
        [(3.25, 0.75, CAB_M[1]), (2.05, 1.0, 3.25), (2.05, 0.9, CAB_M[1] - 0.03)].map(DVec3::from);
    let slope = [(foot, DVec3::new(0.7, 0.0, 0.7)), (crest, DVec3::new(0.3, 0.0, 0.95))];
    let middle = slope.map(|(at, normal)| (at.with_y(0.0), normal));
    polygon(&[slope[0], slope[1], middle[1], middle[0]], PAINT, &mut half.body);
    polygon(&[foot, crest, heel].map(|at| (at, DVec3::new(0.15, 0.99, 0.0))), PAINT, &mut half.body);
    polygon(&[heel, crest, crest.with_y(0.0), heel.with_y(0.0)].map(|at| (at, DVec3::NEG_X)), PLASTIC, &mut half.body);
}

fn furnish(shell: &Shell, half: &mut Half) {
    let (mesh, driver, side) = (&mut half.body, seat(), CAB_SIDE_M - 0.02);
    let floor = driver.hips.z - 0.25;
    shell.line(DOOR_TRIM, |at| at.z > floor, mesh);
    panel([CAB_BACK_M + 0.02, 0.0, floor], [3.55, side, floor], DVec3::Z, CARPET, mesh);
    interior::front_seat(driver.hips, mesh);
    interior::dashboard(&driver, DVec3::new(3.66, 0.0, SCREEN_FOOT_M + 0.06), side - 0.1, mesh);
    if !half.is_kerbside {
        interior::controls(&driver, mesh);
    }
}

fn cargo_box(size: DVec3, half: &mut Half) {
    const FRAME_M: f64 = 0.07;
    let (tail, side, top) = (0.03 - size.x / 2.0, size.y / 2.0 - 0.008, size.z - 0.004);
    let mesh = &mut half.body;
    block([tail, 0.0, BOX_FLOOR_M], [BOX_FRONT_M, side, top], WHITE_PANEL, mesh);
    if half.level == Level::Far {
        return;
    }
    // Two stripes in the cab's colour sweep up towards the tail.
    for [low, high] in [[1.3, 1.62], [1.68, 1.76]] {
        let on_side = |x: f64, z: f64| (DVec3::new(x, side + 0.003, z), DVec3::Y);
        let (bend, lift) = (-1.6, 1.2);
        polygon(
            &[on_side(BOX_FRONT_M, low), on_side(BOX_FRONT_M, high), on_side(bend, high), on_side(bend, low)],
            PAINT,
            mesh,
        );
        polygon(
            &[on_side(bend, low), on_side(bend, high), on_side(tail, high + lift), on_side(tail, low + lift)],
            PAINT,
            mesh,
        );
    }
    if half.level == Level::Coarse {
        return;
    }
    let (outside, back) = (size.y / 2.0, tail - 0.005);
    for z in [BOX_FLOOR_M, top - FRAME_M] {
        panel([tail, outside, z], [BOX_FRONT_M, outside, z + FRAME_M], DVec3::Y, ALLOY, mesh);
        panel([back, 0.0, z], [back, side, z + FRAME_M], DVec3::NEG_X, ALLOY, mesh);
    }
    for x in [tail - 0.006, BOX_FRONT_M - FRAME_M + 0.006] {
        block([x, side - FRAME_M, BOX_FLOOR_M], [x + FRAME_M, outside - 0.001, size.z], ALLOY, mesh);
    }
    panel([tail - 0.003, 0.0, BOX_FLOOR_M], [tail - 0.003, 0.012, top], DVec3::NEG_X, PLASTIC, mesh);
    if half.level == Level::Fine {
        let bar = DVec3::new(tail - 0.015, 0.3, BOX_FLOOR_M);
        tube(&[bar, bar.with_z(top)], 0.015, STEEL, mesh);
        tube(&[bar.with_z(1.45), bar.with_z(1.45).with_y(0.65)], 0.014, STEEL, mesh);
        for z in [1.4, 2.2, 3.0] {
            panel([back, side - 0.3, z], [back, side - FRAME_M, z + 0.06], DVec3::NEG_X, STEEL, mesh);
        }
    }
}

fn chassis(tail: f64, half: &mut Half) {
    let (mesh, lamps) = (&mut half.body, tail + 0.06);
    let mut lamp = |[inner, outer]: [f64; 2], finish| {
        panel([lamps - 0.003, inner, 0.8], [lamps - 0.003, outer, 0.94], DVec3::NEG_X, finish, mesh);
    };
    lamp([0.68, 0.96], TAIL_LAMP);
    if half.level <= Level::Medium {
        lamp([0.97, 1.1], INDICATOR);
        lamp([0.57, 0.67], REVERSING_LAMP);
    }
    if half.level == Level::Far {
        panel([WHEELS.axles[0], 0.0, 0.1], [WHEELS.axles[0], CAB_SIDE_M, BOX_FLOOR_M], DVec3::NEG_X, UNDERSIDE, mesh);
        return panel([lamps, 0.5, 0.5], [CAB_BACK_M, 0.5, BOX_FLOOR_M], DVec3::Y, UNDERSIDE, mesh);
    }
    block([lamps + 0.05, 0.0, 0.55], [3.4, 0.48, BOX_FLOOR_M], UNDERSIDE, mesh);
    if half.level == Level::Coarse {
        return;
    }
    block([lamps, 0.0, 0.76], [lamps + 0.08, 1.13, BOX_FLOOR_M], PLASTIC, mesh);
    block([tail, 0.0, 0.42], [tail + 0.1, 1.1, 0.53], STEEL, mesh);
    block([tail + 0.1, 0.36, 0.44], [tail + 0.18, 0.46, 0.76], PLASTIC, mesh);
    block([0.3, 0.48, 0.45], [1.5, 1.0, 0.92], if half.is_kerbside { PLASTIC } else { STEEL }, mesh);
    let axle = WHEELS.axles[0];
    block([axle - 0.12, 0.0, 0.3], [axle + 0.12, CAB_SIDE_M - WHEELS.width, 0.56], UNDERSIDE, mesh);
    let guard = points(&[(-0.6, 0.25), (-0.55, 0.75), (-0.3, 0.98), (0.3, 0.98), (0.56, 0.7)]);
    for pair in guard.windows(2) {
        let corner = |at: Point, y: f64| DVec3::new(axle + at.x, y, at.y);
        mesh.sheet(
            &[corner(pair[0], 0.5), corner(pair[0], 1.15), corner(pair[1], 1.15), corner(pair[1], 0.5)],
            PLASTIC,
        );
    }
    if half.level == Level::Fine {
        for z in [0.5, 0.76] {
            block([axle + 0.7, 1.11, z], [1.75, 1.14, z + 0.08], ALLOY, mesh);
        }
        for x in [axle + 0.95, 1.55] {
            block([x, 1.07, 0.5], [x + 0.05, 1.11, BOX_FLOOR_M], PLASTIC, mesh);
        }
    }
    half.plate(lamps, 0.87);
}
