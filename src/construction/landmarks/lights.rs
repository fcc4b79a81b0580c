//! The lights on and around landmarks.

use crate::mesh::Hours;
use crate::scene::Light;
use glam::{DVec3, Vec3};

const WARM: Vec3 = Vec3::new(0.7, 0.5, 0.28);
const FLOODLIT: Hours = Hours { from: 12.0, until: 25.0 };

/// It lights its target equally from any distance, from dusk until an hour past midnight.
pub fn floodlight(at: DVec3, target: DVec3, angle: f64) -> Light {
    const REFERENCE_M: f64 = 11.0;
    let (toward, distance) = (target - at).normalize_and_length();
    let colour = WARM * (distance / REFERENCE_M).powi(2) as f32;
    Light { hours: FLOODLIT, ..Light::nightly(at, toward, angle, 2.5 * distance, colour) }
}

/// The red lamp that warns aircraft of a mast. It only glows.
pub fn warning_light(at: DVec3) -> Light {
    Light::nightly(at, DVec3::Z, 360.0, 0.0, Vec3::new(1.0, 0.03, 0.01)).with_lens(0.6)
}

/// It shines all round.
pub fn lantern_light(at: DVec3, range: f64) -> Light {
    Light::nightly(at, DVec3::NEG_Z, 300.0, range, WARM * (range / 24.0).powi(2) as f32)
}
