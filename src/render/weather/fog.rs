//! Haze, mist and fog: how dense the air is, and what thick fog makes of the daylight.
//!
//! Haze is even. Mist and fog are one layer, whose density `h` above its level is `1 / (1 + h / depth)²` of that there.

use crate::effect::Effect;
use crate::geom::{Bounds3, smoothstep};
use crate::gpu::Uniforms;
use crate::render::Settings;
use crate::render::atmosphere::LUMINANCE;
use crate::render::conditions::Conditions;
use crate::render::daylight::{Daylight, SkyState};
use crate::render::scattering::sample_directions;
use crate::scene::Surroundings;
use glam::{DVec3, DVec4, FloatExt, Vec3};

/// The usual haze hides 63% of what is this far away, and so does thick fog at the ground.
const HAZE_M: f64 = 11_000.0;
const THICK_FOG_M: f64 = 50.0;
/// The layer's depth in mist and thick fog, and in the murk of rain and snow.
const LOW_LYING_M: f64 = 45.0;
const MURK_M: f64 = 400.0;
/// Between these amounts of `Conditions::fog`, murk turns to thick fog.
const THICKENING: [f64; 2] = [0.15, 1.0];
/// Under a quarter of a percent of the light gets through this optical depth.
const OPAQUE: f64 = 6.0;
/// The shares of the sky's light and the sun's that thick fog glows with, and the share of the sun's beam that is left.
const SCATTERED: [f32; 2] = [0.72, 0.22];
const SUN_THROUGH: f32 = 0.5;
/// How far that glow has lost its colour, and what a city's lamps add to it.
const GREYING: f32 = 0.65;
const CITY_ON_FOG: Vec3 = Vec3::new(0.008, 0.0062, 0.0045);
/// The sky looks veiled by this many times the layer's optical depth, since fog outshines it.
const VEILING: f64 = 4.0;

#[derive(Debug, Clone, Copy)]
pub struct Fog {
    /// Densities are for each metre.
    haze: f64,
    layer: f64,
    level: f64,
    depth_m: f64,
    /// The weather's part of the layer.
    pub density: f32,
    /// From 0 to 1 in thick fog.
    pub thickness: f32,
    /// From 0 in the open to 1 for an eye in a room.
    pub indoors: f32,
    /// The same for one in a cave or a tunnel, or anywhere else below the land's own height.
    underground: f32,
    eye: DVec3,
    view_distance: f64,
    ground_level: f64,
}

impl Fog {
    pub fn at(eye: DVec3, settings: &Settings, conditions: &Conditions, surroundings: &Surroundings) -> Self {
        let strength = if settings.has(Effect::Fog) { settings.strengths.fog } else { 0.0 };
        // Mist lies thickest around dawn.
        let haze = strength / HAZE_M;
        let mist = haze * (0.6 + 5.0 * smoothstep(3.5, 0.5, (settings.hour - 5.5).abs()));
        // A strength that suits the haze would otherwise leave nothing to see.
        let bank = f64::from(conditions.fog) * strength.sqrt() / THICK_FOG_M;
        let thickness = smoothstep(THICKENING[0], THICKENING[1], conditions.fog.into());
        let share = if bank > 0.0 { bank / (bank + mist) } else { 0.0 };
        Self {
            haze,
            layer: mist + bank,
            level: surroundings.ground_level.lerp(surroundings.local_ground, share),
            depth_m: 1.0 / (1.0 / LOW_LYING_M).lerp(1.0 / MURK_M, share * (1.0 - thickness)),
            density: bank as f32,
            thickness: (thickness * strength.min(1.0)) as f32,
            indoors: 0.0,
            underground: smoothstep(0.0, 2.0, surroundings.local_ground - eye.z) as f32,
            eye,
            view_distance: settings.quality.view_distance(),
            ground_level: surroundings.ground_level,
        }
    }

    /// The layer's mean density along a line between two heights is its own over the product of theirs.
    fn thinning(&self, height: f64) -> f64 {
        1.0 + (height - self.level).max(0.0) / self.depth_m
    }

    /// Whether thick fog leaves nothing to see of a box.
    pub fn hides(&self, bounds: Bounds3) -> bool {
        let least_density = self.layer / (self.thinning(self.eye.z) * self.thinning(bounds.max.z));
        self.thickness > 0.0 && bounds.distance_to(self.eye) * least_density > OPAQUE
    }

    /// The share of the sun's or the moon's beam that reaches the ground.
    pub fn beam_share(&self) -> f32 {
        1.0_f32.lerp(SUN_THROUGH, self.thickness)
    }

    /// Thick fog takes the place of the sky, for an eye that is in it, and glows with what it takes from the sun.
    pub fn veil(&self, daylight: Daylight, state: SkyState) -> Daylight {
        let scattered =
            SCATTERED[0] * daylight.sky_light + SCATTERED[1] * daylight.sunlight * state.sun_height.max(0.0);
        let glow = scattered.lerp(Vec3::splat(scattered.dot(LUMINANCE)), GREYING) + CITY_ON_FOG * state.city_glow;
        let overhead = (VEILING * self.layer * self.depth_m / self.thinning(self.eye.z)) as f32;
        let veiled = |i: usize| {
            let through = (-overhead / (sample_directions()[i].z + 0.02)).exp();
            daylight.radiances[i].lerp(glow, self.thickness * (1.0 - through))
        };
        let sky_light = daylight.sky_light.lerp(glow, self.thickness);
        Daylight { radiances: std::array::from_fn(veiled), sky_light, ..daylight }
    }

    /// For `lib/atmosphere.glsl`.
    pub fn uniforms(&self) -> Uniforms<'static> {
        let layer = DVec3::new(self.level, 1.0 / self.depth_m, 1.0 - f64::from(self.indoors.max(self.underground)));
        Uniforms::default()
            .with("fog_shape", DVec4::new(self.haze, 1.0 / self.view_distance, self.layer, self.ground_level).as_vec4())
            .with("fog_layer", layer.as_vec3())
    }
}
