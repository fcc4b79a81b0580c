//! The order of a frame's passes. All is linear light until tone mapping. A pass whose effect is off does nothing.

use super::bloom::BloomPass;
use super::clusters::Clusters;
use super::gbuffer::GBuffer;
use super::grass::{GrassPass, Lawn};
use super::labels::LabelPass;
use super::lamp_shadow::LampShadowPass;
use super::metering::MeteringPass;
use super::mirror::MirrorPass;
use super::motion::MotionPass;
use super::occlusion::OcclusionPass;
use super::panorama::Panorama;
use super::post::PostChain;
use super::reflections::ReflectionPass;
use super::resources::Resources;
use super::selection::Selection;
use super::shadow::ShadowPass;
use super::sky::SkyPass;
use super::sky_light::SkyLightPass;
use super::temporal::TemporalPass;
use super::torch::TorchPass;
use super::visible::Visible;
use super::water::WaterPass;
use super::weather::{ShaftPass, ShelterPass, fall, streaks};
use super::{Frame, FrameStats, Shading, buffers, geometry, glass, glow, grid, lighting, lines, panes};
use crate::error::Result;
use crate::gpu::{Format, Framebuffer, Gpu};

/// The passes that keep targets from frame to frame.
pub struct Pipeline {
    pub resources: Resources,
    shadow: ShadowPass,
    lamp_shadow: LampShadowPass,
    torch: TorchPass,
    pub shelter: ShelterPass,
    pub gbuffer: GBuffer,
    grass: GrassPass,
    motion: MotionPass,
    occlusion: OcclusionPass,
    sky_light: SkyLightPass,
    pub sky: SkyPass,
    /// The picture in linear light.
    pub lit: Framebuffer,
    panorama: Panorama,
    reflections: ReflectionPass,
    mirror: MirrorPass,
    water: WaterPass,
    shafts: ShaftPass,
    temporal: TemporalPass,
    metering: MeteringPass,
    bloom: BloomPass,
    pub post: PostChain,
    pub labels: LabelPass,
}

impl Pipeline {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            resources: Resources::new(gpu),
            shadow: ShadowPass::new(),
            lamp_shadow: LampShadowPass::new(),
            torch: TorchPass::new(),
            shelter: ShelterPass::new(),
            gbuffer: GBuffer::new(),
            grass: GrassPass::new(),
            motion: MotionPass::default(),
            occlusion: OcclusionPass::new(),
            sky_light: SkyLightPass::new(),
            sky: SkyPass::new(),
            lit: Framebuffer::single(Format::Hdr),
            panorama: Panorama::new(),
            reflections: ReflectionPass::new(),
            mirror: MirrorPass::new(),
            water: WaterPass::new(),
            shafts: ShaftPass::new(),
            temporal: TemporalPass::new(),
            metering: MeteringPass::new(),
            bloom: BloomPass::new(),
            post: PostChain::new(),
            labels: LabelPass::new(),
        }
    }

    pub fn draw(&mut self, mut frame: Frame) -> Result<FrameStats> {
        if frame.is_temporal() {
            frame.view.jitter = self.temporal.next_jitter();
        }
        frame.drop_what_fog_hides();
        self.resources.begin_frame(&frame);
        let stats = self.draw_light(&frame)?;
        if frame.settings.buffer.is_none() {
            self.draw_picture(&frame)?;
        }
        Ok(stats)
    }

    /// Fills the G-buffer, and no more.
    pub fn draw_surfaces(&mut self, frame: &Frame, visible: &Visible) -> Result<()> {
        let lawn = Lawn::find(frame, self.resources.patches());
        let shelter = self.shelter.draw(frame, &mut self.resources)?;
        self.grass.draw_map(frame, lawn.as_ref(), &mut self.resources)?;
        geometry::draw(frame, &visible.opaque, shelter, &mut self.resources, &mut self.gbuffer, None)?;
        self.grass.draw_blades(frame, lawn.as_ref(), &mut self.gbuffer)
    }

    /// Leaves the picture in `lit` or in the temporal blend, or shows a buffer.
    pub fn draw_light(&mut self, frame: &Frame) -> Result<FrameStats> {
        let (gbuffer, resources, lit) = (&mut self.gbuffer, &mut self.resources, &mut self.lit);
        let Selection { visible, mirrored, sun_casters, clusters, lamp_casters, panorama, lawn } =
            Selection::find(frame, resources.patches(), &mut self.sky_light.map);
        let lights = &clusters.upload(frame.gpu)?;
        frame.lap("culling");

        // All the opaque meshes. None of these passes waits for another, so each is filled while the next is set up.
        let shelter = self.shelter.draw(frame, resources)?;
        let labels = if frame.keeps_labels { Some(self.labels.cleared(frame)?) } else { None };
        geometry::draw(frame, &visible.opaque, shelter, resources, gbuffer, labels)?;
        self.grass.draw_map(frame, lawn.as_ref(), resources)?;
        let shadows = self.shadow.draw(frame, sun_casters.as_ref(), resources)?;
        let torch = self.torch.draw(frame, resources)?;
        frame.lap("shadows");
        let lamp_shadows = self.lamp_shadow.draw(frame, &lights.clusters.shaded, &lamp_casters, resources)?;
        let mirrored = self.mirror.draw_surfaces(frame, mirrored, shelter, resources)?;
        let panorama = self.panorama.draw_surfaces(frame, panorama, shelter, resources)?;
        if frame.keeps_labels {
            self.labels.draw_over(frame, &visible, gbuffer, resources)?;
        }
        self.grass.draw_blades(frame, lawn.as_ref(), gbuffer)?;
        self.motion.draw(frame, gbuffer)?;
        if let Some(buffer) = frame.settings.buffer {
            buffers::show(buffer, frame, gbuffer, shadows, &mut self.labels, resources, self.post.target())?;
            return Ok(stats(frame, &lights.clusters, resources));
        }

        // Their light.
        let occlusion = self.occlusion.draw(frame, gbuffer)?;
        let sky_light = self.sky_light.draw(frame, gbuffer)?;
        let shading = Shading { gbuffer, lights, shadows, lamp_shadows, torch, occlusion, sky_light, shelter };
        lighting::draw(frame, &shading, lit)?;
        self.sky.draw(frame, gbuffer, lit)?;
        let panorama = self.panorama.draw_light(frame, &panorama, &shading)?;
        let reflections = self.reflections.draw(frame, &visible, &shading, panorama, lit)?;
        streaks::draw(frame, &shading, lit)?;
        glow::draw(frame, &shading, lit)?;

        // What is seen through.
        let reflection = self.mirror.draw_light(frame, mirrored.as_ref(), &shading)?;
        self.water.draw(frame, &visible.water, &shading, reflection, resources, lit)?;
        frame.lap("water");
        panes::draw(frame, &visible.panes, &shading, &reflections, resources, lit)?;
        glass::draw(frame, &visible.glass, &shading, &reflections, resources, lit)?;
        self.shafts.draw(frame, &visible.water, &shading, lit)?;
        self.temporal.draw(frame, gbuffer, lit)?;
        if fall::shows(frame) {
            // It must stay out of the history.
            self.temporal.blend().map_or(Ok(()), |blend| lit.copy(frame.gpu, blend))?;
            fall::draw(frame, &shading, lit)?;
        }
        Ok(stats(frame, &lights.clusters, resources))
    }

    /// From light to the screen's colours.
    pub fn draw_picture(&mut self, frame: &Frame) -> Result<()> {
        let (gbuffer, resources) = (&self.gbuffer, &mut self.resources);
        let lit = self.temporal.blend().filter(|_| !fall::shows(frame)).unwrap_or(&self.lit);
        let stops = self.metering.draw(frame, lit.texture(0))?;
        let bloom = self.bloom.draw(frame, lit.texture(0))?;
        self.post.tone_map(frame, lit.texture(0), stops, bloom)?;
        lines::draw(frame, gbuffer, resources, self.post.target())?;
        grid::draw(frame, gbuffer, self.post.target())?;
        self.post.draw(frame, gbuffer)
    }
}

fn stats(frame: &Frame, clusters: &Clusters, resources: &Resources) -> FrameStats {
    let lights = clusters.in_view + frame.indoor_lights.len() + usize::from(frame.torch.is_some());
    FrameStats { drawn: frame.list.drawn, culled: frame.list.culled, lights, ..resources.stats }
}
