//! Lights every pixel of the G-buffer in one draw.

use super::clusters::{Clusters, GRID, SLICING};
use super::geometry::DEPTH;
use super::{Frame, Shading};
use crate::effect::Effect;
use crate::error::Result;
use crate::gpu::{DepthRule, DrawState, Filter, Framebuffer};

/// What is off is compiled out, since a branch saves nothing on a software rasteriser.
pub fn draw(frame: &Frame, shading: &Shading, clusters: &Clusters, lit: &mut Framebuffer) -> Result<()> {
    let table = clusters.uniforms().filter(|_| clusters.in_view > 0);
    let lamplight = frame.surroundings.lamplight * frame.atmosphere.night;
    // `discard` spares llvmpipe nothing, and a depth test spares it the sky. Not every driver can test against the
    // texture that it reads.
    let is_depth_tested = frame.gpu.is_llvmpipe();
    let switches = [
        (is_depth_tested, "DEPTH_TESTED"),
        (frame.is_developed, "DEVELOPED"),
        (frame.settings.has(Effect::Fog), "FOG"),
        (shading.shadows.is_some(), "SHADOWS"),
        (lamplight > 0.0, "LAMPLIGHT"),
        (shading.torch.is_some(), "TORCH"),
        (shading.occlusion.is_some(), "AO"),
        (table.is_some(), "LIGHTS"),
        (clusters.has_cones, "CONES"),
        (clusters.directional > 0, "DIRECTIONAL_LIGHTS"),
    ];
    let mut uniforms = shading.uniforms(frame).and(&shading.torch.clone().unwrap_or_default());
    uniforms = uniforms.with("lamplight", lamplight);
    for (name, index) in [("first", 0), ("second", 1)] {
        uniforms = uniforms.with_texture(name, shading.gbuffer.texture(index), Filter::Nearest);
    }
    if let Some(occlusion) = shading.occlusion {
        uniforms = uniforms.with_texture("occlusion", occlusion, Filter::Linear);
    }
    if let Some(table) = table {
        uniforms = uniforms
            .and(&table)
            .with("directional_lights", clusters.directional as i32)
            .with("cluster_grid", GRID.as_vec3())
            .with("cluster_slicing", SLICING);
    }
    let (mut canvas, depth) = match is_depth_tested {
        true => (lit.canvas_over(frame.gpu, shading.gbuffer, DEPTH)?, DepthRule::Touched),
        false => (lit.canvas(frame.gpu, frame.view.size)?, DepthRule::Ignore),
    };
    canvas.fill_with(
        &*frame.program("lighting.frag", &switches)?,
        &uniforms,
        DrawState { depth, ..DrawState::default() },
    )
}
