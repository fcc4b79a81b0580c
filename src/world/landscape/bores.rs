//! The room that cuttings, ramps and tunnels take from a tile's voxels.

use super::{LAST_DETAILED_LEVEL, Survey, column_index};
use crate::construction::{Form, Slab, Structures};
use crate::geom::{Bounds, Point};
use crate::terrain::CHUNK;
use glam::IVec2;

/// Voxels keep this far from a slab's floor and ceiling.
const CLEARANCE_M: f64 = 0.3;
/// A column shapes the ground this many widths from its centre, as cubes and as a smooth surface.
const REACH_WIDTHS: [f64; 2] = [0.71, 1.42];
/// No wild tree stands nearer than this to what is open to the sky.
const TREE_SETBACK_M: f64 = 4.0;

/// A stretch of one column that a tunnel passes through.
#[derive(Debug, Clone, Copy)]
pub struct Bore {
    pub at: IVec2,
    pub heights: [f64; 2],
}

impl Survey<'_> {
    /// Lowers the columns that are in a structure's way, or finds their bores if there is ground enough over it.
    pub(super) fn make_way_for(&mut self, structures: &Structures) {
        let (width, first) = (self.tile.voxel_size().x, self.tile.bounds().min);
        let reach = REACH_WIDTHS[usize::from(self.is_smooth())] * width;
        let mut slabs: Vec<&Slab> = structures.near(self.tile.bounds().grown(width + reach)).collect();
        // A column that is lowered for one may then be too low for a bore under that.
        slabs.sort_by(|a, b| b.heights()[0].total_cmp(&a.heights()[0]));
        for slab in slabs {
            let within = Bounds { min: slab.bounds.min - first, max: slab.bounds.max - first }.grown(reach);
            for at in within.cells(width).filter(|at| at.min_element() >= -1 && at.max_element() <= CHUNK) {
                let centre = first + (at.as_dvec2() + 0.5) * width;
                if slab.distance_to(centre) < reach {
                    self.make_way(slab, at, centre, reach);
                }
            }
        }
        self.trees.retain(|tree| {
            let foot = tree.foot.truncate();
            let is_in_the_way = |slab: &Slab| {
                let is_buried = slab.form == Form::Tunnel && slab.height(foot) + slab.headroom < tree.foot.z - 1.0;
                !is_buried && slab.distance_to(foot) < TREE_SETBACK_M
            };
            !structures.near(Bounds::around(foot, TREE_SETBACK_M)).any(is_in_the_way)
        });
    }

    fn make_way(&mut self, slab: &Slab, at: IVec2, centre: Point, reach: f64) {
        let (size, i) = (self.tile.voxel_size(), column_index(at));
        let heights = Bounds::around(centre, reach / 1.42).corners().into_iter().map(|corner| slab.height(corner));
        let (low, high) = heights.fold((f64::MAX, f64::MIN), |(low, high), it| (low.min(it), high.max(it)));
        let (floor, ceiling) = (low - CLEARANCE_M, high + slab.headroom + CLEARANCE_M);
        let (is_smooth, is_covered) = (self.is_smooth(), self.is_covered(i));
        let column = &mut self.columns[i];
        let surface = if is_smooth { column.height } else { column.top.into() };
        if surface <= floor {
            return;
        }
        self.cave_roofs[i] = i32::MIN;
        // Under the town, a coarse tile's skirt must not hang into the tunnel.
        let least_cover = if is_covered { 1.0 + 3.0 * (size.x - 1.0) } else { 0.0 };
        if slab.form == Form::Tunnel && surface > ceiling + least_cover {
            if self.tile.level <= LAST_DETAILED_LEVEL {
                self.bores.push(Bore { at, heights: [floor, ceiling] });
            }
        } else if self.distances[i] < 0.0 || size.x <= 4.0 {
            // From afar, a pit beside the town would show more than the ground in a cutting does.
            (column.height, column.top) = (floor - CLEARANCE_M, ((floor / size.z).floor() * size.z) as i32);
        }
        if slab.form.is_sunken() {
            column.water = column.water.filter(|&level| level > high + slab.headroom);
        }
    }
}
