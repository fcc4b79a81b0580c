//! The distance to a body of water whose outline may have very many corners.

use crate::geom::{Bounds, Point, Polygon, SpatialIndex, line, ring};

const CELL_M: f64 = 32.0;

#[derive(Debug)]
pub struct Shoreline {
    pub outline: Polygon,
    /// The outline's bounds, grown by `farthest`.
    pub reach: Bounds,
    farthest: f64,
    edges: Vec<(Point, Point)>,
    /// Each edge, filed by all that is within `farthest` of it.
    near: SpatialIndex,
    /// Each edge, filed by the norths that it spans.
    rows: SpatialIndex,
}

impl Shoreline {
    pub fn new(outline: Polygon, farthest: f64) -> Self {
        let edges: Vec<(Point, Point)> = outline.edges().collect();
        let (mut near, mut rows) = (SpatialIndex::new(CELL_M), SpatialIndex::new(CELL_M));
        for (i, &(a, b)) in edges.iter().enumerate() {
            for piece in line::densify(&[a, b], 2.0 * CELL_M).windows(2) {
                near.insert(i, Bounds::of(piece).grown(farthest));
            }
            rows.insert(i, Bounds::of(&[a.with_x(0.0), b.with_x(0.0)]));
        }
        Self { reach: outline.bounds().grown(farthest), outline, farthest, edges, near, rows }
    }

    pub fn contains(&self, point: Point) -> bool {
        self.reach.contains(point) && ring::encloses(self.rows.at(point.with_x(0.0)).map(|i| self.edges[i]), point)
    }

    /// Negative in the water, and no more than `farthest` either way.
    pub fn signed_distance(&self, point: Point) -> f64 {
        if !self.reach.contains(point) {
            return self.farthest;
        }
        let to_edge =
            |i: usize| line::closest_on_segment(self.edges[i].0, self.edges[i].1, point).distance_squared(point);
        let distance = self.near.at(point).map(to_edge).fold(self.farthest * self.farthest, f64::min).sqrt();
        if self.contains(point) { -distance } else { distance }
    }
}
