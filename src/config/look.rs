//! Lights, views and appearance: what changes the picture but not the plan.

use super::names;
use super::values::one;
use crate::effect::{Strengths, Weather};
use serde::{Deserialize, Deserializer};

type Triple = (f64, f64, f64);

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum LightSpec {
    Point {
        at: Triple,
        #[serde(default = "white")]
        color: Triple,
        #[serde(default = "one")]
        intensity: f64,
        #[serde(default = "default_range")]
        range: f64,
    },
    Spot {
        at: Triple,
        #[serde(default = "down")]
        toward: Triple,
        #[serde(default = "default_angle")]
        angle: f64,
        #[serde(default = "white")]
        color: Triple,
        #[serde(default = "one")]
        intensity: f64,
        #[serde(default = "default_range")]
        range: f64,
    },
    Directional {
        #[serde(default = "down")]
        toward: Triple,
        #[serde(default = "white")]
        color: Triple,
        #[serde(default = "one")]
        intensity: f64,
    },
}

fn white() -> Triple {
    (1.0, 1.0, 1.0)
}

fn down() -> Triple {
    (0.0, 0.0, -1.0)
}

fn default_range() -> f64 {
    30.0
}

fn default_angle() -> f64 {
    60.0
}

/// One of a config's `views`, or of the list that `render --views` reads.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct View {
    pub eye: Triple,
    pub look: Triple,
    pub fov: Option<f64>,
    pub roll: Option<f64>,
    pub time: Option<f64>,
    /// After `time`.
    pub seconds: Option<f64>,
    #[cfg_attr(not(feature = "viewer"), allow(dead_code))]
    pub weather: Option<Weather>,
    /// Only in a list. A config's are named by their keys.
    pub name: Option<String>,
}

/// The most seconds after its time of day that a picture may show.
pub(crate) const LATEST_MOMENT_S: f64 = 3600.0;

#[cfg(feature = "viewer")]
impl View {
    pub fn read_all(path: &std::path::Path) -> crate::Result<Vec<Self>> {
        let source =
            super::Source::new(&path.display().to_string(), &crate::files::read_text(path, super::SIZE_LIMIT_MB)?);
        let views: Vec<Self> = super::parse::parse(&source)?;
        let problems = super::validate::validate_views(&views);
        if problems.is_empty() { Ok(views) } else { Err(source.reject(&problems)) }
    }
}

#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Appearance {
    /// Hours since midnight.
    pub time: f64,
    pub weather: Weather,
    fog: f64,
    clouds: f64,
    exposure: f64,
    ao: f64,
    bloom: f64,
    blur: f64,
    aberration: f64,
    pub passes: Vec<PassSpec>,
    /// The names of effects and passes.
    pub with: Vec<String>,
    pub without: Vec<String>,
    /// The walker starts on the sidewalk nearest to this view's eye, facing as it does.
    pub start: Option<String>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PassSpec {
    pub name: String,
    pub shader: String,
}

impl Default for Appearance {
    fn default() -> Self {
        let Strengths { fog, clouds, exposure, ao, bloom, blur, aberration, .. } = Strengths::default();
        let (passes, with, without) = Default::default();
        Self {
            time: 15.5,
            weather: Weather::Clear,
            fog,
            clouds,
            exposure,
            ao,
            bloom,
            blur,
            aberration,
            passes,
            with,
            without,
            start: None,
        }
    }
}

impl Appearance {
    pub fn strengths(&self) -> Strengths {
        let Self { fog, clouds, exposure, ao, bloom, blur, aberration, .. } = *self;
        Strengths { fog, clouds, exposure, ao, bloom, blur, aberration, ..Strengths::default() }
    }
}

impl<'de> Deserialize<'de> for Weather {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let known: Vec<&str> = Self::ALL.iter().map(|weather| weather.name()).collect();
        let place = names::find("weather", &known, &String::deserialize(deserializer)?);
        place.map(|place| Self::ALL[place]).map_err(serde::de::Error::custom)
    }
}
