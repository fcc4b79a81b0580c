//! Ambient occlusion, at half size.

use super::Frame;
use super::gbuffer::GBuffer;
use crate::effect::Effect;
use crate::error::Result;
use crate::gpu::{Filter, Format, Framebuffer, Texture, Uniforms};

pub struct OcclusionPass {
    noisy: Framebuffer,
    smooth: Framebuffer,
}

impl OcclusionPass {
    pub fn new() -> Self {
        Self { noisy: Framebuffer::single(Format::Hdr), smooth: Framebuffer::single(Format::Hdr) }
    }

    pub fn draw(&mut self, frame: &Frame, gbuffer: &GBuffer) -> Result<Option<&Texture>> {
        if !frame.settings.has(Effect::Ao) {
            return Ok(None);
        }
        let size = (frame.view.size + 1) / 2;
        let uniforms = frame.view.uniforms().and(&gbuffer.uniforms());
        let program = frame.program("occlusion.frag", &[(gbuffer.has_rooms, "ROOMS")])?;
        self.noisy.canvas(frame.gpu, size)?.fill(&program, &uniforms)?;

        let blur = |source: &Framebuffer, target: &mut Framebuffer, is_wide: bool, strength: f64| {
            let program = frame.program("occlusion.frag", &[(true, "SMOOTH"), (is_wide, "WIDE")])?;
            let own = Uniforms::default().with_texture("noisy", source.texture(0), Filter::Nearest);
            target.canvas(frame.gpu, size)?.fill(&program, &own.with("strength", strength as f32).and(&uniforms))
        };
        blur(&self.noisy, &mut self.smooth, false, frame.settings.strengths.ao)?;
        if frame.adaptation.indoors > 0.0 {
            blur(&self.smooth, &mut self.noisy, true, 1.0)?;
            std::mem::swap(&mut self.smooth, &mut self.noisy);
        }
        frame.lap("ao");
        Ok(Some(self.smooth.texture(0)))
    }
}
