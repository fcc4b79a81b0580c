//! A cube of voxels with a border one voxel thick, so that it can be meshed without its neighbours.

use super::Block;
use glam::IVec3;

/// Voxels along a chunk's edge.
pub const CHUNK: i32 = 32;
pub const PADDED: usize = CHUNK as usize + 2;

#[derive(Debug, Clone)]
pub struct Chunk {
    /// x runs fastest, then y, then z.
    pub(super) blocks: Box<[Block]>,
}

impl Default for Chunk {
    fn default() -> Self {
        Self { blocks: vec![Block::Air; PADDED.pow(3)].into() }
    }
}

impl Chunk {
    /// Coordinates run from −1 to `CHUNK`.
    pub fn get(&self, at: IVec3) -> Block {
        self.blocks[Self::index(at)]
    }

    pub fn set(&mut self, at: IVec3, block: Block) {
        self.blocks[Self::index(at)] = block;
    }

    /// The voxels from `low` to `high`, both included, that lie in the chunk or its border.
    pub fn within(low: IVec3, high: IVec3) -> impl Iterator<Item = IVec3> {
        let (low, high) = (low.max(IVec3::NEG_ONE), high.min(IVec3::splat(CHUNK)));
        (low.z..=high.z)
            .flat_map(move |z| (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| IVec3::new(x, y, z))))
    }

    pub(super) fn index(at: IVec3) -> usize {
        ((at.z + 1) as usize * PADDED + (at.y + 1) as usize) * PADDED + (at.x + 1) as usize
    }
}
