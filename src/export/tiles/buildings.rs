//! The properties that a tile has for each of its buildings.

use crate::city::Feature;
use crate::roads::Roads;
use serde_json::Value;
use std::collections::HashMap;

pub struct Buildings<'a> {
    roads: &'a Roads,
    /// Each one's index in the plan, by its id.
    indices: HashMap<&'a str, u32>,
}

impl<'a> Buildings<'a> {
    pub fn new(roads: &'a Roads) -> Self {
        // It is made on every core, so no thread may be the first to ask while it works on a tile.
        roads.gazetteer();
        Self { roads, indices: roads.plan().buildings.iter().map(|building| building.id.as_str()).zip(0..).collect() }
    }

    pub fn index_of(&self, id: &str) -> Option<u32> {
        self.indices.get(id).copied()
    }

    pub fn id(&self, index: u32) -> &'a str {
        &self.roads.plan().buildings[index as usize].id
    }

    /// Gives a feature that has a building's `id` all of that building's properties.
    pub fn describe(&self, feature: &mut Value) {
        let Some(index) = feature["id"].as_str().and_then(|id| self.index_of(id)) else { return };
        let (plan, index) = (self.roads.plan(), index as usize);
        let building = &plan.buildings[index];
        *feature = Feature::Building(building).properties(plan);
        feature["id"] = building.id.as_str().into();
        feature["district"] = plan.districts[plan.blocks[plan.flats[building.flat].block].district].id.as_str().into();
        feature["address"] = self.roads.gazetteer().address(plan, index).map(ToString::to_string).into();
    }
}
