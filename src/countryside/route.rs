//! Where a lane can go from its start: the cheapest way to every point of a lattice (Dijkstra, 1959), where climbing,
//! digging, turning, bridging and high ground all cost extra. So lanes keep to valleys and wind up hills.

use super::land::{Land, Spot};
use super::lane::{DEEPEST_EARTHWORK_M, LaneKind, Start, wanted_height};
use super::territory::Territory;
use crate::geom::{Point, line, smoothstep};
use glam::IVec2;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const CELL_M: f64 = 17.0;
/// A lane runs straight for this far from its start.
const THROAT_M: f64 = 16.0;
const CLEARANCE_M: f64 = 12.0;
/// No bridge goes farther from a shore than this.
const FARTHEST_FROM_SHORE_M: f64 = 22.0;
/// Rounding the corners shortens a route, so it is laid out less steep than it may be.
const GRADE_SHARE: f64 = 0.85;
/// Anticlockwise, about 22° apart.
const STEPS: [(i32, i32); 16] = [
    (1, 0),
    (2, 1),
    (1, 1),
    (1, 2),
    (0, 1),
    (-1, 2),
    (-1, 1),
    (-2, 1),
    (-1, 0),
    (-2, -1),
    (-1, -1),
    (-1, -2),
    (0, -1),
    (1, -2),
    (1, -1),
    (2, -1),
];
/// In metres of level lane, for going straight on and for each sharper turn.
const TURN_COSTS_M: [f64; 3] = [0.0, 3.0, 14.0];

#[derive(Clone, Copy)]
struct Visit {
    from: IVec2,
    /// The index of the step that led here.
    step: usize,
    height: f64,
    length: f64,
    cost: f64,
}

struct Node {
    /// None where no lane may go.
    spot: Option<Spot>,
    toll: f64,
    visit: Option<Visit>,
    is_settled: bool,
}

pub struct Routes<'a> {
    land: &'a Land,
    territory: &'a Territory,
    kind: LaneKind,
    start: Start,
    nodes: foldhash::HashMap<IVec2, Node>,
    /// Cheapest first.
    reached: Vec<IVec2>,
}

impl<'a> Routes<'a> {
    pub fn search(land: &'a Land, territory: &'a Territory, kind: LaneKind, start: Start, longest: f64) -> Self {
        let mut routes = Self { land, territory, kind, start, nodes: Default::default(), reached: Vec::new() };
        let climb = GRADE_SHARE * land.max_grade * THROAT_M;
        let height = land.spot(routes.point(IVec2::ZERO)).height.clamp(start.at.z - climb, start.at.z + climb);
        routes.node(IVec2::ZERO).visit =
            Some(Visit { from: IVec2::ZERO, step: 0, height, length: THROAT_M, cost: 0.0 });
        let mut waiting = BinaryHeap::from([Reverse((0, [0, 0]))]);
        while let Some(Reverse((_, cell))) = waiting.pop() {
            let (cell, node) = (IVec2::from(cell), routes.node(cell.into()));
            let was_settled = std::mem::replace(&mut node.is_settled, true);
            let Some(visit) = node.visit.filter(|visit| !was_settled && visit.length <= longest) else { continue };
            routes.reached.push(cell);
            for turn in -2..=2 {
                let Some(next) = routes.step(cell, visit, turn) else { continue };
                let to = cell + IVec2::from(STEPS[next.step]);
                let node = routes.node(to);
                if !node.is_settled && node.visit.is_none_or(|known| next.cost < known.cost) {
                    node.visit = Some(next);
                    waiting.push(Reverse((next.cost.to_bits(), to.to_array())));
                }
            }
        }
        routes
    }

    /// Smooth lines to the best places to end: far out, cheap to reach, level and well apart. Best first.
    pub fn courses(&self, shortest: f64) -> impl Iterator<Item = Vec<Point>> {
        const MOST: usize = 14;
        const APART_M: f64 = 50.0;
        let mut ends: Vec<(f64, IVec2)> =
            self.reached.iter().filter_map(|&cell| Some((self.merit(cell, shortest)?, cell))).collect();
        ends.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut chosen: Vec<IVec2> = Vec::new();
        for (_, cell) in ends {
            // Each is farther from the last, so that one bad stretch does not rule out them all.
            let apart = APART_M * (1.0 + 0.25 * chosen.len() as f64);
            if chosen.len() < MOST && chosen.iter().all(|&other| self.point(other).distance(self.point(cell)) > apart) {
                chosen.push(cell);
            }
        }
        chosen.into_iter().map(|cell| self.course(cell))
    }

    fn merit(&self, cell: IVec2, shortest: f64) -> Option<f64> {
        /// What a slope of 1 at the end is worth, as a share of the lane's length.
        const SLOPE_WEIGHT: f64 = 2.0;
        let (node, point) = (&self.nodes[&cell], self.point(cell));
        let (spot, visit) = (node.spot?, node.visit?);
        if visit.length < shortest
            || spot.shore < 30.0
            || (cell.x + cell.y) % 2 != 0
            || self.land.remoteness(point) > 0.85
        {
            return None;
        }
        let progress = 0.3 * point.distance(self.start.at.truncate()) + 0.7 * spot.from_town;
        let cramping = (60.0 - self.territory.depth(point)).max(0.0) / 60.0;
        Some(progress * (1.0 - SLOPE_WEIGHT * self.land.gradient(point).length() - cramping) - 0.1 * visit.cost)
    }

    fn course(&self, end: IVec2) -> Vec<Point> {
        let (mut cell, mut points) = (end, vec![self.point(end)]);
        while let Some(visit) = self.nodes[&cell].visit.filter(|_| cell != IVec2::ZERO) {
            cell = visit.from;
            points.push(self.point(cell));
        }
        points.push(self.start.at.truncate());
        points.reverse();
        // Irons out the lattice, but keeps the throat straight.
        for i in 2..points.len() - 1 {
            points[i] = points[i].lerp(points[i - 1].midpoint(points[i + 1]), 0.3);
        }
        line::smooth(&points, 3)
    }

    fn point(&self, cell: IVec2) -> Point {
        self.start.at.truncate() + self.start.heading.rotate(cell.as_dvec2() * CELL_M + Point::X * THROAT_M)
    }

    fn node(&mut self, cell: IVec2) -> &mut Node {
        let (point, land, territory, kind) = (self.point(cell), self.land, self.territory, self.kind);
        self.nodes.entry(cell).or_insert_with(|| {
            let spot = Some(point).filter(|&it| territory.clearance(it) > CLEARANCE_M).map(|it| land.spot(it));
            let spot = spot
                .filter(|it| it.from_town > CLEARANCE_M && !it.is_sea_or_beach && it.shore > -FARTHEST_FROM_SHORE_M);
            Node { spot, toll: spot.map_or(0.0, |spot| toll(land, kind, point, &spot)), visit: None, is_settled: false }
        })
    }

    fn step(&mut self, cell: IVec2, visit: Visit, turn: i32) -> Option<Visit> {
        let step = (visit.step as i32 + turn).rem_euclid(STEPS.len() as i32) as usize;
        let offset = IVec2::from(STEPS[step]);
        let mut toll = f64::NEG_INFINITY;
        // A knight's move could jump over a lane or a stream.
        if offset / 2 != IVec2::ZERO {
            let passed = self.node(cell + offset / 2);
            toll = passed.spot.map(|_| passed.toll)?;
        }
        let (length, steepest) = (offset.as_dvec2().length() * CELL_M, GRADE_SHARE * self.land.max_grade);
        let node = self.node(cell + offset);
        let wanted = wanted_height(&node.spot?);
        let height = wanted.clamp(visit.height - steepest * length, visit.height + steepest * length);
        let (earthwork, steepness) = ((height - wanted).abs(), (height - visit.height) / length / steepest);
        let rate = 0.6 + toll.max(node.toll) + 0.9 * steepness * steepness + 0.8 * earthwork;
        let cost = visit.cost + length * rate + TURN_COSTS_M[turn.unsigned_abs() as usize];
        (earthwork < DEEPEST_EARTHWORK_M - 1.0).then_some(Visit {
            from: cell,
            step,
            height,
            length: visit.length + length,
            cost,
        })
    }
}

/// What a metre of lane costs at a point, apart from its slope.
fn toll(land: &Land, kind: LaneKind, point: Point, spot: &Spot) -> f64 {
    /// A spur or a hollow this high counts in full.
    const RELIEF_M: f64 = 8.0;
    // This makes a lane wander on the flat, as if round old obstacles.
    let whim = 0.9 * (1.0 + land.noise("toll", point, 170.0)).max(0.0);
    let wetness = if spot.shore < 16.0 { 5.0 } else { 0.0 };
    let hugging = 1.5 * smoothstep(70.0, 20.0, spot.from_town);
    let exposure =
        if kind == LaneKind::Road { 0.5 * (land.prominence(point) / RELIEF_M).clamp(-1.0, 1.0) } else { 0.0 };
    whim + wetness + hugging + exposure
}
