//! Gathers the light on what a part of the picture shows, view after view, and hands it back as textures.

use super::Region;
use super::denoise::{Denoiser, Estimate, Guide};
use super::paths::Tracer;
use super::sampler::Sampler;
use super::surfaces::{Surface, Surfaces};
use super::traced::Traced;
use crate::render::Settings;
use crate::render::atmosphere::LUMINANCE;
use glam::{UVec2, Vec3, Vec4};
use rayon::prelude::*;
use std::ops::Range;

/// What is rougher than this mirrors much the same as it scatters, and gets no ray for that.
const ROUGHEST_MIRROR: f32 = 0.62;
const GLASS_ROUGHNESS: f32 = 0.04;

#[derive(Debug, Clone, Copy, Default)]
struct Pixel {
    guide: Guide,
    sun: Estimate,
    lamps: Estimate,
    scattered: Estimate,
    mirrored: Estimate,
    /// The nearest glass before the surface.
    glass_guide: Guide,
    in_glass: Estimate,
}

pub struct Gathering<'a> {
    tracer: &'a Tracer,
    traced: Traced,
    region: Region,
    samples: u32,
    pixels: Vec<Pixel>,
}

impl<'a> Gathering<'a> {
    pub fn new(tracer: &'a Tracer, settings: &Settings, region: Region) -> Self {
        let pixels = vec![Pixel::default(); region.size.element_product() as usize];
        Self { tracer, traced: Traced::by(settings), region, samples: settings.samples, pixels }
    }

    /// Takes some of each pixel's samples from one view. No pixel depends on another, nor so on the threads.
    pub fn add(&mut self, surfaces: &Surfaces, glass: Option<&Surfaces>, samples: Range<u32>) {
        let Self { tracer, traced, region, samples: all, .. } = *self;
        self.pixels.par_iter_mut().enumerate().with_max_len(1024).for_each(|(i, pixel)| {
            let at = region.corner + UVec2::new(i as u32 % region.size.x, i as u32 / region.size.x);
            let samplers = samples.clone().map(|sample| Sampler::new(at, sample, all));
            let surface = surfaces.at(i);
            if let Some(surface) = &surface {
                pixel.guide.add(surface.position.into(), surface.normal.into(), mirror_roughness(surface));
                samplers.clone().for_each(|sampler| pixel.sample(tracer, traced, surface, &sampler));
            }
            // A pane may lie in its wall.
            let farthest = surface.map_or(f32::INFINITY, |surface| 1.001 * surface.position.length());
            if let Some(glass) = glass.and_then(|glass| glass.at(i))
                && glass.position.length() < farthest
            {
                let glass = Surface { roughness: GLASS_ROUGHNESS, ..glass };
                pixel.glass_guide.add(glass.position.into(), glass.normal.into(), mirror_roughness(&glass));
                for sampler in samplers {
                    let light = tracer.mirrored(&glass, sampler.stream(5));
                    pixel.in_glass.add(light.extend(1.0), Vec3::splat(glass.mirrored));
                }
            }
        });
    }

    /// One texture's texels, in the order of `shaders/lib/traced.glsl`.
    pub fn denoised(&self, texture: usize) -> Vec<Vec4> {
        let denoiser = Denoiser { size: self.region.size, pixel_radians: self.tracer.pixel_radians };
        let pixels = self.pixels.iter();
        match texture {
            0 => {
                let sun = denoiser.filter(pixels.clone().map(|it| (it.sun, it.guide)), Vec4::ZERO, false);
                let lamps = denoiser.filter(pixels.map(|it| (it.lamps, it.guide)), Vec4::ONE, false);
                lamps.iter().zip(sun).map(|(lamps, sun)| lamps.with_w(sun.w)).collect()
            }
            1 => denoiser.filter(pixels.map(|it| (it.scattered, it.guide)), Vec4::ZERO, false),
            2 => denoiser.filter(pixels.map(|it| (it.mirrored, it.guide)), Vec4::ZERO, true),
            _ => denoiser.filter(pixels.map(|it| (it.in_glass, it.glass_guide)), Vec4::ZERO, true),
        }
    }
}

impl Pixel {
    fn sample(&mut self, tracer: &Tracer, traced: Traced, surface: &Surface, sampler: &Sampler) {
        let diffuse = Vec3::from(surface.diffuse);
        let brightness = diffuse.dot(LUMINANCE) + surface.mirrored;
        if traced.shadows {
            if let Some((share, response)) = tracer.sun_visibility(surface, sampler.stream(1)) {
                self.sun.add(Vec4::splat(share), Vec3::splat(response * brightness));
            }
            if let Some((share, light)) = tracer.lamp_visibility(surface, sampler.stream(2)) {
                self.lamps.add(Vec4::splat(share), Vec3::from(light) * brightness);
            }
        }
        let mut scattered = None;
        if traced.scattering {
            self.scattered.add(*scattered.insert(tracer.scattered(surface, sampler.stream(3))), diffuse);
        }
        if traced.mirrors {
            let light = match scattered {
                Some(light) if mirror_roughness(surface) > ROUGHEST_MIRROR => light,
                _ => tracer.mirrored(surface, sampler.stream(4)).extend(1.0),
            };
            self.mirrored.add(light, Vec3::splat(surface.mirrored));
        }
    }
}

fn mirror_roughness(surface: &Surface) -> f32 {
    surface.roughness * (1.0 - surface.coat_share)
}
