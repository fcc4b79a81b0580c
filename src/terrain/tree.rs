//! Where wild trees stand, and their shapes as voxels, which can be sampled at any level of detail.

use super::{Block, Column, Terrain};
use crate::config::Biome;
use crate::geom::{Bounds, Bounds3, Point};
use crate::mesh::Colour;
use crate::noise::Seed;
use glam::DVec3;

/// Each square of this size holds at most one tree.
const SITE_M: f64 = 7.0;
/// Far away, one crown stands for a thicket this many sites wide.
pub const THICKET_WIDTHS: [f64; 4] = [1.0, 1.35, 1.9, 3.3];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Species {
    Oak,
    Poplar,
    Spruce,
    SnowySpruce,
    Cactus,
}

#[derive(Debug, Clone, Copy)]
pub struct Tree {
    /// The middle of the trunk's lowest face.
    pub foot: DVec3,
    pub species: Species,
    pub height: f64,
    pub radius: f64,
    /// The colour of the grass under it.
    pub grass: Colour,
    pub seed: Seed,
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
        let is_in_trunk = width <= 2.0 && offset.truncate().abs().max_element() <= width / 2.0;
        let is_wide_tier = offset.z as i32 % 2 == 0;
        let (foliage, girth) = match self.species {
            Species::Cactus => {
                return if is_in_trunk && rise < 1.0 || width == 1.0 && self.is_cactus_arm(offset) {
                    Block::Cactus
                } else {
                    Block::Air
                };
            }
            _ if is_in_trunk && rise < 0.6 => return Block::Log,
            _ if rise < 0.22 => return Block::Air,
            Species::Oak => (Block::Leaves, (1.0 - ((rise - 0.66) / 0.36).powi(2)).sqrt()),
            Species::Poplar => (Block::Leaves, (1.0 - ((rise - 0.6) / 0.42).powi(2)).sqrt()),
            Species::SnowySpruce if !is_wide_tier => (Block::Snow, (1.05 - rise) * 1.1),
            Species::Spruce | Species::SnowySpruce => {
                (Block::Needles, (1.05 - rise) * if is_wide_tier { 1.25 } else { 0.9 })
            }
        };
        let ragged = 0.82 + 0.25 * self.seed.at(centre.truncate().floor().as_ivec2()).numbered(offset.z as u64).unit();
        if aside < self.radius * girth * ragged && rise < 1.0 { foliage } else { Block::Air }
    }

    /// What its voxels look like from afar.
    pub fn voxel_colour(&self) -> Colour {
        /// The mean of the leaves' texture.
        const SHADE: f64 = 0.7;
        match self.species {
            Species::SnowySpruce => Colour(0x9FB5AD),
            Species::Spruce => Block::Needles.tint(self.grass).shaded(SHADE),
            _ => Block::Leaves.tint(self.grass).shaded(SHADE),
        }
    }

    /// Each arm goes out two voxels and then up.
    fn is_cactus_arm(&self, offset: DVec3) -> bool {
        let (along, across) = if self.seed.0 & 1 == 0 { (offset.x, offset.y) } else { (offset.y, offset.x) };
        let elbow = if along > 0.0 { 1.5 } else { 2.5 };
        let is_on_arm =
            along.abs() == 1.0 && offset.z == elbow || along.abs() == 2.0 && (elbow..elbow + 2.5).contains(&offset.z);
        across == 0.0 && self.height > elbow + 2.5 && is_on_arm
    }
}

impl Terrain {
    /// The trees that stand in `area`. `ground` gives the column at a point, or none where nothing may grow.
    pub(crate) fn trees(&self, area: Bounds, ground: impl Fn(Point) -> Option<Column>) -> Vec<Tree> {
        self.thickets(area, 1.0, ground)
    }

    /// The same with sites `width` times as wide.
    pub(crate) fn thickets(&self, area: Bounds, width: f64, ground: impl Fn(Point) -> Option<Column>) -> Vec<Tree> {
        let (sites, site_m) = (self.seed.named("trees"), width * SITE_M);
        let tree = |cell: glam::IVec2| {
            let seed = sites.at(cell);
            let [east, north, luck, size, kind] = [0, 1, 2, 3, 4].map(|i| seed.numbered(i).unit());
            let point = ((cell.as_dvec2() + Point::new(east, north) * 0.8) * site_m).floor() + 0.5;
            let column = ground(point).filter(|column| luck < column.woods)?;
            let species = match column.biome {
                Biome::Desert if column.surface == Block::Sand => Species::Cactus,
                Biome::Snow => Species::SnowySpruce,
                Biome::Mountains => Species::Spruce,
                Biome::Forest if kind < 0.25 => Species::Spruce,
                Biome::Plains if kind < 0.25 => Species::Poplar,
                _ => Species::Oak,
            };
            let (height, radius) = match species {
                Species::Oak => {
                    (6.5 + 4.0 * size + if column.biome == Biome::Forest { 2.0 } else { 0.0 }, 2.8 + 1.2 * size)
                }
                Species::Poplar => (11.0 + 4.0 * size, 2.3),
                Species::Spruce | Species::SnowySpruce => (9.0 + 6.0 * size, 3.0 + size),
                Species::Cactus => (3.0 + 4.0 * size, 2.4),
            };
            Some(Tree { foot: point.extend(column.top.into()), species, height, radius, grass: column.tint, seed })
        };
        area.cells(site_m).filter_map(tree).collect()
    }
}
