//! What each building draws from its style: its colours, its windows and its ornaments.

use super::{Facing, Windows};
use crate::city::{Building, Part};
use crate::config::{Covering, Glazing, Paint, Pattern, Roof, Trade, Wall};
use crate::mesh::{Colour, Finish};
use crate::noise::Random;

const SLATES: [u32; 3] = [0x4E545D, 0x5D6068, 0x57504C];
const CIVIC_STONES: [u32; 3] = [0xD9CFB6, 0xC9BBA0, 0xDDD8CA];

#[derive(Debug, Clone, Copy)]
pub struct Look {
    pub upper: Facing,
    /// The ground floor, on the street side.
    pub street_level: Facing,
    /// Away from the street.
    pub back: Facing,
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
    /// Whether it is a hall of stone, under a steeple, a clock or a dome.
    pub(super) fn is_civic(&self) -> bool {
        self.topping.is_some_and(|it| it.crown.is_civic())
    }
}

impl Look {
    pub fn of(building: &Building, shop_share: f64, random: &mut Random) -> Self {
        let (style, seed) = (&*building.style, random.below(256) as u8);
        let is_civic = building.is_civic();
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
                paint: chosen(building, "paint", &wall.paints),
                is_workplace: building.is_workplace(wall.glazing),
                trade: Trade::Grocer,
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
            _ if building.has("shop", shop_share) => base.unwrap_or(upper).with(Windows::SHOP),
            _ => base.unwrap_or(upper),
        };
        if building.has("balconies", style.balconies) && !is_civic {
            upper.windows.sill = 0.06;
        }
        let mut back = upper;
        if building.has("bare back", style.bare_backs) && !is_civic {
            let shade = building.seed.named("bricks").stream().pick(&[0.85, 1.0, 1.15]);
            (back.pattern, back.colour) = (style.masonry.pattern, Colour(style.masonry.color.0).shaded(shade));
        }
        let roof = match building.roof {
            Roof::Mansard if style.roofings.len() > 1 => Pattern::Tiles.in_colour(Colour(random.pick(&SLATES))),
            _ => covered(&style.roofings, random),
        };
        Self {
            upper,
            street_level,
            back,
            tower: tower.unwrap_or(upper),
            roof,
            flat_roof: covered(&style.decks, random),
            trim: Pattern::Plaster.in_colour(if upper.pattern.is_timbered() {
                upper.paint
            } else {
                upper.colour.mixed(Colour(0xDDD8CA), style.trim)
            }),
            accent: pick(&style.accents, random),
            is_civic,
        }
    }

    /// With the materials and colours that a map gives to a part.
    pub fn clad(mut self, part: &Part) -> Self {
        const CURTAIN_WALL: Windows = Windows::new(0.97, 0.12, 0.98, Glazing::CurtainWall);
        let usual = self.upper.colour;
        for facing in [&mut self.upper, &mut self.street_level, &mut self.back, &mut self.tower] {
            facing.pattern = part.walls.pattern.unwrap_or(facing.pattern);
            facing.colour = part.walls.colour.map_or(facing.colour, Colour);
            if part.walls.is_glass && facing.windows.glazing != Glazing::Shop {
                facing.windows = CURTAIN_WALL;
            }
        }
        if self.upper.colour != usual {
            self.trim.colour = self.upper.colour.mixed(Colour(0xDDD8CA), 0.35);
        }
        for finish in [&mut self.roof, &mut self.flat_roof] {
            let colour = part.roofing.colour.map_or(finish.colour, Colour);
            *finish = part.roofing.pattern.map_or(Finish { colour, ..*finish }, |pattern| pattern.in_colour(colour));
        }
        self
    }

    /// For a church whose windows are laid on its walls.
    pub fn blank(self) -> Self {
        let wall = self.upper.unframed().with(Windows::NONE);
        Self { upper: wall, street_level: wall, back: wall, tower: wall, is_civic: true, ..self }
    }

    pub fn has_shop(&self) -> bool {
        self.street_level.is_shop()
    }

    /// For windows with no room for shutters.
    pub fn unshuttered(&self) -> Glazing {
        let glazing = self.upper.windows.glazing;
        if glazing == Glazing::Shuttered { Glazing::Sash } else { glazing }
    }

    /// Vaults of stone under the ground floor, on a slope.
    pub fn undercroft(&self, building: &Building) -> Option<Facing> {
        const VAULT: Windows = Windows::new(0.3, 0.25, 0.72, Glazing::Arched);
        let stone = &building.style.retaining;
        let facing = Facing::new(stone.pattern, Colour(stone.color.0), VAULT, self.upper.seed);
        building.has("undercroft", building.style.undercrofts).then_some(facing)
    }

    /// The wall under a stoop's ground floor. A low one has no windows.
    pub fn basement(&self, building: &Building) -> Facing {
        const LOWEST_LIT_M: f64 = 1.0;
        let windows = Windows::new(self.upper.windows.width, 0.14, 0.76, self.unshuttered());
        let facing = Facing { colour: self.street_level.colour.shaded(0.86), ..self.street_level.unframed() };
        facing.with(if building.stoop_height() < LOWEST_LIT_M { Windows::NONE } else { windows })
    }
}

fn pick(paints: &[Paint], random: &mut Random) -> Colour {
    Colour(random.pick(paints).0)
}

pub fn covered(coverings: &[Covering], random: &mut Random) -> Finish {
    let covering = &coverings[random.below(coverings.len())];
    covering.pattern.in_colour(pick(&covering.colors, random))
}

/// One of some colours, the same all over a building.
pub fn chosen(building: &Building, purpose: &str, paints: &[Paint]) -> Colour {
    Colour(paints[(building.seed.named(purpose).unit() * paints.len() as f64) as usize].0)
}
