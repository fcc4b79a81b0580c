//! Points a few metres apart along every link, as one graph whose heights can be pushed up and down. What is pushed
//! takes its neighbours with it, as far as keeps the ramp within its grade.

use super::draft::Draft;
use crate::geom::{Point, line, snap};
use glam::DVec3;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const SPACING_M: f64 = 4.0;
/// A ramp is level for this far from a junction's centre, or to its mouth.
const LEVEL_M: f64 = 5.0;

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
    /// The length that may slope.
    pub run: f64,
}

pub struct Stations {
    /// The draft's nodes come first.
    pub all: Vec<Station>,
    /// The number of each station of each link, and how far along it is.
    pub of_links: Vec<Vec<(usize, f64)>>,
    pub steps: Vec<Vec<Step>>,
}

impl Station {
    pub fn height(self) -> f64 {
        self.base + self.lift
    }
}

impl Stations {
    pub fn new(draft: &Draft, lines: &[Vec<DVec3>], mouths: &[[f64; 2]]) -> Self {
        let mut all: Vec<Station> =
            draft.nodes.iter().map(|it| Station { point: it.point, base: 0.0, lift: 0.0 }).collect();
        let (mut of_links, mut steps, arms) = (Vec::new(), vec![Vec::new(); all.len()], draft.arms());
        for (i, (link, line)) in draft.links.iter().zip(lines).enumerate() {
            let nodes = [0, 1].map(|end| link.ends[end].node);
            (all[nodes[0]].base, all[nodes[1]].base) = (line[0].z, line[line.len() - 1].z);
            let (mut own, mut start) = (vec![(nodes[0], 0.0)], 0.0);
            for pair in line.windows(2) {
                let length = pair[0].truncate().distance(pair[1].truncate());
                let count = (length / SPACING_M).ceil();
                for share in (1..=count as usize).map(|step| step as f64 / count) {
                    let at = pair[0].lerp(pair[1], share);
                    own.push((all.len(), start + share * length));
                    all.push(Station { point: snap(at.truncate()), base: at.z, lift: 0.0 });
                }
                start += length;
            }
            all.pop();
            own.last_mut().into_iter().for_each(|last| last.0 = nodes[1]);
            steps.resize(all.len(), Vec::new());

            let level = |end: usize, trim: f64| {
                if arms[nodes[end]].len() > 2 { trim.min(LEVEL_M).min(start / 4.0) } else { 0.0 }
            };
            let sloping = [level(0, mouths[i][0]), start - level(1, start - mouths[i][1])];
            for pair in own.windows(2) {
                let run = (pair[1].1.min(sloping[1]) - pair[0].1.max(sloping[0])).max(0.0);
                steps[pair[0].0].push(Step { to: pair[1].0, link: i, run });
                steps[pair[1].0].push(Step { to: pair[0].0, link: i, run });
            }
            of_links.push(own);
        }
        Self { all, of_links, steps }
    }

    /// Those of a link from the last before a stretch of it to the first after.
    pub fn around(&self, link: usize, along: f64, reach: f64) -> Vec<usize> {
        let own = &self.of_links[link];
        let first = own.partition_point(|it| it.1 <= along - reach).saturating_sub(1);
        let last = own.partition_point(|it| it.1 < along + reach).min(own.len() - 1);
        own[first..=last].iter().map(|it| it.0).collect()
    }

    pub fn height_along(&self, link: usize, along: f64) -> f64 {
        let own = &self.of_links[link];
        let after = own.partition_point(|it| it.1 < along).clamp(1, own.len() - 1);
        let [(a, from), (b, to)] = [own[after - 1], own[after]];
        crate::config::Pair(self.all[a].height(), self.all[b].height())
            .at(((along - from) / (to - from)).clamp(0.0, 1.0))
    }

    /// Pushes stations at least as far as the given lifts, upwards if `sense` is 1 and downwards if it is −1. `grade`
    /// gives the slope of a step, from its link and the lift that it starts at. Returns the lifts that it replaced.
    pub fn push(
        &mut self,
        pushes: &[(usize, f64)],
        sense: f64,
        grade: impl Fn(usize, f64) -> f64,
    ) -> Vec<(usize, f64)> {
        let millimetres = |lift: f64| (sense * lift * 1000.0).round() as i64;
        let mut queue: BinaryHeap<(i64, usize)> = pushes.iter().map(|&(i, lift)| (millimetres(lift), i)).collect();
        let mut replaced = Vec::new();
        while let Some((wanted, i)) = queue.pop() {
            if wanted <= millimetres(self.all[i].lift) {
                continue;
            }
            let lift = sense * wanted as f64 / 1000.0;
            replaced.push((i, std::mem::replace(&mut self.all[i].lift, lift)));
            queue.extend(
                self.steps[i]
                    .iter()
                    .map(|step| (wanted - (grade(step.link, lift) * step.run * 1000.0) as i64, step.to)),
            );
        }
        replaced
    }

    pub fn undo(&mut self, replaced: Vec<(usize, f64)>) {
        replaced.into_iter().for_each(|(i, lift)| self.all[i].lift = lift);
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
