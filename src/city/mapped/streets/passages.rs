//! Marks the stretches of street that run through a building though no tag says so.

use super::description::Structure;
use super::draft::{Cut, Draft, Link};
use super::footprints::Footprints;
use crate::geom::{Bounds, Point, line};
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
        if !indoors(link, footprints).is_empty() {
            link.description.structure = Structure::Passage;
        }
    });
}

/// How far along a link each passage starts and stops.
fn indoors(link: &Link, footprints: &Footprints) -> Vec<[f64; 2]> {
    if link.is_written() || link.description.structure != Structure::None {
        return Vec::new();
    }
    let points = line::densify(&link.points, STEP_M);
    let is_indoors = |point: Point| footprints.near(Bounds::around(point, 0.0)).any(|it| it.contains(point));
    let (mut stretches, mut along) = (Vec::<[f64; 2]>::new(), 0.0);
    for pair in points.windows(2) {
        let next = along + pair[0].distance(pair[1]);
        if is_indoors(pair[0].midpoint(pair[1])) {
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
