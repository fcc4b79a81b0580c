//! From the street to a building's doors, and in.

use super::{BEYOND_DOOR_M, Visit};
use crate::geom::{Point, line, ring};
use crate::world::indoors::{Passage, Place};
use crate::world::{Walker, detour};

/// A doorway this near the building's own door is that door.
const OWN_DOOR_M: f64 = 1.0;
/// How many squares the way to another door may try.
const DETOUR_SQUARES: usize = 2500;

impl<'a> Visit<'a> {
    /// With their floors. The building's own comes first.
    pub(super) fn entrances(&self) -> Vec<(usize, &'a Passage)> {
        let (premises, floors) = (self.premises, 0..self.interior.floors.len());
        let exits = floors.flat_map(|floor| premises.layer(floor).exits.iter().map(move |exit| (floor, exit)));
        let mut exits: Vec<_> =
            exits.filter(|(floor, exit)| self.interior.floors[*floor].level == exit.level).collect();
        exits.sort_by_key(|(_, exit)| !self.is_own_door(exit));
        exits
    }

    /// The walker starts at the foot of the door's steps, where `check --walk` comes. For a shop's door, or another
    /// of a row, they may also start on the nearest sidewalk.
    pub(super) fn come_in(&mut self, floor: usize, exit: &Passage) {
        let (spot, building) = ((floor, Place::Room(exit.doorway.room)), self.premises.building);
        let steps = line::reversed(&self.city.stoop(building).way_down[1..]);
        let doorstep = exit.beyond(BEYOND_DOOR_M);
        let ways = match self.is_own_door(exit) {
            true => vec![steps],
            false => [self.sidewalk_near(doorstep), steps[0]].map(|start| vec![start, exit.beyond(OWN_DOOR_M)]).into(),
        };
        for mut way in ways {
            if self.reached.contains(&spot) {
                return;
            }
            let ground = self.world.city_surface(way[0]).filter(|_| !self.is_own_door(exit));
            let start = way[0].extend(self.world.floor(way[0].extend(ground.unwrap_or(exit.level))));
            if !start.is_finite() || self.world.building_around(start).is_some() {
                self.stops.insert(spot, way[0].extend(exit.level));
                continue;
            }
            way.push(doorstep);
            let mut walker = self.follow(Walker::standing(start, Point::X), &way);
            if walker.feet.truncate().distance(doorstep) > BEYOND_DOOR_M {
                walker = detour::search(walker, doorstep, DETOUR_SQUARES, self.world).unwrap_or(walker);
            }
            // Whoever came down from higher ground is still falling.
            walker = self.wait(walker, |_, walker| walker.is_grounded);
            self.enter(walker, vec![doorstep, exit.middle()], floor, exit.doorway.room, &exit.doorway);
        }
    }

    fn is_own_door(&self, exit: &Passage) -> bool {
        self.city.plan.buildings[self.premises.building].door.distance(exit.beyond(0.0).extend(exit.level)) < OWN_DOOR_M
    }

    fn sidewalk_near(&self, point: Point) -> Point {
        let plan = &self.city.plan;
        let block = &plan.blocks[plan.flats[plan.buildings[self.premises.building].flat].block];
        let kerbs = block.kerb.rings().map(|kerb| line::nearest(&ring::closed(kerb), point));
        let kerb = kerbs.min_by(|a, b| a.distance.total_cmp(&b.distance));
        kerb.map_or(point, |kerb| kerb.point.move_towards(point, block.sidewalk_width / 2.0))
    }
}
