//! The library's way to the floor plans of a city's buildings.

use super::Constructor;
use crate::city::CityPlan;
use crate::error::{Error, Result, suggestion};
use crate::shell::Interior;
use std::sync::Arc;

/// Plans the rooms of any building of a city, when asked. It keeps none, and any number of threads may ask at once.
///
/// ```
/// use cityloom::shell::RoomUse;
/// use cityloom::{CityPlan, Config, FloorPlans};
///
/// let text = r#"City(districts: [(name: "town", area: Rect(center: (0, 0), size: (200, 200)), streets: Grid(spacing: 100))])"#;
/// let plans = FloorPlans::new(CityPlan::new(&Config::parse("town.ron", text)?)?);
/// let interior = plans.find(&plans.plan().buildings[0].id)?;
/// let rooms = interior.floors.iter().flat_map(|floor| &floor.rooms);
/// let usable: f64 = rooms.filter(|room| room.purpose != RoomUse::Stair).map(|room| room.outline.area()).sum();
/// assert!(usable > 20.0);
/// # Ok::<(), cityloom::Error>(())
/// ```
pub struct FloorPlans {
    pub(crate) city: Constructor,
}

impl FloorPlans {
    pub fn new(plan: impl Into<Arc<CityPlan>>) -> Self {
        Self { city: Constructor::new(plan.into()) }
    }

    pub fn plan(&self) -> &CityPlan {
        &self.city.plan
    }

    /// Those of the building with an index in the plan. One of the user's models has none, and nor has a building with no door.
    pub fn of(&self, building: usize) -> Option<Interior> {
        self.city.interior(building)
    }

    /// Those of the building with an id.
    pub fn find(&self, id: &str) -> Result<Interior> {
        Ok(self.city.find_interior(id)?.1)
    }
}

impl Constructor {
    /// The index of the building with an id in the plan.
    pub fn find_building(&self, id: &str) -> Result<usize> {
        let ids = || self.plan.buildings.iter().map(|building| building.id.as_str());
        ids().position(|known| known == id).ok_or_else(|| {
            let (typed, hint) = (id.escape_debug(), suggestion(id, ids(), '`'));
            Error::Request(format!(
                "the city has no building `{typed}`{hint} `cityloom plan -o F.geojson` gives every id."
            ))
        })
    }

    /// With the building's index.
    pub fn find_interior(&self, id: &str) -> Result<(usize, Interior)> {
        let index = self.find_building(id)?;
        let is_model = self.plan.buildings[index].model.is_some();
        let reason = if is_model { "it is a model, and those stay solid" } else { "it has no door" };
        let interior = self.interior(index).ok_or_else(|| Error::Request(format!("{id} has no rooms: {reason}")))?;
        Ok((index, interior))
    }
}
