//! The phases of a junction's signals: each pair of opposite streets in turn, and then everyone on foot.

use super::mapped::control::arriving_at;
use super::{Arm, Roads};
use std::cmp::Reverse;

/// Streets whose ways out have a lesser dot product than this are opposite each other.
const OPPOSITE_COSINE: f64 = -0.7;
const PARALLEL_COSINE: f64 = 0.8;
/// The green time of all the streets together, and the least and most for one phase.
const ALL_GREEN_S: f64 = 44.0;
const GREEN_S: [f64; 2] = [8.0, 28.0];
const AMBER_S: f64 = 3.0;
const WALK_S: f64 = 7.0;
/// How fast the last car and the last walker leave the junction, in metres a second (MUTCD 4E.06 has 1.07 to 1.22).
const CLEARING_SPEED: f64 = 9.0;
const WALKING_SPEED: f64 = 1.2;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aspect {
    Red,
    Amber,
    Green,
}

/// Its times are in seconds.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Phase {
    /// Those that get green. With none, it is the walkers' phase, for every crossing.
    pub arms: Vec<Arm>,
    /// From the start of the cycle.
    pub start: f64,
    pub green: f64,
    pub amber: f64,
    /// All is red for this long, until the junction is empty.
    pub clearance: f64,
}

#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct SignalPlan {
    pub phases: Vec<Phase>,
    /// How long all the phases take, in seconds.
    pub cycle: f64,
    /// How far into its cycle it is at second 0.
    pub offset: f64,
}

impl SignalPlan {
    pub(super) fn new(roads: &Roads, node: usize, arriving: &[Arm]) -> Self {
        Self::of_groups(roads, node, arriving, opposite_pairs(roads, arriving))
    }

    /// One junction's part in the plan of a map's crossroads, which has several where roads are divided.
    pub(super) fn of_cluster(roads: &Roads, node: usize, cluster: &[usize]) -> Self {
        let all: Vec<Arm> = cluster.iter().flat_map(|&node| arriving_at(roads, node)).collect();
        let mut plan = Self::of_groups(roads, cluster[0], &arriving_at(roads, cluster[0]), parallel_groups(roads, all));
        plan.phases.retain_mut(|phase| {
            let is_for_walkers = phase.arms.is_empty();
            phase.arms.retain(|arm| arm.node(&roads.plan) == node);
            is_for_walkers || !phase.arms.is_empty()
        });
        plan
    }

    fn of_groups(roads: &Roads, node: usize, arriving: &[Arm], groups: Vec<Vec<Arm>>) -> Self {
        let (plan, intersection) = (&roads.plan, &roads.plan.intersections[node]);
        let width = |arm: &Arm| plan.streets[arm.street].width;
        let demand = |arms: &[Arm]| arms.iter().map(width).fold(0.0, f64::max);
        let all_demand: f64 = groups.iter().map(|arms| demand(arms)).sum();
        let stop_line = |arm: &Arm| roads.layout(arm.street).lane_end(arm.end, 0.0).point;
        let reach =
            arriving.iter().map(|arm| stop_line(arm).distance(intersection.position.truncate())).fold(0.0, f64::max);
        let clearance = (2.0 * reach / CLEARING_SPEED).ceil().max(1.0);
        let for_cars = |arms: Vec<Arm>| {
            let green = (ALL_GREEN_S * demand(&arms) / all_demand).round().clamp(GREEN_S[0], GREEN_S[1]);
            Phase { arms, start: 0.0, green, amber: AMBER_S, clearance }
        };
        let crossing_time = (demand(roads.arms(node)) / WALKING_SPEED).ceil();
        let on_foot = Phase { arms: Vec::new(), start: 0.0, green: WALK_S, amber: 0.0, clearance: crossing_time };
        let (mut phases, mut cycle): (Vec<Phase>, f64) =
            (groups.into_iter().map(for_cars).chain([on_foot]).collect(), 0.0);
        for phase in &mut phases {
            phase.start = cycle;
            cycle += phase.green + phase.amber + phase.clearance;
        }
        Self {
            phases,
            cycle,
            offset: (roads.layout(arriving[0].street).seed.named(&intersection.id).unit() * cycle).floor(),
        }
    }

    /// The phase of those who arrive along an arm, or with none, of the walkers.
    pub fn phase(&self, arm: Option<Arm>) -> Option<&Phase> {
        self.phases.iter().find(|phase| arm.map_or(phase.arms.is_empty(), |arm| phase.arms.contains(&arm)))
    }

    /// What they see at some second.
    pub fn aspect(&self, arm: Option<Arm>, seconds: f64) -> Aspect {
        let Some(phase) = self.phase(arm) else { return Aspect::Red };
        match (seconds + self.offset - phase.start).rem_euclid(self.cycle) {
            since if since < phase.green => Aspect::Green,
            since if since < phase.green + phase.amber => Aspect::Amber,
            _ => Aspect::Red,
        }
    }
}

/// The streets that lie along each axis, from that of the greatest road. Driveways get no phase of their own.
fn parallel_groups(roads: &Roads, mut arms: Vec<Arm>) -> Vec<Vec<Arm>> {
    const MOST_PHASES: usize = 3;
    let plan = &roads.plan;
    arms.sort_by_key(|arm| Reverse(plan.streets[arm.street].highway()));
    let mut groups: Vec<Vec<Arm>> = Vec::new();
    for arm in arms {
        let alikeness = |group: &[Arm]| group[0].outward(plan).dot(arm.outward(plan)).abs();
        let may_be_alone = groups.len() < if plan.streets[arm.street].has_traffic() { MOST_PHASES } else { 2 };
        match groups.iter_mut().max_by(|a, b| alikeness(a).total_cmp(&alikeness(b))) {
            Some(group) if alikeness(group) > PARALLEL_COSINE || !may_be_alone => group.push(arm),
            _ => groups.push(vec![arm]),
        }
    }
    groups
}

/// The straightest pair first. A street with none opposite goes alone.
fn opposite_pairs(roads: &Roads, arriving: &[Arm]) -> Vec<Vec<Arm>> {
    let cosine = |[a, b]: [Arm; 2]| a.outward(&roads.plan).dot(b.outward(&roads.plan));
    let pairs = arriving.iter().enumerate().flat_map(|(i, &a)| arriving[..i].iter().map(move |&b| [b, a]));
    let mut pairs: Vec<[Arm; 2]> = pairs.filter(|&pair| cosine(pair) < OPPOSITE_COSINE).collect();
    pairs.sort_by(|&p, &q| cosine(p).total_cmp(&cosine(q)));
    let mut groups: Vec<Vec<Arm>> = Vec::new();
    for group in pairs.into_iter().map(Vec::from).chain(arriving.iter().map(|&arm| vec![arm])) {
        if !groups.iter().flatten().any(|arm| group.contains(arm)) {
            groups.push(group);
        }
    }
    groups
}
