//! The flags of `render` that choose a data set's views.

use crate::config::{Config, Shot};
use crate::error::{Error, Result};
use crate::photo::Photographer;
use crate::scene::Camera;
use crate::shell::RoomUse;
use crate::world::RoomChoice;

#[derive(clap::Args, Default)]
pub struct SampleFlags {
    /// The same for this many views along the sidewalks
    #[arg(long, value_name = "N", conflicts_with_all = ["view", "eye", "json"], value_parser = clap::value_parser!(u32).range(1..=100_000))]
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
}

impl SampleFlags {
    pub fn are_indoors(&self) -> bool {
        self.indoors || self.building.is_some() || !self.uses.is_empty()
    }

    pub fn shots(&self, count: usize, photographer: &mut Photographer, config: &Config, fov: f64) -> Result<Vec<Shot>> {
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
        let shot = |it: &Camera| Shot {
            eye: it.eye.into(),
            look: (it.eye + it.forward).into(),
            fov: None,
            roll: None,
            time: None,
            seconds: None,
            name: None,
            weather: None,
        };
        Ok(cameras.iter().map(shot).collect())
    }

    fn sought(&self) -> String {
        match self.uses.as_slice() {
            _ if !self.are_indoors() => "sidewalks".into(),
            [] => "rooms".into(),
            uses => uses.iter().map(|it| it.name()).collect::<Vec<_>>().join(" or "),
        }
    }
}
