//! The small things that lie on tables and shelves. They show only from close by.

use super::finishes::{BLACK, BRASS, PAPER, PINE, PORCELAIN, STEEL, glazed, matte, screen};
use super::joiner::{Joiner, Place, Span, about, count_of, divided, middle};
use super::plants;
use crate::geom::heading;
use crate::mesh::Finish;
use crate::noise::Seed;

pub const COVERS: [u32; 14] = [
    0x8C2F2A, 0x2F4668, 0x35553F, 0xC9A24A, 0xDAD2BC, 0xDAD2BC, 0x2A2A2E, 0x6A4630, 0xB85C34, 0x6C8CA4, 0xE0DCD2,
    0x5C3450, 0x8C9468, 0xB8AC90,
];
pub const FRUITS: [u32; 6] = [0xB8302A, 0xE08A1E, 0x8CB03C, 0xE0C438, 0x6A2C50, 0x3E7A34];
pub const BOTTLES: [u32; 6] = [0x24401E, 0x3A1A1C, 0x9A6420, 0xB4C4C0, 0x2C5A34, 0xB89A3C];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Trinket {
    Nothing,
    Vase,
    Flowers,
    PotPlant,
    Books,
    Photo,
    Candles,
    FruitBowl,
    Mug,
    Bottle,
    Glass,
    Plate,
    Papers,
    Laptop,
    Kettle,
    Jars,
    Toaster,
    ChoppingBoard,
    Saucepan,
}

use Trinket::*;

pub const ORNAMENTS: [Trinket; 8] = [Vase, Vase, Flowers, PotPlant, Books, Photo, Photo, Candles];

/// One of some things about every `pitch` along a line, with no two alike side by side.
pub fn scatter(j: &mut Joiner, x: Span, [y, z]: [f64; 2], pitch: f64, among: &[Trinket]) {
    let mut last = Nothing;
    for (number, place) in divided(x, count_of(x[1] - x[0], pitch), 0.0) {
        let seed = j.choice("scatter").numbered(number);
        if seed.pick(among) != last {
            last = seed.pick(among);
            put(j, last, [middle(place) + seed.numbered(1).between(-0.1, 0.1) * pitch, y, z], seed.numbered(2));
        }
    }
}

pub fn put(j: &mut Joiner, trinket: Trinket, at: Place, seed: Seed) {
    if j.is_near && trinket != Nothing {
        j.part(at, [seed.named("turn").between(-18.0, 18.0), 0.0], |j| model(j, trinket, seed));
    }
}

/// A pot with an inside, whose wall has radii at its foot and its lip.
pub fn bowl(j: &mut Joiner, at: Place, [foot, lip, height]: [f64; 3], finish: Finish) {
    let [x, y, z] = at;
    let profile = [(foot, z), (lip, z + height), (0.85 * foot, z + 0.25 * height), (0.0, z + 0.25 * height)];
    j.turned([x, y], if lip > 0.08 { 12 } else { 8 }, &profile, finish);
}

pub fn bottle(j: &mut Joiner, [x, y, z]: Place, height: f64, colour: u32) {
    let profile = [(0.037, z), (0.037, z + 0.6 * height), (0.013, z + 0.76 * height), (0.012, z + height)];
    j.turned([x, y], 4, &profile, glazed(colour));
}

fn model(j: &mut Joiner, trinket: Trinket, seed: Seed) {
    const HERE: [f64; 2] = [0.0; 2];
    let (pottery, size) = (glazed(j.palette.accent(seed)), seed.numbered(1).between(0.8, 1.15));
    let pottery = seed.numbered(2).pick(&[pottery, pottery, PORCELAIN]);
    match trinket {
        Nothing => {}
        Vase | Flowers => {
            let neck = seed.numbered(3).between(0.018, 0.04);
            let profile = [(0.035, 0.0), (0.065, 0.06), (0.058, 0.13), (neck, 0.19), (neck + 0.008, 0.22), (0.0, 0.2)];
            j.turned(HERE, 8, &profile.map(|(out, up)| (out, up * size)), pottery);
            if trinket == Flowers {
                plants::bouquet(j, [0.0, 0.0, 0.18 * size], 0.22, seed);
            }
        }
        PotPlant => {
            bowl(j, [0.0; 3], [0.045, 0.06, 0.1], pottery);
            plants::tuft(j, [0.0, 0.0, 0.07], 0.17 * size, seed);
        }
        Books => {
            for book in 0..seed.numbered(3).pick(&[2, 3, 4]) {
                let (own, z) = (seed.numbered(10 + book), 0.028 * book as f64);
                let (x, y) = (about(0.0, 0.24 - 0.02 * book as f64), about(0.0, 0.17 - 0.008 * book as f64));
                j.part([0.0, 0.0, z], [own.between(-12.0, 12.0), 0.0], |j| {
                    j.block(x, y, [0.0, 0.027], matte(own.numbered(0).pick(&COVERS)))
                });
            }
        }
        Photo => j.part([0.0; 3], [0.0, 12.0], |j| {
            j.block(about(0.0, 0.14), [0.0, 0.012], [0.0, 0.18], seed.pick(&[BLACK, j.palette.wood, j.palette.metal]));
            j.panel(about(0.0, 0.115), 0.013, [0.013, 0.167], PAPER);
            j.panel(about(0.0, 0.08), 0.014, [0.035, 0.145], matte(seed.numbered(3).pick(&COVERS)));
        }),
        Candles => {
            for (x, top) in [(-0.05, 0.13), (0.05, 0.09)] {
                j.turned([x, 0.0], 8, &[(0.035, 0.0), (0.008, 0.02), (0.016, top)], BRASS);
                j.rod([x, 0.0, top], [x, 0.0, top + 0.15], [0.011, 0.007], PAPER);
            }
        }
        FruitBowl => {
            bowl(j, [0.0; 3], [0.07, 0.14, 0.07], pottery);
            for fruit in 0..5 {
                let place = if fruit == 0 {
                    glam::DVec3::Z * 0.105
                } else {
                    (heading(1.57 * fruit as f64) * 0.055).extend(0.065)
                };
                j.ball(place.into(), 0.04, glazed(seed.numbered(fruit).pick(&FRUITS[..4])));
            }
        }
        Mug => {
            bowl(j, [0.0; 3], [0.036, 0.042, 0.09], pottery);
            j.tube(&[[0.038, 0.0, 0.075], [0.066, 0.0, 0.05], [0.036, 0.0, 0.02]], 0.005, pottery);
        }
        Bottle => bottle(j, [0.0; 3], 0.3, seed.pick(&BOTTLES)),
        Glass => bowl(j, [0.0; 3], [0.026, 0.034, 0.11], glazed(0xB8C8CC)),
        Plate => j.turned(HERE, 12, &[(0.08, 0.0), (0.125, 0.018), (0.08, 0.006), (0.0, 0.006)], PORCELAIN),
        Papers => {
            j.patch(about(0.0, 0.21), about(0.0, 0.29), 0.002, PAPER);
            j.part([0.03, 0.0, 0.004], [14.0, 0.0], |j| {
                j.patch(about(0.0, 0.2), about(0.0, 0.28), 0.0, matte(seed.pick(&COVERS)))
            });
        }
        Laptop => {
            j.block(about(0.0, 0.32), about(0.0, 0.22), [0.0, 0.014], STEEL);
            j.patch(about(0.0, 0.28), [-0.09, 0.03], 0.015, BLACK);
            j.part([0.0, -0.11, 0.012], [0.0, 16.0], |j| {
                j.block(about(0.0, 0.32), [-0.007, 0.0], [0.0, 0.21], STEEL);
                j.panel(about(0.0, 0.3), 0.001, [0.012, 0.2], screen(0x5C7CA4));
            });
        }
        Kettle => {
            let finish = seed.pick(&[STEEL, pottery]);
            j.turned(HERE, 12, &[(0.08, 0.0), (0.078, 0.08), (0.055, 0.19), (0.0, 0.21)], finish);
            j.tube(&[[0.05, 0.0, 0.19], [0.125, 0.0, 0.17], [0.085, 0.0, 0.04]], 0.011, BLACK);
            j.rod([-0.06, 0.0, 0.12], [-0.11, 0.0, 0.185], [0.02, 0.01], finish);
        }
        Jars => {
            for (x, top) in [(-0.11, 0.19), (0.0, 0.15), (0.11, 0.12)] {
                j.drum([x, 0.0], 0.048, [0.0, top], pottery);
                j.turned([x, 0.0], 8, &[(0.05, top), (0.05, top + 0.018), (0.0, top + 0.018)], PINE);
            }
        }
        Toaster => {
            j.rounded(about(0.0, 0.27), about(0.0, 0.16), [0.0, 0.18], 0.03, seed.pick(&[STEEL, pottery]));
            for y in [-0.028, 0.028] {
                j.patch(about(0.0, 0.17), about(y, 0.024), 0.181, BLACK);
            }
        }
        ChoppingBoard => {
            j.block(about(0.0, 0.36), [-0.05, 0.19], [0.0, 0.018], PINE);
            j.rounded(about(0.0, 0.2), about(0.07, 0.11), [0.018, 0.1], 0.04, matte(0xB47A3C));
        }
        Saucepan => {
            j.turned(
                HERE,
                12,
                &[(0.095, 0.0), (0.1, 0.11), (0.015, 0.13), (0.02, 0.15), (0.0, 0.15)],
                seed.pick(&[STEEL, pottery]),
            );
            j.rod([0.09, 0.02, 0.09], [0.24, 0.07, 0.105], [0.01; 2], BLACK);
        }
    }
}
