//! The texture that clouds are made from. It tiles.

use glam::{IVec2, Vec2};
use image::RgbaImage;

const SIDE: u32 = 256;
/// What a step of one texel in the billows is multiplied by, to be stored.
const SLOPE_GAIN: f32 = 7.0;

/// Red is where clouds stand: it is spread evenly, so the share of it above a level is their cover. Alpha is their
/// billows, and green and blue are the slopes of those.
pub fn paint() -> RgbaImage {
    let heaps = layered(&[(3, 0.55), (7, 1.0), (13, 0.8), (27, 0.36), (53, 0.15)], smooth_noise);
    let billows = layered(&[(7, 0.46), (15, 0.28), (31, 0.17), (63, 0.09)], puffs);
    let mut sorted: Vec<f32> = heaps.iter().copied().step_by(7).collect();
    sorted.sort_by(f32::total_cmp);
    let mean = billows.iter().sum::<f32>() / billows.len() as f32;
    RgbaImage::from_fn(SIDE, SIDE, |x, row| {
        // A picture's first row is a texture's last.
        let y = SIDE - 1 - row;
        let billow = |x: u32, y: u32| billows[(y % SIDE * SIDE + x % SIDE) as usize];
        let rank = sorted.partition_point(|&other| other < heaps[(y * SIDE + x) as usize]);
        let slope = Vec2::new(billow(x + 1, y) - billow(x + SIDE - 1, y), billow(x, y + 1) - billow(x, y + SIDE - 1));
        let slope = 0.5 + 0.5 * SLOPE_GAIN * slope;
        let shares = [rank as f32 / sorted.len() as f32, slope.x, slope.y, 0.5 + billow(x, y) - mean];
        shares.map(|share| (255.0 * share).round() as u8).into()
    })
}

/// Each octave is a number of cells across the tile, and a weight.
fn layered(octaves: &[(i32, f32)], noise: fn(Vec2, &Lattice) -> f32) -> Vec<f32> {
    let mut sum = vec![0.0; (SIDE * SIDE) as usize];
    for &(cells, weight) in octaves {
        let lattice = Lattice::new(cells);
        for (value, i) in sum.iter_mut().zip(0..) {
            let at = Vec2::new((i % SIDE) as f32, (i / SIDE) as f32) * cells as f32 / SIDE as f32;
            *value += weight * noise(at, &lattice);
        }
    }
    sum
}

/// Two random numbers from 0 to 1 for each cell, with a border that repeats the far side.
struct Lattice {
    width: i32,
    points: Vec<Vec2>,
}

impl Lattice {
    fn new(cells: i32) -> Self {
        let (width, seed) = (cells + 2, crate::noise::Seed(cells as u64));
        let point = |i: i32| {
            let own = seed.at(IVec2::new(i % width, i / width) % cells);
            Vec2::new(own.numbered(0).unit() as f32, own.numbered(1).unit() as f32)
        };
        Self { width, points: (0..width * width).map(point).collect() }
    }

    fn at(&self, cell: IVec2) -> Vec2 {
        self.points[((cell.y + 1) * self.width + cell.x + 1) as usize]
    }
}

/// Perlin's.
fn smooth_noise(at: Vec2, lattice: &Lattice) -> f32 {
    let cell = at.as_ivec2();
    let within = at - cell.as_vec2();
    let eased = within * within * (3.0 - 2.0 * within);
    let corner = |step: IVec2| {
        let share = (1.0 - step.as_vec2() - eased).abs();
        share.x * share.y * (lattice.at(cell + step) - 0.5).dot(within - step.as_vec2())
    };
    [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(corner).iter().sum()
}

/// Domes around scattered points (Worley, 1996).
fn puffs(at: Vec2, lattice: &Lattice) -> f32 {
    let cells = (0..9).map(|i| at.as_ivec2() + IVec2::new(i % 3, i / 3) - 1);
    1.0 - cells.map(|cell| at.distance_squared(cell.as_vec2() + lattice.at(cell))).fold(1.0, f32::min)
}
