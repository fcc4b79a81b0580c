//! Blends water over the lit picture.

use super::resources::{Brush, Resources, Technique};
use super::{Frame, Shading};
use crate::effect::Effect;
use crate::error::Result;
use crate::gpu::{Blend, Canvas, DrawState};
use crate::mesh::Stage;

pub fn draw(frame: &Frame, shading: &Shading, resources: &mut Resources, canvas: &mut Canvas) -> Result<()> {
    let technique = Technique {
        geometry: None,
        fragment: "water.frag",
        has_fog: frame.settings.has(Effect::Fog),
        has_shadows: shading.shadows.is_some(),
    };
    let uniforms = shading.uniforms(frame).and(&shading.shadows.clone().unwrap_or_default());
    let brush = Brush { technique, uniforms, eye: frame.view.camera.eye };
    let mut farthest_first = frame.list.draws.iter().rev().filter(|draw| draw.drawable.material.stage == Stage::Water);
    farthest_first.try_for_each(|draw| {
        resources.draw(canvas, draw, &brush, DrawState { blend: Blend::Premultiplied, ..DrawState::default() })
    })
}
