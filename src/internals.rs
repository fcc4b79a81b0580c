//! What `benches/meshing` and the comparison in `benches/peers` time. It is not part of the API.

use crate::mesh::{Colour, Mesh};
use crate::noise::{Fractal, Seed};
use crate::terrain::{Block, Chunk, mesh_chunk};
use crate::world::World;
use glam::IVec3;

/// Fills grids with octaves of noise.
pub fn noise(wavelength: f64, octaves: u32) -> impl Fn(&[f64], &[f64]) -> Vec<f64> {
    let fractal = Fractal::new(Seed(1), wavelength, octaves, Fractal::USUAL_PERSISTENCE);
    move |xs, ys| fractal.fill(xs, ys)
}

/// Meshes a chunk of these voxels, from −1 to 32 each way, with ambient occlusion.
pub fn mesher(block_at: &mut dyn FnMut(IVec3) -> Block) -> impl Fn() -> Mesh + use<> {
    let mut chunk = Chunk::default();
    Chunk::within(IVec3::MIN, IVec3::MAX).for_each(|at| chunk.set(at, block_at(at)));
    move || mesh_chunk(&chunk, true, |_, _| (Colour::WHITE, 1.0))
}

/// Meshes one of the finest tiles as the world's ground is drawn, and counts the triangles. Unless `fills`, the
/// voxels are filled beforehand.
pub fn tile_mesher(world: &World, cell: [i32; 2], fills: bool) -> Box<dyn Fn() -> usize + '_> {
    world.meshing_job(cell, fills)
}
