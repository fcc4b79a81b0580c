//! What streets are paved with, at a point of the unit square.

use super::{SIDE, Texel, blotches, speckle};
use crate::config::Pattern;
use crate::geom::{Point, smoothstep};
use crate::noise::Seed;
use glam::IVec2;

/// Units in courses. `materials/stones.glsl` gives each unit a shade of its own, and draws its joints sharp.
#[derive(Clone, Copy)]
pub struct Bond {
    /// In one repeat. The courses are even in number, so that they go on alike in the next.
    pub counts: IVec2,
    /// How far along each course is from the last, in units.
    pub stagger: f64,
    /// How much its units differ in length, from 0 to 1.
    pub unevenness: f64,
}

pub const SLABS: Bond = Bond { counts: IVec2::new(5, 8), stagger: 0.5, unevenness: 0.0 };
pub const SETTS: Bond = Bond { counts: IVec2::new(10, 14), stagger: 0.5, unevenness: 0.45 };
pub const BAYS: Bond = Bond { counts: IVec2::new(2, 2), stagger: 0.0, unevenness: 0.0 };

/// A place on one slab, sett or brick.
struct Unit {
    seed: Seed,
    /// From its middle.
    offset_m: Point,
    /// To the middle of the nearest joint.
    inside_m: f64,
}

impl Unit {
    fn in_rectangle(seed: Seed, offset_m: Point, size_m: Point, corner_m: f64) -> Self {
        let beyond = offset_m.abs() - size_m / 2.0 + corner_m;
        let inside_m = corner_m - beyond.max(Point::ZERO).length() - beyond.max_element().min(0.0);
        Self { seed, offset_m, inside_m }
    }

    /// From −0.5 to 0.5.
    fn luck(&self, draw: u64) -> f64 {
        self.seed.numbered(draw).unit() - 0.5
    }

    /// No unit is laid quite level.
    fn settling_m(&self, steepest: f64) -> f64 {
        2.0 * steepest * self.offset_m.dot(Point::new(self.luck(1), self.luck(2)))
    }
}

impl Bond {
    fn unit(self, at: Point, side_m: f64, corner_m: f64) -> Unit {
        let counts = self.counts.as_dvec2();
        let course = (at.y * counts.y).floor();
        // Whole numbers of waves in a repeat, each way.
        let wave = (2.0 * (3.0 * at.x + 5.0 * course / counts.y).fract() - 1.0).abs();
        let scaled = at * counts + Point::X * (self.stagger * course + self.unevenness * wave);
        let (seed, size_m) = (Seed(2).at(scaled.as_ivec2() % self.counts), side_m / counts);
        Unit::in_rectangle(seed, (scaled.fract() - 0.5) * size_m, size_m, corner_m)
    }
}

/// Stones in bitumen, which traffic has worn off their tops.
pub fn asphalt(at: Point) -> Texel {
    let (fine, coarse) = (speckle(at, SIDE), blotches(at, 110));
    let stone = smoothstep(0.72, 0.95, 0.55 * fine + 0.5 * coarse);
    let shade = 0.96 + 0.3 * (fine - 0.5) + 0.3 * (coarse - 0.5) + 0.55 * stone + 0.07 * (blotches(at, 19) - 0.5);
    Texel { shade, height_m: 0.0025 * (fine + coarse), alpha: 0.8 + 0.2 * fine }
}

pub fn gravel(at: Point) -> Texel {
    let (fine, pebble) = (speckle(at, SIDE), blotches(at, 96));
    let shade = 1.0 + 0.25 * (fine - 0.5) + 0.55 * (pebble - 0.5) + 0.1 * (blotches(at, 6) - 0.5);
    Texel { shade, height_m: 0.01 * pebble, alpha: 1.0 }
}

pub fn slabs(at: Point) -> Texel {
    let unit = SLABS.unit(at, Pattern::Slabs.side_m(), 0.012);
    let face = 1.04 + 0.1 * unit.luck(0) + 0.14 * (speckle(at, SIDE) - 0.5) + 0.1 * (blotches(at, 37) - 0.5);
    // Dirt spreads from the joints, more in some places than in others.
    let dirt = (1.0 - smoothstep(0.0, 0.07, unit.inside_m)) * 0.3 * blotches(at, 23);
    let edge = smoothstep(0.0, 0.02, unit.inside_m);
    Texel { shade: face * (1.0 - dirt) * (0.75 + 0.25 * edge), height_m: 0.005 * edge, alpha: 0.5 + 0.5 * edge }
}

pub fn concrete(at: Point) -> Texel {
    let (unit, grain) = (BAYS.unit(at, Pattern::Concrete.side_m(), 0.01), speckle(at, SIDE) - 0.5);
    let clouds = 0.12 * (blotches(at, 7) - 0.5) + 0.1 * (blotches(at, 29) - 0.5) + 0.08 * (blotches(at, 83) - 0.5);
    let edge = smoothstep(0.0, 0.02, unit.inside_m);
    let shade = (1.01 + 0.05 * unit.luck(0) + 0.14 * grain + clouds) * (0.65 + 0.35 * edge);
    Texel { shade, height_m: 0.005 * edge + 0.0008 * grain, alpha: 1.0 }
}

/// Split granite, with domed tops that wheels have polished, and earth between.
pub fn setts(at: Point) -> Texel {
    let (unit, lumps) = (SETTS.unit(at, Pattern::Setts.side_m(), 0.035), blotches(at, 57) - 0.5);
    let inside_m = unit.inside_m - 0.007 + 0.012 * lumps + 0.008 * unit.luck(3);
    let (stone, dome) = (smoothstep(-0.003, 0.006, inside_m), smoothstep(-0.005, 0.04, inside_m));
    let grain = speckle(at, SIDE) - 0.5;
    let face = (1.16 + 0.3 * unit.luck(0) + 0.26 * grain + 0.16 * lumps) * (0.8 + 0.2 * dome);
    let joint = 0.3 + 0.4 * blotches(at, 9) + 0.2 * grain;
    let height_m = 0.011 * dome + stone * (unit.settling_m(0.07) + 0.003 * lumps);
    Texel { shade: joint + (face - joint) * stone, height_m, alpha: 0.2 + dome * (0.7 + 0.2 * unit.luck(4)) }
}

/// Irregular stones, as the cells around jittered points (Worley, 1996).
pub fn flags(at: Point) -> Texel {
    const STONES: i32 = 7;
    let (scaled, cell_m) = (at * f64::from(STONES), Pattern::Flags.side_m() / f64::from(STONES));
    let (mut nearest, mut second) = ((Seed(0), Point::MAX), Point::MAX);
    for i in 0..9 {
        let cell = scaled.as_ivec2() + IVec2::new(i % 3 - 1, i / 3 - 1);
        let seed = Seed(5).at(cell.rem_euclid(IVec2::splat(STONES)));
        let jitter = Point::new(seed.unit(), seed.numbered(0).unit());
        let mut offset = (scaled - cell.as_dvec2() - 0.1 - 0.8 * jitter) * cell_m;
        if offset.length_squared() < nearest.1.length_squared() {
            offset = std::mem::replace(&mut nearest, (seed, offset)).1;
        }
        if offset.length_squared() < second.length_squared() {
            second = offset;
        }
    }
    let ((seed, offset_m), lumps) = (nearest, blotches(at, 43) - 0.5);
    let inside_m = (second.length_squared() - offset_m.length_squared()) / (2.0 * second.distance(offset_m));
    let (unit, edge) = (Unit { seed, offset_m, inside_m }, smoothstep(0.002, 0.022, inside_m + 0.01 * lumps));
    let face = 1.05 + 0.26 * unit.luck(5) + 0.12 * (speckle(at, SIDE) - 0.5) + 0.14 * lumps;
    let height_m = edge * (0.007 + unit.settling_m(0.02)) + 0.003 * lumps;
    Texel { shade: face * (0.5 + 0.5 * edge), height_m, alpha: 0.3 + 0.7 * edge }
}

/// Bricks twice as long as they are wide, in a herringbone.
pub fn pavers(at: Point) -> Texel {
    const WIDTHS: i32 = 16;
    let (scaled, width_m) = (at * f64::from(WIDTHS), Pattern::Pavers.side_m() / f64::from(WIDTHS));
    let cell = scaled.as_ivec2();
    let phase = (cell.x - cell.y).rem_euclid(4) as usize;
    let first = cell - [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ZERO][phase];
    let size = if phase < 2 { Point::new(2.0, 1.0) } else { Point::new(1.0, 2.0) };
    let (seed, offset) = (Seed(6).at(first.rem_euclid(IVec2::splat(WIDTHS))), scaled - first.as_dvec2() - size / 2.0);
    let unit = Unit::in_rectangle(seed, offset * width_m, size * width_m, 0.01);
    let edge = smoothstep(0.0, 0.011, unit.inside_m);
    let face = 1.09 + 0.36 * unit.luck(0) + 0.18 * (speckle(at, SIDE) - 0.5);
    Texel { shade: face * (0.35 + 0.65 * edge), height_m: edge * (0.004 + unit.settling_m(0.02)), alpha: edge }
}
