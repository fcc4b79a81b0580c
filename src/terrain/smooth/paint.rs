//! What smooth ground looks like: a colour of soil, with rock and sand laid over it.

use super::texture::GRAIN;
use crate::config::Biome;
use crate::geom::smoothstep;
use crate::mesh::{Colour, Material, Stage, TextureStack, Uniform, Vertex};
use crate::terrain::{Block, Column};
use glam::{U8Vec4, Vec3, Vec4};

/// The shade that `materials/voxel.glsl` gives every texel, in sRGB.
const BLOCK_SHADE: f32 = 0.9;
/// Rock breaks through between these upward parts of the normal: slopes of 0.65 and 1.3 inland, and of 0.3 and 0.7
/// where the sea washes it.
const ROCKY_NORMALS: [f32; 2] = [0.84, 0.61];
const WASHED_NORMALS: [f32; 2] = [0.96, 0.82];
/// The sea bares rock up to the first of these heights above it, and none above the second.
const WASH_M: [f32; 2] = [2.0, 9.0];
/// A beach ends about this high above the sea. The shader draws it, so that its edge is as sharp on the coarsest tile.
const BEACH_M: f32 = 1.4;
/// No column has the sea's sand above this, or its gravel above that.
const SEA_BED_M: [f32; 2] = [3.0, -3.5];
/// The floor of a dense wood is this colour, by this share.
const LEAF_LITTER: (Vec3, f32) = (Vec3::new(42.0, 60.0, 30.0), 0.75);
/// The bed of a river or a lake, likewise.
const SILT: (Vec3, f32) = (Vec3::new(54.0, 54.0, 36.0), 0.75);
const WET_SAND: f32 = 1.5;
/// Stands for the level of the sea where there is none.
const NO_SEA_M: f32 = -1e5;

#[derive(Clone, Copy)]
pub(super) struct Paint {
    /// In sRGB, from 0 to 255.
    pub soil: Vec3,
    /// Up to 1 for stone, and down to −1 for sandstone.
    pub rock: f32,
    /// 1 for sand and more where it is wet; 0 where grass grows, and −1 for soil that is bare.
    pub sand: f32,
}

impl Paint {
    pub fn mean([a, b, c, d]: [Self; 4]) -> Self {
        Self {
            soil: ((a.soil + b.soil) + (c.soil + d.soil)) * 0.25,
            rock: ((a.rock + b.rock) + (c.rock + d.rock)) * 0.25,
            sand: ((a.sand + b.sand) + (c.sand + d.sand)) * 0.25,
        }
    }
}

/// The mean colour of each block's top, so that smooth ground follows a user's textures too.
pub struct Palette {
    /// In sRGB from 0 to 255, then the share that a column's tint colours.
    means: Vec<Vec4>,
    sea_level: f32,
}

impl Palette {
    pub fn new(textures: &TextureStack, sea_level: Option<f64>) -> Self {
        let mean = |block: &Block| {
            let (texels, _) = textures.layers[usize::from(block.layers()[0])].as_chunks::<4>();
            let sum: Vec4 = texels.iter().map(|&texel| U8Vec4::from(texel).as_vec4()).sum();
            sum / texels.len() as f32 * Vec3::splat(BLOCK_SHADE).extend(1.0 / 255.0)
        };
        Self {
            means: Block::ALL.iter().map(mean).collect(),
            sea_level: sea_level.map_or(NO_SEA_M, |level| level as f32),
        }
    }

    pub fn material(&self) -> Material {
        let glsl = include_str!("../../../shaders/materials/ground.glsl");
        let colour = |block: Block| Uniform::Vec3((self.colour(block) / 255.0).into());
        Material::new("materials/ground.glsl", glsl, Stage::Solid)
            .with("grain_map", Uniform::Textures(GRAIN.clone()))
            .with("stone_colour", colour(Block::Stone))
            .with("sandstone_colour", colour(Block::Sandstone))
            .with("sand_colour", colour(Block::Sand))
            .with("beach", Uniform::Vec2([self.sea_level, BEACH_M]))
    }

    /// The one colour that stands for a smooth vertex's paint, in sRGB.
    pub fn blended(&self, vertex: &Vertex, height: f64) -> [u8; 3] {
        let [rock, mut sand] = vertex.uv;
        if sand > -0.5 {
            sand = sand.max(0.5 + (self.sea_level + BEACH_M - height as f32) / BEACH_M);
        }
        let cover = |share: f32| (2.0 * share - 0.5).clamp(0.0, 1.0);
        let soil = U8Vec4::from(vertex.colour).as_vec4().truncate().lerp(self.colour(Block::Sand), cover(sand));
        let stone = self.colour(if rock < 0.0 { Block::Sandstone } else { Block::Stone });
        soil.lerp(stone, cover(rock.abs())).as_u8vec3().into()
    }

    /// With the rock that a slope bares, at a height in metres. `upward` is that part of its normal.
    pub(super) fn on_slope(&self, paint: Paint, height: f32, upward: f32) -> Paint {
        let ramp = |[from, to]: [f32; 2], value: f32| ((value - from) / (to - from)).clamp(0.0, 1.0);
        // Snow clings to steep faces until its column says otherwise.
        let is_snow = paint.soil.z > 150.0;
        if upward >= WASHED_NORMALS[0] || is_snow || paint.rock < 0.0 {
            return paint;
        }
        let washed = ramp(WASHED_NORMALS, upward) * (1.0 - ramp(WASH_M, height - self.sea_level));
        Paint { rock: paint.rock.max(ramp(ROCKY_NORMALS, upward)).max(washed), ..paint }
    }

    pub(super) fn surface(&self, column: &Column) -> Paint {
        let tinted = |block: Block| {
            let [_, red, green, blue] = column.tint.0.to_be_bytes();
            let tint = Vec3::new(red.into(), green.into(), blue.into()) * (1.0 / 255.0);
            self.colour(block) * Vec3::ONE.lerp(tint, self.means[block as usize].w)
        };
        // What shows between patches of rock or sand.
        let between = || match column.biome {
            _ if column.water.is_some() => self.colour(Block::Sand),
            Biome::Desert => self.colour(Block::Sand),
            Biome::Snow => self.colour(Block::Snow),
            _ => tinted(Block::Grass),
        };
        let above_sea = column.height as f32 - self.sea_level;
        let beach = || Paint { soil: tinted(Block::Grass), rock: 0.0, sand: 0.0 };
        match column.surface {
            Block::Sand if above_sea < SEA_BED_M[0] && column.biome != Biome::Desert => beach(),
            Block::Gravel if above_sea < SEA_BED_M[1] => beach(),
            bed @ (Block::Gravel | Block::Dirt) if column.water.is_some() => {
                Paint { soil: self.colour(bed).lerp(SILT.0, SILT.1), rock: 0.0, sand: -1.0 }
            }
            Block::Grass => {
                let (litter, share) = LEAF_LITTER;
                let canopy = smoothstep(0.2, 0.7, column.woods) as f32;
                Paint { soil: tinted(Block::Grass).lerp(litter, share * canopy), rock: 0.0, sand: 0.0 }
            }
            Block::Stone => Paint { soil: between(), rock: 1.0, sand: -0.3 },
            Block::Sandstone => Paint { soil: between(), rock: -1.0, sand: 0.5 },
            Block::Sand => {
                Paint { soil: between(), rock: 0.0, sand: if column.water.is_some() { WET_SAND } else { 1.0 } }
            }
            block => Paint { soil: tinted(block), rock: 0.0, sand: -1.0 },
        }
    }

    /// In the wall of a cave or a pit.
    pub(super) fn buried(&self, block: Block) -> Paint {
        let (soil, rock) = match block {
            Block::Stone => (self.colour(block), 1.0),
            Block::Sandstone => (self.colour(block), -1.0),
            // An ore's texture is mostly stone, and its mean colour would not be seen.
            Block::Coal => (rgb(Colour(0x232326)), 0.0),
            Block::Iron => (rgb(Colour(0xA56F4B)), 0.0),
            Block::Gold => (rgb(Colour(0xD9AE3A)), 0.0),
            _ => (self.colour(block), 0.0),
        };
        Paint { soil, rock, sand: -1.0 }
    }

    fn colour(&self, block: Block) -> Vec3 {
        self.means[block as usize].truncate()
    }
}

fn rgb(colour: Colour) -> Vec3 {
    U8Vec4::from(colour.with_alpha(0)).as_vec4().truncate()
}
