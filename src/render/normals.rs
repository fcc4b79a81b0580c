//! Draws each nearby triangle's normal as a line, with a geometry shader.

use super::geometry::DEPTH;
use super::resources::{Brush, Resources, Technique};
use super::{Frame, Shading};
use crate::error::Result;
use crate::gpu::{Canvas, DrawState, Filter};

const REACH_M: f32 = 80.0;

pub fn draw(frame: &Frame, shading: &Shading, resources: &mut Resources, canvas: &mut Canvas) -> Result<()> {
    let technique = Technique { geometry: Some("normals.geom"), fragment: "normals.frag", ..Technique::default() };
    let uniforms = frame
        .view
        .uniforms()
        .with_texture("depth", shading.gbuffer.texture(DEPTH), Filter::Nearest)
        .with("reach", REACH_M);
    let brush = Brush { technique, uniforms, eye: frame.view.camera.eye };
    let mut near = frame.list.draws.iter().filter(|draw| draw.distance < REACH_M.into());
    near.try_for_each(|draw| resources.draw(canvas, draw, &brush, DrawState::default()))
}
