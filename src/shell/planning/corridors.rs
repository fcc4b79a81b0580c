//! Corridors and halls. They follow a few straight tracks, which run from doors and landings, along walls and down the
//! middle of wings, as far as it takes to join the doors and to come near every window.

use super::space::{Aperture, DOOR_WALL_M, JAMB_M, Segment, depth, exit, joined, overlap, tidied, without};
use crate::geom::{Point, Polygon, boolean, convex, line};

/// A turn costs as much as this length of corridor.
const TURN_M: f64 = 2.0;
/// A strip narrower than this is no use beside a corridor, and becomes part of it.
const USELESS_STRIP_M: f64 = 1.3;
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

/// The cheapest way on to a track.
#[derive(Debug, Clone, Copy)]
struct Arrival {
    cost: f64,
    stretch: [f64; 2],
    /// The track before, and how far along it the turn is.
    from: Option<(usize, f64)>,
}

impl Arrival {
    fn cost_to(&self, track: &Track, along: f64) -> f64 {
        self.cost + track.cost_per_m * (along - along.clamp(self.stretch[0], self.stretch[1])).abs()
    }
}

#[derive(Clone)]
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

    /// Joins a door or a landing to what there is. A corridor that runs straight into one of `landings` is joined already.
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

    /// Dijkstra's search, over whole tracks.
    fn arrivals(&self) -> Vec<Option<Arrival>> {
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
    fn lay(&mut self, arrivals: &[Option<Arrival>], mut number: usize, mut end: f64) {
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

    /// The corridors, and what they leave of the area.
    pub fn build(&self) -> (Vec<Polygon>, Vec<Polygon>) {
        let strips: Vec<Vec<Point>> = self.tracks.iter().filter_map(|track| self.strip(track)).collect();
        if strips.is_empty() {
            return (Vec::new(), vec![self.area.clone()]);
        }
        let corridors = tidied(boolean::intersection(self.area.rings(), &strips));
        let strips: Vec<Polygon> = strips.into_iter().map(Polygon::from).collect();
        let (scraps, rest): (Vec<Polygon>, Vec<Polygon>) =
            without(std::slice::from_ref(self.area), &strips).into_iter().partition(is_scrap);
        (if scraps.is_empty() { corridors } else { joined(corridors.iter().chain(&scraps)) }, rest)
    }

    /// How far a wall must move `onward` to miss the windows that face along it and that it meets.
    fn to_a_pier(&self, [a, b]: Segment, onward: Point, wall: Point) -> Point {
        let facing = self.apertures.iter().filter(|it| it.inward().dot(wall).abs() > 0.5);
        let met = facing.filter(|it| line::segment_gap(it.ends[0], it.ends[1], a, b) < JAMB_M - 0.01);
        onward * met.flat_map(|it| it.ends).map(|jamb| onward.dot(jamb - b) + JAMB_M).fold(0.0, f64::max)
    }

    /// It widens to a wall that is close beside it, and runs on to one that is close ahead or until it is between windows.
    fn strip(&self, track: &Track) -> Option<Vec<Point>> {
        const PAST_THE_WALL_M: f64 = 0.03;
        let mut ends = track.built.filter(|[from, to]| to - from > 0.2)?;
        let mut sides = [-1.0, 1.0].map(|side| {
            let outward = track.direction.perp() * side;
            let places = [0.1, 0.35, 0.65, 0.9].map(|share| track.at(ends[0] + (ends[1] - ends[0]) * share));
            let gaps = places.map(|place| depth(self.area, place, outward));
            let close = gaps.into_iter().filter(|&gap| gap < track.half_width + USELESS_STRIP_M);
            let is_along_a_wall = close.clone().count() >= gaps.len() - 1;
            let reach = if is_along_a_wall { close.fold(0.0, f64::max) + 5.0 * PAST_THE_WALL_M } else { 0.0 };
            outward * reach.max(track.half_width)
        });
        for end in ends {
            for side in &mut sides {
                *side += self.to_a_pier(
                    [track.at(end) + *side * 0.98, track.at(end) + *side],
                    side.normalize(),
                    track.direction,
                );
            }
        }
        for (end, sense) in ends.iter_mut().zip([-1.0, 1.0]) {
            let wall = sides.map(|side| track.at(*end) + side);
            *end += self.to_a_pier(wall, track.direction * sense, track.direction.perp()).dot(track.direction);
            let back = track.at(*end - sense * 0.4);
            let ahead = sides.map(|side| {
                depth(self.area, back + side.clamp_length_max(track.half_width - 0.1), track.direction * sense)
            });
            if ahead[0].min(ahead[1]) < 0.4 + 0.6 * USELESS_STRIP_M && ahead[0].max(ahead[1]) < 0.4 + USELESS_STRIP_M {
                *end += sense * (ahead[0].max(ahead[1]) - 0.4 + 5.0 * PAST_THE_WALL_M).max(0.0);
            }
        }
        let [from, to] = ends.map(|end| track.at(end));
        Some(vec![from + sides[0], to + sides[0], to + sides[1], from + sides[1]])
    }
}

/// Whether an area is too small or too thin for any room.
pub fn is_scrap(area: &Polygon) -> bool {
    const SMALLEST_M2: f64 = 1.8;
    const HALF_THE_LEAST_WIDTH_M: f64 = 0.58;
    let mean_half_width = area.area() / crate::geom::ring::perimeter(&area.outer);
    area.area() < SMALLEST_M2
        || if area.is_convex() {
            !convex::has_room(&area.outer, HALF_THE_LEAST_WIDTH_M)
        } else {
            mean_half_width < 0.33
        }
}
