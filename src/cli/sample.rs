//! The flags of `render` that choose a data set's views.

use super::dataset::MOST_VIEWS;
use super::values::hour;
use crate::config::{Config, View};
use crate::effect::Weather;
use crate::error::{Error, Result};
use crate::noise::Seed;
use crate::photo::Photographer;
use crate::scene::Camera;
use crate::shell::RoomUse;
use crate::world::RoomChoice;

/// Sampled hours lie this far apart. Each one starts the traffic again, so views share them.
const HOUR_STEP: f64 = 0.25;

#[derive(clap::Args, Default)]
pub struct SampleFlags {
    /// The same for this many views along the sidewalks
    #[arg(long, value_name = "N", conflicts_with_all = ["view", "eye", "json"], value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_VIEWS)))]
    pub sample: Option<u32>,
    /// Samples views in rooms instead
    #[arg(long, requires = "sample")]
    indoors: bool,
    /// Samples views in this building's rooms
    #[arg(long, value_name = "ID", requires = "sample")]
    building: Option<String>,
    /// Samples views in rooms of these uses
    #[arg(
        long = "use",
        value_name = "USES",
        value_enum,
        ignore_case = true,
        value_delimiter = ',',
        requires = "sample",
        hide_possible_values = true
    )]
    uses: Vec<RoomUse>,
    /// Gives each sampled view a time of day in this span, such as 6-20, or 22-4 for the night
    #[arg(long, value_name = "FROM-TO", value_parser = span, requires = "sample", conflicts_with = "time")]
    times: Option<[f64; 2]>,
    /// Gives each sampled view one of these weathers; one that is named twice comes twice as often
    #[arg(
        long,
        value_enum,
        ignore_case = true,
        value_delimiter = ',',
        requires = "sample",
        conflicts_with = "weather"
    )]
    weathers: Vec<Weather>,
}

impl SampleFlags {
    pub fn are_indoors(&self) -> bool {
        self.indoors || self.building.is_some() || !self.uses.is_empty()
    }

    pub fn views(&self, count: usize, photographer: &mut Photographer, config: &Config, fov: f64) -> Result<Vec<View>> {
        let Photographer { world, settings, .. } = photographer;
        let cameras = if self.are_indoors() {
            let building = self.building.as_deref().map(|id| world.city().find_interior(id)).transpose()?;
            let choice = RoomChoice { building: building.map(|found| found.0), uses: self.uses.clone() };
            world.indoor_views(
                &choice,
                count,
                config.seed,
                fov,
                f64::from(settings.size.x) / f64::from(settings.size.y),
            )
        } else {
            world.sidewalk_views(count, config.seed)
        };
        if cameras.is_empty() {
            let place = self.building.clone().unwrap_or_else(|| config.name().to_string());
            return Err(Error::Request(format!("{place} has no {} to sample; list views with --views", self.sought())));
        }
        let seed = Seed(config.seed).named("sample");
        let view = |(number, it): (u64, &Camera)| View {
            eye: it.eye.into(),
            look: (it.eye + it.forward).into(),
            time: self.times.map(|span| hour_within(span, seed.named("time").numbered(number))),
            weather: self.weather(seed.named("weather").numbered(number)),
            ..View::default()
        };
        Ok((0..).zip(&cameras).map(view).collect())
    }

    fn weather(&self, seed: Seed) -> Option<Weather> {
        if self.weathers.is_empty() { None } else { Some(seed.pick(&self.weathers)) }
    }

    fn sought(&self) -> String {
        match self.uses.as_slice() {
            _ if !self.are_indoors() => "sidewalks".into(),
            [] => "rooms".into(),
            uses => uses.iter().map(|it| it.name()).collect::<Vec<_>>().join(" or "),
        }
    }
}

/// A span that ends before it starts runs through midnight.
fn hour_within([from, to]: [f64; 2], seed: Seed) -> f64 {
    let length = if to < from { to + 24.0 - from } else { to - from };
    let steps = (length / HOUR_STEP).floor() + 1.0;
    (from + HOUR_STEP * (seed.unit() * steps).floor()).rem_euclid(24.0)
}

fn span(text: &str) -> std::result::Result<[f64; 2], String> {
    let (from, to) = text.split_once(['-', ',']).ok_or("expected two hours, such as 6-20 or 6:30-20")?;
    Ok([hour(from)?, hour(to)?])
}
