//! TIFF and GeoTIFF: which samples are heights, which are voids, and what turns them into metres.

mod codec;
mod keys;
mod mask;
mod metadata;
mod raster;

use super::{Encoding, HeightFile, Reading, Scaling, damaged, from_pixels};
use keys::GeoKeys;
use metadata::Metadata;
use raster::{Number, Raster};
use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use tiff::decoder::Decoder;
use tiff::tags::Tag;
use tiff::{ColorType, TiffError};

type Tiff = Decoder<BufReader<File>>;

const WHITE_IS_ZERO: u16 = 0;

fn open(path: &Path) -> Result<Tiff, TiffError> {
    Decoder::new(BufReader::new(File::open(path)?))
}

/// Bare samples can start with a TIFF's four bytes by chance.
pub(super) fn opens(path: &Path) -> bool {
    open(path).is_ok()
}

fn unsupported(what: impl std::fmt::Display) -> String {
    format!("this kind of TIFF cannot be read ({what}); convert it with `gdal_translate -co COMPRESS=DEFLATE`")
}

fn explain(error: TiffError) -> String {
    match error {
        TiffError::UnsupportedError(what) => unsupported(what),
        other => damaged(other),
    }
}

pub(super) fn read(path: &Path, encoding: Option<Encoding>) -> Reading {
    let mut tiff = open(path).map_err(explain)?;
    let order = tiff.byte_order();
    let raster = Raster::of(tiff.image_ifd(), order)?;
    let bits = raster.coding.bits;
    if bits == 1 {
        return Err(raster::unusual_samples(bits));
    }
    let (keys, metadata) = (GeoKeys::read(&mut tiff), Metadata::read(&mut tiff, path)?);
    let may_be_colour = raster.number == Number::Unsigned && bits <= 16 && raster.bands >= 3;
    let mut file = match (tiff.colortype().map_err(explain)?, encoding) {
        (ColorType::YCbCr(_), Some(_)) => return Err("JPEG has changed the colours that held its heights".into()),
        (ColorType::RGB(_) | ColorType::RGBA(_), _) | (_, Some(_)) if may_be_colour => {
            colours(&mut tiff, &raster, &metadata, encoding)?
        }
        (_, Some(_)) => return Err("`encoding` needs an 8-bit colour picture; leave it out for this one".into()),
        (_, None) => first_band(&mut tiff, &raster, &metadata, keys.exist())?,
    };
    file.size = raster.size;
    // In survey data, alpha is how `gdalwarp -dstalpha` marks voids. In a painted picture it means nothing.
    if let Some(band) = alpha_band(&mut tiff, &raster)
        && (keys.exist() || encoding.is_some())
    {
        mask::void_where_zero(&raster, &mut tiff, band, &mut file.values)?;
    }
    mask::apply(&mut tiff, path, &mut file)?;
    if encoding.is_none() {
        file.scaling = scaling(&keys, &metadata, &mut file.warnings)?;
    }
    let format = match raster.number {
        Number::Unsigned => format!("{bits}-bit TIFF"),
        Number::Signed => format!("signed {bits}-bit TIFF"),
        Number::Float => format!("{bits}-bit float TIFF"),
    };
    let is_survey = keys.exist() || file.scaling != Scaling::default();
    Ok(HeightFile { format, is_survey, cell_size: keys.cell_size(), location: keys.location(), ..file })
}

fn largest_code(raster: &Raster) -> f64 {
    (u64::MAX >> (64 - raster.coding.bits)) as f64
}

fn first_band(tiff: &mut Tiff, raster: &Raster, metadata: &Metadata, is_survey: bool) -> Reading {
    let largest_code = (raster.number == Number::Unsigned).then(|| largest_code(raster));
    let is_negative = !is_survey
        && raster.number != Number::Signed
        && tiff.get_tag_unsigned(Tag::PhotometricInterpretation).ok() == Some(WHITE_IS_ZERO);
    let mut values = vec![0.0; raster.pixels()];
    raster.visit(tiff, 0, metadata.nodata.unwrap_or(0.0), |pixel, value| {
        // The tag is text, which may have more or fewer digits than the sample.
        values[pixel] = if metadata.nodata.is_some_and(|nodata| nodata as f32 == value as f32) {
            f32::NAN
        } else if is_negative {
            (largest_code.unwrap_or(1.0) - value) as f32
        } else {
            value as f32
        };
    })?;
    Ok(HeightFile { values, largest_code, ..HeightFile::default() })
}

fn colours(tiff: &mut Tiff, raster: &Raster, metadata: &Metadata, encoding: Option<Encoding>) -> Reading {
    let nodata = metadata.nodata_colour.or(metadata.nodata.map(|value| [value; 3]));
    let mut pixels = vec![[0u16; 3]; raster.pixels()];
    for band in 0..3 {
        let left_out = nodata.map_or(0.0, |colour| colour[band]);
        raster.visit(tiff, band, left_out, |pixel, value| pixels[pixel][band] = value as u16)?;
    }
    let mut file = from_pixels(pixels.as_flattened(), 3, largest_code(raster), encoding)?;
    // One channel alone has the nodata value at many true heights.
    for (value, pixel) in file.values.iter_mut().zip(&pixels) {
        if Some(pixel.map(f64::from)) == nodata {
            *value = f32::NAN;
        }
    }
    Ok(file)
}

fn alpha_band(tiff: &mut Tiff, raster: &Raster) -> Option<usize> {
    let extras = tiff.get_tag_u16_vec(Tag::ExtraSamples).ok()?;
    let place = extras.iter().position(|kind| matches!(kind, 1 | 2))?;
    Some(raster.bands.checked_sub(extras.len())? + place)
}

/// The file's scale and offset, then its unit of height.
fn scaling(keys: &GeoKeys, metadata: &Metadata, warnings: &mut Vec<String>) -> Result<Scaling, String> {
    let own = match (metadata.scale, metadata.offset) {
        (None, None) => keys.vertical_scaling().unwrap_or_default(),
        (scale, offset) => Scaling { scale: scale.unwrap_or(1.0), offset: offset.unwrap_or(0.0) },
    };
    if own.scale == 0.0 || !own.scale.is_finite() || !own.offset.is_finite() {
        return Err(damaged(format!("its heights have a scale of {} and an offset of {}", own.scale, own.offset)));
    }
    let unit = metadata.unit.as_deref().and_then(metadata::metres_in).or(keys.vertical_unit());
    if let (None, Some(name)) = (unit, &metadata.unit) {
        warnings.push(format!("its unit of height, {name:?}, is not known here and is taken for metres"));
    }
    let metres = unit.unwrap_or(1.0);
    Ok(Scaling { scale: own.scale * metres, offset: own.offset * metres })
}
