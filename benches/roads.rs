//! Times the model of the roads and its OpenDRIVE: `cargo bench --bench roads [PRESET…]`. With no preset it takes
//! `metropolis`, and then two cities of which one is ten times the other.

mod memory;

use cityloom::roads::{LaneGraph, Roads, Walkways};
use cityloom::{CityPlan, Config};
use std::sync::Arc;
use std::time::Instant;

fn measure(name: &str, config: &Config) -> Result<(), Box<dyn std::error::Error>> {
    let plan = Arc::new(CityPlan::new(config)?);
    let (before, start) = (memory::peak(), Instant::now());
    let roads = Roads::new(plan.clone());
    let (graph, walkways) = rayon::join(|| LaneGraph::new(&roads), || Walkways::new(&roads));
    let addresses = (0..plan.buildings.len()).filter_map(|building| roads.address(building)).count();
    println!(
        "{name}: {} lanes, {} walkways and {addresses} addresses in {:.2} s; peak memory from {before} to {}",
        graph.lanes().len(),
        walkways.ways().len(),
        start.elapsed().as_secs_f64(),
        memory::peak()
    );
    drop((graph, walkways));
    let (mut file, start) = (std::io::BufWriter::new(tempfile::tempfile()?), Instant::now());
    cityloom::export::write_opendrive(&Roads::new(plan), &mut file)?;
    let megabytes = file.into_inner()?.metadata()?.len() / 1_000_000;
    println!("  OpenDRIVE, with a model of its own: {megabytes} MB in {:.2} s", start.elapsed().as_secs_f64());
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let named: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    if !named.is_empty() {
        return named.iter().try_for_each(|preset| measure(preset, &Config::load(preset)?));
    }
    measure("metropolis", &Config::load("metropolis")?)?;
    for km2 in [10.0, 100.0] {
        let text = format!("City(zoning: (area: Rect(center: (0, 0), size: {})))", 1000.0 * f64::sqrt(km2));
        measure(&format!("{km2} km²"), &Config::parse("zoning", &text)?)?;
    }
    Ok(())
}
