//! Sets the countryside on the land as that is drawn, for the scene, the walker and exports.

use super::landscape::Tile;
use super::pieces::Builder;
use super::{World, earthworks};
use crate::construction::{Detail, Patch};
use crate::geom::{Bounds, Point};
use std::cell::RefCell;

/// The countryside's smallest pieces are tiles of this level, whatever finer land lies under them.
pub const FINEST_LEVEL: u8 = 2;
/// A hedge or a lane that belongs to a square may stick out of it by this much.
const OVERHANG_M: f64 = 24.0;

impl Builder {
    /// None where there is no countryside.
    pub fn with_patch<T>(&self, tile: Tile, detail: Detail, work: impl FnOnce(&Patch) -> T) -> Option<T> {
        let (plan, area, width) = (&*self.city.plan, tile.bounds(), tile.voxel_size().x);
        self.city.country.as_ref().filter(|country| country.may_touch(area))?;
        let local = self.earthworks.within(plan, area.grown(OVERHANG_M + 2.0 * width));
        let column = |centre: Point, width: f64| local.shape(centre, plan.terrain().elevation(centre), width).height;
        let known = RefCell::new(foldhash::HashMap::default());
        let coarse_column = |cell: glam::IVec2| {
            *known.borrow_mut().entry(cell).or_insert_with(|| column((cell.as_dvec2() + 0.5) * width, width))
        };
        let ground = |point: Point| {
            if tile.level > FINEST_LEVEL {
                between_corners(point / width, coarse_column) - earthworks::ROUNDING_M
            } else if plan.terrain().is_smooth() || detail != Detail::Near {
                column(point, 1.0) - earthworks::ROUNDING_M
            } else {
                column(point.floor() + 0.5, 1.0).floor()
            }
        };
        Some(work(&Patch {
            city: &self.city,
            area,
            locality: local.countryside()?,
            ground: &ground,
            column_width: width,
            detail,
        }))
    }

    /// Whether a revision left `area` with the same fields, lanes and farms.
    pub fn has_same_countryside(&self, old: &Self, area: Bounds) -> bool {
        if !self.may_have_countryside(area) && !old.may_have_countryside(area) {
            return true;
        }
        match (&self.city.country, &old.city.country) {
            (Some(ours), Some(theirs)) => ours.is_same_in(theirs, area.grown(2.0 * OVERHANG_M + area.size().x / 8.0)),
            _ => false,
        }
    }

    pub fn may_have_countryside(&self, area: Bounds) -> bool {
        self.city.country.as_ref().is_some_and(|country| country.may_touch(area))
    }
}

impl World {
    /// For a square of 128 m.
    pub(crate) fn with_patch<T>(&self, cell: [i32; 2], detail: Detail, work: impl FnOnce(&Patch) -> T) -> Option<T> {
        self.builder.with_patch(Tile { level: FINEST_LEVEL, cell }, detail, work)
    }
}

/// The height of coarse land, each of whose corners is the mean of the four columns around it.
fn between_corners(at: Point, column: impl Fn(glam::IVec2) -> f64) -> f64 {
    let (cell, within) = (at.floor().as_ivec2(), at - at.floor());
    let weights = |share: f64| [(1.0 - share) / 2.0, 0.5, share / 2.0];
    let (across, up) = (weights(within.x), weights(within.y));
    (0..9).map(|i| across[i % 3] * up[i / 3] * column(cell + glam::IVec2::new(i as i32 % 3, i as i32 / 3) - 1)).sum()
}
