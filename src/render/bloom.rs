//! Spreads the brightest light over its surroundings, through a pyramid of ever smaller pictures.

use super::Frame;
use crate::effect::Effect;
use crate::error::Result;
use crate::gpu::{DrawState, Filter, Format, Framebuffer, Texture, Uniforms};
use glam::UVec2;

const LEVELS: usize = 5;

pub struct BloomPass {
    /// From a quarter of the frame's size down.
    levels: [Framebuffer; LEVELS],
}

impl BloomPass {
    pub fn new() -> Self {
        Self { levels: std::array::from_fn(|_| Framebuffer::single(Format::Hdr)) }
    }

    /// Returns the sum of all the levels.
    pub fn draw(&mut self, frame: &Frame, lit: &Texture) -> Result<Option<&Texture>> {
        if !frame.settings.has(Effect::Bloom) {
            return Ok(None);
        }
        let step = |source: &Texture, target: &mut Framebuffer, level: usize, reach: f32, state: DrawState| {
            let size = (frame.view.size / (4 << level)).max(UVec2::ONE);
            let uniforms = Uniforms::default()
                .with_texture("source", source, Filter::Linear)
                .with("texel", 1.0 / size.as_vec2())
                .with("reach", reach)
                .with("exposure", frame.atmosphere.exposure);
            let program = frame.program("bloom.frag", &[(std::ptr::eq(source, lit), "FIRST")])?;
            target.canvas(frame.gpu, size)?.fill_with(&program, &uniforms, state)
        };
        step(lit, &mut self.levels[0], 0, 0.25, DrawState::default())?;
        for level in 1..LEVELS {
            let (larger, smaller) = self.levels.split_at_mut(level);
            step(larger[level - 1].texture(0), &mut smaller[0], level, 0.5, DrawState::default())?;
        }
        for level in (1..LEVELS).rev() {
            let (larger, smaller) = self.levels.split_at_mut(level);
            step(smaller[0].texture(0), &mut larger[level - 1], level - 1, 1.0, DrawState::BLENDED)?;
        }
        frame.lap("bloom");
        Ok(Some(self.levels[0].texture(0)))
    }
}
