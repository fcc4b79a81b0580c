//! What a district is made of.

use super::{Area, BuiltIn, LandmarkKind, Pair};
use crate::import::Up;
use serde::{Deserialize, Deserializer, de};

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct District {
    pub name: String,
    pub area: Area,
    pub seed: Option<u64>,
    #[serde(default)]
    pub streets: Streets,
    #[serde(default, deserialize_with = "EdgeKind::read")]
    pub edge: Option<EdgeKind>,
    /// The planner sets this where a neighbour overlaps a narrow edge.
    #[serde(skip)]
    pub least_edge_width: f64,
    #[serde(default = "default_street_width")]
    pub street_width: f64,
    #[serde(default = "default_avenue_width")]
    pub avenue_width: f64,
    #[serde(default = "default_sidewalk_width")]
    pub sidewalk_width: f64,
    #[serde(default)]
    pub flats: Flats,
    #[serde(default)]
    pub buildings: Buildings,
    #[serde(default = "default_parks")]
    pub parks: f64,
    #[serde(default)]
    pub extra_streets: Vec<ExtraStreet>,
    #[serde(default)]
    pub places: Vec<Place>,
    pub auto_landmarks: Option<bool>,
}

pub(super) fn default_street_width() -> f64 {
    8.0
}

pub(super) fn default_avenue_width() -> f64 {
    16.0
}

pub(super) fn default_sidewalk_width() -> f64 {
    3.5
}

pub(super) fn default_parks() -> f64 {
    0.05
}

/// What follows a district's outline.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub(crate) enum EdgeKind {
    Avenue,
    Street,
    /// No street, but where a neighbour or a road needs one.
    Open,
}

impl EdgeKind {
    /// RON's `None` would mean the default, which is an avenue.
    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Self>, D::Error> {
        match Option::<Self>::deserialize(deserializer)? {
            None => Err(de::Error::custom("an edge cannot be `None`; for no street there, write `Open`")),
            kind => Ok(kind),
        }
    }
}

impl District {
    /// Of the street along its outline, wherever there is one.
    pub fn edge_width(&self) -> f64 {
        let is_avenue = self.edge.is_none_or(|edge| edge == EdgeKind::Avenue);
        self.least_edge_width.max(if is_avenue { self.avenue_width } else { self.street_width })
    }

    pub fn is_open(&self) -> bool {
        self.edge == Some(EdgeKind::Open)
    }
}

#[derive(Debug, Clone, Deserialize)]
pub(crate) enum Streets {
    Grid(Grid),
    Organic(Lanes),
    Radial(Radial),
    Suburb(Lanes),
    /// Only the edge and `extra_streets`.
    None,
}

impl Default for Streets {
    fn default() -> Self {
        Self::Grid(Grid::default())
    }
}

const DEFAULT_SPACING: Pair = Pair(60.0, 120.0);

impl Streets {
    pub fn spacing(&self) -> Pair {
        match self {
            Self::Grid(Grid { spacing, .. }) | Self::Radial(Radial { spacing, .. }) => *spacing,
            Self::Organic(lanes) | Self::Suburb(lanes) => lanes.spacing,
            Self::None => DEFAULT_SPACING,
        }
    }

    /// The share of blocks that are squares.
    pub fn squares(&self) -> f64 {
        match self {
            Self::Grid(_) | Self::Radial(_) | Self::None => 0.0,
            Self::Organic(lanes) => lanes.squares.unwrap_or(0.04),
            Self::Suburb(lanes) => lanes.squares.unwrap_or(0.0),
        }
    }

    /// The share of lesser streets that is left out.
    pub fn omit(&self) -> f64 {
        match self {
            Self::Grid(Grid { omit, .. }) | Self::Radial(Radial { omit, .. }) => *omit,
            Self::Organic(lanes) => lanes.omit.unwrap_or(0.0),
            Self::Suburb(lanes) => lanes.omit.unwrap_or(0.08),
            Self::None => 0.0,
        }
    }

    /// The share of lesser streets that stops short.
    pub fn dead_ends(&self) -> f64 {
        match self {
            Self::Grid(Grid { dead_ends, .. }) | Self::Radial(Radial { dead_ends, .. }) => *dead_ends,
            Self::Organic(lanes) => lanes.dead_ends.unwrap_or(0.03),
            Self::Suburb(lanes) => lanes.dead_ends.unwrap_or(0.2),
            Self::None => 0.0,
        }
    }
}

#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Grid {
    pub spacing: Pair,
    /// The gaps along the grid's first axis, where blocks are long.
    pub block_length: Option<Pair>,
    pub rotation: Option<f64>,
    /// Where two of its avenues cross.
    pub center: Option<(f64, f64)>,
    pub chamfer: f64,
    pub diagonals: u32,
    pub omit: f64,
    pub dead_ends: f64,
}

impl Default for Grid {
    fn default() -> Self {
        Self {
            spacing: DEFAULT_SPACING,
            block_length: None,
            rotation: None,
            center: None,
            chamfer: 0.0,
            diagonals: 0,
            omit: 0.0,
            dead_ends: 0.0,
        }
    }
}

/// The settings of `Organic` and `Suburb`, whose defaults differ.
#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Lanes {
    pub spacing: Pair,
    pub bend: Option<f64>,
    /// How far each lane snakes from one junction to the next.
    pub winding: Option<f64>,
    /// The chance of a short dead end at each place along a lane that has room for one.
    pub closes: Option<f64>,
    /// The same of a lane that loops into the block and back.
    pub crescents: Option<f64>,
    /// Of the main lanes.
    pub rotation: Option<f64>,
    pub crossings: Option<f64>,
    pub squares: Option<f64>,
    pub omit: Option<f64>,
    pub dead_ends: Option<f64>,
}

impl Default for Lanes {
    fn default() -> Self {
        Self {
            spacing: DEFAULT_SPACING,
            bend: None,
            winding: None,
            closes: None,
            crescents: None,
            rotation: None,
            crossings: None,
            squares: None,
            omit: None,
            dead_ends: None,
        }
    }
}

#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Radial {
    pub spacing: Pair,
    pub center: Option<(f64, f64)>,
    pub avenues: u32,
    pub crossings: f64,
    pub omit: f64,
    pub dead_ends: f64,
}

impl Default for Radial {
    fn default() -> Self {
        Self { spacing: DEFAULT_SPACING, center: None, avenues: 8, crossings: 1.0, omit: 0.0, dead_ends: 0.0 }
    }
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Flats {
    Whole,
    Frontage { width: Option<Pair> },
}

impl Default for Flats {
    fn default() -> Self {
        Self::Frontage { width: None }
    }
}

#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Buildings {
    /// A built-in style, or a key of `styles`.
    pub style: String,
    pub floors: Option<Pair>,
}

impl Default for Buildings {
    fn default() -> Self {
        Self { style: BuiltIn::Townhouse.name().into(), floors: None }
    }
}

/// A street drawn by hand.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ExtraStreet {
    pub points: Vec<(f64, f64)>,
    pub width: Option<f64>,
    pub name: Option<String>,
    pub kind: Option<StreetKind>,
    /// From its first point towards its last.
    #[serde(default)]
    pub one_way: bool,
    #[serde(default)]
    pub shops: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub(crate) enum StreetKind {
    Street,
    Avenue,
    Pedestrian,
    Steps,
}

/// Something that the user puts at a point.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Place {
    Square {
        at: (f64, f64),
    },
    Park {
        at: (f64, f64),
    },
    Market {
        at: (f64, f64),
    },
    /// It takes no block.
    Pier {
        at: (f64, f64),
        length: Option<f64>,
    },
    Model {
        path: String,
        at: (f64, f64),
        height: Option<f64>,
        rotation: Option<f64>,
        #[serde(default)]
        up: Up,
    },
    Roundabout {
        at: (f64, f64),
        radius: Option<f64>,
    },
    Landmark {
        #[serde(deserialize_with = "LandmarkKind::read")]
        kind: LandmarkKind,
        at: (f64, f64),
    },
}

impl Place {
    pub fn at(&self) -> (f64, f64) {
        let (Self::Square { at }
        | Self::Park { at }
        | Self::Market { at }
        | Self::Pier { at, .. }
        | Self::Model { at, .. }
        | Self::Roundabout { at, .. }
        | Self::Landmark { at, .. }) = self;
        *at
    }
}
