//! What markets and stations have.

use super::super::finishes::{
    BLACK, DARK_GLASS, GREY, STEEL, WHITE, cloth, glazed, matte, metal, paint, screen, toned,
};
use super::super::joiner::{Joiner, SIDES, about, count_of, divided, inset, middle};
use super::{OAK, livery};
use crate::config::Pattern;
use crate::construction::pattern::glossy;
use crate::mesh::Colour;

const CANVASES: [u32; 5] = [0xB03028, 0x2F7A4E, 0x2F5E96, 0xD89A2A, 0x7A3A62];
const CREAM: u32 = 0xE6DEC6;

pub fn stall(j: &mut Joiner) {
    let ([width, depth, height], x, canvas) = (j.size, j.across(), j.seed.pick(&CANVASES));
    let hem = height - 0.42;
    for side in SIDES.map(|side| side * (width / 2.0 - 0.04)) {
        j.block(about(side, 0.06), [0.01, 0.07], [0.0, height - 0.03], OAK);
        j.block(about(side, 0.06), [depth - 0.08, depth - 0.02], [0.0, hem], OAK);
    }
    for (stripe, [left, right]) in divided(x, 11, 0.0) {
        let finish = cloth(if stripe % 2 == 0 { canvas } else { CREAM });
        j.sheet([[left, 0.0, height], [right, 0.0, height], [right, depth, hem], [left, depth, hem]], finish);
        let valance = [(left, 0.0), (right, 0.0), (right, 0.15), (middle([left, right]), 0.22), (left, 0.15)];
        j.sheet(valance.map(|(across, down)| [across, depth, hem - down]), finish);
    }
}

/// Rows of lit letters: a time, a place and a platform.
pub fn departures(j: &mut Joiner) {
    let ([width, depth, height], x) = (j.size, inset(j.across(), 0.12));
    j.slab(j.across(), [0.0, depth - 0.02], [0.0, height], BLACK);
    j.frame(j.across(), [0.0, depth], [0.0, height], 0.06, GREY);
    let rows = count_of(height, 0.22);
    for (row, z) in divided([0.12, height - 0.12], rows, 0.075) {
        let (name, letters) = (j.seed.numbered(row).between(0.38, 0.7), count_of(width, 0.125));
        let finish = screen(if row as usize + 1 == rows { 0xF0F0E8 } else { 0xFFB428 });
        for (letter, span) in divided(x, letters, 0.035) {
            // It is read from the front, where x runs to the left.
            let (place, share) = (letters - 1 - letter as usize, 1.0 - letter as f64 / letters as f64);
            let is_space = place == 4 || place > 6 && j.seed.numbered(row).numbered(letter).chance(0.1);
            if !is_space && (share < name || letter < 2) {
                j.panel(span, depth - 0.015, z, finish);
            }
        }
    }
}

pub fn ticket_machine(j: &mut Joiner) {
    let ([_, depth, height], x) = (j.size, inset(j.across(), 0.03));
    j.rounded(x, [0.0, depth - 0.02], [0.0, height], 0.03, paint(livery(j)));
    j.slab(inset(x, 0.07), [0.1, depth - 0.01], [0.55, 1.55], STEEL);
    j.panel(inset(x, 0.14), depth - 0.005, [1.12, 1.48], screen(0x5A9AD2));
    j.panel(inset(x, 0.1), depth - 0.015, [1.62, 1.76], screen(0xF0F0E8));
    j.panel(inset(x, 0.2), depth - 0.005, [0.62, 0.75], BLACK);
    j.panel([x[0] + 0.12, x[0] + 0.26], depth - 0.005, [0.86, 1.04], BLACK);
}

/// It is sunk in the floor, behind a line.
pub fn track(j: &mut Joiner) {
    const GAUGE_M: f64 = 1.435;
    let ([width, depth, height], x) = (j.size, j.across());
    j.patch(x, [0.0, depth - 0.4], 0.3 * height, Pattern::Gravel.in_colour(Colour(0x57524A)));
    j.patch(x, [depth - 0.16, depth], 0.3 * height, paint(0xD8B830));
    for (_, sleeper) in divided(x, count_of(width, 0.65), 0.4) {
        j.patch(sleeper, about(depth / 2.0, 2.4), height, matte(0x3A2E24));
    }
    for side in SIDES {
        j.block(x, about(depth / 2.0 + side * GAUGE_M / 2.0, 0.07), [0.0, 0.06], metal(0x8E9092));
    }
}

pub fn railcar(j: &mut Joiner) {
    const WAIST_M: f64 = 1.95;
    const CANT_M: f64 = 3.05;
    let ([width, depth, height], x, body) = (j.size, inset(j.across(), 0.25), glazed(livery(j)));
    j.block(j.across(), about(depth / 2.0, 1.1), [1.0, CANT_M - 0.1], BLACK);
    j.block(about(0.0, 0.35 * width), [0.3, depth - 0.3], [0.3, 0.9], BLACK);
    j.block(x, [0.03, depth - 0.03], [0.85, WAIST_M], body);
    j.block(x, [0.03, depth - 0.03], [WAIST_M, CANT_M], glazed(CREAM));
    j.rounded(x, [0.02, depth - 0.02], [CANT_M - 0.55, height], 0.55, paint(0x74787A));
    for turn in [0.0, 180.0] {
        j.part([0.0, depth / 2.0, 0.0], [turn, 0.0], |j| {
            let side = depth / 2.0 - 0.03;
            j.slab(x, [side, side + 0.015], [WAIST_M + 0.9, CANT_M + 0.1], body);
            j.slab(x, [side, side + 0.015], about(WAIST_M - 0.1, 0.05), metal(0xC8A24A));
            for (_, window) in divided(inset(x, 1.6), 7, 0.3) {
                j.panel(window, side + 0.02, [WAIST_M + 0.08, WAIST_M + 0.82], glossy(0x5A4E38, 235, 150));
            }
            for end in SIDES {
                let door = about(end * (width / 2.0 - 1.15), 0.85);
                j.slab(door, [side, side + 0.02], [0.95, WAIST_M + 0.9], toned(body, 0.7));
                j.panel(inset(door, 0.15), side + 0.025, [WAIST_M + 0.08, WAIST_M + 0.75], DARK_GLASS);
                j.block(door, [side - 0.3, side + 0.03], [0.42, 0.47], STEEL);
                let bogie = end * 0.32 * width;
                j.block(about(bogie, 2.6), [0.8, 0.9], [0.35, 0.62], BLACK);
                for axle in [bogie - 0.9, bogie + 0.9] {
                    j.disc([axle, 0.76, 0.5], 0.45, metal(0x3C3A38));
                    j.disc([axle, 0.905, 0.5], 0.1, WHITE);
                }
            }
        });
    }
}
