//! How each kind of line and area in a floor plan looks.

use crate::export::map::{Colour, Layer, Shape};
use crate::shell::RoomUse;

pub const PAPER: Colour = 0xFFFFFF;
pub const INK: Colour = 0x2B2F36;
pub const FAINT_INK: Colour = 0x6D727A;
/// The least width of a line, in pixels.
const HAIRLINE: f64 = 0.6;

/// In the order in which they are drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pen {
    /// Of the storey below.
    Roof,
    Deck,
    Threshold,
    /// Open to a room below.
    Void,
    Floor(Zone),
    Rug,
    /// Seen down a well.
    LowerTread,
    Furniture,
    /// What is above the cut.
    Overhead,
    Tread,
    Swing,
    Rail,
    Window,
    Glass,
    Wall,
    Leaf,
    Arrow,
    Arrowhead,
}

/// The rooms that share a tint.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Zone {
    Circulation,
    Living,
    Cooking,
    Sleeping,
    Washing,
    Working,
    Trading,
    Storing,
    Outdoors,
}

impl From<RoomUse> for Zone {
    fn from(purpose: RoomUse) -> Self {
        use RoomUse::*;
        match purpose {
            Hall | Lobby | Corridor | Stair | Lift | Gallery | Concourse | Platform => Self::Circulation,
            Kitchen | Canteen => Self::Cooking,
            Bedroom => Self::Sleeping,
            Bathroom | Toilet => Self::Washing,
            Study | Office | Meeting | Workshop | Classroom | Library => Self::Working,
            Shop | Cafe | Market => Self::Trading,
            Store | Warehouse | Vestry => Self::Storing,
            Court | Rampart | Pitch | Stand => Self::Outdoors,
            _ => Self::Living,
        }
    }
}

impl Zone {
    fn tint(self) -> Colour {
        match self {
            Self::Circulation => 0xF4F2ED,
            Self::Living => 0xF7E9CF,
            Self::Cooking => 0xF5DFCB,
            Self::Sleeping => 0xE3EBD9,
            Self::Washing => 0xD9E9EF,
            Self::Working => 0xE1E4F0,
            Self::Trading => 0xF3DEDC,
            Self::Storing => 0xE6E3DD,
            Self::Outdoors => 0xE4EEDC,
        }
    }
}

impl Pen {
    /// Its fill, and its line's colour and width in metres.
    fn look(self) -> (Option<Colour>, Option<(Colour, f64)>) {
        match self {
            Self::Roof => (Some(0xF3F3F2), Some((0xB9BCC0, 0.02))),
            Self::Deck => (Some(0xE9E6DF), Some((0xA5A8AC, 0.015))),
            Self::Threshold => (Some(Zone::Circulation.tint()), None),
            Self::Void => (Some(0xDFE1E4), None),
            Self::Floor(zone) => (Some(zone.tint()), None),
            Self::Rug => (Some(0xF8F5EE), Some((0xD5CDBD, 0.012))),
            Self::LowerTread => (Some(0xE9E8E5), Some((0x989CA2, 0.015))),
            Self::Furniture => (Some(PAPER), Some((0x7C8189, 0.016))),
            Self::Overhead => (None, Some((0xA5A8AC, 0.012))),
            Self::Tread => (Some(PAPER), Some((0x555A62, 0.016))),
            Self::Swing => (None, Some((0x989CA2, 0.012))),
            Self::Rail => (None, Some((0x555A62, 0.04))),
            Self::Window => (Some(PAPER), Some((0x555A62, 0.016))),
            Self::Glass => (Some(0x9CCAE4), Some((0x4F7F9C, 0.012))),
            Self::Wall => (Some(INK), Some((INK, 0.008))),
            Self::Leaf => (None, Some((INK, 0.035))),
            Self::Arrow => (None, Some((0xB5482F, 0.02))),
            Self::Arrowhead => (Some(0xB5482F), None),
        }
    }

    pub fn layer(self, shapes: Vec<Shape>, pixels_per_metre: f64) -> Layer {
        let name = match self {
            Self::Floor(zone) => format!("rooms {zone:?}"),
            _ => format!("{self:?}"),
        };
        let (fill, line) = self.look();
        let stroke = line.map(|(colour, width)| (colour, HAIRLINE.max(width * pixels_per_metre)));
        Layer { name: name.to_lowercase(), fill, stroke, shapes }
    }
}
