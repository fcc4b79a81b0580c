//! Times the planning of each preset: `cargo bench --bench planning [PRESET…]`.

mod memory;

use cityloom::{CityPlan, Config};
use std::time::Instant;

const RUNS: usize = 5;

fn main() -> cityloom::Result<()> {
    let named: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    for preset in Config::presets().filter(|preset| named.is_empty() || named.iter().any(|name| name == preset)) {
        let config = Config::load(preset)?;
        let (mut seconds, mut buildings) = (Vec::new(), 0);
        for _ in 0..RUNS {
            let start = Instant::now();
            buildings = CityPlan::new(&config)?.buildings.len();
            seconds.push(start.elapsed().as_secs_f64());
        }
        seconds.sort_by(f64::total_cmp);
        println!(
            "{preset:<11} {buildings:>6} buildings  {:.2} s  peak memory so far {}",
            seconds[RUNS / 2],
            memory::peak()
        );
    }
    Ok(())
}
