//! Upright shapes, as tables of cross-sections.

use super::curves::{ramp, superellipse};
use super::level::Level;
use super::skeleton::Bone;
use super::skinning::Binding;
use glam::{FloatExt, Vec3};
use std::f32::consts::{PI, TAU};

/// In metres. It is symmetrical about y = 0.
#[derive(Debug, Clone, Copy)]
pub struct Section {
    pub height: f32,
    pub back: f32,
    pub front: f32,
    pub half_width: f32,
    /// The last level that keeps it.
    pub level: Level,
}

pub const fn section(height: f32, back: f32, front: f32, half_width: f32, level: Level) -> Section {
    Section { height, back, front, half_width, level }
}

impl Section {
    pub fn lerp(self, other: Self, share: f32) -> Self {
        Self {
            height: self.height.lerp(other.height, share),
            back: self.back.lerp(other.back, share),
            front: self.front.lerp(other.front, share),
            half_width: self.half_width.lerp(other.half_width, share),
            level: self.level,
        }
    }

    pub fn grown(self, by: f32) -> Self {
        Self { back: self.back - by, front: self.front + by, half_width: self.half_width + by, ..self }
    }

    pub fn scaled(self, factor: f32) -> Self {
        let (middle, half_depth) = ((self.front + self.back) / 2.0, (self.front - self.back) / 2.0 * factor);
        Self { back: middle - half_depth, front: middle + half_depth, half_width: self.half_width * factor, ..self }
    }

    /// The angle runs from the front to the left.
    pub fn point(&self, angle: f32, squareness: f32) -> Vec3 {
        let unit = superellipse(angle, squareness);
        Vec3::new(self.back.lerp(self.front, 0.5 + 0.5 * unit.x), unit.y * self.half_width, self.height)
    }
}

/// Sections from the lowest up.
#[derive(Debug, Clone)]
pub struct Profile(pub Vec<Section>);

impl Profile {
    /// Past the ends it runs straight on.
    pub fn at(&self, height: f32) -> Section {
        let next = self.0.partition_point(|it| it.height < height).clamp(1, self.0.len() - 1);
        let (below, above) = (self.0[next - 1], self.0[next]);
        Section { height, ..below.lerp(above, ramp(below.height, above.height, height)) }
    }

    /// The sections at two heights, and those between that a level keeps.
    pub fn between(&self, low: f32, high: f32, level: Level) -> Vec<Section> {
        const LEAST_GAP_M: f32 = 0.004;
        let is_kept = |it: &&Section| it.level >= level && (low + LEAST_GAP_M..high - LEAST_GAP_M).contains(&it.height);
        [self.at(low)].into_iter().chain(self.0.iter().filter(is_kept).copied()).chain([self.at(high)]).collect()
    }

    pub fn map(&self, change: impl Fn(Section) -> Section) -> Self {
        Self(self.0.iter().copied().map(change).collect())
    }
}

/// Follows each bone at its height, and the two nearest between. They are listed from the lowest up.
pub fn bind(chain: &[(f32, Bone)], height: f32) -> Binding {
    let next = chain.partition_point(|link| link.0 < height).clamp(1, chain.len() - 1);
    let (below, above) = (chain[next - 1], chain[next]);
    below.1.blend(above.1, ramp(below.0, above.0, height))
}

/// From 0 to π, whichever way round. Motifs are painted by this, so they have no seam.
pub fn from_front(angle: f32) -> f32 {
    PI - (angle.rem_euclid(TAU) - PI).abs()
}
