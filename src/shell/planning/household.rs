//! Which of a home's rooms is for what.

use super::space::Space;
use crate::shell::RoomUse;

/// With their share of the walls, these leave 9 and 6.5 m² of floor.
const SMALLEST_LIVING_M2: f64 = 10.2;
const SMALLEST_BEDROOM_M2: f64 = 7.5;
const USUAL_LIVING_M2: f64 = 19.0;
const SMALLEST_KITCHEN_M2: f64 = 4.2;
const SMALLEST_BATHROOM_M2: f64 = 2.6;

/// What a home needs on one floor.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Programme {
    /// The floor of a house with its living room and kitchen.
    Living,
    Sleeping,
    /// A home on one floor.
    Whole,
}

impl Programme {
    /// How many bathrooms and kitchens have to be found in the corners of larger rooms, or be there already.
    pub fn small_rooms(self, rooms: &[Space]) -> usize {
        let large = rooms.iter().filter(|room| room.area >= 8.0).count();
        match self {
            Self::Living => usize::from(large != 2 || rooms.iter().map(|it| it.area).sum::<f64>() > 50.0),
            Self::Sleeping => 1 + usize::from(large > 4),
            Self::Whole => 1 + usize::from(!(3..=5).contains(&large)),
        }
    }
}

/// A use for each room, and the cost of what the home then lacks.
pub fn assign(rooms: &[Space], programme: Programme) -> (Vec<RoomUse>, f64) {
    let mut household = Household { rooms, purposes: vec![None; rooms.len()], misfit: 0.0 };
    let hall_side = |room: &Space| if room.has_access() { 1.0 } else { 0.0 };
    let is_bedroom = |room: &Space| room.is_lit() && room.area >= SMALLEST_BEDROOM_M2 && room.width > 2.1;
    let mut living: Option<usize> = None;
    if programme != Programme::Sleeping {
        living = household.pick(
            RoomUse::Living,
            20.0,
            |room| room.is_lit() && room.area >= SMALLEST_LIVING_M2,
            |room| room.area + 3.0 * room.windows as f64 + 8.0 * hall_side(room),
        );
    }
    let shortfall = living.map_or(0.0, |living| USUAL_LIVING_M2 - rooms[living].area);
    household.misfit += 0.3 * shortfall.max(0.0);
    let by_living = |room: &Space| living.is_some_and(|living| rooms[living].adjoins(room));
    let bathroom = |household: &mut Household, lack: f64, largest: f64| {
        household.pick(
            RoomUse::Bathroom,
            lack,
            |room| (SMALLEST_BATHROOM_M2..largest).contains(&room.area),
            |room| 3.0 * hall_side(room) - (room.area - 5.5).abs() - if is_bedroom(room) { 4.0 } else { 0.0 },
        )
    };
    if programme != Programme::Living {
        let found = bathroom(&mut household, 10.0, 13.0);
        household.misfit += found.map_or(0.0, |room| 4.0 - 4.0 * hall_side(&rooms[room]));
        household.pick(
            RoomUse::Bedroom,
            7.0,
            |room| is_bedroom(room) && room.has_access(),
            |room| room.area - if by_living(room) { 5.0 } else { 0.0 },
        );
    }
    let mut kitchen: Option<usize> = None;
    if programme != Programme::Sleeping {
        // A room that is no good to sleep in makes a kitchen, where bedrooms are wanted too.
        let spare = |room: &Space| match programme {
            Programme::Whole if is_bedroom(room) && room.has_access() => -3.0,
            _ => 0.0,
        };
        let lack = if programme == Programme::Living { 12.0 } else { 7.5 };
        kitchen = household.pick(
            RoomUse::Kitchen,
            lack,
            |room| room.area >= SMALLEST_KITCHEN_M2,
            |room| {
                let light = if room.is_lit() { 2.0 } else { 0.0 };
                spare(room) + light + if by_living(room) { 3.0 } else { 0.0 } - 0.3 * (room.area - 12.0).abs()
            },
        );
    }
    let by_kitchen = |room: &Space| kitchen.is_some_and(|kitchen| rooms[kitchen].adjoins(room));
    let is_dining_room = |room: &Space| room.is_lit() && room.area > 9.0 && (by_kitchen(room) || by_living(room));
    match programme {
        Programme::Living => {
            household.pick(RoomUse::Dining, 0.0, is_dining_room, |room| {
                room.area + if by_kitchen(room) { 10.0 } else { 0.0 }
            });
            bathroom(&mut household, 0.5, 8.0);
        }
        Programme::Whole => {
            household.pick(RoomUse::Dining, 0.0, |room| is_dining_room(room) && !room.has_access(), |room| room.area);
        }
        Programme::Sleeping => {}
    }
    if programme != Programme::Living {
        let mut bedrooms = 1;
        while household
            .pick(RoomUse::Bedroom, 0.0, |room| bedrooms < 4 && is_bedroom(room) && room.has_access(), |room| room.area)
            .is_some()
        {
            bedrooms += 1;
        }
        if bedrooms > 1 {
            household.pick(RoomUse::Bathroom, 0.0, |room| (4.0..9.0).contains(&room.area), |room| room.area);
        }
    }
    household.misfit += household.seclusion();
    household.rest()
}

struct Household<'a> {
    rooms: &'a [Space],
    purposes: Vec<Option<RoomUse>>,
    misfit: f64,
}

impl Household<'_> {
    /// Gives a use to the free room with most merit among those that suit. `lack` is the cost of finding none.
    fn pick(
        &mut self,
        purpose: RoomUse,
        lack: f64,
        suits: impl Fn(&Space) -> bool,
        merit: impl Fn(&Space) -> f64,
    ) -> Option<usize> {
        let free = (0..self.rooms.len()).filter(|&room| self.purposes[room].is_none() && suits(&self.rooms[room]));
        let best = free.map(|room| (room, merit(&self.rooms[room]))).max_by(|a, b| a.1.total_cmp(&b.1));
        match best {
            Some((room, _)) => self.purposes[room] = Some(purpose),
            None => self.misfit += lack,
        }
        best.map(|best| best.0)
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

    /// What is left over becomes a study, spare bedrooms and stores.
    fn rest(mut self) -> (Vec<RoomUse>, f64) {
        let (mut purposes, mut has_study) = (Vec::new(), false);
        for (room, purpose) in self.rooms.iter().zip(self.purposes) {
            self.misfit += if purpose.is_none() { 0.4 } else { 0.0 };
            purposes.push(purpose.unwrap_or_else(|| match room.area {
                _ if !room.is_lit() || room.area < 5.0 => RoomUse::Store,
                SMALLEST_BEDROOM_M2.. if has_study && room.has_access() => RoomUse::Bedroom,
                _ => {
                    has_study = true;
                    RoomUse::Study
                }
            }));
        }
        (purposes, self.misfit)
    }
}
