//! Where wild trees stand, and their shapes as voxels, which can be sampled at any level of detail.

use super::region::Region;
use super::{Block, Column, Terrain};
use crate::config::Biome;
use crate::geom::{Bounds, Bounds3, Point, smoothstep};
use crate::mesh::Colour;
use crate::noise::{Seed, perlin};
use glam::DVec3;

/// Each square of this size holds at most one tree.
const SITE_M: f64 = 7.0;
/// Far away, one crown stands for a thicket this many sites wide.
pub const THICKET_WIDTHS: [f64; 3] = [1.0, 1.4, 2.2];
/// The woods of smooth ground have this many times as many trees, which closes their canopy.
const SMOOTH_DENSITY: f64 = 1.28;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TreeKind {
    Oak,
    Poplar,
    Spruce,
    SnowySpruce,
    Cactus,
    /// Only on smooth ground.
    Bush,
}

#[derive(Debug, Clone, Copy)]
pub struct Tree {
    /// The middle of the trunk's lowest face.
    pub foot: DVec3,
    pub kind: TreeKind,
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
        let (foliage, girth) = match self.kind {
            TreeKind::Cactus => {
                return if is_in_trunk && rise < 1.0 || width == 1.0 && self.is_cactus_arm(offset) {
                    Block::Cactus
                } else {
                    Block::Air
                };
            }
            _ if is_in_trunk && rise < 0.6 => return Block::Log,
            _ if rise < 0.22 => return Block::Air,
            TreeKind::Oak | TreeKind::Bush => (Block::Leaves, (1.0 - ((rise - 0.66) / 0.36).powi(2)).sqrt()),
            TreeKind::Poplar => (Block::Leaves, (1.0 - ((rise - 0.6) / 0.42).powi(2)).sqrt()),
            TreeKind::SnowySpruce if !is_wide_tier => (Block::Snow, (1.05 - rise) * 1.1),
            TreeKind::Spruce | TreeKind::SnowySpruce => {
                (Block::Needles, (1.05 - rise) * if is_wide_tier { 1.25 } else { 0.9 })
            }
        };
        let ragged = 0.82 + 0.25 * self.seed.at(centre.truncate().floor().as_ivec2()).numbered(offset.z as u64).unit();
        if aside < self.radius * girth * ragged && rise < 1.0 { foliage } else { Block::Air }
    }

    /// What its voxels look like from afar.
    pub fn voxel_colour(&self) -> Colour {
        /// Voxels' leaves are darker than their tint, but so are an impostor's.
        const SHADE: f64 = 0.95;
        match self.kind {
            TreeKind::SnowySpruce => Colour(0x9FB5AD),
            TreeKind::Spruce => Block::Needles.tint(self.grass).shaded(SHADE),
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
            let [east, north, luck, size] = [0, 1, 2, 3].map(|i| seed.numbered(i).unit());
            let point = ((cell.as_dvec2() + Point::new(east, north) * 0.8) * site_m).floor() + 0.5;
            let column = ground(point)?;
            let chance = column.woods * if self.is_smooth() { SMOOTH_DENSITY } else { 1.0 };
            let kind = if luck < chance {
                self.tree_kind(point, &column, seed)
            } else if self.is_smooth() && luck < chance + self.scrub(point, &column) / (width * width) {
                TreeKind::Bush
            } else {
                return None;
            };
            let (height, radius) = match kind {
                TreeKind::Oak => {
                    (6.5 + 4.0 * size + if column.biome == Biome::Forest { 2.0 } else { 0.0 }, 2.8 + 1.2 * size)
                }
                TreeKind::Poplar => (11.0 + 4.0 * size, 2.3),
                TreeKind::Spruce | TreeKind::SnowySpruce => (9.0 + 6.0 * size, 3.0 + size),
                TreeKind::Cactus => (3.0 + 4.0 * size, 2.4),
                TreeKind::Bush => (1.5 + 2.5 * size, 1.0 + 1.7 * size),
            };
            Some(Tree { foot: point.extend(column.top.into()), kind, height, radius, grass: column.tint, seed })
        };
        area.cells(site_m).filter_map(tree).collect()
    }

    fn tree_kind(&self, point: Point, column: &Column, seed: Seed) -> TreeKind {
        /// On smooth ground, the rarer kind grows in stands about this wide.
        const STAND_M: f64 = 150.0;
        /// On the plains, conifers keep to the heart of a wood.
        const DEEP_WOODS: f64 = 0.6;
        let draw = seed.numbered(4).unit();
        let is_rare = if self.is_smooth() {
            draw < 0.04 || perlin(self.seed.named("stands"), point / STAND_M) > 0.1 + 0.4 * draw
        } else {
            draw < 0.25
        };
        let is_boreal = self.region() == Some(Region::Nordic);
        match column.biome {
            Biome::Desert if column.surface == Block::Sand => TreeKind::Cactus,
            Biome::Snow => TreeKind::SnowySpruce,
            Biome::Mountains => TreeKind::Spruce,
            Biome::Forest if is_boreal && draw > 0.72 => TreeKind::Poplar,
            Biome::Forest if is_boreal => TreeKind::Spruce,
            Biome::Forest if is_rare => TreeKind::Spruce,
            Biome::Plains if is_rare && self.is_smooth() && draw > 0.1 && column.woods > DEEP_WOODS => TreeKind::Spruce,
            Biome::Plains if is_rare => TreeKind::Poplar,
            _ => TreeKind::Oak,
        }
    }

    /// The chance of a bush on a site. They fringe the woods, and dot open ground in drifts.
    fn scrub(&self, point: Point, column: &Column) -> f64 {
        const DRIFT_M: f64 = 70.0;
        if column.woods == 0.0 || matches!(column.surface, Block::Sand | Block::Snow) {
            return 0.0;
        }
        let drift = smoothstep(0.15, 0.6, perlin(self.seed.named("scrub"), point / DRIFT_M));
        0.01 + 0.2 * drift + 1.6 * column.woods * (0.75 - column.woods)
    }
}
