//! Streets that run into a building: through it, though no tag says so, or up to its wall.

use super::description::Structure;
use super::draft::{Cut, Draft, Link};
use super::footprints::Footprints;
use crate::city::plan::mapped::Highway;
use crate::geom::line;
use rayon::prelude::*;

const STEP_M: f64 = 1.0;
/// A street that is in a building for less may end at its door, or clip a corner.
const SHORTEST_M: f64 = 3.0;
/// A passage begins this far before its wall, and takes in what would be left of its link if that is short.
const APPROACH_M: f64 = 2.5;
const SHORTEST_REST_M: f64 = 10.0;

pub fn mark(draft: &mut Draft, footprints: &Footprints) {
    let cuts_of = |(i, link): (usize, &Link)| {
        let ends = indoors(link, footprints).into_iter().flatten();
        let inner = ends.filter(|&along| along > SHORTEST_REST_M && along < link.length() - SHORTEST_REST_M);
        inner.map(|along| Cut { link: i, along, point: line::walk(&link.points, along).0 }).collect::<Vec<_>>()
    };
    let cuts = draft.links.par_iter().enumerate().flat_map_iter(cuts_of).collect();
    draft.split(cuts);
    draft.links.par_iter_mut().for_each(|link| {
        if !indoors(link, footprints).is_empty() || is_gateway(link, footprints) {
            (link.description.structure, link.description.layer) = (Structure::Passage, 0);
        }
    });
}

/// Mappers tag many as tunnels, but put those on no lower layer.
fn is_gateway(link: &Link, footprints: &Footprints) -> bool {
    const LEAST_SHARE_INDOORS: f64 = 0.7;
    let is_lower = ["layer", "level"].iter().any(|key| link.tags.number(key).is_some_and(|it| it < 0.0));
    if link.description.structure != Structure::Tunnel || is_lower || link.description.highway > Highway::Residential {
        return false;
    }
    let points = line::densify(&link.points, STEP_M);
    points.iter().filter(|&&point| footprints.cover(point)).count() as f64 > LEAST_SHARE_INDOORS * points.len() as f64
}

/// Ends each street that stops at a wall so far short of it that its round end is outside.
pub fn pull_back_dead_ends(draft: &mut Draft, footprints: &Footprints) {
    const BACK_STEP_M: f64 = 0.5;
    for arms in draft.arms() {
        let [arm] = arms[..] else { continue };
        let (link, end) = (&draft.links[arm.edge], draft.end(arm));
        if !link.carries_cars() || link.description.structure != Structure::None || link.is_written() || end.is_cut {
            continue;
        }
        let (points, half) = (link.outward(arm.end), link.description.width / 2.0);
        let farthest = (half + SHORTEST_M).min(link.length() / 2.0);
        let mut steps = (0..).map(|step| f64::from(step) * BACK_STEP_M).take_while(|&back| back < farthest);
        let is_clear = |&back: &f64| {
            let (tip, inward) = line::walk(&points, back);
            !footprints.cover(tip) && !footprints.cover(tip - inward * half)
        };
        if let Some(back) = steps.find(is_clear).filter(|&back| back > 0.0) {
            draft.shorten(arm, back);
        }
    }
}

/// How far along a link each passage starts and stops.
fn indoors(link: &Link, footprints: &Footprints) -> Vec<[f64; 2]> {
    if link.is_written() || link.description.structure != Structure::None {
        return Vec::new();
    }
    let points = line::densify(&link.points, STEP_M);
    let (mut stretches, mut along) = (Vec::<[f64; 2]>::new(), 0.0);
    for pair in points.windows(2) {
        let next = along + pair[0].distance(pair[1]);
        if footprints.cover(pair[0].midpoint(pair[1])) {
            match stretches.last_mut() {
                Some(last) if along - last[1] < SHORTEST_REST_M + 2.0 * APPROACH_M => last[1] = next,
                _ => stretches.push([along, next]),
            }
        }
        along = next;
    }
    stretches.retain(|[from, to]| to - from > SHORTEST_M);
    stretches.into_iter().map(|[from, to]| [from - APPROACH_M, to + APPROACH_M]).collect()
}
