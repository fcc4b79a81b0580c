//! The edge between the plan's land and its water.

use super::Water;
use crate::geom::{Bounds, Point, Polygon, SpatialIndex, boolean, line};

/// The edges of the plan's water, for testing lines against.
pub struct Shore<'a> {
    water: &'a [Water],
    areas: SpatialIndex,
    edges: Vec<[Point; 2]>,
    /// Of the water at each edge.
    levels: Vec<f64>,
    index: SpatialIndex,
}

impl<'a> Shore<'a> {
    pub fn new(water: &'a [Water]) -> Self {
        let edges: Vec<[Point; 2]> =
            water.iter().flat_map(|water| water.outline.edges()).map(|(a, b)| [a, b]).collect();
        let index = SpatialIndex::of_lines(40.0, edges.iter().map(|edge| &edge[..]));
        let levels = water.iter().flat_map(|water| water.outline.edges().map(|_| water.level)).collect();
        Self {
            water,
            levels,
            areas: SpatialIndex::of_bounds(200.0, water.iter().map(|water| water.outline.bounds())),
            edges,
            index,
        }
    }

    /// The highest level of the water that has an edge within `reach`.
    pub fn level_near(&self, point: Point, reach: f64) -> Option<f64> {
        let is_near =
            |&i: &usize| line::closest_on_segment(self.edges[i][0], self.edges[i][1], point).distance(point) < reach;
        self.index
            .near(Bounds::around(point, reach))
            .into_iter()
            .filter(is_near)
            .map(|i| self.levels[i])
            .reduce(f64::max)
    }

    /// Whether any of the line touches water.
    pub fn is_wet(&self, points: &[Point]) -> bool {
        const TOUCH_M: f64 = 0.005;
        let meets = |pair: &[Point]| {
            let mut near = self.index.near_line(pair, TOUCH_M).into_iter().map(|i| self.edges[i]);
            near.any(|[a, b]| line::segment_gap(pair[0], pair[1], a, b) < TOUCH_M)
        };
        points.windows(2).any(meets) || self.areas.at(points[0]).any(|i| self.water[i].outline.contains(points[0]))
    }
}

/// The part of the city's footprint with earth under it. The water was cut to the footprint and rounded, which would
/// leave a hairline of land around it, so it is grown first.
pub fn dry_land(footprint: &[Polygon], water: &[Polygon]) -> Vec<Polygon> {
    boolean::difference(
        boolean::rings(footprint),
        boolean::rings(&boolean::offset(water, 0.01, boolean::Corner::Sharp)),
    )
}
