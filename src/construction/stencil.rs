//! The textures with holes in them: leaves, fences and the lettering of signs.

use super::pattern::SIDE;
use crate::config::{Pattern, Trade};
use crate::geom::Point;
use crate::mesh::{Colour, Finish, MeshBuilder};
use crate::noise::Seed;
use ab_glyph::{Font, FontRef, ScaleFont};
use glam::{DVec3, IVec2};

/// The share of the lettering's texture that each word has.
const WORD: Point = Point::new(0.5, 0.125);
/// From one letter to the next: the font's own advance, and one more.
const ADVANCE_TEXELS: f32 = 17.033;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stencil {
    Leaves,
    Railing,
    Pickets,
    Mesh,
    Lettering,
    /// Trusses of small leaves or petals, for small plants.
    Sprig,
}

impl Stencil {
    pub const ALL: [Self; 6] = [Self::Leaves, Self::Railing, Self::Pickets, Self::Mesh, Self::Lettering, Self::Sprig];

    /// Its layer follows the patterns'. Leaves are lit alike from both sides.
    pub fn in_colour(self, colour: Colour) -> Finish {
        let layer = (Pattern::ALL.len() + self as usize) as u8;
        let shape = [0, if matches!(self, Self::Leaves | Self::Sprig) { 0 } else { 255 }, 0, 0];
        Finish { detail: [layer, 16, 70, 0], shape, ..Finish::plain(colour) }
    }

    /// An upright panel on the line between two points, in whole repeats about as wide as it is high.
    pub fn panel(self, [from, to]: [DVec3; 2], height: f64, colour: Colour, mesh: &mut MeshBuilder) {
        let repeats = (from.distance(to) / height.max(1.2) * 4.0).round().max(1.0) / 4.0;
        upright([from, to], height, [Point::new(0.0, 0.02), Point::new(repeats, 0.98)], self.in_colour(colour), mesh);
    }

    /// A word four times as wide as it is high. The finish is one of `Lettering`.
    pub fn sign(trade: Trade, ends: [DVec3; 2], finish: Finish, mesh: &mut MeshBuilder) {
        let corner = word_corner(trade);
        upright(ends, ends[0].distance(ends[1]) / 4.0, [corner, corner + WORD], finish, mesh);
    }

    /// The same with one letter under another, each `height` high, below the line between two points.
    pub fn sign_downwards(trade: Trade, ends: [DVec3; 2], height: f64, finish: Finish, mesh: &mut MeshBuilder) {
        let (letter, count) = (WORD.with_x(f64::from(ADVANCE_TEXELS) / f64::from(SIDE)), trade.name().len() as u32);
        for i in (0..count).map(f64::from) {
            let corner = word_corner(trade) + Point::X * (WORD.x / 2.0 + letter.x * (i - f64::from(count) / 2.0));
            let foot = ends.map(|end| end - DVec3::Z * height * (i + 1.0));
            upright(foot, height, [corner, corner + letter], finish, mesh);
        }
    }

    /// Each texel's shade, or none in a hole, from the bottom row up.
    pub fn paint(self) -> Vec<Option<f64>> {
        let at = |i: i32| (IVec2::new(i % SIDE, i / SIDE).as_dvec2() + 0.5) / f64::from(SIDE);
        let off_bar = |along: f64, bars: f64| ((along * bars).fract() - 0.5).abs();
        let shade = |at: Point| match self {
            Self::Leaves => leaf(at, 19.0).map(|shade| 0.55 + 0.9 * shade),
            Self::Sprig => truss(at),
            Self::Railing => {
                (off_bar(at.x, 8.0) < 0.09 || at.y > 0.92 || (at.y - 0.1).abs() < 0.02 || (at.y - 0.78).abs() < 0.012)
                    .then_some(1.0)
            }
            Self::Pickets if off_bar(at.x, 8.0) < (0.3_f64).min(4.0 * (0.97 - at.y)) => Some(1.0),
            Self::Pickets => (off_bar(at.y, 2.0) < 0.08).then_some(0.8),
            Self::Mesh => {
                let wire = off_bar(at.x + at.y, 16.0).min(off_bar(1.0 + at.x - at.y, 16.0));
                (wire < 0.055 || off_bar(at.x, 1.0) < 0.02 || at.y > 0.955).then_some(1.0)
            }
            Self::Lettering => None,
        };
        let mut texels: Vec<Option<f64>> = (0..SIDE * SIDE).map(|i| shade(at(i))).collect();
        if self == Self::Lettering {
            letter(&mut texels);
        }
        texels
    }
}

fn word_corner(trade: Trade) -> Point {
    Point::new((trade as usize % 2) as f64, (trade as usize / 2) as f64) * WORD
}

fn upright([from, to]: [DVec3; 2], height: f64, [low, high]: [Point; 2], finish: Finish, mesh: &mut MeshBuilder) {
    let (up, Some(normal)) = (DVec3::Z * height, (to - from).cross(DVec3::Z).try_normalize()) else { return };
    let corners = [(from, low), (to, low.with_x(high.x)), (to + up, high), (from + up, high.with_x(low.x))];
    mesh.fan(corners.map(|(at, uv)| (at, normal, uv)), finish);
}

/// The trades, in two columns of eight.
fn letter(texels: &mut [Option<f64>]) {
    let Ok(font) = FontRef::try_from_slice(epaint_default_fonts::HACK_REGULAR) else { return };
    let scaled = font.as_scaled(31.0);
    for (number, trade) in (0..).zip(Trade::ALL) {
        let word = trade.name().to_uppercase();
        let start = (number % 2) as f32 * 128.0 + 64.0 - ADVANCE_TEXELS * word.len() as f32 / 2.0;
        for (i, character) in word.chars().enumerate() {
            let Some(outline) = font.outline_glyph(scaled.scaled_glyph(character)) else { continue };
            let (corner, baseline) = (outline.px_bounds().min, number / 2 * 32 + 6);
            outline.draw(|x, y, cover| {
                let (column, row) = (
                    (start + ADVANCE_TEXELS * i as f32 + corner.x) as i32 + x as i32,
                    baseline - corner.y as i32 - y as i32,
                );
                if cover > 0.12 {
                    texels[(row * SIDE + column) as usize] = Some(1.0);
                }
            });
        }
    }
}

/// Rounded clumps of florets, with deep shade between them.
fn truss(at: Point) -> Option<f64> {
    const CLUMPS_ACROSS: f64 = 6.0;
    let to_clump = |i: i32| {
        let cell = (at * CLUMPS_ACROSS).as_ivec2() + IVec2::new(i % 3 - 1, i / 3 - 1);
        let within = Point::from([4, 5].map(|draw| Seed(draw).at(cell).unit()));
        (cell.as_dvec2() + within).distance(at * CLUMPS_ACROSS)
    };
    let dome = 1.0 - (0..9).map(to_clump).fold(f64::MAX, f64::min) / 0.68;
    let floret = leaf(at, 27.0).or_else(|| leaf(Point::new(at.y, at.x), 32.0))?;
    (dome > 0.0).then_some((0.25 + 0.75 * dome.sqrt()) * (0.45 + 0.85 * floret))
}

/// A round spray of leaves that thins towards its rim: the shade of the leaf at a point, if there is one.
fn leaf(at: Point, across: f64) -> Option<f64> {
    (0..9).find_map(|i| {
        let cell = (at * across).as_ivec2() + IVec2::new(i % 3 - 1, i / 3 - 1);
        let [east, north, lean, shade] = [0, 1, 2, 3].map(|draw| Seed(draw).at(cell).unit());
        let centre = cell.as_dvec2() + Point::new(east, north);
        let offset = Point::new(lean - 0.5, 0.3).normalize().rotate(at * across - centre) / Point::new(0.75, 0.42);
        (offset.length_squared() < 1.0 && (centre / across - 0.5).length() < 0.22 + 0.24 * lean).then_some(shade)
    })
}
