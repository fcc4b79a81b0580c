//! Fills the G-buffer; `shaders/lib/gbuffer.glsl` has its layout.

use super::Frame;
use super::resources::{Brush, Resources, Technique};
use crate::error::Result;
use crate::gpu::{Canvas, DrawState, Format, Framebuffer};
use crate::mesh::Stage;

/// The depth texture's place in the G-buffer.
pub const DEPTH: usize = 2;

pub fn gbuffer() -> Framebuffer {
    Framebuffer::new(&[("first", Format::Bytes), ("second", Format::Bytes), ("depth", Format::Depth)])
}

pub fn draw(frame: &Frame, resources: &mut Resources, canvas: &mut Canvas) -> Result<()> {
    // Colours need no clearing: nothing reads them where the depth is the sky's.
    canvas.clear_depth();
    let is_clipped = frame.view.floor.is_some();
    let technique = Technique::new("geometry.frag").defining(is_clipped, "CLIPPED");
    let brush = Brush { technique, uniforms: frame.view.uniforms(), eye: frame.view.camera.eye };
    for draw in frame.list.draws.iter().filter(|draw| draw.drawable.material.stage != Stage::Water) {
        resources.draw(
            canvas,
            draw,
            &brush,
            DrawState { is_clipped, ..DrawState::of(draw.drawable.material.stage) },
        )?;
    }
    Ok(())
}
