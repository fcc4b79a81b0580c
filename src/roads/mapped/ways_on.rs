//! Where those who arrive along a map's street may go, and which lanes they take at a fork or a merge.

use crate::city::Street;
use crate::geom::turn;
use crate::roads::{Arm, Flow, LaneUse, Roads};
use std::ops::Range;

/// In radians. A sharper turn than the first is across a fork or a central reservation, if either street is one-way.
/// The second holds for two-way streets, and the third on an expressway.
const SHARPEST_ONE_WAY: f64 = 2.3;
const SHARPEST_TWO_WAY: f64 = 2.65;
const SHARPEST_FAST: f64 = 1.4;
/// The branches of a fork or a merge bend less than this.
const SHARPEST_BRANCH: f64 = 0.8;

/// From the way that one arrives to the way that one leaves, to the left.
pub fn bend(roads: &Roads, from: Arm, to: Arm) -> f64 {
    turn(-from.outward(&roads.plan), to.outward(&roads.plan))
}

/// The other streets that may be taken. A turn that is too sharp is left only where there is no other.
pub fn of(roads: &Roads, flows: &[Flow], from: Arm) -> Vec<Arm> {
    let (streets, own) = (&roads.plan.streets, &roads.plan.streets[from.street]);
    let is_banned = |to: &Arm| own.mapped.as_ref().is_some_and(|it| it.banned_turns[from.end].contains(&to.street));
    let (node, is_open) = (from.node(&roads.plan), |to: &Arm| *to != from && flows[to.street].enters_at(to.end));
    let mut ways: Vec<Arm> = roads.arms(node).iter().copied().filter(|to| is_open(to) && !is_banned(to)).collect();
    if roads.plan.intersections[node].roundabout.is_some() {
        return ways;
    }
    let is_fast = |to: &Arm| own.is_expressway() && streets[to.street].is_expressway();
    let is_gentle = |to: &Arm| {
        let sharpest = match own.one_way || streets[to.street].one_way {
            _ if is_fast(to) && !(own.is_slip_road() && streets[to.street].is_slip_road()) => SHARPEST_FAST,
            true => SHARPEST_ONE_WAY,
            false => SHARPEST_TWO_WAY,
        };
        bend(roads, from, *to).abs() < sharpest
    };
    let has_choice = ways.iter().any(|to| is_gentle(to) && streets[to.street].has_traffic() >= own.has_traffic());
    ways.retain(|to| is_gentle(to) || !has_choice && !is_fast(to));
    ways
}

/// Cars turn back at a roundabout, and where the street leads to no other of its kind. At the border they leave.
pub fn turns_back(roads: &Roads, flows: &[Flow], from: Arm) -> bool {
    let streets = &roads.plan.streets;
    let leads_on = |to: &Arm| streets[to.street].has_traffic() >= streets[from.street].has_traffic();
    let is_roundabout = roads.plan.intersections[from.node(&roads.plan)].roundabout.is_some();
    flows[from.street].enters_at(from.end)
        && !streets[from.street].is_cut(from.end)
        && (is_roundabout || !of(roads, flows, from).iter().any(leads_on))
}

/// Whether traffic goes on through a node with no turning: where a street only changes, forks or merges.
pub fn is_free_flowing(roads: &Roads, node: usize) -> bool {
    let streets = &roads.plan.streets;
    let used: Vec<Arm> = roads.arms(node).iter().copied().filter(|it| streets[it.street].has_traffic()).collect();
    let has_sign = |arm: &Arm| streets[arm.street].mapped.as_ref().is_none_or(|it| it.signs[arm.end].is_some());
    let is_branch = |from: Arm, to: Arm| bend(roads, from, to).abs() < SHARPEST_BRANCH;
    if used.iter().any(has_sign) || roads.plan.intersections[node].roundabout.is_some() {
        return false;
    }
    if let [a, b] = used[..] {
        return is_branch(a, b);
    }
    let (arriving, leaving): (Vec<Arm>, Vec<Arm>) = used.iter().partition(|arm| arm.end == 1);
    used.len() > 2
        && used.iter().all(|arm| streets[arm.street].one_way && !streets[arm.street].is_circling())
        && arriving.iter().all(|&from| leaving.iter().all(|&to| is_branch(from, to)))
}

/// Whether traffic flows freely through a node, and must move sideways there or is too fast for a short bend.
pub fn do_lanes_shift(roads: &Roads, node: usize) -> bool {
    const SAME_WIDTH_M: f64 = 0.5;
    let lane_count = |street: &Street| street.mapped.as_ref().map(|it| it.lanes[0] + it.lanes[1]);
    let is_unchanged = match roads.streets_at(node).filter(|it| it.has_traffic()).collect::<Vec<&Street>>()[..] {
        [a, b] => (a.width - b.width).abs() < SAME_WIDTH_M && lane_count(a) == lane_count(b) && !a.is_expressway(),
        _ => false,
    };
    !is_unchanged && is_free_flowing(roads, node)
}

/// The lanes that each branch of a fork is taken from, counted from the kerb. They share one lane at most.
pub fn at_fork(lanes: usize, branches: [usize; 2]) -> [Range<usize>; 2] {
    let [mut near, mut far] = branches.map(|count| count.min(lanes));
    if near + far < lanes {
        near = (lanes * near / (near + far)).max(near);
        far = lanes - near;
    } else if near <= far {
        near = near.min(lanes + 1 - far);
    } else {
        far = far.min(lanes + 1 - near);
    }
    [0..near, lanes - far..lanes]
}

/// Whether the exit of a movement is a fork's branch.
pub fn is_branch(roads: &Roads, from: Arm, to: Arm) -> bool {
    from != to && bend(roads, from, to).abs() < SHARPEST_BRANCH
}

/// Of the lanes of an exit, counted from the kerb, those for one street. Where two merge, each keeps to its side.
pub fn at_merge(roads: &Roads, from: Arm, to: Arm, [own, ahead]: [usize; 2]) -> Range<usize> {
    let merges = |&other: &Arm| {
        other != from
            && roads.plan.streets[other.street].has_traffic()
            && roads.flow(other.street).leaves_at(other.end)
            && is_branch(roads, other, to)
    };
    let other = roads.arms(to.node(&roads.plan)).iter().copied().find(merges);
    let Some(other) = other.filter(|_| own < ahead && is_branch(roads, from, to)) else { return 0..ahead };
    let mouth = |arm: Arm| roads.layout(arm.street).lane_end(arm.end, 0.0).point;
    let to_the_left = to.outward(&roads.plan).perp_dot(mouth(from) - mouth(other));
    if to_the_left * roads.side().kerbward() > 0.0 {
        return 0..own;
    }
    let theirs = roads.cross_section(other.street).leaving_at(other.end, LaneUse::Driving, roads.side());
    theirs.len().min(ahead - own)..ahead
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_branches_of_a_fork_take_every_lane_and_never_cross() {
        assert_eq!(at_fork(4, [1, 3]), [0..1, 1..4]);
        assert_eq!(at_fork(3, [2, 3]), [0..1, 0..3]);
        assert_eq!(at_fork(4, [2, 3]), [0..2, 1..4]);
        assert_eq!(at_fork(5, [1, 2]), [0..1, 1..5]);
        assert_eq!(at_fork(1, [2, 2]), [0..1, 0..1]);
    }
}
