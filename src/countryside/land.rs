//! All that the countryside depends on: the terrain, and the city's edge.

use super::fringe::{self, Fringe};
use super::outline::Outline;
use super::territory::Territory;
use crate::city::{CityPlan, Street, StreetClass, Surface, VERGE_WIDTH_M};
use crate::config::{Config, Pair};
use crate::geom::{Bounds, Point, SpatialIndex, line, smoothstep};
use crate::noise::{Seed, perlin};
use crate::terrain::Terrain;
use glam::DVec3;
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
    pub fringe: Fringe,
    row_floors: Vec<Option<u32>>,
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
            seed: seed_of(config),
            max_grade: plan.max_grade.min(STEEPEST_LANE),
            sunward: sunward(plan),
            fringe: Fringe::new(plan, &town, reach, seed_of(config)),
            row_floors: fringe::row_floors(plan),
            town,
            outskirts,
            outskirts_index: SpatialIndex::of_lines(256.0, lines.iter().map(Vec::as_slice)),
            paving: plan.ground.grade.clone(),
            districts: Outline::new(plan.districts.iter().map(|district| district.outline.clone()).collect()),
            verge: relief.verge.clone(),
        })
    }

    /// Whether a plan has the very streets and terrain that this was made from, and its config the same settings.
    pub fn is_of(&self, plan: &CityPlan, config: &Config) -> bool {
        Arc::ptr_eq(&self.paving, &plan.ground.grade)
            && Arc::ptr_eq(&self.terrain, &plan.ground.terrain)
            && (self.reach, self.seed, self.sunward) == (config.countryside_reach(), seed_of(config), sunward(plan))
            && self.row_floors == fringe::row_floors(plan)
            && self.districts.areas.iter().eq(plan.districts.iter().map(|district| &district.outline))
    }

    /// Whether the two differ in nothing but their streets and styles.
    pub fn has_same_outlines(&self, other: &Self) -> bool {
        let settings = |land: &Self| (land.reach, land.seed, land.max_grade, land.sunward);
        Arc::ptr_eq(&self.terrain, &other.terrain)
            && settings(self) == settings(other)
            && self.town.areas == other.town.areas
            && self.districts.areas == other.districts.areas
    }

    /// All that matters of the streets that shape a territory's ground.
    pub fn streets_in(&self, territory: &Territory) -> Vec<(&[DVec3], f64, StreetClass)> {
        let near = self.outskirts_index.near(Bounds::around(territory.centre, territory.radius + STREET_BANKS_M));
        let is_near = |point: Point| territory.depth(point) > -2.0 * STREET_BANKS_M;
        let streets = near.into_iter().map(|i| &self.outskirts[i]);
        streets
            .filter(|street| line::densify(&street.flat_points(), STREET_BANKS_M).into_iter().any(is_near))
            .map(|street| (&street.points[..], street.width, street.class))
            .collect()
    }

    /// No lane or farm is farther than this from its parish's gate.
    pub fn parish_radius(&self) -> f64 {
        (1.3 * self.reach).clamp(500.0, 3000.0)
    }

    pub fn town_distance(&self, point: Point) -> f64 {
        self.town.signed_distance(point)
    }

    /// For a point outside them. Roads between districts do not count.
    pub fn district_distance(&self, point: Point) -> f64 {
        self.districts.signed_distance(point).abs()
    }

    /// The one whose style is copied there.
    pub fn nearest_district(&self, point: Point) -> usize {
        self.districts.nearest_area(point).unwrap_or(0)
    }

    /// How far the ground is above the mean of that around it: negative in a valley.
    pub fn prominence(&self, point: Point) -> f64 {
        const AROUND_M: f64 = 180.0;
        let around = [Point::X, Point::Y, Point::NEG_X, Point::NEG_Y].map(|way| point + way * AROUND_M);
        self.terrain.elevation(point) - around.into_iter().map(|it| self.terrain.elevation(it)).sum::<f64>() / 4.0
    }

    pub fn shore_distance(&self, point: Point) -> f64 {
        self.terrain.ground(point, 1.0).shore
    }

    /// 0 at the city's edge, and 1 at the countryside's reach.
    pub fn remoteness(&self, point: Point) -> f64 {
        self.district_distance(point).min(self.town_distance(point) / ROADSIDE_SHARE) / self.reach
    }

    pub fn spot(&self, point: Point) -> Spot {
        let (ground, from_town) = (self.terrain.ground(point, 1.0), self.town_distance(point));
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

fn seed_of(config: &Config) -> Seed {
    Seed(config.seed).named("countryside")
}

fn sunward(plan: &CityPlan) -> Point {
    if plan.origin.lat < 0.0 { Point::Y } else { Point::NEG_Y }
}
