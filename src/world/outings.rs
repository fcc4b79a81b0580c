//! The walk and the flight along which frames are timed.

use super::route::ROUTE_STEP_M;
use super::walker::WALK_SPEEDS;
use super::{Walker, World};
use crate::geom::{Bounds, Point, heading, line};
use crate::scene::Camera;

/// The sidewalk is looked for this often along the street, from this far to the right of its middle.
const SAMPLE_M: f64 = 3.0;
const RIGHT_M: f64 = 2.0;
/// A walker looks at the way this far ahead, and so turns smoothly.
const LOOK_AHEAD_M: f64 = 6.0;
const ALTITUDE_M: f64 = 150.0;
/// A flight keeps this far from buildings.
const CLEARANCE_M: f64 = 40.0;
const FLIGHT_RADIUS_M: f64 = 400.0;

impl World {
    /// Where a walker is after each of so many steps in time, along the right-hand sidewalks of [`World::route`].
    pub(crate) fn stroll(&mut self, start: &Walker, count: usize, step_s: f64) -> Vec<Walker> {
        let step_m = WALK_SPEEDS[0] * step_s;
        // The inside of a bend is shorter than the street.
        let stops = (2.0 * (count as f64 * step_m + LOOK_AHEAD_M) / ROUTE_STEP_M) as usize + 2;
        let street: Vec<Point> = self.route(start, stops).iter().map(|camera| camera.eye.truncate()).collect();
        let mut path: Vec<Point> = Vec::new();
        for ends in line::densify(&street, SAMPLE_M).windows(2) {
            let right = -(ends[1] - ends[0]).normalize_or_zero().perp();
            path.push(self.landing(ends[0] + right * RIGHT_M).0.truncate());
        }
        path.dedup();
        if path.len() < 2 {
            return vec![*start; count];
        }
        let walker = |step: usize| {
            let (point, along) = line::walk(&path, step as f64 * step_m);
            let ahead = line::walk(&path, step as f64 * step_m + LOOK_AHEAD_M).0;
            Walker::standing(self.set_down(point), (ahead - point).normalize_or(along))
        };
        (0..count).map(walker).collect()
    }

    /// Cameras on a circle in the air, as far apart as those of [`World::route`], which all look at the start.
    pub(crate) fn flight_around(&mut self, start: &Walker, count: usize) -> Vec<Camera> {
        let camera = |stop: usize| {
            let point = start.feet.truncate() + heading(stop as f64 * ROUTE_STEP_M / FLIGHT_RADIUS_M) * FLIGHT_RADIUS_M;
            let ground = self.set_down(point).z.max(start.feet.z);
            let near = self.builder.city.buildings_near(Bounds::around(point, CLEARANCE_M));
            let height = near.map(|it| it.base + it.height + CLEARANCE_M).fold(ground + ALTITUDE_M, f64::max);
            Camera::looking_at(point.extend(height), start.feet)
        };
        (0..count).map(camera).collect()
    }
}
