//! `cityloom::city`.

use cityloom::city::{
    Block, BlockUse, Building, CityPlan, District, Flat, Intersection, Measures, Paved, PlanDiff, Roadway, Shape,
    Stats, Street, StreetClass, Water,
};
use cityloom::geom::{Point, Polygon};
use cityloom::glam::DVec3;
use cityloom::{Config, Result, Terrain};
use serde::Serialize;
use std::fmt::Debug;
use std::path::PathBuf;

fields!(PlanDiff { added: Vec<String>, removed: Vec<String>, changed: Vec<String> });
implements!(PlanDiff: Debug, Clone, Default, PartialEq, Eq, Serialize, Send, Sync);
const _: fn(&PlanDiff) -> bool = PlanDiff::is_empty;

fields!(Block { id: String, district: usize, land_use: BlockUse, outline: Polygon });
implements!(Block: Debug, Clone, PartialEq, Send, Sync);

unit_variants!(BlockUse: Built, Park, Square);
implements!(BlockUse: Debug, Clone, Copy, PartialEq, Eq, Send, Sync);
const _: fn(BlockUse) -> &'static str = BlockUse::name;

fields!(Building { id: String, flat: usize, footprint: Polygon, base: f64, height: f64, floors: u32, door: DVec3 });
implements!(Building: Debug, Clone, PartialEq, Send, Sync);
const _: fn(&Building) -> &str = Building::style;

const _: fn(cityloom::CityPlan) -> CityPlan = |it| it;
fields!(CityPlan {
    max_grade: f64, districts: Vec<District>, intersections: Vec<Intersection>, streets: Vec<Street>,
    roadways: Vec<Roadway>, blocks: Vec<Block>, flats: Vec<Flat>, buildings: Vec<Building>, water: Vec<Water>
});
implements!(CityPlan: Debug, Send, Sync);
const _: fn(&CityPlan, &CityPlan) -> PlanDiff = CityPlan::diff;
const _: fn(&CityPlan) -> &[PathBuf] = CityPlan::model_files;
const _: fn(&CityPlan) -> &Terrain = CityPlan::terrain;
const _: fn(&CityPlan) -> Vec<String> = CityPlan::warnings;
const _: fn(&CityPlan) -> Vec<String> = CityPlan::broken_rules;
const _: fn(&CityPlan) -> Stats = CityPlan::stats;
const _: fn(&Config) -> Result<CityPlan> = CityPlan::new;
const _: fn(&CityPlan, &Config) -> Result<CityPlan> = CityPlan::revised;

fields!(District { id: String, name: String, outline: Polygon });
implements!(District: Debug, Clone, PartialEq, Send, Sync);

fields!(Flat { id: String, block: usize, outline: Polygon, front: Point, facing: Point });
implements!(Flat: Debug, Clone, PartialEq, Send, Sync);

fields!(Intersection { id: String, position: DVec3, shape: Shape });
implements!(Intersection: Debug, Clone, PartialEq, Send, Sync);

variant!(Paved::Street { 0: usize });
variant!(Paved::Intersection { 0: usize });
exhaustive!(Paved: Street, Intersection);
implements!(Paved: Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Send, Sync);

fields!(Roadway { id: String, of: Paved, outline: Polygon });
implements!(Roadway: Debug, Clone, PartialEq, Send, Sync);

unit_variants!(Shape: End, Bend, Tee, Cross, Star);
exhaustive!(Shape: End, Bend, Tee, Cross, Star);
implements!(Shape: Debug, Clone, Copy, PartialEq, Eq, Send, Sync);
const _: fn(Shape) -> &'static str = Shape::name;

fields!(Street {
    id: String, from: usize, to: usize, class: StreetClass, width: f64, bridge: bool, points: Vec<DVec3>
});
implements!(Street: Debug, Clone, PartialEq, Send, Sync);

unit_variants!(StreetClass: Avenue, Street, Road);
implements!(StreetClass: Debug, Clone, Copy, PartialEq, Eq, Send, Sync);
const _: fn(StreetClass) -> &'static str = StreetClass::name;

fields!(Water { id: String, level: f64, outline: Polygon });
implements!(Water: Debug, Clone, PartialEq, Send, Sync);

fields!(Measures {
    orientation_order: f64,
    median_street_m: f64,
    circuity: f64,
    mean_degree: f64,
    dead_end_share: f64,
    four_way_share: f64
});
implements!(Measures: Debug, Clone, Copy, Default, PartialEq, Serialize, Send, Sync);

fields!(Stats {
    districts: usize,
    intersections: usize,
    streets: usize,
    blocks: usize,
    flats: usize,
    buildings: usize,
    area_km2: f64,
    measures: Measures
});
implements!(Stats: Debug, Clone, PartialEq, Serialize, Send, Sync);
