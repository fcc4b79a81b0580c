//! The kinds of block, and their textures.

use crate::mesh::Colour;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, bytemuck::NoUninit)]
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

/// The atlas has this many rows.
pub(super) const FACES: u32 = Face::Bricks as u32 + 1;

impl Block {
    /// Every kind, air first.
    pub const ALL: &[Self] = {
        use Block::*;
        &[
            Air, Grass, Dirt, Stone, Sand, Snow, Gravel, Log, Leaves, Needles, Cactus, Sandstone, Coal, Iron, Gold,
            Lava, Planks, Bricks,
        ]
    };

    /// What edit files call it. These names never change.
    pub fn name(self) -> &'static str {
        let names = "air grass dirt stone sand snow gravel log leaves needles cactus sandstone coal iron gold lava planks bricks";
        names.split(' ').nth(self as usize).unwrap_or_default()
    }

    /// What colours its plants, where the grass has this colour.
    pub(crate) fn tint(self, grass: Colour) -> Colour {
        match self {
            Self::Leaves => grass.mixed(Colour(0x4F9A34), 0.4).shaded(1.1),
            Self::Needles => grass.mixed(Colour(0x2F6A48), 0.8),
            _ => grass,
        }
    }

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
