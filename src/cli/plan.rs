//! `cityloom plan`.

use super::{ConfigArgument, Loader, format_of, inputs, planned, progress};
use crate::construction::FloorPlans;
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
    /// Adds the rooms, doorways and flights of stairs of every generated building to GeoJSON
    #[arg(long)]
    rooms: bool,
    /// Only this building and its rooms; as .svg or .png, a drawing of its floors
    #[arg(long, value_name = "ID", conflicts_with_all = ["lanes", "walkways"])]
    building: Option<String>,
}

impl Plan {
    pub fn run(self, loader: Loader) -> Result<()> {
        let format = format_of(&self.output, &["svg", "png", "geojson", "txt", "xodr"])?;
        self.check_flags(format)?;
        let config = loader.load(&self.source.config)?;
        Inputs::new(|| inputs::of_config(&config)).protect_from(&self.output)?;
        let plan = planned(&config)?;
        if let Some(id) = &self.building {
            return self.write_building(&FloorPlans::new(plan), id, format);
        }
        let asked = [(self.lanes, RoadLayer::Lanes), (self.walkways, RoadLayer::Walkways)];
        let layers: Vec<RoadLayer> = asked.into_iter().filter(|it| it.0).map(|it| it.1).collect();
        if self.rooms {
            let (plans, _spinner) = (FloorPlans::new(plan), progress::spinner("planning rooms"));
            return write_atomically(&self.output, |out| {
                export::write_geojson_with_rooms(&plans, &layers, self.coordinates(), out)
            });
        }
        let roads = Roads::new(plan);
        let plan = roads.plan();
        write_atomically(&self.output, |out| match format {
            "svg" => export::write_svg(&Map::of_plan(plan, Letters::Any), out),
            "png" => export::write_map_png(&Map::of_plan(plan, Letters::BuiltIn), out),
            "geojson" => export::write_geojson_with(&roads, &layers, self.coordinates(), out),
            "xodr" => export::write_opendrive(&roads, out),
            _ => out.write_all(export::snapshot(plan).as_bytes()),
        })
    }

    fn check_flags(&self, format: &str) -> Result<()> {
        let name = self.output.display();
        let fault = if format == "geojson" {
            return Ok(());
        } else if self.lanes || self.walkways {
            format!("--lanes and --walkways are for a .geojson file, and {name} is none")
        } else if self.building.is_some() && !matches!(format, "svg" | "png") {
            format!("--building is for a .geojson, .svg or .png file, and {name} is none")
        } else if self.rooms && self.building.is_none() {
            format!("--rooms is for a .geojson file, and {name} is none; --building ID draws one building's floors")
        } else {
            return Ok(());
        };
        Err(Error::Usage(fault))
    }

    fn coordinates(&self) -> Coordinates {
        if self.metres { Coordinates::Metres } else { Coordinates::LongitudeLatitude }
    }

    fn write_building(&self, plans: &FloorPlans, id: &str, format: &str) -> Result<()> {
        let (building, interior) = plans.city.find_interior(id)?;
        let sheet = || Map::of_floors(&plans.city.roads, building, &interior);
        write_atomically(&self.output, |out| match format {
            "geojson" => {
                export::write_building_geojson(&plans.city.roads, building, &interior, self.coordinates(), out)
            }
            "svg" => export::write_svg(&sheet(), out),
            _ => export::write_map_png(&sheet(), out),
        })
    }
}
