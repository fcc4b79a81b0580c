//! Times each city from launch to its first frame, in a process of its own, with traffic and without:
//! `cargo bench --bench opening [CONFIG…]`.

mod memory;

use cityloom::render::Quality;
use cityloom::{Config, Effect, Photographer};
use std::time::Instant;

const RUNS: usize = 5;
const LARGE: (&str, &str) = ("100 km2", "City(zoning: (area: Rect(center: (0, 0), size: 10000)))");

fn first_frame(city: &str, has_traffic: bool) -> cityloom::Result<()> {
    let config = if city == LARGE.0 { Config::parse(city, LARGE.1)? } else { Config::load(city)? };
    let mut photographer = Photographer::new(&config, (1280, 720).into(), Quality::Low)?;
    [Effect::Traffic, Effect::People].into_iter().for_each(|effect| photographer.settings.switch(effect, has_traffic));
    let camera = photographer.world.start(&config).camera();
    photographer.shoot(&camera)?;
    photographer.renderer.gpu().finish();
    print!("{}", memory::peak());
    // Freeing it all is no part of opening.
    std::mem::forget(photographer);
    Ok(())
}

fn median(city: &str, traffic: &str) -> Result<String, Box<dyn std::error::Error>> {
    let mut runs = Vec::new();
    for _ in 0..RUNS {
        let start = Instant::now();
        let mut command = std::process::Command::new(std::env::current_exe()?);
        let output = command.env("OPEN", city).env("TRAFFIC", traffic).output()?;
        if !output.status.success() {
            return Err(String::from_utf8_lossy(&output.stderr).into());
        }
        runs.push((start.elapsed(), String::from_utf8(output.stdout)?));
    }
    runs.sort();
    Ok(format!("{:.2} s, peak memory {}", runs[RUNS / 2].0.as_secs_f64(), runs[RUNS / 2].1))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    if let Ok(city) = std::env::var("OPEN") {
        return Ok(first_frame(&city, std::env::var("TRAFFIC").is_ok_and(|it| it == "on"))?);
    }
    let asked: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let usual = ["harbor", "hilltown", "valley", "metropolis", LARGE.0].map(String::from);
    for city in if asked.is_empty() { &usual[..] } else { &asked } {
        println!("{city:<11} {}; with no traffic or people {}", median(city, "on")?, median(city, "off")?);
    }
    Ok(())
}
