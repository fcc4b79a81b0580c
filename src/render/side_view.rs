//! The scene from another viewpoint, lit, for mirrors to show.

use super::clusters::{Clusters, Lights};
use super::culling::{PatchCache, Sifted};
use super::gbuffer::GBuffer;
use super::outlook::Outlook;
use super::resources::Resources;
use super::sky::SkyPass;
use super::weather::Shelter;
use super::{Frame, Shading, geometry, glow, lighting, visible};
use crate::error::Result;
use crate::gpu::{Format, Framebuffer};

/// What a side view will draw.
pub struct Aside<'a> {
    outlook: Outlook<'a>,
    pub sifted: Sifted<'a>,
    clusters: Clusters,
}

/// A side view whose surfaces have been drawn.
pub struct Unlit<'a> {
    pub frame: Frame<'a>,
    lights: Lights,
}

pub struct SideView {
    pub gbuffer: GBuffer,
    pub lit: Framebuffer,
    sky: SkyPass,
}

impl<'a> Aside<'a> {
    /// The outlook is from [`Outlook::aside`].
    pub fn of(outlook: Outlook<'a>, patches: Option<&PatchCache>) -> Self {
        let (sifted, clusters) =
            rayon::join(|| visible::opaque(&outlook.list.draws, &outlook, patches), || Clusters::new(&outlook));
        Self { outlook, sifted, clusters }
    }
}

impl SideView {
    pub fn new() -> Self {
        Self { gbuffer: GBuffer::new(), lit: Framebuffer::single(Format::Hdr), sky: SkyPass::new() }
    }

    pub fn draw_surfaces<'a>(
        &mut self,
        main: &Frame<'a>,
        aside: Aside<'a>,
        shelter: Option<Shelter>,
        resources: &mut Resources,
    ) -> Result<Unlit<'a>> {
        let frame = Frame { keeps_labels: main.keeps_labels, ..Frame::new(aside.outlook, main.gpu, main.programs) };
        geometry::draw(&frame, &aside.sifted.draws, shelter, resources, &mut self.gbuffer, None)?;
        Ok(Unlit { lights: aside.clusters.upload(frame.gpu)?, frame })
    }

    /// Of the shading, it takes what does not belong to the eye's own pixels.
    pub fn draw_light(&mut self, Unlit { frame, lights }: &Unlit, shading: &Shading) -> Result<()> {
        let shading = Shading {
            gbuffer: &self.gbuffer,
            lights,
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
