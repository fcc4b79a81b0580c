//! Plans the town of a map, with the written districts' streets as part of its network.

use super::district::DistrictPlan;
use super::ways::Ways;
use crate::city::mapped::streets::written::Written;
use crate::city::mapped::{MapSite, buildings, land, streets, town};
use crate::city::plan::network::Network;
use crate::city::plan::{District, ids};
use crate::city::sites::Site;
use crate::city::streets::paving;
use crate::config::Problem;
use crate::geom::Polygon;
use crate::terrain::Terrain;
use std::sync::Arc;

/// `own` are the ways of the written districts alone, if there are any.
pub fn plan(
    site: &MapSite,
    (sites, districts, own): (&[Site], &[DistrictPlan], Option<Ways>),
    terrain: &Arc<Terrain>,
) -> Result<(Ways, DistrictPlan), Vec<Problem>> {
    let written = own.map_or_else(Written::default, |ways| {
        let networks: Vec<&Network> = districts.iter().map(|district| &district.network).collect();
        let [extent, footprint] = paving::extent(sites, &networks, &[]);
        Written {
            sites,
            intersections: ways.intersections,
            streets: ways.streets,
            extent,
            footprint,
            plots: ways.ground.plots,
        }
    });
    let mapped = streets::lay_out(site, &written, terrain);
    let mut blocks = town::blocks(site, &mapped.plots, &mapped.paved, &mapped.water);
    if blocks.is_empty() || mapped.streets.iter().all(|street| street.mapped.is_none()) {
        let cause = if sites.is_empty() { "" } else { " outside the written districts" };
        let message = format!("{} has no street on dry land in the area that is used{cause}", site.spec.path);
        return Err(vec![Problem { path: "map".into(), message }]);
    }
    land::choose_uses(site, &mut blocks);
    let development = Some(buildings::develop(site, &mut blocks, &mapped.streets, &mapped.ground));
    let streets::MappedWays { intersections, streets, roadways, water, ground, plots, .. } = mapped;
    let district = DistrictPlan { network: Network::default(), plots, water: Vec::new(), blocks, development };
    Ok((Ways { intersections, streets, roadways, water, ground }, district))
}

/// Its outline is the largest part of the map's area that the written districts leave.
pub fn district(site: &MapSite, written: &[District]) -> District {
    let taken = written.iter().map(|district| district.id.clone());
    let id = ids::unique(taken.chain([format!("district-{}", MapSite::SLUG)])).pop().unwrap_or_default();
    let largest = site.area.iter().max_by(|a, b| a.area().total_cmp(&b.area())).cloned();
    let outline = largest.unwrap_or_else(|| Polygon::from(site.extract.outline.clone()));
    District { id, name: MapSite::SLUG.into(), outline, has_shopping_street: false, is_mapped: true, seed: site.seed }
}
