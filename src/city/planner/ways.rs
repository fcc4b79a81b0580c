//! The part of a plan that all the districts share: one network, its paving, and the water under it.

use super::district::DistrictPlan;
use crate::city::plan::network::{Edge, Network};
use crate::city::plan::shore::Shore;
use crate::city::plan::surface::Surface;
use crate::city::plan::{CityPlan, Ground, Intersection, Roadway, Shape, Street, VERGE_WIDTH_M, Water, ids};
use crate::city::sites::Site;
use crate::city::streets::{joining, junction, paving, road, section, water};
use crate::geom::boolean::Corner;
use crate::geom::{Polygon, boolean, line, snap, snap_length};
use crate::terrain::Terrain;
use rayon::prelude::*;
use std::sync::Arc;

pub struct Ways {
    pub intersections: Vec<Intersection>,
    pub streets: Vec<Street>,
    pub roadways: Vec<Roadway>,
    pub water: Vec<Water>,
    pub ground: Ground,
}

impl Ways {
    pub fn between(
        sites: &[Site],
        districts: &[DistrictPlan],
        terrain: Arc<Terrain>,
        grade: Arc<dyn Surface>,
        max_grade: f64,
    ) -> Self {
        let networks: Vec<&Network> = districts.iter().map(|district| &district.network).collect();
        let waters: Vec<&[Polygon]> = districts.iter().map(|district| &district.water[..]).collect();
        let roads = road::join_distant(sites, &networks, &terrain, max_grade);
        let plots: Vec<Polygon> = districts.iter().flat_map(|district| district.plots.iter().cloned()).collect();
        let (joined, extent) = rayon::join(|| joining::join(&networks, &roads), || paving::extent(sites, &roads));
        let network = junction::merge_close(joined, &plots, &extent);
        let sections = section::sections(&network, sites);
        let footprint = boolean::offset(&extent, VERGE_WIDTH_M, Corner::Round);
        let (pieces, water) = rayon::join(
            || paving::pave(&network, &sections, &extent, &plots),
            || water::under(&footprint, &waters, &roads, &terrain),
        );
        let intersections = intersections(&network, &*grade);
        let streets = streets(&network, &sections, &intersections, &water, &*grade);
        let roadways = paving::name(pieces, &streets, &intersections);
        Self { intersections, streets, roadways, water, ground: Ground { terrain, grade, extent, footprint, plots } }
    }

    pub fn of(plan: &CityPlan) -> Self {
        Self {
            intersections: plan.intersections.clone(),
            streets: plan.streets.clone(),
            roadways: plan.roadways.clone(),
            water: plan.water.clone(),
            ground: plan.ground.clone(),
        }
    }
}

fn intersections(network: &Network, grade: &dyn Surface) -> Vec<Intersection> {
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
    grade: &dyn Surface,
) -> Vec<Street> {
    let place = |node: usize| ends[node].id.trim_start_matches("x-");
    let ids = ids::unique(network.edges.iter().map(|edge| format!("street-{}-{}", place(edge.from), place(edge.to))));
    let shore = Shore::new(water);
    let street = |((id, edge), section): ((String, &Edge), &section::Section)| {
        let lift = |point| snap(point).extend(snap_length(grade.height(point)));
        let mut points: Vec<_> =
            line::densify(&edge.points, grade.cell_size()).into_par_iter().with_min_len(512).map(lift).collect();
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
