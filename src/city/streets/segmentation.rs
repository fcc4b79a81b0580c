//! Segmentation: cuts temporal streets wherever they meet, at any angle, into a planar network.

use crate::city::plan::network::{Edge, Network};
use crate::city::plan::profile::{Profile, TemporalStreet};
use crate::geom::{Bounds, Point, SpatialIndex, line, snap, turn};
use rayon::prelude::*;

/// Points closer than this are one point.
const SAME_POINT_M: f64 = 0.12;
/// A point closer than this to a segment is on it.
const ON_SEGMENT_M: f64 = 0.05;
/// A sharper turn than this in a street is an intersection of its own: a bend.
const BEND_RADIANS: f64 = 0.62;
/// Cutting moves lines by a hair, which can make new crossings. They die out in a few rounds.
const MOST_ROUNDS: usize = 16;

pub fn segment(streets: &[TemporalStreet]) -> Network {
    let mut vertices = Vertices { points: Vec::new(), index: SpatialIndex::new(8.0) };
    let mut segments: Vec<Segment> = Vec::new();
    for street in streets {
        let ids: Vec<usize> = street.points.iter().map(|&point| vertices.id(point)).collect();
        segments.extend(Segment::chain(&ids, street.profile));
    }
    for _ in 0..MOST_ROUNDS {
        drop_doubles(&mut segments);
        let cuts = find_cuts(&segments, &vertices.points);
        if cuts.iter().all(Vec::is_empty) {
            break;
        }
        segments = segments.iter().zip(cuts).flat_map(|(segment, cuts)| segment.cut(&cuts, &mut vertices)).collect();
    }
    drop_doubles(&mut segments);
    link(&segments, &vertices.points)
}

struct Vertices {
    points: Vec<Point>,
    index: SpatialIndex,
}

impl Vertices {
    fn id(&mut self, point: Point) -> usize {
        let near = self.index.near(Bounds::around(point, SAME_POINT_M));
        near.into_iter().find(|&id| self.points[id].distance(point) < SAME_POINT_M).unwrap_or_else(|| {
            self.index.insert(self.points.len(), Bounds::around(point, 0.0));
            self.points.push(snap(point));
            self.points.len() - 1
        })
    }
}

#[derive(Debug, Clone, Copy)]
struct Segment {
    /// The lower number first.
    ends: [usize; 2],
    profile: Profile,
}

impl Segment {
    fn chain(ids: &[usize], profile: Profile) -> Vec<Self> {
        let pairs = ids.windows(2).filter(|pair| pair[0] != pair[1]);
        pairs.map(|pair| Self { ends: [pair[0].min(pair[1]), pair[0].max(pair[1])], profile }).collect()
    }

    fn cut(&self, cuts: &[Point], vertices: &mut Vertices) -> Vec<Self> {
        let mut ids: Vec<usize> =
            cuts.iter().map(|&cut| vertices.id(cut)).filter(|id| !self.ends.contains(id)).collect();
        let [a, b] = self.ends.map(|id| vertices.points[id]);
        let along = |id: usize| (vertices.points[id] - a).dot(b - a);
        ids.sort_by(|&p, &q| along(p).total_cmp(&along(q)).then(p.cmp(&q)));
        Self::chain(&[&self.ends[..1], &ids, &self.ends[1..]].concat(), self.profile)
    }
}

/// Of segments that coincide, the highest in rank stays.
fn drop_doubles(segments: &mut Vec<Segment>) {
    segments.sort_by_key(|segment| segment.ends);
    segments.dedup_by(|next, kept| {
        let is_double = next.ends == kept.ends;
        if is_double && next.profile.outranks(&kept.profile) {
            kept.profile = next.profile;
        }
        is_double
    });
}

/// For each segment, the points where others cross or touch it.
fn find_cuts(segments: &[Segment], points: &[Point]) -> Vec<Vec<Point>> {
    let lines: Vec<[Point; 2]> = segments.iter().map(|segment| segment.ends.map(|id| points[id])).collect();
    let index = SpatialIndex::of_lines(50.0, lines.iter().map(|line| &line[..]));
    let lies_on = |point: Point, [a, b]: [Point; 2]| {
        let closest = line::closest_on_segment(a, b, point);
        closest != a && closest != b && point != b && closest.distance(point) < ON_SEGMENT_M
    };
    let cuts_of = |i: usize| {
        let (ours, bounds) = (lines[i], Bounds::of(&lines[i]).grown(ON_SEGMENT_M));
        let mut cuts = Vec::new();
        for j in
            index.near_line(&ours, ON_SEGMENT_M).into_iter().filter(|&j| j != i && bounds.meets(Bounds::of(&lines[j])))
        {
            let theirs = lines[j];
            let known = cuts.len();
            cuts.extend(theirs.into_iter().filter(|&end| lies_on(end, ours)));
            let touches = cuts.len() > known || ours.iter().any(|&end| theirs.contains(&end) || lies_on(end, theirs));
            // Both segments work the crossing out in the same order, so they get the same bits.
            let ([a, b], [c, d]) = (lines[i.min(j)], lines[i.max(j)]);
            let crossing = line::crossing(a, b, c, d).filter(|_| !touches).map(|t| a.lerp(b, t));
            cuts.extend(crossing.filter(|&point| line::closest_on_segment(c, d, point).distance(point) < ON_SEGMENT_M));
        }
        cuts
    };
    (0..lines.len()).into_par_iter().with_min_len(256).map(cuts_of).collect()
}

/// Strings segments together into edges, from node to node.
fn link(segments: &[Segment], points: &[Point]) -> Network {
    let mut around: Vec<Vec<usize>> = vec![Vec::new(); points.len()];
    for (i, segment) in segments.iter().enumerate() {
        segment.ends.iter().for_each(|&end| around[end].push(i));
    }
    let across = |segment: usize, from: usize| segments[segment].ends[0] + segments[segment].ends[1] - from;
    let is_node = |vertex: usize| match around[vertex][..] {
        [a, b] => {
            let bend = turn(points[vertex] - points[across(a, vertex)], points[across(b, vertex)] - points[vertex]);
            segments[a].profile != segments[b].profile || bend.abs() > BEND_RADIANS
        }
        _ => true,
    };
    let is_node: Vec<bool> = (0..points.len()).map(is_node).collect();

    let mut chains: Vec<(Vec<usize>, Profile)> = Vec::new();
    let mut used = vec![false; segments.len()];
    // A loop with no node is reached last, from any of its vertices.
    for start in (0..points.len()).filter(|&vertex| is_node[vertex]).chain(0..points.len()) {
        for &first in &around[start] {
            let (mut chain, mut segment) = (vec![start], first);
            while !std::mem::replace(&mut used[segment], true) {
                let vertex = across(segment, chain[chain.len() - 1]);
                chain.push(vertex);
                if !is_node[vertex] {
                    segment = around[vertex][0] + around[vertex][1] - segment;
                }
            }
            let (profile, middle) = (segments[first].profile, chain.len() / 2);
            match chain[..] {
                [_] => {}
                [a, .., b] if a == b => {
                    chains.extend([(chain[..=middle].to_vec(), profile), (chain[middle..].to_vec(), profile)])
                }
                _ => chains.push((chain, profile)),
            }
        }
    }
    number(chains, points)
}

/// Numbers nodes from west to east and edges by their nodes, so that input order leaves no trace.
fn number(chains: Vec<(Vec<usize>, Profile)>, points: &[Point]) -> Network {
    let order = |a: &Point, b: &Point| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y));
    let mut nodes: Vec<Point> =
        chains.iter().flat_map(|(chain, _)| [points[chain[0]], points[chain[chain.len() - 1]]]).collect();
    nodes.sort_by(order);
    nodes.dedup();
    let edge = |(mut chain, profile): (Vec<usize>, Profile)| {
        let node = |vertex: usize| nodes.partition_point(|node| order(node, &points[vertex]).is_lt());
        let (a, b) = (node(chain[0]), node(chain[chain.len() - 1]));
        if a > b {
            chain.reverse();
        }
        let whole: Vec<Point> = chain.iter().map(|&vertex| points[vertex]).collect();
        Edge { from: a.min(b), to: a.max(b), points: line::simplify(&whole, 0.004), profile }
    };
    let mut edges: Vec<Edge> = chains.into_iter().map(edge).collect();
    edges.sort_by(|a, b| (a.from, a.to).cmp(&(b.from, b.to)).then(order(&a.points[1], &b.points[1])));
    Network { nodes, edges }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::{heading, ring};

    fn degrees(lines: Vec<Vec<Point>>) -> Vec<usize> {
        let streets: Vec<_> = lines.into_iter().map(|points| Profile::ROAD.along(points)).collect();
        let mut degrees = segment(&streets).degrees();
        degrees.sort();
        degrees
    }

    fn through_origin(radians: f64) -> Vec<Point> {
        vec![heading(radians) * -100.0, heading(radians) * 100.0]
    }

    #[test]
    fn lines_at_any_angle_meet_in_one_node() {
        assert_eq!(
            degrees(vec![through_origin(0.1), through_origin(0.13), through_origin(2.0)]),
            [1, 1, 1, 1, 1, 1, 6]
        );
    }

    #[test]
    fn a_line_that_stops_a_hair_short_makes_a_tee() {
        assert_eq!(
            degrees(vec![through_origin(0.0), vec![Point::new(3.0, 0.02), Point::new(9.0, 50.0)]]),
            [1, 1, 1, 3]
        );
    }

    #[test]
    fn overlapping_lines_become_one() {
        assert_eq!(degrees(vec![through_origin(0.7), vec![heading(0.7) * 30.0, heading(0.7) * 170.0]]), [1, 1]);
    }

    #[test]
    fn a_smooth_loop_gets_two_nodes() {
        assert_eq!(degrees(vec![ring::closed(&ring::circle(Point::ZERO, 80.0, 24))]), [2, 2]);
    }
}
