//! Times edits to one district of `metropolis`, from the saved text until all in view is rebuilt and drawn:
//! `cargo bench --bench reload`.

use cityloom::glam::DVec3;
use cityloom::render::Quality;
use cityloom::scene::Camera;
use cityloom::{Config, Effect, Photographer};
use std::time::Instant;

const RUNS: usize = 5;

/// The preset, with one district written out among the generated ones.
fn metropolis(version: u32, fields: &str) -> cityloom::Result<Config> {
    let district = format!(
        r#"version: {version}, districts: [(name: "mine", area: Rect(center: (-900, 600), size: 750), {fields})], zoning:"#
    );
    Config::parse("metropolis", &include_str!("../configs/metropolis.ron").replace("zoning:", &district))
}

fn main() -> cityloom::Result<()> {
    [1, 2].into_iter().try_for_each(time)
}

fn time(version: u32) -> cityloom::Result<()> {
    let mut photographer = Photographer::new(&metropolis(version, "")?, (1280, 720).into(), Quality::Low)?;
    // The window starts the new traffic in the background, where a picture would wait for it.
    [Effect::Traffic, Effect::People].into_iter().for_each(|effect| photographer.settings.switch(effect, false));
    let ground = photographer.world.plan().terrain().elevation((-900.0, 600.0).into());
    let camera = Camera::looking_at(DVec3::new(-900.0, 600.0, ground + 5.0), DVec3::new(0.0, 600.0, ground));
    photographer.shoot(&camera)?;
    let mut reviser = photographer.world.reviser();
    for (what, field) in [("floors", "buildings: (floors: N)"), ("streets", "streets: Grid(spacing: N0)")] {
        let mut times = Vec::new();
        for run in 0..RUNS {
            let start = Instant::now();
            photographer
                .world
                .adopt(reviser.revise(&metropolis(version, &field.replace('N', &(7 + run).to_string()))?)?);
            let planned = start.elapsed();
            photographer.shoot(&camera)?;
            photographer.renderer.gpu().finish();
            times.push((start.elapsed(), planned));
        }
        times.sort();
        let (all, planned) = times[RUNS / 2];
        println!(
            "version {version}  {what:<8} {:.2} s, of which planning {:.2} s",
            all.as_secs_f64(),
            planned.as_secs_f64()
        );
    }
    Ok(())
}
