//! A core: a stair with its landing and lifts, in the same place on every floor.

use super::space::{HALF_WALL_M, Segment};
use super::stairs::{DogLeg, Frame, StairSize};
use crate::geom::{Bounds, Point, Polygon, ring};
use crate::shell::Occupancy;

pub const FEWEST_FLOORS_FOR_A_LIFT: usize = 6;

/// All lengths are to the middle of walls.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CoreSize {
    pub stair: StairSize,
    pub landing: f64,
    /// The side of each shaft.
    pub shaft: f64,
    pub lifts: u32,
}

impl CoreSize {
    /// The sizes to try for a core that serves some floors of this area, from the most generous down.
    pub fn choices(occupancy: Occupancy, floors: usize, area: f64) -> Vec<Self> {
        const FLOORS_PER_LIFT: usize = 12;
        const MOST_LIFTS: usize = 3;
        const FEWEST_OFFICE_FLOORS_FOR_A_LIFT: usize = 4;
        let is_offices = occupancy == Occupancy::Offices;
        let has_lift = floors >= FEWEST_FLOORS_FOR_A_LIFT;
        let size = |stair: StairSize, landing: f64, shaft: f64| Self { stair, landing, shaft, lifts: has_lift.into() };
        let bank = if is_offices && floors >= FEWEST_OFFICE_FLOORS_FOR_A_LIFT || has_lift {
            floors.div_ceil(FLOORS_PER_LIFT).min(MOST_LIFTS) as u32
        } else {
            0
        };
        let is_house = occupancy == Occupancy::House;
        let by_least_area = [
            (
                260.0,
                !is_house,
                Self { lifts: bank, ..size(StairSize::PUBLIC, if is_offices { 2.6 } else { 1.8 }, 2.1) },
            ),
            (85.0, !is_house, size(StairSize::PUBLIC, 1.6, 1.8)),
            (70.0, true, size(StairSize::DOMESTIC, 1.35, 1.5)),
            (30.0, true, size(StairSize::WINDING, 1.25, 1.4)),
            (0.0, true, size(StairSize::CRAMPED, 1.15, 1.25)),
        ];
        by_least_area.into_iter().filter(|&(least, suits, _)| suits && area >= least).map(|it| it.2).collect()
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Core {
    pub stair: DogLeg,
    /// In the stair's frame. It runs on before the lifts.
    pub landing: Bounds,
    /// The first edge of each has its doors.
    pub shafts: Vec<Vec<Point>>,
    /// How many floors it serves, from the ground up.
    pub floors: usize,
}

impl Core {
    /// Its lifts stand beside its flights.
    pub fn new(frame: Frame, size: CoreSize, extent: Point, floors: usize) -> Self {
        let left_of = |lift: u32| extent.x + f64::from(lift) * size.shaft;
        let shaft =
            |lift: u32| Bounds { min: Point::new(left_of(lift), 0.0), max: Point::new(left_of(lift + 1), size.shaft) };
        Self {
            stair: DogLeg { frame, size: size.stair, extent, is_open: false },
            landing: Bounds { min: Point::new(0.0, -size.landing), max: Point::new(left_of(size.lifts), 0.0) },
            shafts: (0..size.lifts).map(|lift| frame.rectangle(shaft(lift))).collect(),
            floors,
        }
    }

    pub fn landing_centre(&self) -> Point {
        self.stair.frame.to_world(self.landing.centre())
    }

    /// The flights and the landing.
    pub fn stair_space(&self) -> Polygon {
        let (Bounds { min, max }, extent) = (self.landing, self.stair.extent);
        let mut corners = vec![min, Point::new(max.x, min.y)];
        if max.x > extent.x {
            corners.extend([max, Point::new(extent.x, 0.0)]);
        }
        corners.extend([extent, Point::new(0.0, extent.y)]);
        self.stair.frame.outline(&corners).into()
    }

    /// All that it takes from a floor.
    pub fn spaces(&self) -> impl Iterator<Item = Polygon> {
        self.shafts.iter().map(|shaft| Polygon::from(shaft.clone())).chain([self.stair_space()])
    }

    /// The landing's front and ends, each with the landing on its left.
    pub fn access(&self) -> Vec<Segment> {
        let corners = self.stair.frame.rectangle(self.landing);
        [[3, 0], [0, 1], [1, 2]].map(|ends| ends.map(|end| corners[end])).into()
    }
}

/// The inner faces of a shaft's walls.
pub fn inside_of(shaft: &[Point]) -> [Point; 4] {
    let inset = ring::pushed_out(shaft, &[-HALF_WALL_M; 4]);
    [0, 1, 2, 3].map(|corner| inset[corner])
}
