//! How each building looks: its colours, and the rhythm of its windows. `materials/facade.glsl` draws them.

use super::pattern::Pattern;
use crate::city::{Building, Roof};
use crate::config::Style;
use crate::geom::Point;
use crate::mesh::{Colour, Finish, MeshBuilder};
use crate::noise::Random;
use glam::DVec2;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Glazing {
    Sash,
    Office,
    Shop,
    CurtainWall,
}

/// One window in each bay. Its width, sill and head are shares of the bay's width and the storey's height.
#[derive(Debug, Clone, Copy)]
pub struct Windows {
    pub width: f64,
    pub sill: f64,
    pub head: f64,
    pub glazing: Glazing,
}

impl Windows {
    pub const NONE: Self = Self::new(0.0, 0.5, 0.5, Glazing::Office);
    pub const SHOP: Self = Self::new(0.84, 0.14, 0.72, Glazing::Shop);

    pub const fn new(width: f64, sill: f64, head: f64, glazing: Glazing) -> Self {
        Self { width, sill, head, glazing }
    }
}

/// A wall's material and windows.
#[derive(Debug, Clone, Copy)]
pub struct Facing {
    pub pattern: Pattern,
    pub colour: Colour,
    pub windows: Windows,
    pub seed: u8,
}

impl Facing {
    pub fn with(self, windows: Windows) -> Self {
        Self { windows, ..self }
    }

    pub fn blank(self) -> Finish {
        self.pattern.in_colour(self.colour)
    }

    /// A wall of whole bays and whole storeys, the lowest of which is the building's floor number `first`.
    pub fn wall(
        self,
        (a, b): (Point, Point),
        heights: [f64; 2],
        bays: u32,
        (first, floors): (u32, u32),
        mesh: &mut MeshBuilder,
    ) {
        let byte = |share: f64| (share * 255.0).round() as u8;
        let bay = DVec2::new(a.distance(b) / f64::from(bays), (heights[1] - heights[0]) / f64::from(floors));
        let Windows { width, sill, head, glazing } = if bay.x < 1.7 { Windows::NONE } else { self.windows };
        let finish = Finish {
            detail: [self.pattern as u8, self.seed, byte(bay.x / 12.75).max(1), byte(bay.y / 12.75).max(1)],
            shape: [byte(width), byte(sill), byte(head), glazing as u8],
            ..Finish::plain(self.colour)
        };
        let normal = -(b - a).normalize().perp().extend(0.0);
        // Each wall starts at a bay number of its own, so that no two light up alike.
        let start = DVec2::new((a.x * 3.0 + a.y * 7.0).floor().rem_euclid(32.0), first.into());
        let corner = |(end, level): (u32, u32)| {
            (
                [a, b][end as usize].extend(heights[level as usize]),
                normal,
                start + DVec2::new((end * bays).into(), (level * floors).into()),
            )
        };
        mesh.fan([(0, 0), (1, 0), (1, 1), (0, 1)].map(corner), finish);
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Look {
    pub upper: Facing,
    /// The ground floor, on the street side.
    pub street_level: Facing,
    /// The tiers above a podium.
    pub tower: Facing,
    pub roof: Finish,
    pub trim: Finish,
    /// For the door, and a shop's sign and awning.
    pub accent: Colour,
}

const PLASTERS: [u32; 10] =
    [0xE4D5B2, 0xD8A873, 0xC47C5E, 0xE2DDD0, 0xB3BFA8, 0xA5B8C6, 0xDFBE6E, 0xD6B0A0, 0xEBE3C8, 0xCDBFA4];
const BRICKS: [u32; 5] = [0x9A5641, 0x834838, 0xAE7B5A, 0x74503F, 0xA86348];
const STONES: [u32; 6] = [0xCFC4AC, 0xB8AF9F, 0xD9D3C5, 0x9E9890, 0xB9987C, 0x7F7C7A];
const GLASSES: [u32; 6] = [0x4A6B85, 0x3F6A6C, 0x2E3C4C, 0x6C8496, 0x6B5B45, 0x35577F];
const SIDINGS: [u32; 7] = [0xE8E5DA, 0xC9D2D6, 0xD9CDA6, 0x8FA39A, 0x9C4A3E, 0x7F93A8, 0xD6C3AE];
const SHEETS: [u32; 6] = [0x9AA3A8, 0x6F8796, 0xB9B4A4, 0x8C5A48, 0x69806F, 0xC2C4C2];
const CLAYS: [u32; 5] = [0xA2573C, 0x8C4A38, 0xB2683F, 0x7A4A3C, 0x55585E];
const SLATES: [u32; 3] = [0x4E545D, 0x5D6068, 0x57504C];
const ACCENTS: [u32; 7] = [0x24493A, 0x7A2328, 0x22395C, 0x4A3222, 0x26282B, 0xB0772A, 0x2F6A6E];

impl Look {
    pub fn of(building: &Building, random: &mut Random) -> Self {
        let seed = random.below(256) as u8;
        let mut facing = |pattern: Pattern, colours: &[u32], windows: Windows| Facing {
            pattern,
            colour: Colour(random.pick(colours)).shaded(random.between(0.9, 1.04)),
            windows,
            seed,
        };
        let [kind, size, shop] = [0, 1, 2].map(|draw| building.seed.numbered(draw).unit());
        let sash = Windows::new(0.34 + 0.12 * size, 0.28 - 0.08 * size, 0.8, Glazing::Sash);
        let upper = match building.style {
            Style::Townhouse if kind < 0.3 => facing(Pattern::Brick, &BRICKS, sash),
            Style::Townhouse => facing(Pattern::Plaster, &PLASTERS, sash),
            Style::Suburb if kind < 0.25 => facing(Pattern::Brick, &BRICKS, Windows { sill: 0.33, ..sash }),
            Style::Suburb => facing(Pattern::Boards, &SIDINGS, Windows { sill: 0.33, ..sash }),
            Style::Industrial if kind < 0.3 => {
                facing(Pattern::Brick, &BRICKS, Windows::new(0.6, 0.35, 0.85, Glazing::Office))
            }
            Style::Industrial => facing(Pattern::Sheet, &SHEETS, Windows::new(0.85, 0.68, 0.86, Glazing::Office)),
            Style::Downtown if kind < 0.15 => {
                facing(Pattern::Brick, &BRICKS, Windows::new(0.55, 0.25, 0.82, Glazing::Sash))
            }
            Style::Downtown if kind < 0.35 => {
                facing(Pattern::Plaster, &STONES, Windows::new(1.0, 0.32, 0.85, Glazing::Office))
            }
            Style::Downtown if kind < 0.5 => {
                facing(Pattern::Ashlar, &STONES, Windows::new(0.58, 0.06, 0.94, Glazing::Office))
            }
            Style::Downtown => {
                facing(Pattern::Ashlar, &STONES, Windows::new(0.55 + 0.25 * size, 0.24, 0.84, Glazing::Office))
            }
        };
        let tower = if kind > 0.58 {
            facing(Pattern::Smooth, &GLASSES, Windows::new(0.97, 0.2 * size, 0.98, Glazing::CurtainWall))
        } else {
            upper
        };
        let street_level = match building.style {
            Style::Downtown => facing(Pattern::Ashlar, &STONES, Windows::SHOP),
            Style::Townhouse if shop < 0.4 => upper.with(Windows::SHOP),
            Style::Townhouse if shop < 0.65 => {
                facing(Pattern::Ashlar, &STONES, Windows { sill: 0.3, head: 0.76, ..sash })
            }
            _ => upper,
        };
        let roof = match (building.roof, building.style) {
            (Roof::Flat, _) => {
                Pattern::Concrete.in_colour(Colour(random.pick(&[0x77777A, 0x8D8A84, 0x5F6064, 0x9A968C])))
            }
            (_, Style::Industrial) => Pattern::Sheet.in_colour(Colour(random.pick(&SHEETS)).shaded(0.85)),
            (Roof::Mansard, _) => Pattern::Tiles.in_colour(Colour(random.pick(&SLATES))),
            (_, Style::Suburb) if random.chance(0.55) => Pattern::Tiles.in_colour(Colour(random.pick(&SLATES))),
            _ => Pattern::Tiles.in_colour(Colour(random.pick(&CLAYS))),
        };
        let trim = Pattern::Plaster.in_colour(upper.colour.mixed(Colour(0xDDD8CA), 0.7));
        Self { upper, street_level, tower, roof, trim, accent: Colour(random.pick(&ACCENTS)) }
    }
}
