//! Blends a horizontal reference grid over the picture.

use super::Frame;
use super::gbuffer::GBuffer;
use crate::effect::Effect;
use crate::error::Result;
use crate::gpu::{DrawState, Framebuffer};

const WIDEST_SPACING_M: f64 = 100.0;

pub fn draw(frame: &Frame, gbuffer: &GBuffer, picture: &mut Framebuffer) -> Result<()> {
    if !frame.settings.has(Effect::Grid) {
        return Ok(());
    }
    let eye = frame.view.camera.eye.truncate() % WIDEST_SPACING_M;
    let uniforms = frame.view.uniforms().and(&gbuffer.depth_uniform()).with("grid_eye", eye.as_vec2());
    picture.canvas(frame.gpu, frame.view.size)?.fill_with(
        &*frame.program("grid.frag", &[])?,
        &uniforms,
        DrawState::BLENDED,
    )
}
