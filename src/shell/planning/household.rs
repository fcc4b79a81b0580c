//! Which of a home's rooms is for what.

use super::space::Space;
use crate::shell::{Floor, RoomUse};

/// With their share of the walls, these leave more than 9 and 6.5 m² of floor.
const SMALLEST_LIVING_M2: f64 = 10.2;
const SMALLEST_BEDROOM_M2: f64 = 8.0;
const SMALLEST_KITCHEN_M2: f64 = 4.2;
const SMALLEST_BATHROOM_M2: f64 = 2.6;
const USUAL_LIVING_M2: f64 = 19.0;
const LARGEST_OTHER_ROOM_M2: f64 = 19.0;
const MOST_BEDROOMS: usize = 4;

/// What a home needs on one floor.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Programme {
    pub living: bool,
    pub kitchen: bool,
    pub bedrooms: bool,
    pub bathroom: bool,
}

impl Programme {
    pub const WHOLE_HOME: Self = Self { living: true, kitchen: true, bedrooms: true, bathroom: true };

    /// What the floors below have left for one of this area. A house sleeps above its living room, if it can.
    pub fn of_a_house(below: &[&Floor], is_top: bool, area: f64) -> Self {
        const ROOM_FOR_A_BATHROOM_M2: f64 = 40.0;
        let rooms = || below.iter().flat_map(|floor| &floor.rooms);
        let has = |purpose: RoomUse| rooms().any(|room| room.purpose == purpose);
        let is_behind_a_shop = has(RoomUse::Cafe) && below.len() == 1;
        // Where no floor is large enough for a living room, a dining room has to do.
        let living = !(has(RoomUse::Living) || has(RoomUse::Dining) && below.len() > 1);
        let kitchen = !has(RoomUse::Kitchen) || is_behind_a_shop;
        let bedrooms = is_top || !living;
        Self {
            living,
            kitchen,
            bedrooms,
            bathroom: bedrooms && (area > ROOM_FOR_A_BATHROOM_M2 || !has(RoomUse::Bathroom)),
        }
    }

    /// How many rooms of a bathroom's size it wants beside these.
    pub fn small_rooms(self, rooms: &[Space]) -> usize {
        let large = rooms.iter().filter(|room| room.area >= 8.0).count();
        let needed = usize::from(self.living) + usize::from(self.kitchen) + usize::from(self.bedrooms);
        let has_room_to_spare = if self.bedrooms { large > needed + 2 } else { large > needed };
        usize::from(self.bathroom) + usize::from(self.kitchen && large < needed) + usize::from(has_room_to_spare)
    }
}

/// A use for each room, and the cost of what the home then lacks.
pub fn assign(rooms: &[Space], programme: Programme) -> (Vec<RoomUse>, f64) {
    let mut household = Household { rooms, programme, purposes: vec![None; rooms.len()], misfit: 0.0 };
    if programme.living {
        household.choose_living_room();
    }
    if programme.bedrooms && !household.choose_bedroom() {
        // A wedge or an L is wider in places than its `width` says.
        let will_do = |room: &Space| room.is_lit() && room.area >= SMALLEST_BEDROOM_M2 && room.width > 1.5;
        household.misfit +=
            if household.pick(RoomUse::Bedroom, will_do, |room| room.area).is_some() { 4.0 } else { 7.0 };
    }
    if programme.bathroom && !household.choose_bathroom(13.0) {
        household.misfit += 10.0;
    }
    if programme.kitchen && !household.choose_kitchen() {
        household.misfit += 7.5;
    }
    household.choose_the_rest();
    let misfit = household.misfit + household.seclusion() + household.oversize();
    (household.purposes.into_iter().map(|purpose| purpose.unwrap_or(RoomUse::Store)).collect(), misfit)
}

fn can_sleep_in(room: &Space) -> bool {
    room.is_lit() && room.has_access() && room.area >= SMALLEST_BEDROOM_M2 && room.width > 2.2
}

/// So much merit, where something holds.
fn bonus(holds: bool, merit: f64) -> f64 {
    if holds { merit } else { 0.0 }
}

struct Household<'a> {
    rooms: &'a [Space],
    programme: Programme,
    purposes: Vec<Option<RoomUse>>,
    misfit: f64,
}

impl<'a> Household<'a> {
    /// Gives a use to the free room with most merit among those that suit.
    fn pick(
        &mut self,
        purpose: RoomUse,
        suits: impl Fn(&Space) -> bool,
        merit: impl Fn(&Space) -> f64,
    ) -> Option<&'a Space> {
        let free = (0..self.rooms.len()).filter(|&room| self.purposes[room].is_none() && suits(&self.rooms[room]));
        let (room, _) = free.map(|room| (room, merit(&self.rooms[room]))).max_by(|a, b| a.1.total_cmp(&b.1))?;
        self.purposes[room] = Some(purpose);
        Some(&self.rooms[room])
    }

    /// A test of whether a space adjoins the room with a use.
    fn next_to(&self, purpose: RoomUse) -> impl Fn(&Space) -> bool + use<'a> {
        let room = self.purposes.iter().position(|&it| it == Some(purpose)).map(|room| &self.rooms[room]);
        move |other: &Space| room.is_some_and(|room| room.adjoins(other))
    }

    fn choose_living_room(&mut self) {
        let merit = |room: &Space| room.area + 3.0 * room.windows as f64 + bonus(room.has_access(), 8.0);
        let chosen = self.pick(RoomUse::Living, |room| room.is_lit() && room.area >= SMALLEST_LIVING_M2, merit);
        self.misfit += chosen.map_or(20.0, |room| 0.3 * (USUAL_LIVING_M2 - room.area).max(0.0));
    }

    fn choose_bedroom(&mut self) -> bool {
        let by_living = self.next_to(RoomUse::Living);
        self.pick(RoomUse::Bedroom, can_sleep_in, |room| room.area - bonus(by_living(room), 5.0)).is_some()
    }

    fn choose_bathroom(&mut self, largest: f64) -> bool {
        let merit =
            |room: &Space| bonus(room.has_access(), 3.0) - (room.area - 5.5).abs() - bonus(can_sleep_in(room), 4.0);
        let chosen = self.pick(RoomUse::Bathroom, |room| (SMALLEST_BATHROOM_M2..largest).contains(&room.area), merit);
        self.misfit += bonus(chosen.is_some_and(|room| !room.has_access()), 4.0);
        chosen.is_some()
    }

    /// A room that is no good to sleep in makes a kitchen, where bedrooms are wanted too.
    fn choose_kitchen(&mut self) -> bool {
        let (by_living, sleeps) = (self.next_to(RoomUse::Living), self.programme.bedrooms);
        let merit = |room: &Space| {
            bonus(room.is_lit(), 2.0) + bonus(by_living(room), 3.0)
                - bonus(sleeps && can_sleep_in(room), 3.0)
                - 0.3 * (room.area - 12.0).abs()
        };
        self.pick(RoomUse::Kitchen, |room| room.area >= SMALLEST_KITCHEN_M2, merit).is_some()
    }

    /// A dining room, more bedrooms and bathrooms, and a study. What is left is for storage.
    fn choose_the_rest(&mut self) {
        let (by_living, by_kitchen, sleeps) =
            (self.next_to(RoomUse::Living), self.next_to(RoomUse::Kitchen), self.programme.bedrooms);
        let can_dine_in = |room: &Space| {
            room.is_lit() && room.area > 9.0 && (by_kitchen(room) || by_living(room)) && !(sleeps && can_sleep_in(room))
        };
        self.pick(RoomUse::Dining, can_dine_in, |room| room.area + bonus(by_kitchen(room), 10.0));
        let more_bedrooms = (1..MOST_BEDROOMS).take_while(|_| sleeps && self.choose_bedroom()).count();
        if !self.programme.bathroom || more_bedrooms > 1 {
            self.choose_bathroom(8.5);
        }
        self.pick(RoomUse::Study, |room| room.is_lit() && room.area > 5.0, |room| -room.area);
        while self.choose_bedroom() {}
        while self.pick(RoomUse::Study, |room| room.is_lit() && room.area > 9.0, |room| room.area).is_some() {
            self.misfit += 1.0;
        }
    }

    /// The cost of rooms that can be reached only through a private one.
    fn seclusion(&self) -> f64 {
        const PER_ROOM: f64 = 4.0;
        let leads_on =
            |purpose: &Option<RoomUse>| matches!(purpose, Some(RoomUse::Living | RoomUse::Dining | RoomUse::Kitchen));
        let public =
            || self.rooms.iter().zip(&self.purposes).filter(|(room, purpose)| leads_on(purpose) && room.has_access());
        let is_secluded =
            |room: &&Space| !room.has_access() && room.area > 5.0 && !public().any(|(public, _)| public.adjoins(room));
        PER_ROOM * self.rooms.iter().filter(is_secluded).count() as f64
    }

    /// The cost of floor that larger rooms than are needed waste.
    fn oversize(&self) -> f64 {
        let others = self.rooms.iter().zip(&self.purposes).filter(|it| *it.1 != Some(RoomUse::Living));
        others.map(|(room, _)| 0.15 * (room.area - LARGEST_OTHER_ROOM_M2).max(0.0)).sum()
    }
}
