//! The shops along a wall, each with its sign and its door.

use super::{Bay, Look, Surroundings, Wall};
use crate::city::Building;
use crate::config::Trade;
use crate::geom::Bounds;
use crate::mesh::Colour;
use std::ops::Range;

const SHORTEST_WALL_M: f64 = 2.0;
const MOST_BAYS: u32 = 4;
const LETTERS: [u32; 2] = [0xF2EAD4, 0xEFCB76];
/// The least and the most that a floor may lie above the ground before its door.
const DOORSTEP_M: [f64; 2] = [-0.12, 0.55];
/// That ground is this far out, and is clear of buildings that far.
const PROBES_M: [f64; 2] = [0.6, 1.1];

#[derive(Debug, Clone, PartialEq)]
pub struct Shop {
    pub bays: Range<u32>,
    pub floor: f64,
    pub trade: Trade,
    /// Of its board and its awnings.
    pub accent: Colour,
    pub letters: Colour,
    pub has_awnings: bool,
    pub is_striped: bool,
    /// The bay of its door, and the ground before that.
    pub door: Option<(u32, f64)>,
}

impl Wall {
    /// One for each few bays.
    pub(super) fn let_shops(&mut self, building: &Building, look: &Look) {
        if !self.is_open_front() || !look.has_shop() || self.length() < SHORTEST_WALL_M {
            return;
        }
        let trades = if building.style.signs.is_empty() { Trade::ALL } else { &building.style.signs[..] };
        let mapped = building.mapped.as_ref().and_then(|it| it.trade);
        let fronts = self.slope.as_ref().map_or(vec![(0..self.bays, building.base)], |slope| slope.shopfronts());
        for (front, floor) in fronts {
            let mut random = building.seed.at(self.part(&front).0.as_ivec2()).stream();
            let count = (front.len() as u32).div_ceil(MOST_BAYS);
            for number in 0..count {
                let [first, end] = [number, number + 1].map(|it| front.start + it * front.len() as u32 / count);
                let accent = if count > 1 { Colour(random.pick(&building.style.accents).0) } else { look.accent };
                let (drawn, letters) = (random.pick(trades), Colour(random.pick(&LETTERS)));
                self.shops.push(Shop {
                    bays: first..end,
                    floor,
                    trade: if number == 0 { mapped.unwrap_or(drawn) } else { drawn },
                    accent,
                    letters,
                    has_awnings: random.chance(building.style.awnings) && self.has_room,
                    is_striped: random.pick(&[false, true]),
                    door: None,
                });
            }
        }
    }

    /// For those on the ground floor that can be walked into.
    pub(super) fn open_shops(&mut self, building: &Building, around: &dyn Surroundings) {
        for number in 0..self.shops.len() {
            let Shop { ref bays, floor, trade, .. } = self.shops[number];
            let mut glazed: Vec<u32> = bays.clone().filter(|&bay| self.bay(bay, 0) == Bay::Window).collect();
            // Best is the middle of the longest run of windows, away from the building's corners.
            let neighbours = |bay: u32| glazed.iter().filter(|it| it.abs_diff(bay) == 1).count();
            let merits: Vec<(usize, u32)> =
                (0..bays.end).map(|it| (neighbours(it), it.min(self.bays - 1 - it))).collect();
            glazed.sort_by_key(|&bay| std::cmp::Reverse(merits[bay as usize]));
            let door = glazed.into_iter().find_map(|bay| Some((bay, self.doorstep(bay, building, around)?)));
            if let Some((bay, _)) = door
                && floor == building.base
            {
                self.shops[number].door = door;
                self.put(Bay::ShopDoor(trade), bay, 0);
            }
        }
    }

    /// The ground before a bay, if one could step from there to the ground floor.
    pub(super) fn doorstep(&self, bay: u32, building: &Building, around: &dyn Surroundings) -> Option<f64> {
        let [near, far] = PROBES_M.map(|out| self.at(f64::from(bay) + 0.5) + self.outward() * out);
        let ground = match &self.slope {
            Some(slope) => slope.grounds[bay as usize],
            None if building.podium.is_some() => building.base,
            None => around.ground_at(near),
        };
        let stands_before = |other: &&Building| other.ground_plan().any(|it| it.contains(near) || it.contains(far));
        let is_level = (DOORSTEP_M[0]..DOORSTEP_M[1]).contains(&(building.base - ground));
        (is_level && !around.buildings_in(Bounds::of(&[near, far])).iter().any(stands_before)).then_some(ground)
    }
}
