//! The order of a frame's passes. All is linear light until tone mapping. A pass whose effect is off does nothing.

use super::bloom::BloomPass;
use super::clusters::Clusters;
use super::gbuffer::GBuffer;
use super::grass::GrassPass;
use super::labels::LabelPass;
use super::lamp_shadow::LampShadowPass;
use super::metering::MeteringPass;
use super::mirror::{MirrorPass, Mirrored};
use super::motion::MotionPass;
use super::occlusion::OcclusionPass;
use super::post::PostChain;
use super::reflections::ReflectionPass;
use super::resources::Resources;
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
        self.resources.begin_frame(frame.settings.quality);
        let stats = self.draw_light(&frame)?;
        if frame.settings.buffer.is_none() {
            self.draw_picture(&frame)?;
        }
        Ok(stats)
    }

    /// Fills the G-buffer.
    pub fn draw_surfaces(&mut self, frame: &Frame, visible: &Visible) -> Result<()> {
        let shelter = self.shelter.draw(frame, &mut self.resources)?;
        geometry::draw(frame, &visible.opaque, shelter, &mut self.resources, &mut self.gbuffer)?;
        self.grass.draw(frame, &mut self.resources, &mut self.gbuffer)?;
        self.motion.draw(frame, &mut self.gbuffer)
    }

    /// Leaves the picture in `lit`, or shows a buffer.
    pub fn draw_light(&mut self, frame: &Frame) -> Result<FrameStats> {
        // What shows, and which lights reach it.
        let visible = Visible::find(frame, &mut self.resources);
        let clusters = Clusters::new(frame)?;
        let mirrored = Mirrored::find(frame, &visible.water, &mut self.resources);
        frame.lap("culling");
        self.draw_surfaces(frame, &visible)?;
        let (gbuffer, resources, lit) = (&self.gbuffer, &mut self.resources, &mut self.lit);

        // A mirror shows shadows on what the eye cannot see, and fog shows them in the air.
        let receivers = [&visible.boxes[..], mirrored.as_ref().map_or(&[], |it| &it.sifted.boxes)].concat();
        let receivers = if frame.atmosphere.fog.thickness > 0.0 { None } else { Some(&receivers[..]) };
        let shadows = self.shadow.draw(frame, receivers, resources)?;
        let torch = self.torch.draw(frame, resources)?;
        frame.lap("shadows");
        let lamp_shadows = self.lamp_shadow.draw(frame, &clusters.shaded, resources)?;
        let shelter = self.shelter.map(frame, resources);
        if let Some(buffer) = frame.settings.buffer {
            buffers::show(buffer, frame, gbuffer, shadows, &mut self.labels, resources, self.post.target())?;
            return Ok(stats(frame, &clusters, resources));
        }

        // Their light.
        let occlusion = self.occlusion.draw(frame, gbuffer)?;
        let sky_light = self.sky_light.draw(frame, gbuffer)?;
        let shading =
            Shading { gbuffer, clusters: &clusters, shadows, lamp_shadows, torch, occlusion, sky_light, shelter };
        lighting::draw(frame, &shading, lit)?;
        self.sky.draw(frame, gbuffer, lit)?;
        let reflections = self.reflections.draw(frame, &visible, &shading, resources, lit)?;
        streaks::draw(frame, &shading, lit)?;
        glow::draw(frame, &shading, lit)?;

        // What is seen through.
        let reflection = self.mirror.draw(frame, mirrored.as_ref(), &shading, resources)?;
        self.water.draw(frame, &visible.water, &shading, reflection, resources, lit)?;
        frame.lap("water");
        panes::draw(frame, &visible.panes, &shading, &reflections, resources, lit)?;
        glass::draw(frame, &visible.glass, &shading, &reflections, resources, lit)?;
        self.shafts.draw(frame, &visible.water, &shading, lit)?;
        self.temporal.draw(frame, gbuffer, lit)?;
        fall::draw(frame, &shading, lit)?;
        Ok(stats(frame, &clusters, resources))
    }

    /// From light to the screen's colours.
    pub fn draw_picture(&mut self, frame: &Frame) -> Result<()> {
        let (gbuffer, resources, lit) = (&self.gbuffer, &mut self.resources, &self.lit);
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
