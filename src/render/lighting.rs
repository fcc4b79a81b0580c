//! Lights every pixel of the G-buffer in one draw.

use super::clusters::{Clusters, GRID, SLICING};
use super::geometry::DEPTH;
use super::{Frame, Shading};
use crate::effect::Effect;
use crate::error::Result;
use crate::gpu::{DepthRule, DrawState, Filter, Framebuffer, Uniforms};

/// The switches and uniforms of `lib/outdoors.glsl`, and of the sun, the haze and the film.
pub fn outdoors<'a>(
    frame: &Frame,
    shading: &Shading<'a>,
    clusters: &'a Clusters,
) -> ([(bool, &'static str); 7], Uniforms<'a>) {
    let table = clusters.uniforms().filter(|_| clusters.in_view > 0);
    let lamplight = frame.surroundings.lamplight * frame.atmosphere.night;
    let switches = [
        (frame.is_developed, "DEVELOPED"),
        (frame.settings.has(Effect::Fog), "FOG"),
        (shading.shadows.is_some(), "SHADOWS"),
        (lamplight > 0.0, "LAMPLIGHT"),
        (table.is_some(), "LIGHTS"),
        (clusters.has_cones, "CONES"),
        (clusters.directional > 0, "DIRECTIONAL_LIGHTS"),
    ];
    let mut uniforms = shading.uniforms(frame).with("lamplight", lamplight);
    if let Some(table) = table {
        uniforms = uniforms
            .and(&table)
            .with("directional_lights", clusters.directional as i32)
            .with("cluster_grid", GRID.as_vec3())
            .with("cluster_slicing", SLICING);
    }
    (switches, uniforms)
}

/// What is off is compiled out, since a branch saves nothing on a software rasteriser.
pub fn draw(frame: &Frame, shading: &Shading, clusters: &Clusters, lit: &mut Framebuffer) -> Result<()> {
    // `discard` spares llvmpipe nothing, and a depth test spares it the sky. Not every driver can test against the
    // texture that it reads.
    let is_depth_tested = frame.gpu.is_llvmpipe();
    let (switches, uniforms) = outdoors(frame, shading, clusters);
    let own_switches = [
        (is_depth_tested, "DEPTH_TESTED"),
        (shading.torch.is_some(), "TORCH"),
        (shading.occlusion.is_some(), "AO"),
        (shading.rooms.is_some(), "ROOMS"),
    ];
    let mut uniforms = uniforms.and(&shading.torch.clone().unwrap_or_default());
    for (name, index) in [("first", 0), ("second", 1)] {
        uniforms = uniforms.with_texture(name, shading.gbuffer.texture(index), Filter::Nearest);
    }
    if let Some(rooms) = shading.rooms {
        uniforms = uniforms.with_texture("third", rooms, Filter::Nearest);
    }
    if let Some(occlusion) = shading.occlusion {
        uniforms = uniforms.with_texture("occlusion", occlusion, Filter::Linear);
    }
    let (mut canvas, depth) = match is_depth_tested {
        true => (lit.canvas_over(frame.gpu, shading.gbuffer, DEPTH)?, DepthRule::Touched),
        false => (lit.canvas(frame.gpu, frame.view.size)?, DepthRule::Ignore),
    };
    let program = frame.program("lighting.frag", &[&switches[..], &own_switches].concat())?;
    canvas.fill_with(&program, &uniforms, DrawState { depth, ..DrawState::default() })
}
