//! A city as plain meshes with PBR materials, ready for another engine. x is east, y up and z south.

mod bake;
mod buildings;
mod collision;
mod convert;
mod country;
mod extent;
mod interiors;
mod land;
mod letters;
mod lights;
mod materials;
mod merge;
mod navigation;
mod parts;
mod polygons;
mod smooth_land;
mod streets;
mod traffic;

pub(super) use bake::{encode, from_srgb, srgb, tinted};
pub(super) use convert::z_up;
pub use extent::{Extent, ExtentTile};
pub(crate) use materials::Materials;
pub(super) use parts::limits_of;
pub use parts::{Corner, Instance, Lamp, NO_FEATURE, Part, Pbr, Picture, Primitive};
pub(crate) use traffic::{Animated, Channel};

use crate::error::{Error, Result};
use crate::geom::Bounds;
use crate::traffic::Demand;
use crate::world::{Walker, World};
use serde_json::Value;

/// glTF stores a file's length in 32 bits.
pub(crate) const LARGEST_FILE: u64 = u32::MAX as u64;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Detail {
    /// Walls, roofs, ground and trees, on voxels of 4 m
    Low,
    /// Also doors, trim, paint and furniture
    Medium,
    /// Also balconies, piers and the smallest trim, on voxels of 1 m
    High,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Layer {
    Buildings,
    /// With sidewalks, paint, yards and fences
    Roads,
    /// With quays and retaining walls
    Bridges,
    /// Lamps, signals, trees, benches and cars
    Furniture,
    Water,
    Terrain,
    /// Lamps, signals and the config's lights
    Lights,
    /// Plain shapes for all that stops a walker, named as Godot expects
    Collision,
    /// Rooms, doors and furniture, behind real windows
    Interiors,
    /// Empty nodes for lanes, walkways, doors and spawn points
    Navigation,
    /// Vehicles and people
    Traffic,
}

/// What to put in an [`Assembly`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// East and north. Ground is cut at its edges. A building or a lamp is in it if its middle is.
    pub region: Option<Bounds>,
    pub detail: Detail,
    pub layers: Vec<Layer>,
    /// How far the terrain reaches beyond the city, in metres.
    pub margin: f64,
    /// The index of the only building to export. The other layers still cover the region.
    pub building: Option<usize>,
    /// Joins meshes by place and material, and makes instances of those that many parts share.
    pub merge: bool,
    /// How busy the traffic is.
    pub demand: Demand,
    /// For how long the traffic moves in a glTF file. Its parts stand where they are at second 0.
    pub seconds: f64,
    /// The player's spawn point, such as [`World::start`] gives.
    pub start: Option<Walker>,
}

impl Default for Options {
    fn default() -> Self {
        use Layer::*;
        Self {
            region: None,
            detail: Detail::Medium,
            layers: vec![Buildings, Roads, Bridges, Furniture, Water, Terrain],
            margin: 120.0,
            building: None,
            merge: false,
            demand: Demand::usual(12.0),
            seconds: 0.0,
            start: None,
        }
    }
}

/// A tree of named parts. Those that look alike share one mesh, and meshes share materials.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Assembly {
    pub parts: Vec<Part>,
    /// OpenStreetMap's, if the city is from a map.
    pub credit: Option<&'static str>,
    /// The `id` and properties of each building, if they are merged.
    pub features: Vec<Value>,
    pub(crate) has_interiors: bool,
}

/// One assembly's work.
struct Job<'a> {
    world: &'a World,
    options: &'a Options,
    materials: &'a Materials<'a>,
}

impl Job<'_> {
    fn wants(&self, layer: Layer) -> bool {
        self.options.layers.contains(&layer)
    }

    fn wants_any(&self, layers: &[Layer]) -> bool {
        layers.iter().any(|&layer| self.wants(layer))
    }

    fn owns(&self, point: crate::geom::Point) -> bool {
        self.options.region.is_none_or(|region| region.owns(point))
    }

    /// Each part comes with its layer. Only every `stride`-th building, cell and tile is built.
    fn parts(&self, extent: &Extent, stride: usize) -> Vec<(Layer, Part)> {
        let within = extent.within(self.options.region);
        let mut parts = buildings::districts(self, stride);
        parts.extend(streets::cells(self, &within.cells, stride));
        parts.extend(country::squares(self, &within.land, stride));
        parts.extend(collision::parts(self, &within, stride));
        parts.extend(land::tiles(self, &within.land, stride));
        parts
    }
}

impl Assembly {
    /// Builds the meshes, on every core. Block edits that the world has been given are in them.
    pub fn new(world: &World, options: &Options) -> Self {
        Self::within(world, options, &Extent::of(world, options))
    }

    /// The same, with an extent that has been worked out already.
    pub fn within(world: &World, options: &Options, extent: &Extent) -> Self {
        Self::using(&Materials::new(world, options), options, extent)
    }

    pub(crate) fn of(parts: Vec<Part>, credit: Option<&'static str>) -> Self {
        Self { parts, credit, features: Vec::new(), has_interiors: false }
    }

    /// With materials that other assemblies share, so that each is baked once.
    pub(crate) fn using(materials: &Materials, options: &Options, extent: &Extent) -> Self {
        let assembly = Self::unmerged(materials, options, extent);
        if options.merge { assembly.merged(merge::PLACE_M) } else { assembly }
    }

    pub(crate) fn unmerged(materials: &Materials, options: &Options, extent: &Extent) -> Self {
        let job = Job { world: materials.world, options, materials };
        let mut all = job.parts(extent, 1);
        all.extend(lights::configs_lights(&job));
        all.extend(navigation::parts(&job, extent));
        all.extend(traffic::parts(&job, extent));
        let mut take = |layer: Layer| all.extract_if(.., |part| part.0 == layer).map(|part| part.1).collect::<Vec<_>>();
        let mut parts = take(Layer::Buildings);
        for &layer in <Layer as clap::ValueEnum>::value_variants() {
            parts.extend(Part::group(format!("{layer:?}").to_lowercase(), take(layer)));
        }
        Self { has_interiors: job.wants(Layer::Interiors), ..Self::of(parts, job.world.plan().credit()) }
    }

    /// Refuses, from a sample of its parts, an assembly that would not fit in one file.
    pub fn check_size(world: &World, options: &Options, extent: &Extent) -> Result<()> {
        Self::check_size_using(&Materials::new(world, options), options, extent)
    }

    pub(crate) fn check_size_using(materials: &Materials, options: &Options, extent: &Extent) -> Result<()> {
        const SAMPLES: usize = 100;
        const SURELY_FITS: usize = 400;
        let job = Job { world: materials.world, options, materials };
        if job.wants(Layer::Interiors) {
            interiors::check_size(
                &job,
                buildings::flats(&job).into_iter().filter_map(|it| job.world.city().building_on(it)),
            )?;
        }
        traffic::check_size(&job, extent)?;
        let within = extent.within(options.region);
        if within.cells.len() + within.land.len() < SURELY_FITS {
            return Ok(());
        }
        let stride = (within.cells.len().max(within.land.len()) / SAMPLES) | 1;
        let mut parts = job.parts(extent, stride);
        // The terrain's collider shares its mesh, which would make both count for nothing.
        parts.retain(|(layer, part)| {
            !(*layer == Layer::Collision && part.name.starts_with("terrain-") && job.wants(Layer::Terrain))
        });
        let bytes = parts.iter().map(|(_, part)| part.bytes()).sum::<u64>() * stride as u64;
        if bytes <= LARGEST_FILE {
            return Ok(());
        }
        Err(Error::Request(format!(
            "this export would take about {:.1} GiB, and one file can hold 4 GiB; split it with `--tile 1000`, or use `--region` or a lower `--detail`",
            bytes as f64 / f64::from(1 << 30)
        )))
    }

    /// Calls `visit` with each part and its transform to the world, parents first.
    pub fn visit<'a>(&'a self, mut visit: impl FnMut(&'a Part, glam::DAffine3)) {
        let mut waiting: Vec<_> = self.parts.iter().rev().map(|part| (part, part.transform())).collect();
        while let Some((part, to_world)) = waiting.pop() {
            visit(part, to_world);
            waiting.extend(part.children.iter().rev().map(|child| (child, to_world * child.transform())));
        }
    }
}
