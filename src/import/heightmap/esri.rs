//! ESRI's ASCII grid, `.asc`: a header of names and numbers, then the rows from the north.

use super::{Crs, DEGREE_M, Georeference, HeightFile, Reading, checked_size, damaged, sibling};
use crate::files;
use glam::{DAffine2, DVec2};
use std::collections::BTreeMap;
use std::path::Path;

const SIZE_LIMIT_MB: u64 = 1024;
const NAMES: [&str; 10] =
    ["ncols", "nrows", "xllcorner", "yllcorner", "xllcenter", "yllcenter", "cellsize", "dx", "dy", "nodata_value"];

pub(super) fn is_grid(path: &Path, magic: &[u8]) -> bool {
    files::has_extension(path, "asc") || magic.eq_ignore_ascii_case(b"ncol")
}

/// ArcGIS writes decimal commas where the system's language has them.
fn number(word: &str) -> Option<f64> {
    word.parse().or_else(|_| word.replace(',', ".").parse()).ok()
}

pub(super) fn read(path: &Path) -> Reading {
    let text = files::read_text(path, SIZE_LIMIT_MB).map_err(|error| error.to_string())?;
    let lines = text.trim_end_matches('\u{1a}').lines().zip(1..);
    let mut words = lines.flat_map(|(line, at)| line.split_whitespace().map(move |word| (word, at))).peekable();
    let parse = |(word, line): (&str, usize)| {
        number(word).ok_or_else(|| format!("line {line} has `{word:.40}` where an ESRI ASCII grid has a number"))
    };
    let mut header = BTreeMap::new();
    while let Some(name) = words.peek().and_then(|next| NAMES.into_iter().find(|it| it.eq_ignore_ascii_case(next.0))) {
        header.insert(name, parse(words.nth(1).ok_or_else(|| damaged("it ends in its header"))?)?);
    }
    let count = |name: &str| match header.get(name) {
        Some(&count) if count.fract() == 0.0 => Ok(count as u64),
        _ => Err(format!("an ESRI ASCII grid starts with a whole number for `{name}`, and this has none")),
    };
    let size = checked_size(count("ncols")?, count("nrows")?)?;
    let georeference = georeference(&header, size[1], path)?;

    let nodata = header.get("nodata_value").copied();
    let height = |word| parse(word).map(|value| if Some(value) == nodata { f32::NAN } else { value as f32 });
    let values: Vec<f32> = words.map(height).collect::<Result<_, _>>()?;
    if values.len() != size[0] * size[1] {
        return Err(damaged(format!("it has {} values for {} x {} samples", values.len(), size[0], size[1])));
    }
    let metres = if georeference.crs.is_in_degrees { DEGREE_M } else { 1.0 };
    Ok(HeightFile {
        format: "ESRI ASCII grid".into(),
        size,
        values,
        scaling: super::Scaling { scale: georeference.crs.vertical_unit, offset: 0.0 },
        cell_size: Some(georeference.to_crs.matrix2.y_axis.length() * metres),
        location: georeference.into(),
        ..HeightFile::default()
    })
}

fn georeference(header: &BTreeMap<&str, f64>, rows: usize, path: &Path) -> Result<Georeference, String> {
    let step = |name: &str| match header.get(name).or(header.get("cellsize")) {
        Some(&step) if step > 0.0 && step.is_finite() => Ok(step),
        _ => Err("its header needs a `cellsize` above 0"),
    };
    let step = DVec2::new(step("dx")?, step("dy")?);
    let first = |centre: &str, corner: &str, step: f64| {
        header.get(centre).copied().unwrap_or(header.get(corner).unwrap_or(&0.0) + step / 2.0)
    };
    let south_west = DVec2::new(first("xllcenter", "xllcorner", step.x), first("yllcenter", "yllcorner", step.y));
    let north_west = south_west + DVec2::Y * step.y * (rows - 1) as f64;
    let to_model = DAffine2::from_cols(DVec2::X * step.x, DVec2::NEG_Y * step.y, north_west);
    let Some(prj) = sibling(path, "prj") else { return Ok(Georeference::without_crs(to_model)) };
    let crs = Crs::from_prj(&files::read_text(&prj, 1).map_err(|error| error.to_string())?);
    Ok(Georeference { to_crs: DAffine2::from_scale(DVec2::splat(crs.unit().unwrap_or(1.0))) * to_model, crs })
}
