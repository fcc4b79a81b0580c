//! Lights in glTF's units.

use super::convert::y_up;
use super::{Job, Lamp, Layer, Part};
use crate::scene::{Light, LightShape};
use crate::shell::furnishing;
use glam::{DQuat, DVec3};

/// What a light of intensity 1 gives: a street lamp in candelas, and the sun in lux.
const STREET_LAMP_CD: f32 = 2000.0;
const SUN_LUX: f32 = 100_000.0;

/// A directional light belongs to the region that holds the origin.
pub(super) fn configs_lights(job: &Job) -> Vec<(Layer, Part)> {
    let lights = job.world.configs_lights().iter().enumerate().filter(|_| job.wants(Layer::Lights));
    let parts = lights.map(|(i, light)| lamp(format!("light-{}", i + 1), light));
    parts
        .filter(|part| job.owns((part.translation.x, -part.translation.z).into()))
        .map(|part| (Layer::Lights, part))
        .collect()
}

pub(super) fn lamp(name: String, light: &Light) -> Part {
    let (at, toward, range, angle) = match light.shape {
        LightShape::Directional { toward } => (DVec3::ZERO, toward, None, None),
        LightShape::Point { at, range } => (at, DVec3::Y, Some(range), None),
        // No spot light in glTF is wider than a half sphere.
        LightShape::Spot { at, range, toward, angle } => (at, toward, Some(range), (angle <= 180.0).then_some(angle)),
    };
    let peak = light.colour.max_element();
    let intensity = peak * if range.is_some() { STREET_LAMP_CD } else { SUN_LUX };
    Part {
        rotation: DQuat::from_rotation_arc(DVec3::NEG_Z, y_up(toward.normalize_or(DVec3::NEG_Z))),
        lamp: Some(Lamp { colour: (light.colour / peak.max(1e-9)).into(), intensity, range, angle }),
        ..Part::new(name, at)
    }
}

/// A point light, placed from `origin`. It is rounded, so that a few kinds serve a whole file.
pub(super) fn room_lamp(name: String, lamp: &furnishing::Lamp, origin: DVec3) -> Part {
    /// The range ends where it gives this much.
    const FAINTEST_LUX: f64 = 2.0;
    let candelas = (lamp.lumens / (4.0 * std::f64::consts::PI)).ceil();
    let (colour, range) = (lamp.tint() / lamp.tint().max_element(), (candelas / FAINTEST_LUX).sqrt().ceil());
    Part {
        lamp: Some(Lamp { colour: colour.into(), intensity: candelas as f32, range: Some(range), angle: None }),
        ..Part::new(name, lamp.at - origin)
    }
}
