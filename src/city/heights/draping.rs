//! From the heights of centre lines to the surfaces and flights of steps that a town stands on.

use super::aprons;
use super::graph::Graph;
use super::ground_model::{Carriageway, GroundModel};
use crate::city::plan::StreetClass;
use crate::city::plan::network::Edge;
use crate::city::plan::relief::{Flight, Relief};
use crate::city::plan::surface::Surface;
use crate::config::Pair;
use crate::geom::line;
use crate::terrain::Terrain;
use glam::DVec3;
use rayon::prelude::*;
use std::sync::Arc;

pub fn drape(
    streets: &Graph,
    classes: &[StreetClass],
    aprons: &[[f64; 2]],
    lines: &[Vec<DVec3>],
    terrain: &Arc<Terrain>,
) -> (Arc<dyn Surface>, Relief) {
    let is_steps = |edge: usize| classes[edge] == StreetClass::Steps;
    let carriageway = |(i, edge): (usize, &Edge)| Carriageway {
        points: between(&lines[i], aprons[i][0], streets.long_sections[i].length - aprons[i][1]),
        half_width: (streets.sections[i].left + streets.sections[i].right) / 2.0,
        sidewalk: edge.profile.sidewalk,
        is_steps: is_steps(i),
        runs_on: aprons[i].map(|apron| apron == 0.0),
    };
    let mut carriageways: Vec<Carriageway> = streets.network.edges.iter().enumerate().map(carriageway).collect();
    for arms in &streets.arms {
        let (first, line) = (arms[0], &lines[arms[0].edge]);
        let (half_width, sidewalk) = match streets.sections[first.edge].rounds[first.end] {
            0.0 if arms.iter().any(|arm| !is_steps(arm.edge)) => continue,
            0.0 => (arms.iter().map(|arm| aprons[arm.edge][arm.end]).fold(0.0, f64::max), 0.0),
            radius => (radius, streets.network.edges[first.edge].profile.sidewalk),
        };
        let points = vec![line[first.end * (line.len() - 1)]; 2];
        carriageways.push(Carriageway { points, half_width, sidewalk, is_steps: false, runs_on: [false; 2] });
    }
    let drape = Arc::new(GroundModel::new(carriageways, terrain.clone()));
    let [paving, verge, garden] = drape.surfaces();
    let flight = |i: usize| flight(&drape.carriageways[i].points, aprons::reaches(streets, i), &*paving);
    let flights = (0..classes.len()).into_par_iter().filter(|&i| is_steps(i)).map(flight).collect();
    (paving, Relief::new(verge, garden, flights))
}

/// Its ends are brought to the paving, which may slope across them.
fn flight(points: &[DVec3], [left, right]: [f64; 2], paving: &dyn Surface) -> Flight {
    let flat = line::shifted(&points.iter().map(|point| point.truncate()).collect::<Vec<_>>(), (left - right) / 2.0);
    let misfits = [0, flat.len() - 1].map(|end| paving.height_once(flat[end]) - points[end].z);
    let (length, mut along) = (line::length(&flat), 0.0);
    let fitted = |i: usize| {
        along += flat[i].distance(flat[i.saturating_sub(1)]);
        flat[i].extend(points[i].z + Pair(misfits[0], misfits[1]).at(along / length))
    };
    Flight::new((0..flat.len()).map(fitted).collect(), (left + right) / 2.0)
}

/// The part of a line between two distances along it, measured on the level.
fn between(points: &[DVec3], from: f64, to: f64) -> Vec<DVec3> {
    let (mut part, mut start) = (Vec::<DVec3>::new(), 0.0);
    for pair in points.windows(2) {
        let length = pair[0].truncate().distance(pair[1].truncate());
        if start + length > from && start < to {
            let at = |along: f64| pair[0].lerp(pair[1], ((along - start) / length).clamp(0.0, 1.0));
            part.extend(part.is_empty().then(|| at(from)).into_iter().chain([at(to)]));
        }
        start += length;
    }
    // A crumb has no trustworthy direction.
    let (first, last) = (part[0], part[part.len() - 1]);
    part.retain(|point| point.distance(first).min(point.distance(last)) > 0.3);
    [vec![first], part, vec![last]].concat()
}
