//! Fills the G-buffer; `shaders/lib/gbuffer.glsl` has its layout.

use super::Frame;
use super::culling::{Sieve, Sifted};
use super::resources::{Brush, Resources, Technique};
use crate::effect::Effect;
use crate::error::Result;
use crate::gpu::{Canvas, DrawState, Format, Framebuffer};
use crate::mesh::Stage;
use crate::scene::Draw;

/// The depth texture's place in the G-buffer.
pub const DEPTH: usize = 2;

pub fn gbuffer() -> Framebuffer {
    Framebuffer::new(&[("first", Format::Bytes), ("second", Format::Bytes), ("depth", Format::Depth)])
}

/// What may show of all but water and glass.
pub fn sift<'a>(frame: &Frame<'a>, resources: &mut Resources) -> Sifted<'a> {
    let (is_culling, may_see) = (frame.settings.has(Effect::Culling), frame.visibility());
    // Hidden paint goes even with culling off: seen edge on, its offset in depth would bring it through a wall.
    let may_show =
        &|draw: &Draw, bounds| !is_culling && draw.drawable.material.stage != Stage::Decal || may_see(bounds);
    let opaque = frame.list.draws.iter().filter(|draw| draw.drawable.material.stage < Stage::Water);
    Sieve { may_show, viewpoint: frame.view.camera.eye.extend(1.0) }.sift(opaque, resources)
}

pub fn draw(frame: &Frame, draws: &[Draw], resources: &mut Resources, canvas: &mut Canvas) -> Result<()> {
    // Colours need no clearing: nothing reads them where the depth is the sky's.
    canvas.clear_depth();
    let is_clipped = frame.view.floor.is_some();
    let technique = Technique::new("geometry.frag").defining(is_clipped, "CLIPPED");
    let brush = Brush { technique, uniforms: frame.view.uniforms(), eye: frame.view.camera.eye };
    for draw in draws {
        resources.draw(
            canvas,
            draw,
            &brush,
            DrawState { is_clipped, ..DrawState::of(draw.drawable.material.stage) },
        )?;
    }
    Ok(())
}
