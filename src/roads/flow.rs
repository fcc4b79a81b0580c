//! Which ways cars go along each street, and where they may turn back, so that every way leads to every other.
//!
//! A street too narrow for two cars is one-way if there is another way back. That never strands a car later (Boesch
//! and Tindell, 1980). One with no other way is closed, unless streets that are worth reaching lie behind it. None of
//! that holds for a map's streets, which go as the map says.

use super::mapped::{self, ways_on};
use super::{Arm, Roads};
use crate::city::Street;
use crate::geom::{Groups, line, strongly_connected_parts};
use foldhash::HashSet;
use std::collections::VecDeque;

/// Two lanes of 2.75 m, less what rounding takes from a ring avenue.
const NARROWEST_TWO_WAY_M: f64 = 5.45;
/// This much narrow street is worth reaching, as any wide one is.
const WORTH_REACHING_M: f64 = 1500.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flow {
    Closed,
    /// From the street's `from` to its `to`.
    Forward,
    Backward,
    TwoWay,
    /// Both ways in turn, on a narrow street that is the only way to others.
    SingleTrack,
}

impl Flow {
    /// Whether cars enter the street at this end.
    pub(crate) fn enters_at(self, end: usize) -> bool {
        match self {
            Self::Closed => false,
            Self::Forward => end == 0,
            Self::Backward => end == 1,
            Self::TwoWay | Self::SingleTrack => true,
        }
    }

    pub(crate) fn leaves_at(self, end: usize) -> bool {
        self.enters_at(1 - end)
    }

    pub fn is_one_way(self) -> bool {
        matches!(self, Self::Forward | Self::Backward)
    }
}

pub(super) struct Flows {
    pub streets: Vec<Flow>,
    /// By the number of each arm.
    pub turns_back: Vec<bool>,
}

impl Flows {
    pub fn new(roads: &Roads) -> Self {
        let planned = |street: &Street| match street {
            _ if street.mapped.is_some() => mapped::flow_of(street),
            _ if !street.class.carries_cars() => Flow::Closed,
            _ if street.one_way => Flow::Forward,
            _ if is_narrow(street) => Flow::SingleTrack,
            _ => Flow::TwoWay,
        };
        let mut flows: Vec<Flow> = roads.plan.streets.iter().map(planned).collect();
        if (0..flows.len()).any(|street| is_undecided(roads, &flows, street)) {
            make_one_way(roads, &mut flows);
            close_narrow_branches(roads, &mut flows);
        }
        Self { turns_back: turning_places(roads, &flows), streets: flows }
    }
}

fn is_undecided(roads: &Roads, flows: &[Flow], street: usize) -> bool {
    flows[street] == Flow::SingleTrack && roads.plan.streets[street].mapped.is_none()
}

fn is_narrow(street: &Street) -> bool {
    street.width < NARROWEST_TWO_WAY_M
}

/// All the streets of one name go the same way where they can.
fn make_one_way(roads: &Roads, flows: &mut [Flow]) {
    for stroke in &roads.gazetteer().strokes {
        let is_reversed = stroke.seed.named("flow").unit() < 0.5;
        for &arm in &stroke.arms {
            if !is_undecided(roads, flows, arm.street) {
                continue;
            }
            flows[arm.street] = Flow::Closed;
            let wanted = if is_reversed { arm.opposite() } else { arm };
            let has_way_back =
                |entry: &Arm| leads(roads, flows, [entry.opposite(), *entry].map(|it| it.node(&roads.plan)));
            let entry = [wanted, wanted.opposite()].into_iter().find(has_way_back);
            flows[arm.street] = entry.map_or(Flow::SingleTrack, |arm| [Flow::Forward, Flow::Backward][arm.end]);
        }
    }
}

/// Whether cars can get from one node to another. It searches from both, so a failure costs only the smaller side.
fn leads(roads: &Roads, flows: &[Flow], ends: [usize; 2]) -> bool {
    let mut seen: [HashSet<usize>; 2] = ends.map(|node| [node].into_iter().collect());
    let mut queues = ends.map(|node| VecDeque::from([node]));
    for side in (0..2).cycle() {
        let Some(node) = queues[side].pop_front() else { break };
        if seen[1 - side].contains(&node) {
            return true;
        }
        for arm in roads.arms(node).iter().filter(|arm| flows[arm.street].enters_at(arm.end ^ side)) {
            let next = arm.opposite().node(&roads.plan);
            if seen[side].insert(next) {
                queues[side].push_back(next);
            }
        }
    }
    false
}

/// The single tracks link the other streets' groups as a tree. Its branches are cut back to those worth reaching.
fn close_narrow_branches(roads: &Roads, flows: &mut [Flow]) {
    let (streets, nodes) = (&roads.plan.streets, roads.plan.intersections.len());
    let (tracks, others): (Vec<usize>, Vec<usize>) =
        (0..streets.len()).filter(|&i| flows[i] != Flow::Closed).partition(|&i| is_undecided(roads, flows, i));
    let mut groups = Groups::new(nodes);
    others.iter().for_each(|&i| _ = groups.join(streets[i].from, streets[i].to));
    let ends: Vec<[usize; 2]> = streets.iter().map(|it| [groups.of(it.from), groups.of(it.to)]).collect();
    let mut worths = vec![0.0; nodes];
    for &i in &others {
        worths[ends[i][0]] +=
            if is_narrow(&streets[i]) { line::length(&streets[i].flat_points()) } else { WORTH_REACHING_M };
    }
    let least = worths.iter().copied().fold(1.0, f64::max).min(WORTH_REACHING_M);

    let mut links = vec![Vec::new(); nodes];
    tracks.iter().for_each(|&i| ends[i].iter().for_each(|&group| links[group].push(i)));
    let mut tips: Vec<usize> = (0..nodes).collect();
    while let Some(group) = tips.pop() {
        if let [track] = links[group][..]
            && worths[group] < least
        {
            flows[track] = Flow::Closed;
            for end in ends[track] {
                links[end].retain(|&other| other != track);
                tips.push(end);
            }
        }
    }
    let is_cut_off = |group: usize| worths[group] < least && links[group].is_empty();
    others
        .into_iter()
        .filter(|&i| is_cut_off(ends[i][0]) && streets[i].mapped.is_none())
        .for_each(|i| flows[i] = Flow::Closed);
}

/// Cars turn back at roundabouts and dead ends, and at the fewest other places that join up the two directions.
fn turning_places(roads: &Roads, flows: &[Flow]) -> Vec<bool> {
    let (plan, mut turns_back) = (&roads.plan, vec![false; 2 * flows.len()]);
    // One direction of a street is known by the arm where it starts.
    let mut turns = Vec::new();
    for (node, intersection) in plan.intersections.iter().enumerate() {
        let arriving = || roads.arms(node).iter().filter(|arm| flows[arm.street].leaves_at(arm.end));
        let leaving = || roads.arms(node).iter().filter(|arm| flows[arm.street].enters_at(arm.end));
        for from in arriving() {
            let is_needed = intersection.roundabout.is_some() || leaving().count() == 1 || arriving().count() == 1;
            turns_back[from.number()] = match plan.streets[from.street].mapped {
                Some(_) => ways_on::turns_back(roads, flows, *from),
                None => is_needed && flows[from.street].enters_at(from.end),
            };
            let onward = leaving().filter(|&to| to != from || turns_back[from.number()]);
            turns.extend(onward.map(|to| [from.opposite().number(), to.number()]));
        }
    }
    let parts = strongly_connected_parts(turns_back.len(), turns);
    let is_split = |&i: &usize| flows[i].enters_at(0) && flows[i].enters_at(1) && parts[2 * i] != parts[2 * i + 1];
    let mut split: Vec<usize> =
        (0..flows.len()).filter(|&i| plan.streets[i].mapped.is_none()).filter(is_split).collect();
    split.sort_by(|&a, &b| plan.streets[b].width.total_cmp(&plan.streets[a].width));
    let mut joined = Groups::new(parts.len());
    for street in split.into_iter().filter(|&i| joined.join(parts[2 * i], parts[2 * i + 1])) {
        turns_back[2 * street..][..2].fill(true);
    }
    turns_back
}
