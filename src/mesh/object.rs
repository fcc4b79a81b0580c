//! What a vertex belongs to, for the `id` and `class` buffers.

/// A kind of thing. The numbers are stored in data sets, so they never change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Class {
    Other = 0,
    Sky = 1,
    Terrain = 2,
    Water = 3,
    Road = 4,
    Marking = 5,
    Sidewalk = 6,
    /// Yards, lawns and squares.
    Ground = 7,
    Building = 8,
    /// Bridges, quays and retaining walls.
    Structure = 9,
    Fence = 10,
    Tree = 11,
    Vehicle = 12,
    Lamp = 13,
    Signal = 14,
    Furniture = 15,
    Person = 16,
    Bicycle = 17,
}

impl Class {
    /// In the order of their numbers.
    pub const ALL: &[Self] = {
        use Class::*;
        &[
            Other, Sky, Terrain, Water, Road, Marking, Sidewalk, Ground, Building, Structure, Fence, Tree, Vehicle,
            Lamp, Signal, Furniture, Person, Bicycle,
        ]
    };

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// The `object` of a vertex or an instance: the class in the top byte, over a 24-bit id. Id 0 is no one thing.
    pub const fn object(self, id: u32) -> u32 {
        (self as u32) << 24 | id & 0xFF_FFFF
    }

    /// The class and id in an `object`.
    pub fn of(object: u32) -> (Self, u32) {
        (Self::ALL.get(object as usize >> 24).copied().unwrap_or(Self::Other), object & 0xFF_FFFF)
    }
}
