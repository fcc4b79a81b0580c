//! What a map runs through a building, and leaves no room for rooms: a tunnel, a bridge or a smaller building.

use super::storeys::SMALLEST_M2;
use super::{Shell, Surroundings};
use crate::geom::boolean::{self, Corner, rings};
use crate::geom::{Point, Polygon};
use crate::shell::{EXTERIOR_WALL_M, SLAB_M, Storey};

/// Something that reaches no farther than this into a storey leaves it whole.
const GRAZE_M: f64 = 0.1;

/// An area, and the heights between which it is taken.
pub type Crossing<'a> = (&'a Polygon, [f64; 2]);

impl Shell<'_> {
    pub(super) fn make_way(&self, storeys: &mut [Storey], around: &dyn Surroundings) {
        let (footprint, bounds) = (&self.building.footprint, self.building.footprint.bounds());
        let mut crossings = around.structures_in(bounds);
        for other in around.buildings_in(bounds).into_iter().filter(|it| it.footprint.area() < footprint.area()) {
            let is_within = |&at: &Point| footprint.contains(at) && !footprint.has_edge_within(at, EXTERIOR_WALL_M);
            if other.footprint.outer.iter().any(is_within) {
                crossings
                    .extend(other.solids().map(|it| (it.outline, [it.heights[0], it.heights[1] + it.roof_height])));
            }
        }
        if crossings.is_empty() {
            return;
        }
        for storey in storeys {
            let (floor, ceiling) = (storey.level + GRAZE_M, storey.level + storey.height - SLAB_M - GRAZE_M);
            let own = crossings.iter().filter(|(_, [low, high])| *low < ceiling && *high > floor);
            let taken = boolean::intersection(rings(own.map(|it| it.0)), rings(&storey.insides));
            if !taken.is_empty() {
                let walled = boolean::offset(&taken, EXTERIOR_WALL_M, Corner::Sharp);
                storey.insides = boolean::difference(rings(&storey.insides), rings(&walled));
                storey.insides.retain(|inside| inside.area() > SMALLEST_M2);
            }
        }
    }
}
