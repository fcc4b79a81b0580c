//! Every lane of a city, along its streets and across its junctions, as one graph.

use super::conflicts::Paths;
use super::route::{LaneRouter, draped};
use super::turning_paths::Apron;
use super::{Conflict, Extent, LaneEnd, LaneUse, Movement, Roads, Route, Sidewalks, Turn};
use crate::city::{KERB_HEIGHT_M, Paved, Street};
use crate::geom::{Curve, Point};
use glam::DVec3;
use rayon::prelude::*;
use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::OnceLock;

/// What a bend may take of sideways acceleration, in metres a second squared.
const CORNERING: f64 = 2.5;
const CYCLING_SPEED: f64 = 25.0 / 3.6;

#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Lane {
    pub of: Paved,
    /// Its strip in the street's cross-section, or its movement in the junction.
    pub number: usize,
    pub usage: LaneUse,
    /// Across a junction, it changes from this to the width of the next.
    pub width: f64,
    /// Its limit, or less for a bend, in metres a second. It is 0 without traffic.
    pub speed: f64,
    /// The lanes that start where it ends.
    pub next: Vec<usize>,
    /// Those that a car may change to.
    pub beside: Vec<usize>,
    pub conflicts: Vec<Conflict>,
    pub(crate) curve: Curve,
}

impl Lane {
    pub fn length(&self) -> f64 {
        self.curve.length()
    }

    /// The point some metres along its middle, and the unit direction of travel there.
    pub fn at(&self, along: f64) -> (Point, Point) {
        let pose = self.curve.pose(along);
        (pose.point, pose.direction)
    }
}

type StreetFilter = fn(&Street) -> bool;

pub struct LaneGraph<'a> {
    roads: &'a Roads,
    lanes: Vec<Lane>,
    /// Where each street's lanes start, then each intersection's, and where the last one's end.
    firsts: Vec<usize>,
    router: OnceLock<LaneRouter>,
}

impl<'a> LaneGraph<'a> {
    /// Works on every core.
    pub fn new(roads: &'a Roads) -> Self {
        Self::covering(roads, &Extent::new(roads, None))
    }

    pub(crate) fn covering(roads: &'a Roads, extent: &Extent) -> Self {
        Self::within(roads, extent, |_| true)
    }

    /// The streets that traffic keeps out of have no lanes, and the ways into them have no length and lead nowhere.
    pub(crate) fn for_traffic(roads: &'a Roads, extent: &Extent) -> Self {
        Self::within(roads, extent, |street| street.mapped.is_none() || street.has_traffic())
    }

    fn within(roads: &'a Roads, extent: &Extent, is_used: StreetFilter) -> Self {
        let wanted = |is_in: &'_ [bool], lanes: fn(&Roads, usize, StreetFilter) -> Vec<Lane>| {
            let group =
                |(number, &is_in): (usize, &bool)| if is_in { lanes(roads, number, is_used) } else { Vec::new() };
            is_in.par_iter().enumerate().map(group).collect::<Vec<Vec<Lane>>>()
        };
        let (along, across) = (wanted(&extent.streets, of_street), wanted(&extent.junctions, of_junction));
        let groups: Vec<Vec<Lane>> = along.into_iter().chain(across).collect();
        let lanes = Vec::with_capacity(groups.iter().map(Vec::len).sum());
        let mut graph = Self { roads, lanes, firsts: vec![0], router: OnceLock::new() };
        for mut group in groups {
            let first = graph.lanes.len();
            for lane in &mut group {
                let conflicting = lane.conflicts.iter_mut().map(|conflict| &mut conflict.lane);
                lane.beside.iter_mut().chain(conflicting).for_each(|other| *other += first);
            }
            graph.lanes.append(&mut group);
            graph.firsts.push(graph.lanes.len());
        }
        for node in extent.junction_numbers() {
            for (lane, movement) in graph.lanes_of(Paved::Intersection(node)).zip(&roads.junction(node).movements) {
                if let Some((from, to)) = graph.lane_at(movement.from).zip(graph.lane_at(movement.to)) {
                    graph.lanes[from].next.push(lane);
                    graph.lanes[lane].next.push(to);
                }
            }
        }
        graph.add_conflicts_between_junctions(extent);
        graph
    }

    /// Where a street has next to no length of its own, the paths across its two junctions may overlap.
    fn add_conflicts_between_junctions(&mut self, extent: &Extent) {
        const SHORTEST_APART_M: f64 = 6.0;
        let roads = self.roads;
        let layouts = extent.street_numbers().map(|street| roads.layout(street));
        let layouts = layouts.filter(|it| extent.junctions[it.node(0)] && extent.junctions[it.node(1)]);
        let short = layouts.filter(|it| it.length < SHORTEST_APART_M && it.node(0) != it.node(1));
        let pairs: BTreeSet<[usize; 2]> =
            short.map(|it| [it.node(0).min(it.node(1)), it.node(0).max(it.node(1))]).collect();
        for nodes in pairs {
            let ranges = nodes.map(|node| self.lanes_of(Paved::Intersection(node)));
            let [ours, theirs] =
                [0, 1].map(|i| Paths::new(roads, nodes[i], self.lanes[ranges[i].clone()].iter().map(|it| &it.curve)));
            for (own, conflict) in ours.conflicts_with(&theirs) {
                let (own, other) = (ranges[0].start + own, ranges[1].start + conflict.lane);
                self.lanes[own].conflicts.push(Conflict { lane: other, ..conflict });
                self.lanes[other].conflicts.push(conflict.mirrored(own));
            }
        }
    }

    pub fn roads(&self) -> &'a Roads {
        self.roads
    }

    pub fn lanes(&self) -> &[Lane] {
        &self.lanes
    }

    pub(crate) fn into_lanes(self) -> Vec<Lane> {
        self.lanes
    }

    /// A street's are in the order of its cross-section, and an intersection's in that of its movements.
    pub fn lanes_of(&self, paved: Paved) -> Range<usize> {
        let group = match paved {
            Paved::Street(street) => street,
            Paved::Intersection(node) => self.roads.plan.streets.len() + node,
        };
        self.firsts[group]..self.firsts[group + 1]
    }

    /// A sidewalk that there is no room for has none.
    pub fn lane_at(&self, end: LaneEnd) -> Option<usize> {
        self.lanes_of(Paved::Street(end.arm.street)).find(|&lane| self.lanes[lane].number == end.strip)
    }

    /// It stays the same while its street or junction does.
    pub fn id(&self, lane: usize) -> String {
        let owner = match self.lanes[lane].of {
            Paved::Street(street) => &self.roads.plan.streets[street].id,
            Paved::Intersection(node) => &self.roads.plan.intersections[node].id,
        };
        format!("lane-{owner}-{}", self.lanes[lane].number)
    }

    /// Its middle in the direction of travel, on the surface.
    pub fn points(&self, lane: usize) -> Vec<DVec3> {
        let Lane { of, usage, ref curve, .. } = self.lanes[lane];
        draped(&curve.points(), |point| match usage {
            LaneUse::Sidewalk | LaneUse::Median => self.roads.footing(of, point) + KERB_HEIGHT_M,
            _ => self.roads.lane_height(of, point),
        })
    }

    /// The quickest way by car between the lanes nearest to two points. Its `steps` are lanes.
    pub fn route(&self, from: Point, to: Point) -> Option<Route> {
        self.router.get_or_init(|| LaneRouter::new(&self.lanes)).route(self, from, to)
    }
}

fn of_street(roads: &Roads, street: usize, is_used: StreetFilter) -> Vec<Lane> {
    if !is_used(&roads.plan.streets[street]) {
        return Vec::new();
    }
    let layout = roads.layout(street);
    let ([from, to], strips) = (layout.lane_span(), &layout.section.strips);
    let (middle, limit) = (layout.middle.slice(from, to), layout.section.speed_limit);
    let has_room = |&number: &usize| {
        let is_sidewalk = layout.street.class.carries_cars() && strips[number].usage == LaneUse::Sidewalk;
        !is_sidewalk || Sidewalks { roads }.has_room(&layout, usize::from(number > 0))
    };
    let numbers: Vec<usize> = (0..strips.len()).filter(has_room).collect();
    let lane = |&number: &usize| {
        let strip = strips[number];
        let is_alike =
            |other: usize| (strips[other].usage, strips[other].is_forward) == (LaneUse::Driving, strip.is_forward);
        let is_beside = |&i: &usize| is_alike(number) && is_alike(numbers[i]) && numbers[i].abs_diff(number) == 1;
        let beside: Vec<usize> = (0..numbers.len()).filter(is_beside).collect();
        let end = usize::from(strip.is_forward);
        let only_turns = || {
            let junction = roads.junction(layout.node(end));
            let exits = junction.movements.iter().filter(|it| it.from.arm == layout.arm(end)).map(|it| it.to.arm);
            let has_choice = exits.clone().min() != exits.max();
            has_choice && !junction.turns_from(layout.arm(end), number).contains(&Turn::Straight)
        };
        let curve = middle.shifted(strip.left);
        Lane {
            of: Paved::Street(street),
            number,
            usage: if !beside.is_empty() && only_turns() { LaneUse::Turning } else { strip.usage },
            width: strip.width,
            speed: limit_for(strip.usage, limit),
            next: Vec::new(),
            beside,
            conflicts: Vec::new(),
            curve: if strip.is_forward { curve } else { curve.reversed() },
        }
    };
    numbers.iter().map(lane).collect()
}

fn limit_for(usage: LaneUse, limit: f64) -> f64 {
    match usage {
        LaneUse::Driving => limit,
        LaneUse::Cycle => limit.min(CYCLING_SPEED),
        _ => 0.0,
    }
}

fn of_junction(roads: &Roads, node: usize, is_used: StreetFilter) -> Vec<Lane> {
    let (junction, apron) = (roads.junction(node), LazyCell::new(|| Apron::new(roads, node)));
    let path = |movement: &Movement| {
        let is_taken = [movement.from, movement.to].iter().all(|end| is_used(&roads.plan.streets[end.arm.street]));
        let arm = movement.from.arm;
        if is_taken { apron.path(movement) } else { Curve::starting(roads.layout(arm.street).lane_end(arm.end, 0.0)) }
    };
    let paths: Vec<Curve> = junction.movements.iter().map(path).collect();
    let conflicts = Paths::new(roads, node, paths.iter()).conflicts();
    let lane = |(number, (curve, conflicts)): (usize, (Curve, Vec<Conflict>))| {
        let movement = &junction.movements[number];
        let [from, to] = [movement.from, movement.to].map(|end| roads.cross_section(end.arm.street));
        let limit = limit_for(movement.usage, from.speed_limit.min(to.speed_limit));
        Lane {
            of: Paved::Intersection(node),
            number,
            usage: movement.usage,
            width: from.strips[movement.from.strip].width,
            speed: limit.min((CORNERING * curve.least_radius()).sqrt()),
            next: Vec::new(),
            beside: Vec::new(),
            conflicts,
            curve,
        }
    };
    paths.into_iter().zip(conflicts).enumerate().map(lane).collect()
}
