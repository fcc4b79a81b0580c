//! A vehicle at one moment, as it is written out and drawn.

use crate::geom::Point;
use glam::DVec3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum VehicleKind {
    Car,
    Van,
    Truck,
    Bus,
    Bicycle,
}

impl VehicleKind {
    pub fn name(self) -> &'static str {
        ["car", "van", "truck", "bus", "bicycle"][self as usize]
    }
}

/// The shape of a vehicle's body.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum VehicleModel {
    CityCar,
    Hatchback,
    Saloon,
    Estate,
    Suv,
    Taxi,
    Van,
    Truck,
    Bus,
    Bicycle,
    /// One of the config's `traffic.models`, by its place in that list.
    Own(u16),
}

/// One model that may be on the streets.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct VehicleType {
    pub model: VehicleModel,
    pub kind: VehicleKind,
    /// Its length, width and height, without mirrors. It is within [`VehicleType::largest`].
    pub size: DVec3,
    /// How common it is among the others of its kind.
    pub weight: f64,
}

impl VehicleType {
    pub const BUILT_IN: [Self; 10] = {
        use {VehicleKind as Kind, VehicleModel as Model};
        [
            Self::new(Model::CityCar, Kind::Car, [3.6, 1.64, 1.49], 1.2),
            Self::new(Model::Hatchback, Kind::Car, [4.2, 1.78, 1.46], 3.0),
            Self::new(Model::Saloon, Kind::Car, [4.65, 1.82, 1.44], 2.2),
            Self::new(Model::Estate, Kind::Car, [4.7, 1.82, 1.49], 1.2),
            Self::new(Model::Suv, Kind::Car, [4.55, 1.86, 1.68], 2.0),
            Self::new(Model::Taxi, Kind::Car, [4.65, 1.82, 1.44], 0.4),
            Self::new(Model::Van, Kind::Van, [5.1, 1.96, 2.2], 1.0),
            Self::new(Model::Truck, Kind::Truck, [7.6, 2.4, 3.4], 1.0),
            Self::new(Model::Bus, Kind::Bus, [10.4, 2.5, 3.1], 1.0),
            Self::new(Model::Bicycle, Kind::Bicycle, [1.75, 0.6, 1.75], 1.0),
        ]
    };

    const fn new(model: VehicleModel, kind: VehicleKind, size: [f64; 3], weight: f64) -> Self {
        Self { model, kind, size: DVec3::from_array(size), weight }
    }

    /// The greatest length and width that the streets keep clear for a kind.
    pub const fn largest(kind: VehicleKind) -> Point {
        match kind {
            VehicleKind::Car | VehicleKind::Van => Point::new(5.2, 2.0),
            VehicleKind::Truck | VehicleKind::Bus => Point::new(10.4, 2.5),
            VehicleKind::Bicycle => Point::new(2.0, 0.7),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Indicator {
    Off,
    Left,
    Right,
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Vehicle {
    /// That of its trip. No other vehicle or person in the same [`Traffic`](super::Traffic) ever has it.
    pub id: u64,
    pub kind: VehicleKind,
    pub model: VehicleModel,
    /// The middle of its outline, on the ground.
    pub position: DVec3,
    /// The unit direction of its nose, seen from above.
    pub heading: Point,
    /// The ground's rise over run under it: forwards, and to its left.
    pub slope: Point,
    /// Its length, width and height.
    pub size: DVec3,
    /// In metres a second.
    pub speed: f64,
    /// In metres a second squared.
    pub acceleration: f64,
    /// One over the radius of its path, and positive to the left.
    pub curvature: f64,
    /// How far it has gone, in metres.
    pub odometer: f64,
    pub is_braking: bool,
    pub indicator: Indicator,
    /// It stands at the kerb with nobody in it, between two trips.
    pub is_parked: bool,
    /// The number of a bus's route, from 1.
    pub route: Option<u16>,
    /// Random bits for its paint, its plate and its driver.
    pub looks: u64,
}

impl Vehicle {
    /// How far apart its wheels are, as shares of its length and its width.
    pub(crate) const WHEELBASE: f64 = 0.6;
    pub(crate) const TRACK: f64 = 0.84;
}
