//! Sofas, chairs and benches.

use super::finishes::{BLACK, CHROME, cloth, paint, toned};
use super::joiner::{Joiner, SIDES, Span, about, corners, count_of, divided, inset, middle};
use crate::geom::heading;
use crate::mesh::Finish;
use std::f64::consts::TAU;

const SEAT_M: f64 = 0.455;

/// They splay a little, unless they are a period piece's.
pub fn legs(j: &mut Joiner, x: Span, y: Span, height: f64, radius: f64, finish: Finish) {
    let splay = if j.palette.is_period { 0.0 } else { (0.1 * height).min(0.04) };
    for (foot, top) in corners(x, y).into_iter().zip(corners(inset(x, splay), inset(y, splay))) {
        j.rod([foot[0], foot[1], 0.0], [top[0], top[1], height], [0.62 * radius, radius], finish);
    }
}

pub fn sofa(j: &mut Joiner) {
    let cover = j.palette.upholstery[0];
    upholstered(j, cover);
    for side in SIDES {
        let finish = j.palette.textile(j.choice("cushion").numbered((side + 1.0) as u64));
        let at = [side * (j.size[0] / 2.0 - 0.36), 0.5, SEAT_M - 0.03];
        j.part(at, [side * 28.0, 22.0], |j| j.pillow([0.43, 0.16, 0.42], finish));
    }
}

pub fn armchair(j: &mut Joiner) {
    let cover = j.palette.upholstery[1];
    upholstered(j, cover);
    if j.is_near && j.choice("cushion").chance(0.5) {
        let finish = j.palette.textile(j.choice("cover"));
        j.part([0.0, 0.4, SEAT_M - 0.02], [0.0, 20.0], |j| j.pillow([0.4, 0.12, 0.32], finish));
    }
}

fn upholstered(j: &mut Joiner, cover: Finish) {
    let ([_, depth, height], x, palette) = (j.size, j.across(), j.palette);
    let (arm, foot) = if palette.is_period { (0.16, 0.09) } else { (j.taste("arms").pick(&[0.09, 0.13, 0.18]), 0.15) };
    let (within, arm_top) = (inset(x, arm), if palette.is_period { 0.56 } else { 0.61 });
    if j.is_near {
        legs(j, inset(x, 0.07), [0.1, depth - 0.08], foot + 0.02, 0.028, palette.wood);
    }
    j.rounded(inset(x, 0.03), [0.05, depth - 0.02], [foot, 0.31], 0.02, toned(cover, 0.82));
    j.rounded(inset(x, 0.02), [0.03, 0.19], [foot, height - 0.08], 0.05, cover);
    for side in SIDES {
        let span = [side * x[1], side * within[1]];
        j.rounded(span, [0.06, depth - 0.01], [foot, arm_top], 0.04, cover);
        if palette.is_period && j.is_near {
            j.rounded(about(middle(span), arm + 0.03), [0.1, depth], [arm_top - 0.08, arm_top + 0.08], 0.075, cover);
        }
    }
    let seats = if j.is_near { count_of(within[1] - within[0], 0.72) } else { 1 };
    for (_, seat) in divided(within, seats, 0.006) {
        j.creased(|j| {
            j.rounded(seat, [0.2, depth], [0.3, SEAT_M], 0.05, toned(cover, 1.04));
            j.part([0.0, 0.19, SEAT_M - 0.03], [0.0, 12.0], |j| {
                j.rounded(seat, [0.0, 0.18], [0.0, height - SEAT_M], 0.07, cover)
            });
        });
    }
}

pub fn chair(j: &mut Joiner) {
    let ([width, depth, height], palette) = (j.size, j.palette);
    let turn = j.choice("turn").between(-7.0, 7.0);
    let (x, y) = (about(0.0, width - 0.02), [0.06 - depth / 2.0, depth / 2.0 - 0.02]);
    let frame = j.taste("chair frame").pick(&[palette.wood, palette.wood, palette.wood, palette.paint, BLACK]);
    let kind = j.taste("chairs").unit();
    j.part([0.0, depth / 2.0, 0.0], [turn, 0.0], |j| {
        if palette.is_period || kind < 0.45 {
            framed_chair(j, x, y, height, frame, j.taste("spindles").chance(0.5));
        } else {
            let cover = if kind < 0.75 { palette.upholstery[1] } else { paint(palette.accents[0]) };
            legs(j, inset(x, 0.02), inset(y, 0.01), SEAT_M - 0.04, 0.017, frame);
            j.rounded(x, y, [SEAT_M - 0.05, SEAT_M], 0.024, cover);
            j.part([0.0, y[0], SEAT_M - 0.03], [0.0, 9.0], |j| j.rounded(x, [0.0, 0.04], [0.0, 0.39], 0.02, cover));
        }
    });
}

/// With spindles in its back, or else with rails across it and a padded seat.
fn framed_chair(j: &mut Joiner, x: Span, y: Span, height: f64, frame: Finish, has_spindles: bool) {
    legs(j, inset(x, 0.025), inset(y, 0.02), SEAT_M - 0.03, 0.02, frame);
    j.block(x, y, [SEAT_M - 0.045, SEAT_M - 0.012], frame);
    if !has_spindles && j.is_near {
        j.rounded(
            inset(x, 0.015),
            [y[0] + 0.04, y[1] - 0.01],
            [SEAT_M - 0.03, SEAT_M + 0.012],
            0.018,
            j.palette.upholstery[1],
        );
    }
    let rise = height - SEAT_M;
    j.part([0.0, y[0] + 0.02, SEAT_M - 0.02], [0.0, 8.0], |j| {
        j.block(x, about(0.0, 0.022), [rise - 0.07, rise], frame);
        for post in inset(x, 0.025) {
            j.rod([post, 0.0, 0.0], [post, 0.0, rise - 0.06], [0.018, 0.013], frame);
        }
        if has_spindles {
            for (_, place) in divided(inset(x, 0.05), 4, 0.0) {
                j.rod([0.9 * middle(place), 0.0, 0.0], [middle(place), 0.0, rise - 0.06], [0.0075; 2], frame);
            }
        } else {
            j.block(inset(x, 0.025), about(0.0, 0.014), about(0.45 * rise, 0.05), frame);
        }
    });
}

pub fn office_chair(j: &mut Joiner) {
    let [_, depth, height] = j.size;
    let cover =
        j.taste("office chairs").pick(&[cloth(0x2E3034), cloth(0x2E3034), cloth(0x4A5058), j.palette.upholstery[1]]);
    j.part([0.0, depth - 0.26, 0.0], [j.choice("swivel").between(-12.0, 12.0), 0.0], |j| {
        j.rod([0.0, 0.0, 0.06], [0.0, 0.0, SEAT_M - 0.06], [0.026; 2], BLACK);
        j.rounded(about(0.0, 0.48), about(0.0, 0.46), [SEAT_M - 0.07, SEAT_M], 0.03, cover);
        j.part([0.0, -0.25, SEAT_M + 0.07], [0.0, 7.0], |j| {
            j.rounded(about(0.0, 0.44), about(0.0, 0.055), [0.0, height - SEAT_M - 0.05], 0.027, cover);
        });
        if !j.is_near {
            return j.patch(about(0.0, 0.3), about(0.0, 0.3), 0.06, BLACK);
        }
        j.block(about(0.0, 0.06), [-0.31, -0.285], [SEAT_M - 0.08, SEAT_M + 0.25], BLACK);
        for spoke in 0..5 {
            let foot = heading(TAU * f64::from(spoke) / 5.0) * 0.28;
            j.rod([0.0, 0.0, 0.1], [foot.x, foot.y, 0.015], [0.022, 0.017], BLACK);
        }
        for side in SIDES {
            j.rod([side * 0.23, -0.05, SEAT_M - 0.05], [side * 0.27, -0.05, 0.65], [0.013; 2], BLACK);
            j.block(about(side * 0.27, 0.055), [-0.16, 0.08], [0.65, 0.672], BLACK);
        }
    });
}

pub fn barbers_chair(j: &mut Joiner) {
    let ([width, _, height], leather) = (j.size, paint(j.taste("leather").pick(&[0x6E2422, 0x2A2624, 0x6A4428])));
    j.turned([0.0, 0.36], 16, &[(0.3, 0.0), (0.27, 0.04), (0.08, 0.1), (0.07, 0.34)], CHROME);
    j.rounded(about(0.0, 0.52), [0.14, 0.66], [0.33, SEAT_M], 0.05, leather);
    j.part([0.0, 0.1, SEAT_M], [0.0, 8.0], |j| {
        j.rounded(about(0.0, 0.5), [0.0, 0.1], [0.0, 0.5], 0.045, leather);
        j.rounded(about(0.0, 0.24), [0.0, 0.08], [0.56, height - SEAT_M], 0.03, leather);
        j.rod([0.0, 0.03, 0.45], [0.0, 0.03, 0.6], [0.012; 2], CHROME);
    });
    for x in about(0.0, width - 0.08) {
        j.rounded(about(x, 0.08), [0.14, 0.62], [0.63, 0.69], 0.025, leather);
        j.tube(&[[x, 0.18, 0.64], [x, 0.2, 0.36], [x, 0.58, 0.36], [x, 0.58, 0.64]], 0.014, CHROME);
    }
}

pub fn stool(j: &mut Joiner) {
    let ([width, depth, height], palette) = (j.size, j.palette);
    let (x, y) = (about(0.0, 0.8 * width), about(depth / 2.0, 0.8 * width));
    let (feet, tops) = (corners(x, y), corners(inset(x, 0.05), inset(y, 0.05)));
    for (i, (foot, top)) in feet.into_iter().zip(tops).enumerate() {
        j.rod([foot[0], foot[1], 0.0], [top[0], top[1], height - 0.03], [0.013; 2], palette.metal);
        let [from, to] = [i, (i + 1) % 4].map(|i| corners(inset(x, 0.018), inset(y, 0.018))[i]);
        j.rod([from[0], from[1], 0.35 * height], [to[0], to[1], 0.35 * height], [0.008; 2], palette.metal);
    }
    j.drum([0.0, depth / 2.0], width / 2.0, [height - 0.04, height], palette.wood);
}

pub fn bench(j: &mut Joiner) {
    let ([_, depth, height], x, palette) = (j.size, j.across(), j.palette);
    legs(j, inset(x, 0.06), inset([0.0, depth], 0.045), height - 0.1, 0.024, palette.wood);
    j.block(inset(x, 0.015), inset([0.0, depth], 0.015), [height - 0.12, height - 0.08], palette.wood);
    j.rounded(x, [0.0, depth], [height - 0.09, height], 0.04, palette.upholstery[1]);
}

pub fn banquette(j: &mut Joiner) {
    let ([width, depth, height], x, palette) = (j.size, j.across(), j.palette);
    j.slab(x, [0.0, depth - 0.1], [0.0, 0.35], palette.wood);
    j.slab(x, [0.0, 0.04], [0.35, height], palette.wood);
    j.rounded(x, [0.04, depth], [0.34, SEAT_M], 0.045, palette.upholstery[0]);
    for (_, pad) in divided(x, if j.is_near { count_of(width, 0.42) } else { 1 }, 0.004) {
        j.creased(|j| j.rounded(pad, [0.03, 0.13], [SEAT_M, height - 0.03], 0.034, palette.upholstery[0]));
    }
}
