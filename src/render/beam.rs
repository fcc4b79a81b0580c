//! What a light gives at the hour of a frame. `shaders/lib/lights.glsl` has the same sums.

use crate::geom::smoothstep;
use crate::scene::{Light, LightShape};
use glam::{DVec2, DVec3, Vec3, Vec4};

/// A light of intensity 1 gives this, over the distance squared.
const STREET_LAMP: f32 = 42.0;
/// What is added to the distance squared, since no lamp is a point.
const SOFTENING_M2: f64 = 5.0;
/// A cone fades outside this share of its angle.
const FULL_SHARE: f64 = 0.67;
/// How far the night deepens while a lamp that has been switched on warms up.
const WARMING: f64 = 0.06;
/// For a light that has no fitting.
const USUAL_LENS_M: f64 = 0.4;

/// A point or spot light that is on.
#[derive(Debug, Clone, Copy)]
pub struct Beam {
    pub at: DVec3,
    pub range: f64,
    pub toward: DVec3,
    /// In radians. A point light has none.
    pub half_angle: Option<f64>,
    /// In street lamps.
    pub colour: Vec3,
    /// The radius of what shines.
    pub lens_m: f64,
    /// Level. An offset from the light loses this times its dot product with it.
    spread: DVec2,
    /// What comes back to the light's own place, for each unit that it gives.
    bounce: f64,
}

/// Any light's, at an hour and a depth of night.
pub fn colour(light: &Light, hour: f64, night: f32) -> Vec3 {
    if !light.hours.contains(hour.rem_euclid(24.0) as f32) {
        return Vec3::ZERO;
    }
    light.colour
        * match light.dusk {
            _ if !light.is_nightly => 1.0,
            Some(dusk) => smoothstep(dusk, dusk + WARMING, night.into()) as f32,
            None => night,
        }
}

impl Beam {
    pub fn of(light: &Light, hour: f64, night: f32) -> Option<Self> {
        let (at, range, toward, half_angle) = match light.shape {
            LightShape::Directional { .. } => return None,
            LightShape::Point { at, range } => (at, range, DVec3::NEG_Z, None),
            LightShape::Spot { at, range, toward, angle } => (at, range, toward, Some(angle.to_radians() / 2.0)),
        };
        let colour = colour(light, hour, night);
        if colour == Vec3::ZERO {
            return None;
        }
        let (along, widening) = light.optics.spread.normalize_and_length();
        Some(Self {
            at,
            range,
            toward,
            half_angle,
            colour,
            lens_m: light.optics.lens_m.unwrap_or(USUAL_LENS_M),
            spread: if widening > 0.0 { along * (widening / (1.0 + widening)).sqrt() } else { DVec2::ZERO },
            bounce: light.optics.bounce / (range * range / 9.0 + SOFTENING_M2),
        })
    }

    /// Whether it needs `SPREAD_BEAMS`.
    pub fn has_optics(&self) -> bool {
        self.spread != DVec2::ZERO || self.bounce > 0.0
    }

    /// Across the cone's edge, `cosine * scale + shift` runs from 0 to 1.
    fn cone(&self) -> (f64, f64) {
        let Some(half) = self.half_angle else { return (0.0, 1.0) };
        let scale = 1.0 / ((half * FULL_SHARE).cos() - half.cos());
        (scale, -half.cos() * scale)
    }

    /// A point's offset from the light, as a round beam would have it.
    pub fn unspread(&self, point: DVec3) -> DVec3 {
        let offset = point - self.at;
        offset - (self.spread * self.spread.dot(offset.truncate())).extend(0.0)
    }

    /// What a white matte surface that faces it gives back.
    pub fn light_at(&self, point: DVec3) -> Vec3 {
        let (offset, (scale, shift)) = (self.unspread(point), self.cone());
        let near = (1.0 - (point.distance(self.at) / self.range).powi(4)).max(0.0);
        let aimed = (offset.normalize_or_zero().dot(self.toward) * scale + shift).clamp(0.0, 1.0);
        self.colour * STREET_LAMP * ((near * aimed).powi(2) / (offset.length_squared() + SOFTENING_M2)) as f32
    }

    /// The centre and the radius of a ball that holds all that it lights.
    pub fn ball(&self) -> (DVec3, f64) {
        let widest = |half: f64| (half.tan() / (1.0 - self.spread.length_squared())).atan();
        match self.half_angle {
            Some(half) if self.bounce == 0.0 && half < 1.4 => {
                let (sine, cosine) = widest(half).sin_cos();
                let (ahead, radius) = if cosine > sine { (0.5 / cosine, 0.5 / cosine) } else { (cosine, sine) };
                (self.at + self.toward * ahead * self.range, radius * self.range)
            }
            _ => (self.at, self.range),
        }
    }

    /// Its place and 1 over its range squared; its colour and its optics; and its cone. The optics are one number: a
    /// byte for each part of the spread, and the bounce as the fraction.
    pub fn entries(&self, eye: DVec3) -> [Vec4; 3] {
        let (scale, shift) = self.cone();
        let optics = ((self.spread + 1.0) * 127.0).round().dot(DVec2::new(1.0, 256.0)) + (64.0 * self.bounce).min(0.99);
        [
            (self.at - eye).extend(self.range.powi(-2)).as_vec4(),
            (self.colour * STREET_LAMP).extend(optics as f32),
            (-self.toward * scale).extend(shift).as_vec4(),
        ]
    }
}
