//! `cityloom export`.

mod meshes;
mod tileset;

use super::{ConfigArgument, Loader, format_of, number_within, numbers, progress, warn};
use crate::config::Config;
use crate::error::{Error, Result};
use crate::export::{Detail, Extent, Layer, Options};
use crate::geom::Bounds;
use crate::traffic::Demand;
use crate::world::World;
use std::path::PathBuf;

const LARGEST_REGION_M: f64 = 200_000.0;
const LONGEST_ANIMATION_S: f64 = 3600.0;
const AROUND_A_BUILDING_M: f64 = 10.0;
/// The largest city, in the smallest tiles, has 400,000.
const MOST_TILES: f64 = 1e6;

#[derive(clap::Args)]
pub struct Export {
    #[command(flatten)]
    source: ConfigArgument,
    /// The .glb or .obj file to write, or DIR/tileset.json for 3D Tiles
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Only this part, in metres west, south, east and north
    #[arg(long, value_name = "W,S,E,N", value_parser = region)]
    region: Option<Bounds>,
    /// Only this building, by default with its interior; other layers reach 10 m beyond its flat
    #[arg(long, value_name = "ID", conflicts_with_all = ["region", "tile"])]
    building: Option<String>,
    /// Writes a grid of files this wide, named FILE_EAST_NORTH
    #[arg(long, value_name = "METRES", value_parser = |text: &str| number_within(text, 32.0, 200_000.0))]
    tile: Option<f64>,
    /// Writes nothing, and prints each tile's region and file
    #[arg(long, requires = "tile")]
    list: bool,
    #[arg(long, value_enum, ignore_case = true, default_value = "medium")]
    detail: Detail,
    /// What to export [default: buildings, roads, bridges, furniture, water and terrain]
    #[arg(long, value_enum, ignore_case = true, value_delimiter = ',')]
    layers: Vec<Layer>,
    /// Adds the lights layer
    #[arg(long)]
    lights: bool,
    /// Adds the interiors layer
    #[arg(long)]
    interiors: bool,
    /// Adds the collision layer
    #[arg(long)]
    collision: bool,
    /// Adds the navigation layer
    #[arg(long)]
    navigation: bool,
    /// Adds the traffic layer, with an animation this long
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = |text: &str| number_within(text, 0.0, LONGEST_ANIMATION_S))]
    seconds: Option<f64>,
    /// Joins meshes by place and material, and instances what repeats, for few draws
    #[arg(long)]
    merge: bool,
    /// Quantises and compresses the meshes
    #[arg(long)]
    compress: bool,
    /// How far the terrain reaches beyond the city
    #[arg(long, value_name = "METRES", default_value_t = Options::default().margin, value_parser = |text: &str| number_within(text, 0.0, 5000.0))]
    margin: f64,
}

impl Export {
    pub fn run(self, loader: Loader) -> Result<()> {
        match format_of(&self.output, &["glb", "obj", "json"])? {
            "json" => tileset::run(&self, loader),
            format => meshes::run(&self, loader, format == "obj"),
        }
    }

    fn layers(&self) -> Vec<Layer> {
        let mut layers = match self.layers.as_slice() {
            [] if self.building.is_some() => vec![Layer::Buildings, Layer::Interiors],
            [] => Options::default().layers,
            listed => listed.to_vec(),
        };
        layers.extend(self.lights.then_some(Layer::Lights));
        layers.extend(self.interiors.then_some(Layer::Interiors));
        layers.extend(self.collision.then_some(Layer::Collision));
        layers.extend(self.navigation.then_some(Layer::Navigation));
        layers.extend(self.seconds.map(|_| Layer::Traffic));
        layers
    }

    /// The world, and what to take of it.
    fn plan(&self, config: &Config) -> Result<(World, Options)> {
        let spinner = progress::spinner("planning");
        let mut world = World::with_saved_edits(config)?;
        drop(spinner);
        warn(&world.plan().warnings());

        let layers = self.layers();
        let mut options = Options {
            region: self.region,
            detail: self.detail,
            margin: self.margin,
            merge: self.merge,
            demand: Demand::of(config),
            seconds: self.seconds.unwrap_or(0.0),
            start: if layers.contains(&Layer::Navigation) { Some(world.start(config)) } else { None },
            building: None,
            layers,
        };
        if let Some(id) = &self.building {
            narrow_to_building(&mut options, id, &world)?;
        }
        Ok((world, options))
    }
}

fn narrow_to_building(options: &mut Options, id: &str, world: &World) -> Result<()> {
    let building = if options.layers.contains(&Layer::Interiors) {
        world.city().find_interior(id)?.0
    } else {
        world.city().find_building(id)?
    };
    let plan = world.plan();
    let lot =
        plan.flats[plan.buildings[building].flat].outline.bounds().union(plan.buildings[building].footprint.bounds());
    (options.region, options.building) = (Some(lot.grown(AROUND_A_BUILDING_M)), Some(building));
    Ok(())
}

/// `remedy` says what to do about too many.
fn check_tile_count(extent: &Extent, options: &Options, width_m: f64, remedy: &str) -> Result<()> {
    let count = extent.area(options.region) / (width_m * width_m);
    if count <= MOST_TILES {
        return Ok(());
    }
    Err(Error::Request(format!("this would make about {count:.0} tiles, and the limit is {MOST_TILES}; use {remedy}")))
}

fn region(text: &str) -> std::result::Result<Bounds, String> {
    let [west, south, east, north] = numbers::<4>(text)?;
    let region = Bounds { min: (west, south).into(), max: (east, north).into() };
    let is_sound = region.size().min_element() > 0.0 && region.size().max_element() <= LARGEST_REGION_M;
    if is_sound {
        Ok(region)
    } else {
        Err("west must be less than east, and south less than north, by at most 200 km".into())
    }
}
