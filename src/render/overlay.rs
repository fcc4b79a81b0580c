//! Blends a small picture over the finished frame.

use crate::error::Result;
use crate::gpu::{Blend, DrawState, Filter, Framebuffer, Gpu, Program, Shader, Texture, Uniforms};
use glam::{UVec2, Vec2};

pub struct OverlayPass {
    program: Program,
}

impl OverlayPass {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self { program: Program::for_screen(gpu, "overlay.frag", Shader::new("overlay.frag"))? })
    }

    pub fn draw(&self, gpu: &Gpu, picture: &image::RgbaImage, anchor: Vec2, target: &mut Framebuffer) -> Result<()> {
        let (size, texture) = (UVec2::from(picture.dimensions()), Texture::picture(gpu, picture)?);
        let corner = (target.size().saturating_sub(size).as_vec2() * anchor).as_uvec2();
        let uniforms =
            Uniforms::default().with_texture("picture", &texture, Filter::Nearest).with("corner", corner.as_vec2());
        let state = DrawState { blend: Blend::Premultiplied, viewport: Some((corner, size)), ..DrawState::default() };
        target.canvas(gpu, target.size())?.fill_with(&self.program, &uniforms, state)
    }
}
