//! The deferred renderer. It draws a [`Scene`] and knows nothing of cities.
//!
//! Each pass is one file that owns its programs and targets, with its GLSL under the same name in `shaders/`.

mod atmosphere;
mod clusters;
mod geometry;
mod grid;
mod lighting;
mod normals;
mod overlay;
mod post;
mod resources;
mod settings;
mod shadow;
mod sky;
mod view;
mod water;

pub use crate::gpu::Gpu;
pub use settings::{Quality, Settings};

use crate::effect::Effect;
use crate::error::Result;
use crate::gpu::{Format, Framebuffer, Texture, Uniforms};
use crate::scene::{Camera, DrawList, Frustum, Scene, Sight};
use atmosphere::Atmosphere;
use resources::Resources;
use serde::Serialize;
use view::View;

/// What a frame took.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FrameStats {
    /// Scene nodes in view, and out of it.
    pub drawn: usize,
    pub culled: usize,
    /// Of meshes, in all passes.
    pub draw_calls: usize,
    pub triangles: usize,
    /// The scene's lights that are on and reach into the view.
    pub lights: usize,
}

/// What every pass may read.
struct Frame<'a> {
    gpu: &'a Gpu,
    settings: &'a Settings,
    view: View,
    atmosphere: Atmosphere,
    list: DrawList<'a>,
}

/// What the passes after the G-buffer shade with.
struct Shading<'a> {
    gbuffer: &'a Framebuffer,
    /// For `lib/shadow.glsl`; none while shadows are off.
    shadows: Option<Uniforms<'a>>,
}

pub struct Renderer {
    gpu: Gpu,
    resources: Resources,
    shadow: shadow::ShadowPass,
    geometry: geometry::GeometryPass,
    lighting: lighting::LightingPass,
    sky: sky::SkyPass,
    grid: grid::GridPass,
    overlay: overlay::OverlayPass,
    /// Linear light, which lighting, sky and water draw into in turn.
    lit: Framebuffer,
    post: post::PostChain,
}

impl Renderer {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self {
            gpu: gpu.clone(),
            resources: Resources::new(gpu),
            shadow: shadow::ShadowPass::new(gpu)?,
            geometry: geometry::GeometryPass::new(gpu)?,
            lighting: lighting::LightingPass::default(),
            sky: sky::SkyPass::new(gpu)?,
            grid: grid::GridPass::new(gpu)?,
            overlay: overlay::OverlayPass::new(gpu)?,
            lit: Framebuffer::new(gpu, &[("colour", Format::Hdr)])?,
            post: post::PostChain::new(gpu)?,
        })
    }

    /// Draws one frame. [`Renderer::picture`] reads it back.
    pub fn draw(&mut self, scene: &Scene, camera: &Camera, settings: &Settings) -> Result<FrameStats> {
        let atmosphere = Atmosphere::at(settings);
        let view = View::new(camera, settings, atmosphere.night);
        let frustum = if settings.has(Effect::Culling) { camera.frustum(view.aspect()) } else { Frustum::everything() };
        let frame = Frame {
            gpu: &self.gpu,
            settings,
            view,
            atmosphere,
            list: scene.cull(&Sight::new(frustum, camera.eye, settings.quality.detail_distance())),
        };
        let resources = &mut self.resources;
        resources.begin_frame();

        let shadows = settings.has(Effect::Shadows).then(|| self.shadow.draw(&frame, scene, resources)).transpose()?;
        let shading = Shading { gbuffer: self.geometry.draw(&frame, resources)?, shadows };
        let mut lit = self.lit.canvas(&self.gpu, settings.size)?;
        let lights = self.lighting.draw(&frame, &shading, &mut lit)?;
        self.sky.draw(&frame, &shading, &mut lit)?;
        water::draw(&frame, &shading, resources, &mut lit)?;
        if settings.has(Effect::Normals) {
            normals::draw(&frame, &shading, resources, &mut lit)?;
        }
        if settings.has(Effect::Grid) {
            self.grid.draw(&frame, &shading, &mut lit)?;
        }
        drop(lit);
        self.post.draw(&frame, self.lit.texture(0))?;
        Ok(FrameStats { drawn: frame.list.drawn, culled: frame.list.culled, lights, ..resources.stats })
    }

    /// Draws a picture over the last frame, pixel for pixel. `anchor` runs from 0 at the lower left to 1 at the upper right.
    pub fn overlay(&mut self, picture: &image::RgbaImage, anchor: glam::Vec2) -> Result<()> {
        self.overlay.draw(&self.gpu, picture, anchor, self.post.target())
    }

    /// Uploads all of a scene's meshes now. Otherwise each is uploaded when it is first drawn.
    pub fn upload(&mut self, scene: &Scene) -> Result<()> {
        self.resources.begin_frame();
        scene.drawables().try_for_each(|drawable| self.resources.upload(drawable))
    }

    /// Compiles the shaders of all that the scene holds, by drawing it all once.
    pub fn warm_up(&mut self, scene: &Scene, camera: &Camera, settings: &Settings) -> Result<()> {
        let mut settings = settings.clone();
        settings.switch(Effect::Culling, false);
        self.draw(scene, camera, &settings).map(drop)
    }

    /// The last frame, in sRGB.
    pub fn picture(&self) -> Result<image::RgbImage> {
        self.output().read()
    }

    pub(crate) fn output(&self) -> &Texture {
        self.post.output()
    }
}
