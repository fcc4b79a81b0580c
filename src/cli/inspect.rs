//! `cityloom inspect`.

use super::{numbers, report, warn};
use crate::error::Result;
use crate::geom::Bounds;
use crate::import::osm::{self, Extract};
use crate::import::{Encoding, HeightFile, Layout, Sample, survey_obj};
use std::path::PathBuf;

const RAW_EXTENSIONS: [&str; 5] = ["raw", "r16", "r32", "hgt", "bin"];

#[derive(clap::Args)]
pub struct Inspect {
    /// A map from OpenStreetMap, an OBJ model, or a PNG, TIFF, .asc, .raw, .r16, .r32 or .hgt heightmap
    file: PathBuf,
    /// How a colour picture holds metres
    #[arg(long, value_enum, ignore_case = true, conflicts_with_all = ["size", "sample"])]
    encoding: Option<Encoding>,
    /// A raw file's columns and rows, if it is not square
    #[arg(long, value_name = "WxH", value_parser = |text: &str| numbers::<2>(&text.replace(['x', 'X'], ",")))]
    size: Option<[f64; 2]>,
    /// What each sample of a raw file is
    #[arg(long, value_enum, ignore_case = true)]
    sample: Option<Sample>,
    /// Prints one JSON object
    #[arg(long)]
    json: bool,
}

impl Inspect {
    pub fn run(self) -> Result<()> {
        if super::format_of(&self.file, &["obj"]).is_ok() {
            let model = survey_obj(&self.file)?;
            let (min, max) = (model.bounds.min.to_array(), model.bounds.max.to_array());
            return report(
                &serde_json::json!({"triangles": model.triangles, "area": model.area, "min": min, "max": max}),
                self.json,
            );
        }
        if osm::is_map(&self.file) {
            let extract = Extract::load(&self.file, None, None)?;
            warn(&extract.warnings);
            return report(&summary_of_map(&extract), self.json);
        }
        let is_raw =
            self.size.is_some() || self.sample.is_some() || super::format_of(&self.file, &RAW_EXTENSIONS).is_ok();
        let raw =
            Layout::Raw { size: self.size.map(|[columns, rows]| (columns as u32, rows as u32)), sample: self.sample };
        let layout = if is_raw { raw } else { Layout::Image { encoding: self.encoding } };
        let file = HeightFile::read(&self.file, layout, false)?;
        warn(&file.warnings);
        if file.largest_code == Some(255.0) {
            warn(&[format!(
                "{}: 8 bits give only 256 heights, which terrace over a wide `range`",
                self.file.display()
            )]);
        }
        let (min, max) = file.range();
        let unit = file
            .largest_code
            .filter(|_| !file.is_survey)
            .map_or("metres".into(), |largest| format!("codes from 0 to {largest}"));
        let summary = serde_json::json!({
            "format": file.format, "width": file.size[0], "height": file.size[1], "min": min, "max": max,
            "unit": unit, "voids": file.voids, "cell_size": file.cell_size.unwrap_or(1.0),
        });
        report(&summary, self.json)
    }
}

fn summary_of_map(extract: &Extract) -> serde_json::Value {
    let size = Bounds::of(&extract.outline).size().round();
    let buildings = extract.areas.iter().filter(|area| area.tags.has("building")).count();
    let highways = extract.ways.iter().filter(|way| way.tags.has("highway")).count();
    serde_json::json!({
        "format": extract.format, "origin": format!("(lat: {}, lon: {})", extract.origin.y, extract.origin.x),
        "size": [size.x as i64, size.y as i64], "highways": highways, "buildings": buildings,
        "other_lines": extract.ways.len() - highways, "other_areas": extract.areas.len() - buildings,
        "points": extract.nodes.len(), "restrictions": extract.restrictions.len(),
        "side": extract.keeps_left.map_or("unknown", |keeps_left| if keeps_left { "left" } else { "right" }),
    })
}
