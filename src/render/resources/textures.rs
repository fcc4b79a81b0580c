//! The device's copies of materials' textures, and the uniforms that name them.

use super::Technique;
use crate::error::Result;
use crate::gpu::{Filter, Gpu, Texture, Uniforms};
use crate::mesh::{DataTexture, Material, TextureStack, Uniform};
use crate::render::Quality;
use crate::render::cache::Cache;
use crate::render::outlook::Outlook;

pub struct MaterialTextures {
    stacks: Cache<TextureStack, Texture>,
    /// With the version of the numbers that each holds.
    data: Cache<DataTexture, (u64, Texture)>,
    pub tiling: Filter,
}

impl MaterialTextures {
    pub fn new() -> Self {
        Self { stacks: Cache::new(), data: Cache::new(), tiling: Filter::RoughlyTiled }
    }

    pub fn filter_for(&mut self, gpu: &Gpu, frame: &Outlook) {
        // Blending two mipmap levels doubles a software rasteriser's reads, which only a picture that stays is worth.
        let is_fine = frame.settings.quality >= Quality::High && !frame.is_temporal();
        self.tiling = match (gpu.tuning.has_anisotropy, is_fine) {
            (true, _) => Filter::Tiled(8),
            (false, true) => Filter::Tiled(1),
            (false, false) => Filter::RoughlyTiled,
        };
    }

    pub fn drop_orphans(&mut self) {
        self.stacks.drop_orphans();
        self.data.drop_orphans();
    }

    pub fn upload(&mut self, gpu: &Gpu, material: &Material) -> Result<()> {
        for (_, value) in &material.uniforms {
            if let Uniform::Textures(stack) = value {
                self.stacks.get_or_make(stack, |stack| Texture::stack(gpu, stack))?;
            } else if let Uniform::Data(data) = value {
                let upload = |data: &DataTexture| {
                    data.read(|version, texels| Ok((version, Texture::floats(gpu, data.size(), texels)?)))
                };
                let copy = self.data.get_or_make(data, upload)?;
                if copy.0 != data.read(|version, _| version) {
                    *copy = upload(data)?;
                }
            }
        }
        Ok(())
    }

    /// Adds those of a material that has been uploaded.
    pub fn with_uniforms_of<'a>(
        &'a self,
        material: &'a Material,
        technique: Technique,
        uniforms: Uniforms<'a>,
    ) -> Uniforms<'a> {
        // Only a software rasteriser, which has no anisotropy, saves by it.
        let tiling =
            if technique.is_rough && self.tiling == Filter::Tiled(1) { Filter::RoughlyTiled } else { self.tiling };
        material.uniforms.iter().fold(uniforms, |uniforms, (name, value)| match value {
            Uniform::Float(number) => uniforms.with(name, *number),
            Uniform::Int(number) => uniforms.with(name, *number),
            Uniform::Vec2(vector) => uniforms.with(name, glam::Vec2::from(*vector)),
            Uniform::Vec3(vector) => uniforms.with(name, glam::Vec3::from(*vector)),
            Uniform::Vec4(vector) => uniforms.with(name, glam::Vec4::from(*vector)),
            Uniform::Mat4(matrix) => uniforms.with(name, *matrix),
            Uniform::Data(data) => uniforms.with_texture(name, &self.data.get(data).1, Filter::Linear),
            Uniform::Textures(stack) => uniforms.with_texture(name, self.stacks.get(stack), tiling),
        })
    }
}
