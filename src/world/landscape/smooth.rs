//! A surveyed tile as smooth ground. Lava and the blocks that a user has placed stay cubes.

use super::{Survey, column_index};
use crate::geom::Point;
use crate::mesh::Mesh;
use crate::terrain::{
    Block, CHUNK, CORNERS, Chunk, CornerSet, Hollow, PADDED, Palette, SmoothMesher, Tree, Volume, columns_around,
    mesh_chunk,
};
use glam::{DAffine3, DVec3, IVec2, IVec3};

/// The height field gives way to the net where a cave or a pit comes within this many widths of the surface.
const ROOF_WIDTHS: f64 = 2.6;
/// A skirt is this many widths deep, or that many where it might hang into a cave.
const SKIRT_WIDTHS: [f64; 2] = [3.0, 1.0];

/// Each mesh comes with its transform to the world.
pub struct SmoothTile {
    pub ground: (Mesh, DAffine3),
    pub cubes: Vec<(Mesh, DAffine3)>,
}

/// What is known of a smooth tile before it is meshed.
pub struct SmoothVoxels {
    opened: CornerSet,
    /// Those that are more than a height field, each with its cubes.
    chunks: Vec<(Volume, Option<Chunk>)>,
}

impl Survey<'_> {
    pub fn smooth_voxels(&self) -> SmoothVoxels {
        let opened = self.opened_corners();
        let layers = if opened == [0; CORNERS] { self.altered_layers() } else { self.layers() };
        let chunk = |layer: i32| {
            let volume = self.volume(layer);
            let cubes = self.cubes(&volume);
            (volume, cubes)
        };
        SmoothVoxels { opened, chunks: layers.into_iter().map(chunk).collect() }
    }

    /// It needs a skirt if it may lie beside a tile of another level.
    pub fn smooth_meshes(&self, voxels: &SmoothVoxels, palette: &Palette, has_skirt: bool) -> SmoothTile {
        let (size, is_fine) = (self.tile.voxel_size(), self.tile.level == 0);
        let mut mesher = SmoothMesher::new(&self.columns, palette, size, voxels.opened);
        mesher.add_height_field(&self.corners_at_citys_edge());
        if has_skirt {
            mesher.add_skirt(SKIRT_WIDTHS[usize::from(!voxels.chunks.is_empty())] * size.x);
        }
        let mut cubes = Vec::new();
        for (volume, chunk) in &voxels.chunks {
            let (layer, first) = (volume.layer, self.origin(volume.layer).as_ivec3());
            mesher.add_net(volume, &|at, depth| {
                if is_fine { self.terrain.rock(first + at, depth) } else { Block::Stone }
            });
            if let Some(chunk) = chunk {
                let mesh = mesh_chunk(chunk, is_fine, |block, corner| self.shade(layer, block, corner));
                cubes.push((mesh, self.chunk_to_world(layer)));
            }
        }
        let origin = self.tile.bounds().min.extend(mesher.base);
        let to_world = DAffine3::from_translation(origin) * DAffine3::from_scale(DVec3::splat(size.x));
        SmoothTile { ground: (mesher.finish(), to_world), cubes }
    }

    /// The height of smooth ground at a point in the tile, where no cave or pit opens.
    pub fn smooth_height(&self, point: Point) -> f64 {
        let at = (point - self.tile.bounds().min) / self.tile.voxel_size().x;
        let first = at.floor().clamp(Point::ZERO, Point::splat(f64::from(CHUNK - 1)));
        let corner = |x: usize, y: usize| {
            let around = columns_around(first.x as usize + x, first.y as usize + y);
            around.iter().map(|&i| self.columns[i].height).sum::<f64>() / 4.0
        };
        let within = at - first;
        let row = |y: usize| corner(0, y) * (1.0 - within.x) + corner(1, y) * within.x;
        row(0) * (1.0 - within.y) + row(1) * within.y
    }

    /// For each column, row by row, a height that no ground or cube in it or beside it rises above.
    pub fn highest_nearby(&self) -> Vec<f64> {
        let cubes = self.edits.iter().map(|(voxel, _)| f64::from(voxel.z + 1)).fold(f64::NEG_INFINITY, f64::max);
        let highest = |i: i32| {
            let around = (0..9).map(|step| IVec2::new(i % CHUNK + step % 3 - 1, i / CHUNK + step / 3 - 1));
            around.map(|at| self.column(at).height).fold(cubes, f64::max)
        };
        (0..CHUNK * CHUNK).map(highest).collect()
    }

    /// The tile's own trees, each on the smooth ground. One whose ground has been dug away is gone.
    pub fn standing_trees(&self) -> Vec<Tree> {
        let is_felled = |tree: &Tree| {
            let root = (tree.foot - DVec3::Z * 0.5).floor().as_ivec3();
            self.edits.iter().any(|&(voxel, _)| voxel.truncate() == root.truncate() && (voxel.z - root.z).abs() <= 1)
        };
        let own = self.trees.iter().filter(|tree| self.tile.bounds().owns(tree.foot.truncate()));
        let placed = own.map(|tree| Tree { foot: tree.foot.with_z(self.smooth_height(tree.foot.truncate())), ..*tree });
        placed.filter(|tree| !is_felled(tree)).collect()
    }

    /// The same voxels as [`Self::fill`] has, without the cubes.
    pub fn volume(&self, layer: i32) -> Volume {
        let (size, origin) = (self.tile.voxel_size(), self.origin(layer));
        let mut volume = Volume::under(&self.columns, layer, size.z);
        for hollow in self.caves_in(layer) {
            for (at, [low, high]) in self.spans_of(hollow) {
                let (i, aside) = (column_index(at), self.centre_of(layer, at.extend(0)) - hollow.centre);
                // Where a cave may open to the sky, the surface is its only roof.
                let roof = if self.cave_roofs[i] < self.columns[i].top { self.cave_roofs[i].into() } else { f64::MAX };
                let [low, high] = [low, high].map(|height| (height - origin.z) / size.z - 0.5);
                for z in (low.ceil() as i32).max(-1)..=(high.floor() as i32).min(CHUNK) {
                    let centre = hollow.centre + aside + DVec3::Z * (f64::from(z) * size.z);
                    volume.carve(at.extend(z), hollow.distance_to(centre).max(centre.z - roof));
                }
            }
        }
        for bore in &self.bores {
            let [floor, ceiling] = bore.heights;
            let [low, high] = [floor - size.z, ceiling + size.z].map(|it| self.voxel_of(layer, DVec3::Z * it).z);
            for at in Chunk::within(bore.at.extend(low), bore.at.extend(high)) {
                let height = self.centre_of(layer, at).z;
                volume.carve(at, (floor - height).max(height - ceiling));
            }
        }
        self.edits_in(layer).for_each(|(at, _)| volume.dig(at));
        volume
    }

    /// The lava and the placed blocks in a chunk, if it has any.
    pub fn cubes(&self, volume: &Volume) -> Option<Chunk> {
        let layer = volume.layer;
        let mut chunk: Option<Chunk> = None;
        for hollow in self.caves_in(layer).filter(|hollow| hollow.lava_level > hollow.centre.z - hollow.radius) {
            // A pool reaches into the cave's wall, so that no gap shows between them.
            for (at, [low, high]) in self.spans_of(hollow) {
                let [low, high] = [low, high.min(hollow.lava_level) - 0.5].map(|it| DVec3::Z * it);
                let [low, high] = [low, high].map(|it| at.extend(self.voxel_of(layer, it).z));
                Chunk::within(low, high).for_each(|at| chunk.get_or_insert_default().set(at, Block::Lava));
            }
        }
        for (at, block) in self.edits_in(layer) {
            chunk.get_or_insert_default().set(at, block);
        }
        // The surface may lie half a voxel under a block that stands on it, so the block is carried down into it.
        for &(voxel, block) in self.edits.iter().filter(|(_, block)| *block != Block::Air) {
            let below = self.voxel_of(layer, voxel.as_dvec3() + 0.5) - IVec3::Z;
            for at in Chunk::within(below, below).filter(|&at| volume.is_solid(at)) {
                chunk.get_or_insert_default().set(at, block);
            }
        }
        chunk
    }

    /// The hollows that shape a chunk or its border.
    fn caves_in(&self, layer: i32) -> impl Iterator<Item = &Hollow> {
        let size = self.tile.voxel_size();
        let (middle, reach) = (self.centre_of(layer, IVec3::splat(CHUNK / 2)).z, f64::from(CHUNK / 2 + 2) * size.z);
        let margin = reach + Volume::CAVE_REACH * size.x;
        self.caves.iter().filter(move |hollow| (hollow.centre.z - middle).abs() < hollow.radius + margin)
    }

    /// For each column that a hollow shapes, the heights between which it does.
    fn spans_of(&self, hollow: &Hollow) -> impl Iterator<Item = (IVec2, [f64; 2])> {
        let reach = hollow.radius + Volume::CAVE_REACH * self.tile.voxel_size().x;
        let [low, high] = [-reach, reach].map(|it| self.voxel_of(0, hollow.centre + it).with_z(0));
        let grown = Hollow { radius: reach, ..*hollow };
        Chunk::within(low, high).filter_map(move |at| {
            let span = grown.span_over(self.centre_of(0, at).truncate())?;
            (self.cave_roofs[column_index(at.truncate())] > i32::MIN).then_some((at.truncate(), span))
        })
    }

    fn opened_corners(&self) -> CornerSet {
        let (size, mut opened) = (self.tile.voxel_size(), [0; CORNERS]);
        if self.caves.is_empty() && self.bores.is_empty() && self.edits.is_empty() {
            return opened;
        }
        // For each column, the highest that its ground is hollow.
        let mut ceilings = vec![f64::NEG_INFINITY; PADDED * PADDED];
        let mut hollow_out = |at: IVec2, [low, high]: [f64; 2]| {
            let i = column_index(at);
            if low <= self.columns[i].height {
                ceilings[i] = ceilings[i].max(high);
            }
        };
        for (at, [low, high]) in self.caves.iter().flat_map(|hollow| self.spans_of(hollow)) {
            let roof = f64::from(self.cave_roofs[column_index(at)]);
            hollow_out(at, [low, (high - size.x).min(roof)]);
        }
        self.bores.iter().for_each(|bore| hollow_out(bore.at, bore.heights));
        for &(voxel, _) in &self.edits {
            let at = self.voxel_of(0, voxel.as_dvec3() + 0.5);
            let (centre, column) = (self.centre_of(0, at).z, at.with_z(0));
            Chunk::within(column, column).for_each(|at| hollow_out(at.truncate(), [centre, centre]));
        }
        for (y, row) in opened.iter_mut().enumerate() {
            for x in 0..CORNERS {
                let around = columns_around(x, y);
                let lowest = around.iter().map(|&i| self.columns[i].height).fold(f64::INFINITY, f64::min);
                *row |= u64::from(around.iter().any(|&i| ceilings[i] > lowest - ROOF_WIDTHS * size.x)) << x;
            }
        }
        opened
    }

    /// Simplifying these might lift the ground through a sidewalk.
    fn corners_at_citys_edge(&self) -> CornerSet {
        let (reach, mut corners) = (1.5 * self.tile.voxel_size().x, [0; CORNERS]);
        for (y, row) in corners.iter_mut().enumerate() {
            for x in 0..CORNERS {
                *row |= u64::from(self.distances[y * PADDED + x].abs() < reach) << x;
            }
        }
        corners
    }
}
