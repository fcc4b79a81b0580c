//! Who goes first at a map's junction: as its signs say, or else by the classes of its roads.

use super::ways_on::is_free_flowing;
use crate::city::{Highway, TrafficSign};
use crate::roads::{Arm, Control, Flow, Roads};

/// Signals with a shorter street between them are at one crossroads, and keep time together.
const LONGEST_INNER_STREET_M: f64 = 35.0;
const LARGEST_CLUSTER: usize = 16;

fn sign_at(roads: &Roads, arm: Arm) -> Option<TrafficSign> {
    roads.plan.streets[arm.street].mapped.as_ref()?.signs[arm.end]
}

pub fn arriving_at(roads: &Roads, node: usize) -> Vec<Arm> {
    roads.arms(node).iter().copied().filter(|arm| roads.flow(arm.street).leaves_at(arm.end)).collect()
}

/// A map that shows no signals at all gets them where main roads cross.
pub fn has_signals(roads: &Roads, node: usize) -> bool {
    let arriving = arriving_at(roads, node);
    if roads.plan.intersections[node].roundabout.is_some() || arriving.is_empty() {
        return false;
    }
    if roads.features().shows_signals {
        return arriving.iter().any(|&arm| sign_at(roads, arm) == Some(TrafficSign::Signals));
    }
    let count = |least: Highway| roads.streets_at(node).filter(|it| it.highway() >= least).count();
    let is_exempt = roads.streets_at(node).any(|it| it.is_circling() || it.is_expressway())
        || arriving.iter().any(|&arm| sign_at(roads, arm).is_some());
    arriving.len() > 1 && count(Highway::Tertiary) > 3 && count(Highway::Secondary) > 1 && !is_exempt
}

/// The junctions whose signals keep time with those of one, in order and with that.
pub fn signal_cluster(roads: &Roads, node: usize) -> Vec<usize> {
    let (mut cluster, mut visited) = (vec![node], 0);
    while let Some(&here) = cluster.get(visited) {
        if cluster.len() > LARGEST_CLUSTER {
            return vec![node];
        }
        for arm in roads.arms(here).iter().filter(|arm| roads.flow(arm.street) != Flow::Closed) {
            let ([first, last], there) = (roads.plan.streets[arm.street].mouths, arm.opposite().node(&roads.plan));
            let is_inner = last - first < LONGEST_INNER_STREET_M && roads.is_mapped(there);
            if is_inner && !cluster.contains(&there) && has_signals(roads, there) {
                cluster.push(there);
            }
        }
        visited += 1;
    }
    cluster.sort_unstable();
    cluster
}

/// For each street that arrives at a junction without signals.
pub fn controls(roads: &Roads, node: usize, arriving: &[Arm]) -> Vec<Control> {
    let street = |arm: Arm| &roads.plan.streets[arm.street];
    let is_roundabout = roads.plan.intersections[node].roundabout.is_some();
    let has_ring = arriving.iter().any(|&arm| street(arm).is_circling());
    let unsigned: Vec<Arm> = arriving.iter().copied().filter(|&arm| sign_at(roads, arm).is_none()).collect();
    let (main_road, is_merge) = (main_road(roads, node), is_free_flowing(roads, node));
    let greatest = unsigned.iter().map(|&arm| street(arm).highway()).max();
    let control = |&arm: &Arm| match sign_at(roads, arm) {
        Some(TrafficSign::Stop) => Control::Stop,
        Some(_) => Control::GiveWay,
        None if is_roundabout || has_ring && !street(arm).is_circling() => Control::GiveWay,
        None if has_ring || unsigned.len() == 1 || main_road.is_some_and(|pair| pair.contains(&arm)) => {
            Control::Priority
        }
        // A slip road merges at speed.
        None if is_merge && street(arm).highway() >= Highway::Trunk => Control::Priority,
        None if Some(street(arm).highway()) == greatest
            && !main_road.into_iter().flatten().any(|it| unsigned.contains(&it)) =>
        {
            Control::Priority
        }
        None => Control::GiveWay,
    };
    arriving.iter().map(control).collect()
}

/// The pair of streets of the greatest class that leads through most nearly straight, best of all under one name.
fn main_road(roads: &Roads, node: usize) -> Option<[Arm; 2]> {
    /// What each counts as, in classes.
    const SLIP_ROAD: f64 = -2.5;
    const RIGHT_ANGLE: f64 = -0.9;
    const SAME_NAME: f64 = 0.5;
    const LANE: f64 = 0.05;
    let plan = &roads.plan;
    let rank = |arm: Arm| {
        let street = &plan.streets[arm.street];
        let lanes = street.mapped.as_ref().map_or(1, |it| it.lanes[0]);
        f64::from(street.highway() as u8)
            + LANE * f64::from(lanes)
            + if street.is_slip_road() { SLIP_ROAD } else { 0.0 }
    };
    let merit = |[a, b]: [Arm; 2]| {
        let names = [a, b].map(|arm| plan.streets[arm.street].name.as_ref());
        let name = if names[0].is_some() && names[0] == names[1] { SAME_NAME } else { 0.0 };
        rank(a).midpoint(rank(b)) + name + RIGHT_ANGLE * a.outward(plan).dot(b.outward(plan))
    };
    let leaving = || roads.arms(node).iter().filter(|arm| roads.flow(arm.street).enters_at(arm.end));
    let unsigned = arriving_at(roads, node).into_iter().filter(|&arm| sign_at(roads, arm).is_none());
    let pairs = unsigned.flat_map(|from| leaving().filter(move |&&to| to != from).map(move |&to| [from, to]));
    pairs.max_by(|&p, &q| merit(p).total_cmp(&merit(q)))
}
