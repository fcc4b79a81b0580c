//! What furniture is made of.

use crate::config::Pattern;
use crate::construction::pattern::glossy;
use crate::mesh::{Colour, Finish};

pub const WHITE: Finish = paint(0xE6E4DE);
pub const BLACK: Finish = paint(0x222325);
pub const GREY: Finish = paint(0x8C9094);
pub const STEEL: Finish = metal(0xA9ADB0);
pub const CHROME: Finish = metal(0xC4C8CC);
pub const BRASS: Finish = metal(0xB8934A);
pub const PORCELAIN: Finish = glossy(0xE8E8E4, 185, 0);
pub const DARK_GLASS: Finish = glossy(0x111417, 225, 0);
pub const PAPER: Finish = matte(0xE6E2D6);
pub const CARDBOARD: Finish = matte(0xB08A5A);
pub const PINE: Finish = wood(0xC2A274);
/// These glow while the room's lamps are on.
pub const BULB: Finish = glossy(0xFFF0D6, 60, 255);
pub const DIFFUSER: Finish = glossy(0xF4F4EE, 40, 255);
pub const SHADE: Finish = glossy(0xEED3A0, 10, 105);

pub const fn paint(colour: u32) -> Finish {
    glossy(colour, 70, 0)
}

pub const fn matte(colour: u32) -> Finish {
    glossy(colour, 15, 0)
}

pub const fn glazed(colour: u32) -> Finish {
    glossy(colour, 170, 0)
}

pub const fn metal(colour: u32) -> Finish {
    glossy(colour, 200, 0)
}

pub const fn wood(colour: u32) -> Finish {
    Pattern::Grain.in_colour(Colour(colour))
}

pub const fn cloth(colour: u32) -> Finish {
    Pattern::Cloth.in_colour(Colour(colour))
}

/// It glows at all hours.
pub const fn screen(colour: u32) -> Finish {
    Finish { shape: [110, 0, 0, 0], ..glossy(colour, 120, 0) }
}

/// The same, in a recess that little light reaches.
pub const fn shaded(finish: Finish) -> Finish {
    Finish { openness: 140, ..finish }
}

/// Darker below 1 and lighter above.
pub fn toned(finish: Finish, factor: f64) -> Finish {
    let channel = |byte: u8| (f64::from(byte) * factor).min(255.0) as u8;
    Finish { colour: Colour(u32::from_be_bytes(finish.colour.0.to_be_bytes().map(channel))), ..finish }
}
