//! The ground around streets whose heights are known: level across them, then banked back to the natural land.

use crate::city::plan::surface::{Surface, interpolate, square_of};
use crate::config::Pair;
use crate::geom::{Bounds, Point, SpatialIndex, line, smoothstep, snap_length};
use crate::terrain::{Ground, Terrain};
use glam::{DVec3, IVec2};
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

/// The sloping part of a street, a roundabout, or a landing where only steps meet.
#[derive(Debug)]
pub struct Carriageway {
    pub points: Vec<DVec3>,
    pub half_width: f64,
    pub sidewalk: f64,
    pub is_steps: bool,
    /// At each end, whether it carries on through its junction at the same slope.
    pub runs_on: [bool; 2],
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

/// A few segments of a carriageway, and the circle that holds their sidewalks.
#[derive(Debug)]
struct Run {
    carriageway: usize,
    segments: Range<usize>,
    centre: Point,
    radius: f64,
}

/// The three surfaces, worked out a tile at a time when they are first needed.
#[derive(Debug)]
pub struct GroundModel {
    terrain: Arc<Terrain>,
    pub carriageways: Vec<Carriageway>,
    runs: Vec<Run>,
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
        self.corners_of(tile_of(at))(at)
    }

    fn height(&self, point: Point) -> f64 {
        let tile = tile_of(square_of(point / CELL_M));
        let own = self.corners_of(tile);
        interpolate(point / CELL_M, |at| if tile_of(at) == tile { own(at) } else { self.corner(at) })
    }

    fn lowest(&self, square: Bounds) -> f64 {
        if square.size().x < CELL_M {
            let corners = [square.min, square.max, square.min.with_x(square.max.x), square.min.with_y(square.max.y)];
            return corners.into_iter().map(|corner| self.height(corner)).fold(f64::INFINITY, f64::min);
        }
        let (first, last) = (square_of(square.min / CELL_M), -square_of(-square.max / CELL_M));
        let mut lowest = f64::INFINITY;
        for tile in between_corners(tile_of(first), tile_of(last)) {
            let own = between_corners(first.max(tile * TILE_CELLS), last.min((tile + 1) * TILE_CELLS - 1));
            lowest = own.map(self.corners_of(tile)).fold(lowest, f64::min);
        }
        lowest
    }

    fn height_once(&self, point: Point) -> f64 {
        let near = self.0.index.near(Bounds::around(point, BLEND_M + 2.0 * CELL_M));
        interpolate(point / CELL_M, |corner| {
            let corner = corner.as_dvec2() * CELL_M;
            self.0.heights(corner, self.0.natural(corner), &near)[self.1 as usize]
        })
    }
}

impl Draped {
    /// The heights of one tile's corners, for the price of finding it once.
    fn corners_of(&self, tile: IVec2) -> impl Fn(IVec2) -> f64 {
        let known = self.0.tiles.get(&tile).map(|heights| heights.get_or_init(|| self.0.tile(tile)));
        move |at| match (known, at - tile * TILE_CELLS) {
            (Some(heights), within) => heights[(within.y * TILE_CELLS + within.x) as usize][self.1 as usize],
            (None, _) => self.0.natural(at.as_dvec2() * CELL_M),
        }
    }
}

fn tile_of(corner: IVec2) -> IVec2 {
    corner >> TILE_CELLS.ilog2()
}

/// Row by row, both included.
fn between_corners(first: IVec2, last: IVec2) -> impl Iterator<Item = IVec2> {
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)))
}

impl GroundModel {
    pub fn new(carriageways: Vec<Carriageway>, terrain: Arc<Terrain>) -> Self {
        const SEGMENTS_TO_A_RUN: usize = 4;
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
                let bounds = Bounds::of(&flat);
                let radius = bounds.size().length() / 2.0 + reach;
                runs.push(Run { carriageway: i, segments: run, centre: bounds.centre(), radius });
            }
        }
        Self { terrain, carriageways, runs, index, tiles }
    }

    /// Paving, verge and garden.
    pub fn surfaces(self: &Arc<Self>) -> [Arc<dyn Surface>; 3] {
        [Layer::Paving, Layer::Verge, Layer::Garden].map(|layer| Arc::new(Draped(self.clone(), layer)) as _)
    }

    fn natural(&self, point: Point) -> f64 {
        self.above_water(self.terrain.ground(point, 1.0))
    }

    fn above_water(&self, ground: Ground) -> f64 {
        if ground.shore < 12.0 || self.terrain.sea_level() == Some(ground.level) {
            ground.height.max(ground.level + ABOVE_WATER_M * (1.0 - ground.softness))
        } else {
            ground.height
        }
    }

    fn tile(&self, tile: IVec2) -> Vec<[f64; 3]> {
        let near = self.index.near(Bounds::of_cell(tile, TILE_M).grown(REACH_M));
        let (first, last) = (tile * TILE_CELLS, (tile + 1) * TILE_CELLS - 1);
        let [easts, norths]: [Vec<f64>; 2] =
            [0, 1].map(|axis| (first[axis]..=last[axis]).map(|i| f64::from(i) * CELL_M).collect());
        let heights = |(corner, elevation): (IVec2, f64)| {
            let point = corner.as_dvec2() * CELL_M;
            self.heights(point, self.above_water(self.terrain.ground_over(point, elevation, 1.0)), &near)
        };
        between_corners(first, last).zip(self.terrain.elevations(&easts, &norths)).map(heights).collect()
    }

    /// The carriageways that may have a say at a point, each with the distance outside its kerbs and its height.
    fn voices(&self, point: Point, near: &[usize]) -> Vec<(&Carriageway, f64, f64)> {
        let runs = || near.iter().map(|&run| (&self.runs[run], &self.carriageways[self.runs[run].carriageway]));
        let for_cars = runs().filter(|(_, carriageway)| !carriageway.is_steps);
        let likeliest = for_cars.min_by_key(|(run, _)| run.centre.distance_squared(point) as u64);
        let farthest = likeliest
            .map_or(f64::INFINITY, |(run, carriageway)| carriageway.abreast(point, run.segments.clone()).0 + BLEND_M);
        let mut voices: Vec<(&Carriageway, f64, f64)> = Vec::with_capacity(8);
        for (run, carriageway) in runs() {
            if run.centre.distance_squared(point) > (farthest + run.radius).powi(2) {
                continue;
            }
            let (outside, height) = carriageway.abreast(point, run.segments.clone());
            match voices.last_mut().filter(|known| std::ptr::eq(known.0, carriageway)) {
                Some(known) if outside < known.1 => *known = (carriageway, outside, height),
                Some(_) => {}
                None => voices.push((carriageway, outside, height)),
            }
        }
        voices
    }

    fn heights(&self, point: Point, natural: f64, near: &[usize]) -> [f64; 3] {
        let found = self.voices(point, near);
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
        let ((mut street, behind), (for_cars, behind_cars)) = (blend(true), blend(false));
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
