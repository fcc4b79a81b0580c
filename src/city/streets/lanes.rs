//! Bent lanes, as a town grows them: each new one cuts a piece of land in two, from street to street.

use crate::city::plan::StreetClass;
use crate::city::plan::profile::{Profile, Role, TemporalStreet};
use crate::city::sites::Site;
use crate::config::{Lanes, Pair};
use crate::geom::{Bounds, Point, SpatialIndex, heading, line, ring, turn};
use crate::noise::Random;
use std::collections::VecDeque;
use std::f64::consts::{PI, TAU};

const TRIES: usize = 60;
/// The best of this many possible lanes is built. More would make every block square.
const RIVALS: usize = 4;
const CORNER_RADIANS: f64 = 0.6;

#[derive(Debug, Clone, Copy)]
pub struct Manner {
    pub spacing: Pair,
    pub bend: f64,
    /// The chance that a lane carries on from one across the street, where it can.
    crossings: f64,
    /// The length of a lane's straight pieces.
    step: f64,
    /// The length of a long lane's waves, in blocks.
    wavelength: f64,
}

impl Manner {
    pub fn old_town(spec: &Lanes) -> Self {
        let (bend, crossings) = (spec.bend.unwrap_or(0.4), spec.crossings.unwrap_or(0.25));
        Self { spacing: spec.spacing, bend, crossings, step: (spec.spacing.0 / 3.0).max(24.0), wavelength: 4.0 }
    }

    pub fn suburb(spec: &Lanes) -> Self {
        let (bend, crossings) = (spec.bend.unwrap_or(0.75), spec.crossings.unwrap_or(0.2));
        Self { spacing: spec.spacing, bend, crossings, step: (spec.spacing.0 / 8.0).max(14.0), wavelength: 5.0 }
    }
}

/// Divides the land within `outline` into blocks.
pub fn lay_out(site: &Site, outline: Vec<Point>, manner: Manner, random: &mut Random) -> Vec<TemporalStreet> {
    let mut streets = Vec::new();
    let mut junctions: Vec<Point> = Vec::new();
    let mut index = SpatialIndex::new(manner.spacing.1.max(100.0));
    let mut parcels = VecDeque::from([outline]);
    while let Some(outline) = parcels.pop_front() {
        let area = ring::signed_area(&outline);
        let gap = random.between(manner.spacing.0, manner.spacing.1);
        if area < 1.7 * gap * gap {
            continue;
        }
        let near = index.near(Bounds::of(&outline).grown(1.0));
        let parcel = Parcel::new(&outline, near.into_iter().map(|i| junctions[i]));
        let continues = [random.chance(manner.crossings), random.chance(manner.crossings)];
        let cuts = (0..TRIES)
            .filter_map(|attempt| parcel.try_cut(manner, continues.map(|wish| wish && attempt < TRIES / 2), random));
        let Some(cut) = cuts.take(RIVALS).min_by(|a, b| a.cost.total_cmp(&b.cost)) else { continue };
        for end in [cut.lane[0], cut.lane[cut.lane.len() - 1]] {
            index.insert(junctions.len(), Bounds::around(end, 0.0));
            junctions.push(end);
        }
        streets.push(rank(site, area / (manner.spacing.mean() * manner.spacing.mean())).along(cut.lane));
        parcels.extend(cut.halves);
    }
    streets
}

/// A lane that divides more blocks is wider.
pub fn rank(site: &Site, blocks_served: f64) -> Profile {
    let spec = &site.spec;
    match blocks_served {
        100.0.. => Profile::avenue(spec),
        28.0.. => Profile::new(
            spec,
            Role::Main,
            StreetClass::Street,
            (spec.street_width * 1.3).min(spec.avenue_width.max(spec.street_width)),
        ),
        _ => Profile::street(spec),
    }
}

/// A piece of land between streets.
struct Parcel {
    /// Closed: it returns to its first point.
    boundary: Vec<Point>,
    perimeter: f64,
    corners: Vec<Point>,
    /// Where along the boundary a street arrives from the other side.
    tees: Vec<(f64, Point)>,
}

struct Cut {
    lane: Vec<Point>,
    halves: [Vec<Point>; 2],
    cost: f64,
}

impl Parcel {
    fn new(outline: &[Point], junctions: impl Iterator<Item = Point>) -> Self {
        let boundary = ring::closed(outline);
        let at = |i: usize| outline[i % outline.len()];
        let is_corner = |&i: &usize| turn(at(i + 1) - at(i), at(i + 2) - at(i + 1)).abs() > CORNER_RADIANS;
        let corners: Vec<Point> = (0..outline.len()).filter(is_corner).map(|i| at(i + 1)).collect();
        let found = junctions
            .filter(|&p| corners.iter().all(|corner| corner.distance(p) > 1.0))
            .map(|p| line::nearest(&boundary, p));
        let tees = found.filter(|near| near.distance < 0.2).map(|near| (near.along, near.point)).collect();
        Self { perimeter: line::length(&boundary), boundary, corners, tees }
    }

    fn try_cut(&self, manner: Manner, continues: [bool; 2], random: &mut Random) -> Option<Cut> {
        let from = if continues[0] && !self.tees.is_empty() {
            random.pick(&self.tees).0
        } else {
            random.between(0.0, self.perimeter)
        };
        let (start, along_start) = line::walk(&self.boundary, from);
        let direction = heading(random.within(0.15 + 0.45 * manner.bend)).rotate(along_start.perp());
        let reach = ring::ray(&self.boundary, start + direction, direction, self.perimeter)? + 1.0;
        let aim = start + direction * reach;
        let tee = self.tees.iter().map(|tee| tee.1).min_by(|a, b| a.distance(aim).total_cmp(&b.distance(aim)));
        let end = line::nearest(
            &self.boundary,
            tee.filter(|tee| continues[1] && tee.distance(aim) < 0.35 * reach).unwrap_or(aim),
        );

        let room = (0.4 * manner.spacing.0).max(20.0);
        let is_clear = |point: Point| {
            self.corners.iter().all(|corner| corner.distance(point) > 1.5 * room)
                && self.tees.iter().all(|tee| !(0.2..room).contains(&tee.1.distance(point)))
        };
        if !(is_clear(start) && is_clear(end.point) && start.distance(end.point) > room) {
            return None;
        }
        let lane = bend(start, end.point, manner, random);
        let last = lane.len() - 1;
        let meets_squarely = |inward: Point, along: Point| inward.normalize().dot(along.perp()) > 0.77;
        if !(meets_squarely(lane[1] - start, along_start) && meets_squarely(lane[last - 1] - end.point, end.direction))
        {
            return None;
        }
        let keeps_away = |&point: &Point| {
            let from_ends = point.distance(start).min(point.distance(end.point));
            -ring::signed_distance(&self.boundary, point) > (0.5 * from_ends).min(1.3 * room)
        };
        if !lane[1..last].iter().all(keeps_away) {
            return None;
        }
        let halves = [self.half(from, end.along, &line::reversed(&lane)), self.half(end.along, from, &lane)];
        // For a square, this is its side.
        let girth =
            halves.iter().map(|half| 4.0 * ring::signed_area(half) / ring::perimeter(half)).fold(f64::MAX, f64::min);
        (girth > 0.75 * manner.spacing.0).then(|| Cut { cost: line::length(&lane) / girth, lane, halves })
    }

    /// The boundary from one distance round to another, and `lane` back.
    fn half(&self, from: f64, to: f64, lane: &[Point]) -> Vec<Point> {
        let mut outline = line::slice(&self.boundary, from, if from < to { to } else { self.perimeter });
        if from >= to {
            outline.extend(line::slice(&self.boundary, 0.0, to));
        }
        outline.extend(&lane[1..lane.len() - 1]);
        outline.dedup_by(|a, b| a.distance(*b) < 0.01);
        outline
    }
}

/// One bow from end to end, and waves on it if it is long.
pub fn bend(start: Point, end: Point, manner: Manner, random: &mut Random) -> Vec<Point> {
    let length = start.distance(end);
    let wavelength = manner.spacing.mean() * manner.wavelength * random.between(0.7, 1.3);
    let bow = random.within(0.17) * manner.bend * length;
    let wave = random.between(0.05, 0.11) * manner.bend * wavelength.min(length);
    let phase = random.between(0.0, TAU);
    let steps = (length / manner.step).ceil().max(2.0);
    let point = |step: usize| {
        let t = step as f64 / steps;
        let arch = libm::sin(PI * t);
        let swell = (arch * (length / wavelength).max(1.0)).min(1.0);
        let sideways = bow * arch + wave * swell * libm::sin(phase + TAU * t * (length / wavelength).max(0.5));
        start.lerp(end, t) + (end - start).perp() / length * sideways
    };
    (0..=steps as usize).map(point).collect()
}
