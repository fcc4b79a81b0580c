//! Which junction each of a district's `Roundabout` places takes.

use super::climbing::Climb;
use crate::city::plan::Roundabout;
use crate::city::plan::network::{Arm, Network};
use crate::city::plan::profile::Role;
use crate::city::sites::Site;
use crate::config::{Place, Problem};
use crate::geom::{Bounds, Point, SpatialIndex, line, snap};

const FARTHEST_M: f64 = 80.0;
/// If the nearest junction will not do, one that is this much farther still may.
const SECOND_CHOICE_M: f64 = 25.0;
/// Junctions within this share of its radius become part of it.
const SWALLOWED_SHARE: f64 = 0.7;
/// The least radius to the outer kerb, and what each metre of the widest street's width adds to it.
const LEAST_RADIUS_M: f64 = 8.0;
const RADIUS_PER_WIDTH: f64 = 0.75;
/// Between its outer kerb and any other junction's.
const CLEARANCE_M: f64 = 6.0;
/// A roundabout is level, so the ground may differ across it by this much at the most.
const GREATEST_FALL_M: f64 = 5.0;

pub fn is_wanted(site: &Site) -> bool {
    site.spec.places.iter().any(|place| matches!(place, Place::Roundabout { .. }))
}

pub fn locate(site: &Site, network: &Network, climb: &Climb) -> Result<Vec<Roundabout>, Problem> {
    let nodes = SpatialIndex::of_bounds(60.0, network.nodes.iter().map(|&node| Bounds::around(node, 0.0)));
    let junctions = Junctions { network, arms: network.arms(), nodes: &nodes, edges: network.index(), climb };
    let mut taken: Vec<Option<Roundabout>> = vec![None; network.nodes.len()];
    for (number, place) in site.spec.places.iter().enumerate() {
        let Place::Roundabout { at, radius } = *place else { continue };
        let distance = |node: usize| network.nodes[node].distance(at.into());
        let mut near = nodes.near(Bounds::around(at.into(), FARTHEST_M));
        near.retain(|&node| distance(node) < FARTHEST_M && junctions.for_cars(node) > 2);
        near.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        let farthest = near.first().map_or(0.0, |&node| distance(node) + SECOND_CHOICE_M);
        near.retain(|&node| distance(node) < farthest);
        let fit = |node: usize| {
            let round = junctions.fit(node, radius)?;
            let mut others = nodes.near(Bounds::around(round.centre, 90.0)).into_iter().filter_map(|i| taken[i]);
            if others.any(|other| other.centre.distance(round.centre) < other.radius + round.radius + CLEARANCE_M) {
                return Err("is too near another roundabout");
            }
            Ok((node, round))
        };
        let tries: Vec<Result<(usize, Roundabout), &str>> = near.iter().map(|&node| fit(node)).collect();
        if let Some(&(node, round)) = tries.iter().flatten().next() {
            taken[node] = Some(round);
            continue;
        }
        let reason = match near.first().zip(tries.first()) {
            Some((&node, Err(reason))) => {
                format!("the junction at ({:.0}, {:.0}) {reason}", network.nodes[node].x, network.nodes[node].y)
            }
            _ => format!("no three streets for cars meet within {FARTHEST_M} m"),
        };
        let complaint = format!("is a roundabout that cannot be put at ({}, {}): {reason}", at.0, at.1);
        return Err(site.problem_with(&format!("places[{number}]"), complaint));
    }
    Ok(taken.into_iter().flatten().collect())
}

/// The one at a node of the joined network, which may have moved to a neighbour's outline.
pub fn at(node: Point, roundabouts: &[Roundabout]) -> Option<Roundabout> {
    roundabouts.iter().copied().find(|round| round.centre.distance(node) < 3.0)
}

/// The nodes that a roundabout makes one intersection of. `index` holds those of `network`.
pub fn members(round: Roundabout, network: &Network, index: &SpatialIndex) -> Vec<usize> {
    let reach = SWALLOWED_SHARE * round.radius;
    let mut near = index.near(Bounds::around(round.centre, reach));
    near.retain(|&node| network.nodes[node].distance(round.centre) < reach);
    near
}

struct Junctions<'a> {
    network: &'a Network,
    arms: Vec<Vec<Arm>>,
    nodes: &'a SpatialIndex,
    edges: SpatialIndex,
    climb: &'a Climb<'a>,
}

impl Junctions<'_> {
    fn for_cars(&self, node: usize) -> usize {
        let profiles = self.arms[node].iter().map(|arm| self.network.edges[arm.edge].profile);
        profiles.filter(|profile| profile.role != Role::Boundary && profile.class.carries_cars()).count()
    }

    fn fit(&self, node: usize, radius: Option<f64>) -> Result<Roundabout, &'static str> {
        let terrain = self.climb.terrain;
        let widest = self.arms[node].iter().map(|arm| self.network.edges[arm.edge].profile.width).fold(0.0, f64::max);
        let radius = radius.unwrap_or((LEAST_RADIUS_M + RADIUS_PER_WIDTH * widest).min(40.0));
        // A dog-leg's roundabout lies between its junctions.
        let mut dog_leg = members(
            Roundabout { centre: self.network.nodes[node], radius: radius / SWALLOWED_SHARE },
            self.network,
            self.nodes,
        );
        dog_leg.retain(|&member| self.arms[member].len() > 2);
        let centre =
            snap(dog_leg.iter().map(|&member| self.network.nodes[member]).sum::<Point>() / dog_leg.len() as f64);
        let round = Roundabout { centre, radius };
        let members = members(round, self.network, self.nodes);
        if round.radius < RADIUS_PER_WIDTH * widest + 3.0 {
            return Err("has streets too wide for its `radius`");
        }
        let is_in_the_way = |i: usize| {
            let edge = &self.network.edges[i];
            let reach = round.radius + CLEARANCE_M + edge.profile.width / 2.0;
            match [edge.from, edge.to].map(|end| members.contains(&end)) {
                [true, true] => edge.length() > 2.0 * round.radius,
                [false, false] => line::nearest(&edge.points, centre).distance < reach,
                [starts_here, _] => {
                    self.network.nodes[if starts_here { edge.to } else { edge.from }].distance(centre) < reach
                }
            }
        };
        if self.edges.near(Bounds::around(centre, round.radius + CLEARANCE_M + 30.0)).into_iter().any(is_in_the_way) {
            return Err("is too near other streets");
        }
        let rim = round.circle(round.radius + CLEARANCE_M);
        if rim.iter().chain([&centre]).any(|&point| terrain.water_depth(point) > 0.0) {
            return Err("is too near water");
        }
        let heights = round.circle(round.radius).into_iter().map(|point| terrain.elevation(point));
        if heights.clone().fold(f64::MIN, f64::max) - heights.fold(f64::MAX, f64::min) > GREATEST_FALL_M {
            return Err("is on ground too steep");
        }
        Ok(round)
    }
}
