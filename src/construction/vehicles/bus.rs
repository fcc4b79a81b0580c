//! A low-floor city bus, with two doors on the kerb's side.

use super::finishes::*;
use super::hull::{Hull, Ring, Rounding};
use super::shell::{Shell, View, rectangle};
use super::signs::{Sign, Text};
use super::solids::{block, panel, tube};
use super::wheels::{Rim, Wheels};
use super::{Half, Level, Seat, interior};
use crate::geom::{Point, ring};
use crate::mesh::Finish;
use glam::DVec3;

pub const WHEELS: Wheels = Wheels { axles: [-2.5, 2.75], radius: 0.47, width: 0.3, rim: Rim::Pressed };
const SKIRT_M: f64 = 0.28;
const FLOOR_M: f64 = 0.38;
const ROOF_M: f64 = 2.88;
/// The heights of the side windows, and the x of each one's ends.
const GLASS_M: [f64; 2] = [1.25, 2.42];
const WINDOWS: [[f64; 2]; 7] =
    [[-4.6, -3.2], [-3.1, -1.65], [-1.55, -0.2], [-0.1, 1.0], [1.1, 2.2], [2.3, 3.4], [3.5, 4.8]];
/// Which of those are doors, on the kerb's side.
const DOORS: [usize; 2] = [2, 6];
/// The x of each row of seats.
const ROWS: [f64; 7] = [-4.4, -3.65, -2.9, -2.15, 0.3, 1.05, 1.8];

const LINING: Finish = made_of(Role::Backlit, 0xB4B4AE, 30);
const MOQUETTE: Finish = made_of(Role::Backlit, 0x2E4684, 10);
const HANDRAIL: Finish = made_of(Role::Backlit, 0xE0B324, 120);

pub fn seat() -> Seat {
    Seat::at(DVec3::new(4.15, 0.68, 1.12))
}

pub fn build(size: DVec3, half: &mut Half) {
    let (end, side) = (size.x / 2.0 - 0.008, size.y / 2.0 - 0.012);
    let ring = |rise: f64, [tail, nose, inset]: [f64; 3], kept_to: Level| Ring {
        rise,
        ends: [tail - end, end - nose],
        half_width: side - inset,
        kept_to,
    };
    let hull = Hull {
        rings: vec![
            ring(0.0, [0.0, 0.0, 0.0], Level::Far),
            ring(0.3, [0.0, 0.0, 0.0], Level::Medium),
            ring(0.93, [0.05, 0.16, 0.03], Level::Far),
            ring(0.98, [0.09, 0.22, 0.08], Level::Fine),
            ring(1.0, [0.2, 0.36, 0.2], Level::Medium),
        ],
        roundings: [Rounding::new(0.03, 0.14, 0.14), Rounding::new(0.08, 0.18, 0.18)],
        floor: &|_| SKIRT_M,
        top: &|_| ROOF_M,
        panels: [1; 4],
    };
    let mut shell = hull.shell(half.level, PAINT);
    shell.refinish(WHITE_PANEL, |normal| normal.z > 0.8);
    WHEELS.axles.into_iter().for_each(|axle| WHEELS.open_arch(axle, size.y / 2.0, PLASTIC, &mut shell, half));
    WHEELS.build(size.y / 2.0 - if half.is_fine() { 0.03 } else { 0.0 }, half);
    half.underside([0.2 - end, end - 0.3], WHEELS.well(side), [SKIRT_M - 0.04, FLOOR_M - 0.01]);
    route_signs(&shell, half);
    windows(&mut shell, half);
    ends(&mut shell, half);
    if half.level < Level::Far {
        block([-3.6, 0.0, ROOF_M + 0.001], [-1.0, 0.85, size.z], WHITE_PANEL, &mut half.body);
    }
    half.hung_mirror(DVec3::new(end - 0.35, side - 0.05, 2.5), DVec3::new(end - 0.1, side + 0.17, 2.15));
    if half.is_fine() {
        furnish(side, half);
    }
    shell.build(&mut half.body);
}

fn windows(shell: &mut Shell, half: &mut Half) {
    let ([sill, head], has_doors) = (GLASS_M, half.is_kerbside);
    let band = [WINDOWS[0][0] - 0.08, WINDOWS[WINDOWS.len() - 1][1] + 0.08];
    let screen = half.rounded(&rectangle([-0.3, 1.12], [1.08, head]), 0.08);
    half.glaze(shell, View::Front, &screen);
    if half.level >= Level::Coarse {
        half.glaze(shell, View::Side, &rectangle(band, GLASS_M));
    }
    if half.level == Level::Far {
        return;
    }
    let rear_window = half.rounded(&rectangle([-0.3, 0.9], [1.7, head]), 0.08);
    half.glaze(shell, View::Back, &rear_window);
    for (i, [from, to]) in WINDOWS.into_iter().enumerate() {
        if has_doors && DOORS.contains(&i) {
            let middle = from.midpoint(to);
            for leaf in [[from + 0.03, middle - 0.04], [middle + 0.04, to - 0.03]] {
                half.glaze(shell, View::Side, &rectangle(leaf, [FLOOR_M + 0.12, head]));
            }
        } else if half.level <= Level::Medium {
            half.glaze(shell, View::Side, &rectangle([from, to], GLASS_M));
        }
    }
    if half.is_fine() {
        shell.line(LINING, |_| true, &mut half.body);
    }
    if half.level <= Level::Medium {
        shell.cover(View::Side, &rectangle(band, [sill - 0.07, head + 0.07]), 1, GLOSS_BLACK);
        shell.cover(View::Side, &rectangle([-6.0, 6.0], [head + 0.07, ROOF_M]), 1, WHITE_PANEL);
        shell.cover(View::Front, &rectangle([-0.1, 1.17], [0.98, 2.76]), 2, GLOSS_BLACK);
        shell.cover(View::Back, &rectangle([-0.1, 0.96], [1.63, 2.74]), 2, GLOSS_BLACK);
        for [from, to] in DOORS.map(|i| WINDOWS[i]).into_iter().filter(|_| has_doors) {
            shell.cover(View::Side, &rectangle([from - 0.04, to + 0.04], [SKIRT_M + 0.04, sill - 0.07]), 1, PLASTIC);
        }
    }
}

fn route_signs(shell: &Shell, half: &mut Half) {
    const SIZE_M: Point = Point::new(0.54, 0.26);
    const HEIGHT_M: f64 = 2.58;
    for (view, along, facing) in
        [(View::Front, 0.0, Point::X), (View::Back, 0.0, Point::NEG_X), (View::Side, 2.85, Point::Y)]
    {
        let foot = shell.surface(view, (along + 0.002, HEIGHT_M - SIZE_M.y / 2.0));
        let middle = foot.with_z(HEIGHT_M) + facing.extend(0.0) * 0.014;
        half.put_up(Sign { text: Text::Route, middle, facing, size: SIZE_M });
    }
}

fn ends(shell: &mut Shell, half: &mut Half) {
    if !half.is_fine() {
        shell.cover(View::Front, &rectangle([0.68, 1.04], [0.6, 0.78]), 2, HEADLAMP);
        shell.cover(View::Back, &rectangle([0.94, 1.12], [0.85, 1.3]), 2, TAIL_LAMP);
    }
    if half.level >= Level::Coarse {
        return;
    }
    for view in [View::Front, View::Back] {
        shell.cover(view, &rectangle([-0.1, 1.3], [0.0, 0.53]), 1, PLASTIC);
        half.plate(shell.surface(view, (0.005, 0.42)).x, if view == View::Front { 0.42 } else { 0.66 });
    }
    shell.cover(View::Front, &rectangle([1.06, 1.16], [0.62, 0.76]), 2, INDICATOR);
    shell.cover(View::Back, &rectangle([0.94, 1.12], [1.32, 1.46]), 2, INDICATOR);
    if !half.is_fine() {
        return;
    }
    shell.cover(View::Front, &half.rounded(&rectangle([0.62, 1.18], [0.58, 0.8]), 0.04), 1, LAMP_HOUSING);
    for y in [0.75, 0.94] {
        shell.cover(View::Front, &ring::circle(Point::new(y, 0.69), 0.075, 10), 2, HEADLAMP);
    }
    shell.cover(View::Back, &rectangle([0.92, 1.14], [0.7, 1.48]), 1, PLASTIC);
    for (z, finish) in [(0.79, REVERSING_LAMP), (0.99, TAIL_LAMP), (1.2, TAIL_LAMP)] {
        shell.cover(View::Back, &ring::circle(Point::new(1.03, z), 0.08, 10), 2, finish);
    }
    for z in [1.0, 1.1, 1.2, 1.3] {
        shell.cover(View::Back, &rectangle([-0.1, 0.65], [z, z + 0.045]), 1, VENT);
    }
    shell.seam(View::Back, &[(-0.01, 0.8), (0.82, 0.8), (0.82, 1.52), (-0.01, 1.52)]);
    shell.seam(View::Front, &[(0.55, 0.53), (0.55, 0.98)]);
    for x in [-4.65, -3.3, -1.7, -0.05, 1.05, 2.0] {
        shell.seam(View::Side, &[(x, SKIRT_M), (x, GLASS_M[0] - 0.07)]);
        shell.cover(View::Side, &rectangle([x + 0.06, x + 0.15], [0.5, 0.54]), 1, INDICATOR);
    }
    let pivot = shell.surface(View::Front, (0.75, 1.03)) + DVec3::X * 0.012;
    tube(&[pivot, pivot.with_y(0.12) + DVec3::new(0.03, 0.0, 0.16)], 0.012, PLASTIC, &mut half.body);
}

fn furnish(side: f64, half: &mut Half) {
    let (mesh, driver, wall) = (&mut half.body, seat(), side - 0.04);
    let (well, reach) = (WHEELS.well(side) - 0.02, WHEELS.radius + 0.07);
    let [rear, front] = WHEELS.axles;
    panel([-5.1, 0.0, FLOOR_M], [5.05, well, FLOOR_M], DVec3::Z, DOOR_TRIM, mesh);
    for [from, to] in [[-5.0, rear - reach], [rear + reach, front - reach], [front + reach, 4.9]] {
        panel([from, well, FLOOR_M], [to, side, FLOOR_M], DVec3::Z, DOOR_TRIM, mesh);
    }
    for axle in WHEELS.axles {
        let (min, max) = ([axle - reach, well, FLOOR_M], [axle + reach, side, WHEELS.headroom() + 0.02]);
        panel([min[0], well, max[2]], max, DVec3::Z, DOOR_TRIM, mesh);
        panel(min, [max[0], well, max[2]], DVec3::NEG_Y, DOOR_TRIM, mesh);
        panel(min, [min[0], side, max[2]], DVec3::NEG_X, DOOR_TRIM, mesh);
        panel([max[0], well, FLOOR_M], max, DVec3::X, DOOR_TRIM, mesh);
    }
    for x in ROWS {
        let squab = if x < 0.0 { 1.12 } else { 0.88 };
        block([x, 0.32, squab - 0.1], [x + 0.42, wall, squab], MOQUETTE, mesh);
        for [inner, outer] in [[0.33, 0.74], [0.78, wall - 0.02]] {
            block([x - 0.06, inner, squab], [x + 0.01, outer, squab + 0.6], MOQUETTE, mesh);
        }
    }
    for x in [-2.2, 0.25, 1.75] {
        tube(&[DVec3::new(x, 0.3, FLOOR_M), DVec3::new(x, 0.3, ROOF_M)], 0.018, HANDRAIL, mesh);
    }
    tube(&[DVec3::new(-4.4, 0.3, 2.3), DVec3::new(3.3, 0.3, 2.3)], 0.018, HANDRAIL, mesh);
    block([4.8, 0.0, FLOOR_M], [5.0, 1.05, if half.is_kerbside { 1.08 } else { 1.42 }], DASHBOARD, mesh);
    if !half.is_kerbside {
        block([3.68, 0.2, FLOOR_M], [3.72, wall, 2.1], DOOR_TRIM, mesh);
        block([3.72, 0.2, FLOOR_M], [4.8, wall, 0.87], DOOR_TRIM, mesh);
        interior::front_seat(driver.hips, mesh);
        interior::controls(&driver, mesh);
    }
}
