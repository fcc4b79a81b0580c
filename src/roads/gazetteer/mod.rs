//! The names of streets, and the addresses of buildings.

mod addresses;
mod names;
mod strokes;

pub use addresses::Address;
pub(super) use addresses::{gate_of, is_in_map};

use super::index::{BlockIndex, StreetIndex};
use crate::city::CityPlan;
use addresses::Addresses;
use std::sync::Arc;
use strokes::Stroke;

pub(crate) struct Gazetteer {
    /// Those with the first choice of names come first.
    pub strokes: Vec<Stroke>,
    /// For each stroke.
    names: Vec<String>,
    /// For each street.
    stroke_of: Vec<usize>,
    addresses: Addresses,
}

impl Gazetteer {
    pub fn of(plan: &CityPlan) -> Self {
        Self::new(plan, StreetIndex::new(plan).into(), BlockIndex::new(plan).into())
    }

    pub(super) fn new(plan: &CityPlan, streets: Arc<StreetIndex>, blocks: Arc<BlockIndex>) -> Self {
        let strokes = strokes::of(plan, &streets);
        let mut stroke_of = vec![0; plan.streets.len()];
        for (i, stroke) in strokes.iter().enumerate() {
            stroke.arms.iter().for_each(|arm| stroke_of[arm.street] = i);
        }
        let names = names::of(plan, &strokes);
        Self { addresses: Addresses::new(plan, streets, blocks, &strokes, &names), strokes, names, stroke_of }
    }

    pub fn name(&self, street: usize) -> &str {
        &self.names[self.stroke_of[street]]
    }

    pub fn address(&self, plan: &CityPlan, building: usize) -> Option<&Address> {
        self.addresses.of(plan, self, building)
    }

    /// Where a street's numbers start, and whether they rise from its `from`.
    pub fn numbering(&self, street: usize) -> (u32, bool) {
        (self.addresses.ranges[street].slots.start, self.addresses.ranges[street].is_forward)
    }

    pub fn find(&self, plan: &CityPlan, text: &str) -> Vec<Vec<usize>> {
        let text = text.trim().to_lowercase();
        let rank = |(i, name): (usize, &String)| {
            // A map's street is also found by its names in other languages.
            let street = &plan.streets[self.strokes[i].arms[0].street];
            let matching = street.first_name_that(name, |name| name.to_lowercase().contains(&text))?;
            Some((!matching.to_lowercase().starts_with(&text), name.clone(), i))
        };
        let named = self.names.iter().enumerate().filter(|(_, name)| !name.is_empty());
        let mut found: Vec<(bool, String, usize)> = named.filter_map(rank).collect();
        found.sort();
        found.into_iter().map(|(.., i)| self.strokes[i].arms.iter().map(|arm| arm.street).collect()).collect()
    }
}
