//! Blends a horizontal reference grid over the lit picture.

use super::geometry::DEPTH;
use super::{Frame, Shading};
use crate::error::Result;
use crate::gpu::{Blend, Canvas, DrawState, Filter, Gpu, Program, Shader};

const WIDEST_SPACING_M: f64 = 100.0;

pub struct GridPass {
    program: Program,
}

impl GridPass {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self { program: Program::for_screen(gpu, "grid.frag", Shader::new("grid.frag"))? })
    }

    pub fn draw(&self, frame: &Frame, shading: &Shading, canvas: &mut Canvas) -> Result<()> {
        let eye = frame.view.camera.eye.truncate() % WIDEST_SPACING_M;
        let uniforms = frame.view.uniforms().with("grid_eye", eye.as_vec2()).with_texture(
            "depth",
            shading.gbuffer.texture(DEPTH),
            Filter::Nearest,
        );
        canvas.fill_with(&self.program, &uniforms, DrawState { blend: Blend::Premultiplied, ..DrawState::default() })
    }
}
