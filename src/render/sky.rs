//! Draws the sky wherever the G-buffer is empty.

use super::{Frame, Shading};
use crate::error::Result;
use crate::gpu::{Canvas, Gpu, Program, Shader};

pub struct SkyPass {
    program: Program,
}

impl SkyPass {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self { program: Program::for_screen(gpu, "sky.frag", Shader::new("sky.frag"))? })
    }

    pub fn draw(&self, frame: &Frame, shading: &Shading, canvas: &mut Canvas) -> Result<()> {
        canvas.fill(&self.program, &shading.uniforms(frame))
    }
}
