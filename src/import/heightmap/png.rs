//! PNG of any depth. Palettes and depths under 8 bits are expanded to 8.

use super::{Encoding, HeightFile, Reading, checked_size, damaged, from_pixels};
use image::ImageDecoder;
use image::codecs::png::PngDecoder;
use std::io::BufReader;
use std::path::Path;

pub(super) fn read(path: &Path, encoding: Option<Encoding>) -> Reading {
    let source = BufReader::new(std::fs::File::open(path).map_err(damaged)?);
    let decoder = PngDecoder::with_limits(source, image::Limits::no_limits()).map_err(damaged)?;
    let ((width, height), colour) = (decoder.dimensions(), decoder.color_type());
    let size = checked_size(width.into(), height.into())?;
    let picture = image::DynamicImage::from_decoder(decoder).map_err(damaged)?;
    let channels = usize::from(colour.channel_count());
    let (bits, file) = match picture.as_flat_samples_u16() {
        Some(deep) => (16, from_pixels(deep.samples, channels, 65535.0, encoding)?),
        None => (8, from_pixels(picture.as_bytes(), channels, 255.0, encoding)?),
    };
    Ok(HeightFile { format: format!("{bits}-bit PNG"), size, ..file })
}
