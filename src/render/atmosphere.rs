//! The sun's place and the sky's colours at a time of day. Light is linear.

use super::Settings;
use crate::geom::smoothstep;
use crate::gpu::Uniforms;
use glam::{DVec3, Vec3, Vec4};

/// A day in late April, at the latitude of Bordeaux: the sun is up from about 5:10 to 18:50.
const LATITUDE_DEGREES: f64 = 45.0;
const DECLINATION_DEGREES: f64 = 12.0;
/// The usual haze hides 63% of what is this far away.
const VISIBILITY_M: f64 = 11_000.0;
pub const NOON_SUN: f32 = 2.9;
const MOONLIGHT: Vec3 = Vec3::new(0.014, 0.021, 0.038);

/// By the sine of the sun's height: the zenith, the horizon, the glow on the sun's side, and sunlight.
const KEYS: [(f64, [[f32; 3]; 4]); 7] = [
    (-0.25, [[0.003, 0.006, 0.018], [0.024, 0.024, 0.042], [0.0, 0.0, 0.0], [0.0, 0.0, 0.0]]),
    (-0.1, [[0.008, 0.022, 0.085], [0.06, 0.06, 0.13], [0.16, 0.045, 0.015], [0.0, 0.0, 0.0]]),
    (-0.01, [[0.025, 0.06, 0.19], [0.22, 0.16, 0.22], [0.75, 0.19, 0.02], [0.0, 0.0, 0.0]]),
    (0.05, [[0.025, 0.085, 0.24], [0.28, 0.24, 0.27], [0.85, 0.27, 0.025], [2.3, 0.8, 0.2]]),
    (0.2, [[0.05, 0.16, 0.48], [0.5, 0.54, 0.66], [0.75, 0.4, 0.1], [3.2, 2.0, 0.95]]),
    (0.45, [[0.06, 0.23, 0.72], [0.56, 0.75, 1.05], [0.36, 0.28, 0.16], [2.9, 2.5, 1.95]]),
    (0.85, [[0.06, 0.24, 0.78], [0.56, 0.78, 1.12], [0.26, 0.23, 0.17], [NOON_SUN, 2.7, 2.35]]),
];

#[derive(Debug, Clone, Copy)]
pub struct Atmosphere {
    sun: DVec3,
    zenith: Vec3,
    horizon: Vec3,
    glow: Vec3,
    /// The way to the sun or, once it has set, the moon.
    pub key_direction: DVec3,
    pub key_light: Vec3,
    fog_shape: Vec4,
    /// From 0 by day to 1 once the lamps are on.
    pub night: f32,
    /// The exposure that the hour calls for, and the one that the frame has.
    pub dark_adaptation: f32,
    pub exposure: f32,
}

impl Atmosphere {
    pub fn at(settings: &Settings, ground_level: f64) -> Self {
        let sun = sun_at(settings.hour);
        let next = KEYS.partition_point(|key| key.0 < sun.z).clamp(1, KEYS.len() - 1);
        let (before, after) = (KEYS[next - 1], KEYS[next]);
        let share = ((sun.z - before.0) / (after.0 - before.0)).clamp(0.0, 1.0) as f32;
        let [zenith, horizon, glow, sunlight] =
            std::array::from_fn(|i| Vec3::from(before.1[i]).lerp(after.1[i].into(), share));
        let moonrise = smoothstep(-0.01, -0.12, sun.z) as f32;
        let (key_direction, key_light) =
            if moonrise > 0.0 { (sun_at(settings.hour + 13.5), MOONLIGHT * moonrise) } else { (sun, sunlight) };
        // Mist lies thickest around dawn.
        let haze = settings.strengths.fog / VISIBILITY_M;
        let mist = haze * (0.6 + 5.0 * smoothstep(3.5, 0.5, (settings.hour - 5.5).abs()));
        // The eye adapts, though not so far that night looks like day.
        let dark_adaptation = 0.38 + 0.32 * smoothstep(0.75, 0.1, sun.z) + smoothstep(0.12, -0.12, sun.z);
        Self {
            sun,
            zenith,
            horizon,
            glow,
            key_direction: key_direction.with_z(key_direction.z.abs().max(0.01)).normalize(),
            key_light,
            fog_shape: glam::DVec4::new(haze, 1.0 / settings.quality.view_distance(), mist, ground_level).as_vec4(),
            night: smoothstep(0.07, -0.04, sun.z) as f32,
            dark_adaptation: dark_adaptation as f32,
            exposure: (settings.strengths.exposure * dark_adaptation) as f32,
        }
    }

    /// What an open surface receives when it faces up, and down.
    pub fn ambient(&self) -> [Vec3; 2] {
        let sky = self.zenith * 0.55 + self.horizon * 0.55 + self.glow * 0.28;
        // Light from walls and clouds makes shade less blue than the sky alone would.
        let up = sky.lerp(Vec3::splat(sky.element_sum() / 3.0), 0.45) + Vec3::new(0.006, 0.006, 0.008);
        let down = (up + self.key_light * self.key_direction.z as f32) * Vec3::new(0.27, 0.25, 0.21);
        [up, down]
    }

    /// For `lib/atmosphere.glsl`.
    pub fn uniforms(&self) -> Uniforms<'static> {
        let [up, down] = self.ambient();
        Uniforms::default()
            .with("sky_zenith", self.zenith)
            .with("sky_horizon", self.horizon)
            .with("sky_glow", self.glow)
            .with("sun_direction", self.sun.as_vec3())
            .with("key_direction", self.key_direction.as_vec3())
            .with("key_light", self.key_light)
            .with("ambient_up", up)
            .with("ambient_down", down)
            .with("fog_shape", self.fog_shape)
            .with("exposure", self.exposure)
    }
}

/// The unit direction to the sun, in local solar time.
fn sun_at(hour: f64) -> DVec3 {
    let (west, high) = ((hour - 12.0) * 15.0).to_radians().sin_cos();
    let (sin_latitude, cos_latitude) = LATITUDE_DEGREES.to_radians().sin_cos();
    let (sin_declination, cos_declination) = DECLINATION_DEGREES.to_radians().sin_cos();
    let north = cos_latitude * sin_declination - sin_latitude * cos_declination * high;
    DVec3::new(-cos_declination * west, north, sin_latitude * sin_declination + cos_latitude * cos_declination * high)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sun_rises_in_the_east_and_stands_south_at_noon() {
        assert!(sun_at(6.0).x > 0.9 && sun_at(18.0).x < -0.9 && sun_at(0.0).z < 0.0);
        assert!(sun_at(12.0).y < 0.0 && (sun_at(12.0).z.asin().to_degrees() - 57.0).abs() < 1e-9);
    }
}
