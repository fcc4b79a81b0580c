//! The edge between the plan's land and its water.

use super::{Ground, VERGE_WIDTH_M, Water};
use crate::geom::boolean::{Corner, rings};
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

impl Ground {
    /// The water that nothing covers in some plots. `extent` and `water` may be cut to a window around them.
    pub fn water_in_plots(&self, plots: &[Polygon], extent: &[Polygon], water: &[Polygon]) -> Vec<Polygon> {
        /// Rounding leaves hairlines narrower than this.
        const HAIR_M: f64 = 0.01;
        const SPARE_M: f64 = 0.3;
        let wet = boolean::intersection(rings(plots), rings(water));
        if wet.is_empty() {
            return wet;
        }
        // A bridge has a sidewalk along each plot that it passes, however wet the plot.
        let inner = boolean::offset(plots, -VERGE_WIDTH_M, Corner::Round);
        let open = boolean::intersection(rings(&inner), rings(water));
        if self.relief.is_none() {
            return open;
        }
        // From version 2 a plot may end at an open edge, which has no street and so no sidewalk.
        let streets = boolean::offset(&boolean::difference(rings(extent), rings(plots)), -HAIR_M, Corner::Sharp);
        let sidewalks = boolean::offset(&streets, VERGE_WIDTH_M + SPARE_M, Corner::Round);
        let rim = boolean::difference(rings(&wet), rings(&inner).chain(rings(&sidewalks)));
        boolean::union(rings(&open).chain(rings(&boolean::offset(&rim, HAIR_M, Corner::Sharp))))
    }
}
