//! Where the roadway ends: the plan's kerbs, the islands of roundabouts, and the paving that is raised for walkers.

use super::{LEVELS_APART_M, Roads};
use crate::city::{CityPlan, Paved, Roundabout, Street};
use crate::geom::{Bounds, Point, Polygon, SpatialIndex, boolean, line, ring};

/// The width that cars circle in, on the smallest roundabout and as a share of a larger one's radius.
const LEAST_CARRIAGEWAY_M: f64 = 6.5;
const CARRIAGEWAY_SHARE: f64 = 0.42;

pub fn island_radius(round: Roundabout) -> f64 {
    round.radius - LEAST_CARRIAGEWAY_M.max(CARRIAGEWAY_SHARE * round.radius)
}

impl Roads {
    /// Paths and steps, which are paved as sidewalks are, right up to the kerbs of the streets that they meet.
    pub(crate) fn raised_paving(&self, area: Bounds) -> Vec<Polygon> {
        const SPARE_M: f64 = 8.0;
        let (at_grade, off_grade): (Vec<&Street>, Vec<&Street>) =
            self.streets_near(area).partition(|it| it.is_at_grade);
        let (for_cars, on_foot): (Vec<&Street>, Vec<&Street>) = at_grade.iter().partition(|it| it.class.carries_cars());
        if on_foot.is_empty() {
            return Vec::new();
        }
        let strip = |street: &Street, margin: f64| {
            let (points, half) = (street.flat_points(), street.width / 2.0 + margin);
            // Cars turn back before a pedestrian street that runs across the end of theirs.
            let from = if self.ends_at_walk(street, 0) { street.mouths[0] + half } else { 0.0 };
            let to = if self.ends_at_walk(street, 1) { street.mouths[1] - half } else { line::length(&points) };
            let points = line::simplify(&line::slice(&points, from.min(to - 0.2), to.max(0.2)), 0.004);
            let ends = [points[0], points[points.len() - 1]].map(|end| ring::circle(end, half, 20));
            line::ribbon(&points, half + street.middle_offset, half - street.middle_offset).into_iter().chain(ends)
        };
        let rounds = self.roundabouts_near(area).map(|(_, round)| round.circle(round.radius));
        let margin = |street: &Street| if street.width < 3.0 { 1.5 } else { SPARE_M };
        let feet = |for_cars: bool, margin: f64| {
            let ramps = off_grade.iter().filter(move |it| it.class.carries_cars() == for_cars);
            ramps.flat_map(move |street| {
                let half = street.width / 2.0 + margin;
                self.feet_of(street).into_iter().flat_map(move |foot| line::ribbon(&foot, half, half))
            })
        };
        let raised = on_foot.iter().flat_map(|it| strip(it, margin(it))).chain(feet(false, 0.5));
        let driven = for_cars.iter().flat_map(|it| strip(it, 0.02)).chain(rounds).chain(feet(true, 0.02));
        // A map's streets have many vertices, and most are far from any one area.
        let is_needed =
            |piece: &Vec<Point>| self.plan.extract.is_none() || Bounds::of(piece).meets(area.grown(SPARE_M));
        boolean::difference(raised.filter(is_needed), driven.filter(is_needed))
    }

    pub(super) fn kerbs(&self) -> &Kerbs {
        self.kerbs.get_or_init(|| Kerbs::new(&self.plan))
    }

    /// The edges of the sidewalks, medians and islands that may touch an area.
    pub(crate) fn kerbs_in(&self, area: Bounds) -> Vec<[Point; 2]> {
        let mut edges: Vec<[Point; 2]> = self.kerbs().edges_in(area).collect();
        for island in self.islands(area) {
            edges.extend(ring::edges(&island).map(<[Point; 2]>::from).filter(|edge| Bounds::of(edge).meets(area)));
        }
        edges
    }

    fn roadway_index(&self) -> &SpatialIndex {
        self.roadways
            .get_or_init(|| SpatialIndex::of_bounds(32.0, self.plan.roadways.iter().map(|it| it.outline.bounds())))
    }

    /// All that is paved at a point, at any level.
    fn paving_at(&self, point: Point) -> impl Iterator<Item = Paved> {
        let near = self.roadway_index().at(point).map(|i| &self.plan.roadways[i]);
        near.filter(move |it| it.outline.contains(point)).map(|it| it.of)
    }

    /// Whether no street or path is at a point on the ground, or close over it. The corners of junctions do not count.
    pub(crate) fn is_clear_of_paving(&self, point: Point) -> bool {
        /// A lamp or a tree needs this much under a deck, and the second over a tunnel.
        const ROOM_M: [f64; 2] = [12.0, 3.0];
        let is_within = |street: &Street| line::nearest(&street.flat_points(), point).distance < street.width / 2.0;
        !self.paving_at(point).any(|paved| {
            let is_on = match paved {
                Paved::Street(_) => true,
                Paved::Intersection(node) => self.streets_at(node).any(is_within),
            };
            is_on && (-ROOM_M[1]..ROOM_M[0]).contains(&self.lift(paved, point))
        })
    }

    /// Whether cars drive at a point that is `lift` above the ground.
    pub(super) fn is_in_carriageway(&self, point: Point, lift: f64) -> bool {
        self.paving_at(point).any(|paved| {
            let is_driven = match paved {
                Paved::Street(street) => self.plan.streets[street].has_traffic(),
                Paved::Intersection(node) => self.streets_at(node).any(|street| {
                    street.has_traffic() && line::nearest(&street.flat_points(), point).distance < street.width / 2.0
                }),
            };
            is_driven && (self.lift(paved, point) - lift).abs() < LEVELS_APART_M
        })
    }

    /// The edges of the paving of a junction and its streets. Off the ground, those are its kerbs.
    pub(super) fn deck_edges(&self, node: usize, area: Bounds) -> Vec<Polygon> {
        /// It closes the hairlines between two outlines.
        const OVERLAP_M: f64 = 0.05;
        let is_own = |paved: Paved| match paved {
            Paved::Street(street) => self.arms(node).iter().any(|arm| arm.street == street),
            Paved::Intersection(other) => self.streets_at(node).any(|it| it.from == other || it.to == other),
        };
        let near = self.roadway_index().near(area).into_iter().map(|i| &self.plan.roadways[i]);
        let outlines = near.filter(|it| is_own(it.of)).flat_map(|it| it.outline.rings());
        boolean::offset(&boolean::union(outlines), OVERLAP_M, boolean::Corner::Sharp)
    }

    /// Whether a point is within `slack` of the plan's paving.
    pub(super) fn is_paved(&self, point: Point, slack: f64) -> bool {
        let (outline, index) = (|i: usize| &self.plan.roadways[i].outline, self.roadway_index());
        let is_close = |i: usize| outline(i).has_edge_within(point, slack);
        index.at(point).any(|i| outline(i).contains(point))
            || slack > 0.0 && index.near(Bounds::around(point, slack)).into_iter().any(is_close)
    }

    /// The outlines of the medians and of the roundabouts' islands.
    pub(crate) fn islands(&self, area: Bounds) -> impl Iterator<Item = Vec<Point>> {
        let rounds = self.roundabouts_near(area).map(|(_, round)| round.circle(island_radius(round)));
        self.layouts_at_grade(area).filter_map(|layout| layout.island(0.0)).chain(rounds)
    }
}

/// Edges are filed in runs of this many.
const RUN: usize = 8;

/// All of a plan's kerbs, by place.
pub(super) struct Kerbs {
    /// Each has the roadway on its right.
    rings: Vec<Vec<Point>>,
    /// The ring and the first vertex of each.
    runs: Vec<[usize; 2]>,
    index: SpatialIndex,
}

impl Kerbs {
    pub fn new(plan: &CityPlan) -> Self {
        let outermost = boolean::rings(&plan.ground.extent).map(|ring| line::reversed(ring));
        let rings: Vec<Vec<Point>> = boolean::rings(&plan.ground.plots).cloned().chain(outermost).collect();
        let (mut runs, mut index) = (Vec::new(), SpatialIndex::new(64.0));
        for (number, ring) in rings.iter().enumerate() {
            for first in (0..ring.len()).step_by(RUN) {
                let points = (first..=ring.len().min(first + RUN)).map(|i| ring[i % ring.len()]);
                index.insert(runs.len(), points.map(|it| Bounds::around(it, 0.0)).fold(Bounds::EMPTY, Bounds::union));
                runs.push([number, first]);
            }
        }
        Self { rings, runs, index }
    }

    /// The ring, the first vertex and the ends of each edge that may touch an area.
    fn numbered_edges_in(&self, area: Bounds) -> impl Iterator<Item = ([usize; 2], [Point; 2])> {
        let edges = self.index.near(area).into_iter().flat_map(|run| {
            let ([number, first], ring) = (self.runs[run], &self.rings[self.runs[run][0]]);
            (first..ring.len().min(first + RUN)).map(move |i| ([number, i], [ring[i], ring[(i + 1) % ring.len()]]))
        });
        edges.filter(move |(_, ends)| Bounds::of(ends).meets(area))
    }

    pub fn edges_in(&self, area: Bounds) -> impl Iterator<Item = [Point; 2]> {
        self.numbered_edges_in(area).map(|(_, ends)| ends)
    }

    /// The kerb from one point on it to another, with the roadway on its right, if it stays within `area`.
    pub fn between(&self, ends: [Point; 2], area: Bounds) -> Option<Vec<Point>> {
        const FARTHEST_M: f64 = 1.0;
        let nearest = |point: Point| {
            let found = self.numbered_edges_in(Bounds::around(point, FARTHEST_M));
            let found = found.map(|(edge, [a, b])| (line::closest_on_segment(a, b, point), edge));
            let within = found.filter(|it| it.0.distance(point) < FARTHEST_M);
            within.min_by(|a, b| a.0.distance(point).total_cmp(&b.0.distance(point)))
        };
        let ((start, [ring, first]), (end, [other, last])) = (nearest(ends[0])?, nearest(ends[1])?);
        if ring != other {
            return None;
        }
        let (ring, mut points) = (&self.rings[ring], vec![start]);
        for step in 1..=(last + ring.len() - first) % ring.len() {
            points.push(Some(ring[(first + step) % ring.len()]).filter(|&it| area.contains(it))?);
        }
        points.push(end);
        Some(points)
    }
}
