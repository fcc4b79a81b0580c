//! Paints, as pictures, what the renderer's materials work out for each pixel.

use super::Picture;
use super::convert::linear;
use crate::config::Glazing;
use crate::geom::{Bounds, Point};
use crate::mesh::TextureStack;
use crate::shell::exterior::joinery::{DARK_FRAME, FRAME_M, PALE_FRAME, SHUTTER, SILL_M, SURROUND_M, SURROUND_STONE};
use glam::{Vec2, Vec3};
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};
use std::sync::LazyLock;

/// A facade's picture has this many bays and storeys, so that its blinds differ.
pub const BAYS: u32 = 2;
const BAY_PIXELS: u32 = 128;
const BAY_M: Point = Point::new(3.0, 3.3);
/// The height of the shadow under a lintel, as a share of the depth of its reveal.
const REVEAL_SHADOW: f64 = 0.3;
/// Patterns brighten a colour by up to this much. A texture cannot, so it is darker and the colour lighter.
pub const HEADROOM: f32 = 1.3;

fn srgb(colour: Vec3) -> [u8; 4] {
    const STEPS: f32 = 4095.0;
    static CURVE: LazyLock<[u8; 4096]> =
        LazyLock::new(|| std::array::from_fn(|i| (libm::powf(i as f32 / STEPS, 1.0 / 2.2) * 255.0 + 0.5) as u8));
    colour.extend(1.0).to_array().map(|part| CURVE[(part.min(1.0) * STEPS) as usize])
}

/// Encoding into memory cannot fail.
fn encode(picture: RgbaImage, may_lose: bool, is_crisp: bool) -> Picture {
    let (is_opaque, picture) = (picture.pixels().all(|texel| texel[3] == 255), DynamicImage::from(picture));
    let picture = if is_opaque { picture.into_rgb8().into() } else { picture };
    let mut bytes = Vec::new();
    if may_lose && is_opaque {
        _ = picture.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, 82));
        return Picture { bytes, format: "jpeg", is_crisp };
    }
    _ = picture.write_to(std::io::Cursor::new(&mut bytes), ImageFormat::Png);
    Picture { bytes, format: "png", is_crisp }
}

fn texel(stack: &TextureStack, layer: u8, x: u32, y: u32) -> [u8; 4] {
    let start = (y % stack.side * stack.side + x % stack.side) as usize;
    stack.layers[usize::from(layer)].as_chunks().0[start]
}

pub fn recoloured(stack: &TextureStack, layer: u8, recolour: &dyn Fn([u8; 4]) -> [u8; 4]) -> Picture {
    let paint = |x: u32, y: u32| Rgba(recolour(texel(stack, layer, x, stack.side - 1 - y)));
    encode(RgbaImage::from_fn(stack.side, stack.side, paint), false, stack.is_crisp)
}

/// A picture times a linear colour.
pub fn tinted(picture: &Picture, tint: [f32; 3]) -> image::ImageResult<Picture> {
    let table = |channel: usize| -> [u8; 256] {
        std::array::from_fn(|byte| {
            let shade = byte as f32 / 255.0;
            // The sRGB curve (IEC 61966-2-1), there and back.
            let light = if shade <= 0.04045 { shade / 12.92 } else { libm::powf((shade + 0.055) / 1.055, 2.4) };
            let light = light * tint[channel];
            let shade = if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * libm::powf(light, 1.0 / 2.4) - 0.055 };
            (shade * 255.0).round() as u8
        })
    };
    let (tables, mut texels) = ([0, 1, 2].map(table), image::load_from_memory(&picture.bytes)?.into_rgba8());
    for texel in texels.pixels_mut() {
        texel.0.iter_mut().zip(&tables).for_each(|(byte, table)| *byte = table[usize::from(*byte)]);
    }
    Ok(encode(texels, picture.format == "jpeg", picture.is_crisp))
}

pub fn pattern(patterns: &TextureStack, layer: u8, has_holes: bool) -> Picture {
    recoloured(patterns, layer, &|[shade, _, _, cover]| {
        let [grey, ..] = srgb(Vec3::splat(f32::from(shade) / 127.5 / HEADROOM));
        [grey, grey, grey, if has_holes { cover } else { 255 }]
    })
}

/// A pattern's relief as a normal map, unless it is flat.
pub fn relief(patterns: &TextureStack, layer: u8) -> Option<Picture> {
    if patterns.layers[usize::from(layer)].chunks(4).all(|texel| texel[1..3] == [128; 2]) {
        return None;
    }
    let paint = |x: u32, y: u32| {
        let [_, along_u, along_v, _] = texel(patterns, layer, x, patterns.side - 1 - y).map(f32::from);
        let normal = Vec3::new(128.0 - along_u, 128.0 - along_v, 127.5).normalize();
        Rgba((normal.extend(1.0) * 127.5 + 128.0).as_u8vec4().into())
    };
    Some(encode(RgbaImage::from_fn(patterns.side, patterns.side, paint), true, false))
}

/// Whether a block's face takes its colour from the vertices. One that is only partly green has it painted in.
pub fn is_tinted(blocks: &TextureStack, layer: u8) -> bool {
    blocks.layers[usize::from(layer)].chunks(4).all(|texel| texel[3] > 127)
}

pub fn block(blocks: &TextureStack, layer: u8) -> Picture {
    let foliage = if is_tinted(blocks, layer) { Vec3::ONE } else { linear([0x62, 0x9A, 0x44]) };
    recoloured(blocks, layer, &|[red, green, blue, tint]| {
        srgb(linear([red, green, blue]) * Vec3::ONE.lerp(foliage, f32::from(tint) / 255.0))
    })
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

fn glazing_of(shape: [u8; 4]) -> Glazing {
    Glazing::ALL[usize::from(shape[3] & 7)]
}

fn is_framed(shape: [u8; 4]) -> bool {
    shape[3] & 8 != 0
}

/// What lies at each place of a bay, given in shares of its width and height.
fn elements(shape @ [width, sill, head, _]: [u8; 4]) -> impl Fn(Vec2) -> Element {
    let ([width, sill, head], glazing) = ([width, sill, head].map(|byte| f64::from(byte) / 255.0), glazing_of(shape));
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
            _ if glazing.is_sash() && !is_framed(shape) && is_near([SURROUND_M.with_y(0.0), SURROUND_M]) => {
                Element::Surround
            }
            _ => Element::Wall,
        }
    }
}

fn bays(paint: impl Fn(Vec2, [u32; 2]) -> [u8; 4], may_lose: bool) -> Picture {
    let side = BAYS * BAY_PIXELS;
    let paint = |x: u32, y: u32| {
        let at = [x, side - 1 - y];
        Rgba(paint(Vec2::from(at.map(|it| ((it % BAY_PIXELS) as f32 + 0.5) / BAY_PIXELS as f32)), at))
    };
    encode(RgbaImage::from_fn(side, side, paint), may_lose, false)
}

/// The last byte of `colour` is the red and green of the wall's paint.
pub fn facade(patterns: &TextureStack, layer: u8, [red, green, blue, red_green]: [u8; 4], shape: [u8; 4]) -> Picture {
    let (own, is) = (linear([red, green, blue]), |kind: Glazing| glazing_of(shape) == kind);
    let painted = linear([red_green >> 4, red_green & 15, shape[3] >> 4].map(|part| part * 17));
    let (element, has_white_frames) = (elements(shape), glazing_of(shape).is_sash() && !is(Glazing::DoubleHung));
    // One framing covers the two bays, or three repeats of any other pattern.
    let repeats = if is_framed(shape) { 1 } else { 3 };
    let paint = |at: Vec2, [x, y]: [u32; 2]| {
        let sample = |i: u32| {
            let [shade, _, _, bare] = texel(patterns, layer, repeats * x + i, repeats * y + i).map(f32::from);
            painted.lerp(own, if is_framed(shape) { bare / 255.0 } else { 1.0 }) * shade / 132.0
        };
        let wall = (0..repeats).map(sample).sum::<Vec3>() / repeats as f32;
        let bay = (x / BAY_PIXELS + y / BAY_PIXELS * BAYS) as usize;
        srgb(match element(at) {
            Element::Wall => wall,
            Element::Reveal => wall * 0.3,
            Element::Sill => own.lerp(SURROUND_STONE, 0.55),
            Element::Shadow => wall * 0.6,
            Element::Surround if is(Glazing::DoubleHung) => wall * 1.3,
            Element::Surround => SURROUND_STONE,
            Element::Shutter => painted * if y.is_multiple_of(4) { 0.6 } else { 1.0 },
            Element::Frame if has_white_frames => PALE_FRAME,
            Element::Frame => DARK_FRAME,
            Element::Glass(_) if is(Glazing::CurtainWall) => own * [1.7, 1.9, 2.0, 1.8][bay % 4],
            Element::Glass(up) if is(Glazing::Shop) => Vec3::new(0.13, 0.1, 0.07) * (0.5 + up),
            Element::Glass(up) if up > [1.0, 0.45, 0.8, 1.0][bay % 4] => Vec3::new(0.2, 0.19, 0.17),
            Element::Glass(_) => Vec3::new(0.035, 0.05, 0.07),
        })
    };
    bays(paint, true)
}

/// Roughness in green and metal in blue.
pub fn glazing(shape: [u8; 4]) -> Picture {
    let (element, is_curtain_wall) = (elements(shape), glazing_of(shape) == Glazing::CurtainWall);
    let paint = |at: Vec2, _: [u32; 2]| match element(at) {
        Element::Glass(_) => [255, 25, if is_curtain_wall { 200 } else { 0 }, 255],
        Element::Frame => [255, 130, 0, 255],
        _ => [255, if is_curtain_wall { 90 } else { 235 }, 0, 255],
    };
    bays(paint, false)
}
