//! Footways beside streets. Every street has its own sidewalks and crossings, so the mapped ones are dropped, and the
//! paths that led to them are carried on to the street.

use super::draft::{Cut, Draft, Link};
use crate::city::plan::mapped::Highway;
use crate::geom::{Bounds, Point, SpatialIndex, line};
use rayon::prelude::*;

const STEP_M: f64 = 2.0;
/// A path is part of a sidewalk up to this far behind it. One that is tagged as a sidewalk may be farther.
const BEHIND_SIDEWALK_M: f64 = 1.2;
const BEHIND_TAGGED_M: f64 = 9.0;
/// What is left of a path must get this much farther from the street somewhere.
const LEAST_DEPARTURE_M: f64 = 3.0;
const WIDEST_REACH_M: f64 = 32.0;
/// A path joins a street at a node that is this near, if there is one.
const SNAP_M: f64 = 7.0;

/// The nearest place on a street for cars.
struct Nearby {
    link: usize,
    place: line::Nearest,
    /// From the back of its sidewalk.
    gap: f64,
}

fn nearby(draft: &Draft, index: &SpatialIndex, point: Point, suits: impl Fn(&Link) -> bool) -> Option<Nearby> {
    let near = index.near(Bounds::around(point, WIDEST_REACH_M)).into_iter();
    let measure = |link: usize| {
        let (description, place) = (&draft.links[link].description, line::nearest(&draft.links[link].points, point));
        let reach = description.width / 2.0 + description.sidewalks[0].max(description.sidewalks[1]);
        Nearby { link, place, gap: place.distance - reach }
    };
    let streets = near.filter(|&i| draft.links[i].carries_cars() && suits(&draft.links[i]));
    streets.map(measure).min_by(|a, b| a.gap.total_cmp(&b.gap))
}

fn is_level_with(path: &Link, street: &Link) -> bool {
    let (path, street) = (&path.description, &street.description);
    path.is_on_land() && street.is_on_land() || (path.structure, path.layer) == (street.structure, street.layer)
}

pub fn drop_sidewalks(draft: &mut Draft) {
    let index = draft.index();
    let remnants = |link: &Link| {
        if link.description.highway >= Highway::Pedestrian || link.is_written() {
            return None;
        }
        let is_tagged = ["footway", "cycleway", "path"]
            .iter()
            .any(|key| link.tags.is(key, &["sidewalk", "crossing", "traffic_island", "sidepath"]));
        let behind = if is_tagged { BEHIND_TAGGED_M } else { BEHIND_SIDEWALK_M };
        let departure = |point: Point| {
            let street = nearby(draft, &index, point, |street| is_level_with(link, street));
            (point, street.map_or(f64::INFINITY, |it| it.gap - behind))
        };
        let stations: Vec<(Point, f64)> = line::densify(&link.points, STEP_M).into_iter().map(departure).collect();
        if stations.iter().all(|station| station.1 > 0.0) {
            return None;
        }
        let runs = stations.chunk_by(|a, b| (a.1 > 0.0) == (b.1 > 0.0));
        let kept = runs.filter(|run| run.len() > 1 && run.iter().any(|station| station.1 > LEAST_DEPARTURE_M));
        Some(kept.map(|run| line::simplify(&run.iter().map(|it| it.0).collect::<Vec<_>>(), 0.01)).collect::<Vec<_>>())
    };
    let remnants: Vec<Option<Vec<Vec<Point>>>> = draft.links.par_iter().map(remnants).collect();
    for (link, remnants) in std::mem::take(&mut draft.links).into_iter().zip(remnants) {
        match remnants {
            Some(parts) => parts.into_iter().for_each(|part| draft.add_like(&link, part)),
            None => draft.links.push(link),
        }
    }
}

pub fn lead_to_streets(draft: &mut Draft) {
    let reach = |path: &Link, _: Point| {
        (!path.carries_cars() && !path.is_written()).then_some(BEHIND_SIDEWALK_M + LEAST_DEPARTURE_M + STEP_M)
    };
    let suits =
        |path: &Link, street: &Link| is_level_with(path, street) && street.description.highway < Highway::Motorway;
    carry_on_dead_ends(draft, reach, suits);
}

/// Joins dead ends to the nearest street that `suits`, if the back of its sidewalk is within their `reach`.
pub fn carry_on_dead_ends(
    draft: &mut Draft,
    reach: impl Fn(&Link, Point) -> Option<f64>,
    suits: impl Fn(&Link, &Link) -> bool,
) {
    /// The cosine of the sharpest turn that it may take.
    const SHARPEST: f64 = -0.2;
    let (index, mut cuts, mut extensions) = (draft.index(), Vec::new(), Vec::new());
    for (node, arms) in draft.arms().into_iter().enumerate() {
        let [arm] = arms[..] else { continue };
        let (link, tip) = (&draft.links[arm.edge], draft.nodes[node].point);
        let Some(reach) = reach(link, tip) else { continue };
        let Some(street) = nearby(draft, &index, tip, |it| suits(link, it)).filter(|it| it.gap < reach) else {
            continue;
        };
        let (outward, target) = (link.outward(arm.end), &draft.links[street.link]);
        let ends = [0, 1].map(|end| draft.nodes[target.ends[end].node].point);
        let snapped = ends.into_iter().find(|end| end.distance(street.place.point) < SNAP_M);
        let point = crate::geom::snap(snapped.unwrap_or(street.place.point));
        let is_ahead = (point - tip).normalize_or_zero().dot((tip - outward[1]).normalize()) > SHARPEST;
        if is_ahead && point != tip && !link.points.contains(&point) {
            cuts.extend(snapped.is_none().then_some(Cut { link: street.link, along: street.place.along, point }));
            extensions.push((arm, point));
        }
    }
    extensions.into_iter().for_each(|(arm, point)| draft.extend(arm, point));
    draft.split(cuts);
}
