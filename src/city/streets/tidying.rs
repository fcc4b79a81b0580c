//! Mends a district's raw network: what lies outside, what hangs loose, and corners to round.

use super::segmentation::segment;
use super::thinning;
use crate::city::plan::network::{Edge, Network};
use crate::city::plan::profile::{Profile, Role, TemporalStreet};
use crate::city::sites::soundings::Soundings;
use crate::config::Streets;
use crate::geom::{Bounds, BoxTree, Point, line, ring, turn};

/// A dead end that reaches less than this past the crossing street's kerb is only an overshoot.
const SHORTEST_STUB_M: f64 = 12.0;
const LOOP_RADIUS_M: f64 = 28.0;

/// The network without the edges that `keep` refuses.
pub fn filtered(network: Network, mut keep: impl FnMut(&Edge) -> bool) -> Network {
    let kept: Vec<TemporalStreet> = network.edges.iter().filter(|edge| keep(edge)).map(Edge::street).collect();
    if kept.len() == network.edges.len() { network } else { segment(&kept) }
}

/// The network of all that lies within the outline.
pub fn cut_at_outline(streets: Vec<TemporalStreet>, outline: &[Point]) -> Network {
    // A drawn street may roam the world, and cross itself there at great cost.
    let window = Bounds::of(outline).grown(1.0);
    let (mut near, mut is_shortened) = (Vec::new(), false);
    for street in streets {
        let is_near = |a: &Point, b: &Point| street.profile.role != Role::Drawn || window.span_of(*a, *b).is_some();
        let runs: Vec<&[Point]> = street.points.chunk_by(is_near).collect();
        is_shortened |= runs.len() > 1;
        near.extend(runs.into_iter().filter(|run| run.len() > 1).map(|run| street.profile.along(run.to_vec())));
    }
    let network = segment(&near);
    let is_inside =
        |edge: &&Edge| edge.profile.role == Role::Ring || ring::contains(outline, line::middle(&edge.points));
    let inside: Vec<TemporalStreet> = network.edges.iter().filter(is_inside).map(Edge::street).collect();
    if inside.len() == network.edges.len() && !is_shortened { network } else { segment(&inside) }
}

/// One network, with no overshoots and no street right beside another.
pub fn make_whole(crossed: Network) -> Network {
    thinning::merge_parallel(&keep_reachable(join_drawn(prune_stubs(crossed))))
}

/// Stops streets at the shore, if there is `water`, and rounds a suburb's corners.
pub fn finish(mut network: Network, pattern: &Streets, water: Option<&Soundings>) -> Network {
    if let Some(soundings) = water {
        network = thinning::stop_at_shore(&network, soundings);
    }
    if matches!(pattern, Streets::Suburb(_)) {
        network = round_corners(network);
    }
    keep_reachable(prune_stubs(network))
}

pub fn prune_stubs(network: Network) -> Network {
    let arms = network.arms();
    let kerb =
        |node: usize| arms[node].iter().map(|arm| network.edges[arm.edge].profile.width / 2.0).fold(0.0, f64::max);
    let is_stub = |edge: &Edge| {
        let mut ends = [(edge.from, edge.to), (edge.to, edge.from)].into_iter();
        ends.any(|(tip, root)| {
            arms[tip].len() == 1 && arms[root].len() > 1 && edge.length() < kerb(root) + SHORTEST_STUB_M
        })
    };
    let stubs: Vec<bool> = network.edges.iter().map(is_stub).collect();
    let mut stubs = stubs.into_iter();
    filtered(network, |_| stubs.next() == Some(false))
}

/// Drops the streets that cannot be reached from the ring avenue.
pub fn keep_reachable(network: Network) -> Network {
    let mut groups = network.components();
    let main = network.edges.iter().find(|edge| edge.profile.role == Role::Ring).map(|edge| groups.of(edge.from));
    filtered(network, |edge| Some(groups.of(edge.from)) == main)
}

/// Carries a drawn street on to another where it stops just short of one, or where it meets none.
pub fn join_drawn(network: Network) -> Network {
    const NEAR_MISS_M: f64 = 8.0;
    let (mut groups, degrees) = (network.components(), network.degrees());
    let Some(ring_node) = network.edges.iter().find(|edge| edge.profile.role == Role::Ring).map(|edge| edge.from)
    else {
        return network;
    };
    let main = groups.of(ring_node);
    let is_target = |edge: &&Edge| groups.of(edge.from) == main && edge.profile.role != Role::Drawn;
    let targets: Vec<&Edge> = network.edges.iter().filter(is_target).collect();
    let tree = BoxTree::new(targets.iter().map(|edge| Bounds::of(&edge.points)));
    let mut links = Vec::new();
    for edge in network.edges.iter().filter(|edge| edge.profile.role == Role::Drawn) {
        for node in [edge.from, edge.to] {
            if degrees[node] > 1 && groups.of(node) == groups.of(ring_node) {
                continue;
            }
            let nearest_on = |i: usize| line::nearest(&targets[i].points, network.nodes[node]);
            let distance =
                |i: usize| (targets[i].from != node && targets[i].to != node).then(|| nearest_on(i).distance);
            let Some(target) = tree.nearest(network.nodes[node], distance) else { continue };
            let near = nearest_on(target);
            if groups.join(node, ring_node) || near.distance < targets[target].profile.width / 2.0 + NEAR_MISS_M {
                links.push(edge.profile.along(vec![network.nodes[node], near.point]));
            }
        }
    }
    if links.is_empty() {
        network
    } else {
        segment(&network.edges.iter().map(Edge::street).chain(links).collect::<Vec<_>>())
    }
}

/// Turns each corner of two lesser streets into a curve, so that they read as one loop.
pub fn round_corners(network: Network) -> Network {
    let index = network.index();
    let mut cuts = vec![[0.0; 2]; network.edges.len()];
    let mut curves = Vec::new();
    for (node, arms) in network.arms().iter().enumerate() {
        let &[a, b] = &arms[..] else { continue };
        let (first, second) = (&network.edges[a.edge], &network.edges[b.edge]);
        let bend = turn(-network.first_direction(a), network.first_direction(b)).abs();
        let reach = (LOOP_RADIUS_M * libm::tan(bend / 2.0)).min(0.45 * first.length().min(second.length()));
        let corner = network.nodes[node];
        let is_foreign =
            |&i: &usize| i != a.edge && i != b.edge && line::nearest(&network.edges[i].points, corner).distance < reach;
        if first.profile != second.profile
            || first.profile.role != Role::Lesser
            || reach < 3.0
            || index.near(Bounds::around(corner, reach)).iter().any(is_foreign)
        {
            continue;
        }
        let [from, to] = [a, b].map(|arm| line::walk(&network.outward(arm), reach).0);
        curves.push(curve(from, corner, to, first.profile));
        [a, b].into_iter().for_each(|arm| cuts[arm.edge][arm.end] = reach);
    }
    let shortened = network
        .edges
        .iter()
        .zip(cuts)
        .map(|(edge, cut)| edge.profile.along(line::slice(&edge.points, cut[0], edge.length() - cut[1])));
    segment(&shortened.chain(curves).collect::<Vec<_>>())
}

/// A quadratic Bézier curve.
fn curve(from: Point, corner: Point, to: Point, profile: Profile) -> TemporalStreet {
    let point = |t: f64| from.lerp(corner, t).lerp(corner.lerp(to, t), t);
    profile.along((0..=6).map(|step| point(f64::from(step) / 6.0)).collect())
}
