//! Polygons filed by bands from west to east, for the many points that are tested against them.

use crate::geom::{Point, Polygon, ring};
use std::collections::BTreeMap;

#[derive(Debug, Clone, Default)]
pub struct Bands {
    /// In metres.
    width: f64,
    /// Those that cross each band.
    edges: BTreeMap<i32, Vec<(Point, Point)>>,
}

impl Bands {
    /// The polygons do not overlap. Narrower bands are quicker, and take more memory.
    pub fn of(polygons: &[Polygon], width: f64) -> Self {
        let mut bands = Self { width, edges: BTreeMap::new() };
        for (a, b) in polygons.iter().flat_map(Polygon::edges) {
            for band in bands.band(a.y.min(b.y))..=bands.band(a.y.max(b.y)) {
                bands.edges.entry(band).or_default().push((a, b));
            }
        }
        bands
    }

    pub fn contains(&self, point: Point) -> bool {
        self.edges.get(&self.band(point.y)).is_some_and(|edges| ring::encloses(edges.iter().copied(), point))
    }

    fn band(&self, north: f64) -> i32 {
        (north / self.width).floor() as i32
    }
}
