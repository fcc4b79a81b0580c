//! Rivers drawn by hand. Their level follows the ground down from the source, and never rises.

use super::{BANK_HEIGHT_M, Bodies, Body, LEAST_HALF_WIDTH_M, Reach};
use crate::config::RiverPath;
use crate::geom::{Point, line};
use crate::terrain::heights::HeightField;

const STEP_M: f64 = 16.0;
/// Corners are rounded within this distance, so that the river stays where it was drawn.
const ROUNDING_M: f64 = 60.0;
/// How fast a tributary may fall to meet the river that it ends in.
const FALL: f64 = 0.05;

pub(super) fn trace(paths: &[RiverPath], heights: &HeightField, sea: f64) -> Bodies {
    let mut bodies = Bodies::new([]);
    for path in paths {
        let corners: Vec<Point> = path.points.iter().copied().map(Point::from).collect();
        let points =
            line::densify(&line::simplify(&line::smooth(&line::densify(&corners, ROUNDING_M), 2), 0.1), STEP_M);
        let (half_width, mouth) = ((path.width / 2.0).max(LEAST_HALF_WIDTH_M), points[points.len() - 1]);
        let joined =
            bodies.shores(mouth).filter(|shore| shore.distance < half_width).map(|shore| shore.level).reduce(f64::min);
        let mut lowest = f64::MAX;
        let level = |&point: &Point| {
            lowest = lowest.min(heights.at(point) - BANK_HEIGHT_M);
            joined.map_or(lowest, |level| lowest.clamp(level, level + FALL * point.distance(mouth))).max(sea)
        };
        let levels: Vec<f64> = points.iter().map(level).collect();
        for i in 1..points.len() {
            bodies.push(Body::River(Reach {
                ends: [points[i], points[i - 1]],
                levels: [levels[i], levels[i - 1]],
                half_widths: [half_width; 2],
            }));
        }
    }
    bodies
}
