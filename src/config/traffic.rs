//! The rules of the road.

use crate::import::Up;
use serde::Deserialize;

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct TrafficSpec {
    #[serde(rename = "side", deserialize_with = "super::given")]
    pub(super) stated_side: Option<DrivingSide>,
    /// What the config states, or else what its map shows, once it is loaded.
    #[serde(skip)]
    pub side: DrivingSide,
    /// 1 is the usual amount.
    pub vehicles: f64,
    pub people: f64,
    pub models: Vec<VehicleSpec>,
}

impl Default for TrafficSpec {
    fn default() -> Self {
        Self { stated_side: None, side: DrivingSide::default(), vehicles: 1.0, people: 1.0, models: Vec::new() }
    }
}

/// One of the user's vehicles.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct VehicleSpec {
    pub path: String,
    #[serde(default)]
    pub kind: MotorKind,
    /// In metres.
    #[serde(default)]
    pub length: Option<f64>,
    /// How common it is among the others of its kind.
    #[serde(default = "usual_weight")]
    pub weight: f64,
    #[serde(default)]
    pub up: Up,
    /// Degrees anticlockwise.
    #[serde(default)]
    pub turn: f64,
}

fn usual_weight() -> f64 {
    1.0
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum MotorKind {
    #[default]
    Car,
    Van,
    Truck,
    Bus,
}

impl MotorKind {
    /// In metres.
    pub fn usual_length(self) -> f64 {
        [4.4, 5.1, 7.6, 10.4][self as usize]
    }

    /// The length and width that the streets keep clear for it, in metres.
    pub fn largest(self) -> [f64; 2] {
        match self {
            Self::Car | Self::Van => [5.2, 2.0],
            Self::Truck | Self::Bus => [10.4, 2.5],
        }
    }
}

/// The side of the road that traffic keeps to.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
pub enum DrivingSide {
    #[default]
    Right,
    Left,
}

impl DrivingSide {
    /// Which way a driver's kerb lies: 1 for the left, and −1 for the right.
    pub(crate) fn kerbward(self) -> f64 {
        match self {
            Self::Right => -1.0,
            Self::Left => 1.0,
        }
    }
}
