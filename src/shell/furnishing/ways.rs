//! The ways through a room. They are chosen before its furniture, and take as little of the floor as they can.

use super::router::Router;
use super::site::Site;
use crate::geom::{Point, line};
use crate::shell::RoomUse;

/// From a wall to where a way begins.
const THRESHOLD_M: f64 = 0.42;
/// How much further the way goes in a room with one door.
const STEP_IN_M: f64 = 0.3;
const SAME_PLACE_M: f64 = 0.001;

pub struct Ways {
    pub hub: Point,
    /// One for each of the site's doors, and then for each of its flights' ends.
    pub lines: Vec<Vec<Point>>,
    /// The same, with each shared stretch only once.
    pub legs: Vec<(Point, Point)>,
}

/// `skirts` keeps them to the walls, and leaves the middle for furniture. Otherwise they leave the walls.
pub fn find(site: &Site, skirts: bool) -> Ways {
    let router = Router::new(site);
    let thresholds = site.doors.iter().map(|door| door.spot.moved(0.0, THRESHOLD_M).at);
    let starts: Vec<Point> =
        thresholds.map(|point| router.pushed_clear(point)).chain(site.flight_ends.clone()).collect();
    let hub = hub(site, &router, &starts);
    let mut order: Vec<usize> = (0..starts.len()).collect();
    order.sort_by(|&a, &b| starts[a].distance_squared(hub).total_cmp(&starts[b].distance_squared(hub)));
    let mut ways = Ways { hub, lines: vec![Vec::new(); starts.len()], legs: Vec::new() };
    for i in order {
        let from = router.pushed_clear(starts[i]);
        let rest = ways.rest_from_nearest(&router, from);
        let mut points = vec![starts[i], from];
        points.extend(turns(site, &router, [from, rest[0]], skirts));
        points.push(rest[0]);
        points.dedup_by(|a, b| a.distance(*b) < SAME_PLACE_M);
        ways.legs.extend(points.windows(2).map(|pair| (pair[0], pair[1])));
        points.extend(&rest[1..]);
        points.dedup_by(|a, b| a.distance(*b) < SAME_PLACE_M);
        ways.lines[i] = points;
    }
    ways.legs.push((hub, hub));
    ways
}

impl Ways {
    /// The rest of a way that is known, from where one passes nearest to a point.
    fn rest_from_nearest(&self, router: &Router, point: Point) -> Vec<Point> {
        let (mut nearest, mut rest): (Point, &[Point]) = (self.hub, &[]);
        for way in &self.lines {
            for i in 1..way.len() {
                let place = line::closest_on_segment(way[i - 1], way[i], point);
                // The first leg from a flight may begin close to its steps.
                if place.distance(point) < nearest.distance(point) - SAME_PLACE_M && router.is_clear(place, place) {
                    (nearest, rest) = (place, &way[i..]);
                }
            }
        }
        std::iter::once(nearest).chain(rest.iter().copied()).collect()
    }
}

fn hub(site: &Site, router: &Router, starts: &[Point]) -> Point {
    if starts.is_empty() || site.purpose() == RoomUse::Lift {
        return router.pushed_clear(site.outline.inner_point());
    }
    if let ([door], &[start]) = (&site.doors[..], starts) {
        let further = start + door.spot.facing * STEP_IN_M;
        return if site.area > 8.0 && router.is_clear(start, further) { further } else { start };
    }
    let middle = starts.iter().sum::<Point>() / starts.len() as f64;
    let nearest = starts.iter().min_by(|a, b| a.distance_squared(middle).total_cmp(&b.distance_squared(middle)));
    router.pushed_clear(*nearest.unwrap_or(&middle))
}

/// One turn, square to the walls, where that will do.
fn turns(site: &Site, router: &Router, [from, to]: [Point; 2], skirts: bool) -> Vec<Point> {
    let along = site.axis * (to - from).dot(site.axis);
    let (mut corners, middle) = ([from + along, to - along], site.outline.centroid());

    if (corners[0].distance_squared(middle) < corners[1].distance_squared(middle)) == skirts {
        corners.reverse();
    }
    match corners.into_iter().find(|&corner| router.is_clear(from, corner) && router.is_clear(corner, to)) {
        Some(corner) => vec![corner],
        None if router.is_clear(from, to) => Vec::new(),
        None => router.turns(from, to).unwrap_or_default(),
    }
}
