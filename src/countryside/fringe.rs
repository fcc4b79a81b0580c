//! The fringe: the ragged belt of houses that hides the districts' outlines. Noise makes it deep in some places, and
//! lets the fields come up to the streets in others.

use super::outline::Outline;
use crate::city::CityPlan;
use crate::config::{BuiltIn, Layout};
use crate::geom::{Bounds, Point, Polygon, SpatialIndex, line, ring};
use crate::noise::{Seed, perlin};

/// Its mean depth, as a share of a district's size.
const DEPTH_BESIDE_ROWS: f64 = 0.27;
const DEPTH_BESIDE_VILLAS: f64 = 0.15;
const DEEPEST_MEAN_M: f64 = 230.0;
/// As shares of the mean depth.
const DEPTHS: (f64, f64) = (0.2, 1.8);
/// Nothing depends on distances beyond the fringe that are greater than this.
const FARTHEST_M: f64 = 450.0;
const MOST_ROW_FLOORS: u32 = 4;

pub struct Fringe {
    sources: Vec<Source>,
    index: SpatialIndex,
    seed: Seed,
}

/// A district on the city's edge.
struct Source {
    outline: Polygon,
    depth: f64,
    row_floors: Option<u32>,
}

/// Where a point lies in the fringe.
#[derive(Debug, Clone, Copy)]
pub struct Sprawl {
    /// Metres past its outer edge; negative within it.
    pub beyond: f64,
    /// 1 at the district and 0 from the outer edge on.
    pub density: f64,
    /// The most floors of its row houses. Beside a district of detached houses it has none.
    pub row_floors: Option<u32>,
}

impl Fringe {
    pub fn new(plan: &CityPlan, town: &Outline, reach: f64, seed: Seed) -> Self {
        const NEAR_EDGE_M: f64 = 50.0;
        let mut sources = Vec::new();
        for (district, row_floors) in plan.districts.iter().zip(row_floors(plan)) {
            let mut around = line::densify(&ring::closed(&district.outline.outer), NEAR_EDGE_M).into_iter();
            if around.any(|point| town.signed_distance(point) > -NEAR_EDGE_M) {
                let share = if row_floors.is_some() { DEPTH_BESIDE_ROWS } else { DEPTH_BESIDE_VILLAS };
                let depth = (share * size(plan, &district.outline)).min(DEEPEST_MEAN_M).min(reach / 4.0);
                sources.push(Source { outline: district.outline.clone(), depth, row_floors });
            }
        }
        let reaches = sources.iter().map(|it| it.outline.bounds().grown(DEPTHS.1 * it.depth + FARTHEST_M));
        Self { index: SpatialIndex::of_bounds(512.0, reaches), sources, seed: seed.named("fringe") }
    }

    pub fn at(&self, point: Point) -> Sprawl {
        let noise = |layer: u64, wavelength: f64| perlin(self.seed.numbered(layer), point / wavelength + 0.37);
        let share = (0.9 + 1.2 * noise(0, 340.0) + 0.45 * noise(1, 1100.0)).clamp(DEPTHS.0, DEPTHS.1);
        let mut nearest = Sprawl { beyond: FARTHEST_M, density: 0.0, row_floors: None };
        for source in self.index.at(point).map(|i| &self.sources[i]) {
            let depth = share * source.depth;
            let beyond = source.outline.distance_to(point) - depth;
            if beyond < nearest.beyond {
                nearest = Sprawl { beyond, density: (-beyond / depth).max(0.0), row_floors: source.row_floors };
            }
        }
        nearest
    }

    /// All that it takes from the styles of the districts near `area`.
    pub fn kinds_near(&self, area: Bounds) -> Vec<Option<u32>> {
        self.index.near(area).into_iter().map(|i| self.sources[i].row_floors).collect()
    }
}

/// For each district. They come from the built-in style that its own is like, so that an edit of `floors` moves nothing.
pub fn row_floors(plan: &CityPlan) -> Vec<Option<u32>> {
    let of_district = |district: usize| {
        let (family, style) = super::style_of(plan, district)?;
        let has_villas = style.layout == Layout::Detached && !matches!(family, BuiltIn::Industrial | BuiltIn::Slabs);
        if has_villas { None } else { Some((family.style().floors.1 as u32).clamp(2, MOST_ROW_FLOORS)) }
    };
    (0..plan.districts.len()).map(of_district).collect()
}

/// The square root of its area, or of a share of its and its neighbours' together if that is more.
fn size(plan: &CityPlan, district: &Polygon) -> f64 {
    const NEIGHBOURS_SHARE: f64 = 0.5;
    let around = district.bounds().grown(50.0);
    let neighbours = plan.districts.iter().map(|it| &it.outline).filter(|it| it.bounds().meets(around));
    district.area().max(NEIGHBOURS_SHARE * neighbours.map(Polygon::area).sum::<f64>()).sqrt()
}
