//! The land: its heights, biomes, waters, caves and voxels. It knows nothing of the city.

mod atlas;
mod block;
mod cave;
mod chunk;
mod climate;
mod column;
mod height_file;
mod heightmap;
mod heights;
mod mesher;
mod placement;
pub(crate) mod region;
mod smooth;
mod tree;
mod water;

pub(crate) use atlas::Atlas;
pub use block::Block;
pub(crate) use cave::{Hollow, daylight_at_depth};
pub(crate) use chunk::{CHUNK, Chunk, PADDED};
pub(crate) use column::Column;
pub use heightmap::Heightmap;
pub(crate) use mesher::mesh_chunk;
pub(crate) use smooth::{CORNERS, CornerSet, Palette, SmoothMesher, Volume, columns_around};
pub(crate) use tree::{THICKET_WIDTHS, Tree, TreeKind};
pub(crate) use water::{WaterKind, pier_outline};

use crate::config::{Biome, Biomes, Config, Pair, Problem, TerrainSurface};
use crate::error::Result;
use crate::geom::{Bounds, Point, Polygon};
use crate::noise::Seed;
use climate::Locale;
use heights::{FieldBuilder, HeightField};
use water::{MappedWaters, Waters};

const HIGHEST_M: f64 = 20_000.0;
/// What stands for the depth of inland water, for each metre from its shore.
const DEPTH_PER_METRE: f64 = 0.4;

/// The natural ground that a config describes.
#[derive(Debug)]
pub struct Terrain {
    heights: HeightField,
    range: Pair,
    sea_level: Option<f64>,
    waters: Option<Waters>,
    mapped: Option<MappedWaters>,
    biomes: Biomes,
    locale: Option<Locale>,
    surface: TerrainSurface,
    cave_density: f64,
    seed: Seed,
    warnings: Vec<String>,
}

/// The ground at one point, once lakes and rivers have shaped it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Ground {
    pub height: f64,
    /// The distance to the nearest lake or river, negative in it. Infinite if none is near.
    pub shore: f64,
    /// The level of the nearest water, the sea included.
    pub level: f64,
    pub is_under_sea: bool,
    /// Near a map's water: 0 where a town meets it with a quay, and 1 where its ground slopes into it.
    pub softness: f64,
}

impl Ground {
    /// The level of the water here, if it is wet.
    pub fn water(&self) -> Option<f64> {
        (self.is_under_sea || self.shore < 0.0).then_some(self.level)
    }
}

impl Terrain {
    /// Reads the heightmap files that the config names.
    pub fn new(config: &Config) -> Result<Self> {
        let spec = &config.terrain;
        let seed = spec.seed.map_or(Seed(config.seed).named("terrain"), Seed);
        let mut builder = FieldBuilder { config, warnings: Vec::new() };
        let heights = builder.build(&spec.heights, seed.named("heights"), "terrain.heights")?;
        let range @ Pair(low, high) = heights.range();
        if !(low >= -HIGHEST_M && high <= HIGHEST_M) {
            let message = format!("`terrain.heights` spans {low} to {high} m, but must stay within 20 km of 0");
            return Err(config.reject(&[Problem { path: "terrain.heights".into(), message }]));
        }
        let usual_surface = if config.extract().is_some() { TerrainSurface::Smooth } else { TerrainSurface::Blocks };
        Ok(Self {
            mapped: config
                .extract()
                .and_then(|map| MappedWaters::new(map, &heights, spec.sea_level, &mut builder.warnings)),
            waters: Waters::new(spec, &heights, seed.named("waters")),
            heights,
            range,
            sea_level: spec.sea_level.filter(|&level| low < level),
            biomes: spec.biomes,
            locale: config.extract().map(|map| Locale::at(map.origin)),
            surface: spec.surface.unwrap_or(usual_surface),
            cave_density: spec.caves.map_or(0.0, |caves| caves.density),
            seed,
            warnings: builder.warnings,
        })
    }

    /// What looked wrong in the heightmap files.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The value of the config's `heights`, before voxels, water and streets shape it.
    pub fn elevation(&self, point: Point) -> f64 {
        self.heights.at(point)
    }

    /// The same for every pair of an east and a north, row by row. It gives the same numbers many times faster.
    pub fn elevations(&self, easts: &[f64], norths: &[f64]) -> Vec<f64> {
        self.heights.fill(easts, norths)
    }

    /// The height of the sea, where the config has one and some ground lies below it.
    pub fn sea_level(&self) -> Option<f64> {
        self.sea_level
    }

    /// The level of the sea, lake or river at a point.
    pub fn water_level(&self, point: Point) -> Option<f64> {
        self.ground(point, 1.0).water()
    }

    pub fn biome(&self, point: Point) -> Biome {
        let ground = self.ground(point, 1.0);
        self.column(point, &ground, ground.height.round() as i32, 0.0).biome
    }

    /// For a column of voxels this wide.
    pub(crate) fn ground(&self, point: Point, width: f64) -> Ground {
        self.ground_over(point, self.elevation(point), width)
    }

    /// The same, where the elevation is known.
    pub(crate) fn ground_over(&self, point: Point, natural: f64, width: f64) -> Ground {
        let ground = self.unmapped_ground(point, natural, width);
        let carved = self.mapped.as_ref().and_then(|mapped| mapped.carve(point, ground.height, spread(width)));
        match carved {
            Some(mapped) if mapped.shore < ground.shore && (mapped.shore < 0.0 || !ground.is_under_sea) => mapped,
            Some(mapped) => Ground { height: mapped.height.min(ground.height), ..ground },
            None => ground,
        }
    }

    /// With the config's own waters, and not a map's.
    fn unmapped_ground(&self, point: Point, natural: f64, width: f64) -> Ground {
        let sea = self.sea_level.unwrap_or(f64::NEG_INFINITY);
        let carve = |waters: &Waters| waters.carve(&self.heights, point, natural, spread(width));
        let (height, shore) = self.waters.as_ref().map_or((natural, None), carve);
        let inland = shore
            .filter(|shore| shore.distance < 0.0 || natural >= sea + 1.0 || shore.distance < 8.0 && natural >= sea);
        Ground {
            height,
            shore: shore.map_or(f64::INFINITY, |shore| shore.distance),
            level: inland.map_or(sea, |shore| shore.level),
            is_under_sea: natural < sea,
            softness: 0.0,
        }
    }

    /// Above 0 in water and below 0 on dry land, with no jump between. In the sea it is the depth.
    pub(crate) fn water_depth(&self, point: Point) -> f64 {
        if !self.has_water() {
            return -HIGHEST_M;
        }
        let natural = self.elevation(point);
        let mapped = self.mapped.as_ref().and_then(|mapped| mapped.carve(point, natural, 0.0));
        mapped.map_or(-HIGHEST_M, |ground| -DEPTH_PER_METRE * ground.shore).max(self.unmapped_depth(point, natural))
    }

    /// The same for every pair of an east and a north, row by row, without a map's water, whose outline is known exactly.
    pub(crate) fn unmapped_depths(&self, easts: &[f64], norths: &[f64]) -> Vec<f64> {
        let points = crate::geom::lattice(easts, norths).zip(self.elevations(easts, norths));
        points.map(|(point, natural)| self.unmapped_depth(point, natural)).collect()
    }

    fn unmapped_depth(&self, point: Point, natural: f64) -> f64 {
        let inland =
            self.has_inland_water().then(|| -DEPTH_PER_METRE * self.unmapped_ground(point, natural, 1.0).shore);
        inland.into_iter().chain(self.sea_level.map(|level| level - natural)).fold(-HIGHEST_M, f64::max)
    }

    /// A map's water in some squares.
    pub(crate) fn mapped_water(&self, squares: &[Bounds]) -> Vec<Polygon> {
        self.mapped.as_ref().map(|mapped| mapped.within(squares)).unwrap_or_default()
    }

    /// That of the config's sea, or else of a map's. A map's sea covers only what lies off its coast.
    pub(crate) fn any_sea_level(&self) -> Option<f64> {
        self.sea_level.or(self.mapped.as_ref().and_then(|mapped| mapped.sea_level))
    }

    pub(crate) fn is_smooth(&self) -> bool {
        self.surface == TerrainSurface::Smooth
    }

    /// Whether the config names lakes or rivers.
    pub(crate) fn has_inland_water(&self) -> bool {
        self.waters.is_some()
    }

    pub(crate) fn has_water(&self) -> bool {
        self.sea_level.is_some() || self.has_inland_water() || self.mapped.is_some()
    }

    /// False only where all of `area` is dry.
    pub(crate) fn may_have_water(&self, area: Bounds) -> bool {
        self.sea_level.is_some()
            || self.waters.as_ref().is_some_and(|waters| waters.come_near(&self.heights, area))
            || self.mapped.as_ref().is_some_and(|mapped| mapped.come_near(area))
    }

    /// For a square of lattice points, row by row: the highest level of any lake or river that may lie within a cell.
    pub(crate) fn inland_levels(&self, first: glam::IVec2, side: usize, cell_size: f64) -> Vec<Option<f64>> {
        let levels = self.waters.as_ref().map(|waters| waters.levels(&self.heights, first, side, cell_size));
        levels.unwrap_or_else(|| vec![None; side * side])
    }

    /// No value of `elevation` lies outside these heights.
    pub(crate) fn range(&self) -> Pair {
        self.range
    }
}

/// How much wider water is made for columns of this width, so that coarse ones do not lose a narrow river.
fn spread(width: f64) -> f64 {
    0.3 * (width - 1.0)
}
