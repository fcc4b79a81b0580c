//! Meshes whose vertices follow bones, and one frame's poses of them.

use super::paint::Variant;
use crate::mesh::{Mesh, Vertex};
use glam::{Affine3A, Vec3A};

/// The two bones that a vertex follows, and the second one's share.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Binding {
    pub bones: [u8; 2],
    pub share: f32,
}

impl Binding {
    pub const fn rigid(bone: u8) -> Self {
        Self { bones: [bone; 2], share: 0.0 }
    }
}

pub struct BoundVertex {
    pub position: Vec3A,
    pub normal: Vec3A,
    pub binding: Binding,
    /// All that posing leaves alone.
    pub look: Vertex,
}

pub struct Triangles<V> {
    pub vertices: Vec<V>,
    pub indices: Vec<u32>,
}

impl<V> Default for Triangles<V> {
    fn default() -> Self {
        Self { vertices: Vec::new(), indices: Vec::new() }
    }
}

/// In the rest pose, by [`Variant`].
#[derive(Default)]
pub struct Model(pub [Triangles<BoundVertex>; Variant::ALL.len()]);

/// Posed models, merged into a mesh for each [`Variant`].
#[derive(Default)]
pub struct Crowd([Triangles<Vertex>; Variant::ALL.len()]);

impl BoundVertex {
    /// Linear blend skinning.
    fn posed(&self, bones: &[Affine3A], object: u32) -> Vertex {
        let Binding { bones: [a, b], share } = self.binding;
        let (a, b) = (&bones[usize::from(a)], &bones[usize::from(b)]);
        let position = a.transform_point3a(self.position).lerp(b.transform_point3a(self.position), share);
        let normal = (a.matrix3 * self.normal).lerp(b.matrix3 * self.normal, share).normalize_or_zero() * 127.0;
        let normal = [normal.x as i8, normal.y as i8, normal.z as i8, 0];
        Vertex { position: position.into(), normal, object, ..self.look }
    }
}

impl Crowd {
    /// Each bone is a transform from the rest pose into the meshes' space.
    pub fn add(&mut self, model: &Model, bones: &[Affine3A], object: u32) {
        for (merged, own) in self.0.iter_mut().zip(&model.0) {
            let first = merged.vertices.len() as u32;
            merged.indices.extend(own.indices.iter().map(|index| first + index));
            merged.vertices.extend(own.vertices.iter().map(|vertex| vertex.posed(bones, object)));
        }
    }

    pub fn triangles(&self) -> impl Iterator<Item = [Vec3A; 3]> {
        self.0.iter().flat_map(|Triangles { vertices, indices }| {
            let corner = |index: u32| Vec3A::from(vertices[index as usize].position);
            indices.as_chunks::<3>().0.iter().map(move |triangle| triangle.map(corner))
        })
    }

    /// Those that are not empty.
    pub fn into_meshes(self) -> impl Iterator<Item = (Variant, Mesh)> {
        let filled = Variant::ALL.into_iter().zip(self.0).filter(|(_, it)| !it.indices.is_empty());
        filled.map(|(variant, it)| (variant, Mesh::new(it.vertices, it.indices)))
    }
}
