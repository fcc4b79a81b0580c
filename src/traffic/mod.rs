//! Vehicles and people moving over the roads, with no meshes and no clock of their own.
#![allow(dead_code)]

mod person;
mod vehicle;

pub use person::{Activity, Age, Person};
pub(crate) use vehicle::VehicleType;
pub use vehicle::{Indicator, Vehicle, VehicleKind, VehicleModel};

use crate::geom::{Bounds, Point};
use glam::DVec3;

/// How busy the streets are.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Demand {
    /// The time of day at second 0.
    pub hour: f64,
    /// 1 is the usual amount, and 10 the most.
    pub vehicles: f64,
    pub people: f64,
}

impl Demand {
    pub fn usual(hour: f64) -> Self {
        Self { hour, vehicles: 1.0, people: 1.0 }
    }
}

/// Something in the street that traffic does not steer: the walker, or the car that they drive.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Intruder {
    pub position: DVec3,
    pub heading: Point,
    /// Its length and width.
    pub size: Point,
}

/// An eye that no vehicle may appear or vanish before.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Observer {
    pub eye: DVec3,
    pub forward: DVec3,
    /// The cosine of the angle from the middle of the view to its corners.
    pub cone: f64,
    /// How far away vehicles are drawn.
    pub range: f64,
}

pub struct Traffic {
    seconds: f64,
}

impl Traffic {
    pub(crate) fn new(_demand: Demand, _area: Option<Bounds>) -> Self {
        Self { seconds: 0.0 }
    }

    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// By any amount. The result depends only on the sum.
    pub fn advance(&mut self, seconds: f64) {
        self.seconds += seconds;
    }

    /// Numbers follow gradually, as trips start and end.
    pub fn set_demand(&mut self, _demand: Demand) {}

    pub fn vehicles_near(&self, _point: Point, _reach: f64) -> Vec<Vehicle> {
        Vec::new()
    }

    pub fn people_near(&self, _point: Point, _reach: f64) -> Vec<Person> {
        Vec::new()
    }

    pub fn vehicle(&self, _id: u64) -> Option<Vehicle> {
        None
    }

    pub(crate) fn set_observer(&mut self, _observer: Option<Observer>) {}

    pub(crate) fn set_intruders(&mut self, _intruders: &[Intruder]) {}

    /// Takes a vehicle out of the traffic, for the walker to drive.
    pub(crate) fn commandeer(&mut self, _id: u64) -> Option<Vehicle> {
        None
    }

    /// Takes on the clock of the traffic of another area or an earlier plan, and all its vehicles and people whose
    /// streets are unchanged, with their ids.
    pub(crate) fn take_over(&mut self, _old: &Self) {}
}
