//! Whom a plan's data is owed to.

use super::CityPlan;

impl CityPlan {
    /// OpenStreetMap's credit, if the plan was made from a map. Whatever is published from it must show this.
    pub fn credit(&self) -> Option<&'static str> {
        self.extract.is_some().then_some(crate::import::osm::CREDIT)
    }
}
