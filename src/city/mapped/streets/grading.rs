//! The heights that a map's streets would have if none crossed another, and the ground that goes with those at grade.

use super::description::Structure;
use super::draft::{Draft, Link};
use crate::city::heights::graph::Graph;
use crate::city::heights::long_section::{GradeLine, LongSection};
use crate::city::heights::{aprons, draping};
use crate::city::plan::network::{Edge, Network};
use crate::city::plan::profile::{Profile, Role};
use crate::city::plan::relief::Relief;
use crate::city::plan::shore::Shore;
use crate::city::plan::surface::Surface;
use crate::city::plan::{STEEPEST_STEPS, StreetClass};
use crate::city::streets::section::Section;
use crate::config::Pair;
use crate::terrain::Terrain;
use glam::DVec3;
use rayon::prelude::*;
use std::sync::Arc;

/// A real street climbs as its hill does, up to this. Where it lies on a steeper slope, the heightmap is too coarse.
const STEEPEST_STREET: f64 = 0.25;
const STEEPEST_PATH: f64 = 0.4;

/// Some of a draft's links, as the planner of districts has them.
struct Planar {
    network: Network,
    sections: Vec<Section>,
    long_sections: Vec<LongSection>,
    classes: Vec<StreetClass>,
}

impl Planar {
    fn of(draft: &Draft, links: &[usize], mouths: &[[f64; 2]], shore: &Shore, terrain: &Terrain) -> Self {
        let (mut network, mut sections, mut numbers) = (Network::default(), Vec::new(), vec![None; draft.nodes.len()]);
        for (link, &mouths) in links.iter().map(|&i| (&draft.links[i], &mouths[i])) {
            let nodes = [0, 1].map(|end| link.ends[end].node);
            let [from, to] = nodes.map(|node| {
                *numbers[node].get_or_insert_with(|| {
                    network.nodes.push(draft.nodes[node].point);
                    network.nodes.len() - 1
                })
            });
            network.edges.push(Edge { from, to, points: link.points.clone(), profile: profile(link) });
            let ([right, left], rounds) = (link.halves(), nodes.map(|node| draft.nodes[node].roundabout));
            let rounds = rounds.map(|round| round.map_or(0.0, |round| round.radius));
            sections.push(Section { left, right, is_lined: [true; 2], mouths, rounds });
        }
        let long_sections =
            network.edges.par_iter().map(|edge| LongSection::along(&edge.points, shore, terrain)).collect();
        let classes = network.edges.iter().map(|edge| edge.profile.class).collect();
        Self { network, sections, long_sections, classes }
    }

    fn graph(&self, max_grade: f64) -> Graph<'_> {
        Graph::new(&self.network, &self.sections, &self.long_sections, max_grade)
    }
}

fn profile(link: &Link) -> Profile {
    let (description, [right, left]) = (&link.description, link.description.sidewalks);
    let (class, width, sidewalk) = (description.class, description.width, right.max(left).max(0.3));
    Profile { role: Role::Main, class, width, sidewalk, chamfer: 0.0, end_radius: width / 2.0, drawn_number: None }
}

/// Each link's line with heights. Bridges and tunnels run straight from one end to the other.
pub fn on_the_land(
    draft: &Draft,
    mouths: &[[f64; 2]],
    shore: &Shore,
    terrain: &Terrain,
    max_grade: f64,
) -> Vec<Vec<DVec3>> {
    let mut planar = Planar::of(draft, &(0..draft.links.len()).collect::<Vec<_>>(), mouths, shore, terrain);
    span_structures(draft, &mut planar);
    let graph = planar.graph(max_grade);
    let aprons = aprons::of(&graph, &planar.classes);
    let run = |(i, link): (usize, &Link)| {
        let steepest = match link.description.class {
            StreetClass::Steps => STEEPEST_STEPS,
            _ if link.is_written() => max_grade,
            StreetClass::Path => STEEPEST_PATH.max(max_grade),
            _ => STEEPEST_STREET.max(max_grade),
        };
        GradeLine::new(&planar.long_sections[i], aprons[i], 0.999 * steepest)
    };
    let runs: Vec<GradeLine> = draft.links.par_iter().enumerate().map(run).collect();
    let nodes = graph.heights(&runs);
    let lift = |(edge, run): (&Edge, &GradeLine)| run.lift(&edge.points, [nodes[edge.from], nodes[edge.to]]);
    planar.network.edges.par_iter().zip(&runs).map(lift).collect()
}

/// A node with nothing but bridges and tunnels at it takes its height from those that they lead to.
fn span_structures(draft: &Draft, planar: &mut Planar) {
    const SWEEPS: usize = 400;
    let (network, arms) = (&planar.network, planar.network.arms());
    let mut heights: Vec<f64> =
        arms.iter().map(|arms| planar.long_sections[arms[0].edge].ends()[arms[0].end]).collect();
    let is_on_land = |edge: usize| draft.links[edge].description.is_on_land();
    let is_free = |&node: &usize| !arms[node].iter().any(|arm| is_on_land(arm.edge));
    let free: Vec<usize> = (0..arms.len()).filter(is_free).collect();
    for &node in free.iter().cycle().take(SWEEPS * free.len()) {
        let pulls = arms[node].iter().map(|arm| {
            let edge = &network.edges[arm.edge];
            glam::DVec2::new(heights[edge.from + edge.to - node], 1.0) / planar.long_sections[arm.edge].length
        });
        let sum: glam::DVec2 = pulls.sum();
        heights[node] = sum.x / sum.y;
    }
    for (i, (edge, section)) in network.edges.iter().zip(&mut planar.long_sections).enumerate() {
        let (structure, last) = (draft.links[i].description.structure, section.wanted.len() - 1);
        if structure == Structure::Tunnel {
            section.least.fill(-1e6);
        }
        for (station, wanted) in section.wanted.iter_mut().enumerate().filter(|_| !is_on_land(i)) {
            let straight = Pair(heights[edge.from], heights[edge.to]).at(station as f64 / last as f64);
            *wanted = if structure == Structure::Tunnel { straight } else { straight.max(*wanted) };
        }
    }
}

/// The surfaces that the links at grade lie on.
pub fn drape(
    draft: &Draft,
    at_grade: &[usize],
    (mouths, lines): (&[[f64; 2]], &[Vec<DVec3>]),
    shore: &Shore,
    terrain: &Arc<Terrain>,
) -> (Arc<dyn Surface>, Relief) {
    let planar = Planar::of(draft, at_grade, mouths, shore, terrain);
    let (graph, lines) =
        (planar.graph(STEEPEST_STREET), at_grade.iter().map(|&i| lines[i].clone()).collect::<Vec<_>>());
    draping::drape(&graph, &planar.classes, &aprons::of(&graph, &planar.classes), &lines, terrain)
}
