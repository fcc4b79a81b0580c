//! Where each street's own paving starts: as near its junction as keeps it clear of the other streets there.

use super::description::Structure;
use super::draft::{Draft, Link};
use crate::city::plan::network::Arm;
use crate::geom::{Point, line};
use rayon::prelude::*;

const LEAST_TRIM_M: f64 = 1.5;
const LONGEST_TRIM_M: f64 = 45.0;
const STEP_M: f64 = 0.5;
/// The kerb's radius at a corner.
pub const KERB_RADIUS_M: f64 = 3.0;
pub const TURNING_RADIUS_M: f64 = 7.0;
/// All the room that a passage or a tunnel is sure to have between a kerb and its wall.
const BEFORE_A_WALL_M: f64 = 1.2;
/// The nose between two streets that fork.
const NOSE_M: f64 = 0.4;
/// On each side of its node, a change of width takes this many metres for each of its own, or this long to drive.
const TAPER: f64 = 1.5;
const TAPER_SECONDS: f64 = 0.12;
/// A mouth on a corner of its line would leave a wedge unpaved.
const OFF_CORNERS_M: f64 = 0.2;

/// For each link, how far along it its two mouths are.
pub fn of(draft: &Draft) -> Vec<[f64; 2]> {
    let arms = draft.arms();
    let mouths = |(edge, link): (usize, &Link)| {
        let [start, end] = [0, 1].map(|end| trim(draft, Arm { edge, end }, &arms[link.ends[end].node]));
        // Even the shortest street keeps a strip of its own.
        let length = link.length();
        let squeeze = ((length - 1.0).max(length * 0.6) / (start + end)).min(1.0);
        let mouths = [start * squeeze, length - end * squeeze];
        let moved = [off_corners(&link.points, mouths[0], 1.0), off_corners(&link.points, mouths[1], -1.0)];
        if moved[1] - moved[0] > OFF_CORNERS_M { moved } else { mouths }
    };
    draft.links.par_iter().enumerate().map(mouths).collect()
}

/// Moves a mouth that is near a corner to just past it, in a direction along the line.
fn off_corners(points: &[Point], mouth: f64, direction: f64) -> f64 {
    let mut along = 0.0;
    for pair in points[..points.len() - 1].windows(2) {
        along += pair[0].distance(pair[1]);
        if (along - mouth).abs() < OFF_CORNERS_M {
            let onward = along + direction * OFF_CORNERS_M;
            return if (0.0..line::length(points)).contains(&onward) { onward } else { mouth };
        }
    }
    mouth
}

fn trim(draft: &Draft, arm: Arm, arms: &[Arm]) -> f64 {
    let (link, end) = (&draft.links[arm.edge], draft.end(arm));
    let others = || arms.iter().filter(|&&other| other != arm).map(|other| (&draft.links[other.edge], other.end));
    let others: Vec<(&Link, usize)> = others().filter(|it| it.0.carries_cars() || !link.carries_cars()).collect();
    let mut least = LEAST_TRIM_M.max(end.elbow + STEP_M);
    if let Some(round) = draft.nodes[end.node].roundabout {
        least = least.max(round.radius + KERB_RADIUS_M);
    }
    if draft.nodes[end.node].is_turning_circle {
        least = least.max(TURNING_RADIUS_M + KERB_RADIUS_M);
    }
    if let [(other, other_end)] = others[..] {
        // A tunnel, a passage or a bridge begins at its node, so the open street takes all of the change.
        if other.description.structure == Structure::None && link.description.structure != Structure::None {
            least = end.elbow + STEP_M;
        } else {
            let shift = |side: usize| (link.halves()[side ^ arm.end] - other.halves()[1 - (side ^ other_end)]).abs();
            let taper = TAPER.max(TAPER_SECONDS * link.description.speed_limit);
            least = least.max(2.0 * shift(0).max(shift(1)) * taper);
        }
    }
    let near_part =
        |link: &Link, end: usize| line::slice(&link.outward(end), 0.0, (0.9 * link.length()).min(1.2 * LONGEST_TRIM_M));
    let (own, half) = (link.outward(arm.end), link.description.width / 2.0);
    let offset = link.middle_offset * [1.0, -1.0][arm.end];
    let lines: Vec<Vec<Point>> = others.iter().map(|&(other, end)| near_part(other, end)).collect();
    let is_clear = |along: &f64| {
        let (middle, direction) = line::walk(&own, *along);
        let kerbs = [-half, half].map(|side| middle + direction.perp() * (offset + side));
        others.iter().zip(&lines).all(|(&(other, other_end), points)| {
            let is_outside = |&kerb: &Point| {
                let nearest = line::nearest(points, kerb);
                let side = usize::from(nearest.direction.perp_dot(kerb - nearest.point) > 0.0) ^ other_end;
                let is_behind = nearest.along == 0.0 && nearest.direction.dot(direction) < -0.7;
                let sine = nearest.direction.perp_dot(direction).abs();
                is_behind || nearest.distance >= other.halves()[side] + corner(link, other, sine)
            };
            let lies_within = points.windows(2).any(|it| line::crossing(it[0], it[1], kerbs[0], kerbs[1]).is_some());
            !lies_within && kerbs.iter().all(is_outside)
        })
    };
    let farthest = LONGEST_TRIM_M.min(link.length()).max(least);
    let mut steps = (0..).map(|step| least + f64::from(step) * STEP_M).take_while(|&along| along < farthest);
    steps.find(is_clear).unwrap_or(farthest)
}

/// What a link's mouth leaves between its kerb and another's, by the sine of the angle between them.
fn corner(link: &Link, other: &Link, sine: f64) -> f64 {
    /// Carriageways that are this nearly parallel will part no further, so they may even touch.
    const PARALLEL_SINE: f64 = 0.03;
    let room = match (link.carries_cars(), other.carries_cars()) {
        (true, _) if sine < PARALLEL_SINE => -NOSE_M,
        (true, _) => (KERB_RADIUS_M * sine).max(NOSE_M),
        (false, true) => other.description.sidewalks[0].min(other.description.sidewalks[1]),
        (false, false) => 0.0,
    };
    if link.description.is_covered() { room.min(BEFORE_A_WALL_M) } else { room }
}
