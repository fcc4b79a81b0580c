//! The device's copies of meshes and materials. Each lasts as long as the scene's original.

use super::FrameStats;
use crate::error::Result;
use crate::gpu::{Buffer, Canvas, DrawState, Filter, Gpu, InstanceBuffer, Program, Shader, Texture, Uniforms};
use crate::mesh::{Instance, Material, Mesh, Stage, TextureStack, Uniform, Vertices};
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
    pub has_fog: bool,
    pub has_shadows: bool,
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
    anisotropy: u16,
    meshes: Cache<Mesh, Buffer>,
    instances: Cache<Vec<Instance>, InstanceBuffer>,
    textures: Cache<TextureStack, Texture>,
    programs: Cache<Material, Variants>,
    pub stats: FrameStats,
}

impl Resources {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            // On a software rasteriser it would cost more than the rest of the frame.
            anisotropy: if gpu.is_software() { 1 } else { 8 },
            meshes: Cache(HashMap::new()),
            instances: Cache(HashMap::new()),
            textures: Cache(HashMap::new()),
            programs: Cache(HashMap::new()),
            stats: FrameStats::default(),
        }
    }

    pub fn begin_frame(&mut self) {
        self.stats = FrameStats::default();
        self.meshes.drop_orphans();
        self.instances.drop_orphans();
        self.textures.drop_orphans();
        self.programs.drop_orphans();
    }

    pub fn upload(&mut self, drawable: &Drawable) -> Result<()> {
        self.meshes.get_or_make(&drawable.mesh, |mesh| Buffer::new(&self.gpu, mesh))?;
        if let Some(instances) = &drawable.instances {
            self.instances.get_or_make(instances, |instances| InstanceBuffer::new(&self.gpu, instances))?;
        }
        for (_, value) in &drawable.material.uniforms {
            if let Uniform::Textures(stack) = value {
                self.textures.get_or_make(stack, |stack| Texture::stack(&self.gpu, stack))?;
            }
        }
        Ok(())
    }

    pub fn draw(&mut self, canvas: &mut Canvas, draw: &Draw, brush: &Brush, state: DrawState) -> Result<()> {
        let Drawable { mesh, material, instances, .. } = draw.drawable;
        self.upload(draw.drawable)?;
        let vertex_file = if matches!(mesh.vertices(), Vertices::Voxel(_)) { "voxel.vert" } else { "mesh.vert" };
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
        // A geometry shader draws something other than the material.
        for (name, value) in material.uniforms.iter().filter(|_| brush.technique.geometry.is_none()) {
            uniforms = match value {
                Uniform::Float(number) => uniforms.with(name, *number),
                Uniform::Vec4(vector) => uniforms.with(name, glam::Vec4::from(*vector)),
                Uniform::Textures(stack) => {
                    uniforms.with_texture(name, self.textures.get(stack), Filter::Tiled(self.anisotropy))
                }
            };
        }
        self.stats.draw_calls += 1;
        self.stats.triangles += draw.triangles();
        let chosen = draw.chosen.as_ref().map(|chosen| InstanceBuffer::new(&self.gpu, chosen)).transpose()?;
        canvas.draw(
            self.meshes.get(mesh),
            chosen.as_ref().or(instances.as_ref().map(|instances| self.instances.get(instances))),
            program,
            &uniforms,
            state,
        )
    }
}

fn compile(gpu: &Gpu, material: &Material, vertex: Shader, technique: Technique) -> Result<Program> {
    let fragment = Shader::new(technique.fragment)
        .with_material(&material.name, &material.glsl)
        .define_if(material.stage == Stage::Cutout, "CUTOUT")
        .define_if(technique.has_fog, "FOG")
        .define_if(technique.has_shadows, "SHADOWS");
    let fragment = material.defines.iter().fold(fragment, |shader, name| shader.define_if(true, name));
    Program::new(gpu, &material.name, vertex, technique.geometry.map(Shader::new), fragment)
}
