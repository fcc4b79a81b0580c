//! Flats: building lots that line the street, leaving courtyards and gardens behind.
//!
//! Each lot starts as a deep strip behind its piece of frontage. It is clipped by the block's edges and by
//! the lots before it, so it stays convex and no general boolean is needed.

use super::frontage;
use crate::city::plan::{Block, Flat, ids};
use crate::city::sites::landform::STEEPEST_BUILT;
use crate::city::sites::{Site, landform};
use crate::config::{Flats, Pair};
use crate::geom::boolean::Corner;
use crate::geom::{Bounds, Point, Polygon, boolean, convex, line, ring, snap};
use crate::noise::{Random, Seed};
use crate::terrain::Terrain;

/// Half of the least width of 4 m, with enough to spare that any library's offset agrees.
const LEAST_HALF_WIDTH_M: f64 = 2.2;
const NARROWEST_M: f64 = 2.0 * LEAST_HALF_WIDTH_M + 0.2;
/// A block this narrow has one row of lots, from street to street.
const SINGLE_ROW_M: f64 = 20.0;
const TOUCH_M: f64 = 0.002;

/// A row steps down a slope by about this much from house to house, if its flats may be narrow enough.
const USUAL_STEP_M: f64 = 1.3;

/// From version 2 `land` is given. Each row then has its own seed, each flat is named by its place, and none is cut on
/// ground that is too steep, or within one of the convex `claims`.
pub fn cut(site: &Site, block: &Block, rule: &Flats, land: Option<&Terrain>, claims: &[&[Point]]) -> Vec<Flat> {
    let mut cutter = Cutter { site, block, land, claims, random: block.seed.named("flats").stream() };
    let mut lots: Vec<Lot> = match rule {
        Flats::Whole => cutter.whole().into_iter().collect(),
        Flats::Frontage { width } => block
            .cores
            .iter()
            .flat_map(|core| cutter.line_streets(core, width.unwrap_or(block.style.flat_width)))
            .collect(),
    };
    if let Some(terrain) = land {
        lots.retain(|lot| landform::gradient(terrain, lot.front - lot.facing * 8.0).length() < STEEPEST_BUILT);
    }
    let platforms = block.style.platforms.len();
    let flat = |(i, Lot { outline, front, facing, row_seed }): (usize, Lot)| {
        let (id, platform) = if land.is_some() {
            let place = ids::place(outline.inner_point());
            (
                format!("flat-{}-{place}", site.slug),
                (row_seed.named(&place).named("platform").unit() * platforms as f64) as usize,
            )
        } else {
            (format!("{}-{}", block.id.replacen("block", "flat", 1), i + 1), cutter.random.below(platforms))
        };
        Flat { id, block: 0, outline, front, facing, platform, row_seed }
    };
    lots.into_iter().enumerate().map(flat).collect()
}

struct Lot {
    outline: Polygon,
    front: Point,
    facing: Point,
    row_seed: Seed,
}

struct Cutter<'a> {
    site: &'a Site,
    block: &'a Block,
    land: Option<&'a Terrain>,
    claims: &'a [&'a [Point]],
    random: Random,
}

impl Cutter<'_> {
    fn row_seed(&self, middle: Point) -> Seed {
        self.land.map_or(self.block.seed, |_| self.site.seed.named("row").at(middle.round().as_ivec2()))
    }

    fn whole(&self) -> Option<Lot> {
        let core = self.block.cores.iter().max_by(|a, b| a.area().total_cmp(&b.area()))?;
        let longest = frontage::frontages(core, self.block, self.site).into_iter().next()?;
        let (front, along) = line::walk(&longest.points, line::length(&longest.points) / 2.0);
        let is_wide = !boolean::offset(std::slice::from_ref(core), -LEAST_HALF_WIDTH_M, Corner::Sharp).is_empty();
        is_wide.then(|| Lot { outline: core.clone(), front, facing: -along.perp(), row_seed: self.row_seed(front) })
    }

    fn line_streets(&mut self, core: &Polygon, usual_width: Pair) -> Vec<Lot> {
        let block = self.block;
        let mut row =
            Row { core, depth: block.style.flat_depth, seed: block.seed, lots: Vec::new(), bounds: Vec::new() };
        // Each claim stands in the row as a lot, which clips the others.
        for &claim in self.claims {
            row.bounds.push(Bounds::of(claim));
            row.lots.push(Lot {
                outline: claim.to_vec().into(),
                front: claim[0],
                facing: Point::ZERO,
                row_seed: block.seed,
            });
        }
        for frontage in frontage::frontages(core, block, self.site) {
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
            let is_long = self.land.is_some() && length > 1.5 * usual_width.1.max(80.0) && usual_width.1 < 60.0;
            let rows = if is_long { frontage.rows([first, last]) } else { vec![[first, last]] };
            for [first, last] in rows.into_iter().flat_map(|span| frontage.outside(self.claims, span)) {
                let mut width = usual_width;
                if let Some(terrain) = self.land {
                    row.seed = self.row_seed(post((first + last) / 2.0).0);
                    self.random = row.seed.stream();
                    let fall = terrain.elevation(post(first).0) - terrain.elevation(post(last).0);
                    width.1 = width.1.min(USUAL_STEP_M * (last - first) / fall.abs()).max(width.0);
                }
                let mut along = first;
                for gap in self.random.gaps(last - first, width.0.max(NARROWEST_M), width.1.max(NARROWEST_M)) {
                    row.add(post(along), post(along + gap), &line::slice(&frontage.points, along, along + gap));
                    along += gap;
                }
            }
        }
        row.lots.split_off(self.claims.len())
    }
}

/// A convex part of `shape` that lies in an area, around a point of both.
pub fn within(area: &Polygon, mut shape: Vec<Point>, anchor: Point) -> Vec<Point> {
    let reach = Bounds::of(&shape);
    let measured = |(a, b): (Point, Point)| (line::closest_on_segment(a, b, anchor).distance_squared(anchor), a, b);
    let mut edges: Vec<(f64, Point, Point)> =
        area.edges().filter(|&(a, b)| reach.meets(Bounds::of(&[a, b]))).map(measured).collect();
    edges.sort_by(|p, q| p.0.total_cmp(&q.0));
    for (_, a, b) in edges {
        if convex::overlap(&[a, b], &shape, TOUCH_M) {
            shape = convex::clip(&shape, a, (b - a) * (b - a).perp_dot(anchor - a).signum());
        }
    }
    shape
}

/// The lots of one core so far.
struct Row<'a> {
    core: &'a Polygon,
    depth: f64,
    /// Of the frontage that is being lined.
    seed: Seed,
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
        shape = within(self.core, shape, anchor);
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
            self.lots.push(Lot {
                front: ring::closest(&shape, front),
                facing: -inward,
                outline: shape.into(),
                row_seed: self.seed,
            });
        })
    }
}
