//! The deferred renderer. It draws a [`Scene`] and knows nothing of cities.
//!
//! `pipeline` orders the passes. Each is one file that owns its targets, with its GLSL under the same name in `shaders/`.

mod atmosphere;
mod beam;
mod bloom;
mod buffers;
mod cache;
mod cascades;
mod cloud_noise;
mod clusters;
mod conditions;
mod culling;
mod daylight;
mod denoise;
mod eye;
mod frame;
mod gbuffer;
mod geometry;
mod glass;
mod glow;
mod grass;
mod grid;
mod identity;
mod labels;
mod lamp_shadow;
mod lighting;
mod lines;
mod metering;
mod mirror;
mod motion;
mod occlusion;
mod outlook;
mod overlay;
mod panes;
mod panorama;
mod pipeline;
mod post;
mod programs;
mod reflections;
mod resources;
mod room;
mod scattering;
mod selection;
mod settings;
mod shadow;
mod side_view;
mod sky;
mod sky_fit;
mod sky_light;
mod still;
mod stopwatch;
mod temporal;
mod torch;
mod view;
mod visible;
mod water;
mod weather;

pub use crate::gpu::Gpu;
pub use buffers::Buffer;
pub use labels::Labels;
pub(crate) use labels::{Extent, Mask, Owner, Subject};
pub use settings::{PostPass, Quality, Settings};
pub(crate) use still::{F_NUMBERS, NEAREST_FOCUS_M, SAMPLES};
pub(crate) use stopwatch::Lap;

use crate::error::{Error, Result};
use crate::frame_workers;
use crate::gpu::Texture;
use crate::scene::{Camera, Scene};
use conditions::Fade;
use eye::Eye;
use frame::{Frame, Shading};
use labels::LabelPass;
use outlook::Outlook;
use pipeline::Pipeline;
use programs::Programs;
use serde::Serialize;
use std::time::Duration;
use stopwatch::Stopwatch;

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
    pipeline: Pipeline,
    eye: Eye,
    fade: Fade,
    /// Between the last frame and the next, if that follows on from it.
    elapsed_s: Option<f64>,
    progress: Box<dyn FnMut(f32)>,
}

impl Renderer {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        let (programs, eye, fade, elapsed_s) = Default::default();
        Ok(Self {
            gpu: gpu.clone(),
            programs,
            pipeline: Pipeline::new(gpu),
            eye,
            fade,
            elapsed_s,
            progress: Box::new(drop),
        })
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// Draws one frame. [`Renderer::picture`] reads it back.
    pub fn draw(&mut self, scene: &Scene, camera: &Camera, settings: &Settings) -> Result<FrameStats> {
        let outlook = self.look(scene, camera, settings);
        self.draw_outlook(outlook, false)
    }

    /// The same, and returns what [`Renderer::labels`] would. Most frames draw their meshes only once for both.
    pub(crate) fn draw_labelled(&mut self, scene: &Scene, camera: &Camera, settings: &Settings) -> Result<Labels> {
        let outlook = self.look(scene, camera, settings);
        let keeps_labels = LabelPass::can_share(&outlook);
        self.draw_outlook(outlook, keeps_labels)?;
        if keeps_labels { self.pipeline.labels.read() } else { self.labels(scene, camera, settings) }
    }

    fn draw_outlook(&mut self, outlook: Outlook, keeps_labels: bool) -> Result<FrameStats> {
        let frame = Frame { keeps_labels, ..Frame::new(outlook, &self.gpu, &self.programs) };
        let stats = if frame.settings.is_still() {
            still::draw(&mut self.pipeline, frame, &mut self.progress)?
        } else {
            self.pipeline.draw(frame)?
        };
        (self.progress)(1.0);
        Ok(stats)
    }

    fn look<'a>(&mut self, scene: &'a Scene, camera: &Camera, settings: &'a Settings) -> Outlook<'a> {
        let (elapsed_s, eye) = (self.elapsed_s.take(), &mut self.eye);
        let conditions = self.fade.advance(settings, elapsed_s);
        frame_workers::run(|| Outlook::new(scene, camera, settings, conditions, eye, elapsed_s))
    }

    /// `report` is told 1 when a frame has been drawn. For [`Quality::Photo`], it is told the share that is done on the
    /// way there too.
    pub fn follow_progress(&mut self, report: impl FnMut(f32) + 'static) {
        self.progress = Box::new(report);
    }

    /// The next frame comes this long after the last, so the eye has had only that time to adapt to a change in
    /// the light, and `aa` blends the two frames. Otherwise a frame stands alone, as a settled eye sees it.
    pub fn let_time_pass(&mut self, seconds: f64) {
        self.elapsed_s = Some(seconds.max(0.0));
    }

    /// Draws one frame and waits after each pass, which makes it slower. Returns what each took.
    pub fn profile(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        settings: &Settings,
    ) -> Result<Vec<(&'static str, Duration)>> {
        Ok(self.laps(scene, camera, settings)?.into_iter().map(|lap| (lap.pass, lap.wall)).collect())
    }

    /// The same, with the processor's time too.
    pub(crate) fn laps(&mut self, scene: &Scene, camera: &Camera, settings: &Settings) -> Result<Vec<Lap>> {
        let stopwatch = Stopwatch::start();
        let frame = Frame::new(self.look(scene, camera, settings), &self.gpu, &self.programs);
        self.pipeline.draw(Frame { stopwatch: Some(&stopwatch), ..frame })?;
        Ok(stopwatch.laps())
    }

    /// The depth, class and id of each pixel of that view. No effect touches them, and blades of grass are left out.
    pub fn labels(&mut self, scene: &Scene, camera: &Camera, settings: &Settings) -> Result<Labels> {
        let Pipeline { labels, resources, .. } = &mut self.pipeline;
        let conditions = self.fade.as_drawn(settings);
        let outlook =
            frame_workers::run(|| Outlook::new(scene, camera, settings, conditions, &mut Eye::default(), None));
        let frame = Frame::new(outlook, &self.gpu, &self.programs);
        resources.begin_frame(&frame);
        labels.draw(&frame, resources)?;
        labels.read()
    }

    /// Draws a picture over the last frame, pixel for pixel. `anchor` runs from 0 at the lower left to 1 at the upper right.
    pub(crate) fn overlay(&mut self, picture: &image::RgbaImage, anchor: glam::Vec2) -> Result<()> {
        overlay::draw(&self.gpu, &self.programs, picture, anchor, self.pipeline.post.target())
    }

    /// Uploads all of a scene's meshes now. Otherwise each is uploaded when it is first drawn.
    pub fn upload(&mut self, scene: &Scene) -> Result<()> {
        self.pipeline.resources.drop_orphans();
        scene.drawables().try_for_each(|drawable| self.pipeline.resources.upload(drawable))
    }

    /// The last frame, in sRGB.
    pub fn picture(&self) -> Result<image::RgbImage> {
        Ok(image::DynamicImage::from(self.output()?.read()?).into_rgb8())
    }

    pub(crate) fn output(&self) -> Result<&Texture> {
        let drawn = Some(self.pipeline.post.output()).filter(|picture| picture.size().x > 0);
        drawn.map(|picture| picture.texture(0)).ok_or_else(|| Error::Request("no frame has been drawn yet".into()))
    }
}
