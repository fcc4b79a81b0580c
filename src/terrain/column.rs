//! What the ground is made of, from its surface down.

use super::{Block, Terrain};
use crate::geom::{Point, smoothstep};
use crate::mesh::Colour;
use crate::noise::perlin;

const SOIL_DEPTH_M: i32 = 3;
const SNOW_LINE_M: f64 = 260.0;

#[derive(Debug, Clone, Copy)]
pub struct Column {
    /// The height of its surface.
    pub top: i32,
    pub surface: Block,
    /// The colour of its grass.
    pub tint: Colour,
    /// The chance of a tree on each of the sites nearby.
    pub woods: f64,
}

impl Column {
    /// The block whose top lies `depth` metres under the surface.
    pub fn block_at_depth(&self, depth: i32) -> Block {
        match (depth, self.surface) {
            (..0, _) => Block::Air,
            (0, surface) => surface,
            (..=SOIL_DEPTH_M, Block::Grass | Block::Dirt) => Block::Dirt,
            (..=SOIL_DEPTH_M, loose @ (Block::Sand | Block::Gravel)) => loose,
            _ => Block::Stone,
        }
    }
}

impl Terrain {
    /// The ground at `point`, given its height and its slope as rise over run.
    pub(crate) fn column(&self, point: Point, top: i32, slope: f64) -> Column {
        let noise = |layer: u64, wavelength: f64| perlin(self.seed.numbered(layer), point / wavelength);
        let (broad, fine) = (noise(1, 340.0), noise(2, 37.0));
        let above_sea = f64::from(top) - self.sea_level().unwrap_or(f64::NEG_INFINITY);
        let surface = match above_sea {
            _ if slope > 1.15 + 0.3 * fine => Block::Stone,
            ..-4.0 if fine > 0.1 => Block::Gravel,
            _ if above_sea < 1.4 + fine => Block::Sand,
            _ if f64::from(top) - self.range().0.max(0.0) > SNOW_LINE_M + 25.0 * fine => Block::Snow,
            _ => Block::Grass,
        };
        let tint = Colour(0x558A3C).mixed(Colour(0x879A48), smoothstep(-0.8, 0.8, 0.45 * fine - broad));
        let woods =
            if surface == Block::Grass { 0.004 + 0.75 * smoothstep(0.08, 0.3, broad + 0.22 * fine) } else { 0.0 };
        Column { top, surface, tint, woods }
    }
}
