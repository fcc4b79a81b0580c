//! Follows light back from a surface, as a path tracer that samples the lights at each bounce (Kajiya, 1986).
//!
//! As in `shaders/lib/reflectance.glsl`, a light's colour is what a white matte surface that faces it gives back.

use super::bvh::Ray;
use super::capture::Capture;
use super::lamps::{Lamp, Lamps};
use super::lens::Lens;
use super::sampler::{Sampler, in_disc};
use super::scenery::{Hit, Scenery};
use super::sky_box::SkyBox;
use super::surfaces::Surface;
use crate::error::Result;
use crate::render::Frame;
use crate::render::pipeline::Pipeline;
use glam::{Vec2, Vec3A, Vec4};

const BOUNCES: u32 = 4;
const FARTHEST_M: f32 = 1e5;
/// A ray starts this far off its surface, and this share of a pixel's width more.
const LIFT_M: f32 = 0.0015;
const LIFT_PIXELS: f32 = 0.06;
/// One that grazes a surface starts up to this many times higher, to clear the facets of what is shaded as if round.
const GRAZING_LIFT: f32 = 12.0;
/// The most that one scattered ray brings, times the exposure; and of that, from the sky or what glows. More would be a speck.
const BRIGHTEST_RAY: f32 = 1.6;
const BRIGHTEST_GLOW: f32 = 0.9;
/// A perfect mirror allows this many times as much.
const MIRROR_ALLOWANCE: f32 = 8.0;
/// What is nearer than this is what a material's `openness` stands for.
const NEARBY_M: f32 = 3.0;
/// How far the shadow of a room's chief light is followed, since it may be a lamp just beyond.
const ROOM_SHADOW_M: f32 = 1.6;
/// The radius of that light, seen from the surface.
const ROOM_LIGHT_RADIANS: f32 = 0.2;
/// Cards of leaves face the sun, and so catch twice what leaves that lie any way would.
const LEAF_SHARE: f32 = 0.5;
const COAT_ROUGHNESS: f32 = 0.07;
/// The sun's radius with the glare about it, and how much wider unbroken cloud or fog makes that.
const SUN_RADIANS: f32 = 0.006;
const VEILED_SUN_RADIANS: f32 = 0.12;

pub struct Tracer {
    scenery: Scenery,
    sky: SkyBox,
    lamps: Lamps,
    /// The sun or the moon: the way to it, its radius in radians, and its light.
    to_sun: Vec3A,
    sun_radians: f32,
    sunlight: Vec3A,
    /// The share of light that the air replaces in each metre.
    haze: f32,
    exposure: f32,
    pub pixel_radians: f32,
}

/// Where rays start.
#[derive(Clone, Copy)]
struct Vertex {
    position: Vec3A,
    normal: Vec3A,
    translucency: f32,
}

impl Vertex {
    fn of(surface: &Surface) -> Self {
        Self { position: surface.position, normal: surface.normal, translucency: surface.translucency }
    }

    /// Lambert's cosine, from either side.
    fn response(&self, to_light: Vec3A) -> f32 {
        let cosine = self.normal.dot(to_light);
        cosine.max(-cosine * self.translucency)
    }

    /// A way in proportion to the response. `side` runs from 0 to 1.
    fn scatter(&self, pair: Vec2, side: f32) -> Vec3A {
        let (across, (x, y)) = (in_disc(pair), self.normal.any_orthonormal_pair());
        let height = (1.0 - across.length_squared()).max(0.0).sqrt();
        x * across.x + y * across.y + self.normal * height.copysign(1.0 - side * (1.0 + self.translucency))
    }
}

impl Tracer {
    pub fn new(pipeline: &mut Pipeline, frame: &mut Frame, lens: &Lens) -> Result<Self> {
        let (atmosphere, veil) = (frame.atmosphere, frame.conditions.overcast.max(frame.conditions.fog));
        let shelter = pipeline.shelter.draw(frame, &mut pipeline.resources)?;
        Ok(Self {
            scenery: Scenery::new(Capture::new(frame, shelter, &mut pipeline.resources)?),
            sky: SkyBox::new(frame, &mut pipeline.sky)?,
            lamps: Lamps::new(frame),
            to_sun: atmosphere.key_direction.as_vec3().into(),
            sun_radians: SUN_RADIANS + VEILED_SUN_RADIANS * veil * veil,
            sunlight: atmosphere.key_light.into(),
            haze: atmosphere.fog.density,
            exposure: atmosphere.exposure,
            pixel_radians: lens.pixels_per_radian().recip() as f32,
        })
    }

    /// The share of the sun that shows, and how much that matters. None where it cannot shine.
    pub fn sun_visibility(&self, surface: &Surface, mut sampler: Sampler) -> Option<(f32, f32)> {
        let vertex = Vertex::of(surface);
        let response = vertex.response(self.to_sun);
        (response > 0.0 && self.sunlight != Vec3A::ZERO).then(|| (self.sun_share(vertex, sampler.pair()), response))
    }

    /// The share of one lamp that shows, and that lamp's light. Their product over the light estimates what the shadows
    /// leave of all the lamps (Heitz et al., 2018). Indoors, it is the share of the room's own light.
    pub fn lamp_visibility(&self, surface: &Surface, mut sampler: Sampler) -> Option<(f32, Vec3A)> {
        let vertex = Vertex::of(surface);
        if let Some(way) = surface.to_room_light {
            let ray = self.ray(vertex, in_cone(way, ROOM_LIGHT_RADIANS, sampler.pair()), ROOM_SHADOW_M);
            let hit = if way.dot(vertex.normal) > 0.0 { self.scenery.hit(ray, sampler.seed()) } else { None };
            return Some((hit.map_or(1.0, |hit| (hit.distance / ROOM_SHADOW_M).powi(2)), Vec3A::ONE));
        }
        let lamp = self.lamps.choose(vertex.position, sampler.pair().x, |way| vertex.response(way))?;
        Some((self.lamp_share(vertex, lamp, sampler.pair()), lamp.light))
    }

    /// What a white matte surface gives back of the sky and of all that is around; and 1 if nothing is nearby.
    pub fn scattered(&self, surface: &Surface, mut sampler: Sampler) -> Vec4 {
        let vertex = Vertex::of(surface);
        let side = if vertex.translucency > 0.0 { sampler.stream(0).pair().x } else { 0.0 };
        let ray = self.ray(vertex, vertex.scatter(sampler.pair(), side), FARTHEST_M);
        let (light, distance) = self.radiance(ray, 1.0, sampler);
        (light * (1.0 + vertex.translucency)).extend(f32::from(distance > NEARBY_M))
    }

    /// What a surface mirrors.
    pub fn mirrored(&self, surface: &Surface, mut sampler: Sampler) -> Vec3A {
        let is_coat = surface.coat_share > 0.0 && sampler.stream(0).pair().y < surface.coat_share;
        let roughness = if is_coat { COAT_ROUGHNESS } else { surface.roughness };
        let (vertex, from_eye) = (Vertex::of(surface), surface.position.normalize());
        let normal = if vertex.normal.dot(from_eye) > 0.0 { -vertex.normal } else { vertex.normal };
        let way = from_eye.reflect(visible_facet(normal, -from_eye, roughness * roughness, sampler.pair()));
        // What a facet sends into the surface comes out off another.
        let way = way - normal * 2.0 * way.dot(normal).min(0.0);
        let allowance = 1.0 + (MIRROR_ALLOWANCE - 1.0) * (1.0 - 3.0 * roughness).max(0.0);
        self.radiance(self.ray(vertex, way, FARTHEST_M), allowance, sampler).0
    }

    /// The light that comes back along a ray, and how far off that ray ends.
    fn radiance(&self, first: Ray, allowance: f32, mut sampler: Sampler) -> (Vec3A, f32) {
        let (mut ray, mut light, mut carried, mut distance) = (first, Vec3A::ZERO, Vec3A::ONE, FARTHEST_M);
        let mut brightest_glow = BRIGHTEST_GLOW * allowance / self.exposure;
        for bounce in 0..BOUNCES {
            let Some(hit) = self.scenery.hit(ray, sampler.seed()) else {
                light += carried * capped(self.sky.radiance(ray.direction), brightest_glow);
                break;
            };
            let Hit { normal, translucency, .. } = hit;
            if bounce == 0 {
                distance = hit.distance;
            }
            if hit.is_from_behind {
                break;
            }
            let vertex = Vertex { position: ray.origin + ray.direction * hit.distance, normal, translucency };
            let [luck, spot, way] = [(); 3].map(|()| sampler.pair());
            light += carried * capped(hit.emission, brightest_glow);
            carried *= hit.albedo * if translucency > 0.0 { LEAF_SHARE } else { 1.0 };
            light += carried * self.direct(vertex, hit.is_indoors, luck.x, spot);
            // A room's light has its own bounces in it. Elsewhere, dark paths stop sooner, and the rest count for more.
            let chance = (3.0 * carried.max_element()).min(1.0);
            if hit.is_indoors || luck.y >= chance {
                break;
            }
            ray = self.ray(vertex, vertex.scatter(way, luck.y / chance), FARTHEST_M);
            carried *= (1.0 + translucency) / chance;
            brightest_glow = BRIGHTEST_GLOW / self.exposure;
        }
        if distance < FARTHEST_M {
            let clear = 1.0 / (1.0 + 0.25 * self.haze * distance).powi(4);
            if clear < 0.98 {
                light = self.sky.radiance(first.direction).lerp(light, clear);
            }
        }
        (capped(light, BRIGHTEST_RAY * allowance / self.exposure), distance)
    }

    /// From the sun and one lamp.
    fn direct(&self, vertex: Vertex, is_indoors: bool, luck: f32, spot: Vec2) -> Vec3A {
        let mut light = self.sunlight * vertex.response(self.to_sun);
        if light != Vec3A::ZERO {
            light *= self.sun_share(vertex, spot);
        }
        if !is_indoors
            && !self.lamps.is_dark()
            && let Some(lamp) = self.lamps.choose(vertex.position, luck, |way| vertex.response(way))
        {
            light += lamp.light * self.lamp_share(vertex, lamp, spot);
        }
        light
    }

    fn sun_share(&self, vertex: Vertex, spot: Vec2) -> f32 {
        self.scenery.transmittance(self.ray(vertex, in_cone(self.to_sun, self.sun_radians, spot), FARTHEST_M))
    }

    fn lamp_share(&self, vertex: Vertex, lamp: Lamp, spot: Vec2) -> f32 {
        let distance = lamp.offset.length();
        let way = in_cone(lamp.offset / distance, lamp.radius / distance, spot);
        self.scenery.transmittance(self.ray(vertex, way, distance - lamp.clearance()))
    }

    #[inline]
    fn ray(&self, vertex: Vertex, direction: Vec3A, far: f32) -> Ray {
        let lift = LIFT_M + LIFT_PIXELS * self.pixel_radians * vertex.position.length();
        let cosine = vertex.normal.dot(direction);
        let height = lift * (1.0 + GRAZING_LIFT * (1.0 - cosine.abs()).powi(4));
        Ray { origin: vertex.position + vertex.normal * height.copysign(cosine), direction, near: 4.0 * lift, far }
    }
}

fn capped(light: Vec3A, most: f32) -> Vec3A {
    light * (most / light.max_element().max(most))
}

fn in_cone(axis: Vec3A, radians: f32, pair: Vec2) -> Vec3A {
    let (across, (x, y)) = (in_disc(pair) * radians, axis.any_orthonormal_pair());
    (axis + x * across.x + y * across.y).normalize()
}

/// One of the GGX facets that the eye sees, by spherical caps (Dupuy and Benyoub, 2023).
fn visible_facet(normal: Vec3A, to_eye: Vec3A, alpha: f32, pair: Vec2) -> Vec3A {
    let stretched = |way: Vec3A| (normal * way.dot(normal)).lerp(way, alpha).normalize_or(normal);
    let (to_eye, across, (x, y)) = (stretched(to_eye), in_disc(pair), normal.any_orthonormal_pair());
    let height = 1.0 - across.length_squared() * (1.0 + to_eye.dot(normal));
    let across = across.normalize_or_zero() * (1.0 - height * height).max(0.0).sqrt();
    stretched(to_eye + x * across.x + y * across.y + normal * height)
}
