//! The ground that an export covers, and how tiles divide it.

pub(super) use crate::construction::cell_name;

use super::Options;
use super::navigation::WalkwayGraph;
use super::traffic::LastRun;
use crate::construction::CELL_M;
use crate::geom::{Bounds, Point};
use crate::world::World;
use glam::Vec2Swizzles;
use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

/// With no city and no region, the terrain reaches this far from the origin.
const WILDERNESS_M: f64 = 256.0;

/// The squares of 128 m that hold the city, and those that hold terrain. Each list is in order.
#[derive(Debug, Clone, Default)]
pub struct Extent {
    pub(super) cells: Vec<[i32; 2]>,
    pub(super) land: Vec<[i32; 2]>,
    pub(super) memo: Arc<Memo>,
}

/// What is worked out for the whole city, and then serves each tile.
#[derive(Default)]
pub(super) struct Memo {
    pub walkways: OnceLock<WalkwayGraph>,
    pub traffic: LastRun,
}

impl std::fmt::Debug for Memo {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("Memo").finish_non_exhaustive()
    }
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

/// The squares that share more than an edge with an area.
fn squares(area: Bounds, size: f64) -> impl Iterator<Item = [i32; 2]> {
    area.grown(-1e-6).cells(size).map(Into::into)
}

/// Every square within `reach` of one of these, each way, in order.
fn surroundings(cells: &BTreeSet<[i32; 2]>, reach: i32) -> Vec<[i32; 2]> {
    // Widening the rows and then the columns makes each square once, however far the reach.
    let widen_columns = |sorted: &[[i32; 2]]| {
        let mut wide: Vec<[i32; 2]> = Vec::new();
        for &[x, y] in sorted {
            let first = match wide.last() {
                Some(&[column, last]) if column == x => (last + 1).max(y - reach),
                _ => y - reach,
            };
            wide.extend((first..=y + reach).map(|y| [x, y]));
        }
        let mut transposed: Vec<[i32; 2]> = wide.into_iter().map(|[x, y]| [y, x]).collect();
        transposed.sort_unstable();
        transposed
    };
    widen_columns(&widen_columns(&Vec::from_iter(cells.iter().copied())))
}

/// Those of some squares, in order, that meet an area. It takes time only for the columns that the area spans.
fn meeting(sorted: &[[i32; 2]], area: Bounds) -> Vec<[i32; 2]> {
    let mut rest = &sorted[sorted.partition_point(|&it| square(it).max.x < area.min.x)..];
    let mut found = Vec::new();
    while let Some(&first) = rest.first()
        && square(first).min.x <= area.max.x
    {
        let column;
        (column, rest) = rest.split_at(rest.partition_point(|it| it[0] == first[0]));
        let start = column.partition_point(|&it| square(it).max.y < area.min.y);
        found.extend(column[start..].iter().take_while(|&&it| area.meets(square(it))));
    }
    found
}

impl Extent {
    pub fn of(world: &World, options: &Options) -> Self {
        let cells = world.city().cells();
        let land = if cells.is_empty() {
            // With the axes swapped, they come in order.
            let Bounds { min, max } = options.region.unwrap_or(Bounds::around(Point::ZERO, WILDERNESS_M));
            squares(Bounds { min: min.yx(), max: max.yx() }, CELL_M).map(|[y, x]| [x, y]).collect()
        } else {
            surroundings(&cells, ((options.margin - 1e-6) / CELL_M).ceil().max(0.0) as i32)
        };
        Self { cells: cells.into_iter().collect(), land, memo: Arc::default() }.within(options.region)
    }

    pub(super) fn within(&self, region: Option<Bounds>) -> Self {
        let Some(area) = region.map(|region| region.grown(-1e-6)) else { return self.clone() };
        Self { cells: meeting(&self.cells, area), land: meeting(&self.land, area), memo: self.memo.clone() }
    }

    /// In square metres.
    pub(crate) fn area(&self, region: Option<Bounds>) -> f64 {
        let whole = self.land.len() as f64 * CELL_M * CELL_M;
        region.map_or(whole, |region| whole.min(region.size().element_product()))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_searches_find_what_trying_every_square_finds() {
        let cells = BTreeSet::from([[-9, 4], [0, 0], [0, 1], [0, 7], [1, 2], [6, -3]]);
        for (reach, margin) in [(0, 0.0), (1, 120.0), (3, 384.0)] {
            let slowly: BTreeSet<_> = cells.iter().flat_map(|&it| squares(square(it).grown(margin), CELL_M)).collect();
            let land = surroundings(&cells, reach);
            assert_eq!(land, Vec::from_iter(slowly));
            for (x, y, half) in [(0.0, 0.0, 1.0), (-900.0, 400.0, 300.0), (200.0, 500.0, 250.0), (0.0, 0.0, f64::MAX)] {
                let area = Bounds::around(Point::new(x, y), half);
                let slowly: Vec<_> = land.iter().copied().filter(|&it| area.meets(square(it))).collect();
                assert_eq!(meeting(&land, area), slowly);
            }
        }
    }
}
