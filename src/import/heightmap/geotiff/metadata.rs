//! What GDAL records about the first band: in two tags of its own, or in an `.aux.xml` file, which wins.

use super::Tiff;
use super::keys::{FOOT_M, SURVEY_FOOT_M};
use crate::files;
use crate::import::heightmap::damaged;
use std::path::Path;
use tiff::tags::Tag;

const GDAL_METADATA: Tag = Tag::Unknown(42112);
const SIZE_LIMIT_MB: u64 = 64;

#[derive(Debug, Default)]
pub struct Metadata {
    pub scale: Option<f64>,
    pub offset: Option<f64>,
    pub unit: Option<String>,
    pub nodata: Option<f64>,
    /// The colour of a void in a colour picture.
    pub nodata_colour: Option<[f64; 3]>,
}

impl Metadata {
    pub fn read(tiff: &mut Tiff, path: &Path) -> Result<Self, String> {
        let nodata = tiff.get_tag_ascii_string(Tag::GdalNodata).unwrap_or_default();
        let mut found = Self { nodata: nodata.trim_matches(['\0', ' ']).parse().ok(), ..Self::default() };
        let text = tiff.get_tag_ascii_string(GDAL_METADATA).unwrap_or_default();
        if !text.trim().is_empty() {
            let document = roxmltree::Document::parse(&text).map_err(|it| damaged(format!("its metadata: {it}")))?;
            for item in document.descendants().filter(|node| node.has_tag_name("Item")) {
                match (item.attribute("sample"), item.attribute("role"), item.attribute("name")) {
                    (Some("0"), Some(role), _) => found.set(role, item.text())?,
                    (None, _, Some(name @ "NODATA_VALUES")) => found.set(name, item.text())?,
                    _ => {}
                }
            }
        }
        let sidecar = path.with_added_extension("aux.xml");
        if sidecar.is_file() {
            let text = files::read_text(&sidecar, SIZE_LIMIT_MB).map_err(|error| error.to_string())?;
            let document = roxmltree::Document::parse(&text)
                .map_err(|cause| format!("{} is damaged ({cause}); mend or remove it", sidecar.display()))?;
            let bands = document.descendants().filter(|node| node.has_tag_name("PAMRasterBand"));
            for entry in bands.filter(|band| band.attribute("band") == Some("1")).flat_map(|band| band.children()) {
                found.set(entry.tag_name().name(), entry.text())?;
            }
        }
        Ok(found)
    }

    fn set(&mut self, name: &str, text: Option<&str>) -> Result<(), String> {
        let text = text.unwrap_or_default().trim();
        let finite = || match text.parse::<f64>() {
            Ok(number) if number.is_finite() => Ok(Some(number)),
            _ => Err(damaged(format!("its {name} is {text:?}"))),
        };
        match name.to_lowercase().as_str() {
            "scale" => self.scale = finite()?,
            "offset" => self.offset = finite()?,
            "unittype" if !text.is_empty() => self.unit = Some(text.into()),
            "nodatavalue" => self.nodata = text.parse().ok(),
            "nodata_values" => {
                let values: Vec<f64> = text.split_whitespace().map_while(|word| word.parse().ok()).collect();
                self.nodata_colour = values.first_chunk().copied();
            }
            _ => {}
        }
        Ok(())
    }
}

/// For a unit's name, which is free text.
pub fn metres_in(unit: &str) -> Option<f64> {
    let name: String = unit.to_lowercase().chars().filter(char::is_ascii_alphabetic).collect();
    match name.replace("feet", "foot").replace("meter", "metre").replace("metres", "metre").as_str() {
        "m" | "metre" => Some(1.0),
        "dm" | "decimetre" => Some(0.1),
        "cm" | "centimetre" => Some(0.01),
        "mm" | "millimetre" => Some(0.001),
        "km" | "kilometre" => Some(1000.0),
        "ft" | "foot" | "internationalfoot" | "footintl" => Some(FOOT_M),
        "ftus" | "usft" | "footus" | "usfoot" | "surveyfoot" | "ussurveyfoot" => Some(SURVEY_FOOT_M),
        _ => None,
    }
}
