//! Where a GeoTIFF lies, and the units that it is in (OGC GeoTIFF 1.1).

use super::Tiff;
use crate::import::heightmap::{Crs, DEGREE_M, Georeference, Location, Scaling};
use glam::{DAffine2, DVec2};
use tiff::tags::Tag;

const MODEL_TYPE: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const GEOGRAPHIC_CRS: u16 = 2048;
const ANGULAR_UNIT: u16 = 2054;
const PROJECTED_CRS: u16 = 3072;
const LINEAR_UNIT: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;
const VERTICAL_CRS: u16 = 4096;
const VERTICAL_UNIT: u16 = 4099;

const GEOGRAPHIC: u16 = 2;
const PIXEL_IS_POINT: u16 = 2;
const USER_DEFINED: u16 = 32767;
const SURVEY_FOOT: u16 = 9003;

pub const FOOT_M: f64 = 0.3048;
pub const SURVEY_FOOT_M: f64 = 1200.0 / 3937.0;

/// A GeoTIFF's keys and the tags that go with them. A tag that cannot be read is empty.
pub struct GeoKeys {
    directory: Vec<u16>,
    doubles: Vec<f64>,
    pixel_scale: Vec<f64>,
    tie_points: Vec<f64>,
    transformation: Vec<f64>,
}

impl GeoKeys {
    pub fn read(tiff: &mut Tiff) -> Self {
        let directory = tiff.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default();
        let [doubles, pixel_scale, tie_points, transformation] =
            [Tag::GeoDoubleParamsTag, Tag::ModelPixelScaleTag, Tag::ModelTiepointTag, Tag::ModelTransformationTag]
                .map(|tag| tiff.get_tag_f64_vec(tag).unwrap_or_default());
        Self { directory, doubles, pixel_scale, tie_points, transformation }
    }

    pub fn exist(&self) -> bool {
        !self.directory.is_empty()
    }

    fn key(&self, id: u16) -> Option<u16> {
        self.directory.chunks_exact(4).skip(1).find(|entry| entry[0] == id).map(|entry| entry[3])
    }

    fn is_in_degrees(&self) -> bool {
        self.key(MODEL_TYPE) == Some(GEOGRAPHIC)
    }

    /// From a sample's column and row to the file's own units.
    fn to_model(&self) -> Option<DAffine2> {
        let to_model = match (&self.pixel_scale[..], &self.transformation[..]) {
            // Like GDAL, this takes a negative second scale for a mistake, and not for a file with south at the top.
            (&[across, down, ..], _) if across != 0.0 && down != 0.0 => {
                let scale = DVec2::new(across, -down.abs());
                let [column, row, _, x, y] = self.tie_points.first_chunk().copied().unwrap_or_default();
                DAffine2::from_translation(DVec2::new(x, y) - DVec2::new(column, row) * scale)
                    * DAffine2::from_scale(scale)
            }
            (_, &[a, b, _, x, c, d, _, y, ..]) => DAffine2::from_cols_array(&[a, c, b, d, x, y]),
            _ => return None,
        };
        let middle = if self.key(RASTER_TYPE) == Some(PIXEL_IS_POINT) { 0.0 } else { 0.5 };
        Some(to_model * DAffine2::from_translation(DVec2::splat(middle)))
    }

    fn crs(&self) -> Crs {
        let is_in_degrees = self.is_in_degrees();
        match self.key(if is_in_degrees { GEOGRAPHIC_CRS } else { PROJECTED_CRS }) {
            Some(USER_DEFINED) | None => Crs::unknown(is_in_degrees, "its coordinate system has no EPSG code"),
            Some(code) => Crs::from_epsg(code, is_in_degrees),
        }
    }

    /// The degrees or metres in one of the file's units across.
    fn unit(&self, crs: &Crs) -> Result<f64, String> {
        if self.is_in_degrees() {
            return match self.key(ANGULAR_UNIT) {
                Some(9101) => Ok(1f64.to_degrees()),
                Some(9103) => Ok(1.0 / 60.0),
                Some(9104) => Ok(1.0 / 3600.0),
                Some(9105 | 9106) => Ok(0.9),
                _ => Ok(1.0),
            };
        }
        let own_size = self.key(LINEAR_UNIT_SIZE).and_then(|place| self.doubles.get(usize::from(place)).copied());
        match self.key(LINEAR_UNIT) {
            Some(USER_DEFINED | 0) | None => Ok(own_size.or(crs.unit()).unwrap_or(1.0)),
            Some(code) => metres_in(code)
                .or(crs.unit())
                .ok_or_else(|| format!("its unit of length, EPSG:{code}, is not known here")),
        }
    }

    pub fn location(&self) -> Location {
        let Some(to_model) = self.to_model() else {
            if self.tie_points.is_empty() {
                return Location::Unstated;
            }
            return Location::Unusable("it is placed by control points, not by a grid".into());
        };
        if !self.exist() {
            return Georeference::without_crs(to_model).into();
        }
        let crs = self.crs();
        match self.unit(&crs) {
            Ok(unit) => Georeference { to_crs: DAffine2::from_scale(DVec2::splat(unit)) * to_model, crs }.into(),
            Err(reason) => Location::Unusable(reason),
        }
    }

    /// The north-south distance between samples, as version 1 takes it.
    pub fn cell_size(&self) -> Option<f64> {
        if !self.exist() {
            return None;
        }
        let unit = self.unit(&self.crs()).ok()?;
        let metres = match self.key(LINEAR_UNIT) {
            _ if self.is_in_degrees() => unit * DEGREE_M,
            // The two feet differ by 2 mm in a kilometre, and version 1 plans are made with this one.
            Some(SURVEY_FOOT) => FOOT_M,
            _ => unit,
        };
        Some(self.to_model()?.matrix2.y_axis.length() * metres)
    }

    /// The metres in one of the file's units of height, where the keys say.
    pub fn vertical_unit(&self) -> Option<f64> {
        // These are all the vertical systems in EPSG's database that are not in metres.
        let unit_of_crs = match self.key(VERTICAL_CRS) {
            Some(5614 | 6130..=6132 | 8050 | 8051 | 8228 | 8897) => Some(9002),
            Some(5702 | 6358..=6360 | 8052 | 8053) => Some(SURVEY_FOOT),
            Some(5754) => Some(9095),
            _ => None,
        };
        self.key(VERTICAL_UNIT).and_then(metres_in).or(unit_of_crs.and_then(metres_in))
    }

    /// A file with a vertical system may keep its scale and offset as the third axis of its placement.
    pub fn vertical_scaling(&self) -> Option<Scaling> {
        self.key(VERTICAL_CRS)?;
        let (&[_, _, scale], &[_, _, value, _, _, height]) =
            (self.pixel_scale.first_chunk()?, self.tie_points.first_chunk()?);
        (scale != 0.0).then_some(Scaling { scale, offset: height - value * scale })
    }
}

/// For the EPSG code of a unit of length.
fn metres_in(unit: u16) -> Option<f64> {
    match unit {
        1025 => Some(0.001),
        1033 => Some(0.01),
        9001 => Some(1.0),
        9002 => Some(FOOT_M),
        SURVEY_FOOT => Some(SURVEY_FOOT_M),
        9005 => Some(0.304_797_265_4),
        9014 => Some(1.8288),
        9036 => Some(1000.0),
        9095 => Some(0.304_800_749_1),
        9096 => Some(0.9144),
        _ => None,
    }
}
