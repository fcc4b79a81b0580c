//! Gradient noise (Perlin, 2002) in the plane.

use super::Seed;
use glam::DVec2;
use std::ops::Range;

/// Smooth noise from about −1 to 1, with features one unit across.
pub(crate) fn perlin(seed: Seed, at: DVec2) -> f64 {
    let (column, row) = (Place::new(at.x), Place::new(at.y));
    product(column.column_terms(&gradients(seed, column.cell, row.cell)), row.row_terms())
}

/// A place along one axis of the lattice. Within a cell, the noise is a sum of four products, each of a term that
/// depends only on the column and one that depends only on the row. That is what makes a grid cheap.
#[derive(Clone, Copy)]
struct Place {
    cell: f64,
    within: f64,
    eased: f64,
}

impl Place {
    #[inline(always)]
    fn new(at: f64) -> Self {
        let cell = at.floor();
        Self { cell, within: at - cell, eased: fade(at - cell) }
    }

    #[inline(always)]
    fn column_terms(self, [a, b, c, d]: &Gradients) -> [f64; 4] {
        let (x, t) = (self.within, self.eased);
        [mix(a.0 * x, b.0 * (x - 1.0), t), mix(a.1, b.1, t), mix(c.0 * x, d.0 * (x - 1.0), t), mix(c.1, d.1, t)]
    }

    #[inline(always)]
    fn row_terms(self) -> [f64; 4] {
        let (south, north) = (1.6 * (1.0 - self.eased), 1.6 * self.eased);
        [south, south * self.within, north, north * (self.within - 1.0)]
    }
}

#[inline(always)]
fn product(column: [f64; 4], row: [f64; 4]) -> f64 {
    (column[0] * row[0] + column[1] * row[1]) + (column[2] * row[2] + column[3] * row[3])
}

/// At a cell's corners: south-west, south-east, north-west and north-east.
type Gradients = [(f64, f64); 4];

#[inline(always)]
fn gradients(seed: Seed, west: f64, south: f64) -> Gradients {
    let (west, south) = (west as i32, south as i32);
    let (key, east, north) = (seed.0 as u32, west.wrapping_add(1), south.wrapping_add(1));
    [gradient(key, west, south), gradient(key, east, south), gradient(key, west, north), gradient(key, east, north)]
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

/// Only additions and multiplications, in the order that `perlin` has, so every instruction set gives the same bits.
/// Its loops have fixed lengths or run over plain slices, which the compiler turns into vectors.
#[multiversion::multiversion(targets("x86_64+avx+avx2"))]
fn fill(octaves: &[Octave], xs: &[f64], ys: &[f64]) -> Vec<f64> {
    let width = xs.len();
    let (mut sums, mut row_terms) = (vec![0.0; width * ys.len()], vec![[0.0; 4]; ys.len()]);
    let mut scratch = vec![0.0; 7 * width + 3 * ys.len()];
    let (terms, axes) = scratch.split_at_mut(4 * width);
    let (columns, rows) = axes.split_at_mut(3 * width);
    for &Octave { seed, frequency, shift, weight } in octaves {
        let (columns, rows) = (Axis::new(xs, frequency, shift.x, columns), Axis::new(ys, frequency, shift.y, rows));
        for (terms, place) in row_terms.iter_mut().zip(rows.places(0..ys.len())) {
            *terms = place.row_terms();
        }
        let mut first = 0;
        while first < ys.len() {
            let band = rows.run_from(first);
            take_terms(terms, &columns, seed, rows.cells[first]);
            let (sums, row_terms) = (&mut sums[first * width..], &row_terms[band.clone()]);
            let mut done = 0;
            while done < width {
                let (sums, terms) = (&mut sums[done..], &terms[done..]);
                done += match width - done {
                    12.. => add::<12>(sums, terms, width, row_terms, weight),
                    4.. => add::<4>(sums, terms, width, row_terms, weight),
                    _ => add::<1>(sums, terms, width, row_terms, weight),
                };
            }
            first = band.end;
        }
    }
    for sum in &mut sums {
        *sum = rounded_off(*sum);
    }
    sums
}

/// A grid's places along one axis, field by field.
struct Axis<'a> {
    cells: &'a [f64],
    within: &'a [f64],
    eased: &'a [f64],
}

impl<'a> Axis<'a> {
    /// `room` holds three numbers for each place.
    #[inline(always)]
    fn new(metres: &[f64], frequency: f64, shift: f64, room: &'a mut [f64]) -> Self {
        let (cells, rest) = room.split_at_mut(metres.len());
        let (within, eased) = rest.split_at_mut(metres.len());
        for (((cell, within), eased), at) in cells.iter_mut().zip(&mut *within).zip(&mut *eased).zip(metres) {
            Place { cell: *cell, within: *within, eased: *eased } = Place::new(at * frequency + shift);
        }
        Self { cells, within, eased }
    }

    #[inline(always)]
    fn places(&self, run: Range<usize>) -> impl Iterator<Item = Place> {
        let fields = self.cells[run.clone()].iter().zip(&self.within[run.clone()]).zip(&self.eased[run]);
        fields.map(|((&cell, &within), &eased)| Place { cell, within, eased })
    }

    /// The places from one on that share its cell.
    #[inline(always)]
    fn run_from(&self, first: usize) -> Range<usize> {
        let (cell, rest) = (self.cells[first].to_bits(), &self.cells[first..]);
        first..first + rest.iter().position(|other| other.to_bits() != cell).unwrap_or(rest.len())
    }
}

/// The columns' first terms in one row of cells, then their second terms, and so on.
#[inline(always)]
fn take_terms(terms: &mut [f64], columns: &Axis, seed: Seed, row: f64) {
    let (width, mut first) = (columns.cells.len(), 0);
    let (south, north) = terms.split_at_mut(2 * width);
    let ((a, b), (c, d)) = (south.split_at_mut(width), north.split_at_mut(width));
    while first < width {
        let (run, corners) = (columns.run_from(first), gradients(seed, columns.cells[first], row));
        let own = a[first..].iter_mut().zip(&mut b[first..]).zip(&mut c[first..]).zip(&mut d[first..]);
        first = run.end;
        for ((((a, b), c), d), place) in own.zip(columns.places(run)) {
            [*a, *b, *c, *d] = place.column_terms(&corners);
        }
    }
}

/// Adds an octave to the first `N` columns of some rows, while those columns' terms stay in registers. Returns `N`.
#[inline(always)]
fn add<const N: usize>(sums: &mut [f64], terms: &[f64], width: usize, rows: &[[f64; 4]], weight: f64) -> usize {
    let mut own = [[0.0; N]; 4];
    (0..4).for_each(|which| own[which].copy_from_slice(&terms[which * width..][..N]));
    let [a, b, c, d] = own;
    for (y, &row) in rows.iter().enumerate() {
        let (sums, mut added) = (&mut sums[y * width..][..N], [0.0; N]);
        for i in 0..N {
            added[i] = sums[i] + weight * product([a[i], b[i], c[i], d[i]], row);
        }
        sums.copy_from_slice(&added);
    }
    N
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_vectorised_grid_has_the_bits_of_single_points() {
        for (count, step) in [(0, 1.0), (1, 1.0), (19, -7.0), (37, 1.0), (36, 4.0), (22, 173.3)] {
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
