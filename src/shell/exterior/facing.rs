//! What a wall is faced with: its material, and the window in each of its bays.

use crate::config::{Glazing, Pattern, Trade};
use crate::geom::Point;
use crate::mesh::{Colour, Finish};

pub const NARROWEST_GLAZED_BAY_M: f64 = 1.7;
/// Doors take few shares of their bays, which keeps the textures of an export few.
const DOOR_SHARES: f64 = 20.0;

/// One window in each bay. Its width, sill and head are shares of the bay's width and the storey's height.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Windows {
    pub width: f64,
    pub sill: f64,
    pub head: f64,
    pub glazing: Glazing,
}

impl Windows {
    pub const NONE: Self = Self::new(0.0, 0.5, 0.5, Glazing::Office);
    pub const SHOP: Self = Self::new(0.84, 0.14, 0.72, Glazing::Shop);
    pub const SMALL: Self = Self::new(0.18, 0.5, 0.73, Glazing::Sash);

    pub const fn new(width: f64, sill: f64, head: f64, glazing: Glazing) -> Self {
        Self { width, sill, head, glazing }
    }

    /// Its width, sill and head as a vertex holds them.
    pub fn bytes(self) -> [u8; 3] {
        [self.width, self.sill, self.head].map(|share| (share * 255.0).round() as u8)
    }

    /// The glazed door that is most like it, in a bay of this size. `widths` are the least and the most, in metres.
    pub(super) fn as_door(self, bay: Point, widths: [f64; 2]) -> Self {
        const HEIGHTS_M: [f64; 2] = [2.1, 2.7];
        const LARGEST_SHARE: f64 = 0.9;
        let fitted = |share: f64, [least, most]: [f64; 2], whole: f64| {
            let least = (least / whole * DOOR_SHARES).ceil() / DOOR_SHARES;
            share.min((most / whole * DOOR_SHARES).floor() / DOOR_SHARES).max(least).min(LARGEST_SHARE)
        };
        let glazing = if self.glazing == Glazing::Arched { Glazing::Sash } else { self.glazing };
        Self::new(fitted(self.width, widths, bay.x), 0.0, fitted(self.head, HEIGHTS_M, bay.y), glazing)
    }
}

/// A wall's material and windows.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Facing {
    pub pattern: Pattern,
    pub colour: Colour,
    pub windows: Windows,
    pub seed: u8,
    /// Of its shutters, timbers or spandrels.
    pub paint: Colour,
    /// Whether its rooms keep the hours of offices.
    pub is_workplace: bool,
    /// What is behind it, if its windows are a shop's.
    pub trade: Trade,
}

impl Facing {
    pub const fn new(pattern: Pattern, colour: Colour, windows: Windows, seed: u8) -> Self {
        Self { pattern, colour, windows, seed, paint: Colour(0x335544), is_workplace: false, trade: Trade::Grocer }
    }

    pub fn with(self, windows: Windows) -> Self {
        Self { windows, ..self }
    }

    /// Without its windows, if bays of this width are too narrow for them.
    pub fn in_bays_of(self, width: f64) -> Self {
        if width < NARROWEST_GLAZED_BAY_M { self.with(Windows::NONE) } else { self }
    }

    /// For a wall that is too small for its framing.
    pub fn unframed(self) -> Self {
        let pattern = match self.pattern {
            Pattern::Panels | Pattern::Spandrels => Pattern::Concrete,
            timbers if timbers.is_timbered() => Pattern::Plaster,
            other => other,
        };
        Self { pattern, ..self }
    }

    pub fn blank(self) -> Finish {
        self.unframed().pattern.in_colour(self.colour)
    }

    /// The seed as a vertex holds it: the low four bits are a shop's trade, or else the lowest marks a workplace.
    pub fn tenant_seed(self) -> u8 {
        if self.is_shop() { self.seed & !15 | self.trade as u8 } else { self.seed & !1 | u8::from(self.is_workplace) }
    }

    pub fn is_blank(self) -> bool {
        self.windows.width == 0.0
    }

    pub fn is_shop(self) -> bool {
        self.windows.glazing == Glazing::Shop
    }
}
