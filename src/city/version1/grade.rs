//! The grade surface that streets follow. It depends on the terrain alone, and any line drawn on it
//! keeps to `max_grade`.
//!
//! Steep ground first slumps like sand, on a coarse lattice. The surface is then the mean of that ground's upper
//! and lower envelopes of bounded slope. The envelopes alone would do, but a peak would lift a plain miles away.
//! Lattices are fixed to the world and heights are whole millimetres, so tiles worked out apart agree exactly.

use crate::city::plan::surface::Surface;
use crate::terrain::Terrain;
use glam::IVec2;
use std::sync::{Arc, OnceLock};

const FINEST_CELL_M: f64 = 16.0;
const TILE_CELLS: i32 = 128;
/// The lattice gets coarser until no hill's influence reaches farther than this.
const LONGEST_REACH_CELLS: f64 = 160.0;
/// The coarse lattice's squares, in fine ones, and how long the ground slumps on it.
const SLUMP_CELLS: i32 = 8;
const SLUMP_ROUNDS: i32 = 96;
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
    range_mm: [i32; 2],
    margin_cells: i32,
    tiles_per_side: i32,
    tiles: Vec<OnceLock<Vec<i32>>>,
}

impl Grade {
    pub fn new(terrain: Arc<Terrain>, max_grade: f64) -> Self {
        let slope = max_grade * std::f64::consts::FRAC_1_SQRT_2;
        let range = terrain.range();
        let limits = terrain
            .sea_level()
            .map_or([range.0, range.1], |sea| [sea + FREEBOARD_M, range.1.max(sea + FREEBOARD_M + ARCH_M)]);
        // A lake or river may have to be bridged above the highest ground.
        let limits = if terrain.has_inland_water() { [limits[0], limits[1] + FREEBOARD_M] } else { limits };
        let (relief, range_mm) = (limits[1] - limits[0], limits.map(|height| (height * 1000.0).round() as i32));
        let mut cell_size = FINEST_CELL_M;
        while relief / slope / cell_size > LONGEST_REACH_CELLS {
            cell_size *= 2.0;
        }
        // One millimetre is kept back for rounding.
        let step_mm = (slope * cell_size * 1000.0) as i32 - 1;
        let margin_cells = (relief * 1000.0 / f64::from(step_mm)).ceil() as i32 + SMOOTHING_PASSES as i32 + 1;
        let tiles_per_side = 2 * (HALF_WORLD_M / cell_size / f64::from(TILE_CELLS)).ceil() as i32;
        let tiles = (0..tiles_per_side * tiles_per_side).map(|_| OnceLock::new()).collect();
        Self { terrain, cell_size, step_mm, range_mm, margin_cells, tiles_per_side, tiles }
    }
}

impl Surface for Grade {
    fn cell_size(&self) -> f64 {
        self.cell_size
    }

    fn corner(&self, at: IVec2) -> f64 {
        if self.range_mm[0] == self.range_mm[1] {
            return f64::from(self.range_mm[0]) / 1000.0;
        }
        let half = self.tiles_per_side / 2 * TILE_CELLS;
        let at = at.clamp(IVec2::splat(-half), IVec2::splat(half - 1)) + half;
        let (tile, within) = (at / TILE_CELLS, at % TILE_CELLS);
        let heights = self.tiles[(tile.y * self.tiles_per_side + tile.x) as usize]
            .get_or_init(|| self.tile(tile * TILE_CELLS - half));
        f64::from(heights[(within.y * TILE_CELLS + within.x) as usize]) / 1000.0
    }
}

impl Grade {
    fn tile(&self, first: IVec2) -> Vec<i32> {
        let side = (TILE_CELLS + 2 * self.margin_cells) as usize;
        let mut upper = self.slumped(first - self.margin_cells, side);
        let mut negated_lower: Vec<i32> = upper.iter().map(|height| -height).collect();
        raise_to_slope(&mut upper, side, self.step_mm);
        raise_to_slope(&mut negated_lower, side, self.step_mm);
        let (margin, kept) = (self.margin_cells as usize, TILE_CELLS as usize);
        let [upper, negated_lower] = [upper, negated_lower].map(|it| cropped(&it, side, margin - SMOOTHING_PASSES));
        let mut mean: Vec<i32> =
            upper.iter().zip(negated_lower).map(|(upper, negated)| (upper - negated).div_euclid(2)).collect();
        // Averaging softens the creases and cannot make a slope steeper.
        let smoothed_side = kept + 2 * SMOOTHING_PASSES;
        for stride in [1, smoothed_side].repeat(SMOOTHING_PASSES) {
            let around =
                |i: usize| mean[i.saturating_sub(stride)] + 2 * mean[i] + mean[(i + stride).min(mean.len() - 1)];
            mean = (0..mean.len()).map(|i| around(i).div_euclid(4)).collect();
        }
        let mut heights = cropped(&mean, smoothed_side, SMOOTHING_PASSES);
        if self.terrain.has_inland_water() {
            let clearance = cropped(&self.inland_clearance(first - self.margin_cells, side), side, margin);
            heights.iter_mut().zip(clearance).for_each(|(height, least)| *height = least.max(*height));
        }
        heights
    }

    /// The wanted heights of a square of lattice points, with the coarse lattice's slump added.
    fn slumped(&self, first: IVec2, side: usize) -> Vec<i32> {
        // A change travels one square a round, so the edge of the coarse lattice never reaches the tile.
        let coarse_first = first.div_euclid(IVec2::splat(SLUMP_CELLS)) - SLUMP_ROUNDS;
        let coarse_side = side / SLUMP_CELLS as usize + 3 + 2 * SLUMP_ROUNDS as usize;
        let before = self.wanted_mm(coarse_first * SLUMP_CELLS, coarse_side, SLUMP_CELLS);
        let after = slump(before.clone(), coarse_side, self.step_mm * SLUMP_CELLS);
        // As `surface::interpolate` does, in whole numbers.
        let between = |coarse: &[i32], at: IVec2| {
            let (square, within) = (at.as_uvec2() / SLUMP_CELLS as u32, at % SLUMP_CELLS);
            let corner = square.y as usize * coarse_side + square.x as usize;
            let steps = [0, if within.x > within.y { 1 } else { coarse_side }, coarse_side + 1];
            let [start, middle, end] = steps.map(|step| coarse[corner + step]);
            (SLUMP_CELLS * start + (middle - start) * within.max_element() + (end - middle) * within.min_element())
                / SLUMP_CELLS
        };
        // Crags between the coarse points could not be followed anyway, and would lift their surroundings.
        let most_detail = self.step_mm * SLUMP_CELLS / 2;
        let mut heights = self.wanted_mm(first, side, 1);
        for (y, row) in (0..).zip(heights.chunks_mut(side)) {
            for (x, height) in (0..).zip(row) {
                let at = first - coarse_first * SLUMP_CELLS + IVec2::new(x, y);
                let detail = (*height - between(&before, at)).clamp(-most_detail, most_detail);
                *height = (between(&after, at) + detail).clamp(self.range_mm[0], self.range_mm[1]);
            }
        }
        heights
    }

    /// The lowest surface of bounded slope that clears every lake and river.
    fn inland_clearance(&self, first: IVec2, side: usize) -> Vec<i32> {
        let least = |level: Option<f64>| {
            level.map_or(self.range_mm[0], |level| {
                (((level + FREEBOARD_M) * 1000.0).ceil() as i32).min(self.range_mm[1])
            })
        };
        let mut heights: Vec<i32> =
            self.terrain.inland_levels(first, side, self.cell_size).into_iter().map(least).collect();
        raise_to_slope(&mut heights, side, self.step_mm);
        heights
    }

    /// For a square of lattice points that are `stride` apart.
    fn wanted_mm(&self, first: IVec2, side: usize, stride: i32) -> Vec<i32> {
        let [easts, norths] = [first.x, first.y]
            .map(|from| (0..side as i32).map(|i| f64::from(from + i * stride) * self.cell_size).collect::<Vec<_>>());
        let wanted = |ground: f64| {
            let deck = |sea: f64| sea + FREEBOARD_M + ((sea - ground) / 2.0).clamp(0.0, ARCH_M);
            (self.terrain.sea_level().map_or(ground, |sea| ground.max(deck(sea))) * 1000.0).round() as i32
        };
        self.terrain.elevations(&easts, &norths).into_iter().map(wanted).collect()
    }
}

/// Draws neighbours together wherever they differ by more than `step`. Steep ground gives way and
/// gentle ground holds, because that is where towns are put. The result is right from `SLUMP_ROUNDS` squares in.
#[multiversion::multiversion(targets("x86_64+avx+avx2"))]
fn slump(mut heights: Vec<i32>, side: usize, step: i32) -> Vec<i32> {
    const SOFTEST: i32 = 32;
    let mut softness = vec![1; heights.len()];
    for i in side + 1..heights.len() - side - 1 {
        let rise = |j: usize| (heights[j] - heights[i]).abs();
        let steepest = rise(i - 1).max(rise(i + 1)).max(rise(i - side)).max(rise(i + side));
        softness[i] = ((steepest - step / 2) / (step / SOFTEST)).clamp(1, SOFTEST);
    }
    let mut next = heights.clone();
    // Each round, one more square at every edge can no longer affect the middle.
    for margin in 1..=SLUMP_ROUNDS as usize {
        let (width, mut changes) = (side - 2 * margin, 0);
        for row in margin..side - margin {
            // Whole slices, side by side, let the compiler use vectors.
            let first = row * side + margin;
            let from = |start: usize| &heights[start..][..width];
            let (here, west, east, south, north) =
                (from(first), from(first - 1), from(first + 1), from(first - side), from(first + side));
            let (next, softness) = (&mut next[first..][..width], &softness[first..][..width]);
            for i in 0..width {
                let excess = |there: i32| (there - here[i]) - (there - here[i]).max(-step).min(step);
                let pull = excess(west[i]) + excess(east[i]) + excess(south[i]) + excess(north[i]);
                let change = pull / (4 * SOFTEST) * softness[i];
                (next[i], changes) = (here[i] + change, changes | change);
            }
        }
        std::mem::swap(&mut heights, &mut next);
        if changes == 0 {
            break;
        }
    }
    heights
}

/// Raises heights as little as it takes for neighbours to differ by at most `step`.
#[multiversion::multiversion(targets("x86_64+avx+avx2"))]
fn raise_to_slope(heights: &mut [i32], side: usize, step: i32) {
    for row in heights.chunks_mut(side) {
        let mut reach = i32::MIN;
        let mut raise = |height: &mut i32| {
            *height = reach.max(*height);
            reach = *height - step;
        };
        row.iter_mut().for_each(&mut raise);
        row.iter_mut().rev().for_each(raise);
    }
    // Whole rows, side by side, let the compiler use vectors.
    let raise = |row: &mut [i32], beside: &[i32]| {
        row.iter_mut().zip(beside).for_each(|(height, beside)| *height = (beside - step).max(*height));
    };
    for start in (side..heights.len()).step_by(side) {
        let (south, north) = heights.split_at_mut(start);
        raise(&mut north[..side], &south[start - side..]);
    }
    for start in (side..heights.len()).step_by(side).rev() {
        let (south, north) = heights.split_at_mut(start);
        raise(&mut south[start - side..], &north[..side]);
    }
}

/// A square without its outermost `margin` rows and columns.
fn cropped(square: &[i32], side: usize, margin: usize) -> Vec<i32> {
    let rows: Vec<&[i32]> = square.chunks(side).map(|row| &row[margin..side - margin]).collect();
    rows[margin..side - margin].concat()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Config;
    use crate::geom::{Point, heading};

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

    #[test]
    fn a_peak_does_not_lift_a_distant_plain() {
        let text = "(terrain: (heights: Shape(area: Rect(center: (0, 0), size: 200), height: 300, margin: 300)))";
        let grade = Grade::new(Arc::new(Terrain::new(&Config::parse("test", text).unwrap()).unwrap()), 0.12);
        assert!(grade.height(Point::new(1400.0, 0.0)) < 15.0, "the envelopes alone give 95 m");
    }
}
