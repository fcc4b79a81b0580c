//! Paints, as pictures, what the renderer's materials work out for each pixel.

pub mod facade;
pub mod lamps;
mod srgb;

pub use srgb::{from_srgb, srgb};

use super::Picture;
use crate::mesh::{TextureStack, linear};
use glam::Vec3;
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder, Rgba, RgbaImage};

/// Patterns brighten a colour by up to this much. A texture cannot, so it is darker and the colour lighter.
pub const HEADROOM: f32 = 1.3;
const JPEG_QUALITY: u8 = 78;

pub type Texel = [u8; 4];

/// A picture's layout as rows that each repeat from side to side. They are counted from the bottom.
#[derive(Debug, Clone, Copy)]
pub struct Rows {
    pub count: u32,
    /// Of one row, in texels.
    pub height: u32,
}

impl Rows {
    /// A row wraps round for this many texels more, over and under it, so that its neighbours do not bleed into it.
    fn gutter(self) -> u32 {
        if self.count > 1 { self.height / 16 } else { 0 }
    }

    fn pitch(self) -> u32 {
        self.height + 2 * self.gutter()
    }

    /// The picture's v, at a share of the way up a row.
    pub fn v(self, row: u32, share: f32) -> f32 {
        ((row * self.pitch() + self.gutter()) as f32 + share * self.height as f32) / (self.count * self.pitch()) as f32
    }

    /// `paint` gives a row's texels, from its bottom line up.
    pub fn paint(self, paint: impl Fn(usize) -> Vec<Texel>) -> Canvas {
        let mut texels = Vec::new();
        for row in (0..self.count as usize).rev().map(paint) {
            let lines: Vec<&[Texel]> = row.chunks(row.len() / self.height as usize).collect();
            for y in (0..self.pitch()).rev() {
                texels.extend_from_slice(lines[((y + self.height - self.gutter()) % self.height) as usize]);
            }
        }
        Canvas { height: self.count * self.pitch(), texels, is_crisp: false }
    }
}

/// A picture that is yet to be encoded.
pub struct Canvas {
    height: u32,
    /// From the top left.
    texels: Vec<Texel>,
    is_crisp: bool,
}

impl Canvas {
    /// `paint` is given x and y from the bottom left.
    pub fn new([width, height]: [u32; 2], is_crisp: bool, paint: impl Fn(u32, u32) -> Texel) -> Self {
        let places = (0..height).rev().flat_map(|y| (0..width).map(move |x| (x, y)));
        Self { height, texels: places.map(|(x, y)| paint(x, y)).collect(), is_crisp }
    }

    pub fn png(&self) -> Picture {
        self.encoded(false)
    }

    /// A JPEG if `may_lose` and it has no holes. It has only the channels that it needs.
    pub fn encoded(&self, may_lose: bool) -> Picture {
        let is_opaque = self.texels.iter().all(|texel| texel[3] == 255);
        let is_grey = self.texels.iter().all(|[red, green, blue, _]| red == green && red == blue);
        let texels = self.texels.iter();
        let (kind, channels): (_, Vec<u8>) = match (is_grey, is_opaque) {
            (true, true) => (ExtendedColorType::L8, texels.map(|it| it[0]).collect()),
            (true, false) => (ExtendedColorType::La8, texels.flat_map(|it| [it[0], it[3]]).collect()),
            (false, true) => (ExtendedColorType::Rgb8, texels.flat_map(|it| [it[0], it[1], it[2]]).collect()),
            (false, false) => (ExtendedColorType::Rgba8, self.texels.as_flattened().to_vec()),
        };
        let (width, mut bytes) = (self.texels.len() as u32 / self.height, Vec::new());
        // Encoding into memory cannot fail.
        let format = if may_lose && is_opaque {
            _ = JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY).write_image(
                &channels,
                width,
                self.height,
                kind,
            );
            "jpeg"
        } else {
            let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Level(3), FilterType::Adaptive);
            _ = encoder.write_image(&channels, width, self.height, kind);
            "png"
        };
        Picture { bytes, format, is_crisp: self.is_crisp }
    }
}

pub fn encode(picture: RgbaImage, may_lose: bool, is_crisp: bool) -> Picture {
    Canvas { height: picture.height(), texels: picture.as_chunks().0.to_vec(), is_crisp }.encoded(may_lose)
}

pub fn texels(stack: &TextureStack, layer: u8) -> &[Texel] {
    stack.layers[usize::from(layer)].as_chunks().0
}

/// It repeats.
pub fn texel(stack: &TextureStack, layer: u8, x: u32, y: u32) -> Texel {
    texels(stack, layer)[(y % stack.side * stack.side + x % stack.side) as usize]
}

pub fn has_holes(stack: &TextureStack, layer: u8) -> bool {
    texels(stack, layer).iter().any(|texel| texel[3] < 128)
}

/// With a row for each layer.
pub fn recoloured(stack: &TextureStack, layers: &[u8], recolour: &dyn Fn(Texel) -> Texel) -> Canvas {
    let rows = Rows { count: layers.len() as u32, height: stack.side };
    let canvas = rows.paint(|row| texels(stack, layers[row]).iter().map(|&texel| recolour(texel)).collect());
    Canvas { is_crisp: stack.is_crisp, ..canvas }
}

/// A picture times a linear colour.
pub fn tinted(picture: &Picture, tint: Vec3) -> image::ImageResult<Picture> {
    let mut texels = image::load_from_memory(&picture.bytes)?.into_rgba8();
    for Rgba(texel) in texels.pixels_mut() {
        let [red, green, blue, _] = srgb(from_srgb(*texel) * tint);
        *texel = [red, green, blue, texel[3]];
    }
    Ok(encode(texels, picture.format == "jpeg", picture.is_crisp))
}

/// A pattern's texel as an albedo.
pub fn shade([shade, _, _, cover]: Texel, has_holes: bool) -> Texel {
    let [grey, ..] = srgb(Vec3::splat(f32::from(shade) / 127.5 / HEADROOM));
    [grey, grey, grey, if has_holes { cover } else { 255 }]
}

/// Patterns' relief as a normal map, unless they are flat.
pub fn relief(patterns: &TextureStack, layers: &[u8]) -> Option<Picture> {
    if layers.iter().flat_map(|&layer| texels(patterns, layer)).all(|texel| texel[1..3] == [128; 2]) {
        return None;
    }
    let normal = |texel: Texel| -> Texel {
        let [_, along_u, along_v, _] = texel.map(f32::from);
        let normal = Vec3::new(128.0 - along_u, 128.0 - along_v, 127.5).normalize();
        (normal.extend(1.0) * 127.5 + 128.0).as_u8vec4().into()
    };
    Some(recoloured(patterns, layers, &normal).encoded(true))
}

/// Whether a block's face takes its colour from the vertices. One that is only partly green has it painted in.
pub fn is_tinted(blocks: &TextureStack, layer: u8) -> bool {
    !has_holes(blocks, layer)
}

pub fn block(blocks: &TextureStack, layer: u8) -> Picture {
    let foliage = if is_tinted(blocks, layer) { Vec3::ONE } else { linear([0x62, 0x9A, 0x44]) };
    recoloured(blocks, &[layer], &|[red, green, blue, tint]| {
        srgb(linear([red, green, blue]) * Vec3::ONE.lerp(foliage, f32::from(tint) / 255.0))
    })
    .png()
}
