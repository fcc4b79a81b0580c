//! The grade surface that streets follow. It depends on the terrain alone, and any line drawn on it
//! keeps to `max_grade`.
//!
//! It is the mean of the terrain's upper and lower envelopes of bounded slope, on a lattice fixed to the
//! world. Heights are whole millimetres, so tiles that are worked out apart agree exactly.

use crate::geom::{Bounds, Point};
use crate::terrain::Terrain;
use glam::IVec2;
use std::sync::{Arc, OnceLock};

const FINEST_CELL_M: f64 = 16.0;
const TILE_CELLS: i32 = 128;
/// The lattice gets coarser until no hill's influence reaches farther than this.
const LONGEST_REACH_CELLS: f64 = 160.0;
const SMOOTHING_PASSES: usize = 3;
/// Past the farthest district, with room for a road to swing wide.
const HALF_WORLD_M: f64 = 131_072.0;
/// Quays stand this far above the water, and bridges rise by up to `ARCH_M` more where it is deep.
const FREEBOARD_M: f64 = 2.4;
const ARCH_M: f64 = 5.0;

#[derive(Debug)]
pub struct Grade {
    terrain: Arc<Terrain>,
    cell_size: f64,
    /// The most that the surface rises from one lattice point to the next.
    step_mm: i32,
    margin_cells: i32,
    tiles_per_side: i32,
    tiles: Vec<OnceLock<Vec<i32>>>,
}

impl Grade {
    pub fn new(terrain: Arc<Terrain>, max_grade: f64) -> Self {
        let slope = max_grade * std::f64::consts::FRAC_1_SQRT_2;
        let range = terrain.range();
        let relief = terrain.sea_level().map_or(range.1 - range.0, |sea| (range.1 - sea).max(FREEBOARD_M + ARCH_M));
        let mut cell_size = FINEST_CELL_M;
        while relief / slope / cell_size > LONGEST_REACH_CELLS {
            cell_size *= 2.0;
        }
        // One millimetre is kept back for rounding.
        let step_mm = (slope * cell_size * 1000.0) as i32 - 1;
        let margin_cells = (relief * 1000.0 / f64::from(step_mm)).ceil() as i32 + SMOOTHING_PASSES as i32 + 1;
        let tiles_per_side = 2 * (HALF_WORLD_M / cell_size / f64::from(TILE_CELLS)).ceil() as i32;
        let tiles = (0..tiles_per_side * tiles_per_side).map(|_| OnceLock::new()).collect();
        Self { terrain, cell_size, step_mm, margin_cells, tiles_per_side, tiles }
    }

    /// The surface is flat on each half of a lattice square, either side of the south-west to north-east diagonal.
    pub fn cell_size(&self) -> f64 {
        self.cell_size
    }

    pub fn height(&self, point: Point) -> f64 {
        Self::interpolate(point / self.cell_size, |corner| self.corner(corner))
    }

    /// The height between the points of a unit lattice, with the same creases as the surface has.
    pub fn interpolate(at: Point, height_of: impl Fn(IVec2) -> f64) -> f64 {
        let (cell, within) = (at.floor().as_ivec2(), at - at.floor());
        let between = height_of(cell + if within.x > within.y { IVec2::X } else { IVec2::Y });
        let (first, last) = (height_of(cell), height_of(cell + IVec2::ONE));
        first + (between - first) * within.max_element() + (last - between) * within.min_element()
    }

    /// The lowest that the surface is anywhere in a square of a finer or coarser lattice.
    pub fn lowest(&self, square: Bounds) -> f64 {
        let steps = (square.size().x / self.cell_size).max(1.0) as i32;
        let points = (0..=steps).flat_map(|y| (0..=steps).map(move |x| IVec2::new(x, y).as_dvec2() / f64::from(steps)));
        points.map(|share| self.height(square.min + square.size() * share)).fold(f64::INFINITY, f64::min)
    }

    fn corner(&self, at: IVec2) -> f64 {
        let half = self.tiles_per_side / 2 * TILE_CELLS;
        let at = at.clamp(IVec2::splat(-half), IVec2::splat(half - 1)) + half;
        let (tile, within) = (at / TILE_CELLS, at % TILE_CELLS);
        let heights = self.tiles[(tile.y * self.tiles_per_side + tile.x) as usize]
            .get_or_init(|| self.tile(tile * TILE_CELLS - half));
        f64::from(heights[(within.y * TILE_CELLS + within.x) as usize]) / 1000.0
    }

    fn tile(&self, first: IVec2) -> Vec<i32> {
        let side = (TILE_CELLS + 2 * self.margin_cells) as usize;
        let point = |i: usize| {
            (first - self.margin_cells + IVec2::new((i % side) as i32, (i / side) as i32)).as_dvec2() * self.cell_size
        };
        let mut upper: Vec<i32> =
            (0..side * side).map(|i| (self.wanted_height(point(i)) * 1000.0).round() as i32).collect();
        let mut negated_lower: Vec<i32> = upper.iter().map(|height| -height).collect();
        raise_to_slope(&mut upper, side, self.step_mm);
        raise_to_slope(&mut negated_lower, side, self.step_mm);
        let mut mean: Vec<i32> =
            upper.iter().zip(negated_lower).map(|(upper, negated)| (upper - negated).div_euclid(2)).collect();
        // Averaging softens the creases and cannot make a slope steeper.
        for stride in [1, side].repeat(SMOOTHING_PASSES) {
            let around =
                |i: usize| mean[i.saturating_sub(stride)] + 2 * mean[i] + mean[(i + stride).min(mean.len() - 1)];
            mean = (0..mean.len()).map(|i| around(i).div_euclid(4)).collect();
        }
        let (margin, kept) = (self.margin_cells as usize, TILE_CELLS as usize);
        mean.chunks(side).skip(margin).take(kept).flat_map(|row| row[margin..margin + kept].to_vec()).collect()
    }

    fn wanted_height(&self, point: Point) -> f64 {
        let ground = self.terrain.elevation(point);
        self.terrain
            .sea_level()
            .map_or(ground, |sea| ground.max(sea + FREEBOARD_M + ((sea - ground) / 2.0).clamp(0.0, ARCH_M)))
    }
}

/// Raises heights as little as it takes for neighbours to differ by at most `step`.
fn raise_to_slope(heights: &mut [i32], side: usize, step: i32) {
    for (stride, lane_stride) in [(1, side), (side, 1)] {
        for lane in (0..side).map(|lane| lane * lane_stride) {
            let forward = (1..side).map(|i| (i, i - 1));
            for (to, from) in forward.clone().chain(forward.rev().map(|(a, b)| (b, a))) {
                heights[lane + to * stride] = heights[lane + to * stride].max(heights[lane + from * stride] - step);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Config;
    use crate::geom::heading;

    #[test]
    fn no_line_across_tiles_is_too_steep_or_too_near_the_sea() {
        let config =
            Config::parse("test", "(terrain: (heights: Perlin(range: (-90, 300), wavelength: 500), sea_level: 0))")
                .unwrap();
        let grade = Grade::new(Arc::new(Terrain::new(&config).unwrap()), 0.08);
        for radians in [0.0, 0.4, 0.785, 2.0] {
            let heights: Vec<f64> = (-500..500).map(|i| grade.height(heading(radians) * f64::from(i) * 5.0)).collect();
            assert!(heights.windows(2).all(|pair| (pair[0] - pair[1]).abs() <= 0.08 * 5.0));
            assert!(heights.iter().all(|&height| height >= FREEBOARD_M));
        }
    }
}
