//! Gradient noise (Perlin, 2002) in the plane.

use super::Seed;
use glam::DVec2;

/// Smooth noise from about −1 to 1, with features one unit across.
pub(crate) fn perlin(seed: Seed, at: DVec2) -> f64 {
    let cell = at.floor();
    let (x, y) = (at.x - cell.x, at.y - cell.y);
    let (column, row) = (cell.x as i32, cell.y as i32);
    let slope = |east: i32, north: i32| {
        let (along_x, along_y) = gradient(seed.0 as u32, column.wrapping_add(east), row.wrapping_add(north));
        along_x * (x - f64::from(east)) + along_y * (y - f64::from(north))
    };
    let fade = |t: f64| t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
    let mix = |a: f64, b: f64, t: f64| a + (b - a) * t;
    1.6 * mix(mix(slope(0, 0), slope(1, 0), fade(x)), mix(slope(0, 1), slope(1, 1), fade(x)), fade(y))
}

fn gradient(key: u32, column: i32, row: i32) -> (f64, f64) {
    let mut bits = key ^ (column as u32).wrapping_mul(0x9E37_79B1) ^ (row as u32).wrapping_mul(0x85EB_CA77);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x2C1B_3C6D);
    bits = (bits ^ (bits >> 13)).wrapping_mul(0x297A_2D39);
    bits ^= bits >> 16;
    (f64::from(bits as i16) / 32768.0, f64::from((bits >> 16) as i16) / 32768.0)
}

/// Octaves of noise, each with half the wavelength of the last.
#[derive(Debug, Clone)]
pub(crate) struct Fractal {
    octaves: Vec<Octave>,
}

#[derive(Debug, Clone)]
struct Octave {
    seed: Seed,
    frequency: f64,
    /// Keeps the octaves' zeros, which lie on their lattices, from lining up.
    shift: DVec2,
    weight: f64,
}

impl Fractal {
    pub const USUAL_PERSISTENCE: f64 = 0.45;

    pub fn new(seed: Seed, wavelength: f64, octaves: u32, persistence: f64) -> Self {
        let weights = std::iter::successors(Some(1.0), |weight| Some(weight * persistence)).take(octaves as usize);
        let spread = weights.clone().map(|weight: f64| weight * weight).sum::<f64>().sqrt();
        let octave = |(i, weight): (usize, f64)| {
            let seed = seed.numbered(i as u64);
            let shift = DVec2::new(seed.numbered(0).unit(), seed.numbered(1).unit());
            Octave { seed, frequency: f64::from(1u32 << i) / wavelength, shift, weight: weight / spread }
        };
        Self { octaves: weights.enumerate().map(octave).collect() }
    }

    /// From −1 to 1. Peaks are rounded off, so the range is well used and never left.
    pub fn at(&self, point: DVec2) -> f64 {
        let sum: f64 = self.octaves.iter().map(|o| o.weight * perlin(o.seed, point * o.frequency + o.shift)).sum();
        let limited = sum.clamp(-1.0, 1.0);
        limited * (1.5 - 0.5 * limited * limited)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fractal_uses_its_range_and_is_continuous() {
        let noise = Fractal::new(Seed(3), 100.0, 5, 0.5);
        let values: Vec<f64> = (0..100_000).map(|i| noise.at(DVec2::new(f64::from(i) * 0.2, 7.0))).collect();
        assert!(values.iter().all(|value| value.abs() <= 1.0));
        assert!(values.iter().any(|&value| value > 0.8) && values.iter().any(|&value| value < -0.8));
        assert!(values.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.05));
    }
}
