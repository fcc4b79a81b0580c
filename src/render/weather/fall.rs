//! Raindrops, their splashes and snowflakes, blended over the lit picture.

use crate::effect::Effect;
use crate::error::Result;
use crate::gpu::{DepthRule, DrawState, Framebuffer, Shapes};
use crate::render::{Frame, Quality, Shading};

/// At their heaviest, from `medium` up.
const DROPS: f32 = 14_000.0;
const SPLASHES: f32 = 1_600.0;
const FLAKES: f32 = 20_000.0;
const SHARE_ON_LOW: f32 = 0.6;

pub fn shows(frame: &Frame) -> bool {
    let is_falling = frame.conditions.rain + frame.conditions.snowfall > 0.0;
    is_falling && frame.scene.surroundings.submersion(frame.view.camera.eye).is_none()
}

pub fn draw(frame: &Frame, shading: &Shading, lit: &mut Framebuffer) -> Result<()> {
    let conditions = frame.conditions;
    let Some(shelter) = shading.shelter else { return Ok(()) };
    let lights = shading.lights.uniforms();
    let switches = [
        (frame.settings.has(Effect::Fog), "FOG"),
        (lights.is_some(), "LIGHTS"),
        (shading.lights.clusters.has_optics, "SPREAD_BEAMS"),
    ];
    let uniforms = frame.uniforms().and(&shelter.uniforms(frame)).and(&lights.unwrap_or_default());
    let share = if frame.settings.quality == Quality::Low { SHARE_ON_LOW } else { 1.0 };
    let kinds = [
        ("SPLASHES", SPLASHES * conditions.rain),
        ("DROPS", DROPS * conditions.rain),
        ("FLAKES", FLAKES * conditions.snowfall),
    ];
    let mut canvas = shading.gbuffer.canvas_over(frame.gpu, lit)?;
    for (kind, count) in kinds.into_iter().filter(|&(_, count)| count > 0.0) {
        let switches = [&switches[..], &[(true, kind)]].concat();
        let program = frame.programs.get(frame.gpu, &["fall.vert", "fall.frag"], &switches)?;
        let state = DrawState { depth: DepthRule::InFront, ..DrawState::BLENDED };
        canvas.generate(Shapes::Triangles((count * share).ceil() as usize), &program, &uniforms, state)?;
    }
    frame.lap("precipitation");
    Ok(())
}
