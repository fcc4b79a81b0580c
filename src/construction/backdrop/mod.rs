//! The pictures that a facade shows besides its pattern: the grime on its wall, and what is behind its glass.

mod canvas;
mod grime;
mod hangings;
mod rooms;

use super::pattern::Ironwork;
use super::stencil::Stencil;
use crate::config::{Pattern, Trade};

pub use grime::GRIME_M;
pub use hangings::HANGING_PICTURE_M;
pub use rooms::{ROOM_M, ROOM_WALL};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Backdrop {
    Grime,
    Home,
    Office,
    Grocery,
    Library,
    Cafe,
    Boutique,
    Curtain,
    Roller,
    Slats,
    Display,
    Tables,
}

impl Backdrop {
    pub const ALL: [Self; 12] = {
        use Backdrop::*;
        [Grime, Home, Office, Grocery, Library, Cafe, Boutique, Curtain, Roller, Slats, Display, Tables]
    };

    pub fn inside(trade: Trade) -> Self {
        use Trade::*;
        match trade {
            Grocer | Market | Flowers => Self::Grocery,
            Books | Music => Self::Library,
            Bakery | Cafe | Bistro | Noodles | Pizza | Hotel => Self::Cafe,
            Tailor | Gallery | Barber | Cycles => Self::Boutique,
            Bank => Self::Office,
        }
    }

    /// They follow the patterns, the stencils and the ironwork.
    pub fn layer(self) -> usize {
        Pattern::ALL.len() + Stencil::ALL.len() + Ironwork::ALL.len() + self as usize
    }

    /// A layer's bytes.
    pub fn paint(self) -> Vec<u8> {
        let canvas = match self {
            Self::Grime => return grime::paint(),
            Self::Home => rooms::home(),
            Self::Office => rooms::office(),
            Self::Grocery => rooms::grocery(),
            Self::Library => rooms::library(),
            Self::Cafe => rooms::cafe(),
            Self::Boutique => rooms::boutique(),
            Self::Curtain => hangings::curtain(),
            Self::Roller => hangings::roller(),
            Self::Slats => hangings::slats(),
            Self::Display => hangings::display(),
            Self::Tables => hangings::tables(),
        };
        canvas.into_bytes()
    }
}
