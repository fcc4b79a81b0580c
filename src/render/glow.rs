//! Adds a point of light for each lamp, however far away it is.

use super::{Frame, Shading};
use crate::effect::Effect;
use crate::error::Result;
use crate::gpu::{DrawState, Framebuffer, Shapes};

pub fn draw(frame: &Frame, shading: &Shading, lit: &mut Framebuffer) -> Result<()> {
    let Shading { clusters, gbuffer, .. } = shading;
    let Some(table) = clusters.uniforms().filter(|_| clusters.glows > 0) else { return Ok(()) };
    let switches = [(frame.settings.has(Effect::Fog), "FOG"), (gbuffer.has_rooms, "ROOMS")];
    let program = frame.programs.get(frame.gpu, &["glow.vert", "glow.frag"], &switches)?;
    let uniforms = frame.uniforms().and(&gbuffer.uniforms()).and(&table).with("first_glow", clusters.first_glow as i32);
    let mut canvas = lit.canvas(frame.gpu, frame.view.size)?;
    canvas.generate(Shapes::Triangles(2 * clusters.glows), &program, &uniforms, DrawState::BLENDED)?;
    frame.lap("glows");
    Ok(())
}
