//! Blends glass over the lit picture.

use super::resources::{Brush, Resources, Technique};
use super::{Frame, Shading, weather};
use crate::effect::Effect;
use crate::error::Result;
use crate::gpu::{DrawState, Framebuffer, Uniforms};
use crate::scene::Draw;

pub fn draw(
    frame: &Frame,
    glass: &[&Draw],
    shading: &Shading,
    reflections: &Option<Uniforms>,
    resources: &mut Resources,
    lit: &mut Framebuffer,
) -> Result<()> {
    if glass.is_empty() {
        return Ok(());
    }
    let technique = Technique::new("glass.frag")
        .defining(reflections.is_some(), "TRACED_REFLECTIONS")
        .defining(frame.traced.is_some(), "PATH_TRACED")
        .defining(frame.settings.has(Effect::Fog), "FOG")
        .defining(shading.shadows.is_some(), "SHADOWS");
    let brush = Brush {
        technique,
        uniforms: shading.uniforms(frame).and(&reflections.clone().unwrap_or_default()),
        eye: frame.view.camera.eye,
    };
    let mut canvas = lit.canvas(frame.gpu, frame.view.size)?;
    weather::draw_exposed(frame, shading.shelter, glass, &brush, |_| DrawState::BLENDED, resources, &mut canvas)?;
    frame.lap("glass");
    Ok(())
}
