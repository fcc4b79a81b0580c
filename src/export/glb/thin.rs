//! Shades bars, poles and thin trim as if they were round, so that their faces can share vertices.

use crate::export::assembly::Primitive;
use glam::{IVec3, Vec3};

/// No crease shows on what is narrower.
const THIN_M: f32 = 0.11;
/// Faces that are back to back have no mean. Those at the corner of a cube keep 0.58 of their length.
const LEAST_MEAN: f32 = 0.5;

/// The same, with one normal for the thin faces at each point. Points are `step` apart or more.
pub fn rounded(primitive: &Primitive, step: f32) -> Primitive {
    let Primitive { corners, indices, .. } = primitive;
    let (mut is_thin, mut areas) = (vec![true; corners.len()], vec![0.0; corners.len()]);
    for triangle in indices.as_chunks::<3>().0 {
        let [a, b, c] = triangle.map(|index| Vec3::from(corners[index as usize].position));
        let (area, length) = ((b - a).cross(c - a).length(), a.distance(b).max(b.distance(c)).max(c.distance(a)));
        for &index in triangle {
            is_thin[index as usize] &= area < THIN_M * length;
            areas[index as usize] = area.max(areas[index as usize]);
        }
    }
    let thin = || (0..corners.len()).filter(|&i| is_thin[i]);
    let point = |i: usize| (Vec3::from(corners[i].position) / step + 0.5).floor().as_ivec3();
    let mut sums = foldhash::HashMap::<IVec3, (Vec3, f32)>::default();
    for i in thin() {
        let (normals, weights) = sums.entry(point(i)).or_default();
        *normals += Vec3::from(corners[i].normal) * areas[i];
        *weights += areas[i];
    }
    let mut rounded = primitive.clone();
    for i in thin() {
        let (normals, weights) = sums[&point(i)];
        if normals.length() > LEAST_MEAN * weights {
            rounded.corners[i].normal = normals.normalize().into();
        }
    }
    rounded
}
