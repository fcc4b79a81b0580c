//! The device's copies of meshes and materials. Each lasts as long as the scene's original.

mod batching;
mod textures;

use super::FrameStats;
use super::cache::Cache;
use super::culling::PatchCache;
use super::outlook::Outlook;
use crate::error::Result;
use crate::gpu::{
    Batch, Buffer, Canvas, DrawState, Filter, Gpu, Indices, MeshStore, Program, Shader, Streams, Texture, Uniforms,
};
use crate::mesh::{Material, Mesh, Stage, TexelGrid, Vertices};
use crate::scene::{Draw, Drawable};
use foldhash::HashMap;
use glam::{DAffine3, DMat4, DVec3, Mat4};
use std::collections::hash_map::Entry;
use std::rc::Rc;
use std::sync::Arc;
use textures::MaterialTextures;

/// The rasteriser's threads share a flush by tiles, and wait for the slowest. So only the first is small.
const FLUSH_GROWTH: usize = 4;

/// How a pass draws meshes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Technique {
    pub geometry: Option<&'static str>,
    pub fragment: &'static str,
    /// Whether the fragment shader has no `#include MATERIAL`.
    pub omits_material: bool,
    pub defines: [Option<&'static str>; 16],
    /// Whether its picture is so small or blurred that textures need no blending between mipmap levels.
    pub is_rough: bool,
}

impl Technique {
    pub fn new(fragment: &'static str) -> Self {
        Self { fragment, ..Self::default() }
    }

    pub fn defining(mut self, condition: bool, name: &'static str) -> Self {
        if condition {
            debug_assert!(self.defines.last() == Some(&None), "no room for {name}");
            self.defines.rotate_right(1);
            self.defines[0] = Some(name);
        }
        self
    }

    pub fn rough_if(self, is_rough: bool) -> Self {
        Self { is_rough, ..self }
    }

    pub fn switching(self, switches: &[(bool, &'static str)]) -> Self {
        switches.iter().fold(self, |technique, &(is_on, name)| technique.defining(is_on, name))
    }
}

/// One pass's way of drawing, the same for all its meshes.
pub struct Brush<'a> {
    pub technique: Technique,
    pub uniforms: Uniforms<'a>,
    pub eye: DVec3,
}

struct Meshes {
    store: MeshStore,
    /// Several meshes may have the same.
    vertices: Cache<Vertices, Rc<Buffer>>,
    copies: Cache<Mesh, (Rc<Buffer>, Indices)>,
}

impl Meshes {
    /// Unless that has been done.
    fn upload(&mut self, gpu: &Gpu, mesh: &Arc<Mesh>) -> Result<(&Buffer, &Indices)> {
        let Self { store, vertices, copies } = self;
        let (vertices, indices) = copies.get_or_make(mesh, |mesh| {
            let own = vertices.get_or_make(mesh.shared_vertices(), |all| store.add_vertices(gpu, all).map(Rc::new))?;
            Ok((own.clone(), store.add_indices(gpu, mesh.indices(), own)?))
        })?;
        Ok((vertices, indices))
    }
}

/// A technique, a vertex shader, and whether it is instanced and batched.
type Variant = (Technique, &'static str, [bool; 2]);

struct MaterialPrograms(Cache<Material, HashMap<Variant, Program>>);

impl MaterialPrograms {
    fn get(&mut self, gpu: &Gpu, drawable: &Drawable, technique: Technique, is_batched: bool) -> Result<&Program> {
        let Drawable { mesh, material, instances, .. } = drawable;
        let for_layout = if matches!(mesh.vertices(), Vertices::Voxel(_)) { "voxel.vert" } else { "mesh.vert" };
        let vertex_file = material.vertex_shader.unwrap_or(for_layout);
        let variants = self.0.get_or_make(material, |_| Ok(HashMap::default()))?;
        Ok(match variants.entry((technique, vertex_file, [instances.is_some(), is_batched])) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let vertex = Shader::new(vertex_file).define_if(instances.is_some(), "INSTANCED");
                place.insert(compile(gpu, material, vertex.batched_if(is_batched), technique)?)
            }
        })
    }
}

pub struct Resources {
    gpu: Gpu,
    meshes: Meshes,
    patches: PatchCache,
    textures: MaterialTextures,
    grids: Cache<TexelGrid, Texture>,
    programs: MaterialPrograms,
    streams: Streams,
    /// Empty, and kept for their memory.
    batches: Vec<Batch>,
    /// The frame's triangles at the last flush.
    flushed: usize,
    pub stats: FrameStats,
}

impl Resources {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            meshes: Meshes { store: MeshStore::new(), vertices: Cache::new(), copies: Cache::new() },
            patches: PatchCache::new(),
            textures: MaterialTextures::new(),
            grids: Cache::new(),
            programs: MaterialPrograms(Cache::new()),
            streams: Streams::default(),
            batches: Vec::new(),
            flushed: 0,
            stats: FrameStats::default(),
        }
    }

    /// How this frame reads textures that repeat.
    pub fn tiling(&self) -> crate::gpu::Filter {
        self.textures.tiling
    }

    pub fn begin_frame(&mut self, frame: &Outlook) {
        (self.stats, self.flushed) = (FrameStats::default(), 0);
        self.textures.filter_for(&self.gpu, frame);
        self.drop_orphans();
    }

    pub fn drop_orphans(&mut self) {
        self.meshes.copies.drop_orphans();
        self.meshes.vertices.drop_orphans();
        self.meshes.store.drop_empty_pages();
        self.patches.drop_orphans();
        self.textures.drop_orphans();
        self.grids.drop_orphans();
        self.programs.0.drop_orphans();
    }

    /// None for a device that is better off with whole draws.
    pub fn patches(&self) -> Option<&PatchCache> {
        self.gpu.tuning.culls_within_draws.then_some(&self.patches)
    }

    pub fn upload(&mut self, drawable: &Drawable) -> Result<()> {
        self.meshes.upload(&self.gpu, &drawable.mesh)?;
        self.textures.upload(&self.gpu, &drawable.material)
    }

    pub fn draw(&mut self, canvas: &mut Canvas, draw: &Draw, brush: &Brush, state: DrawState) -> Result<()> {
        self.draw_with(canvas, draw, brush, &[], state)
    }

    /// Each grid is a sampler of that name.
    pub fn draw_with(
        &mut self,
        canvas: &mut Canvas,
        draw: &Draw,
        brush: &Brush,
        grids: &[(&str, &Arc<TexelGrid>)],
        state: DrawState,
    ) -> Result<()> {
        let (gpu, Drawable { mesh, material, .. }) = (&self.gpu, draw.drawable);
        if draw.triangles() == 0 {
            return Ok(());
        }
        self.textures.upload(gpu, material)?;
        for (_, grid) in grids {
            self.grids.get_or_make(grid, |grid| Texture::grid(gpu, grid))?;
        }
        let program = self.programs.get(gpu, draw.drawable, brush.technique, false)?;

        let mut uniforms = brush.uniforms.clone().with("model", model_of(draw, brush));
        for (name, grid) in grids {
            uniforms = uniforms.with_texture(name, self.grids.get(grid), Filter::Linear);
        }
        if brush.technique.omits_material {
            // Its vertex shader may need some.
            let own = self.textures.with_uniforms_of(material, brush.technique, Uniforms::default());
            uniforms = own.declared_in(program).and(&uniforms);
        } else {
            uniforms = self.textures.with_uniforms_of(material, brush.technique, uniforms);
        }
        let total = self.stats.triangles;
        if gpu.tuning.flushes_after.is_some_and(|least| total > least.max(FLUSH_GROWTH * self.flushed)) {
            gpu.flush();
            self.flushed = total;
        }
        self.stats.draw_calls += 1;
        self.stats.triangles += draw.triangles();
        let call =
            self.streams.single(gpu, self.meshes.upload(gpu, mesh)?, draw.indices.as_deref(), draw.instances())?;
        canvas.draw(call, program, &uniforms, state)
    }
}

/// From the mesh's space to the eye's.
fn model_of(draw: &Draw, brush: &Brush) -> Mat4 {
    DMat4::from(DAffine3 { translation: draw.to_world.translation - brush.eye, ..draw.to_world }).as_mat4()
}

fn compile<'a>(gpu: &Gpu, material: &'a Material, vertex: Shader<'a>, technique: Technique) -> Result<Program> {
    let defines = technique.defines.into_iter().flatten();
    let geometry = technique.geometry.map(|file| Shader::new(file).defining(defines.clone()));
    let fragment = Shader::new(technique.fragment)
        .with_material(&material.name, &material.glsl)
        .define_if(geometry.is_some(), "AFTER_GEOMETRY_SHADER")
        .define_if(material.stage == Stage::Cutout, "CUTOUT")
        .define_if(material.stage == Stage::Decal, "DECAL_STAGE")
        .defining(defines.clone())
        .defining(material.defines.iter().map(String::as_str));
    let own_defines = if material.vertex_shader.is_some() { &material.defines[..] } else { &[] };
    let vertex = vertex.defining(own_defines.iter().map(String::as_str));
    Program::new(gpu, &material.name, vertex.defining(defines.map(|name| name as &str)), geometry, fragment)
}
