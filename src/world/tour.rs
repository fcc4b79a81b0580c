//! Drives the real walker from the start to every door, along sidewalks, crossings and bridges.
//!
//! The sidewalks form loops: one round each plot, and one along each verge. A walker goes round a loop, and at
//! each door or crossing a copy of it turns off. So every door is the end of one unbroken walk from the start.

use super::collision::Collider;
use super::{Intent, Walker, World, detour};
use crate::city::{CityPlan, Street};
use crate::construction::Constructor;
use crate::geom::boolean::{self, Corner};
use crate::geom::{Bounds, Point, SpatialIndex, angle_of, line, ring};
use rayon::prelude::*;
use std::collections::BTreeMap;

/// The loops run this far behind the kerb, past the lamps and trees.
const FROM_KERB_M: f64 = 1.15;
/// The middle of a zebra crossing, from the street's mouth.
const CROSSING_M: f64 = 1.8;
/// Later tours may also walk in the roadway, which they join and leave this often.
const STATION_M: f64 = 20.0;
const STRIDE_S: f64 = 1.0 / 30.0;
const ARRIVED_M: f64 = 0.3;
/// How near the feet must come to a door's threshold: sideways, and in height.
const DOOR_REACH_M: f64 = 0.6;
const THRESHOLD_M: f64 = 0.25;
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
    /// By distance along the loop.
    turnings: Vec<(f64, Turning)>,
}

/// A walker that has come to a distance along a loop.
type Arrival = (usize, f64, Walker);

impl World {
    /// The indices of the buildings whose doors cannot be reached on foot from `start`.
    pub fn unreachable_doors(&self, start: &Walker) -> Vec<usize> {
        let mut is_reached = vec![false; self.plan().buildings.len()];
        for (number, most_squares) in DETOUR_SQUARES.into_iter().enumerate() {
            if !is_reached.contains(&false) {
                break;
            }
            if let (loops, Some((way, along))) = lay_out(self.plan(), start.feet.truncate(), number > 0) {
                self.tour(&loops, (way, along, *start), most_squares, &mut is_reached);
            }
        }
        (0..is_reached.len()).filter(|&building| !is_reached[building]).collect()
    }

    /// Marks the doors that it comes to.
    fn tour(&self, loops: &[Loop], first: Arrival, most_squares: usize, is_reached: &mut [bool]) {
        let builder = &self.builder;
        let is_done =
            |(_, turning): &(f64, Turning)| matches!(*turning, Turning::Door(building) if is_reached[building]);
        let mut is_passed: Vec<Vec<bool>> =
            loops.iter().map(|way| way.turnings.iter().map(is_done).collect()).collect();
        let mut wave = vec![first];
        while !wave.is_empty() && is_reached.contains(&false) {
            // One walker a loop at a time; the others are needed only if it is stopped.
            let mut leaders = BTreeMap::new();
            wave.retain(|&arrival| {
                is_passed[arrival.0].contains(&false) && *leaders.entry(arrival.0).or_insert(arrival) != arrival
            });
            let guide = || Guide { city: &builder.city, loops, most_squares, world: Collider::new(builder.clone()) };
            let rounds: Vec<_> = leaders
                .into_par_iter()
                .map_init(guide, |guide, (way, arrival)| (way, guide.go_round(arrival, &is_passed[way])))
                .collect();
            for (way, outcomes) in rounds {
                for (turning, outcome) in outcomes {
                    is_passed[way][turning] = true;
                    match (loops[way].turnings[turning].1, outcome) {
                        (Turning::Door(building), Some(_)) => is_reached[building] = true,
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

/// The loops, and the place on one that is nearest to `start`.
fn lay_out(plan: &CityPlan, start: Point, uses_roadways: bool) -> (Vec<Loop>, Option<(usize, f64)>) {
    let around_plots = plan
        .ground
        .plots
        .iter()
        .flat_map(|plot| boolean::offset(std::slice::from_ref(plot), -FROM_KERB_M, Corner::Round));
    let areas: Vec<_> = around_plots.chain(boolean::offset(&plan.ground.extent, FROM_KERB_M, Corner::Round)).collect();
    let mut loops: Vec<Loop> =
        boolean::rings(&areas).map(|outline| Loop { points: ring::closed(outline), turnings: Vec::new() }).collect();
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
        let gate = door + flat.facing * (flat.front - door).dot(flat.facing);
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
    if uses_roadways {
        turnings.extend(plan.streets.iter().flat_map(|street| roadway_turnings(street, |point| nearest(point, 20.0))));
    }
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

struct Guide<'a> {
    city: &'a Constructor,
    loops: &'a [Loop],
    most_squares: usize,
    world: Collider,
}

impl Guide<'_> {
    /// Goes round one way and, if stopped, the other. Returns each new turning that it came to, with the walker
    /// at that turning's far end if it got there.
    fn go_round(&mut self, (way, entry, arrived): Arrival, is_passed: &[bool]) -> Vec<(usize, Option<Walker>)> {
        let Loop { points, turnings } = &self.loops[way];
        let (length, twice) = (line::length(points), [&points[..], &points[1..]].concat());
        let mut ahead: Vec<(f64, usize)> = (0..turnings.len())
            .filter(|&i| !is_passed[i])
            .map(|i| ((turnings[i].0 - entry).rem_euclid(length), i))
            .collect();
        let mut outcomes = Vec::new();
        for (path, is_forward) in [
            (line::slice(&twice, entry, entry + length), true),
            (line::reversed(&line::slice(&twice, entry, entry + length)), false),
        ] {
            ahead.iter_mut().filter(|_| !is_forward).for_each(|stop| stop.0 = length - stop.0);
            ahead.sort_by(|a, b| b.0.total_cmp(&a.0));
            let (mut walker, mut along) = (arrived, 0.0);
            while let Some(&(next, turning)) = ahead.last() {
                let Some(there) = self.reach(walker, &line::slice(&path, along, next)) else { break };
                (walker, along) = (there, next);
                outcomes.push((turning, self.turn_off(walker, turnings[turning].1)));
                ahead.pop();
            }
        }
        outcomes
    }

    fn turn_off(&mut self, walker: Walker, turning: Turning) -> Option<Walker> {
        match turning {
            Turning::Crossing(way, along) => self.reach(walker, &[line::walk(&self.loops[way].points, along).0]),
            Turning::Roadway([first, second], way, along) => {
                self.follow(walker, &[first, second, line::walk(&self.loops[way].points, along).0])
            }
            Turning::Door(building) => {
                let way_down = &self.city.stoop(building).way_down;
                let (foot, outward) = (way_down[way_down.len() - 1], self.city.plan.buildings[building].door_facing());
                let approach = foot + outward * (walker.feet.truncate() - foot).dot(outward).clamp(0.0, 4.0);
                let direct = self.follow(walker, &[approach, foot]).and_then(|walker| self.climb(walker, building));
                direct.or_else(|| {
                    let at_foot = detour::search(walker, foot, self.most_squares, &mut self.world)?;
                    self.climb(at_foot, building)
                })
            }
        }
    }

    /// From the foot of a building's steps to its threshold.
    fn climb(&mut self, walker: Walker, building: usize) -> Option<Walker> {
        let (door, outward) =
            (self.city.plan.buildings[building].door, self.city.plan.buildings[building].door_facing());
        let mut way_up = line::reversed(&self.city.stoop(building).way_down[1..]);
        way_up.push(door.truncate() + outward * 0.35);
        let mut there = self.follow(walker, &way_up)?;
        there.yaw = angle_of(door.truncate() - there.feet.truncate());
        there.advance(Intent { movement: Point::Y, ..Intent::default() }, 0.2, &mut self.world);
        // Whoever came down from higher ground is still falling.
        for _ in 0..60 {
            if (there.feet.z - door.z).abs() < THRESHOLD_M {
                return (there.feet.truncate().distance(door.truncate()) < DOOR_REACH_M).then_some(there);
            }
            there.advance(Intent::default(), STRIDE_S, &mut self.world);
        }
        None
    }

    /// By the waypoints if they can be followed, and otherwise by any way.
    fn reach(&mut self, walker: Walker, waypoints: &[Point]) -> Option<Walker> {
        self.follow(walker, waypoints)
            .or_else(|| detour::search(walker, *waypoints.last()?, self.most_squares, &mut self.world))
    }

    /// A waypoint that something stands on is skipped, but the walk must end near the last.
    fn follow(&mut self, mut walker: Walker, waypoints: &[Point]) -> Option<Walker> {
        for &goal in waypoints {
            let distance = |walker: &Walker| walker.feet.truncate().distance(goal);
            let (mut best, mut stalls) = (distance(&walker), 0);
            while distance(&walker) > ARRIVED_M && stalls < 60 {
                walker.yaw = angle_of(goal - walker.feet.truncate());
                // When blocked, it edges one way and then the other.
                let sidestep = if stalls < 3 {
                    0.0
                } else if stalls < 20 {
                    2.0
                } else {
                    -2.0
                };
                walker.advance(
                    Intent { movement: Point::new(sidestep, 1.0), rise: 0.0, is_running: true },
                    STRIDE_S,
                    &mut self.world,
                );
                (best, stalls) =
                    if distance(&walker) < best - 0.05 { (distance(&walker), 0) } else { (best, stalls + 1) };
            }
        }
        (walker.feet.truncate().distance(*waypoints.last()?) < 4.0 * ARRIVED_M).then_some(walker)
    }
}
