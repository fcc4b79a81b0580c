//! Where the roadway ends: the plan's kerbs, the islands of roundabouts, and the paving that is raised for walkers.

use super::Roads;
use crate::city::{CityPlan, Roundabout, Street};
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
        let (for_cars, on_foot): (Vec<&Street>, Vec<&Street>) =
            self.streets_near(area).partition(|it| it.class.carries_cars());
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
        boolean::difference(
            on_foot.iter().flat_map(|it| strip(it, margin(it))),
            for_cars.iter().flat_map(|it| strip(it, 0.02)).chain(rounds),
        )
    }

    /// The outlines of the medians and of the roundabouts' islands.
    pub(crate) fn islands(&self, area: Bounds) -> impl Iterator<Item = Vec<Point>> {
        let rounds = self.roundabouts_near(area).map(|(_, round)| round.circle(island_radius(round)));
        self.layouts_near(area).filter_map(|layout| layout.island(0.0)).chain(rounds)
    }
}

/// All of a plan's kerbs and paving, by place.
pub(crate) struct Kerbs<'a> {
    plan: &'a CityPlan,
    /// Each has the roadway on its right.
    rings: Vec<Vec<Point>>,
    /// The ring and the first vertex of each.
    edges: Vec<[usize; 2]>,
    index: SpatialIndex,
    roadways: SpatialIndex,
}

impl<'a> Kerbs<'a> {
    pub fn new(plan: &'a CityPlan) -> Self {
        let outermost = boolean::rings(&plan.ground.extent).map(|ring| line::reversed(ring));
        let rings: Vec<Vec<Point>> = boolean::rings(&plan.ground.plots).cloned().chain(outermost).collect();
        let edges = rings.iter().enumerate().flat_map(|(ring, points)| (0..points.len()).map(move |i| [ring, i]));
        let roadways = SpatialIndex::of_bounds(32.0, plan.roadways.iter().map(|it| it.outline.bounds()));
        let mut kerbs = Self { plan, edges: edges.collect(), rings, index: SpatialIndex::new(32.0), roadways };
        for edge in 0..kerbs.edges.len() {
            kerbs.index.insert_line(edge, &kerbs.ends(edge));
        }
        kerbs
    }

    fn ends(&self, edge: usize) -> [Point; 2] {
        let (ring, first) = (&self.rings[self.edges[edge][0]], self.edges[edge][1]);
        [ring[first], ring[(first + 1) % ring.len()]]
    }

    pub fn edges_in(&self, area: Bounds) -> impl Iterator<Item = [Point; 2]> {
        self.index.near(area).into_iter().map(|edge| self.ends(edge)).filter(move |ends| Bounds::of(ends).meets(area))
    }

    /// Whether a point is within `slack` of the plan's paving.
    pub fn is_paved(&self, point: Point, slack: f64) -> bool {
        let outline = |i: usize| &self.plan.roadways[i].outline;
        let is_close = |i: usize| outline(i).has_edge_within(point, slack);
        self.roadways.at(point).any(|i| outline(i).contains(point))
            || slack > 0.0 && self.roadways.near(Bounds::around(point, slack)).into_iter().any(is_close)
    }

    /// The kerb from one point on it to another, with the roadway on its right, if it stays within `area`.
    pub fn between(&self, ends: [Point; 2], area: Bounds) -> Option<Vec<Point>> {
        const FARTHEST_M: f64 = 1.0;
        let nearest = |point: Point| {
            let closest = |edge: usize| line::closest_on_segment(self.ends(edge)[0], self.ends(edge)[1], point);
            let found =
                self.index.near(Bounds::around(point, FARTHEST_M)).into_iter().map(|i| (closest(i), self.edges[i]));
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
