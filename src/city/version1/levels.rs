//! Drapes every street on the grade surface.

use crate::city::heights::Levels;
use crate::city::plan::network::{Edge, Network};
use crate::city::plan::surface::Surface;
use crate::geom::{Point, line, snap, snap_length};
use glam::DVec3;
use rayon::prelude::*;
use std::sync::Arc;

pub fn on_the_grade(network: &Network, grade: Arc<dyn Surface>) -> Levels {
    let lift = |point: Point| snap(point).extend(snap_length(grade.height(point)));
    let line = |edge: &Edge| {
        let points: Vec<DVec3> =
            line::densify(&edge.points, grade.cell_size()).into_par_iter().with_min_len(512).map(lift).collect();
        if points.iter().all(|point| point.z == points[0].z) {
            edge.points.iter().copied().map(lift).collect()
        } else {
            points
        }
    };
    Levels {
        nodes: network.nodes.iter().map(|&node| lift(node).z).collect(),
        lines: network.edges.par_iter().map(line).collect(),
        classes: network.edges.iter().map(|edge| edge.profile.class).collect(),
        relief: None,
        grade,
    }
}
