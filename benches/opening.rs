//! Times each preset from launch to its first frame, in a process of its own: `cargo bench --bench opening`.

mod memory;

use cityloom::Config;
use cityloom::render::{Gpu, Quality, Renderer, Settings};
use cityloom::world::{Reach, World};
use std::time::Instant;

const RUNS: usize = 5;

fn first_frame(preset: &str) -> cityloom::Result<()> {
    let (config, quality) = (Config::load(preset)?, Quality::Low);
    let (mut world, gpu) = (World::new(&config)?, Gpu::headless()?);
    let camera = world.start(&config).camera();
    world.load(camera.eye, Reach::from(quality));
    Renderer::new(&gpu)?.draw(&world.scene, &camera, &Settings::new((1280, 720).into(), quality))?;
    gpu.finish();
    print!("{}", memory::peak());
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    if let Ok(preset) = std::env::var("OPEN") {
        return Ok(first_frame(&preset)?);
    }
    for preset in ["harbor", "hilltown", "valley", "metropolis"] {
        let mut runs = Vec::new();
        for _ in 0..RUNS {
            let start = Instant::now();
            let output = std::process::Command::new(std::env::current_exe()?).env("OPEN", preset).output()?;
            if !output.status.success() {
                return Err(String::from_utf8_lossy(&output.stderr).into());
            }
            runs.push((start.elapsed(), String::from_utf8(output.stdout)?));
        }
        runs.sort();
        println!("{preset:<11} {:.2} s  peak memory {}", runs[RUNS / 2].0.as_secs_f64(), runs[RUNS / 2].1);
    }
    Ok(())
}
