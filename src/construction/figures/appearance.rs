//! Who a figure is: build, skin, hair and manner, all drawn from its `looks`.

use super::curves::smoothstep;
use super::outfit::Outfit;
use super::skeleton::{HEAD_JOINT, STATURE_M};
use crate::mesh::Colour;
use crate::noise::Seed;
use crate::traffic::Age;

/// From the lightest to the darkest.
const SKINS: [u32; 7] = [0xC4A08F, 0xBC9682, 0xAF8A73, 0x9D7B63, 0x846450, 0x674C3C, 0x4C382E];
const FAIR_HAIR: [u32; 8] = [0x2A1F19, 0x3B2A1E, 0x3B2A1E, 0x553A25, 0x6E4E30, 0x9A7A4A, 0xB99C66, 0x84421F];
const DARK_HAIR: [u32; 3] = [0x171413, 0x1E1815, 0x2C201A];
const GREY_HAIR: [u32; 4] = [0x8A8784, 0xA5A29E, 0xC2C0BC, 0x74706C];

/// What a figure is doing, as far as that decides what it wears.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    Walker,
    Cyclist,
    Driver,
    /// Indoors, with no coat, hat or bag.
    Occupant,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hairstyle {
    Balding,
    Cropped,
    Short,
    Swept,
    Curly,
    Bob,
    Long,
    Ponytail,
    Bun,
}

/// What someone does with their hands when these are free.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Habit {
    Loose,
    Pockets,
    Folded,
    Behind,
    Phone,
}

#[derive(Debug, Clone, Copy)]
pub struct Appearance {
    pub seed: Seed,
    pub age: Age,
    pub role: Role,
    pub is_female: bool,
    /// From a man's figure at 0 to a woman's at 1. Children are between.
    pub curves: f32,
    /// From -0.3 for the thinnest to 1 for the stoutest.
    pub girth: f32,
    /// The head's size beside a man's of the same height.
    pub head_scale: f32,
    /// How far the upper back bends forward, in radians.
    pub stoop: f32,
    pub skin: Colour,
    pub hair: Colour,
    pub hairstyle: Hairstyle,
    /// From none at 0, through stubble, to a full one at 1.
    pub beard: f32,
    pub has_glasses: bool,
    pub habit: Habit,
    pub outfit: Outfit,
}

/// One decision about a figure.
pub struct Choice(Seed);

impl Choice {
    pub fn new(seed: Seed, name: &str) -> Self {
        Self(seed.named(name))
    }

    pub fn unit(&self) -> f32 {
        self.0.unit() as f32
    }

    pub fn chance(&self, probability: f32) -> bool {
        self.unit() < probability
    }

    pub fn among<T: Copy>(&self, choices: &[T]) -> T {
        choices[(self.0.unit() * choices.len() as f64) as usize]
    }

    /// One of a palette, a little lighter or darker.
    pub fn colour(&self, palette: &[u32]) -> Colour {
        Colour(self.among(palette)).shaded(0.9 + 0.15 * self.0.numbered(1).unit())
    }
}

impl Appearance {
    pub fn new(looks: u64, age: Age, stature: f32, role: Role) -> Self {
        let seed = Seed(looks);
        let choice = |name: &str| Choice::new(seed, name);
        let women = if age == Age::Child { 0.5 } else { 0.92 - 0.86 * smoothstep(1.6, 1.82, stature) };
        let is_female = choice("sex").chance(women);
        let is_man = !is_female && age != Age::Child;
        let tone = choice("skin").unit().powi(2) * 0.999 * (SKINS.len() - 1) as f32;
        let hair: &[u32] = match age {
            Age::Elder => &GREY_HAIR,
            _ if tone < 2.0 => &FAIR_HAIR,
            _ => &DARK_HAIR,
        };
        let stoutness = choice("girth").unit().powi(2);
        let (curves, girth, head_scale, stoop) = match age {
            Age::Child => (0.45, 0.25 + 0.3 * stoutness, 1.42 - 0.26 * smoothstep(1.0, 1.55, stature), 0.0),
            Age::Adult => (f32::from(is_female), 1.25 * stoutness - 0.3, 1.02, 0.05 * choice("stoop").unit()),
            Age::Elder => (f32::from(is_female) * 0.8, stoutness - 0.05, 1.03, 0.2 + 0.18 * choice("stoop").unit()),
        };
        let outfit = Outfit::new(seed, age, is_female, role);
        Self {
            seed,
            age,
            role,
            is_female,
            curves,
            girth,
            head_scale,
            stoop,
            skin: Colour(SKINS[tone as usize]).mixed(Colour(SKINS[tone as usize + 1]), tone.fract().into()),
            hair: choice("hair").colour(hair),
            hairstyle: choice("hairstyle").among(hairstyles(age, is_female)),
            beard: if is_man { choice("beard").among(&[0.0, 0.1, 0.1, 0.2, 0.4, 0.9]) } else { 0.0 },
            has_glasses: choice("glasses").chance(if age == Age::Elder { 0.55 } else { 0.14 }),
            habit: choice("habit").among(habits(age, outfit.hem().is_none())),
            outfit,
        }
    }

    pub fn choice(&self, name: &str) -> Choice {
        Choice::new(self.seed, name)
    }

    /// What brings the model to a stature in metres.
    pub fn scale(&self, stature: f32) -> f32 {
        stature / (HEAD_JOINT.z + (STATURE_M - HEAD_JOINT.z) * self.head_scale)
    }
}

fn hairstyles(age: Age, is_female: bool) -> &'static [Hairstyle] {
    use Hairstyle::*;
    match (age, is_female) {
        (Age::Elder, false) => &[Balding, Balding, Short, Swept],
        (Age::Elder, true) => &[Curly, Bob, Bun, Swept],
        (Age::Child, false) => &[Short, Short, Swept, Curly],
        (_, false) => &[Short, Short, Short, Swept, Swept, Swept, Cropped, Cropped, Curly, Balding],
        (_, true) => &[Long, Long, Long, Bob, Bob, Ponytail, Ponytail, Bun, Curly],
    }
}

fn habits(age: Age, has_pockets: bool) -> &'static [Habit] {
    use Habit::*;
    match age {
        Age::Child => &[Loose],
        Age::Elder => &[Loose, Loose, Behind],
        _ if has_pockets => &[Loose, Loose, Loose, Loose, Folded, Folded, Pockets, Phone],
        _ => &[Loose, Loose, Loose, Loose, Folded, Folded, Phone],
    }
}
