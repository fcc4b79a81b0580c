//! Where a walker goes who has come to be in a wall, a slab or a piece of furniture.

use super::{Footing, Indoors};
use crate::geom::{Point, line};
use crate::shell::RoomUse;
use crate::world::walker::EYE_HEIGHT_M;
use glam::DVec3;
use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

/// How many of the nearest rooms are tried.
const MOST_ROOMS: usize = 8;
/// A metre of height counts as this many along a floor.
const HEIGHT_WEIGHT: f64 = 2.0;
/// The lattice that is searched, and how many of its points are tried.
const PACE_M: f64 = 0.2;
const MOST_PACES: usize = 1500;

impl Indoors {
    /// The footing at a place, if a body fits there.
    fn clear_footing(&mut self, feet: DVec3) -> Option<Footing> {
        let footing = self.footing(feet)?;
        self.headroom(feet, &footing).map(|_| footing)
    }

    /// Just clear of what a body is partly in. Failing that, as near as it can walk from the ways that are kept free
    /// through the rooms: a nearer gap might be shut in by furniture.
    pub fn refuge(&mut self, building: usize, feet: DVec3) -> Option<DVec3> {
        if let Some(footing) = self.footing_under(feet + DVec3::Z * EYE_HEIGHT_M).or_else(|| self.footing(feet)) {
            let standing = feet.with_z(footing.height);
            let aside = self.push_clear(standing, &footing).extend(footing.height);
            if let Some(there) = self.clear_footing(aside) {
                return Some(aside.with_z(there.height));
            }
        }
        let (premises, point) = (self.premises(building)?, feet.truncate());
        let cost = |across: f64, level: f64| across + HEIGHT_WEIGHT * (level - feet.z).abs();
        let mut rooms = Vec::new();
        for (number, floor) in premises.interior.floors.iter().enumerate() {
            for (index, room) in floor.rooms.iter().enumerate().filter(|(_, room)| room.purpose != RoomUse::Lift) {
                rooms.push((cost(room.outline.distance_to(point), floor.level), number, index));
            }
        }
        rooms.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut places = Vec::new();
        for &(_, floor, room) in rooms.iter().take(MOST_ROOMS) {
            let (furnishing, level) = (premises.furnishing(floor, room), premises.interior.floors[floor].level);
            let on_ways = furnishing.ways.iter().map(|way| line::nearest(way, point).point);
            places
                .extend(on_ways.chain([furnishing.hub]).map(|at| (cost(at.distance(point), level), at.extend(level))));
        }
        places.sort_by(|a, b| a.0.total_cmp(&b.0));
        let place = places.into_iter().find_map(|(_, place)| Some(place.with_z(self.clear_footing(place)?.height)))?;
        Some(self.approach(place, point))
    }

    /// The nearest to a point that a body gets on the level, by a best-first search over a lattice.
    fn approach(&mut self, start: DVec3, goal: Point) -> DVec3 {
        let feet_at = |[x, y]: [i32; 2]| start + DVec3::new(x.into(), y.into(), 0.0) * PACE_M;
        let rank = |square: [i32; 2]| ((feet_at(square).truncate().distance(goal) * 1000.0) as u64, square);
        let (mut best, mut seen) = (rank([0, 0]), BTreeSet::from([[0, 0]]));
        let mut queue = BinaryHeap::from([Reverse(best)]);
        while seen.len() < MOST_PACES
            && let Some(Reverse(ranked @ (_, [x, y]))) = queue.pop()
        {
            best = best.min(ranked);
            for next in [[x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]] {
                if seen.insert(next) && self.clear_footing(feet_at(next)).is_some_and(|it| it.height == start.z) {
                    queue.push(Reverse(rank(next)));
                }
            }
        }
        feet_at(best.1)
    }
}
