//! The kinds of block, and their textures.

use crate::mesh::{Material, Stage, TextureStack, Uniform};
use std::sync::{Arc, LazyLock};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[repr(u8)]
#[non_exhaustive]
pub enum Block {
    #[default]
    Air,
    Grass,
    Dirt,
    Stone,
    Sand,
    Snow,
    Gravel,
    Log,
    Leaves,
    Needles,
    Cactus,
    Sandstone,
    Coal,
    Iron,
    Gold,
    Lava,
    Planks,
    Bricks,
}

/// The rows of `assets/blocks.png`.
#[derive(Debug, Clone, Copy)]
enum Face {
    GrassTop,
    GrassSide,
    Dirt,
    Stone,
    Sand,
    SnowTop,
    SnowSide,
    Gravel,
    Bark,
    Rings,
    Leaves,
    Needles,
    Cactus,
    Sandstone,
    Coal,
    Iron,
    Gold,
    Lava,
    Planks,
    Bricks,
}

impl Block {
    /// The texture layers of its top, sides and bottom.
    pub(crate) fn layers(self) -> [u8; 3] {
        let faces = match self {
            Self::Grass => [Face::GrassTop, Face::GrassSide, Face::Dirt],
            Self::Snow => [Face::SnowTop, Face::SnowSide, Face::Stone],
            Self::Log => [Face::Rings, Face::Bark, Face::Rings],
            Self::Air | Self::Stone => [Face::Stone; 3],
            Self::Dirt => [Face::Dirt; 3],
            Self::Sand => [Face::Sand; 3],
            Self::Gravel => [Face::Gravel; 3],
            Self::Leaves => [Face::Leaves; 3],
            Self::Needles => [Face::Needles; 3],
            Self::Cactus => [Face::Cactus; 3],
            Self::Sandstone => [Face::Sandstone; 3],
            Self::Coal => [Face::Coal; 3],
            Self::Iron => [Face::Iron; 3],
            Self::Gold => [Face::Gold; 3],
            Self::Lava => [Face::Lava; 3],
            Self::Planks => [Face::Planks; 3],
            Self::Bricks => [Face::Bricks; 3],
        };
        faces.map(|face| face as u8)
    }
}

/// Colour with the tint mask in alpha; then the normal's x and y, gloss and glow.
static STACKS: LazyLock<[Arc<TextureStack>; 2]> = LazyLock::new(|| {
    let atlas = image::load_from_memory(include_bytes!("../../assets/blocks.png"))
        .expect("the embedded atlas is a PNG")
        .into_rgb8();
    let side = atlas.width() / 3;
    let stack = |channels: [(u32, usize); 4]| {
        let texel = |row: u32, i: u32| {
            channels.map(|(tile, channel)| atlas[(tile * side + i % side, (row + 1) * side - 1 - i / side)][channel])
        };
        let layers =
            (0..atlas.height() / side).map(|row| (0..side * side).flat_map(|i| texel(row, i)).collect()).collect();
        Arc::new(TextureStack { side, layers, is_crisp: true })
    };
    [stack([(0, 0), (0, 1), (0, 2), (2, 0)]), stack([(1, 0), (1, 1), (2, 1), (2, 2)])]
});

/// Relief is too fine to see on the coarser levels of detail, so they leave it out.
pub fn block_material(has_relief: bool) -> Material {
    let glsl = include_str!("../../shaders/materials/voxel.glsl");
    let [colours, relief] = STACKS.clone().map(Uniform::Textures);
    let material = Material::new("materials/voxel.glsl", glsl, Stage::Solid).with("blocks", colours);
    if has_relief { material.defining("RELIEF").with("block_relief", relief) } else { material }
}
