//! A row of houses, a cottage in its garden, or a farm round its yard.

use super::crop::{Crop, Parcel};
use super::land::Land;
use super::lane::{DEEPEST_EARTHWORK_M, Lane, Start};
use crate::config::Pair;
use crate::geom::{Bounds, Point, line, ring};
use crate::noise::{Random, Seed};
use std::sync::Arc;

/// As rise over run.
const STEEPEST_DRIVE: f64 = 0.25;
const HALF_GATE_M: f64 = 2.2;
const STOREY_M: Pair = Pair(2.7, 3.1);
/// Across the back of its house, and out from it.
const WING_M: Point = Point::new(4.6, 5.0);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FarmBuildingKind {
    House,
    /// The part of a house behind it.
    Wing,
    Barn,
    Shed,
    Silo,
}

impl FarmBuildingKind {
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

#[derive(Debug, Clone, Copy)]
pub struct FarmBuilding {
    pub kind: FarmBuildingKind,
    pub centre: Point,
    /// The way out of its door, which is in a wall under the eaves.
    pub facing: Point,
    /// Along the front, and from front to back.
    pub size: Point,
    pub floors: u32,
    /// From the ground to the eaves.
    pub wall_height: f64,
    /// Whether another house adjoins its second wall, and its fourth.
    pub party_walls: [bool; 2],
    /// A wing has its house's.
    pub seed: Seed,
}

impl FarmBuilding {
    /// Anticlockwise, from the front wall.
    pub fn outline(&self) -> Vec<Point> {
        match self.kind {
            FarmBuildingKind::Silo => ring::circle(self.centre, self.size.x / 2.0, 12),
            _ => ring::rectangle(self.centre, self.size, self.facing.perp()),
        }
    }
}

pub struct Homestead {
    pub centre: Point,
    /// Its outline is convex.
    pub(super) plot: Arc<Parcel>,
    /// The ground that is levelled for the buildings, and its height.
    pub terrace: Vec<Point>,
    pub level: f64,
    pub buildings: Vec<FarmBuilding>,
    /// What is paved: a farm's yard, or the strip before a row.
    pub yard: Option<Vec<Point>>,
    /// Until the parish takes it.
    pub(super) drive: Option<Lane>,
}

/// An outline, and how many of its first edges have no hedge.
type Plot = (Vec<Point>, usize);

/// Lays things out from a gate: x is to one side of it, and y is ahead.
struct Layout {
    gate: Start,
    /// 1 if x is to the right, and −1 if to the left.
    hand: f64,
    seed: Seed,
    random: Random,
    buildings: Vec<FarmBuilding>,
}

impl Homestead {
    pub fn is_farm(&self) -> bool {
        self.buildings.iter().any(|building| building.kind == FarmBuildingKind::Barn)
    }

    /// The one whose style it copies.
    pub fn district(&self) -> usize {
        self.plot.district
    }

    /// Whether the ground is dry, open and level enough for it.
    pub(super) fn suits(&self, land: &Land) -> bool {
        let is_level = |&corner: &Point| (land.spot(corner).height - self.level).abs() <= DEEPEST_EARTHWORK_M;
        let is_open_ground = |point: Point| {
            let spot = land.spot(point);
            spot.from_town > 0.7 && spot.shore > 6.0 && !spot.is_sea_or_beach
        };
        let around = line::densify(&ring::closed(&self.plot.outline.outer), 5.0);
        land.remoteness(self.centre) <= 1.0
            && self.terrace.iter().all(is_level)
            && around.into_iter().chain([self.centre]).all(is_open_ground)
    }

    /// Houses side by side, `length` metres in all, with the gate at their middle.
    pub(super) fn row(gate: Start, length: f64, most_floors: u32, garden: f64, land: &Land) -> Self {
        const FORECOURT_M: f64 = 2.3;
        let mut layout = Layout { hand: 1.0, ..Layout::new(gate, land.seed_at("row", gate.at.truncate())) };
        let count = (length / layout.random.between(7.5, 11.0)).round().max(1.0) as usize;
        let (width, depth) = (length / count as f64, layout.random.between(9.5, 12.0));
        let mut built = Bounds::EMPTY;
        for i in 0..count {
            let corner = Point::new(width * i as f64 - length / 2.0, FORECOURT_M);
            let house = Bounds { min: corner, max: corner + Point::new(width, depth) };
            let floors = (most_floors - layout.random.pick(&[0, 0, 1])).max(2);
            layout.add(FarmBuildingKind::House, house, Point::NEG_Y, floors).party_walls = [i + 1 < count, i > 0];
            built = built.union(house);
            if garden > WING_M.y && layout.random.chance(0.6) {
                built = built.union(layout.add_wing(house, floors - 1));
            }
        }
        let back = FORECOURT_M + depth;
        let yard = Bounds { min: built.min.with_y(0.12), max: built.max.with_y(FORECOURT_M + 0.1) };
        let ([left, right], front) = ([built.min.x, built.max.x], FORECOURT_M - 0.1);
        let end = back + garden + layout.random.between(0.0, 0.6 * garden);
        let corners = [(left, back), (left, front), (right, front), (right, back), (right, end), (left, end)];
        let (plot, yard) = (corners.map(|corner| layout.place(corner.into())).into(), Some(layout.outline(yard)));
        let terrace = Bounds { min: built.min.with_y(1.2), max: built.max + Point::Y };
        Self { yard, ..layout.finish((plot, 3), terrace, gate.at.z + 0.05, land) }
    }

    /// Its hedge is `verge` metres behind the gate.
    pub(super) fn cottage(gate: Start, verge: f64, land: &Land) -> Self {
        let mut layout = Layout::new(gate, land.seed_at("house", gate.at.truncate()));
        let (length, depth) = (layout.random.between(9.0, 13.5), layout.random.between(7.0, 8.8));
        let has_gable_to_lane = layout.random.chance(0.3);
        let size = if has_gable_to_lane { Point::new(depth, length) } else { Point::new(length, depth) };
        let corner = Point::new(2.8, verge + layout.random.between(3.0, 6.5));
        let (house, floors) = (Bounds { min: corner, max: corner + size }, layout.random.pick(&[1, 2, 2]));
        layout.add(FarmBuildingKind::House, house, if has_gable_to_lane { Point::NEG_X } else { Point::NEG_Y }, floors);
        let has_wing = !has_gable_to_lane && layout.random.chance(0.45);
        let built = if has_wing { house.union(layout.add_wing(house, 1)) } else { house };
        let mut terrace = built.grown(1.8).union(Bounds::around(Point::new(0.0, corner.y), 1.8));
        if layout.random.chance(0.5) {
            let shed = Bounds { min: Point::new(-2.0, house.max.y - 1.0), max: Point::new(1.6, house.max.y + 3.0) };
            layout.add(FarmBuildingKind::Shed, shed, Point::NEG_Y, 1);
            terrace = terrace.union(shed.grown(0.4));
        }
        let spare = Point::new(layout.random.between(2.5, 6.0), layout.random.between(7.0, 16.0));
        let plot = Bounds { min: Point::new(-3.4, verge), max: house.max + spare };
        let climb = STEEPEST_DRIVE * terrace.min.y;
        let level = land.spot(layout.place(house.centre())).height.clamp(gate.at.z - climb, gate.at.z + climb);
        let drive = Lane::drive(gate, terrace.min.y, house.max.y - 1.0, level);
        let plot = layout.gated(plot);
        Self { drive: Some(drive), ..layout.finish(plot, terrace, level, land) }
    }

    /// At the end of a lane, which runs into its yard.
    pub(super) fn farm(gate: Start, land: &Land) -> Self {
        let mut layout = Layout::new(gate, land.seed_at("farm", gate.at.truncate()));
        let [half, far] = [layout.random.between(8.0, 11.0), layout.random.between(19.0, 24.0)];
        let mut size =
            |x: (f64, f64), y: (f64, f64)| Point::new(layout.random.between(x.0, x.1), layout.random.between(y.0, y.1));
        let (house, barn, shed) =
            (size((7.5, 8.5), (12.0, 15.0)), size((18.0, 25.0), (9.0, 12.0)), size((6.0, 8.5), (9.0, 15.0)));
        let from = |min: Point, size: Point| Bounds { min, max: min + size };
        let house = from(Point::new(-half - house.x, 3.5), house);
        let barn = from(Point::new(half - barn.x, far), barn);
        let shed = from(Point::new(half, 3.0), shed);
        layout.add(FarmBuildingKind::House, house, Point::X, 2);
        layout.add(FarmBuildingKind::Barn, barn, Point::NEG_Y, 1);
        let third = layout.random.pick(&[FarmBuildingKind::Barn, FarmBuildingKind::Shed]);
        layout.add(third, shed, Point::NEG_X, 1);
        if layout.random.chance(0.45) {
            layout.add(FarmBuildingKind::Silo, Bounds::around(Point::new(half + 3.6, far + 3.0), 2.3), Point::NEG_Y, 1);
        }
        let yard = Bounds { min: Point::new(-half, 0.0), max: Point::new(half, far) };
        let terrace = house.union(barn).union(shed).grown(1.5).union(yard);
        let garden = Point::X * layout.random.between(8.0, 20.0);
        let plot = Bounds { min: terrace.min.with_y(0.6) - garden, max: terrace.max + 6.0 };
        let (plot, yard) = (layout.gated(plot), Some(layout.outline(yard)));
        Self { yard, ..layout.finish(plot, terrace, gate.at.z, land) }
    }
}

impl Layout {
    fn new(gate: Start, seed: Seed) -> Self {
        let mut random = seed.stream();
        Self { gate, hand: random.pick(&[1.0, -1.0]), seed, random, buildings: Vec::new() }
    }

    fn turned(&self, way: Point) -> Point {
        self.gate.heading * way.y - self.gate.heading.perp() * way.x * self.hand
    }

    fn place(&self, at: Point) -> Point {
        self.gate.at.truncate() + self.turned(at)
    }

    /// Anticlockwise, from the edge nearest the gate.
    fn outline(&self, area: Bounds) -> Vec<Point> {
        ring::rectangle(self.place(area.centre()), area.size(), -self.gate.heading.perp())
    }

    fn add(&mut self, kind: FarmBuildingKind, area: Bounds, facing: Point, floors: u32) -> &mut FarmBuilding {
        let size = if facing.x == 0.0 { area.size() } else { Point::new(area.size().y, area.size().x) };
        let wall_height = match kind {
            FarmBuildingKind::House => 0.3 + STOREY_M.at(self.random.unit()) * f64::from(floors),
            FarmBuildingKind::Wing => 0.1 + STOREY_M.0 * f64::from(floors),
            FarmBuildingKind::Barn => self.random.between(4.2, 5.6),
            FarmBuildingKind::Shed => 2.3 + 0.07 * size.x,
            FarmBuildingKind::Silo => self.random.between(9.0, 13.0),
        };
        let (centre, facing, seed) =
            (self.place(area.centre()), self.turned(facing), self.seed.numbered(self.buildings.len() as u64));
        let number = self.buildings.len();
        self.buildings.push(FarmBuilding {
            kind,
            centre,
            facing,
            size,
            floors,
            wall_height,
            party_walls: [false; 2],
            seed,
        });
        &mut self.buildings[number]
    }

    /// Behind the house that was added last. Returns its ground.
    fn add_wing(&mut self, house: Bounds, floors: u32) -> Bounds {
        let seed = self.buildings[self.buildings.len() - 1].seed;
        let x = self.random.pick(&[house.min.x + 0.6, house.max.x - 0.6 - WING_M.x]);
        // It runs on into the house, so that their roofs meet.
        let area = Bounds { min: Point::new(x, house.centre().y), max: Point::new(x, house.max.y) + WING_M };
        self.add(FarmBuildingKind::Wing, area, Point::X, floors).seed = seed;
        area
    }

    /// A plot whose first edge is the gateway.
    fn gated(&self, plot: Bounds) -> Plot {
        let corners = self.outline(plot);
        let [left, right] = [-1.0, 1.0].map(|side| self.place(Point::new(side * self.hand * HALF_GATE_M, plot.min.y)));
        (vec![left, right, corners[1], corners[2], corners[3], corners[0]], 1)
    }

    fn finish(self, (outline, open_edges): Plot, terrace: Bounds, level: f64, land: &Land) -> Homestead {
        let mut plot = Parcel::new(outline.into(), Crop::Homestead, self.gate.heading, self.seed, land);
        plot.open_edges = open_edges;
        Homestead {
            centre: self.place(terrace.centre()),
            plot: plot.into(),
            terrace: self.outline(terrace),
            level,
            buildings: self.buildings,
            yard: None,
            drive: None,
        }
    }
}
