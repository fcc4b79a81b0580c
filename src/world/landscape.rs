//! The land in tiles, at any level of detail. A tile is surveyed first, and then meshed as blocks or as smooth ground.

mod banks;
mod blocks;
mod bores;
#[cfg(feature = "internals")]
mod meshing_job;
mod smooth;
mod surveying;

use crate::construction::Woods;
use crate::geom::{Bounds, Point};
use crate::terrain::{Block, CHUNK, Chunk, Column, Hollow, PADDED, THICKET_WIDTHS, Terrain, Tree};
use banks::COVERED_WIDTHS;
use bores::Bore;
use glam::{DAffine3, DVec3, IVec2, IVec3};
use std::collections::BTreeSet;

/// Up to this level each tree has its shape, and edits show. Beyond it trees are impostors, and even blocks are
/// drawn smooth, since their steps would show only as stripes.
const LAST_DETAILED_LEVEL: u8 = 2;

/// A square of `CHUNK` × `CHUNK` columns. Each level has columns twice as wide as the last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile {
    pub level: u8,
    pub cell: [i32; 2],
}

impl Tile {
    pub fn bounds(self) -> Bounds {
        Bounds::of_cell(self.cell.into(), f64::from(CHUNK << self.level))
    }

    /// Coarse voxels grow less in height than in width, which keeps skylines and shores true.
    pub fn voxel_size(self) -> DVec3 {
        IVec2::splat(1 << self.level).extend(1 << (self.level / 2)).as_dvec3()
    }

    /// The place among [`THICKET_WIDTHS`] of what each of its trees stands for.
    fn thicket(self) -> usize {
        usize::from(self.level.saturating_sub(LAST_DETAILED_LEVEL + 1)).min(THICKET_WIDTHS.len() - 1)
    }
}

/// All that is known of a tile before its chunks are filled.
pub struct Survey<'a> {
    pub tile: Tile,
    terrain: &'a Terrain,
    /// With a border of one, row by row.
    columns: Vec<Column>,
    /// For each column, the height that caves stay under.
    cave_roofs: Vec<i32>,
    /// For each column, how far it is from the city; negative under it.
    distances: Vec<f64>,
    caves: Vec<Hollow>,
    bores: Vec<Bore>,
    trees: Vec<Tree>,
    edits: Vec<(IVec3, Block)>,
}

impl Survey<'_> {
    /// Whether it is drawn as smooth ground, and not as cubes.
    pub fn is_smooth(&self) -> bool {
        self.terrain.is_smooth() || self.tile.level > LAST_DETAILED_LEVEL
    }

    pub fn sea_level(&self) -> Option<f64> {
        self.terrain.any_sea_level()
    }

    /// How its trees are drawn, if it is smooth.
    pub fn woods(&self) -> Woods {
        if self.tile.level <= LAST_DETAILED_LEVEL { Woods::Near } else { Woods::Far(self.tile.thicket()) }
    }

    /// Whether the city covers all of a column, and all that it shapes.
    fn is_covered(&self, i: usize) -> bool {
        self.distances[i] < -COVERED_WIDTHS * self.tile.voxel_size().x
    }

    /// From −1 to `CHUNK` each way.
    pub fn column(&self, at: IVec2) -> &Column {
        &self.columns[column_index(at)]
    }

    /// Whether the city hides all voxels at a point in the tile, or on its edge. It may not where someone has dug or built.
    pub fn is_under_city(&self, point: Point) -> bool {
        self.edits.is_empty()
            && self.is_covered(column_index(((point - self.tile.bounds().min) / self.tile.voxel_size().x).as_ivec2()))
    }

    pub fn meets_city(&self) -> bool {
        (0..self.columns.len()).any(|i| self.is_covered(i))
    }

    /// Whether the city covers the whole tile, and nobody has dug there.
    pub fn is_buried(&self) -> bool {
        self.edits.is_empty() && (0..self.columns.len()).all(|i| self.is_covered(i))
    }

    /// Flattens the ground that the city covers, unless someone has dug in the tile or a tunnel is under it. It is
    /// then a few triangles, which keep the sky from showing under distant sidewalks.
    pub fn level_what_is_covered(&mut self) {
        let is_whole = self.edits.is_empty() && self.bores.is_empty();
        let covered = || (0..self.columns.len()).filter(|&i| self.is_covered(i) && is_whole);
        let Some(lowest) = covered().map(|i| self.columns[i]).min_by(|a, b| a.height.total_cmp(&b.height)) else {
            return;
        };
        covered().collect::<Vec<_>>().into_iter().for_each(|i| self.columns[i] = lowest);
    }

    fn chunk_to_world(&self, layer: i32) -> DAffine3 {
        DAffine3::from_translation(self.origin(layer)) * DAffine3::from_scale(self.tile.voxel_size())
    }

    /// The voxel that holds a point, counted from a chunk's least corner.
    fn voxel_of(&self, layer: i32, point: DVec3) -> IVec3 {
        ((point - self.origin(layer)) / self.tile.voxel_size()).floor().as_ivec3()
    }

    fn centre_of(&self, layer: i32, voxel: IVec3) -> DVec3 {
        self.origin(layer) + (voxel.as_dvec3() + 0.5) * self.tile.voxel_size()
    }

    /// Those in a chunk and its border.
    fn edits_in(&self, layer: i32) -> impl Iterator<Item = (IVec3, Block)> {
        self.edits.iter().flat_map(move |&(voxel, block)| {
            let at = self.voxel_of(layer, voxel.as_dvec3() + 0.5);
            Chunk::within(at, at).map(move |at| (at, block))
        })
    }

    /// The chunks, counted up from height 0, that may have a face.
    pub fn layers(&self) -> BTreeSet<i32> {
        let tops = || self.columns.iter().map(|column| f64::from(column.top));
        let highest = tops().chain(self.trees.iter().map(|tree| tree.bounds().max.z)).fold(f64::MIN, f64::max);
        let ground = [tops().fold(f64::MAX, f64::min) - f64::from(self.skirt()), highest];
        self.layers_of(ground).chain(self.altered_layers()).collect()
    }

    /// Those that caves, tunnels and edits reach.
    fn altered_layers(&self) -> BTreeSet<i32> {
        let caves = self.caves.iter().map(|hollow| [-1.0, 1.0].map(|side| hollow.centre.z + side * hollow.radius));
        let edits = self.edits.iter().map(|(voxel, _)| [voxel.z, voxel.z + 1].map(f64::from));
        caves
            .chain(self.bores.iter().map(|bore| bore.heights))
            .chain(edits)
            .flat_map(|heights| self.layers_of(heights))
            .collect()
    }

    fn layers_of(&self, [low, high]: [f64; 2]) -> std::ops::RangeInclusive<i32> {
        let layer = |height: f64| (height / self.tile.voxel_size().z / f64::from(CHUNK)).floor() as i32;
        layer(low - 2.0)..=layer(high + 1.0)
    }

    /// A coarse tile's border is lowered by this much. That gives it walls, which hide the cracks
    /// between it and finer neighbours. Those are nearer the eye, so they need none.
    fn skirt(&self) -> i32 {
        if self.tile.level == 0 { 0 } else { 3 << self.tile.level }
    }

    pub fn origin(&self, layer: i32) -> DVec3 {
        self.tile.bounds().min.extend(f64::from(layer * CHUNK) * self.tile.voxel_size().z)
    }

    /// A place just above each stretch of lava in the tile.
    pub fn lava_glows(&self) -> impl Iterator<Item = DVec3> {
        let mut last = DVec3::INFINITY;
        let pools = self
            .caves
            .iter()
            .filter(|hollow| hollow.has_lava())
            .map(|hollow| hollow.centre.with_z(hollow.lava_level + 1.5));
        pools.filter(move |&glow| {
            let at = (glow.truncate() - self.tile.bounds().min).floor().as_ivec2();
            let is_ours =
                at.min_element() >= 0 && at.max_element() < CHUNK && glow.z < self.cave_roofs[column_index(at)].into();
            let is_new = is_ours && glow.distance(last) > 6.0;
            last = if is_new { glow } else { last };
            is_new
        })
    }
}

/// A voxel's tile and layer, and its place in that chunk.
pub fn locate(voxel: IVec3) -> (Tile, i32, IVec3) {
    let chunk = voxel.div_euclid(IVec3::splat(CHUNK));
    (Tile { level: 0, cell: chunk.truncate().into() }, chunk.z, voxel - chunk * CHUNK)
}

fn column_index(at: IVec2) -> usize {
    (at.y + 1) as usize * PADDED + (at.x + 1) as usize
}

#[cfg(test)]
mod tests;
