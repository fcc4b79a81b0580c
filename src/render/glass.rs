//! Blends glass over the lit picture.

use super::resources::{Brush, Resources, Technique};
use super::{Frame, Shading, panes};
use crate::effect::Effect;
use crate::error::Result;
use crate::gpu::{DrawState, Framebuffer};
use crate::mesh::Stage;
use crate::scene::Draw;

/// The glass in view, farthest first, whether or not the frame was culled.
pub fn in_view<'a>(frame: &'a Frame) -> Vec<&'a Draw<'a>> {
    let glass = frame.list.draws.iter().rev().filter(|draw| draw.drawable.material.stage == Stage::Glass);
    let may_see = frame.visibility();
    glass.filter(|draw| may_see(draw, draw.bounds) && !panes::has_faded(draw, frame)).collect()
}

pub fn draw(
    frame: &Frame,
    glass: &[&Draw],
    shading: &Shading,
    resources: &mut Resources,
    lit: &mut Framebuffer,
) -> Result<()> {
    let technique = Technique::new("glass.frag")
        .defining(frame.settings.has(Effect::Fog), "FOG")
        .defining(shading.shadows.is_some(), "SHADOWS")
        .defining(frame.is_developed, "DEVELOPED");
    let brush = Brush { technique, uniforms: shading.uniforms(frame), eye: frame.view.camera.eye };
    let mut canvas = lit.canvas(frame.gpu, frame.view.size)?;
    glass.iter().try_for_each(|draw| resources.draw(&mut canvas, draw, &brush, DrawState::BLENDED))
}
