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
    1.6 * mix(mix(slope(0, 0), slope(1, 0), fade(x)), mix(slope(0, 1), slope(1, 1), fade(x)), fade(y))
}

fn fade(t: f64) -> f64 {
    t * t * t * (t * (t * 6.0 - 15.0) + 10.0)
}

fn mix(a: f64, b: f64, t: f64) -> f64 {
    a + (b - a) * t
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
        rounded_off(sum)
    }

    /// [`Fractal::at`] for every pair of an `x` and a `y`, row by row, with the very same bits.
    pub fn fill(&self, xs: &[f64], ys: &[f64]) -> Vec<f64> {
        fill(&self.octaves, xs, ys)
    }
}

fn rounded_off(sum: f64) -> f64 {
    let limited = sum.clamp(-1.0, 1.0);
    limited * (1.5 - 0.5 * limited * limited)
}

/// Columns are taken this many at a time, which the compiler turns into vectors.
const LANES: usize = 4;

/// What a few columns share between one row of the lattice and the next.
#[derive(Clone, Copy, Default)]
struct Columns {
    cell: [i32; LANES],
    within: [f64; LANES],
    eased: [f64; LANES],
    /// For the four corners: the gradient's part along x, already multiplied, and its part along y.
    along_x: [[f64; LANES]; 4],
    along_y: [[f64; LANES]; 4],
}

/// Only additions and multiplications, in the order that `perlin` has, so every instruction set gives the same bits.
#[multiversion::multiversion(targets("x86_64+avx+avx2"))]
fn fill(octaves: &[Octave], xs: &[f64], ys: &[f64]) -> Vec<f64> {
    let groups = xs.len().div_ceil(LANES).max(1);
    let (mut sums, mut columns) = (vec![[0.0; LANES]; groups * ys.len()], vec![Columns::default(); groups]);
    for octave in octaves {
        for (i, x) in xs.iter().map(|x| x * octave.frequency + octave.shift.x).enumerate() {
            let (group, lane) = (&mut columns[i / LANES], i % LANES);
            (group.cell[lane], group.within[lane]) = (x.floor() as i32, x - x.floor());
            group.eased[lane] = fade(group.within[lane]);
        }
        let mut lattice_row = None;
        for (sums, y) in sums.chunks_exact_mut(groups).zip(ys.iter().map(|y| y * octave.frequency + octave.shift.y)) {
            let (row, within) = (y.floor() as i32, y - y.floor());
            if lattice_row.replace(row) != Some(row) {
                take_gradients(&mut columns, octave.seed.0 as u32, row);
            }
            let (eased, north) = (fade(within), [within, within - 1.0]);
            for (sum, group) in sums.iter_mut().zip(&columns) {
                *sum = std::array::from_fn(|lane| {
                    let slope =
                        |corner: usize| group.along_x[corner][lane] + group.along_y[corner][lane] * north[corner / 2];
                    let (low, high) =
                        (mix(slope(0), slope(1), group.eased[lane]), mix(slope(2), slope(3), group.eased[lane]));
                    sum[lane] + octave.weight * (1.6 * mix(low, high, eased))
                });
            }
        }
    }
    let mut values = Vec::with_capacity(xs.len() * ys.len());
    for row in sums.chunks_exact(groups) {
        values.extend(row.as_flattened()[..xs.len()].iter().map(|&sum| rounded_off(sum)));
    }
    values
}

#[inline(always)]
fn take_gradients(columns: &mut [Columns], key: u32, row: i32) {
    let mut known: Option<(i32, [(f64, f64); 4])> = None;
    for (group, lane) in (0..columns.len()).flat_map(|group| (0..LANES).map(move |lane| (group, lane))) {
        let (cell, group) = (columns[group].cell[lane], &mut columns[group]);
        let corners =
            || [0, 1, 2, 3].map(|corner| gradient(key, cell.wrapping_add(corner % 2), row.wrapping_add(corner / 2)));
        known = known.filter(|known| known.0 == cell).or_else(|| Some((cell, corners())));
        for (corner, (along_x, along_y)) in known.iter().flat_map(|known| known.1).enumerate() {
            group.along_x[corner][lane] = along_x * (group.within[lane] - (corner % 2) as f64);
            group.along_y[corner][lane] = along_y;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_vectorised_grid_has_the_bits_of_single_points() {
        for (count, step) in [(0, 1.0), (1, 1.0), (37, 1.0), (22, 173.3)] {
            let (noise, line) = (Fractal::new(Seed(9), 90.0, 6, 0.45), |from: f64| {
                (0..count).map(|i| from + step * f64::from(i)).collect::<Vec<_>>()
            });
            let (xs, ys) = (line(-20.5), line(98_765.0));
            let single =
                ys.iter().flat_map(|&y| xs.iter().map(move |&x| DVec2::new(x, y))).map(|at| noise.at(at).to_bits());
            assert!(noise.fill(&xs, &ys).into_iter().map(f64::to_bits).eq(single));
        }
    }

    #[test]
    fn a_fractal_uses_its_range_and_is_continuous() {
        let noise = Fractal::new(Seed(3), 100.0, 5, 0.5);
        let values: Vec<f64> = (0..100_000).map(|i| noise.at(DVec2::new(f64::from(i) * 0.2, 7.0))).collect();
        assert!(values.iter().all(|value| value.abs() <= 1.0));
        assert!(values.iter().any(|&value| value > 0.8) && values.iter().any(|&value| value < -0.8));
        assert!(values.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.05));
    }
}
