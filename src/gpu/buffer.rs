//! Meshes and instances in the device's memory.

use super::Gpu;
use super::pool::{Pool, Run};
use crate::error::Result;
use crate::mesh::{Instance, Vertex, Vertices, VoxelVertex};
use glium::buffer::BufferType;
use glium::implement_vertex;
use glium::vertex::{Vertex as _, VerticesSource};

implement_vertex!(Vertex, position normalize(false), normal normalize(true), uv normalize(false), colour normalize(true), detail normalize(true), shape normalize(true), object normalize(false));
implement_vertex!(VoxelVertex, place normalize(false), look normalize(true));
implement_vertex!(Instance, offset normalize(false), turn normalize(false), tint normalize(true), label normalize(false));

/// Where all meshes lie.
pub struct MeshStore {
    standard: Pool<Vertex>,
    voxel: Pool<VoxelVertex>,
    indices: Pool<u32>,
}

/// A mesh's vertices, in any layout.
pub enum Buffer {
    Standard(Run<Vertex>),
    Voxel(Run<VoxelVertex>),
}

/// The corners of triangles, counted from the start of their vertices' page.
pub struct Indices(pub(super) Run<u32>);

impl MeshStore {
    pub fn new() -> Self {
        Self {
            standard: Pool::new(BufferType::ArrayBuffer),
            voxel: Pool::new(BufferType::ArrayBuffer),
            indices: Pool::new(BufferType::ElementArrayBuffer),
        }
    }

    pub fn add_vertices(&mut self, gpu: &Gpu, vertices: &Vertices) -> Result<Buffer> {
        match vertices {
            Vertices::Standard(all) => self.standard.add(gpu, all).map(Buffer::Standard),
            Vertices::Voxel(all) => self.voxel.add(gpu, all).map(Buffer::Voxel),
        }
    }

    pub fn add_indices(&mut self, gpu: &Gpu, indices: &[u32], vertices: &Buffer) -> Result<Indices> {
        self.indices.add(gpu, &vertices.in_page(indices)).map(Indices)
    }

    pub fn drop_empty_pages(&mut self) {
        self.standard.drop_empty_pages();
        self.voxel.drop_empty_pages();
        self.indices.drop_empty_pages();
    }
}

impl Buffer {
    /// A base vertex would spare this, but glium takes it off the instances' offset too.
    pub(super) fn in_page(&self, indices: &[u32]) -> Vec<u32> {
        let first = self.place().1 as u32;
        indices.iter().map(|index| first.wrapping_add(*index)).collect()
    }

    /// All the vertices of its page.
    pub(super) fn page(&self) -> VerticesSource<'_> {
        match self {
            Self::Standard(run) => VerticesSource::VertexBuffer(run.page(), Vertex::build_bindings(), false),
            Self::Voxel(run) => VerticesSource::VertexBuffer(run.page(), VoxelVertex::build_bindings(), false),
        }
    }

    /// The address of its page, and its first vertex there.
    pub(super) fn place(&self) -> (usize, usize) {
        match self {
            Self::Standard(run) => (run.page_address(), run.range.start),
            Self::Voxel(run) => (run.page_address(), run.range.start),
        }
    }
}
