//! The colours that go together in one home, shop or office.

use super::finishes::{BRASS, STEEL, cloth, glazed, metal, paint, wood};
use crate::city::landmark::Manner;
use crate::config::Pattern;
use crate::construction::interior::site::Site;
use crate::mesh::{Colour, Finish};
use crate::noise::Seed;

/// Upholstery, a second upholstery, painted furniture, and three accents.
type Scheme = [u32; 6];

const MODERN: [Scheme; 10] = [
    [0x8D9094, 0xC8962E, 0xDAD8D0, 0xD2A038, 0x2F5560, 0xE0D8C6],
    [0x2F5A66, 0xB5683C, 0x35505A, 0xD0884A, 0xD9CCB0, 0x7FA3A0],
    [0xCFC4AE, 0x6E7F5C, 0x8C9C84, 0xB0603E, 0x5E7050, 0xD8B878],
    [0x35456A, 0xC9B79A, 0x2E3C58, 0xD8A24A, 0xC88A78, 0xDCDAD2],
    [0x9A5A34, 0x44484E, 0x3C3F43, 0xD6CBB4, 0x456A62, 0xB8863C],
    [0x4A6B52, 0xD2A898, 0xDDD8CC, 0xD49A8A, 0xC6A452, 0x2F4A3C],
    [0x54575D, 0x7C9CB0, 0xDEDEDA, 0x5E8CAA, 0xD8D2C2, 0xC8583C],
    [0xB4623E, 0xD8CBB0, 0xD4C6A8, 0x2E4E5C, 0xD9A850, 0x8A3E2C],
    [0xD4CEC2, 0x3E5C80, 0x8AA4B4, 0x35567E, 0x9CB8C8, 0xC8A46C],
    [0xC29A3C, 0x3C5C5A, 0x4E6C68, 0x2C4644, 0xDED6C4, 0xA8503A],
];
const PERIOD: [Scheme; 7] = [
    [0x7C2F30, 0xB8A47C, 0xD8CFB4, 0xB8923E, 0x35503E, 0x9A3A30],
    [0x3A5A44, 0x8C5A34, 0x74886C, 0xA8432F, 0xC8A85A, 0xD8CDB0],
    [0xC4B494, 0x50688A, 0x90A8B4, 0x3A5280, 0xB86A50, 0xDCD4BE],
    [0x6A3F28, 0x4A5E48, 0x34503F, 0x96382E, 0xC4A052, 0x2E4460],
    [0x384A70, 0xB89A58, 0xDAD4C2, 0xA8443A, 0xCDB070, 0x6C86A4],
    [0xB07E74, 0x8A9878, 0xB4BEA0, 0x8A4652, 0xD8C8A4, 0x5E7458],
    [0xB48E46, 0x7A3A34, 0xCDBA8C, 0x2F5462, 0xB4562F, 0xDACFB2],
];
const PALE_WOODS: [u32; 4] = [0xBE9A6A, 0xA97E50, 0xCBB088, 0x7E5638];
const DARK_WOODS: [u32; 4] = [0x5E3A26, 0x6E4228, 0x8A6038, 0x4C3426];

pub struct Palette {
    /// Whether it has turned legs, panelled doors and rolled arms.
    pub is_period: bool,
    pub wood: Finish,
    pub paint: Finish,
    /// The wood, the paint or white: for cupboards and shelves.
    pub casework: Finish,
    pub upholstery: [Finish; 2],
    pub accents: [u32; 3],
    /// For handles and legs.
    pub metal: Finish,
    pub worktop: Finish,
    /// For what is the same throughout, such as the shape of its chairs.
    pub seed: Seed,
}

impl Palette {
    pub fn of(site: &Site) -> Self {
        let seed = match site.stair_head {
            Some(_) => site.seed(),
            None => site.interior.unit_seed(site.floor_number, site.room_number),
        };
        let is_period = match site.interior.brief.civic.as_deref() {
            Some(civic) => civic.design().is_none_or(|design| design.manner != Manner::Modern),
            None => seed.named("period").chance(site.building.style.interiors.antiques),
        };
        let (schemes, woods): (&[Scheme], _) = if is_period { (&PERIOD, DARK_WOODS) } else { (&MODERN, PALE_WOODS) };
        let [first, second, painted, accents @ ..] = seed.named("scheme").pick(schemes);
        let timber = wood(seed.named("wood").pick(&woods));
        let metals = if is_period { [BRASS, BRASS, metal(0x38342E)] } else { [STEEL, metal(0x26272A), BRASS] };
        let worktops =
            [wood(0xB48C5C), Pattern::Marble.in_colour(Colour(0xDDDAD2)), glazed(0x38393B), glazed(0xD8D2C4)];
        Self {
            is_period,
            wood: timber,
            paint: paint(painted),
            casework: seed.named("casework").pick(&[timber, timber, timber, paint(painted), paint(0xDEDBD2)]),
            upholstery: [first, second].map(cloth),
            accents,
            metal: seed.named("metal").pick(&metals),
            worktop: seed.named("worktop").pick(&worktops),
            seed,
        }
    }

    pub fn accent(&self, seed: Seed) -> u32 {
        seed.pick(&self.accents)
    }

    /// For a cushion or a cover: an accent, plain or patterned.
    pub fn textile(&self, seed: Seed) -> Finish {
        use Pattern::{Cloth, Sprigs, Stripes, Trellis};
        let patterns =
            if self.is_period { [Cloth, Sprigs, Trellis, Stripes] } else { [Cloth, Cloth, Trellis, Stripes] };
        seed.numbered(1).pick(&patterns).in_colour(Colour(self.accent(seed)))
    }
}
