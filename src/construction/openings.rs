//! The odd windows of houses that were built without a drawing: here a small one, there none.

use super::building::Edge;
use super::facade::{Facing, Windows};
use crate::city::Building;
use crate::config::Glazing;

const SMALL: Windows = Windows::new(0.18, 0.5, 0.73, Glazing::Sash);
/// Of the odd bays, this share is blind.
const BLIND: f64 = 0.55;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Opening {
    Usual,
    Small,
    Blind,
}

impl Building {
    /// `floor` is negative under the ground floor.
    pub(super) fn opening(&self, (start, _): Edge, bay: u32, floor: i32) -> Opening {
        let share = self.style.odd_windows;
        if share == 0.0 || self.topping.is_some() {
            return Opening::Usual;
        }
        let luck = self.seed.named("opening").at(start.as_ivec2()).at((bay as i32, floor).into()).unit();
        if luck >= share {
            Opening::Usual
        } else if luck < BLIND * share {
            Opening::Blind
        } else {
            Opening::Small
        }
    }
}

impl Facing {
    /// A shop front and a blank wall stay as they are.
    pub fn opened(self, opening: Opening) -> Self {
        match opening {
            _ if self.is_blank() || self.windows.glazing == Glazing::Shop => self,
            Opening::Usual => self,
            Opening::Small => self.with(SMALL),
            Opening::Blind => self.with(Windows::NONE),
        }
    }

    pub fn is_blank(self) -> bool {
        self.windows.width == 0.0
    }
}
