//! A city as plain meshes with PBR materials, ready for another engine. x is east, y up and z south.

mod bake;
mod buildings;
mod convert;
mod country;
mod extent;
mod interiors;
mod land;
mod lights;
mod materials;
mod smooth_land;
mod streets;

pub(super) use bake::tinted;
pub use extent::{Extent, ExtentTile};

use crate::error::{Error, Result};
use crate::geom::Bounds;
use crate::world::World;
use glam::{DQuat, DVec3};
use materials::Materials;
use serde_json::Value;
use std::sync::Arc;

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
    /// Plain shapes, named as Godot expects
    Collision,
    /// Rooms, doors and furniture, behind real windows
    Interiors,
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
}

#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Part {
    /// A district, flat or building has its id in the plan.
    pub name: String,
    /// Its properties in the plan, or null.
    pub properties: Value,
    /// Within its parent: scaled, then rotated, then moved.
    pub translation: DVec3,
    pub rotation: DQuat,
    pub scale: f64,
    pub mesh: Option<Arc<Vec<Primitive>>>,
    pub lamp: Option<Lamp>,
    pub children: Vec<Part>,
}

/// Triangles of one material, anticlockwise from outside. Each has an area.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Primitive {
    pub material: Arc<Pbr>,
    pub corners: Vec<Corner>,
    pub indices: Vec<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, bytemuck::NoUninit)]
#[repr(C)]
#[non_exhaustive]
pub struct Corner {
    pub position: [f32; 3],
    pub normal: [f32; 3],
    /// From a picture's top left.
    pub uv: [f32; 2],
    /// Linear. It multiplies the material's colour.
    pub colour: [u8; 4],
}

/// glTF's metallic-roughness material. Colours are linear.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Pbr {
    pub name: String,
    pub roughness: f32,
    pub metallic: f32,
    /// A smooth film over the rest, from 0 to 1.
    pub clear_coat: f32,
    pub emission: [f32; 3],
    /// Above 0 for what is blended, such as water.
    pub transparency: f32,
    /// Whether the albedo's alpha cuts holes.
    pub has_holes: bool,
    pub is_two_sided: bool,
    pub albedo: Option<Arc<Picture>>,
    /// Green scales the roughness, and blue the metallic.
    pub finish: Option<Arc<Picture>>,
    pub normals: Option<Arc<Picture>>,
    pub emissive: Option<Arc<Picture>>,
}

/// A file's bytes. It repeats.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Picture {
    pub bytes: Vec<u8>,
    /// `png` or `jpeg`.
    pub format: &'static str,
    /// Whether its texels show as squares from close by.
    pub is_crisp: bool,
}

/// It shines along its part's −z.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Lamp {
    pub colour: [f32; 3],
    /// Candelas, or lux if it has no range.
    pub intensity: f32,
    /// A directional light has none.
    pub range: Option<f64>,
    /// A spot light's whole cone, in degrees.
    pub angle: Option<f64>,
}

impl Part {
    /// `at` is east, north and up.
    fn new(name: impl Into<String>, at: DVec3) -> Self {
        let (translation, rotation) = (convert::y_up(at), DQuat::IDENTITY);
        Self {
            name: name.into(),
            properties: Value::Null,
            translation,
            rotation,
            scale: 1.0,
            mesh: None,
            lamp: None,
            children: Vec::new(),
        }
    }

    /// There is none of nothing.
    fn with_mesh(self, primitives: Vec<Primitive>) -> Option<Self> {
        (!primitives.is_empty()).then(|| Self { mesh: Some(primitives.into()), ..self })
    }

    fn group(name: impl Into<String>, children: Vec<Self>) -> Option<Self> {
        (!children.is_empty()).then(|| Self { children, ..Self::new(name, DVec3::ZERO) })
    }

    /// From its own space to its parent's.
    pub fn transform(&self) -> glam::DAffine3 {
        glam::DAffine3::from_scale_rotation_translation(DVec3::splat(self.scale), self.rotation, self.translation)
    }

    /// About what it takes in a file. A mesh that others have too counts for nothing.
    fn bytes(&self) -> u64 {
        let own = self.mesh.iter().filter(|mesh| Arc::strong_count(mesh) == 1).flat_map(|mesh| mesh.iter());
        let meshes: usize = own.map(|it| size_of_val(&it.corners[..]) + 2 * it.indices.len() + 550).sum();
        meshes as u64 + 170 + self.children.iter().map(Self::bytes).sum::<u64>()
    }
}

/// One assembly's work.
struct Job<'a> {
    world: &'a World,
    options: &'a Options,
    materials: Materials<'a>,
}

impl Job<'_> {
    fn wants(&self, layer: Layer) -> bool {
        self.options.layers.contains(&layer)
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
        let job = Job { world, options, materials: Materials::new(world, options) };
        let mut all = job.parts(extent, 1);
        all.extend(lights::configs_lights(&job));
        let mut take = |layer: Layer| all.extract_if(.., |part| part.0 == layer).map(|part| part.1).collect::<Vec<_>>();
        let mut parts = take(Layer::Buildings);
        for &layer in <Layer as clap::ValueEnum>::value_variants() {
            parts.extend(Part::group(format!("{layer:?}").to_lowercase(), take(layer)));
        }
        Self { parts, credit: world.plan().credit() }
    }

    /// Refuses, from a sample of its parts, an assembly that would not fit in one file.
    pub fn check_size(world: &World, options: &Options, extent: &Extent) -> Result<()> {
        const SAMPLES: usize = 100;
        const SURELY_FITS: usize = 400;
        let job = Job { world, options, materials: Materials::new(world, options) };
        if job.wants(Layer::Interiors) {
            interiors::check_size(
                &job,
                buildings::flats(&job).into_iter().filter_map(|it| world.city().building_on(it)),
            )?;
        }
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
