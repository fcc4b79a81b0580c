//! A kitchen's units and appliances.

use super::casework::{Front, fronts};
use super::finishes::{BLACK, CHROME, DARK_GLASS, SHADE, STEEL, WHITE, glazed, metal, paint, screen, shaded, toned};
use super::goods;
use super::joiner::{Joiner, Place, SIDES, Span, about, corners, count_of, divided, inset};
use super::trinkets::{self, Trinket::*};
use crate::config::Pattern;
use crate::mesh::{Colour, Finish};
use crate::shell::furnishing::Goods;

const PLINTH_M: f64 = 0.1;
const WORKTOP_M: f64 = 0.035;
/// From the worktop up to the wall cupboards.
const SPLASHBACK_M: f64 = 0.55;

fn doors(j: &Joiner) -> Finish {
    let palette = j.palette;
    j.taste("kitchen").pick(&[palette.paint, palette.paint, palette.paint, paint(0xE0DDD4), palette.wood])
}

/// All of a unit that is under its worktop. It gives the place of its face, and its heights.
fn base(j: &mut Joiner, finish: Finish) -> (f64, Span) {
    let ([_, depth, height], x) = (j.size, j.across());
    let (front, z) = (depth - 0.03, [PLINTH_M, height - WORKTOP_M]);
    j.slab(x, [0.0, front - 0.05], [0.0, PLINTH_M], shaded(toned(finish, 0.6)));
    j.panel(x, front, z, finish);
    for side in SIDES {
        j.sheet(
            [
                [side * x[1], 0.0, z[0]],
                [side * x[1], front, z[0]],
                [side * x[1], front, z[1]],
                [side * x[1], 0.0, z[1]],
            ],
            finish,
        );
    }
    (front, z)
}

fn worktop(j: &mut Joiner, x: Span, y: Span) {
    j.block(x, y, [j.size[2] - WORKTOP_M, j.size[2]], j.palette.worktop);
}

pub fn cupboards(j: &mut Joiner) {
    let ([width, depth, height], x, finish) = (j.size, j.across(), doors(j));
    let (front, z) = base(j, finish);
    worktop(j, x, [0.0, depth]);
    for (number, unit) in divided(x, count_of(width, 0.6), 0.0) {
        if j.choice("drawers").numbered(number).chance(0.4) {
            fronts(j, unit, front, z, [1, 3], Front::Drawer, finish);
        } else {
            fronts(j, unit, front, [z[1] - 0.16, z[1]], [1, 1], Front::Drawer, finish);
            fronts(j, unit, front, [z[0], z[1] - 0.16], [1, 1], Front::Door(0.82), finish);
        }
    }
    trinkets::scatter(
        j,
        x,
        [0.22, height],
        0.5,
        &[Kettle, Jars, Toaster, ChoppingBoard, FruitBowl, PotPlant, Bottle, Mug],
    );
}

/// It rises from a place, and arches to the front.
pub fn tap(j: &mut Joiner, [x, y, z]: Place, height: f64, finish: Finish) {
    let path = [(0.0, 0.0), (0.0, 0.8), (0.18, 1.0), (0.46, 1.0), (0.6, 0.78)];
    j.tube(&path.map(|(out, up)| [x, y + out * height, z + up * height]), 0.0099, finish);
    j.rod([x, y, z + 0.03], [x + 0.07, y, z + 0.06], [0.0099, 0.007], finish);
}

pub fn sink(j: &mut Joiner) {
    let ([_, depth, height], x, finish) = (j.size, j.across(), doors(j));
    let (front, z) = base(j, finish);
    fronts(j, x, front, z, [2, 1], Front::Door(0.85), finish);
    let (across, ahead) = (inset(x, 0.08), [0.13, depth - 0.08]);
    for (x, y) in [(x, [0.0, ahead[0]]), (x, [ahead[1], depth]), ([x[0], across[0]], ahead), ([across[1], x[1]], ahead)]
    {
        worktop(j, x, y);
    }
    let bowl =
        [(0.075, height), (0.07, height + 0.004), (0.045, height + 0.003), (0.03, height - 0.15), (0.0, height - 0.16)];
    j.moulded(
        inset(across, 0.05),
        inset(ahead, 0.05),
        2,
        &bowl,
        if j.palette.is_period { glazed(0xE4E4DE) } else { STEEL },
    );
    tap(j, [0.0, 0.07, height], 0.28, if j.palette.is_period { j.palette.metal } else { CHROME });
}

pub fn cooker(j: &mut Joiner) {
    let ([_, depth, height], x) = (j.size, j.across());
    let finish = j.taste("cooker").pick(&[STEEL, STEEL, glazed(0x2A2B2E)]);
    let (front, z) = base(j, finish);
    worktop(j, x, [0.0, depth]);
    j.patch(inset(x, 0.03), [0.06, depth - 0.04], height + 0.004, DARK_GLASS);
    j.panel(inset(x, 0.04), front + 0.003, [z[0] + 0.16, z[1] - 0.18], DARK_GLASS);
    if !j.is_near {
        return;
    }
    j.slab(inset(x, 0.06), [front, front + 0.035], about(z[1] - 0.155, 0.018), CHROME);
    j.panel(about(0.0, 0.09), front + 0.003, about(z[1] - 0.06, 0.03), screen(0x3C8C7C));
    for knob in [-0.21, -0.12, 0.12, 0.21] {
        j.disc([knob, front + 0.015, z[1] - 0.06], 0.02, BLACK);
    }
    let rings = corners(inset(x, 0.17), [0.19, depth - 0.17]);
    for ring in rings {
        j.turned(ring, 12, &[(0.085, height + 0.006), (0.07, height + 0.006)], metal(0x6A6C70));
    }
    let [pan_x, pan_y] = j.choice("ring").pick(&rings);
    trinkets::put(j, Saucepan, [pan_x, pan_y, height + 0.006], j.seed);
}

fn splashback(j: &mut Joiner, height: f64) {
    let colour = Colour(j.taste("tile colour").pick(&[0xE2E0D8, 0xE2E0D8, j.palette.accents[1], 0x8CA8A4]));
    let tiles = j.taste("tiles").pick(&[Pattern::Metro, Pattern::Metro, Pattern::Encaustic]).in_colour(colour);
    j.panel(j.across(), 0.024, [0.0, height], tiles);
}

pub fn wall_cupboards(j: &mut Joiner) {
    let ([width, depth, height], x) = (j.size, j.across());
    splashback(j, SPLASHBACK_M);
    if width < 1.3 && j.choice("open").chance(0.3) {
        for (number, z) in [SPLASHBACK_M, SPLASHBACK_M + 0.36].into_iter().enumerate() {
            j.slab(inset(x, 0.02), [0.0, 0.25], [z, z + 0.03], j.palette.wood);
            let goods = [Goods::Crockery, Goods::Groceries][number];
            goods::fill(j, goods, [inset(x, 0.05), [0.03, 0.23], [z + 0.03, z + 0.3]], j.seed.numbered(number as u64));
        }
        return;
    }
    let finish = j.taste("wall cupboards").pick(&[doors(j), doors(j), paint(0xE0DDD4)]);
    let z = [SPLASHBACK_M, height];
    j.slab(x, [0.0, depth - 0.02], z, finish);
    fronts(j, x, depth - 0.02, z, [count_of(width, 0.42), 1], Front::Door(0.16), finish);
    j.slab(inset(x, 0.06), [0.06, 0.09], [z[0] - 0.008, z[0]], SHADE);
}

pub fn hood(j: &mut Joiner) {
    let ([_, _, height], x) = (j.size, inset(j.across(), 0.01));
    let finish = if j.palette.is_period { doors(j) } else { STEEL };
    let (rim, neck, flue) = (0.72, 0.98, about(0.0, 0.26));
    splashback(j, neck);
    j.slab(x, [0.0, 0.46], [rim, rim + 0.05], finish);
    j.slab(flue, [0.0, 0.24], [neck, height], finish);
    let (low, high) = (corners(x, [0.0, 0.46]), corners(flue, [0.0, 0.24]));
    for (i, next) in [(1, 2), (2, 3), (3, 0)] {
        let at = |[x, y]: [f64; 2], z: f64| [x, y, z];
        j.face(&[at(low[i], rim + 0.05), at(low[next], rim + 0.05), at(high[next], neck), at(high[i], neck)], finish);
    }
}

pub fn fridge(j: &mut Joiner) {
    let ([_, depth, height], x) = (j.size, inset(j.across(), 0.008));
    let finish = j.taste("fridge").pick(&[STEEL, STEEL, glazed(0xE2E2DC), glazed(j.palette.accents[0])]);
    j.block(inset(x, 0.004), [0.02, depth - 0.06], [0.0, height - 0.004], toned(finish, 0.75));
    for (z, pull) in [([0.04, 0.68], 0.48), ([0.69, height], 0.98)] {
        j.rounded(x, [depth - 0.07, depth], z, 0.018, finish);
        j.slab(about(x[0] + 0.06, 0.018), [depth, depth + 0.03], about(pull, 0.3), CHROME);
    }
    for note in 0..if j.is_near { 4 } else { 0 } {
        let seed = j.choice("notes").numbered(note);
        let (place, z) = (seed.between(-0.08, 0.16), 1.15 + 0.14 * note as f64);
        j.panel(about(place, 0.09), depth + 0.002, about(z, 0.11), paint(seed.numbered(0).pick(&trinkets::COVERS)));
    }
}

/// Its doors are at its back, and its top overhangs its front.
pub fn island(j: &mut Joiner) {
    let ([width, depth, height], x, finish) = (j.size, j.across(), doors(j));
    let z = [PLINTH_M, height - WORKTOP_M];
    j.block(inset(x, 0.06), [0.08, 0.56], [0.0, PLINTH_M], shaded(toned(finish, 0.6)));
    j.block(inset(x, 0.03), [0.03, 0.6], z, finish);
    j.part([0.0; 3], [180.0, 0.0], |j| {
        fronts(j, inset(x, 0.03), -0.03, z, [count_of(width, 0.55), 3], Front::Drawer, finish)
    });
    worktop(j, x, [0.0, depth]);
    trinkets::scatter(j, inset(x, 0.2), [0.35, height], 0.6, &[FruitBowl, Flowers, ChoppingBoard]);
}

pub fn washer(j: &mut Joiner) {
    let ([_, depth, height], x) = (j.size, j.across());
    j.rounded(x, [0.02, depth - 0.01], [0.0, height], 0.015, glazed(0xE2E2DE));
    j.disc([0.0, depth - 0.006, 0.42], 0.22, CHROME);
    j.disc([0.0, depth - 0.003, 0.42], 0.165, DARK_GLASS);
    j.disc([0.0, depth - 0.006, height - 0.08], 0.035, CHROME);
    j.panel([-0.24, -0.09], depth - 0.006, about(height - 0.08, 0.05), DARK_GLASS);
}

pub fn boiler(j: &mut Joiner) {
    let ([_, depth, height], x) = (j.size, j.across());
    j.rounded(x, [0.0, depth], [0.15, height], 0.02, WHITE);
    j.panel(about(0.0, 0.2), depth + 0.002, [0.2, 0.26], DARK_GLASS);
    for pipe in [-0.12, 0.0, 0.12] {
        j.tube(&[[pipe, 0.12, 0.16], [pipe, 0.12, 0.02], [pipe, 0.0, 0.02]], 0.011, metal(0xB06A40));
    }
}
