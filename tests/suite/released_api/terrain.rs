//! `Terrain`, `Heightmap` and what they are made of.

use bytemuck::NoUninit;
use cityloom::geom::Point;
use cityloom::mesh::Mesh;
use cityloom::{Biome, Block, Config, Heightmap, Result, Side, Terrain};
use serde::de::DeserializeOwned;
use std::fmt::Debug;
use std::ops::RangeInclusive;

unit_variants!(Biome: Plains, Forest, Desert, Mountains, Snow);
implements!(Biome: Debug, Clone, Copy, PartialEq, Eq, DeserializeOwned, Send, Sync);

unit_variants!(Side: North, East, South, West);
exhaustive!(Side: North, East, South, West);
implements!(Side: Debug, Clone, Copy, PartialEq, Eq, DeserializeOwned, Send, Sync);
const _: [Side; 4] = Side::ALL;

unit_variants!(Block:
    Air, Grass, Dirt, Stone, Sand, Snow, Gravel, Log, Leaves, Needles, Cactus, Sandstone, Coal, Iron, Gold, Lava,
    Planks, Bricks
);
implements!(Block: Debug, Clone, Copy, Default, PartialEq, Eq, NoUninit, Send, Sync);
const _: &[Block] = Block::ALL;
const _: fn(Block) -> &'static str = Block::name;

implements!(Heightmap: Debug, Clone, PartialEq, Send, Sync);
const _: fn([usize; 2], f64, Vec<f32>) -> Result<Heightmap> = Heightmap::from_values;
const _: fn([u16; 2], f64) -> Result<Heightmap> = Heightmap::flat;
const _: fn(&Heightmap) -> [usize; 2] = Heightmap::size;
const _: fn(&Heightmap) -> &[f32] = Heightmap::values;
const _: fn(&Heightmap) -> RangeInclusive<f64> = Heightmap::range;
const _: fn(&Heightmap, Point) -> f64 = Heightmap::elevation;
fn heightmap_map(it: Heightmap, change: impl FnMut(Point, f64) -> f64) -> Heightmap {
    Heightmap::map(it, change)
}
const _: fn(Heightmap, &Heightmap) -> Heightmap = Heightmap::plus;
const _: fn(Heightmap, u64, RangeInclusive<f64>, f64, u32) -> Heightmap = Heightmap::with_perlin;
const _: fn(Heightmap, u64, RangeInclusive<f64>) -> Heightmap = Heightmap::with_random;
const _: fn(Heightmap) -> Heightmap = Heightmap::with_valleys;
const _: fn(Heightmap, &[Side], f64, f64) -> Heightmap = Heightmap::with_flat_borders;
const _: fn(&Heightmap) -> Mesh = Heightmap::to_mesh;

implements!(Terrain: Debug, Send, Sync);
const _: fn(&Config) -> Result<Terrain> = Terrain::new;
const _: fn(&Terrain) -> &[String] = Terrain::warnings;
const _: fn(&Terrain, Point) -> f64 = Terrain::elevation;
const _: fn(&Terrain, &[f64], &[f64]) -> Vec<f64> = Terrain::elevations;
const _: fn(&Terrain) -> Option<f64> = Terrain::sea_level;
const _: fn(&Terrain, Point) -> Option<f64> = Terrain::water_level;
const _: fn(&Terrain, Point) -> Biome = Terrain::biome;
