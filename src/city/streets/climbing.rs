//! What becomes of a street that is too steep. In a town of lanes it winds, unless cars have another way near by;
//! then it is a narrow flight of steps. Where even steps could not climb, it is left out.

use super::hairpin;
use super::segmentation::segment;
use super::thinning::Thinning;
use crate::city::plan::network::{Arm, Edge, Network};
use crate::city::plan::profile::{Profile, Role, TemporalStreet};
use crate::city::plan::{STEEPEST_STEPS, StreetClass};
use crate::city::sites::soundings::Soundings;
use crate::geom::{Point, SpatialIndex, line};
use crate::noise::Seed;
use crate::terrain::Terrain;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

/// Cuts and banks take up this much of a street's rise.
const EARTHWORKS_M: f64 = 2.5;
/// A flight is level for about this far, at its two ends together.
const LANDINGS_M: f64 = 14.0;

pub struct Climb<'a> {
    pub terrain: &'a Terrain,
    pub max_grade: f64,
}

impl Climb<'_> {
    fn rise(&self, edge: &Edge) -> f64 {
        let height = |at: Point| self.terrain.elevation(at).max(self.terrain.sea_level().unwrap_or(f64::MIN));
        (height(edge.points[0]) - height(edge.points[edge.points.len() - 1])).abs()
    }

    /// The length at which cars could climb it. It is level where it crosses other streets.
    fn length_for_cars(&self, edge: &Edge, earthworks: f64) -> f64 {
        (self.rise(edge) - earthworks) / self.max_grade + edge.profile.width
    }

    fn is_too_steep(&self, edge: &Edge) -> bool {
        self.rise(edge) > 1.5 * EARTHWORKS_M && self.length_for_cars(edge, EARTHWORKS_M) > edge.length()
    }

    /// Leaves out the streets that are too steep for steps, and the steep ones that lead nowhere.
    pub fn stop_short(&self, network: &Network) -> Network {
        let mut thinning = Thinning::new(network);
        for (i, edge) in network.edges.iter().enumerate().filter(|(_, edge)| edge.profile.role < Role::Drawn) {
            let is_cliff =
                self.rise(edge) > STEEPEST_STEPS * (edge.length() - LANDINGS_M).max(0.0) + 2.0 * EARTHWORKS_M;
            if is_cliff || thinning.degrees[edge.from].min(thinning.degrees[edge.to]) == 1 && self.is_too_steep(edge) {
                thinning.remove(i, f64::INFINITY);
            }
        }
        thinning.finish()
    }

    /// `detour` is how far a car may have to go round before a street winds for it.
    pub fn wind_or_step(&self, network: Network, detour: f64, seed: Seed) -> Network {
        let mut is_drivable: Vec<bool> = network.edges.iter().map(|edge| !self.is_too_steep(edge)).collect();
        let is_wet = |edge: &Edge| self.terrain.has_water() && Soundings(self.terrain).wet_span(&edge.points).is_some();
        let mut steep: Vec<usize> = (0..is_drivable.len()).filter(|&i| !is_drivable[i]).collect();
        steep.retain(|&i| network.edges[i].profile.role < Role::Drawn && !is_wet(&network.edges[i]));
        if steep.is_empty() {
            return network;
        }
        steep.sort_by_cached_key(|&i| (Reverse(network.edges[i].profile.role), network.edges[i].key(seed).0));
        let (arms, mut index, mut streets) = (network.arms(), network.index(), network.streets());
        for i in steep {
            let edge = &network.edges[i];
            let needs_cars = !is_within_drive(&network, &arms, &is_drivable, edge, detour);
            let profile = Profile {
                role: Role::Main,
                class: StreetClass::Street,
                width: edge.profile.width.min(7.0),
                ..edge.profile
            };
            let (ends, length) =
                ([edge.from, edge.to].map(|node| network.nodes[node]), self.length_for_cars(edge, 0.2 * EARTHWORKS_M));
            let first = if edge.key(seed).numbered(1).unit() < 0.5 { 1.0 } else { -1.0 };
            let mut tries = [first, -first]
                .into_iter()
                .filter(|_| needs_cars)
                .filter_map(|side| hairpin::wind(ends, length, side, profile));
            match tries.find(|points| {
                has_room(points, profile, i, &streets, &index) && !is_wet(&Edge { points: points.clone(), ..*edge })
            }) {
                Some(points) => {
                    index.insert_line(i, &points);
                    (streets[i], is_drivable[i]) = (profile.along(points), true);
                }
                // A little more earth is worth a way for cars.
                None if needs_cars && self.length_for_cars(edge, 2.2 * EARTHWORKS_M) < edge.length() => {
                    is_drivable[i] = true
                }
                None => streets[i].profile = edge.profile.as_steps(),
            }
        }
        segment(&streets)
    }
}

fn has_room(points: &[Point], profile: Profile, own: usize, streets: &[TemporalStreet], index: &SpatialIndex) -> bool {
    let (gap, ends) = (hairpin::leg_gap(profile), [points[0], points[points.len() - 1]]);
    let near: Vec<usize> = index.near_line(points, gap + 30.0).into_iter().filter(|&other| other != own).collect();
    line::densify(points, 4.0).into_iter().all(|point| {
        // Near an end it only has to be leaving the streets that meet there.
        let from_ends = point.distance(ends[0]).min(point.distance(ends[1]));
        near.iter().map(|&other| &streets[other]).all(|other| {
            let room = (gap + hairpin::leg_gap(other.profile)) / 2.0 - 4.0;
            line::nearest(&other.points, point).distance >= room.min(0.55 * from_ends - 0.01)
        })
    })
}

/// Whether a car can get from one end of an edge to the other within `detour`.
fn is_within_drive(network: &Network, arms: &[Vec<Arm>], is_drivable: &[bool], edge: &Edge, detour: f64) -> bool {
    let (mut queue, mut settled) = (BinaryHeap::from([Reverse((0, edge.from))]), HashSet::new());
    while let Some(Reverse((metres, node))) = queue.pop().filter(|Reverse((metres, _))| *metres as f64 <= detour) {
        if node == edge.to {
            return true;
        }
        if settled.insert(node) {
            let onward = arms[node].iter().filter(|arm| is_drivable[arm.edge]).map(|arm| &network.edges[arm.edge]);
            queue.extend(onward.map(|next| Reverse((metres + next.length() as u64, next.from + next.to - node))));
        }
    }
    false
}
