//! The land under a city.

use super::values::one;
use super::{Area, Pair};
use crate::import::{Encoding, Sample};
use crate::noise::Fractal;
use serde::Deserialize;

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct TerrainSpec {
    pub seed: Option<u64>,
    pub heights: Heights,
    /// By default a map's is smooth, and any other is blocks.
    #[serde(deserialize_with = "super::given")]
    pub surface: Option<TerrainSurface>,
    pub sea_level: Option<f64>,
    pub lakes: Option<Amount>,
    pub rivers: Option<Rivers>,
    pub caves: Option<Amount>,
    pub biomes: Biomes,
    /// An atlas that replaces the blocks' built-in textures.
    pub textures: Option<String>,
}

/// How the voxels are drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub(crate) enum TerrainSurface {
    Blocks,
    Smooth,
}

/// 1 is the usual amount, and 0 none.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Amount {
    #[serde(default = "one")]
    pub density: f64,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rivers {
    #[serde(default = "one")]
    pub density: f64,
    #[serde(default)]
    pub paths: Vec<RiverPath>,
}

/// From source to mouth.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RiverPath {
    pub points: Vec<(f64, f64)>,
    #[serde(default = "default_river_width")]
    pub width: f64,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Biomes {
    /// The wavelength of the climate.
    pub size: f64,
    pub only: Option<Biome>,
}

impl Default for Biomes {
    fn default() -> Self {
        Self { size: 3000.0, only: None }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub enum Biome {
    Plains,
    Forest,
    Desert,
    Mountains,
    Snow,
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
    Image {
        path: String,
        cell_size: Option<f64>,
        range: Option<Pair>,
        encoding: Option<Encoding>,
    },
    Raw {
        path: String,
        cell_size: Option<f64>,
        range: Option<Pair>,
        size: Option<Pair>,
        sample: Option<Sample>,
    },
    Sum {
        #[serde(default)]
        layers: Vec<Heights>,
        #[serde(default = "one")]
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

impl Heights {
    pub fn paths(&self) -> Vec<&String> {
        match self {
            Self::Image { path, .. } | Self::Raw { path, .. } => vec![path],
            Self::Sum { layers, .. } => layers.iter().flat_map(Self::paths).collect(),
            Self::Shape { of, .. } | Self::Curve { of, .. } | Self::Valleys { of } | Self::FlattenBorder { of, .. } => {
                of.paths()
            }
            Self::Flat { .. } | Self::Perlin { .. } | Self::Random { .. } => Vec::new(),
        }
    }
}

/// An edge of a map.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Side {
    North,
    East,
    South,
    West,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];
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
    Fractal::USUAL_PERSISTENCE
}

fn default_river_width() -> f64 {
    20.0
}

fn default_margin() -> f64 {
    50.0
}

fn default_sides() -> Vec<Side> {
    Side::ALL.into()
}
