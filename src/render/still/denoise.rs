//! Smooths traced light along surfaces, as far as its noise calls for: the edge-avoiding à-trous wavelet filter
//! (Dammertz et al., 2010), guided by variance (Schied et al., 2017).

use crate::render::atmosphere::LUMINANCE;
use glam::{IVec2, UVec2, Vec3, Vec4, Vec4Swizzles};
use rayon::prelude::*;

const LEVELS: u32 = 5;
/// How far a pixel's light spreads.
pub const REACH: u32 = 2 << LEVELS;
/// It leaves nothing of a pattern that repeats every two or four steps, which the next level would keep.
const KERNEL: [f32; 5] = [0.5, 1.0, 1.0, 1.0, 0.5];
/// A neighbour counts for nothing once it is this many standard deviations brighter or darker,
const LIGHT_TOLERANCE: f32 = 3.2;
/// or this many pixels' widths off the surface for each pixel away,
const PLANE_TOLERANCE: f32 = 0.6;
/// or its normal or its roughness is this different.
const NORMAL_TOLERANCE: f32 = 0.7;
const ROUGHNESS_TOLERANCE: f32 = 0.3;
/// Neighbours come to share their samples, so variance falls this many times less than it would.
const SHARED: f32 = 2.0;

/// A weighted mean of samples in the making.
#[derive(Debug, Clone, Copy, Default)]
pub struct Estimate {
    sum: [f32; 4],
    weight: Vec3,
    /// Of the luminance.
    squares: f32,
    count: f32,
}

impl Estimate {
    /// The weight is what the value's colour will be multiplied by. So the mean gives the right product at an edge too.
    #[inline]
    pub fn add(&mut self, value: Vec4, weight: Vec3) {
        let weight = weight + 1e-4 * weight.element_sum() + 1e-9;
        self.sum = (Vec4::from(self.sum) + value * weight.extend(weight.y)).into();
        self.weight += weight;
        self.squares += weight.y * value.xyz().dot(LUMINANCE).powi(2);
        self.count += 1.0;
    }

    fn mean(&self) -> Vec4 {
        Vec4::from(self.sum) / self.weight.extend(self.weight.y)
    }

    /// Of the mean's luminance.
    fn variance(&self) -> f32 {
        (self.squares / self.weight.y - self.mean().xyz().dot(LUMINANCE).powi(2)).max(0.0) / self.count
    }
}

/// The sums that give a pixel's mean surface.
#[derive(Debug, Clone, Copy, Default)]
pub struct Guide {
    /// And the count.
    position: Vec4,
    /// And the roughness.
    normal: Vec4,
}

impl Guide {
    pub fn add(&mut self, position: Vec3, normal: Vec3, roughness: f32) {
        self.position += position.extend(1.0);
        self.normal += normal.extend(roughness);
    }
}

#[derive(Clone, Copy)]
struct Texel {
    light: Vec4,
    luminance: f32,
    /// Negative where there is no sample.
    variance: f32,
}

pub struct Denoiser {
    pub size: UVec2,
    /// A pixel's width, one metre from the eye.
    pub pixel_radians: f32,
}

impl Denoiser {
    /// A pixel with no samples has `fallback`. What is mirrored is kept apart by roughness too.
    pub fn filter(
        &self,
        pixels: impl Iterator<Item = (Estimate, Guide)>,
        fallback: Vec4,
        is_mirrored: bool,
    ) -> Vec<Vec4> {
        let scale = Vec3::splat(1.0 / NORMAL_TOLERANCE).extend(f32::from(is_mirrored) / ROUGHNESS_TOLERANCE);
        let prepare = |(estimate, guide): (Estimate, Guide)| {
            let (light, variance) =
                if estimate.count > 0.0 { (estimate.mean(), estimate.variance()) } else { (fallback, -1.0) };
            let count = guide.position.w.max(1.0);
            let guide = Guide { position: guide.position / count, normal: guide.normal * scale / count };
            (Texel { light, luminance: light.xyz().dot(LUMINANCE), variance }, guide)
        };
        let (mut texels, guides): (Vec<Texel>, Vec<Guide>) = pixels.map(prepare).unzip();
        // A pixel's few samples may all have missed what its neighbours' found.
        texels = self.each(&texels, |at, own| {
            let others = self.around(at, 1).filter(|&(other, _)| texels[other].variance >= 0.0);
            let (sum, total) = others
                .fold((0.0, 0.0), |(sum, total), (i, weight)| (sum + weight * texels[i].variance, total + weight));
            Texel { variance: own.variance.max(sum / total), ..own }
        });
        for level in (0..LEVELS).chain([0]) {
            texels = self.each(&texels, |at, own| self.smoothed(at, own, 1 << level, &texels, &guides));
        }
        texels.iter().map(|texel| texel.light).collect()
    }

    fn each(&self, texels: &[Texel], change: impl Fn(IVec2, Texel) -> Texel + Sync) -> Vec<Texel> {
        let width = self.size.x as usize;
        let changed = |(i, &own): (usize, &Texel)| {
            if own.variance < 0.0 { own } else { change(IVec2::new((i % width) as i32, (i / width) as i32), own) }
        };
        texels.par_iter().enumerate().map(changed).collect()
    }

    /// The places of up to 25 pixels, and their weights.
    #[inline]
    fn around(&self, at: IVec2, step: i32) -> impl Iterator<Item = (usize, f32)> {
        let size = self.size.as_ivec2();
        (0..25).filter_map(move |i| {
            let other = at + (IVec2::new(i % 5, i / 5) - 2) * step;
            let is_inside = other.cmpge(IVec2::ZERO).all() && other.cmplt(size).all();
            is_inside.then(|| ((other.y * size.x + other.x) as usize, KERNEL[i as usize % 5] * KERNEL[i as usize / 5]))
        })
    }

    fn smoothed(&self, at: IVec2, own: Texel, step: i32, texels: &[Texel], guides: &[Guide]) -> Texel {
        if own.variance < 1e-10 * own.luminance * own.luminance + 1e-20 {
            return own;
        }
        let guide = guides[(at.y * self.size.x as i32 + at.x) as usize];
        let thickness = PLANE_TOLERANCE * (2 + step) as f32 * self.pixel_radians * guide.position.xyz().length();
        let across = (guide.normal.xyz().normalize_or_zero() / thickness).extend(0.0);
        let (mut light, mut variance, mut total) = (Vec4::ZERO, 0.0, 0.0);
        for (i, weight) in self.around(at, step) {
            let (other, Guide { position, normal }) = (texels[i], guides[i]);
            if other.variance < 0.0 {
                continue;
            }
            let contrast =
                (other.luminance - own.luminance).powi(2) / (LIGHT_TOLERANCE.powi(2) * (own.variance + other.variance));
            let difference =
                contrast + (position - guide.position).dot(across).powi(2) + normal.distance_squared(guide.normal);
            let weight = weight * (1.0 - difference).max(0.0).powi(2);
            light += other.light * weight;
            variance += other.variance * weight * weight;
            total += weight;
        }
        light /= total;
        let variance = (SHARED * variance / (total * total)).min(own.variance);
        Texel { light, luminance: light.xyz().dot(LUMINANCE), variance }
    }
}
