//! `cityloom::render` and `Photographer`.

use cityloom::glam::UVec2;
use cityloom::image::RgbImage;
use cityloom::render::{Buffer, FrameStats, Gpu, Labels, PostPass, Quality, Renderer, Settings};
use cityloom::scene::{Camera, Scene};
use cityloom::world::{Reach, World};
use cityloom::{Config, Effect, Photographer, Result, Strengths};
use clap::ValueEnum;
use serde::Serialize;
use std::fmt::Debug;
use std::path::Path;
use std::time::Duration;

implements!(Gpu: Clone);
const _: fn() -> Result<Gpu> = Gpu::headless;
const _: fn(&Gpu) -> Gpu = Gpu::as_hardware;
const _: fn(&Gpu, &Path) -> Result<Gpu> = Gpu::with_shaders_from;
const _: fn(&Gpu) -> &str = Gpu::name;
const _: fn(&Gpu) -> bool = Gpu::is_software;
const _: fn(&Gpu) = Gpu::finish;

unit_variants!(Buffer: Albedo, Normal, Depth, Shadow, Id, Class);
implements!(Buffer: Debug, Clone, Copy, PartialEq, Eq, ValueEnum, Send, Sync);

fields!(Labels { size: UVec2, depth: Vec<f32>, objects: Vec<u32> });
implements!(Labels: Debug, Clone, PartialEq, Send, Sync);

fields!(PostPass { name: String, file: String, glsl: String, is_on: bool });
implements!(PostPass: Debug, Clone, PartialEq, Send, Sync);
const _: fn(&str, &str, &str) -> PostPass = PostPass::new;

unit_variants!(Quality: Low, Medium, High);
implements!(Quality: Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum, Send, Sync);
const _: fn(Quality) -> f64 = Quality::view_distance;
const _: fn(Quality) -> f64 = Quality::detail_distance;
implements!(Reach: From<Quality>);

fields!(Settings {
    size: UVec2, quality: Quality, hour: f64, seconds: f64, strengths: Strengths, buffer: Option<Buffer>,
    passes: Vec<PostPass>
});
implements!(Settings: Debug, Clone, PartialEq, Send, Sync);
const _: fn(UVec2, Quality) -> Settings = Settings::new;
const _: fn(&mut Settings, Quality) = Settings::set_quality;
const _: fn(&mut Settings, &str, bool) -> Result<()> = Settings::switch_named;
const _: fn(&Settings, Effect) -> bool = Settings::has;
const _: fn(&mut Settings, Effect, bool) = Settings::switch;

fields!(FrameStats { drawn: usize, culled: usize, draw_calls: usize, triangles: usize, lights: usize });
implements!(FrameStats: Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Send, Sync);

const _: fn(&Gpu) -> Result<Renderer> = Renderer::new;
const _: fn(&Renderer) -> &Gpu = Renderer::gpu;
const _: fn(&mut Renderer, &Scene, &Camera, &Settings) -> Result<FrameStats> = Renderer::draw;
const _: fn(&mut Renderer, &Scene, &Camera, &Settings) -> Result<Vec<(&'static str, Duration)>> = Renderer::profile;
const _: fn(&mut Renderer, &Scene, &Camera, &Settings) -> Result<Labels> = Renderer::labels;
const _: fn(&mut Renderer, &Scene) -> Result<()> = Renderer::upload;
const _: fn(&Renderer) -> Result<RgbImage> = Renderer::picture;

fields!(Photographer { world: World, settings: Settings, renderer: Renderer });
const _: fn(&Config, UVec2, Quality) -> Result<Photographer> = Photographer::new;
const _: fn(&mut Photographer, &Camera) -> Result<FrameStats> = Photographer::shoot;
