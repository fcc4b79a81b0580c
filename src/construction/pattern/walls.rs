//! What walls are made of. The alpha is low in joints, which a facade fills with mortar.

use super::{SIDE, Texel, blotches, speckle};
use crate::geom::{Point, smoothstep};
use crate::noise::Seed;
use glam::IVec2;

/// Of one repeat.
const SIDE_M: f64 = 2.0;
const TEXEL_M: f64 = SIDE_M / SIDE as f64;
/// Along a repeat and up it.
pub const BRICKS: IVec2 = IVec2::new(8, 32);
pub const BLOCKS: IVec2 = IVec2::new(2, 6);

/// A brick, a block or a tile.
pub(super) struct Unit {
    seed: Seed,
    /// From 0 to 1 each way.
    pub within: Point,
    /// To its nearest ends and beds, as shares of the repeat.
    pub to_edges: Point,
}

impl Unit {
    /// Each course lies half a unit along from the last.
    pub fn at(at: Point, counts: IVec2) -> Self {
        let scaled = at * counts.as_dvec2() + Point::X * 0.5 * (at.y * f64::from(counts.y)).floor();
        let within = scaled - scaled.floor();
        let seed = Seed(2).at(scaled.floor().as_ivec2().rem_euclid(counts));
        Self { seed, within, to_edges: within.min(1.0 - within) / counts.as_dvec2() }
    }

    /// One of its own numbers, from -0.5 to 0.5.
    pub fn own(&self, number: u64) -> f64 {
        self.seed.numbered(number).unit() - 0.5
    }
}

pub(super) fn grain(at: Point) -> f64 {
    speckle(at, SIDE) - 0.5
}

pub(super) fn mottle(at: Point, cells: i32) -> f64 {
    blotches(at, cells) - 0.5
}

/// The share of a texel that lies past an edge, so far behind its middle.
fn past(edge_m: f64) -> f64 {
    (edge_m / TEXEL_M + 0.5).clamp(0.0, 1.0)
}

/// Sand, and the sweeps of the float.
pub fn plaster(at: Point) -> Texel {
    let (sand, sweeps, waves) = (grain(at), mottle(at, 37), mottle(at, 7));
    let height_m = 0.0011 * sand + 0.0012 * sweeps + 0.001 * waves;
    Texel { height_m, ..Texel::flat(1.0 + 0.05 * sand + 0.025 * sweeps + 0.012 * waves) }
}

pub fn brick(at: Point) -> Texel {
    const JOINT_M: f64 = 0.011;
    const BURNT_SHARE: f64 = 0.1;
    let (unit, pits, clay) = (Unit::at(at - 0.5 / f64::from(SIDE), BRICKS), grain(at), mottle(at, 61));
    let face = past(unit.to_edges.min_element() * SIDE_M - JOINT_M / 2.0 + 0.004 * clay + 0.002 * pits);
    let burnt = if unit.own(1) < BURNT_SHARE - 0.5 { 0.66 } else { 1.0 };
    let fired = burnt * (1.0 + 0.42 * unit.own(0)) * (1.0 + 0.3 * clay + 0.2 * pits);
    let lean_m = 0.002 * unit.own(2) * unit.within.y + 0.006 * unit.own(3) * (unit.within.x - 0.5);
    let height_m = face * (0.005 + lean_m) + 0.0015 * pits;
    Texel { shade: 0.9 * fired * face + (1.0 - face) * (1.5 + 0.4 * clay), height_m, alpha: face }
}

pub fn ashlar(at: Point) -> Texel {
    const JOINT_M: f64 = 0.008;
    let (unit, pits) = (Unit::at(at, BLOCKS), grain(at));
    let (coarse, fine) = (mottle((at + unit.own(1) + 1.0).fract(), 9), mottle(at, 47));
    let edge_m = unit.to_edges.min_element() * SIDE_M - JOINT_M / 2.0 + 0.003 * fine;
    let (face, arris) = (past(edge_m), smoothstep(-0.004, 0.016, edge_m));
    let stone = (1.0 + 0.12 * unit.own(0)) * (1.0 + 0.12 * coarse + 0.09 * fine + 0.1 * pits);
    let height_m = arris * (0.007 + 0.012 * unit.own(2) * (unit.within.x - 0.5)) + 0.0012 * pits + 0.002 * fine;
    Texel { shade: stone * (0.62 + 0.3 * face + 0.08 * arris), height_m, alpha: face }
}

/// Rough stones, wider than they are high, as the cells around jittered points (Worley, 1996).
pub fn rubble(at: Point) -> Texel {
    const STONES: IVec2 = IVec2::new(6, 12);
    let (pits, lumps) = (grain(at), mottle(at, 31));
    let scaled = at * STONES.as_dvec2();
    let (mut nearest, mut second, mut own) = (f64::MAX, f64::MAX, 0.0);
    for cell in (0..12).map(|i| scaled.as_ivec2() + IVec2::new(i % 4 - 2, i / 4 - 1)) {
        let seed = Seed(5).at(cell.rem_euclid(STONES));
        let jitter = Point::new(0.5 * f64::from(cell.y & 1) + 0.9 * seed.numbered(0).unit(), 0.2 + 0.6 * seed.unit());
        // This measure of distance squares their corners.
        let squares = (scaled - cell.as_dvec2() - jitter).map(|it| it * it);
        let distance = squares.length_squared();
        second = second.min(distance.max(nearest));
        if distance < nearest {
            (nearest, own) = (distance, seed.numbered(1).unit() - 0.5);
        }
    }
    let inward = second.sqrt().sqrt() - nearest.sqrt().sqrt() + 0.09 * lumps;
    let (face, bulge) = (smoothstep(0.05, 0.11, inward), smoothstep(0.04, 0.32, inward));
    let stone = (1.06 + 0.55 * own) * (1.0 + 0.25 * lumps + 0.18 * pits) * (0.82 + 0.18 * bulge);
    let height_m = 0.018 * bulge * (1.0 + own) + 0.008 * lumps + 0.002 * pits;
    Texel { shade: stone * face + (1.0 - face) * (0.72 + 0.2 * pits), height_m, alpha: face }
}

/// Each laps over the one below, and shades it.
pub fn boards(at: Point) -> Texel {
    const BOARDS: f64 = 16.0;
    let (board, up) = ((at.y * BOARDS).floor(), (at.y * BOARDS).fract());
    let own = Seed(7).numbered(board as u64).unit();
    let fibres = mottle(Point::new((at.x + own).fract(), (at.y * 32.0).fract()), 5);
    let is_butt = ((at.x + own * 7.0).fract() * SIDE_M) < TEXEL_M && own > 0.6;
    let lap = 1.0 - 0.55 * smoothstep(0.8, 0.97, up);
    let shade = lap * (1.02 + 0.07 * own + 0.09 * fibres) * if is_butt { 0.65 } else { 1.0 };
    Texel { shade, height_m: 0.012 * (1.0 - up) + 0.001 * fibres, alpha: lap * (0.85 + 0.3 * fibres) }
}

/// Trapezoidal ribs, with a lap and a row of bolts.
pub fn sheet(at: Point) -> Texel {
    const RIBS: f64 = 8.0;
    let off_rib = ((at.x * RIBS).fract() - 0.5).abs();
    let rib = smoothstep(0.24, 0.1, off_rib);
    let runs = mottle(Point::new((at.x * 9.0).fract(), at.y), 3);
    let is_bolt = off_rib < 0.05 && (at.y - 0.03).abs() * SIDE_M < TEXEL_M;
    let lap = if is_bolt || at.y * SIDE_M < TEXEL_M { 0.7 } else { 1.0 };
    let shade = lap * (1.0 + 0.08 * rib - 0.7 * rib * (1.0 - rib) + 0.08 * runs);
    Texel { shade, height_m: 0.022 * rib + 0.004 * mottle(at, 4), alpha: 0.85 + 0.3 * runs }
}
