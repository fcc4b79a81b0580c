//! What a walker stands on and bumps into where the ground is smooth: its surface, cubes and trunks.

use super::collision::{BODY_HEIGHT_M, BODY_RADIUS_M, STEP_M};
use super::landscape::{Tile, locate};
use super::pieces::Builder;
use crate::geom::{Bounds, Point, heading};
use crate::terrain::{Block, CHUNK, Chunk, Tree, Volume};
use foldhash::HashMap;
use glam::{DVec3, IVec3};
use std::sync::Arc;

const MOST_CACHED: usize = 64;
/// The ground is searched in steps of this length, to this far below the feet.
const SEARCH_STEP_M: f64 = 0.25;
const SEARCH_DEPTH_M: f64 = 3.0;
/// Ground that is this high at the body's side stops it, which makes 56° the steepest slope that can be climbed.
const KNEE_M: f64 = 0.45;
/// The heights at which the body feels for the ground. Above the knee, anything stops it.
const PROBES_M: [f64; 3] = [KNEE_M, STEP_M + 0.01, BODY_HEIGHT_M - 0.1];
pub const TRUNK_RADIUS_M: f64 = 0.27;
/// A tree is solid up to this share of its height.
pub const TRUNK_SHARE: f64 = 0.5;

struct Solids {
    volume: Volume,
    cubes: Option<Chunk>,
    trees: Vec<Tree>,
    /// For each column, row by row: nothing within a body's reach of it is higher.
    highest: Vec<f64>,
}

pub struct SmoothCollider {
    builder: Arc<Builder>,
    chunks: HashMap<(Tile, i32), Solids>,
}

impl SmoothCollider {
    /// There is none where the ground is blocks.
    pub fn new(builder: &Arc<Builder>) -> Option<Self> {
        builder.city.plan.terrain().is_smooth().then(|| Self { builder: builder.clone(), chunks: HashMap::default() })
    }

    /// Whether a point is in the ground or in a cube.
    pub fn holds(&mut self, point: DVec3) -> bool {
        let (solids, within) = self.solids(point);
        let is_in_cube = solids.cubes.as_ref().is_some_and(|cubes| cubes.get(within.floor().as_ivec3()) != Block::Air);
        is_in_cube || solids.volume.holds(within)
    }

    /// The highest surface within a step above the feet, or `known` if that is higher.
    pub fn floor(&mut self, feet: DVec3, known: f64) -> f64 {
        if known > self.highest_near(feet) {
            return known;
        }
        let mut above = feet.with_z(feet.z + STEP_M);
        let mut is_clear = !self.holds(above);
        while above.z > known.max(feet.z - SEARCH_DEPTH_M) {
            let below = above - DVec3::Z * SEARCH_STEP_M;
            let is_solid = self.holds(below);
            if is_clear && is_solid {
                return self.last_clear(above, below).z.max(known);
            }
            (above, is_clear) = (below, !is_solid);
        }
        known
    }

    pub fn is_buried(&mut self, feet: DVec3) -> bool {
        self.may_touch(feet) && PROBES_M.iter().any(|height| self.holds(feet + DVec3::Z * height))
    }

    /// The nearest place where a body is clear of cliffs, walls and trunks.
    pub fn push_clear(&mut self, feet: DVec3) -> Point {
        let feet = if self.may_touch(feet) { self.clear_of_ground(feet) } else { feet };
        self.clear_of_trunks(feet)
    }

    /// False where all the ground is below the knee, as it is in nearly all of a city. That saves every probe.
    fn may_touch(&mut self, feet: DVec3) -> bool {
        self.highest_near(feet) >= feet.z + KNEE_M
    }

    fn highest_near(&mut self, feet: DVec3) -> f64 {
        let (solids, within) = self.solids(feet);
        solids.highest[within.y as usize * CHUNK as usize + within.x as usize]
    }

    fn clear_of_ground(&mut self, mut feet: DVec3) -> DVec3 {
        for way in (0..8).map(|i| heading(f64::from(i) * std::f64::consts::FRAC_PI_4).extend(0.0)) {
            for height in PROBES_M {
                let (middle, side) = (feet + DVec3::Z * height, feet + DVec3::Z * height + way * BODY_RADIUS_M);
                if self.holds(side) && !self.holds(middle) && (height > KNEE_M || !self.is_stair(middle, side)) {
                    feet += self.last_clear(middle, side) - side;
                }
            }
        }
        feet
    }

    fn clear_of_trunks(&mut self, feet: DVec3) -> Point {
        let (mut point, reach) = (feet.truncate(), TRUNK_RADIUS_M + BODY_RADIUS_M);
        for trunk in self.trunks_near(feet, reach) {
            if trunk.distance(point) < reach {
                point = trunk + (point - trunk).normalize_or(Point::X) * reach;
            }
        }
        point
    }

    /// Those at the height of a body that may be within `reach` of it.
    pub fn trunks_near(&mut self, feet: DVec3, reach: f64) -> Vec<Point> {
        let mut trunks = Vec::new();
        for tile in Bounds::around(feet.truncate(), reach).cells(CHUNK.into()) {
            let trees = self.solids((tile * CHUNK).as_dvec2().extend(feet.z)).0.trees.iter();
            let level =
                trees.filter(|tree| (-BODY_HEIGHT_M..TRUNK_SHARE * tree.height).contains(&(feet.z - tree.foot.z)));
            trunks.extend(level.map(|tree| tree.foot.truncate()));
        }
        trunks
    }

    /// Cubes and the sides of pits are stepped onto, as voxels are.
    fn is_stair(&mut self, middle: DVec3, side: DVec3) -> bool {
        let (solids, within) = self.solids(middle);
        let voxel = within.floor().as_ivec3();
        if solids.volume.is_dug(voxel) || solids.volume.is_dug(voxel - IVec3::Z) {
            return true;
        }
        let (solids, within) = self.solids(side);
        !solids.volume.holds(within)
    }

    /// Bisects the way from a point in the air to one in the ground.
    fn last_clear(&mut self, mut clear: DVec3, mut solid: DVec3) -> DVec3 {
        for _ in 0..10 {
            let middle = clear.midpoint(solid);
            if self.holds(middle) { solid = middle } else { clear = middle }
        }
        clear
    }

    /// The chunk that holds a point, and the point within it.
    fn solids(&mut self, point: DVec3) -> (&Solids, DVec3) {
        let (tile, layer, voxel) = locate(point.floor().as_ivec3());
        if self.chunks.len() > MOST_CACHED {
            self.chunks.clear();
        }
        let solids = self.chunks.entry((tile, layer)).or_insert_with(|| {
            let survey = self.builder.survey(tile);
            let volume = survey.volume(layer);
            Solids {
                cubes: survey.cubes(&volume),
                volume,
                trees: survey.standing_trees(),
                highest: survey.highest_nearby(),
            }
        });
        (solids, voxel.as_dvec3() + (point - point.floor()).min(DVec3::splat(1.0 - 1e-9)))
    }
}
