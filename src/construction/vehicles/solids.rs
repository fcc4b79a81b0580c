//! Small shapes that are added to a body.

use crate::geom::{Point, ring};
use crate::mesh::{Finish, MeshBuilder};
use glam::{DQuat, DVec3};

/// A convex face of positions and normals, wound so as to face the way of the normals.
pub fn polygon(corners: &[(DVec3, DVec3)], finish: Finish, mesh: &mut MeshBuilder) {
    let first = corners[0].0;
    let area: DVec3 = corners.windows(2).map(|pair| (pair[0].0 - first).cross(pair[1].0 - first)).sum();
    let mut corners: Vec<_> = corners.iter().map(|&(at, normal)| (at, normal, Point::ZERO)).collect();
    if area.dot(corners.iter().map(|corner| corner.1).sum()) < 0.0 {
        corners.reverse();
    }
    if area.length() > 1e-7 {
        mesh.fan(corners, finish);
    }
}

/// A rectangle across an axis, between two corners that lie in one plane.
pub fn panel(from: [f64; 3], to: [f64; 3], facing: DVec3, finish: Finish, mesh: &mut MeshBuilder) {
    let (from, to) = (DVec3::from(from), DVec3::from(to));
    let edge = (to - from) * if facing.x == 0.0 { DVec3::X } else { DVec3::Y };
    polygon(&[from, from + edge, to, to - edge].map(|at| (at, facing)), finish, mesh);
}

/// A box. One that starts at the vehicle's middle is open there, where the other half meets it.
pub fn block(min: [f64; 3], max: [f64; 3], finish: Finish, mesh: &mut MeshBuilder) {
    for (axis, outward) in DVec3::AXES.into_iter().enumerate() {
        let (mut low_end, mut high_start) = (max, min);
        (low_end[axis], high_start[axis]) = (min[axis], max[axis]);
        panel(high_start, max, outward, finish, mesh);
        if axis != 1 || min[1] != 0.0 {
            panel(min, low_end, -outward, finish, mesh);
        }
    }
}

/// A box with all its edges rounded, whose top leans back by some radians.
pub fn cushion(middle: DVec3, size: [f64; 3], lean: f64, finish: Finish, mesh: &mut MeshBuilder) {
    const OUTLINE: [(f64, f64); 8] =
        [(1.0, 0.6), (0.7, 1.0), (-0.7, 1.0), (-1.0, 0.6), (-1.0, -0.7), (-0.8, -1.0), (0.8, -1.0), (1.0, -0.7)];
    const FACE_SHARE: f64 = 0.8;
    let (half, turn) = (DVec3::from(size) / 2.0, DQuat::from_rotation_y(-lean));
    let corner = |i: usize, end: f64| {
        let (y, z) = OUTLINE[i % OUTLINE.len()];
        let share = if end == 0.0 { 1.0 } else { FACE_SHARE };
        let normal = DVec3::new(3.0 * end, y, z).normalize();
        (middle + turn * (half * DVec3::new(end, y * share, z * share)), turn * normal)
    };
    for end in [-1.0, 1.0] {
        polygon(&std::array::from_fn::<_, 8, _>(|i| corner(i, end)), finish, mesh);
        for i in 0..OUTLINE.len() {
            polygon(&[corner(i, 0.0), corner(i + 1, 0.0), corner(i + 1, end), corner(i, end)], finish, mesh);
        }
    }
}

pub fn disc(middle: DVec3, facing: DVec3, radius: f64, sides: usize, finish: Finish, mesh: &mut MeshBuilder) {
    let across = facing.cross(DVec3::Z).normalize_or(DVec3::X);
    let rim = ring::circle(Point::ZERO, radius, sides).into_iter();
    let corners: Vec<_> = rim.map(|at| (middle + across * at.x + across.cross(facing) * at.y, facing)).collect();
    polygon(&corners, finish, mesh);
}

/// A thin tube through points.
pub fn tube(path: &[DVec3], radius: f64, finish: Finish, mesh: &mut MeshBuilder) {
    for pair in path.windows(2) {
        mesh.rod((pair[0], radius), (pair[1], radius), 4, finish);
    }
}
