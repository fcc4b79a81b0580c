//! From the heights of centre lines to those of the ground: streets level across, then banks back to the natural land.

use super::aprons;
use super::graph::Graph;
use crate::city::plan::StreetClass;
use crate::city::plan::network::Edge;
use crate::city::plan::relief::{Flight, Relief};
use crate::city::plan::surface::{Surface, interpolate};
use crate::config::Pair;
use crate::geom::{Bounds, Point, SpatialIndex, line, smoothstep, snap_length};
use crate::terrain::Terrain;
use glam::{DVec3, IVec2};
use rayon::prelude::*;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

const CELL_M: f64 = 4.0;
const TILE_CELLS: i32 = 8;
const TILE_M: f64 = CELL_M * TILE_CELLS as f64;
/// A street has a say at a point unless another's kerb is this much nearer.
const BLEND_M: f64 = 7.0;
/// Behind a sidewalk the ground is level for this far, and has rejoined the natural ground by `REACH_M`.
const SHOULDER_M: f64 = 2.0;
const REACH_M: f64 = 44.0;
/// A garden that is farther than this off its street gets a retaining wall, of up to `HIGHEST_WALL_M`.
const LOWEST_WALL_M: f64 = 1.2;
const HIGHEST_WALL_M: f64 = 2.8;
const ABOVE_WATER_M: f64 = 2.0;

/// The sloping part of a street, or a landing where only steps meet.
#[derive(Debug)]
struct Carriageway {
    points: Vec<DVec3>,
    half_width: f64,
    sidewalk: f64,
    is_steps: bool,
    /// At each end, whether it carries on through its junction at the same slope.
    runs_on: [bool; 2],
}

impl Carriageway {
    /// How far a point is outside its kerbs, and its height abreast of there.
    fn abreast(&self, point: Point, segments: Range<usize>) -> (f64, f64) {
        let last = self.points.len() - 2;
        let from_segment = |i: usize| {
            let (a, b) = (self.points[i], self.points[i + 1]);
            let (span, offset) = ((b - a).truncate(), point - a.truncate());
            let length = span.length().max(1e-9);
            let share = offset.dot(span) / (length * length);
            let (within, past) = (share.clamp(0.0, 1.0), if share < 0.0 { 0 } else { 1 });
            let is_past_an_end = share != within && i == [0, last][past];
            let overshoot = if is_past_an_end { (share - within) * length } else { 0.0 };
            // Past its end it gives way quickly to the street that goes on.
            let distance = ((offset - span * within).length_squared() + 3.0 * overshoot * overshoot).sqrt();
            let extra = if self.runs_on[past] { overshoot.clamp(-4.0, 4.0) / length } else { 0.0 };
            (distance - self.half_width, a.z + (b.z - a.z) * (within + extra))
        };
        segments.map(from_segment).fold((f64::INFINITY, 0.0), |best, other| if other.0 < best.0 { other } else { best })
    }
}

/// The three surfaces, worked out a tile at a time when they are first needed.
#[derive(Debug)]
struct GroundModel {
    terrain: Arc<Terrain>,
    carriageways: Vec<Carriageway>,
    /// Runs of a carriageway's segments, filed by place.
    runs: Vec<(usize, Range<usize>)>,
    index: SpatialIndex,
    tiles: foldhash::HashMap<IVec2, OnceLock<Vec<[f64; 3]>>>,
}

#[derive(Debug, Clone, Copy)]
enum Layer {
    Paving,
    Verge,
    Garden,
}

#[derive(Debug)]
struct Draped(Arc<GroundModel>, Layer);

impl Surface for Draped {
    fn cell_size(&self) -> f64 {
        CELL_M
    }

    fn corner(&self, at: IVec2) -> f64 {
        let (tile, within) = (at.div_euclid(IVec2::splat(TILE_CELLS)), at.rem_euclid(IVec2::splat(TILE_CELLS)));
        match self.0.tiles.get(&tile) {
            Some(heights) => {
                heights.get_or_init(|| self.0.tile(tile))[(within.y * TILE_CELLS + within.x) as usize][self.1 as usize]
            }
            None => self.0.natural(at.as_dvec2() * CELL_M),
        }
    }

    fn height_once(&self, point: Point) -> f64 {
        let near = self.0.index.near(Bounds::around(point, BLEND_M + 2.0 * CELL_M));
        interpolate(point / CELL_M, |corner| self.0.heights(corner.as_dvec2() * CELL_M, &near)[self.1 as usize])
    }
}

impl GroundModel {
    fn natural(&self, point: Point) -> f64 {
        let ground = self.terrain.ground(point, 1.0);
        if ground.shore < 12.0 || self.terrain.sea_level() == Some(ground.level) {
            ground.height.max(ground.level + ABOVE_WATER_M)
        } else {
            ground.height
        }
    }

    fn tile(&self, tile: IVec2) -> Vec<[f64; 3]> {
        let near = self.index.near(Bounds::of_cell(tile, TILE_M).grown(REACH_M));
        let corners =
            (0..TILE_CELLS * TILE_CELLS).map(|i| tile * TILE_CELLS + IVec2::new(i % TILE_CELLS, i / TILE_CELLS));
        corners.map(|corner| self.heights(corner.as_dvec2() * CELL_M, &near)).collect()
    }

    fn heights(&self, point: Point, near: &[usize]) -> [f64; 3] {
        let nearest_of = |runs: &[usize]| {
            let carriageway = &self.carriageways[self.runs[runs[0]].0];
            let found = runs.iter().map(|&run| carriageway.abreast(point, self.runs[run].1.clone()));
            let (outside, height) =
                found.fold((f64::INFINITY, 0.0), |best, other| if other.0 < best.0 { other } else { best });
            (carriageway, outside, height)
        };
        let found: Vec<_> = near.chunk_by(|&a, &b| self.runs[a].0 == self.runs[b].0).map(nearest_of).collect();
        // The blended height, and the distance behind the nearest sidewalk.
        let blend = |with_steps: bool| {
            let voices = || found.iter().filter(|(carriageway, ..)| with_steps || !carriageway.is_steps);
            let nearest = voices().map(|voice| voice.1).fold(f64::INFINITY, f64::min);
            let weighted = voices().map(|&(_, outside, height)| {
                Point::new(height, 1.0) * (1.0 - (outside - nearest) / BLEND_M).max(0.0).powi(2)
            });
            let sum: Point = weighted.sum();
            (
                sum.x / sum.y,
                voices().map(|(carriageway, outside, _)| outside - carriageway.sidewalk).fold(f64::INFINITY, f64::min),
            )
        };
        let (natural, (mut street, behind), (for_cars, behind_cars)) = (self.natural(point), blend(true), blend(false));
        if behind >= REACH_M {
            return [natural; 3];
        }
        // Steps would warp the sidewalk that they start from.
        if behind_cars < 2.5 * CELL_M {
            street = Pair(for_cars, street).at(smoothstep(CELL_M, 2.5 * CELL_M, behind_cars));
        }
        let (offset, bank) = (natural - street, (behind - SHOULDER_M).max(0.0));
        let wall = (offset.abs() - LOWEST_WALL_M).clamp(0.0, HIGHEST_WALL_M);
        let eased = |height: f64| Pair(height, natural).at(smoothstep(0.6 * REACH_M, REACH_M, behind));
        let banked = |leeway: f64| eased(street + offset.clamp(-leeway, leeway));
        let slope = bank * (0.55 + 0.02 * bank);
        [eased(street), banked(slope), banked(slope + wall)].map(snap_length)
    }
}

pub fn drape(
    streets: &Graph,
    classes: &[StreetClass],
    aprons: &[[f64; 2]],
    lines: &[Vec<DVec3>],
    terrain: &Arc<Terrain>,
) -> (Arc<dyn Surface>, Relief) {
    const SEGMENTS_TO_A_RUN: usize = 4;
    let is_steps = |edge: usize| classes[edge] == StreetClass::Steps;
    let carriageway = |(i, edge): (usize, &Edge)| Carriageway {
        points: between(&lines[i], aprons[i][0], streets.long_sections[i].length - aprons[i][1]),
        half_width: (streets.sections[i].left + streets.sections[i].right) / 2.0,
        sidewalk: edge.profile.sidewalk,
        is_steps: is_steps(i),
        runs_on: aprons[i].map(|apron| apron == 0.0),
    };
    let mut carriageways: Vec<Carriageway> = streets.network.edges.iter().enumerate().map(carriageway).collect();
    for arms in streets.arms.iter().filter(|arms| arms.iter().all(|arm| is_steps(arm.edge))) {
        let (line, half_width) =
            (&lines[arms[0].edge], arms.iter().map(|arm| aprons[arm.edge][arm.end]).fold(0.0, f64::max));
        let points = vec![line[arms[0].end * (line.len() - 1)]; 2];
        carriageways.push(Carriageway { points, half_width, sidewalk: 0.0, is_steps: false, runs_on: [false; 2] });
    }
    let (mut runs, mut index, mut tiles) = (Vec::new(), SpatialIndex::new(TILE_M), foldhash::HashMap::default());
    for (i, carriageway) in carriageways.iter().enumerate() {
        let reach = carriageway.half_width + carriageway.sidewalk;
        for first in (0..carriageway.points.len() - 1).step_by(SEGMENTS_TO_A_RUN) {
            let run = first..(first + SEGMENTS_TO_A_RUN).min(carriageway.points.len() - 1);
            let flat: Vec<Point> =
                carriageway.points[run.start..=run.end].iter().map(|point| point.truncate()).collect();
            for bounds in line::densify(&flat, 2.0 * TILE_M).windows(2).map(Bounds::of) {
                index.insert(runs.len(), bounds.grown(reach));
                bounds
                    .grown(reach + REACH_M)
                    .cells(TILE_M)
                    .for_each(|tile| _ = tiles.entry(tile).or_insert_with(OnceLock::new));
            }
            runs.push((i, run));
        }
    }
    let drape = Arc::new(GroundModel { terrain: terrain.clone(), carriageways, runs, index, tiles });
    let [paving, verge, garden] =
        [Layer::Paving, Layer::Verge, Layer::Garden].map(|layer| Arc::new(Draped(drape.clone(), layer)));
    let flight = |i: usize| flight(&drape.carriageways[i].points, aprons::reaches(streets, i), &*paving);
    let flights = (0..classes.len()).into_par_iter().filter(|&i| is_steps(i)).map(flight).collect();
    (paving, Relief::new(verge, garden, flights))
}

/// Its ends are brought to the paving, which may slope across them.
fn flight(points: &[DVec3], [left, right]: [f64; 2], paving: &dyn Surface) -> Flight {
    let flat = line::shifted(&points.iter().map(|point| point.truncate()).collect::<Vec<_>>(), (left - right) / 2.0);
    let misfits = [0, flat.len() - 1].map(|end| paving.height_once(flat[end]) - points[end].z);
    let (length, mut along) = (line::length(&flat), 0.0);
    let fitted = |i: usize| {
        along += flat[i].distance(flat[i.saturating_sub(1)]);
        flat[i].extend(points[i].z + Pair(misfits[0], misfits[1]).at(along / length))
    };
    Flight::new((0..flat.len()).map(fitted).collect(), (left + right) / 2.0)
}

/// The part of a line between two distances along it, measured on the level.
fn between(points: &[DVec3], from: f64, to: f64) -> Vec<DVec3> {
    let (mut part, mut start) = (Vec::<DVec3>::new(), 0.0);
    for pair in points.windows(2) {
        let length = pair[0].truncate().distance(pair[1].truncate());
        if start + length > from && start < to {
            let at = |along: f64| pair[0].lerp(pair[1], ((along - start) / length).clamp(0.0, 1.0));
            part.extend(part.is_empty().then(|| at(from)).into_iter().chain([at(to)]));
        }
        start += length;
    }
    // A crumb has no trustworthy direction.
    let (first, last) = (part[0], part[part.len() - 1]);
    part.retain(|point| point.distance(first).min(point.distance(last)) > 0.3);
    [vec![first], part, vec![last]].concat()
}
