//! The places that can be sited only once the rest of the plan stands: markets and piers.

mod market;
mod pier;

use crate::city::plan::{CityPlan, ids};
use crate::config::{Config, Place, Problem};
use std::collections::HashMap;

/// Siting stops after this many places have been refused.
const MOST_PROBLEMS: usize = 20;

/// Adds the config's markets and piers to its plan.
pub fn add_to(plan: &mut CityPlan, config: &Config) -> Result<(), Vec<Problem>> {
    let written: HashMap<&str, usize> =
        config.districts.iter().enumerate().map(|(i, district)| (district.name.as_str(), i)).collect();
    let (mut piers, mut markets, mut problems) = (pier::Piers::default(), Vec::new(), Vec::new());
    // The plan's order of districts does not depend on the config's.
    for (district, planned) in plan.districts.iter().enumerate() {
        let Some(&number) = written.get(planned.name.as_str()) else { continue };
        let blocks = &plan.blocks[plan.memo.districts[district].spans[0].clone()];
        let places = &config.districts[number].places;
        if !places.iter().any(|place| matches!(place, Place::Market { .. } | Place::Pier { .. })) {
            continue;
        }
        let taken = market::blocks_taken(places, blocks);
        for (i, place) in places.iter().enumerate() {
            let (kind, outcome) = match *place {
                Place::Pier { at, length } => ("pier", piers.add(plan, district, at.into(), length)),
                Place::Market { .. } => {
                    let block = taken.get(i).copied().flatten().map(|block| &blocks[block]);
                    markets.extend(block.map(|block| block.id.clone()));
                    let outcome = match (block, market::rival(i, places, &taken)) {
                        (None, _) => Err("is in a district with no blocks".into()),
                        (_, Some(other)) => {
                            Err(format!("is on the block that `places[{other}]` takes; move one of them"))
                        }
                        (Some(block), None) => market::check(block, &plan.ground),
                    };
                    ("market", outcome)
                }
                _ => continue,
            };
            if let Err(reason) = outcome {
                let (path, (east, north)) = (format!("districts[{number}].places[{i}]"), place.at());
                problems
                    .push(Problem { message: format!("`{path}`, the {kind} at ({east}, {north}), {reason}"), path });
            }
            if problems.len() == MOST_PROBLEMS {
                return Err(problems);
            }
        }
    }
    if !problems.is_empty() {
        return Err(problems);
    }
    plan.markets = markets.into_iter().collect();
    plan.piers = piers.built;
    let ids = ids::unique(plan.piers.iter().map(|pier| pier.id.clone()));
    for (pier, id) in plan.piers.iter_mut().zip(ids) {
        pier.id = id;
    }
    Ok(())
}
