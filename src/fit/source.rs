//! What a fit aims at: six numbers, or the measures of a map or of another config.

use super::{BuildingMeasures, StreetMeasures};
use crate::city::{CityPlan, measure_drive_network};
use crate::config::Config;
use crate::error::{Error, Result};

/// Fewer than this say nothing of a town's buildings.
const FEWEST_BUILDINGS: usize = 10;
/// With fewer junctions, a single one moves a share by more than its tolerance.
const FEWEST_JUNCTIONS: usize = 25;

pub(crate) struct Wanted {
    /// For the config's heading.
    pub name: String,
    pub is_from_map: bool,
    pub streets: StreetMeasures,
    pub buildings: Option<BuildingMeasures>,
}

impl Wanted {
    pub fn numbers(streets: StreetMeasures) -> Result<Self> {
        match streets.impossibility() {
            Some(reason) => Err(Error::Request(format!("no street network has these measures: {reason}"))),
            None => Ok(Self { name: "six measures".into(), is_from_map: false, streets, buildings: None }),
        }
    }

    /// `plan` is the config's.
    pub fn like(config: &Config, plan: &CityPlan) -> Result<Self> {
        let refusal = |reason: String| Error::File { path: config.name().into(), reason };
        let streets = StreetMeasures::from(plan.stats().measures);
        if let Some(map) = plan.map_alone() {
            let (_, junctions) = measure_drive_network(map);
            if junctions < FEWEST_JUNCTIONS {
                return Err(refusal(format!(
                    "it is too small to measure: it has {junctions} junctions of public streets for cars, and a fit needs \
                     {FEWEST_JUNCTIONS}. Take a larger area"
                )));
            }
        }
        if streets.median_street_m() == 0.0 || !streets.0.iter().all(|measure| measure.is_finite()) {
            return Err(refusal(
                "it has no street that runs from one junction to another, so nothing to measure".into(),
            ));
        }
        let file_name = std::path::Path::new(config.name()).file_name().unwrap_or_default();
        Ok(Self {
            name: file_name.to_string_lossy().into(),
            is_from_map: config.extract().is_some(),
            streets,
            buildings: (plan.buildings.len() >= FEWEST_BUILDINGS).then(|| BuildingMeasures::of(plan)),
        })
    }
}
