//! Ambient occlusion, at half size. It is for what is too small, or too far, for the sky light's map.

use super::Frame;
use super::denoise::{Denoiser, Tolerance};
use super::gbuffer::GBuffer;
use crate::effect::Effect;
use crate::error::Result;
use crate::gpu::Texture;

const TOLERANCE: Tolerance = Tolerance { share_of_distance: 0.005, metres: 0.025 };
/// A room's plain walls show any grain, so they are blurred again, with taps a texel farther apart for this many rows.
const ROWS_PER_SPACING: u32 = 450;

pub struct OcclusionPass(Denoiser);

impl OcclusionPass {
    pub fn new() -> Self {
        Self(Denoiser::new())
    }

    pub fn draw(&mut self, frame: &Frame, gbuffer: &GBuffer) -> Result<Option<&Texture>> {
        if !frame.settings.has(Effect::Ao) || frame.traced.is_some() {
            return Ok(None);
        }
        let uniforms =
            frame.view.uniforms().and(&gbuffer.uniforms()).with("strength", frame.settings.strengths.ao as f32);
        let program = frame.program("occlusion.frag", &[(gbuffer.has_rooms, "ROOMS")])?;
        self.0.canvas(frame.gpu, (frame.view.size + 1) / 2)?.fill(&program, &uniforms)?;
        self.0.blur(frame, 1, TOLERANCE)?;
        if frame.adaptation.indoors > 0.0 {
            self.0.blur(frame, 2 + frame.view.size.y / ROWS_PER_SPACING, TOLERANCE)?;
        }
        frame.lap("ao");
        Ok(Some(self.0.texture()))
    }
}
