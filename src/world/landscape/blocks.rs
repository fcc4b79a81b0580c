//! A surveyed tile as blocks, a chunk at a time: the ground, caves, trees, tunnels, then the user's edits.

use super::{Survey, column_index};
use crate::geom::Point;
use crate::mesh::{Colour, Mesh};
use crate::terrain::{Block, CHUNK, Chunk, PADDED, daylight_at_depth, mesh_chunk};
use glam::{DAffine3, DVec3, IVec2};

impl Survey<'_> {
    /// One chunk's faces, and its transform to the world.
    pub fn mesh(&self, layer: i32) -> (Mesh, DAffine3) {
        let mesh =
            mesh_chunk(&self.fill(layer), self.tile.level == 0, |block, corner| self.shade(layer, block, corner));
        (mesh, self.chunk_to_world(layer))
    }

    /// Gives a fine tile walls where a point just outside it passes a test, as a coarse tile has all round.
    pub fn wall_off(&mut self, is_beyond: impl Fn(Point) -> bool) {
        const WALL_M: i32 = 12;
        for (i, column) in self.columns.iter_mut().enumerate().filter(|_| self.tile.level == 0) {
            let centre = self.tile.bounds().min + Point::new((i % PADDED) as f64, (i / PADDED) as f64) - 0.5;
            column.top -= if is_beyond(centre) { WALL_M } else { 0 };
        }
    }

    pub fn fill(&self, layer: i32) -> Chunk {
        let width = self.tile.voxel_size().x;
        let voxel_of = |point: DVec3| self.voxel_of(layer, point);
        let mut chunk = self.ground(layer);
        // Lava comes last, so that one worm cannot dig under another's pool.
        for is_lava in [false, true] {
            for hollow in
                self.caves.iter().filter(|hollow| !is_lava || hollow.lava_level > hollow.centre.z - hollow.radius)
            {
                for at in
                    Chunk::within(voxel_of(hollow.centre - hollow.radius), voxel_of(hollow.centre + hollow.radius))
                {
                    let centre = self.centre_of(layer, at);
                    if hollow.holds(centre)
                        && centre.z < self.cave_roofs[column_index(at.truncate())].into()
                        && (!is_lava || centre.z < hollow.lava_level)
                    {
                        chunk.set(at, if is_lava { Block::Lava } else { Block::Air });
                    }
                }
            }
        }
        for tree in self.trees.iter().filter(|_| !self.is_smooth()) {
            for at in Chunk::within(voxel_of(tree.bounds().min), voxel_of(tree.bounds().max)) {
                if chunk.get(at) == Block::Air {
                    chunk.set(at, tree.block_at(self.centre_of(layer, at), width));
                }
            }
        }
        for bore in &self.bores {
            let [low, high] = bore.heights.map(|height| bore.at.extend(voxel_of(DVec3::Z * height).z));
            // The turf stays, however thin the cover.
            let turf = voxel_of(DVec3::Z * (f64::from(self.column(bore.at).top) - 0.5)).z;
            Chunk::within(low, high.with_z(high.z.min(turf - 1))).for_each(|at| chunk.set(at, Block::Air));
        }
        self.edits_in(layer).for_each(|(at, block)| chunk.set(at, block));
        chunk
    }

    fn ground(&self, layer: i32) -> Chunk {
        let (step, first) = (self.tile.voxel_size().z as i32, self.origin(layer).as_ivec3());
        let mut chunk = Chunk::default();
        for (i, column) in self.columns.iter().enumerate() {
            let at = IVec2::new((i % PADDED) as i32, (i / PADDED) as i32) - 1;
            let is_border = at.min_element() < 0 || at.max_element() == CHUNK;
            let voxels = (column.top - if is_border { self.skirt() } else { 0 }).div_euclid(step) - layer * CHUNK;
            for z in -1..voxels.min(CHUNK + 1) {
                let depth = (voxels - 1 - z) * step;
                // A coarse step stands for a slope, whose surface is all that would show.
                let block = column.block_at_depth(if depth < 2 * self.skirt() { 0 } else { depth });
                let may_be_ore = block == Block::Stone && self.tile.level == 0;
                chunk
                    .set(at.extend(z), if may_be_ore { self.terrain.rock(first + at.extend(z), depth) } else { block });
            }
        }
        chunk
    }

    /// At a corner of a chunk's lattice: the colour of a block's plants, and the share of daylight that arrives.
    pub fn shade(&self, layer: i32, block: Block, corner: [usize; 3]) -> (Colour, f64) {
        let at = IVec2::new(corner[0] as i32, corner[1] as i32);
        let tint = block.tint(self.column(at).tint);
        if self.tile.level > 0 {
            return (tint, 1.0);
        }
        let surface = [IVec2::ZERO, IVec2::NEG_X, IVec2::NEG_Y, IVec2::NEG_ONE]
            .map(|step| self.column(at + step).top)
            .into_iter()
            .min();
        let depth = surface.unwrap_or(0) - layer * CHUNK - corner[2] as i32;
        (tint, daylight_at_depth(depth.into()))
    }
}
