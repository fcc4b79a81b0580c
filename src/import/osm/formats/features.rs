//! Turns a GeoJSON feature back into OpenStreetMap's elements, whichever tool wrote it.
//!
//! GeoJSON has no nodes, so lines meet where they share a coordinate.

use super::json::Coordinates;
use crate::import::osm::element::{Element, RawRelation, RawWay, Role, id_of_place};
use crate::import::osm::{Source, Tags, conventions};
use geojson::feature::Id;
use geojson::{Feature, GeometryValue, JsonObject, Position};
use serde_json::Value;

/// A feature with no id gets a negative one from its geometry, so that edits elsewhere leave it alone.
const MADE_UP_IDS: u64 = 1 << 46;

/// How many positions were longitudes and latitudes.
#[derive(Default)]
pub(super) struct Tally {
    pub on_earth: usize,
    pub off_earth: usize,
}

pub(super) fn elements(feature: &Feature, coordinates: &Coordinates, tally: &mut Tally) -> Vec<Element> {
    let (Some(geometry), Some(properties)) = (&feature.geometry, &feature.properties) else { return Vec::new() };
    let mut converter = Converter { feature, tags: tags_of(properties), coordinates, tally, elements: Vec::new() };
    converter.geometry(&geometry.value);
    converter.elements
}

/// Its property `name` in any letter case, or else its id, or nothing.
pub(super) fn name_of(feature: &Feature) -> String {
    let tags = feature.properties.as_ref().map(tags_of).unwrap_or_default();
    tags.text("name").or(tags.text("id")).map(String::from).or_else(|| own_id(feature)).unwrap_or_default()
}

struct Converter<'a> {
    feature: &'a Feature,
    tags: Tags,
    coordinates: &'a Coordinates,
    tally: &'a mut Tally,
    elements: Vec<Element>,
}

impl Converter<'_> {
    fn geometry(&mut self, geometry: &GeometryValue) {
        match geometry {
            GeometryValue::Point { coordinates } => _ = self.node(coordinates, self.tags.clone()),
            GeometryValue::MultiPoint { coordinates } => {
                coordinates.iter().for_each(|position| _ = self.node(position, self.tags.clone()));
            }
            GeometryValue::LineString { coordinates } => self.line(coordinates),
            GeometryValue::MultiLineString { coordinates } => coordinates.iter().for_each(|line| self.line(line)),
            GeometryValue::Polygon { coordinates } => self.area(coordinates.iter().collect()),
            GeometryValue::MultiPolygon { coordinates } => self.area(coordinates.iter().flatten().collect()),
            GeometryValue::GeometryCollection { geometries } => {
                geometries.iter().for_each(|part| self.geometry(&part.value));
            }
        }
    }

    fn node(&mut self, position: &Position, tags: Tags) -> Option<i64> {
        let place = self.coordinates.place(position);
        *(if place.is_some() { &mut self.tally.on_earth } else { &mut self.tally.off_earth }) += 1;
        let id = place.map(id_of_place);
        self.elements.push(Element::Node { id: id.unwrap_or_default(), place, tags });
        id
    }

    fn nodes(&mut self, positions: &[Position]) -> Vec<i64> {
        positions.iter().filter_map(|position| self.node(position, Tags::default())).collect()
    }

    fn line(&mut self, positions: &[Position]) {
        // A route repeats the ways that it follows.
        if !self.tags.has("route") {
            let nodes = self.nodes(positions);
            self.way(nodes, source_of(self.feature, &self.tags, false), self.tags.clone());
        }
    }

    fn way(&mut self, nodes: Vec<i64>, source: Option<Source>, tags: Tags) {
        let piece = made_up_id(&nodes, &self.tags);
        let id = if let Some(Source::Way(id)) = source { id } else { piece };
        self.elements.push(Element::Way(RawWay { id, piece, nodes, tags }));
    }

    fn area(&mut self, rings: Vec<&Vec<Position>>) {
        let source = source_of(self.feature, &self.tags, true);
        let mut rings: Vec<Vec<i64>> = rings.into_iter().map(|ring| self.nodes(ring)).collect();
        for ring in rings.iter_mut().filter(|ring| ring.first() != ring.last()) {
            ring.push(ring[0]);
        }
        if rings.len() == 1 && !matches!(source, Some(Source::Relation(_))) {
            // A square that is a polygon need not say `area=yes`. Some tools make one of a looped street too.
            let is_square = self.tags.has("highway") && !conventions::is_drivable(&self.tags);
            let tags = if is_square { self.tags.iter().chain([("area", "yes")]).collect() } else { self.tags.clone() };
            return self.way(rings.remove(0), source, tags);
        }
        let source = source.unwrap_or_else(|| Source::Relation(made_up_id(&rings.concat(), &self.tags)));
        let mut members = Vec::new();
        for nodes in rings {
            let id = made_up_id(&nodes, &Tags::default());
            members.push((Source::Way(id), Role::Outer));
            self.elements.push(Element::Way(RawWay { id, piece: 0, nodes, tags: Tags::default() }));
        }
        let own = self.tags.iter().filter(|(key, _)| *key != "type");
        let tags = own.chain([("type", "multipolygon")]).collect();
        self.elements.push(Element::Relation(RawRelation { source, members, tags }));
    }
}

/// The same from either end, since OSMnx writes a two-way street once in each direction.
fn made_up_id(nodes: &[i64], tags: &Tags) -> i64 {
    // The finaliser of SplitMix64.
    let mix = |bits: u64| {
        let bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        bits ^ bits >> 31
    };
    let edges = nodes.windows(2).map(|ends| mix(mix(ends[0] as u64).wrapping_add(mix(ends[1] as u64))));
    let keys = tags.iter().map(|(key, _)| mix(crc32fast::hash(key.as_bytes()).into()));
    -1 - (edges.chain(keys).fold(0, u64::wrapping_add) % MADE_UP_IDS) as i64
}

fn own_id(feature: &Feature) -> Option<String> {
    feature.id.as_ref().map(|id| match id {
        Id::String(text) => text.clone(),
        Id::Number(number) => number.to_string(),
    })
}

fn source_of(feature: &Feature, tags: &Tags, is_area: bool) -> Option<Source> {
    let own = own_id(feature);
    let mut spelt = ["@id", "full_id", "id"].into_iter().filter_map(|key| tags.get(key)).chain(own.as_deref());
    if let Some(source) = spelt.find_map(spelt_source) {
        return Some(source);
    }
    let number = |keys: &[&str]| keys.iter().find_map(|key| tags.number(key)).map(|id| id as i64);
    if let Some(id) = number(&["osm_way_id"]) {
        return Some(Source::Way(id));
    }
    let kind = ["@type", "osm_type", "element", "element_type", "type"].into_iter().find_map(|key| tags.get(key));
    match kind {
        Some("way") => number(&["@id", "osm_id", "osmid", "id"]).map(Source::Way),
        Some("relation") => number(&["@id", "osm_id", "osmid", "id"]).map(Source::Relation),
        // GDAL gives `osm_way_id` to the polygons of ways, and `osm_id` to those of relations.
        Some("multipolygon" | "boundary") if is_area => number(&["osm_id"]).map(Source::Relation),
        _ => number(&["osm_id", "osmid", "@id"]).map(Source::Way),
    }
}

/// `way/12`, `w12`, or osmium's `a24`, which is twice a way's id, or twice a relation's and one.
fn spelt_source(text: &str) -> Option<Source> {
    let (kind, digits) = text.split_at(text.find(|c: char| c.is_ascii_digit() || c == '-')?);
    let id: i64 = digits.parse().ok()?;
    match kind {
        "way/" | "w" => Some(Source::Way(id)),
        "relation/" | "r" => Some(Source::Relation(id)),
        "a" => Some(if id % 2 == 0 { Source::Way(id / 2) } else { Source::Relation(id / 2) }),
        _ => None,
    }
}

fn tags_of(properties: &JsonObject) -> Tags {
    let mut pairs: Vec<(String, String)> = Vec::new();
    for (key, value) in properties {
        match (key.as_str(), value) {
            ("tags" | "other_tags" | "all_tags", Value::Object(inner)) => {
                pairs.extend(inner.iter().filter_map(|(key, value)| Some((key.clone(), text_of(key, value)?))));
            }
            ("tags" | "other_tags" | "all_tags", Value::String(text)) => pairs.extend(quoted_pairs(text)),
            _ => pairs.extend(text_of(key, value).map(|text| (key.clone(), text))),
        }
    }
    pairs.into_iter().collect()
}

fn text_of(key: &str, value: &Value) -> Option<String> {
    match value {
        Value::Null | Value::Object(_) => None,
        Value::Bool(is_so) => Some(if *is_so { "yes" } else { "no" }.into()),
        Value::Number(number) => Some(number.to_string()),
        // OSMnx lists the values of the ways that it has joined, and some writers turn that list into text.
        Value::Array(values) => text_of(key, values.first()?),
        Value::String(text) if text.starts_with("['") && text.ends_with(']') => {
            text.split('\'').nth(1).map(String::from)
        }
        Value::String(text) if key == "osmid" => text.split(['[', ',']).find(|id| !id.is_empty()).map(String::from),
        Value::String(text) => Some(text.clone()).filter(|text| !text.is_empty()),
    }
}

/// Reads `"key"=>"value","key"=>"value"`, which is PostgreSQL's hstore, or a JSON object kept as text.
fn quoted_pairs(text: &str) -> Vec<(String, String)> {
    if let Ok(object) = serde_json::from_str::<JsonObject>(text) {
        return object.iter().filter_map(|(key, value)| Some((key.clone(), text_of(key, value)?))).collect();
    }
    let (mut pairs, mut key, mut characters) = (Vec::new(), None, text.chars());
    while characters.any(|c| c == '"') {
        let mut word = String::new();
        while let Some(c) = characters.next().filter(|&c| c != '"') {
            word.extend(if c == '\\' { characters.next() } else { Some(c) });
        }
        match key.take() {
            Some(key) => pairs.push((key, word)),
            None => key = Some(word),
        }
    }
    pairs
}
