//! Directional, point and spot lights.

use crate::geom::Bounds3;
use glam::{DAffine3, DVec3, Vec3};

#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Light {
    pub shape: LightShape,
    /// Linear red, green and blue times the intensity. 1 is a street lamp or, if directional, the sun.
    pub colour: Vec3,
    /// Whether it comes on at dusk, like a street lamp.
    pub is_nightly: bool,
    /// How brightly the light itself shows, from 0 to 1.
    pub glow: f32,
    /// Only the nearest spot light that asks for a shadow gets one, and only if its cone is 150° or less.
    pub casts_shadow: bool,
}

/// `toward` is the way that the light travels. `angle` is the whole cone, in degrees.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum LightShape {
    Directional { toward: DVec3 },
    Point { at: DVec3, range: f64 },
    Spot { at: DVec3, range: f64, toward: DVec3, angle: f64 },
}

impl Light {
    pub fn new(shape: LightShape, colour: Vec3) -> Self {
        Self { shape, colour, is_nightly: false, glow: 1.0, casts_shadow: false }
    }

    pub(crate) fn transformed(self, transform: &DAffine3) -> Self {
        let (point, direction) = (
            |at| transform.transform_point3(at),
            |toward| transform.transform_vector3(toward).normalize_or(DVec3::NEG_Z),
        );
        let shape = match self.shape {
            LightShape::Directional { toward } => LightShape::Directional { toward: direction(toward) },
            LightShape::Point { at, range } => LightShape::Point { at: point(at), range },
            LightShape::Spot { at, range, toward, angle } => {
                LightShape::Spot { at: point(at), range, toward: direction(toward), angle }
            }
        };
        Self { shape, ..self }
    }

    /// All that it can reach.
    pub(super) fn bounds(&self) -> Bounds3 {
        const EVERYWHERE_M: f64 = 1e9;
        let (at, range) = match self.shape {
            LightShape::Directional { .. } => (DVec3::ZERO, EVERYWHERE_M),
            LightShape::Point { at, range } | LightShape::Spot { at, range, .. } => (at, range),
        };
        Bounds3 { min: at - range, max: at + range }
    }
}
