//! Where there is water: the terrain's depth, sampled on a lattice that is fixed to the world. A map's water is exact.

use crate::geom::{Bounds, Point, Polygon, boolean, contour, line, ring};
use crate::terrain::Terrain;
use glam::IVec2;
use std::collections::BTreeSet;

pub const CELL_M: f64 = 8.0;
const TILE_M: f64 = CELL_M * contour::TILE_CELLS as f64;
/// Water is traced this far beyond an outline or a road: past the widest avenue and its verge.
const MARGIN_M: f64 = 45.0;

#[derive(Clone, Copy)]
pub struct Soundings<'a>(pub &'a Terrain);

impl Soundings<'_> {
    /// How far along a line it first and last is over water.
    pub fn wet_span(&self, points: &[Point]) -> Option<[f64; 2]> {
        let length = line::length(points);
        let steps = (length / 3.0).ceil();
        let distances = (0..=steps as usize).map(|step| length * step as f64 / steps);
        let mut wet = distances.filter(|&along| self.0.water_depth(line::walk(points, along).0) > 0.0);
        let first = wet.next()?;
        Some([first, wet.next_back().unwrap_or(first)])
    }

    /// The water in and around an outline.
    pub fn in_outline(&self, outline: &[Point]) -> Vec<Polygon> {
        let is_near = |tile: &IVec2| {
            ring::signed_distance(outline, Bounds::of_cell(*tile, TILE_M).centre()) < TILE_M * 0.71 + MARGIN_M
        };
        self.in_tiles(Bounds::of(outline).grown(MARGIN_M).cells(TILE_M).filter(is_near))
    }

    pub fn along(&self, points: &[Point]) -> Vec<Polygon> {
        let tiles =
            line::densify(points, MARGIN_M).into_iter().flat_map(|point| Bounds::around(point, MARGIN_M).cells(TILE_M));
        self.in_tiles(tiles.map(|tile| tile.to_array()).collect::<BTreeSet<_>>().into_iter().map(IVec2::from))
    }

    fn in_tiles(&self, tiles: impl Iterator<Item = IVec2>) -> Vec<Polygon> {
        let tiles: Vec<IVec2> = tiles.collect();
        let mapped = self.0.mapped_water(&tiles.iter().map(|&tile| Bounds::of_cell(tile, TILE_M)).collect::<Vec<_>>());
        let sounded = self.sound(tiles.into_iter());
        if mapped.is_empty() { sounded } else { boolean::union(boolean::rings(mapped.iter().chain(&sounded))) }
    }

    fn sound(&self, tiles: impl Iterator<Item = IVec2>) -> Vec<Polygon> {
        let depth = |easts: &[f64], norths: &[f64]| self.0.unmapped_depths(easts, norths);
        if self.0.has_inland_water() {
            // Rivers need a lattice twice as fine.
            let quarters =
                tiles.flat_map(|tile| [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|quarter| 2 * tile + quarter));
            let wet = quarters.filter(|&tile| self.0.may_have_water(Bounds::of_cell(tile, TILE_M / 2.0)));
            return contour::positive_part(wet, CELL_M / 2.0, depth);
        }
        contour::positive_part(tiles.filter(|_| self.0.sea_level().is_some()), CELL_M, depth)
    }
}
