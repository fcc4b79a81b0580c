//! Routes, and the search for those by car.

use super::{Lane, LaneGraph};
use crate::city::Paved;
use crate::geom::{Bounds, BoxTree, Point, line, snap_length};
use glam::DVec3;
use petgraph::EdgeType;
use petgraph::graph::{DiGraph, Graph, NodeIndex};

/// What a change of lane costs, and the length of street that it takes without more.
const LANE_CHANGE_S: f64 = 3.0;
const LANE_CHANGE_M: f64 = 30.0;

#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// The lanes or the walkways that it takes, in order.
    pub steps: Vec<usize>,
    /// The way itself, on the surface.
    pub points: Vec<DVec3>,
    /// In metres.
    pub length: f64,
    /// With no waiting.
    pub seconds: f64,
}

/// A line on a surface, with the vertices that it needs to keep within 2 cm of it, in whole millimetres.
pub(super) fn draped(points: &[Point], height: impl Fn(Point) -> f64) -> Vec<DVec3> {
    let lift = |point: Point| point.extend(height(point)).map(snap_length);
    let mut lifted = vec![lift(points[0])];
    for pair in points.windows(2) {
        let samples = line::densify(pair, 2.0).into_iter().map(|it| Point::new(it.distance(pair[0]), height(it)));
        let profile = line::simplify(&samples.collect::<Vec<Point>>(), 0.02);
        lifted.extend(profile[1..].iter().map(|it| pair[0].move_towards(pair[1], it.x).extend(it.y).map(snap_length)));
    }
    lifted
}

/// The cheapest way through a graph whose edges weigh what they cost. `least_left` never overestimates.
pub(super) fn cheapest<Kind: EdgeType>(
    graph: &Graph<(), f64, Kind>,
    [from, to]: [usize; 2],
    least_left: impl Fn(usize) -> f64,
) -> Option<(f64, Vec<usize>)> {
    let is_goal = |node: NodeIndex| node.index() == to;
    let found =
        petgraph::algo::astar(graph, NodeIndex::new(from), is_goal, |it| *it.weight(), |it| least_left(it.index()));
    found.map(|(cost, nodes)| (cost, nodes.into_iter().map(NodeIndex::index).collect()))
}

pub(super) struct LaneRouter {
    /// A node is the end of a lane.
    graph: DiGraph<(), f64>,
    /// The streets' lanes for cars, where a route can start and end.
    termini: Vec<usize>,
    tree: BoxTree,
    fastest: f64,
}

impl LaneRouter {
    pub fn new(lanes: &[Lane]) -> Self {
        let mut graph = DiGraph::new();
        lanes.iter().for_each(|_| _ = graph.add_node(()));
        for (i, lane) in lanes.iter().enumerate().filter(|(_, lane)| lane.usage.is_for_cars()) {
            let onward = lane.next.iter().filter(|&&next| lanes[next].usage.is_for_cars());
            let onward = onward.map(|&next| (next, lanes[next].length() / lanes[next].speed));
            let change = LANE_CHANGE_S * (LANE_CHANGE_M / lane.length()).max(1.0);
            let ways = onward.chain(lane.beside.iter().map(|&other| (other, change)));
            graph.extend_with_edges(ways.map(|(other, seconds)| (i as u32, other as u32, seconds)));
        }
        let is_terminus = |&i: &usize| lanes[i].usage.is_for_cars() && matches!(lanes[i].of, Paved::Street(_));
        let termini: Vec<usize> = (0..lanes.len()).filter(is_terminus).collect();
        let tree = BoxTree::new(termini.iter().map(|&i| Bounds::of(&lanes[i].curve.points())));
        Self { graph, termini, tree, fastest: lanes.iter().map(|lane| lane.speed).fold(0.0, f64::max) }
    }

    /// The nearest lane, and the share of it that lies before the point.
    fn terminus(&self, lanes: &[Lane], point: Point) -> Option<(usize, f64)> {
        let nearest = |i: usize| line::nearest(&lanes[self.termini[i]].curve.points(), point);
        let found = self.tree.nearest(point, |i| Some(nearest(i).distance))?;
        Some((self.termini[found], nearest(found).along / lanes[self.termini[found]].length()))
    }

    pub fn route(&self, graph: &LaneGraph, from: Point, to: Point) -> Option<Route> {
        let lanes = graph.lanes();
        let ((first, start), (last, end)) = (self.terminus(lanes, from)?, self.terminus(lanes, to)?);
        let least_left =
            |lane: usize| lanes[lane].curve.end().point.distance(lanes[last].curve.end().point) / self.fastest;
        let search = |lane: usize| cheapest(&self.graph, [lane, last], least_left);
        let mut steps = search(first)?.1;
        // A goal that lies behind is reached the long way round.
        if end < start && steps.iter().all(|&lane| lanes[lane].of == lanes[first].of) {
            let rounds = lanes[first].next.iter().filter_map(|&next| search(next));
            steps = [vec![first], rounds.min_by(|a, b| a.0.total_cmp(&b.0))?.1].concat();
        }
        let stretches: Vec<&[usize]> = steps.chunk_by(|&a, &b| lanes[a].of == lanes[b].of).collect();
        let (mut parts, mut seconds) = (Vec::new(), 0.0);
        for (i, stretch) in stretches.iter().enumerate() {
            let (from, to) = (if i == 0 { start } else { 0.0 }, if i + 1 == stretches.len() { end } else { 1.0 });
            let (entry, exit, third) = (&lanes[stretch[0]], &lanes[stretch[stretch.len() - 1]], (to - from) / 3.0);
            let part =
                |lane: &Lane, from: f64, to: f64| lane.curve.slice(from * lane.length(), to * lane.length()).points();
            let points = match stretch {
                [_] => part(entry, from, to),
                _ => [part(entry, from, from + third), part(exit, to - third, to)].concat(),
            };
            parts.push((entry.of, points));
            seconds += (to - from) * entry.length() / entry.speed;
        }
        let (roads, mut points, mut length) = (graph.roads(), Vec::new(), 0.0);
        for run in parts.chunk_by(|a, b| roads.is_grounded(a.0) && roads.is_grounded(b.0)) {
            let mut flat: Vec<Point> = run.iter().flat_map(|part| &part.1).copied().collect();
            flat.dedup_by(|a, b| a.distance(*b) < 0.01);
            points.pop();
            points.extend(draped(&flat, |point| roads.lane_height(run[0].0, point)));
            length += line::length(&flat);
        }
        Some(Route { steps, points, length, seconds })
    }
}
