//! Lights every pixel of the G-buffer in one draw.

use super::{Frame, Shading};
use crate::effect::Effect;
use crate::error::Result;
use crate::gpu::{DrawState, Filter, Framebuffer, Uniforms};

/// The switches and uniforms of `lib/outdoors.glsl`, and of the sun and the haze.
pub fn outdoors<'a>(frame: &Frame, shading: &Shading<'a>) -> (Vec<(bool, &'static str)>, Uniforms<'a>) {
    let clusters = &shading.lights.clusters;
    let table = shading.lights.uniforms().filter(|_| clusters.in_view > 0);
    let lamplight = frame.scene.surroundings.lamplight * frame.atmosphere.night;
    let switches = vec![
        (frame.settings.has(Effect::Fog), "FOG"),
        (shading.shadows.is_some(), "SHADOWS"),
        (shading.shadows.is_some() && frame.has_soft_shadows(), "SOFT_SHADOWS"),
        (lamplight > 0.0, "LAMPLIGHT"),
        (shading.sky_light.is_some(), "SKY_LIGHT"),
        (table.is_some(), "LIGHTS"),
        (clusters.has_cones, "CONES"),
        (clusters.has_optics, "SPREAD_BEAMS"),
        (clusters.directional > 0, "DIRECTIONAL_LIGHTS"),
    ];
    let mut uniforms = shading.uniforms(frame).with("lamplight", lamplight);
    if let Some(shares) = shading.sky_light {
        uniforms = uniforms.with_texture("sky_light_shares", shares, Filter::Nearest);
    }
    if let Some(table) = table {
        uniforms = uniforms.and(&table).with("directional_lights", clusters.directional as i32);
    }
    (switches, uniforms)
}

/// What is off is compiled out, since a branch saves nothing on a software rasteriser.
pub fn draw(frame: &Frame, shading: &Shading, lit: &mut Framebuffer) -> Result<()> {
    let is_depth_tested = frame.gpu.tuning.tests_depth_while_reading;
    let (switches, uniforms) = outdoors(frame, shading);
    let mut own_switches = vec![
        (is_depth_tested, "DEPTH_TESTED"),
        (frame.traces_reflections(), "TRACED_REFLECTIONS"),
        (shading.lamp_shadows.is_some(), "LAMP_SHADOWS"),
        (shading.torch.is_some(), "TORCH"),
        (shading.occlusion.is_some(), "AO"),
        (shading.gbuffer.has_rooms, "ROOMS"),
    ];
    let mut uniforms = uniforms.and(&shading.gbuffer.uniforms()).and(&shading.torch.clone().unwrap_or_default());
    if let Some(occlusion) = shading.occlusion {
        uniforms = uniforms.with_texture("occlusion", occlusion, Filter::Linear);
    }
    if let Some(map) = shading.lamp_shadows {
        uniforms = uniforms.with_texture("lamp_shadow_map", map, Filter::Nearest);
    }
    if let Some(traced) = frame.traced {
        own_switches.extend(traced.switches());
        uniforms = uniforms.and(&traced.uniforms());
    }
    let (mut canvas, depth) = shading.gbuffer.canvas_sparing_sky(frame.gpu, lit)?;
    let program = frame.program("lighting.frag", &[&switches[..], &own_switches].concat())?;
    canvas.fill_with(&program, &uniforms, DrawState { depth, scissor: frame.view.scissor, ..DrawState::default() })?;
    frame.lap("lighting");
    Ok(())
}
