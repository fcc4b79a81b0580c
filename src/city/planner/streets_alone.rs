//! The network of a config's districts, with no paving, heights or buildings: all that its measures depend on.

use super::district;
use crate::city::plan::library::Library;
use crate::city::plan::network::Network;
use crate::city::sites;
use crate::city::streets::{joining, junction, paving, road};
use crate::config::Config;
use crate::error::Result;
use crate::geom::Polygon;
use crate::terrain::Terrain;

/// For a config of version 2, with no roundabouts.
pub(crate) fn districts_network(config: &Config) -> Result<Network> {
    let (library, terrain) = (Library::load(config)?, Terrain::new(config)?);
    let sites = sites::resolve(config, &terrain, &library, sites::arteries::quarters, &mut Default::default())?;
    let planned = district::lay_out_all(sites, &terrain, config.max_grade, |_| None);
    let (sites, districts) = planned.map_err(|problems| config.reject(&problems))?;
    let networks: Vec<&Network> = districts.iter().map(|district| &district.network).collect();
    let roads = road::join_distant(&sites, &networks, &terrain, config.max_grade);
    let plots: Vec<Polygon> = districts.iter().flat_map(|district| district.plots.iter().cloned()).collect();
    let (joined, [extent, _]) =
        rayon::join(|| joining::join(&networks, &roads), || paving::extent(&sites, &networks, &roads));
    Ok(junction::merge_close(joined, &plots, &extent, &[]))
}
