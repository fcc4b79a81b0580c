//! Pictures of a config's city, with no window.

use crate::config::{Config, LATEST_MOMENT_S};
use crate::effect::{Effect, Strengths};
use crate::error::Result;
use crate::files;
use crate::gpu::SHADER_LIMIT_MB;
use crate::render::{FrameStats, Gpu, Labels, PostPass, Quality, Renderer, Settings};
use crate::scene::Camera;
use crate::traffic::Demand;
use crate::world::{CarrierChoice, Reach, TrafficArea, TrafficMoment, TrafficView, World};
use glam::{DVec3, UVec2};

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

    /// Loads all that the camera can see, and draws it, with the traffic as it is at the settings' `hour` and `seconds`.
    /// Going on to a later second is quick; any other change starts the traffic again.
    pub fn shoot(&mut self, camera: &Camera) -> Result<FrameStats> {
        self.load(camera.eye, TrafficArea::around(camera.eye.truncate(), self.world.plan()), None);
        self.draw(camera)
    }

    pub(crate) fn load(&mut self, eye: DVec3, area: TrafficArea, carrier: Option<CarrierChoice>) {
        self.world.load_at(eye, self.settings.quality.into(), self.traffic_moment(area, carrier));
    }

    /// A camera's carrier needs traffic even if none of that shows.
    pub(crate) fn traffic_moment(&self, area: TrafficArea, carrier: Option<CarrierChoice>) -> TrafficMoment {
        let seconds = match self.settings.seconds {
            seconds if (0.0..=LATEST_MOMENT_S).contains(&seconds) => seconds,
            seconds if seconds.is_finite() => seconds.rem_euclid(LATEST_MOMENT_S),
            _ => 0.0,
        };
        let demand = if carrier.is_some() { Some(full_demand(&self.settings)) } else { demand_for(&self.settings) };
        TrafficMoment { demand, area, carrier, seconds }
    }

    pub(crate) fn draw(&mut self, camera: &Camera) -> Result<FrameStats> {
        self.world.show_traffic(&traffic_view(camera, &self.settings));
        self.renderer.draw(&self.world.scene, camera, &self.settings)
    }

    pub(crate) fn draw_labelled(&mut self, camera: &Camera) -> Result<Labels> {
        self.world.show_traffic(&traffic_view(camera, &self.settings));
        self.renderer.draw_labelled(&self.world.scene, camera, &self.settings)
    }
}

/// None with both effects off. With one on, all is simulated, so that hiding the other moves nothing.
pub(crate) fn demand_for(settings: &Settings) -> Option<Demand> {
    let is_on = settings.has(Effect::Traffic) || settings.has(Effect::People);
    is_on.then_some(full_demand(settings))
}

fn full_demand(settings: &Settings) -> Demand {
    let Strengths { traffic, people, .. } = settings.strengths;
    Demand { hour: settings.hour, vehicles: traffic, people }
}

/// What a frame needs of the traffic. It does not depend on `culling`, which must change no pixel.
pub(crate) fn traffic_view(camera: &Camera, settings: &Settings) -> TrafficView {
    let mut view = TrafficView::around(camera.eye, settings.quality.into());
    // A still's rays go everywhere.
    if !settings.is_still() {
        view.frustum = camera.frustum(f64::from(settings.size.x) / f64::from(settings.size.y));
    }
    view.is_mirrored = settings.has_mirror();
    (view.has_vehicles, view.has_people) = (settings.has(Effect::Traffic), settings.has(Effect::People));
    (view.shadow_length, view.is_dark) = (settings.shadow_length(), settings.is_dark());
    (view.hour, view.weather) = (settings.hour, settings.weather);
    view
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
    (settings.hour, settings.weather) = (appearance.time, appearance.weather);
    settings.strengths = appearance.strengths();
    (settings.strengths.traffic, settings.strengths.people) = (config.traffic.vehicles, config.traffic.people);
    for (i, pass) in appearance.passes.iter().enumerate() {
        let (path, field) = (config.resolve(&pass.shader), format!("appearance.passes[{i}].shader"));
        let glsl = files::read_text(&path, SHADER_LIMIT_MB).map_err(|error| config.blame(field, &error))?;
        settings.passes.push(PostPass::new(&pass.name, &path.display().to_string(), &glsl));
    }
    settings.switch_lists(&appearance.with, &appearance.without)?;
    Ok(settings)
}
