//! The phases of a junction's signals: each pair of opposite streets in turn, and then everyone on foot.

use super::mapped::control::arriving_at;
use super::{Arm, Roads};
use crate::city::Highway;
use std::cmp::Reverse;

/// Streets whose ways out have a lesser dot product than this are opposite each other.
const OPPOSITE_COSINE: f64 = -0.7;
const PARALLEL_COSINE: f64 = 0.8;
/// The green time of all the streets together, and the least and most for one phase.
const ALL_GREEN_S: f64 = 44.0;
const GREEN_S: [f64; 2] = [8.0, 28.0];
/// On a map, the greens fill this cycle. A longer one gives them the second, beyond their least.
const MAPPED_CYCLE_S: f64 = 80.0;
const LEAST_SPARE_GREEN_S: f64 = 24.0;
/// Streets that meet at a sharp angle have their stop lines far back.
const LONGEST_MAPPED_CLEARANCE_S: f64 = 4.0;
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
        let groups = opposite_pairs(roads, arriving);
        let all_demand: f64 = groups.iter().map(|arms| widest(roads, arms)).sum();
        let mut phases = untimed_phases(roads, node, arriving, groups);
        for phase in phases.iter_mut().filter(|it| !it.arms.is_empty()) {
            phase.green = (ALL_GREEN_S * widest(roads, &phase.arms) / all_demand).round().clamp(GREEN_S[0], GREEN_S[1]);
        }
        let plan = Self::in_turn(phases);
        let seed = roads.layout(arriving[0].street).seed.named(&roads.plan.intersections[node].id);
        Self { offset: (seed.unit() * plan.cycle).floor(), ..plan }
    }

    /// One junction's part in the plan of a map's crossroads, which has several where roads are divided. A town's
    /// signals share one cycle, so that those along a road can keep time.
    pub(super) fn of_cluster(roads: &Roads, node: usize, cluster: &[usize]) -> Self {
        let groups = parallel_groups(roads, cluster.iter().flat_map(|&node| arriving_at(roads, node)).collect());
        let (demands, lead): (Vec<f64>, Arm) = (groups.iter().map(|it| demand(roads, it)).collect(), groups[0][0]);
        let mut phases = untimed_phases(roads, cluster[0], &arriving_at(roads, cluster[0]), groups);
        let (mut spare, mut wanting) =
            (MAPPED_CYCLE_S - Self::in_turn(phases.clone()).cycle, demands.iter().sum::<f64>());
        spare = spare.max(LEAST_SPARE_GREEN_S);
        for (phase, demand) in phases.iter_mut().zip(demands) {
            let share = (spare * demand / wanting).round();
            (phase.green, spare, wanting) = (phase.green + share, spare - share, wanting - demand);
        }
        let mut plan = Self::in_turn(phases);
        plan.offset = (-wave_reaches(roads, lead)).round().rem_euclid(plan.cycle);
        plan.phases.retain_mut(|phase| {
            let is_for_walkers = phase.arms.is_empty();
            phase.arms.retain(|arm| arm.node(&roads.plan) == node);
            is_for_walkers || !phase.arms.is_empty()
        });
        plan
    }

    fn in_turn(mut phases: Vec<Phase>) -> Self {
        let mut cycle = 0.0;
        for phase in &mut phases {
            phase.start = cycle;
            cycle += phase.green + phase.amber + phase.clearance;
        }
        Self { phases, cycle, offset: 0.0 }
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

fn widest(roads: &Roads, arms: &[Arm]) -> f64 {
    arms.iter().map(|arm| roads.plan.streets[arm.street].width).fold(0.0, f64::max)
}

/// One for each group, with the least green, and then the walkers'.
fn untimed_phases(roads: &Roads, node: usize, arriving: &[Arm], groups: Vec<Vec<Arm>>) -> Vec<Phase> {
    let centre = roads.plan.intersections[node].position.truncate();
    let stop_line = |arm: &Arm| roads.layout(arm.street).lane_end(arm.end, 0.0).point;
    let reach = arriving.iter().map(|arm| stop_line(arm).distance(centre)).fold(0.0, f64::max);
    let mut clearance = (2.0 * reach / CLEARING_SPEED).ceil().max(1.0);
    if roads.is_mapped(node) {
        clearance = clearance.min(LONGEST_MAPPED_CLEARANCE_S);
    }
    let for_cars = |arms: Vec<Arm>| Phase { arms, start: 0.0, green: GREEN_S[0], amber: AMBER_S, clearance };
    let crossing_time = (widest(roads, roads.arms(node)) / WALKING_SPEED).ceil();
    let on_foot = Phase { arms: Vec::new(), start: 0.0, green: WALK_S, amber: 0.0, clearance: crossing_time };
    groups.into_iter().map(for_cars).chain([on_foot]).collect()
}

/// How much traffic the busiest lane of some streets may have, as against a residential street's.
fn demand(roads: &Roads, arms: &[Arm]) -> f64 {
    let of_arm = |arm: &Arm| match roads.plan.streets[arm.street].highway() {
        highway if highway >= Highway::Primary => 5.0,
        Highway::Secondary => 4.0,
        Highway::Tertiary => 2.5,
        Highway::Residential => 1.0,
        _ => 0.25,
    };
    arms.iter().map(of_arm).fold(0.0, f64::max)
}

/// The second at which a green wave along a one-way road gets to a junction. A two-way road has green all at once.
fn wave_reaches(roads: &Roads, arm: Arm) -> f64 {
    const SHARE_OF_LIMIT: f64 = 0.85;
    if !roads.flow(arm.street).is_one_way() {
        return 0.0;
    }
    let centre = roads.plan.intersections[arm.node(&roads.plan)].position.truncate();
    -centre.dot(arm.outward(&roads.plan)) / (SHARE_OF_LIMIT * roads.cross_section(arm.street).speed_limit)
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
