//! Blends a small picture over the finished frame.

use super::programs::Programs;
use crate::error::Result;
use crate::gpu::{DrawState, Filter, Framebuffer, Gpu, Texture, Uniforms};
use glam::{UVec2, Vec2};

pub fn draw(
    gpu: &Gpu,
    programs: &Programs,
    picture: &image::RgbaImage,
    anchor: Vec2,
    target: &mut Framebuffer,
) -> Result<()> {
    let (size, texture) = (UVec2::from(picture.dimensions()), Texture::picture(gpu, picture)?);
    let corner = (target.size().saturating_sub(size).as_vec2() * anchor).as_uvec2();
    let uniforms =
        Uniforms::default().with_texture("picture", &texture, Filter::Nearest).with("corner", corner.as_vec2());
    let state = DrawState { viewport: Some((corner, size)), ..DrawState::BLENDED };
    target.canvas(gpu, target.size())?.fill_with(&*programs.get(gpu, &["overlay.frag"], &[])?, &uniforms, state)
}
