//! Ties a hillside's streets together: loose ends carry on to the next street, and links cross from level to level.

use super::contours::Hillside;
use crate::city::plan::network::{Arm, Edge, Network};
use crate::city::plan::profile::{Profile, Role, TemporalStreet};
use crate::geom::{Bounds, Point, SpatialIndex, heading, line, ring};
use crate::noise::Seed;

/// A street meets another at no sharper an angle than the one with this sine.
const SQUAREST: f64 = 0.62;
/// A new street that would end this near a junction goes to that junction.
const SNAP_M: f64 = 18.0;

struct Rays<'a> {
    network: &'a Network,
    index: SpatialIndex,
    degrees: Vec<usize>,
}

struct Hit {
    at: Point,
    edge: usize,
    is_square: bool,
}

impl<'a> Rays<'a> {
    fn new(network: &'a Network) -> Self {
        Self { network, index: network.index(), degrees: network.degrees() }
    }

    /// The first street on the way, past the one that the ray starts on.
    fn cast(&self, from: Point, direction: Point, reach: f64) -> Option<Hit> {
        let ray = [from + direction * 0.5, from + direction * reach];
        let near = self.index.near_line(&ray, 0.0).into_iter();
        let segments = near.flat_map(|edge| self.network.edges[edge].points.windows(2).map(move |pair| (edge, pair)));
        let crossings =
            segments.filter_map(|(edge, pair)| Some((line::crossing(ray[0], ray[1], pair[0], pair[1])?, edge, pair)));
        let (share, edge, pair) = crossings.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let is_square = (pair[1] - pair[0]).normalize().perp_dot(direction).abs() > SQUAREST;
        Some(Hit { at: ray[0].lerp(ray[1], share), edge, is_square })
    }

    fn ends_of(&self, edge: usize) -> impl Iterator<Item = Point> {
        let Edge { from, to, .. } = self.network.edges[edge];
        [from, to].into_iter().map(|node| self.network.nodes[node])
    }

    fn landing(&self, hit: &Hit) -> Point {
        self.ends_of(hit.edge).find(|end| end.distance(hit.at) < SNAP_M).unwrap_or(hit.at)
    }
}

/// Straight on if that meets a street, and otherwise turning ever more.
pub fn carry_on_loose_ends(network: &Network, reach: f64) -> Vec<TemporalStreet> {
    let rays = Rays::new(network);
    let carry_on = |(arms, &tip): (Vec<Arm>, &Point)| {
        let [arm] = arms[..] else { return None };
        let profile = network.edges[arm.edge].profile;
        let ahead =
            (tip - line::walk(&network.outward(arm), 6.0).0).try_normalize().filter(|_| profile.role < Role::Drawn)?;
        let tries = [0.0, 0.5, 1.0, 1.5].into_iter().map(|radians: f64| {
            let hits = [radians, -radians]
                .map(|turn| rays.cast(tip, heading(turn).rotate(ahead), reach * (1.0 - 0.2 * radians)));
            let sound = hits.into_iter().flatten().filter(|hit| hit.is_square && hit.edge != arm.edge);
            sound.min_by(|a, b| a.at.distance(tip).total_cmp(&b.at.distance(tip)))
        });
        let end = rays.landing(&tries.flatten().next()?);
        let corner = tip + ahead * (0.3 * tip.distance(end)).min(12.0);
        Some(profile.along(line::filleted(&[tip, corner, end], 14.0)))
    };
    network.arms().into_iter().zip(&network.nodes).filter_map(carry_on).collect()
}

/// Links up and down the slope, at least `spacing` apart. Each place has its own luck, and the luckiest go first.
pub fn cross_the_slope(
    network: &Network,
    hillside: &Hillside,
    profile: Profile,
    spacing: f64,
    seed: Seed,
) -> Vec<TemporalStreet> {
    let (rays, faces) = (Rays::new(network), network.faces());
    let sides = network.sides(&faces);
    let is_inner: Vec<bool> = faces.iter().map(|face| ring::signed_area(&network.face_outline(face)) > 0.0).collect();
    let mut starts: Vec<(u64, usize, Point, Point, usize)> = Vec::new();
    for (i, edge) in network.edges.iter().enumerate() {
        let points = line::densify(&edge.points, 20.0);
        for around in points.windows(3).filter(|around| hillside.holds(around[1])) {
            let (at, left) = (around[1], (around[2] - around[0]).normalize().perp());
            let uphill = hillside.landform.uphill(at);
            let is_by_a_junction = [edge.from, edge.to]
                .into_iter()
                .any(|node| rays.degrees[node] > 2 && network.nodes[node].distance(at) < 25.0);
            if uphill.dot(left).abs() > 0.85 && !is_by_a_junction {
                let luck = |side: u64| seed.at(at.round().as_ivec2()).numbered(side).0;
                starts.extend([(luck(0), i, at, left, sides[i][0]), (luck(1), i, at, -left, sides[i][1])]);
            }
        }
    }
    starts.sort_by_key(|start| start.0);
    let (mut ties, mut index): (Vec<([Point; 2], usize)>, _) = (Vec::new(), SpatialIndex::new(spacing));
    for (_, _, from, direction, face) in starts.into_iter().filter(|start| is_inner[start.4]) {
        let near: Vec<_> =
            index.near(Bounds::around(from, spacing + 3.0 * hillside.gap)).into_iter().map(|i| ties[i]).collect();
        let is_crowded = |at: Point| {
            near.iter().any(|([a, b], own)| *own == face && line::closest_on_segment(*a, *b, at).distance(at) < spacing)
        };
        if is_crowded(from) {
            continue;
        }
        let Some(hit) = rays.cast(from, direction, 3.0 * hillside.gap).filter(|hit| hit.is_square) else { continue };
        let middle = from.midpoint(hit.at);
        let is_by_the_end = [direction.perp(), -direction.perp()]
            .into_iter()
            .any(|aside| rays.cast(middle, aside, 0.55 * spacing).is_some());
        if is_crowded(hit.at) || is_by_the_end || from.distance(hit.at) < 25.0 {
            continue;
        }
        // Two that nearly meet across a street make one crossing.
        let met = |at: Point| near.iter().flat_map(|tie| tie.0).find(|end| end.distance(at) < SNAP_M);
        let ends = [met(from).unwrap_or(from), met(hit.at).unwrap_or(rays.landing(&hit))];
        index.insert_line(ties.len(), &ends);
        ties.push((ends, face));
    }
    ties.into_iter().map(|(ends, _)| profile.along(ends.to_vec())).collect()
}
