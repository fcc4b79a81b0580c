//! A plain grid of heights, for files and for programs that shape their own.

use super::heights::{border_share, widen_valleys};
use crate::config::{Pair, Side};
use crate::error::{Error, Result};
use crate::geom::Point;
use crate::mesh::{Colour, Mesh, Vertex};
use crate::noise::{Fractal, Seed};
use glam::DVec3;
use std::ops::RangeInclusive;

/// Heights in metres, centred on the origin, with the top row to the north.
///
/// ```
/// use cityloom::{Heightmap, Side};
///
/// let hills = Heightmap::flat([65, 65], 8.0)?.with_perlin(7, 0.0..=80.0, 300.0, 5);
/// let island = hills.with_valleys().with_flat_borders(&Side::ALL, 100.0, 0.0).map(|_, height| height - 2.0);
/// assert_eq!(island.elevation([256.0, 0.0].into()), -2.0);
/// assert_eq!(island.to_mesh().triangles(), 2 * 64 * 64);
/// # Ok::<(), cityloom::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Heightmap {
    size: [usize; 2],
    cell_size: f64,
    values: Vec<f32>,
}

impl Heightmap {
    /// `size` is columns and rows, and `values` go row by row from the north-west.
    pub fn from_values(size: [usize; 2], cell_size: f64, values: Vec<f32>) -> Result<Self> {
        let is_sound = size[0].checked_mul(size[1]) == Some(values.len())
            && !values.is_empty()
            && cell_size > 0.0
            && cell_size.is_finite();
        if !is_sound || values.iter().any(|value| !value.is_finite()) {
            let (columns, rows, count) = (size[0], size[1], values.len());
            let needs = "needs a finite value for each sample and a cell size above 0";
            return Err(Error::Request(format!(
                "a heightmap of {columns} x {rows} {needs}, but has {count} values and a cell size of {cell_size}"
            )));
        }
        Ok(Self { size, cell_size, values })
    }

    /// Level, at height 0.
    pub fn flat(size: [u16; 2], cell_size: f64) -> Result<Self> {
        Self::from_values(size.map(usize::from), cell_size, vec![0.0; usize::from(size[0]) * usize::from(size[1])])
    }

    /// Columns and rows.
    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    pub fn values(&self) -> &[f32] {
        &self.values
    }

    /// From the lowest height to the highest.
    pub fn range(&self) -> RangeInclusive<f64> {
        let heights = self.values.iter().map(|&value| f64::from(value));
        heights.clone().fold(f64::MAX, f64::min)..=heights.fold(f64::MIN, f64::max)
    }

    /// Interpolated between samples, and level past the edge.
    pub fn elevation(&self, point: Point) -> f64 {
        let last = self.half_extent() * 2.0 / self.cell_size;
        self.interpolate((Point::new(point.x, -point.y) / self.cell_size + last / 2.0).clamp(Point::ZERO, last))
    }

    /// The same at a column and a row.
    pub(crate) fn between_samples(&self, at: Point) -> f64 {
        self.interpolate(at.clamp(Point::ZERO, self.size.map(|side| (side - 1) as f64).into()))
    }

    fn interpolate(&self, at: Point) -> f64 {
        let (column, row, within) = (at.x as usize, at.y as usize, at.fract());
        let value = |right: usize, down: usize| {
            f64::from(
                self.values[(row + down).min(self.size[1] - 1) * self.size[0] + (column + right).min(self.size[0] - 1)],
            )
        };
        let across = |down: usize| value(0, down) + (value(1, down) - value(0, down)) * within.x;
        across(0) + (across(1) - across(0)) * within.y
    }

    /// Replaces each height with what `change` makes of its place and its value.
    #[must_use]
    pub fn map(mut self, mut change: impl FnMut(Point, f64) -> f64) -> Self {
        for i in 0..self.values.len() {
            self.values[i] = change(self.place(i), self.values[i].into()) as f32;
        }
        self
    }

    /// Adds another map, which may have any size.
    #[must_use]
    pub fn plus(self, other: &Self) -> Self {
        self.map(|point, height| height + other.elevation(point))
    }

    /// Adds Perlin noise of up to 12 octaves. It matches a config's `Perlin` with the same `seed`.
    #[must_use]
    pub fn with_perlin(self, seed: u64, range: RangeInclusive<f64>, wavelength: f64, octaves: u32) -> Self {
        let noise = Fractal::new(Seed(seed), wavelength.max(1e-3), octaves.min(12), Fractal::USUAL_PERSISTENCE);
        self.map(|point, height| height + Pair(*range.start(), *range.end()).at(0.5 + 0.5 * noise.at(point)))
    }

    /// Adds a random height to each sample.
    #[must_use]
    pub fn with_random(self, seed: u64, range: RangeInclusive<f64>) -> Self {
        let mut random = Seed(seed).stream();
        self.map(|_, height| height + random.between(*range.start(), *range.end()))
    }

    /// Widens the low ground along an exponential curve, and keeps the range.
    #[must_use]
    pub fn with_valleys(self) -> Self {
        let (low, high) = self.range().into_inner();
        self.map(|_, height| widen_valleys(Pair(low, high), height))
    }

    /// Falls off to `height` within `margin` of the chosen sides, so that two maps join there.
    #[must_use]
    pub fn with_flat_borders(self, sides: &[Side], margin: f64, height: f64) -> Self {
        let half = self.half_extent();
        self.map(|point, own| height + (own - height) * border_share(point, half, sides, margin))
    }

    /// A white mesh with smooth normals, centred on the origin.
    pub fn to_mesh(&self) -> Mesh {
        let vertex = |i: usize| {
            let (point, half) = (self.place(i), self.half_extent());
            let slope = |axis: Point| {
                let [behind, ahead] = [-1.0, 1.0].map(|way| (point + axis * way * self.cell_size).clamp(-half, half));
                (self.elevation(ahead) - self.elevation(behind)) / ahead.distance(behind).max(1e-9)
            };
            let normal = DVec3::new(-slope(Point::X), -slope(Point::Y), 1.0).normalize();
            Vertex {
                position: point.as_vec2().extend(self.values[i]).into(),
                normal: (normal * 127.0).round().extend(0.0).as_i8vec4().into(),
                uv: point.as_vec2().into(),
                colour: Colour::WHITE.with_alpha(255),
                ..Vertex::default()
            }
        };
        let [columns, rows] = self.size.map(|side| side as u32);
        let squares = (0..rows - 1).flat_map(|row| (0..columns - 1).map(move |column| row * columns + column));
        let indices = squares.flat_map(|i| [i, i + columns, i + 1, i + 1, i + columns, i + columns + 1]).collect();
        Mesh::new((0..self.values.len()).map(vertex).collect(), indices)
    }

    fn half_extent(&self) -> Point {
        Point::from(self.size.map(|side| (side - 1) as f64)) * self.cell_size / 2.0
    }

    fn place(&self, i: usize) -> Point {
        (Point::new((i % self.size[0]) as f64, (i / self.size[0]) as f64) * self.cell_size - self.half_extent())
            * Point::new(1.0, -1.0)
    }
}
