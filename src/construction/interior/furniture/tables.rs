//! Tables and desks.

use super::casework::{Front, fronts};
use super::finishes::{BLACK, GREY, STEEL, WHITE, cloth, paint, wood};
use super::joiner::{Joiner, SIDES, Span, about, corners, count_of, divided, inset, middle};
use super::seats::legs;
use super::trinkets::{self, ORNAMENTS, Trinket::*};
use crate::mesh::Finish;

/// A top, an apron and four legs, which are turned in a period piece.
fn plain_table(j: &mut Joiner, thickness: f64, leg: f64) {
    let ([_, depth, height], x, palette) = (j.size, j.across(), j.palette);
    let (y, under) = ([0.0, depth], height - thickness);
    j.board(x, y, [under, height], 0.035, palette.wood);
    j.block(inset(x, 0.06), inset(y, 0.05), [under - 0.06, under], palette.wood);
    if palette.is_period && j.is_near {
        let profile = [(0.55, 0.0), (0.75, 0.3), (1.15, 0.68), (0.65, 0.76), (1.15, 0.82), (1.15, 1.0)];
        for place in corners(inset(x, 0.08), inset(y, 0.07)) {
            j.turned(place, 8, &profile.map(|(out, up)| (out * leg, up * under)), palette.wood);
        }
    } else {
        legs(j, inset(x, 0.05), inset(y, 0.04), under, leg, palette.wood);
    }
}

/// Something before each chair.
fn lay(j: &mut Joiner, among: &[trinkets::Trinket]) {
    let [width, depth, height] = j.size;
    for (number, place) in divided(about(0.0, width - 0.1), ((width / 0.57) as usize).max(1), 0.0) {
        for side in SIDES {
            let seed = j.choice("setting").numbered(number).numbered((side + 1.0) as u64);
            j.part([middle(place), (depth + side * (depth - 0.34)) / 2.0, height], [90.0 - 90.0 * side, 0.0], |j| {
                trinkets::put(j, seed.pick(among), [0.0; 3], seed.numbered(0));
                if seed.pick(among) == Plate {
                    trinkets::put(j, Glass, [-0.18, -0.08, 0.0], seed);
                    j.patch(about(0.16, 0.016), about(0.0, 0.19), 0.003, STEEL);
                }
            });
        }
    }
}

pub fn table(j: &mut Joiner) {
    let [width, depth, height] = j.size;
    plain_table(j, 0.032, 0.032);
    if j.is_near && j.choice("laid").chance(0.5) {
        lay(j, &[Plate]);
    } else if width > 1.0 {
        j.patch(j.across(), about(depth / 2.0, 0.34), height + 0.002, j.palette.textile(j.choice("runner")));
    }
    trinkets::scatter(j, about(0.0, 0.55 * width), [depth / 2.0, height], 0.5, &[Flowers, FruitBowl, Candles, Flowers]);
}

pub fn cafe_table(j: &mut Joiner) {
    let ([width, depth, height], x, palette) = (j.size, j.across(), j.palette);
    let top = j.taste("table tops").pick(&[palette.wood, palette.wood, palette.worktop]);
    let is_round = width == depth && j.taste("round tables").chance(0.55);
    if is_round {
        j.drum([0.0, depth / 2.0], width / 2.0, [height - 0.03, height], top);
    } else {
        j.board(x, [0.0, depth], [height - 0.03, height], 0.03, top);
    }
    for (_, place) in divided(x, count_of(width, 0.65), 0.0) {
        j.turned([middle(place), depth / 2.0], 8, &[(0.2, 0.0), (0.03, 0.04), (0.025, height - 0.03)], BLACK);
    }
    if j.is_near {
        lay(j, &[Nothing, Nothing, Mug, Mug, Plate]);
        trinkets::put(
            j,
            j.taste("on tables").pick(&[PotPlant, Bottle, Vase]),
            [0.0, depth / 2.0, height],
            j.taste("pots"),
        );
    }
}

pub fn meeting_table(j: &mut Joiner) {
    let ([width, depth, height], x) = (j.size, j.across());
    j.board(x, [0.0, depth], [height - 0.04, height], 0.18, j.palette.wood);
    for (_, place) in divided(inset(x, -0.1 * width), count_of(width, 1.8).max(2), 0.0) {
        j.block(about(middle(place), 0.06), inset([0.0, depth], 0.3), [0.0, height - 0.04], BLACK);
    }
    if j.is_near {
        lay(j, &[Nothing, Nothing, Papers, Papers, Mug, Laptop, Glass]);
        trinkets::put(j, PotPlant, [0.0, depth / 2.0, height], j.seed);
    }
}

fn round_table(j: &mut Joiner) {
    let ([width, depth, height], palette) = (j.size, j.palette);
    let top = j.choice("top").pick(&[palette.wood, palette.wood, palette.worktop]);
    j.drum([0.0, depth / 2.0], width / 2.0, [height - 0.028, height], top);
    legs(j, about(0.0, 0.62 * width), about(depth / 2.0, 0.62 * depth), height - 0.028, 0.019, palette.wood);
}

pub fn coffee_table(j: &mut Joiner) {
    let [width, depth, height] = j.size;
    if width == depth {
        round_table(j)
    } else {
        plain_table(j, 0.03, 0.024)
    }
    trinkets::scatter(
        j,
        about(0.0, 0.8 * width),
        [depth / 2.0, height],
        0.29,
        &[Books, Books, Mug, Flowers, FruitBowl, Papers, PotPlant],
    );
}

pub fn side_table(j: &mut Joiner) {
    round_table(j);
}

pub fn console(j: &mut Joiner) {
    let [width, depth, height] = j.size;
    plain_table(j, 0.025, 0.02);
    trinkets::scatter(j, [0.05 - width / 2.0, width / 2.0 - 0.33], [depth / 2.0, height], 0.28, &ORNAMENTS);
}

pub fn writing_desk(j: &mut Joiner) {
    let ([width, depth, height], x) = (j.size, j.across());
    plain_table(j, 0.028, 0.024);
    fronts(j, inset(x, 0.12), depth - 0.05, [height - 0.09, height - 0.03], [2, 1], Front::Drawer, j.palette.wood);
    trinkets::put(j, j.choice("work").pick(&[Laptop, Laptop, Papers]), [0.0, depth - 0.25, height], j.seed);
    trinkets::put(
        j,
        j.choice("beside").pick(&[Books, Mug, PotPlant, Photo]),
        [0.17 - width / 2.0, 0.22, height],
        j.choice("kind"),
    );
}

pub fn desk(j: &mut Joiner) {
    let ([width, depth, height], x, palette) = (j.size, inset(j.across(), 0.004), j.palette);
    let top = j.taste("desks").pick(&[WHITE, wood(0xC8AA7C), palette.wood]);
    let frame = j.taste("desk legs").pick(&[WHITE, BLACK, GREY]);
    j.block(x, [0.0, depth], [height - 0.028, height], top);
    j.block(inset(x, 0.04), [0.0, 0.018], [height, height + 0.3], cloth(palette.accent(j.taste("screens"))));
    for side in inset(x, 0.04) {
        for y in [0.04, depth - 0.06] {
            j.rod([side, y, 0.0], [side, y, height - 0.02], [0.022; 2], frame);
        }
    }
    if !j.is_near {
        return;
    }
    let side = j.choice("side").pick(&SIDES);
    pedestal(j, about(side * (width / 2.0 - 0.3), 0.4), depth - 0.1, frame);
    j.block(about(0.0, 0.42), about(depth - 0.2, 0.13), [height, height + 0.016], paint(0x303236));
    j.block(about(-0.31, 0.055), about(depth - 0.2, 0.1), [height, height + 0.025], BLACK);
    trinkets::put(
        j,
        j.choice("one").pick(&[Papers, Papers, Books, Laptop]),
        [side * 0.54, 0.48, height],
        j.choice("first"),
    );
    trinkets::put(
        j,
        j.choice("other").pick(&[Nothing, Mug, Mug, PotPlant, Photo]),
        [-side * 0.6, 0.34, height],
        j.choice("second"),
    );
}

fn pedestal(j: &mut Joiner, x: Span, front: f64, finish: Finish) {
    j.slab(x, [0.1, front], [0.03, 0.6], finish);
    for z in [0.24, 0.43] {
        j.panel(x, front + 0.002, about(z, 0.008), paint(0x55585C));
    }
}
