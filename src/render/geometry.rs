//! Fills the G-buffer; `shaders/lib/gbuffer.glsl` has its layout.

use super::Frame;
use super::resources::{Brush, Resources, Technique};
use crate::error::Result;
use crate::gpu::{DepthRule, DrawState, Format, Framebuffer, Gpu};
use crate::mesh::Stage;

/// The depth texture's place in the G-buffer.
pub const DEPTH: usize = 2;

pub struct GeometryPass {
    gbuffer: Framebuffer,
}

impl GeometryPass {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self {
            gbuffer: Framebuffer::new(
                gpu,
                &[("first", Format::Bytes), ("second", Format::Bytes), ("depth", Format::Depth)],
            )?,
        })
    }

    pub fn draw(&mut self, frame: &Frame, resources: &mut Resources) -> Result<&Framebuffer> {
        let mut canvas = self.gbuffer.canvas(frame.gpu, frame.settings.size)?;
        // Colours need no clearing: nothing reads them where the depth is the sky's.
        canvas.clear_depth();
        let technique = Technique { fragment: "geometry.frag", ..Technique::default() };
        let brush = Brush { technique, uniforms: frame.view.uniforms(), eye: frame.view.camera.eye };
        for draw in &frame.list.draws {
            let (depth, hides_back_faces) = match draw.drawable.material.stage {
                Stage::Solid => (DepthRule::Nearest, true),
                Stage::Cutout => (DepthRule::Nearest, false),
                Stage::Decal => (DepthRule::OnSurface, true),
                Stage::Water => continue,
            };
            resources.draw(&mut canvas, draw, &brush, DrawState { depth, hides_back_faces, ..DrawState::default() })?;
        }
        drop(canvas);
        Ok(&self.gbuffer)
    }
}
