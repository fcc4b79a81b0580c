//! What a plan holds. References between features are indices into the plan's lists.

mod block;
mod building;
pub mod credit;
pub mod feature;
pub mod ids;
pub mod kit;
pub mod land;
pub mod landmark;
pub mod levels;
pub mod library;
pub mod mapped;
pub mod mapped_building;
pub mod memo;
pub mod network;
pub mod pier;
pub mod profile;
pub mod relief;
pub mod shore;
mod street;
pub mod surface;
pub mod vehicle_file;

pub use block::{Block, BlockUse, Flat};
pub use building::Building;
pub(crate) use building::{Standing, Tier, Topping, bays};
pub use street::{Intersection, Paved, Roadway, Roundabout, Shape, Street, StreetClass};

use crate::config::{DrivingSide, Origin};
use crate::geom::{Bounds, Polygon};
use crate::noise::Seed;
use crate::terrain::Terrain;
use memo::Memo;
use relief::Relief;
use std::sync::Arc;
use surface::Surface;

pub(crate) const KERB_HEIGHT_M: f64 = 0.15;
/// An ordinary ground floor is this far above the paving at its door.
pub(crate) const THRESHOLD_M: f64 = 0.04;
pub(crate) const PARKING_M: f64 = 2.1;
pub(crate) const CYCLE_LANE_M: f64 = 1.5;
/// The sidewalk along the outside of ring avenues, and along roads.
pub(crate) const VERGE_WIDTH_M: f64 = 2.8;

/// As rise over run.
pub(crate) const STEEPEST_STEPS: f64 = 0.65;

/// A whole city in two and a half dimensions: where everything stands, and how high.
#[derive(Debug)]
#[non_exhaustive]
pub struct CityPlan {
    /// The steepest that a street may be, as rise over run.
    pub max_grade: f64,
    pub districts: Vec<District>,
    pub intersections: Vec<Intersection>,
    pub streets: Vec<Street>,
    pub roadways: Vec<Roadway>,
    pub blocks: Vec<Block>,
    pub flats: Vec<Flat>,
    pub buildings: Vec<Building>,
    pub water: Vec<Water>,
    pub(crate) piers: Vec<pier::Pier>,
    /// The ids of the squares that hold stalls.
    pub(crate) markets: std::collections::BTreeSet<String>,
    /// The map that it was made from.
    pub(crate) extract: Option<Arc<crate::import::osm::Extract>>,
    pub(crate) land: land::Land,
    pub(crate) version: u32,
    pub(crate) seed: Seed,
    pub(crate) side: DrivingSide,
    pub(crate) origin: Origin,
    pub(crate) ground: Ground,
    pub(crate) memo: Memo,
}

impl CityPlan {
    /// The natural ground that the city is set in.
    pub fn terrain(&self) -> &Terrain {
        &self.ground.terrain
    }

    pub(crate) fn bounds(&self) -> Bounds {
        self.ground.footprint.iter().map(Polygon::bounds).fold(Bounds::EMPTY, Bounds::union)
    }
}

/// What the city rests on.
#[derive(Debug, Clone)]
pub(crate) struct Ground {
    pub terrain: Arc<Terrain>,
    /// What streets and sidewalks lie on. In version 1, so does all else.
    pub grade: Arc<dyn Surface>,
    /// The rest of the ground, from version 2.
    pub relief: Option<Arc<Relief>>,
    /// Everything within the outermost kerbs.
    pub extent: Vec<Polygon>,
    /// The extent and the verge around it.
    pub footprint: Vec<Polygon>,
    /// What lies between kerbs: blocks, and the water among them.
    pub plots: Vec<Polygon>,
}

#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct District {
    pub id: String,
    pub name: String,
    pub outline: Polygon,
    /// Whether a street drawn by hand gathers its shops.
    pub(crate) has_shopping_street: bool,
    /// Whether it is the town of a map.
    pub(crate) is_mapped: bool,
    pub(crate) seed: Seed,
}

/// Water under districts and roads.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Water {
    pub id: String,
    pub level: f64,
    pub outline: Polygon,
}
