//! The drawn streets that gather a district's shops.

use crate::config::District;
use crate::geom::{Bounds, Point, Polygon, SpatialIndex, line};

#[derive(Debug, Clone)]
pub struct ShoppingStreets {
    segments: Vec<[Point; 2]>,
    index: SpatialIndex,
    /// From a centre line to just behind the kerb.
    reach: f64,
    sidewalk_width: f64,
}

impl ShoppingStreets {
    pub fn of(spec: &District, bounds: Bounds) -> Self {
        let streets = spec.extra_streets.iter().filter(|street| street.shops);
        let widest = streets.clone().filter_map(|street| street.width).fold(spec.avenue_width, f64::max);
        let ends = streets.flat_map(|street| street.points.windows(2)).map(|pair| [pair[0].into(), pair[1].into()]);
        let segments: Vec<[Point; 2]> = ends.filter(|&[a, b]| bounds.span_of(a, b).is_some()).collect();
        let index = SpatialIndex::of_lines(100.0, segments.iter().map(|ends| &ends[..]));
        Self { segments, index, reach: widest / 2.0 + 1.0, sidewalk_width: spec.sidewalk_width }
    }

    pub fn pass(&self, block: &Polygon) -> bool {
        let near = self.index.near(block.bounds().grown(self.reach));
        near.into_iter().any(|i| block.distance_to_line(&self.segments[i]) < self.reach)
    }

    /// Whether one runs along the middle of a line that follows the back of a sidewalk.
    pub fn are_faced_by(&self, frontage: &[Point]) -> bool {
        if self.segments.is_empty() {
            return false;
        }
        let (middle, reach) = (line::middle(frontage), self.reach + self.sidewalk_width);
        let mut near = self.index.near(Bounds::around(middle, reach)).into_iter().map(|i| self.segments[i]);
        near.any(|[a, b]| line::closest_on_segment(a, b, middle).distance(middle) < reach)
    }
}
