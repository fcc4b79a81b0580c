//! A bare room: all that its furniture has to respect.

use super::Spot;
use crate::config::Trade;
use crate::geom::{Bounds, Point, Polygon, ring};
use crate::noise::Seed;
use crate::shell::{Doorway, DoorwayKind, Flight, Floor, Interior, Occupancy, Opening, OpeningKind, Room, RoomUse};

/// Corners that are this near to straight do not end a wall.
const STRAIGHT_M: f64 = 0.004;

pub struct Site<'a> {
    pub interior: &'a Interior,
    pub floor: &'a Floor,
    pub room: &'a Room,
    pub outline: Polygon,
    /// The direction of its longest wall.
    pub axis: Point,
    pub area: f64,
    /// From its floor to its ceiling.
    pub height: f64,
    pub doors: Vec<Door>,
    pub openings: Vec<&'a Opening>,
    /// The flights that go up through it, and those that come up into it.
    pub flights_up: Vec<&'a Flight>,
    pub flights_down: Vec<&'a Flight>,
    /// Where those begin and end in it.
    pub flight_ends: Vec<Point>,
    pub seed: Seed,
    /// The same for all the rooms of a home, a shop or an office.
    pub unit_seed: Seed,
}

/// A doorway, seen from one of its rooms.
#[derive(Debug, Clone, Copy)]
pub struct Door {
    pub kind: DoorwayKind,
    /// The middle of its threshold on the room's wall, facing in.
    pub spot: Spot,
    pub width: f64,
    pub height: f64,
    pub swings_in: bool,
}

impl Door {
    fn new(doorway: &Doorway, is_on_left: bool) -> Self {
        let [a, b] = doorway.ends;
        let facing = (b - a).normalize_or(Point::X).perp() * if is_on_left { 1.0 } else { -1.0 };
        Self {
            kind: doorway.kind,
            spot: Spot { at: a.midpoint(b) + facing * doorway.depth / 2.0, facing },
            width: a.distance(b),
            height: doorway.height,
            swings_in: is_on_left && !matches!(doorway.kind, DoorwayKind::Open | DoorwayKind::Lift),
        }
    }
}

impl<'a> Site<'a> {
    pub fn of_room(interior: &'a Interior, floor: usize, room: usize) -> Self {
        let seed = interior.brief.seed.named("furnishing").numbered(floor as u64).numbered(room as u64);
        let mut site = Self::without_stairs(interior, &interior.floors[floor], room, seed);
        site.openings = site.room.openings.iter().map(|&i| &interior.storey(floor).openings[i]).collect();
        site.unit_seed = interior.unit_seed(floor, room);
        let to_roof = interior.stair_heads.iter().filter(|head| head.floor == floor).map(|head| &head.flight);
        site.flights_up = site.floor.flights.iter().chain(to_roof).filter(|it| it.rooms[0] == room).collect();
        let below = interior.floors[..floor].last().into_iter().flat_map(|below| &below.flights);
        site.flights_down = below.filter(|flight| flight.rooms[1] == room).collect();
        site.with_flight_ends()
    }

    pub fn of_stair_head(interior: &'a Interior, head: usize) -> Self {
        let seed = interior.brief.seed.named("stair head").numbered(head as u64);
        let head = &interior.stair_heads[head];
        Self { flights_down: vec![&head.flight], ..Self::without_stairs(interior, &head.landing, 0, seed) }
            .with_flight_ends()
    }

    fn without_stairs(interior: &'a Interior, floor: &'a Floor, index: usize, seed: Seed) -> Self {
        let room = &floor.rooms[index];
        let own = floor.doorways.iter().filter(|it| it.room == index || it.other == Some(index));
        let outline = room.outline.simplified(STRAIGHT_M);
        Self {
            interior,
            floor,
            room,
            axis: ring::main_axis(&outline.outer),
            area: outline.area(),
            outline,
            height: room.ceiling - floor.level,
            doors: own.map(|doorway| Door::new(doorway, doorway.room == index)).collect(),
            openings: Vec::new(),
            flights_up: Vec::new(),
            flights_down: Vec::new(),
            flight_ends: Vec::new(),
            seed,
            unit_seed: seed,
        }
    }

    fn with_flight_ends(self) -> Self {
        let feet = self.flights_up.iter().filter_map(|flight| flight.path.first());
        let heads = self.flights_down.iter().filter_map(|flight| flight.path.last());
        Self { flight_ends: feet.chain(heads).map(|end| end.truncate()).collect(), ..self }
    }

    pub fn purpose(&self) -> RoomUse {
        self.room.purpose
    }

    pub fn is_in_home(&self) -> bool {
        matches!(self.interior.brief.occupancy, Occupancy::House | Occupancy::Apartments)
            && (self.room.unit.is_some() || self.interior.brief.occupancy == Occupancy::House)
    }

    /// That of its own shop door.
    pub fn trade(&self) -> Option<Trade> {
        self.openings.iter().find_map(|opening| match opening.kind {
            OpeningKind::ShopDoor(trade) => Some(trade),
            _ => None,
        })
    }

    /// The other rooms of its home, shop or office on its floor.
    pub fn neighbours(&self) -> impl Iterator<Item = &'a Room> {
        let own = self.room;
        self.floor.rooms.iter().filter(move |&room| room.unit == own.unit && !std::ptr::eq(room, own))
    }

    /// The first corner of the smallest rectangle round the room that is square to `facing`, with that rectangle's
    /// extent to the right and ahead.
    pub fn frame(&self, facing: Point) -> (Spot, Point) {
        let origin = Spot { at: self.outline.outer[0], facing };
        let offsets = self.outline.outer.iter().map(|&corner| Bounds::around(origin.offset_of(corner), 0.0));
        let bounds = offsets.fold(Bounds::EMPTY, Bounds::union);
        (origin.moved(bounds.min.x, bounds.min.y), bounds.size())
    }
}

impl Interior {
    /// For the taste of whoever has a room. A house has one taste, and an apartment or an office one for each floor.
    pub(crate) fn unit_seed(&self, floor: usize, room: usize) -> Seed {
        let seed = self.brief.seed.named("unit");
        match self.floors[floor].rooms[room].unit {
            Some(unit) if self.brief.occupancy == Occupancy::House => seed.numbered(unit.into()),
            Some(unit) => seed.numbered(unit.into()).numbered(floor as u64),
            None => seed,
        }
    }
}
