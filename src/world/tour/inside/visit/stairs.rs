//! Up and down flights, and out on to roofs.

use super::{Miss, Spot, Visit};
use crate::geom::{Point, line};
use crate::shell::Flight;
use crate::shell::furnishing::{Furnishing, furnish_stair_head};
use crate::world::Walker;
use crate::world::indoors::{Place, STEP_M};

impl Visit<'_> {
    /// From a room's hub: up every flight, and down those that lead somewhere new.
    pub(super) fn take_stairs(&mut self, floor: usize, room: usize, walker: Walker) {
        let (interior, premises) = (self.interior, self.premises);
        let here = premises.furnishing(floor, room);
        for (index, flight) in interior.floors[floor].flights.iter().enumerate().filter(|(_, it)| it.rooms[0] == room) {
            let (above, spot) =
                (premises.furnishing(floor + 1, flight.rooms[1]), (floor + 1, Place::Room(flight.rooms[1])));
            if let Some(there) =
                self.climb(walker, flight, [here, above], spot, interior.part_id("flight", floor, index))
            {
                self.arrive(floor + 1, flight.rooms[1], there);
            }
        }
        for (index, head) in interior.stair_heads.iter().enumerate() {
            if (head.floor, head.flight.rooms[0]) == (floor, room) {
                self.go_to_roof(walker, here, index);
            }
        }
        let Some(lower) = floor.checked_sub(1) else { return };
        for flight in interior.floors[lower].flights.iter().filter(|it| it.rooms[1] == room) {
            let spot = (lower, Place::Room(flight.rooms[0]));
            if !self.reached.contains(&spot) {
                let way = line::reversed(&hub_to_hub(flight, [premises.furnishing(lower, flight.rooms[0]), here]));
                if let Some(there) = self.reach(walker, &way, spot) {
                    self.arrive(lower, flight.rooms[0], there);
                }
            }
        }
    }

    /// A flight counts only if a copy of the walker gets down it again.
    fn climb(
        &mut self,
        walker: Walker,
        flight: &Flight,
        rooms: [&Furnishing; 2],
        spot: Spot,
        id: String,
    ) -> Option<Walker> {
        let way = hub_to_hub(flight, rooms);
        let arrived = self.reach(walker, &way, spot);
        let returned = arrived.map(|there| self.follow(there, &line::reversed(&way)).feet);
        if returned.is_some_and(|feet| (feet.z - walker.feet.z).abs() < STEP_M) {
            self.tour.count("flights", [0, 1]);
        } else {
            let stopped_at = returned.or_else(|| self.stops.get(&spot).copied());
            let name = if arrived.is_some() { "way down" } else { "flight" }.into();
            self.tour.misses.push(Miss { id, name, at: flight.path[0], stopped_at });
        }
        arrived
    }

    fn go_to_roof(&mut self, walker: Walker, below: &Furnishing, index: usize) {
        let (head, landing) = (&self.interior.stair_heads[index], furnish_stair_head(self.interior, index));
        let (floor, id) = (head.floor + 1, self.interior.part_id("stair-head", head.floor + 1, index));
        let arrived = self.climb(walker, &head.flight, [below, &landing], (floor, Place::StairHead(index)), id.clone());
        let Some(walker) = arrived else { return };
        for (doorway, way) in head.landing.doorways.iter().zip(&landing.ways) {
            self.step_out(walker, line::reversed(way), floor, doorway, id.clone());
        }
    }
}

/// From the lower room's hub up a flight to the upper room's.
fn hub_to_hub(flight: &Flight, [lower, upper]: [&Furnishing; 2]) -> Vec<Point> {
    let path: Vec<Point> = flight.path.iter().map(|point| point.truncate()).collect();
    let (foot, head) = (way_to_hub(lower, path[0]), way_to_hub(upper, path[path.len() - 1]));
    [&[lower.hub], &line::reversed(foot)[..], &path, head, &[upper.hub]].concat()
}

/// The one that starts nearest to a point.
fn way_to_hub(furnishing: &Furnishing, from: Point) -> &[Point] {
    let nearest = furnishing.ways.iter().min_by(|a, b| a[0].distance(from).total_cmp(&b[0].distance(from)));
    nearest.map_or(&[], |way| way)
}
