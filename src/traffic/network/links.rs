//! The graph that routes are planned on, in which lanes side by side are one link.

use super::{ByGauge, Gauge, Network, Stretch};
use crate::city::Highway;
use crate::geom::{Groups, Point, strongly_connected_parts};
use crate::roads::LaneUse;

/// Stretches are side by side if they share this much of their length. Lanes are changed only on gentle bends.
const SHORTEST_SHARED_M: f64 = 24.0;
const LEAST_RADIUS_M: f64 = 60.0;

/// The seconds between vehicles that leave a queue on green, and where there is no signal.
const DISCHARGE_S: f64 = 2.8;
const GIVING_WAY_S: f64 = 6.0;

pub struct Link {
    pub stretches: Vec<u32>,
    pub end: Point,
    /// The seconds that each vehicle in its queue adds to the wait.
    pub service: f32,
    /// The links that follow, and the seconds from this one's end to theirs.
    pub next: ByGauge<Vec<(u32, f32)>>,
}

impl Network {
    /// `firsts` has the number of each lane's first stretch.
    pub(super) fn link_up(&mut self, firsts: &[usize]) {
        let mut groups = Groups::new(self.stretches.len());
        for number in 0..self.stretches.len() {
            let others =
                self.lanes[self.stretches[number].lane].beside.iter().flat_map(|&it| firsts[it]..firsts[it + 1]);
            let beside: Vec<usize> = others.filter(|&other| self.are_side_by_side(number, other)).collect();
            beside.iter().for_each(|&other| _ = groups.join(number, other));
            self.stretches[number].beside = beside.into_iter().map(|other| other as u32).collect();
        }
        for number in 0..self.stretches.len() {
            let first = groups.of(number);
            if first == number {
                self.stretches[number].link = self.links.len() as u32;
                let end = self.stretches[number].curve.end().point;
                let signal = self.stretches[number].exits.clone().find_map(|it| self.passage(it).signal);
                let service = signal.map_or(GIVING_WAY_S, |it| DISCHARGE_S * it.cycle / it.green) as f32;
                self.links.push(Link { stretches: Vec::new(), end, service, next: ByGauge::default() });
            }
            self.stretches[number].link = self.stretches[first].link;
            self.links[self.stretches[first].link as usize].stretches.push(number as u32);
        }
        self.keep_heavy_vehicles_to_circuits();
        let for_cycles = self.passages.iter().map(|it| it.admits[Gauge::Cycle]).collect();
        self.bar_traps(Gauge::Cycle, for_cycles, |stretch| stretch.highway.is_none() || stretch.is_exit);
        for passage in &self.passages {
            let [from, to] = [passage.from, passage.to].map(|it| &self.stretches[it as usize]);
            for gauge in passage.admits.gauges() {
                let seconds = (passage.cost
                    + to.length * pace(gauge, to.speeds.limit, self.lanes[to.lane].usage) * reluctance(gauge, to))
                    as f32;
                let next = &mut self.links[from.link as usize].next[gauge];
                match next.iter_mut().find(|it| it.0 == to.link) {
                    Some(known) => known.1 = known.1.min(seconds),
                    None => next.push((to.link, seconds)),
                }
            }
        }
    }

    /// Each must be the only stretch of its lane that is beside the other, so that a link has one end.
    fn are_side_by_side(&self, a: usize, b: usize) -> bool {
        const GREATEST_STAGGER_M: f64 = 15.0;
        let [a, b] = [a, b].map(|it| &self.stretches[it]);
        a.length.min(b.length) > SHORTEST_SHARED_M
            && a.curve.least_radius().min(b.curve.least_radius()) > LEAST_RADIUS_M
            && a.curve.start().point.distance(b.curve.start().point) < GREATEST_STAGGER_M
            && a.curve.end().point.distance(b.curve.end().point) < GREATEST_STAGGER_M
    }

    /// A bus cannot turn back, so it may go only where it can go on for ever, with or without changing lanes, or
    /// out of the town.
    fn keep_heavy_vehicles_to_circuits(&mut self) {
        let heavy = || self.passages.iter().filter(|it| it.admits[Gauge::Heavy]);
        let link = |stretch: u32| self.stretch(stretch).link as usize;
        let parts = strongly_connected_parts(self.links.len(), heavy().map(|it| [link(it.from), link(it.to)]));
        let goes_on = |from: u32, to: u32| parts[link(from)] == parts[link(to)] || self.stretch(from).highway.is_some();
        let is_open = self.passages.iter().map(|it| it.admits[Gauge::Heavy] && goes_on(it.from, it.to)).collect();
        self.bar_traps(Gauge::Heavy, is_open, |stretch| stretch.is_exit);
    }

    /// Keeps a gauge to the open passages, and of those to the ones that lead on to others or to a safe stretch.
    fn bar_traps(&mut self, gauge: Gauge, mut is_open: Vec<bool>, is_safe: fn(&Stretch) -> bool) {
        let leads_on = |is_open: &[bool], stretch: &Stretch| {
            is_safe(stretch) || stretch.exits.clone().any(|it| is_open[it as usize])
        };
        loop {
            let is_trap = |&i: &usize| is_open[i] && !leads_on(&is_open, self.stretch(self.passages[i].to));
            let traps: Vec<usize> = (0..self.passages.len()).filter(is_trap).collect();
            if traps.is_empty() {
                break;
            }
            traps.into_iter().for_each(|passage| is_open[passage] = false);
        }
        self.stretches.iter_mut().for_each(|it| it.admits[gauge] &= leads_on(&is_open, it));
        self.passages.iter_mut().zip(is_open).for_each(|(it, is_open)| it.admits[gauge] = is_open);
    }
}

/// Drivers keep to a map's main roads, beyond what the time that they save is worth.
fn reluctance(gauge: Gauge, stretch: &Stretch) -> f64 {
    match stretch.highway.filter(|_| gauge != Gauge::Cycle) {
        Some(Highway::Service | Highway::LivingStreet) => 3.0,
        Some(Highway::Residential) => 1.5,
        _ => 1.0,
    }
}

/// The seconds that a metre counts as. Cyclists shun fast traffic.
fn pace(gauge: Gauge, limit: f64, usage: LaneUse) -> f64 {
    const CYCLING_SPEED: f64 = 6.0;
    const QUIET_STREET_SPEED: f64 = 11.5;
    match gauge {
        Gauge::Cycle if usage == LaneUse::Cycle => 0.7 / CYCLING_SPEED,
        Gauge::Cycle if limit > QUIET_STREET_SPEED => 2.5 / CYCLING_SPEED,
        Gauge::Cycle => 1.0 / CYCLING_SPEED,
        _ => 1.0 / limit,
    }
}
