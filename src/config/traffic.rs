//! The rules of the road.

use serde::Deserialize;

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct TrafficSpec {
    pub side: DrivingSide,
    /// 1 is the usual amount.
    pub vehicles: f64,
    pub people: f64,
}

impl Default for TrafficSpec {
    fn default() -> Self {
        Self { side: DrivingSide::default(), vehicles: 1.0, people: 1.0 }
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
