//! Carries a river on beyond the map's area, where the file stops mapping it.

use crate::geom::boolean::{self, rings};
use crate::geom::{Bounds, Point, Polygon, heading, line, ring};
use crate::noise::{Seed, perlin};
use crate::terrain::heights::HeightField;

const STEP_M: f64 = 60.0;
const STEPS: usize = 130;
const WIDTHS_M: std::ops::Range<f64> = 8.0..500.0;
/// A shorter reach than this many widths shows no direction.
const SHORTEST_WIDTHS: f64 = 4.0;
/// A course ends where it has climbed this far out of its valley.
const HIGHEST_CLIMB_M: f64 = 25.0;

/// The rings of water that go on from each end of a river that lies outside `area`, unless other water is ahead.
pub fn beyond(river: &Polygon, area: Bounds, heights: &HeightField, is_wet: impl Fn(Point) -> bool) -> Vec<Vec<Point>> {
    let width = 2.0 * river.area() / ring::perimeter(&river.outer);
    let farthest = |from: Point| {
        let corners = river.outer.iter().copied();
        corners.max_by(|a, b| a.distance_squared(from).total_cmp(&b.distance_squared(from))).unwrap_or(from)
    };
    let first = farthest(river.centroid());
    let ends = [first, farthest(first)];
    if !WIDTHS_M.contains(&width) || ends[0].distance(ends[1]) < SHORTEST_WIDTHS * width {
        return Vec::new();
    }
    let mut water = Vec::new();
    for end in ends.into_iter().filter(|&end| !area.contains(end)) {
        let middle = |widths: f64| {
            let parts = boolean::intersection(rings([river]), [ring::circle(end, widths * width, 16)]);
            parts.iter().map(|part| part.centroid() * part.area()).sum::<Point>() / boolean::total_area(&parts)
        };
        let (start, behind) = (middle(2.5), middle(2.0 * SHORTEST_WIDTHS));
        let Some(ahead) = (start - behind).try_normalize() else { continue };
        if !is_wet(start + ahead * 3.0 * width) {
            let course = down_the_valley(start, ahead, heights, |point| {
                area.contains(point) && point.distance(start) > 3.0 * width
            });
            water.extend(line::ribbon(&line::smooth(&course, 1), width / 2.0, width / 2.0));
            water.extend(course.last().map(|&last| ring::circle(last, width / 2.0, 12)));
        }
    }
    water
}

/// It keeps to the lowest ground ahead, and meanders where that is level.
fn down_the_valley(start: Point, first: Point, heights: &HeightField, is_barred: impl Fn(Point) -> bool) -> Vec<Point> {
    const SIGHT_M: f64 = 240.0;
    const TURN_RADIANS: f64 = 0.06;
    const MEANDER_M: f64 = 900.0;
    /// What a turn of a radian from the way that it would wander costs, in metres of climb.
    const STUBBORNNESS_M: f64 = 2.0;
    let (mut course, mut ahead) = (vec![start, start + first * STEP_M], first);
    for step in 0..STEPS {
        let at = course[course.len() - 1];
        let wander = heading(1.4 * perlin(Seed(0), Point::new(step as f64 * STEP_M / MEANDER_M, 0.37))).rotate(first);
        let cost = |way: &Point| heights.at(at + *way * SIGHT_M) + STUBBORNNESS_M * way.distance(wander);
        let ways = (-3..=3).map(|turn| heading(f64::from(turn) * TURN_RADIANS).rotate(ahead));
        ahead = ways.filter(|way| way.dot(first) > 0.0).min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(first);
        let next = at + ahead * STEP_M;
        if is_barred(next) || heights.at(next) > heights.at(start) + HIGHEST_CLIMB_M {
            break;
        }
        course.push(next);
    }
    course
}
