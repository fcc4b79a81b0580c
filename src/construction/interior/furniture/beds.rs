//! Beds, made up.

use super::finishes::{cloth, toned};
use super::joiner::{Joiner, Span, about, corners, count_of, divided, inset, middle};
use super::seats::legs;

const LINEN: [u32; 3] = [0xE6E3DA, 0xE6E3DA, 0xDED8C8];

pub fn bed(j: &mut Joiner) {
    let ([width, length, height], x, palette) = (j.size, j.across(), j.palette);
    let is_padded = !palette.is_period && j.choice("padded").chance(0.6);
    let frame = if is_padded { j.choice("cover").pick(&palette.upholstery) } else { palette.wood };
    j.rounded(inset(x, 0.025), [0.05, length - 0.025], [0.13, 0.31], 0.015, frame);
    if palette.is_period {
        bedstead(j, 0.04, height);
        bedstead(j, length - 0.03, 0.64);
    } else if is_padded {
        for (_, pad) in divided(x, if j.is_near { count_of(width, 0.42) } else { 1 }, 0.0) {
            j.creased(|j| j.rounded(pad, [0.015, 0.1], [0.1, height + 0.1], 0.034, frame));
        }
    } else {
        j.rounded(x, [0.02, 0.07], [0.2, height], 0.012, frame);
    }
    if j.is_near && !palette.is_period {
        legs(j, inset(x, 0.08), [0.12, length - 0.1], 0.14, 0.03, palette.wood);
    }
    bedding(j, x, [0.08, length - if palette.is_period { 0.06 } else { 0.0 }], 0.5, 0.26);
}

/// A board between two posts.
fn bedstead(j: &mut Joiner, y: f64, height: f64) {
    let (x, wood) = (inset(j.across(), 0.03), j.palette.wood);
    j.block(x, about(y, 0.025), [0.2, height - 0.06], toned(wood, 0.88));
    j.block(x, about(y, 0.05), [height - 0.1, height - 0.03], wood);
    for post in x {
        j.block(about(post, 0.06), about(y, 0.06), [0.0, height], wood);
        j.ball([post, y, height + 0.03], 0.036, wood);
    }
}

/// A mattress with its top at a height, under a duvet that hangs down by `drop`.
fn bedding(j: &mut Joiner, x: Span, [head, foot]: Span, top: f64, drop: f64) {
    let (palette, width) = (j.palette, x[1] - x[0]);
    let (linen, print) = (cloth(j.choice("linen").pick(&LINEN)), palette.textile(j.choice("print")));
    let is_plain = width > 1.2 && j.choice("plain").chance(0.5);
    let fold = head + 0.58;
    j.rounded(inset(x, 0.05), [head, foot - 0.06], [top - 0.2, top], 0.05, linen);
    j.rounded(
        inset(x, 0.012),
        [fold + 0.05, foot - 0.012],
        [top - drop, top + 0.05],
        0.085,
        if is_plain { linen } else { print },
    );
    j.rounded(inset(x, 0.004), [fold, fold + 0.28], [top - drop + 0.04, top + 0.068], 0.08, toned(linen, 0.98));
    if width > 1.2 {
        let throw = if is_plain { print } else { palette.upholstery[1] };
        j.rounded(inset(x, -0.002), [foot - 0.68, foot - 0.14], [top - drop - 0.02, top + 0.062], 0.085, throw);
    }
    for (_, place) in divided(inset(x, 0.08), count_of(width, 0.8), 0.04) {
        let size = [(place[1] - place[0]).min(0.7), 0.2, 0.48];
        j.part([middle(place), head + 0.46, top + 0.03], [0.0, 58.0], |j| j.pillow(size, linen));
        if j.is_near && width > 1.2 {
            let finish = palette.textile(j.choice("cushions"));
            j.part([0.85 * middle(place), head + 0.56, top + 0.02], [0.0, 34.0], |j| {
                j.pillow([0.42, 0.15, 0.36], finish)
            });
        }
    }
}

pub fn bunk_bed(j: &mut Joiner) {
    let ([_, length, height], x, frame) = (j.size, j.across(), j.palette.casework);
    for [post_x, post_y] in corners(inset(x, 0.03), [0.03, length - 0.03]) {
        j.block(about(post_x, 0.06), about(post_y, 0.06), [0.0, height], frame);
    }
    for base in [0.16, 1.12] {
        j.block(inset(x, 0.01), [0.01, length - 0.01], [base, base + 0.13], frame);
        bedding(j, inset(x, 0.03), [0.05, length - 0.05], base + 0.24, 0.14);
        for y in [0.03, length - 0.03] {
            j.block(inset(x, 0.03), about(y, 0.025), [base + 0.38, base + 0.48], frame);
        }
    }
    for side in inset(x, 0.02) {
        j.block(about(side, 0.025), [0.03, length - 0.5], [1.5, 1.6], frame);
        j.block(about(side, 0.045), about(length - 0.5, 0.04), [0.2, 1.61], frame);
        for rung in [0.55, 0.85] {
            j.rod([side, length - 0.5, rung], [side, length - 0.03, rung], [0.016; 2], frame);
        }
    }
}
