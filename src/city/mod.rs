//! The plan: districts, temporal streets, segmentation, blocks, flats and buildings.
//!
//! Each stage is a pure function of plain data. Nothing here knows of meshes or OpenGL.

mod block;
mod building;
mod diff;
mod district;
mod feature;
mod flat;
mod footprint;
mod grade;
mod ids;
mod joining;
mod junction;
mod kit;
mod landmark;
mod library;
mod network;
mod pattern;
mod paving;
mod plan;
mod plot;
mod road;
mod rules;
mod section;
mod segmentation;
mod site;
mod stats;
mod temporal_street;
mod thinning;
mod tidying;
mod water;
mod zoning;

pub use diff::PlanDiff;
pub(crate) use feature::{Feature, Geometry};
pub(crate) use grade::Grade;
pub use plan::{
    Block, BlockUse, Building, CityPlan, District, Flat, Intersection, Paved, Roadway, Shape, Street, StreetClass,
    Water,
};
pub(crate) use plan::{KERB_HEIGHT_M, Topping, VERGE_WIDTH_M};
pub use stats::{Measures, Stats};

use crate::config::Config;
use crate::error::Result;
use crate::geom::boolean::{self, Corner};
use crate::geom::{Polygon, line, snap, snap_length};
use crate::terrain::Terrain;
use district::DistrictPlan;
use network::Network;
use plan::Ground;
use rayon::prelude::*;
use site::Site;
use std::sync::Arc;

impl CityPlan {
    /// Plans the city, on every core. The same config always gives the same plan.
    pub fn new(config: &Config) -> Result<Self> {
        let terrain = Arc::new(Terrain::new(config)?);
        let grade = Grade::new(terrain.clone(), config.max_grade);
        let library = library::Library::load(config)?;
        let sites = site::resolve(config, &terrain, &library)?;
        let (sites, districts) =
            district::plan_all(sites, &terrain, &grade).map_err(|problems| config.reject(&problems))?;

        let roads = road::join_distant(&sites, &districts, &terrain, config.max_grade);
        let plots: Vec<Polygon> = districts.iter().flat_map(|district| district.plots.iter().cloned()).collect();
        let (joined, extent) = rayon::join(|| joining::join(&districts, &roads), || paving::extent(&sites, &roads));
        let network = junction::merge_close(joined, &plots, &extent);
        let sections = section::sections(&network, &sites);
        let footprint = boolean::offset(&extent, VERGE_WIDTH_M, Corner::Round);
        let (pieces, water) = rayon::join(
            || paving::pave(&network, &sections, &extent, &plots),
            || water::under(&footprint, &districts, &roads, &terrain),
        );

        let intersections = intersections(&network, &grade);
        let streets = streets(&network, &sections, &intersections, &water, &grade);
        let roadways = paving::name(pieces, &streets, &intersections);
        let mut plan = Self {
            max_grade: config.max_grade,
            origin: config.origin,
            model_warnings: library.warnings,
            model_files: library.files,
            districts: Vec::new(),
            intersections,
            streets,
            roadways,
            blocks: Vec::new(),
            flats: Vec::new(),
            buildings: Vec::new(),
            water,
            ground: Ground { terrain, grade, extent, footprint, plots },
        };
        sites.into_iter().zip(districts).for_each(|(site, district)| plan.add_district(site, district));
        Ok(plan)
    }

    /// Appends a district's features, whose references count from its own first block and flat.
    fn add_district(&mut self, site: Site, district: DistrictPlan) {
        let (index, first_block, first_flat) = (self.districts.len(), self.blocks.len(), self.flats.len());
        self.districts.push(District {
            id: format!("district-{}", site.slug),
            name: site.spec.name,
            outline: site.outline.into(),
        });
        self.blocks.extend(district.blocks.into_iter().map(|block| Block { district: index, ..block }));
        self.flats.extend(district.flats.into_iter().map(|flat| Flat { block: flat.block + first_block, ..flat }));
        self.buildings.extend(district.buildings.into_iter().map(|b| Building { flat: b.flat + first_flat, ..b }));
    }
}

fn intersections(network: &Network, grade: &Grade) -> Vec<Intersection> {
    let ids = ids::unique(network.nodes.iter().map(|&node| format!("x-{}", ids::place(node))));
    let intersection = |((id, &node), arms): ((String, _), Vec<_>)| Intersection {
        id,
        position: snap(node).extend(snap_length(grade.height(node))),
        shape: Shape::of_degree(arms.len()),
    };
    ids.into_iter().zip(&network.nodes).zip(network.arms()).map(intersection).collect()
}

fn streets(
    network: &Network,
    sections: &[section::Section],
    ends: &[Intersection],
    water: &[Water],
    grade: &Grade,
) -> Vec<Street> {
    let place = |node: usize| ends[node].id.trim_start_matches("x-");
    let ids = ids::unique(network.edges.iter().map(|edge| format!("street-{}-{}", place(edge.from), place(edge.to))));
    let shore = water::Shore::new(water);
    let street = |((id, edge), section): ((String, &network::Edge), &section::Section)| {
        let lift = |point| snap(point).extend(snap_length(grade.height(point)));
        let mut points: Vec<_> = line::densify(&edge.points, grade.cell_size()).into_iter().map(lift).collect();
        if points.iter().all(|point| point.z == points[0].z) {
            points = edge.points.iter().copied().map(lift).collect();
        }
        Street {
            id,
            from: edge.from,
            to: edge.to,
            class: edge.profile.class,
            width: snap_length(section.left + section.right),
            bridge: shore.is_wet(&edge.points),
            points,
            middle_offset: (section.left - section.right) / 2.0,
            mouths: section.mouths,
        }
    };
    ids.into_par_iter().zip(&network.edges).zip(sections).map(street).collect()
}
