//! Corridors and halls. They follow a few straight tracks, which run from doors and landings, along walls and down the
//! middle of wings, as far as it takes to join the doors and to come near every window.

mod routing;
mod strips;

use super::space::{Aperture, DOOR_WALL_M, Segment, depth, exit, overlap};
use crate::geom::{Point, Polygon, line};

/// Tracks stop this short of a wall.
const END_M: f64 = 0.5;
/// A window is served by way of a point this far before it.
const INTO_THE_ROOM_M: f64 = 3.0;

/// How corridors serve the spaces beside them.
#[derive(Debug, Clone, Copy)]
pub struct Service {
    pub width: f64,
    /// The depth of the shallowest space worth having beside one.
    pub least_depth: f64,
    /// The depth of the deepest.
    pub most_depth: f64,
    /// A corridor that runs behind a window may stop this far short of its middle.
    pub slack: f64,
}

#[derive(Debug, Clone)]
struct Track {
    origin: Point,
    direction: Point,
    half_width: f64,
    /// How far it can run back and forth from its origin.
    span: [f64; 2],
    cost_per_m: f64,
    /// The stretch that is corridor, and the same with what fills its corners.
    used: Option<[f64; 2]>,
    built: Option<[f64; 2]>,
    /// The other track, how far along this one they cross, and how far along the other.
    crossings: Vec<(usize, f64, f64)>,
}

impl Track {
    fn at(&self, along: f64) -> Point {
        self.origin + self.direction * along
    }
}

pub struct Corridors<'a> {
    area: &'a Polygon,
    apertures: &'a [Aperture],
    service: Service,
    tracks: Vec<Track>,
}

impl<'a> Corridors<'a> {
    pub fn new(area: &'a Polygon, apertures: &'a [Aperture], service: Service) -> Self {
        const SHORTEST_WALL_M: f64 = 1.5;
        let mut corridors = Self { area, apertures, service, tracks: Vec::new() };
        let half = service.width / 2.0;
        for edge @ (a, b) in area.edges().filter(|(a, b)| a.distance(*b) > SHORTEST_WALL_M) {
            let (along, middle) = ((b - a).normalize(), a.midpoint(b));
            let across = depth(area, middle + along.perp() * 0.01, along.perp());
            if across < service.width - 0.1 {
                continue;
            }
            let windows = apertures.iter().filter(|it| overlap(edge, it.ends).is_some()).count() as f64;
            corridors.add_track(middle + along.perp() * half, along, 1.0 + 5.0 * windows / a.distance(b));
            let is_double_loaded = across > 2.0 * service.least_depth + service.width;
            if windows > 0.0 && is_double_loaded {
                corridors.add_track(middle + along.perp() * (across / 2.0).min(service.most_depth), along, 1.0);
            }
        }
        corridors
    }

    /// How far a corridor can run from a point.
    fn free_run(&self, from: Point, direction: Point) -> f64 {
        let shoulder = direction.perp() * (self.service.width / 2.0 - 0.06).min(0.55);
        [from - shoulder, from, from + shoulder]
            .map(|it| depth(self.area, it, direction))
            .into_iter()
            .fold(f64::MAX, f64::min)
    }

    fn add_track(&mut self, origin: Point, direction: Point, cost_per_m: f64) {
        let is_known = |it: &Track| {
            it.direction.perp_dot(direction).abs() < 0.01
                && it.direction.perp_dot(origin - it.origin).abs() < 0.1
                && (it.span[0]..it.span[1]).contains(&it.direction.dot(origin - it.origin))
        };
        if !self.tracks.iter().any(is_known) {
            let span = [END_M - self.free_run(origin, -direction), self.free_run(origin, direction) - END_M];
            self.push(origin, direction, self.service.width / 2.0, span, cost_per_m);
        }
    }

    fn push(&mut self, origin: Point, direction: Point, half_width: f64, span: [f64; 2], cost_per_m: f64) -> usize {
        const SHALLOWEST_CROSSING: f64 = 0.15;
        let (number, mut crossings) = (self.tracks.len(), Vec::new());
        for (other, track) in self.tracks.iter_mut().enumerate() {
            let (sine, offset) = (direction.perp_dot(track.direction), track.origin - origin);
            let (ours, theirs) = (offset.perp_dot(track.direction) / sine, offset.perp_dot(direction) / sine);
            let is_within = (span[0]..=span[1]).contains(&ours) && (track.span[0]..=track.span[1]).contains(&theirs);
            if sine.abs() > SHALLOWEST_CROSSING && is_within {
                crossings.push((other, ours, theirs));
                track.crossings.push((number, theirs, ours));
            }
        }
        self.tracks.push(Track { origin, direction, half_width, span, cost_per_m, used: None, built: None, crossings });
        number
    }

    /// A track that leaves a wall. There is none if the area does not lie before it.
    fn spur(&mut self, from: Point, inward: Point, half_width: f64) -> Option<usize> {
        const OFF_THE_WALL_M: f64 = 0.3;
        let start = from + inward * OFF_THE_WALL_M;
        if !self.area.contains(start) {
            return None;
        }
        let run = self.free_run(start, inward).max(depth(self.area, start, inward).min(1.0)) + OFF_THE_WALL_M;
        Some(self.push(from, inward, half_width, [0.0, (run - END_M).max(0.0)], 0.9))
    }

    /// Corridors may leave each of these edges, which have the area on their right.
    pub fn start_from(&mut self, edges: &[Segment]) {
        for &[a, b] in edges {
            let half_width = (a.distance(b) / 2.0).min(self.service.width / 2.0 + 0.3);
            if let Some(track) = self.spur(a.midpoint(b), (a - b).normalize().perp(), half_width) {
                self.tracks[track].used = Some([0.0; 2]);
            }
        }
    }

    /// Lays the first piece, from a door.
    pub fn start_at(&mut self, door: Point, inward: Point, width: f64, length: f64) {
        if let Some(track) = self.spur(door, inward, width / 2.0) {
            let stretch = [0.0, length.min(self.tracks[track].span[1] + END_M)];
            (self.tracks[track].used, self.tracks[track].built) = (Some(stretch), Some(stretch));
        }
    }

    /// Joins a door to what there is, unless the way in from it runs straight to one of `landings`.
    pub fn join(&mut self, door: Point, inward: Point, width: f64, landings: &[Segment]) {
        let Some(track) = self.spur(door, inward, width / 2.0) else { return };
        let far = depth(self.area, door + inward * 0.1, inward) + 0.1;
        let shoulders = [-0.5, 0.5].map(|side| door + inward * far + inward.perp() * side * width);
        let meets = |&[a, b]: &Segment| {
            let on_edge = shoulders.map(|it| line::closest_on_segment(a, b, it));
            on_edge[0].distance(on_edge[1]) >= DOOR_WALL_M
                && line::closest_on_segment(a, b, door + inward * far).distance(door + inward * far) < 0.05
        };
        if landings.iter().any(meets) {
            (self.tracks[track].used, self.tracks[track].built) = (Some([0.0, far]), Some([0.0, far + 0.5]));
        } else {
            let arrivals = self.arrivals();
            self.lay(&arrivals, track, 0.0);
        }
    }

    /// Extends the corridors until every window that can be is served, the farthest first.
    pub fn serve_windows(&mut self) {
        let Some(start) = self.tracks.iter().find(|it| it.used.is_some()).map(|it| it.origin) else { return };
        let into_the_room = |window: &Aperture| {
            let (from, inward) = (window.middle() + window.inward() * 0.05, window.inward());
            (from + inward * (depth(self.area, from, inward) / 2.0).min(INTO_THE_ROOM_M), inward)
        };
        let windows = self.apertures.iter().filter(|it| it.gives_daylight());
        let mut goals: Vec<(Point, Point)> =
            windows.map(into_the_room).filter(|goal| self.area.contains(goal.0)).collect();
        goals.sort_by(|a, b| b.0.distance_squared(start).total_cmp(&a.0.distance_squared(start)));
        let mut arrivals = self.arrivals();
        for goal in goals {
            let is_by = |track: &Track| {
                let nearest = |[from, to]: [f64; 2]| line::closest_on_segment(track.at(from), track.at(to), goal.0);
                track.used.is_some_and(|used| nearest(used).distance(goal.0) < self.service.slack)
            };
            if self.tracks.iter().any(is_by) {
                continue;
            }
            let ways = arrivals.iter().zip(&self.tracks).enumerate().filter_map(|(number, (arrival, track))| {
                let along = self.serving_place(track, arrival.as_ref()?.stretch, goal)?;
                Some((arrival.as_ref()?.cost_to(track, along), number, along))
            });
            if let Some((_, track, along)) = ways.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|way| way.0 > 0.7) {
                self.lay(&arrivals, track, along);
                arrivals = self.arrivals();
            }
        }
    }

    /// The place on a track that is nearest to a stretch of it and serves a goal, which lies `inward` of a window.
    fn serving_place(&self, track: &Track, stretch: [f64; 2], (goal, inward): (Point, Point)) -> Option<f64> {
        const HALF_A_ROOM_M: f64 = 1.7;
        let (abreast, Service { most_depth, slack, .. }) = (track.direction.dot(goal - track.origin), self.service);
        let reach = if track.direction.dot(inward).abs() < 0.7 {
            Point::new(most_depth - INTO_THE_ROOM_M, slack)
        } else {
            Point::new(slack + HALF_A_ROOM_M + track.half_width, slack.max(1.0))
        };
        if track.direction.perp_dot(goal - track.origin).abs() > reach.x {
            return None;
        }
        let along = abreast.clamp(stretch[0], stretch[1]).clamp(abreast - reach.y, abreast + reach.y);
        let to_track = track.at(along) - goal;
        let is_in_sight = || exit(self.area.edges(), goal, to_track).is_none_or(|(_, share)| share > 0.9);
        ((track.span[0] - END_M..=track.span[1] + END_M).contains(&along) && is_in_sight()).then_some(along)
    }
}
