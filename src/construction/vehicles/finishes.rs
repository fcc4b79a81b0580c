//! What vehicles are made of. Each is a smooth patterned finish, with a [`Role`] in place of the pattern's repeats.
//! A number that the role needs takes the pattern's place.

use crate::construction::pattern::glossy;
use crate::mesh::Finish;

/// What `shaders/vehicle.vert` does with a vertex. Those of users' models have none, which is 0.
#[derive(Clone, Copy)]
pub enum Role {
    Fixed = 1,
    Paint,
    /// The gap between two panels, which stays a pixel wide and fades into the paint instead.
    Seam,
    Headlamp,
    TailLamp,
    BrakeLamp,
    Indicator,
    /// It glows a little after dark.
    Backlit,
    Pane,
    Wheel,
    SteeredWheel,
    PlateLetter,
    RouteDigit,
    SignLetter,
    ContactShadow,
}

pub const fn with_role(role: Role, mut finish: Finish) -> Finish {
    finish.detail[1] = role as u8;
    finish
}

pub const fn made_of(role: Role, colour: u32, gloss: u8) -> Finish {
    with_role(role, glossy(colour, gloss, 0).untinted())
}

pub const fn fixed(colour: u32, gloss: u8) -> Finish {
    made_of(Role::Fixed, colour, gloss)
}

/// Little of the sky reaches it.
const fn sheltered(openness: u8, finish: Finish) -> Finish {
    Finish { openness, ..finish }
}

pub const PAINT: Finish = with_role(Role::Paint, glossy(0xFFFFFF, 205, 0).clear_coated());
pub const SEAM: Finish = made_of(Role::Seam, 0x101010, 60);
pub const WHITE_PANEL: Finish = fixed(0xDEDEDA, 150);
pub const PLASTIC: Finish = fixed(0x2A2B2D, 105);
pub const GLOSS_BLACK: Finish = fixed(0x0C0D0F, 205).clear_coated();
pub const VENT: Finish = fixed(0x0B0B0C, 20);
pub const CHROME: Finish = fixed(0xD0D3D6, 230).metallic();
pub const ALLOY: Finish = fixed(0xB4B7BA, 150).with_metalness(10);
pub const STEEL: Finish = fixed(0x8B8F93, 130).with_metalness(9);
pub const BRAKE_DISC: Finish = sheltered(110, fixed(0x6A6562, 140).with_metalness(12));
pub const RUBBER: Finish = fixed(0x29292A, 80);
pub const UNDERSIDE: Finish = sheltered(70, fixed(0x121213, 10));
pub const MIRROR: Finish = fixed(0xB4BCC2, 255).metallic();
pub const PLATE: Finish = fixed(0xE8E8E2, 90);

pub const PANE: Finish = made_of(Role::Pane, 0x121C1E, 250);
/// Glass from too far away to see through.
pub const DARK_GLASS: Finish = fixed(0x14191C, 245).clear_coated();

pub const LAMP_HOUSING: Finish = made_of(Role::Headlamp, 0x44494F, 225).with_metalness(9).clear_coated();
pub const HEADLAMP: Finish = made_of(Role::Headlamp, 0xD5DBE0, 190).with_metalness(8).clear_coated();
pub const TAIL_LAMP: Finish = made_of(Role::TailLamp, 0x760C10, 225).clear_coated();
pub const BRAKE_LAMP: Finish = made_of(Role::BrakeLamp, 0x560A0E, 225).clear_coated();
pub const REFLECTOR: Finish = fixed(0x701014, 200);
pub const REVERSING_LAMP: Finish = fixed(0xBFC0C2, 225);
pub const INDICATOR: Finish = made_of(Role::Indicator, 0xB87A2C, 225);

pub const DASHBOARD: Finish = sheltered(220, fixed(0x505256, 50));
pub const DOOR_TRIM: Finish = sheltered(190, fixed(0x62636A, 30));
pub const HEADLINING: Finish = fixed(0xA9A7A2, 10);
pub const UPHOLSTERY: Finish = sheltered(220, fixed(0x707178, 20));
pub const CARPET: Finish = sheltered(120, fixed(0x28282A, 0));
pub const DIAL: Finish = made_of(Role::Backlit, 0xA9C2D2, 60);
pub const SCREEN: Finish = made_of(Role::Backlit, 0x24405A, 200);
