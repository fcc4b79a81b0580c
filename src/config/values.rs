//! Small values that many parts of a config share.

use crate::geom::{Point, heading, ring};
use serde::Deserialize;
use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};
use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

/// `(least, most)`, or a size. One number stands for both.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Pair(pub f64, pub f64);

impl Pair {
    pub fn mean(self) -> f64 {
        (self.0 + self.1) / 2.0
    }

    /// From the least at 0 to the most at 1.
    pub fn at(self, share: f64) -> f64 {
        self.0 + (self.1 - self.0) * share
    }
}

impl<'de> Deserialize<'de> for Pair {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(PairVisitor)
    }
}

struct PairVisitor;

impl<'de> Visitor<'de> for PairVisitor {
    type Value = Pair;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("one number, or two such as `(60, 120)`")
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Pair, E> {
        Ok(Pair(number, number))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Pair, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Pair, E> {
        self.visit_f64(number as f64)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Pair, A::Error> {
        let mut numbers: Vec<f64> = Vec::new();
        while let Some(number) = items.next_element()? {
            numbers.push(number);
        }
        match numbers[..] {
            [both] => Ok(Pair(both, both)),
            [first, second] => Ok(Pair(first, second)),
            _ => Err(de::Error::invalid_length(numbers.len(), &self)),
        }
    }
}

/// A colour in sRGB, as `0xRRGGBB`. It is written `"#RRGGBB"`, or as red, green and blue from 0 to 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Paint(pub u32);

impl<'de> Deserialize<'de> for Paint {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(PaintVisitor)
    }
}

struct PaintVisitor;

impl<'de> Visitor<'de> for PaintVisitor {
    type Value = Paint;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a colour such as \"#A2573C\", or three numbers from 0 to 1")
    }

    fn visit_str<E: de::Error>(self, typed: &str) -> Result<Paint, E> {
        let digits = typed.trim().trim_start_matches('#');
        let whole: String =
            if digits.len() == 3 { digits.chars().flat_map(|it| [it, it]).collect() } else { digits.into() };
        let is_hex = whole.len() == 6 && whole.bytes().all(|digit| digit.is_ascii_hexdigit());
        let value = u32::from_str_radix(&whole, 16).ok().filter(|_| is_hex);
        value.map(Paint).ok_or_else(|| E::invalid_value(de::Unexpected::Str(typed), &self))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Paint, A::Error> {
        let (mut bits, mut count) = (0, 0);
        while let Some(part) = items.next_element::<f64>()? {
            if !(0.0..=1.0).contains(&part) {
                return Err(de::Error::invalid_value(de::Unexpected::Float(part), &self));
            }
            (bits, count) = (bits << 8 | (part * 255.0).round() as u32, count + 1);
        }
        if count == 3 { Ok(Paint(bits)) } else { Err(de::Error::invalid_length(count, &self)) }
    }
}

/// The default of a factor or a density.
pub(super) fn one() -> f64 {
    1.0
}

/// A piece of ground.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Area {
    Rect {
        center: (f64, f64),
        size: Pair,
        #[serde(default)]
        rotation: f64,
    },
    Polygon {
        points: Vec<(f64, f64)>,
    },
    /// A polygon from GeoJSON.
    File {
        path: String,
        name: Option<String>,
        /// In metres, once the config is loaded.
        #[serde(skip)]
        points: Vec<(f64, f64)>,
    },
}

impl Area {
    /// Anticlockwise, and the same however it was written.
    pub fn outline(&self) -> Vec<Point> {
        ring::normalised(&match self {
            Self::Rect { center, size, .. } => {
                ring::rectangle((*center).into(), Point::new(size.0, size.1), self.axis())
            }
            Self::Polygon { points } | Self::File { points, .. } => points.iter().copied().map(Point::from).collect(),
        })
    }

    /// The direction that a grid follows here.
    pub fn axis(&self) -> Point {
        match self {
            Self::Rect { rotation, .. } => heading(rotation.to_radians()),
            Self::Polygon { .. } | Self::File { .. } => ring::main_axis(&self.outline()),
        }
    }
}

/// Reads a map, refusing a repeated key where serde would keep the last.
pub(super) fn map_without_repeats<'de, D, T>(deserializer: D) -> Result<BTreeMap<String, T>, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de>,
{
    struct MapVisitor<T>(PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for MapVisitor<T> {
        type Value = BTreeMap<String, T>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a map such as `{\"name\": (…)}`")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
            let mut map = BTreeMap::new();
            while let Some(key) = entries.next_key::<String>()? {
                if map.contains_key(&key) {
                    return Err(de::Error::custom(format!("the name {key:?} is used twice")));
                }
                map.insert(key, entries.next_value()?);
            }
            Ok(map)
        }
    }

    deserializer.deserialize_map(MapVisitor(PhantomData))
}
