//! The deferred renderer. It draws a [`Scene`] and knows nothing of cities.
//!
//! Each pass is one file that owns its targets, with its GLSL under the same name in `shaders/`.

mod atmosphere;
mod bloom;
mod buffers;
mod clusters;
mod culling;
mod eye;
mod frame;
mod geometry;
mod glass;
mod glow;
mod grass;
mod grid;
mod labels;
mod lighting;
mod lines;
mod mirror;
mod occlusion;
mod overlay;
mod panes;
mod post;
mod programs;
mod resources;
mod room;
mod settings;
mod shadow;
mod sky;
mod torch;
mod view;
mod water;

pub use crate::gpu::Gpu;
pub use buffers::Buffer;
pub use labels::Labels;
pub use settings::{PostPass, Quality, Settings};

use crate::effect::Effect;
use crate::error::{Error, Result};
use crate::gpu::{Format, Framebuffer, Texture};
use crate::scene::{Camera, Scene};
use clusters::Clusters;
use eye::Eye;
use frame::{Frame, Shading, Stopwatch};
use geometry::GBuffer;
use programs::Programs;
use resources::Resources;
use serde::Serialize;
use std::time::Duration;

/// What a frame took.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FrameStats {
    /// Scene nodes in the frustum, hidden or not, and out of it.
    pub drawn: usize,
    pub culled: usize,
    /// Of meshes, in all passes.
    pub draw_calls: usize,
    pub triangles: usize,
    /// The scene's lights that are on and light something in view. Those that only glow are left out.
    pub lights: usize,
}

/// Draws frames, and keeps the device's copies of what they need.
pub struct Renderer {
    gpu: Gpu,
    programs: Programs,
    passes: Passes,
    eye: Eye,
}

struct Passes {
    resources: Resources,
    shadow: shadow::ShadowPass,
    torch: torch::TorchPass,
    gbuffer: GBuffer,
    grass: grass::GrassPass,
    occlusion: occlusion::OcclusionPass,
    /// Linear light, which lighting, sky and water draw into in turn, unless the frame is developed as it goes.
    lit: Framebuffer,
    mirror: mirror::MirrorPass,
    water: water::WaterPass,
    bloom: bloom::BloomPass,
    post: post::PostChain,
    labels: labels::LabelPass,
}

impl Renderer {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        let passes = Passes {
            resources: Resources::new(gpu),
            shadow: shadow::ShadowPass::new(),
            torch: torch::TorchPass::new(),
            gbuffer: GBuffer::new(),
            grass: grass::GrassPass::new(),
            occlusion: occlusion::OcclusionPass::new(),
            lit: Framebuffer::single(Format::Hdr),
            mirror: mirror::MirrorPass::new(),
            water: water::WaterPass::new(),
            bloom: bloom::BloomPass::new(),
            post: post::PostChain::new(),
            labels: labels::LabelPass::new(),
        };
        Ok(Self { gpu: gpu.clone(), programs: Programs::default(), passes, eye: Eye::default() })
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// Draws one frame. [`Renderer::picture`] reads it back.
    pub fn draw(&mut self, scene: &Scene, camera: &Camera, settings: &Settings) -> Result<FrameStats> {
        self.passes.draw(Frame::begin(&self.gpu, &self.programs, &mut self.eye, scene, camera, settings), scene)
    }

    /// The next frame comes this long after the last, so the eye has had only that time to adapt to a change between
    /// indoors and out. Otherwise a frame shows what a settled eye sees.
    pub fn let_time_pass(&mut self, seconds: f64) {
        self.eye.elapsed_s = Some(seconds.max(0.0));
    }

    /// Draws one frame and waits after each pass, which makes it slower. Returns what each took.
    pub fn profile(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        settings: &Settings,
    ) -> Result<Vec<(&'static str, Duration)>> {
        let stopwatch = Stopwatch::start();
        let frame = Frame::begin(&self.gpu, &self.programs, &mut self.eye, scene, camera, settings);
        self.passes.draw(Frame { stopwatch: Some(&stopwatch), ..frame }, scene)?;
        Ok(stopwatch.laps())
    }

    /// The depth, class and id of each pixel of that view. No effect touches them, and blades of grass are left out.
    pub fn labels(&mut self, scene: &Scene, camera: &Camera, settings: &Settings) -> Result<Labels> {
        let Passes { labels, resources, .. } = &mut self.passes;
        resources.begin_frame(settings.quality);
        labels
            .draw(&Frame::begin(&self.gpu, &self.programs, &mut Eye::default(), scene, camera, settings), resources)?;
        labels.read()
    }

    /// Draws a picture over the last frame, pixel for pixel. `anchor` runs from 0 at the lower left to 1 at the upper right.
    pub(crate) fn overlay(&mut self, picture: &image::RgbaImage, anchor: glam::Vec2) -> Result<()> {
        overlay::draw(&self.gpu, &self.programs, picture, anchor, self.passes.post.target())
    }

    /// Uploads all of a scene's meshes now. Otherwise each is uploaded when it is first drawn.
    pub fn upload(&mut self, scene: &Scene) -> Result<()> {
        self.passes.resources.drop_orphans();
        scene.drawables().try_for_each(|drawable| self.passes.resources.upload(drawable))
    }

    /// The last frame, in sRGB.
    pub fn picture(&self) -> Result<image::RgbImage> {
        Ok(image::DynamicImage::from(self.output()?.read()?).into_rgb8())
    }

    pub(crate) fn output(&self) -> Result<&Texture> {
        let drawn = Some(self.passes.post.output()).filter(|picture| picture.size().x > 0);
        drawn.map(|picture| picture.texture(0)).ok_or_else(|| Error::Request("no frame has been drawn yet".into()))
    }
}

impl Passes {
    fn draw(&mut self, mut frame: Frame, scene: &Scene) -> Result<FrameStats> {
        let (settings, resources) = (frame.settings, &mut self.resources);
        let has_shadows = settings.has_shadows();
        let torch = frame.list.lights.iter().position(|light| has_shadows && torch::beam(light).is_some());
        let torch = torch.map(|place| frame.list.lights.remove(place));
        frame.indoor_lights = room::take_lights(&mut frame.list.lights, &room::all_in(scene));
        let frame = &frame;
        resources.begin_frame(settings.quality);
        let clusters = Clusters::new(frame)?;
        let (mut shown, water) = (geometry::sift(frame, resources), water::in_view(frame));
        let glass = glass::in_view(frame);
        shown.boxes.extend(water.iter().chain(&glass).map(|draw| draw.bounds));
        shown.boxes.extend(settings.has(Effect::Grass).then(|| grass::reach(frame.view.camera.eye)));
        let mirror_level = mirror::chief_level(&water, frame.view.camera.eye.z).filter(|_| settings.has_mirror());
        frame.lap("culling");

        // A mirror shows shadows on what the eye cannot see.
        let receivers = mirror_level.is_none().then_some(shown.boxes.as_slice());
        let shadows = has_shadows.then(|| self.shadow.draw(frame, receivers, scene, resources)).transpose()?;
        let torch = torch.map(|light| self.torch.draw(frame, &light, scene, resources)).transpose()?.flatten();
        frame.lap("shadows");
        self.gbuffer.draw(frame, &shown.draws, resources)?;
        frame.lap("geometry");
        if settings.has(Effect::Grass) {
            self.grass.draw(frame, scene, resources, &mut self.gbuffer.surfaces.canvas(frame.gpu, frame.view.size)?)?;
            frame.lap("grass");
        }
        let lights = clusters.in_view + frame.indoor_lights.len() + usize::from(torch.is_some());
        let mut shading = self.gbuffer.shading(shadows, torch);

        if let Some(buffer) = settings.buffer {
            buffer.needs_labels().then(|| self.labels.draw(frame, resources)).transpose()?;
            buffers::show(buffer, frame, &shading, &self.labels, self.post.target())?;
        } else {
            if settings.has(Effect::Ao) {
                shading.occlusion = Some(self.occlusion.draw(frame, &shading)?);
                frame.lap("ao");
            }
            let lit = if frame.is_developed { self.post.target() } else { &mut self.lit };
            shade(frame, &shading, &clusters, lit)?;
            let mut reflection = None;
            if let Some(level) = mirror_level {
                reflection = Some(self.mirror.draw(frame, level, shadows, scene, resources)?);
                frame.lap("reflections");
            }
            self.water.draw(frame, &water, &shading, reflection, resources, lit)?;
            frame.lap("water");
            let (panes, glass): (Vec<_>, Vec<_>) =
                glass.into_iter().partition(|draw| draw.drawable.material.pane.is_some());
            if !panes.is_empty() {
                panes::draw(frame, &panes, &shading, &clusters, resources, lit)?;
                frame.lap("panes");
            }
            if !glass.is_empty() {
                glass::draw(frame, &glass, &shading, resources, lit)?;
                frame.lap("glass");
            }

            let mut canvas = lit.canvas(frame.gpu, frame.view.size)?;
            for effect in [Effect::Wireframe, Effect::Normals].into_iter().filter(|&effect| settings.has(effect)) {
                lines::draw(effect, frame, &shading, resources, &mut canvas)?;
            }
            settings.has(Effect::Grid).then(|| grid::draw(frame, &shading, &mut canvas)).transpose()?;
            drop(canvas);
            if !frame.is_developed {
                let lit = self.lit.texture(0);
                let bloom = settings.has(Effect::Bloom).then(|| self.bloom.draw(frame, lit)).transpose()?;
                self.post.develop(frame, lit, bloom)?;
            }
            self.post.draw(frame, &shading)?;
            frame.lap("post");
        }
        Ok(FrameStats { drawn: frame.list.drawn, culled: frame.list.culled, lights, ..resources.stats })
    }
}

/// From a G-buffer to a lit picture.
fn shade(frame: &Frame, shading: &Shading, clusters: &Clusters, lit: &mut Framebuffer) -> Result<()> {
    lighting::draw(frame, shading, clusters, lit)?;
    frame.lap("lighting");
    sky::draw(frame, &mut lit.canvas_over(frame.gpu, shading.gbuffer, geometry::DEPTH)?)?;
    glow::draw(frame, shading, clusters, &mut lit.canvas(frame.gpu, frame.view.size)?)?;
    frame.lap("sky");
    Ok(())
}
