//! The land: its heights, its water and its voxels. It knows nothing of the city.

mod block;
mod chunk;
mod column;
mod heights;
mod mesher;
mod tree;

pub use block::Block;
pub(crate) use block::block_material;
pub(crate) use chunk::{CHUNK, Chunk, PADDED};
pub(crate) use column::Column;
pub(crate) use mesher::mesh_chunk;
pub(crate) use tree::Tree;

use crate::config::{Config, Pair, Problem};
use crate::error::Result;
use crate::geom::Point;
use crate::noise::Seed;
use heights::HeightField;

const HIGHEST_M: f64 = 20_000.0;

/// The natural ground that a config describes.
#[derive(Debug)]
pub struct Terrain {
    heights: HeightField,
    sea_level: Option<f64>,
    seed: Seed,
}

impl Terrain {
    pub fn new(config: &Config) -> Result<Self> {
        let seed = config.terrain.seed.map_or(Seed(config.seed).named("terrain"), Seed);
        let heights = HeightField::new(&config.terrain.heights, seed.named("heights"));
        let Pair(low, high) = heights.range();
        if !(low >= -HIGHEST_M && high <= HIGHEST_M) {
            let message = format!("`terrain.heights` spans {low} to {high} m, but must stay within 20 km of 0");
            return Err(config.reject(&[Problem { path: "terrain.heights".into(), message }]));
        }
        Ok(Self { heights, sea_level: config.terrain.sea_level, seed })
    }

    /// The value of the config's `heights`, before voxels, water and streets shape it.
    pub fn elevation(&self, point: Point) -> f64 {
        self.heights.at(point)
    }

    /// The height of the sea, where the config has one and some ground lies below it.
    pub fn sea_level(&self) -> Option<f64> {
        self.sea_level.filter(|&level| self.range().0 < level)
    }

    /// Metres of water over the ground: negative on dry land.
    pub(crate) fn water_depth(&self, point: Point) -> f64 {
        self.sea_level.map_or(f64::NEG_INFINITY, |level| level - self.elevation(point))
    }

    /// No ground lies outside these heights.
    pub(crate) fn range(&self) -> Pair {
        self.heights.range()
    }
}
