//! The outside of a building that can be seen into.

use super::holes::Hole;
use super::structures::convex_parts;
use super::{Batch, Constructor, Detail, Meshes};
use crate::geom::Point;
use crate::mesh::{Class, ConvexSolid};
use crate::shell::exterior::{Doors, Shell, outward};
use crate::shell::{Brief, Interior, SLAB_M};
use glam::DVec3;
use std::ops::Range;

/// Rooms are cleared this far into their floors and ceilings.
const INTO_SLAB_M: f64 = 0.05;
/// Paint and mouldings that cross an opening are cut away this far before its wall.
const SKIN_M: f64 = 0.03;

impl Constructor {
    /// One of the user's models has none, and nor has a building without a door.
    pub fn brief(&self, building: usize) -> Option<Brief> {
        let building = &self.plan.buildings[building];
        if building.landmark().is_some() {
            return None;
        }
        Shell::of(building, self, Doors::All).brief(self)
    }

    /// What `build_alone` gives, with real windows and empty doorways on some floors.
    pub fn build_opened(&self, building: usize, interior: &Interior, floors: Range<usize>) -> Vec<Batch> {
        let mut meshes = Meshes::new(self.plan.buildings[building].door);
        let mut cleared: Vec<ConvexSolid> = Vec::new();
        for (floor, storey) in interior.floors.iter().zip(&interior.brief.storeys).take(floors.end).skip(floors.start) {
            let claimed = floor.rooms.iter().flat_map(|room| &room.openings);
            meshes.holes.extend(claimed.map(|&i| Hole::of(&storey.openings[i], storey.level)));
            let heights = [storey.level - INTO_SLAB_M, storey.level + storey.height - SLAB_M + INTO_SLAB_M];
            cleared.extend(storey.insides.iter().flat_map(convex_parts).map(|part| upright(&part, heights)));
        }
        self.raise(building, Detail::Near, &mut meshes);
        let is_own = |object: u32| Class::of(object).0 == Class::Building;
        meshes.facades.cut_away(&cleared, is_own);
        cleared.extend(meshes.holes.iter().map(skin));
        meshes.solid.cut_away(&cleared, is_own);
        meshes.cutout.cut_away(&cleared, is_own);
        meshes.into_batches(&self.stock)
    }
}

fn upright(outline: &[Point], heights: [f64; 2]) -> ConvexSolid {
    ConvexSolid::prism(outline, DVec3::ZERO, Point::ZERO, heights)
}

/// It keeps within the hole, so that frames and thresholds stay whole.
fn skin(hole: &Hole) -> ConvexSolid {
    const INSET_M: f64 = 0.004;
    let ((a, b), out) = (hole.edge, outward(hole.edge) * SKIN_M);
    let (a, b) = (a.move_towards(b, INSET_M), b.move_towards(a, INSET_M));
    upright(&[a - out, a + out, b + out, b - out], [hole.heights[0] + INSET_M, hole.heights[1] - INSET_M])
}
