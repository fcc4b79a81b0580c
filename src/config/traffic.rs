//! The rules of the road.

use serde::Deserialize;

#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct TrafficSpec {
    pub side: DrivingSide,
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
