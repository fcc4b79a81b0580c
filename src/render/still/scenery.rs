//! What rays meet. Places are metres from the eye.

use super::atlas::Tile;
use super::bvh::{Bvh, Crossing, Ray};
use super::capture::Capture;
use super::sampler::{hash, share};
use glam::{Vec3, Vec3A, Vec4};

/// The most that a texel can give off. `shaders/still_atlas.frag` has it too.
const BRIGHTEST_TEXEL: f32 = 16.0;
/// A ray that is dimmer than this goes no farther.
const FAINTEST: f32 = 0.01;

struct Triangle {
    normal: Vec3,
    tile: Tile,
    is_cutout: bool,
}

pub struct Scenery {
    bvh: Bvh,
    triangles: Vec<Triangle>,
    texels: Vec<[[u8; 4]; 2]>,
}

pub struct Hit {
    pub distance: f32,
    /// On the ray's side.
    pub normal: Vec3A,
    pub albedo: Vec3A,
    pub translucency: f32,
    /// Indoors, this is all that it gives back of its room's light.
    pub emission: Vec3A,
    pub is_indoors: bool,
    /// Whether the ray has come from within a solid.
    pub is_from_behind: bool,
}

impl Scenery {
    pub fn new(Capture { triangles: mut corners, is_cutout, tiles, texels }: Capture) -> Self {
        let describe = |((corners, tile), is_cutout): ((&mut [Vec3; 3], Tile), bool)| {
            let [a, b, c] = std::mem::replace(corners, tile.arrange(*corners));
            Triangle { normal: (b - a).cross(c - a).normalize_or(Vec3::Z), tile, is_cutout }
        };
        let triangles: Vec<Triangle> = corners.iter_mut().zip(tiles).zip(is_cutout).map(describe).collect();
        Self { bvh: Bvh::new(&corners), triangles, texels }
    }

    #[inline]
    fn cover(&self, crossing: Crossing) -> f32 {
        let triangle = &self.triangles[crossing.triangle as usize];
        if triangle.is_cutout { f32::from(self.texels[triangle.tile.texel(crossing.at)][0][3]) / 255.0 } else { 1.0 }
    }

    /// The share of the light that gets along a ray.
    pub fn transmittance(&self, ray: Ray) -> f32 {
        let mut left = 1.0;
        self.bvh.trace(ray, |crossing| {
            left *= 1.0 - self.cover(crossing);
            if left < FAINTEST { 0.0 } else { ray.far }
        });
        left
    }

    /// The seed decides whether the ray gets through what is partly covered.
    pub fn hit(&self, ray: Ray, seed: u32) -> Option<Hit> {
        let mut nearest = None;
        self.bvh.trace(ray, |crossing| {
            if share(hash(seed ^ crossing.triangle)) >= self.cover(crossing) {
                return ray.far;
            }
            nearest.insert(crossing).distance
        });
        let Crossing { triangle, distance, at } = nearest?;
        let Triangle { normal, tile, is_cutout } = self.triangles[triangle as usize];
        let [albedo, light] = self.texels[tile.texel(at)].map(|bytes| Vec4::from(bytes.map(f32::from)) / 255.0);
        let (normal, root) = (Vec3A::from(normal), Vec3A::from_vec4(light * light));
        let is_back = normal.dot(ray.direction) > 0.0;
        Some(Hit {
            distance,
            normal: if is_back { -normal } else { normal },
            albedo: Vec3A::from_vec4(albedo * albedo),
            // A half, which stands for none, is stored as 128.
            translucency: ((255.0 * light.w - 128.5) / 126.5).max(0.0),
            emission: root * root * BRIGHTEST_TEXEL,
            is_indoors: light.w < 0.25,
            is_from_behind: is_back && !is_cutout,
        })
    }
}
