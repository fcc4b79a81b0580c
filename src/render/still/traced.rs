//! Traced light as the passes read it, through `shaders/lib/traced.glsl`.

use super::Region;
use crate::effect::Effect;
use crate::error::Result;
use crate::gpu::{Filter, Format, Texture, Uniforms};
use crate::render::{Frame, Settings};
use glam::Vec4;

const NAMES: [&str; 4] = ["traced_shadows", "traced_scattering", "traced_mirrors", "traced_glass"];

/// What is traced. The rest is off.
#[derive(Debug, Clone, Copy)]
pub struct Traced {
    pub shadows: bool,
    pub scattering: bool,
    pub mirrors: bool,
}

impl Traced {
    pub fn by(settings: &Settings) -> Self {
        let [shadows, scattering, mirrors] =
            [Effect::Shadows, Effect::Ao, Effect::Reflections].map(|it| settings.has(it));
        Self { shadows, scattering, mirrors }
    }
}

pub struct TracedLight {
    traced: Traced,
    textures: Vec<Texture>,
}

impl TracedLight {
    pub(super) fn new(frame: &Frame, traced: Traced) -> Result<Self> {
        let textures = NAMES.iter().map(|_| Texture::empty(frame.gpu, Format::Hdr, frame.view.size));
        Ok(Self { traced, textures: textures.collect::<Result<_>>()? })
    }

    /// Fills a part of each texture from the texels of a region that holds that part.
    pub(super) fn fill(&self, part: Region, region: Region, texels: impl Fn(usize) -> Vec<Vec4>) {
        let inset = (part.corner - region.corner).as_usizevec2();
        for (i, texture) in self.textures.iter().enumerate() {
            let all = texels(i);
            let rows = all.chunks(region.size.x as usize).skip(inset.y).take(part.size.y as usize);
            let kept: Vec<Vec4> = rows.flat_map(|row| &row[inset.x..][..part.size.x as usize]).copied().collect();
            texture.write_floats(part.corner, part.size, &kept);
        }
    }

    /// For the lighting pass.
    pub fn switches(&self) -> [(bool, &'static str); 4] {
        let Traced { shadows, scattering, mirrors } = self.traced;
        [
            (true, "PATH_TRACED"),
            (shadows, "PATH_TRACED_SHADOWS"),
            (scattering, "PATH_TRACED_SCATTERING"),
            (mirrors, "PATH_TRACED_MIRRORS"),
        ]
    }

    pub fn uniforms(&self) -> Uniforms<'_> {
        let named = NAMES.iter().zip(&self.textures);
        named.fold(Uniforms::default(), |all, (name, texture)| all.with_texture(name, texture, Filter::Nearest))
    }
}
