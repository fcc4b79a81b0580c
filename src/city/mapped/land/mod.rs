//! What a map says of the land between its streets.

use crate::city::mapped::MapSite;
use crate::city::plan::Block;
use crate::city::plan::CityPlan;
use crate::geom::Polygon;

/// The parks, car parks and the like that belong to the town even where no street or building is near.
pub fn town_land(_site: &MapSite) -> Vec<Polygon> {
    Vec::new()
}

/// Before anything is built on them.
pub fn choose_uses(_site: &MapSite, _blocks: &mut [Block]) {}

/// Once all else in the plan stands.
pub fn add_to(_plan: &mut CityPlan, _site: &MapSite) {}
