//! What one street passes over, and the heights that keep nearest to that between its two junctions.

use crate::city::plan::shore::Shore;
use crate::config::Pair;
use crate::geom::{Point, line, snap, snap_length};
use crate::terrain::Terrain;
use glam::DVec3;

const STATION_M: f64 = 7.0;
/// A quay and a bridge's deck stand this far above the water.
const FREEBOARD_M: f64 = 2.0;
const HIGHEST_ARCH_M: f64 = 3.0;
/// A junction that is off the ground pulls its street off for about this far.
const EASING_M: f64 = 45.0;

/// At evenly spaced stations, both ends included.
pub struct LongSection {
    pub length: f64,
    /// The natural ground, or a bridge's line over water.
    pub wanted: Vec<f64>,
    /// What the street must stay above.
    pub least: Vec<f64>,
    pub is_wet: bool,
}

impl LongSection {
    pub fn along(points: &[Point], shore: &Shore, terrain: &Terrain) -> Self {
        let (length, is_wet) = (line::length(points), shore.is_wet(points));
        let steps = (length / STATION_M).ceil().max(1.0) as usize;
        let stations = at_distances(points, (0..=steps).map(|i| length * i as f64 / steps as f64));
        let sea = terrain.sea_level().unwrap_or(-1e6);
        let water = |&at: &Point| match is_wet {
            true => terrain.water_level(at).into_iter().chain(shore.level_near(at, 1.5 * STATION_M)).reduce(f64::max),
            false => None,
        };
        let levels: Vec<Option<f64>> = stations.iter().map(water).collect();
        let least: Vec<f64> = levels.iter().map(|level| level.unwrap_or(sea).max(sea) + FREEBOARD_M).collect();
        let mut wanted: Vec<f64> =
            stations.iter().zip(&least).map(|(&at, least)| terrain.elevation(at).max(*least)).collect();
        // A bridge keeps the line of its banks, and rises a little in the middle.
        let mut first = 0;
        for span in levels.chunk_by(|a, b| a.is_some() == b.is_some()) {
            let (last, banks) = (first + span.len() - 1, (wanted[first], wanted[first + span.len() - 1]));
            for i in (first + 1..last).filter(|_| span[0].is_some()) {
                let share = (i - first) as f64 / (last - first) as f64;
                let arch = (0.02 * STATION_M * (last - first) as f64).min(HIGHEST_ARCH_M) * 4.0 * share * (1.0 - share);
                wanted[i] = (Pair(banks.0, banks.1).at(share) + arch).max(least[i]);
            }
            first = last + 1;
        }
        for _ in 0..3 {
            let around = |i: usize| {
                if i == 0 || i == steps { wanted[i] } else { (wanted[i - 1] + 2.0 * wanted[i] + wanted[i + 1]) / 4.0 }
            };
            wanted = (0..=steps).map(around).collect();
        }
        Self { length, wanted, least, is_wet }
    }

    pub fn ends(&self) -> [f64; 2] {
        [self.wanted[0], self.wanted[self.wanted.len() - 1]]
    }

    /// The wanted and the least height at a distance along it.
    fn at(&self, along: f64) -> (f64, f64) {
        let place = (along / self.length).clamp(0.0, 1.0) * (self.wanted.len() - 1) as f64;
        let (before, after) = (place.floor() as usize, place.ceil() as usize);
        (Pair(self.wanted[before], self.wanted[after]).at(place.fract()), self.least[before].max(self.least[after]))
    }
}

/// The part of a street that may slope: all but the level aprons at its ends.
pub struct GradeLine {
    /// How far along the street each of its evenly spaced stations is.
    stations: Vec<f64>,
    wanted: Vec<f64>,
    /// Already as gentle as the street must be.
    least: Vec<f64>,
    /// The most that it may rise from one station to the next.
    step: f64,
}

impl GradeLine {
    pub fn new(long_section: &LongSection, [start, end]: [f64; 2], steepest: f64) -> Self {
        let length = long_section.length - start - end;
        let steps = (length / STATION_M).ceil().max(1.0) as usize;
        let stations: Vec<f64> = (0..=steps).map(|i| start + length * i as f64 / steps as f64).collect();
        let (wanted, mut least): (Vec<f64>, Vec<f64>) = stations.iter().map(|&along| long_section.at(along)).unzip();
        for (i, &level) in long_section.least.iter().enumerate() {
            let along = long_section.length * i as f64 / (long_section.least.len() - 1) as f64;
            let nearest = ((along - start) / length * steps as f64).round().clamp(0.0, steps as f64) as usize;
            least[nearest] = least[nearest].max(level);
        }
        let step = steepest * length / steps as f64;
        Self { stations, wanted, least: raised(least, step), step }
    }

    pub fn greatest_rise(&self) -> f64 {
        self.step * (self.stations.len() - 1) as f64
    }

    pub fn least_at_ends(&self) -> [f64; 2] {
        [self.least[0], self.least[self.least.len() - 1]]
    }

    /// How far it must leave the ground, even if its junctions were wherever suited it.
    pub fn deepest_earthwork(&self) -> f64 {
        raised(self.wanted.clone(), self.step)
            .into_iter()
            .zip(&self.wanted)
            .map(|(upper, wanted)| (upper - wanted) / 2.0)
            .fold(0.0, f64::max)
    }

    /// How far it does leave the ground, between junctions at these heights.
    pub fn misfit(&self, ends: [f64; 2]) -> f64 {
        self.heights(ends)
            .into_iter()
            .zip(&self.wanted)
            .map(|(height, wanted)| (height - wanted).abs())
            .fold(0.0, f64::max)
    }

    fn heights(&self, ends: [f64; 2]) -> Vec<f64> {
        let last = self.stations.len() - 1;
        let easing = EASING_M.min(self.stations[last] - self.stations[0]);
        let eased = |i: usize| {
            let pull = |end: f64, at: usize| {
                (end - self.wanted[at]) * (1.0 - (self.stations[i] - self.stations[at]).abs() / easing).max(0.0)
            };
            self.wanted[i] + pull(ends[0], 0) + pull(ends[1], last)
        };
        // The mean of the envelopes of bounded slope cuts as much as it fills.
        let upper = raised((0..=last).map(eased).collect(), self.step);
        let lower = raised((0..=last).map(|i| -eased(i)).collect(), self.step);
        let height = |i: usize| {
            let reach = [i, last - i].map(|steps| self.step * steps as f64);
            let mean = ((upper[i] - lower[i]) / 2.0).max(self.least[i]);
            mean.max(ends[0] - reach[0]).max(ends[1] - reach[1]).min(ends[0] + reach[0]).min(ends[1] + reach[1])
        };
        (0..=last).map(height).collect()
    }

    /// The centre line with heights, and with a vertex wherever its grade changes.
    pub fn lift(&self, points: &[Point], ends: [f64; 2]) -> Vec<DVec3> {
        const TOLERANCE_M: f64 = 0.015;
        const CRUMB_M: f64 = 0.4;
        let mut section = vec![Point::new(0.0, ends[0])];
        section.extend(self.stations.iter().zip(self.heights(ends)).map(|(&along, height)| Point::new(along, height)));
        section.push(Point::new(line::length(points), ends[1]));
        let section = line::simplify(&section, TOLERANCE_M);
        let (mut lifted, mut start, mut next) = (vec![points[0].extend(ends[0])], 0.0, 1);
        for pair in points.windows(2) {
            let end = start + pair[0].distance(pair[1]);
            while next + 1 < section.len() && section[next].x < end {
                let Point { x: along, y: height } = section[next];
                if along > start + CRUMB_M && along < end - CRUMB_M {
                    lifted.push(snap(pair[0].move_towards(pair[1], along - start)).extend(snap_length(height)));
                }
                next += 1;
            }
            let (before, after) = (section[next - 1], section[next]);
            let share = ((end - before.x) / (after.x - before.x).max(1e-9)).min(1.0);
            lifted.push(pair[1].extend(snap_length(Pair(before.y, after.y).at(share))));
            start = end;
        }
        lifted
    }
}

/// Raises heights as little as it takes for neighbours to differ by at most `step`.
fn raised(mut heights: Vec<f64>, step: f64) -> Vec<f64> {
    (1..heights.len()).for_each(|i| heights[i] = heights[i].max(heights[i - 1] - step));
    (1..heights.len()).rev().for_each(|i| heights[i - 1] = heights[i - 1].max(heights[i] - step));
    heights
}

/// The points at rising distances along a line.
fn at_distances(points: &[Point], distances: impl Iterator<Item = f64>) -> Vec<Point> {
    let (mut i, mut start) = (0, 0.0);
    let at = |along: f64| {
        while i + 2 < points.len() && start + points[i].distance(points[i + 1]) < along {
            (start, i) = (start + points[i].distance(points[i + 1]), i + 1);
        }
        points[i].move_towards(points[i + 1], along - start)
    };
    distances.map(at).collect()
}
