//! Drives the real walker from the street to every room, up every flight, and out on to every balcony and roof.
//!
//! In each room it goes to the hub, by the ways that the furniture leaves, and from there a copy of it goes on by each
//! doorway and flight. Lifts are taken last, and stop at every floor.

mod visit;

use super::cell_of;
use crate::world::World;
use crate::world::collision::Collider;
use glam::DVec3;
use rayon::prelude::*;
use std::collections::BTreeMap;
use visit::Visit;

/// What is counted, by its name in the plural.
const GOALS: [&str; 5] = ["rooms", "flights", "balconies", "terraces", "roofs"];

#[derive(Debug)]
pub struct InsideTour {
    /// For each of [`GOALS`]: how many there are, and how many were reached.
    pub counts: [(&'static str, [usize; 2]); 5],
    /// Every room and flight that was not reached, and the doors of every balcony and roof that was not.
    pub misses: Vec<Miss>,
}

#[derive(Debug)]
pub struct Miss {
    pub id: String,
    /// A room's use, or the kind of thing.
    pub name: String,
    pub at: DVec3,
    /// Where the walker was stopped on the way there, if it came as far as the room before.
    pub stopped_at: Option<DVec3>,
}

impl Default for InsideTour {
    fn default() -> Self {
        Self { counts: GOALS.map(|goal| (goal, [0; 2])), misses: Vec::new() }
    }
}

impl InsideTour {
    fn count(&mut self, goal: &str, [all, reached]: [usize; 2]) {
        for (_, counts) in self.counts.iter_mut().filter(|it| it.0 == goal) {
            *counts = [counts[0] + all, counts[1] + reached];
        }
    }
}

impl World {
    /// Of every building, or of the one with an id.
    pub(crate) fn tour_inside(&self, only: Option<&str>) -> crate::Result<InsideTour> {
        let (builder, plan) = (&self.builder, self.plan());
        let mut buildings: Vec<usize> = match only {
            Some(id) => vec![builder.city.find_interior(id)?.0],
            None => (0..plan.buildings.len()).collect(),
        };
        // A collider remembers only the last few cells and buildings.
        buildings.sort_by_key(|&i| cell_of(plan.buildings[i].door));
        let visit = |world: &mut Collider, building: usize| {
            let premises = world.indoors.premises(building)?;
            Some((building, Visit::new(&builder.city, &premises, world).make()))
        };
        let visits = buildings.into_par_iter().map_init(|| Collider::with_rooms(builder.clone()), visit);
        let visits: BTreeMap<usize, InsideTour> = visits.flatten_iter().collect();
        let mut tour = InsideTour::default();
        for visit in visits.into_values() {
            visit.counts.into_iter().for_each(|(goal, counts)| tour.count(goal, counts));
            tour.misses.extend(visit.misses);
        }
        Ok(tour)
    }
}
