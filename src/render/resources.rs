//! The device's copies of meshes and materials. Each lasts as long as the scene's original.

use super::culling::{Grain, Patches};
use super::{FrameStats, Quality};
use crate::error::Result;
use crate::gpu::{
    Buffer, Canvas, DrawState, Filter, Gpu, Indices, InstanceBuffer, Program, Shader, Texture, Tuning, Uniforms,
};
use crate::mesh::{DataTexture, Instance, Material, Mesh, Stage, TexelGrid, TextureStack, Uniform, Vertices};
use crate::scene::{Draw, Drawable};
use glam::{DAffine3, DMat4, DVec3};
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{Arc, Weak};

/// How a pass draws meshes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Technique {
    pub geometry: Option<&'static str>,
    pub fragment: &'static str,
    pub defines: [Option<&'static str>; 16],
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

/// Copies by the original's address, which the `Weak` keeps from being used again.
struct Cache<Original, Copy>(HashMap<*const Original, (Weak<Original>, Copy)>);

impl<Original, Copy> Cache<Original, Copy> {
    fn get_or_make(
        &mut self,
        original: &Arc<Original>,
        make: impl FnOnce(&Original) -> Result<Copy>,
    ) -> Result<&mut Copy> {
        Ok(match self.0.entry(Arc::as_ptr(original)) {
            Entry::Occupied(known) => &mut known.into_mut().1,
            Entry::Vacant(place) => &mut place.insert((Arc::downgrade(original), make(original)?)).1,
        })
    }

    fn get_or_work_out(&mut self, original: &Arc<Original>, make: impl FnOnce(&Original) -> Copy) -> &Copy {
        &self.0.entry(Arc::as_ptr(original)).or_insert_with(|| (Arc::downgrade(original), make(original))).1
    }

    fn get(&self, original: &Arc<Original>) -> &Copy {
        &self.0[&Arc::as_ptr(original)].1
    }

    fn drop_orphans(&mut self) {
        self.0.retain(|_, (original, _)| original.strong_count() > 0);
    }
}

/// A material's programs, by technique, vertex shader and whether it is instanced.
type Variants = HashMap<(Technique, &'static str, bool), Program>;

pub struct Resources {
    gpu: Gpu,
    vertices: Cache<Vertices, Buffer>,
    indices: Cache<Mesh, Indices>,
    patches: Cache<Mesh, Patches>,
    instances: Cache<Vec<Instance>, InstanceBuffer>,
    textures: Cache<TextureStack, Texture>,
    grids: Cache<TexelGrid, Texture>,
    /// With the version of the numbers that each holds.
    data: Cache<DataTexture, (u64, Texture)>,
    programs: Cache<Material, Variants>,
    tiling: Filter,
    unflushed: usize,
    pub stats: FrameStats,
}

impl Resources {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            vertices: Cache(HashMap::new()),
            indices: Cache(HashMap::new()),
            patches: Cache(HashMap::new()),
            instances: Cache(HashMap::new()),
            textures: Cache(HashMap::new()),
            grids: Cache(HashMap::new()),
            data: Cache(HashMap::new()),
            programs: Cache(HashMap::new()),
            tiling: Filter::RoughlyTiled,
            unflushed: 0,
            stats: FrameStats::default(),
        }
    }

    pub fn tuning(&self) -> Tuning {
        self.gpu.tuning
    }

    pub fn begin_frame(&mut self, quality: Quality) {
        (self.stats, self.unflushed) = (FrameStats::default(), 0);
        self.tiling = match (self.tuning().has_anisotropy, quality) {
            (true, _) => Filter::Tiled(8),
            (false, Quality::Low) => Filter::RoughlyTiled,
            (false, _) => Filter::Tiled(1),
        };
        self.drop_orphans();
    }

    pub fn drop_orphans(&mut self) {
        self.vertices.drop_orphans();
        self.indices.drop_orphans();
        self.patches.drop_orphans();
        self.instances.drop_orphans();
        self.textures.drop_orphans();
        self.grids.drop_orphans();
        self.data.drop_orphans();
        self.programs.drop_orphans();
    }

    /// They are worked out when a mesh is first in view, which much that is loaded never is.
    pub fn patches(&mut self, drawable: &Drawable) -> &Patches {
        let grain = if drawable.is_enclosed() { Grain::Fine } else { Grain::Coarse };
        self.patches.get_or_work_out(&drawable.mesh, |mesh| Patches::of(mesh, grain))
    }

    pub fn upload(&mut self, drawable: &Drawable) -> Result<()> {
        self.vertices.get_or_make(drawable.mesh.shared_vertices(), |vertices| Buffer::new(&self.gpu, vertices))?;
        self.indices.get_or_make(&drawable.mesh, |mesh| Indices::new(&self.gpu, mesh.indices()))?;
        if let Some(instances) = &drawable.instances {
            self.instances.get_or_make(instances, |instances| InstanceBuffer::new(&self.gpu, instances))?;
        }
        for (_, value) in &drawable.material.uniforms {
            if let Uniform::Textures(stack) = value {
                self.textures.get_or_make(stack, |stack| Texture::stack(&self.gpu, stack))?;
            } else if let Uniform::Data(data) = value {
                let upload = |data: &DataTexture| {
                    data.read(|version, texels| Ok((version, Texture::floats(&self.gpu, data.size(), texels)?)))
                };
                let copy = self.data.get_or_make(data, upload)?;
                if copy.0 != data.read(|version, _| version) {
                    *copy = upload(data)?;
                }
            }
        }
        Ok(())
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
        let Drawable { mesh, material, instances, .. } = draw.drawable;
        self.upload(draw.drawable)?;
        for (_, grid) in grids {
            self.grids.get_or_make(grid, |grid| Texture::grid(&self.gpu, grid))?;
        }
        let for_layout = if matches!(mesh.vertices(), Vertices::Voxel(_)) { "voxel.vert" } else { "mesh.vert" };
        let vertex_file = material.vertex_shader.unwrap_or(for_layout);
        let variants = self.programs.get_or_make(material, |_| Ok(Variants::new()))?;
        let program = match variants.entry((brush.technique, vertex_file, instances.is_some())) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let vertex = Shader::new(vertex_file).define_if(instances.is_some(), "INSTANCED");
                place.insert(compile(&self.gpu, material, vertex, brush.technique)?)
            }
        };

        let from_eye = DAffine3::from_translation(-brush.eye) * draw.to_world;
        let mut uniforms = brush.uniforms.clone().with("model", DMat4::from(from_eye).as_mat4());
        for (name, grid) in grids {
            uniforms = uniforms.with_texture(name, self.grids.get(grid), Filter::Linear);
        }
        // A geometry shader draws something other than the material.
        for (name, value) in material.uniforms.iter().filter(|_| brush.technique.geometry.is_none()) {
            uniforms = match value {
                Uniform::Float(number) => uniforms.with(name, *number),
                Uniform::Int(number) => uniforms.with(name, *number),
                Uniform::Vec2(vector) => uniforms.with(name, glam::Vec2::from(*vector)),
                Uniform::Vec3(vector) => uniforms.with(name, glam::Vec3::from(*vector)),
                Uniform::Mat4(matrix) => uniforms.with(name, *matrix),
                Uniform::Data(data) => uniforms.with_texture(name, &self.data.get(data).1, Filter::Linear),
                Uniform::Vec4(vector) => uniforms.with(name, glam::Vec4::from(*vector)),
                Uniform::Textures(stack) => uniforms.with_texture(name, self.textures.get(stack), self.tiling),
            };
        }
        if self.gpu.tuning.flushes_after.is_some_and(|triangles| self.unflushed > triangles) {
            self.gpu.flush();
            self.unflushed = 0;
        }
        self.unflushed += draw.triangles();
        self.stats.draw_calls += 1;
        self.stats.triangles += draw.triangles();
        let chosen = draw.chosen.as_ref().map(|chosen| InstanceBuffer::new(&self.gpu, chosen)).transpose()?;
        let indices = draw.indices.as_ref().map(|indices| Indices::new(&self.gpu, indices)).transpose()?;
        canvas.draw(
            self.vertices.get(mesh.shared_vertices()),
            indices.as_ref().unwrap_or(self.indices.get(mesh)),
            chosen.as_ref().or(instances.as_ref().map(|instances| self.instances.get(instances))),
            program,
            &uniforms,
            state,
        )
    }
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
