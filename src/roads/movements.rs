//! Which of the lanes that arrive at a junction lead to which of those that leave it.

use super::mapped::{turn_lanes, ways_on};
use super::{Arm, DrivingSide, LaneUse, Roads};
use crate::geom::turn;
use std::ops::Range;

/// A way on that bends less than this may be straight on, in radians.
const SHARPEST_STRAIGHT: f64 = 0.8;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Turn {
    Straight,
    Left,
    Right,
    Back,
}

impl Turn {
    pub fn name(self) -> &'static str {
        ["straight", "left", "right", "back"][self as usize]
    }
}

/// Where one strip of a street meets a junction.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LaneEnd {
    pub arm: Arm,
    /// Its number in the street's cross-section.
    pub strip: usize,
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Movement {
    pub from: LaneEnd,
    pub to: LaneEnd,
    pub turn: Turn,
    /// `Driving`, or `Cycle` if either end is a cycle lane.
    pub usage: LaneUse,
}

/// Every movement from one street. Each lane that arrives has one, and each lane of each way on is reached.
pub(super) fn from(roads: &Roads, arm: Arm) -> Vec<Movement> {
    let lanes = |arm: Arm, end: usize, usage: LaneUse| {
        let strips = roads.cross_section(arm.street).leaving_at(end, usage, roads.side());
        strips.into_iter().map(|strip| LaneEnd { arm, strip }).collect::<Vec<LaneEnd>>()
    };
    let arriving = |usage: LaneUse| lanes(arm, arm.end, usage);
    let leaving = |exit: Arm, usage: LaneUse| lanes(exit, 1 - exit.end, usage);
    let (exits, sources, cycle_lane) = (exits(roads, arm), arriving(LaneUse::Driving), arriving(LaneUse::Cycle).pop());
    let straight = exits.iter().position(|&(_, turn)| turn == Turn::Straight);
    let straight = straight.map(|i| (i, leaving(exits[i].0, LaneUse::Driving).len()));
    let mut movements = Vec::new();
    let is_mapped = roads.plan.streets[arm.street].mapped.is_some();
    let shares = if is_mapped {
        let counts: Vec<usize> = exits.iter().map(|it| leaving(it.0, LaneUse::Driving).len()).collect();
        share_mapped_lanes(roads, arm, sources.len(), &exits, &counts)
    } else {
        share_lanes(sources.len(), exits.len(), straight)
    };
    for (&(exit, turn), share) in exits.iter().zip(shares) {
        let (sources, mut targets) = (&sources[share], leaving(exit, LaneUse::Driving));
        if is_mapped {
            targets = targets[ways_on::at_merge(roads, arm, exit, [sources.len(), targets.len()])].to_vec();
        }
        let count = sources.len().max(targets.len());
        for i in 0..count {
            let (from, to) = (sources[i * sources.len() / count], targets[i * targets.len() / count]);
            movements.push(Movement { from, to, turn, usage: LaneUse::Driving });
        }
        let onward = leaving(exit, LaneUse::Cycle).pop();
        if cycle_lane.or(onward).is_some() {
            let (from, to) = (cycle_lane.unwrap_or(sources[0]), onward.unwrap_or(targets[0]));
            movements.push(Movement { from, to, turn, usage: LaneUse::Cycle });
        }
    }
    movements
}

/// The ways on, from the sharpest turn on the kerb's side round to turning back.
fn exits(roads: &Roads, from: Arm) -> Vec<(Arm, Turn)> {
    let plan = &roads.plan;
    let mut arms = roads.arms(from.node(plan)).to_vec();
    if roads.side() == DrivingSide::Left {
        arms.reverse();
    }
    let own = arms.iter().position(|&arm| arm == from).unwrap_or(0);
    arms.rotate_left(own + 1);
    arms.retain(|&arm| roads.flow(arm.street).enters_at(arm.end));
    arms.retain(|&arm| arm != from || roads.flows().turns_back[from.number()]);
    if plan.streets[from.street].mapped.is_some() {
        let allowed = ways_on::of(roads, &roads.flows().streets, from);
        arms.retain(|arm| *arm == from || allowed.contains(arm));
    }
    let arrival = -from.outward(plan);
    let bends: Vec<f64> = arms.iter().map(|arm| turn(arrival, arm.outward(plan))).collect();
    let straightest = bends.iter().map(|bend| bend.abs()).fold(SHARPEST_STRAIGHT, f64::min);
    let turn_of = |arm: Arm, bend: f64| match bend {
        _ if arm == from => Turn::Back,
        _ if bend.abs() == straightest => Turn::Straight,
        0.0.. => Turn::Left,
        _ => Turn::Right,
    };
    arms.into_iter().zip(bends).map(|(arm, bend)| (arm, turn_of(arm, bend))).collect()
}

/// The same as [`share_lanes`], given each exit's number of lanes. A driveway takes no lane from the others.
fn share_mapped_lanes(
    roads: &Roads,
    from: Arm,
    lanes: usize,
    exits: &[(Arm, Turn)],
    counts: &[usize],
) -> Vec<Range<usize>> {
    let has_traffic = |arm: Arm| roads.plan.streets[arm.street].has_traffic();
    let main: Vec<usize> = (0..exits.len()).filter(|&i| has_traffic(exits[i].0) >= has_traffic(from)).collect();
    let is_branch = |i: usize| ways_on::is_branch(roads, from, exits[i].0);
    let turns: Vec<Turn> = main.iter().map(|&i| exits[i].1).collect();
    let of_main = turn_lanes::shares(roads, from, lanes, &turns).unwrap_or_else(|| match main[..] {
        [a, b] if is_branch(a) && is_branch(b) => ways_on::at_fork(lanes, [counts[a], counts[b]]).into(),
        _ => {
            let straight = main.iter().position(|&i| exits[i].1 == Turn::Straight);
            share_lanes(lanes, main.len(), straight.map(|it| (it, counts[main[it]])))
        }
    });
    let share = |exit: usize| match main.binary_search(&exit) {
        Ok(rank) => of_main[rank].clone(),
        Err(_) if main.is_empty() => 0..lanes,
        Err(rank) if rank == main.len() => lanes - 1..lanes,
        Err(_) => 0..1,
    };
    (0..exits.len()).map(share).collect()
}

/// The lanes that each exit is taken from, both counted from the kerb. `straight` is an exit and its number of lanes.
fn share_lanes(lanes: usize, exits: usize, straight: Option<(usize, usize)>) -> Vec<Range<usize>> {
    let Some((straight, lanes_ahead)) = straight else {
        let first = |exit: usize| exit * lanes / exits;
        return (0..exits).map(|exit| first(exit)..first(exit + 1).max(first(exit) + 1)).collect();
    };
    // Those who wait to cross the oncoming traffic get a lane first.
    let keeps_far_lane = straight + 1 < exits && (lanes > lanes_ahead || lanes > 2);
    let last = lanes - usize::from(keeps_far_lane);
    let first = usize::from(straight > 0 && last > lanes_ahead);
    let share = |exit: usize| match exit.cmp(&straight) {
        std::cmp::Ordering::Less => 0..1,
        std::cmp::Ordering::Equal => first..last,
        std::cmp::Ordering::Greater => lanes - 1..lanes,
    };
    (0..exits).map(share).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lane_that_cannot_go_on_is_kept_for_turning() {
        assert_eq!(share_lanes(2, 3, Some((1, 2))), [0..1, 0..2, 1..2]);
        assert_eq!(share_lanes(2, 3, Some((1, 1))), [0..1, 0..1, 1..2]);
        assert_eq!(share_lanes(3, 3, Some((1, 1))), [0..1, 1..2, 2..3]);
        assert_eq!(share_lanes(3, 2, None), [0..1, 1..3]);
        assert_eq!(share_lanes(1, 2, None), [0..1, 0..1]);
    }
}
