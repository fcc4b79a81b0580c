//! A stack's smaller levels, made on the processor.
//!
//! Mesa 22's llvmpipe makes them by drawing into the texture, and may ever after take it for a target that is still being
//! drawn. Each time that it is bound, llvmpipe then waits for all drawing so far.

use super::Gpu;
use crate::frame_workers;
use crate::mesh::TextureStack;
use glium::texture::Texture2dArray;
use glium::texture::pixel_buffer::PixelBuffer;
use rayon::prelude::*;

type Texel = (u8, u8, u8, u8);

/// The texture has room for them.
pub fn fill(gpu: &Gpu, texture: &Texture2dArray, stack: &TextureStack) {
    let pyramids: Vec<Vec<Vec<u8>>> = frame_workers::run(|| {
        stack.layers.par_iter().map(|layer| smaller_levels(layer, stack.side as usize)).collect()
    });
    for (index, level) in (1..).map_while(|level| texture.mipmap(level)).enumerate() {
        let bytes = pyramids.iter().flat_map(|pyramid| pyramid[index].as_chunks::<4>().0);
        let texels: Vec<Texel> = bytes.map(|&texel| texel.into()).collect();
        let buffer = PixelBuffer::new_empty(&gpu.context, texels.len());
        buffer.write(&texels);
        let side = stack.side >> (index + 1);
        level.raw_upload_from_pixel_buffer(buffer.as_slice(), 0..side, 0..side, 0..stack.layers.len() as u32);
    }
}

fn smaller_levels(rgba: &[u8], mut side: usize) -> Vec<Vec<u8>> {
    let mut levels: Vec<Vec<u8>> = Vec::new();
    while side > 1 {
        levels.push(halved(levels.last().map_or(rgba, Vec::as_slice), side));
        side /= 2;
    }
    levels
}

/// Each texel is the mean of four. An odd side loses its last row and column.
fn halved(rgba: &[u8], side: usize) -> Vec<u8> {
    let mut half = Vec::with_capacity(rgba.len() / 4);
    for rows in rgba.chunks_exact(8 * side) {
        let (lower, upper) = rows.split_at(4 * side);
        for (a, b) in lower.as_chunks::<8>().0.iter().zip(upper.as_chunks::<8>().0) {
            let mean = |i: usize| ([a[i], a[i + 4], b[i], b[i + 4]].map(u16::from).iter().sum::<u16>() + 2) / 4;
            half.extend(std::array::from_fn::<u8, 4, _>(|i| mean(i) as u8));
        }
    }
    half
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_level_is_the_mean_of_the_last_whatever_the_side() {
        let grey = |values: &[u8]| values.iter().flat_map(|&value| [value; 4]).collect::<Vec<u8>>();
        assert_eq!(smaller_levels(&grey(&[0, 10, 99, 20, 50, 99, 99, 99, 99]), 3), [grey(&[20])]);
        let levels = smaller_levels(&grey(&[255; 144]), 12);
        assert_eq!(levels, [36, 9, 1].map(|texels| grey(&vec![255; texels])));
    }
}
