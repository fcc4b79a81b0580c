//! What the air does to sunlight: Rayleigh and Mie scattering, and the ozone that makes twilight blue.
//!
//! Light that is scattered once is marched. The rest is taken to come evenly from all sides, as in Hillaire (2020).
//! Lengths are kilometres, and the sun stands towards x.

use glam::Vec3;
use std::f32::consts::PI;
use std::sync::OnceLock;

const GROUND_KM: f32 = 6360.0;
const TOP_KM: f32 = 6430.0;
const OBSERVER: Vec3 = Vec3::new(0.0, 0.0, GROUND_KM + 0.1);
/// What a kilometre takes of red, green and blue where each is densest.
const RAYLEIGH: Vec3 = Vec3::new(5.5e-3, 13.0e-3, 30.0e-3);
const MIE: Vec3 = Vec3::new(0.018, 0.022, 0.029);
const OZONE: Vec3 = Vec3::new(3.1e-3, 2.5e-3, 0.12e-3);
const RAYLEIGH_SCALE_HEIGHT_KM: f32 = 8.0;
const MIE_SCALE_HEIGHT_KM: f32 = 2.2;
const OZONE_HEIGHT_KM: f32 = 25.0;
const OZONE_HALF_DEPTH_KM: f32 = 15.0;
const MIE_ALBEDO: f32 = 0.9;
const MIE_ASYMMETRY: f32 = 0.65;
/// The shares of the sky's light, and of what falls on the ground, that come back to the air.
const RETURNED_BY_AIR: f32 = 0.5;
const RETURNED_BY_GROUND: f32 = 0.04;

const ELEVATIONS: usize = 10;
const BEARINGS: usize = 8;
pub const SAMPLES: usize = ELEVATIONS * BEARINGS;
/// The sines of the sun's height between which the sky is worked out. Below that, single scattering has nothing to say.
pub const SUN_HEIGHTS: [f32; 2] = [-0.1, 1.0];
const TABLE_ROWS: usize = 64;

/// A cloudless sky, under a sun whose light is 1 outside the air.
#[derive(Clone, Copy)]
pub struct ClearSky {
    pub sunlight: Vec3,
    /// In each of [`sample_directions`].
    pub radiances: [Vec3; SAMPLES],
}

impl ClearSky {
    /// From a table whose rows are worked out when first asked for. They are closest where the sun is low.
    pub fn at(sun_height: f32) -> Self {
        static TABLE: [OnceLock<ClearSky>; TABLE_ROWS] = [const { OnceLock::new() }; TABLE_ROWS];
        let ([lowest, highest], last) = (SUN_HEIGHTS, (TABLE_ROWS - 1) as f32);
        let place = ((sun_height - lowest) / (highest - lowest)).clamp(0.0, 1.0).sqrt() * last;
        let first = (place as usize).min(TABLE_ROWS - 2);
        let [below, above] = [first, first + 1].map(|row| {
            TABLE[row].get_or_init(|| Self::marched(lowest + (highest - lowest) * (row as f32 / last).powi(2)))
        });
        let share = place - first as f32;
        Self {
            sunlight: below.sunlight.lerp(above.sunlight, share),
            radiances: std::array::from_fn(|i| below.radiances[i].lerp(above.radiances[i], share)),
        }
    }

    fn marched(sun_height: f32) -> Self {
        let to_sun = towards(sun_height, 0.0);
        let sunlight = transmittance(OBSERVER, to_sun);
        let rays = sample_directions().map(|direction| scattered_along(direction, to_sun));
        let sky = on_level_ground(&rays.map(|ray| ray.once));
        let returned = RETURNED_BY_AIR * sky + RETURNED_BY_GROUND * (sky + sunlight * sun_height.max(0.0));
        // Each further scattering keeps the same share, so together they are a geometric series.
        let surrounding = returned / (1.0 - on_level_ground(&rays.map(|ray| ray.of_even_light)));
        Self { sunlight, radiances: rays.map(|ray| ray.once + ray.of_even_light * surrounding) }
    }
}

/// A unit vector, from the sine of its height and its bearing from the sun in radians.
pub fn towards(height: f32, bearing: f32) -> Vec3 {
    (glam::Vec2::from_angle(bearing) * (1.0 - height * height).max(0.0).sqrt()).extend(height)
}

/// They cover one side of the sky, since the other is its mirror image, and crowd towards the horizon.
pub fn sample_directions() -> &'static [Vec3; SAMPLES] {
    static DIRECTIONS: OnceLock<[Vec3; SAMPLES]> = OnceLock::new();
    let middle = |i: usize, count: usize| (i as f32 + 0.5) / count as f32;
    // The far land hides the lowest degree, which is the dullest.
    let height = |i: usize| 0.02 + 0.98 * middle(i / BEARINGS, ELEVATIONS).powi(2);
    DIRECTIONS.get_or_init(|| std::array::from_fn(|i| towards(height(i), PI * middle(i % BEARINGS, BEARINGS))))
}

/// What a white surface that faces up gives back of a sky.
pub fn on_level_ground(radiances: &[Vec3; SAMPLES]) -> Vec3 {
    // A sample's solid angle grows as the root of its height.
    let weights = sample_directions().map(|direction| direction.z * direction.z.sqrt());
    let sum: Vec3 = radiances.iter().zip(weights).map(|(radiance, weight)| radiance * weight).sum();
    sum / weights.iter().sum::<f32>()
}

/// What a kilometre of air takes.
struct Air {
    rayleigh: Vec3,
    mie: Vec3,
    extinction: Vec3,
}

impl Air {
    /// Under the ground it goes on thickening, which gives the Earth's shadow a soft edge.
    fn at(place: Vec3) -> Self {
        let height = (place.length() - GROUND_KM).max(-RAYLEIGH_SCALE_HEIGHT_KM);
        let rayleigh = RAYLEIGH * (-height / RAYLEIGH_SCALE_HEIGHT_KM).exp();
        let mie = MIE * (-height / MIE_SCALE_HEIGHT_KM).exp();
        let ozone = OZONE * (1.0 - (height - OZONE_HEIGHT_KM).abs() / OZONE_HALF_DEPTH_KM).max(0.0);
        Self { rayleigh, mie: mie * MIE_ALBEDO, extinction: rayleigh + mie + ozone }
    }
}

/// The middle and the length of each step from a place to the top of the air. The first are the shortest.
fn steps(from: Vec3, direction: Vec3, count: usize) -> impl Iterator<Item = (Vec3, f32)> {
    let along = from.dot(direction);
    let unit = ((along * along - from.length_squared() + TOP_KM * TOP_KM).sqrt() - along) / (count * count) as f32;
    (0..count)
        .map(|i| i as f32 + 0.5)
        .map(move |middle| (from + direction * unit * middle * middle, unit * 2.0 * middle))
}

fn transmittance(from: Vec3, direction: Vec3) -> Vec3 {
    let depth: Vec3 = steps(from, direction, 10).map(|(place, length)| Air::at(place).extinction * length).sum();
    (-depth).exp()
}

/// What reaches the observer along a ray.
#[derive(Clone, Copy, Default)]
struct Scattered {
    once: Vec3,
    /// Of a light of 1 that comes from all sides.
    of_even_light: Vec3,
}

fn scattered_along(direction: Vec3, to_sun: Vec3) -> Scattered {
    // Both are times pi, as all radiance is here. Mie's is that of Henyey and Greenstein (1941).
    let (cosine, g) = (direction.dot(to_sun), MIE_ASYMMETRY);
    let rayleigh_phase = 3.0 / 16.0 * (1.0 + cosine * cosine);
    let mie_phase = 0.25 * (1.0 - g * g) / (1.0 + g * g - 2.0 * g * cosine).powf(1.5);
    let (mut sum, mut through) = (Scattered::default(), Vec3::ONE);
    for (place, length) in steps(OBSERVER, direction, 16) {
        let air = Air::at(place);
        let kept = (-air.extinction * length).exp();
        let seen = through * (1.0 - kept) / air.extinction;
        sum.once += seen * (air.rayleigh * rayleigh_phase + air.mie * mie_phase) * transmittance(place, to_sun);
        sum.of_even_light += seen * (air.rayleigh + air.mie);
        through *= kept;
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_low_sun_is_red_and_the_sky_stays_blue_after_it_has_set() {
        let [noon, evening, dusk] = [0.84, 0.06, -0.07].map(ClearSky::at);
        assert!(noon.sunlight.x < 1.3 * noon.sunlight.z && evening.sunlight.x > 5.0 * evening.sunlight.z);
        let [day_sky, dusk_sky] = [noon, dusk].map(|sky| on_level_ground(&sky.radiances));
        assert!(day_sky.z > 2.0 * day_sky.x && dusk_sky.z > 2.0 * dusk_sky.x);
        // Measured skies give a tenth or so of the sun's light at noon, and a thousandth of that in civil twilight.
        assert!((0.06..0.2).contains(&(day_sky.y / noon.sunlight.y)), "{day_sky}");
        assert!((3e-4..1e-2).contains(&(dusk_sky.y / day_sky.y)), "{dusk_sky}");
    }
}
