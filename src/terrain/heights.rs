//! The height of the ground at any point, built from a config's `heights`.

use crate::config::{Heights, Pair, Side};
use crate::geom::{Bounds, Point, ring, smoothstep};
use crate::noise::{Fractal, Seed};
use glam::IVec2;

/// How hard `Valleys` presses the low ground down.
const VALLEY_EXPONENT: f64 = 3.0;

#[derive(Debug)]
pub(super) enum HeightField {
    Flat(f64),
    Perlin { noise: Fractal, range: Pair },
    Random { seed: Seed, range: Pair, cell_size: f64 },
    Sum { layers: Vec<Self>, scale: f64 },
    Shape { of: Box<Self>, outline: Vec<Point>, reach: Bounds, height: f64, margin: f64 },
    Curve { of: Box<Self>, points: Vec<(f64, f64)> },
    Valleys { of: Box<Self>, range: Pair },
    FlattenBorder { of: Box<Self>, half_size: Point, sides: Vec<Side>, margin: f64, height: f64 },
}

impl HeightField {
    pub fn new(spec: &Heights, seed: Seed) -> Self {
        let inner = |of: &Heights| Box::new(Self::new(of, seed));
        match spec {
            Heights::Flat { height } => Self::Flat(*height),
            Heights::Perlin { range, wavelength, octaves, persistence, seed: own } => Self::Perlin {
                noise: Fractal::new(own.map_or(seed, Seed), *wavelength, *octaves, *persistence),
                range: *range,
            },
            Heights::Random { range, cell_size, seed: own } => {
                Self::Random { seed: own.map_or(seed, Seed), range: *range, cell_size: *cell_size }
            }
            Heights::Sum { layers, scale } => {
                let layer = |(i, layer): (usize, &Heights)| Self::new(layer, seed.numbered(i as u64));
                Self::Sum { layers: layers.iter().enumerate().map(layer).collect(), scale: *scale }
            }
            Heights::Shape { of, area, height, margin } => {
                let outline = area.outline();
                Self::Shape {
                    of: inner(of),
                    reach: Bounds::of(&outline).grown(*margin),
                    outline,
                    height: *height,
                    margin: *margin,
                }
            }
            Heights::Curve { of, points } if points.is_empty() => *inner(of),
            Heights::Curve { of, points } => Self::Curve { of: inner(of), points: points.clone() },
            Heights::Valleys { of } => {
                let of = inner(of);
                Self::Valleys { range: of.range(), of }
            }
            Heights::FlattenBorder { of, size, sides, margin, height } => {
                let half_size = Point::new(size.0, size.1) / 2.0;
                Self::FlattenBorder { of: inner(of), half_size, sides: sides.clone(), margin: *margin, height: *height }
            }
        }
    }

    pub fn at(&self, point: Point) -> f64 {
        let mix = |from: f64, to: f64, share: f64| from + (to - from) * share;
        match self {
            Self::Flat(height) => *height,
            Self::Perlin { noise, range } => range.at(0.5 + 0.5 * noise.at(point)),
            Self::Random { seed, range, cell_size } => {
                let cell = (point / *cell_size).floor();
                let within = point / *cell_size - cell;
                let corner = |east: i32, north: i32| seed.at(cell.as_ivec2() + IVec2::new(east, north)).unit();
                let row = |north: i32| mix(corner(0, north), corner(1, north), within.x);
                range.at(mix(row(0), row(1), within.y))
            }
            Self::Sum { layers, scale } => scale * layers.iter().map(|layer| layer.at(point)).sum::<f64>(),
            Self::Shape { of, reach, .. } if !reach.contains(point) => of.at(point),
            Self::Shape { of, outline, height, margin, .. } => match ring::signed_distance(outline, point) {
                ..=0.0 => *height,
                outside => mix(*height, of.at(point), smoothstep(0.0, *margin, outside)),
            },
            Self::Curve { of, points } => follow_curve(points, of.at(point)),
            Self::Valleys { range, .. } if range.0 == range.1 => range.0,
            Self::Valleys { of, range } => {
                let share = (of.at(point) - range.0) / (range.1 - range.0);
                range.at(libm::expm1(VALLEY_EXPONENT * share) / libm::expm1(VALLEY_EXPONENT))
            }
            Self::FlattenBorder { of, half_size, sides, margin, height } => {
                let kept = |side: &Side| {
                    let inside = match side {
                        Side::North => half_size.y - point.y,
                        Side::East => half_size.x - point.x,
                        Side::South => half_size.y + point.y,
                        Side::West => half_size.x + point.x,
                    };
                    // A Gaussian with three standard deviations to the margin.
                    if inside <= 0.0 { 0.0 } else { -libm::expm1(-4.5 * (inside / margin) * (inside / margin)) }
                };
                mix(*height, of.at(point), sides.iter().map(kept).product())
            }
        }
    }

    /// No height lies outside this.
    pub fn range(&self) -> Pair {
        let spanning =
            |values: &[f64]| values.iter().fold(Pair(f64::MAX, f64::MIN), |all, &v| Pair(all.0.min(v), all.1.max(v)));
        match self {
            Self::Flat(height) => Pair(*height, *height),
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
