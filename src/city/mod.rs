//! The plan. Each stage has a folder, which uses only those before it and the types in `plan`.
//!
//! Each stage is a pure function of plain data. Only loading the library reads files, and nothing knows of OpenGL.

mod buildings;
mod heights;
mod lots;
mod mapped;
mod places;
mod plan;
mod planner;
mod review;
mod sites;
mod streets;
mod version1;

pub(crate) use plan::feature::{Feature, Geometry};
pub(crate) use plan::land;
pub(crate) use plan::landmark;
pub(crate) use plan::mapped::{Highway, MappedStreet, TrafficSign};
pub(crate) use plan::mapped_building::{MappedBuilding, Outlook, Part, PartRoof, RoofShape, Slab};
pub(crate) use plan::memo::Changes;
pub(crate) use plan::pier::{ANCHORAGE_REACH_M, PIER_WIDTH_M, Pier, WIDEST_QUAY_M};
pub(crate) use plan::relief::{Flight, Relief};
pub(crate) use plan::shore::dry_land;
pub(crate) use plan::surface::{Surface, interpolate};
pub(crate) use plan::vehicle_file::VehicleFile;
pub use plan::{
    Block, BlockUse, Building, CityPlan, District, Flat, Intersection, Paved, Roadway, Roundabout, Shape, Street,
    StreetClass, Water,
};
pub(crate) use plan::{CYCLE_LANE_M, KERB_HEIGHT_M, PARKING_M, Tier, Topping, VERGE_WIDTH_M};
pub(crate) use planner::streets_alone::districts_network;
pub use review::diff::PlanDiff;
pub(crate) use review::drive_network::measure_drive_network;
pub(crate) use review::explanation::{Description, explain};
pub use review::stats::{Measures, Stats};
