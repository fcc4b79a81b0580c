//! The paving of each street and junction of a map, and the sidewalks around it. Each is worked out by itself.

use super::draft::{Draft, Link};
use super::footprints::Footprints;
use super::mouths::{KERB_RADIUS_M, TURNING_RADIUS_M};
use crate::city::plan::network::Arm;
use crate::geom::boolean::{self, Corner, rings};
use crate::geom::{Bounds, Point, Polygon, line, ring};

/// A junction reaches this far into its streets, so that rounding leaves no crack.
const OVERLAP_M: f64 = 0.01;
/// What lies behind a kerb that has no sidewalk, and beside a path.
const KERBSTONE_M: f64 = 0.3;
const PATH_EDGE_M: f64 = 0.05;
/// The radius of a corner between paths.
const PATH_CORNER_M: f64 = 1.5;
/// A smaller hole in a junction is no island.
const SMALLEST_ISLAND_M2: f64 = 25.0;

#[derive(Default)]
pub struct Pavement {
    pub roadway: Vec<Polygon>,
    /// The same with its sidewalks.
    pub whole: Vec<Polygon>,
}

/// On the right and the left.
fn margins(link: &Link) -> [f64; 2] {
    link.description.sidewalks.map(|width| width.max(if link.carries_cars() { KERBSTONE_M } else { PATH_EDGE_M }))
}

/// Along some or all of a link's line.
pub fn along(link: &Link, points: &[Point]) -> Pavement {
    let ([right, left], margins, points) = (link.halves(), margins(link), line::simplify(points, 0.004));
    Pavement {
        roadway: boolean::union(line::ribbon(&points, left, right)),
        whole: boolean::union(line::ribbon(&points, left + margins[1], right + margins[0])),
    }
}

pub fn of_junction(draft: &Draft, node: usize, arms: &[Arm], mouths: &[[f64; 2]], footprints: &Footprints) -> Pavement {
    let (centre, is_open_end) = (draft.nodes[node].point, arms.len() == 1 && draft.end(arms[0]).is_cut);
    let (mut for_cars, mut on_foot) = (draft.nodes[node].swallowed.clone(), Vec::new());
    let (mut whole, mut kerbs) = (Vec::new(), Vec::new());
    for arm in arms {
        let (link, mouth) = (&draft.links[arm.edge], mouths[arm.edge][arm.end]);
        let [from, to] = if arm.end == 0 { [0.0, mouth + OVERLAP_M] } else { [mouth - OVERLAP_M, link.length()] };
        let stub = along(link, &line::slice(&link.points, from, to));
        let [right, left] = link.halves();
        let pieces = if link.carries_cars() { &mut for_cars } else { &mut on_foot };
        pieces.extend(rings(&stub.roadway).cloned());
        whole.extend(stub.whole);
        let (middle, direction) = line::walk(&link.points, mouth);
        let mut across = [middle - direction.perp() * right, middle + direction.perp() * left];
        across.rotate_left(arm.end);
        kerbs.extend(link.carries_cars().then_some((across, direction * [1.0, -1.0][arm.end])));
    }
    let with_cars: Vec<Arm> = arms.iter().copied().filter(|arm| draft.links[arm.edge].carries_cars()).collect();
    if !is_open_end {
        let (main, pieces) = if with_cars.is_empty() { (arms, &mut on_foot) } else { (&with_cars[..], &mut for_cars) };
        pieces.extend(outer_corner(draft, main, |_| [0.0; 2]));
        whole.extend(outer_corner(draft, main, margins).map(Polygon::from));
    }
    if draft.nodes[node].is_turning_circle {
        let circle = ring::circle(centre, TURNING_RADIUS_M, 24);
        let clear = boolean::difference([&circle], rings(footprints.near(Bounds::of(&circle))));
        for_cars.extend(clear.into_iter().filter(|part| part.contains(centre)).map(|part| part.outer));
    }
    for_cars.extend(tapers(&kerbs));
    for_cars.extend(draft.nodes[node].roundabout.map(|round| round.circle(round.radius)));

    let mut roadway = boolean::union(&for_cars);
    if kerbs.len() > 1 || draft.nodes[node].roundabout.is_some() || draft.nodes[node].is_turning_circle {
        roadway = rounded(&roadway, KERB_RADIUS_M, footprints);
    }
    let widest = with_cars.iter().map(|arm| margins(&draft.links[arm.edge])).map(|[right, left]| right.min(left));
    let widest = widest.fold(KERBSTONE_M, f64::max);
    whole.extend(boolean::offset(&roadway, widest.min(KERB_RADIUS_M), Corner::Round));
    let mut roadway = boolean::union(rings(&roadway).chain(&on_foot));
    if with_cars.is_empty() && arms.len() > 2 {
        roadway = rounded(&roadway, PATH_CORNER_M, footprints);
    }
    roadway.iter_mut().for_each(|part| part.holes.retain(|hole| -ring::signed_area(hole) > SMALLEST_ISLAND_M2));
    Pavement { whole: boolean::union(rings(&whole).chain(rings(&roadway))), roadway }
}

/// With its inner corners filled, except by a building.
fn rounded(paving: &[Polygon], radius: f64, footprints: &Footprints) -> Vec<Polygon> {
    let closed = boolean::offset(&boolean::offset(paving, radius, Corner::Sharp), -radius, Corner::Round);
    let corners = boolean::difference(rings(&closed), rings(footprints.near_paving(paving)));
    let mut whole = boolean::union(rings(paving).chain(rings(&corners)));
    whole.retain(|part| paving.iter().any(|own| part.contains(own.inner_point())));
    whole
}

/// The wedge that the arms leave open on the outside of a bend, or around a dead end.
fn outer_corner(draft: &Draft, arms: &[Arm], margins: impl Fn(&Link) -> [f64; 2]) -> Option<Vec<Point>> {
    use std::f64::consts::{FRAC_PI_2, PI, TAU};
    /// It reaches this far into the arms, so that rounding leaves no crack.
    const OVERLAP_RADIANS: f64 = 0.02;
    const STEP_RADIANS: f64 = PI / 8.0;
    let heading_and_halves = |arm: &Arm| {
        let link = &draft.links[arm.edge];
        let direction = line::walk(&link.outward(arm.end), 0.0).1;
        let halves = [arm.end, 1 - arm.end].map(|side| link.halves()[side] + margins(link)[side]);
        (libm::atan2(direction.y, direction.x), halves)
    };
    let mut around: Vec<(f64, [f64; 2])> = arms.iter().map(heading_and_halves).collect();
    around.sort_by(|a, b| a.0.total_cmp(&b.0));
    around.push((around[0].0 + TAU, around[0].1));
    let &[(from, [_, left]), (to, [right, _])] = around.windows(2).find(|pair| pair[1].0 - pair[0].0 > PI)? else {
        return None;
    };
    let (start, sweep) = (from + FRAC_PI_2 - OVERLAP_RADIANS, to - from - PI + 2.0 * OVERLAP_RADIANS);
    let (centre, steps) = (draft.nodes[draft.end(arms[0]).node].point, (sweep / STEP_RADIANS).ceil());
    let arc = (0..=steps as usize).map(|step| step as f64 / steps).map(|share| {
        let (sine, cosine) = libm::sincos(start + share * sweep);
        centre + Point::new(cosine, sine) * (left + (right - left) * share)
    });
    Some(arc.chain([centre]).collect())
}

/// The paving between each two mouths that face each other, so that a kerb runs straight from one to the other. A mouth
/// is its right kerb and its left, and the way out of the junction.
fn tapers(mouths: &[([Point; 2], Point)]) -> Vec<Vec<Point>> {
    const FACING_COSINE: f64 = -0.88;
    let mut tapers = Vec::new();
    for (i, (ours, outward)) in mouths.iter().enumerate() {
        for (theirs, _) in mouths[..i].iter().filter(|it| it.1.dot(*outward) < FACING_COSINE) {
            let apart = ours[0].midpoint(ours[1]) - theirs[0].midpoint(theirs[1]);
            if -apart.normalize_or_zero().dot(*outward) < FACING_COSINE {
                tapers.push([*ours, *theirs].concat());
            }
        }
    }
    tapers
}
