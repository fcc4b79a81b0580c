//! Rugs, fireplaces and the other things of a home or an office.

use super::finishes::{BLACK, BRASS, PAPER, STEEL, WHITE, cloth, glazed, matte, paint, screen, shaded, toned};
use super::goods::GARMENTS;
use super::joiner::{Joiner, SIDES, about, count_of, divided, inset, middle};
use super::shelves::garment;
use super::trinkets::{self, ORNAMENTS};
use crate::config::Pattern;
use crate::construction::pattern::glossy;
use crate::mesh::Colour;

const TOYS: [u32; 5] = [0xD03C30, 0xE8BC2C, 0x2E70B8, 0x44A050, 0xE8862C];

pub fn rug(j: &mut Joiner) {
    let ([_, depth, height], x, palette) = (j.size, j.across(), j.palette);
    let (y, accent) = ([0.0, depth], Colour(palette.accent(j.choice("colour"))));
    let pale = accent.mixed(Colour(0xD4CCBA), 0.7);
    let (field, border) = match j.choice("design").unit() {
        share if share < if palette.is_period { 0.8 } else { 0.25 } => {
            (Pattern::Kilim.in_colour(accent.shaded(0.75)), accent.shaded(0.5))
        }
        ..0.5 => (Pattern::Trellis.in_colour(pale), pale),
        ..0.7 => (Pattern::Stripes.in_colour(accent.mixed(pale, 0.5)), pale),
        _ => (Pattern::Carpet.in_colour(pale), accent),
    };
    j.block(x, y, [0.0, height - 0.004], Pattern::Carpet.in_colour(border));
    j.patch(inset(x, 0.08), inset(y, 0.08), height - 0.002, Pattern::Carpet.in_colour(pale));
    j.patch(inset(x, 0.11), inset(y, 0.11), height, field);
}

pub fn mat(j: &mut Joiner) {
    let ([_, depth, height], x) = (j.size, j.across());
    let pile = Pattern::Carpet.in_colour(Colour(j.choice("colour").pick(&[0x9A7848, 0x55585C, j.palette.accents[1]])));
    j.block(x, [0.0, depth], [0.0, height - 0.002], toned(pile, 0.7));
    j.patch(inset(x, 0.04), inset([0.0, depth], 0.04), height, pile);
}

/// With its chimney breast, which has the piece's height.
pub fn fireplace(j: &mut Joiner) {
    const BREAST_M: f64 = 0.3;
    const MANTEL_M: f64 = 1.15;
    let ([_, depth, height], x, palette) = (j.size, j.across(), j.palette);
    let (opening, head) = (about(0.0, 0.66), 0.72);
    let breast = j.taste("breast").pick(&[
        matte(0xDEDACE),
        matte(0xDEDACE),
        Pattern::Brick.in_colour(Colour(0x94583E)),
        toned(palette.paint, 0.95),
    ]);
    let surround = j.taste("surround").pick(&[Pattern::Marble.in_colour(Colour(0xDCD8D0)), WHITE, palette.wood]);
    j.slab(opening, [0.0, BREAST_M], [head, height], breast);
    j.panel(opening, 0.03, [0.0, head], shaded(Pattern::Brick.in_colour(Colour(0x2C221E))));
    j.slab(x, [0.0, depth + 0.15], [0.0, 0.03], glazed(0x38383A));
    for side in SIDES {
        j.slab([side * opening[1], side * x[1]], [0.0, BREAST_M], [0.0, height], breast);
        j.slab([side * (opening[1] - 0.02), side * 0.45], [0.03, BREAST_M + 0.015], [0.03, head - 0.02], BLACK);
        j.slab([side * 0.45, side * 0.62], [BREAST_M, depth - 0.04], [0.03, 0.88], surround);
    }
    j.slab(about(0.0, 0.9), [0.03, BREAST_M + 0.015], [head - 0.02, 0.88], BLACK);
    j.slab(about(0.0, 1.24), [BREAST_M, depth - 0.04], [0.88, MANTEL_M - 0.05], surround);
    j.slab(inset(x, 0.01), [BREAST_M, depth + 0.05], [MANTEL_M - 0.05, MANTEL_M], surround);
    for side in SIDES {
        let seed = j.choice("mantel").numbered((side + 1.0) as u64);
        trinkets::put(j, seed.pick(&ORNAMENTS[..4]), [side * 0.55, depth - 0.025, MANTEL_M], seed.numbered(0));
    }
    for (from, to) in [
        ([-0.22, 0.24, 0.09], [0.22, 0.2, 0.09]),
        ([-0.2, 0.1, 0.09], [0.2, 0.12, 0.1]),
        ([-0.16, 0.12, 0.16], [0.17, 0.22, 0.19]),
    ] {
        j.rod(from, to, [0.05; 2], matte(0x33241A));
    }
    for (number, tongue) in divided(about(0.0, 0.4), 6, -0.03) {
        let (y, top) = (0.13 + 0.015 * number as f64, j.seed.numbered(number).between(0.3, 0.5));
        for (colour, y, share) in [(0xF07820, y, 1.0), (0xFFD060, y + 0.004, 0.68)] {
            let flame = [[tongue[1], y, 0.14], [tongue[0], y, 0.14], [middle(tongue), y, top * share]];
            j.face(&flame, glossy(colour, 0, 255));
        }
    }
}

/// An upright.
pub fn piano(j: &mut Joiner) {
    let ([_, depth, height], x) = (j.size, j.across());
    let (case, keys) = (if j.palette.is_period { j.palette.wood } else { glazed(0x18181A) }, inset(x, 0.07));
    j.block(inset(x, 0.015), [0.02, 0.35], [0.0, height - 0.03], case);
    j.block(x, [0.01, 0.37], [height - 0.03, height], case);
    j.slab(inset(x, 0.02), [0.35, depth], [0.62, 0.7], case);
    j.slab(keys, [0.42, depth - 0.012], [0.7, 0.72], glazed(0xE8E4D8));
    j.slab(keys, [0.35, 0.43], [0.7, 0.8], case);
    for side in inset(x, 0.042) {
        j.slab(about(side, 0.056), [0.35, depth + 0.002], [0.66, 0.77], case);
        j.rod([side, depth - 0.05, 0.0], [side, depth - 0.05, 0.63], [0.022, 0.03], case);
    }
    for (number, [key, _]) in divided(keys, if j.is_near { 49 } else { 0 }, 0.0) {
        if !matches!(number % 7, 0 | 3) {
            j.patch(about(key, 0.015), [0.43, 0.53], 0.726, BLACK);
        }
    }
    j.part([0.0, 0.41, 0.8], [0.0, 10.0], |j| j.panel(about(0.0, 0.42), 0.0, [0.0, 0.29], PAPER));
    j.slab(about(0.0, 0.2), [0.35, 0.44], [0.04, 0.055], BRASS);
    trinkets::scatter(j, inset(x, 0.1), [0.2, height], 0.45, &ORNAMENTS);
}

/// Bricks and a ball, left on the floor.
pub fn toys(j: &mut Joiner) {
    let [width, depth, _] = j.size;
    j.ball([0.35 * width, 0.2 * depth, 0.11], 0.11, glazed(j.seed.pick(&TOYS)));
    for brick in 0..if j.is_near { 9 } else { 0 } {
        let seed = j.seed.numbered(brick);
        let strewn = [(0.12 * brick as f64 - 0.85) * width, seed.numbered(0).between(0.35, 0.95) * depth, 0.012];
        let at = if brick < 4 { [-0.3 * width, 0.15 * depth, 0.012 + 0.07 * brick as f64] } else { strewn };
        let finish = paint(seed.numbered(1).pick(&TOYS));
        j.part(at, [seed.between(0.0, 90.0), 0.0], |j| {
            j.block(about(0.0, 0.07), about(0.0, 0.07), [0.0, 0.07], finish)
        });
    }
}

pub fn coats(j: &mut Joiner) {
    let ([width, depth, height], x, palette) = (j.size, j.across(), j.palette);
    j.slab(x, [0.0, 0.03], [height - 0.1, height], palette.wood);
    for (number, place) in divided(x, count_of(width, 0.26), 0.0) {
        let (seed, hook) = (j.seed.numbered(number), [middle(place), 0.075, height - 0.04]);
        j.rod([hook[0], 0.02, hook[2] - 0.02], hook, [0.008; 2], palette.metal);
        if seed.chance(0.75) {
            let (size, finish) =
                ([0.3, depth, seed.numbered(0).between(0.65, height - 0.05)], cloth(seed.numbered(1).pick(&GARMENTS)));
            j.part([hook[0], 0.06 + 0.015 * (number % 2) as f64, hook[2]], [8.0, 0.0], |j| {
                garment(j, size, finish);
                for side in SIDES {
                    j.rod([side * 0.17, 0.02, -0.62], [side * 0.1, 0.0, -0.08], [0.035, 0.045], toned(finish, 0.88));
                }
            });
        }
    }
}

pub fn bin(j: &mut Joiner) {
    let [width, depth, height] = j.size;
    let radius = 0.46 * width;
    j.turned(
        [0.0, depth / 2.0],
        12,
        &[(radius, 0.0), (radius, height - 0.06), (0.8 * radius, height - 0.015), (0.0, height)],
        STEEL,
    );
    j.turned([0.0, depth / 2.0], 12, &[(radius + 0.004, height - 0.08), (radius + 0.004, height - 0.06)], BLACK);
}

pub fn extinguisher(j: &mut Joiner) {
    let [_, depth, height] = j.size;
    let (y, radius) = (depth / 2.0, depth / 2.0 - 0.005);
    j.turned(
        [0.0, y],
        8,
        &[(0.0, 0.0), (radius, 0.0), (radius, height - 0.15), (0.02, height - 0.08)],
        glazed(0xC02820),
    );
    j.turned([0.0, y], 8, &[(radius + 0.002, 0.16), (radius + 0.002, 0.27)], PAPER);
    j.tube(&[[-0.06, y, height], [0.0, y, height - 0.07], [0.07, y, height - 0.1], [0.075, y, 0.15]], 0.0099, BLACK);
}

pub fn printer(j: &mut Joiner) {
    let ([_, depth, height], x) = (j.size, j.across());
    let (body, dark) = (paint(0xD4D4CE), paint(0x3C3E44));
    j.block(x, [0.02, depth], [0.03, 0.78], body);
    j.block(inset(x, 0.04), [0.02, depth - 0.14], [0.78, 0.92], dark);
    j.block(x, [0.02, depth - 0.04], [0.92, height - 0.08], body);
    j.rounded(inset(x, 0.03), [0.04, depth - 0.12], [height - 0.08, height], 0.02, dark);
    j.panel(about(-0.12, 0.2), depth - 0.037, [0.94, height - 0.1], screen(0x6C9CC8));
    j.patch(about(0.0, 0.3), [depth - 0.2, depth - 0.02], 0.785, PAPER);
    for tray in [0.18, 0.34, 0.5] {
        j.panel(x, depth + 0.002, about(tray, 0.012), dark);
    }
}

pub fn water_cooler(j: &mut Joiner) {
    let ([_, depth, height], x) = (j.size, inset(j.across(), 0.015));
    j.rounded(x, [0.02, depth], [0.0, 0.95], 0.03, WHITE);
    j.panel(inset(x, 0.06), depth + 0.002, [0.6, 0.84], paint(0x3C3E44));
    j.turned(
        [0.0, depth / 2.0],
        12,
        &[(0.04, 0.95), (0.135, 1.03), (0.135, height - 0.03), (0.11, height), (0.0, height)],
        glazed(0x78B0D4),
    );
}
