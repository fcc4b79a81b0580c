//! What a figure wears and carries.

use super::appearance::{Choice, Role};
use super::paint::Motif;
use crate::mesh::{Colour, Finish};
use crate::noise::Seed;
use crate::traffic::Age;

const LIGHT: [u32; 8] = [0xD6D3CB, 0xD6D3CB, 0xCFC6B2, 0xA9BDD0, 0xB4B6B8, 0xCDB0AE, 0x8FA9C4, 0xB3BFA6];
const MUTED: [u32; 12] = [
    0x323338, 0x323338, 0x313F5C, 0x313F5C, 0x55585E, 0x7E8186, 0x4B553B, 0x6A2C33, 0x2F5257, 0x5E4636, 0x46607F,
    0x94805F,
];
const BRIGHT: [u32; 9] = [0xA8352F, 0xC69A33, 0x3268A8, 0x3C7D56, 0xC26534, 0xB85F7C, 0x65498A, 0x3F9598, 0xC8B85A];
const COATS: [u32; 9] = [0x303136, 0x303136, 0x303B57, 0x9C7D55, 0xAE9F84, 0x55575B, 0x474F39, 0x7C2A2C, 0x4A382D];
const DENIM: [u32; 5] = [0x32425E, 0x354A69, 0x4A6484, 0x6A839F, 0x35383F];
const TROUSERS: [u32; 8] = [0x2F3035, 0x2F3035, 0x313B53, 0x4A4C51, 0x9A8A6C, 0xB1A78F, 0x4D523D, 0x55443A];
const LEATHER: [u32; 5] = [0x282524, 0x282524, 0x3D291D, 0x664128, 0x8A6540];
const TRAINERS: [u32; 6] = [0xD4D2CC, 0xD4D2CC, 0x26272A, 0x707378, 0x2E3B58, 0x93352F];
const WHITE_RUBBER: Colour = Colour(0xD8D5CC);
const BLACK_RUBBER: Colour = Colour(0x1B1918);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Top {
    TShirt,
    Shirt,
    Jumper,
    Hoodie,
    Jacket,
    Anorak,
    Coat,
    Dress,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bottom {
    Trousers,
    SlimTrousers,
    Shorts,
    Skirt,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hat {
    Cap,
    Beanie,
    Brimmed,
    Helmet,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bag {
    Backpack,
    /// On a strap across the chest.
    Satchel,
    /// In the right hand.
    Carrier,
}

/// Heights are those of the rest pose, in metres.
#[derive(Debug, Clone, Copy)]
pub struct Outfit {
    pub top: Top,
    pub top_finish: Finish,
    /// Where the sleeves end.
    pub cuff: f32,
    pub bottom: Bottom,
    pub bottom_finish: Finish,
    /// Where a skirt or a dress ends.
    skirt_hem: f32,
    pub tights: Option<Finish>,
    pub shoes: Finish,
    pub has_boots: bool,
    pub scarf: Option<Finish>,
    pub hat: Option<(Hat, Colour)>,
    pub bag: Option<(Bag, Colour)>,
}

impl Outfit {
    pub const SHORT_CUFF_M: f32 = 1.22;
    pub const ROLLED_CUFF_M: f32 = 1.03;
    pub const LONG_CUFF_M: f32 = 0.865;
    const COAT_HEM_M: f32 = 0.62;

    pub fn new(seed: Seed, age: Age, is_female: bool, role: Role) -> Self {
        let choice = |name: &str| Choice::new(seed, name);
        let may_wear_skirts = is_female && matches!(role, Role::Walker | Role::Occupant);
        let top = match choice("top").among(tops(age)) {
            Top::Dress if !may_wear_skirts => Top::Shirt,
            Top::Coat | Top::Anorak if role == Role::Occupant => Top::Jumper,
            Top::Coat if role != Role::Walker => Top::Anorak,
            top => top,
        };
        let is_lightly_dressed = matches!(top, Top::TShirt | Top::Shirt | Top::Dress);
        let bottom = match choice("bottom").unit() {
            _ if top == Top::Dress => Bottom::Skirt,
            share if share < 0.28 && may_wear_skirts => Bottom::Skirt,
            share if share > 0.65 && top == Top::TShirt && age != Age::Elder => Bottom::Shorts,
            _ if choice("fit").chance(if is_female { 0.7 } else { 0.25 }) && age != Age::Elder => Bottom::SlimTrousers,
            _ => Bottom::Trousers,
        };
        let top_finish = top_finish(seed, top, age);
        let bottom_finish = match bottom {
            _ if top == Top::Dress => top_finish,
            Bottom::Skirt => Motif::Cloth.in_colour(choice("skirt").colour(&MUTED)),
            _ if choice("jeans").chance(0.5) && age != Age::Elder => {
                Motif::Denim.in_colour(choice("dye").colour(&DENIM))
            }
            _ => Motif::Cloth.in_colour(choice("dye").colour(&TROUSERS)),
        };
        let cuffs: &[f32] = match top {
            Top::TShirt => &[Self::SHORT_CUFF_M],
            Top::Shirt | Top::Dress => &[Self::SHORT_CUFF_M, Self::ROLLED_CUFF_M, Self::LONG_CUFF_M],
            _ => &[Self::LONG_CUFF_M],
        };
        let is_sporty = matches!(top, Top::TShirt | Top::Hoodie | Top::Anorak) || age == Age::Child;
        let wears_trainers = choice("trainers").chance(if is_sporty { 0.9 } else { 0.2 });
        let shoes = if wears_trainers {
            Motif::Shoe.of(choice("shoes").colour(&TRAINERS), WHITE_RUBBER)
        } else {
            Motif::Shoe.of(choice("shoes").colour(&LEATHER), BLACK_RUBBER)
        };
        let has_tights = bottom == Bottom::Skirt && !is_lightly_dressed;
        let has_scarf = top == Top::Coat && choice("scarf").chance(0.5);
        Self {
            top,
            top_finish,
            cuff: choice("sleeves").among(cuffs),
            bottom,
            bottom_finish,
            skirt_hem: if age == Age::Elder { 0.47 } else { choice("hem").among(&[0.48, 0.55, 0.6]) },
            tights: has_tights.then(|| Motif::Plain.in_colour(choice("tights").colour(&[0x2D2A2E, 0x3C3232]))),
            shoes,
            has_boots: is_female && !wears_trainers && !is_lightly_dressed && bottom != Bottom::Trousers,
            scarf: has_scarf.then(|| Motif::Cloth.in_colour(choice("wool").colour(&BRIGHT))),
            hat: hat(seed, age, top, role),
            bag: bag(seed, age, is_female, role),
        }
    }

    /// Where the lowest thing that hangs round both legs ends.
    pub fn hem(&self) -> Option<f32> {
        if self.bottom == Bottom::Skirt { Some(self.skirt_hem) } else { self.coat_hem() }
    }

    pub fn coat_hem(&self) -> Option<f32> {
        (self.top == Top::Coat).then_some(Self::COAT_HEM_M)
    }

    /// How far the top stands off the body, in metres.
    pub fn ease(&self) -> f32 {
        match self.top {
            Top::Dress => 0.002,
            Top::TShirt | Top::Shirt => 0.006,
            Top::Jumper => 0.009,
            Top::Hoodie | Top::Jacket => 0.013,
            Top::Anorak | Top::Coat => 0.016,
        }
    }

    pub fn carries(&self, bag: Bag) -> bool {
        self.bag.is_some_and(|(own, _)| own == bag)
    }
}

fn tops(age: Age) -> &'static [Top] {
    use Top::*;
    match age {
        Age::Child => &[TShirt, TShirt, TShirt, Hoodie, Hoodie, Anorak, Jumper, Dress],
        Age::Elder => &[Shirt, Jumper, Jumper, Jacket, Jacket, Anorak, Coat, Coat],
        _ => &[TShirt, TShirt, TShirt, Shirt, Shirt, Jumper, Hoodie, Jacket, Jacket, Anorak, Coat, Dress, Dress],
    }
}

fn top_finish(seed: Seed, top: Top, age: Age) -> Finish {
    use Motif::*;
    let choice = |name: &str| Choice::new(seed, name);
    let (palettes, motifs): (&[&[u32]], &[Motif]) = match top {
        Top::TShirt => (&[&LIGHT, &MUTED, &BRIGHT], &[Cloth, Cloth, Stripes, Print]),
        Top::Shirt => (&[&LIGHT, &LIGHT, &MUTED], &[Buttons, Buttons, Checks]),
        Top::Jumper => (&[&LIGHT, &MUTED, &MUTED, &BRIGHT], &[Cloth, Cloth, Cloth, Stripes]),
        Top::Hoodie => (&[&MUTED, &MUTED, &BRIGHT], &[Cloth, Zip, Print]),
        Top::Jacket => (&[&MUTED, &COATS, &DENIM], &[Lapels]),
        Top::Anorak => (&[&MUTED, &COATS, &BRIGHT], &[Zip]),
        Top::Coat => (&[&COATS], &[Buttons]),
        Top::Dress => (&[&LIGHT, &MUTED, &BRIGHT, &BRIGHT], &[Cloth, Cloth, Stripes]),
    };
    let palette = if age == Age::Child { &BRIGHT } else { choice("palette").among(palettes) };
    let accents: &[u32] = if palette == LIGHT { &MUTED } else { &LIGHT };
    choice("motif").among(motifs).of(choice("colour").colour(palette), choice("accent").colour(accents))
}

fn hat(seed: Seed, age: Age, top: Top, role: Role) -> Option<(Hat, Colour)> {
    let choice = |name: &str| Choice::new(seed, name);
    let (hat, share, palette): (Hat, f32, &[u32]) = match (role, age, top) {
        (Role::Driver | Role::Occupant, ..) => return None,
        (Role::Cyclist, ..) => (Hat::Helmet, 0.6, &[0xD6D3CB, 0x323338, 0xA8352F, 0x3268A8, 0xB9C23F]),
        (_, Age::Elder, _) => (Hat::Brimmed, 0.3, &COATS),
        (_, _, Top::Anorak | Top::Coat) => (Hat::Beanie, 0.25, &MUTED),
        (_, _, Top::TShirt | Top::Hoodie) => (Hat::Cap, 0.22, &MUTED),
        _ => (Hat::Brimmed, 0.05, &[0xC4AE7E]),
    };
    choice("hat").chance(share).then(|| (hat, choice("felt").colour(palette)))
}

fn bag(seed: Seed, age: Age, is_female: bool, role: Role) -> Option<(Bag, Colour)> {
    use Bag::*;
    let choice = |name: &str| Choice::new(seed, name);
    let (bags, share): (&[Bag], f32) = match (role, age) {
        (Role::Driver | Role::Occupant, _) => return None,
        (Role::Cyclist, _) | (_, Age::Child) => (&[Backpack], 0.4),
        (_, Age::Elder) => (&[Carrier, Carrier, Satchel], 0.4),
        _ if is_female => (&[Satchel, Satchel, Carrier, Backpack], 0.6),
        _ => (&[Backpack, Backpack, Carrier, Satchel], 0.4),
    };
    let bag = choice("bag").among(bags);
    let palette: &[u32] = match bag {
        Backpack if age == Age::Child => &BRIGHT,
        Backpack => &MUTED,
        Satchel => &LEATHER,
        Carrier => &[0xA88657, 0xCFC6B2, 0x323338, 0x3C6D4E, 0x664128],
    };
    choice("laden").chance(share).then(|| (bag, choice("canvas").colour(palette)))
}
