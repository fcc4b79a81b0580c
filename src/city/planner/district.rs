//! Lays out one district's streets and blocks from its own outline and settings, with no regard to the others.

use crate::city::buildings::development::Development;
use crate::city::lots::block;
use crate::city::plan::network::Network;
use crate::city::plan::{Block, Roundabout};
use crate::city::sites::Site;
use crate::city::sites::landform::{LANDFORM_CELL_M, Landform, STEEPEST_BUILT};
use crate::city::sites::soundings::Soundings;
use crate::city::streets::climbing::Climb;
use crate::city::streets::segmentation::segment;
use crate::city::streets::{layout, opening, plot, roundabout, temporal_street};
use crate::city::version1;
use crate::config::Problem;
use crate::geom::{Bounds, Polygon, SpatialIndex, boolean, ring};
use crate::terrain::Terrain;
use glam::IVec2;
use rayon::prelude::*;

pub struct DistrictPlan {
    pub network: Network,
    pub plots: Vec<Polygon>,
    pub water: Vec<Polygon>,
    pub blocks: Vec<Block>,
    /// None until its blocks are built on.
    pub development: Option<Development>,
}

/// Lays out every site as far as its blocks. A generated one with no room for a block is dropped; a written one is
/// an error. `recall` gives the plans that are known already, which are developed too.
pub fn lay_out_all(
    sites: Vec<Site>,
    terrain: &Terrain,
    max_grade: f64,
    recall: impl Fn(&Site) -> Option<DistrictPlan> + Sync,
) -> Result<(Vec<Site>, Vec<DistrictPlan>), Vec<Problem>> {
    // Refusing these first spares the wait for all the others.
    let known: Vec<Option<DistrictPlan>> = sites.par_iter().map(&recall).collect();
    let sound = |(site, known): (&Site, &Option<DistrictPlan>)| {
        known.as_ref().map_or_else(|| Soundings(terrain).in_outline(&site.outline), |it| it.water.clone())
    };
    let water: Vec<Vec<Polygon>> = sites.par_iter().zip(&known).map(sound).collect();
    let is_drowned = |(site, water): &(&Site, &Vec<Polygon>)| {
        site.written.is_some() && boolean::difference([&site.outline], boolean::rings(*water)).is_empty()
    };
    let mut problems: Vec<Problem> =
        sites.iter().zip(&water).filter(is_drowned).map(|(site, _)| drowned(site)).collect();
    if !problems.is_empty() {
        return Err(problems);
    }
    let outcomes: Vec<_> = sites
        .par_iter()
        .zip(water)
        .zip(known)
        .map(|((site, water), known)| known.map_or_else(|| lay_out(site, water, &Climb { terrain, max_grade }), Ok))
        .collect();
    let mut planned = (Vec::new(), Vec::new());
    for (site, outcome) in sites.into_iter().zip(outcomes) {
        match outcome {
            Ok(district) => planned.extend([(site, district)]),
            Err(problem) => problems.extend(site.written.map(|_| problem)),
        }
    }
    if problems.is_empty() { Ok(planned) } else { Err(problems) }
}

/// A roundabout on an outline takes land from the neighbour too, so all are placed before any block is cut.
pub fn place_roundabouts(sites: &mut [Site], terrain: &Terrain, max_grade: f64) -> Result<(), Problem> {
    const WIDEST_SIDEWALK_M: f64 = 7.0;
    let locate = |site: &Site| {
        let (climb, soundings) = (Climb { terrain, max_grade }, Soundings(terrain));
        let water = (!soundings.in_outline(&site.outline).is_empty()).then_some(&soundings);
        let network = layout::lay_out(site, &Landform::around(&site.outline, terrain), &climb, water);
        roundabout::locate(site, &network, &climb)
    };
    let located: Vec<_> = sites.par_iter().filter(|site| roundabout::is_wanted(site)).map(locate).collect();
    let all: Vec<Roundabout> = located.into_iter().collect::<Result<Vec<_>, _>>()?.concat();
    let reach = |round: &Roundabout| round.radius + WIDEST_SIDEWALK_M;
    let index = SpatialIndex::of_bounds(500.0, all.iter().map(|round| Bounds::around(round.centre, reach(round))));
    for site in sites.iter_mut().filter(|_| !all.is_empty()) {
        let near = index.near(site.bounds).into_iter().map(|i| all[i]);
        site.roundabouts = near.filter(|it| ring::signed_distance(&site.outline, it.centre) < reach(it)).collect();
    }
    Ok(())
}

fn lay_out(site: &Site, water: Vec<Polygon>, climb: &Climb) -> Result<DistrictPlan, Problem> {
    let soundings = (!water.is_empty()).then_some(Soundings(climb.terrain));
    let landform = (site.version > 1).then(|| Landform::around(&site.outline, climb.terrain));
    let mut network = match &landform {
        Some(landform) => {
            refuse_a_cliff(site, landform)?;
            layout::lay_out(site, landform, climb, soundings.as_ref())
        }
        None => version1::streets::lay_out(site, soundings.as_ref()),
    };
    let choose_uses = |blocks: &mut [Block]| match &landform {
        Some(landform) => crate::city::lots::uses::choose(site, landform, blocks),
        None => version1::uses::choose(site, blocks),
    };
    let mut plots = plot::between_streets(&network, site);
    let mut blocks = block::on_land(site, &plots, &water, choose_uses);
    if blocks.is_empty() {
        // A district too small for its streets may still hold one block.
        network = segment(&[temporal_street::ring_avenue(site)]);
        plots = plot::between_streets(&network, site);
        blocks = block::on_land(site, &plots, &water, choose_uses);
    }
    if plots.is_empty() {
        let (name, width) = (&site.spec.name, site.spec.edge_width());
        return Err(
            site.problem(format!("district {name:?} is too small: its {width} m ring avenue leaves no land inside"))
        );
    }
    if blocks.is_empty() {
        return Err(drowned(site));
    }
    let plots = plots.into_iter().map(|plot| plot.outline).collect();
    Ok(DistrictPlan { network: opening::without_boundaries(network), plots, water, blocks, development: None })
}

fn refuse_a_cliff(site: &Site, landform: &Landform) -> Result<(), Problem> {
    // A generated district is left out sooner, since nobody asked for it there.
    let least_share = if site.written.is_some() { 0.1 } else { 0.5 };
    let is_cliff = |&(_, steepness): &(IVec2, f64)| steepness > STEEPEST_BUILT;
    let centre = |square: IVec2| Bounds::of_cell(square, LANDFORM_CELL_M).centre();
    let cliffs: Vec<_> =
        landform.squares().filter(is_cliff).filter(|it| ring::contains(&site.outline, centre(it.0))).collect();
    let share = (cliffs.len() as f64 * LANDFORM_CELL_M * LANDFORM_CELL_M / ring::signed_area(&site.outline)).min(1.0);
    match cliffs.iter().max_by(|a, b| a.1.total_cmp(&b.1)) {
        Some(&(square, steepness)) if share > 1.0 - least_share => Err(site.problem(format!(
            "district {:?} is too steep: {:.0}% of it rises by over {STEEPEST_BUILT} m a metre, and by {steepness:.1} around ({:.0}, {:.0}); move it to gentler ground",
            site.spec.name, 100.0 * share, centre(square).x, centre(square).y
        ))),
        _ => Ok(()),
    }
}

fn drowned(site: &Site) -> Problem {
    site.problem(format!(
        "district {:?} has no dry land; move it, raise the ground or lower `sea_level`",
        site.spec.name
    ))
}
