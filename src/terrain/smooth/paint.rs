//! What smooth ground looks like: a colour of soil, with rock and sand laid over it.

use super::texture::GRAIN;
use crate::config::Biome;
use crate::mesh::{Colour, Material, Stage, TextureStack, Uniform, Vertex};
use crate::terrain::{Block, Column};
use glam::{U8Vec4, Vec3, Vec4};

/// The shade that `materials/voxel.glsl` gives every texel, in sRGB.
const BLOCK_SHADE: f32 = 0.9;
/// Rock breaks through between these upward parts of the normal: slopes of 0.75 and 1.3.
const ROCKY_NORMALS: [f32; 2] = [0.8, 0.61];
/// The floor of a dense wood is this colour, by this share.
const LEAF_LITTER: (Vec3, f32) = (Vec3::new(52.0, 68.0, 36.0), 0.7);
const WET_SAND: f32 = 1.5;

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

    /// `upward` is that part of the normal.
    pub fn on_slope(self, upward: f32) -> Self {
        let [gentle, steep] = ROCKY_NORMALS;
        let bared = ((gentle - upward) / (gentle - steep)).clamp(0.0, 1.0);
        // Snow clings to steep faces until its column says otherwise.
        let is_snow = self.soil.z > 150.0;
        if is_snow || self.rock < 0.0 { self } else { Self { rock: self.rock.max(bared), ..self } }
    }
}

/// The mean colour of each block's top, so that smooth ground follows a user's textures too.
pub struct Palette {
    /// In sRGB from 0 to 255, then the share that a column's tint colours.
    means: Vec<Vec4>,
}

impl Palette {
    pub fn of(textures: &TextureStack) -> Self {
        let mean = |block: &Block| {
            let (texels, _) = textures.layers[usize::from(block.layers()[0])].as_chunks::<4>();
            let sum: Vec4 = texels.iter().map(|&texel| U8Vec4::from(texel).as_vec4()).sum();
            sum / texels.len() as f32 * Vec3::splat(BLOCK_SHADE).extend(1.0 / 255.0)
        };
        Self { means: Block::ALL.iter().map(mean).collect() }
    }

    pub fn material(&self) -> Material {
        let glsl = include_str!("../../../shaders/materials/ground.glsl");
        let colour = |block: Block| Uniform::Vec3((self.colour(block) / 255.0).into());
        Material::new("materials/ground.glsl", glsl, Stage::Solid)
            .with("grain", Uniform::Textures(GRAIN.clone()))
            .with("stone_colour", colour(Block::Stone))
            .with("sandstone_colour", colour(Block::Sandstone))
            .with("sand_colour", colour(Block::Sand))
    }

    /// The one colour that stands for a smooth vertex's paint, in sRGB.
    pub fn blended(&self, vertex: &Vertex) -> [u8; 3] {
        let [rock, sand] = vertex.uv;
        let cover = |share: f32| (2.0 * share - 0.5).clamp(0.0, 1.0);
        let soil = U8Vec4::from(vertex.colour).as_vec4().truncate().lerp(self.colour(Block::Sand), cover(sand));
        let stone = self.colour(if rock < 0.0 { Block::Sandstone } else { Block::Stone });
        soil.lerp(stone, cover(rock.abs())).as_u8vec3().into()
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
        match column.surface {
            Block::Grass => {
                let (litter, share) = LEAF_LITTER;
                Paint { soil: tinted(Block::Grass).lerp(litter, share * column.woods as f32), rock: 0.0, sand: 0.0 }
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
