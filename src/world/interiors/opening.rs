//! All that is built of a building that is open on some floors. Any thread makes one from the last.

use super::nearness::Vicinity;
use super::outside::Outside;
use super::parts::BuiltPart;
use super::room_graph::{Gap, Part, RoomGraph};
use crate::scene::Zone;
use crate::shell::Interior;
use crate::world::pieces::Builder;
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

#[derive(Clone)]
pub struct Opening {
    pub outside: Arc<Outside>,
    /// Only those of the zones that can be seen into.
    pub parts: BTreeMap<Part, Arc<BuiltPart>>,
}

impl Opening {
    /// None if no floor is in the vicinity. It takes what it can from an earlier one, of the same plan.
    pub fn build(
        builder: &Builder,
        building: usize,
        interior: &Arc<Interior>,
        vicinity: Vicinity,
        earlier: Option<&Self>,
    ) -> Option<Self> {
        let (city, floors) = (&builder.city, vicinity.floors(interior));
        if floors.is_empty() {
            return None;
        }
        let outside = match earlier {
            Some(earlier) if earlier.graph().floors == floors => earlier.outside.clone(),
            _ => {
                let graph = RoomGraph::new(interior.clone(), city.building_id(building), floors);
                Outside::new(city, building, graph).into()
            }
        };
        let mut opening = Self { outside, parts: BTreeMap::new() };
        // A room may turn out to have a glazed door, which shows another.
        while let missing = opening.missing(vicinity)
            && !missing.is_empty()
        {
            let build = |part: Part| match earlier.and_then(|earlier| earlier.parts.get(&part)) {
                Some(built) => (part, built.clone()),
                None => (part, Arc::new(BuiltPart::new(city, building, &opening.graph().interior, part))),
            };
            let built: Vec<_> = missing.into_par_iter().map(build).collect();
            opening.parts.extend(built);
        }
        Some(opening)
    }

    pub fn graph(&self) -> &RoomGraph {
        &self.outside.graph
    }

    /// The parts that an eye in the vicinity may see, and that are not built.
    pub fn missing(&self, vicinity: Vicinity) -> Vec<Part> {
        let wanted = self.zones_seen(vicinity, |gap| vicinity.may_open(&gap.portal));
        let parts = self.graph().zones.iter().filter(|(_, zone)| wanted.contains(zone));
        parts.map(|(&part, _)| part).filter(|part| !self.parts.contains_key(part)).collect()
    }

    /// Those that an eye in the vicinity is in or sees into, whichever way it looks, and all that open off them.
    pub fn zones_seen(&self, vicinity: Vicinity, is_ajar: impl Fn(&Gap) -> bool) -> BTreeSet<Zone> {
        let mut seen = BTreeSet::from([Zone::OUTSIDE]);
        let around = self.outside.spaces.iter().filter(|(_, space)| vicinity.is_in(space));
        seen.extend(around.map(|&(zone, _)| zone));
        let mut links: Vec<[Zone; 2]> = Vec::new();
        for gap in &self.graph().gaps {
            let zones = gap.portal.zones;
            if !zones.contains(&Zone::OUTSIDE) {
                if self.is_clear(gap) || is_ajar(gap) {
                    links.push(zones);
                }
            } else if !gap.has_painted_pane || vicinity.sees_through(&gap.portal) {
                seen.extend(zones);
            }
        }
        while let Some(link) = links.iter().position(|[a, b]| seen.contains(a) != seen.contains(b)) {
            seen.extend(links.swap_remove(link));
        }
        seen
    }

    /// Whether one sees through a gap even while any door in it is shut.
    pub fn is_clear(&self, gap: &Gap) -> bool {
        let Some(door) = gap.door else { return true };
        let mut leaves = [door.part]
            .into_iter()
            .chain(door.other)
            .filter_map(|part| self.parts.get(&part))
            .flat_map(|it| &it.leaves);
        leaves.any(|leaf| leaf.doorway == door.doorway && leaf.is_glazed)
    }
}
