//! The whole city's walkways. Their numbers depend on all of them, so every tile of an export reads the same ones.

use crate::construction::CELL_M;
use crate::export::assembly::Job;
use crate::export::geojson::{RoadFeature, walkway_feature};
use crate::geom::{Bounds, SpatialIndex};
use crate::roads::{Roads, Walkway, Walkways};
use glam::DVec3;

pub struct Way {
    pub number: usize,
    pub walkway: Walkway,
    /// On the surface.
    pub points: Vec<DVec3>,
}

impl Way {
    pub fn feature(&self) -> RoadFeature {
        walkway_feature(self.number, &self.walkway, self.points.clone())
    }
}

pub struct WalkwayGraph {
    ways: Vec<Way>,
    index: SpatialIndex,
    /// The node at each building's door.
    pub doors: Vec<Option<usize>>,
}

impl WalkwayGraph {
    pub fn new(roads: &Roads) -> Self {
        let walkways = Walkways::new(roads);
        let way =
            |(number, it): (usize, &Walkway)| Way { number, walkway: it.clone(), points: walkways.points(number) };
        let ways: Vec<Way> = walkways.ways().iter().enumerate().map(way).collect();
        Self {
            index: SpatialIndex::of_bounds(CELL_M, ways.iter().map(|way| Bounds::of(&way.walkway.points).grown(1.0))),
            doors: (0..roads.plan().buildings.len()).map(|building| walkways.door(building)).collect(),
            ways,
        }
    }

    /// Those that may touch its region.
    pub(super) fn near(&self, job: &Job) -> impl Iterator<Item = &Way> + use<'_> {
        let near = job.options.region.map_or_else(|| Vec::from_iter(0..self.ways.len()), |it| self.index.near(it));
        near.into_iter().map(|number| &self.ways[number])
    }
}
