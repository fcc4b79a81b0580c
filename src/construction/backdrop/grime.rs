//! Noise for weathering: broad mottling, streaks, the field that patches are cut from, and fine mottling.

use crate::construction::pattern::SIDE;
use crate::geom::{Point, smoothstep};
use crate::noise::Seed;
use glam::IVec2;

/// The side of one repeat.
pub const GRIME_M: f64 = 14.0;

/// Smooth noise from -0.5 to 0.5 that tiles, with its lattice drawn once.
struct Octave {
    cells: IVec2,
    values: Vec<f64>,
}

impl Octave {
    fn new(seed: Seed, cells: IVec2) -> Self {
        let seed = seed.at(cells);
        Self { cells, values: (0..cells.x * cells.y).map(|i| seed.numbered(i as u64).unit() - 0.5).collect() }
    }

    fn at(&self, at: Point) -> f64 {
        let scaled = at * self.cells.as_dvec2();
        let low = scaled.as_ivec2();
        let high = IVec2::select((low + 1).cmpeq(self.cells), IVec2::ZERO, low + 1);
        let eased = (scaled - low.as_dvec2()).map(|t| t * t * (3.0 - 2.0 * t));
        let value = |x: i32, y: i32| self.values[(y * self.cells.x + x) as usize];
        let row = |y: i32| value(low.x, y) * (1.0 - eased.x) + value(high.x, y) * eased.x;
        row(low.y) * (1.0 - eased.y) + row(high.y) * eased.y
    }
}

/// A sum about a half, of octaves that are given as their cells across and up, and their weights.
fn fractal(name: &str, octaves: &[(i32, i32, f64)]) -> impl Fn(Point) -> f64 + use<> {
    let octave = |&(x, y, weight): &(i32, i32, f64)| (Octave::new(Seed(0).named(name), IVec2::new(x, y)), weight);
    let octaves: Vec<(Octave, f64)> = octaves.iter().map(octave).collect();
    move |at: Point| 0.5 + octaves.iter().map(|(octave, weight)| weight * octave.at(at)).sum::<f64>()
}

pub fn paint() -> Vec<u8> {
    let broad = fractal("broad", &[(4, 3, 0.55), (11, 7, 0.4), (29, 17, 0.22), (71, 53, 0.12)]);
    let streaks = fractal("streaks", &[(19, 4, 0.4), (67, 6, 0.5), (171, 11, 0.5)]);
    let patches = fractal("patches", &[(5, 6, 0.6), (14, 17, 0.35), (41, 43, 0.16), (113, 113, 0.07)]);
    let fine = fractal("fine", &[(23, 31, 0.5), (59, 71, 0.4), (151, 151, 0.4)]);
    let texel = |i: i32| {
        let at = (IVec2::new(i % SIDE, i / SIDE).as_dvec2() + 0.5) / f64::from(SIDE);
        [broad(at), smoothstep(0.35, 1.0, streaks(at)), patches(at), fine(at)].map(|part| (part * 255.0) as u8)
    };
    (0..SIDE * SIDE).flat_map(texel).collect()
}
