//! Where people walk, as one graph, which is connected unless it is a map's.

mod draft;
mod gathering;
mod sidewalks;

pub(crate) use sidewalks::{Sidewalks, StreetCorner};

use super::park_walks::ParkWalks;
use super::route::{cheapest, draped};
use super::{Extent, Roads, Route};
use crate::city::{Building, KERB_HEIGHT_M, Paved};
use crate::geom::{Bounds, BoxTree, Point, line};
use gathering::Gathering;
use glam::DVec3;
use petgraph::graph::{NodeIndex, UnGraph};
use std::sync::OnceLock;

/// In metres a second.
const WALKING_SPEED: f64 = 1.35;
const CLIMBING_SPEED: f64 = 0.7;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum WalkwayKind {
    Sidewalk,
    Crossing,
    /// A pedestrian street.
    Path,
    Steps,
    ParkPath,
    /// From a sidewalk to a door, which is its second end.
    Door,
}

impl WalkwayKind {
    pub fn name(self) -> &'static str {
        ["sidewalk", "crossing", "path", "steps", "park_path", "door"][self as usize]
    }
}

#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Walkway {
    pub kind: WalkwayKind,
    /// Its two nodes. It is walked both ways.
    pub ends: [usize; 2],
    /// From the first to the second.
    pub points: Vec<Point>,
    /// The bridge, ramp or tunnel that it is on.
    pub(crate) off_grade: Option<Paved>,
    /// The width of its sidewalk or path, along a map's street.
    pub(crate) width: Option<f64>,
}

impl Walkway {
    fn seconds(&self) -> f64 {
        line::length(&self.points) / if self.kind == WalkwayKind::Steps { CLIMBING_SPEED } else { WALKING_SPEED }
    }
}

pub struct Walkways<'a> {
    roads: &'a Roads,
    nodes: Vec<Point>,
    ways: Vec<Walkway>,
    /// For each building.
    doors: Vec<Option<usize>>,
    /// The building at each node that is a door.
    buildings: foldhash::HashMap<usize, usize>,
    router: OnceLock<(UnGraph<(), f64>, BoxTree)>,
}

impl<'a> Walkways<'a> {
    pub fn new(roads: &'a Roads) -> Self {
        Self::within(roads, &Extent::new(roads, None))
    }

    /// Those of a map, or of less than the whole city, need not be connected.
    pub(crate) fn within(roads: &'a Roads, extent: &Extent) -> Self {
        let plan = roads.plan();
        let mut gathering = Gathering::of_streets(Sidewalks { roads }, extent);
        let door = |it: &Building| {
            if extent.meets(Bounds::around(it.door.truncate(), 0.0)) { gathering.add_door(it) } else { None }
        };
        let doors: Vec<Option<usize>> = plan.buildings.iter().map(door).collect();
        for block in
            plan.blocks.iter().filter(|it| !plan.districts[it.district].is_mapped && extent.meets(it.outline.bounds()))
        {
            let parks = (0..block.cores.len()).filter_map(|core| ParkWalks::of(block, core));
            parks.for_each(|walks| gathering.add_park(&walks, block.sidewalk_width));
        }
        let (ways, numbers) = gathering.draft.finish(extent.is_whole() && plan.extract.is_none());
        let mut nodes = vec![Point::ZERO; numbers.iter().flatten().count()];
        for way in &ways {
            (nodes[way.ends[0]], nodes[way.ends[1]]) = (way.points[0], way.points[way.points.len() - 1]);
        }
        let doors: Vec<Option<usize>> = doors.into_iter().map(|door| numbers[door?]).collect();
        let buildings = doors.iter().enumerate().filter_map(|(building, door)| Some(((*door)?, building))).collect();
        Self { roads, nodes, ways, doors, buildings, router: OnceLock::new() }
    }

    pub fn nodes(&self) -> &[Point] {
        &self.nodes
    }

    pub fn ways(&self) -> &[Walkway] {
        &self.ways
    }

    /// The node at a building's door.
    pub fn door(&self, building: usize) -> Option<usize> {
        self.doors[building]
    }

    /// The building whose door a node is.
    pub fn building_at(&self, node: usize) -> Option<usize> {
        self.buildings.get(&node).copied()
    }

    /// A way from its first node to its second, on the surface.
    pub fn points(&self, way: usize) -> Vec<DVec3> {
        let (plan, Walkway { kind, ends, points, off_grade, .. }) = (self.roads.plan(), &self.ways[way]);
        if let Some(paved) = *off_grade {
            let kerb = if *kind == WalkwayKind::Crossing { 0.0 } else { KERB_HEIGHT_M };
            return draped(points, |point| plan.paving_height(paved, point) + kerb);
        }
        let raised = |point: Point| plan.ground.street_height(point) + KERB_HEIGHT_M;
        let mut lifted = match (kind, &plan.ground.relief) {
            (WalkwayKind::Crossing, _) => draped(points, |point| plan.ground.grade.height(point)),
            (WalkwayKind::ParkPath, Some(relief)) => draped(points, |point| relief.verge.height(point) + KERB_HEIGHT_M),
            (WalkwayKind::Door, _) => points.iter().map(|&point| draped(&[point], raised)[0]).collect(),
            _ => draped(points, raised),
        };
        let last = lifted.len() - 1;
        if *kind == WalkwayKind::Crossing {
            [0, last].into_iter().for_each(|end| lifted[end] = draped(&[lifted[end].truncate()], raised)[0]);
        }
        if let Some(building) = self.building_at(ends[1]) {
            lifted[last] = plan.buildings[building].door;
        }
        lifted
    }

    /// The quickest way on foot between the nodes nearest to two points. Its `steps` are ways.
    pub fn route(&self, from: Point, to: Point) -> Option<Route> {
        let (graph, tree) = self.router.get_or_init(|| {
            let edges = self.ways.iter().map(|way| (way.ends[0] as u32, way.ends[1] as u32, way.seconds()));
            (UnGraph::from_edges(edges), BoxTree::new(self.nodes.iter().map(|&node| Bounds::around(node, 0.0))))
        });
        let nearest = |point: Point| tree.nearest(point, |node| Some(self.nodes[node].distance(point)));
        let (first, last) = (nearest(from)?, nearest(to)?);
        let least_left = |node: usize| self.nodes[node].distance(self.nodes[last]) / WALKING_SPEED;
        let (seconds, nodes) = cheapest(graph, [first, last], least_left)?;
        let mut route = Route { steps: Vec::new(), points: Vec::new(), length: 0.0, seconds };
        for pair in nodes.windows(2) {
            let between = graph.edges_connecting(NodeIndex::new(pair[0]), NodeIndex::new(pair[1]));
            let way = petgraph::visit::EdgeRef::id(&between.min_by(|a, b| a.weight().total_cmp(b.weight()))?).index();
            let mut points = self.points(way);
            if self.ways[way].ends[0] != pair[0] {
                points.reverse();
            }
            route.points.pop();
            route.points.extend(points);
            route.length += line::length(&self.ways[way].points);
            route.steps.push(way);
        }
        Some(route)
    }
}
