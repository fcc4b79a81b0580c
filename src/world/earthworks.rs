//! How the city reshapes the voxels: just below its surfaces within it, and in cuts and banks around it.

use super::boundary::{Boundary, LocalBoundary};
use super::mapped_cover::MappedCover;
use crate::city::{CityPlan, KERB_HEIGHT_M, Relief, dry_land};
use crate::countryside::{Countryside, Locality};
use crate::geom::{Bounds, Point, Polygon, SpatialIndex, smoothstep};
use crate::terrain::{Column, Ground};
use std::sync::{Arc, OnceLock};

/// Cuts and banks climb at this slope, and have rejoined the natural ground this far out.
const BANK_SLOPE: f64 = 0.6;
pub const REACH_M: f64 = 200.0;
/// The same in version 2, whose streets are near the ground.
pub const RELIEF_REACH_M: f64 = 40.0;
/// The level strip between the verge and a bank.
const SHOULDER_M: f64 = 2.0;
/// Voxels stay this far under the city, since distant ground is draped less exactly.
const CLEARANCE_M: f64 = 0.5;
/// Heights are this much above the ground, so that flooring one rounds it.
pub const ROUNDING_M: f64 = 0.5;

#[derive(Clone)]
pub struct Earthworks {
    land: Arc<Boundary>,
    water: Arc<Boundary>,
    /// In version 2, of the flats that are built on, by the numbers of their buildings.
    terraces: Arc<SpatialIndex>,
    pub country: Option<Arc<Countryside>>,
}

/// The city's effect on one column of voxels.
#[derive(Debug, Clone, Copy)]
pub struct Shaped {
    /// No voxel's top may be higher than this.
    pub height: f64,
    /// From the city's land; negative under it.
    pub distance: f64,
    pub ground: Ground,
}

impl Earthworks {
    pub fn new(plan: &CityPlan) -> Self {
        let water: Vec<Polygon> = plan.water.iter().map(|water| water.outline.clone()).collect();
        let land = dry_land(&plan.ground.footprint, &water);
        let edges = |areas: &[Polygon]| Boundary::new(areas, REACH_M).into();
        let terraced = plan.buildings.iter().filter(|_| plan.ground.relief.is_some());
        let terraces =
            SpatialIndex::of_bounds(32.0, terraced.map(|building| plan.flats[building.flat].outline.bounds()));
        Self { land: edges(&land), water: edges(&water), terraces: terraces.into(), country: None }
    }

    /// With the countryside's lanes and farms too.
    pub fn with_countryside(self, country: Option<Arc<Countryside>>) -> Self {
        Self { country, ..self }
    }

    /// Keeps only the edges that matter within `area`.
    pub fn within<'a>(&'a self, plan: &'a CityPlan, area: Bounds) -> LocalEarthworks<'a> {
        let terrace = |i: usize| (plan.flats[plan.buildings[i].flat].outline.bounds(), plan.buildings[i].base);
        let terraces: Vec<(Bounds, f64)> = self.terraces.near(area).into_iter().map(terrace).collect();
        let index = SpatialIndex::of_bounds(32.0, terraces.iter().map(|terrace| terrace.0));
        LocalEarthworks {
            plan,
            terraces,
            index,
            land: self.land.within(area),
            water: self.water.within(area),
            area,
            country: self.country.clone(),
            locality: OnceLock::new(),
            cover: OnceLock::new(),
        }
    }
}

pub struct LocalEarthworks<'a> {
    plan: &'a CityPlan,
    /// The bounds of each built flat, and its ground floor.
    terraces: Vec<(Bounds, f64)>,
    index: SpatialIndex,
    land: LocalBoundary<'a>,
    water: LocalBoundary<'a>,
    area: Bounds,
    country: Option<Arc<Countryside>>,
    /// Never worked out where the city covers the area.
    locality: OnceLock<Locality>,
    cover: OnceLock<MappedCover>,
}

impl LocalEarthworks<'_> {
    pub fn countryside(&self) -> Option<&Locality> {
        self.country.as_ref().map(|country| self.locality.get_or_init(|| country.locality(self.area)))
    }

    /// The column with this centre and width, as a map has it or once the countryside has farmed it.
    pub fn cultivate(&self, centre: Point, width: f64, wild: Column) -> Column {
        let wild = self.cover.get_or_init(|| MappedCover::within(self.plan, self.area)).column(centre, wild);
        self.countryside().map_or(wild, |locality| locality.cultivate(centre, width, wild))
    }

    /// Cuts and fills dry ground that is `distance` outside the city for lanes and homesteads.
    pub fn grade_countryside(&self, centre: Point, height: f64, distance: f64, width: f64) -> f64 {
        /// Wider columns are cut no wider than these. Lanes are laid over them.
        const WIDEST_M: f64 = 4.0;
        let Some(locality) = self.countryside() else { return height };
        let reach = width.min(WIDEST_M);
        let (margin, clearance) = if self.plan.terrain().is_smooth() || width > WIDEST_M {
            (1.1 * reach, 0.06 + 0.04 * reach)
        } else {
            (0.71 * reach, ROUNDING_M + 0.1 * reach)
        };
        let graded = locality.graded(centre, height - ROUNDING_M, margin, clearance) + ROUNDING_M;
        // No bank may spill over a sidewalk.
        graded.min(height + (distance - 0.71 * width).max(0.0))
    }

    /// Below every street, garden, terrace and step in a square.
    fn under_terraces(&self, relief: &Relief, square: Bounds) -> f64 {
        /// A terrace is cut no deeper than this into its garden, unless its house is.
        const DEEPEST_CUT_M: f64 = 4.0;
        let built =
            self.index.near(square).into_iter().map(|i| self.terraces[i]).filter(|terrace| terrace.0.meets(square));
        let gardens = relief.garden.lowest(square).min(relief.verge.lowest(square));
        let flights = relief
            .flights_near(square)
            .flat_map(|it| square.corners().into_iter().map(|corner| it.height(corner) - 0.2));
        let terraces = built.map(|(_, floor)| (floor - 1.2).min(gardens - DEEPEST_CUT_M));
        terraces.chain(flights).fold(gardens.min(self.plan.ground.grade.lowest(square)), f64::min)
    }

    /// For the column with this centre, natural elevation and width.
    pub fn shape(&self, centre: Point, elevation: f64, width: f64) -> Shaped {
        let (ground, distance, corner) = (
            self.plan.terrain().ground_over(centre, elevation, width),
            self.land.signed_distance(centre),
            0.71 * width,
        );
        let untouched = ground.height + ROUNDING_M;
        let (square, relief) = (Bounds::around(centre, width / 2.0), self.plan.ground.relief.as_deref());
        let grade = || relief.map_or(&self.plan.ground.grade, |it| &it.verge).lowest(square);
        let height = if distance < -corner {
            relief.map_or_else(grade, |relief| self.under_terraces(relief, square)) - CLEARANCE_M
        } else if distance < corner + 8.0 && self.water.signed_distance(centre) < corner {
            // Nothing may stick out of a quay wall.
            if ground.level.is_finite() { untouched.min(ground.level - 0.5) } else { untouched }
        } else if distance >= REACH_M || ground.water().is_some() {
            untouched
        } else if let Some(relief) = relief.filter(|_| distance > corner + SHOULDER_M) {
            let banked = relief.verge.height(centre) + 0.5;
            banked + (untouched - banked) * smoothstep(corner + 8.0, corner + RELIEF_REACH_M, distance)
        } else {
            // A column 1 m wide cannot reach across the verge, so it may be as high as the sidewalk.
            let level = grade() + if width > 1.0 && distance < corner { -CLEARANCE_M } else { KERB_HEIGHT_M - 0.03 };
            let leeway = (distance - corner - SHOULDER_M).max(0.0) * BANK_SLOPE;
            let banked = untouched.clamp(level - leeway, level + leeway);
            banked + (untouched - banked) * smoothstep(0.6 * REACH_M, REACH_M, distance)
        };
        // What is lowered beside a quay is wet, even where the natural ground was not.
        let is_dredged = height < untouched && distance >= -corner && height < ground.level;
        let is_open_ground = distance >= -corner && ground.water().is_none();
        let height = if is_open_ground { self.grade_countryside(centre, height, distance, width) } else { height };
        Shaped {
            height,
            distance,
            ground: if is_dredged { Ground { shore: ground.shore.min(-0.1), ..ground } } else { ground },
        }
    }
}
