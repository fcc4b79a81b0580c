//! The sun's place and the sky's colours at a time of day. Light is linear.

use super::Settings;
use super::conditions::Conditions;
use super::daylight::{CloudLight, Daylight, SkyState, incident};
use super::scattering::towards;
use super::sky_fit::SkyFit;
use super::weather::Fog;
use crate::geom::smoothstep;
use crate::gpu::Uniforms;
use crate::scene::Surroundings;
use glam::{DVec3, Vec3};

/// A day in late April, at the latitude of Bordeaux: the sun is up from about 5:10 to 18:50.
const LATITUDE_DEGREES: f64 = 45.0;
const DECLINATION_DEGREES: f64 = 12.0;
pub const NOON_SUN: f32 = 2.9;
pub const LUMINANCE: Vec3 = Vec3::new(0.3, 0.59, 0.11);
const MOONLIGHT: Vec3 = Vec3::new(0.006, 0.008, 0.013);
/// The sine of the sun's height at which it has no light left.
const MOON_TAKES_OVER: f64 = -0.01;
/// Under a light of 1. The eye makes up for half of any change from that, up to the night's exposure.
const UNIT_EXPOSURE: f32 = 0.82;
const NIGHT_EXPOSURE: f32 = 1.7;
/// Of a town's streets, walls and gardens together.
const GROUND_ALBEDO: Vec3 = Vec3::new(0.21, 0.19, 0.16);
const SNOWY_GROUND_ALBEDO: Vec3 = Vec3::new(0.52, 0.52, 0.53);
/// Between these shares of the sky, clouds close over the sun.
const CLOSING_COVER: [f64; 2] = [0.75, 1.0];

#[derive(Debug, Clone, Copy)]
pub struct Atmosphere {
    sun: DVec3,
    pub state: SkyState,
    sky: SkyFit,
    sky_light: Vec3,
    pub cloud_light: CloudLight,
    /// The way to the sun or, once it has set, the moon.
    pub key_direction: DVec3,
    pub key_light: Vec3,
    pub fog: Fog,
    ground_albedo: Vec3,
    /// From 0 by day to 1 once the lamps are on.
    pub night: f32,
    /// The exposure that the hour calls for, and the one that the frame has.
    pub dark_adaptation: f32,
    pub exposure: f32,
    pub hour: f64,
}

impl Atmosphere {
    pub fn at(eye: DVec3, settings: &Settings, conditions: &Conditions, surroundings: &Surroundings) -> Self {
        let (sun, night, clouds) = (sun_at(settings.hour), night_at(settings.hour), settings.strengths.clouds);
        let fog = Fog::at(eye, settings, conditions, surroundings);
        let state = SkyState {
            sun_height: sun.z as f32,
            cloud_cover: clouds as f32 * (1.0 - fog.thickness),
            overcast: conditions.overcast.max(smoothstep(CLOSING_COVER[0], CLOSING_COVER[1], clouds) as f32),
            // Snow sends the lamps' light back up to the clouds.
            city_glow: surroundings.lamplight * night * (1.0 + conditions.snow_cover * conditions.overcast),
        };
        let Daylight { sunlight, radiances, sky_light, cloud_light } = fog.veil(Daylight::under(state), state);
        let moonlight = MOONLIGHT * smoothstep(MOON_TAKES_OVER, -0.12, sun.z) as f32 * (1.0 - state.overcast);
        let dark_adaptation =
            (UNIT_EXPOSURE / incident(sunlight, state.sun_height, sky_light).sqrt()).min(NIGHT_EXPOSURE);
        Self {
            sun,
            state,
            sky: SkyFit::of(&radiances, towards(state.sun_height, 0.0)),
            sky_light,
            cloud_light: CloudLight { direct: cloud_light.direct + 0.6 * moonlight, ..cloud_light },
            key_direction: key_direction_at(settings.hour),
            key_light: (sunlight + moonlight) * fog.beam_share(),
            fog,
            ground_albedo: GROUND_ALBEDO.lerp(SNOWY_GROUND_ALBEDO, conditions.snow_cover),
            night,
            dark_adaptation,
            exposure: settings.strengths.exposure as f32 * dark_adaptation,
            hour: settings.hour,
        }
    }

    /// What an open surface receives when it faces up, and down.
    pub fn ambient(&self) -> [Vec3; 2] {
        [self.sky_light, (self.sky_light + self.key_light * self.key_direction.z as f32) * self.ground_albedo]
    }

    /// For `lib/atmosphere.glsl`.
    pub fn uniforms(&self) -> Uniforms<'static> {
        let [up, down] = self.ambient();
        (self.sky.uniforms())
            .with("sun_direction", self.sun.as_vec3())
            .with("key_direction", self.key_direction.as_vec3())
            .with("key_light", self.key_light)
            .with("ambient_up", up)
            .with("ambient_down", down)
            .and(&self.fog.uniforms())
            .with("exposure", self.exposure)
    }
}

/// From 0 by day to 1 once the lamps are on.
pub fn night_at(hour: f64) -> f32 {
    smoothstep(0.07, -0.04, sun_at(hour).z) as f32
}

/// The way to the sun or, once it has set, the moon.
pub fn key_direction_at(hour: f64) -> DVec3 {
    let way = sun_at(if sun_at(hour).z < MOON_TAKES_OVER { hour + 13.5 } else { hour });
    way.with_z(way.z.abs().max(0.01)).normalize()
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
