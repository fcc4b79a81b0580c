//! GeoJSON files: a map's features, streamed one at a time, and outlines drawn by hand.

use super::{CUT_OFF, NO_COLLECTION, Visitor, features};
use crate::error::{Error, Result, suggestion};
use crate::geom::Point;
use crate::import::heightmap::{Crs, Transformer};
use crate::import::osm::element::{place, stated_bounds};
use geojson::{Feature, GeoJson, GeometryValue, Position};
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess};
use serde_json::Value;
use std::io::BufRead;
use std::path::Path;

const OUTLINES_LIMIT_MB: u64 = 64;
const MOST_NAMES_LISTED: usize = 12;
const SAVE_AS_DEGREES: &str = "save it in longitude and latitude (EPSG:4326)";

/// What a file's coordinates are in: longitude and latitude, unless it says otherwise.
#[derive(Default)]
pub(super) struct Coordinates(Option<(Transformer, f64)>);

impl Coordinates {
    /// From a `crs` member, which the standard has dropped and QGIS still writes.
    fn named(crs: &Value) -> std::result::Result<Self, String> {
        let name = crs["properties"]["name"].as_str().unwrap_or_default();
        let code = name.rsplit([':', '/']).next().unwrap_or_default();
        if crs.is_null() || matches!(code, "CRS84" | "4326" | "4979") {
            return Ok(Self(None));
        }
        let refusal = |reason: &str| format!("its `crs` is {name:?}, and {reason}; {SAVE_AS_DEGREES}");
        let code: u16 = code.parse().map_err(|_| refusal("that is no EPSG code"))?;
        let (flat, round) = (Crs::from_epsg(code, false), Crs::from_epsg(code, true));
        let transformer = flat.transformer().or_else(|reason| round.transformer().map_err(|_| refusal(&reason)))?;
        Ok(Self(Some((transformer, flat.unit().unwrap_or(1.0)))))
    }

    pub fn place(&self, position: &Position) -> Option<Point> {
        let &[x, y, ..] = position.as_slice() else { return None };
        let degrees = match &self.0 {
            Some((transformer, unit)) => transformer.unproject(Point::new(x, y) * *unit)?,
            None => Point::new(x, y),
        };
        place(degrees.x, degrees.y)
    }
}

pub(super) fn scan(input: impl BufRead, visit: &mut Visitor) -> std::result::Result<(), String> {
    let mut collection = Collection { visit, coordinates: Coordinates::default(), tally: None, refusal: None };
    let mut reader = serde_json::Deserializer::from_reader(input);
    let outcome = reader.deserialize_map(&mut collection).and_then(|()| reader.end());
    match (collection.refusal, outcome, collection.tally) {
        (Some(reason), ..) => Err(reason),
        (_, Err(cause), _) => Err(malformed(&cause)),
        (_, _, None) => Err("this is JSON, but not a GeoJSON feature collection".into()),
        (_, _, Some(tally)) if tally.off_earth > tally.on_earth => Err(not_degrees()),
        _ => Ok(()),
    }
}

fn malformed(cause: &serde_json::Error) -> String {
    if cause.is_eof() { CUT_OFF.into() } else { format!("the GeoJSON is malformed: {cause}") }
}

fn not_degrees() -> String {
    format!("its coordinates are not degrees, and no `crs` before its features says what they are; {SAVE_AS_DEGREES}")
}

struct Collection<'a, 'b> {
    visit: &'a mut Visitor<'b>,
    coordinates: Coordinates,
    /// There is one once the features have been found.
    tally: Option<features::Tally>,
    /// Kept apart from serde's error, which would add a line and a column to it.
    refusal: Option<String>,
}

impl Collection<'_, '_> {
    fn refuse<E: de::Error>(&mut self, reason: String) -> E {
        self.refusal = Some(reason);
        E::custom("refused")
    }
}

impl<'de> de::Visitor<'de> for &mut Collection<'_, '_> {
    type Value = ();

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("a list of features")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> std::result::Result<(), A::Error> {
        while let Some(key) = members.next_key::<String>()? {
            match key.as_str() {
                "features" => members.next_value_seed(&mut *self)?,
                "crs" => self.coordinates = Coordinates::named(&members.next_value()?).map_err(|it| self.refuse(it))?,
                "bbox" if self.coordinates.0.is_none() => {
                    if let Some(&[west, south, east, north]) = members.next_value::<Option<Vec<f64>>>()?.as_deref()
                        && let Some(bounds) = stated_bounds([west, south, east, north])
                    {
                        (self.visit)(bounds).map_err(|it| self.refuse(it))?;
                    }
                }
                "geometry" => return Err(self.refuse(NO_COLLECTION.into())),
                "elements" | "osm3s" => {
                    let advice = "ask for `[out:xml]`, or export GeoJSON from Overpass Turbo";
                    return Err(
                        self.refuse(format!("this is OpenStreetMap's own JSON, which is not GeoJSON; {advice}"))
                    );
                }
                _ => _ = members.next_value::<IgnoredAny>()?,
            }
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> std::result::Result<(), A::Error> {
        let mut tally = features::Tally::default();
        while let Some(feature) = list.next_element::<Feature>()? {
            crate::cancel::checkpoint();
            let elements = features::elements(&feature, &self.coordinates, &mut tally);
            elements.into_iter().try_for_each(&mut *self.visit).map_err(|it| self.refuse(it))?;
        }
        self.tally = Some(tally);
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for &mut Collection<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> std::result::Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}

/// The longitudes and latitudes of the polygon that has this name, or of the file's only one.
pub(crate) fn read_outline(path: &Path, name: Option<&str>) -> Result<Vec<Point>> {
    let text = crate::files::read_text(path, OUTLINES_LIMIT_MB)?;
    outline_in(&text, name).map_err(|reason| Error::File { path: path.into(), reason })
}

fn outline_in(text: &str, name: Option<&str>) -> std::result::Result<Vec<Point>, String> {
    if !text.trim_start().starts_with('{') {
        return Err("this is not GeoJSON; in QGIS, use Export, Save Features As, GeoJSON".into());
    }
    let document: Value = serde_json::from_str(text).map_err(|cause| malformed(&cause))?;
    let coordinates = Coordinates::named(&document["crs"])?;
    let mut features = match serde_json::from_value(document).map_err(|cause| malformed(&cause))? {
        GeoJson::FeatureCollection(collection) => collection.features,
        GeoJson::Feature(feature) => vec![feature],
        GeoJson::Geometry(geometry) => vec![Feature::from(geometry)],
    };
    features.retain(|feature| !polygons_of(feature).is_empty());
    let corners = match polygons_of(chosen(&features, name)?) {
        [rings] if rings.len() == 1 => &rings[0],
        [_] => return Err("the polygon has holes or no corners, and an area is one plain outline".into()),
        parts => return Err(format!("the polygon has {} parts, and an area is one plain outline", parts.len())),
    };
    corners.iter().map(|corner| coordinates.place(corner)).collect::<Option<_>>().ok_or_else(not_degrees)
}

fn polygons_of(feature: &Feature) -> &[geojson::PolygonType] {
    match feature.geometry.as_ref().map(|geometry| &geometry.value) {
        Some(GeometryValue::Polygon { coordinates }) => std::slice::from_ref(coordinates),
        Some(GeometryValue::MultiPolygon { coordinates }) => coordinates,
        _ => &[],
    }
}

fn chosen<'a>(features: &'a [Feature], name: Option<&str>) -> std::result::Result<&'a Feature, String> {
    let names: Vec<String> = features.iter().map(features::name_of).collect();
    let known = || names.iter().map(String::as_str).filter(|name| !name.is_empty());
    let listed = match known().take(MOST_NAMES_LISTED).collect::<Vec<_>>() {
        shown if shown.is_empty() => "None has the property `name`".into(),
        shown => format!("Its names include {shown:?}"),
    };
    let is_wanted = |i: &usize| name.is_none_or(|name| names[*i].trim() == name.trim());
    match (&(0..features.len()).filter(is_wanted).collect::<Vec<_>>()[..], name) {
        (&[only], _) => Ok(&features[only]),
        _ if features.is_empty() => Err("it has no polygon".into()),
        ([], Some(name)) => Err(format!("no polygon is named {name:?}{} {listed}", suggestion(name, known(), '"'))),
        (several, Some(name)) => Err(format!("{} polygons are named {name:?}; each needs its own name", several.len())),
        (several, None) => Err(format!("it has {} polygons; choose one with `name`. {listed}", several.len())),
    }
}
