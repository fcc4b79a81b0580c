//! A target for a pass whose samples are shared out over squares of four by four texels, and the blur that joins them.

use super::Frame;
use crate::error::Result;
use crate::gpu::{Canvas, Filter, Format, Framebuffer, Gpu, Texture, Uniforms};
use glam::{UVec2, Vec2};

/// How far a texel may lie off another's plane and still be blurred with it.
#[derive(Clone, Copy)]
pub struct Tolerance {
    pub share_of_distance: f32,
    pub metres: f32,
}

/// Its alpha is the distance ahead.
pub struct Denoiser {
    picture: Framebuffer,
    spare: Framebuffer,
}

impl Denoiser {
    pub fn new() -> Self {
        Self { picture: Framebuffer::single(Format::Hdr), spare: Framebuffer::single(Format::Hdr) }
    }

    pub fn canvas(&mut self, gpu: &Gpu, size: UVec2) -> Result<Canvas<'_>> {
        self.picture.canvas(gpu, size)
    }

    pub fn texture(&self) -> &Texture {
        self.picture.texture(0)
    }

    /// Its taps are `spacing` texels apart.
    pub fn blur(&mut self, frame: &Frame, spacing: u32, tolerance: Tolerance) -> Result<()> {
        let (size, program) = (self.picture.size(), frame.program("denoise.frag", &[])?);
        for axis in Vec2::AXES {
            let uniforms = Uniforms::default()
                .with_texture("noisy", self.picture.texture(0), Filter::Nearest)
                .with("texel", 1.0 / size.as_vec2())
                .with("stride", axis * spacing as f32 / size.as_vec2())
                .with("tolerance", Vec2::new(tolerance.share_of_distance, tolerance.metres));
            self.spare.canvas(frame.gpu, size)?.fill(&program, &uniforms)?;
            std::mem::swap(&mut self.picture, &mut self.spare);
        }
        Ok(())
    }
}
