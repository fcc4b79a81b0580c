//! The cheapest ways along tracks, from what is corridor already.

use super::{Corridors, Track};
use crate::geom::Point;

/// A turn costs as much as this length of corridor.
const TURN_M: f64 = 2.0;

/// The cheapest way on to a track.
#[derive(Debug, Clone, Copy)]
pub(super) struct Arrival {
    cost: f64,
    pub stretch: [f64; 2],
    /// The track before, and how far along it the turn is.
    from: Option<(usize, f64)>,
}

impl Arrival {
    pub fn cost_to(&self, track: &Track, along: f64) -> f64 {
        self.cost + track.cost_per_m * (along - along.clamp(self.stretch[0], self.stretch[1])).abs()
    }
}

impl Corridors<'_> {
    /// Dijkstra's search, over whole tracks.
    pub(super) fn arrivals(&self) -> Vec<Option<Arrival>> {
        let start = |track: &Track| track.used.map(|stretch| Arrival { cost: 0.0, stretch, from: None });
        let mut arrivals: Vec<Option<Arrival>> = self.tracks.iter().map(start).collect();
        let mut is_settled = vec![false; arrivals.len()];
        loop {
            let open =
                arrivals.iter().enumerate().filter(|it| !is_settled[it.0]).filter_map(|(i, it)| Some((i, (*it)?)));
            let Some((number, arrival)) = open.min_by(|a, b| a.1.cost.total_cmp(&b.1.cost)) else { return arrivals };
            is_settled[number] = true;
            let track = &self.tracks[number];
            for &(other, ours, theirs) in &track.crossings {
                let slant = (track.direction.dot(self.tracks[other].direction).abs() * 10.0).min(1.0);
                let cost = arrival.cost_to(track, ours) + TURN_M * (1.0 + 0.5 * slant);
                if !is_settled[other] && arrivals[other].is_none_or(|known| cost < known.cost) {
                    arrivals[other] = Some(Arrival { cost, stretch: [theirs; 2], from: Some((number, ours)) });
                }
            }
        }
    }

    /// Makes corridor of the way back from a place on a track.
    pub(super) fn lay(&mut self, arrivals: &[Option<Arrival>], mut number: usize, mut end: f64) {
        let hull = |known: Option<[f64; 2]>, a: f64, b: f64| {
            let [low, high] = known.unwrap_or([a, a]);
            Some([low.min(a).min(b), high.max(a).max(b)])
        };
        let mut next: Option<(Point, f64)> = None;
        while let Some(arrival) = arrivals[number] {
            let (track, start) = (&self.tracks[number], end.clamp(arrival.stretch[0], arrival.stretch[1]));
            let sense = if end >= start { 1.0 } else { -1.0 };
            let heading = track.direction * sense;
            // Each leg runs on past a turn as far as a mitre would.
            let mitre = |(other, half_width): (Point, f64)| {
                half_width * (heading.perp_dot(other).abs() / (1.0 + heading.dot(other)).max(1e-6)).min(1.0)
            };
            let before = arrival.from.and_then(|(from, at)| {
                let (track, stretch) = (&self.tracks[from], arrivals[from]?.stretch);
                Some((track.direction * if at >= stretch[0] { 1.0 } else { -1.0 }, track.half_width))
            });
            let ends = [start - sense * before.map_or(0.0, mitre), end + sense * next.map_or(0.0, mitre)];
            next = Some((heading, track.half_width));
            let track = &mut self.tracks[number];
            (track.used, track.built) = (hull(track.used, start, end), hull(track.built, ends[0], ends[1]));
            let Some(from) = arrival.from else { break };
            (number, end) = from;
        }
    }
}
