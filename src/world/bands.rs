//! Polygons filed by bands from west to east, for the many points that are tested against them in each frame.

use crate::geom::{Point, Polygon, ring};
use std::collections::BTreeMap;

const BAND_M: f64 = 2.0;

/// The edges that cross each band.
pub struct Bands(BTreeMap<i32, Vec<(Point, Point)>>);

fn band(north: f64) -> i32 {
    (north / BAND_M).floor() as i32
}

impl Bands {
    /// The polygons do not overlap.
    pub fn of(polygons: &[Polygon]) -> Self {
        let mut bands: BTreeMap<i32, Vec<(Point, Point)>> = BTreeMap::new();
        for (a, b) in polygons.iter().flat_map(Polygon::edges) {
            (band(a.y.min(b.y))..=band(a.y.max(b.y))).for_each(|band| bands.entry(band).or_default().push((a, b)));
        }
        Self(bands)
    }

    pub fn contains(&self, point: Point) -> bool {
        self.0.get(&band(point.y)).is_some_and(|edges| ring::encloses(edges.iter().copied(), point))
    }
}
