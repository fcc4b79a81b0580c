//! The flags that `walk`, `render` and `bench` share.

use super::values::hour;
use super::{number_within, numbers};
use crate::config::{Config, View};
use crate::effect::{Effect, Weather};
use crate::error::{Error, Result, suggestion};
use crate::photo::{Photographer, settings_for};
use crate::render::{Gpu, Quality, Renderer, Settings};
use crate::scene::Camera;
use crate::viewer::USUAL_SIZE;
use crate::world::World;
use glam::UVec2;
use std::path::PathBuf;

const LARGEST_SIDE: u32 = 16_384;

#[derive(clap::Args, Clone)]
pub struct PictureFlags {
    /// Width and height in pixels [default: 1280x720, and for a window that times the screen's scale]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<UVec2>,
    /// The time of day in hours, such as 21.5 or 21:30 [default: the view's, or else the config's]
    #[arg(long, value_name = "HOURS", value_parser = hour, allow_negative_numbers = true)]
    time: Option<f64>,
    /// [default: the view's, or else the config's]
    #[arg(long, value_enum, ignore_case = true)]
    weather: Option<Weather>,
    /// [default: high, but low for `walk` and `bench` on a software rasteriser]
    #[arg(long, value_enum, ignore_case = true)]
    pub quality: Option<Quality>,
    #[arg(long, value_name = "EFFECTS", value_delimiter = ',', help = effects_help())]
    with: Vec<String>,
    /// Effects to switch off
    #[arg(long, value_name = "EFFECTS", value_delimiter = ',')]
    without: Vec<String>,
    /// A folder whose GLSL files take the place of the built-in ones; the window reloads them
    #[arg(long, value_name = "DIR", value_parser = folder)]
    pub shaders: Option<PathBuf>,
}

impl PictureFlags {
    /// The quality's effects, then the config's, then the flags'.
    pub fn settings(&self, config: &Config, usual_quality: Quality) -> Result<Settings> {
        let mut settings =
            settings_for(config, self.size.unwrap_or(USUAL_SIZE), self.quality.unwrap_or(usual_quality))?;
        settings.hour = self.time.unwrap_or(settings.hour);
        settings.weather = self.weather.unwrap_or(settings.weather);
        settings.switch_lists(&self.with, &self.without)?;
        Ok(settings)
    }

    /// Takes the hour and the weather of the view that was asked for, where no flag gives them.
    pub fn follow_view(&self, view: &ViewFlags, config: &Config, settings: &mut Settings) {
        let Some(view) = view.named(config) else { return };
        settings.hour = self.time.or(view.time).unwrap_or(settings.hour);
        settings.weather = self.weather.or(view.weather).unwrap_or(settings.weather);
    }

    /// For a command that draws frame after frame.
    pub fn refuse_photo(&self, command: &str) -> Result<()> {
        if self.quality == Some(Quality::Photo) {
            let advice = "use `cityloom render`, or Shift+F2 in the window";
            return Err(Error::Usage(format!("--quality photo is too slow for `{command}`; {advice}")));
        }
        Ok(())
    }

    /// With the user's saved edits. The context opens while the city is being planned.
    pub fn photographer(&self, config: &Config, usual_quality: fn(&Gpu) -> Quality) -> Result<Photographer> {
        self.settings(config, Quality::Low)?;
        let spinner = super::progress::spinner("planning");
        let mut world = None;
        let gpu = rayon::in_place_scope(|scope| {
            scope.spawn(|_| world = Some(World::with_saved_edits(config)));
            Gpu::headless()
        });
        drop(spinner);
        let world = world.unwrap_or_else(|| World::with_saved_edits(config))?;
        super::warn(&world.plan().warnings());
        let gpu = self.shaders.iter().try_fold(gpu?, |gpu, folder| gpu.with_shaders_from(folder))?;
        Ok(Photographer {
            world,
            settings: self.settings(config, usual_quality(&gpu))?,
            renderer: Renderer::new(&gpu)?,
        })
    }
}

#[derive(clap::Args)]
pub struct ViewFlags {
    /// One of the config's `views`
    #[arg(long, value_name = "NAME", conflicts_with_all = ["eye", "look"])]
    view: Option<String>,
    /// Where the camera is
    #[arg(long, value_name = "E,N,H", value_parser = numbers::<3>, requires = "look")]
    eye: Option<[f64; 3]>,
    /// What the camera looks at
    #[arg(long, value_name = "E,N,H", value_parser = numbers::<3>, requires = "eye")]
    look: Option<[f64; 3]>,
    /// The vertical field of view in degrees [default: 60]
    #[arg(long, value_name = "DEGREES", value_parser = |text: &str| number_within(text, 1.0, 170.0), allow_negative_numbers = true)]
    fov: Option<f64>,
}

impl ViewFlags {
    pub fn named<'a>(&self, config: &'a Config) -> Option<&'a View> {
        config.views.get(self.view.as_ref()?)
    }

    /// The camera that was asked for, if any was, and the field of view.
    pub fn camera(&self, config: &Config) -> Result<(Option<Camera>, f64)> {
        let view = self
            .view
            .as_ref()
            .map(|name| config.views.get(name).ok_or_else(|| unknown_view(name, config)))
            .transpose()?;
        if self.eye.is_some() && self.eye == self.look {
            return Err(Error::Request("--look must differ from --eye".into()));
        }
        let ends = view.map(|view| (view.eye.into(), view.look.into())).or(self.eye.zip(self.look));
        let fov = self.fov.or(view.and_then(|view| view.fov)).unwrap_or(Camera::DEFAULT_FOV);
        let roll = view.and_then(|view| view.roll).unwrap_or(0.0);
        Ok((ends.map(|(eye, look)| Camera { roll, ..Camera::looking_at(eye.into(), look.into()) }), fov))
    }
}

fn unknown_view(name: &str, config: &Config) -> Error {
    let names: Vec<&str> = config.views.keys().map(String::as_str).collect();
    if names.is_empty() {
        return Error::Request(format!("{} has no view {name:?}; it has no `views` at all", config.name()));
    }
    let hint = suggestion(name, names.iter().copied(), '"');
    Error::Request(format!("{} has no view {name:?}{hint} Its views are {}", config.name(), names.join(", ")))
}

fn effects_help() -> String {
    format!("Effects to switch on: {}", Effect::ALL.iter().map(|effect| effect.name()).collect::<Vec<_>>().join(", "))
}

fn folder(text: &str) -> std::result::Result<PathBuf, &'static str> {
    Some(PathBuf::from(text)).filter(|path| path.is_dir()).ok_or("there is no such folder")
}

fn size(text: &str) -> std::result::Result<UVec2, String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=LARGEST_SIDE).contains(side));
    let parsed =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    parsed.ok_or(format!("expected a size such as 1280x720, with each side from 1 to {LARGEST_SIDE}"))
}
