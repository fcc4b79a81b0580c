//! A district's streets in version 2. The pattern is tied to the world and cut to the outline afterwards, and every
//! later choice looks only at what is near it, so an edit stays local.

use super::climbing::Climb;
use super::contours::Hillside;
use super::lanes::Manner;
use super::segmentation::segment;
use super::{grid, offshoots, opening, radial, temporal_street, thinning, tidying, ties, web, winding};
use crate::city::plan::network::{Edge, Network};
use crate::city::plan::profile::{Profile, Role, TemporalStreet};
use crate::city::sites::Site;
use crate::city::sites::landform::Landform;
use crate::city::sites::soundings::Soundings;
use crate::config::Streets;
use crate::geom::line;

/// A street winds for cars if they would otherwise have to go round by more than this many blocks.
const DETOUR_BLOCKS: f64 = 7.0;
const CONTOUR_TOLERANCE_M: f64 = 0.4;

/// `water` is given if the district has any.
pub fn lay_out(site: &Site, landform: &Landform, climb: &Climb, water: Option<&Soundings>) -> Network {
    let pattern = &site.spec.streets;
    let lines = match pattern {
        Streets::Grid(spec) => grid::lay_out(site, spec),
        Streets::Radial(spec) => radial::lay_out(site, spec, &mut site.seed.named("streets").stream()),
        Streets::Organic(spec) => web::lay_out(site, Manner::old_town(spec), spec.rotation),
        Streets::Suburb(spec) => web::lay_out(site, Manner::suburb(spec), spec.rotation),
        Streets::None => Vec::new(),
    };
    let mut network = tidying::cut_at_outline(temporal_street::with_pattern(site, lines), &site.outline);
    let (has_lanes, hillside) =
        (matches!(pattern, Streets::Organic(_) | Streets::Suburb(_)), Hillside::new(site, landform, climb.max_grade));
    let is_on_hillside = |edge: &Edge| has_lanes && hillside.holds_most_of(edge);
    if has_lanes && hillside.is_anywhere() {
        network = follow_contours(&network, site, &hillside, climb.terrain.sea_level().unwrap_or(0.0));
    }
    network =
        thinning::merge_slivers(&network, pattern, |edge| edge.profile.role >= Role::Drawn || is_on_hillside(edge));
    network = thinning::thin_by_chance(&tidying::make_whole(network), pattern, site.seed.named("thinning"));
    if let Streets::Organic(lanes) | Streets::Suburb(lanes) = pattern {
        network = offshoots::add(network, site, lanes);
    }
    network = tidying::finish(climb.stop_short(&network), pattern, water);
    if let Streets::Organic(lanes) | Streets::Suburb(lanes) = pattern {
        network = winding::wind(network, lanes, site.seed.named("winding"), water);
        network = climb.wind_or_step(network, DETOUR_BLOCKS * pattern.spacing().mean(), site.seed.named("climbing"));
    }
    if site.spec.is_open() { opening::open(network, site) } else { network }
}

fn follow_contours(network: &Network, site: &Site, hillside: &Hillside, base: f64) -> Network {
    let (street, spacing) = (Profile::street(&site.spec), site.spec.streets.spacing().mean());
    let stays = |edge: &&Edge| edge.profile.role >= Role::Drawn || !hillside.holds_most_of(edge);
    let mut streets: Vec<TemporalStreet> = network.edges.iter().filter(stays).map(Edge::street).collect();
    streets.extend(hillside.contours(Profile { role: Role::Main, ..street }, base));
    let loose = tidying::prune_stubs(tidying::cut_at_outline(streets, &site.outline));
    let carried = [loose.streets(), ties::carry_on_loose_ends(&loose, 1.2 * spacing)].concat();
    let level = tidying::cut_at_outline(carried, &site.outline);
    let ties = ties::cross_the_slope(&level, hillside, street, 0.9 * spacing, site.seed.named("ties"));
    let mut tied = tidying::cut_at_outline([level.streets(), ties].concat(), &site.outline);
    // Only now, so that a vertex depends on nothing beyond the next junction.
    for edge in tied.edges.iter_mut().filter(|edge| edge.profile.role < Role::Drawn && hillside.holds_most_of(edge)) {
        edge.points = line::simplify(&edge.points, CONTOUR_TOLERANCE_M);
    }
    segment(&tied.streets())
}
