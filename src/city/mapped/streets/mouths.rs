//! Where each street's own paving starts: as near its junction as keeps it clear of the other streets there.

use super::draft::{Draft, Link};
use crate::city::plan::network::Arm;
use crate::geom::{Point, line};
use rayon::prelude::*;

const LEAST_TRIM_M: f64 = 1.5;
const LONGEST_TRIM_M: f64 = 45.0;
const STEP_M: f64 = 0.5;
/// The kerb's radius at a corner.
pub const KERB_RADIUS_M: f64 = 3.0;
/// The nose between two streets that fork.
const NOSE_M: f64 = 0.4;
/// A change of width takes this many metres for each of its own.
const TAPER: f64 = 1.5;

/// For each link, how far along it its two mouths are.
pub fn of(draft: &Draft) -> Vec<[f64; 2]> {
    let arms = draft.arms();
    let mouths = |(edge, link): (usize, &Link)| {
        let [start, end] = [0, 1].map(|end| trim(draft, Arm { edge, end }, &arms[link.ends[end].node]));
        // Even the shortest street keeps a strip of its own.
        let length = link.length();
        let squeeze = ((length - 1.0).max(length * 0.6) / (start + end)).min(1.0);
        [start * squeeze, length - end * squeeze]
    };
    draft.links.par_iter().enumerate().map(mouths).collect()
}

fn trim(draft: &Draft, arm: Arm, arms: &[Arm]) -> f64 {
    let (link, end) = (&draft.links[arm.edge], draft.end(arm));
    let others = || arms.iter().filter(|&&other| other != arm).map(|other| (&draft.links[other.edge], other.end));
    let others: Vec<(&Link, usize)> = others().filter(|it| it.0.carries_cars() || !link.carries_cars()).collect();
    let mut least = LEAST_TRIM_M.max(end.elbow + STEP_M);
    if let Some(round) = draft.nodes[end.node].roundabout {
        least = least.max(round.radius + KERB_RADIUS_M);
    }
    if let [(other, _)] = others[..] {
        least = least.max(TAPER * (other.description.width - link.description.width).abs());
    }
    let near_part =
        |link: &Link, end: usize| line::slice(&link.outward(end), 0.0, (0.9 * link.length()).min(1.2 * LONGEST_TRIM_M));
    let (own, half) = (link.outward(arm.end), link.description.width / 2.0);
    let offset = link.middle_offset * [1.0, -1.0][arm.end];
    let lines: Vec<Vec<Point>> = others.iter().map(|&(other, end)| near_part(other, end)).collect();
    let is_clear = |along: &f64| {
        let (middle, direction) = line::walk(&own, *along);
        let kerbs = [-half, half].map(|side| middle + direction.perp() * (offset + side));
        others.iter().zip(&lines).all(|((other, _), points)| {
            kerbs.iter().all(|&kerb| {
                let nearest = line::nearest(points, kerb);
                let rounding = match (link.carries_cars(), other.carries_cars()) {
                    (true, _) => (KERB_RADIUS_M * nearest.direction.perp_dot(direction).abs()).max(NOSE_M),
                    (false, true) => other.description.sidewalks[0].min(other.description.sidewalks[1]),
                    (false, false) => 0.0,
                };
                let is_behind = nearest.along == 0.0 && nearest.direction.dot(direction) < -0.7;
                is_behind || nearest.distance >= other.description.width / 2.0 + rounding
            })
        })
    };
    let farthest = LONGEST_TRIM_M.min(link.length()).max(least);
    let mut steps = (0..).map(|step| least + f64::from(step) * STEP_M).take_while(|&along| along < farthest);
    steps.find(is_clear).unwrap_or(farthest)
}
