//! The ids of rooms, doors and furniture, for the `id` buffer and for data sets.
//!
//! Each building has a run of ids, by its floor area, so none has to be planned for another's sake. The runs follow each
//! other in the plan's order, and start over after about a million square metres of floor.

use super::Constructor;
use crate::city::Building;
use crate::mesh::Class;
use crate::shell::{Floor, Interior};
use std::ops::Range;

/// Those below are the buildings', and those above the traffic's.
const IDS: Range<u32> = 1 << 20..1 << 22;
/// A room has one id for each square metre, and these besides.
const SPARE_IDS_A_ROOM: u64 = 12;
const SPARE_IDS_A_FLOOR: u64 = 64;
/// Enough for a floor whose rooms have 6 m² on average.
const IDS_A_SQUARE_METRE: f64 = 3.2;

/// What an id of a floor stands for, by indices.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum IndoorThing {
    Doorway(usize),
    Room(usize),
    Piece { room: usize, piece: usize },
}

/// Gives the `object` for the vertices of one floor.
pub struct FloorLabels {
    ids: Range<u32>,
    first: u64,
    /// Counted from `first`: where each room's ids start, and where the last one's end. The doorways' come before them.
    starts: Vec<u64>,
}

impl FloorLabels {
    /// For its walls, floor, ceiling, windows, stairs and lift.
    pub fn room(&self, class: Class, room: usize) -> u32 {
        self.object(class, self.starts[room])
    }

    /// For a leaf and its frame.
    pub fn doorway(&self, doorway: usize) -> u32 {
        self.object(Class::Door, doorway as u64)
    }

    /// For a piece of furniture, a lamp or a person, by its number in the room. Those past the room's share have id 0.
    pub fn piece(&self, class: Class, room: usize, piece: usize) -> u32 {
        let number = self.starts[room] + 1 + piece as u64;
        if number < self.starts[room + 1] { self.object(class, number) } else { class.object(0) }
    }

    /// How many ids it has.
    pub fn count(&self) -> u32 {
        self.starts[self.starts.len() - 1] as u32
    }

    /// The place of an id among its own.
    pub fn number(&self, id: u32) -> Option<u64> {
        let all = self.ids.len() as u64;
        let number = (u64::from(id.checked_sub(self.ids.start)?) + all - self.first % all) % all;
        (number < u64::from(self.count())).then_some(number)
    }

    pub fn thing(&self, id: u32) -> Option<IndoorThing> {
        let number = self.number(id)?;
        match self.starts.partition_point(|&start| start <= number) {
            0 => Some(IndoorThing::Doorway(number as usize)),
            next => Some(match (number - self.starts[next - 1]) as usize {
                0 => IndoorThing::Room(next - 1),
                place => IndoorThing::Piece { room: next - 1, piece: place - 1 },
            }),
        }
    }

    fn object(&self, class: Class, number: u64) -> u32 {
        class.object(self.ids.start + ((self.first + number) % self.ids.len() as u64) as u32)
    }
}

fn ids_a_floor(building: &Building) -> u64 {
    SPARE_IDS_A_FLOOR + (IDS_A_SQUARE_METRE * building.footprint.area()) as u64
}

impl Constructor {
    /// A city of over a million buildings leaves fewer.
    pub fn indoor_ids(&self) -> Range<u32> {
        (self.plan.buildings.len() as u32 + 1).clamp(IDS.start, IDS.end - IDS.start)..IDS.end
    }

    /// For each building, how many ids those before it take; and then how many all do.
    fn indoor_ids_before(&self) -> &[u64] {
        self.index.indoor_ids_before.get_or_init(|| {
            running_sums(0, self.plan.buildings.iter().map(|it| ids_a_floor(it) * u64::from(it.floors + 1)))
        })
    }

    #[cfg(feature = "viewer")]
    pub fn do_indoor_ids_repeat(&self) -> bool {
        self.indoor_ids_before()[self.plan.buildings.len()] > self.indoor_ids().len() as u64
    }

    /// A building's stair heads follow its last floor. Each has an id for its doorway, and one for itself.
    pub fn stair_head_labels(&self, building: usize, interior: &Interior, head: usize) -> FloorLabels {
        let roof = self.floor_labels(building, interior.floors.len(), &interior.stair_heads[head].landing);
        FloorLabels { first: roof.first + 2 * head as u64, starts: vec![1, 2], ..roof }
    }

    /// `number` is the floor's.
    pub fn floor_labels(&self, building: usize, number: usize, floor: &Floor) -> FloorLabels {
        let shares = floor.rooms.iter().map(|room| SPARE_IDS_A_ROOM + room.outline.area() as u64);
        FloorLabels {
            ids: self.indoor_ids(),
            first: self.indoor_ids_before()[building] + number as u64 * ids_a_floor(&self.plan.buildings[building]),
            starts: running_sums(floor.doorways.len() as u64, shares),
        }
    }
}

fn running_sums(first: u64, terms: impl Iterator<Item = u64>) -> Vec<u64> {
    let mut sums = vec![first];
    for term in terms {
        sums.push(sums[sums.len() - 1] + term);
    }
    sums
}
