//! The tiling textures that shape puddles, streaks, drifts and ripples; see `shaders/lib/weather.glsl`.

use crate::mesh::TextureStack;
use crate::noise::Seed;
use glam::{DVec2, IVec2};

const SIDE: i32 = 256;
/// The cells along a side in each octave, and its weight.
const BLOTCHES: [(i32, f64); 5] = [(5, 0.6), (11, 1.0), (23, 0.7), (47, 0.35), (97, 0.15)];
const GRAIN: [(i32, f64); 4] = [(7, 1.0), (17, 0.7), (41, 0.4), (89, 0.2)];
/// What the grain's rise over two texels is multiplied by.
const SLOPE_GAIN: f64 = 2.0;
/// Along a side. Each has a cell to itself.
const RIPPLES: i32 = 6;

pub fn textures() -> TextureStack {
    let (blotches, grain) = (noise(Seed(1), &BLOTCHES), noise(Seed(2), &GRAIN));
    let index = |texel: IVec2| (texel.y.rem_euclid(SIDE) * SIDE + texel.x.rem_euclid(SIDE)) as usize;
    let slope = |texel: IVec2, way: IVec2| 0.5 + SLOPE_GAIN * (grain[index(texel + way)] - grain[index(texel - way)]);
    let noises = |at: IVec2| [blotches[index(at)], grain[index(at)], slope(at, IVec2::X), slope(at, IVec2::Y)];
    TextureStack { side: SIDE as u32, layers: vec![layer(noises), layer(ripple)], is_crisp: false }
}

fn texels() -> impl Iterator<Item = IVec2> {
    (0..SIDE * SIDE).map(|i| IVec2::new(i % SIDE, i / SIDE))
}

fn layer(texel: impl Fn(IVec2) -> [f64; 4]) -> Vec<u8> {
    texels().flat_map(|at| texel(at).map(|part| (part * 255.0).round() as u8)).collect()
}

/// Value noise for each texel, spread evenly from 0 to 1, so that a threshold is also the share that lies below it.
fn noise(seed: Seed, octaves: &[(i32, f64)]) -> Vec<f64> {
    let octave = |texel: IVec2, cells: i32| {
        let at = texel.as_dvec2() * f64::from(cells) / f64::from(SIDE);
        let eased = at.fract().map(|share| share * share * (3.0 - 2.0 * share));
        let corner = |x: i32, y: i32| seed.numbered(cells as u64).at((at.as_ivec2() + IVec2::new(x, y)) % cells).unit();
        let row = |y: i32| corner(0, y) * (1.0 - eased.x) + corner(1, y) * eased.x;
        row(0) * (1.0 - eased.y) + row(1) * eased.y
    };
    let sum = |texel: IVec2| octaves.iter().map(|&(cells, weight)| weight * octave(texel, cells)).sum();
    let sums: Vec<f64> = texels().map(sum).collect();
    let mut sorted = sums.clone();
    sorted.sort_by(f64::total_cmp);
    sums.iter().map(|sum| sorted.partition_point(|other| other < sum) as f64 / sorted.len() as f64).collect()
}

/// The share of the way from where a drop lands to its ring's end, the way out, and when it lands (Lagarde, 2013).
fn ripple(texel: IVec2) -> [f64; 4] {
    let at = (texel.as_dvec2() + 0.5) * f64::from(RIPPLES) / f64::from(SIDE);
    let mut luck = Seed(3).at(at.as_ivec2()).stream();
    let radius = luck.between(0.28, 0.48);
    let centre = DVec2::new(luck.within(0.49 - radius), luck.within(0.49 - radius)) + 0.5;
    let (way, distance) = ((at.fract() - centre) / radius).normalize_and_length();
    let way = if distance < 1.0 { way } else { DVec2::ZERO };
    [distance.min(1.0), 0.5 + 0.5 * way.x, 0.5 + 0.5 * way.y, luck.unit()]
}
