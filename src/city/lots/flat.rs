//! Flats: building lots that line the street, leaving courtyards and gardens behind.
//!
//! Each lot starts as a deep strip behind its piece of frontage. It is clipped by the block's edges and by
//! the lots before it, so it stays convex and no general boolean is needed.

use crate::city::plan::{Block, Flat};
use crate::config::{Flats, Pair};
use crate::geom::boolean::Corner;
use crate::geom::{Bounds, Point, Polygon, boolean, convex, line, ring, snap, turn};
use crate::noise::Random;

/// Half of the least width of 4 m, with enough to spare that any library's offset agrees.
const LEAST_HALF_WIDTH_M: f64 = 2.2;
const NARROWEST_M: f64 = 2.0 * LEAST_HALF_WIDTH_M + 0.2;
/// A frontage runs on through gentler turns than this.
const CORNER_RADIANS: f64 = 0.6;
/// A block this narrow has one row of lots, from street to street.
const SINGLE_ROW_M: f64 = 20.0;
const TOUCH_M: f64 = 0.002;

pub fn cut(block: &Block, rule: &Flats) -> Vec<Flat> {
    let mut random = block.seed.named("flats").stream();
    let lots: Vec<Lot> = match rule {
        Flats::Whole => whole(block).into_iter().collect(),
        Flats::Frontage { width } => {
            let width = width.unwrap_or(block.style.flat_width);
            let depth = block.style.flat_depth;
            block.cores.iter().flat_map(|core| line_streets(core, block, width, depth, &mut random)).collect()
        }
    };
    let flat = |(i, lot): (usize, Lot)| Flat {
        id: format!("{}-{}", block.id.replacen("block", "flat", 1), i + 1),
        block: 0,
        outline: lot.outline,
        front: lot.front,
        facing: lot.facing,
        platform: random.below(block.style.platforms.len()),
    };
    lots.into_iter().enumerate().map(flat).collect()
}

struct Lot {
    outline: Polygon,
    front: Point,
    facing: Point,
}

fn whole(block: &Block) -> Option<Lot> {
    let core = block.cores.iter().max_by(|a, b| a.area().total_cmp(&b.area()))?;
    let longest = frontages(core, block).into_iter().next()?;
    let (front, along) = line::walk(&longest.points, line::length(&longest.points) / 2.0);
    let is_wide = !boolean::offset(std::slice::from_ref(core), -LEAST_HALF_WIDTH_M, Corner::Sharp).is_empty();
    is_wide.then(|| Lot { outline: core.clone(), front, facing: -along.perp() })
}

/// A stretch of a core's outline that faces a street, from corner to corner.
struct Frontage {
    points: Vec<Point>,
    /// The direction into the block of the lot line at each end.
    end_lines: [Point; 2],
}

/// Longest first, since the first to be lined takes the corners.
fn frontages(core: &Polygon, block: &Block) -> Vec<Frontage> {
    let count = core.outer.len();
    let at = |i: usize| core.outer[i % count];
    let direction = |i: usize| (at(i + 1) - at(i)).normalize();
    let on_street = |i: usize| block.kerb.edge_distance(at(i).midpoint(at(i + 1))) < block.sidewalk_width + 0.25;
    let on_street: Vec<bool> = (0..count).map(on_street).collect();
    let bend_before = |i: usize| turn(direction(i + count - 1), direction(i));
    let mut starts: Vec<usize> = (0..count)
        .filter(|&i| bend_before(i).abs() > CORNER_RADIANS || on_street[i] != on_street[(i + count - 1) % count])
        .collect();
    starts.push(starts.first().map_or(0, |first| first + count));
    if starts.len() == 1 {
        starts.push(count);
    }
    // At a blunt corner the lot follows the side street, where a square lot would leave a wedge.
    let is_blunt = |i: usize| (CORNER_RADIANS..1.57).contains(&bend_before(i));
    let frontage = |(first, last): (usize, usize)| Frontage {
        points: (first..=last).map(at).collect(),
        end_lines: [
            if is_blunt(first) { -direction(first + count - 1) } else { direction(first).perp() },
            if is_blunt(last) { direction(last) } else { direction(last - 1).perp() },
        ],
    };
    let mut found: Vec<Frontage> =
        starts.windows(2).filter(|pair| on_street[pair[0]]).map(|pair| frontage((pair[0], pair[1]))).collect();
    found.sort_by_key(|frontage| -(line::length(&frontage.points).round() as i64));
    found
}

fn line_streets(core: &Polygon, block: &Block, width: Pair, depth: f64, random: &mut Random) -> Vec<Lot> {
    let mut row = Row { core, depth, lots: Vec::new(), bounds: Vec::new() };
    for frontage in frontages(core, block) {
        let length = line::length(&frontage.points);
        let Some([first, last]) = row.free_span(&frontage.points, length) else { continue };
        let post = |along: f64| {
            let (behind, ahead) =
                (line::walk(&frontage.points, along - 3.0).0, line::walk(&frontage.points, along + 3.0).0);
            let inward = match (along < 0.01, along > length - 0.01) {
                (true, _) => frontage.end_lines[0],
                (_, true) => frontage.end_lines[1],
                _ => (ahead - behind).normalize_or(Point::X).perp(),
            };
            (line::walk(&frontage.points, along).0, inward)
        };
        let mut along = first;
        for gap in random.gaps(last - first, width.0.max(NARROWEST_M), width.1.max(NARROWEST_M)) {
            row.add(post(along), post(along + gap), &line::slice(&frontage.points, along, along + gap));
            along += gap;
        }
    }
    row.lots
}

/// The lots of one core so far.
struct Row<'a> {
    core: &'a Polygon,
    depth: f64,
    lots: Vec<Lot>,
    bounds: Vec<Bounds>,
}

impl Row<'_> {
    /// The part of a frontage between the corner lots that other frontages have taken.
    fn free_span(&self, points: &[Point], length: f64) -> Option<[f64; 2]> {
        const STEP_M: f64 = 0.5;
        let is_free = |along: &f64| {
            let (point, direction) = line::walk(points, *along);
            let probe = point + direction.perp() * 1.5;
            self.core.contains(probe)
                && !self.lots.iter().zip(&self.bounds).any(|(lot, b)| b.contains(probe) && lot.outline.contains(probe))
        };
        let mut probes = (0..(length / STEP_M) as usize).map(|step| (step as f64 + 0.5) * STEP_M);
        let (first, last) = (probes.find(is_free)?, probes.rfind(is_free)?);
        // Reaching a little too far costs nothing: the neighbours clip the lot.
        Some([if first < 2.0 { 0.0 } else { first - STEP_M }, if last > length - 2.0 { length } else { last + STEP_M }])
    }

    /// Adds the lot between two posts on the frontage, each with the direction of its lot line.
    fn add(
        &mut self,
        (from, from_line): (Point, Point),
        (to, to_line): (Point, Point),
        frontage: &[Point],
    ) -> Option<()> {
        let along = (to - from).try_normalize()?;
        let (front, inward) = (line::middle(frontage), along.perp());
        let anchor = front + inward * 2.0;
        let across = self
            .core
            .rings()
            .filter_map(|ring| ring::ray(ring, anchor, inward, 2.0 * self.depth))
            .fold(2.0 * self.depth, f64::min)
            + 2.0;
        let depth = if across < SINGLE_ROW_M { SINGLE_ROW_M } else { across / 2.0 };
        let (left, right) = (from - along * depth * 2.0, to + along * depth * 2.0);
        let strip = [left, right, right + inward * depth, left + inward * depth];
        let mut shape = convex::clip(&convex::clip(&strip, from, -from_line), to, to_line);

        let reach = Bounds::of(&shape);
        let measured = |(a, b): (Point, Point)| (line::closest_on_segment(a, b, anchor).distance_squared(anchor), a, b);
        let mut edges: Vec<(f64, Point, Point)> =
            self.core.edges().filter(|&(a, b)| reach.meets(Bounds::of(&[a, b]))).map(measured).collect();
        edges.sort_by(|p, q| p.0.total_cmp(&q.0));
        for (_, a, b) in edges {
            if convex::overlap(&[a, b], &shape, TOUCH_M) {
                shape = convex::clip(&shape, a, (b - a) * (b - a).perp_dot(anchor - a).signum());
            }
        }
        for (lot, _) in self.lots.iter().zip(&self.bounds).filter(|(_, bounds)| bounds.meets(reach)) {
            if convex::overlap(&shape, &lot.outline.outer, TOUCH_M) {
                let sides =
                    convex::supports(&lot.outline.outer).filter(|&(origin, side)| side.perp_dot(anchor - origin) < 0.0);
                let rests = sides.map(|(origin, side)| convex::clip(&shape, origin, -side));
                shape = rests.max_by(|a, b| ring::signed_area(a).total_cmp(&ring::signed_area(b)))?;
            }
        }

        let shape: Vec<Point> = convex::without_short_edges(&shape, 0.3).into_iter().map(snap).collect();
        let is_on_street =
            |(a, b): (Point, Point)| frontage.windows(2).any(|f| line::segment_gap(a, b, f[0], f[1]) < 0.6);
        let is_sound = convex::has_room(&shape, LEAST_HALF_WIDTH_M)
            && ring::edges(&shape).any(is_on_street)
            && self.core.contains(ring::centroid(&shape));
        is_sound.then(|| {
            self.bounds.push(Bounds::of(&shape));
            self.lots.push(Lot { front: ring::closest(&shape, front), facing: -inward, outline: shape.into() });
        })
    }
}
