//! `cityloom export`.

mod tileset;

use super::{ConfigArgument, Loader, format_of, inputs, number_within, numbers, print, progress, warn};
use crate::error::{Error, Result};
use crate::export::{
    Assembly, Detail, Extent, Layer, Materials, Options, check_obj_output, save_obj_sparing, write_compressed_glb,
    write_glb,
};
use crate::files::{Draft, Inputs, write_atomically};
use crate::geom::Bounds;
use crate::traffic::Demand;
use crate::world::World;
use std::path::{Path, PathBuf};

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
        let format = format_of(&self.output, &["glb", "obj", "json"])?;
        if format == "json" {
            return tileset::run(&self, loader);
        }
        if format == "obj" && (self.merge || self.compress) {
            return Err(Error::Request("OBJ can be neither merged nor compressed; export .glb for those".into()));
        }
        if format == "obj" && self.seconds.is_some_and(|seconds| seconds > 0.0) {
            return Err(Error::Request("OBJ cannot hold an animation; export .glb for `--seconds`".into()));
        }
        let config = loader.load(&self.source.config)?;
        let layers = self.layers();
        for (layer, name) in [(Layer::Lights, "lights"), (Layer::Navigation, "nodes for navigation")] {
            if format == "obj" && layers.contains(&layer) {
                warn(&[format!("OBJ cannot hold {name}; export .glb for those")]);
            }
        }
        let inputs = Inputs::new(|| inputs::of_config(&config));
        let check =
            |path: &Path| if format == "obj" { check_obj_output(path, &inputs) } else { inputs.protect_from(path) };
        if self.tile.is_none() {
            check(&self.output)?;
        }
        if !self.list {
            // A path that cannot be written is found before the work, not after it.
            Draft::write(&self.output, |_| Ok(()))?;
        }
        let spinner = progress::spinner("planning");
        let mut world = World::with_saved_edits(&config)?;
        drop(spinner);
        warn(&world.plan().warnings());

        let start = layers.contains(&Layer::Navigation).then(|| world.start(&config));
        let options = Options { demand: Demand::of(&config), start, ..self.options(layers, &world)? };
        let extent = Extent::of(&world, &options);
        let materials = Materials::new(&world, &options);
        let files: Vec<(PathBuf, Options)> = match self.tile {
            None => vec![(self.output.clone(), options)],
            Some(size) => {
                let count = extent.area(self.region) / (size * size);
                if count > MOST_TILES {
                    return Err(Error::Request(format!(
                        "this would make about {count:.0} tiles, and the limit is {MOST_TILES}; use a larger `--tile` or a smaller `--region`"
                    )));
                }
                let tiles = extent.tiles(size, self.region).into_iter();
                tiles
                    .map(|tile| (self.tile_name(tile.place), Options { region: Some(tile.region), ..options.clone() }))
                    .collect()
            }
        };
        if self.list {
            let regions = files.iter().filter_map(|(path, options)| Some((path, options.region?)));
            return regions.into_iter().try_for_each(|(path, Bounds { min, max })| {
                print(&format!("{},{},{},{} {}", min.x, min.y, max.x, max.y, path.display()))
            });
        }
        if files.is_empty() {
            return Err(Error::Request("the region holds nothing of the city or the terrain around it".into()));
        }
        files.iter().try_for_each(|(path, _)| check(path))?;
        files.iter().try_for_each(|(_, options)| Assembly::check_size_using(&materials, options, &extent))?;
        let bar =
            if files.len() > 1 { progress::bar("exporting", files.len()) } else { progress::spinner("exporting") };
        for (path, options) in &files {
            let assembly = Assembly::using(&materials, options, &extent);
            if assembly.parts.is_empty() && self.tile.is_none() {
                bar.suspend(|| warn(&[format!("{} is empty: the region and the layers hold nothing", path.display())]));
            }
            if format == "glb" {
                let write = if self.compress { write_compressed_glb } else { write_glb };
                write_atomically(path, |out| write(&assembly, out))
            } else {
                save_obj_sparing(&assembly, path, &inputs)
            }?;
            bar.inc(1);
        }
        Ok(())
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

    fn options(&self, layers: Vec<Layer>, world: &World) -> Result<Options> {
        let Self { region, detail, margin, merge, .. } = *self;
        let seconds = self.seconds.unwrap_or(0.0);
        let options = Options { region, detail, layers, margin, merge, seconds, ..Options::default() };
        let Some(id) = &self.building else { return Ok(options) };
        let building = if options.layers.contains(&Layer::Interiors) {
            world.city().find_interior(id)?.0
        } else {
            world.city().find_building(id)?
        };
        let plan = world.plan();
        let lot = plan.flats[plan.buildings[building].flat]
            .outline
            .bounds()
            .union(plan.buildings[building].footprint.bounds());
        Ok(Options { region: Some(lot.grown(AROUND_A_BUILDING_M)), building: Some(building), ..options })
    }

    fn tile_name(&self, [east, north]: [i32; 2]) -> PathBuf {
        let mut name = self.output.file_stem().unwrap_or_default().to_owned();
        name.push(format!("_{east}_{north}."));
        name.push(self.output.extension().unwrap_or_default());
        self.output.with_file_name(name)
    }
}

fn region(text: &str) -> std::result::Result<Bounds, String> {
    let [west, south, east, north] = numbers::<4>(text)?;
    let region = Bounds { min: (west, south).into(), max: (east, north).into() };
    let is_sound = region.size().min_element() > 0.0 && region.size().max_element() <= LARGEST_REGION_M;
    is_sound.then_some(region).ok_or("west must be less than east, and south less than north, by at most 200 km".into())
}
