//! The light of the sun and the whole sky, in the renderer's units.
//!
//! In life, noon is a million times as bright as a lit street. Here a power law brings the two together, so that a lamp
//! can have one brightness at every hour and half floats can hold all of it.

use super::atmosphere::{LUMINANCE, NOON_SUN};
use super::scattering::{ClearSky, SAMPLES, SUN_HEIGHTS, on_level_ground, sample_directions};
use crate::geom::smoothstep;
use glam::{FloatExt, Vec3};

/// The sine of the sun's height at which the camera's white balance is set, and the sun has `NOON_SUN`.
const NOON: f32 = 0.84;
/// Light is raised to this power.
const COMPRESSION: f32 = 0.52;
/// A camera's processing lifts the shade under a high sun. Here the sky is made this much brighter instead.
const SKY_LIFT: f32 = 1.75;
/// And what it casts, by this much more.
const SHADE_LIFT: f32 = 1.12;
/// An eye takes this share of the blue out of the shade.
const SHADE_WHITENING: f32 = 0.33;
/// What a white floor looks like at noon. Cameras lean to the warm side.
const NOON_WHITE: Vec3 = Vec3::new(1.04, 1.0, 0.92);
/// Away from the sun, the horizon is mostly light that was scattered many times. The model leaves it too yellow.
const FAR_HAZE_TINT: Vec3 = Vec3::new(0.88, 1.02, 1.25);
/// The last of the twilight goes at this height of the sun.
const END_OF_TWILIGHT: f64 = -0.22;
/// Overhead, and what the horizon adds to that: of a moonlit sky, and of a city's lamps in the haze.
const NIGHT_SKY: [Vec3; 2] = [Vec3::new(0.0018, 0.003, 0.0065), Vec3::new(0.003, 0.004, 0.006)];
const CITY_GLOW: [Vec3; 2] = [Vec3::new(0.0012, 0.001, 0.001), Vec3::new(0.016, 0.0115, 0.008)];
/// What low cloud gives back of a city's light.
const CITY_ON_CLOUD: Vec3 = Vec3::new(0.013, 0.0105, 0.009);
/// The shares of the sky's light and the sun's that come through unbroken cloud.
const THROUGH_OVERCAST: [f32; 2] = [0.7, 0.3];
/// The same that the shaded side of a heap of cloud gives back, and the sun's that its lit side adds.
const OFF_SHADED_CLOUD: [f32; 2] = [0.9, 0.14];
const OFF_SUNLIT_CLOUD: f32 = 0.95;
/// The share of the clouds that is sunlit, seen from below.
const SUNLIT_SHARE: f32 = 0.04;
/// From the clouds the sun stands this much higher, so they glow after it has set.
const CLOUDS_SUN_LEAD: f32 = 0.05;
const OVERCAST_TINT: Vec3 = Vec3::new(0.94, 1.0, 1.06);

/// From 0 to 1, but for the sine of the sun's height.
#[derive(Debug, Clone, Copy)]
pub struct SkyState {
    pub sun_height: f32,
    pub cloud_cover: f32,
    pub overcast: f32,
    pub city_glow: f32,
}

pub struct Daylight {
    pub sunlight: Vec3,
    /// Between the clouds, in each of the sample directions.
    pub radiances: [Vec3; SAMPLES],
    /// What level ground gets from the sky and its clouds.
    pub sky_light: Vec3,
    pub cloud_light: CloudLight,
}

/// What a heap of cloud gives back all over, and what the sun adds where it reaches.
#[derive(Debug, Clone, Copy)]
pub struct CloudLight {
    pub shade: Vec3,
    pub direct: Vec3,
}

impl Daylight {
    pub fn under(state: SkyState) -> Self {
        let SkyState { sun_height, cloud_cover, overcast, city_glow } = state;
        let (ClearSky { sunlight, radiances }, on_clouds) = compressed(sun_height);
        let (blue, height) = (on_level_ground(&radiances), sun_height.max(0.0));
        let lamps_on_cloud = CITY_ON_CLOUD * city_glow;

        // The camera's white balance follows the light for as long as the sun is up.
        let through = THROUGH_OVERCAST[0] * blue + THROUGH_OVERCAST[1] * sunlight * height;
        let balanced = smoothstep(-0.08, 0.15, sun_height.into()) as f32;
        let grey = through.lerp(OVERCAST_TINT * through.dot(LUMINANCE), balanced);

        let radiances = std::array::from_fn(|i| {
            let Vec3 { x: sunward, z: up, .. } = sample_directions()[i];
            let pale = FAR_HAZE_TINT * radiances[i].dot(LUMINANCE);
            let low = (1.0 + 2.0 * up).powi(-3);
            let day = radiances[i].lerp(pale, low * (0.5 - 0.35 * sunward) * balanced.sqrt());
            let night = NIGHT_SKY[0] + NIGHT_SKY[1] * low + (CITY_GLOW[0] + CITY_GLOW[1] * low) * city_glow;
            // The standard overcast sky is three times as bright overhead as at the horizon. Haze evens that out.
            let cloud = grey * (0.68 + 0.48 * up) + 0.6 * night + lamps_on_cloud;
            (day + night).lerp(cloud, overcast)
        });
        let between = on_level_ground(&radiances);
        let shade =
            OFF_SHADED_CLOUD[0] * between + OFF_SHADED_CLOUD[1] * on_clouds * height.sqrt() + 0.5 * lamps_on_cloud;
        let cloud_light = CloudLight { shade, direct: OFF_SUNLIT_CLOUD * on_clouds };
        let sky_light = between.lerp(shade + SUNLIT_SHARE * cloud_light.direct, cloud_cover * (1.0 - overcast));
        let eased = sky_light.lerp(Vec3::splat(sky_light.dot(LUMINANCE)), SHADE_WHITENING) * SHADE_LIFT;
        let sky_light = sky_light.lerp(eased, balanced * (1.0 - overcast));
        Self { sunlight: sunlight * (1.0 - overcast), radiances, sky_light, cloud_light }
    }
}

/// What a light meter reads among walls and level ground.
pub fn incident(sunlight: Vec3, sun_height: f32, sky_light: Vec3) -> f32 {
    (sky_light + sunlight * 0.35_f32.lerp(1.0, sun_height.max(0.0))).dot(LUMINANCE)
}

/// With the sunlight at the height of the clouds.
fn compressed(sun_height: f32) -> (ClearSky, Vec3) {
    let [noon, now] = [NOON, sun_height].map(ClearSky::at);
    let reading = |sky: &ClearSky, height| incident(sky.sunlight, height, on_level_ground(&sky.radiances));
    let dimming = reading(&now, sun_height) / reading(&noon, NOON);
    let white = noon.sunlight * NOON + on_level_ground(&noon.radiances);
    let balance = NOON_WHITE * white.dot(LUMINANCE) / white;
    let gain = NOON_SUN / noon.sunlight.dot(LUMINANCE) * dimming.powf(COMPRESSION - 1.0) * balance;

    let eased = |from: f64, to: f64| smoothstep(from, to, sun_height.into()) as f32;
    let twilight = eased(END_OF_TWILIGHT, SUN_HEIGHTS[0].into()).powi(2);
    let sky_gain = gain * twilight * 1.0_f32.lerp(SKY_LIFT, eased(0.0, 0.25));
    let sunlight = now.sunlight * gain * eased(-0.01, 0.02);
    // The gain grows as the ground darkens, so the clouds' light is held to its usual brightness.
    let aloft = ClearSky::at(sun_height.max(-0.015) + CLOUDS_SUN_LEAD).sunlight * gain;
    let on_clouds = aloft * (NOON_SUN / aloft.max_element()).min(1.0) * eased(-0.09, 0.12);
    (ClearSky { sunlight, radiances: now.radiances.map(|it| it * sky_gain) }, on_clouds)
}
