//! Ambient occlusion, at half size.

use super::{Frame, Shading};
use crate::error::Result;
use crate::gpu::{Filter, Format, Framebuffer, Texture};

pub struct OcclusionPass {
    noisy: Framebuffer,
    smooth: Framebuffer,
}

impl OcclusionPass {
    pub fn new() -> Self {
        Self { noisy: Framebuffer::single(Format::Hdr), smooth: Framebuffer::single(Format::Hdr) }
    }

    pub fn draw(&mut self, frame: &Frame, shading: &Shading) -> Result<&Texture> {
        let size = (frame.view.size + 1) / 2;
        let uniforms = shading
            .with_depth(frame.view.uniforms())
            .with_texture("first", shading.gbuffer.texture(0), Filter::Nearest)
            .with_texture("second", shading.gbuffer.texture(1), Filter::Nearest)
            .with("strength", frame.settings.strengths.ao as f32);
        let program = frame.program("occlusion.frag", &[(shading.rooms.is_some(), "ROOMS")])?;
        self.noisy.canvas(frame.gpu, size)?.fill(&program, &uniforms)?;
        let uniforms = uniforms.with_texture("noisy", self.noisy.texture(0), Filter::Nearest);
        self.smooth
            .canvas(frame.gpu, size)?
            .fill(&*frame.program("occlusion.frag", &[(true, "SMOOTH")])?, &uniforms)?;
        Ok(self.smooth.texture(0))
    }
}
