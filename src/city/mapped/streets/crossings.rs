//! Where links cross with no node. On one level that is a junction which the mapper missed.

use super::description::Structure;
use super::draft::{Cut, Draft, Link};
use crate::city::plan::mapped::Highway;
use crate::geom::{Bounds, Point, line};
use foldhash::HashSet;
use rayon::prelude::*;

/// Lines this close touch, and a touch this near a node that both have is that node.
const TOUCH_M: f64 = 0.02;
const AT_NODE_M: f64 = 0.9;

#[derive(Debug, Clone, Copy)]
pub struct Crossing {
    /// The lower, then the upper.
    pub links: [usize; 2],
    pub along: [f64; 2],
    pub point: Point,
    /// Of the angle between them.
    pub sine: f64,
}

impl Crossing {
    pub fn lesser(&self, draft: &Draft) -> usize {
        let rank = |link: &Link| {
            (link.is_written(), link.description.highway, link.description.is_on_land(), link.length() as i64)
        };
        let [lower, upper] = self.links;
        if rank(&draft.links[lower]) <= rank(&draft.links[upper]) { lower } else { upper }
    }

    fn cuts(&self) -> [Cut; 2] {
        [0, 1].map(|i| Cut { link: self.links[i], along: self.along[i], point: self.point })
    }
}

pub fn find(draft: &Draft) -> Vec<Crossing> {
    let index = draft.index();
    let bounds: Vec<Bounds> = draft.links.iter().map(|link| Bounds::of(&link.points).grown(TOUCH_M)).collect();
    let of_link = |i: usize| {
        let others = index.near_line(&draft.links[i].points, TOUCH_M).into_iter();
        let pairs = others
            .filter(|&j| j > i && bounds[i].meets(bounds[j]))
            .map(|j| if level(&draft.links[i]) <= level(&draft.links[j]) { [i, j] } else { [j, i] });
        pairs.flat_map(|pair| between(draft, pair, bounds[pair[1]])).collect::<Vec<_>>()
    };
    (0..draft.links.len()).into_par_iter().flat_map_iter(of_link).collect()
}

/// Tunnels are under all else and bridges over it, whatever the layers say.
pub fn level(link: &Link) -> (i8, i8) {
    let structure = match link.description.structure {
        Structure::Tunnel => -1,
        Structure::Bridge => 1,
        Structure::None | Structure::Passage => 0,
    };
    (structure, link.description.layer)
}

fn between(draft: &Draft, links: [usize; 2], upper_bounds: Bounds) -> Vec<Crossing> {
    let [lower, upper] = links.map(|i| &draft.links[i]);
    let mut found: Vec<Crossing> = Vec::new();
    for ours in lower.points.windows(2).filter(|pair| Bounds::of(pair).meets(upper_bounds)) {
        let window = Bounds::of(ours).grown(TOUCH_M);
        for theirs in upper.points.windows(2).filter(|pair| Bounds::of(pair).meets(window)) {
            // Where the two run on from one node together, the touch that matters is the farthest.
            let tips = [ours[0], ours[1], theirs[0], theirs[1]];
            let closest = line::closest_between(ours[0], ours[1], theirs[0], theirs[1]).0;
            let is_on_both = |point: &Point| {
                [ours, theirs]
                    .iter()
                    .all(|it| line::closest_on_segment(it[0], it[1], *point).distance(*point) < TOUCH_M)
            };
            let is_new = |point: &Point| {
                lower.ends_meeting(upper).all(|end| draft.nodes[end.node].point.distance(*point) > AT_NODE_M)
                    && found.iter().all(|known| known.point.distance(*point) > AT_NODE_M)
            };
            if let Some(point) = tips.into_iter().chain([closest]).filter(is_on_both).find(is_new) {
                let along = [lower, upper].map(|link| line::nearest(&link.points, point).along);
                let sine = (ours[1] - ours[0]).normalize().perp_dot((theirs[1] - theirs[0]).normalize()).abs();
                found.push(Crossing { links, along, point, sine });
            }
        }
    }
    found
}

/// Makes a junction of each crossing on one level.
pub fn make_junctions(draft: &mut Draft) {
    let mut cuts = Vec::new();
    for crossing in find(draft) {
        let pair = crossing.links.map(|i| &draft.links[i]);
        let is_layered = pair.iter().all(|link| link.carries_cars()) && level(pair[0]) != level(pair[1]);
        let has_motorway = pair.iter().any(|link| link.description.highway == Highway::Motorway);
        if pair.iter().all(|link| link.description.is_on_land()) && !is_layered && !has_motorway {
            cuts.extend(crossing.cuts());
        }
    }
    draft.split(cuts);
    clean_up(draft);
}

/// Where no headroom could be made, two streets meet, as do two lesser ways of a kind, and a pedestrian street and a
/// street. Otherwise the lesser goes, and so do the `footways`.
pub fn give_up(draft: &mut Draft, crossings: &[Crossing], footways: &[usize]) {
    let may_meet = |crossing: &&Crossing| {
        let mut pair = crossing.links.map(|i| &draft.links[i].description);
        pair.sort_by_key(|it| it.highway);
        match pair {
            [lesser, _] if lesser.highway > Highway::Service => true,
            [lesser, greater] if lesser.carries_cars() == greater.carries_cars() => {
                lesser.structure == greater.structure
            }
            [path, street] => {
                path.highway == Highway::Pedestrian && path.is_on_land() && street.highway < Highway::Trunk
            }
        }
    };
    let (meeting, rest): (Vec<&Crossing>, Vec<&Crossing>) = crossings.iter().partition(may_meet);
    let dropped: HashSet<usize> = rest.iter().map(|it| it.lesser(draft)).chain(footways.iter().copied()).collect();
    let meeting = meeting.into_iter().filter(|it| !it.links.iter().any(|link| dropped.contains(link)));
    let cuts = meeting.flat_map(Crossing::cuts).collect();
    let keys: HashSet<usize> = dropped.iter().map(|&link| draft.links[link].ends[0].key).collect();
    draft.split(cuts);
    draft.links.retain(|link| !keys.contains(&link.ends[0].key));
    clean_up(draft);
}

fn clean_up(draft: &mut Draft) {
    draft.weld();
    draft.split_loops();
    drop_doubles(draft);
}

/// Of two links that take the same line between two nodes, the greater stays.
fn drop_doubles(draft: &mut Draft) {
    const SAME_LINE_M: f64 = 0.5;
    let arms = draft.arms();
    let is_double = |i: usize| {
        let link = &draft.links[i];
        arms[link.ends[0].node].iter().any(|arm| {
            let other = &draft.links[arm.edge];
            (other.description.highway, i) > (link.description.highway, arm.edge)
                && other.ends[1 - arm.end].node == link.ends[1].node
                && line::middle(&other.points).distance(line::middle(&link.points)) < SAME_LINE_M
        })
    };
    let doubles: Vec<bool> = (0..draft.links.len()).map(is_double).collect();
    draft.remove(|i| doubles[i]);
}
