//! The board over a shop, how it is lit, and the light that spills from the windows under it.

use super::Front;
use crate::config::{Pattern, Trade};
use crate::construction::lights_out::lit_within;
use crate::construction::pattern::glossy;
use crate::construction::props::Bulb;
use crate::construction::stencil::Stencil;
use crate::construction::trim::{IRON, band};
use crate::construction::{Detail, Meshes};
use crate::mesh::{Colour, Finish, linear};
use crate::noise::Seed;
use crate::scene::{Light, Optics};
use crate::shell::exterior::{Edge, Shop};
use glam::{DVec3, FloatExt, Vec3};

const DEPTH_M: f64 = 0.07;
/// On a board whose red, green and blue add up to more than this, the letters are dark.
const PALEST_BOARD: u32 = 470;
const DARK_LETTERS: Colour = Colour(0x6E2420);
/// Red, pink, amber, green and blue.
pub(super) const NEONS: [u32; 5] = [0xFF3A24, 0xFF4FA0, 0xFFA428, 0x48F090, 0x48B4FF];
const LIGHT_BOXES: [u32; 5] = [0xF2F0E6, 0xF2F0E6, 0xF0C838, 0xC82A20, 0x2468C0];
/// In street lamps, for each metre of a shop's front.
const SPILL: f32 = 0.027;

#[derive(Clone, Copy, PartialEq)]
enum Lighting {
    /// Painted, under a lamp in a trough.
    Trough,
    /// Each letter is a lamp.
    Letters,
    LightBox,
    /// Coloured tubes, with a line of them round the word.
    Neon,
}

impl Front<'_> {
    /// Returns its ends.
    pub(super) fn fascia(&self, shop: &Shop, meshes: &mut Meshes) -> Edge {
        let (out, (a, b), hours) = (self.out(), self.wall.part(&shop.bays), shop.trade.hours());
        let (along, ceiling) = (out.perp(), shop.floor + self.building.ground_storey);
        let (board, heights) = ((a + along * 0.3, b - along * 0.3), [self.head(shop) + 0.17, ceiling - 0.2]);
        band(board, DEPTH_M, heights, Pattern::Smooth.in_colour(shop.accent), &mut meshes.solid);

        let seed = self.building.seed.named("sign").at(a.as_ivec2());
        let tall = (heights[1] - heights[0]).min(0.85).min(board.0.distance(board.1) / 4.0);
        let middle = (a.midpoint(b) + out * DEPTH_M).extend(heights[0].midpoint(heights[1]));
        let (word, [foot, top]) =
            (0.266 * tall * (shop.trade.name().len() as f64 + 0.5), [-0.5, 0.5].map(|it| middle.z + it * tall));
        let ends: Edge = (middle.truncate() - along * word, middle.truncate() + along * word);
        let lit = |colour: Colour, glow: u8| lit_within(hours, glossy(colour.0, 150, glow));
        let mut shine = |ahead: f64, up: f64, range: f64, colour: Vec3| {
            let at = middle + (out * ahead).extend(up);
            let optics = Optics { spread: along * word, ..Optics::default() };
            if self.detail == Detail::Near {
                meshes.lights.push(Light { hours, optics, ..Light::nightly(at, DVec3::NEG_Z, 340.0, range, colour) });
            }
        };
        let (letters, glow, ahead) = match self.lighting(shop.trade, seed) {
            Lighting::Trough => {
                shine(0.4, 0.5 * tall, 1.5 + word, Bulb::Warm.light() * 0.07);
                band(ends, 0.16, [top, top + 0.04], glossy(IRON.0, 140, 0), &mut meshes.solid);
                (contrasting(shop.accent, shop.letters), 60, 0.015)
            }
            Lighting::Letters => (contrasting(shop.accent, shop.letters), 150, 0.03),
            Lighting::LightBox => {
                let face = Colour(seed.named("box").pick(&LIGHT_BOXES));
                band(ends, 0.08, [foot, top], lit(face, 92), &mut meshes.solid);
                (contrasting(face, Colour::WHITE), if is_pale(face) { 40 } else { 130 }, 0.095)
            }
            Lighting::Neon => {
                let [tubes, line] = ["tubes", "line"].map(|part| Colour(seed.named(part).pick(&NEONS)));
                shine(0.55, 0.0, 4.5, light_of(tubes) * 0.06);
                for height in [foot, top - 0.025] {
                    band(ends, 0.03, [height, height + 0.025], lit(line, 190), &mut meshes.solid);
                }
                (tubes, 220, 0.03)
            }
        };
        let ends = [-2.0, 2.0].map(|side| (middle.truncate() + out * ahead + along * side * tall).extend(foot));
        Stencil::sign(shop.trade, ends, lettering(shop.trade, letters, glow), &mut meshes.cutout);
        board
    }

    /// Old towns keep to painted boards, and those who stay open late like neon.
    fn lighting(&self, trade: Trade, seed: Seed) -> Lighting {
        use Lighting::*;
        const LATE_HOUR: f32 = 22.5;
        let (style, is_late) = (&self.building.style, trade.hours().contains(LATE_HOUR));
        let choices: &[Lighting] = match (style.blade_signs > 0.0, style.hanging_signs > 0.0, is_late) {
            (true, _, _) => &[LightBox, LightBox, Neon, Letters],
            (false, true, false) => &[Trough],
            (false, true, true) => &[Trough, Trough, Trough, Letters, Neon],
            (false, false, false) => &[Trough, Letters, Letters, LightBox],
            (false, false, true) => &[Trough, Letters, LightBox, Neon, Neon],
        };
        seed.pick(choices)
    }

    /// One light for all its windows, drawn out along them.
    pub(super) fn spill(&self, shop: &Shop) -> Light {
        let (out, (a, b)) = (self.out(), self.wall.part(&shop.bays));
        let (at, length) = ((a.midpoint(b) + out * 0.1).extend(shop.floor.lerp(self.head(shop), 0.7)), a.distance(b));
        let colour = shop.trade.lamp() * SPILL * length.min(6.0) as f32;
        let optics = Optics { spread: out.perp() * length / 7.0, bounce: 0.08, lens_m: None, has_shadow: true };
        let light = Light::nightly(at, out.extend(-0.8).normalize(), 170.0, 5.5 + 0.3 * length, colour);
        Light { hours: shop.trade.hours(), optics, ..light }
    }
}

/// It glows while the shop is open.
pub(super) fn lettering(trade: Trade, colour: Colour, glow: u8) -> Finish {
    let mut finish = Stencil::Lettering.in_colour(colour);
    finish.detail[3] = glow;
    lit_within(trade.hours(), finish)
}

pub(super) fn light_of(colour: Colour) -> Vec3 {
    let [_, red, green, blue] = colour.0.to_be_bytes();
    linear([red, green, blue])
}

fn is_pale(board: Colour) -> bool {
    board.0.to_be_bytes().into_iter().map(u32::from).sum::<u32>() > PALEST_BOARD
}

fn contrasting(board: Colour, pale_letters: Colour) -> Colour {
    if is_pale(board) { DARK_LETTERS } else { pale_letters }
}
