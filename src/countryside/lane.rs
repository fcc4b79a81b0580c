//! A lane's line, levels and cross-section.

use super::land::{Land, Spot};
use crate::city::KERB_HEIGHT_M;
use crate::config::Pair;
use crate::geom::{Bounds, Point, line, smoothstep};
use glam::DVec3;

pub const STATION_SPACING_M: f64 = 5.0;
/// No lane is farther than this above or below the ground, but on a bridge.
pub const DEEPEST_EARTHWORK_M: f64 = 4.5;
/// A lane is on a bridge when it is this near to water, and then this high above it.
const ABUTMENT_M: f64 = 4.0;
const BRIDGE_CLEARANCE_M: f64 = 2.2;
const LONGEST_BRIDGE_M: f64 = 70.0;
/// A lane has lost the tilt of what it leaves after this far.
const SETTLING_M: f64 = 14.0;
pub const PARAPET_HEIGHT_M: f64 = 1.0;
/// A lane's mouth lies on the sidewalk that it crosses, this far above the street.
pub const MOUTH_LIFT_M: f64 = KERB_HEIGHT_M + 0.035;
/// The ground beside the paving: how far out from its edge, and how far down.
pub const SHOULDER: [(f64, f64); 3] = [(0.0, 0.0), (0.45, 0.07), (2.0, 1.3)];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LaneKind {
    /// The way out of town.
    Road,
    /// In the fringe of a dense district. It has footways.
    Street,
    /// A short, paved way to some houses.
    Byway,
    /// The unpaved way to a farm.
    Track,
    Drive,
}

impl LaneKind {
    pub fn half_width(self) -> f64 {
        match self {
            Self::Road => 2.6,
            Self::Street => 4.3,
            Self::Byway => 1.9,
            Self::Track => 1.5,
            Self::Drive => 1.25,
        }
    }

    /// Of each, which is part of the half width.
    pub fn footway_width(self) -> f64 {
        if self == Self::Street { 1.4 } else { 0.0 }
    }
}

/// Where a lane begins, at the edge of what it leaves.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Start {
    pub at: DVec3,
    pub heading: Point,
    /// The rise to the left, which is the grade of what it leaves.
    pub tilt: f64,
    pub is_on_a_street: bool,
}

/// A cross-section.
#[derive(Debug, Clone, Copy)]
pub struct Station {
    pub at: DVec3,
    pub left: Point,
    pub half_width: f64,
    pub tilt: f64,
    pub is_bridge: bool,
}

impl Station {
    /// On the plane of the paving, this many metres left of its middle.
    pub fn beside(&self, left: f64) -> DVec3 {
        self.at + self.left.extend(self.tilt) * left
    }
}

#[derive(Debug)]
pub struct Lane {
    pub kind: LaneKind,
    pub stations: Vec<Station>,
    pub leaves_a_street: bool,
    /// The one whose paving it copies.
    pub district: usize,
    pub bounds: Bounds,
}

/// The piece of a lane between two stations.
#[derive(Debug, Clone, Copy)]
pub struct Span {
    pub kind: LaneKind,
    pub district: usize,
    pub ends: [Station; 2],
}

impl Span {
    pub fn line(&self) -> [Point; 2] {
        self.ends.map(|end| end.at.truncate())
    }

    pub fn is_bridge(&self) -> bool {
        self.ends[0].is_bridge || self.ends[1].is_bridge
    }

    /// How far a point is outside the paving, and the paving's height abreast of it.
    pub fn abreast(&self, point: Point) -> (f64, f64) {
        let ([from, to], [a, b]) = (self.ends, self.line());
        let share = ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0);
        let (offset, half_width) = (point - a.lerp(b, share), Pair(from.half_width, to.half_width).at(share));
        let left = offset.dot(from.left).clamp(-half_width, half_width);
        (offset.length() - half_width, Pair(from.beside(left).z, to.beside(left).z).at(share))
    }
}

impl Lane {
    /// A lane on a smooth line, as near the ground as its grade allows. None if that is not near enough.
    pub fn graded(kind: LaneKind, start: Start, course: &[Point], land: &Land) -> Option<Self> {
        let points = evenly_spaced(course);
        let spots: Vec<Spot> = points.iter().map(|&point| land.spot(point)).collect();
        let heights = levels(start.at.z, &points, &spots, land.max_grade);
        let mut bridged = 0.0;
        for (i, (spot, height)) in spots.iter().zip(&heights).enumerate() {
            bridged = if spot.shore < ABUTMENT_M { bridged + STATION_SPACING_M } else { 0.0 };
            let fits = if bridged > 0.0 {
                bridged <= LONGEST_BRIDGE_M && *height >= spot.water_level + 1.2
            } else {
                (height - spot.height).abs() <= DEEPEST_EARTHWORK_M
            };
            // Its first metres may be within the town's outline where that curves.
            if !fits || spot.is_sea_or_beach || spot.from_town < (2.0 * i as f64 - 1.0).min(7.0) {
                return None;
            }
        }
        let mut lane = Self::through(kind, start, &points, &heights);
        lane.district = land.nearest_district(points[0]);
        lane.stations.iter_mut().zip(spots).for_each(|(station, spot)| station.is_bridge = spot.shore < ABUTMENT_M);
        Some(lane)
    }

    /// The same lane, with its far end brought to a turning off another. None if that makes it too steep.
    pub fn joined_to(mut self, turning: Start, max_grade: f64) -> Option<Self> {
        const LARGEST_MISFIT_M: f64 = 2.0;
        let last = self.stations.len() - 1;
        let misfit = turning.at.z - self.stations[last].at.z;
        for (i, station) in self.stations.iter_mut().enumerate() {
            station.at.z += misfit * i as f64 / last as f64;
            station.tilt -= turning.tilt * smoothstep(SETTLING_M, 0.0, (last - i) as f64 * STATION_SPACING_M);
        }
        self.stations[last].left = -turning.heading.perp();
        let is_drivable = |span: Span| {
            let [from, to] = span.line();
            (span.ends[1].at.z - span.ends[0].at.z).abs() <= max_grade * from.distance(to) + 1e-6
        };
        let fits = misfit.abs() <= LARGEST_MISFIT_M && self.spans().all(is_drivable);
        fits.then_some(self)
    }

    /// Whether anything may turn off at a station, which must be well away from its ends and from bridges.
    pub fn can_branch_at(&self, station: usize) -> bool {
        const APART: usize = 3;
        let around = station.checked_sub(APART).and_then(|first| self.stations.get(first..=station + APART));
        around.is_some_and(|around| around.iter().all(|it| !it.is_bridge))
    }

    /// A straight drive that has reached `level` after `climb` metres, and goes on for the rest of its length.
    pub fn drive(start: Start, climb: f64, length: f64, level: f64) -> Self {
        let points = [0.0, climb / 2.0, climb, length].map(|along| start.at.truncate() + start.heading * along);
        let heights = [start.at.z, (start.at.z + level) / 2.0, level, level];
        Self::through(LaneKind::Drive, Start { is_on_a_street: false, ..start }, &points, &heights)
    }

    fn through(kind: LaneKind, start: Start, points: &[Point], heights: &[f64]) -> Self {
        let (flare, settled_after) = match kind {
            LaneKind::Drive => (0.3, 3.0),
            LaneKind::Street => (0.0, SETTLING_M),
            _ => (0.9, SETTLING_M),
        };
        let station = |i: usize| {
            let ahead = if i == 0 { start.heading } else { points[(i + 1).min(points.len() - 1)] - points[i - 1] };
            let share_of_start = smoothstep(settled_after, 0.0, points[i].distance(points[0]));
            Station {
                at: points[i].extend(heights[i]),
                left: ahead.normalize_or(start.heading).perp(),
                half_width: kind.half_width() + flare * share_of_start.powi(4),
                tilt: start.tilt * share_of_start,
                is_bridge: false,
            }
        };
        let stations = (0..points.len()).map(station).collect();
        Self { kind, stations, leaves_a_street: start.is_on_a_street, district: 0, bounds: Bounds::of(points) }
    }

    pub fn spans(&self) -> impl Iterator<Item = Span> {
        self.stations.windows(2).map(|pair| Span { kind: self.kind, district: self.district, ends: [pair[0], pair[1]] })
    }

    pub fn line(&self) -> Vec<Point> {
        self.stations.iter().map(|station| station.at.truncate()).collect()
    }

    /// Where something carries on from its far end.
    pub fn end(&self) -> Start {
        let last = self.stations[self.stations.len() - 1];
        Start { at: last.at, heading: -last.left.perp(), tilt: 0.0, is_on_a_street: false }
    }

    /// Where something turns off at an inner station: to the left for a `side` of 1, and to the right for −1.
    pub fn turning(&self, station: usize, side: f64) -> Start {
        let [before, here, after] = [station - 1, station, station + 1].map(|i| self.stations[i]);
        let grade = (after.at.z - before.at.z) / after.at.truncate().distance(before.at.truncate());
        // It starts just under this lane's paving, so that no gap opens on a curve.
        let at = here.beside(side * (here.half_width - 0.25)) - DVec3::Z * 0.02;
        Start { at, heading: here.left * side, tilt: -grade * side, is_on_a_street: false }
    }

    /// Whether a point is in the way of traffic between this lane and the street that it leaves.
    pub fn has_in_its_mouth(&self, point: Point) -> bool {
        let first = self.stations[0];
        let offset = point - first.at.truncate();
        offset.dot(first.left).abs() < first.half_width + 2.5 && (-1.0..6.0).contains(&offset.dot(first.left.perp()))
    }
}

pub fn evenly_spaced(course: &[Point]) -> Vec<Point> {
    let length = line::length(course);
    let count = (length / STATION_SPACING_M).ceil().max(2.0);
    (0..=count as usize).map(|i| line::walk(course, length * i as f64 / count).0).collect()
}

/// The height that a lane would have at a spot if it could be as steep as it liked.
pub fn wanted_height(spot: &Spot) -> f64 {
    if spot.shore < 3.0 * ABUTMENT_M { spot.height.max(spot.water_level + BRIDGE_CLEARANCE_M) } else { spot.height }
}

/// Halfway between the lowest drivable line that is never under the ground, and the highest that is never above it.
fn levels(first: f64, points: &[Point], spots: &[Spot], max_grade: f64) -> Vec<f64> {
    const SMOOTHING_PASSES: usize = 6;
    let climb = |i: usize| max_grade * points[i].distance(points[i - 1]);
    let envelope = |sign: f64| {
        let mut heights: Vec<f64> = spots.iter().map(|spot| sign * wanted_height(spot)).collect();
        (1..points.len()).for_each(|i| heights[i] = heights[i].max(heights[i - 1] - climb(i)));
        (1..points.len()).rev().for_each(|i| heights[i - 1] = heights[i - 1].max(heights[i] - climb(i)));
        heights
    };
    let mut heights: Vec<f64> =
        envelope(1.0).iter().zip(envelope(-1.0)).map(|(high, low)| (high - low) / 2.0).collect();
    heights[0] = first;
    for _ in 0..SMOOTHING_PASSES {
        for i in 1..points.len() {
            let eased = heights.get(i + 1).map_or(heights[i], |next| (heights[i - 1] + 2.0 * heights[i] + next) / 4.0);
            heights[i] = eased.clamp(heights[i - 1] - climb(i), heights[i - 1] + climb(i));
        }
    }
    heights
}
