//! Fills voxel chunks at any level of detail: the terrain, the city's earthworks, caves, trees, then the user's edits.

mod banks;
#[cfg(feature = "internals")]
mod meshing_job;
mod smooth;

use super::Edits;
use super::earthworks::{Earthworks, LocalEarthworks, Shaped};
use crate::construction::{Constructor, Woods};
use crate::geom::{Bounds, Point};
use crate::mesh::{Colour, Mesh};
use crate::terrain::{
    Block, CHUNK, Chunk, Column, Hollow, PADDED, THICKET_WIDTHS, Terrain, Tree, daylight_at_depth, mesh_chunk,
};
use banks::{Banks, COVERED_WIDTHS};
use glam::{DAffine3, DVec3, IVec2, IVec3};
use std::collections::BTreeSet;

/// Up to this level each tree has its shape, and edits show. Beyond it trees are impostors, and even blocks are
/// drawn smooth, since their steps would show only as stripes.
const LAST_DETAILED_LEVEL: u8 = 2;
/// No voxel tree stands nearer the city than this, and no cave comes nearer than that.
const TREE_SETBACK_M: f64 = 7.0;
const CAVE_SETBACK_M: f64 = 20.0;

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
    trees: Vec<Tree>,
    edits: Vec<(IVec3, Block)>,
}

impl<'a> Survey<'a> {
    pub fn new(tile: Tile, city: &'a Constructor, earthworks: &Earthworks, edits: &Edits) -> Self {
        let plan = &*city.plan;
        let (terrain, size, bounds) = (plan.terrain(), tile.voxel_size(), tile.bounds());
        let (local, surroundings) =
            (earthworks.within(plan, bounds.grown(2.0 * size.x + 24.0)), bounds.grown(size.x + 20.0));
        // Slopes need one more ring of heights around the border.
        const SIDE: usize = PADDED + 2;
        let centre = |i: usize| bounds.min + (Point::new((i % SIDE) as f64, (i / SIDE) as f64) - 1.5) * size.x;
        let (easts, norths): (Vec<f64>, Vec<f64>) =
            (0..SIDE).map(|i| centre(i * SIDE + i).into()).unzip::<f64, f64, _, _>();
        let elevations = terrain.elevations(&easts, &norths).into_iter().enumerate();
        let shaped: Vec<_> = elevations.map(|(i, elevation)| local.shape(centre(i), elevation, size.x)).collect();
        let is_detailed = tile.level <= LAST_DETAILED_LEVEL;
        let is_smooth = terrain.is_smooth() || !is_detailed;
        let banks = Banks { city, earthworks: &local, width: size.x };
        let smoothed = |i: usize, column: Column| {
            let away = |stride: usize| (shaped[i + stride].distance - shaped[i - stride].distance) / (2.0 * size.x);
            let height = banks.height(centre(i), shaped[i], Point::new(away(1), away(SIDE)));

            let around = [i - SIDE, i, i + SIDE].into_iter().flat_map(|row| &shaped[row - 1..=row + 1]);
            let water = banks.water_under(&shaped[i], around);
            Column { height, top: ((height / size.z + 0.5).floor() * size.z) as i32, water, ..column }
        };
        let column = |i: usize| {
            let rise = |stride: usize| (shaped[i + stride].height - shaped[i - stride].height) / (2.0 * size.x);
            let Shaped { height, distance, ground } = shaped[i];
            let step = if is_smooth { 1.0 } else { size.z };
            let top = ((height / step).floor() * step) as i32;
            // The step down to what lies under the city is no cliff.
            let slope = if distance < 2.0 * size.x { 0.0 } else { Point::new(rise(1), rise(SIDE)).length() };
            let column = terrain.column(centre(i), &ground, top, slope);
            let mut column = local.cultivate(centre(i), size.x, if is_smooth { smoothed(i, column) } else { column });
            if distance <= TREE_SETBACK_M {
                column.woods = 0.0;
            }
            let cave_roof = match distance {
                ..CAVE_SETBACK_M => i32::MIN,
                _ if ground.shore < 12.0 || ground.height < ground.level + 3.0 => column.top - 7,
                _ => column.top,
            };
            (column, cave_roof)
        };
        let places = || (1..=PADDED).flat_map(|y| (1..=PADDED).map(move |x| y * SIDE + x));
        let (columns, cave_roofs): (Vec<Column>, Vec<i32>) = places().map(column).unzip();
        let distances: Vec<f64> = places().map(|i| shaped[i].distance).collect();

        let is_wild = is_detailed && shaped.iter().any(|column| column.distance > -Tree::WIDEST_RADIUS_M);
        let (mut caves, mut trees) = (Vec::new(), Vec::new());
        if is_wild {
            caves = terrain.caves(surroundings);
            trees = terrain
                .trees(bounds.grown(size.x + Tree::WIDEST_RADIUS_M), |point| ground_for_tree(terrain, &local, point));
            trees.retain(|tree| !caves.iter().any(|hollow| hollow.holds(tree.foot - DVec3::Z)));
            // From afar only a cave's mouth shows.
            let is_seen = |hollow: &Hollow| {
                tile.level == 0
                    || tile.level == 1 && hollow.centre.z > terrain.elevation(hollow.centre.truncate()) - 8.0
            };
            caves.retain(|hollow| {
                bounds.distance_to(hollow.centre.truncate()) < hollow.radius + 2.0 * size.x && is_seen(hollow)
            });
        }
        if !is_detailed {
            trees = terrain.thickets(bounds, THICKET_WIDTHS[tile.thicket()], |point| {
                let i = bounds.owns(point).then(|| column_index(((point - bounds.min) / size.x).as_ivec2()))?;
                (distances[i] > TREE_SETBACK_M + 0.5 * size.x).then_some(columns[i])
            });
        }
        let edits = if is_detailed { edits.within(bounds.grown(size.x)) } else { Vec::new() };
        Self { tile, terrain, columns, distances, cave_roofs, caves, trees, edits }
    }

    /// Whether it is drawn as smooth ground, and not as cubes.
    pub fn is_smooth(&self) -> bool {
        self.terrain.is_smooth() || self.tile.level > LAST_DETAILED_LEVEL
    }

    pub fn sea_level(&self) -> Option<f64> {
        self.terrain.sea_level()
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

    /// Gives a fine tile walls where a point just outside it passes a test, as a coarse tile has all round.
    pub fn wall_off(&mut self, is_beyond: impl Fn(Point) -> bool) {
        const WALL_M: i32 = 12;
        for (i, column) in self.columns.iter_mut().enumerate().filter(|_| self.tile.level == 0) {
            let centre = self.tile.bounds().min + Point::new((i % PADDED) as f64, (i / PADDED) as f64) - 0.5;
            column.top -= if is_beyond(centre) { WALL_M } else { 0 };
        }
    }

    pub fn meets_city(&self) -> bool {
        (0..self.columns.len()).any(|i| self.is_covered(i))
    }

    /// Whether the city covers the whole tile, and nobody has dug there.
    pub fn is_buried(&self) -> bool {
        self.edits.is_empty() && (0..self.columns.len()).all(|i| self.is_covered(i))
    }

    /// Flattens the ground that the city covers, unless someone has dug in the tile. It is then a few triangles,
    /// which keep the sky from showing under distant sidewalks.
    pub fn level_what_is_covered(&mut self) {
        let covered = || (0..self.columns.len()).filter(|&i| self.is_covered(i) && self.edits.is_empty());
        let Some(lowest) = covered().map(|i| self.columns[i]).min_by(|a, b| a.height.total_cmp(&b.height)) else {
            return;
        };
        covered().collect::<Vec<_>>().into_iter().for_each(|i| self.columns[i] = lowest);
    }

    /// One chunk's faces, and its transform to the world.
    pub fn mesh(&self, layer: i32) -> (Mesh, DAffine3) {
        let mesh =
            mesh_chunk(&self.fill(layer), self.tile.level == 0, |block, corner| self.shade(layer, block, corner));
        (mesh, self.chunk_to_world(layer))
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

    /// Those that caves and edits reach.
    fn altered_layers(&self) -> BTreeSet<i32> {
        let caves = self.caves.iter().map(|hollow| [-1.0, 1.0].map(|side| hollow.centre.z + side * hollow.radius));
        let edits = self.edits.iter().map(|(voxel, _)| [voxel.z, voxel.z + 1].map(f64::from));
        caves.chain(edits).flat_map(|heights| self.layers_of(heights)).collect()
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

    pub fn fill(&self, layer: i32) -> Chunk {
        let (size, origin) = (self.tile.voxel_size(), self.origin(layer));
        let (voxel_of, centre_of) = (
            |point: DVec3| ((point - origin) / size).floor().as_ivec3(),
            |at: IVec3| origin + (at.as_dvec3() + 0.5) * size,
        );
        let mut chunk = self.ground(layer);
        // Lava comes last, so that one worm cannot dig under another's pool.
        for is_lava in [false, true] {
            for hollow in
                self.caves.iter().filter(|hollow| !is_lava || hollow.lava_level > hollow.centre.z - hollow.radius)
            {
                for at in
                    Chunk::within(voxel_of(hollow.centre - hollow.radius), voxel_of(hollow.centre + hollow.radius))
                {
                    let centre = centre_of(at);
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
                    chunk.set(at, tree.block_at(centre_of(at), size.x));
                }
            }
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

fn ground_for_tree(terrain: &Terrain, earthworks: &LocalEarthworks, point: Point) -> Option<Column> {
    let here =
        Some(earthworks.shape(point, terrain.elevation(point), 1.0)).filter(|here| here.distance > TREE_SETBACK_M)?;
    let rise = |step: Point| terrain.elevation(point + step) - terrain.elevation(point - step);
    let wild = terrain.column(
        point,
        &here.ground,
        here.height.floor() as i32,
        Point::new(rise(Point::X), rise(Point::Y)).length() / 2.0,
    );
    Some(earthworks.cultivate(point, 1.0, wild))
}

#[cfg(test)]
mod tests;
