//! Bookcases, and the fittings that show a shop's goods.

use super::finishes::{GREY, WHITE, cloth, matte, paint, screen, shaded, toned};
use super::goods::{self, GARMENTS};
use super::joiner::{Joiner, Span, about, count_of, divided, inset, middle};
use super::trinkets::COVERS;
use crate::construction::pattern::glossy;
use crate::mesh::Finish;
use crate::noise::Seed;
use crate::shell::furnishing::Goods;

const BOARD_M: f64 = 0.024;

pub fn shelves(j: &mut Joiner, goods: Goods) {
    let finish = match goods {
        Goods::Boxes => GREY,
        Goods::Groceries | Goods::Files => paint(0xD6D5CE),
        _ => j.palette.casework,
    };
    let back = shaded(toned(finish, 0.8));
    case(j, finish, back, [0.08, j.size[2]], |_| goods);
}

/// Uprights, a back, and shelves between two heights. `goods` is given the number of each shelf.
fn case(j: &mut Joiner, finish: Finish, back: Finish, [plinth, top]: Span, goods: impl Fn(u64) -> Goods) {
    let ([width, depth, height], x) = (j.size, inset(j.across(), 0.002));
    let (y, within) = ([0.0, depth], inset(x, BOARD_M));
    j.sheet([[x[1], 0.025, 0.0], [x[0], 0.025, 0.0], [x[0], 0.025, height], [x[1], 0.025, height]], back);
    j.slab(within, [0.02, depth - 0.01], [0.0, plinth], finish);
    j.slab(within, y, [top - BOARD_M, height], finish);
    j.slab([x[0], within[0]], y, [0.0, height], finish);
    let count = (((top - plinth) / goods::shelf_pitch(goods(0))) as usize).max(1);
    for (bay, [left, right]) in divided([within[0], x[1]], count_of(width, 0.9), 0.0) {
        let x = [left, right - BOARD_M];
        j.slab([x[1], right], [0.0, depth + 0.001], [0.0, height + 0.001], finish);
        for (number, [low, high]) in divided([plinth, top], count, 0.0) {
            if number > 0 {
                j.slab(x, [0.02, depth - 0.008], [low - BOARD_M, low], finish);
            }
            let space = [inset(x, 0.008), [0.05, depth - 0.035], [low, high - BOARD_M - 0.015]];
            goods::fill(j, goods(number), space, j.seed.numbered(bay).numbered(number));
        }
    }
}

pub fn chiller(j: &mut Joiner) {
    let [_, depth, height] = j.size;
    case(j, paint(0x34363A), glossy(0xDCE4E8, 40, 60), [0.3, height - 0.2], |shelf| {
        if shelf == 0 { Goods::Bottles } else { Goods::Groceries }
    });
    j.panel(inset(j.across(), 0.06), depth + 0.003, [height - 0.16, height - 0.05], screen(0x7CB4D8));
}

pub fn stand(j: &mut Joiner, goods: Goods) {
    let ([_, depth, height], x, palette) = (j.size, inset(j.across(), 0.01), j.palette);
    let top = height - if goods == Goods::Flowers { 0.45 } else { 0.18 };
    j.block(inset(x, 0.04), inset([0.0, depth], 0.04), [0.0, top - 0.04], palette.paint);
    j.block(x, [0.0, depth], [top - 0.04, top], palette.wood);
    // Each half faces its own side.
    for half in 0..2 {
        let seed = j.seed.numbered(half);
        j.part([0.0, depth / 2.0, top], [180.0 * half as f64, 0.0], |j| match goods {
            Goods::Books => piles(j, inset(x, 0.04), depth / 4.0, seed),
            _ => goods::fill(j, goods, [inset(x, 0.03), [0.01, depth / 2.0 - 0.03], [0.0, 0.55]], seed),
        });
    }
}

/// Of books, face up.
fn piles(j: &mut Joiner, x: Span, y: f64, seed: Seed) {
    for (number, pile) in divided(x, count_of(x[1] - x[0], 0.21), 0.05) {
        let (own, y) = (seed.numbered(number), about(y, 0.23));
        let top = own.between(0.04, 0.17);
        j.block(pile, y, [0.0, top], paint(own.numbered(0).pick(&COVERS)));
        j.panel(inset(pile, 0.008), y[1] + 0.002, inset([0.0, top], 0.004), matte(0xD8D2C0));
        j.patch(inset(pile, 0.025), [y[0] + 0.03, y[0] + 0.1], top + 0.002, paint(own.numbered(1).pick(&COVERS)));
    }
}

/// A counter with two lit tiers.
pub fn display_case(j: &mut Joiner, goods: Goods) {
    let ([_, depth, height], x, palette) = (j.size, j.across(), j.palette);
    let (deck, top) = (height - 0.32, height + 0.25);
    super::counters::front(j, deck);
    j.block(x, [0.0, depth], [deck, deck + 0.03], palette.worktop);
    j.block(inset(x, 0.02), [0.03, 0.6 * depth], [deck + 0.26, deck + 0.275], WHITE);
    j.block(x, [0.02, 0.35 * depth], [top - 0.02, top], palette.metal);
    for side in inset(x, 0.012) {
        j.tube(
            &[
                [side, 0.03, deck],
                [side, 0.03, top - 0.01],
                [side, 0.35 * depth, top - 0.01],
                [side, depth - 0.02, deck],
            ],
            0.01,
            palette.metal,
        );
    }
    goods::fill(
        j,
        goods,
        [inset(x, 0.04), [depth - 0.36, depth - 0.06], [deck + 0.03, deck + 0.25]],
        j.seed.numbered(0),
    );
    goods::fill(j, goods, [inset(x, 0.04), [0.07, 0.55 * depth], [deck + 0.275, top]], j.seed.numbered(1));
}

pub fn clothes_rail(j: &mut Joiner) {
    let ([width, depth, height], x, metal) = (j.size, inset(j.across(), 0.03), j.palette.metal);
    let (y, rail) = (depth / 2.0, height.min(1.7) - 0.02);
    j.tube(&[[x[0], y, 0.0], [x[0], y, rail], [x[1], y, rail], [x[1], y, 0.0]], 0.014, metal);
    for foot in x {
        j.block(about(foot, 0.04), [0.02, depth - 0.02], [0.0, 0.025], metal);
    }
    for (number, place) in divided(inset(x, 0.05), count_of(width, if j.is_near { 0.085 } else { 0.22 }), 0.0) {
        let kind = j.seed.numbered((middle(place) / 0.24 + 50.0) as u64);
        let (finish, length) = (cloth(kind.pick(&GARMENTS)), kind.numbered(0).pick(&[0.72, 0.78, 1.1]));
        let turn = 90.0 + j.choice("turn").numbered(number).between(-9.0, 9.0);
        j.part([middle(place), y, rail - 0.05], [turn, 0.0], |j| garment(j, [depth.min(0.44), 0.05, length], finish));
    }
}

/// It hangs from its collar, at the origin.
pub fn garment(j: &mut Joiner, [width, thickness, length]: [f64; 3], finish: Finish) {
    let profile = [(0.0, -length), (1.0, -length), (0.92, -0.1), (0.2, 0.0), (0.0, 0.0)];
    j.scaled([0.0; 3], [width / 2.0, thickness / 2.0, 1.0], |j| {
        j.turned([0.0; 2], if thickness > 0.06 { 8 } else { 4 }, &profile, finish)
    });
}
