//! Drives the real walker from the start to every door, along sidewalks, crossings and bridges.
//!
//! The sidewalks form loops: one round each plot, and one along each verge. A walker goes round a loop, and at
//! each door or crossing a copy of it turns off. So every door is the end of one unbroken walk from the start.

mod guide;
mod inside;
mod mapped;

pub use inside::InsideTour;

use super::collision::Collider;
use super::{Walker, World};
use crate::city::{CityPlan, Street};
use crate::construction::CELL_M;
use crate::geom::boolean::{self, Corner};
use crate::geom::{Bounds, Point, SpatialIndex, line, ring};
use glam::DVec3;
use guide::Guide;
use rayon::prelude::*;
use std::collections::BTreeMap;

/// The loops run this far behind the kerb, past the lamps and trees.
const FROM_KERB_M: f64 = 1.15;
/// The middle of a zebra crossing, from the street's mouth.
const CROSSING_M: f64 = 1.8;
/// Later tours may also walk in the roadway, which they join and leave this often.
const STATION_M: f64 = 20.0;
/// How many squares a detour may try, on each tour. Failed detours take most of the time, and there is nearly always
/// another way, so the later tours are only for the doors that the earlier ones missed.
const DETOUR_SQUARES: [usize; 3] = [300, 2500, 20_000];

#[derive(Debug, Clone, Copy)]
enum Turning {
    Door(usize),
    /// To a distance along another loop.
    Crossing(usize, f64),
    /// The same, by two points of a carriageway.
    Roadway([Point; 2], usize, f64),
}

struct Loop {
    /// Closed: it returns to its first point.
    points: Vec<Point>,
    length: f64,
    /// By distance along the loop.
    turnings: Vec<(f64, Turning)>,
}

/// A walker that has come to a distance along a loop.
type Arrival = (usize, f64, Walker);

/// The parts of one loop that have been walked: where each starts, and its length.
#[derive(Clone, Default)]
struct Stretches(Vec<(f64, f64)>);

impl Stretches {
    fn cover(&self, along: f64, way: &Loop) -> bool {
        self.0.iter().any(|&(start, length)| (along - start).rem_euclid(way.length) <= length)
    }
}

/// What the tours so far have done. Each goes on from there.
struct Progress {
    is_reached: Vec<bool>,
    walked: Vec<Stretches>,
    /// Those that have gone round a loop, or a part of one.
    leaders: Vec<Arrival>,
}

impl Progress {
    fn has_use_for(&self, turning: Turning, loops: &[Loop]) -> bool {
        match turning {
            Turning::Door(building) => !self.is_reached[building],
            Turning::Crossing(way, along) | Turning::Roadway(_, way, along) => {
                !self.walked[way].cover(along, &loops[way])
            }
        }
    }
}

impl World {
    /// The indices of the buildings whose doors cannot be reached on foot from `start`.
    pub fn unreachable_doors(&self, start: &Walker) -> Vec<usize> {
        if self.plan().extract.is_some() {
            return mapped::unreachable_doors(&self.builder, start);
        }
        let (loops, first) = lay_out(self.plan(), start.feet.truncate());
        let mut progress = Progress {
            is_reached: self.plan().buildings.iter().map(|building| !building.has_door()).collect(),
            walked: vec![Stretches::default(); loops.len()],
            leaders: first.map(|(way, along)| (way, along, *start)).into_iter().collect(),
        };
        for (number, most_squares) in DETOUR_SQUARES.into_iter().enumerate() {
            self.tour(&loops, most_squares, number > 0, &mut progress);
        }
        (0..progress.is_reached.len()).filter(|&building| !progress.is_reached[building]).collect()
    }

    fn tour(&self, loops: &[Loop], most_squares: usize, uses_roadways: bool, progress: &mut Progress) {
        let builder = &self.builder;
        let is_barred = |(_, turning): &(f64, Turning)| !uses_roadways && matches!(turning, Turning::Roadway(..));
        let mut is_tried: Vec<Vec<bool>> =
            loops.iter().map(|way| way.turnings.iter().map(is_barred).collect()).collect();
        let mut walked_now = vec![Stretches::default(); loops.len()];
        let mut wave = std::mem::take(&mut progress.leaders);
        while !wave.is_empty() && progress.is_reached.contains(&false) {
            // One walker a loop at a time; the others are needed only if it is stopped.
            let mut leaders = BTreeMap::new();
            wave.retain(|&arrival @ (way, along, _)| {
                !walked_now[way].cover(along, &loops[way]) && *leaders.entry(way).or_insert(arrival) != arrival
            });
            progress.leaders.extend(leaders.values());
            let guide = || Guide { city: &builder.city, most_squares, world: Collider::new(builder.clone()) };
            let go_round = |guide: &mut Guide, (way, arrival): (usize, Arrival)| {
                let turnings = loops[way].turnings.iter().zip(&is_tried[way]);
                let is_wanted = turnings.map(|(it, &is_tried)| !is_tried && progress.has_use_for(it.1, loops));
                (way, guide.go_round(loops, arrival, &is_wanted.collect::<Vec<_>>()))
            };
            let rounds: Vec<(usize, Round)> = leaders.into_par_iter().map_init(guide, go_round).collect();
            for (way, round) in rounds {
                walked_now[way].0.push(round.stretch);
                progress.walked[way].0.push(round.stretch);
                for (turning, outcome) in round.outcomes {
                    is_tried[way][turning] = true;
                    match (loops[way].turnings[turning].1, outcome) {
                        (Turning::Door(building), Some(_)) => progress.is_reached[building] = true,
                        (Turning::Crossing(other, along) | Turning::Roadway(_, other, along), Some(walker)) => {
                            wave.push((other, along, walker))
                        }
                        (_, None) => {}
                    }
                }
            }
        }
    }
}

fn cell_of(point: DVec3) -> [i32; 2] {
    (point.truncate() / CELL_M).floor().as_ivec2().to_array()
}

/// The loops, and the place on one that is nearest to `start`.
fn lay_out(plan: &CityPlan, start: Point) -> (Vec<Loop>, Option<(usize, f64)>) {
    let around_plots = plan
        .ground
        .plots
        .iter()
        .flat_map(|plot| boolean::offset(std::slice::from_ref(plot), -FROM_KERB_M, Corner::Round));
    let areas: Vec<_> = around_plots.chain(boolean::offset(&plan.ground.extent, FROM_KERB_M, Corner::Round)).collect();
    let around = |points: Vec<Point>| Loop { length: line::length(&points), points, turnings: Vec::new() };
    let mut loops: Vec<Loop> = boolean::rings(&areas).map(|outline| around(ring::closed(outline))).collect();
    let index = SpatialIndex::of_lines(40.0, loops.iter().map(|way| &way.points[..]));
    let nearest = |point: Point, reach: f64| {
        let found = index
            .near(Bounds::around(point, reach))
            .into_iter()
            .map(|way| (way, line::nearest(&loops[way].points, point)));
        found
            .filter(|(_, near)| near.distance < reach)
            .min_by(|a, b| a.1.distance.total_cmp(&b.1.distance))
            .map(|(way, near)| (way, near.along))
    };

    let mut turnings = Vec::new();
    for (i, building) in plan.buildings.iter().enumerate() {
        let (flat, door) = (&plan.flats[building.flat], building.door.truncate());
        let gate = building.entrance().and_then(|entrance| entrance.gate);
        let gate = gate.unwrap_or(door + flat.facing * (flat.front - door).dot(flat.facing));
        turnings.extend(nearest(gate + flat.facing, 40.0).map(|(way, along)| (way, along, Turning::Door(i))));
    }
    let crossings = |street: &Street| {
        let (points, [first, last]) = (street.flat_points(), street.mouths);
        let middle = (first + last) / 2.0;
        [(first + CROSSING_M).min(middle), (last - CROSSING_M).max(middle)].map(|along| {
            let (point, direction) = line::walk(&points, along);
            [-1.0, 1.0].map(|side| {
                nearest(
                    point + direction.perp() * (street.middle_offset + side * (street.width / 2.0 + FROM_KERB_M)),
                    20.0,
                )
            })
        })
    };
    for (from, to) in plan
        .streets
        .iter()
        .flat_map(crossings)
        .filter_map(|[from, to]| from.zip(to))
        .filter(|(from, to)| from.0 != to.0)
    {
        turnings
            .extend([(from.0, from.1, Turning::Crossing(to.0, to.1)), (to.0, to.1, Turning::Crossing(from.0, from.1))]);
    }
    turnings.extend(plan.streets.iter().flat_map(|street| roadway_turnings(street, |point| nearest(point, 20.0))));
    let first = nearest(start, 40.0);
    turnings.sort_by(|a, b| a.1.total_cmp(&b.1));
    turnings.into_iter().for_each(|(way, along, turning)| loops[way].turnings.push((along, turning)));
    (loops, first)
}

/// From each side of a street to the far side of its next station, both ways. An open edge has no verge to follow.
fn roadway_turnings(street: &Street, nearest: impl Fn(Point) -> Option<(usize, f64)>) -> Vec<(usize, f64, Turning)> {
    let points = street.flat_points();
    let (length, kerb) = (line::length(&points), street.width / 2.0 + FROM_KERB_M);
    let count = (length / STATION_M).ceil().max(1.0);
    let stations: Vec<(Point, Point)> =
        (0..=count as usize).map(|i| line::walk(&points, length * i as f64 / count)).collect();
    let beside = |(point, direction): (Point, Point), side: f64| {
        nearest(point + direction.perp() * (street.middle_offset + side * kerb))
    };
    let mut turnings = Vec::new();
    for pair in stations.windows(2) {
        for (here, next, side) in
            [(pair[0], pair[1], 1.0), (pair[0], pair[1], -1.0), (pair[1], pair[0], 1.0), (pair[1], pair[0], -1.0)]
        {
            if let Some((from, to)) = beside(here, side).zip(beside(next, -side)) {
                turnings.push((from.0, from.1, Turning::Roadway([here.0, next.0], to.0, to.1)));
            }
        }
    }
    turnings
}

/// One walker's way round a loop.
struct Round {
    stretch: (f64, f64),
    /// Each turning that it tried, with the walker at that turning's far end if it got there.
    outcomes: Vec<(usize, Option<Walker>)>,
}

impl Guide<'_> {
    /// Goes round one way and, if stopped, the other, until it has come to each turning that is wanted.
    fn go_round(&mut self, loops: &[Loop], (way, entry, arrived): Arrival, is_wanted: &[bool]) -> Round {
        let Loop { points, length, turnings } = &loops[way];
        let forward = line::slice(&[&points[..], &points[1..]].concat(), entry, entry + length);
        let is_a_stop = |&i: &usize| is_wanted[i] || !matches!(turnings[i].1, Turning::Roadway(..));
        let mut ahead: Vec<(f64, usize)> =
            (0..turnings.len()).filter(is_a_stop).map(|i| ((turnings[i].0 - entry).rem_euclid(*length), i)).collect();
        let (mut outcomes, mut distances) = (Vec::new(), [0.0; 2]);
        let wanted = is_wanted.iter().filter(|&&it| it).count();
        for (path, along) in [forward.clone(), line::reversed(&forward)].iter().zip(&mut distances) {
            ahead.sort_by(|a, b| b.0.total_cmp(&a.0));
            let mut walker = arrived;
            while let Some(&(next, turning)) = ahead.last()
                && outcomes.len() < wanted
                && let Some(there) = self.reach(walker, &line::slice(path, *along, next))
            {
                (walker, *along) = (there, next);
                if is_wanted[turning] {
                    outcomes.push((turning, self.turn_off(loops, walker, turnings[turning].1)));
                }
                ahead.pop();
            }
            ahead.iter_mut().for_each(|stop| stop.0 = length - stop.0);
        }
        Round { stretch: (entry - distances[1], distances[0] + distances[1]), outcomes }
    }

    fn turn_off(&mut self, loops: &[Loop], walker: Walker, turning: Turning) -> Option<Walker> {
        match turning {
            Turning::Crossing(way, along) => self.reach(walker, &[line::walk(&loops[way].points, along).0]),
            Turning::Roadway([first, second], way, along) => {
                self.follow(walker, &[first, second, line::walk(&loops[way].points, along).0])
            }
            Turning::Door(building) => self.go_to_door(walker, building),
        }
    }
}
