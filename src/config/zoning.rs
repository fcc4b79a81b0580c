//! An area to fill with generated districts, and the mix to fill it with.

use super::district::{Buildings, default_avenue_width, default_parks, default_sidewalk_width, default_street_width};
use super::{Area, BuiltIn, District, Flats, Grid, Lanes, Pair, Radial, Streets};
use serde::Deserialize;

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Zoning {
    pub area: Area,
    pub seed: Option<u64>,
    /// Where the city is densest.
    pub center: Option<(f64, f64)>,
    #[serde(default = "default_district_size")]
    pub district_size: f64,
    /// How far arteries stray from square, from 0 to 1.
    #[serde(default = "default_irregularity")]
    pub irregularity: f64,
    #[serde(default = "default_mix")]
    pub mix: Vec<Quarter>,
}

fn default_district_size() -> f64 {
    750.0
}

fn default_irregularity() -> f64 {
    0.5
}

/// One kind of generated district.
#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Quarter {
    pub name: String,
    /// Its part of the area, relative to the other kinds' shares.
    pub share: f64,
    pub near: Near,
    pub streets: Streets,
    pub street_width: f64,
    pub avenue_width: f64,
    pub sidewalk_width: f64,
    pub flats: Flats,
    pub buildings: Buildings,
    pub parks: f64,
    pub auto_landmarks: Option<bool>,
}

/// Where a kind of district is drawn to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub(crate) enum Near {
    Center,
    Water,
    Edge,
    Anywhere,
}

impl Default for Quarter {
    fn default() -> Self {
        Self {
            name: "quarter".into(),
            share: 1.0,
            near: Near::Anywhere,
            streets: Streets::default(),
            street_width: default_street_width(),
            avenue_width: default_avenue_width(),
            sidewalk_width: default_sidewalk_width(),
            flats: Flats::default(),
            buildings: Buildings::default(),
            parks: default_parks(),
            auto_landmarks: None,
        }
    }
}

impl Quarter {
    pub fn district(&self, name: String, area: Area) -> District {
        District {
            name,
            area,
            seed: None,
            streets: self.streets.clone(),
            edge: None,
            least_edge_width: 0.0,
            street_width: self.street_width,
            avenue_width: self.avenue_width,
            sidewalk_width: self.sidewalk_width,
            flats: self.flats.clone(),
            buildings: self.buildings.clone(),
            parks: self.parks,
            extra_streets: Vec::new(),
            places: Vec::new(),
            auto_landmarks: self.auto_landmarks,
        }
    }
}

/// Kinds earlier in the list choose their ground first.
fn default_mix() -> Vec<Quarter> {
    let kind = |name: &str, share: f64, near: Near, style: BuiltIn, streets: Streets| {
        let buildings = Buildings { style: style.name().into(), floors: None };
        Quarter { name: name.into(), share, near, streets, buildings, ..Quarter::default() }
    };
    let grid = |spacing: Pair, block_length: Pair, omit: f64| {
        Streets::Grid(Grid { spacing, block_length: Some(block_length), omit, ..Grid::default() })
    };
    let lanes = |spacing: Pair| Lanes { spacing, ..Lanes::default() };
    let star = Streets::Radial(Radial { spacing: Pair(70.0, 110.0), crossings: 0.6, ..Radial::default() });
    vec![
        Quarter {
            street_width: 11.0,
            avenue_width: 19.0,
            sidewalk_width: 4.5,
            ..kind("downtown", 0.08, Near::Center, BuiltIn::Downtown, grid(Pair(80.0, 100.0), Pair(90.0, 130.0), 0.0))
        },
        Quarter {
            street_width: 6.0,
            avenue_width: 12.0,
            sidewalk_width: 2.5,
            ..kind("old town", 0.1, Near::Center, BuiltIn::Townhouse, Streets::Organic(lanes(Pair(50.0, 95.0))))
        },
        kind("docks", 0.09, Near::Water, BuiltIn::Industrial, grid(Pair(110.0, 150.0), Pair(140.0, 220.0), 0.08)),
        Quarter {
            parks: 1.0,
            ..kind("park", 0.05, Near::Anywhere, BuiltIn::Suburb, Streets::Organic(lanes(Pair(300.0, 420.0))))
        },
        kind("circus", 0.08, Near::Center, BuiltIn::Townhouse, star),
        kind("terraces", 0.24, Near::Center, BuiltIn::Townhouse, grid(Pair(65.0, 85.0), Pair(110.0, 180.0), 0.04)),
        Quarter {
            street_width: 7.0,
            avenue_width: 12.0,
            sidewalk_width: 2.5,
            ..kind("suburb", 0.36, Near::Edge, BuiltIn::Suburb, Streets::Suburb(lanes(Pair(80.0, 130.0))))
        },
    ]
}
