//! Points a few metres apart along every link, as one graph whose heights can be pushed up and down. What is pushed
//! takes with it its neighbours, as far as keeps a ramp within its grade, and what it must stay clear of.
//!
//! These are difference constraints. They all hold before a push, so Dijkstra's order settles each station once.

use super::draft::{Draft, Link};
use crate::city::plan::network::Arm;
use crate::geom::{Point, line, snap};
use foldhash::HashSet;
use glam::DVec3;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub const SPACING_M: f64 = 4.0;
/// The most of a link that is kept level for each of its junctions.
const MOST_LEVEL_SHARE: f64 = 0.35;

#[derive(Debug, Clone, Copy)]
pub struct Station {
    pub point: Point,
    /// Its height if no street crossed another.
    pub base: f64,
    /// How far it has been pushed above that.
    pub lift: f64,
}

#[derive(Debug, Clone, Copy)]
pub struct Step {
    pub to: usize,
    pub link: usize,
    pub length: f64,
    /// The part of that which may slope, and the part that may do so at a pinch.
    pub run: f64,
    pub in_junction: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sense {
    Down,
    Up,
}

pub struct Stations {
    /// The draft's nodes come first.
    pub all: Vec<Station>,
    /// The number of each station of each link, and how far along it is.
    pub of_links: Vec<Vec<(usize, f64)>>,
    pub steps: Vec<Vec<Step>>,
    /// For each station, those that must stay under it and those over it, and by how much.
    clearances: Vec<[Vec<(usize, f64)>; 2]>,
}

impl Sense {
    pub fn sign(self) -> f64 {
        if self == Self::Up { 1.0 } else { -1.0 }
    }
}

impl Station {
    pub fn height(self) -> f64 {
        self.base + self.lift
    }
}

/// How far from a node a link should stay level, and how far it must.
fn level_lengths(draft: &Draft, link: &Link, arms: &[Arm], trim: f64) -> [f64; 2] {
    let for_cars = arms.iter().filter(|arm| draft.links[arm.edge].carries_cars()).count();
    if !link.carries_cars() && for_cars > 0 {
        return [trim; 2];
    }
    // A road climbs on past a path that joins it.
    let peers = if link.carries_cars() { for_cars } else { arms.len() };
    [if peers > 2 { trim.min(MOST_LEVEL_SHARE * link.length()) } else { 0.0 }, 0.0]
}

impl Stations {
    pub fn new(draft: &Draft, lines: &[Vec<DVec3>], mouths: &[[f64; 2]]) -> Self {
        let mut all: Vec<Station> =
            draft.nodes.iter().map(|it| Station { point: it.point, base: 0.0, lift: 0.0 }).collect();
        let (mut of_links, mut steps, arms) = (Vec::new(), vec![Vec::new(); all.len()], draft.arms());
        for (i, (link, line)) in draft.links.iter().zip(lines).enumerate() {
            let nodes = [0, 1].map(|end| link.ends[end].node);
            (all[nodes[0]].base, all[nodes[1]].base) = (line[0].z, line[line.len() - 1].z);
            let (mut own, mut length) = (vec![(nodes[0], 0.0)], 0.0);
            for pair in line.windows(2) {
                let segment = pair[0].truncate().distance(pair[1].truncate());
                let count = (segment / SPACING_M).ceil();
                for share in (1..=count as usize).map(|step| step as f64 / count) {
                    let at = pair[0].lerp(pair[1], share);
                    own.push((all.len(), length + share * segment));
                    all.push(Station { point: snap(at.truncate()), base: at.z, lift: 0.0 });
                }
                length += segment;
            }
            all.pop();
            own.last_mut().into_iter().for_each(|last| last.0 = nodes[1]);
            steps.resize(all.len(), Vec::new());

            let trims = [mouths[i][0], length - mouths[i][1]];
            let level = [0, 1].map(|end| level_lengths(draft, link, &arms[nodes[end]], trims[end]));
            for pair in own.windows(2) {
                let (from, to) = (pair[0].1, pair[1].1);
                let outside = |i: usize| (to.min(length - level[1][i]) - from.max(level[0][i])).max(0.0);
                let (run, in_junction, length) = (outside(0), outside(1) - outside(0), to - from);
                steps[pair[0].0].push(Step { to: pair[1].0, link: i, length, run, in_junction });
                steps[pair[1].0].push(Step { to: pair[0].0, link: i, length, run, in_junction });
            }
            of_links.push(own);
        }
        Self { clearances: vec![Default::default(); all.len()], all, of_links, steps }
    }

    /// Those of a link from the last before a stretch of it to the first after.
    pub fn around(&self, link: usize, along: f64, reach: f64) -> Vec<usize> {
        let own = &self.of_links[link];
        let first = own.partition_point(|it| it.1 <= along - reach).saturating_sub(1);
        let last = own.partition_point(|it| it.1 < along + reach).clamp(first, own.len() - 1);
        own[first..=last].iter().map(|it| it.0).collect()
    }

    pub fn gap(&self, [lower, upper]: [usize; 2]) -> f64 {
        self.all[upper].height() - self.all[lower].height()
    }

    /// From now on the two stay this far apart, or as far as they are if that is less.
    pub fn keep_apart(&mut self, pair @ [lower, upper]: [usize; 2], gap: f64) {
        let gap = gap.min(self.gap(pair));
        self.clearances[upper][Sense::Down as usize].push((lower, gap));
        self.clearances[lower][Sense::Up as usize].push((upper, gap));
    }

    pub fn is_kept_apart(&self, station: usize) -> bool {
        self.clearances[station].iter().any(|others| !others.is_empty())
    }

    /// Pushes stations at least as far as the given lifts. `climb` is the most that the lift may change by in a step.
    /// Returns the lifts that it replaced.
    pub fn push(&mut self, pushes: &[(usize, f64)], sense: Sense, climb: impl Fn(Step) -> f64) -> Vec<(usize, f64)> {
        const MICRONS: f64 = 1e6;
        const LEAST_MOVE: i64 = 1000;
        let sign = sense.sign();
        let moved = |all: &[Station], station: usize, lift: f64| {
            ((sign * (lift - all[station].lift) * MICRONS) as i64, station)
        };
        let mut queue: BinaryHeap<(i64, usize)> = pushes.iter().map(|&(i, lift)| moved(&self.all, i, lift)).collect();
        let (mut replaced, mut settled) = (Vec::new(), HashSet::default());
        while let Some((distance @ LEAST_MOVE.., i)) = queue.pop() {
            if !settled.insert(i) {
                continue;
            }
            replaced.push((i, self.all[i].lift));
            self.all[i].lift += sign * distance as f64 / MICRONS;
            let (all, here) = (&self.all, self.all[i]);
            queue.extend(self.steps[i].iter().map(|&step| moved(all, step.to, here.lift - sign * climb(step))));
            for &(other, gap) in &self.clearances[i][sense as usize] {
                queue.push(moved(all, other, here.height() + sign * gap - all[other].base));
            }
        }
        replaced
    }

    pub fn undo(&mut self, replaced: &[(usize, f64)]) {
        replaced.iter().for_each(|&(i, lift)| self.all[i].lift = lift);
    }

    /// How far a ramp of these grades climbs from the nearest of `starts` to each station, over the links that have one.
    pub fn climbs(&self, starts: impl Iterator<Item = usize>, grade: impl Fn(usize) -> Option<f64>) -> Vec<f64> {
        let mut climbs = vec![f64::INFINITY; self.all.len()];
        let mut queue: BinaryHeap<Reverse<(i64, usize)>> = starts.map(|i| Reverse((0, i))).collect();
        while let Some(Reverse((millimetres, i))) = queue.pop() {
            if climbs[i].is_infinite() {
                climbs[i] = millimetres as f64 / 1000.0;
                let onward = self.steps[i].iter().filter_map(|step| Some((grade(step.link)? * step.run, step.to)));
                queue.extend(onward.map(|(climb, to)| Reverse((millimetres + (climb * 1000.0) as i64, to))));
            }
        }
        climbs
    }

    /// Some of a link's stations as a line, less those that add nothing to its course or its profile.
    pub fn line(&self, stations: &[(usize, f64)]) -> Vec<DVec3> {
        let course: Vec<Point> = stations.iter().map(|it| self.all[it.0].point).collect();
        let profile: Vec<Point> = stations.iter().map(|&(i, along)| Point::new(along, self.all[i].height())).collect();
        let mut kept =
            [line::simplify(&course, 0.004), line::simplify(&profile, 0.015)].map(|it| it.into_iter().peekable());
        let mut points = Vec::new();
        for (point, section) in course.into_iter().zip(profile) {
            if kept[0].next_if_eq(&point).is_some() | kept[1].next_if_eq(&section).is_some() {
                points.push(point.extend(crate::geom::snap_length(section.y)));
            }
        }
        points.dedup_by_key(|point| point.truncate());
        points
    }
}
