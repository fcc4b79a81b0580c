//! The curve from a tunnel's wall to its ceiling.

use super::slab::Slab;
use super::slicing::LEDGE_M;
use super::walls::Wall;
use crate::city::Paved;
use crate::geom::{Bounds, Point, heading};
use crate::mesh::{Finish, MeshBuilder};
use glam::DVec3;
use std::f64::consts::FRAC_PI_2;

const SEGMENTS: u32 = 5;
/// How far it reaches, as shares of the tunnel's width and of its headroom, and at most.
const SHARES: Point = Point::new(0.3, 0.3);
const GREATEST_M: f64 = 2.6;
/// A wall that is further from parallel to its street ends a tunnel, or parts two.
const LEAST_COSINE: f64 = 0.9;

/// A quarter of an ellipse along a lining. An intersection has none, and nor has a tunnel with little room.
pub fn haunch(wall: &Wall, slab: &Slab, finish: Finish, mesh: &mut MeshBuilder) {
    let way = (wall.ends[1] - wall.ends[0]).normalize_or_zero();
    if !matches!(slab.of, Paved::Street(_)) || !slab.has_full_headroom() || way.dot(slab.axis()).abs() < LEAST_COSINE {
        return;
    }
    let width = Bounds::in_frame(&slab.frame, slab.axis()).size().y - 2.0 * LEDGE_M;
    let radii = (SHARES * Point::new(width, slab.headroom)).min(Point::splat(GREATEST_M));
    let at = |end: usize, inward: f64, down: f64| {
        let point = wall.ends[end] + wall.across[end] * (1.0 + inward / LEDGE_M);
        point.extend(slab.height(point) + slab.headroom - down)
    };
    let corner = |end: usize, step: u32| {
        let angle = FRAC_PI_2 * f64::from(step) / f64::from(SEGMENTS);
        let (offset, slope) = (radii * (1.0 - heading(angle)), heading(angle) / radii);
        let place = at(end, offset.x, offset.y);
        let uv = Point::new(slab.chart.uv(wall.ends[end]).x, angle * radii.x);
        (place, (way.perp() * slope.x).extend(-slope.y).normalize(), uv)
    };
    for step in 0..SEGMENTS {
        mesh.fan([corner(1, step), corner(0, step), corner(0, step + 1), corner(1, step + 1)], finish);
        // The ends show at portals and intersections.
        for (end, steps) in [(0, [step + 1, step]), (1, [step, step + 1])] {
            let [first, second]: [DVec3; 2] = steps.map(|step| corner(end, step).0);
            mesh.face(&[at(end, 0.0, 0.0), first, second], finish);
        }
    }
}
