//! A real place, from an OpenStreetMap file.

use super::{Area, Config};
use crate::error::Result;
use crate::import::osm::Extract;
use serde::Deserialize;
use std::path::{Path, PathBuf};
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
    /// Whether the map's file was given in place of a config.
    #[serde(skip)]
    is_bare: bool,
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
    /// A map file stands for a config that names it and nothing else.
    pub(super) fn of_map(path: &Path) -> Result<Self> {
        let text =
            format!("City(version: 2, map: (path: {:?}))", path.file_name().unwrap_or_default().to_string_lossy());
        let mut config = Self::unchecked(&path.display().to_string(), &text)?;
        if let Some(map) = &mut config.map {
            map.is_bare = true;
        }
        Self { file: Some(path.into()), ..config }.completed()
    }

    pub(crate) fn is_bare_map(&self) -> bool {
        self.map.as_ref().is_some_and(|map| map.is_bare)
    }

    pub(super) fn map_file(&self) -> Option<PathBuf> {
        if self.is_bare_map() { self.file.clone() } else { self.map.as_ref().map(|map| self.resolve(&map.path)) }
    }

    pub(crate) fn extract(&self) -> Option<&Arc<Extract>> {
        self.map.as_ref().map(|map| &map.extract)
    }
}
