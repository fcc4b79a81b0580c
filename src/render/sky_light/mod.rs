//! How much of the sky each pixel sees, and what the walls and the ground around it throw back.
//!
//! Rays are traced through a map of heights, at a quarter of the frame's size. The result multiplies the light of a usual
//! street, which is all that `low` has.

mod columns;
mod height_map;

use super::denoise::{Denoiser, Tolerance};
use super::gbuffer::GBuffer;
use super::{Frame, Quality};
use crate::effect::Effect;
use crate::error::Result;
use crate::gpu::{Filter, Texture};
use height_map::HeightMap;

const TOLERANCE: Tolerance = Tolerance { share_of_distance: 0.025, metres: 0.25 };

pub struct SkyLightPass {
    map: Option<HeightMap>,
    shares: Denoiser,
}

impl SkyLightPass {
    pub fn new() -> Self {
        Self { map: None, shares: Denoiser::new() }
    }

    pub fn draw(&mut self, frame: &Frame, gbuffer: &GBuffer) -> Result<Option<&Texture>> {
        if frame.settings.quality == Quality::Low || frame.traced.is_some() && frame.settings.has(Effect::Ao) {
            return Ok(None);
        }
        let (eye, last) = (frame.view.camera.eye, self.map.take());
        let map = self.map.insert(HeightMap::around(eye, frame.scene, frame.gpu, last)?);
        frame.lap("height map");

        let size = (frame.view.size + 3) / 4;
        let uniforms = (frame.uniforms().and(&gbuffer.uniforms()))
            .with_texture("height_map", &map.texture, Filter::Nearest)
            .with("eye_in_map", (eye - map.corner).as_vec3());
        let program = frame.program("sky_light.frag", &[(frame.settings.quality > Quality::Medium, "FINE")])?;
        self.shares.canvas(frame.gpu, size)?.fill(&program, &uniforms)?;
        self.shares.blur(frame, 1, TOLERANCE)?;
        // A sunlit patch is small and bright, and few rays find it.
        self.shares.blur(frame, 2, TOLERANCE)?;
        frame.lap("sky light");
        Ok(Some(self.shares.texture()))
    }
}
