//! An element's tags, read as mappers write them.

use std::sync::Arc;

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Tags(Arc<[(Box<str>, Box<str>)]>);

impl<K: Into<Box<str>>, V: Into<Box<str>>> FromIterator<(K, V)> for Tags {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(pairs: I) -> Self {
        Self(pairs.into_iter().map(|(key, value)| (key.into(), value.into())).collect())
    }
}

impl Tags {
    /// The whole value, as a name needs.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|pair| &*pair.0 == key).map(|pair| &*pair.1)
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

    /// A plain number, such as a count of lanes or a layer.
    pub fn number(&self, key: &str) -> Option<f64> {
        self.get(key)?.parse().ok().filter(|number: &f64| number.is_finite())
    }

    pub fn metres(&self, key: &str) -> Option<f64> {
        self.number(key)
    }

    pub fn metres_a_second(&self, key: &str) -> Option<f64> {
        Some(self.number(key)? / 3.6)
    }

    /// As 0xRRGGBB.
    pub fn colour(&self, key: &str) -> Option<u32> {
        u32::from_str_radix(self.get(key)?.strip_prefix('#')?, 16).ok()
    }
}
