//! The tour of a map's town, many of whose streets have no sidewalk, or leave the ground.
//!
//! The walker goes along the middle of every street, at that street's own level, and leaves a copy of itself every few
//! metres. The nearest copies then try each door.

use super::cell_of;
use super::guide::Guide;
use crate::city::{Building, CityPlan, Street};
use crate::geom::{Bounds, Groups, SpatialIndex};
use crate::world::collision::Collider;
use crate::world::pieces::Builder;
use crate::world::{Walker, detour};
use glam::DVec3;
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

const STATION_M: f64 = 8.0;
/// A walker who is further above or below a street is not on it.
const OFF_THE_STREET_M: f64 = 1.5;
/// A street is given up after this many stations in a row that cannot be reached.
const MOST_MISSES: usize = 3;
/// The squares that a detour may try: round a post, and round a house.
const DETOUR_SQUARES: [usize; 2] = [200, 2500];
/// How many of the nearest copies try a door, and how many intersections of another network are tried.
const ATTEMPTS: usize = 3;
/// A metre of height counts as this many along the ground, so that no copy in a tunnel is the nearest.
const HEIGHT_WEIGHT: f64 = 6.0;
const FARTHEST_M: [f64; 3] = [24.0, 100.0, 500.0];

pub fn unreachable_doors(builder: &Arc<Builder>, start: &Walker) -> Vec<usize> {
    let plan = &builder.city.plan;
    let guide =
        || Guide { city: &builder.city, most_squares: DETOUR_SQUARES[0], world: Collider::new(builder.clone()) };
    let stops = StreetWalk::new(plan, guide()).from(*start);
    let is_public = |it: &Building| it.has_door() && it.entrance().is_none_or(|entrance| !entrance.is_in_closed_yard);
    let mut doors: Vec<usize> = (0..plan.buildings.len()).filter(|&i| is_public(&plan.buildings[i])).collect();
    // A guide remembers only the last few cells.
    doors.sort_by_key(|&i| cell_of(plan.buildings[i].door));
    let missed = doors.into_par_iter().map_init(guide, |guide, i| (i, guide.finds_door(i, &stops)));
    let mut missed: Vec<usize> = missed.filter(|(_, is_found)| !is_found).map(|(i, _)| i).collect();
    missed.sort_unstable();
    missed
}

/// The copies that the walker has left.
struct Stops {
    walkers: Vec<Walker>,
    index: SpatialIndex,
}

impl Stops {
    fn add(&mut self, walker: Walker) {
        self.index.insert(self.walkers.len(), Bounds::around(walker.feet.truncate(), 0.0));
        self.walkers.push(walker);
    }

    /// A few, with the nearest first.
    fn near(&self, point: DVec3) -> Vec<Walker> {
        let distance = |walker: &Walker| ((walker.feet - point) * DVec3::new(1.0, 1.0, HEIGHT_WEIGHT)).length();
        let mut near = Vec::new();
        for reach in FARTHEST_M {
            near = self.index.near(Bounds::around(point.truncate(), reach)).iter().map(|&i| self.walkers[i]).collect();
            if near.iter().filter(|walker| distance(walker) < reach).count() >= ATTEMPTS {
                break;
            }
        }
        near.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        near.truncate(ATTEMPTS);
        near
    }
}

struct StreetWalk<'a> {
    plan: &'a CityPlan,
    guide: Guide<'a>,
    stops: Stops,
    /// For each intersection: its streets, and the walker who has come to it.
    arms: Vec<Vec<usize>>,
    arrivals: Vec<Option<Walker>>,
    is_walked: Vec<bool>,
}

impl<'a> StreetWalk<'a> {
    fn new(plan: &'a CityPlan, guide: Guide<'a>) -> Self {
        let mut arms = vec![Vec::new(); plan.intersections.len()];
        for (i, street) in plan.streets.iter().enumerate() {
            [street.from, street.to].into_iter().for_each(|node| arms[node].push(i));
        }
        let stops = Stops { walkers: Vec::new(), index: SpatialIndex::new(FARTHEST_M[0]) };
        Self { plan, guide, stops, arrivals: vec![None; arms.len()], arms, is_walked: vec![false; plan.streets.len()] }
    }

    /// Where no street leads from one network to the next, the walker goes across country.
    fn from(mut self, start: Walker) -> Stops {
        self.stops.add(start);
        let (mut is_tried, mut failures) = (vec![false; self.arms.len()], 0);
        while failures < ATTEMPTS {
            failures += 1;
            for (node, walker) in self.ways_in(&is_tried) {
                is_tried[node] = true;
                let goal = self.plan.intersections[node].position;
                if let Some(there) = self.guide.go_far(walker, goal).filter(|it| is_level_with(it, goal)) {
                    self.spread(node, there);
                    failures = 0;
                }
            }
        }
        self.stops
    }

    /// For each network that is still to be walked, its intersection nearest to a copy, and that copy.
    fn ways_in(&self, is_tried: &[bool]) -> Vec<(usize, Walker)> {
        let mut networks = Groups::new(self.arms.len());
        for street in self.plan.streets.iter().filter(|it| self.arrivals[it.from].or(self.arrivals[it.to]).is_none()) {
            networks.join(street.from, street.to);
        }
        let mut nearest: BTreeMap<usize, (f64, usize, Walker)> = BTreeMap::new();
        for node in (0..self.arms.len()).filter(|&node| self.arrivals[node].is_none() && !is_tried[node]) {
            let intersection = &self.plan.intersections[node];
            if intersection.arms_off_grade.is_empty()
                && let Some(&walker) = self.stops.near(intersection.position).first()
            {
                let way = (walker.feet.distance(intersection.position), node, walker);
                let known = nearest.entry(networks.of(node)).or_insert(way);
                if way.0 < known.0 {
                    *known = way;
                }
            }
        }
        nearest.into_values().map(|(_, node, walker)| (node, walker)).collect()
    }

    /// Along all the streets that can be walked from an intersection, a cell at a time.
    fn spread(&mut self, first: usize, walker: Walker) {
        let place = |node: usize| (cell_of(self.plan.intersections[node].position), node);
        let (mut waiting, mut last) = (BTreeSet::from([place(first)]), place(first));
        self.arrivals[first] = Some(walker);
        while let Some(&next) = waiting.range((last.0, 0)..).next().or(waiting.last()) {
            waiting.remove(&next);
            last = next;
            for i in self.arms[next.1].clone() {
                let street = &self.plan.streets[i];
                if self.is_walked[i] {
                    continue;
                }
                let (far_end, arrival) = (street.from + street.to - next.1, self.go_along(street, next.1));
                self.is_walked[i] = arrival.is_some();
                if arrival.is_some() && self.arrivals[far_end].is_none() {
                    self.arrivals[far_end] = arrival;
                    waiting.insert(place(far_end));
                }
            }
        }
    }

    /// The walker at the street's other end, or beside whatever stands on that.
    fn go_along(&mut self, street: &Street, from: usize) -> Option<Walker> {
        let (mut walker, mut misses) = (self.arrivals[from]?, 0);
        let mut stations = street.stations(STATION_M);
        if street.from != from {
            stations.reverse();
        }
        for &station in &stations[1..] {
            match self.guide.reach(walker, &[station.truncate()]).filter(|it| is_level_with(it, station)) {
                Some(there) => {
                    (walker, misses) = (there, 0);
                    self.stops.add(there);
                }
                None if misses + 1 == MOST_MISSES => return None,
                None => misses += 1,
            }
        }
        let end = stations[stations.len() - 1];
        (walker.feet.distance(end) < 2.0 * STATION_M && is_level_with(&walker, end)).then_some(walker)
    }
}

fn is_level_with(walker: &Walker, point: DVec3) -> bool {
    (walker.feet.z - point.z).abs() < OFF_THE_STREET_M
}

impl Guide<'_> {
    /// Straight there, or else by a long way round.
    fn go_far(&mut self, walker: Walker, goal: DVec3) -> Option<Walker> {
        let straight = self.follow(walker, &[goal.truncate()]);
        straight.or_else(|| detour::search_coarsely(walker, goal.truncate(), DETOUR_SQUARES[1], &mut self.world))
    }

    /// The cheap ways are tried first.
    fn finds_door(&mut self, building: usize, stops: &Stops) -> bool {
        let door = self.city.plan.buildings[building].door;
        let gate = self.city.plan.buildings[building].entrance().and_then(|entrance| entrance.gate);
        let near = stops.near(gate.map_or(door, |gate| gate.extend(door.z)));
        for &walker in &near {
            let at_gate = gate.and_then(|gate| self.follow(walker, &[gate]));
            if self.go_to_door(at_gate.unwrap_or(walker), building).is_some() {
                return true;
            }
        }
        let Some((&nearest, &foot)) = near.first().zip(self.city.stoop(building).way_down.last()) else { return false };
        [detour::search_coarsely, detour::search].into_iter().any(|search| {
            let at_foot = search(nearest, foot, DETOUR_SQUARES[1], &mut self.world);
            at_foot.and_then(|walker| self.go_to_door(walker, building)).is_some()
        })
    }
}
