//! What a draw call reads: one mesh, or a batch of many (`glMultiDrawElementsIndirect`).

use super::pool::{Stream, refill};
use super::shader::Expanded;
use super::{Buffer, Gpu, Indices, Uniforms, failed};
use crate::error::Result;
use crate::mesh::Instance;
use glam::Mat4;
use glium::backend::Context;
use glium::buffer::{BufferAnySlice, BufferType};
use glium::index::{DrawCommandIndices, IndexType, IndicesSource, PrimitiveType};
use glium::texture::buffer_texture::{BufferTexture, BufferTextureType};
use glium::vertex::{Vertex, VerticesSource};
use std::rc::Rc;

pub struct Call<'a> {
    pub(super) vertices: VerticesSource<'a>,
    pub(super) instances: Option<VerticesSource<'a>>,
    pub(super) indices: IndicesSource<'a>,
}

/// Meshes that one call draws. All lie in the same pages, and all or none are instanced.
#[derive(Default)]
pub struct Batch {
    commands: Vec<DrawCommandIndices>,
    /// Four columns for each command.
    models: Vec<[f32; 4]>,
    instances: Vec<Instance>,
}

impl Batch {
    /// Equal for meshes that may share a batch.
    pub fn pages(vertices: &Buffer, indices: &Indices) -> [usize; 2] {
        [vertices.place().0, indices.0.page_address()]
    }

    pub fn add(&mut self, indices: &Indices, model: Mat4, instances: Option<&[Instance]>) {
        self.commands.push(DrawCommandIndices {
            count: indices.0.range.len() as u32,
            instance_count: instances.map_or(1, <[Instance]>::len) as u32,
            first_index: indices.0.range.start as u32,
            base_vertex: 0,
            base_instance: self.instances.len() as u32,
        });
        self.models.extend(model.to_cols_array_2d());
        self.instances.extend_from_slice(instances.unwrap_or_default());
    }

    /// It keeps its memory.
    pub fn clear(&mut self) {
        self.commands.clear();
        self.models.clear();
        self.instances.clear();
    }
}

/// The buffers for what changes from call to call.
#[derive(Default)]
pub struct Streams {
    instances: Stream<glium::buffer::Buffer<[Instance]>>,
    indices: Stream<glium::buffer::Buffer<[u32]>>,
    commands: Stream<glium::buffer::Buffer<[DrawCommandIndices]>>,
    models: Stream<BufferTexture<[f32; 4]>>,
}

impl Streams {
    /// `chosen` takes the place of the mesh's own indices. Neither it nor the instances are empty.
    pub fn single<'a>(
        &'a mut self,
        gpu: &Gpu,
        (vertices, indices): (&'a Buffer, &'a Indices),
        chosen: Option<&[u32]>,
        instances: Option<&[Instance]>,
    ) -> Result<Call<'a>> {
        let buffer = match chosen {
            Some(chosen) => self.indices.fill(gpu, BufferType::ElementArrayBuffer, &vertices.in_page(chosen))?,
            None => indices.0.slice(),
        };
        let instances = instances.map(|all| self.instances.fill(gpu, BufferType::ArrayBuffer, all)).transpose()?;
        Ok(Call {
            vertices: vertices.page(),
            instances: instances.map(per_instance),
            indices: IndicesSource::IndexBuffer { buffer, data_type: IndexType::U32, primitives: TRIANGLES },
        })
    }

    /// The mesh is any of the batch's. The uniforms are those that [`look_up_model`] adds.
    pub fn batch<'a>(
        &'a mut self,
        gpu: &Gpu,
        (vertices, indices): (&'a Buffer, &'a Indices),
        batch: &Batch,
    ) -> Result<(Call<'a>, Uniforms<'a>)> {
        let make =
            |length| BufferTexture::empty(&gpu.context, length, BufferTextureType::Float).map_err(failed("draw"));
        let models = self.models.buffer_for(batch.models.len(), make)?;
        refill(models, &batch.models)?;
        let commands = self.commands.fill(gpu, BufferType::DrawIndirectBuffer, &batch.commands)?;
        let instances = match batch.instances.is_empty() {
            true => None,
            false => Some(per_instance(self.instances.fill(gpu, BufferType::ArrayBuffer, &batch.instances)?)),
        };
        let (indices, data_type) = (indices.0.page(), IndexType::U32);
        let indices = IndicesSource::MultidrawElement { commands, indices, data_type, primitives: TRIANGLES };
        Ok((Call { vertices: vertices.page(), instances, indices }, Uniforms::of_buffer("batch_models", models)))
    }
}

const TRIANGLES: PrimitiveType = PrimitiveType::TrianglesList;

fn per_instance(buffer: BufferAnySlice<'_>) -> VerticesSource<'_> {
    VerticesSource::VertexBuffer(buffer, Instance::build_bindings(), true)
}

/// Makes a vertex shader take `model` from its batch's table, in place of a uniform.
pub(super) fn look_up_model(vertex: &mut Expanded) {
    const LOOKUP: &str = "uniform samplerBuffer batch_models;
        vec4 batch_column(int column) { return texelFetch(batch_models, 4 * gl_DrawIDARB + column); }
        mat4 model = mat4(batch_column(0), batch_column(1), batch_column(2), batch_column(3));";
    vertex.rewrite(|line| match line.trim() {
        "#version 330 core" => Some(format!("{line}\n#extension GL_ARB_shader_draw_parameters : require")),
        declaration if declaration.starts_with("uniform mat4 model;") => Some(LOOKUP.into()),
        _ => None,
    });
}

/// They take OpenGL 4.3 and `gl_DrawIDARB`. glium does not list that extension, but a compiler refuses one that it lacks.
pub(super) fn has_batches(context: &Rc<Context>) -> bool {
    const VERTEX: &str = "#version 330 core
        #extension GL_ARB_shader_draw_parameters : require
        void main() { gl_Position = vec4(gl_DrawIDARB); }";
    *context.get_opengl_version() >= glium::Version(glium::Api::Gl, 4, 3)
        && glium::Program::from_source(context, VERTEX, "#version 330 core\nvoid main() {}", None).is_ok()
}
