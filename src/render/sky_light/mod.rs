//! How much of the sky each pixel sees, and what the walls and the ground around it throw back.
//!
//! Rays are traced through a map of heights, at a quarter of the frame's size. The result multiplies the light of a usual
//! street, which is all that `low` has.

mod columns;
mod height_map;

use super::denoise::{Denoiser, Tolerance};
use super::gbuffer::GBuffer;
use super::outlook::Outlook;
use super::{Frame, Quality};
use crate::effect::Effect;
use crate::error::Result;
use crate::gpu::{Filter, Texture};
pub use height_map::HeightMap;

const TOLERANCE: Tolerance = Tolerance { share_of_distance: 0.025, metres: 0.25 };

pub struct SkyLightPass {
    pub map: HeightMap,
    heights: Option<Texture>,
    shares: Denoiser,
}

pub fn is_on(frame: &Outlook) -> bool {
    let settings = frame.settings;
    settings.quality > Quality::Low && settings.buffer.is_none() && !(frame.is_traced && settings.has(Effect::Ao))
}

impl SkyLightPass {
    pub fn new() -> Self {
        Self { map: HeightMap::default(), heights: None, shares: Denoiser::new() }
    }

    /// The map has been moved to the frame's eye.
    pub fn draw(&mut self, frame: &Frame, gbuffer: &GBuffer) -> Result<Option<&Texture>> {
        if let Some(texels) = self.map.texels.take() {
            self.heights = Some(Texture::grid(frame.gpu, &texels)?);
        }
        let Some(heights) = self.heights.as_ref().filter(|_| is_on(frame)) else { return Ok(None) };
        let size = (frame.view.size + 3) / 4;
        let uniforms = (frame.uniforms().and(&gbuffer.uniforms()))
            .with_texture("height_map", heights, Filter::Nearest)
            .with("eye_in_map", (frame.view.camera.eye - self.map.corner).as_vec3());
        // A picture that stays is worth more rays.
        let worth = usize::from(frame.settings.quality > Quality::Medium) + usize::from(!frame.is_temporal());
        let program = frame.program("sky_light.frag", &[(worth == 0, "FEW_RAYS"), (worth == 2, "MANY_RAYS")])?;
        self.shares.canvas(frame.gpu, size)?.fill(&program, &uniforms)?;
        self.shares.blur(frame, 1, TOLERANCE)?;
        // A sunlit patch is small and bright, and few rays find it.
        self.shares.blur(frame, 2, TOLERANCE)?;
        frame.lap("sky light");
        Ok(Some(self.shares.texture()))
    }
}
