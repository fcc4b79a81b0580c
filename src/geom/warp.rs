//! A smooth map of the plane, as a Chebyshev polynomial each way. It stands in for one that is slow to work out.

use super::Point;
use std::f64::consts::PI;

const TERMS: usize = 8;

#[derive(Debug)]
pub(crate) struct Warp {
    reach: f64,
    /// By the degree in y, then in x.
    coefficients: [[Point; TERMS]; TERMS],
}

impl Warp {
    /// Follows `exact` within `reach` of the origin each way. There is none if that fails anywhere it is asked.
    pub fn fit(reach: f64, exact: impl Fn(Point) -> Option<Point>) -> Option<Self> {
        let nodes: [f64; TERMS] = std::array::from_fn(|i| libm::cos(PI * (i as f64 + 0.5) / TERMS as f64));
        let weights = |node: f64| {
            let mut weights = polynomials(node).map(|value| value * 2.0 / TERMS as f64);
            weights[0] /= 2.0;
            weights
        };
        let mut coefficients = [[Point::ZERO; TERMS]; TERMS];
        for node in super::lattice(&nodes, &nodes) {
            let value = exact(node * reach)?;
            for (row, down) in coefficients.iter_mut().zip(weights(node.y)) {
                for (coefficient, across) in row.iter_mut().zip(weights(node.x)) {
                    *coefficient += value * across * down;
                }
            }
        }
        Some(Self { reach, coefficients })
    }

    /// A point out of reach counts as the nearest one within it.
    pub fn at(&self, point: Point) -> Point {
        let within = (point / self.reach).clamp(Point::NEG_ONE, Point::ONE);
        let (across, down) = (polynomials(within.x), polynomials(within.y));
        let row = |row: &[Point; TERMS]| row.iter().zip(across).map(|(&it, value)| it * value).sum::<Point>();
        self.coefficients.iter().zip(down).map(|(coefficients, value)| row(coefficients) * value).sum()
    }
}

fn polynomials(x: f64) -> [f64; TERMS] {
    let mut values = [x; TERMS];
    values[0] = 1.0;
    for i in 2..TERMS {
        values[i] = 2.0 * x * values[i - 1] - values[i - 2];
    }
    values
}
