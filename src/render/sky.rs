//! Draws the sky wherever the G-buffer is empty. The depth test spares the other pixels.
//!
//! The clouds' shapes and light are marched in a small picture first. Their ragged edges are added at full size.

use super::gbuffer::GBuffer;
use super::{Frame, Quality, cloud_noise};
use crate::error::Result;
use crate::gpu::{DepthRule, DrawState, Filter, Format, Framebuffer, Texture, Uniforms};
use glam::Vec2;
use std::sync::LazyLock;

/// A texel of the clouds' picture is this many pixels wide, at each quality.
const PIXELS_PER_TEXEL: [u32; 4] = [7, 6, 4, 3];

pub struct SkyPass {
    noise: Option<Texture>,
    clouds: Framebuffer,
}

impl SkyPass {
    pub fn new() -> Self {
        Self { noise: None, clouds: Framebuffer::single(Format::Bytes) }
    }

    pub fn draw(&mut self, frame: &Frame, gbuffer: &GBuffer, lit: &mut Framebuffer) -> Result<()> {
        static NOISE: LazyLock<image::RgbaImage> = LazyLock::new(cloud_noise::paint);
        let (atmosphere, is_fine) = (&frame.atmosphere, frame.settings.quality > Quality::Low);
        let state = atmosphere.state;
        let switches = [
            (is_fine, "FINE"),
            (state.overcast < 1.0, "OPEN_SKY"),
            (state.overcast < 1.0 && state.cloud_cover > 0.0, "HEAPS"),
            (state.overcast > 0.0, "OVERCAST"),
            (atmosphere.night > 0.0, "STARS"),
            (atmosphere.fog.thickness > 0.0, "VEILED"),
        ];
        let shift = Vec2::from(frame.scene.surroundings.cloud_seed.to_le_bytes().map(f32::from)) / 256.0;
        let noise = match &mut self.noise {
            Some(noise) => noise,
            missing => missing.insert(Texture::picture(frame.gpu, &NOISE)?),
        };
        let uniforms = (frame.uniforms().with("cloud_cover", state.cloud_cover).with("cloud_shift", shift))
            .with_texture("cloud_noise", noise, Filter::Repeating);
        let small = frame.view.size / PIXELS_PER_TEXEL[frame.settings.quality as usize] + 1;
        let own = uniforms.clone().with("pixels_per_texel", frame.view.size.as_vec2() / small.as_vec2());
        self.clouds.canvas(frame.gpu, small)?.fill(&*frame.program("clouds.frag", &switches)?, &own)?;

        let own = Uniforms::default()
            .with_texture("clouds", self.clouds.texture(0), Filter::Linear)
            .with("cloud_sunlight", atmosphere.cloud_light.direct)
            .with("cloud_shade", atmosphere.cloud_light.shade)
            .with("overcast", state.overcast)
            .with("city_glow", state.city_glow);
        let (program, depth) = (frame.program("sky.frag", &switches)?, DepthRule::Untouched);
        let mut canvas = gbuffer.canvas_over(frame.gpu, lit)?;
        canvas.fill_with(
            &program,
            &own.and(&uniforms),
            DrawState { depth, scissor: frame.view.scissor, ..DrawState::default() },
        )?;
        frame.lap("sky");
        Ok(())
    }
}
