//! Times the export of `harbor` to a `.glb` file, planning included: `cargo bench --bench export`.

mod memory;

use cityloom::Config;
use cityloom::export::{Assembly, Detail, Options, write_glb};
use cityloom::world::World;
use std::time::Instant;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for detail in [Detail::Low, Detail::Medium, Detail::High] {
        let (start, mut options, file) = (Instant::now(), Options::default(), tempfile::tempfile()?);
        options.detail = detail;
        let assembly = Assembly::new(&World::new(&Config::load("harbor")?)?, &options);
        write_glb(&assembly, &mut std::io::BufWriter::new(&file))?;
        file.sync_all()?;
        let (seconds, megabytes) = (start.elapsed().as_secs_f64(), file.metadata()?.len() as f64 / 1e6);
        println!("{detail:?}: {seconds:.1} s, {megabytes:.0} MB, peak memory so far {}", memory::peak());
    }
    Ok(())
}
