//! A real place, from an OpenStreetMap file.

use super::{Area, Config};
use crate::import::osm::Extract;
use serde::Deserialize;
use std::sync::Arc;

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MapSpec {
    pub path: String,
    pub area: Option<Area>,
    #[serde(default)]
    pub buildings: MapBuildings,
    /// The style of all its buildings. By default each gets one that suits it.
    pub style: Option<String>,
    /// The last that holds a building wins.
    #[serde(default)]
    pub styles: Vec<StyledArea>,
    /// What the file holds, once the config is loaded.
    #[serde(skip)]
    pub extract: Arc<Extract>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum MapBuildings {
    #[default]
    Mapped,
    /// Those, and generated ones where a street has none.
    Filled,
    Generated,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StyledArea {
    pub area: Area,
    pub style: String,
}

impl Config {
    pub(crate) fn extract(&self) -> Option<&Arc<Extract>> {
        self.map.as_ref().map(|map| &map.extract)
    }
}
