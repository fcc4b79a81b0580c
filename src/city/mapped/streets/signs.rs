//! Which end of which street each mapped signal, stop sign and give-way sign stands at.

use super::draft::Draft;
use crate::city::plan::mapped::TrafficSign;
use crate::geom::{Bounds, line};
use crate::import::osm::Extract;

/// A sign belongs to a junction whose mouth is this near.
const FARTHEST_M: f64 = 30.0;

/// For each end of each link.
pub fn of(draft: &Draft, mouths: &[[f64; 2]], extract: &Extract) -> Vec<[Option<TrafficSign>; 2]> {
    let (index, mut arms, mut signs) = (draft.index(), draft.arms(), vec![[None; 2]; draft.links.len()]);
    arms.iter_mut().for_each(|arms| arms.retain(|arm| draft.links[arm.edge].carries_cars()));
    for node in &extract.nodes {
        let sign = match node.tags.get("highway") {
            Some("traffic_signals") => TrafficSign::Signals,
            Some("stop") => TrafficSign::Stop,
            Some("give_way") => TrafficSign::GiveWay,
            _ => continue,
        };
        let near = index.near(Bounds::around(node.point, 10.0)).into_iter().filter(|&i| draft.links[i].carries_cars());
        let places = near.map(|i| (i, line::nearest(&draft.links[i].points, node.point)));
        let Some((i, place)) = places.min_by(|a, b| a.1.distance.total_cmp(&b.1.distance)) else { continue };
        let (link, past_mouths) = (&draft.links[i], [place.along - mouths[i][0], mouths[i][1] - place.along]);
        let is_in_junction = |end: usize| {
            past_mouths[end] < 0.0
                && (place.distance > 0.2 || link.points[end * (link.points.len() - 1)].distance(node.point) < 0.2)
        };
        // A mapped sign lies on its street's line, unless that was bent into a merged junction.
        let stands_at = |&end: &usize| {
            let is_before = link.arrives_at(end) && past_mouths[end] < FARTHEST_M && place.distance < 1.0;
            arms[link.ends[end].node].len() > 2 && (is_before || is_in_junction(end))
        };
        let Some(end) = (0..2).filter(stands_at).min_by(|&a, &b| past_mouths[a].total_cmp(&past_mouths[b])) else {
            continue;
        };
        let around = &arms[link.ends[end].node];
        let greatest = around.iter().map(|arm| draft.links[arm.edge].description.highway).max();
        for arm in around.iter().filter(|arm| draft.links[arm.edge].arrives_at(arm.end)) {
            let obeys = match sign {
                TrafficSign::Signals => true,
                _ if node.tags.is("stop", &["all"]) => true,
                _ if is_in_junction(end) => Some(draft.links[arm.edge].description.highway) < greatest,
                _ => (arm.edge, arm.end) == (i, end),
            };
            let known = &mut signs[arm.edge][arm.end];
            *known = (*known).max(obeys.then_some(sign));
        }
    }
    signs
}
