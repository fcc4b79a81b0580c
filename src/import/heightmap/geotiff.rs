//! TIFF and GeoTIFF: integer or float, in strips or tiles, compressed or not.

use super::{Encoding, HeightFile, Reading, checked_size, damaged, from_pixels};
use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use tiff::TiffError;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::Tag;

type Tiff = Decoder<BufReader<File>>;

fn open(path: &Path) -> Result<Tiff, TiffError> {
    Decoder::new(BufReader::new(File::open(path)?))
}

/// Bare samples can start with a TIFF's four bytes by chance.
pub(super) fn opens(path: &Path) -> bool {
    open(path).is_ok()
}

fn explain(error: TiffError) -> String {
    match error {
        TiffError::UnsupportedError(what) => {
            format!("this kind of TIFF cannot be read ({what}); convert it with `gdal_translate -co COMPRESS=DEFLATE`")
        }
        other => damaged(other),
    }
}

pub(super) fn read(path: &Path, encoding: Option<Encoding>) -> Reading {
    let mut tiff = open(path).map_err(explain)?;
    let (width, height) = tiff.dimensions().map_err(explain)?;
    let size = checked_size(width.into(), height.into())?;
    let colour = tiff.colortype().map_err(explain)?;
    if colour.bit_depth() % 8 != 0 || colour.num_samples() > 4 {
        return Err(format!("its samples are {colour:?}; convert it with `gdal_translate -b 1 -ot UInt16`"));
    }
    let nodata: Option<f64> =
        tiff.get_tag_ascii_string(Tag::GdalNodata).ok().and_then(|text| text.trim_matches(['\0', ' ']).parse().ok());
    let keys = tiff.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).ok();
    let cell_size = keys.as_ref().and_then(|keys| cell_size(&mut tiff, keys));
    // The default limits guard the tags above, but are too small for the largest heightmap, whose size is checked.
    let mut limits = Limits::default();
    (limits.decoding_buffer_size, limits.intermediate_buffer_size) = (usize::MAX, u32::MAX as usize);
    // Of a file with a plane for each band, this reads the first.
    let samples = tiff.with_limits(limits).read_image().map_err(explain)?;

    let pixels = size[0] * size[1];
    let first_band = |values: &mut dyn ExactSizeIterator<Item = f32>, largest_code: Option<f64>| -> Reading {
        let bands = (values.len() / pixels).max(1);
        let file = HeightFile { values: values.step_by(bands).collect(), largest_code, ..HeightFile::default() };
        if encoding.is_some() {
            Err("`encoding` needs an 8-bit colour picture; leave it out for this one".into())
        } else {
            Ok(file)
        }
    };
    let (kind, mut file) = match samples {
        DecodingResult::U8(all) => ("8-bit", from_pixels(&all, (all.len() / pixels).max(1), 255.0, encoding)?),
        DecodingResult::U16(all) => ("16-bit", from_pixels(&all, (all.len() / pixels).max(1), 65535.0, encoding)?),
        DecodingResult::U32(all) => {
            ("32-bit", first_band(&mut all.iter().map(|&code| code as f32), Some(u32::MAX.into()))?)
        }
        DecodingResult::U64(all) => {
            ("64-bit", first_band(&mut all.iter().map(|&code| code as f32), Some(u64::MAX as f64))?)
        }
        DecodingResult::I8(all) => ("signed 8-bit", first_band(&mut all.iter().map(|&metres| metres.into()), None)?),
        DecodingResult::I16(all) => ("signed 16-bit", first_band(&mut all.iter().map(|&metres| metres.into()), None)?),
        DecodingResult::I32(all) => ("signed 32-bit", first_band(&mut all.iter().map(|&metres| metres as f32), None)?),
        DecodingResult::I64(all) => ("signed 64-bit", first_band(&mut all.iter().map(|&metres| metres as f32), None)?),
        DecodingResult::F16(all) => ("16-bit float", first_band(&mut all.iter().map(|metres| metres.to_f32()), None)?),
        DecodingResult::F32(all) => ("32-bit float", first_band(&mut all.into_iter(), None)?),
        DecodingResult::F64(all) => ("64-bit float", first_band(&mut all.iter().map(|&metres| metres as f32), None)?),
    };
    if file.values.len() != pixels {
        return Err(damaged("its samples do not fill its size"));
    }
    if let Some(nodata) = nodata.filter(|_| encoding.is_none()) {
        file.values.iter_mut().filter(|value| **value == nodata as f32).for_each(|value| *value = f32::NAN);
    }
    Ok(HeightFile { format: format!("{kind} TIFF"), size, is_georeferenced: keys.is_some(), cell_size, ..file })
}

/// The north-south distance between samples (OGC GeoTIFF 1.1, `GTModelTypeGeoKey` and `ProjLinearUnitsGeoKey`).
fn cell_size(tiff: &mut Tiff, keys: &[u16]) -> Option<f64> {
    let key = |id: u16| keys.chunks_exact(4).skip(1).find(|entry| entry[0] == id).map(|entry| entry[3]);
    let metres_per_unit = match (key(1024), key(3076)) {
        (Some(2), _) => super::DEGREE_M,
        (_, Some(9002 | 9003)) => 0.3048,
        _ => 1.0,
    };
    Some(tiff.get_tag_f64_vec(Tag::ModelPixelScaleTag).ok()?.get(1)?.abs() * metres_per_unit)
        .filter(|size| (0.01..1e5).contains(size))
}
