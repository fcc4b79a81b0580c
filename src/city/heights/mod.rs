//! Heights in version 2. Streets stay as near the natural ground as their grade allows, and the land between them is
//! as steep as it likes. Junctions get their heights first, then each street between its two, then all else.

pub mod aprons;
pub mod draping;
pub mod graph;
pub mod ground_model;
pub mod long_section;
pub mod steps;

use crate::city::plan::StreetClass;
use crate::city::plan::network::{Edge, Network};
use crate::city::plan::relief::Relief;
use crate::city::plan::shore::Shore;
use crate::city::plan::surface::Surface;
use crate::city::streets::section::Section;
use crate::terrain::Terrain;
use glam::DVec3;
use graph::Graph;
use long_section::{GradeLine, LongSection};
use rayon::prelude::*;
use std::sync::Arc;

/// The heights of a network, and the ground that goes with them.
pub struct Levels {
    pub nodes: Vec<f64>,
    pub lines: Vec<Vec<DVec3>>,
    pub classes: Vec<StreetClass>,
    pub grade: Arc<dyn Surface>,
    pub relief: Option<Arc<Relief>>,
}

pub fn on_the_ground(
    network: &Network,
    sections: &[Section],
    shore: &Shore,
    terrain: &Arc<Terrain>,
    max_grade: f64,
) -> Levels {
    let long_sections: Vec<LongSection> =
        network.edges.par_iter().map(|edge| LongSection::along(&edge.points, shore, terrain)).collect();
    let streets = Graph::new(network, sections, &long_sections, max_grade);
    let classes = steps::classify(&streets);
    let aprons = aprons::of(&streets, &classes);
    let run = |i: usize| GradeLine::new(&long_sections[i], aprons[i], streets.steepest(classes[i]));
    let runs: Vec<GradeLine> = (0..long_sections.len()).into_par_iter().map(run).collect();
    let nodes = streets.heights(&runs);
    let lift = |(edge, run): (&Edge, &GradeLine)| run.lift(&edge.points, [nodes[edge.from], nodes[edge.to]]);
    let lines: Vec<Vec<DVec3>> = network.edges.par_iter().zip(&runs).map(lift).collect();
    let (grade, relief) = draping::drape(&streets, &classes, &aprons, &lines, terrain);
    Levels { nodes, lines, classes, grade, relief: Some(relief.into()) }
}
