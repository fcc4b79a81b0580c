//! A still of [`Quality::Photo`](super::Quality::Photo): the mean of many views, lit by rays that the processor traces.
//!
//! The rasteriser finds each view's surfaces. Their light is traced and denoised. Then the pipeline draws the same
//! views with that light, and with its own haze, water, glass and weather, and tone-maps their mean.

mod atlas;
mod bvh;
mod capture;
mod denoise;
mod gathering;
mod lamps;
mod lens;
mod paths;
mod sampler;
mod scenery;
mod sky_box;
mod surfaces;
mod traced;

pub use traced::TracedLight;

use super::gbuffer::GBuffer;
use super::pipeline::Pipeline;
use super::visible::Visible;
use super::{Frame, FrameStats, geometry};
use crate::error::{Error, Result};
use crate::gpu::{DrawState, Filter, Format, Framebuffer};
use crate::scene::Draw;
use gathering::Gathering;
use glam::UVec2;
use lens::Lens;
use paths::Tracer;
use std::ops::RangeInclusive;
use surfaces::Surfaces;
use traced::Traced;

pub const SAMPLES: RangeInclusive<u32> = 1..=4096;
pub const F_NUMBERS: RangeInclusive<f64> = 0.1..=64.0;
pub const NEAREST_FOCUS_M: f64 = 0.2;

/// A larger picture is traced in parts, which bounds the memory.
const LARGEST_PART: UVec2 = UVec2::new(1280, 768);
/// As shares of the work, roughly: making ready, and tracing. Drawing the views is the rest.
const STAGES: [f32; 2] = [0.07, 0.8];

/// A rectangle of pixels, from the lower left.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Region {
    pub corner: UVec2,
    pub size: UVec2,
}

/// `progress` is told the share that is done.
pub fn draw(pipeline: &mut Pipeline, mut frame: Frame, progress: &mut dyn FnMut(f32)) -> Result<FrameStats> {
    check(&frame)?;
    progress(0.0);
    pipeline.resources.begin_frame(&frame);
    let lens = Lens::new(frame.view, frame.settings, focus(pipeline, &frame)?);
    frame.drop_what_fog_hides();
    let [ready, tracing] = STAGES;
    let traced = trace(pipeline, &mut frame, &lens, &mut |share| progress(ready + tracing * share))?;

    let (mut frame, mut mean) = (frame.lit_by(traced.as_ref()), Framebuffer::single(Format::Hdr));
    let mut stats = FrameStats::default();
    for number in 0..lens.views {
        frame.view = lens.view(number);
        stats = pipeline.draw_light(&frame)?;
        let uniforms = (frame.view.uniforms().and(&pipeline.gbuffer.depth_uniform()))
            .with_texture("source", pipeline.lit.texture(0), Filter::Linear)
            .with("share", 1.0 / (number + 1) as f32)
            .with("blur", lens.blur().unwrap_or_default())
            .with("turn", number as f32);
        let program = frame.program("still_mean.frag", &[(lens.blur().is_some(), "OUT_OF_FOCUS")])?;
        let state = if number == 0 { DrawState::default() } else { DrawState::BLENDED };
        mean.canvas(frame.gpu, frame.view.size)?.fill_with(&program, &uniforms, state)?;
        frame.gpu.finish();
        progress(1.0 - (1.0 - ready - tracing) * (lens.views - number) as f32 / lens.views as f32);
    }
    pipeline.lit = mean;
    pipeline.draw_picture(&frame)?;
    Ok(stats)
}

fn check(frame: &Frame) -> Result<()> {
    let settings = frame.settings;
    let fault = if !SAMPLES.contains(&settings.samples) {
        format!("`samples` must be from {} to {}", SAMPLES.start(), SAMPLES.end())
    } else if settings.aperture.is_some_and(|f_number| !F_NUMBERS.contains(&f_number)) {
        format!("`aperture` must be from {} to {}", F_NUMBERS.start(), F_NUMBERS.end())
    } else if settings.focus.is_some_and(|metres| metres.is_nan() || metres < NEAREST_FOCUS_M) {
        format!("`focus` must be at least {NEAREST_FOCUS_M}")
    } else {
        return Ok(());
    };
    Err(Error::Request(fault))
}

/// In metres ahead.
fn focus(pipeline: &mut Pipeline, frame: &Frame) -> Result<f64> {
    if frame.settings.aperture.is_none() || frame.settings.focus.is_some() {
        return Ok(frame.settings.focus.unwrap_or(f64::INFINITY));
    }
    pipeline.labels.draw(frame, &mut pipeline.resources)?;
    let (labels, middle) = (pipeline.labels.read()?, frame.view.size / 2);
    Ok(f64::from(labels.depth[(middle.y * labels.size.x + middle.x) as usize]).max(NEAREST_FOCUS_M))
}

/// None if every effect that takes rays is off.
fn trace(
    pipeline: &mut Pipeline,
    frame: &mut Frame,
    lens: &Lens,
    progress: &mut dyn FnMut(f32),
) -> Result<Option<TracedLight>> {
    let (settings, middle, traced) = (frame.settings, frame.view, Traced::by(frame.settings));
    if !(traced.shadows || traced.scattering || traced.mirrors) {
        return Ok(None);
    }
    let tracer = Tracer::new(pipeline, frame, lens)?;
    let (light, mut glass_buffer) = (TracedLight::new(frame, traced)?, GBuffer::new());
    let parts = parts(middle.size);
    for (done, &part) in parts.iter().enumerate() {
        // The denoiser needs a part's surroundings too.
        let corner = part.corner.saturating_sub(UVec2::splat(denoise::REACH));
        let region = Region { corner, size: (part.corner + part.size + denoise::REACH).min(middle.size) - corner };
        let mut gathering = Gathering::new(&tracer, settings, region);
        for number in 0..lens.views {
            progress((done as f32 + number as f32 / lens.views as f32) / parts.len() as f32);
            frame.view = lens.view(number);
            frame.view.scissor = Some((region.corner, region.size));
            let visible = Visible::on_workers(frame, pipeline.resources.patches());
            pipeline.draw_surfaces(frame, &visible)?;
            let surfaces = Surfaces::read(frame, &pipeline.gbuffer, region, middle.camera.eye)?;
            let glass: Vec<Draw> = visible.panes.iter().chain(&visible.glass).map(|&it| it.clone()).collect();
            let mut glass_surfaces = None;
            if traced.mirrors && !glass.is_empty() {
                geometry::draw(frame, &glass, None, &mut pipeline.resources, &mut glass_buffer, None)?;
                glass_surfaces = Some(Surfaces::read(frame, &glass_buffer, region, middle.camera.eye)?);
            }
            let [first, end] = [number, number + 1].map(|views| views * settings.samples / lens.views);
            gathering.add(&surfaces, glass_surfaces.as_ref(), first..end);
        }
        light.fill(part, region, |texture| gathering.denoised(texture));
    }
    Ok(Some(light))
}

/// Of much the same size.
fn parts(size: UVec2) -> Vec<Region> {
    let counts = (size + LARGEST_PART - 1) / LARGEST_PART;
    let part = |place: UVec2| {
        let [corner, end] = [place, place + 1].map(|edge| edge * size / counts);
        Region { corner, size: end - corner }
    };
    (0..counts.y).flat_map(|y| (0..counts.x).map(move |x| part(UVec2::new(x, y)))).collect()
}
