//! Fills voxel chunks at any level of detail: the terrain, then the city's earthworks, then trees.

use super::earthworks::{Earthworks, LocalEarthworks};
use crate::city::CityPlan;
use crate::geom::{Bounds, Point};
use crate::mesh::Colour;
use crate::terrain::{Block, CHUNK, Chunk, Column, PADDED, Terrain, Tree};
use glam::{DVec3, IVec2, IVec3};
use std::ops::RangeInclusive;

/// Up to this level each tree has its shape. Beyond it, woods are a raised canopy.
const LAST_LEVEL_WITH_TREES: u8 = 2;
const CANOPY_HEIGHT_M: i32 = 7;
/// No voxel tree stands nearer the city than this.
const TREE_SETBACK_M: f64 = 7.0;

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
}

/// All that is known of a tile before its chunks are filled.
pub struct Survey {
    pub tile: Tile,
    /// With a border of one, row by row.
    columns: Vec<Column>,
    trees: Vec<Tree>,
    /// Whether any of it lies under the sea.
    pub is_wet: bool,
}

impl Survey {
    pub fn new(tile: Tile, plan: &CityPlan, earthworks: &Earthworks) -> Self {
        let (terrain, size, bounds) = (plan.terrain(), tile.voxel_size(), tile.bounds());
        let local = earthworks.within(plan, bounds.grown(2.0 * size.x + 24.0));
        // Slopes need one more ring of heights around the border.
        const SIDE: usize = PADDED + 2;
        let centre = |i: usize| bounds.min + (Point::new((i % SIDE) as f64, (i / SIDE) as f64) - 1.5) * size.x;
        let shaped: Vec<_> = (0..SIDE * SIDE).map(|i| local.shape(centre(i), size.x)).collect();
        let column = |i: usize| {
            let rise = |stride: usize| (shaped[i + stride].height - shaped[i - stride].height) / (2.0 * size.x);
            let top = ((shaped[i].height / size.z).floor() * size.z) as i32;
            // The step down to what lies under the city is no cliff.
            let slope = if shaped[i].distance < 2.0 * size.x { 0.0 } else { Point::new(rise(1), rise(SIDE)).length() };
            let column = terrain.column(centre(i), top, slope);
            let has_canopy = tile.level > LAST_LEVEL_WITH_TREES
                && column.woods > 0.3
                && shaped[i].distance > TREE_SETBACK_M + size.x;
            if has_canopy { Column { top: top + CANOPY_HEIGHT_M, surface: Block::Leaves, ..column } } else { column }
        };
        let columns: Vec<Column> =
            (1..=PADDED).flat_map(|y| (1..=PADDED).map(move |x| y * SIDE + x)).map(column).collect();
        let is_all_city = shaped.iter().all(|column| column.distance < -Tree::WIDEST_RADIUS_M);
        let trees = if tile.level > LAST_LEVEL_WITH_TREES || is_all_city {
            Vec::new()
        } else {
            terrain.trees(bounds.grown(size.x + Tree::WIDEST_RADIUS_M), |point| ground_for_tree(terrain, &local, point))
        };
        let is_wet = terrain.sea_level().is_some_and(|sea| columns.iter().any(|column| f64::from(column.top) < sea));
        Self { tile, columns, trees, is_wet }
    }

    /// The chunks, counted up from height 0, that may have a face.
    pub fn layers(&self) -> RangeInclusive<i32> {
        let tops = || self.columns.iter().map(|column| f64::from(column.top));
        let highest = tops().chain(self.trees.iter().map(|tree| tree.bounds().max.z)).fold(f64::MIN, f64::max);
        let lowest = tops().fold(f64::MAX, f64::min) - f64::from(self.skirt() + 1);
        let layer = |height: f64| (height / self.tile.voxel_size().z / f64::from(CHUNK)).floor() as i32;
        layer(lowest)..=layer(highest)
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
        let (step, mut chunk) = (size.z as i32, Chunk::default());
        for (i, column) in self.columns.iter().enumerate() {
            let at = IVec2::new((i % PADDED) as i32, (i / PADDED) as i32) - 1;
            let is_border = at.min_element() < 0 || at.max_element() == CHUNK;
            let voxels = (column.top - if is_border { self.skirt() } else { 0 }).div_euclid(step) - layer * CHUNK;
            for z in -1..voxels.min(CHUNK + 1) {
                let depth = (voxels - 1 - z) * step;
                // A coarse step stands for a slope, whose surface is all that would show.
                chunk.set(at.extend(z), column.block_at_depth(if depth < 2 * self.skirt() { 0 } else { depth }));
            }
        }
        for tree in &self.trees {
            let voxel = |point: DVec3| ((point - origin) / size).floor().as_ivec3();
            for at in Chunk::within(voxel(tree.bounds().min), voxel(tree.bounds().max)) {
                if chunk.get(at) == Block::Air {
                    chunk.set(at, tree.block_at(origin + (at.as_dvec3() + 0.5) * size, size.x));
                }
            }
        }
        chunk
    }

    /// The colour of plants at a corner of the tile's lattice.
    pub fn tint(&self, block: Block, [x, y, _]: [usize; 3]) -> Colour {
        let grass = self.columns[(y + 1) * PADDED + x + 1].tint;
        match block {
            Block::Leaves if self.tile.level > LAST_LEVEL_WITH_TREES => grass.mixed(Colour(0x3F7A36), 0.6),
            Block::Leaves => grass.mixed(Colour(0x4F9A34), 0.4).shaded(1.1),
            Block::Needles => grass.mixed(Colour(0x2F6A48), 0.8),
            _ => grass,
        }
    }

    pub fn locate(voxel: IVec3) -> (Tile, i32, IVec3) {
        let chunk = voxel.div_euclid(IVec3::splat(CHUNK));
        (Tile { level: 0, cell: chunk.truncate().into() }, chunk.z, voxel - chunk * CHUNK)
    }
}

fn ground_for_tree(terrain: &Terrain, earthworks: &LocalEarthworks, point: Point) -> Option<Column> {
    let here = Some(earthworks.shape(point, 1.0)).filter(|here| here.distance > TREE_SETBACK_M)?;
    let rise = |step: Point| terrain.elevation(point + step) - terrain.elevation(point - step);
    Some(terrain.column(point, here.height.floor() as i32, Point::new(rise(Point::X), rise(Point::Y)).length() / 2.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Config;

    #[test]
    fn no_voxel_pokes_through_the_city_and_no_drop_opens_at_its_edge() {
        let text = r#"(terrain: (heights: Perlin(range: (0, 140), wavelength: 300)),
                       districts: [(name: "a", area: Rect(center: (0, 0), size: 200, rotation: 20))])"#;
        let plan = CityPlan::new(&Config::parse("test", text).unwrap()).unwrap();
        let (earthworks, ground) = (Earthworks::new(&plan), &plan.ground);
        let tiles = (0..4).flat_map(|level| {
            Bounds::around(Point::ZERO, 150.0)
                .cells(f64::from(CHUNK << level))
                .map(move |cell| Tile { level, cell: cell.into() })
        });
        for tile in tiles {
            let width = tile.voxel_size().x;
            for (i, column) in Survey::new(tile, &plan, &earthworks).columns.iter().enumerate() {
                let corner = tile.bounds().min + (Point::new((i % PADDED) as f64, (i / PADDED) as f64) - 1.0) * width;
                for point in (Bounds { min: corner, max: corner + width }).corners() {
                    let (rise, outside) =
                        (f64::from(column.top) - ground.grade.height(point), ground.footprint[0].distance_to(point));
                    assert!(rise < 0.0 || !ground.extent[0].contains(point), "through the asphalt at {point}");
                    assert!(rise < crate::city::KERB_HEIGHT_M || outside > 0.0, "through the verge at {point}");
                    assert!(
                        rise > -1.05 || width > 1.0 || !(0.01..1.0).contains(&outside),
                        "a drop of {rise} at {point}"
                    );
                }
            }
        }
    }
}
