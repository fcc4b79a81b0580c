//! Joins the districts' networks into one. It touches no block: all it changes lies within ring avenues.
//!
//! Where an outline runs beside an earlier district's ring avenue, its own avenue is dropped and its streets
//! carry on to the earlier one.

use super::segmentation::segment;
use crate::city::plan::network::{Arm, Edge, Network};
use crate::city::plan::profile::{Profile, Role, TemporalStreet};
use crate::city::sites::SHARING_DISTANCE_M;
use crate::geom::{Bounds, Groups, Point, SpatialIndex, line, shortest_line};

/// A little over the sharing distance, so that outlines exactly that far apart share too.
const BAND_M: f64 = SHARING_DISTANCE_M + 0.02;
/// How far a street keeps its line to reach the shared avenue before it turns towards it instead.
const LONGEST_RUN_ON_M: f64 = 8.0;
const WIDEST_AVENUE_M: f64 = 60.0;
/// The network is cut anew after each of this many links, and then takes all the rest at once.
const LINKS_ONE_BY_ONE: usize = 32;

pub fn join(districts: &[&Network], roads: &[TemporalStreet]) -> Network {
    let mut rings = Rings { segments: Vec::new(), index: SpatialIndex::new(60.0) };
    let mut streets: Vec<TemporalStreet> = roads.to_vec();
    for district in districts {
        let mut own: Vec<TemporalStreet> = district.edges.iter().flat_map(|edge| rings.weld(edge)).collect();
        let links = rings.links_across_narrow_gaps(district);
        own.iter().filter(|street| street.profile.role == Role::Ring).for_each(|street| rings.add(street));
        own.extend(links);
        streets.extend(own);
    }
    let mut network = segment(&streets);
    for _ in 0..districts.len().min(LINKS_ONE_BY_ONE) {
        let Some(link) = link_between_parts(&network) else { return network };
        streets.push(link);
        network = segment(&streets);
    }
    let links = links_between_all_parts(&network);
    if links.is_empty() { network } else { segment(&[streets, links].concat()) }
}

/// The ring avenues kept so far: each segment and its width.
struct Rings {
    segments: Vec<(Point, Point, f64)>,
    index: SpatialIndex,
}

impl Rings {
    fn add(&mut self, street: &TemporalStreet) {
        for pair in street.points.windows(2) {
            self.index.insert_line(self.segments.len(), pair);
            self.segments.push((pair[0], pair[1], street.profile.width));
        }
    }

    /// The nearest point within `reach`, and the avenue's width there.
    fn nearest(&self, point: Point, reach: f64) -> Option<(Point, f64)> {
        let near = self.index.near(Bounds::around(point, reach)).into_iter().map(|i| self.segments[i]);
        let found = near.map(|(a, b, width)| (line::closest_on_segment(a, b, point), width));
        found
            .filter(|found| found.0.distance(point) <= reach)
            .min_by(|a, b| a.0.distance(point).total_cmp(&b.0.distance(point)))
    }

    /// The parts of an edge that lie clear of the kept avenues, each carried on to meet them.
    fn weld(&self, edge: &Edge) -> Vec<TemporalStreet> {
        let mut shared = self.shared_spans(&edge.points);
        if shared.is_empty() {
            return vec![edge.street()];
        }
        let length = edge.length();
        shared.push([f64::INFINITY; 2]);
        let mut parts = Vec::new();
        let mut clear_from: Option<f64> = None;
        for [from, to] in shared {
            let (start, end) = (clear_from.unwrap_or(0.0), from.min(length));
            if end - start > 1e-6 {
                let mut points = line::slice(&edge.points, start, end);
                if from <= length {
                    points.extend(self.run_on(line::walk(&edge.points, end)));
                }
                if clear_from.is_some() {
                    let (point, direction) = line::walk(&edge.points, start);
                    points.splice(0..0, self.run_on((point, -direction)));
                }
                parts.push(edge.profile.along(points));
            }
            clear_from = Some(start.max(to));
        }
        parts
    }

    /// The stretches of a line that lie within the band, as distances along it, in order of their starts.
    fn shared_spans(&self, points: &[Point]) -> Vec<[f64; 2]> {
        let mut spans = Vec::new();
        let mut start = 0.0;
        for pair in points.windows(2) {
            let (length, direction) = (pair[0].distance(pair[1]), (pair[1] - pair[0]).normalize());
            for (a, b, _) in self.index.near_line(pair, BAND_M).into_iter().map(|i| self.segments[i]) {
                let is_in_band = |along: f64| {
                    let point = pair[0] + direction * along;
                    line::closest_on_segment(a, b, point).distance(point) <= BAND_M
                };
                let closest = line::closest_between(pair[0], pair[1], a, b).0.distance(pair[0]);
                if is_in_band(closest) {
                    spans.push([0.0, length].map(|end| start + last_true(closest, end, is_in_band)));
                }
            }
            start += length;
        }
        spans.sort_by(|a, b| a[0].total_cmp(&b[0]));
        spans
    }

    /// Where a street that has entered the band meets the avenue.
    fn run_on(&self, (from, direction): (Point, Point)) -> Option<Point> {
        let ray = [from, from + direction * LONGEST_RUN_ON_M];
        let near = self.index.near_line(&ray, 0.1).into_iter().map(|i| self.segments[i]);
        let meetings = near
            .map(|(a, b, _)| line::closest_between(ray[0], ray[1], a, b))
            .filter(|(ours, theirs)| ours.distance(*theirs) < 0.05);
        let ahead = meetings.map(|meeting| meeting.1).min_by(|a, b| a.distance(from).total_cmp(&b.distance(from)));
        let stays_in_band = |hit: &Point| self.nearest(from.midpoint(*hit), BAND_M).is_some();
        ahead.filter(stays_in_band).or_else(|| Some(self.nearest(from, BAND_M + 0.1)?.0))
    }

    /// Avenues whose paving overlaps are tied together at each junction. The ties merge into intersections later.
    fn links_across_narrow_gaps(&self, network: &Network) -> Vec<TemporalStreet> {
        let link = |(arms, &node): (Vec<Arm>, &Point)| {
            let ring =
                arms.iter().map(|arm| network.edges[arm.edge].profile).find(|profile| profile.role == Role::Ring)?;
            let (across, width) = self.nearest(node, (ring.width + WIDEST_AVENUE_M) / 2.0)?;
            let runs_along =
                arms.iter().any(|&arm| network.first_direction(arm).dot((across - node).normalize_or_zero()) > 0.7);
            let is_narrow = (BAND_M..(ring.width + width) / 2.0).contains(&across.distance(node));
            (is_narrow && !runs_along).then(|| Profile { role: Role::Main, ..ring }.along(vec![node, across]))
        };
        network.arms().into_iter().zip(&network.nodes).filter_map(link).collect()
    }
}

/// Bisects for the last value from `inside` towards `outside` at which `test` holds.
fn last_true(mut inside: f64, mut outside: f64, test: impl Fn(f64) -> bool) -> f64 {
    if test(outside) {
        return outside;
    }
    while (outside - inside).abs() > 1e-4 {
        let middle = (inside + outside) / 2.0;
        *(if test(middle) { &mut inside } else { &mut outside }) = middle;
    }
    inside
}

/// The shortest straight link from the first part of a network to another. It can cross no district.
fn link_between_parts(network: &Network) -> Option<TemporalStreet> {
    let mut groups = network.components();
    let (ours, theirs): (Vec<&Edge>, Vec<&Edge>) = outer_edges(network).partition(|edge| groups.of(edge.from) == 0);
    shortest_link(&ours, &theirs)
}

fn links_between_all_parts(network: &Network) -> Vec<TemporalStreet> {
    let (edges, mut parts): (Vec<&Edge>, _) = (outer_edges(network).collect(), network.components());
    let mut groups = Groups::new(edges.len());
    let mut first_of_part = vec![None; network.nodes.len()];
    for (i, edge) in edges.iter().enumerate() {
        groups.join(i, *first_of_part[parts.of(edge.from)].get_or_insert(i));
    }
    let link = |a: usize, b: usize| shortest_link(&[edges[a]], &[edges[b]]);
    let boxes: Vec<Bounds> = edges.iter().map(|edge| Bounds::of(&edge.points)).collect();
    let pairs = groups.span(&boxes, |a, b| link(a, b).map_or(f64::INFINITY, |it| line::length(&it.points)));
    pairs.into_iter().filter_map(|[a, b]| link(a, b)).collect()
}

fn outer_edges(network: &Network) -> impl Iterator<Item = &Edge> {
    network.edges.iter().filter(|edge| edge.profile.role >= Role::Road)
}

fn shortest_link(ours: &[&Edge], theirs: &[&Edge]) -> Option<TemporalStreet> {
    let segments = |edges: &[&Edge]| -> (Vec<usize>, Vec<[Point; 2]>) {
        let numbered = edges.iter().enumerate();
        numbered.flat_map(|(i, edge)| edge.points.windows(2).map(move |pair| (i, [pair[0], pair[1]]))).unzip()
    };
    let ((our_edge, our_segments), (their_edge, their_segments)) = (segments(ours), segments(theirs));
    let rank = |[from, to]: [Point; 2], i: usize, j: usize| (from.distance(to), their_edge[j], i, j);
    let ([from, to], i) = shortest_line(&our_segments, &their_segments, rank)?;
    // Passing both lines by a little makes sure of the crossing, however small the gap.
    let past = (to - from).normalize_or_zero() * if from.distance(to) < 0.3 { 0.3 } else { 0.0 };
    Some(Profile { role: Role::Main, ..ours[our_edge[i]].profile }.along(vec![from - past, to + past]))
}
