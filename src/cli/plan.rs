//! `cityloom plan`.

use super::{ConfigArgument, Loader, format_of, inputs, planned};
use crate::error::{Error, Result};
use crate::export::{self, Coordinates, Letters, Map, RoadLayer};
use crate::files::{Inputs, write_atomically};
use crate::roads::Roads;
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
    /// Adds lanes, crossings and signals to GeoJSON
    #[arg(long)]
    lanes: bool,
    /// Adds the graph of sidewalks, crossings, steps, park paths and doors to GeoJSON
    #[arg(long)]
    walkways: bool,
}

impl Plan {
    pub fn run(self, loader: Loader) -> Result<()> {
        let format = format_of(&self.output, &["svg", "png", "geojson", "txt", "xodr"])?;
        let asked = [(self.lanes, RoadLayer::Lanes), (self.walkways, RoadLayer::Walkways)];
        let layers: Vec<RoadLayer> = asked.into_iter().filter(|it| it.0).map(|it| it.1).collect();
        if format != "geojson" && !layers.is_empty() {
            let name = self.output.display();
            return Err(Error::Usage(format!("--lanes and --walkways are for a .geojson file, and {name} is none")));
        }
        let config = loader.load(&self.source.config)?;
        Inputs::new(|| inputs::of_config(&config)).protect_from(&self.output)?;
        let roads = Roads::new(planned(&config)?);
        let plan = roads.plan();
        let coordinates = if self.metres { Coordinates::Metres } else { Coordinates::LongitudeLatitude };
        write_atomically(&self.output, |out| match format {
            "svg" => export::write_svg(&Map::of_plan(plan, Letters::Any), out),
            "png" => export::write_map_png(&Map::of_plan(plan, Letters::BuiltIn), out),
            "geojson" => export::write_geojson_with(&roads, &layers, coordinates, out),
            "xodr" => export::write_opendrive(&roads, out),
            _ => out.write_all(export::snapshot(plan).as_bytes()),
        })
    }
}
