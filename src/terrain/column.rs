//! Biomes, and what the ground is made of from its surface down.

use super::{Block, Ground, Terrain};
use crate::config::Biome;
use crate::geom::{Point, smoothstep};
use crate::mesh::Colour;
use crate::noise::perlin;

const SOIL_DEPTH_M: i32 = 3;

#[derive(Debug, Clone, Copy)]
pub struct Column {
    /// The height of its surface.
    pub top: i32,
    /// The same before it was rounded to voxels, where it is drawn smooth.
    pub height: f64,
    pub surface: Block,
    pub biome: Biome,
    /// The colour of its grass, which blends across biomes' borders.
    pub tint: Colour,
    /// The chance of a tree on each of the sites nearby.
    pub woods: f64,
    /// The level of the water over it.
    pub water: Option<f64>,
}

impl Column {
    /// The block whose top lies `depth` metres under the surface.
    pub fn block_at_depth(&self, depth: i32) -> Block {
        match (depth, self.surface) {
            (..0, _) => Block::Air,
            (0, surface) => surface,
            (..=SOIL_DEPTH_M, Block::Grass | Block::Dirt) => Block::Dirt,
            (..=SOIL_DEPTH_M, loose @ (Block::Sand | Block::Gravel)) => loose,
            (..=12, _) if self.biome == Biome::Desert => Block::Sandstone,
            _ => Block::Stone,
        }
    }
}

impl Terrain {
    /// The ground at `point`, given the height of its voxels and its slope as rise over run.
    pub(crate) fn column(&self, point: Point, ground: &Ground, top: i32, slope: f64) -> Column {
        let noise = |layer: u64, wavelength: f64| perlin(self.seed.numbered(layer), point / wavelength);
        let (broad, fine) = (noise(1, 340.0), noise(2, 37.0));
        let climate = self.climate(point, ground.height + 22.0 * broad + 7.0 * fine);
        // Borders are ragged.
        let is = |share: f64| share > 0.5 + 0.28 * fine + 0.14 * broad;
        let candidates = [
            (climate.snow, Biome::Snow),
            (climate.mountains, Biome::Mountains),
            (climate.desert, Biome::Desert),
            (climate.forest, Biome::Forest),
        ];
        let biome = candidates.into_iter().find(|candidate| is(candidate.0)).map_or(Biome::Plains, |found| found.1);

        let height = f64::from(top);
        // A smooth beach follows the shore, and not the steps of the voxels.
        let unrounded = if self.is_smooth() { ground.height.clamp(height - 0.5, height + 0.5) } else { height };
        let (above_sea, is_steep) =
            (unrounded - self.sea_level().unwrap_or(f64::NEG_INFINITY), slope > 1.15 + 0.3 * fine);
        let surface = match biome {
            Biome::Desert if is_steep || broad + 0.4 * fine > 0.55 => Block::Sandstone,
            Biome::Snow if slope < 1.6 + 0.6 * fine && ground.water().is_none() => Block::Snow,
            _ if is_steep => Block::Stone,
            _ if ground.shore < 0.0 => {
                if fine > -0.1 {
                    Block::Gravel
                } else {
                    Block::Dirt
                }
            }
            _ if self.is_sea_wall(ground) => Block::Gravel,
            _ if above_sea < -4.0 && fine > 0.0 => Block::Gravel,
            Biome::Snow | Biome::Mountains if ground.water().is_some() => Block::Gravel,
            _ if above_sea < 1.4 + fine || ground.shore < 7.0 * (fine + broad) - 2.0 => Block::Sand,
            // Water makes an oasis.
            Biome::Desert if ground.shore > 16.0 + 14.0 * fine => Block::Sand,
            Biome::Mountains if slope + 0.7 * fine + 0.4 * broad > 0.9 => Block::Stone,
            Biome::Mountains if fine > 0.5 => Block::Gravel,
            _ => Block::Grass,
        };

        let meadow = Colour(0x5A8E3E).mixed(Colour(0x879A48), smoothstep(-0.8, 0.8, 0.45 * fine - broad));
        let blends = [
            (0x467A3A, climate.forest),
            (0xB3A85C, (1.6 * climate.desert).min(1.0)),
            (0x718C5A, climate.mountains),
            (0x93AA98, (1.6 * climate.snow).min(1.0)),
        ];
        let mut tint = blends.into_iter().fold(meadow, |tint, (colour, share)| tint.mixed(Colour(colour), share));
        let mut wildness = broad + 0.22 * fine;
        if self.is_smooth() {
            let middle = noise(5, 115.0);
            tint = weathered(tint, slope, ground.shore, middle);
            wildness = 0.8 * broad + 0.36 * middle + 0.16 * fine + left_to_trees(slope, ground.shore, above_sea);
        }
        let grove = |from: f64| smoothstep(from, from + 0.22, wildness);
        let woods = match (surface, biome) {
            _ if ground.water().is_some() || ground.shore < 3.0 => 0.0,
            (Block::Sand, Biome::Desert) if above_sea > 3.0 => 0.035,
            (Block::Snow, _) => (0.01 + 0.45 * grove(0.0)) * (1.0 - climate.mountains),
            (Block::Grass, Biome::Mountains) => 0.06 + 0.35 * grove(0.0),
            (Block::Grass, _) => 0.004 + 0.75 * grove(0.28 - 1.3 * climate.forest + climate.desert),
            (Block::Stone, Biome::Plains | Biome::Forest) if self.is_smooth() && above_sea > 5.0 => 0.06,
            _ => 0.0,
        };
        Column { top, height, surface, biome, tint, woods, water: ground.water().filter(|&level| height < level) }
    }

    /// Whether it is on a map's built-up coast, such as a breakwater that no street leads along.
    fn is_sea_wall(&self, ground: &Ground) -> bool {
        const WIDTH_M: f64 = 14.0;
        let is_by_mapped_sea = self.mapped.as_ref().is_some_and(|mapped| mapped.sea_level == Some(ground.level));
        is_by_mapped_sea && ground.shore < WIDTH_M && ground.softness < 0.5
    }

    /// The chance of a wild tree on each site near a point, were the ground level.
    pub(crate) fn woods(&self, point: Point) -> f64 {
        let ground = self.ground(point, 1.0);
        self.column(point, &ground, ground.height.round() as i32, 0.0).woods
    }
}

/// Grass dries out on slopes and in patches, and is lush beside a lake or a river.
fn weathered(grass: Colour, slope: f64, shore: f64, patches: f64) -> Colour {
    const STRAW: Colour = Colour(0x9E9A5E);
    const LUSH: Colour = Colour(0x55823C);
    let dryness = smoothstep(-0.6, 1.2, 1.3 * slope.min(0.6) - 0.8 * patches);
    grass.mixed(STRAW, 0.6 * dryness).mixed(LUSH, 0.55 * smoothstep(45.0, 5.0, shore))
}

/// What the lie of the land adds to the noise that woods grow from. They are left standing on steep slopes and along
/// the banks of rivers, and the wind keeps them from the coast.
fn left_to_trees(slope: f64, shore: f64, above_sea: f64) -> f64 {
    0.4 * smoothstep(0.15, 0.55, slope) - 0.1 + 0.42 * smoothstep(22.0, 8.0, shore)
        - 0.5 * smoothstep(9.0, 2.0, above_sea)
}
