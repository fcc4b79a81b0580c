//! Adds a point of light for each lamp, however far away it is.

use super::clusters::Clusters;
use super::{Frame, Shading};
use crate::effect::Effect;
use crate::error::Result;
use crate::gpu::{Canvas, DrawState, Filter, Shapes};

pub fn draw(frame: &Frame, shading: &Shading, clusters: &Clusters, canvas: &mut Canvas) -> Result<()> {
    let Some(table) = clusters.uniforms().filter(|_| clusters.glows > 0) else { return Ok(()) };
    let switches = [
        (frame.settings.has(Effect::Fog), "FOG"),
        (frame.is_developed, "DEVELOPED"),
        (shading.rooms.is_some(), "ROOMS"),
    ];
    let program = frame.programs.get(frame.gpu, &["glow.vert", "glow.frag"], &switches)?;
    let uniforms = shading.with_depth(frame.uniforms()).and(&table).with("first_glow", clusters.first_glow as i32);
    let uniforms = uniforms.with_texture("first", shading.gbuffer.texture(0), Filter::Nearest);
    canvas.generate(Shapes::Triangles(2 * clusters.glows), &program, &uniforms, DrawState::BLENDED)
}
