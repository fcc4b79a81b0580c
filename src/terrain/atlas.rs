//! The blocks' textures: the built-in atlas, or a user's.

use super::Block;
use super::block::FACES;
use crate::error::{Error, Result};
use crate::mesh::{Material, Stage, TextureStack, Uniform};
use image::RgbImage;
use std::path::Path;
use std::sync::Arc;

const LARGEST_SIDE: u32 = 512;

/// A row for each face. Its three square tiles are colour, normal, and a mask of tint, gloss and glow.
pub struct Atlas {
    /// Colour with the tint in alpha; then the normal's x and y, gloss and glow.
    stacks: [Arc<TextureStack>; 2],
}

impl Atlas {
    pub fn load(replacement: Option<&Path>) -> Result<Self> {
        let path = replacement.unwrap_or(Path::new("assets/blocks.png"));
        let bytes = replacement
            .map_or(Ok(include_bytes!("../../assets/blocks.png").into()), |path| crate::files::read_bytes(path, 256))?;
        let refuse = |reason: String| Error::File { path: path.into(), reason };
        let picture = image::load_from_memory(&bytes)
            .map_err(|cause| refuse(format!("this is not a whole PNG ({cause})")))?
            .into_rgb8();
        let (width, height) = picture.dimensions();
        if width % 3 != 0 || height != width / 3 * FACES || width / 3 > LARGEST_SIDE {
            let layout = format!(
                "3 square tiles wide and {FACES} high, with tiles of up to {LARGEST_SIDE} pixels, such as 96 x {}",
                32 * FACES
            );
            return Err(refuse(format!("it is {width} x {height} pixels, but block textures must be {layout}")));
        }
        Ok(Self {
            stacks: [[(0, 0), (0, 1), (0, 2), (2, 0)], [(1, 0), (1, 1), (2, 1), (2, 2)]]
                .map(|channels| stack(&picture, channels)),
        })
    }

    pub fn colours(&self) -> &TextureStack {
        &self.stacks[0]
    }

    /// Relief is too fine to see on the coarser levels of detail, so they leave it out.
    pub fn material(&self, has_relief: bool) -> Material {
        let [colours, relief] = self.stacks.clone().map(Uniform::Textures);
        let material =
            Material::new("materials/voxel.glsl", include_str!("../../shaders/materials/voxel.glsl"), Stage::Solid)
                .with("blocks", colours);
        let lava = Uniform::Float(Block::Lava.layers()[0].into());
        if has_relief {
            material.defining("RELIEF").with("block_relief", relief).with("lava_layer", lava)
        } else {
            material
        }
    }

    /// The colour of a block's side, as a flat picture shows it. `at` runs from 0 to 1, right and up.
    pub fn side_colour(&self, block: Block, at: glam::Vec2) -> [u8; 3] {
        const FOLIAGE: [u32; 3] = [0x62, 0x9A, 0x44];
        let stack = &self.stacks[0];
        let pixel = (at * stack.side as f32).as_uvec2().min(glam::UVec2::splat(stack.side - 1));
        let texel = &stack.layers[usize::from(block.layers()[1])][4 * (pixel.y * stack.side + pixel.x) as usize..];
        [0, 1, 2].map(|i| if texel[3] > 127 { (u32::from(texel[i]) * FOLIAGE[i] / 255) as u8 } else { texel[i] })
    }
}

/// Each of the four channels comes from a tile and one of its channels.
fn stack(atlas: &RgbImage, channels: [(u32, usize); 4]) -> Arc<TextureStack> {
    let side = atlas.width() / 3;
    let texel = |row: u32, i: u32| {
        channels.map(|(tile, channel)| atlas[(tile * side + i % side, (row + 1) * side - 1 - i / side)][channel])
    };
    let layers = (0..FACES).map(|row| (0..side * side).flat_map(|i| texel(row, i)).collect()).collect();
    Arc::new(TextureStack { side, layers, is_crisp: true })
}
