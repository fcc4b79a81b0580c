//! The ground that an export covers, and how tiles divide it.

use super::Options;
use crate::construction::CELL_M;
use crate::geom::{Bounds, Point};
use crate::world::World;
use std::collections::BTreeSet;

/// With no city and no region, the terrain reaches this far from the origin.
const WILDERNESS_M: f64 = 256.0;

/// The squares of 128 m that hold the city, and those that hold terrain.
#[derive(Debug, Clone, Default)]
pub struct Extent {
    pub(super) cells: Vec<[i32; 2]>,
    pub(super) land: Vec<[i32; 2]>,
}

/// One square of a grid that is fixed to the origin.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct ExtentTile {
    /// Its number east and north.
    pub place: [i32; 2],
    pub region: Bounds,
}

pub(super) fn square(cell: [i32; 2]) -> Bounds {
    Bounds::of_cell(cell.into(), CELL_M)
}

/// Such as `3e-2s`. Names have only the letters that ids have.
pub(super) fn cell_name([east, north]: [i32; 2]) -> String {
    format!("{}{}-{}{}", east.abs(), if east < 0 { 'w' } else { 'e' }, north.abs(), if north < 0 { 's' } else { 'n' })
}

/// The squares that share more than an edge with an area.
fn squares(area: Bounds, size: f64) -> impl Iterator<Item = [i32; 2]> {
    area.grown(-1e-6).cells(size).map(Into::into)
}

impl Extent {
    pub fn of(world: &World, options: &Options) -> Self {
        let cells = world.city().cells();
        let land: BTreeSet<[i32; 2]> = if cells.is_empty() {
            squares(options.region.unwrap_or(Bounds::around(Point::ZERO, WILDERNESS_M)), CELL_M).collect()
        } else {
            let is_at_edge = |&&[x, y]: &&[i32; 2]| {
                [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]].iter().any(|it| !cells.contains(it))
            };
            let around =
                cells.iter().filter(is_at_edge).flat_map(|&cell| squares(square(cell).grown(options.margin), CELL_M));
            around.chain(cells.iter().copied()).collect()
        };
        Self { cells: cells.into_iter().collect(), land: land.into_iter().collect() }.within(options.region)
    }

    pub(super) fn within(&self, region: Option<Bounds>) -> Self {
        let keep = |all: &[[i32; 2]]| {
            all.iter()
                .copied()
                .filter(|&it| region.is_none_or(|region| region.grown(-1e-6).meets(square(it))))
                .collect()
        };
        Self { cells: keep(&self.cells), land: keep(&self.land) }
    }

    /// The tiles of this size that hold anything, each cut to `region`.
    pub fn tiles(&self, size: f64, region: Option<Bounds>) -> Vec<ExtentTile> {
        let places: BTreeSet<[i32; 2]> = self.land.iter().flat_map(|&cell| squares(square(cell), size)).collect();
        let tile = |place: [i32; 2]| {
            let (whole, limit) =
                (Bounds::of_cell(place.into(), size), region.unwrap_or(Bounds::around(Point::ZERO, f64::MAX)));
            let region = Bounds { min: whole.min.max(limit.min), max: whole.max.min(limit.max) };
            (region.size().min_element() > 1e-3).then_some(ExtentTile { place, region })
        };
        places.into_iter().filter_map(tile).collect()
    }
}
