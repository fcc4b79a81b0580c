//! Flies 20 km in a line over `wilderness` in real time, and reports what streaming costs the render thread:
//! `cargo bench --bench flight [low|medium|high]`.

mod memory;

use cityloom::Config;
use cityloom::glam::DVec3;
use cityloom::render::{Gpu, Quality, Renderer};
use cityloom::world::{Reach, World};
use cpu_time::ThreadTime;
use std::time::{Duration, Instant};

const DISTANCE_M: f64 = 20_000.0;
/// The fastest that a walker flies.
const SPEED_M_PER_S: f64 = 120.0;
const FRAMES_PER_S: f64 = 60.0;
const ALTITUDE_M: f64 = 20.0;
const REPORTS: u32 = 5;

fn main() -> cityloom::Result<()> {
    let named = std::env::args().find_map(|argument| clap::ValueEnum::from_str(&argument, true).ok());
    let quality: Quality = named.unwrap_or(Quality::High);
    let reach = Reach::from(quality);
    let (mut world, mut renderer) = (World::new(&Config::load("wilderness")?)?, Renderer::new(&Gpu::headless()?)?);
    let eye_at = |world: &World, east: f64| {
        DVec3::new(east, 0.0, world.plan().terrain().elevation([east, 0.0].into()).max(0.0) + ALTITUDE_M)
    };
    world.load(eye_at(&world, 0.0), reach);
    renderer.upload(&world.scene)?;

    let (frames, start) = ((DISTANCE_M / SPEED_M_PER_S * FRAMES_PER_S) as u32, Instant::now());
    let (mut costs, mut most_waiting) = (Vec::new(), 0);
    for frame in 1..=frames {
        let seconds = f64::from(frame) / FRAMES_PER_S;
        std::thread::sleep(Duration::from_secs_f64(seconds).saturating_sub(start.elapsed()));
        let (eye, clock) = (eye_at(&world, seconds * SPEED_M_PER_S), ThreadTime::now());
        most_waiting = most_waiting.max(world.stream(eye, reach));
        renderer.upload(&world.scene)?;
        costs.push(clock.elapsed().as_secs_f64() * 1000.0);
        if frame % (frames / REPORTS) == 0 {
            println!("{:>4.0} km  memory {}", eye.x / 1000.0, memory::in_use());
        }
    }
    costs.sort_by(f64::total_cmp);
    let at = |share: f64| costs[((costs.len() - 1) as f64 * share) as usize];
    println!(
        "{quality:?}: median {:.2} ms, 99th percentile {:.2} ms, worst {:.2} ms a frame",
        at(0.5),
        at(0.99),
        at(1.0)
    );
    println!("peak memory {}; at most {most_waiting} pieces waiting", memory::peak());
    Ok(())
}
