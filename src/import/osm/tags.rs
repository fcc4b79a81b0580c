//! An element's tags, read as mappers write them.

use super::quantities;
use std::sync::Arc;

/// Keys whose values are words from a list, by what stands before any colon. Their letter case means nothing.
const WORD_KEYS: [&str; 40] = [
    "access",
    "amenity",
    "area",
    "barrier",
    "bicycle",
    "bridge",
    "building",
    "covered",
    "crossing",
    "cycleway",
    "driving_side",
    "entrance",
    "foot",
    "footway",
    "highway",
    "junction",
    "landuse",
    "leaf_type",
    "leisure",
    "lit",
    "location",
    "man_made",
    "motor_vehicle",
    "motorcar",
    "natural",
    "oneway",
    "parking",
    "place",
    "railway",
    "restriction",
    "roof",
    "service",
    "shop",
    "sidewalk",
    "surface",
    "tunnel",
    "turn",
    "type",
    "water",
    "waterway",
];

type Tag = (Box<str>, Box<str>);

/// Keys are in lower case.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Tags(Option<Arc<[Tag]>>);

impl<K: Into<Box<str>>, V: Into<Box<str>>> FromIterator<(K, V)> for Tags {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(pairs: I) -> Self {
        let pairs: Vec<_> = pairs.into_iter().map(|(key, value)| folded(key.into(), value.into())).collect();
        Self((!pairs.is_empty()).then(|| pairs.into()))
    }
}

fn folded(mut key: Box<str>, mut value: Box<str>) -> Tag {
    key.make_ascii_lowercase();
    let has_capitals = value.bytes().any(|letter| letter.is_ascii_uppercase());
    if has_capitals && !key.contains("name") && WORD_KEYS.contains(&key.split(':').next().unwrap_or_default()) {
        value.make_ascii_lowercase();
    }
    (key, value)
}

impl Tags {
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.as_deref().unwrap_or_default().iter().map(|(key, value)| (&**key, &**value))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// About how much memory they take.
    pub(super) fn bytes(&self) -> usize {
        const OVERHEAD: usize = 80;
        self.iter().map(|(key, value)| key.len() + value.len() + OVERHEAD).sum()
    }

    /// The whole value, as a name needs.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.iter().find(|pair| pair.0 == key).map(|pair| pair.1).filter(|value| !value.trim().is_empty())
    }

    /// The first of the values that semicolons part.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.text(key)?.split(';').next().map(str::trim)
    }

    /// Whether a key has any value but `no`.
    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some_and(|value| !matches!(value, "no" | "false" | "0"))
    }

    pub fn is(&self, key: &str, values: &[&str]) -> bool {
        self.get(key).is_some_and(|value| values.contains(&value))
    }

    pub fn is_coast(&self) -> bool {
        self.is("natural", &["coastline"])
    }

    /// A plain number, such as a count of lanes or a layer.
    pub fn number(&self, key: &str) -> Option<f64> {
        quantities::number(self.get(key)?)
    }

    pub fn metres(&self, key: &str) -> Option<f64> {
        quantities::metres(self.get(key)?)
    }

    pub fn metres_a_second(&self, key: &str) -> Option<f64> {
        quantities::metres_a_second(self.get(key)?)
    }

    /// As 0xRRGGBB.
    pub fn colour(&self, key: &str) -> Option<u32> {
        quantities::colour(self.get(key)?)
    }
}
