//! The grain of smooth ground, painted once. `shaders/materials/ground.glsl` reads it at three scales.

use crate::mesh::TextureStack;
use crate::noise::Seed;
use glam::IVec2;
use std::sync::{Arc, LazyLock};

const SIDE: usize = 256;

/// Red is mottling, green the height of rock, and blue and alpha its slope. Each lies about a half.
pub static GRAIN: LazyLock<Arc<TextureStack>> = LazyLock::new(|| Arc::new(paint()));

fn paint() -> TextureStack {
    let (mut mottling, mut rock) = (vec![0.5; SIDE * SIDE], vec![0.5; SIDE * SIDE]);
    for (cells, strength) in [(5, 0.26), (11, 0.26), (23, 0.26), (53, 0.28), (128, 0.36)] {
        for (sum, value) in mottling.iter_mut().zip(noise(Seed(1), cells)) {
            *sum += strength * value;
        }
    }
    // Folding the noise about its middle gives creases between swelling faces.
    for (cells, strength) in [(4, 0.75), (9, 0.5), (19, 0.3), (43, 0.18), (101, 0.1)] {
        for (sum, value) in rock.iter_mut().zip(noise(Seed(2), cells)) {
            *sum += strength * (2.0 * value.abs() - 0.36);
        }
    }
    let texel = |i: usize| {
        let (x, y) = (i % SIDE, i / SIDE);
        let at = |x: usize, y: usize| rock[y % SIDE * SIDE + x % SIDE];
        let slope = [at(x + 1, y) - at(x + SIDE - 1, y), at(x, y + 1) - at(x, y + SIDE - 1)].map(|it| 0.5 + 2.5 * it);
        [mottling[i], rock[i], slope[0], slope[1]].map(|share: f32| (share * 255.0) as u8)
    };
    TextureStack { side: SIDE as u32, layers: vec![(0..SIDE * SIDE).flat_map(texel).collect()], is_crisp: false }
}

/// Value noise from −0.5 to 0.5 that tiles, for each texel.
fn noise(seed: Seed, cells: usize) -> impl Iterator<Item = f32> {
    let knot = |i: usize| seed.numbered(cells as u64).at(IVec2::new((i % cells) as i32, (i / cells) as i32)).unit();
    let knots: Vec<f32> = (0..cells * cells).map(|i| knot(i) as f32 - 0.5).collect();
    let place = |texel: usize| {
        let (cell, within) = (texel * cells / SIDE, (texel * cells % SIDE) as f32 / SIDE as f32);
        (cell, (cell + 1) % cells, within * within * (3.0 - 2.0 * within))
    };
    let places: Vec<(usize, usize, f32)> = (0..SIDE).map(place).collect();
    (0..SIDE * SIDE).map(move |i| {
        let ((west, east, x), (south, north, y)) = (places[i % SIDE], places[i / SIDE]);
        let row = |row: usize| knots[row * cells + west] * (1.0 - x) + knots[row * cells + east] * x;
        row(south) * (1.0 - y) + row(north) * y
    })
}
