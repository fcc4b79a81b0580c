//! Lights, views and appearance: what changes the picture but not the plan.

use super::values::one;
use crate::effect::Effect;
use serde::Deserialize;

type Triple = (f64, f64, f64);

#[derive(Debug, Clone, Copy, Deserialize)]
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

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct View {
    pub eye: Triple,
    pub look: Triple,
    pub fov: Option<f64>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Appearance {
    /// Hours since midnight.
    pub time: f64,
    /// 1 is the usual haze.
    pub fog: f64,
    pub with: Vec<Effect>,
    pub without: Vec<Effect>,
    /// The walker starts on the sidewalk nearest to this view's eye, facing as it does.
    pub start: Option<String>,
}

impl Default for Appearance {
    fn default() -> Self {
        Self { time: 15.5, fog: 1.0, with: Vec::new(), without: Vec::new(), start: None }
    }
}
