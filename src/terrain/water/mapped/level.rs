//! How high mapped water lies. A map does not say, so it comes from the ground along the shore.

use super::WaterKind;
use crate::geom::{Bounds, Point, Polygon, line, ring, snap_length};
use crate::terrain::heights::HeightField;

/// Water lies this far under its lowest banks, which is the room that a bridge at grade needs.
pub const FREEBOARD_M: f64 = 2.0;
const SAMPLE_SPACING_M: f64 = 12.0;
const MOST_SAMPLES: usize = 400;
/// The lowest banks are ignored up to this share, since heightmaps have pits.
const LOWEST_SHARE: f64 = 0.1;

/// The lower envelope of cones that stand on the lowest points of the banks. Still water has one, which is flat.
#[derive(Debug)]
pub struct Level {
    gauges: Vec<(Point, f64)>,
    /// As rise over run.
    fall: f64,
    least: f64,
}

impl Level {
    pub fn of(kind: WaterKind, outline: &Polygon, area: Bounds, heights: &HeightField, sea: Option<f64>) -> Self {
        /// A river falls this many times as fast in places as it does on the whole.
        const STEEPEST_OVER_MEAN: f64 = 1.5;
        /// A river whose banks differ by less than this is level.
        const LEAST_FALL_M: f64 = 1.0;
        /// As rise over run, where it falls at all.
        const GENTLEST_FALL: f64 = 0.003;
        let least = sea.unwrap_or(f64::NEG_INFINITY);
        let flat = |level: f64| Self { gauges: vec![(Point::ZERO, snap_length(level))], fall: 0.0, least };
        if kind == WaterKind::Sea {
            return flat(least);
        }
        let (whole, banks) = (banks([outline], outline.bounds(), heights), banks([outline], area, heights));
        let skipped = (LOWEST_SHARE * banks.len() as f64) as usize;
        // Half of a broad river's bank may be a hillside.
        let upper = if kind == WaterKind::River { banks.len() / 2 } else { banks.len() - 1 - skipped };
        let (low, high) = (banks[skipped].1, banks[upper].1);
        if kind == WaterKind::Lake || high - low.min(whole[whole.len() / 4].1) < LEAST_FALL_M {
            return flat(low - FREEBOARD_M);
        }
        let length = Bounds::of(&banks.iter().map(|bank| bank.0).collect::<Vec<_>>()).size().length();
        let fall = (STEEPEST_OVER_MEAN * (high - low) / length.max(1.0)).max(GENTLEST_FALL);
        let mut level = Self { gauges: Vec::new(), fall, least };
        for (point, height) in banks.into_iter().chain(whole) {
            if height - FREEBOARD_M < level.at(point) {
                level.gauges.push((point, height - FREEBOARD_M));
            }
        }
        level
    }

    pub fn at(&self, point: Point) -> f64 {
        let cones = self.gauges.iter().map(|&(gauge, level)| level + self.fall * gauge.distance(point));
        cones.fold(f64::INFINITY, f64::min).max(self.least)
    }
}

/// On a model of real heights it is 0.
pub fn of_sea<'a>(seas: impl IntoIterator<Item = &'a Polygon>, area: Bounds, heights: &HeightField) -> f64 {
    const LOW_COAST_M: f64 = 8.0;
    let banks = banks(seas, area, heights);
    let low = banks[(LOWEST_SHARE * banks.len() as f64) as usize].1;
    let is_flat = heights.range().0 == heights.range().1;
    if !is_flat && low.abs() < LOW_COAST_M { 0.0 } else { snap_length(low - FREEBOARD_M) }
}

/// Points of the shore with their heights, lowest first. There is at least one. Those in the area are preferred.
fn banks<'a>(
    outlines: impl IntoIterator<Item = &'a Polygon>,
    area: Bounds,
    heights: &HeightField,
) -> Vec<(Point, f64)> {
    let rings = outlines.into_iter().flat_map(Polygon::rings);
    let mut points: Vec<Point> = rings.flat_map(|it| line::densify(&ring::closed(it), SAMPLE_SPACING_M)).collect();
    if points.iter().any(|&point| area.contains(point)) {
        points.retain(|&point| area.contains(point));
    }
    let samples = points.iter().step_by(points.len().div_ceil(MOST_SAMPLES));
    let mut banks: Vec<(Point, f64)> = samples.map(|&point| (point, heights.at(point))).collect();
    banks.sort_by(|a, b| a.1.total_cmp(&b.1));
    banks
}
