//! A mesh in runs of neighbouring triangles, each of which can be culled alone.

use crate::geom::Bounds3;
use crate::mesh::{Mesh, Vertices};
use glam::{Vec3, Vec4};
use std::ops::Range;

/// A patch stops growing at this width in the mesh's units, or a little past that of its widest triangle.
const WIDEST: f64 = 14.0;
/// A triangle whose normal points up by more than this is a floor.
const FLOOR: f32 = 0.9;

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
    pub fn of(mesh: &Mesh) -> Self {
        let position = |index: u32| match mesh.vertices() {
            Vertices::Standard(all) => Vec3::from(all[index as usize].position),
            Vertices::Voxel(all) => all[index as usize].position(),
        };
        let width = |bounds: Bounds3| (bounds.max - bounds.min).truncate().max_element();
        let (mut all, mut planes, mut limit) = (Vec::<Patch>::new(), Vec::with_capacity(mesh.triangles()), 0.0);
        for (i, [a, b, c]) in mesh.indices().as_chunks().0.iter().map(|corners| corners.map(position)).enumerate() {
            let normal = (b - a).cross(c - a).normalize_or_zero();
            planes.push(normal.extend(-normal.dot(a)));
            let bounds = Bounds3 { min: a.min(b).min(c).into(), max: a.max(b).max(c).into() };
            let (is_floor, own_limit) = (normal.z > FLOOR, WIDEST.max(1.2 * width(bounds)));
            match all.last_mut().filter(|patch| width(patch.bounds.union(bounds)) <= own_limit.max(limit)) {
                Some(patch) => {
                    (patch.bounds, patch.triangles.end) = (patch.bounds.union(bounds), i + 1);
                    (patch.is_floor, limit) = (patch.is_floor && is_floor, own_limit.max(limit));
                }
                None => {
                    all.push(Patch { bounds, triangles: i..i + 1, is_floor });
                    limit = own_limit;
                }
            }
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
