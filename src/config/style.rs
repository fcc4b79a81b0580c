//! Styles of building: the built-in ones, and kits of models.

use super::Config;
use crate::error::nearest_name;
use crate::import::Up;
use serde::Deserialize;

/// A kind of architecture.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) enum Style {
    Downtown,
    Townhouse,
    Suburb,
    Industrial,
}

impl Style {
    pub const ALL: [Self; 4] = [Self::Downtown, Self::Townhouse, Self::Suburb, Self::Industrial];

    pub fn name(self) -> &'static str {
        match self {
            Self::Downtown => "downtown",
            Self::Townhouse => "townhouse",
            Self::Suburb => "suburb",
            Self::Industrial => "industrial",
        }
    }
}

impl TryFrom<String> for Style {
    type Error = String;

    fn try_from(typed: String) -> Result<Self, String> {
        Self::ALL.into_iter().find(|style| is_same_name(style.name(), &typed)).ok_or_else(|| unknown_style(&typed, &[]))
    }
}

pub(super) fn is_same_name(name: &str, typed: &str) -> bool {
    name.trim().to_lowercase() == typed.trim().to_lowercase()
}

pub(super) fn unknown_style(typed: &str, own: &[&str]) -> String {
    let names = [&Style::ALL.map(Style::name), own].concat();
    let nearest = nearest_name(typed, names.iter().copied()).unwrap_or_default();
    format!("unknown style {typed:?}; did you mean \"{nearest}\"? The styles are {}", names.join(", "))
}

/// A style of the user's own.
#[derive(Debug, Clone, Deserialize)]
pub(crate) enum StyleSpec {
    Models(Models),
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Models {
    pub files: Vec<String>,
    #[serde(default)]
    pub up: Up,
    #[serde(default)]
    pub turn: f64,
    /// Metres for each unit of the files.
    pub scale: Option<f64>,
    /// The built-in style whose flats and yards it gets.
    pub like: Option<Style>,
}

impl Config {
    /// The built-in style behind a name, and the key in `styles` if it is one of those.
    pub(crate) fn style(&self, name: &str) -> Option<(Style, Option<&str>)> {
        match self.styles.iter().find(|(key, _)| is_same_name(key, name)) {
            Some((key, StyleSpec::Models(models))) => Some((models.like.unwrap_or(Style::Suburb), Some(key))),
            None => Some((Style::try_from(name.to_string()).ok()?, None)),
        }
    }
}
