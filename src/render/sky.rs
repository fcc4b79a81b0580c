//! Draws the sky wherever the G-buffer is empty. The depth test spares the other pixels.

use super::Frame;
use super::gbuffer::GBuffer;
use crate::error::Result;
use crate::gpu::{DepthRule, DrawState, Framebuffer};
use crate::render::Quality;

pub fn draw(frame: &Frame, gbuffer: &GBuffer, lit: &mut Framebuffer) -> Result<()> {
    let switches = [(frame.settings.quality > Quality::Low, "FINE"), (frame.atmosphere.night > 0.0, "STARS")];
    let uniforms = frame.uniforms().with("cloud_cover", frame.settings.strengths.clouds as f32);
    let state = DrawState { depth: DepthRule::Untouched, ..DrawState::default() };
    gbuffer.canvas_over(frame.gpu, lit)?.fill_with(&*frame.program("sky.frag", &switches)?, &uniforms, state)?;
    frame.lap("sky");
    Ok(())
}
