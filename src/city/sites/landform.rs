//! The lie of the land around a district: its heights with the bumps smoothed away, and how steep it is.

use super::lattice::Lattice;
use crate::geom::Point;
use crate::noise::Seed;
use crate::terrain::Terrain;
use glam::IVec2;
use std::collections::BTreeMap;

pub const LANDFORM_CELL_M: f64 = 16.0;
/// As rise over run. Nothing is built on steeper ground.
pub const STEEPEST_BUILT: f64 = 0.6;
const TILE_CELLS: i32 = 16;
const HEIGHT_PASSES: usize = 3;
const STEEPNESS_PASSES: usize = 2;
/// Each pass and each difference spoils one more row at a tile's edge.
const MARGIN_CELLS: i32 = (HEIGHT_PASSES + STEEPNESS_PASSES) as i32 + 1;
const SIDE: usize = (TILE_CELLS + 1 + 2 * MARGIN_CELLS) as usize;

struct Tile {
    heights: Vec<f64>,
    steepness: Vec<f64>,
}

/// On a lattice that is tied to the world. It counts as level far from the outline.
pub struct Landform {
    tiles: BTreeMap<[i32; 2], Tile>,
}

impl Landform {
    pub fn around(outline: &[Point], terrain: &Terrain) -> Self {
        let pitch = LANDFORM_CELL_M * f64::from(TILE_CELLS);
        let lattice = Lattice { seed: Seed(0), axis: Point::X, pitch, jitter: 0.0 };
        let is_level = terrain.range().0 == terrain.range().1;
        let cells = if is_level { Vec::new() } else { lattice.cells_over(outline, 2.0 * LANDFORM_CELL_M) };
        Self { tiles: cells.into_iter().map(|cell| (cell.to_array(), Tile::new(cell, terrain))).collect() }
    }

    /// Each lattice square's south-west corner, and how steep it is.
    pub fn squares(&self) -> impl Iterator<Item = (IVec2, f64)> {
        self.tiles.iter().flat_map(|(&cell, tile)| {
            let within = (0..TILE_CELLS * TILE_CELLS).map(|i| IVec2::new(i % TILE_CELLS, i / TILE_CELLS));
            within.map(move |at| (IVec2::from(cell) * TILE_CELLS + at, mean(corners(&tile.steepness, at))))
        })
    }

    /// Anticlockwise from the south-west.
    pub fn heights_of(&self, square: IVec2) -> [f64; 4] {
        self.find(square).map_or([0.0; 4], |(tile, at)| corners(&tile.heights, at))
    }

    /// As rise over run.
    pub fn steepness(&self, point: Point) -> f64 {
        self.find(square_of(point)).map_or(0.0, |(tile, at)| mean(corners(&tile.steepness, at)))
    }

    /// A unit direction, or zero on level ground.
    pub fn uphill(&self, point: Point) -> Point {
        let [a, b, c, d] = self.heights_of(square_of(point));
        Point::new(b + c - a - d, c + d - a - b).normalize_or_zero()
    }

    fn find(&self, square: IVec2) -> Option<(&Tile, IVec2)> {
        let size = IVec2::splat(TILE_CELLS);
        Some((self.tiles.get(&square.div_euclid(size).to_array())?, square.rem_euclid(size)))
    }
}

impl Tile {
    fn new(cell: IVec2, terrain: &Terrain) -> Self {
        let lines = |first: i32| -> Vec<f64> {
            (0..SIDE as i32).map(|i| f64::from(first * TILE_CELLS - MARGIN_CELLS + i) * LANDFORM_CELL_M).collect()
        };
        // The sea bed is no slope that a street has to climb.
        let sea = terrain.sea_level().unwrap_or(f64::MIN);
        let natural = terrain.elevations(&lines(cell.x), &lines(cell.y)).into_iter().map(|it| it.max(sea)).collect();
        let heights = blurred(natural, HEIGHT_PASSES);
        let slope = |i: usize| {
            let rise = |stride: usize| heights[(i + stride).min(SIDE * SIDE - 1)] - heights[i.saturating_sub(stride)];
            Point::new(rise(1), rise(SIDE)).length() / (2.0 * LANDFORM_CELL_M)
        };
        Self { steepness: blurred((0..SIDE * SIDE).map(slope).collect(), STEEPNESS_PASSES), heights }
    }
}

fn square_of(point: Point) -> IVec2 {
    (point / LANDFORM_CELL_M).floor().as_ivec2()
}

fn corners(values: &[f64], at: IVec2) -> [f64; 4] {
    Lattice::corners_of(at + MARGIN_CELLS).map(|corner| values[corner.y as usize * SIDE + corner.x as usize])
}

fn mean(corners: [f64; 4]) -> f64 {
    corners.iter().sum::<f64>() / 4.0
}

fn blurred(mut values: Vec<f64>, passes: usize) -> Vec<f64> {
    for stride in [1, SIDE].repeat(passes) {
        let around =
            |i: usize| values[i.saturating_sub(stride)] + 2.0 * values[i] + values[(i + stride).min(SIDE * SIDE - 1)];
        values = (0..values.len()).map(|i| around(i) / 4.0).collect();
    }
    values
}

/// The natural ground's rise for each metre east and north, over the length of a house.
pub fn gradient(terrain: &Terrain, point: Point) -> Point {
    const REACH_M: f64 = 8.0;
    let height = |at: Point| terrain.elevation(at).max(terrain.sea_level().unwrap_or(f64::MIN));
    Point::from([Point::X, Point::Y].map(|way| height(point + way * REACH_M) - height(point - way * REACH_M)))
        / (2.0 * REACH_M)
}
