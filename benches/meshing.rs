//! Times smooth ground beside blocks, over the same chunks: `cargo bench --features internals --bench meshing`.

use cityloom::world::World;
use cityloom::{Config, internals};
use std::hint::black_box;
use std::time::Instant;

const ROUNDS: usize = 41;
const TILES_A_SIDE: i32 = 6;
/// The deserts have no voxel trees, which would slow only the blocks.
const LANDS: [(&str, &str); 4] = [
    ("plain", "heights: Perlin(range: (0, 12)), biomes: (only: Desert)"),
    ("hills", "heights: Perlin(range: (0, 200)), biomes: (only: Desert)"),
    ("caves", "heights: Perlin(range: (0, 60)), caves: (density: 3), biomes: (only: Desert)"),
    ("mixed", "heights: Perlin(range: (-10, 90)), sea_level: 0, caves: (), rivers: (), biomes: (size: 900)"),
];

fn main() -> cityloom::Result<()> {
    let cells: Vec<[i32; 2]> = (0..TILES_A_SIDE.pow(2)).map(|i| [i % TILES_A_SIDE * 9, i / TILES_A_SIDE * 9]).collect();
    for (name, land) in LANDS {
        let world =
            |surface: &str| World::new(&Config::parse(name, &format!("(terrain: (surface: {surface}, {land}))"))?);
        let worlds = [world("Blocks")?, world("Smooth")?];
        for (work, fills) in [("meshing", false), ("filling and meshing", true)] {
            let jobs = worlds
                .each_ref()
                .map(|it| Vec::from_iter(cells.iter().map(|&cell| internals::tile_mesher(it, cell, fills))));
            let (mut times, mut triangles) = ([Vec::new(), Vec::new()], [0, 0]);
            // The two take turns, so that both meet the same machine.
            for side in (0..2 * ROUNDS).map(|turn| turn % 2) {
                let start = Instant::now();
                triangles[side] = jobs[side].iter().map(|job| black_box(job())).sum::<usize>() / cells.len();
                times[side].push(start.elapsed());
            }
            let [blocks, smooth] =
                times.map(|mut own| own.select_nth_unstable(ROUNDS / 2).1.as_secs_f64() * 1e6 / cells.len() as f64);
            println!(
                "{name}, {work:<19}  a stack of chunks: blocks {blocks:>5.0} µs, {:>5} triangles; smooth {smooth:>5.0} µs, {:>5} triangles: {:.2} times as long",
                triangles[0],
                triangles[1],
                smooth / blocks
            );
        }
    }
    Ok(())
}
