//! The scene from another viewpoint, lit, for mirrors to show.

use super::clusters::Clusters;
use super::gbuffer::GBuffer;
use super::resources::Resources;
use super::sky::SkyPass;
use super::{Frame, Shading, geometry, glow, lighting};
use crate::error::Result;
use crate::gpu::{Format, Framebuffer};
use crate::scene::Draw;

pub struct SideView {
    pub gbuffer: GBuffer,
    pub lit: Framebuffer,
    sky: SkyPass,
}

impl SideView {
    pub fn new() -> Self {
        Self { gbuffer: GBuffer::new(), lit: Framebuffer::single(Format::Hdr), sky: SkyPass::new() }
    }

    /// The frame is from [`Frame::aside`]. Of the shading, it takes what does not belong to the eye's own pixels.
    pub fn draw(&mut self, frame: &Frame, draws: &[Draw], shading: &Shading, resources: &mut Resources) -> Result<()> {
        geometry::draw(frame, draws, shading.shelter, resources, &mut self.gbuffer)?;
        let clusters = &Clusters::new(frame)?;
        let shading = Shading {
            gbuffer: &self.gbuffer,
            clusters,
            lamp_shadows: None,
            torch: None,
            occlusion: None,
            sky_light: None,
            ..shading.clone()
        };
        lighting::draw(frame, &shading, &mut self.lit)?;
        self.sky.draw(frame, &self.gbuffer, &mut self.lit)?;
        glow::draw(frame, &shading, &mut self.lit)
    }
}
