//! The land under a city.

use super::{Area, Pair};
use serde::Deserialize;

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct TerrainSpec {
    pub seed: Option<u64>,
    pub heights: Heights,
    pub sea_level: Option<f64>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Heights {
    Flat {
        #[serde(default)]
        height: f64,
    },
    Perlin {
        #[serde(default = "default_range")]
        range: Pair,
        #[serde(default = "default_wavelength")]
        wavelength: f64,
        #[serde(default = "default_octaves")]
        octaves: u32,
        #[serde(default = "default_persistence")]
        persistence: f64,
        seed: Option<u64>,
    },
    Random {
        #[serde(default = "default_range")]
        range: Pair,
        #[serde(default = "default_margin")]
        cell_size: f64,
        seed: Option<u64>,
    },
    Sum {
        #[serde(default)]
        layers: Vec<Heights>,
        #[serde(default = "default_scale")]
        scale: f64,
    },
    Shape {
        #[serde(default)]
        of: Box<Heights>,
        area: Area,
        #[serde(default)]
        height: f64,
        #[serde(default = "default_margin")]
        margin: f64,
    },
    Curve {
        #[serde(default)]
        of: Box<Heights>,
        #[serde(default)]
        points: Vec<(f64, f64)>,
    },
    Valleys {
        #[serde(default)]
        of: Box<Heights>,
    },
    FlattenBorder {
        #[serde(default)]
        of: Box<Heights>,
        size: Pair,
        #[serde(default = "default_sides")]
        sides: Vec<Side>,
        #[serde(default = "default_margin")]
        margin: f64,
        #[serde(default)]
        height: f64,
    },
}

impl Default for Heights {
    fn default() -> Self {
        Self::Flat { height: 0.0 }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub(crate) enum Side {
    North,
    East,
    South,
    West,
}

fn default_range() -> Pair {
    Pair(-10.0, 60.0)
}

fn default_wavelength() -> f64 {
    600.0
}

fn default_octaves() -> u32 {
    5
}

fn default_persistence() -> f64 {
    0.45
}

fn default_scale() -> f64 {
    1.0
}

fn default_margin() -> f64 {
    50.0
}

fn default_sides() -> Vec<Side> {
    vec![Side::North, Side::East, Side::South, Side::West]
}
