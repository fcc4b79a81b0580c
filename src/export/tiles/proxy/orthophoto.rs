//! A tile as it is seen from straight above: its colours, and the heights of its ground.

use crate::export::assembly::{encode, from_srgb, srgb};
use crate::export::{Pbr, Picture};
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};
use image::{Rgba, RgbaImage};

/// Texels along a side.
const SIDE: usize = 512;
/// Patches along a side. Each has the least and the greatest height of its ground.
pub const PATCHES: usize = 128;
pub const NO_GROUND: [f32; 2] = [f32::INFINITY, f32::NEG_INFINITY];
/// A texel with no roughness shows nothing.
const BLANK: [u8; 4] = [0; 4];

/// Each list is row by row, from the north-west.
pub struct Orthophoto {
    /// The colour in sRGB, and the roughness.
    pub texels: Vec<[u8; 4]>,
    pub ground: Vec<[f32; 2]>,
}

/// An orthophoto that is being drawn.
pub struct Canvas {
    texels: Vec<[u8; 4]>,
    heights: Vec<f32>,
    ground: Vec<f32>,
    texel_m: f32,
}

impl Canvas {
    pub fn new(width_m: f32) -> Self {
        let [heights, ground] = [(); 2].map(|()| vec![f32::NEG_INFINITY; SIDE * SIDE]);
        Self { texels: vec![BLANK; SIDE * SIDE], heights, ground, texel_m: width_m / SIDE as f32 }
    }

    /// Corners are in metres east, up and south of the north-west corner, and colours are linear.
    pub fn draw(&mut self, corners: [Vec3; 3], colours: [Vec3; 3], material: &Pbr, is_ground: bool) {
        /// Texels on an edge belong to both its triangles, whatever the rounding.
        const OVERLAP: f32 = 1e-4;
        let [a, b, c] = corners.map(|corner| corner.xz() / self.texel_m - 0.5);
        let area = (b - a).perp_dot(c - a);
        if area.abs() < 1e-3 {
            return;
        }
        let first = a.min(b).min(c).ceil().max(Vec2::ZERO).as_ivec2();
        let last = a.max(b).max(c).floor().min(Vec2::splat(SIDE as f32 - 1.0)).as_ivec2();
        let (heights, roughness) =
            (Vec3::from(corners.map(|corner| corner.y)), (material.roughness * 255.0).max(1.0) as u8);
        for y in first.y..=last.y {
            for x in first.x..=last.x {
                let [a, b, c] = [a, b, c].map(|corner| corner - Vec2::new(x as f32, y as f32));
                let weights = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)) / area;
                if weights.min_element() < -OVERLAP {
                    continue;
                }
                let (i, height) = (y as usize * SIDE + x as usize, weights.dot(heights) / weights.element_sum());
                if is_ground {
                    self.ground[i] = self.ground[i].max(height);
                }
                if height >= self.heights[i] {
                    let colour = colours[0] * weights.x + colours[1] * weights.y + colours[2] * weights.z;
                    let [red, green, blue, _] = srgb(colour.lerp(from_srgb(self.texels[i]), material.transparency));
                    (self.texels[i], self.heights[i]) = ([red, green, blue, roughness], height);
                }
            }
        }
    }

    pub fn finish(self) -> Orthophoto {
        let mut ground = vec![NO_GROUND; PATCHES * PATCHES];
        for (i, &height) in self.ground.iter().enumerate().filter(|(_, height)| height.is_finite()) {
            let patch = &mut ground[i / SIDE * PATCHES / SIDE * PATCHES + i % SIDE * PATCHES / SIDE];
            *patch = union(*patch, [height; 2]);
        }
        Orthophoto { texels: self.texels, ground }
    }
}

pub fn union(a: [f32; 2], b: [f32; 2]) -> [f32; 2] {
    [a[0].min(b[0]), a[1].max(b[1])]
}

impl Orthophoto {
    pub fn blank() -> Self {
        Self { texels: vec![BLANK; SIDE * SIDE], ground: vec![NO_GROUND; PATCHES * PATCHES] }
    }

    /// Puts another, at half its size, in a quarter of this one. (0, 0) is the north-west quarter.
    pub fn inset(&mut self, other: &Self, quarter: UVec2) {
        halve(&other.texels, &mut self.texels, quarter, |four| mean(&four));
        halve(&other.ground, &mut self.ground, quarter, |four| four.into_iter().fold(NO_GROUND, union));
    }

    /// Its colours, and its roughness in green. What is blank takes the mean of the rest, for filtering blends it in.
    pub fn pictures(&self) -> [Picture; 2] {
        let filler = mean(&self.texels);
        let picture = |side: usize, paint: fn([u8; 4]) -> [u8; 4]| {
            let texels = RgbaImage::from_fn(side as u32, side as u32, |x, y| {
                let [x, y] = [x, y].map(|place| (2 * place as usize + 1) * SIDE / (2 * side));
                let texel = self.texels[y * SIDE + x];
                Rgba(paint(if texel == BLANK { filler } else { texel }))
            });
            encode(texels, true, false)
        };
        [picture(SIDE, |[red, green, blue, _]| [red, green, blue, 255]), picture(PATCHES, |[.., it]| [it, it, it, 255])]
    }
}

fn halve<T: Copy>(from: &[T], into: &mut [T], quarter: UVec2, join: impl Fn([T; 4]) -> T) {
    let side = from.len().isqrt();
    let corner = (quarter.y as usize * side + quarter.x as usize) * side / 2;
    for (x, y) in (0..side / 2).flat_map(|y| (0..side / 2).map(move |x| (x, y))) {
        into[corner + y * side + x] = join([0, 1, side, side + 1].map(|step| from[2 * (y * side + x) + step]));
    }
}

/// Of those that are not blank.
fn mean(texels: &[[u8; 4]]) -> [u8; 4] {
    let (mut colour, mut roughness, mut count) = (Vec3::ZERO, 0, 0);
    for &texel in texels.iter().filter(|&&texel| texel != BLANK) {
        (colour, roughness, count) = (colour + from_srgb(texel), roughness + u32::from(texel[3]), count + 1);
    }
    if count == 0 {
        return BLANK;
    }
    let [red, green, blue, _] = srgb(colour / count as f32);
    [red, green, blue, (roughness / count) as u8]
}
