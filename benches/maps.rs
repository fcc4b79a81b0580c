//! Times the reading, plan and roads of generated maps: `cargo bench --bench maps [BUILDINGS…]`.
//!
//! The time for each building should not grow with the map. `MAPS_FOLDER` keeps the files.

mod memory;

use cityloom::roads::{LaneGraph, Roads, Walkways};
use cityloom::{CityPlan, Config};
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::time::Instant;

const SIZES: [usize; 4] = [12_500, 25_000, 50_000, 100_000];
const BLOCK_M: f64 = 100.0;
/// A terrace stands along the south of each block, and another along its north.
const HOUSES_IN_A_TERRACE: usize = 8;
const HOUSE_M: (f64, f64) = (9.0, 14.0);
const SETBACK_M: f64 = 14.0;
const METRES_A_DEGREE: (f64, f64) = (74_625.0, 111_190.0);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let asked: Vec<usize> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
    let scratch = tempfile::tempdir()?;
    let folder = std::env::var_os("MAPS_FOLDER").map_or(scratch.path().into(), PathBuf::from);
    for &buildings in if asked.is_empty() { &SIZES[..] } else { &asked } {
        let path = folder.join(format!("town-{buildings}.osm"));
        Town::of(buildings).write(&mut BufWriter::new(File::create(&path)?))?;
        let start = Instant::now();
        let config = Config::load(&path)?;
        let reading = start.elapsed().as_secs_f64();
        let plan = CityPlan::new(&config)?;
        let (planned, built, streets) = (start.elapsed().as_secs_f64(), plan.buildings.len(), plan.streets.len());
        let roads = Roads::new(plan);
        std::hint::black_box((rayon::join(|| LaneGraph::new(&roads), || Walkways::new(&roads)), roads.address(0)));
        let total = start.elapsed().as_secs_f64();
        println!(
            "{built:>6} buildings {streets:>6} streets {:>3} MB  reading {reading:.2} s  planning {:.2} s  roads {:.2} s  \
             {:.0} µs a building  peak memory so far {}",
            path.metadata()?.len() >> 20,
            planned - reading,
            total - planned,
            total * 1e6 / built as f64,
            memory::peak()
        );
    }
    Ok(())
}

/// A bent grid with main roads, terraces, parks and trees, cut by a river that the main roads bridge.
#[derive(Default)]
struct Town {
    nodes: Vec<((f64, f64), &'static str)>,
    ways: Vec<(Vec<usize>, String)>,
}

impl Town {
    fn of(mut buildings: usize) -> Self {
        let mut town = Self::default();
        let side = (buildings as f64 / (1.8 * HOUSES_IN_A_TERRACE as f64)).sqrt().ceil() as usize + 1;
        let river = side / 2;
        town.add_streets(side, river);
        let bank = |north: f64| (0..=side).map(move |i| (i as f64 * BLOCK_M, river as f64 * BLOCK_M + north));
        town.add_ring(bank(25.0).chain(bank(75.0).rev()), "natural=water water=river");
        for (row, column) in (0..side).filter(|&row| row != river).flat_map(|row| (0..side).map(move |it| (row, it))) {
            let (west, south) = (column as f64 * BLOCK_M + SETBACK_M, row as f64 * BLOCK_M + SETBACK_M);
            let inside = BLOCK_M - 2.0 * SETBACK_M;
            town.add_node((west + inside / 2.0, south + inside / 2.0), "natural=tree");
            if (7 * row + 3 * column) % 17 == 0 {
                town.add_ring(rectangle((west, south), (inside, inside)), "leisure=park");
                continue;
            }
            for house in 0..buildings.min(2 * HOUSES_IN_A_TERRACE) {
                let north = if house < HOUSES_IN_A_TERRACE { 0.0 } else { inside - HOUSE_M.1 };
                let corner = (west + (house % HOUSES_IN_A_TERRACE) as f64 * HOUSE_M.0, south + north);
                let tags = ["building=yes", "building=house", "building=apartments building:levels=4"];
                town.add_ring(rectangle(corner, HOUSE_M), tags[(row + house) % tags.len()]);
                buildings -= 1;
            }
        }
        town
    }

    fn add_streets(&mut self, side: usize, river: usize) {
        let node = |row: usize, column: usize| 1 + row * (side + 1) + column;
        for (row, column) in (0..=side).flat_map(|row| (0..=side).map(move |column| (row, column))) {
            let tags = if row % 6 == 0 && column % 6 == 0 { "highway=traffic_signals" } else { "" };
            self.add_node((column as f64 * BLOCK_M, row as f64 * BLOCK_M), tags);
        }
        for i in 0..=side {
            let class = if i % 6 == 0 { "highway=secondary lanes=2" } else { "highway=residential" };
            self.ways.push(((0..=side).map(|column| node(i, column)).collect(), format!("{class} name=Row{i}")));
            for (rows, more) in [(0..=river, ""), (river..=river + 1, "bridge=yes layer=1"), (river + 1..=side, "")] {
                if more.is_empty() || i % 6 == 0 {
                    self.ways.push((rows.map(|row| node(row, i)).collect(), format!("{class} name=Lane{i} {more}")));
                }
            }
        }
    }

    fn add_node(&mut self, at: (f64, f64), tags: &'static str) -> usize {
        self.nodes.push((at, tags));
        self.nodes.len()
    }

    fn add_ring(&mut self, corners: impl IntoIterator<Item = (f64, f64)>, tags: &str) {
        let mut nodes: Vec<usize> = corners.into_iter().map(|corner| self.add_node(corner, "")).collect();
        nodes.push(nodes[0]);
        self.ways.push((nodes, tags.into()));
    }

    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let in_xml = |tags: &str| -> String {
            let pairs = tags.split(' ').filter_map(|pair| pair.split_once('='));
            pairs.map(|(key, value)| format!("<tag k='{key}' v='{value}'/>")).collect()
        };
        writeln!(out, "<osm version='0.6'>")?;
        for (id, &((east, north), tags)) in (1..).zip(&self.nodes) {
            let (east, north) = (east + 30.0 * (north / 300.0).sin(), north + 30.0 * (east / 400.0).sin());
            let (lon, lat) = (11.0 + east / METRES_A_DEGREE.0, 48.0 + north / METRES_A_DEGREE.1);
            writeln!(out, "<node id='{id}' lat='{lat:.7}' lon='{lon:.7}'>{}</node>", in_xml(tags))?;
        }
        for (id, (nodes, tags)) in (1..).zip(&self.ways) {
            let nodes: String = nodes.iter().map(|node| format!("<nd ref='{node}'/>")).collect();
            writeln!(out, "<way id='{id}'>{nodes}{}</way>", in_xml(tags))?;
        }
        writeln!(out, "</osm>")?;
        out.flush()
    }
}

fn rectangle((west, south): (f64, f64), (width, depth): (f64, f64)) -> [(f64, f64); 4] {
    [(west, south), (west + width, south), (west + width, south + depth), (west, south + depth)]
}
