//! What pitched roofs are covered with. A repeat is 4 m wide, and its second axis runs up the slope.

use super::Texel;
use super::walls::{Unit, grain, mottle};
use crate::geom::{Point, smoothstep};
use crate::noise::Seed;
use glam::IVec2;

/// From 0 to 1, in scattered spots.
fn lichen(at: Point) -> f64 {
    smoothstep(0.28, 0.5, 0.8 * mottle(at, 71) + 0.45 * mottle(at, 7))
}

/// Plain tiles or slates. Each course lies on the next one down, and shades its top.
pub fn tiles(at: Point) -> Texel {
    const TILES: IVec2 = IVec2::new(16, 16);
    let unit = Unit::at(at, TILES);
    let (gap, lap) = (smoothstep(0.004, 0.0, unit.to_edges.x), smoothstep(0.72, 1.0, unit.within.y));
    let odd_one = if unit.own(1).abs() > 0.46 { 1.0 + 0.6 * unit.own(1) } else { 1.0 };
    let fired = odd_one * (1.06 + 0.36 * unit.own(0)) * (1.0 + 0.16 * mottle(at, 5) + 0.16 * grain(at));
    let (open, lichen) = ((1.0 - 0.6 * gap) * (1.0 - 0.55 * lap), lichen(at));
    let height_m = (0.018 + 0.012 * unit.own(2)) * (1.0 - unit.within.y) + 0.014 * unit.own(3) * (unit.within.x - 0.5);
    Texel { shade: fired * open * (1.0 + 0.35 * lichen), height_m, alpha: open * (1.0 - lichen) * (0.8 + unit.own(4)) }
}

/// Barrels, with dirt in the channels between them.
pub fn pantiles(at: Point) -> Texel {
    const TILES: Point = Point::new(16.0, 10.0);
    let column = (at.x * TILES.x).floor();
    // No two columns were laid quite in step.
    let course = at.y * TILES.y + 0.25 * Seed(8).numbered(column as u64).unit();
    let own = Seed(4).at(Point::new(column, course % TILES.y).as_ivec2()).unit() - 0.5;
    let across = 2.0 * (at.x * TILES.x).fract() - 1.0;
    let (barrel, lap) = (1.0 - across * across, smoothstep(0.84, 1.0, course.fract()));
    let open = (0.32 + 0.8 * smoothstep(0.0, 0.75, barrel)) * (1.0 - 0.45 * lap);
    let fired = (1.04 + 0.45 * own) * (1.0 + 0.2 * mottle(at, 5) + 0.16 * grain(at) - 0.35 * lichen(at));
    Texel { shade: open * fired, height_m: 0.055 * barrel + 0.02 * (1.0 - course.fract()), alpha: barrel }
}
