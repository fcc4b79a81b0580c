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
    /// This and those that follow are indoors, and are named after NYU Depth V2's 40 classes where those have one.
    Wall = 18,
    Floor = 19,
    Ceiling = 20,
    /// A leaf or its frame.
    Door = 21,
    Window = 22,
    /// With their rails.
    Stairs = 23,
    Lift = 24,
    /// A cupboard, a wardrobe or a chest of drawers.
    Cabinet = 25,
    Bed = 26,
    /// Or a stool, a bench or a pew.
    Chair = 27,
    /// Or an armchair.
    Sofa = 28,
    Table = 29,
    Desk = 30,
    Shelves = 31,
    /// A kitchen's, a shop's or a bar's.
    Counter = 32,
    Picture = 33,
    Mirror = 34,
    /// Or a blind.
    Curtain = 35,
    Rug = 36,
    /// A television or a monitor.
    Screen = 37,
    /// A refrigerator, a cooker or a machine.
    Appliance = 38,
    Toilet = 39,
    Sink = 40,
    /// Or a shower.
    Bathtub = 41,
    /// A room's lamp.
    Light = 42,
    Plant = 43,
    /// Anything else in a room.
    Prop = 44,
}

impl Class {
    /// In the order of their numbers.
    pub const ALL: &[Self] = {
        use Class::*;
        &[
            Other, Sky, Terrain, Water, Road, Marking, Sidewalk, Ground, Building, Structure, Fence, Tree, Vehicle,
            Lamp, Signal, Furniture, Person, Bicycle, Wall, Floor, Ceiling, Door, Window, Stairs, Lift, Cabinet, Bed,
            Chair, Sofa, Table, Desk, Shelves, Counter, Picture, Mirror, Curtain, Rug, Screen, Appliance, Toilet, Sink,
            Bathtub, Light, Plant, Prop,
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
