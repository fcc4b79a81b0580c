//! Caves, dug by Perlin worms: noise steers each worm, and it leaves a chain of round hollows.

use super::{Block, Terrain};
use crate::geom::{Bounds, Point, heading};
use crate::noise::{Seed, perlin};
use glam::{DVec3, IVec3};

/// Worms start in squares of this size, and depend on nothing but their square.
const DEN_M: f64 = 128.0;
const WORMS_PER_DEN: f64 = 1.2;
const STEPS: usize = 80;
const STEP_M: f64 = 2.0;
const WIDEST_M: f64 = 7.5;
const LAVA_DEPTH_M: f64 = 28.0;
/// Hollows are this much wider than high, which gives floors to walk on.
const FLATTENING: f64 = 1.2;
/// Daylight starts to fade this far under the surface, and is gone that much farther down.
const DAYLIGHT_DEPTHS_M: [f64; 2] = [2.0, 9.0];

/// The share of daylight that reaches a depth, before it is clamped.
pub fn daylight_at_depth(depth: f64) -> f64 {
    1.0 - (depth - DAYLIGHT_DEPTHS_M[0]) / DAYLIGHT_DEPTHS_M[1]
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Hollow {
    pub centre: DVec3,
    pub radius: f64,
    /// Lava fills it up to this height.
    pub lava_level: f64,
}

impl Hollow {
    pub fn holds(&self, point: DVec3) -> bool {
        ((point - self.centre) * DVec3::new(1.0, 1.0, FLATTENING)).length_squared() < self.radius * self.radius
    }

    /// Roughly how far a point is outside it.
    pub fn distance_to(&self, point: DVec3) -> f64 {
        ((point - self.centre) * DVec3::new(1.0, 1.0, FLATTENING)).length() - self.radius
    }

    /// The heights of its floor and its ceiling over a point.
    pub fn span_over(&self, point: Point) -> Option<[f64; 2]> {
        let squared = self.radius * self.radius - point.distance_squared(self.centre.truncate());
        (squared > 0.0).then(|| [-1.0, 1.0].map(|side| self.centre.z + side * squared.sqrt() / FLATTENING))
    }

    pub fn has_lava(&self) -> bool {
        self.centre.z - 0.6 * self.radius < self.lava_level
    }
}

impl Terrain {
    /// The hollows that reach into `area`, in an order that does not depend on it.
    pub(crate) fn caves(&self, area: Bounds) -> Vec<Hollow> {
        let dens = area.grown(STEPS as f64 * STEP_M + WIDEST_M).cells(DEN_M).filter(|_| self.cave_density > 0.0);
        let worms = dens.flat_map(|den| {
            let seed = self.seed.named("caves").at(den);
            (0..(self.cave_density * WORMS_PER_DEN + seed.unit()) as u64).map(move |worm| (den, seed.numbered(worm)))
        });
        let hollows = worms.flat_map(|(den, seed)| self.dig(den.as_dvec2() * DEN_M, seed));
        hollows.filter(|hollow| area.distance_to(hollow.centre.truncate()) < hollow.radius).collect()
    }

    fn dig(&self, den: Point, seed: Seed) -> Vec<Hollow> {
        let [east, north, bearing, depth] = [0, 1, 2, 3].map(|draw| seed.numbered(draw).unit());
        let start = den + Point::new(east, north) * DEN_M;
        // Nearly half open at the surface, and dive from there.
        let is_entrance = depth < 0.45;
        let mut centre = start.extend(self.elevation(start) - if is_entrance { 0.0 } else { 60.0 * depth });
        let mut hollows = Vec::with_capacity(STEPS);
        for step in (0..STEPS).map(|step| step as f64) {
            let wander = |lane: f64, length: f64| perlin(seed, Point::new(step / length, lane));
            let radius =
                (2.7 + 0.8 * wander(0.5, 5.0) + 14.0 * (wander(7.5, 17.0) - 0.3).max(0.0) * (step / 25.0).min(1.0))
                    .min(WIDEST_M);
            hollows.push(Hollow { centre, radius, lava_level: f64::NEG_INFINITY });
            let dive = if is_entrance { 0.55 * (1.0 - step / STEPS as f64) } else { 0.05 };
            centre += heading(std::f64::consts::TAU * bearing + 2.6 * wander(13.5, 20.0))
                .extend(0.45 * wander(21.5, 14.0) - dive)
                .normalize()
                * STEP_M;
        }
        // Lava pools in the lowest chamber of a deep cave.
        let bottom = hollows
            .iter()
            .map(|hollow| hollow.centre - DVec3::Z * hollow.radius / FLATTENING)
            .min_by(|a, b| a.z.total_cmp(&b.z));
        if let Some(bottom) = bottom.filter(|bottom| bottom.z < self.elevation(bottom.truncate()) - LAVA_DEPTH_M) {
            hollows.iter_mut().for_each(|hollow| hollow.lava_level = (bottom.z + 2.2).round());
        }
        hollows
    }

    /// Stone, or the ore in it. Richer ores lie deeper.
    pub(crate) fn rock(&self, voxel: IVec3, depth: i32) -> Block {
        let pocket = voxel >> 2i32;
        let vein = self.seed.at(pocket.truncate()).numbered(pocket.z as u64);
        let ore = match (vein.0 % 64, depth) {
            (0..4, 5..) => Block::Coal,
            (4..7, 12..) => Block::Iron,
            (7..9, 28..) => Block::Gold,
            _ => return Block::Stone,
        };
        if vein.at(voxel.truncate()).numbered(voxel.z as u64).unit() < 0.4 { ore } else { Block::Stone }
    }
}
