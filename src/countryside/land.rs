//! All that the countryside depends on: the terrain, and the city's edge.

use super::outline::Outline;
use crate::city::{CityPlan, Street, Surface, VERGE_WIDTH_M};
use crate::config::{Config, Pair};
use crate::geom::{Point, SpatialIndex, smoothstep};
use crate::noise::{Seed, perlin};
use crate::terrain::Terrain;
use std::sync::Arc;

/// As rise over run, whatever the city's streets may do.
const STEEPEST_LANE: f64 = 0.14;
/// Lower ground is beach.
pub const ABOVE_SEA_M: f64 = 1.5;
/// Streets shape the ground this far from them.
const STREET_BANKS_M: f64 = 48.0;
/// Along a road between districts, fields have this share of the reach.
const ROADSIDE_SHARE: f64 = 0.35;

pub struct Land {
    pub terrain: Arc<Terrain>,
    pub reach: f64,
    pub seed: Seed,
    pub max_grade: f64,
    /// The way that a slope must face to be sunny.
    pub sunward: Point,
    /// Of all that the city covers.
    pub town: Outline,
    /// The streets near that outline.
    pub outskirts: Vec<Street>,
    pub outskirts_index: SpatialIndex,
    pub paving: Arc<dyn Surface>,
    districts: Outline,
    verge: Arc<dyn Surface>,
}

/// The ground at a point, before lanes and farms shape it.
#[derive(Debug, Clone, Copy)]
pub struct Spot {
    pub height: f64,
    pub from_town: f64,
    /// The distance to the nearest lake or river, negative in it, and the level of that water.
    pub shore: f64,
    pub water_level: f64,
    pub is_sea_or_beach: bool,
}

impl Land {
    pub fn new(plan: &CityPlan, config: &Config) -> Option<Self> {
        let (reach, relief) = (config.countryside_reach(), plan.ground.relief.as_ref()?);
        if reach == 0.0 || plan.districts.is_empty() {
            return None;
        }
        let town = Outline::new(plan.ground.footprint.iter().map(|area| area.simplified(0.05)).collect());
        let mut edges = SpatialIndex::new(128.0);
        town.areas.iter().flat_map(|area| area.edges()).for_each(|(a, b)| edges.insert_line(0, &[a, b]));
        let is_outermost = |street: &&Street| {
            !edges.near_line(&street.flat_points(), street.width / 2.0 + VERGE_WIDTH_M + STREET_BANKS_M).is_empty()
        };
        let outskirts: Vec<Street> = plan.streets.iter().filter(is_outermost).cloned().collect();
        let lines: Vec<Vec<Point>> = outskirts.iter().map(Street::flat_points).collect();
        Some(Self {
            terrain: plan.ground.terrain.clone(),
            reach,
            seed: Seed(config.seed).named("countryside"),
            max_grade: plan.max_grade.min(STEEPEST_LANE),
            sunward: if plan.origin.lat < 0.0 { Point::Y } else { Point::NEG_Y },
            town,
            outskirts,
            outskirts_index: SpatialIndex::of_lines(256.0, lines.iter().map(Vec::as_slice)),
            paving: plan.ground.grade.clone(),
            districts: Outline::new(plan.districts.iter().map(|district| district.outline.clone()).collect()),
            verge: relief.verge.clone(),
        })
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        let settings = |land: &Self| (land.reach, land.seed, land.max_grade, land.sunward);
        let is_same_street =
            |(a, b): (&Street, &Street)| (&a.points, a.width, a.class) == (&b.points, b.width, b.class);
        Arc::ptr_eq(&self.terrain, &other.terrain)
            && settings(self) == settings(other)
            && self.town.areas == other.town.areas
            && self.districts.areas == other.districts.areas
            && self.outskirts.len() == other.outskirts.len()
            && self.outskirts.iter().zip(&other.outskirts).all(is_same_street)
    }

    /// No lane or farm is farther than this from its parish's gate.
    pub fn parish_radius(&self) -> f64 {
        (1.3 * self.reach).clamp(500.0, 3000.0)
    }

    pub fn from_town(&self, point: Point) -> f64 {
        self.town.signed_distance(point)
    }

    /// For a point outside them. Roads between districts do not count.
    pub fn from_districts(&self, point: Point) -> f64 {
        self.districts.signed_distance(point).abs()
    }

    /// 0 at the city's edge, and 1 at the countryside's reach.
    pub fn remoteness(&self, point: Point) -> f64 {
        self.from_districts(point).min(self.from_town(point) / ROADSIDE_SHARE) / self.reach
    }

    pub fn spot(&self, point: Point) -> Spot {
        let (ground, from_town) = (self.terrain.ground(point, 1.0), self.from_town(point));
        let mut height = ground.height;
        if from_town < STREET_BANKS_M && ground.water().is_none() {
            height = Pair(self.verge.height(point), height).at(smoothstep(8.0, 40.0, from_town));
        }
        let is_low = self.terrain.sea_level().is_some_and(|level| ground.height < level + ABOVE_SEA_M);
        Spot {
            height,
            from_town,
            shore: ground.shore,
            water_level: ground.level,
            is_sea_or_beach: ground.is_under_sea || is_low && ground.shore > 8.0,
        }
    }

    /// Uphill, as rise over run, and averaged over the size of a small field.
    pub fn gradient(&self, point: Point) -> Point {
        const BASELINE_M: f64 = 40.0;
        let rise = |way: Point| {
            self.terrain.elevation(point + way * BASELINE_M / 2.0)
                - self.terrain.elevation(point - way * BASELINE_M / 2.0)
        };
        Point::new(rise(Point::X), rise(Point::Y)) / BASELINE_M
    }

    /// Smooth noise from about −1 to 1.
    pub fn noise(&self, purpose: &str, point: Point, wavelength: f64) -> f64 {
        perlin(self.seed.named(purpose), point / wavelength)
    }

    pub fn seed_at(&self, purpose: &str, point: Point) -> Seed {
        self.seed.named(purpose).at(point.round().as_ivec2())
    }
}
