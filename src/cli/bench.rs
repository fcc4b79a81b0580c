//! `cityloom bench`.

use super::picture::PictureFlags;
use super::{ConfigArgument, Loader, report};
use crate::error::Result;
use crate::render::{Gpu, Renderer};
use crate::viewer::{reach, usual_quality};
use cpu_time::ProcessTime;
use std::time::Instant;

#[derive(clap::Args)]
pub struct Bench {
    #[command(flatten)]
    source: ConfigArgument,
    /// How many frames to time, 15 m apart along the route
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = clap::value_parser!(u16).range(1..=10_000))]
    frames: u16,
    #[command(flatten)]
    picture: PictureFlags,
    /// Prints one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Report<'a> {
    renderer: &'a str,
    frames: u16,
    view_distance_m: f64,
    wall_ms: f64,
    cpu_ms: f64,
    p99_ms: f64,
    triangles: usize,
}

impl Bench {
    pub fn run(self, loader: Loader) -> Result<()> {
        let config = loader.load(&self.source.config)?;
        let mut world = super::picture::edited_world(&config)?;
        let gpu = Gpu::headless()?;
        let mut settings = self.picture.settings(&config, usual_quality(&gpu));
        let mut renderer = Renderer::new(&gpu)?;
        let start = world.start(&config);
        let (mut wall_ms, mut cpu_ms, mut triangles) = (Vec::new(), 0.0, 0);
        for (i, camera) in world.route(&start, self.frames.into()).iter().enumerate() {
            world.load(camera.eye, reach(settings.quality));
            renderer.upload(&world.scene)?;
            if i == 0 {
                // Compiling shaders is loading too.
                renderer.warm_up(&world.scene, camera, &settings)?;
            }
            gpu.finish();
            let (wall, cpu) = (Instant::now(), ProcessTime::now());
            triangles += renderer.draw(&world.scene, camera, &settings)?.triangles;
            gpu.finish();
            wall_ms.push(wall.elapsed().as_secs_f64() * 1000.0);
            cpu_ms += cpu.elapsed().as_secs_f64() * 1000.0;
            settings.seconds += 1.0;
        }
        wall_ms.sort_by(f64::total_cmp);
        let count = f64::from(self.frames);
        let figures = Report {
            renderer: gpu.name(),
            frames: self.frames,
            view_distance_m: settings.quality.view_distance(),
            wall_ms: wall_ms.iter().sum::<f64>() / count,
            cpu_ms: cpu_ms / count,
            p99_ms: wall_ms[(0.99 * count).ceil() as usize - 1],
            triangles: triangles / usize::from(self.frames),
        };
        report(&figures, self.json)
    }
}
