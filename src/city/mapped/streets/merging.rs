//! Makes one junction of each cluster of nodes that are too close to pave apart, and of each small roundabout.
//!
//! Streets keep their line up to a circle around the cluster, and run straight to its centre from there.

use super::draft::Draft;
use super::turns::LongRestrictions;
use crate::city::plan::Roundabout;
use crate::city::plan::network::Arm;
use crate::geom::{Groups, Point, line, snap, snap_length};
use crate::import::osm::Extract;
use std::collections::BTreeMap;

/// Nodes that lie farther apart than this never become one junction.
const WIDEST_CLUSTER_M: f64 = 27.0;
/// Between the streets that cross its ends, a link needs this much of its own: for a car, and on foot.
const ROOM_FOR_A_CAR_M: f64 = 7.0;
const ROOM_ON_FOOT_M: f64 = 2.5;
/// The radii of the rings that become roundabouts. A smaller one is a plain junction, and a larger stays a ring.
const ROUNDABOUT_RADII_M: std::ops::Range<f64> = 5.5..13.0;
const LEAST_OUTER_RADIUS_M: f64 = 9.0;

struct Cluster {
    members: Vec<usize>,
    roundabout: Option<Roundabout>,
}

pub fn merge(draft: &mut Draft, extract: &Extract) {
    let (arms, restrictions) = (draft.arms(), LongRestrictions::of(extract));
    let mut clusters = roundabouts(draft, &arms);
    let mut is_taken: Vec<bool> = draft.nodes.iter().map(|node| node.roundabout.is_some()).collect();
    clusters.iter().flat_map(|it| &it.members).for_each(|&node| is_taken[node] = true);
    clusters
        .extend(close_nodes(draft, &arms, &is_taken).into_iter().map(|members| Cluster { members, roundabout: None }));
    let mut is_swallowed = vec![false; draft.links.len()];
    for cluster in clusters {
        let swallowed = collapse(draft, &arms, &cluster, &restrictions);
        swallowed.into_iter().flatten().for_each(|link| is_swallowed[link] = true);
    }
    draft.remove(|link| is_swallowed[link]);
    draft.split_loops();
}

fn roundabouts(draft: &Draft, arms: &[Vec<Arm>]) -> Vec<Cluster> {
    const MOST_OUT_OF_ROUND: f64 = 0.2;
    let circling = || draft.links.iter().filter(|link| link.description.is_circling);
    let mut groups = Groups::new(draft.nodes.len());
    circling().for_each(|link| _ = groups.join(link.ends[0].node, link.ends[1].node));
    let mut rings: BTreeMap<usize, Vec<_>> = BTreeMap::new();
    circling().for_each(|link| rings.entry(groups.of(link.ends[0].node)).or_default().push(link));
    let mut clusters = Vec::new();
    for ring in rings.into_values() {
        let length: f64 = ring.iter().map(|link| link.length()).sum();
        let segments = || ring.iter().flat_map(|link| link.points.windows(2));
        let centre = snap(segments().map(|it| it[0].midpoint(it[1]) * it[0].distance(it[1])).sum::<Point>() / length);
        let radius = length / std::f64::consts::TAU;
        let is_round = segments().all(|it| (it[0].distance(centre) / radius - 1.0).abs() < MOST_OUT_OF_ROUND);
        let is_on_land = ring.iter().all(|link| link.description.is_on_land());
        let mut members: Vec<usize> = ring.iter().flat_map(|link| link.ends.iter().map(|end| end.node)).collect();
        members.sort_unstable();
        members.dedup();
        let is_entered = members.iter().any(|&node| arms[node].len() > 2);
        if is_round && is_on_land && is_entered && ROUNDABOUT_RADII_M.contains(&radius) {
            let outer = snap_length((radius + ring[0].description.width / 2.0).max(LEAST_OUTER_RADIUS_M));
            clusters.push(Cluster { members, roundabout: Some(Roundabout { centre, radius: outer }) });
        }
    }
    clusters
}

fn close_nodes(draft: &Draft, arms: &[Vec<Arm>], is_taken: &[bool]) -> Vec<Vec<usize>> {
    /// Two arms that are more nearly opposite than the angle with this cosine are one street going through.
    const THROUGH: f64 = -0.85;
    let direction = |arm: Arm| line::walk(&draft.links[arm.edge].outward(arm.end), 0.0).1;
    let crossing_width = |arm: Arm| {
        let others = arms[draft.end(arm).node].iter().filter(|&&other| other != arm);
        let crossing = others.filter(|&&other| direction(other).dot(direction(arm)) > THROUGH);
        crossing.map(|other| draft.links[other.edge].description.width).fold(0.0, f64::max)
    };
    let is_too_short = |&edge: &usize| {
        let (link, ends) = (&draft.links[edge], [0, 1].map(|end| Arm { edge, end }));
        let nodes = ends.map(|arm| draft.end(arm).node);
        if link.length() > WIDEST_CLUSTER_M || nodes.iter().any(|&node| is_taken[node] || arms[node].len() < 2) {
            return false;
        }
        let for_cars = nodes.map(|node| arms[node].iter().filter(|arm| draft.links[arm.edge].carries_cars()).count());
        let needed = match link.carries_cars() {
            // A path must not pull a street off its line.
            false if for_cars != [0, 0] => 0.0,
            true if link.description.is_circling || !link.description.is_on_land() => 2.0 * ROOM_ON_FOOT_M,
            true => (crossing_width(ends[0]) + crossing_width(ends[1])) / 2.0 + ROOM_FOR_A_CAR_M,
            false => (crossing_width(ends[0]) + crossing_width(ends[1])) / 2.0 + ROOM_ON_FOOT_M,
        };
        link.length() < needed.max(1.0) && (!link.is_written() || link.length() < needed / 2.0)
    };
    let mut short: Vec<usize> = (0..draft.links.len()).filter(is_too_short).collect();
    short.sort_by(|&a, &b| draft.links[a].length().total_cmp(&draft.links[b].length()));

    let (mut groups, mut clusters) = (Groups::new(draft.nodes.len()), BTreeMap::<usize, Vec<usize>>::new());
    for link in short.into_iter().map(|i| &draft.links[i]) {
        let [a, b] = [0, 1].map(|end| groups.of(link.ends[end].node));
        let members = [a, b].map(|group| clusters.get(&group).cloned().unwrap_or(vec![group])).concat();
        let points = || members.iter().map(|&node| draft.nodes[node].point);
        if points().all(|p| points().all(|q| p.distance(q) < WIDEST_CLUSTER_M)) && groups.join(a, b) {
            clusters.remove(&a.max(b));
            clusters.insert(a.min(b), members);
        }
    }
    clusters.into_values().collect()
}

/// Returns the links that it swallows, or None if it would tangle the rest.
fn collapse(
    draft: &mut Draft,
    arms: &[Vec<Arm>],
    cluster: &Cluster,
    restrictions: &LongRestrictions,
) -> Option<Vec<usize>> {
    let members = &cluster.members;
    let (centre, radius) = circle_around(draft, arms, cluster);
    let is_inner = |arm: &Arm| {
        let link = &draft.links[arm.edge];
        members.contains(&link.ends[1 - arm.end].node)
            && link.points.iter().all(|it| it.distance(centre) < radius + 5.0)
    };
    let (inner, outer): (Vec<Arm>, Vec<Arm>) =
        members.iter().flat_map(|&node| &arms[node]).copied().partition(is_inner);
    let inner: Vec<usize> = inner.iter().filter(|arm| arm.end == 0).map(|arm| arm.edge).collect();
    let elbow = |&arm: &Arm| {
        const STEP_M: f64 = 0.5;
        let (link, points) = (&draft.links[arm.edge], draft.links[arm.edge].outward(arm.end));
        let farthest = 0.45 * (link.length() - link.ends[1 - arm.end].elbow);
        let mut steps = (0..).map(|step| f64::from(step) * STEP_M);
        let along = steps.find(|&it| it + STEP_M > farthest || line::walk(&points, it).0.distance(centre) > radius);
        let mut rest: Vec<Point> =
            line::slice(&points, along.unwrap_or_default(), link.length()).into_iter().map(snap).collect();
        rest.dedup();
        (along.unwrap_or_default(), rest)
    };
    let elbows: Vec<(f64, Vec<Point>)> = outer.iter().map(elbow).collect();
    let is_tangled = |(i, (_, ours)): (usize, &(f64, Vec<Point>))| {
        const LEAST_GAP_M: f64 = 0.05;
        let mut others = elbows.iter().enumerate().filter(|(j, _)| *j != i).flat_map(|(_, it)| it.1.windows(2));
        ours[0].distance(centre) < 1.0
            || others.any(|it| line::segment_gap(centre, ours[0], it[0], it[1]) < LEAST_GAP_M)
    };
    if outer.is_empty() || elbows.iter().enumerate().any(is_tangled) {
        return None;
    }

    let mut swallowed = Vec::new();
    for link in inner.iter().map(|&i| &draft.links[i]).filter(|link| link.carries_cars()) {
        swallowed.extend(link.strip(0.0, link.length()));
    }
    for (arm, &(along, _)) in outer.iter().zip(&elbows).filter(|(_, elbow)| elbow.0 > 0.0) {
        let link = &draft.links[arm.edge];
        let start = if arm.end == 0 { 0.0 } else { link.length() - along };
        swallowed.extend(link.strip(start, start + along).into_iter().filter(|_| link.carries_cars()));
    }
    let bans: Vec<Vec<usize>> = match cluster.roundabout {
        Some(_) => vec![Vec::new(); outer.len()],
        None => outer.iter().map(|&from| restrictions.across(draft, from, &inner, &outer)).collect(),
    };
    let node = draft.node_at(centre);
    (draft.nodes[node].roundabout, draft.nodes[node].swallowed) = (cluster.roundabout, swallowed);
    for ((arm, (along, rest)), banned) in outer.iter().zip(elbows).zip(bans) {
        let link = &mut draft.links[arm.edge];
        // Its other end may have been moved since the elbow was found.
        let beyond = line::slice(&link.outward(arm.end), along, link.length()).into_iter().map(snap);
        link.points = [centre].into_iter().chain(beyond).collect();
        link.points.dedup();
        if arm.end == 1 {
            link.points.reverse();
        }
        let end = &mut link.ends[arm.end];
        (end.node, end.elbow, end.banned) = (node, centre.distance(rest[0]), banned);
    }
    Some(inner)
}

/// Its centre is among the junctions of streets for cars, where it has any.
fn circle_around(draft: &Draft, arms: &[Vec<Arm>], cluster: &Cluster) -> (Point, f64) {
    const MARGIN_M: f64 = 2.5;
    if let Some(round) = cluster.roundabout {
        return (round.centre, round.radius - 0.5);
    }
    let weighted = cluster.members.iter().map(|&node| {
        let is_main = arms[node].iter().filter(|arm| draft.links[arm.edge].carries_cars()).count() > 2;
        draft.nodes[node].point.extend(1.0) * if is_main { 100.0 } else { 1.0 }
    });
    let sum: glam::DVec3 = weighted.sum();
    let centre = snap(sum.truncate() / sum.z);
    let extent = cluster.members.iter().map(|&node| draft.nodes[node].point.distance(centre)).fold(0.0, f64::max);
    (centre, Point::new(extent, MARGIN_M).length().max(extent + 0.6))
}
