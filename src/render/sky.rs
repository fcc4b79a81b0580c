//! Draws the sky wherever the G-buffer is empty. The depth test spares the other pixels.

use super::Frame;
use crate::error::Result;
use crate::gpu::{Canvas, DepthRule, DrawState};
use crate::render::Quality;

/// The canvas has the G-buffer's depth.
pub fn draw(frame: &Frame, canvas: &mut Canvas) -> Result<()> {
    let switches = [
        (frame.settings.quality > Quality::Low, "FINE"),
        (frame.atmosphere.night > 0.0, "STARS"),
        (frame.is_developed, "DEVELOPED"),
    ];
    let uniforms = frame.uniforms().with("cloud_cover", frame.settings.strengths.clouds as f32);
    let state = DrawState { depth: DepthRule::Untouched, ..DrawState::default() };
    canvas.fill_with(&*frame.program("sky.frag", &switches)?, &uniforms, state)
}
