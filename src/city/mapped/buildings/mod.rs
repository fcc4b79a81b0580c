//! A map's buildings, and those that fill its streets.

use crate::city::buildings::development::Development;
use crate::city::mapped::MapSite;
use crate::city::plan::{Block, Ground, Street};

/// Gives each block its style, and builds on them. The flats are in the order of their blocks, and the buildings in
/// the order of their flats.
pub fn develop(_site: &MapSite, _blocks: &mut [Block], _streets: &[Street], _ground: &Ground) -> Development {
    Development::default()
}
