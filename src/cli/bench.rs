//! `cityloom bench`.

use super::picture::PictureFlags;
use super::{ConfigArgument, Loader, report};
use crate::error::Result;
use crate::photo::{Photographer, traffic_view};
use crate::viewer::usual_quality;
use crate::world::TrafficArea;
use cpu_time::ProcessTime;
use std::time::Instant;

/// The traffic moves on by this much in each frame, as in a window at 20 frames a second.
const FRAME_S: f64 = 0.05;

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
    /// From another drawing of each frame, which waits after each pass.
    passes_ms: serde_json::Map<String, serde_json::Value>,
}

impl Bench {
    pub fn run(self, loader: Loader) -> Result<()> {
        let config = loader.load(&self.source.config)?;
        let mut photographer = self.picture.photographer(&config, usual_quality)?;
        let (start, gpu) = (photographer.world.start(&config), photographer.renderer.gpu().clone());
        let (mut wall_ms, mut cpu_ms, mut triangles) = (Vec::new(), 0.0, 0);
        let (mut passes_ms, bar) = (Vec::<(&str, f64)>::new(), super::progress::bar("timing", self.frames.into()));
        for camera in &photographer.world.route(&start, self.frames.into()) {
            photographer.load(camera.eye, TrafficArea::around(camera.eye.truncate(), photographer.world.plan()));
            let Photographer { world, settings, renderer } = &mut photographer;
            let view = traffic_view(camera, settings);
            world.show_traffic(&view);
            renderer.upload(&world.scene)?;
            // Compiling shaders is loading too. A few are first needed farther on, and timing the passes takes those in.
            if wall_ms.is_empty() {
                renderer.draw(&world.scene, camera, settings)?;
                gpu.finish();
            }
            let mut laps = renderer.profile(&world.scene, camera, settings)?;
            gpu.finish();
            let (wall, cpu) = (Instant::now(), ProcessTime::now());
            world.advance_traffic(FRAME_S);
            world.show_traffic(&view);
            laps.push(("traffic", wall.elapsed()));
            triangles += renderer.draw(&world.scene, camera, settings)?.triangles;
            gpu.finish();
            wall_ms.push(wall.elapsed().as_secs_f64() * 1000.0);
            cpu_ms += cpu.elapsed().as_secs_f64() * 1000.0;
            for (pass, time) in laps {
                match passes_ms.iter_mut().find(|(known, _)| *known == pass) {
                    Some((_, sum)) => *sum += time.as_secs_f64() * 1000.0,
                    None => passes_ms.push((pass, time.as_secs_f64() * 1000.0)),
                }
            }
            settings.seconds += FRAME_S;
            bar.inc(1);
        }
        drop(bar);
        wall_ms.sort_by(f64::total_cmp);
        let count = f64::from(self.frames);
        let figures = Report {
            renderer: gpu.name(),
            frames: self.frames,
            view_distance_m: photographer.settings.quality.view_distance(),
            wall_ms: wall_ms.iter().sum::<f64>() / count,
            cpu_ms: cpu_ms / count,
            p99_ms: wall_ms[(0.99 * count).ceil() as usize - 1],
            triangles: triangles / usize::from(self.frames),
            passes_ms: passes_ms.into_iter().map(|(pass, sum)| (pass.into(), (sum / count).into())).collect(),
        };
        report(&figures, self.json)
    }
}
