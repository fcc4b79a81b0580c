//! The fields, lanes and farms around a city.

use super::Config;
use serde::Deserialize;

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct CountrysideSpec {
    /// Metres from the districts. 0 is no countryside.
    pub reach: f64,
}

impl CountrysideSpec {
    pub const REACHES_M: std::ops::RangeInclusive<f64> = 0.0..=5000.0;
}

impl Default for CountrysideSpec {
    fn default() -> Self {
        Self { reach: 1500.0 }
    }
}

impl Config {
    /// In metres. Version 1 has no countryside, and a map has it only if asked.
    pub(crate) fn countryside_reach(&self) -> f64 {
        let is_unasked = self.map.is_some() && self.countryside.is_none();
        if self.version < 2 || is_unasked { 0.0 } else { self.countryside.unwrap_or_default().reach }
    }
}
