//! A town from a map: its streets first, then its land, then its buildings.

pub mod buildings;
pub mod land;
pub mod streets;

use crate::city::plan::library::Library;
use crate::config::{Config, MapSpec};
use crate::geom::Polygon;
use crate::import::osm::Extract;
use crate::noise::Seed;
use crate::terrain::Terrain;

/// A map, and what it is planned with.
pub struct MapSite<'a> {
    pub config: &'a Config,
    pub spec: &'a MapSpec,
    pub extract: &'a Extract,
    pub library: &'a Library,
    pub terrain: &'a Terrain,
    /// The extract's outline, less the written districts.
    pub area: Vec<Polygon>,
    pub seed: Seed,
}
