//! The shape of a shore: a quay where the land is built up, and else a bank or a beach.

use super::level::FREEBOARD_M;
use super::outlines::{WaterKind, is_pier};
use super::shoreline::Shoreline;
use crate::config::Pair;
use crate::geom::{Bounds, Point, SpatialIndex, smoothstep};
use crate::import::osm::{Extract, Tags};
use foldhash::HashMap;
use glam::IVec2;

/// Building coverage is taken over three by three squares of this size.
const CELL_M: f64 = 100.0;
/// Shores turn into quays between these coverages.
const BUILT_UP: [f64; 2] = [0.035, 0.055];
/// A pier counts as a building of this size, so that a harbour has quays all round.
const PIER_M2: f64 = 1500.0;
/// Up to this far out from a pier, a beach or a green shore, the bank takes after it.
const BLEND_M: f64 = 12.0;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Kind {
    Beach,
    Wild,
    /// Its lake has banks, but its river or sea may have a wall.
    Park,
    Pier,
}

impl Kind {
    fn of(tags: &Tags) -> Option<Self> {
        if tags.is("natural", &["beach", "sand", "shingle"]) {
            Some(Self::Beach)
        } else if tags.is("natural", &["wetland", "grassland"]) || tags.is("landuse", &["meadow", "farmland"]) {
            Some(Self::Wild)
        } else if tags.is("leisure", &["park", "garden", "golf_course"]) {
            Some(Self::Park)
        } else if is_pier(tags) || tags.is("landuse", &["port", "industrial"]) || tags.is("leisure", &["marina"]) {
            Some(Self::Pier)
        } else {
            None
        }
    }
}

#[derive(Debug)]
pub struct Banks {
    /// At the corners of the squares.
    coverage: HashMap<IVec2, f64>,
    areas: Vec<(Kind, Shoreline)>,
    index: SpatialIndex,
}

/// The shore near one point. Both run from 0 to 1.
#[derive(Clone, Copy)]
pub struct Bank {
    pub softness: f64,
    sandiness: f64,
}

impl Banks {
    pub fn of(map: &Extract) -> Self {
        let mut coverage: HashMap<IVec2, f64> = HashMap::default();
        let buildings = map.areas.iter().filter(|area| area.tags.has("building")).flat_map(|area| &area.polygons);
        let pier_lines = map.ways.iter().filter(|way| is_pier(&way.tags)).map(|way| way.points[0]);
        let pier_areas = map.areas.iter().filter(|area| is_pier(&area.tags)).map(|area| area.polygons[0].outer[0]);
        let piers = pier_lines.chain(pier_areas).map(|point| (point, PIER_M2));
        for (point, built) in buildings.map(|part| (part.bounds().centre(), part.area())).chain(piers) {
            let corner = (point / CELL_M).round().as_ivec2();
            for around in (0..9).map(|i| corner + IVec2::new(i % 3, i / 3) - 1) {
                *coverage.entry(around).or_default() += built / (3.0 * CELL_M).powi(2);
            }
        }
        let window = Bounds::of(&map.outline).grown(CELL_M);
        let mut areas = Vec::new();
        for (area, kind) in map.areas.iter().filter_map(|area| Some((area, Kind::of(&area.tags)?))) {
            let near = area.polygons.iter().filter(|part| part.bounds().meets(window));
            areas.extend(near.map(|part| (kind, Shoreline::new(part.clone(), BLEND_M))));
        }
        let within = |reach: Bounds| Bounds { min: reach.min.max(window.min), max: reach.max.min(window.max) };
        Self { coverage, index: SpatialIndex::of_bounds(CELL_M, areas.iter().map(|it| within(it.1.reach))), areas }
    }

    pub fn at(&self, point: Point, water: WaterKind) -> Bank {
        let (corner, share) = ((point / CELL_M).floor().as_ivec2(), (point / CELL_M).fract_gl());
        let coverage = |x: i32, y: i32| self.coverage.get(&(corner + IVec2::new(x, y))).copied().unwrap_or_default();
        let row = |y: i32| Pair(coverage(0, y), coverage(1, y)).at(share.x);
        let built_up = smoothstep(BUILT_UP[0], BUILT_UP[1], Pair(row(0), row(1)).at(share.y));
        let mut nearness = [0.0_f64; 4];
        for (kind, area) in self.index.at(point).map(|i| &self.areas[i]) {
            let own = &mut nearness[*kind as usize];
            *own = own.max(smoothstep(BLEND_M, 0.5 * BLEND_M, area.signed_distance(point)));
        }
        let [beach, wild, park, pier] = nearness;
        let natural = match water {
            WaterKind::Stream => 1.0,
            WaterKind::Lake => wild.max(park),
            WaterKind::River | WaterKind::Sea => wild,
        };
        Bank { softness: (natural.max(1.0 - built_up) * (1.0 - pier)).max(beach), sandiness: beach }
    }
}

impl Bank {
    /// The height of the ground above the water, at a distance from the shore that is negative in the water.
    pub fn rise(self, away: f64) -> f64 {
        let [quay, bank, beach] = if away < 0.0 {
            [0.45 * away - 0.9, 0.35 * away - 0.5, 0.15 * away - 0.2]
        } else {
            [0.5 + away * (0.4 + 0.1 * away), 0.1 + away * (0.22 + 0.015 * away), 0.1 + away * (0.05 + 0.002 * away)]
        };
        Pair(quay, Pair(bank, beach).at(self.sandiness)).at(self.softness)
    }

    /// Ground that a heightmap puts lower than this above the water is raised.
    pub fn least_height(self) -> f64 {
        Pair(FREEBOARD_M, 0.6).at(self.softness)
    }
}
