//! Temporal anti-aliasing (Karis, 2014): each frame is shifted within a pixel, and blended with those before it.

use super::Frame;
use super::gbuffer::GBuffer;
use super::view::{View, perspective};
use crate::error::Result;
use crate::gpu::{Filter, Format, Framebuffer};
use glam::{DMat4, Vec2};

/// The frames after which the shifts repeat.
const PHASES: u32 = 8;
/// An eye that has jumped farther than this sees nothing that it saw.
const LONGEST_STEP_M: f64 = 30.0;

pub struct TemporalPass {
    /// The blend so far, and the target of the next.
    history: [Framebuffer; 2],
    last: Option<View>,
    frames: u32,
}

/// A point of the Halton sequence, in pixels from a pixel's middle.
pub fn jitter(index: u32) -> Vec2 {
    let radical_inverse = |base: u32| {
        let (mut rest, mut digit, mut sum) = (index + 1, 1.0, 0.0);
        while rest > 0 {
            digit /= base as f32;
            sum += digit * (rest % base) as f32;
            rest /= base;
        }
        sum
    };
    Vec2::new(radical_inverse(2), radical_inverse(3)) - 0.5
}

impl TemporalPass {
    pub fn new() -> Self {
        let history = std::array::from_fn(|_| Framebuffer::single(Format::Hdr));
        Self { history, last: None, frames: 0 }
    }

    pub fn next_jitter(&self) -> Vec2 {
        jitter(self.frames % PHASES)
    }

    /// Of the frame that was drawn last, if that was blended.
    pub fn blend(&self) -> Option<&Framebuffer> {
        self.last.map(|_| &self.history[0])
    }

    pub fn draw(&mut self, frame: &Frame, gbuffer: &GBuffer, lit: &Framebuffer) -> Result<()> {
        if !frame.is_temporal() {
            (self.last, self.frames) = (None, 0);
            return Ok(());
        }
        let (view, [history, next]) = (frame.view, &mut self.history);
        let last = self.last.replace(view).unwrap_or(view);
        let step = view.camera.eye - last.camera.eye;
        if last.size != view.size || step.length() > LONGEST_STEP_M {
            self.frames = 0;
        }
        if self.frames == 0 {
            history.clear(frame.gpu, view.size, &[0])?;
        }
        self.frames = self.frames.wrapping_add(1).max(1);

        let to_last = perspective(&last.camera, last.aspect()) * DMat4::from_translation(step);
        let uniforms = (view.uniforms().and(&gbuffer.depth_uniform()))
            .with_texture("source", lit.texture(0), Filter::Nearest)
            .with_texture("history", history.texture(0), Filter::Linear)
            .with_texture("motion", gbuffer.motion(), Filter::Nearest)
            .with("to_last_frame", to_last.as_mat4())
            .with("jitter", view.jitter)
            .with("least_share", 1.0 / self.frames as f32)
            .with("exposure", frame.atmosphere.exposure);
        let program =
            frame.program("temporal.frag", &[(frame.gpu.tuning.reads_neighbours_in_quad, "FINE_DERIVATIVES")])?;
        next.canvas(frame.gpu, view.size)?.fill(&program, &uniforms)?;
        self.history.swap(0, 1);
        frame.lap("temporal");
        Ok(())
    }
}
