//! Draws each nearby triangle's normal, or its edges, with a geometry shader.

use super::resources::{Brush, Resources, Technique};
use super::{Frame, Shading};
use crate::effect::Effect;
use crate::error::Result;
use crate::gpu::{Canvas, DrawState};

/// `effect` is `Normals` or `Wireframe`.
pub fn draw(
    effect: Effect,
    frame: &Frame,
    shading: &Shading,
    resources: &mut Resources,
    canvas: &mut Canvas,
) -> Result<()> {
    let reach: f32 = if effect == Effect::Wireframe { 250.0 } else { 80.0 };
    let technique = Technique::new("lines.frag")
        .defining(effect == Effect::Wireframe, "WIREFRAME")
        .defining(frame.is_developed, "DEVELOPED");
    let brush = Brush {
        technique: Technique { geometry: Some("lines.geom"), ..technique },
        uniforms: shading.with_depth(frame.uniforms()).with("reach", reach),
        eye: frame.view.camera.eye,
    };
    let mut near = frame.list.draws.iter().filter(|draw| draw.distance < reach.into());
    near.try_for_each(|draw| resources.draw(canvas, draw, &brush, DrawState::default()))
}
