//! Lakes and rivers, and the beds and banks that they carve.
//!
//! The world is cut into regions. Each lays out its own waters from its own seed and keeps them clear of its
//! edges, so a point needs only its own region, and the order in which regions are asked for changes nothing.

mod drawn;
mod lake;
mod mapped;
mod river;

pub(super) use mapped::MappedWaters;
pub(crate) use mapped::{WaterKind, pier_outline};

use super::heights::HeightField;
use crate::config::TerrainSpec;
use crate::geom::{Bounds, Point, SpatialIndex, line, smoothstep};
use crate::noise::Seed;
use glam::IVec2;
use lake::Lake;
use std::collections::HashMap;
use std::sync::{Arc, PoisonError, RwLock};

const REGION_M: f64 = 3072.0;
/// How far from its shore a body of water shapes the ground.
const VALLEY_M: f64 = 80.0;
/// The plan's lattice would miss a narrower river.
const LEAST_HALF_WIDTH_M: f64 = 3.0;
/// A surface lies this far under the natural ground beside it.
const BANK_HEIGHT_M: f64 = 1.5;
const MOST_CACHED_REGIONS: usize = 256;

/// A straight piece of river. Each end has a place, a water level and a half width.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Reach {
    ends: [Point; 2],
    levels: [f64; 2],
    half_widths: [f64; 2],
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Body {
    Lake(Lake),
    River(Reach),
}

/// A body of water as seen from a point.
#[derive(Debug, Clone, Copy)]
pub struct Shore {
    /// To its edge; negative in the water.
    pub distance: f64,
    pub level: f64,
    deepest: f64,
}

impl Shore {
    /// Where the ground beside the water is too low to hold it, a bank is raised to this height.
    fn least_bank(self) -> f64 {
        self.level + 0.5 - 0.4 * (self.distance - 3.0).max(0.0)
    }
}

impl Body {
    fn shore(&self, point: Point) -> Shore {
        match self {
            Self::Lake(lake) => lake.shore(point),
            Self::River(Reach { ends: [a, b], levels, half_widths }) => {
                let nearest = line::closest_on_segment(*a, *b, point);
                let at = |[from, to]: &[f64; 2]| from + (to - from) * nearest.distance(*a) / a.distance(*b).max(1e-9);
                Shore {
                    distance: nearest.distance(point) - at(half_widths),
                    level: at(levels),
                    deepest: 1.3 + 0.12 * at(half_widths).min(30.0),
                }
            }
        }
    }

    fn bounds(&self) -> Bounds {
        match self {
            Self::Lake(lake) => Bounds::around(lake.centre, lake.outer_radius()),
            Self::River(reach) => Bounds::of(&reach.ends).grown(reach.half_widths[0].max(reach.half_widths[1])),
        }
    }
}

/// Bodies of water, filed by all that their valleys reach.
#[derive(Debug)]
struct Bodies {
    all: Vec<Body>,
    index: SpatialIndex,
}

impl Bodies {
    fn new(bodies: impl IntoIterator<Item = Body>) -> Self {
        let all: Vec<Body> = bodies.into_iter().collect();
        Self { index: SpatialIndex::of_bounds(64.0, all.iter().map(|body| body.bounds().grown(VALLEY_M))), all }
    }

    fn push(&mut self, body: Body) {
        self.index.insert(self.all.len(), body.bounds().grown(VALLEY_M));
        self.all.push(body);
    }

    fn shores(&self, point: Point) -> impl Iterator<Item = Shore> {
        self.index.at(point).map(move |i| self.all[i].shore(point)).filter(|shore| shore.distance < VALLEY_M)
    }
}

/// What a region's waters are laid out on.
struct Site<'a> {
    heights: &'a HeightField,
    sea: f64,
    /// Waters stay within this.
    bounds: Bounds,
    drawn: &'a Bodies,
}

#[derive(Debug)]
pub struct Waters {
    seed: Seed,
    sea: f64,
    lake_density: f64,
    river_density: f64,
    drawn: Bodies,
    regions: RwLock<HashMap<IVec2, Arc<Bodies>>>,
}

impl Waters {
    /// None if the config names no lakes and no rivers.
    pub(super) fn new(spec: &TerrainSpec, heights: &HeightField, seed: Seed) -> Option<Self> {
        let sea = spec.sea_level.unwrap_or(f64::NEG_INFINITY);
        let drawn = drawn::trace(spec.rivers.as_ref().map_or(&[], |rivers| &rivers.paths), heights, sea);
        let (lake_density, river_density) =
            (spec.lakes.map_or(0.0, |lakes| lakes.density), spec.rivers.as_ref().map_or(0.0, |rivers| rivers.density));
        (lake_density + river_density > 0.0 || !drawn.all.is_empty()).then(|| Self {
            seed,
            sea,
            lake_density,
            river_density,
            drawn,
            regions: RwLock::default(),
        })
    }

    /// The height once beds and banks are carved, and the nearest shore. `spread` widens the water, so that
    /// coarse voxels do not lose a narrow river.
    pub(super) fn carve(&self, heights: &HeightField, point: Point, natural: f64, spread: f64) -> (f64, Option<Shore>) {
        let region = self.region(heights, region_of(point));
        let (mut height, mut nearest): (f64, Option<Shore>) = (natural, None);
        for shore in self.drawn.shores(point).chain(region.shores(point)) {
            let away = shore.distance - spread;
            let profile = shore.level
                + if away < 0.0 { (0.45 * away - 0.6).max(-shore.deepest) } else { 0.5 + away * (0.22 + 0.006 * away) };
            height = height.min(profile + (natural - profile) * smoothstep(0.5 * VALLEY_M, VALLEY_M, shore.distance));
            if nearest.is_none_or(|known| away < known.distance) {
                nearest = Some(Shore { distance: away, ..shore });
            }
        }
        if let Some(shore) = nearest.filter(|shore| shore.distance >= 0.0 && natural >= self.sea) {
            height = height.max(shore.least_bank());
        }
        (height, nearest)
    }

    /// Whether any lake's or river's valley may reach into `area`.
    pub(super) fn come_near(&self, heights: &HeightField, area: Bounds) -> bool {
        !self.drawn.index.near(area).is_empty()
            || regions_in(area).any(|cell| !self.region(heights, cell).index.near(area).is_empty())
    }

    /// For a square of lattice points, row by row: the highest level of any water that may lie within a cell.
    pub(super) fn levels(&self, heights: &HeightField, first: IVec2, side: usize, cell_size: f64) -> Vec<Option<f64>> {
        let around = |corner: IVec2| Bounds::around(corner.as_dvec2() * cell_size, cell_size);
        let whole = around(first).union(around(first + side as i32 - 1));
        let regions: Vec<Arc<Bodies>> = regions_in(whole).map(|cell| self.region(heights, cell)).collect();
        let drawn = self.drawn.index.near(whole).into_iter().map(|i| &self.drawn.all[i]);
        let mut levels: Vec<Option<f64>> = vec![None; side * side];
        for body in regions.iter().flat_map(|region| &region.all).chain(drawn) {
            for corner in body.bounds().grown(2.0 * cell_size).cells(cell_size) {
                let (at, area) = (corner - first, around(corner));
                if at.min_element() < 0 || at.max_element() >= side as i32 || !body.bounds().meets(area) {
                    continue;
                }
                let level = match body {
                    Body::Lake(lake) if lake.shore(area.centre()).distance >= area.size().x => continue,
                    Body::Lake(lake) => lake.level,
                    Body::River(reach) => reach.levels[0].max(reach.levels[1]),
                };
                let highest = &mut levels[at.y as usize * side + at.x as usize];
                *highest = Some(highest.map_or(level, |known| known.max(level)));
            }
        }
        levels
    }

    fn region(&self, heights: &HeightField, cell: IVec2) -> Arc<Bodies> {
        if let Some(known) = self.regions.read().unwrap_or_else(PoisonError::into_inner).get(&cell) {
            return known.clone();
        }
        let bounds = Bounds::around(cell.as_dvec2() * REGION_M, REGION_M / 2.0 - VALLEY_M - 20.0);
        let (site, seed) = (Site { heights, sea: self.sea, bounds, drawn: &self.drawn }, self.seed.at(cell));
        let lakes = lake::scatter(&site, self.lake_density, seed.named("lakes"));
        let bodies = Arc::new(river::drain(&site, lakes, self.river_density, seed.named("rivers")));
        let mut regions = self.regions.write().unwrap_or_else(PoisonError::into_inner);
        if regions.len() >= MOST_CACHED_REGIONS {
            regions.clear();
        }
        regions.insert(cell, bodies.clone());
        bodies
    }
}

fn regions_in(area: Bounds) -> impl Iterator<Item = IVec2> {
    Bounds { min: area.min + REGION_M / 2.0, max: area.max + REGION_M / 2.0 }.cells(REGION_M)
}

/// The origin is in the middle of a region, so that a town there can have waters.
fn region_of(point: Point) -> IVec2 {
    (point / REGION_M + 0.5).floor().as_ivec2()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Config;
    use crate::terrain::Terrain;

    fn terrain(fields: &str) -> Terrain {
        let text = format!("(terrain: (heights: Perlin(range: (-25, 90), wavelength: 1500), {fields}))");
        Terrain::new(&Config::parse("test", &text).unwrap()).unwrap()
    }

    fn region(terrain: &Terrain, cell: IVec2) -> Arc<Bodies> {
        terrain.waters.as_ref().unwrap().region(&terrain.heights, cell)
    }

    #[test]
    fn rivers_branch_and_run_down_to_the_sea_or_a_lake() {
        for fields in ["rivers: (), sea_level: 0", "rivers: (), lakes: ()", "rivers: ()"] {
            let terrain = terrain(fields);
            let (mut length, mut forks) = (0.0, 0);
            for bodies in (0..4).map(|east| region(&terrain, IVec2::X * east)) {
                let reaches: Vec<&Reach> = bodies
                    .all
                    .iter()
                    .filter_map(|body| if let Body::River(reach) = body { Some(reach) } else { None })
                    .collect();
                for reach in &reaches {
                    let [lower, upper] = reach.ends;
                    let ends_in_lake = bodies.all.iter().any(|body| matches!(body, Body::Lake(lake) if lake.shore(lower).distance < 0.0 && lake.level == reach.levels[0]));
                    let goes_on = reaches.iter().any(|next| next.ends[1] == lower && next.levels[1] == reach.levels[0]);
                    assert!(
                        reach.levels[0] <= reach.levels[1]
                            && (goes_on || ends_in_lake || terrain.elevation(lower) < 0.0),
                        "{reach:?}"
                    );
                    forks += usize::from(reaches.iter().filter(|other| other.ends[0] == upper).count() > 1);
                    length += lower.distance(upper);
                }
            }
            assert!(forks >= 4 && length > 4000.0, "{fields}: {forks} forks in {length} m");
        }
    }

    #[test]
    fn a_region_is_the_same_whichever_is_asked_for_first() {
        let [first, second] = [(); 2].map(|()| terrain("rivers: (), lakes: (), sea_level: 0"));
        region(&second, IVec2::X);
        assert_eq!(region(&first, IVec2::ZERO).all, region(&second, IVec2::ZERO).all);
    }

    #[test]
    fn banks_hold_the_water_in() {
        let terrain = terrain("rivers: (density: 2), lakes: (density: 2)");
        let mut banks = 0;
        for point in Bounds::around(Point::ZERO, 1500.0).cells(3.0).map(|cell| cell.as_dvec2() * 3.0) {
            let (here, beside) = (terrain.ground(point, 1.0), || terrain.ground(point + Point::X, 1.0));
            if let Some((level, dry)) =
                here.water().and_then(|level| Some((level, Some(beside()).filter(|next| next.water().is_none())?)))
            {
                assert!(dry.height > level, "a leak at {point}");
                banks += 1;
            }
        }
        assert!(banks > 100);
    }
}
