//! The quadtree that a tileset's tiles follow.

use crate::construction::CELL_M;
use crate::geom::{Bounds, Point};
use glam::{DVec3, IVec2};

/// A tile's geometric error is at least its width over this. Viewers commonly refine at an error of 16 pixels, and so
/// show a tile while it is less than 512 pixels wide.
const WIDTHS_PER_ERROR: f64 = 32.0;

/// A square of the quadtree, with those of its quarters that hold anything.
#[derive(Debug)]
pub struct Square {
    /// 0 for a cell of the city. Each level is twice as wide as the last.
    pub level: u32,
    /// Its south-west cell.
    pub corner: IVec2,
    pub quarters: Vec<Square>,
}

impl Square {
    /// The smallest tree that holds these cells, if there are any.
    pub fn over(cells: Vec<IVec2>) -> Option<Self> {
        let (min, max) = (cells.iter().copied().reduce(IVec2::min)?, cells.iter().copied().reduce(IVec2::max)?);
        let width = (max - min).max_element().unsigned_abs() + 1;
        Some(Self::divided(width.next_power_of_two().ilog2().max(1), min, cells))
    }

    fn divided(level: u32, corner: IVec2, cells: Vec<IVec2>) -> Self {
        if level == 0 {
            return Self { level, corner, quarters: Vec::new() };
        }
        let half = 1 << (level - 1);
        let mut quarters = Vec::new();
        for quarter in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE] {
            let inside: Vec<IVec2> = cells.iter().copied().filter(|&cell| (cell - corner) / half == quarter).collect();
            if !inside.is_empty() {
                quarters.push(Self::divided(level - 1, corner + quarter * half, inside));
            }
        }
        Self { level, corner, quarters }
    }

    /// Itself, and all the squares under it.
    pub fn count(&self) -> usize {
        1 + self.quarters.iter().map(Self::count).sum::<usize>()
    }

    /// Its width, then how far east and north its south-west corner is, in metres.
    pub fn name(&self) -> String {
        let Point { x, y } = self.bounds().min;
        format!("{}_{x}_{y}", self.width_m())
    }

    pub fn width_m(&self) -> f64 {
        CELL_M * f64::from(1u32 << self.level)
    }

    pub fn bounds(&self) -> Bounds {
        let min = self.corner.as_dvec2() * CELL_M;
        Bounds { min, max: min + self.width_m() }
    }

    /// Its north-west corner at height 0, with x east, y up and z south.
    pub fn origin(&self) -> DVec3 {
        DVec3::new(self.bounds().min.x, 0.0, 0.0 - self.bounds().max.y)
    }

    /// The geometric error that a coarse tile of this size is simplified to.
    pub fn allowance_m(&self) -> f64 {
        self.width_m() / WIDTHS_PER_ERROR
    }
}
