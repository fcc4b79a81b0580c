//! The walkways, as people use them: with a width, and with the parts marked that vehicles cross.

mod clearance;
mod crossings;
mod open_ground;
mod shortcuts;

pub use clearance::Station;
pub use crossings::{Crossed, Crossing, CrossingUse};
pub use shortcuts::is_walkable;

use super::footprint::Slide;
use super::{Footprint, Level, Streetscape};
use crate::city::{Paved, VERGE_WIDTH_M};
use crate::geom::{Bounds, Point, SpatialIndex, line};
use crate::roads::{Extent, Roads, Walkway, WalkwayKind, Walkways};
use rayon::prelude::*;
use std::ops::Range;
use std::sync::OnceLock;

/// What a person keeps from vehicles: half their width, and what they stray from their line.
const BERTH_M: f64 = 0.55;
const STATION_M: f64 = 0.5;
/// How far behind its door a trip starts and ends.
const INDOORS_M: f64 = 0.5;

pub struct Footway {
    pub kind: WalkwayKind,
    pub ends: [u32; 2],
    pub points: Vec<Point>,
    pub length: f64,
    /// The bridge, ramp or tunnel that it is on.
    pub off_grade: Option<Paved>,
    /// How far people may be to each side of its line, where nothing is in the way.
    half_width: f64,
    pub crossings: Range<u32>,
    /// Where vehicles come within that width.
    hazards: Vec<Footprint>,
    stations: OnceLock<Vec<Station>>,
}

/// One straight part of a footway.
pub struct Segment {
    pub way: u32,
    /// What no vehicle may touch while a person is there.
    pub core: Slide,
    /// All that people may use.
    band: Footprint,
}

pub struct Footways {
    pub ways: Vec<Footway>,
    pub nodes: Vec<Point>,
    /// For each node, the legs that start there.
    pub legs: Vec<Vec<Leg>>,
    /// For each building, the way to its door.
    pub doors: Vec<Option<u32>>,
    pub crossings: Vec<Crossing>,
    segments: Vec<Segment>,
    index: SpatialIndex,
}

/// A footway in one direction.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Leg(pub u32);

impl Leg {
    pub fn new(way: u32, is_backward: bool) -> Self {
        Self(2 * way + u32::from(is_backward))
    }

    pub fn way(self) -> u32 {
        self.0 / 2
    }

    pub fn reversed(self) -> Self {
        Self(self.0 ^ 1)
    }

    pub fn is_backward(self) -> bool {
        self.0 % 2 == 1
    }
}

impl Footways {
    pub fn new(scape: &dyn Streetscape, extent: &Extent) -> Self {
        let (roads, walkways) = (scape.roads(), Walkways::within(scape.roads(), extent));
        let footway = |way: &Walkway| {
            let steps = walkways.building_at(way.ends[1]).map(|building| scape.way_from_door(building));
            let points = steps.map_or_else(|| way.points.clone(), |steps| indoors(by_steps(&way.points, steps)));
            Footway {
                kind: way.kind,
                ends: way.ends.map(|node| node as u32),
                length: line::length(&points),
                points,
                off_grade: way.off_grade,
                half_width: half_width(roads, way),
                crossings: 0..0,
                hazards: Vec::new(),
                stations: OnceLock::new(),
            }
        };
        let shortcuts = shortcuts::across_squares(&walkways, scape, extent);
        let ways: Vec<Footway> = walkways.ways().par_iter().chain(&shortcuts).map(footway).collect();
        let (mut legs, mut doors) =
            (vec![Vec::new(); walkways.nodes().len()], vec![None; roads.plan().buildings.len()]);
        for (number, way) in (0..).zip(&ways) {
            match walkways.building_at(way.ends[1] as usize) {
                Some(building) => doors[building] = Some(number),
                None => (0..2).for_each(|end| legs[way.ends[end] as usize].push(Leg::new(number, end == 1))),
            }
        }
        let segments: Vec<Segment> = (0..).zip(&ways).flat_map(|(number, way)| way.segments(number, roads)).collect();
        let index = SpatialIndex::of_bounds(16.0, segments.iter().map(|it| it.band.bounds()));
        Self { ways, nodes: walkways.nodes().to_vec(), legs, doors, crossings: Vec::new(), segments, index }
    }

    pub fn way(&self, number: u32) -> &Footway {
        &self.ways[number as usize]
    }

    /// The node where a leg ends.
    pub fn end_of(&self, leg: Leg) -> u32 {
        self.way(leg.way()).ends[usize::from(!leg.is_backward())]
    }

    /// The way and the station that are nearest to a point, if that is well away from any crossing.
    pub fn station_near(&self, point: Point, reach: f64) -> Option<(u32, u32)> {
        let is_for_strolling = |it: &&Segment| {
            let way = self.way(it.way);
            !matches!(way.kind, WalkwayKind::Door | WalkwayKind::Steps) && way.off_grade.is_none()
        };
        let nearest = |it: &Segment| {
            let (Slide { footprint, span }, half) = (it.core, (it.core.span[1] - it.core.span[0]) / 2.0);
            let along = footprint.heading.dot(point - footprint.centre).clamp(-half, half);
            (point.distance(footprint.centre + footprint.heading * along), it.way, span[0] + half + along)
        };
        let found = self.segments_near(Bounds::around(point, reach)).filter(is_for_strolling).map(nearest);
        let (_, way, along) = found.filter(|it| it.0 < reach).min_by(|a, b| a.0.total_cmp(&b.0))?;
        let station = (self.way(way).station_at(along) as u32).min(self.way(way).last_station());
        (!self.is_near_crossing(way, station)).then_some((way, station))
    }

    pub fn segments_near(&self, area: Bounds) -> impl Iterator<Item = &Segment> {
        self.index.near(area).into_iter().map(|i| &self.segments[i]).filter(move |it| it.band.bounds().meets(area))
    }
}

impl Footway {
    /// The number of its last station.
    pub fn last_station(&self) -> u32 {
        (self.length / STATION_M).ceil().max(1.0) as u32
    }

    /// In stations from its start.
    pub fn station_at(&self, along: f64) -> f64 {
        along / self.length.max(1e-6) * f64::from(self.last_station())
    }

    pub fn has_hazard_in(&self, ground: &Footprint) -> bool {
        self.hazards.iter().any(|it| it.overlaps(ground))
    }

    pub fn level_at(&self, points: &[Point], roads: &Roads) -> Level {
        self.off_grade.map_or(Level::GROUND, |paved| Level::of(points.iter().map(|&point| roads.lift(paved, point))))
    }

    fn segments(&self, number: u32, roads: &Roads) -> Vec<Segment> {
        /// On the ground, and where it may climb from one level to another.
        const LONGEST_M: [f64; 2] = [30.0, 4.0];
        let core = BERTH_M + if self.kind == WalkwayKind::Crossing { self.half_width } else { 0.0 };
        let (mut along, mut segments) = (0.0, Vec::new());
        for pair in line::densify(&self.points, LONGEST_M[usize::from(self.off_grade.is_some())]).windows(2) {
            let (line, length) = (Footprint::around([pair[0], pair[1]], BERTH_M), pair[0].distance(pair[1]));
            let line = Footprint { level: self.level_at(pair, roads), ..line };
            let footprint = Footprint { half: Point::new(BERTH_M, core), ..line };
            let band = Footprint { half: line.half + Point::new(0.3, self.half_width), ..line };
            segments.push(Segment { way: number, core: Slide { footprint, span: [along, along + length] }, band });
            along += length;
        }
        segments
    }
}

/// A way to a door that goes up its steps, which may turn along the sidewalk.
fn by_steps(way: &[Point], from_door: &[Point]) -> Vec<Point> {
    let (Some(&foot), door) = (from_door.last(), way[way.len() - 1]) else { return way.to_vec() };
    let is_before_steps = |point: &&Point| from_door.len() == 2 && point.distance(door) > foot.distance(door);
    let mut points = vec![way[0]];
    points.extend(way[1..].iter().filter(is_before_steps));
    let reach = if from_door.len() == 2 { way[0].distance(door) } else { f64::INFINITY };
    points.extend(from_door.iter().rev().filter(|point| point.distance(door) < reach));
    points.dedup();
    if points.len() < 2 { way.to_vec() } else { points }
}

/// The same, carried on through the door, so that nobody appears out of the air.
fn indoors(mut to_door: Vec<Point>) -> Vec<Point> {
    let (door, inward) = line::walk(&to_door, f64::MAX);
    to_door.extend(inward.is_finite().then_some(door + inward * INDOORS_M));
    to_door
}

fn half_width(roads: &Roads, way: &Walkway) -> f64 {
    /// From a kerb or a wall to the middle of a person.
    const SHY_M: f64 = 0.35;
    /// On the narrowest of a map's sidewalks, people can only just get past each other.
    const LEAST_ON_A_MAP_M: f64 = 0.3;
    if let Some(width) = way.width.filter(|_| way.kind != WalkwayKind::Crossing) {
        return (width / 2.0 - SHY_M).clamp(LEAST_ON_A_MAP_M, 4.0);
    }
    let (plan, middle) = (roads.plan(), line::middle(&way.points));
    let width = match way.kind {
        WalkwayKind::Sidewalk => {
            roads.blocks.holding(plan, middle).map_or(VERGE_WIDTH_M, |i| plan.blocks[i].sidewalk_width)
        }
        WalkwayKind::Path | WalkwayKind::Steps => roads.street_near(middle).map_or(2.0, |i| plan.streets[i].width),
        WalkwayKind::Crossing => 2.6,
        WalkwayKind::ParkPath => 2.0,
        WalkwayKind::Door => return 0.0,
    };
    (width / 2.0 - SHY_M).clamp(0.5, 4.0)
}
