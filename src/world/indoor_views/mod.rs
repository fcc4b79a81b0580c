//! Cameras in rooms, for data sets.

mod framing;

use super::World;
use crate::construction::Constructor;
use crate::noise::{Random, Seed};
use crate::scene::Camera;
use crate::shell::{Enclosure, Interior, Room, RoomUse};
use framing::Framing;
use rayon::prelude::*;
use std::collections::BTreeMap;

/// This many are planned at a time, in the search for those that have a fitting room.
const BUILDINGS_AT_ONCE: usize = 32;
/// A room may have no place for a camera.
const ROOMS_TRIED: usize = 20;

/// The rooms to sample.
#[derive(Debug, Clone, Default)]
pub struct RoomChoice {
    /// By its index.
    pub building: Option<usize>,
    /// With none, any but lifts and what is in the open air.
    pub uses: Vec<RoomUse>,
}

impl RoomChoice {
    fn allows(&self, floor: usize, room: &Room) -> bool {
        if self.uses.is_empty() {
            return room.purpose != RoomUse::Lift && room.enclosure != Enclosure::OpenAir;
        }
        // A lift's car waits at the ground floor.
        self.uses.contains(&room.purpose) && (room.purpose != RoomUse::Lift || floor == 0)
    }

    /// The floor and the index of each room that it allows.
    fn rooms_by_use(&self, interior: &Interior) -> BTreeMap<RoomUse, Vec<(usize, usize)>> {
        let mut rooms: BTreeMap<RoomUse, Vec<(usize, usize)>> = BTreeMap::new();
        for (number, floor) in interior.floors.iter().enumerate() {
            for (i, room) in floor.rooms.iter().enumerate().filter(|(_, room)| self.allows(number, room)) {
                rooms.entry(room.purpose).or_default().push((number, i));
            }
        }
        rooms
    }

    /// Up to `count` of those that have such a room, in a random order.
    fn buildings(&self, city: &Constructor, count: usize, seed: Seed) -> Vec<usize> {
        let mut all: Vec<usize> =
            self.building.map_or_else(|| (0..city.plan.buildings.len()).collect(), |one| vec![one]);
        all.sort_by_cached_key(|&building| seed.named(&city.plan.buildings[building].id).0);
        let has_room = |building: &usize| city.interior(*building).is_some_and(|it| !self.rooms_by_use(&it).is_empty());
        let fitting = |some: &[usize]| some.par_iter().copied().filter(has_room).collect::<Vec<usize>>();
        all.chunks(BUILDINGS_AT_ONCE.min(count).max(1)).flat_map(fitting).take(count).collect()
    }
}

impl World {
    /// Each building has its turn before any has a second. `aspect` is the picture's width over its height.
    pub(crate) fn indoor_views(
        &self,
        choice: &RoomChoice,
        count: usize,
        seed: u64,
        fov: f64,
        aspect: f64,
    ) -> Vec<Camera> {
        let (city, seed) = (&self.builder.city, Seed(seed).named("indoor views"));
        let buildings = choice.buildings(city, count, seed);
        let view = |number: usize| {
            let interior = city.interior(*buildings.get(number % buildings.len().max(1))?)?;
            let (rooms, mut random) = (choice.rooms_by_use(&interior), seed.numbered(number as u64).stream());
            (0..ROOMS_TRIED).find_map(|_| {
                let (floor, room) = pick_room(&rooms, &mut random);
                Framing::of(&interior, floor, room, fov, aspect).best(&mut random)
            })
        };
        (0..count).into_par_iter().filter_map(view).collect()
    }
}

/// The use is picked first, so that a tower's one lobby is not lost among its offices.
fn pick_room(rooms: &BTreeMap<RoomUse, Vec<(usize, usize)>>, random: &mut Random) -> (usize, usize) {
    let chances = |purpose: RoomUse| match purpose {
        RoomUse::Store | RoomUse::Corridor | RoomUse::Toilet | RoomUse::Hall => 1,
        RoomUse::Stair | RoomUse::Bathroom | RoomUse::Lobby => 2,
        _ => 5,
    };
    let urn: Vec<RoomUse> = rooms.keys().flat_map(|&purpose| std::iter::repeat_n(purpose, chances(purpose))).collect();
    let purpose = random.pick(&urn);
    random.pick(&rooms[&purpose])
}
