//! What the streets mean: lanes, junctions, signals, walkways, names and addresses. It changes no plan.
//!
//! [`Roads`] works out one street or junction at a time, when it is first asked. [`LaneGraph`] and [`Walkways`] are
//! made for the whole city. References are indices, into the plan's lists or into their own.
//!
//! ```
//! use cityloom::roads::{LaneGraph, Roads};
//! use cityloom::{CityPlan, Config, geom::Point};
//!
//! let text = r#"City(districts: [(name: "town", area: Rect(center: (0, 0), size: 400))])"#;
//! let roads = Roads::new(CityPlan::new(&Config::parse("town.ron", text)?)?);
//! let route = LaneGraph::new(&roads).route(Point::new(-150.0, 0.0), Point::new(0.0, 150.0)).unwrap();
//! println!("{:.0} m from {}", route.length, roads.street_name(roads.street_near(Point::new(-150.0, 0.0)).unwrap()));
//! # Ok::<(), cityloom::Error>(())
//! ```

mod alignment;
mod changes;
mod conflicts;
mod cross_section;
mod extent;
mod flow;
mod gazetteer;
mod index;
mod junction;
mod kerbs;
mod kerbside;
mod lanes;
mod layout;
mod levels;
mod mapped;
mod movements;
pub(crate) mod park_walks;
mod route;
mod rules;
mod signals;
mod turning_paths;
mod walkways;

pub use crate::config::DrivingSide;
pub use conflicts::Conflict;
pub use cross_section::{CrossSection, LaneUse, Strip};
pub(crate) use cross_section::{Line, LineKind};
pub(crate) use extent::Extent;
pub use flow::Flow;
pub use gazetteer::Address;
pub(crate) use gazetteer::Gazetteer;
pub use index::Arm;
pub use junction::{Approach, Control, Junction};
pub(crate) use kerbs::island_radius;
pub(crate) use kerbside::{NARROWEST_BUS_LANE_M, ParkingBay};
pub use lanes::{Lane, LaneGraph};
pub(crate) use layout::{APPROACH_M, CROSSING_M, StreetLayout};
pub(crate) use levels::LEVELS_APART_M;
pub use movements::{LaneEnd, Movement, Turn};
pub use route::Route;
pub use signals::{Aspect, Phase, SignalPlan};
pub(crate) use walkways::{Sidewalks, StreetCorner};
pub use walkways::{Walkway, WalkwayKind, Walkways};

use crate::city::{CityPlan, Paved, Roundabout, Street};
use crate::geom::{Bounds, Point, SpatialIndex};
use flow::Flows;
use index::{BlockIndex, StreetIndex};
use kerbs::Kerbs;
use layout::Design;
use mapped::features::Features;
use std::sync::{Arc, OnceLock};

pub struct Roads {
    plan: Arc<CityPlan>,
    streets: Arc<StreetIndex>,
    pub(crate) blocks: Arc<BlockIndex>,
    gazetteer: OnceLock<Gazetteer>,
    flows: OnceLock<Flows>,
    features: OnceLock<Features>,
    kerbs: OnceLock<Kerbs>,
    roadways: OnceLock<SpatialIndex>,
    designs: Vec<OnceLock<Design>>,
    junctions: Vec<OnceLock<Junction>>,
}

impl Roads {
    pub fn new(plan: impl Into<Arc<CityPlan>>) -> Self {
        let plan = plan.into();
        Self {
            streets: StreetIndex::new(&plan).into(),
            blocks: BlockIndex::new(&plan).into(),
            gazetteer: OnceLock::new(),
            flows: OnceLock::new(),
            features: OnceLock::new(),
            kerbs: OnceLock::new(),
            roadways: OnceLock::new(),
            designs: vec![OnceLock::new(); plan.streets.len()],
            junctions: vec![OnceLock::new(); plan.intersections.len()],
            plan,
        }
    }

    pub fn plan(&self) -> &CityPlan {
        &self.plan
    }

    pub fn side(&self) -> DrivingSide {
        self.plan.side
    }

    /// Which ways cars go along a street.
    pub fn flow(&self, street: usize) -> Flow {
        self.flows().streets[street]
    }

    pub fn cross_section(&self, street: usize) -> &CrossSection {
        self.layout(street).section
    }

    /// The streets at an intersection, anticlockwise.
    pub fn arms(&self, intersection: usize) -> &[Arm] {
        &self.streets.arms[intersection]
    }

    pub fn junction(&self, intersection: usize) -> &Junction {
        self.junctions[intersection].get_or_init(|| Junction::new(self, intersection))
    }

    /// It is empty for a street that a map gives no name or number.
    pub fn street_name(&self, street: usize) -> &str {
        self.gazetteer().name(street)
    }

    /// There is none in a plan without streets.
    pub fn address(&self, building: usize) -> Option<&Address> {
        self.gazetteer().address(&self.plan, building)
    }

    /// Each whole street whose name holds a text in any letter case, as the plan's streets in order along it. Those
    /// whose names start with the text come first.
    pub fn find_streets(&self, text: &str) -> Vec<Vec<usize>> {
        self.gazetteer().find(&self.plan, text)
    }

    /// The street whose kerbs are nearest to a point, within 40 m. One on the ground comes before any bridge or tunnel.
    pub fn street_near(&self, point: Point) -> Option<usize> {
        let at_grade = self.streets.nearest(&self.plan, point, 40.0, |i| self.plan.streets[i].is_at_grade);
        at_grade.or_else(|| self.streets.nearest(&self.plan, point, 40.0, |_| true))
    }

    pub(crate) fn gazetteer(&self) -> &Gazetteer {
        self.gazetteer.get_or_init(|| Gazetteer::new(&self.plan, self.streets.clone(), self.blocks.clone()))
    }

    fn flows(&self) -> &Flows {
        self.flows.get_or_init(|| Flows::new(self))
    }

    fn features(&self) -> &Features {
        self.features.get_or_init(|| Features::new(&self.plan, &self.streets))
    }

    /// The streets whose paving or sidewalks may touch an area.
    fn numbers_near(&self, area: Bounds) -> Vec<usize> {
        self.streets.near(area.grown(40.0))
    }

    pub(crate) fn streets_near(&self, area: Bounds) -> impl Iterator<Item = &Street> {
        self.numbers_near(area).into_iter().map(|i| &self.plan.streets[i])
    }

    pub(crate) fn layouts_near(&self, area: Bounds) -> impl Iterator<Item = StreetLayout<'_>> {
        self.numbers_near(area).into_iter().map(|i| self.layout(i))
    }

    /// Those of them that lie on the ground.
    pub(crate) fn layouts_at_grade(&self, area: Bounds) -> impl Iterator<Item = StreetLayout<'_>> {
        self.numbers_near(area).into_iter().filter(|&i| self.plan.streets[i].is_at_grade).map(|i| self.layout(i))
    }

    pub(crate) fn streets_at(&self, node: usize) -> impl Iterator<Item = &Street> {
        self.arms(node).iter().map(|arm| &self.plan.streets[arm.street])
    }

    /// The ends of the streets that may touch an area.
    pub(crate) fn intersections_near(&self, area: Bounds) -> Vec<usize> {
        let mut nodes: Vec<usize> = self.streets_near(area).flat_map(|street| [street.from, street.to]).collect();
        nodes.sort_unstable();
        nodes.dedup();
        nodes
    }

    /// Each roundabout on the ground that may touch an area, with the number of its intersection.
    pub(crate) fn roundabouts_near(&self, area: Bounds) -> impl Iterator<Item = (usize, Roundabout)> {
        let nodes =
            self.intersections_near(area).into_iter().filter(|&it| self.plan.is_at_grade(Paved::Intersection(it)));
        nodes.filter_map(|node| Some((node, self.plan.intersections[node].roundabout?)))
    }
}
