//! A list whose items can be found by place, since a floor may have thousands of rooms.

use crate::geom::{Bounds, SpatialIndex};

const SQUARE_M: f64 = 6.0;

pub struct Filed<T> {
    pub items: Vec<T>,
    index: SpatialIndex,
}

impl<T> Default for Filed<T> {
    fn default() -> Self {
        Self { items: Vec::new(), index: SpatialIndex::new(SQUARE_M) }
    }
}

impl<T> Filed<T> {
    pub fn add(&mut self, bounds: Bounds, item: T) {
        self.index.insert(self.items.len(), bounds);
        self.items.push(item);
    }

    /// Those that may touch an area, with their indices.
    pub fn near(&self, area: Bounds) -> impl Iterator<Item = (usize, &T)> {
        self.index.near(area).into_iter().map(|i| (i, &self.items[i]))
    }
}
