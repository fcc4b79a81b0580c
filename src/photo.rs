//! Pictures of a config's city, with no window.

use crate::config::Config;
use crate::error::Result;
use crate::files;
use crate::gpu::SHADER_LIMIT_MB;
use crate::render::{FrameStats, Gpu, PostPass, Quality, Renderer, Settings};
use crate::scene::Camera;
use crate::world::{Reach, World};
use glam::UVec2;

/// A world, and all that it takes to draw it.
///
/// ```
/// use cityloom::render::Quality;
/// use cityloom::{Config, Photographer};
///
/// let config = Config::load("classic")?;
/// let mut photographer = Photographer::new(&config, (320, 180).into(), Quality::Low)?;
/// let camera = photographer.world.start(&config).camera();
/// photographer.shoot(&camera)?;
/// assert_eq!(photographer.renderer.picture()?.width(), 320);
/// # Ok::<(), cityloom::Error>(())
/// ```
#[non_exhaustive]
pub struct Photographer {
    pub world: World,
    pub settings: Settings,
    pub renderer: Renderer,
}

impl Photographer {
    /// Plans the city, and opens a headless OpenGL context.
    pub fn new(config: &Config, size: UVec2, quality: Quality) -> Result<Self> {
        let settings = settings_for(config, size, quality)?;
        Ok(Self { world: World::new(config)?, settings, renderer: Renderer::new(&Gpu::headless()?)? })
    }

    /// Loads all that the camera can see, and draws it.
    pub fn shoot(&mut self, camera: &Camera) -> Result<FrameStats> {
        self.world.load(camera.eye, self.settings.quality.into());
        self.renderer.draw(&self.world.scene, camera, &self.settings)
    }
}

/// How much of the world a quality loads.
impl From<Quality> for Reach {
    fn from(quality: Quality) -> Self {
        Self { view_distance: quality.view_distance(), detail_distance: quality.detail_distance() }
    }
}

/// The quality's effects, changed as the config's `appearance` says.
pub(crate) fn settings_for(config: &Config, size: UVec2, quality: Quality) -> Result<Settings> {
    let (appearance, mut settings) = (&config.appearance, Settings::new(size, quality));
    (settings.hour, settings.strengths) = (appearance.time, appearance.strengths());
    for (i, pass) in appearance.passes.iter().enumerate() {
        let (path, field) = (config.resolve(&pass.shader), format!("appearance.passes[{i}].shader"));
        let glsl = files::read_text(&path, SHADER_LIMIT_MB).map_err(|error| config.blame(field, &error))?;
        settings.passes.push(PostPass::new(&pass.name, &path.display().to_string(), &glsl));
    }
    settings.switch_lists(&appearance.with, &appearance.without)?;
    Ok(settings)
}
