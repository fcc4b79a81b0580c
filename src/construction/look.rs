//! What each building draws from its style: its colours, its windows and its ornaments.

use super::facade::{Facing, Windows};
use crate::city::Building;
use crate::config::{Glazing, Paint, Pattern, Roof, Wall};
use crate::mesh::{Colour, Finish};
use crate::noise::Random;

const FLAT_ROOFS: [u32; 5] = [0x77777A, 0x8D8A84, 0x5F6064, 0x9A968C, 0x6E6A62];
const SLATES: [u32; 3] = [0x4E545D, 0x5D6068, 0x57504C];
const CIVIC_STONES: [u32; 3] = [0xD9CFB6, 0xC9BBA0, 0xDDD8CA];

#[derive(Debug, Clone, Copy)]
pub struct Look {
    pub upper: Facing,
    /// The ground floor, on the street side.
    pub street_level: Facing,
    /// The tiers above a podium.
    pub tower: Facing,
    pub roof: Finish,
    pub flat_roof: Finish,
    pub trim: Finish,
    /// For the door, and a shop's sign and awning.
    pub accent: Colour,
    /// A hall of stone, whose windows are several floors high.
    pub is_civic: bool,
}

impl Building {
    /// Whether it is among the `share` of buildings that have a feature.
    pub(super) fn has(&self, feature: &str, share: f64) -> bool {
        self.seed.named(feature).unit() < share
    }
}

impl Look {
    pub fn of(building: &Building, random: &mut Random) -> Self {
        let (style, seed) = (&*building.style, random.below(256) as u8);
        let is_civic = building.topping.is_some_and(|topping| topping.crown.is_civic());
        let mut facing = |walls: &[Wall]| {
            let mut left = random.unit() * walls.iter().map(|wall| wall.share).sum::<f64>();
            let wall = walls.iter().find(|wall| {
                left -= wall.share;
                left < 0.0
            });
            // Few shades and widths keep the textures of an export few.
            wall.filter(|wall| !wall.colors.is_empty()).map(|wall| Facing {
                pattern: wall.pattern,
                colour: pick(&wall.colors, random).shaded(random.pick(&[0.92, 1.0])),
                windows: Windows::new(wall.window.at(random.pick(&[0.0, 1.0])), wall.sill, wall.head, wall.glazing),
                seed,
                paint: Colour(0x335544),
            })
        };
        let [upper, tower, base] = [&style.walls, &style.towers, &style.bases].map(|walls| facing(walls));
        let hall = Facing::new(
            Pattern::Ashlar,
            Colour(random.pick(&CIVIC_STONES)),
            Windows::new(0.42, 0.3, 0.86, Glazing::Arched),
            seed,
        );
        let mut upper = upper.filter(|_| !is_civic).unwrap_or(hall);
        let street_level = match base {
            _ if is_civic => hall,
            _ if building.has("shop", style.shops) => base.unwrap_or(upper).with(Windows::SHOP),
            _ => base.unwrap_or(upper),
        };
        if building.has("balconies", style.balconies) && !is_civic {
            upper.windows.sill = 0.06;
        }
        let roofing = &style.roofings[random.below(style.roofings.len())];
        let roof = match building.roof {
            Roof::Mansard if style.roofings.len() > 1 => Pattern::Tiles.in_colour(Colour(random.pick(&SLATES))),
            _ => roofing.pattern.in_colour(pick(&roofing.colors, random)),
        };
        Self {
            upper,
            street_level,
            tower: tower.unwrap_or(upper),
            roof,
            flat_roof: Pattern::Concrete.in_colour(Colour(random.pick(&FLAT_ROOFS))),
            trim: Pattern::Plaster.in_colour(upper.colour.mixed(Colour(0xDDD8CA), 0.65)),
            accent: pick(&style.accents, random),
            is_civic,
        }
    }
}

fn pick(paints: &[Paint], random: &mut Random) -> Colour {
    Colour(random.pick(paints).0)
}
