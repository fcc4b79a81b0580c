//! Easing and interpolation.

use glam::{FloatExt, Vec2};
use std::f64::consts::TAU;

/// How far a value is from one end to the other, from 0 to 1.
pub fn ramp(from: f32, to: f32, value: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let share = ramp(from, to, value);
    share * share * (3.0 - 2.0 * share)
}

/// Never more than the lesser, and equal to it where the two are over `width` apart (Quilez, "Smooth minimum").
pub fn smooth_min(a: f32, b: f32, width: f32) -> f32 {
    let overlap = (width - (a - b).abs()).max(0.0) / width;
    a.min(b) - overlap * overlap * width / 4.0
}

/// A sine whose period is 1.
pub fn wave(cycles: f64) -> f32 {
    libm::sinf((cycles.fract() * TAU) as f32)
}

/// Straight lines through points in rising order, and level beyond them.
pub fn polyline(points: &[(f32, f32)], at: f32) -> f32 {
    let next = points.partition_point(|point| point.0 < at).clamp(1, points.len() - 1);
    let (a, b) = (points[next - 1], points[next]);
    a.1.lerp(b.1, ramp(a.0, b.0, at))
}

/// A point of a superellipse of radius 1, which is a circle at a squareness of 0 and a square at 1.
pub fn superellipse(angle: f32, squareness: f32) -> Vec2 {
    let round = Vec2::from_angle(angle);
    let fourth_norm = (round * round).length().sqrt();
    round * 1.0.lerp(1.0 / fourth_norm, 2.0 * squareness)
}
