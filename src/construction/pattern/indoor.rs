//! The shades of floors, wallpapers and cloth, at a point of the unit square. They use no trigonometry, to be quick.

use super::{SIDE, speckle};
use crate::geom::Point;
use crate::noise::Seed;
use glam::IVec2;

const TEXEL: f64 = 1.0 / SIDE as f64;

/// Rises from 0 to 1 and falls again in each unit.
fn zigzag(along: f64) -> f64 {
    2.0 * (along - along.round()).abs()
}

/// How much of a texel a shape covers, from how far outside it the texel's middle is, in texels.
fn covered(outside: f64) -> f64 {
    (0.5 - outside).clamp(0.0, 1.0)
}

/// Smooth noise about 0 that tiles, and is drawn out where `cells` differ.
fn streaks(at: Point, cells: IVec2) -> f64 {
    let scaled = at * cells.as_dvec2();
    let (first, eased) = (scaled.as_ivec2(), scaled.fract().map(|t| t * t * (3.0 - 2.0 * t)));
    let corner = |x: i32, y: i32| {
        let cell = (first + IVec2::new(x, y)) % cells;
        Seed(8).numbered((cell.x * SIDE + cell.y) as u64).unit()
    };
    let row = |y: i32| corner(0, y) * (1.0 - eased.x) + corner(1, y) * eased.x;
    row(0) * (1.0 - eased.y) + row(1) * eased.y - 0.5
}

/// Its grain runs along x.
pub fn timber(at: Point, is_boarded: bool) -> f64 {
    const BOARDS: f64 = 16.0;
    if !is_boarded {
        let figure = zigzag(at.y * 14.0 + 1.6 * streaks(at, IVec2::new(2, 5)));
        return 1.03 - 0.1 * figure * figure + 0.16 * streaks(at, IVec2::new(4, 110));
    }
    let row = Seed(9).numbered((at.y * BOARDS) as u64);
    let along = (at.x + row.unit()).fract();
    let own = row.numbered((along * 2.0) as u64).unit() - 0.5;
    let is_joint = (at.y * BOARDS).fract() < BOARDS * TEXEL || (along * 2.0).fract() < 2.0 * TEXEL;
    let grain = streaks(at.with_x(along), IVec2::new(7, 170));
    (1.02 + 0.26 * own + 0.24 * grain) * if is_joint { 0.66 } else { 1.0 }
}

/// A herringbone of blocks four times as long as they are wide.
pub fn parquet(at: Point) -> f64 {
    const WIDTHS: i32 = 16;
    const LENGTH: i32 = 4;
    let scaled = at * f64::from(WIDTHS);
    let cell = scaled.as_ivec2();
    let phase = (cell.x - cell.y).rem_euclid(2 * LENGTH);
    let (first, grain, sheen) = if phase < LENGTH {
        (cell - IVec2::X * phase, IVec2::new(10, 150), 0.05)
    } else {
        (cell - IVec2::Y * (2 * LENGTH - 1 - phase), IVec2::new(150, 10), -0.05)
    };
    let own = Seed(10).at(first.rem_euclid(IVec2::splat(WIDTHS))).unit() - 0.5;
    let is_joint = (scaled - first.as_dvec2()).min_element() < f64::from(WIDTHS) * TEXEL;
    (1.02 + sheen + 0.24 * own + 0.2 * streaks(at, grain)) * if is_joint { 0.74 } else { 1.0 }
}

/// Square tiles, of which every other one is darker by a share.
pub fn squares(at: Point, count: i32, contrast: f64) -> f64 {
    let scaled = at * f64::from(count);
    let tile = scaled.as_ivec2();
    if scaled.fract().min_element() < f64::from(count) * TEXEL {
        return 0.72 * (1.0 - contrast / 2.0);
    }
    (0.97 + 0.08 * Seed(11).at(tile).unit()) * (1.0 - contrast * f64::from((tile.x + tile.y) % 2))
}

/// Tiles with a star on each, and rings about their corners.
pub fn encaustic(at: Point) -> f64 {
    const TILES: f64 = 4.0;
    let (off, texels) = (((at * TILES).fract() - 0.5).abs(), 1.0 / (TILES * TEXEL));
    let star = (off.max_element() - 0.16).min((off.x + off.y) * 0.707 - 0.16);
    let to_corner = off.distance(Point::splat(0.5));
    let dark = covered(star.max(0.07 - off.length()) * texels).max(covered((to_corner - 0.12) * texels));
    let ring = covered(((to_corner - 0.3).abs() - 0.05) * texels);
    let is_joint = (at * TILES).fract().min_element() < TILES * TEXEL;
    if is_joint { 0.8 } else { 1.3 - 1.0 * dark - 0.7 * ring }
}

pub fn terrazzo(at: Point) -> f64 {
    let chip = speckle(at, SIDE / 2);
    let ground = match chip {
        ..0.07 => 0.55,
        0.9.. => 1.3,
        _ => 0.96 + 0.1 * chip,
    };
    if at.min_element() < TEXEL { 0.65 } else { ground }
}

/// Veined slabs.
pub fn marble(at: Point) -> f64 {
    let (cloud, slab) = (streaks(at, IVec2::splat(7)), Seed(12).at((at * 2.0).as_ivec2()).unit());
    let vein = zigzag(3.0 * at.x + 2.0 * at.y + slab + 1.1 * cloud + 0.3 * streaks(at, IVec2::splat(29)));
    (1.03 + 0.1 * cloud - 0.22 * vein.powi(14)) * squares(at, 2, 0.0)
}

pub fn stripes(at: Point) -> f64 {
    const STRIPES: f64 = 6.0;
    let (across, texels) = (zigzag(at.x * STRIPES), 0.5 / (STRIPES * TEXEL));
    1.12 - 0.26 * covered((across - 0.42) * texels) - 0.2 * covered(((across - 0.62).abs() - 0.03) * texels)
}

/// Small flowers, each on a stalk with two leaves, in a half drop.
pub fn sprigs(at: Point) -> f64 {
    const SPRIGS: f64 = 4.0;
    let scaled = at * SPRIGS + Point::Y * 0.5 * (at.x * SPRIGS).floor();
    let (within, texels) = (scaled.fract() - 0.5, 1.0 / (SPRIGS * TEXEL));
    let folded = within.with_x(within.x.abs());
    let petals = [(0.0, 0.28), (0.085, 0.215), (0.055, 0.115)].map(|petal| folded.distance(petal.into()) - 0.052);
    let leaf = folded.distance(Point::new(0.0, 0.0)).max(folded.distance(Point::new(0.2, -0.22))) - 0.195;
    let stalk = (folded.x - 0.008).max((folded.y + 0.11).abs() - 0.19);
    let flower = covered(petals.into_iter().fold(f64::MAX, f64::min) * texels);
    1.03 + 0.34 * flower - 0.38 * covered(leaf.min(stalk) * texels)
}

/// Pale lines that wave together and apart, with a diamond between them.
pub fn trellis(at: Point) -> f64 {
    let (across, up) = (zigzag(at.x * 4.0), zigzag(at.y * 3.0));
    let (wave, texels) = (up * up * (3.0 - 2.0 * up), 0.125 / TEXEL);
    let diamond = (across + 1.0 - up).min(1.0 - across + up) - 0.24;
    0.93 + 0.36 * covered(((across - wave).abs() - 0.06) * texels) + 0.26 * covered(diamond * texels)
}

/// A plain weave, whose threads each have a shade.
pub fn cloth(at: Point) -> f64 {
    let crossing = (at * f64::from(SIDE / 2)).as_ivec2();
    let thread = if (crossing.x + crossing.y) % 2 == 0 { crossing.x } else { crossing.y + SIDE };
    0.88 + 0.24 * Seed(13).numbered(thread as u64).unit()
}

/// A flat-woven rug: rows of stepped diamonds between bands of teeth.
pub fn kilim(at: Point) -> f64 {
    const KNOTS: f64 = 64.0;
    let knot = ((at * KNOTS).floor() + 0.5) / KNOTS;
    let (across, up) = (zigzag(knot.x * 3.0), zigzag(knot.y * 2.0));
    let shade = if up > 0.78 {
        if zigzag(knot.x * 16.0) < (up - 0.78) * 5.0 { 1.7 } else { 0.4 }
    } else {
        [1.8, 0.35, 1.0, 1.7, 0.55, 1.0, 1.0, 1.0, 0.4, 1.6][((across + up) * 5.0) as usize % 10]
    };
    shade * (0.92 + 0.16 * speckle(at, SIDE))
}

/// Glazed tiles, laid like bricks.
pub fn metro(at: Point) -> f64 {
    let tile = super::walls::Unit::at(at, IVec2::new(6, 12));
    if tile.to_edges.min_element() < 0.002 { 0.72 } else { 1.0 + 0.06 * tile.own(0) }
}
