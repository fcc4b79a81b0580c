//! Times cityloom beside its peers, in one run: `cargo bench --manifest-path benches/peers/Cargo.toml`.
//! Name any of `noise`, `meshing`, `hills` and `flat` after it to time only those.

use block_mesh::ndshape::{ConstShape, ConstShape3u32};
use block_mesh::{MergeVoxel, RIGHT_HANDED_Y_UP_CONFIG, Voxel, VoxelVisibility};
use block_mesh_bgm::{BinaryGreedyQuadsBuffer, binary_greedy_quads_ao_safe};
use cityloom::glam::IVec3;
use cityloom::world::World;
use cityloom::{Block, CityPlan, Config, Terrain, internals};
use fastnoise_lite::{FastNoiseLite, FractalType, NoiseType};
use std::hint::black_box;
use std::time::Instant;
use symbios_tensor::{LotConfig, RationalizeConfig, TensorConfig};

/// The median seconds of each of two jobs. They take turns, so that both meet the same machine.
fn race(rounds: usize, jobs: [&mut dyn FnMut(); 2]) -> [f64; 2] {
    let mut times = [Vec::new(), Vec::new()];
    for side in (0..2 * rounds).map(|turn| turn % 2) {
        let start = Instant::now();
        jobs[side]();
        times[side].push(start.elapsed());
    }
    times.map(|mut own| own.select_nth_unstable(rounds / 2).1.as_secs_f64())
}

fn report(work: &str, unit: &str, [ours, theirs]: [f64; 2]) {
    println!("{work:<46} {ours:>8.2} {unit}, peer {theirs:>8.2} {unit}: {:.2} times as fast", theirs / ours);
}

/// Five octaves, on square grids of samples a metre apart.
fn noise(side: u32) {
    let tiles = 131_072 / (side * side);
    let (ours, mut theirs) = (internals::noise(600.0, 5), FastNoiseLite::new());
    theirs.set_noise_type(Some(NoiseType::Perlin));
    theirs.set_fractal_type(Some(FractalType::FBm));
    theirs.set_fractal_octaves(Some(5));
    theirs.set_frequency(Some(1.0 / 600.0));
    let lines: Vec<Vec<f64>> = (0..tiles).map(|tile| (0..side).map(|i| f64::from(side * tile + i)).collect()).collect();
    let sample = |line: &[f64]| -> Vec<f32> {
        line.iter()
            .flat_map(|&y| line.iter().map(move |&x| (x as f32, y as f32)))
            .map(|(x, y)| theirs.get_noise_2d(x, y))
            .collect()
    };
    let seconds = race(
        41,
        [&mut || lines.iter().for_each(|line| _ = black_box(ours(line, line))), &mut || {
            lines.iter().for_each(|line| _ = black_box(sample(line)))
        }],
    );
    report(
        &format!("noise, {side}² grids, a sample (fastnoise-lite)"),
        "ns",
        seconds.map(|all| all * 1e9 / f64::from(tiles * side * side)),
    );
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Cube(Block);

impl Voxel for Cube {
    fn get_visibility(&self) -> VoxelVisibility {
        if self.0 == Block::Air { VoxelVisibility::Empty } else { VoxelVisibility::Opaque }
    }
}

impl MergeVoxel for Cube {
    type MergeValue = Block;

    fn merge_value(&self) -> Block {
        self.0
    }
}

/// Chunks at the surface of `wilderness`. Ours ends in vertices and indices, and the peer's in a list of quads.
fn meshing() -> cityloom::Result<()> {
    type Padded = ConstShape3u32<34, 34, 34>;
    let mut world = World::new(&Config::load("wilderness")?)?;
    let (mut ours, mut theirs, mut quads) = (Vec::new(), Vec::new(), BinaryGreedyQuadsBuffer::new());
    for place in (0..36).map(|i| IVec3::new(i % 6, i / 6, 0) * 640 - 1600) {
        let corner = place.with_z(world.plan().terrain().elevation(place.truncate().as_dvec2()) as i32 - 14);
        ours.push(internals::mesher(&mut |at| world.block(corner + at)));
        let places = (0..Padded::SIZE).map(|i| IVec3::from(Padded::delinearize(i).map(|it| it as i32)) - 1);
        theirs.push(places.map(|at| Cube(world.block(corner + at))).collect::<Vec<_>>());
    }
    let mut peer = |cubes: &Vec<Cube>| {
        binary_greedy_quads_ao_safe(cubes, &Padded {}, [0; 3], [33; 3], &RIGHT_HANDED_Y_UP_CONFIG.faces, &mut quads);
        black_box(&quads);
    };
    let seconds = race(
        101,
        [&mut || ours.iter().for_each(|mesh| _ = black_box(mesh())), &mut || theirs.iter().for_each(&mut peer)],
    );
    report("meshing a chunk (block-mesh-bgm)", "µs", seconds.map(|all| all * 1e6 / ours.len() as f64));
    Ok(())
}

/// 4 km² on the same heights. Ours is the whole plan, with paving and buildings. The peer has one thread.
fn planning(ground: &str, heights: &str, threads: usize) -> cityloom::Result<()> {
    let district = "(name: \"a\", area: Rect(center: (0, 0), size: 2000), streets: Grid(spacing: 60, block_length: 120), parks: 0)";
    let config = Config::parse("a.ron", &format!("City(terrain: (heights: {heights}), districts: [{district}])"))?;
    let line: Vec<f64> = (0..501).map(|i| f64::from(i) * 4.0 - 1000.0).collect();
    let mut map = symbios_ground::HeightMap::new(501, 501, 4.0);
    map.data_mut()
        .iter_mut()
        .zip(Terrain::new(&config)?.elevations(&line, &line))
        .for_each(|(cell, height)| *cell = height as f32);
    let tensor = TensorConfig {
        major_road_dist: 120.0,
        minor_road_dist: 60.0,
        step_size: 6.0,
        snap_radius: 12.0,
        ..Default::default()
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads");
    let (mut flats, mut lots) = (0, 0);
    let mut peer = || {
        let mut map = map.clone();
        let mut graph = symbios_tensor::generate_roads(&map, &tensor).expect("a valid config");
        symbios_tensor::rationalize_graph(&mut graph, &map, &RationalizeConfig::default());
        symbios_tensor::extract_blocks(&mut graph);
        lots = symbios_tensor::extract_lots(&graph, &mut map, &LotConfig::default()).len();
    };
    let [ours, theirs] =
        race(9, [&mut || flats = pool.install(|| CityPlan::new(&config)).expect("a plan").flats.len(), &mut peer]);
    let work = format!("a flat, {ground}, {threads} thread(s) (symbios-tensor)");
    report(&work, "µs", [ours * 1e6 / flats as f64, theirs * 1e6 / lots as f64]);
    println!("    {flats} flats, and the peer {lots} lots");
    Ok(())
}

fn main() -> cityloom::Result<()> {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|word| word == name);
    if is_wanted("noise") {
        // The first is the grid that a tile of voxels takes.
        noise(36);
        noise(256);
    }
    is_wanted("meshing").then(meshing).transpose()?;
    let grounds = [("hills", "Perlin(range: (0, 60))"), ("flat", "Flat(height: 0)")];
    for threads in [rayon::current_num_threads(), 1] {
        for (ground, heights) in grounds.into_iter().filter(|(ground, _)| is_wanted(ground)) {
            planning(ground, heights, threads)?;
        }
    }
    Ok(())
}
