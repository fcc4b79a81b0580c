//! Times `metropolis` with 20,000 vehicles and 40,000 people on one core: `cargo bench --bench traffic`.

mod memory;

use cityloom::Config;
use cityloom::traffic::Demand;
use cityloom::world::World;
use std::time::Instant;

const VEHICLES: f64 = 20_000.0;
const PEOPLE: f64 = 40_000.0;
const SECONDS: f64 = 600.0;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global()?;
    let (world, mut demand) = (World::new(&Config::load("metropolis")?)?, Demand::usual(12.0));
    let start = Instant::now();
    let usual = world.simulate(demand);
    println!("{} vehicles and {} people start in {:.1?}", usual.vehicle_count(), usual.people_count(), start.elapsed());
    (demand.vehicles, demand.people) = (VEHICLES / usual.vehicle_count() as f64, PEOPLE / usual.people_count() as f64);
    drop(usual);

    let (mut traffic, start) = (world.simulate(demand), Instant::now());
    traffic.advance(SECONDS);
    println!(
        "{} vehicles and {} people: {:.1} times real time, peak memory {}",
        traffic.vehicle_count(),
        traffic.people_count(),
        SECONDS / start.elapsed().as_secs_f64(),
        memory::peak()
    );
    Ok(())
}
