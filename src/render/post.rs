//! The passes that turn one picture into the next: tone mapping, then anti-aliasing, blur and aberration.

use super::Frame;
use crate::effect::Effect;
use crate::error::Result;
use crate::gpu::{Filter, Format, Framebuffer, Gpu, Program, Shader, Texture, Uniforms};
use glam::{UVec2, Vec2};

/// Blurring at a third of the size is nine times cheaper, and reaches three times as far.
const BLUR_SHRINK: u32 = 3;

pub struct PostChain {
    tone_map: Program,
    aa: Program,
    blur: Program,
    aberration: Program,
    /// The picture so far, and the target of the next step.
    pictures: [Framebuffer; 2],
    small: [Framebuffer; 2],
}

impl PostChain {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        let program = |file: &str| Program::for_screen(gpu, file, Shader::new(file));
        let target = || Framebuffer::new(gpu, &[("colour", Format::Bytes)]);
        Ok(Self {
            tone_map: program("tone_map.frag")?,
            aa: program("aa.frag")?,
            blur: program("blur.frag")?,
            aberration: program("aberration.frag")?,
            pictures: [target()?, target()?],
            small: [target()?, target()?],
        })
    }

    pub fn output(&self) -> &Texture {
        self.pictures[0].texture(0)
    }

    pub fn target(&mut self) -> &mut Framebuffer {
        &mut self.pictures[0]
    }

    pub fn draw(&mut self, frame: &Frame, lit: &Texture) -> Result<()> {
        let size = frame.settings.size;
        let [picture, spare] = &mut self.pictures;
        let uniforms = Uniforms::default()
            .with_texture("source", lit, Filter::Nearest)
            .with("exposure", frame.atmosphere.exposure);
        picture.canvas(frame.gpu, size)?.fill(&self.tone_map, &uniforms)?;

        let filter =
            |program: &Program, source: &Framebuffer, target: &mut Framebuffer, size: UVec2, more: Uniforms| {
                let uniforms = Uniforms::default()
                    .with_texture("source", source.texture(0), Filter::Linear)
                    .with("texel", 1.0 / size.as_vec2());
                target.canvas(frame.gpu, size)?.fill(program, &uniforms.and(&more))
            };
        if frame.settings.has(Effect::Aa) {
            filter(&self.aa, picture, spare, size, Uniforms::default())?;
            std::mem::swap(picture, spare);
        }
        if frame.settings.has(Effect::Blur) {
            let ([across, down], small) = (&mut self.small, (size / BLUR_SHRINK).max(UVec2::ONE));
            let along = |direction: Vec2| Uniforms::default().with("direction", direction);
            filter(&self.blur, picture, across, small, along(Vec2::X))?;
            filter(&self.blur, across, down, small, along(Vec2::Y))?;
            filter(&self.blur, down, picture, size, along(Vec2::ONE))?;
        }
        if frame.settings.has(Effect::Aberration) {
            filter(&self.aberration, picture, spare, size, Uniforms::default())?;
            std::mem::swap(picture, spare);
        }
        Ok(())
    }
}
