//! A cottage in its garden, or a farm round its yard.

use super::crop::{Crop, Parcel};
use super::land::Land;
use super::lane::{DEEPEST_EARTHWORK_M, Lane, Start};
use crate::geom::{Bounds, Point, line, ring};
use crate::noise::{Random, Seed};
use std::sync::Arc;

/// As rise over run.
const STEEPEST_DRIVE: f64 = 0.25;
const HALF_GATE_M: f64 = 2.2;
const STOREY_M: f64 = 2.8;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FarmBuildingKind {
    House,
    Barn,
    Shed,
    Silo,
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
    /// Its outline is convex, and its first edge is the gateway.
    pub(super) plot: Arc<Parcel>,
    /// The ground that is levelled for the buildings, and its height.
    pub terrace: Vec<Point>,
    pub level: f64,
    pub buildings: Vec<FarmBuilding>,
    /// A farm's is paved.
    pub yard: Option<Vec<Point>>,
    pub seed: Seed,
    /// Until the parish takes it.
    pub(super) drive: Option<Lane>,
}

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
    /// Its hedge is `verge` metres behind the gate. None where the ground will not do.
    pub(super) fn cottage(gate: Start, verge: f64, land: &Land) -> Option<Self> {
        let mut layout = Layout::new(gate, land.seed_at("house", gate.at.truncate()));
        let (length, depth) = (layout.random.between(8.5, 12.5), layout.random.between(6.2, 7.8));
        let has_gable_to_lane = layout.random.chance(0.3);
        let size = if has_gable_to_lane { Point::new(depth, length) } else { Point::new(length, depth) };
        let corner = Point::new(2.8, verge + layout.random.between(4.0, 8.0));
        let (house, floors) = (Bounds { min: corner, max: corner + size }, layout.random.pick(&[1, 2, 2]));
        layout.add(FarmBuildingKind::House, house, if has_gable_to_lane { Point::NEG_X } else { Point::NEG_Y }, floors);
        let mut terrace = house.grown(1.8).union(Bounds::around(Point::new(0.0, corner.y), 1.8));
        if layout.random.chance(0.5) {
            let shed = Bounds { min: Point::new(-2.0, house.max.y - 1.0), max: Point::new(1.6, house.max.y + 3.0) };
            layout.add(FarmBuildingKind::Shed, shed, Point::NEG_Y, 1);
            terrace = terrace.union(shed.grown(0.4));
        }
        let spare = Point::new(layout.random.between(2.5, 7.0), layout.random.between(7.0, 22.0));
        let plot = Bounds { min: Point::new(-3.4, verge), max: house.max + spare };
        let climb = STEEPEST_DRIVE * terrace.min.y;
        let level = land.spot(layout.place(house.centre())).height.clamp(gate.at.z - climb, gate.at.z + climb);
        let drive = Lane::drive(gate, terrace.min.y, house.max.y - 1.0, level);
        Some(Self { drive: Some(drive), ..layout.finish(plot, terrace, level, land)? })
    }

    /// At the end of a lane, which runs into its yard.
    pub(super) fn farm(gate: Start, land: &Land) -> Option<Self> {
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
        let yard = Some(layout.outline(yard));
        Some(Self { yard, ..layout.finish(plot, terrace, gate.at.z, land)? })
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

    fn add(&mut self, kind: FarmBuildingKind, area: Bounds, facing: Point, floors: u32) {
        let size = if facing.x == 0.0 { area.size() } else { Point::new(area.size().y, area.size().x) };
        let wall_height = match kind {
            FarmBuildingKind::House => 0.3 + STOREY_M * f64::from(floors),
            FarmBuildingKind::Barn => self.random.between(4.2, 5.6),
            FarmBuildingKind::Shed => 2.3 + 0.07 * size.x,
            FarmBuildingKind::Silo => self.random.between(9.0, 13.0),
        };
        let (centre, facing, seed) =
            (self.place(area.centre()), self.turned(facing), self.seed.numbered(self.buildings.len() as u64));
        self.buildings.push(FarmBuilding { kind, centre, facing, size, floors, wall_height, seed });
    }

    fn finish(self, plot: Bounds, terrace: Bounds, level: f64, land: &Land) -> Option<Homestead> {
        let (corners, terrace, centre) = (self.outline(plot), self.outline(terrace), self.place(terrace.centre()));
        if terrace.iter().any(|&corner| (land.spot(corner).height - level).abs() > DEEPEST_EARTHWORK_M) {
            return None;
        }
        let is_open_ground = |point: Point| {
            let spot = land.spot(point);
            spot.from_town > 1.0 && spot.shore > 6.0 && !spot.is_sea_or_beach
        };
        let mut around = line::densify(&ring::closed(&corners), 5.0).into_iter().chain([centre]);
        if land.remoteness(centre) > 1.0 || !around.all(is_open_ground) {
            return None;
        }
        let [left, right] = [-1.0, 1.0].map(|side| self.place(Point::new(side * self.hand * HALF_GATE_M, plot.min.y)));
        let outline = vec![left, right, corners[1], corners[2], corners[3], corners[0]];
        let plot = Parcel::new(outline.into(), Crop::Homestead, self.gate.heading, self.seed, land).into();
        Some(Homestead {
            centre,
            plot,
            terrace,
            level,
            buildings: self.buildings,
            yard: None,
            seed: self.seed,
            drive: None,
        })
    }
}
