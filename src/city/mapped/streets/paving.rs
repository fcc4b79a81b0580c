//! The paving of each street and junction of a map, and the sidewalks around it. Each is worked out by itself.

use super::draft::{Draft, Link};
use super::mouths::KERB_RADIUS_M;
use super::narrowing::Footprints;
use crate::city::plan::network::Arm;
use crate::geom::boolean::{self, Corner, rings};
use crate::geom::{Bounds, Point, Polygon, line, ring};

/// A junction reaches this far into its streets, so that rounding leaves no crack.
const OVERLAP_M: f64 = 0.01;
/// What lies behind a kerb that has no sidewalk, and beside a path.
const KERBSTONE_M: f64 = 0.3;
const PATH_EDGE_M: f64 = 0.05;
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
        if !is_open_end {
            pieces.push(ring::circle(centre, right.min(left), 16));
            whole.push(ring::circle(centre, right.min(left) + margins(link)[0].min(margins(link)[1]), 16).into());
        }
        let (middle, direction) = line::walk(&link.points, mouth);
        let mut across = [middle - direction.perp() * right, middle + direction.perp() * left];
        across.rotate_left(arm.end);
        kerbs.extend(link.carries_cars().then_some((across, direction * [1.0, -1.0][arm.end])));
    }
    for_cars.extend(tapers(&kerbs));
    for_cars.extend(draft.nodes[node].roundabout.map(|round| round.circle(round.radius)));

    let mut roadway = boolean::union(&for_cars);
    if kerbs.len() > 1 || draft.nodes[node].roundabout.is_some() {
        let rounded =
            boolean::offset(&boolean::offset(&roadway, KERB_RADIUS_M, Corner::Sharp), -KERB_RADIUS_M, Corner::Round);
        let bounds = roadway.iter().map(Polygon::bounds).fold(Bounds::EMPTY, Bounds::union);
        let corners = boolean::difference(rings(&rounded), rings(footprints.near(bounds)));
        roadway = boolean::union(rings(&roadway).chain(rings(&corners)));
        roadway.retain(|part| part.area() > 1.0 || part.contains(centre));
    }
    let with_cars = arms.iter().map(|arm| &draft.links[arm.edge]).filter(|link| link.carries_cars());
    let widest = with_cars.map(|link| margins(link)[0].min(margins(link)[1])).fold(KERBSTONE_M, f64::max);
    whole.extend(boolean::offset(&roadway, widest.min(KERB_RADIUS_M), Corner::Round));
    let mut roadway = boolean::union(rings(&roadway).chain(&on_foot));
    roadway.iter_mut().for_each(|part| part.holes.retain(|hole| -ring::signed_area(hole) > SMALLEST_ISLAND_M2));
    Pavement { whole: boolean::union(rings(&whole).chain(rings(&roadway))), roadway }
}

/// The paving between each two mouths that face each other, so that a kerb runs straight from one to the other. A mouth
/// is its right kerb and its left, and the way out of the junction.
fn tapers(mouths: &[([Point; 2], Point)]) -> Vec<Vec<Point>> {
    const FACING_COSINE: f64 = -0.94;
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
