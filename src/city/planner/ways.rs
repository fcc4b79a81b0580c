//! The part of a plan that all the districts share: one network, its paving, and the water under it.

use super::district::DistrictPlan;
use crate::city::heights::Levels;
use crate::city::plan::network::Network;
use crate::city::plan::shore::Shore;
use crate::city::plan::surface::Surface;
use crate::city::plan::{CityPlan, Ground, Intersection, Roadway, Roundabout, Shape, Street, Water, ids};
use crate::city::sites::Site;
use crate::city::streets::drawn::DrawnStreets;
use crate::city::streets::section::Section;
use crate::city::streets::{joining, junction, one_way, paving, road, roundabout, section, water};
use crate::city::{heights, version1};
use crate::config::{Config, Problem};
use crate::geom::{Polygon, snap, snap_length};
use crate::terrain::Terrain;
use glam::DVec3;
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
    /// `grade` is what version 1 drapes its streets on.
    pub fn between(
        sites: &[Site],
        districts: &[DistrictPlan],
        terrain: Arc<Terrain>,
        grade: Arc<dyn Surface>,
        config: &Config,
    ) -> Result<Self, Vec<Problem>> {
        let max_grade = config.max_grade;
        let networks: Vec<&Network> = districts.iter().map(|district| &district.network).collect();
        let waters: Vec<&[Polygon]> = districts.iter().map(|district| &district.water[..]).collect();
        let roads = road::join_distant(sites, &networks, &terrain, max_grade);
        let plots: Vec<Polygon> = districts.iter().flat_map(|district| district.plots.iter().cloned()).collect();
        let (joined, [extent, footprint]) =
            rayon::join(|| joining::join(&networks, &roads), || paving::extent(sites, &networks, &roads));
        let roundabouts: Vec<Roundabout> = sites.iter().flat_map(|site| site.roundabouts.iter().copied()).collect();
        let (mut network, drawn) =
            (junction::merge_close(joined, &plots, &extent, &roundabouts), DrawnStreets::of(sites));
        drawn.classify_outlines(&mut network);
        let sections = section::sections(&network, sites, &roundabouts);
        let water_and_levels = || {
            let water = water::under(&footprint, &waters, &roads, &terrain);
            let levels = match config.version {
                1 => version1::levels::on_the_grade(&network, grade),
                _ => heights::on_the_ground(&network, &sections, &Shore::new(&water), &terrain, max_grade),
            };
            (water, levels)
        };
        let (pieces, (water, mut levels)) =
            rayon::join(|| paving::pave(&network, &sections, &extent, &plots), water_and_levels);
        let intersections = intersections(&network, &levels.nodes, &roundabouts);
        let mut streets = streets(&network, &sections, &intersections, &Shore::new(&water), &mut levels);
        streets.par_iter_mut().for_each(|street| drawn.describe(street));
        let traps = one_way::traps(&streets, intersections.len(), &drawn);
        if !traps.is_empty() {
            return Err(traps);
        }
        let Levels { grade, relief, .. } = levels;
        let roadways = paving::name(pieces, &streets, &intersections);
        Ok(Self {
            intersections,
            streets,
            roadways,
            water,
            ground: Ground { terrain, grade, relief, extent, footprint, plots },
        })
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

fn intersections(network: &Network, heights: &[f64], roundabouts: &[Roundabout]) -> Vec<Intersection> {
    let ids = ids::unique(network.nodes.iter().map(|&node| format!("x-{}", ids::place(node))));
    let intersection = |(i, (id, degree)): (usize, (String, usize))| Intersection {
        id,
        position: snap(network.nodes[i]).extend(heights[i]),
        shape: Shape::of_degree(degree),
        roundabout: roundabout::at(network.nodes[i], roundabouts),
        is_in_tunnel: false,
        is_on_bridge: false,
        arms_off_grade: Vec::new(),
    };
    ids.into_iter().zip(network.degrees()).enumerate().map(intersection).collect()
}

fn streets(
    network: &Network,
    sections: &[Section],
    ends: &[Intersection],
    shore: &Shore,
    levels: &mut Levels,
) -> Vec<Street> {
    let place = |node: usize| ends[node].id.trim_start_matches("x-");
    let ids = ids::unique(network.edges.iter().map(|edge| format!("street-{}-{}", place(edge.from), place(edge.to))));
    let lines = std::mem::take(&mut levels.lines);
    let street = |(i, (id, points)): (usize, (String, Vec<DVec3>))| {
        let (edge, section) = (&network.edges[i], sections[i]);
        Street {
            id,
            from: edge.from,
            to: edge.to,
            class: levels.classes[i],
            width: snap_length(section.left + section.right),
            bridge: shore.is_wet(&edge.points),
            tunnel: false,
            name: None,
            one_way: false,
            shops: false,
            points,
            middle_offset: (section.left - section.right) / 2.0,
            mouths: section.mouths,
            is_at_grade: true,
            mapped: None,
        }
    };
    ids.into_par_iter().zip(lines).enumerate().map(street).collect()
}
