//! The opened floors of a building as zones, and the gaps in the walls between them.
//!
//! Rooms that share their air from floor to floor are one zone: a stair, a lift's shaft, a hall and its galleries.

use crate::geom::Point;
use crate::scene::{Portal, Zone};
use crate::shell::{Doorway, DoorwayKind, Enclosure, Floor, Interior, Opening};
use crate::world::doors::Doors;
use petgraph::unionfind::UnionFind;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

/// A doorway fills an opening that it matches this closely.
const FIT_M: f64 = 0.02;

/// What is built and shown as one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Room { floor: usize, room: usize },
    StairHead(usize),
    LiftCar(usize),
}

impl Part {
    /// The floor whose doorways its leaves name.
    pub fn floor(self, interior: &Interior) -> &Floor {
        match self {
            Self::Room { floor, .. } => &interior.floors[floor],
            Self::StairHead(head) => &interior.stair_heads[head].landing,
            Self::LiftCar(_) => &interior.floors[0],
        }
    }

    /// A room of its floor. A stair head and a car have no other.
    fn beside(self, room: usize) -> Self {
        match self {
            Self::Room { floor, .. } => Self::Room { floor, room },
            Self::StairHead(_) | Self::LiftCar(_) => self,
        }
    }
}

pub struct Gap {
    pub portal: Portal,
    /// Whether a painted pane fills it while its room is not shown.
    pub has_painted_pane: bool,
    pub door: Option<Door>,
}

#[derive(Clone, Copy)]
pub struct Door {
    /// The part that its leaves swing into, and any that is behind them.
    pub part: Part,
    pub other: Option<Part>,
    /// The index of its doorway on their floor.
    pub doorway: usize,
}

impl Door {
    pub fn openness(self, interior: &Interior, doors: &Doors) -> f64 {
        let floor = self.part.floor(interior);
        doors.openness(floor.level, &floor.doorways[self.doorway])
    }
}

pub struct RoomGraph {
    pub interior: Arc<Interior>,
    pub floors: Range<usize>,
    pub zones: BTreeMap<Part, Zone>,
    pub gaps: Vec<Gap>,
}

impl RoomGraph {
    /// `id` is the building's.
    pub fn new(interior: Arc<Interior>, id: u32, floors: Range<usize>) -> Self {
        let mut graph = Self { zones: zones(&interior, id, &floors), interior: interior.clone(), floors, gaps: vec![] };
        for part in graph.zones.keys().copied().collect::<Vec<_>>() {
            let (room, openings): (usize, Vec<&Opening>) = match part {
                Part::Room { floor, room } => {
                    let claimed = interior.floors[floor].rooms[room].openings.iter();
                    (room, claimed.map(|&opening| &interior.storey(floor).openings[opening]).collect())
                }
                Part::StairHead(_) => (0, Vec::new()),
                Part::LiftCar(_) => continue,
            };
            graph.add_gaps(part, room, openings);
        }
        graph
    }

    /// The zones to the left of a doorway of a part's floor, and to its right.
    pub fn zones_beside(&self, part: Part, doorway: &Doorway) -> [Zone; 2] {
        [Some(doorway.room), doorway.other].map(|room| room.map_or(Zone::OUTSIDE, |it| self.zones[&part.beside(it)]))
    }

    fn add_gaps(&mut self, part: Part, room: usize, mut openings: Vec<&Opening>) {
        let interior = self.interior.clone();
        let (Floor { level, doorways, .. }, zone) = (part.floor(&interior), self.zones[&part]);
        for (index, doorway) in doorways.iter().enumerate().filter(|(_, doorway)| doorway.room == room) {
            let Doorway { ends, height, depth, .. } = *doorway;
            let zones = self.zones_beside(part, doorway);
            let portal = Portal { ends, heights: [*level, level + height], depth, zones, is_shut: false };
            let opening = openings.iter().position(|opening| doorway.other.is_none() && fills(doorway, opening));
            let opening = opening.map(|place| openings.remove(place));
            let has_painted_pane = opening.is_some_and(has_painted_pane);
            let door = Door { part, other: doorway.other.map(|other| part.beside(other)), doorway: index };
            let door = (doorway.kind != DoorwayKind::Open).then_some(door);
            self.gaps.push(Gap { portal, has_painted_pane, door });
            if let Some(opening) = opening.filter(|opening| opening.heights[1] > height + FIT_M) {
                let fanlight = Portal { heights: [level + height, level + opening.heights[1]], ..portal };
                self.gaps.push(Gap { portal: fanlight, has_painted_pane, door: None });
            }
        }
        for opening in openings {
            let portal = Portal {
                ends: middle_ends(opening),
                heights: opening.heights.map(|height| level + height),
                depth: opening.depth,
                zones: [zone, Zone::OUTSIDE],
                is_shut: false,
            };
            self.gaps.push(Gap { portal, has_painted_pane: has_painted_pane(opening), door: None });
        }
    }
}

fn has_painted_pane(opening: &Opening) -> bool {
    opening.bay.is_some() || !opening.is_door()
}

fn middle_ends(opening: &Opening) -> [Point; 2] {
    opening.ends.map(|end| end + opening.inward() * opening.depth / 2.0)
}

fn fills(doorway: &Doorway, opening: &Opening) -> bool {
    let is_as_wide = doorway.ends.iter().zip(middle_ends(opening)).all(|(a, b)| a.distance(b) < FIT_M);
    opening.is_door() && is_as_wide
}

fn zones(interior: &Interior, id: u32, floors: &Range<usize>) -> BTreeMap<Part, Zone> {
    let rooms = floors.clone().flat_map(|floor| (0..interior.floors[floor].rooms.len()).map(move |room| (floor, room)));
    let heads = interior.stair_heads.iter().enumerate().filter(|(_, head)| floors.contains(&head.floor));
    let cars = interior.lifts.iter().enumerate().filter(|(_, lift)| floors.start < lift.rooms.len().min(floors.end));
    let mut parts: Vec<Part> = rooms.clone().map(|(floor, room)| Part::Room { floor, room }).collect();
    parts.extend(heads.clone().map(|(head, _)| Part::StairHead(head)));
    parts.extend(cars.clone().map(|(lift, _)| Part::LiftCar(lift)));

    // The last of the sets is the open air.
    let (mut sets, open_air) = (UnionFind::<usize>::new(parts.len() + 1), parts.len());
    let mut join = |part: Part, other: Option<(usize, usize)>| {
        let other = other.map_or(Ok(open_air), |(floor, room)| parts.binary_search(&Part::Room { floor, room }));
        if let (Ok(part), Ok(other)) = (parts.binary_search(&part), other) {
            sets.union(part, other);
        }
    };
    for (floor, room) in rooms {
        match interior.floors[floor].rooms[room].enclosure {
            Enclosure::Gallery { hall, .. } => join(Part::Room { floor, room }, Some((0, hall))),
            Enclosure::OpenAir => join(Part::Room { floor, room }, None),
            Enclosure::Plain | Enclosure::Vaulted(_) => {}
        }
    }
    for floor in floors.clone() {
        for flight in &interior.floors[floor].flights {
            join(Part::Room { floor, room: flight.rooms[0] }, Some((floor + 1, flight.rooms[1])));
        }
    }
    for (number, head) in heads {
        join(Part::StairHead(number), Some((head.floor, head.flight.rooms[0])));
        if head.landing.rooms[0].enclosure == Enclosure::OpenAir {
            join(Part::StairHead(number), None);
        }
    }
    for (number, lift) in cars {
        lift.rooms.iter().enumerate().for_each(|(floor, &room)| join(Part::LiftCar(number), Some((floor, room))));
    }
    let zone = |i: usize| match sets.equiv(i, open_air) {
        true => Zone::OUTSIDE,
        false => Zone { graph: id, index: sets.find(i) as u32 },
    };
    parts.iter().enumerate().map(|(i, &part)| (part, zone(i))).collect()
}
