//! Finding a plan's streets and blocks by place, and the streets of an intersection.

use crate::city::{CityPlan, Street};
use crate::geom::{Bounds, BoxTree, Point, SpatialIndex, angle_of, line};

/// A street as seen from one of its intersections.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Arm {
    pub street: usize,
    /// 0 at the street's `from`, and 1 at its `to`.
    pub end: usize,
}

impl Arm {
    pub(crate) fn node(self, plan: &CityPlan) -> usize {
        [plan.streets[self.street].from, plan.streets[self.street].to][self.end]
    }

    /// The same street, from its other end.
    pub(crate) fn opposite(self) -> Self {
        Self { end: 1 - self.end, ..self }
    }

    /// A number that no other arm has.
    pub(crate) fn number(self) -> usize {
        2 * self.street + self.end
    }

    /// The way that it leaves its intersection, once it is past any elbow there.
    pub(crate) fn outward(self, plan: &CityPlan) -> Point {
        let street = &plan.streets[self.street];
        line::walk(&street.flat_points(), street.mouths[self.end]).1 * [1.0, -1.0][self.end]
    }
}

pub(crate) struct StreetIndex {
    /// For each intersection, anticlockwise.
    pub arms: Vec<Vec<Arm>>,
    lines: SpatialIndex,
}

impl StreetIndex {
    pub fn new(plan: &CityPlan) -> Self {
        let mut arms = vec![Vec::new(); plan.intersections.len()];
        for arm in (0..plan.streets.len()).flat_map(|street| [0, 1].map(|end| Arm { street, end })) {
            arms[arm.node(plan)].push(arm);
        }
        let bearing = |arm: &Arm| {
            let (points, last) = (&plan.streets[arm.street].points, plan.streets[arm.street].points.len() - 1);
            angle_of([points[1] - points[0], points[last - 1] - points[last]][arm.end].truncate())
        };
        arms.iter_mut().for_each(|around| around.sort_by(|a, b| bearing(a).total_cmp(&bearing(b))));
        let lines: Vec<Vec<Point>> = plan.streets.iter().map(Street::flat_points).collect();
        Self { arms, lines: SpatialIndex::of_lines(64.0, lines.iter().map(Vec::as_slice)) }
    }

    pub fn near(&self, area: Bounds) -> Vec<usize> {
        self.lines.near(area)
    }

    /// Of the wanted streets, the one whose kerbs are nearest, if they are within `reach`.
    pub fn nearest(
        &self,
        plan: &CityPlan,
        point: Point,
        reach: f64,
        is_wanted: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        const WIDEST_HALF_M: f64 = 32.0;
        let gap =
            |i: usize| line::nearest(&plan.streets[i].flat_points(), point).distance - plan.streets[i].width / 2.0;
        let gaps = self.near(Bounds::around(point, reach + WIDEST_HALF_M)).into_iter().filter(|&i| is_wanted(i));
        let gaps = gaps.map(|i| (gap(i), i));
        gaps.filter(|&(gap, _)| gap < reach).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, street)| street)
    }
}

pub(crate) struct BlockIndex {
    bounds: Vec<Bounds>,
    squares: SpatialIndex,
    tree: BoxTree,
}

impl BlockIndex {
    pub fn new(plan: &CityPlan) -> Self {
        let bounds: Vec<Bounds> = plan.blocks.iter().map(|block| block.outline.bounds()).collect();
        let squares = SpatialIndex::of_bounds(128.0, bounds.iter().copied());
        Self { squares, tree: BoxTree::new(bounds.iter().copied()), bounds }
    }

    pub fn near(&self, area: Bounds) -> Vec<usize> {
        self.squares.near(area)
    }

    /// Those whose bounds hold a point.
    pub fn around(&self, point: Point) -> impl Iterator<Item = usize> {
        self.squares.at(point).filter(move |&i| self.bounds[i].contains(point))
    }

    pub fn holding(&self, plan: &CityPlan, point: Point) -> Option<usize> {
        self.around(point).find(|&i| plan.blocks[i].outline.contains(point))
    }

    pub fn nearest(&self, plan: &CityPlan, point: Point) -> Option<usize> {
        let nearest = || self.tree.nearest(point, |i| Some(plan.blocks[i].outline.distance_to(point)));
        self.holding(plan, point).or_else(nearest)
    }
}
