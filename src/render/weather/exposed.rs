//! Water and snow on surfaces. They have no pass: `shaders/lib/weather_surface.glsl` adds them to each material.

use super::Shelter;
use crate::error::Result;
use crate::gpu::{Canvas, DrawState};
use crate::render::Frame;
use crate::render::resources::{Brush, Resources};
use crate::scene::Draw;

/// Draws what is outdoors, with the weather on all of it that stands still.
pub fn draw_exposed(
    frame: &Frame,
    shelter: Option<Shelter>,
    draws: &[&Draw],
    brush: &Brush,
    state: impl Fn(&Draw) -> DrawState,
    resources: &mut Resources,
    canvas: &mut Canvas,
) -> Result<()> {
    let Some(shelter) = shelter else { return resources.draw_all(canvas, draws.iter().copied(), brush, state) };
    let conditions = frame.conditions;
    let switches = [(conditions.wetness > 0.0, "WITH_WATER"), (conditions.snow_cover > 0.0, "WITH_SNOW")];
    let uniforms = shelter.uniforms(frame).and(&brush.uniforms);
    let weathering = Brush { technique: brush.technique.switching(&switches), uniforms, eye: brush.eye };
    for run in draws.chunk_by(|a, b| a.drawable.is_moving == b.drawable.is_moving) {
        let brush = if run[0].drawable.is_moving { brush } else { &weathering };
        resources.draw_all(canvas, run.iter().copied(), brush, &state)?;
    }
    Ok(())
}
