//! A wall and its windows as one storey of a few bays: its colours, its gloss and its lit windows.

use super::lamps::Tenant;
use super::{Texel, srgb, texel};
use crate::config::{Glazing, Pattern};
use crate::construction::{Backdrop, ROOM_M, ROOM_WALL};
use crate::geom::{Bounds, Point};
use crate::mesh::{Colour, TextureStack, linear};
use crate::shell::exterior::Facing;
use crate::shell::exterior::joinery::{DARK_FRAME, FRAME_M, PALE_FRAME, SHUTTER, SILL_M, SURROUND_M, SURROUND_STONE};
use glam::{FloatExt, U8Vec4, Vec2, Vec3};

/// All but a row's lamps repeat after this many bays.
pub const DISTINCT_BAYS: u32 = 2;
pub const BAY_TEXELS: u32 = 128;
/// Gloss and glow need less.
pub const COARSE_BAY_TEXELS: u32 = BAY_TEXELS / 2;
pub const BAY_M: Point = Point::new(3.0, 3.3);
/// The height of the shadow under a lintel, as a share of the depth of its reveal.
const REVEAL_SHADOW: f64 = 0.3;
/// For each bay, how far up its window a blind begins.
const BLINDS: [f32; DISTINCT_BAYS as usize] = [1.0, 0.6];
/// What shows in each bay of a shop.
const SHOPS: [Backdrop; DISTINCT_BAYS as usize] = [Backdrop::Grocery, Backdrop::Boutique];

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

    pub fn tenant(self) -> Tenant {
        Tenant::behind(self.glazing())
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

/// The colours of each distinct bay, line by line from the bottom. `paint` is given the bay, and x and y in the row.
fn distinct_bays(facade: Facade, paint: impl Fn(Element, usize, [u32; 2]) -> Vec3) -> Vec<Vec<Vec3>> {
    let element_at = elements(facade);
    let places = || (0..BAY_TEXELS).flat_map(|y| (0..BAY_TEXELS).map(move |x| [x, y]));
    let middle = |place: [u32; 2]| (Vec2::from(place.map(|it| it as f32)) + 0.5) / BAY_TEXELS as f32;
    let elements: Vec<Element> = places().map(|place| element_at(middle(place))).collect();
    let bay = |bay: u32| {
        let colour = |([x, y], &element): ([u32; 2], &Element)| paint(element, bay as usize, [bay * BAY_TEXELS + x, y]);
        places().zip(&elements).map(colour).collect()
    };
    (0..DISTINCT_BAYS).map(bay).collect()
}

/// A bay with the mean of each four of its colours.
fn coarse(bay: Vec<Vec3>) -> Vec<Vec3> {
    let (width, mut means) = (BAY_TEXELS as usize, Vec::new());
    for lines in bay.chunks(2 * width) {
        let mean = |x: usize| (lines[x] + lines[x + 1] + lines[width + x] + lines[width + x + 1]) / 4.0;
        means.extend((0..width).step_by(2).map(mean));
    }
    means
}

/// A row of `count` bays, which go round the distinct ones. `encode` is given each one's number.
fn row(distinct: &[Vec<Vec3>], count: u32, encode: impl Fn(Vec3, u32) -> Texel) -> Vec<Texel> {
    let (side, mut texels) = (distinct[0].len().isqrt(), Vec::new());
    for y in 0..side {
        for (number, bay) in (0..count).zip(distinct.iter().cycle()) {
            texels.extend(bay[y * side..][..side].iter().map(|&colour| encode(colour, number)));
        }
    }
    texels
}

/// The colour of what stands behind a shop's window, at a place in its row.
fn goods(patterns: &TextureStack, bay: usize, [x, y]: [u32; 2]) -> Vec3 {
    let at = Point::new(x.into(), y.into()) / f64::from(BAY_TEXELS);
    let place = Point::new(at.x * BAY_M.x / ROOM_M, ROOM_WALL[0].lerp(ROOM_WALL[1], at.y)) * f64::from(patterns.side);
    let roots = texel(patterns, SHOPS[bay].layer() as u8, place.x as u32, place.y as u32);
    let roots = U8Vec4::from(roots).truncate().as_vec3() / 255.0;
    roots * roots
}

/// All its colours are times `gain`.
pub fn albedo(patterns: &TextureStack, facade: Facade, bays: u32, gain: f32) -> Vec<Texel> {
    /// The share of the daylight that comes back out of a shop.
    const SHOP_DAYLIGHT: f32 = 0.25;
    let (own, painted, glazing) = (linear(facade.colour), linear(facade.paint), facade.glazing());
    let (has_white_frames, is_framed) =
        (glazing.is_sash() && glazing != Glazing::DoubleHung, facade.pattern().is_framing());
    // One framing covers two bays, as do three repeats of any other pattern.
    let repeats = if is_framed { 1 } else { 3 };
    let distinct = distinct_bays(facade, |element, bay, [x, y]| {
        let sample = |i: u32| {
            let [shade, _, _, bare] = texel(patterns, facade.pattern, repeats * x + i, repeats * y + i).map(f32::from);
            painted.lerp(own, if is_framed { bare / 255.0 } else { 1.0 }) * shade / 132.0
        };
        let wall = || (0..repeats).map(sample).sum::<Vec3>() / repeats as f32;
        match element {
            Element::Wall => wall(),
            Element::Reveal => wall() * 0.3,
            Element::Sill => own.lerp(SURROUND_STONE, 0.55),
            Element::Shadow => wall() * 0.6,
            Element::Surround if glazing == Glazing::DoubleHung => wall() * 1.3,
            Element::Surround => SURROUND_STONE,
            Element::Shutter => painted * if y.is_multiple_of(4) { 0.6 } else { 1.0 },
            Element::Frame if has_white_frames => PALE_FRAME,
            Element::Frame => DARK_FRAME,
            Element::Glass(_) if glazing == Glazing::CurtainWall => own * [1.75, 1.95][bay],
            Element::Glass(_) if glazing == Glazing::Shop => goods(patterns, bay, [x, y]) * SHOP_DAYLIGHT,
            Element::Glass(up) if up > BLINDS[bay] => Vec3::new(0.2, 0.19, 0.17),
            Element::Glass(_) => Vec3::new(0.035, 0.05, 0.07),
        }
    });
    row(&distinct, bays, |colour, _| srgb(colour * gain))
}

/// Roughness in green and metal in blue.
pub fn finish(facade: Facade, bays: u32) -> Vec<Texel> {
    let is_curtain_wall = facade.glazing() == Glazing::CurtainWall;
    let distinct = distinct_bays(facade, |element, _, _| match element {
        Element::Glass(_) => Vec3::new(255.0, 25.0, if is_curtain_wall { 200.0 } else { 0.0 }),
        Element::Frame => Vec3::new(255.0, 130.0, 0.0),
        _ => Vec3::new(255.0, if is_curtain_wall { 90.0 } else { 235.0 }, 0.0),
    });
    row(&Vec::from_iter(distinct.into_iter().map(coarse)), bays, |mean, _| mean.extend(255.0).as_u8vec4().into())
}

/// The lamplight in its windows.
pub fn emissive(patterns: &TextureStack, facade: Facade, bays: u32) -> Vec<Texel> {
    /// The share of a lamp's light that shows through a blind.
    const THROUGH_BLINDS: f32 = 0.6;
    /// It makes up for the light that the goods take in.
    const SHOP_GAIN: f32 = 2.5;
    let tenant = facade.tenant();
    let distinct = distinct_bays(facade, |element, bay, place| match element {
        Element::Glass(_) if tenant == Tenant::Shop => goods(patterns, bay, place) * SHOP_GAIN,
        Element::Glass(up) if tenant == Tenant::Home && up > BLINDS[bay] => Vec3::splat(THROUGH_BLINDS),
        // Ceilings are brighter than floors.
        Element::Glass(up) => Vec3::splat(0.55 + 0.45 * up),
        _ => Vec3::ZERO,
    });
    let lamps = Vec::from_iter((0..bays).map(|bay| tenant.lamp(bay)));
    row(&Vec::from_iter(distinct.into_iter().map(coarse)), bays, |share, bay| srgb(lamps[bay as usize] * share))
}
