//! A model's distant form, by vertex clustering (Rossignac and Borrel, 1993).

use crate::mesh::{Mesh, Vertex};
use glam::{IVec3, Vec3};
use std::collections::{HashMap, HashSet};

/// Moves the vertices in each cube of side `cell` onto one of them, and drops the triangles that collapse.
/// Each keeps its own normal and texture coordinates. Colours of walls and roofs survive that way.
pub fn coarsened(vertices: &[Vertex], indices: &[u32], cell: f32) -> Mesh {
    let cube = |vertex: &Vertex| (Vec3::from(vertex.position) / cell).round().as_ivec3();
    // The outermost vertex stands for its cube, so that the outline does not shrink.
    let mut outermost: HashMap<IVec3, Vec3> = HashMap::new();
    for (vertex, at) in vertices.iter().map(|vertex| (vertex, Vec3::from(vertex.position))) {
        let best = outermost.entry(cube(vertex)).or_insert(at);
        if at.length_squared() > best.length_squared() {
            *best = at;
        }
    }
    let (mut seen, mut kept): (HashSet<[[i32; 3]; 3]>, Vec<Vertex>) = Default::default();
    for triangle in indices.chunks_exact(3) {
        let corners = [0, 1, 2].map(|i| vertices[triangle[i] as usize]);
        let mut cubes = corners.map(|corner| cube(&corner).to_array());
        cubes.sort_unstable();
        if cubes[0] != cubes[1] && cubes[1] != cubes[2] && seen.insert(cubes) {
            kept.extend(corners.map(|corner| Vertex { position: outermost[&cube(&corner)].into(), ..corner }));
        }
    }
    let indices = (0..kept.len() as u32).collect();
    Mesh::new(kept, indices)
}
