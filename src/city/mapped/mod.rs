//! A town from a map: its streets first, then its land, then its buildings.

pub mod buildings;
pub mod land;
pub mod streets;
pub mod town;

use crate::city::plan::library::Library;
use crate::city::sites::Site;
use crate::config::{Config, DrivingSide, MapSpec};
use crate::geom::boolean::{self, Corner, rings};
use crate::geom::{Point, Polygon, ring};
use crate::import::osm::{Extract, Tags};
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
    pub side: DrivingSide,
    pub seed: Seed,
}

impl<'a> MapSite<'a> {
    /// What ids and the district are named after. A file may be renamed, so it is not that.
    pub const SLUG: &'static str = "map";

    /// None if the config has no map.
    pub fn of(config: &'a Config, library: &'a Library, terrain: &'a Terrain, written: &[Site]) -> Option<Self> {
        let spec = config.map.as_ref()?;
        let with_avenue = |site: &Site| {
            let reach = site.spec.edge_width() / 2.0 + streets::written::CLEARANCE_M;
            boolean::offset(&[site.outline.clone().into()], reach, Corner::Round)
        };
        let taken: Vec<Polygon> = written.iter().flat_map(with_avenue).collect();
        Some(Self {
            config,
            spec,
            extract: &spec.extract,
            library,
            terrain,
            area: boolean::difference([&spec.extract.outline], rings(&taken)),
            side: config.traffic.side,
            seed: Seed(config.seed).named(Self::SLUG),
        })
    }

    pub fn holds(&self, point: Point) -> bool {
        self.area.iter().any(|part| part.contains(point))
    }

    /// Whether a building stays. It may reach past the map's border, but not into a written district.
    pub fn keeps(&self, footprint: &Polygon, middle: Point) -> bool {
        let is_taken = |&corner: &Point| !self.holds(corner) && ring::contains(&self.extract.outline, corner);
        self.holds(middle) && (self.config.districts.is_empty() || !footprint.outer.iter().any(is_taken))
    }

    /// The footprints of the buildings that stand on the ground.
    pub fn standing_buildings(&self) -> Vec<&'a Polygon> {
        let stands = |tags: &Tags| {
            let is_aloft =
                ["min_height", "building:min_level"].iter().any(|key| tags.metres(key).is_some_and(|it| it > 0.0));
            // One on a lower layer may still be built, but the map has the streets pass over it.
            let is_below = is_underground(tags) || is_on_lower_layer(tags);
            tags.has("building") && !tags.is("building", &["roof", "bridge"]) && !is_aloft && !is_below
        };
        let standing = self.extract.areas.iter().filter(|area| stands(&area.tags)).flat_map(|area| &area.polygons);
        standing.filter(|it| self.keeps(it, it.inner_point())).collect()
    }
}

/// Whether nothing of a building shows above the ground.
fn is_underground(tags: &Tags) -> bool {
    let rises = tags.has("height") || tags.has("building:levels") || tags.is("location", &["surface"]);
    tags.is("location", &["underground", "underwater"]) || is_on_lower_layer(tags) && !rises
}

fn is_on_lower_layer(tags: &Tags) -> bool {
    tags.number("layer").is_some_and(|layer| layer < 0.0)
}
