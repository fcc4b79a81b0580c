//! Finds lines across a bare room that a body can follow.

use super::site::Site;
use crate::geom::{Point, heading, line, ring, turn};
use std::cell::OnceCell;
use std::f64::consts::FRAC_PI_4;

/// A body's radius, and half a rail.
const CLEARANCE_M: f64 = 0.33;
/// Lines begin, end and turn this far from barriers.
const BERTH_M: f64 = 0.345;
/// A body passes under a tread that is this far above the floor.
const OVERHEAD_M: f64 = 2.09;
/// Above the floor: a rail whose foot is between these is in the way.
const RAIL_FEET_M: [f64; 2] = [-0.3, 1.9];

pub struct Router {
    /// Walls, treads, wells and rails, with the floor on their left. A rail runs there and back.
    rings: Vec<Vec<Point>>,
    barriers: Vec<(Point, Point)>,
    /// Where a shortest line may turn. Most rooms need none.
    waypoints: OnceCell<Vec<Point>>,
}

impl Router {
    pub fn new(site: &Site) -> Self {
        let mut rings: Vec<Vec<Point>> = site.outline.rings().cloned().collect();
        let treads = site.flights_up.iter().flat_map(|flight| &flight.treads);
        let low_treads = treads.filter(|tread| tread.height < site.floor.level + OVERHEAD_M);
        rings.extend(low_treads.map(|tread| line::reversed(&tread.outline)));
        rings.extend(site.flights_down.iter().flat_map(|it| it.well.rings()).map(|ring| line::reversed(ring)));
        let rails = site.flights_up.iter().chain(&site.flights_down).flat_map(|flight| &flight.rails);
        for pair in rails.flat_map(|rail| rail.windows(2)) {
            let [a, b] = [pair[0], pair[1]].map(|foot| foot.z - site.floor.level);
            if a.max(b) > RAIL_FEET_M[0] && a.min(b) < RAIL_FEET_M[1] {
                rings.push(vec![pair[0].truncate(), pair[1].truncate()]);
            }
        }
        let barriers = rings.iter().flat_map(|ring| ring::edges(ring)).collect();
        Self { rings, barriers, waypoints: OnceCell::new() }
    }

    pub fn is_clear(&self, from: Point, to: Point) -> bool {
        let (low, high) = (from.min(to) - CLEARANCE_M, from.max(to) + CLEARANCE_M);
        !self.barriers.iter().any(|&(a, b)| {
            a.min(b).cmplt(high).all() && a.max(b).cmpgt(low).all() && line::segment_gap(from, to, a, b) < CLEARANCE_M
        })
    }

    /// A point nearby with room for a body.
    pub fn pushed_clear(&self, mut point: Point) -> Point {
        const MOST_PASSES: usize = 12;
        for _ in 0..MOST_PASSES {
            let before = point;
            for &(a, b) in &self.barriers {
                let nearest = line::closest_on_segment(a, b, point);
                if nearest.distance_squared(point) < CLEARANCE_M * CLEARANCE_M {
                    point = nearest + (point - nearest).normalize_or((b - a).perp().normalize_or_zero()) * BERTH_M;
                }
            }
            if point == before {
                break;
            }
        }
        point
    }

    /// The turns of the shortest line between two points, by A* over the visibility graph.
    pub fn turns(&self, from: Point, to: Point) -> Option<Vec<Point>> {
        let waypoints = self.waypoints.get_or_init(|| self.find_waypoints());
        let points: Vec<Point> = [from, to].into_iter().chain(waypoints.iter().copied()).collect();
        let (mut lengths, mut previous) = (vec![f64::INFINITY; points.len()], vec![0; points.len()]);
        let mut open: Vec<usize> = (0..points.len()).collect();
        lengths[0] = 0.0;
        loop {
            let estimate = |&place: &usize| lengths[open[place]] + points[open[place]].distance(to);
            let best = (0..open.len()).min_by(|a, b| estimate(a).total_cmp(&estimate(b)))?;
            let here = open.swap_remove(best);
            if lengths[here].is_infinite() {
                return None;
            }
            if here == 1 {
                break;
            }
            for &next in &open {
                let length = lengths[here] + points[here].distance(points[next]);
                if length < lengths[next] && self.is_clear(points[here], points[next]) {
                    (lengths[next], previous[next]) = (length, here);
                }
            }
        }
        let backwards = std::iter::successors(Some(previous[1]), |&i| Some(previous[i])).take_while(|&i| i != 0);
        Some(line::reversed(&backwards.map(|i| points[i]).collect::<Vec<_>>()))
    }

    /// The corners of a polygon drawn round each barrier's corner that juts into the floor.
    fn find_waypoints(&self) -> Vec<Point> {
        let mut waypoints: Vec<Point> = Vec::new();
        for (ring, i) in self.rings.iter().flat_map(|ring| (0..ring.len()).map(move |i| (ring, i))) {
            let before = (ring[i] - ring[(i + ring.len() - 1) % ring.len()]).normalize_or(Point::X);
            let after = (ring[(i + 1) % ring.len()] - ring[i]).normalize_or(Point::X);
            let bend = if ring.len() == 2 { std::f64::consts::PI } else { -turn(before, after) };
            let count = (bend / FRAC_PI_4 - 0.01).ceil();
            for step in 0..count as usize {
                let spoke = heading(-bend * (step as f64 + 0.5) / count).rotate(before.perp());
                let point = ring[i] + spoke * BERTH_M / libm::cos(bend / count / 2.0);
                if self.has_room_at(point) && waypoints.iter().all(|other| other.distance_squared(point) > 1e-4) {
                    waypoints.push(point);
                }
            }
        }
        waypoints
    }

    fn has_room_at(&self, point: Point) -> bool {
        let gap_squared = |&(a, b): &(Point, Point)| line::closest_on_segment(a, b, point).distance_squared(point);
        self.barriers.iter().all(|barrier| gap_squared(barrier) >= CLEARANCE_M * CLEARANCE_M)
    }
}
