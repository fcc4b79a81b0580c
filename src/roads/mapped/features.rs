//! What a map shows along its streets, filed by street: crossings, bus stops, trees and how much is built.

use crate::city::TrafficSign;
use crate::city::{CityPlan, Street};
use crate::geom::{Bounds, Point, SpatialIndex, line};
use crate::import::osm::Extract;
use crate::roads::index::StreetIndex;
use foldhash::HashMap;
use glam::IVec2;

/// How far from its street's kerb a crossing's node may be, a bus stop's and a street tree's.
const CROSSING_REACH_M: f64 = 1.0;
const BUS_STOP_REACH_M: f64 = 10.0;
const TREE_REACH_M: f64 = 5.0;
const FLOOR_AREA_CELL_M: f64 = 35.0;

pub struct Features {
    /// Whether any junction has signals on the map.
    pub shows_signals: bool,
    /// Each one's place, and whether it is painted.
    pub crossings: HashMap<usize, Vec<(Point, bool)>>,
    pub bus_stops: HashMap<usize, Vec<Point>>,
    trees: Vec<Point>,
    tree_index: SpatialIndex,
    floor_areas: HashMap<IVec2, f64>,
}

impl Features {
    pub fn new(plan: &CityPlan, streets: &StreetIndex) -> Self {
        let mapped = plan.streets.iter().filter_map(|street| street.mapped.as_ref());
        let shows_signals = mapped.flat_map(|it| it.signs).any(|sign| sign == Some(TrafficSign::Signals));
        let trees: Vec<Point> = plan.extract.iter().flat_map(|extract| trees_of(extract)).collect();
        let tree_index = SpatialIndex::of_bounds(32.0, trees.iter().map(|&tree| Bounds::around(tree, 0.0)));
        let (crossings, bus_stops, floor_areas) = Default::default();
        let mut this = Self { shows_signals, crossings, bus_stops, trees, tree_index, floor_areas };
        for building in &plan.buildings {
            let cell = (building.door.truncate() / FLOOR_AREA_CELL_M).floor().as_ivec2();
            *this.floor_areas.entry(cell).or_default() += building.footprint.area() * f64::from(building.floors);
        }
        let is_open = |i: usize| {
            let street = &plan.streets[i];
            street.mapped.is_some() && street.has_traffic() && street.is_at_grade
        };
        for node in plan.extract.iter().flat_map(|extract| &extract.nodes) {
            if node.tags.is("highway", &["crossing"]) && !node.tags.is("crossing", &["no"]) {
                let is_bare =
                    node.tags.is("crossing", &["unmarked", "informal"]) || node.tags.is("crossing:markings", &["no"]);
                if let Some(street) = nearest_middle(plan, streets, node.point, is_open) {
                    this.crossings.entry(street).or_default().push((node.point, !is_bare));
                }
            } else if node.tags.is("highway", &["bus_stop"])
                && let Some(street) = streets.nearest(plan, node.point, BUS_STOP_REACH_M, is_open)
            {
                this.bus_stops.entry(street).or_default().push(node.point);
            }
        }
        this
    }

    pub fn has_trees_along(&self, street: &Street) -> bool {
        let (points, reach) = (street.flat_points(), street.width / 2.0 + TREE_REACH_M);
        self.tree_index
            .near_line(&points, reach)
            .into_iter()
            .any(|i| line::nearest(&points, self.trees[i]).distance < reach)
    }

    /// The share of parking bays that are taken around a point: few among fields or gardens, and most in a city.
    pub fn parked_share(&self, point: Point) -> f64 {
        /// With nothing built, and where there is as much floor as land.
        const SHARES: [f64; 2] = [0.01, 0.7];
        let cells = Bounds::around(point, FLOOR_AREA_CELL_M).cells(FLOOR_AREA_CELL_M);
        let floor_area: f64 = cells.filter_map(|cell| self.floor_areas.get(&cell)).sum();
        SHARES[0] + (SHARES[1] - SHARES[0]) * (floor_area / (3.0 * FLOOR_AREA_CELL_M).powi(2)).min(1.0)
    }

    pub fn zebras_on(&self, street: usize) -> impl Iterator<Item = Point> {
        self.crossings.get(&street).into_iter().flatten().filter(|it| it.1).map(|it| it.0)
    }
}

/// Single ones, and the corners of rows.
fn trees_of(extract: &Extract) -> impl Iterator<Item = Point> {
    let rows = extract.ways.iter().filter(|way| way.tags.is("natural", &["tree_row"]));
    let single = extract.nodes.iter().filter(|node| node.tags.is("natural", &["tree"]));
    single.map(|node| node.point).chain(rows.flat_map(|row| row.points.iter().copied()))
}

/// The street whose centre line is nearest to a point on its paving.
fn nearest_middle(
    plan: &CityPlan,
    streets: &StreetIndex,
    point: Point,
    is_open: impl Fn(usize) -> bool,
) -> Option<usize> {
    let near = streets.near(Bounds::around(point, 16.0)).into_iter().filter(|&i| is_open(i));
    let distances = near.map(|i| (line::nearest(&plan.streets[i].flat_points(), point).distance, i));
    let within = distances.filter(|&(distance, i)| distance < plan.streets[i].width / 2.0 + CROSSING_REACH_M);
    within.min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
}
