//! The height of the ground at any point, built from a config's `heights`.

use super::height_file::PlacedHeights;
use crate::config::{Config, Heights, Pair, Problem, Side};
use crate::error::Result;
use crate::geom::{Bounds, Point, ring, smoothstep};
use crate::import::Layout;
use crate::noise::{Fractal, Seed};
use glam::IVec2;

/// How hard `Valleys` presses the low ground down.
const VALLEY_EXPONENT: f64 = 3.0;

#[derive(Debug)]
pub(super) enum HeightField {
    Flat(f64),
    File(PlacedHeights),
    Perlin { noise: Fractal, range: Pair },
    Random { seed: Seed, range: Pair, cell_size: f64 },
    Sum { layers: Vec<Self>, scale: f64 },
    Shape { of: Box<Self>, outline: Vec<Point>, reach: Bounds, height: f64, margin: f64 },
    Curve { of: Box<Self>, points: Vec<(f64, f64)> },
    Valleys { of: Box<Self>, range: Pair },
    FlattenBorder { of: Box<Self>, half_size: Point, sides: Vec<Side>, margin: f64, height: f64 },
}

/// Reads the files that a field needs, and gathers their warnings.
pub(super) struct FieldBuilder<'a> {
    pub config: &'a Config,
    pub warnings: Vec<String>,
}

impl FieldBuilder<'_> {
    /// `field` is where `spec` stands in the config.
    pub fn build(&mut self, spec: &Heights, seed: Seed, field: &str) -> Result<HeightField> {
        let mut inner = |of: &Heights| self.build(of, seed, &format!("{field}.of")).map(Box::new);
        Ok(match *spec {
            Heights::Flat { height } => HeightField::Flat(height),
            Heights::Perlin { range, wavelength, octaves, persistence, seed: own } => HeightField::Perlin {
                noise: Fractal::new(own.map_or(seed, Seed), wavelength, octaves, persistence),
                range,
            },
            Heights::Random { range, cell_size, seed: own } => {
                HeightField::Random { seed: own.map_or(seed, Seed), range, cell_size }
            }
            Heights::Image { ref path, cell_size, range, encoding } => {
                self.file(path, Layout::Image { encoding }, cell_size, range, field)?
            }
            Heights::Raw { ref path, cell_size, range, size, sample } => self.file(
                path,
                Layout::Raw { size: size.map(|size| (size.0 as u32, size.1 as u32)), sample },
                cell_size,
                range,
                field,
            )?,
            Heights::Sum { ref layers, scale } => {
                let layer = |(i, layer): (usize, &Heights)| {
                    self.build(layer, seed.numbered(i as u64), &format!("{field}.layers[{i}]"))
                };
                HeightField::Sum { layers: layers.iter().enumerate().map(layer).collect::<Result<_>>()?, scale }
            }
            Heights::Shape { ref of, ref area, height, margin } => {
                let outline = area.outline();
                HeightField::Shape {
                    of: inner(of)?,
                    reach: Bounds::of(&outline).grown(margin),
                    outline,
                    height,
                    margin,
                }
            }
            Heights::Curve { ref of, ref points } if points.is_empty() => *inner(of)?,
            Heights::Curve { ref of, ref points } => HeightField::Curve { of: inner(of)?, points: points.clone() },
            Heights::Valleys { ref of } => inner(of).map(|of| HeightField::Valleys { range: of.range(), of })?,
            Heights::FlattenBorder { ref of, size, ref sides, margin, height } => HeightField::FlattenBorder {
                of: inner(of)?,
                half_size: Point::new(size.0, size.1) / 2.0,
                sides: sides.clone(),
                margin,
                height,
            },
        })
    }

    fn file(
        &mut self,
        path: &str,
        layout: Layout,
        cell_size: Option<f64>,
        range: Option<Pair>,
        field: &str,
    ) -> Result<HeightField> {
        let loaded =
            PlacedHeights::load(&self.config.resolve(path), layout, cell_size, range, self.config, &mut self.warnings);
        loaded.map(HeightField::File).map_err(|error| {
            self.config.reject(&[Problem { path: format!("{field}.path"), message: error.to_string() }])
        })
    }
}

impl HeightField {
    pub fn at(&self, point: Point) -> f64 {
        crate::cancel::checkpoint();
        self.over(point, |layer| layer.at(point))
    }

    /// [`HeightField::at`] for every pair of an `x` and a `y`, row by row. It is many times faster where there is noise.
    pub fn fill(&self, xs: &[f64], ys: &[f64]) -> Vec<f64> {
        crate::cancel::checkpoint();
        let points = || crate::geom::lattice(xs, ys);
        match self {
            Self::Perlin { noise, range } => {
                noise.fill(xs, ys).into_iter().map(|value| range.at(0.5 + 0.5 * value)).collect()
            }
            Self::Flat(_) | Self::File(_) | Self::Random { .. } => points().map(|point| self.at(point)).collect(),
            Self::Sum { layers, scale } => {
                let layers: Vec<Vec<f64>> = layers.iter().map(|layer| layer.fill(xs, ys)).collect();
                (0..xs.len() * ys.len()).map(|i| scale * layers.iter().map(|layer| layer[i]).sum::<f64>()).collect()
            }
            Self::Shape { of, .. }
            | Self::Curve { of, .. }
            | Self::Valleys { of, .. }
            | Self::FlattenBorder { of, .. } => {
                points().zip(of.fill(xs, ys)).map(|(point, inner)| self.over(point, |_| inner)).collect()
            }
        }
    }

    /// The height at a point, given that of each field within this one.
    fn over(&self, point: Point, inner: impl Fn(&Self) -> f64) -> f64 {
        let mix = |from: f64, to: f64, share: f64| from + (to - from) * share;
        match self {
            Self::Flat(height) => *height,
            Self::File(file) => file.elevation(point),
            Self::Perlin { noise, range } => range.at(0.5 + 0.5 * noise.at(point)),
            Self::Random { seed, range, cell_size } => {
                let cell = (point / *cell_size).floor();
                let within = point / *cell_size - cell;
                let corner = |east: i32, north: i32| seed.at(cell.as_ivec2() + IVec2::new(east, north)).unit();
                let row = |north: i32| mix(corner(0, north), corner(1, north), within.x);
                range.at(mix(row(0), row(1), within.y))
            }
            Self::Sum { layers, scale } => scale * layers.iter().map(inner).sum::<f64>(),
            Self::Shape { of, reach, .. } if !reach.contains(point) => inner(of),
            Self::Shape { of, outline, height, margin, .. } => match ring::signed_distance(outline, point) {
                ..=0.0 => *height,
                outside => mix(*height, inner(of), smoothstep(0.0, *margin, outside)),
            },
            Self::Curve { of, points } => follow_curve(points, inner(of)),
            Self::Valleys { of, range } => widen_valleys(*range, inner(of)),
            Self::FlattenBorder { of, half_size, sides, margin, height } => {
                mix(*height, inner(of), border_share(point, *half_size, sides, *margin))
            }
        }
    }

    /// No height lies outside this.
    pub fn range(&self) -> Pair {
        let spanning =
            |values: &[f64]| values.iter().fold(Pair(f64::MAX, f64::MIN), |all, &v| Pair(all.0.min(v), all.1.max(v)));
        match self {
            Self::Flat(height) => Pair(*height, *height),
            Self::File(file) => spanning(&<[f64; 2]>::from(file.map.range().into_inner())),
            Self::Perlin { range, .. } | Self::Random { range, .. } | Self::Valleys { range, .. } => *range,
            Self::Sum { layers, scale } => {
                let sum = layers.iter().map(Self::range).fold(Pair(0.0, 0.0), |sum, r| Pair(sum.0 + r.0, sum.1 + r.1));
                spanning(&[sum.0 * scale, sum.1 * scale])
            }
            Self::Shape { of, height, .. } | Self::FlattenBorder { of, height, .. } => {
                let Pair(low, high) = of.range();
                spanning(&[low, high, *height])
            }
            Self::Curve { points, .. } => spanning(&points.iter().map(|point| point.1).collect::<Vec<_>>()),
        }
    }
}

pub(super) fn widen_valleys(range: Pair, height: f64) -> f64 {
    let share = if range.0 == range.1 { 0.0 } else { (height - range.0) / (range.1 - range.0) };
    range.at(libm::expm1(VALLEY_EXPONENT * share) / libm::expm1(VALLEY_EXPONENT))
}

/// How much of its own height a point keeps: none at the chosen sides and beyond, and all past the margin.
pub(super) fn border_share(point: Point, half_size: Point, sides: &[Side], margin: f64) -> f64 {
    let kept = |side: &Side| {
        let inside = match side {
            Side::North => half_size.y - point.y,
            Side::East => half_size.x - point.x,
            Side::South => half_size.y + point.y,
            Side::West => half_size.x + point.x,
        };
        // A Gaussian with three standard deviations to the margin, stretched to reach 1 there.
        let depth = (inside / margin).min(1.0);
        if inside <= 0.0 { 0.0 } else { libm::expm1(-4.5 * depth * depth) / libm::expm1(-4.5) }
    };
    sides.iter().map(kept).product()
}

/// Straight between the points, and level beyond them.
fn follow_curve(points: &[(f64, f64)], input: f64) -> f64 {
    let next = points.partition_point(|point| point.0 < input);
    let (before, after) = (points[next.saturating_sub(1)], points[next.min(points.len() - 1)]);
    if before.0 == after.0 {
        before.1
    } else {
        before.1 + (after.1 - before.1) * (input - before.0) / (after.0 - before.0)
    }
}
