//! A style whose buildings are as tall as a town's, and cover as much of its land.

use super::design::Design;
use crate::city::CityPlan;
use crate::error::Result;
use crate::geom::boolean;

const COVERAGE_TOLERANCE: f64 = 0.03;
/// As a share of the height.
const HEIGHT_TOLERANCE: f64 = 0.15;
const TRIALS: usize = 6;
const USUAL_STOREY_M: f64 = 3.1;
const USUAL_PARKS: f64 = 0.05;
/// Buildings are no shallower than this share of their style's depth. To cover less, blocks are left green.
const LEAST_BULK: f64 = 0.75;
const MOST_BULK: f64 = 4.0;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct BuildingMeasures {
    /// From the ground floor to the highest point.
    pub median_height_m: f64,
    /// The footprints' share of the town's dry land, streets included.
    pub coverage: f64,
    /// The interquartile range of the heights, over their median.
    height_spread: f64,
}

impl BuildingMeasures {
    pub const NAMES: [&str; 2] = ["median_height_m", "building_coverage"];

    pub fn of(plan: &CityPlan) -> Self {
        let mut heights: Vec<f64> = plan.buildings.iter().map(|building| building.height).collect();
        if heights.is_empty() {
            return Self::default();
        }
        heights.sort_by(f64::total_cmp);
        let [low, median, high] = [1, 2, 3].map(|quarter| heights[heights.len() * quarter / 4]);
        let water = plan.water.iter().map(|water| &water.outline);
        let land = boolean::difference(boolean::rings(&plan.ground.footprint), boolean::rings(water));
        let built: f64 = plan.buildings.iter().map(|building| building.footprint.area()).sum();
        Self {
            median_height_m: median,
            coverage: built / boolean::total_area(&land),
            height_spread: (high - low) / median,
        }
    }

    pub fn values(self) -> [f64; 2] {
        [self.median_height_m, self.coverage]
    }

    pub fn tolerances(self) -> [f64; 2] {
        [HEIGHT_TOLERANCE * self.median_height_m, COVERAGE_TOLERANCE]
    }

    /// How far off `got` is at the worst, in tolerances.
    fn worst_error(self, got: Self) -> f64 {
        (0..2).map(|i| (got.values()[i] - self.values()[i]).abs() / self.tolerances()[i]).fold(0.0, f64::max)
    }
}

/// A built-in style to start from, with its buildings' usual depth and what its flats have beyond that.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Model {
    name: &'static str,
    depth_m: f64,
    yard_m: f64,
}

impl Model {
    fn suiting(wanted: BuildingMeasures) -> Self {
        let (name, depth_m, yard_m) = match (wanted.median_height_m, wanted.coverage) {
            (30.0.., 0.2..) => ("downtown", 20.0, 0.0),
            (16.0.., ..0.2) => ("slabs", 12.0, 55.0),
            (..10.0, ..0.17) => ("suburb", 10.0, 25.0),
            (..9.0, _) => ("mediterranean", 10.0, 10.0),
            _ => ("townhouse", 12.0, 14.0),
        };
        Self { name, depth_m, yard_m }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Housing {
    model: Model,
    /// Of the median building, without its roof.
    walls_m: f64,
    height_spread: f64,
    /// What coverage grows with: 1 for the model's own depth.
    bulk: f64,
}

impl Housing {
    fn floors(self) -> f64 {
        (self.walls_m / USUAL_STOREY_M).round().clamp(1.0, 100.0)
    }

    /// The config's lines that define it.
    pub fn style(&self) -> [String; 7] {
        let floors = self.floors();
        let spread = (floors * self.height_spread).round().min(floors - 1.0);
        let storey = (self.walls_m / floors).clamp(2.6, 4.8);
        let depth = self.model.depth_m * self.bulk.max(LEAST_BULK);
        [
            "    // `floors` and `storey` set the buildings' heights; `depth` and the districts' `parks` how much they cover.".into(),
            "    styles: {".into(),
            "        \"local\": Style(".into(),
            format!(
                "            like: {:?}, floors: ({}, {}), skyline: 0, ground_storey: {storey:.2}, storey: {storey:.2},",
                self.model.name,
                floors - spread,
                floors + spread
            ),
            format!("            depth: ({:.1}, {:.1}), flat_depth: {:.0},", 0.88 * depth, 1.12 * depth, depth + self.model.yard_m),
            "        ),".into(),
            "    },".into(),
        ]
    }

    pub fn district_fields(self) -> String {
        // A town that covers all it can has no parks.
        let parks = match self.bulk / LEAST_BULK {
            share @ ..1.0 => 1.0 - (1.0 - USUAL_PARKS) * share,
            _ => USUAL_PARKS * (MOST_BULK - self.bulk).min(1.0),
        };
        format!("buildings: (style: \"local\"), parks: {parks:.2}")
    }
}

/// Plans `town` a few times, and scales the buildings each time by how far off they were.
pub fn fit(wanted: BuildingMeasures, town: &Design) -> Result<Housing> {
    const USUAL_ROOF_M: f64 = 3.0;
    const GOOD_ENOUGH: f64 = 0.25;
    let walls_m = wanted.median_height_m - USUAL_ROOF_M;
    let mut housing =
        Housing { model: Model::suiting(wanted), walls_m, height_spread: wanted.height_spread, bulk: 1.0 };
    let mut best = (f64::INFINITY, housing);
    for _ in 0..TRIALS {
        let got = BuildingMeasures::of(&Design { housing: Some(housing), ..town.clone() }.plan()?);
        if wanted.worst_error(got) < best.0 {
            best = (wanted.worst_error(got), housing);
        }
        if best.0 < GOOD_ENOUGH {
            break;
        }
        // Deep buildings meet in the middle of a block, so depth gains less and less.
        let power = if housing.bulk < LEAST_BULK { 1.0 } else { 0.8 + 0.6 * housing.bulk };
        housing.bulk =
            (housing.bulk * libm::pow(wanted.coverage / got.coverage.max(0.001), power)).clamp(0.01, MOST_BULK);
        housing.walls_m += wanted.median_height_m - got.median_height_m;
    }
    Ok(best.1)
}
