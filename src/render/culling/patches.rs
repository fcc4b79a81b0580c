//! A mesh in runs of neighbouring triangles, each of which can be culled alone.

use crate::geom::Bounds3;
use crate::mesh::{Mesh, Vertices};
use glam::{Vec3A, Vec4};
use std::ops::Range;

/// A patch stops growing at this width in the mesh's units, or a little past that of its widest triangle.
const WIDEST: f32 = 14.0;
/// The same for a fine one, whose height counts too, and which has no more than so many triangles.
const WIDEST_FINE: f32 = 1.0;
const MOST_FINE_TRIANGLES: usize = 24;
/// A triangle whose normal points up by more than this is a floor.
const FLOOR: f32 = 0.9;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grain {
    Coarse,
    /// For what is seen through portals.
    Fine,
}

pub struct Patches {
    pub all: Vec<Patch>,
    /// For each triangle: its unit normal, and what makes the product with one of its points 0.
    planes: Vec<Vec4>,
}

pub struct Patch {
    pub bounds: Bounds3,
    triangles: Range<usize>,
    /// Whether it is all floor, which hides little and lies behind much.
    pub is_floor: bool,
}

impl Patches {
    /// Meshes are built a thing at a time, so triangles that follow one another are mostly neighbours.
    pub fn of(mesh: &Mesh, grain: Grain) -> Self {
        let positions: Vec<Vec3A> = match mesh.vertices() {
            Vertices::Standard(all) => all.iter().map(|vertex| vertex.position.into()).collect(),
            Vertices::Voxel(all) => all.iter().map(|vertex| vertex.position().into()).collect(),
        };
        let (triangles, mut all) = (mesh.indices().as_chunks::<3>().0, Vec::new());
        let corners = |&[a, b, c]: &[u32; 3]| [positions[a as usize], positions[b as usize], positions[c as usize]];
        let plane = |[a, b, c]: [Vec3A; 3]| {
            let normal = (b - a).cross(c - a).normalize_or_zero();
            normal.extend(-normal.dot(a))
        };
        let planes: Vec<Vec4> = triangles.iter().map(corners).map(plane).collect();
        let (widest, most_triangles, counted_axes) = match grain {
            Grain::Coarse => (WIDEST, usize::MAX, Vec3A::new(1.0, 1.0, 0.0)),
            Grain::Fine => (WIDEST_FINE, MOST_FINE_TRIANGLES, Vec3A::ONE),
        };
        let width = |low: Vec3A, high: Vec3A| ((high - low) * counted_axes).max_element();
        let mut first = 0;
        while first < triangles.len() {
            let (mut low, mut high, mut limit, mut end) = (Vec3A::INFINITY, Vec3A::NEG_INFINITY, widest, first);
            for [a, b, c] in triangles[first..].iter().take(most_triangles).map(corners) {
                let (own_low, own_high) = (a.min(b).min(c), a.max(b).max(c));
                limit = limit.max(1.2 * width(own_low, own_high));
                if end > first && width(low.min(own_low), high.max(own_high)) > limit {
                    break;
                }
                (low, high, end) = (low.min(own_low), high.max(own_high), end + 1);
            }
            let (bounds, is_floor) = (
                Bounds3 { min: low.as_dvec3(), max: high.as_dvec3() },
                planes[first..end].iter().all(|it| it.z > FLOOR),
            );
            all.push(Patch { bounds, triangles: first..end, is_floor });
            first = end;
        }
        Self { all, planes }
    }

    /// Adds the indices of a patch's triangles that face a viewpoint: a point with a `w` of 1, or a direction with 0.
    /// With no viewpoint, it adds them all.
    pub fn append(&self, patch: &Patch, mesh: &Mesh, viewpoint: Option<Vec4>, indices: &mut Vec<[u32; 3]>) {
        let (triangles, first) = (&mesh.indices().as_chunks().0[patch.triangles.clone()], indices.len());
        indices.extend_from_slice(triangles);
        let Some(viewpoint) = viewpoint else { return };
        // Writing each and counting those that stay has no branch to guess.
        let mut end = first;
        for (triangle, plane) in triangles.iter().zip(&self.planes[patch.triangles.clone()]) {
            indices[end] = *triangle;
            end += usize::from(plane.dot(viewpoint) > -1e-3);
        }
        indices.truncate(end);
    }
}
