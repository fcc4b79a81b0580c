//! How far the streets lie from the natural ground.

use crate::city::plan::{CityPlan, Street, StreetClass};
use glam::DVec3;

const DEEPEST_UNREMARKED_M: f64 = 8.0;

impl CityPlan {
    /// What looked wrong in the map, heightmaps and models, and streets that lie far off the ground.
    pub fn warnings(&self) -> Vec<String> {
        let of_map = self.extract.as_ref().map_or(&[][..], |extract| &extract.warnings);
        [of_map, self.terrain().warnings(), &self.memo.library.warnings, self.earthworks_warning().as_slice()].concat()
    }

    /// The point of the town's streets that is farthest from the natural ground, and how far above that it is.
    fn deepest_earthwork(&self) -> Option<(DVec3, f64)> {
        let grounded = self
            .streets
            .iter()
            .filter(|street| street.is_at_grade && !street.bridge && street.class != StreetClass::Road);
        let lifts = grounded
            .flat_map(|street| street.stations(Street::SURVEY_SPACING_M))
            .map(|point| (point, point.z - self.terrain().elevation(point.truncate())));
        lifts.max_by(|a, b| a.1.abs().total_cmp(&b.1.abs()))
    }

    fn earthworks_warning(&self) -> Option<String> {
        let (at, lift) = self.deepest_earthwork().filter(|(_, lift)| lift.abs() > DEEPEST_UNREMARKED_M)?;
        let advice = if self.version == 1 {
            "with `version: 2` they follow the land"
        } else if self.extract.is_some() && self.districts.len() == 1 {
            "the terrain may be too coarse for the map, or out of place"
        } else {
            "raise `max_grade`, or move the town to gentler land"
        };
        Some(format!(
            "streets lie up to {:.0} m {} the ground, around ({:.0}, {:.0}); {advice}",
            lift.abs(),
            if lift > 0.0 { "above" } else { "below" },
            at.x,
            at.y
        ))
    }
}
