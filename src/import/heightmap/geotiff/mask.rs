//! GDAL's masks, in which 0 marks a void: a later image of the same file, or a `.msk` file beside it.

use super::raster::Raster;
use super::{Tiff, explain, open};
use crate::import::heightmap::{HeightFile, damaged};
use std::path::Path;
use tiff::tags::Tag;

/// `NewSubfileType` for a mask of the full size. Those of the overviews have 5.
const MASK: u32 = 4;
/// Overviews halve the size, so a mask comes well before this. It also ends a chain that loops.
const MOST_IMAGES: usize = 64;

pub fn apply(tiff: &mut Tiff, path: &Path, file: &mut HeightFile) -> Result<(), String> {
    let order = tiff.byte_order();
    let mut next = tiff.image_ifd().directory().next();
    for _ in 0..MOST_IMAGES {
        let Some(pointer) = next else { break };
        let Ok(directory) = tiff.read_directory(pointer) else {
            file.warnings.push("it is damaged after its first image, so any mask of voids is lost".into());
            break;
        };
        let mut tags = tiff.read_directory_tags(&directory);
        if tags.get_tag_u32(Tag::NewSubfileType).ok() == Some(MASK) {
            return cut(&Raster::of(tags, order)?, tiff, file);
        }
        next = directory.next();
    }
    let sidecar = path.with_added_extension("msk");
    if !sidecar.is_file() {
        return Ok(());
    }
    let outcome = open(&sidecar).map_err(explain).and_then(|mut tiff| {
        let order = tiff.byte_order();
        cut(&Raster::of(tiff.image_ifd(), order)?, &mut tiff, file)
    });
    outcome.map_err(|reason| format!("its mask {}: {reason}", sidecar.display()))
}

fn cut(mask: &Raster, tiff: &mut Tiff, file: &mut HeightFile) -> Result<(), String> {
    if mask.size != file.size {
        return Err(damaged("the mask and the heights differ in size"));
    }
    void_where_zero(mask, tiff, 0, &mut file.values)
}

pub fn void_where_zero(raster: &Raster, tiff: &mut Tiff, band: usize, values: &mut [f32]) -> Result<(), String> {
    raster.visit(tiff, band, 0.0, |pixel, value| {
        if value == 0.0 {
            values[pixel] = f32::NAN;
        }
    })
}
