//! Directional, point and spot lights.

use crate::geom::Bounds3;
use crate::mesh::Hours;
use glam::{DAffine3, DVec2, DVec3, Vec3};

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
    /// It is off outside them.
    pub(crate) hours: Hours,
    /// How deep the night is, from 0 to 1, when a nightly light is switched on. Without it, it fades in with the dusk.
    pub(crate) dusk: Option<f64>,
    pub(crate) optics: Optics,
}

/// What its fitting makes of a light. The default is a bare one.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[cfg_attr(not(feature = "viewer"), allow(dead_code))]
pub(crate) struct Optics {
    /// Level. The beam is drawn out both ways along it, to 1 more than its length times its width.
    pub spread: DVec2,
    /// The share of its light at a third of its range that comes back from all round, and fills its shadows.
    pub bounce: f64,
    /// The radius of what shines, which shows only from within the cone. Without one, its glow shows from all round.
    pub lens_m: Option<f64>,
    /// Whether it gets a soft shadow while it is among the nearest. It must be a spot light that does not shine upwards.
    pub has_shadow: bool,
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
        let (hours, optics) = (Hours::ALWAYS, Optics::default());
        Self { shape, colour, is_nightly: false, glow: 1.0, casts_shadow: false, hours, dusk: None, optics }
    }

    /// A spot light that comes on at dusk, and has no glow.
    pub(crate) fn nightly(at: DVec3, toward: DVec3, angle: f64, range: f64, colour: Vec3) -> Self {
        Self { is_nightly: true, glow: 0.0, ..Self::new(LightShape::Spot { at, range, toward, angle }, colour) }
    }

    /// The same with a lens of this radius, which glows.
    pub(crate) fn with_lens(self, radius_m: f64) -> Self {
        Self { glow: 1.0, optics: Optics { lens_m: Some(radius_m), ..self.optics }, ..self }
    }

    /// As it would be in a fitting that is this many times as large, with a pool as bright.
    pub(crate) fn enlarged(mut self, scale: f64) -> Self {
        if let LightShape::Point { at, range } | LightShape::Spot { at, range, .. } = &mut self.shape {
            (*at, *range) = (*at * scale, *range * scale);
        }
        Self { colour: self.colour * (scale * scale) as f32, ..self }
    }

    /// A directional light has none.
    pub(crate) fn place(&self) -> Option<DVec3> {
        match self.shape {
            LightShape::Directional { .. } => None,
            LightShape::Point { at, .. } | LightShape::Spot { at, .. } => Some(at),
        }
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
        let spread = transform.transform_vector3(self.optics.spread.extend(0.0)).truncate();
        Self { shape, optics: Optics { spread, ..self.optics }, ..self }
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
