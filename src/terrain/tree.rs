//! Voxel trees, each a shape that can be sampled at any level of detail.

use super::{Block, Column, Terrain};
use crate::geom::{Bounds, Bounds3, Point};
use crate::noise::Seed;
use glam::DVec3;

/// Each square of this size holds at most one tree.
const SITE_M: f64 = 7.0;

#[derive(Debug, Clone, Copy)]
pub struct Tree {
    /// The middle of the trunk's lowest face.
    pub foot: DVec3,
    height: f64,
    radius: f64,
    pub foliage: Block,
    seed: Seed,
}

impl Tree {
    pub const WIDEST_RADIUS_M: f64 = 4.0;

    pub fn bounds(&self) -> Bounds3 {
        let reach = DVec3::new(self.radius, self.radius, 0.0);
        Bounds3 { min: self.foot - reach - DVec3::Z, max: self.foot + reach + DVec3::Z * self.height }
    }

    /// What the tree puts in the voxel with this centre and width.
    pub fn block_at(&self, centre: DVec3, width: f64) -> Block {
        let offset = centre - self.foot;
        let (aside, rise) = (offset.truncate().length(), offset.z / self.height);
        // A trunk wider than 2 m would be a wall.
        if width <= 2.0 && offset.truncate().abs().max_element() <= width / 2.0 && rise < 0.6 {
            return Block::Log;
        }
        let girth = match self.foliage {
            Block::Needles if rise > 0.22 => (1.05 - rise) * if offset.z as i32 % 2 == 0 { 1.25 } else { 0.9 },
            Block::Leaves => (1.0 - ((rise - 0.66) / 0.36).powi(2)).sqrt(),
            _ => -1.0,
        };
        let ragged = 0.82 + 0.25 * self.seed.at(centre.truncate().floor().as_ivec2()).numbered(offset.z as u64).unit();
        if aside < self.radius * girth * ragged && rise < 1.0 { self.foliage } else { Block::Air }
    }
}

impl Terrain {
    /// The trees that stand in `area`. `ground` gives the column at a point, or none where nothing may grow.
    pub(crate) fn trees(&self, area: Bounds, ground: impl Fn(Point) -> Option<Column>) -> Vec<Tree> {
        let sites = self.seed.named("trees");
        let tree = |cell: glam::IVec2| {
            let seed = sites.at(cell);
            let [east, north, luck, size, kind] = [0, 1, 2, 3, 4].map(|i| seed.numbered(i).unit());
            let point = ((cell.as_dvec2() + Point::new(east, north) * 0.8) * SITE_M).floor() + 0.5;
            let column = ground(point)?;
            let (foliage, height, radius) = if kind < 0.3 {
                (Block::Needles, 9.0 + 6.0 * size, 3.0 + size)
            } else {
                (Block::Leaves, 6.5 + 4.0 * size, 2.8 + 1.2 * size)
            };
            (luck < column.woods).then_some(Tree {
                foot: point.extend(column.top.into()),
                height,
                radius,
                foliage,
                seed,
            })
        };
        area.cells(SITE_M).filter_map(tree).collect()
    }
}
