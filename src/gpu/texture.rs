//! Textures, and the few ways in which they are sampled.

use super::{Gpu, failed, mipmaps};
use crate::error::Result;
use crate::mesh::{TexelGrid, TextureStack};
use glam::UVec2;
use glium::CapabilitiesSource;
use glium::texture::{
    ClientFormat, DepthFormat, DepthTexture2d, MipmapsOption, RawImage2d, RawImage3d, Texture2dArray,
    Texture2dDataSink, Texture3d, UncompressedFloatFormat,
};
use glium::uniforms::{
    DepthTextureComparison, MagnifySamplerFilter, MinifySamplerFilter, SamplerBehavior, SamplerWrapFunction,
    UniformValue,
};
use std::borrow::Cow;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Bytes,
    /// Half floats, for light.
    Hdr,
    /// Whole floats, for places.
    Floats,
    Depth,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Filter {
    Nearest,
    Linear,
    /// Linear, for a picture that tiles.
    Repeating,
    /// For a shadow map: the share of the four nearest texels that do not hide the point.
    Compare,
    /// For a stack: repeating and mipmapped, with this much anisotropy.
    Tiled(u16),
    /// The same from the nearest level alone, which is half the reads.
    RoughlyTiled,
}

pub enum Texture {
    Colour(glium::Texture2d),
    Depth(DepthTexture2d),
    Stack { layers: Texture2dArray, is_crisp: bool },
    Volume(Texture3d),
}

/// Texels from the top row down. glium's own images take a byte at a time.
struct Words(Vec<u32>);

impl Texture2dDataSink<(u8, u8, u8, u8)> for Words {
    fn from_raw(texels: Cow<[(u8, u8, u8, u8)]>, width: u32, _: u32) -> Self {
        let mut words = Vec::with_capacity(texels.len());
        for row in texels.rchunks(width as usize) {
            words.extend(row.iter().map(|&(red, green, blue, alpha)| u32::from_le_bytes([red, green, blue, alpha])));
        }
        Self(words)
    }
}

impl Texture {
    /// The width of a [`Texture::table`]. `shaders/lib/lights.glsl` has it too.
    const TABLE_WIDTH: usize = 1024;

    pub fn empty(gpu: &Gpu, format: Format, size: UVec2) -> Result<Self> {
        let colour = |format| {
            glium::Texture2d::empty_with_format(&gpu.context, format, MipmapsOption::NoMipmap, size.x, size.y)
                .map(Self::Colour)
        };
        let made = match format {
            Format::Bytes => colour(UncompressedFloatFormat::U8U8U8U8),
            Format::Hdr => colour(UncompressedFloatFormat::F16F16F16F16),
            Format::Floats => colour(UncompressedFloatFormat::F32F32F32F32),
            Format::Depth => DepthTexture2d::empty_with_format(
                &gpu.context,
                DepthFormat::F32,
                MipmapsOption::NoMipmap,
                size.x,
                size.y,
            )
            .map(Self::Depth),
        };
        made.map_err(failed(&format!("make a {}x{} target", size.x, size.y)))
    }

    /// A list of `vec4` for a shader to index, folded into rows. OpenGL 3.3 has no storage buffers.
    pub fn table(gpu: &Gpu, entries: &[glam::Vec4]) -> Result<Self> {
        let rows = entries.len().div_ceil(Self::TABLE_WIDTH).max(1);
        let mut texels: Vec<[f32; 4]> = entries.iter().map(glam::Vec4::to_array).collect();
        texels.resize(rows * Self::TABLE_WIDTH, [0.0; 4]);
        Self::floats(gpu, UVec2::new(Self::TABLE_WIDTH as u32, rows as u32), &texels)
    }

    pub fn floats(gpu: &Gpu, size: UVec2, texels: &[[f32; 4]]) -> Result<Self> {
        let data = Cow::Borrowed(texels.as_flattened());
        let image = RawImage2d { data, width: size.x, height: size.y, format: ClientFormat::F32F32F32F32 };
        let format = UncompressedFloatFormat::F32F32F32F32;
        let made = glium::Texture2d::with_format(&gpu.context, image, format, MipmapsOption::NoMipmap);
        made.map(Self::Colour).map_err(failed("upload numbers"))
    }

    /// One with a single layer is flat.
    pub fn grid(gpu: &Gpu, grid: &TexelGrid) -> Result<Self> {
        let ((width, height, depth), data) = (grid.size.into(), Cow::Borrowed(grid.texels.as_flattened()));
        let (format, stored) = (ClientFormat::U16U16U16U16, UncompressedFloatFormat::U16U16U16U16);
        let made = if depth == 1 {
            let image = RawImage2d { data, width, height, format };
            glium::Texture2d::with_format(&gpu.context, image, stored, MipmapsOption::NoMipmap).map(Self::Colour)
        } else {
            let image = RawImage3d { data, width, height, depth, format };
            Texture3d::with_format(&gpu.context, image, stored, MipmapsOption::NoMipmap).map(Self::Volume)
        };
        made.map_err(failed("upload a room's light"))
    }

    pub fn picture(gpu: &Gpu, picture: &image::RgbaImage) -> Result<Self> {
        let image = RawImage2d::from_raw_rgba_reversed(picture, picture.dimensions());
        let made = glium::Texture2d::with_format(
            &gpu.context,
            image,
            UncompressedFloatFormat::U8U8U8U8,
            MipmapsOption::NoMipmap,
        );
        made.map(Self::Colour).map_err(failed("upload a picture"))
    }

    pub fn stack(gpu: &Gpu, stack: &TextureStack) -> Result<Self> {
        let images = stack
            .layers
            .iter()
            .map(|layer| RawImage2d::from_raw_rgba(layer.clone(), (stack.side, stack.side)))
            .collect();
        // Without that extension, glium makes no room for empty levels.
        let makes_own = gpu.tuning.makes_own_mipmaps && gpu.context.get_extensions().gl_arb_texture_storage;
        let levels = if makes_own { MipmapsOption::EmptyMipmaps } else { MipmapsOption::AutoGeneratedMipmaps };
        let layers = Texture2dArray::with_format(&gpu.context, images, UncompressedFloatFormat::U8U8U8U8, levels);
        let layers = layers.map_err(failed("upload textures"))?;
        if makes_own {
            mipmaps::fill(gpu, &layers, stack);
        }
        Ok(Self::Stack { layers, is_crisp: stack.is_crisp })
    }

    pub fn size(&self) -> UVec2 {
        match self {
            Self::Colour(texture) => texture.dimensions(),
            Self::Depth(texture) => texture.dimensions(),
            Self::Stack { layers, .. } => layers.dimensions(),
            Self::Volume(texture) => (texture.width(), texture.height()),
        }
        .into()
    }

    /// Waits for the drawing, and returns a colour texture with its top row first.
    pub fn read(&self) -> Result<image::RgbaImage> {
        let Self::Colour(texture) = self else { return Err(failed("read a texture")("it has no colour")) };
        let raw: RawImage2d<u8> = texture.read();
        let picture = image::RgbaImage::from_raw(raw.width, raw.height, raw.data.into_owned());
        let mut picture = picture.ok_or_else(|| failed("read a texture")("the driver gave too few bytes"))?;
        image::imageops::flip_vertical_in_place(&mut picture);
        Ok(picture)
    }

    /// The same with each texel as a word, whose lowest byte is red.
    pub fn read_words(&self) -> Result<Vec<u32>> {
        let Self::Colour(texture) = self else { return Err(failed("read a texture")("it has no colour")) };
        Ok(texture.read::<Words>().0)
    }

    /// The same for a texture of floats, with its bottom row first.
    pub fn read_floats(&self) -> Result<Vec<glam::Vec4>> {
        let image =
            if let Self::Colour(texture) = self { texture.main_level().first_layer().into_image(None) } else { None };
        let image = image.ok_or_else(|| failed("read a texture")("it has no colour"))?;
        let whole = glium::Rect { left: 0, bottom: 0, width: self.size().x, height: self.size().y };
        let raw = image.raw_read::<RawImage2d<f32>, (f32, f32, f32, f32)>(&whole);
        Ok(raw.data.as_chunks().0.iter().map(|&texel| glam::Vec4::from_array(texel)).collect())
    }

    /// Replaces a rectangle of a colour texture, from its lower left corner.
    pub fn write_floats(&self, corner: UVec2, size: UVec2, texels: &[glam::Vec4]) {
        let data: Cow<[f32]> = texels.iter().flat_map(glam::Vec4::to_array).collect();
        if let Self::Colour(texture) = self {
            let image = RawImage2d { data, width: size.x, height: size.y, format: ClientFormat::F32F32F32F32 };
            texture.write(glium::Rect { left: corner.x, bottom: corner.y, width: size.x, height: size.y }, image);
        }
    }

    pub(super) fn sampled(&self, filter: Filter) -> UniformValue<'_> {
        let (wrap, minify_filter, max_anisotropy) = match filter {
            Filter::Nearest => (SamplerWrapFunction::Clamp, MinifySamplerFilter::Nearest, 1),
            Filter::Linear | Filter::Compare => (SamplerWrapFunction::Clamp, MinifySamplerFilter::Linear, 1),
            Filter::Repeating => (SamplerWrapFunction::Repeat, MinifySamplerFilter::Linear, 1),
            Filter::RoughlyTiled => (SamplerWrapFunction::Repeat, MinifySamplerFilter::LinearMipmapNearest, 1),
            Filter::Tiled(anisotropy) => {
                (SamplerWrapFunction::Repeat, MinifySamplerFilter::LinearMipmapLinear, anisotropy)
            }
        };
        let is_crisp = filter == Filter::Nearest || matches!(self, Self::Stack { is_crisp: true, .. });
        let sampler = Some(SamplerBehavior {
            wrap_function: (wrap, wrap, wrap),
            minify_filter,
            magnify_filter: if is_crisp { MagnifySamplerFilter::Nearest } else { MagnifySamplerFilter::Linear },
            depth_texture_comparison: (filter == Filter::Compare).then_some(DepthTextureComparison::GreaterOrEqual),
            // Anisotropic filtering blurs magnified texels on some drivers.
            max_anisotropy: if is_crisp { 1 } else { max_anisotropy },
        });
        match self {
            Self::Colour(texture) => UniformValue::Texture2d(texture, sampler),
            Self::Depth(texture) => UniformValue::DepthTexture2d(texture, sampler),
            Self::Stack { layers, .. } => UniformValue::Texture2dArray(layers, sampler),
            Self::Volume(texture) => UniformValue::Texture3d(texture, sampler),
        }
    }
}
