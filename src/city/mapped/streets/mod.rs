//! From a map's ways to a paved network. The lines are tidied on a draft, which then gets its heights and its paving.

mod approaches;
mod bends;
mod chains;
mod conflicts;
mod crossings;
mod description;
mod draft;
mod features;
mod footprints;
mod grading;
mod headroom;
mod merging;
mod mouths;
mod narrowing;
mod passages;
mod paths;
mod paving;
mod ramps;
mod separation;
mod signs;
mod stations;
mod tracing;
mod turns;
pub mod written;

use crate::city::mapped::{MapSite, town};
use crate::city::plan::shore::Shore;
use crate::city::plan::{Ground, Intersection, Roadway, Street, Water};
use crate::city::sites::soundings::Soundings;
use crate::city::streets::water;
use crate::geom::boolean::{self, rings};
use crate::geom::{Bounds, Point, Polygon, line};
use crate::terrain::Terrain;
use draft::Draft;
use features::Finished;
use footprints::Footprints;
use paving::Pavement;
use ramps::Levelled;
use rayon::prelude::*;
use stations::Stations;
use std::sync::Arc;
use written::Written;

/// The ground is paved under a ramp, and over it, until it is this far off.
const PAVED_WITHIN_M: f64 = 1.0;
/// A deeper tunnel needs no town over it.
const DEEPEST_CUTTING_M: f64 = 6.0;

pub struct MappedWays {
    pub intersections: Vec<Intersection>,
    pub streets: Vec<Street>,
    pub roadways: Vec<Roadway>,
    pub water: Vec<Water>,
    pub ground: Ground,
    /// The map's own plots.
    pub plots: Vec<Polygon>,
    /// The paving at grade with its sidewalks, in pieces that overlap.
    pub paved: Vec<Polygon>,
}

pub fn lay_out(site: &MapSite, written: &Written, terrain: &Arc<Terrain>) -> MappedWays {
    let footprints = Footprints::new(site.standing_buildings());
    let mut draft = tidied(site, written, &footprints);
    let levels = level(&mut draft, site);
    let (mouths, arms) = (mouths::of(&draft), draft.arms());
    let nodes: Vec<usize> = (0..arms.len()).filter(|&node| !arms[node].is_empty()).collect();
    let finished = Finished { draft: &draft, arms: &arms, nodes: &nodes, mouths: &mouths, levels: &levels };
    let intersections = finished.intersections();

    let of_street =
        |(link, &[start, end]): (&draft::Link, &[f64; 2])| paving::along(link, &line::slice(&link.points, start, end));
    let of_streets: Vec<Pavement> = draft.links.par_iter().zip(&mouths).map(of_street).collect();
    let of_junctions: Vec<Pavement> =
        nodes.par_iter().map(|&node| paving::of_junction(&draft, node, &arms[node], &mouths, &footprints)).collect();
    let mut feet = Vec::new();
    for (link, level) in draft.links.iter().zip(&levels).filter(|(_, level)| !level.is_at_grade) {
        feet.extend(level.stretches_where(|lift| lift.abs() < PAVED_WITHIN_M).iter().map(|it| paving::along(link, it)));
    }
    // The map's own paving, then the written districts'.
    let mut at_grade: [Vec<&Pavement>; 2] = [feet.iter().collect(), Vec::new()];
    for (i, pavement) in of_streets.iter().enumerate().filter(|(i, _)| levels[*i].is_at_grade) {
        at_grade[usize::from(draft.links[i].is_written())].push(pavement);
    }
    for (arms, pavement) in nodes.iter().map(|&node| &arms[node]).zip(&of_junctions) {
        if arms.iter().any(|arm| !levels[arm.edge].is_off_near(arm.end, 0.0)) {
            at_grade[usize::from(arms.iter().all(|arm| draft.links[arm.edge].is_written()))].push(pavement);
        }
    }
    let [own, theirs] =
        at_grade.each_ref().map(|all| all.iter().flat_map(|it| it.whole.clone()).collect::<Vec<Polygon>>());
    let mapped = levels.iter().zip(&draft.links).filter(|(_, link)| !link.is_written());
    let in_the_open: Vec<Vec<Point>> =
        mapped.flat_map(|it| it.0.stretches_where(|lift| lift > -DEEPEST_CUTTING_M)).collect();
    let town = town::outline(site, &in_the_open, &footprints.all, &own);
    let plots = town::plots(&town, at_grade.iter().flatten().flat_map(|it| &it.roadway).chain(&written.extent));
    let roads = at_grade[1].iter().flat_map(|it| &it.roadway);
    let extent = boolean::union(rings(town.iter().chain(&written.extent).chain(roads)));
    let footprint = boolean::union(rings(town.iter().chain(&written.footprint).chain(&theirs)));
    let paved = [own, theirs].concat();
    let water = water_under(&footprint, terrain);
    let (shore, lines) = (Shore::new(&water), levels.iter().map(|it| it.line.clone()).collect::<Vec<_>>());
    let grounded: Vec<usize> = (0..levels.len()).filter(|&i| levels[i].is_at_grade).collect();
    let (grade, relief) = grading::drape(&draft, &grounded, (&mouths, &lines), &shore, terrain);
    let streets = finished.streets(&intersections, &signs::of(&draft, &mouths, site.extract), &shore);

    let roadways = finished.roadways([of_streets, of_junctions], (&streets, &intersections), &footprints);
    let all_plots = [&written.plots[..], &plots].concat();
    let ground =
        Ground { terrain: terrain.clone(), grade, relief: Some(relief.into()), extent, footprint, plots: all_plots };
    MappedWays { intersections, streets, roadways, water, ground, plots, paved }
}

fn tidied(site: &MapSite, written: &Written, footprints: &Footprints) -> Draft {
    let mut draft = tracing::trace(site.extract, &site.area, site.side);
    turns::restrict(&mut draft, site.extract);
    draft.split_loops();
    tracing::mark_loose_ends(&mut draft, &site.area);
    tracing::mark_turning_circles(&mut draft, site.extract);
    approaches::join(&mut draft, site, written, footprints);
    chains::join(&mut draft);
    narrowing::narrow_beside_others(&mut draft);
    paths::drop_sidewalks(&mut draft);
    paths::lead_to_streets(&mut draft);
    crossings::make_junctions(&mut draft);
    chains::prune(&mut draft);
    chains::join(&mut draft);
    bends::round(&mut draft);
    passages::mark(&mut draft, footprints);
    narrowing::narrow_between_walls(&mut draft, footprints);
    passages::pull_back_dead_ends(&mut draft, footprints);
    merging::merge(&mut draft, site.extract);
    crossings::make_junctions(&mut draft);
    draft
}

fn level(draft: &mut Draft, site: &MapSite) -> Vec<Levelled> {
    /// How often it starts again without the crossings that have no headroom.
    const MOST_RETRIES: usize = 4;
    let terrain = site.terrain;
    let around = draft.links.iter().map(|link| Bounds::of(&link.points)).fold(Bounds::EMPTY, Bounds::union);
    let water =
        if around.is_empty() { Vec::new() } else { water_under(&[around.grown(1.0).corners().into()], terrain) };
    let (shore, mut retries) = (Shore::new(&water), 0);
    loop {
        let mouths = mouths::of(draft);
        let lines = grading::on_the_land(draft, &mouths, &shore, terrain, site.config.max_grade);
        let mut stations = Stations::new(draft, &lines, &mouths);
        let failures = separation::separate(draft, &mut stations, site.extract, terrain);
        if failures.crossings.is_empty() && failures.footways.is_empty() || retries == MOST_RETRIES {
            narrowing::narrow_beside_ramps(draft, &stations);
            let dropped = failures.crossings.iter().map(|it| it.lesser(draft)).collect();
            return ramps::split(draft, &stations, &mouths, &dropped, terrain);
        }
        crossings::give_up(draft, &failures.crossings, &failures.footways);
        chains::prune(draft);
        chains::join(draft);
        retries += 1;
    }
}

fn water_under(footprint: &[Polygon], terrain: &Terrain) -> Vec<Water> {
    let around: Vec<Polygon> =
        footprint.par_iter().flat_map_iter(|part| Soundings(terrain).in_outline(&part.outer)).collect();
    water::under(footprint, &[&around], &[], terrain)
}
