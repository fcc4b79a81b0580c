//! A wall and its windows as one storey of a few bays: its colours, its gloss and its lit windows.

use super::{Texel, srgb, texel};
use crate::config::{Glazing, Pattern};
use crate::geom::{Bounds, Point};
use crate::mesh::{Colour, TextureStack, linear};
use crate::shell::exterior::Facing;
use crate::shell::exterior::joinery::{DARK_FRAME, FRAME_M, PALE_FRAME, SHUTTER, SILL_M, SURROUND_M, SURROUND_STONE};
use crate::shell::exterior::routine::LAMPS;
use glam::{Vec2, Vec3};

/// A row has this many bays, so that their lamps differ. Its colours repeat after fewer.
pub const BAYS: u32 = 4;
pub const DISTINCT_BAYS: u32 = 2;
pub const BAY_TEXELS: u32 = 128;
/// Gloss and glow need less.
pub const COARSE_BAY_TEXELS: u32 = BAY_TEXELS / 2;
const BAY_M: Point = Point::new(3.0, 3.3);
/// The height of the shadow under a lintel, as a share of the depth of its reveal.
const REVEAL_SHADOW: f64 = 0.3;
/// For each bay, how far up its window a blind begins.
const BLINDS: [f32; BAYS as usize] = [1.0, 0.6, 1.0, 0.6];
/// glTF has no hours, so a lit window must also look right by day.
const BRIGHTEST_WINDOW: f32 = 0.3;

/// All of a [`Facing`] that shows in a picture.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Facade {
    pattern: u8,
    glazing: u8,
    /// In sRGB.
    pub colour: [u8; 3],
    pub paint: [u8; 3],
    /// The width, sill and head, as shares of 255.
    pub windows: [u8; 3],
}

impl Facade {
    pub fn of(facing: &Facing) -> Self {
        let [colour, paint] = [facing.colour, facing.paint].map(|Colour(bits)| {
            let [_, channels @ ..] = bits.to_be_bytes();
            channels
        });
        let (pattern, glazing) = (facing.pattern as u8, facing.windows.glazing as u8);
        Self { pattern, glazing, colour, paint, windows: facing.windows.bytes() }
    }

    pub fn pattern(self) -> Pattern {
        Pattern::ALL[usize::from(self.pattern)]
    }

    pub fn glazing(self) -> Glazing {
        Glazing::ALL[usize::from(self.glazing)]
    }

    pub fn is_blank(self) -> bool {
        self.windows[0] == 0
    }

    /// Without what its gloss and its glow do not depend on.
    pub fn unpainted(self) -> Self {
        Self { pattern: Pattern::Plaster as u8, colour: [0; 3], paint: [0; 3], ..self }
    }
}

/// A part of a bay.
#[derive(Clone, Copy, PartialEq)]
enum Element {
    Wall,
    Surround,
    Sill,
    /// Just under a sill.
    Shadow,
    Shutter,
    Reveal,
    Frame,
    /// With how far up the window it is, from 0 to 1.
    Glass(f32),
}

/// What lies at each place of a bay, given in shares of its width and height.
fn elements(facade: Facade) -> impl Fn(Vec2) -> Element {
    let ([width, sill, head], glazing) = (facade.windows.map(|byte| f64::from(byte) / 255.0), facade.glazing());
    let square = Bounds { min: Point::new(-width / 2.0, sill) * BAY_M, max: Point::new(width / 2.0, head) * BAY_M };
    let (bars, half) = (glazing.bars(square), square.max.x);
    let has_sill = glazing != Glazing::CurtainWall;
    move |at: Vec2| {
        let (at, mut window) = ((at.as_dvec2() - Point::X / 2.0) * BAY_M, square);
        if glazing == Glazing::Arched {
            window.max.y += (half * half - at.x * at.x).max(0.0).sqrt() - half;
        }
        let is_near =
            |[under, over]: [Point; 2]| Bounds { min: window.min - under, max: window.max + over }.contains(at);
        let is_under = |depth: f64| at.y < window.min.y && is_near([Point::new(SILL_M.x, depth); 2]);
        match (at - window.min).min(window.max - at).min_element() {
            _ if width == 0.0 => Element::Wall,
            0.0.. if window.max.y - at.y < REVEAL_SHADOW * glazing.reveal() => Element::Reveal,
            0.0..FRAME_M => Element::Frame,
            0.0.. if bars.iter().any(|bar| bar.contains(at)) => Element::Frame,
            0.0.. => Element::Glass(((at.y - window.min.y) / window.size().y) as f32),
            _ if has_sill && is_under(SILL_M.y) => Element::Sill,
            _ if has_sill && is_under(SILL_M.y + SILL_M.z) => Element::Shadow,
            _ if glazing == Glazing::Shuttered && is_near([Point::X * SHUTTER * 2.0 * half; 2]) => Element::Shutter,
            _ if glazing == Glazing::Shuttered => Element::Wall,
            _ if glazing.is_sash()
                && !facade.pattern().is_framing()
                && is_near([SURROUND_M.with_y(0.0), SURROUND_M]) =>
            {
                Element::Surround
            }
            _ => Element::Wall,
        }
    }
}

/// A row's texels, from the element at each, its bay, and its x and y.
fn row<T>(facade: Facade, bays: u32, paint: impl Fn(Element, usize, [u32; 2]) -> T) -> Vec<T> {
    let (element_at, mut texels) = (elements(facade), Vec::new());
    for y in 0..BAY_TEXELS {
        let at = |x: u32| (Vec2::new(x as f32, y as f32) + 0.5) / BAY_TEXELS as f32;
        let line: Vec<Element> = (0..BAY_TEXELS).map(|x| element_at(at(x))).collect();
        for bay in 0..bays {
            texels.extend((bay * BAY_TEXELS..).zip(&line).map(|(x, &element)| paint(element, bay as usize, [x, y])));
        }
    }
    texels
}

/// A row with a texel for the mean of each four.
fn coarse_row(facade: Facade, paint: impl Fn(Element, usize) -> Vec3) -> Vec<Vec3> {
    let (fine, width) = (row(facade, BAYS, |element, bay, _| paint(element, bay)), (BAYS * BAY_TEXELS) as usize);
    let mut means = Vec::new();
    for lines in fine.chunks(2 * width) {
        let mean = |x: usize| (lines[x] + lines[x + 1] + lines[width + x] + lines[width + x + 1]) / 4.0;
        means.extend((0..width).step_by(2).map(mean));
    }
    means
}

/// All its colours are times `gain`.
pub fn albedo(patterns: &TextureStack, facade: Facade, bays: u32, gain: f32) -> Vec<Texel> {
    let (own, painted, glazing) = (linear(facade.colour), linear(facade.paint), facade.glazing());
    let (has_white_frames, is_framed) =
        (glazing.is_sash() && glazing != Glazing::DoubleHung, facade.pattern().is_framing());
    // One framing covers two bays, as do three repeats of any other pattern.
    let repeats = if is_framed { 1 } else { 3 };
    row(facade, bays, |element, bay, [x, y]| {
        let sample = |i: u32| {
            let [shade, _, _, bare] = texel(patterns, facade.pattern, repeats * x + i, repeats * y + i).map(f32::from);
            painted.lerp(own, if is_framed { bare / 255.0 } else { 1.0 }) * shade / 132.0
        };
        let wall = || (0..repeats).map(sample).sum::<Vec3>() / repeats as f32;
        let colour = match element {
            Element::Wall => wall(),
            Element::Reveal => wall() * 0.3,
            Element::Sill => own.lerp(SURROUND_STONE, 0.55),
            Element::Shadow => wall() * 0.6,
            Element::Surround if glazing == Glazing::DoubleHung => wall() * 1.3,
            Element::Surround => SURROUND_STONE,
            Element::Shutter => painted * if y.is_multiple_of(4) { 0.6 } else { 1.0 },
            Element::Frame if has_white_frames => PALE_FRAME,
            Element::Frame => DARK_FRAME,
            Element::Glass(_) if glazing == Glazing::CurtainWall => own * [1.75, 1.95][bay % 2],
            Element::Glass(up) if glazing == Glazing::Shop => Vec3::new(0.13, 0.1, 0.07) * (0.5 + up),
            Element::Glass(up) if up > BLINDS[bay] => Vec3::new(0.2, 0.19, 0.17),
            Element::Glass(_) => Vec3::new(0.035, 0.05, 0.07),
        };
        srgb(colour * gain)
    })
}

/// Roughness in green and metal in blue.
pub fn finish(facade: Facade) -> Vec<Texel> {
    let is_curtain_wall = facade.glazing() == Glazing::CurtainWall;
    let means = coarse_row(facade, |element, _| match element {
        Element::Glass(_) => Vec3::new(255.0, 25.0, if is_curtain_wall { 200.0 } else { 0.0 }),
        Element::Frame => Vec3::new(255.0, 130.0, 0.0),
        _ => Vec3::new(255.0, if is_curtain_wall { 90.0 } else { 235.0 }, 0.0),
    });
    means.into_iter().map(|mean| mean.extend(255.0).as_u8vec4().into()).collect()
}

/// The lamplight in its windows, as in an evening. Shops are all lit, offices in runs, and homes here and there.
pub fn emissive(facade: Facade) -> Vec<Texel> {
    /// The share of a lamp's light that shows through a blind.
    const THROUGH_BLINDS: f32 = 0.6;
    let (coolness, strengths): (f32, [f32; BAYS as usize]) = match facade.glazing() {
        Glazing::Shop => (0.35, [1.0, 0.9, 1.0, 0.85]),
        glazing if glazing.is_sash() => (0.08, [1.0, 0.0, 0.0, 0.45]),
        _ => (0.75, [0.7, 0.0, 0.0, 0.25]),
    };
    let lamp = LAMPS[0].lerp(LAMPS[1], coolness) * BRIGHTEST_WINDOW;
    let means = coarse_row(facade, |element, bay| match element {
        Element::Glass(up) if facade.glazing().is_sash() && up > BLINDS[bay] => lamp * strengths[bay] * THROUGH_BLINDS,
        // Ceilings are brighter than floors.
        Element::Glass(up) => lamp * strengths[bay] * (0.55 + 0.45 * up),
        _ => Vec3::ZERO,
    });
    means.into_iter().map(srgb).collect()
}
