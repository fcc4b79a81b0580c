//! Meshes and instances in the device's memory.

use super::{Gpu, failed};
use crate::error::Result;
use crate::mesh::{Instance, Vertex, Vertices, VoxelVertex};
use glium::index::{IndexBufferAny, PrimitiveType};
use glium::vertex::VertexBufferAny;
use glium::{IndexBuffer, VertexBuffer, implement_vertex};

implement_vertex!(Vertex, position normalize(false), normal normalize(true), uv normalize(false), colour normalize(true), detail normalize(true), shape normalize(true), object normalize(false));
implement_vertex!(VoxelVertex, place normalize(false), look normalize(true));
implement_vertex!(Instance, offset normalize(false), turn normalize(false), tint normalize(true), label normalize(false));

/// A mesh's vertices, in any layout.
pub struct Buffer(pub(super) VertexBufferAny);

impl Buffer {
    pub fn new(gpu: &Gpu, vertices: &Vertices) -> Result<Self> {
        let made = match vertices {
            Vertices::Standard(all) => VertexBuffer::new(&gpu.context, all).map(Into::into),
            Vertices::Voxel(all) => VertexBuffer::new(&gpu.context, all).map(Into::into),
        };
        made.map(Self).map_err(failed("upload a mesh"))
    }
}

/// The corners of triangles.
pub struct Indices(pub(super) IndexBufferAny);

impl Indices {
    pub fn new(gpu: &Gpu, indices: &[u32]) -> Result<Self> {
        let made = if indices.iter().max().is_none_or(|&most| most <= u16::MAX.into()) {
            let short: Vec<u16> = indices.iter().map(|&index| index as u16).collect();
            IndexBuffer::new(&gpu.context, PrimitiveType::TrianglesList, &short).map(Into::into)
        } else {
            IndexBuffer::new(&gpu.context, PrimitiveType::TrianglesList, indices).map(Into::into)
        };
        made.map(Self).map_err(failed("upload a mesh"))
    }
}

pub struct InstanceBuffer(pub(super) VertexBuffer<Instance>);

impl InstanceBuffer {
    pub fn new(gpu: &Gpu, instances: &[Instance]) -> Result<Self> {
        VertexBuffer::new(&gpu.context, instances).map(Self).map_err(failed("upload instances"))
    }
}
