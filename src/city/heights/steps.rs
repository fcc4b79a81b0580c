//! Which streets turn into steps, because no earthworks within reason would let cars climb them, and which are then
//! left as paths, because no car can get to them.

use super::aprons;
use super::graph::Graph;
use super::long_section::{GradeLine, LongSection};
use crate::city::plan::StreetClass;
use crate::city::plan::network::{Edge, Network};
use crate::geom::Groups;
use rayon::prelude::*;

/// A street becomes steps if it must leave the ground by this much. One that is the only way for cars may by more.
const DEEPEST_M: f64 = 2.6;
const DEEPEST_FOR_THE_ONLY_WAY_M: f64 = 4.5;
const DEEPEST_SETTLED_M: f64 = 7.0;
const DEEPEST_ROAD_M: f64 = 14.0;
/// So does one that pulls this hard on a run of others. The hardest go first, since that relieves the rest.
const PULLS: [f64; 5] = [40.0, 20.0, 12.0, 8.0, 6.0];
const SHORTEST_FLIGHT_M: f64 = 14.0;
/// With this much street, a part that cars cannot reach has traffic of its own.
const SMALLEST_NETWORK_M: f64 = 1500.0;

pub fn classify(streets: &Graph) -> Vec<StreetClass> {
    let edges = &streets.network.edges;
    // Steps that were drawn across water are a footbridge there.
    let class = |(edge, long_section): (&Edge, &LongSection)| match edge.profile.class {
        StreetClass::Steps if long_section.is_wet => StreetClass::Path,
        class => class,
    };
    let mut classes: Vec<StreetClass> = edges.iter().zip(streets.long_sections).map(class).collect();
    let aprons = aprons::of(streets, &classes);
    let depth = |i: usize| {
        GradeLine::new(&streets.long_sections[i], aprons[i], streets.steepest(classes[i])).deepest_earthwork()
    };
    let depths: Vec<f64> = (0..edges.len()).into_par_iter().with_min_len(256).map(depth).collect();
    let is_road = |i: usize| edges[i].profile.class == StreetClass::Road;
    let has_room = |i: usize| streets.long_sections[i].length > SHORTEST_FLIGHT_M + edges[i].profile.width;
    // A hairpin was made for cars, and would be a strange flight of steps.
    let winds = |i: usize| {
        streets.long_sections[i].length
            > 1.4 * streets.network.nodes[edges[i].from].distance(streets.network.nodes[edges[i].to])
    };
    let is_sound_hairpin = |i: usize| winds(i) && !is_road(i) && depths[i] < DEEPEST_FOR_THE_ONLY_WAY_M;
    let may_turn = |i: usize| {
        !streets.long_sections[i].is_wet
            && !is_sound_hairpin(i)
            && has_room(i)
            && streets.steepest(StreetClass::Street) < 0.6
    };

    let mut steep: Vec<usize> = (0..edges.len()).filter(|&i| classes[i] != StreetClass::Steps && may_turn(i)).collect();
    steep.retain(|&i| depths[i] > if is_road(i) { DEEPEST_ROAD_M } else { DEEPEST_M });
    steep.iter().for_each(|&i| classes[i] = StreetClass::Steps);
    steep.sort_by(|&a, &b| depths[a].total_cmp(&depths[b]));
    let mut parts = drivable_parts(streets.network, &classes);
    for i in steep.into_iter().filter(|&i| depths[i] < DEEPEST_FOR_THE_ONLY_WAY_M) {
        if edges[i].profile.class.carries_cars() && parts.join(edges[i].from, edges[i].to) {
            classes[i] = edges[i].profile.class;
        }
    }

    let mut pulls = pulls_of(streets, &classes);
    for hardest in PULLS {
        let climbs =
            |i: usize| (streets.long_sections[i].ends()[0] - streets.long_sections[i].ends()[1]).abs() > DEEPEST_M;
        let mut strained: Vec<usize> =
            (0..edges.len()).filter(|&i| pulls[i] > hardest * if is_road(i) { 3.0 } else { 1.0 }).collect();
        strained.retain(|&i| classes[i] != StreetClass::Steps && may_turn(i) && climbs(i));
        strained.sort_by(|&a, &b| pulls[b].total_cmp(&pulls[a]));
        // One flight may be all that its neighbours need.
        let mut is_relieved = vec![false; streets.arms.len()];
        for &i in &strained {
            if !is_relieved[edges[i].from] && !is_relieved[edges[i].to] {
                (classes[i], is_relieved[edges[i].from], is_relieved[edges[i].to]) = (StreetClass::Steps, true, true);
            }
        }
        if !strained.is_empty() {
            pulls = pulls_of(streets, &classes);
        }
    }
    for i in far_off_the_ground(streets, &classes, &depths).into_iter().filter(|&i| may_turn(i) && !is_road(i)) {
        classes[i] = StreetClass::Steps;
    }
    close_to_cars(streets, &mut classes);
    classes
}

/// The steep streets whose junctions have settled where they cannot keep to the ground between.
fn far_off_the_ground(streets: &Graph, classes: &[StreetClass], depths: &[f64]) -> Vec<usize> {
    let (aprons, (heights, _)) = (aprons::of(streets, classes), settled(streets, classes));
    let is_far_off = |&i: &usize| {
        let edge = &streets.network.edges[i];
        let run = || GradeLine::new(&streets.long_sections[i], aprons[i], streets.steepest(classes[i]));
        depths[i] > DEEPEST_M / 2.0 && run().misfit([heights[edge.from], heights[edge.to]]) > DEEPEST_SETTLED_M
    };
    (0..classes.len()).filter(is_far_off).collect()
}

fn settled(streets: &Graph, classes: &[StreetClass]) -> (Vec<f64>, Vec<f64>) {
    let runs = streets.long_sections.iter().zip(aprons::of(streets, classes)).zip(classes);
    let rises = runs
        .map(|((long_section, [start, end]), &class)| (long_section.length - start - end) * streets.steepest(class));
    streets.settle(&rises.collect::<Vec<f64>>())
}

fn pulls_of(streets: &Graph, classes: &[StreetClass]) -> Vec<f64> {
    let (heights, pulls) = settled(streets, classes);
    // A junction with few streets is dragged far by a slight pull.
    let strain = |((edge, long_section), pull): ((&Edge, &LongSection), f64)| {
        let [from, to] = long_section.ends();
        let dragged = (heights[edge.from] - from).abs().max((heights[edge.to] - to).abs());
        pull.max((1.5 * dragged).min(5.0 * pull))
    };
    streets.network.edges.iter().zip(streets.long_sections).zip(pulls).map(strain).collect()
}

fn drivable_parts(network: &Network, classes: &[StreetClass]) -> Groups {
    let mut parts = Groups::new(network.nodes.len());
    let drivable = network.edges.iter().zip(classes).filter(|(_, class)| class.carries_cars());
    drivable.for_each(|(edge, _)| _ = parts.join(edge.from, edge.to));
    parts
}

fn close_to_cars(streets: &Graph, classes: &mut [StreetClass]) {
    let (edges, mut parts) = (&streets.network.edges, drivable_parts(streets.network, classes));
    let drivable: Vec<usize> = (0..edges.len()).filter(|&i| classes[i].carries_cars()).collect();
    let mut lengths = vec![0.0; streets.arms.len()];
    drivable.iter().for_each(|&i| lengths[parts.of(edges[i].from)] += streets.long_sections[i].length);
    let least = lengths.iter().copied().fold(0.0, f64::max).min(SMALLEST_NETWORK_M);
    drivable
        .into_iter()
        .filter(|&i| lengths[parts.of(edges[i].from)] < least)
        .for_each(|i| classes[i] = StreetClass::Path);
}
