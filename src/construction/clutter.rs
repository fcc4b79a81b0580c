//! The places that things take on flat roofs.

use super::roof::Roofer;
use super::{Constructor, Detail, Meshes};
use crate::geom::Point;
use crate::mesh::Finish;

/// Something on a roof that stops a walker.
#[derive(Debug, Clone)]
pub struct Clutter {
    /// Convex and anticlockwise.
    pub outline: Vec<Point>,
    pub heights: [f64; 2],
}

impl Constructor {
    /// What stands on a near building's flat roofs, besides its stair heads.
    pub fn roof_clutter(&self, building: usize) -> Vec<Clutter> {
        let mut meshes = Meshes::new(self.plan.buildings[building].door);
        self.raise(building, Detail::Near, &mut meshes);
        meshes.clutter
    }
}

impl Roofer<'_> {
    /// Takes some of the roof up to a height, unless that would be in the way of a door or a stair head.
    pub(super) fn take(&self, outline: &[Point], top: f64, meshes: &mut Meshes) -> bool {
        let is_free = self.access.leaves(outline, self.top);
        if is_free {
            meshes.clutter.push(Clutter { outline: outline.to_vec(), heights: [self.top, top] });
        }
        is_free
    }

    pub(super) fn block(&self, outline: &[Point], top: f64, finish: Finish, meshes: &mut Meshes) {
        if self.take(outline, top, meshes) {
            meshes.solid.prism(outline, [self.top, top], finish);
        }
    }
}
