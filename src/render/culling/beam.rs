//! The convex volume that a viewpoint sees through a series of portals.

use crate::geom::Bounds3;
use crate::scene::{Frustum, Portal};
use glam::{DVec3, DVec4};

/// Covers the rounding of vertices, of portals and of boxes.
const MARGIN_M: f64 = 0.03;
/// A shorter edge has no sure direction, and bounds nothing.
const SHORTEST_EDGE_M: f64 = 1e-4;

/// The points that are on the positive side of every plane.
#[derive(Clone)]
pub struct Beam(Vec<DVec4>);

impl From<&Frustum> for Beam {
    fn from(frustum: &Frustum) -> Self {
        Self(frustum.planes().iter().map(|&(normal, least)| normal.extend(-least)).collect())
    }
}

impl Beam {
    /// False only if the box is surely outside.
    pub fn may_meet(&self, bounds: Bounds3) -> bool {
        let (centre, half) =
            (((bounds.min + bounds.max) / 2.0).extend(1.0), (bounds.max - bounds.min) / 2.0 + MARGIN_M);
        self.0.iter().all(|plane| plane.dot(centre) + plane.truncate().abs().dot(half) >= 0.0)
    }

    /// What of it goes on through a portal from one of its two sides, and the corners of the part that it passes.
    /// `viewpoint` is a point with a `w` of 1, or a direction with 0.
    pub fn through(&self, portal: &Portal, side: usize, viewpoint: DVec4) -> Option<(Self, Vec<DVec3>)> {
        let towards_viewpoint = |point: DVec3| viewpoint.truncate() - point * viewpoint.w;
        let facing = if side == 0 { portal.left() } else { -portal.left() };
        // Whatever shows within the wall's thickness does so through its near face.
        let [a, b] = portal.ends.map(|end| end + facing * portal.depth / 2.0);
        if towards_viewpoint(a.extend(0.0)).truncate().dot(facing) <= 0.0 || !self.may_meet(portal.bounds()) {
            return None;
        }
        let spare = (b - a).normalize() * MARGIN_M;
        let (bottom, top) = (portal.heights[0] - MARGIN_M, portal.heights[1] + MARGIN_M);
        let face = [(a - spare, bottom), (b + spare, bottom), (b + spare, top), (a - spare, top)];
        let passed = self.0.iter().fold(face.map(|(at, z)| at.extend(z)).to_vec(), |face, &it| clipped(face, it));
        if passed.len() < 3 {
            return None;
        }

        let middle = passed.iter().sum::<DVec3>() / passed.len() as f64;
        let mut planes = Vec::with_capacity(passed.len() + 1);
        for (&from, &to) in passed.iter().zip(passed.iter().cycle().skip(1)) {
            if from.distance(to) > SHORTEST_EDGE_M {
                let normal = (to - from).cross(towards_viewpoint(from)).normalize_or_zero();
                let inward = normal * normal.dot(middle - from).signum();
                planes.push(inward.extend(-inward.dot(from)));
            }
        }
        if planes.len() < 3 {
            return None;
        }
        planes.push((-facing).extend(0.0).extend(facing.dot(a)));
        Some((Self(planes), passed))
    }
}

/// The part of a convex face on a plane's positive side (Sutherland and Hodgman, 1974).
fn clipped(face: Vec<DVec3>, plane: DVec4) -> Vec<DVec3> {
    let height = |point: &DVec3| plane.dot(point.extend(1.0));
    if face.iter().all(|corner| height(corner) >= 0.0) {
        return face;
    }
    let mut kept = Vec::with_capacity(face.len() + 1);
    for (a, b) in face.iter().zip(face.iter().cycle().skip(1)) {
        if height(a) >= 0.0 {
            kept.push(*a);
        }
        if (height(a) >= 0.0) != (height(b) >= 0.0) {
            kept.push(a.lerp(*b, height(a) / (height(a) - height(b))));
        }
    }
    kept
}
