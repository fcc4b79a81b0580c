//! `cityloom plan`.

use super::{ConfigArgument, Loader, format_of, inputs, planned};
use crate::error::Result;
use crate::export::{self, Coordinates, Map};
use crate::files::{Inputs, write_atomically};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Plan {
    #[command(flatten)]
    source: ConfigArgument,
    /// The file to write; its extension picks the format
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// GeoJSON in metres east and north, not longitude and latitude
    #[arg(long, alias = "meters")]
    metres: bool,
}

impl Plan {
    pub fn run(self, loader: Loader) -> Result<()> {
        let format = format_of(&self.output, &["svg", "png", "geojson", "txt"])?;
        let config = loader.load(&self.source.config)?;
        Inputs::new(|| inputs::of_config(&config)).protect_from(&self.output)?;
        let plan = planned(&config)?;
        let coordinates = if self.metres { Coordinates::Metres } else { Coordinates::LongitudeLatitude };
        write_atomically(&self.output, |out| match format {
            "svg" => export::write_svg(&Map::of_plan(&plan), out),
            "png" => export::write_map_png(&Map::of_plan(&plan), out),
            "geojson" => export::write_geojson(&plan, coordinates, out),
            _ => out.write_all(export::snapshot(&plan).as_bytes()),
        })
    }
}
