//! The lines that people take across squares, which have no paths of their own.

use super::open_ground::{OpenGround, UNEVEN_M};
use crate::city::{Block, BlockUse};
use crate::geom::{Bounds, Point, SpatialIndex, line};
use crate::roads::{Extent, Walkway, WalkwayKind, Walkways};
use crate::traffic::{Footprint, Streetscape};
use rayon::prelude::*;

/// A square has one for each such area, and tries this many lines for each.
const SQUARE_M2_A_LINE: f64 = 200.0;
const MOST_LINES: usize = 24;
const TRIES: usize = 10;
const APART_M: f64 = 3.0;

pub fn across_squares(walkways: &Walkways, scape: &dyn Streetscape, extent: &Extent) -> Vec<Walkway> {
    let sidewalks = walkways.ways().iter().filter(|way| way.kind == WalkwayKind::Sidewalk);
    let mut index = SpatialIndex::new(64.0);
    sidewalks.flat_map(|way| way.ends).for_each(|node| index.insert(node, Bounds::around(walkways.nodes()[node], 0.0)));
    let across = |block: &Block| {
        let mut nodes = index.near(block.outline.bounds());
        nodes.retain(|&node| block.outline.contains(walkways.nodes()[node]));
        lines_across(block, &nodes, walkways.nodes(), scape)
    };
    let is_square = |block: &&Block| block.land_use == BlockUse::Square && extent.meets(block.outline.bounds());
    scape.roads().plan().blocks.par_iter().filter(is_square).flat_map_iter(across).collect()
}

/// Each joins two nodes of its sidewalk, by way of some point in the square.
fn lines_across(block: &Block, nodes: &[usize], places: &[Point], scape: &dyn Streetscape) -> Vec<Walkway> {
    let (ground, mut random) = (OpenGround::of(block, scape), block.seed.named("shortcuts").stream());
    let nodes: Vec<usize> = nodes.iter().copied().filter(|&node| ground.is_open(places[node])).collect();
    let wanted =
        if nodes.is_empty() { 0 } else { ((block.outline.area() / SQUARE_M2_A_LINE) as usize).min(MOST_LINES) };
    let (bounds, mut search, mut lines) = (block.outline.bounds(), ground.search(), Vec::<Walkway>::new());
    for _ in 0..TRIES * wanted {
        let ends = [random.pick(&nodes), random.pick(&nodes)];
        let [from, to] = ends.map(|node| places[node]);
        // Some lines are for crossing the square, and the rest for getting to every part of it.
        let via = match random.chance(0.5) {
            true => from.lerp(to, random.between(0.3, 0.7)) + (to - from).perp() * random.within(0.2),
            false => bounds.min + bounds.size() * Point::new(random.unit(), random.unit()),
        };
        let is_inside = block.cores.iter().any(|core| core.contains(via) && core.edge_distance(via) > 3.0);
        let is_known = || lines.iter().any(|it| line::nearest(&it.points, via).distance < APART_M);
        if lines.len() == wanted || ends[0] == ends[1] || !is_inside || is_known() || !ground.is_open(via) {
            continue;
        }
        if let Some(first) = ground.walk([via, from], &mut search)
            && let Some(last) = ground.walk([via, to], &mut search)
        {
            let points = [&line::reversed(&first), &last[1..]].concat();
            lines.push(Walkway { kind: WalkwayKind::ParkPath, ends, points, off_grade: None, width: None });
        }
    }
    lines
}

/// Whether a straight walk from a footway keeps `berth` from everything, and has no step in it.
pub fn is_walkable([start, end]: [Point; 2], berth: f64, scape: &dyn Streetscape) -> bool {
    // Its first metres are the footway's own.
    let walk = Footprint::around([start.move_towards(end, 2.0 * berth), end], berth);
    if scape.obstacles(walk.bounds()).iter().any(|it| it.overlaps(&walk)) || scape.is_indoors(end) {
        return false;
    }
    let floors: Vec<f64> = line::densify(&[start, end], 1.0).into_iter().map(|it| scape.floor(it)).collect();
    floors.windows(3).all(|it| (it[0] + it[2] - 2.0 * it[1]).abs() < UNEVEN_M)
}
