//! Baths, basins and toilets.

use super::casework::{Front, fronts};
use super::finishes::{CHROME, PAPER, PORCELAIN, STEEL, cloth, glazed, metal, toned};
use super::joiner::{Joiner, SIDES, about, divided, inset};
use super::kitchen::tap;
use super::trinkets;
use crate::config::Pattern;
use crate::mesh::{Colour, Finish};

const SILVERING: Finish = metal(0x93A4AC);

fn taps(j: &Joiner) -> Finish {
    if j.palette.is_period { j.palette.metal } else { CHROME }
}

fn towel(j: &Joiner, number: u64) -> Finish {
    cloth(j.choice("towel").numbered(number).pick(&[j.palette.accents[0], j.palette.accents[1], 0xE2DED4]))
}

pub fn bath(j: &mut Joiner) {
    let ([width, depth, height], x) = (j.size, j.across());
    let radius = depth / 2.0 - 0.01;
    let (core, middle) = (inset(x, radius + 0.01), [depth / 2.0; 2]);
    let inside = [(radius - 0.07, height + 0.003), (radius - 0.1, 0.3), (radius - 0.18, 0.17), (0.0, 0.16)];
    if j.palette.is_period {
        let outside = [(0.0, 0.1), (radius - 0.15, 0.11), (radius - 0.06, 0.28), (radius - 0.03, height - 0.04)];
        j.moulded(core, middle, 4, &outside, j.palette.paint);
        j.moulded(
            core,
            middle,
            4,
            &[(radius - 0.03, height - 0.04), (radius, height - 0.025), (radius - 0.02, height), inside[0]],
            PORCELAIN,
        );
        super::seats::legs(j, inset(x, 0.35), inset([0.0, depth], 0.18), 0.16, 0.04, j.palette.metal);
    } else {
        j.moulded(
            inset(x, 0.03),
            [0.03, depth - 0.03],
            1,
            &[(0.015, 0.0), (0.015, height - 0.04), (0.03, height - 0.04), (0.03, height)],
            PORCELAIN,
        );
        deck(j, core, radius - 0.07);
    }
    j.moulded(core, middle, 4, &inside, PORCELAIN);
    tap(j, [0.0, 0.04, height], 0.2, taps(j));
    j.rounded(
        about(0.2 * width, 0.32),
        [depth - 0.11, depth + 0.008],
        [height - 0.3, height + 0.016],
        0.015,
        towel(j, 0),
    );
}

/// The top of a built-in bath, between its round well and its square edge.
fn deck(j: &mut Joiner, core: [f64; 2], radius: f64) {
    let ([_, depth, height], x) = (j.size, j.across());
    j.patch(x, [0.0, depth / 2.0 - radius], height, PORCELAIN);
    j.patch(x, [depth / 2.0 + radius, depth], height, PORCELAIN);
    let steps = if j.is_near { 8 } else { 4 };
    for (side, step) in SIDES.into_iter().flat_map(|side| (0..steps).map(move |step| (side, step))) {
        let [a, b] = [step, step + 1].map(|step| {
            let turn = crate::geom::heading(std::f64::consts::PI * (f64::from(step) / f64::from(steps) - 0.5)) * radius;
            [side * (core[1] + turn.x), depth / 2.0 + side * turn.y, height]
        });
        j.face(&[[side * x[1], a[1], height], [side * x[1], b[1], height], b, a], PORCELAIN);
    }
}

/// A tray and a tiled wall, with a curtain that is drawn back.
pub fn shower(j: &mut Joiner) {
    let ([_, depth, height], x, metal) = (j.size, inset(j.across(), 0.025), taps(j));
    let tray = [(0.04, 0.0), (0.04, 0.08), (0.015, 0.08), (0.005, 0.04), (0.0, 0.04)];
    j.moulded(inset(x, 0.03), [0.05, depth - 0.04], 1, &tray, PORCELAIN);
    let colour = j.taste("shower tiles").pick(&[0xDEDED8, 0x7CA09C, 0x5E7C94]);
    j.slab(x, [0.0, 0.03], [0.08, height], Pattern::Squares.in_colour(Colour(colour)));
    j.tube(&[[0.0, 0.06, 1.05], [0.0, 0.06, height - 0.06], [0.0, 0.38, height - 0.04]], 0.011, metal);
    j.drum([0.0, 0.38], 0.11, [height - 0.075, height - 0.055], metal);
    j.rod([-0.13, 0.06, 1.05], [0.13, 0.06, 1.05], [0.022; 2], metal);
    let (rail, front) = (height - 0.08, depth - 0.03);
    j.tube(&[[x[0], 0.0, rail], [x[0], front, rail], [x[1], front, rail], [x[1], 0.0, rail]], 0.011, metal);
    let curtain = j.palette.textile(j.choice("curtain"));
    for (pleat, [from, to]) in divided([x[0], x[0] + 0.32], 8, 0.0) {
        let out = if pleat % 2 == 0 { 0.03 } else { -0.03 };
        j.sheet(
            [[from, front - out, 0.14], [to, front + out, 0.14], [to, front + out, rail], [from, front - out, rail]],
            curtain,
        );
    }
}

/// A wide one stands on a cupboard, and a narrow one on a pedestal.
pub fn basin(j: &mut Joiner) {
    let ([width, depth, height], x, palette) = (j.size, j.across(), j.palette);
    let (radius, under) = ((0.5 * depth - 0.03).min(0.17), height - 0.13);
    let bowl = [
        (0.0, under),
        (0.6 * radius, under),
        (radius, height - 0.03),
        (radius, height),
        (radius - 0.018, height),
        (0.5 * radius, under + 0.03),
        (0.0, under + 0.025),
    ];
    j.moulded(about(0.0, width.min(0.5) - 2.0 * radius - 0.02), [depth - radius - 0.01; 2], 3, &bowl, PORCELAIN);
    tap(j, [0.0, 0.045, under], 0.25, taps(j));
    if width > 0.7 {
        j.block(inset(x, 0.015), [0.02, depth - 0.02], [0.16, under - 0.03], palette.casework);
        super::seats::legs(j, inset(x, 0.06), [0.06, depth - 0.06], 0.16, 0.02, palette.wood);
        j.block(x, [0.0, depth], [under - 0.03, under], palette.worktop);
        fronts(j, inset(x, 0.03), depth - 0.02, [0.18, under - 0.04], [2, 1], Front::Door(0.75), palette.casework);
        trinkets::put(j, trinkets::Trinket::Glass, [x[0] + 0.09, 0.13, under], j.seed);
        trinkets::bottle(j, [x[1] - 0.09, 0.12, under], 0.17, palette.accents[0]);
    } else {
        j.rounded(about(0.0, 0.6 * width), [0.0, 0.11], [under, height - 0.005], 0.02, PORCELAIN);
        j.turned([0.0, 0.45 * depth], 8, &[(0.1, 0.0), (0.07, 0.12), (0.07, 0.5), (0.09, under + 0.01)], PORCELAIN);
    }
}

pub fn toilet(j: &mut Joiner) {
    let core = [0.37, 0.47];
    j.moulded([0.0; 2], [0.2, 0.42], 2, &[(0.11, 0.0), (0.1, 0.16), (0.15, 0.34)], PORCELAIN);
    j.moulded([0.0; 2], core, 3, &[(0.07, 0.14), (0.15, 0.26), (0.18, 0.39), (0.0, 0.39)], PORCELAIN);
    let lid = if j.palette.is_period { j.palette.wood } else { glazed(0xECECE8) };
    j.moulded([0.0; 2], core, 3, &[(0.17, 0.394), (0.187, 0.396), (0.187, 0.42), (0.16, 0.435), (0.0, 0.44)], lid);
    j.rounded(about(0.0, 0.38), [0.02, 0.2], [0.33, 0.77], 0.03, PORCELAIN);
    j.rounded(about(0.0, 0.4), [0.015, 0.21], [0.77, 0.8], 0.012, PORCELAIN);
    if j.is_near {
        j.drum([0.0, 0.11], 0.022, [0.8, 0.806], CHROME);
        j.drum([0.12, 0.11], 0.052, [0.8, 0.9], PAPER);
    }
}

/// Its door stands open inwards, or is shut.
pub fn cubicle(j: &mut Joiner) {
    let ([_, depth, height], x) = (j.size, j.across());
    let (finish, z) = (glazed(j.palette.accents[0]), [0.15, height]);
    toilet(j);
    for side in SIDES {
        j.block([side * x[1], side * (x[1] - 0.012)], [0.0, depth - 0.03], z, toned(finish, 0.9));
        j.block([side * x[1], side * (x[1] - 0.11)], [depth - 0.03, depth], [0.0, height], finish);
    }
    let leaf = x[1] - x[0] - 0.23;
    j.part([x[0] + 0.115, depth - 0.015, 0.0], [j.choice("door").pick(&[0.0, -35.0, -75.0]), 0.0], |j| {
        j.block([0.0, leaf], about(0.0, 0.02), z, finish);
        j.slab(about(leaf - 0.06, 0.04), [0.01, 0.035], about(1.05, 0.04), STEEL);
    });
}

pub fn towels(j: &mut Joiner) {
    let ([_, depth, height], x) = (j.size, j.across());
    let (y, z) = (depth - 0.035, height - 0.03);
    j.tube(&[[x[0], 0.0, z], [x[0], y, z], [x[1], y, z], [x[1], 0.0, z]], 0.0099, taps(j));
    for (number, span) in divided(inset(x, 0.02), 2, 0.025) {
        j.rounded(span, about(y, 0.045), [0.16 * number as f64, z + 0.022], 0.02, towel(j, number));
    }
}

/// It mirrors nothing, but gleams as glass does.
pub fn mirror(j: &mut Joiner) {
    let ([width, depth, height], x, palette) = (j.size, j.across(), j.palette);
    if !palette.is_period && (width - height).abs() < 0.1 {
        let radius = width.min(height) / 2.0;
        j.disc([0.0, depth - 0.003, height / 2.0], radius, palette.metal);
        j.disc([0.0, depth, height / 2.0], radius - 0.014, SILVERING);
    } else {
        let (border, finish) = if palette.is_period { (0.05, palette.metal) } else { (0.018, palette.wood) };
        j.frame(x, [0.0, depth], [0.0, height], border, finish);
        j.panel(inset(x, border), depth - 0.004, inset([0.0, height], border), SILVERING);
    }
    for (from, to) in [(-0.2, -0.1), (-0.05, -0.02)] {
        let at = |along: f64, up: f64| [(along + 0.36 * up + 0.1) * width, depth + 0.001, (0.5 + 0.5 * up) * height];
        j.face(&[at(to, -0.5), at(from, -0.5), at(from, 0.5), at(to, 0.5)], toned(SILVERING, 1.07));
    }
}
